"""Predicting a log where some of its inputs are missing, from those that are there."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from fracstudio.analyses.matching import Measure
from fracstudio.model.families import POROSITY_LOGS
from fracstudio.model.intervals import sample_thickness
from fracstudio.model.well import Well

if TYPE_CHECKING:
    from fracstudio.algorithms.hecm import HECMRegressor

Kept = tuple[bool, ...]
"""For each input of a model, whether it is read."""
Committees = dict[Kept, "HECMRegressor"]
FEWEST_LOGS = 2
"""A depth with fewer inputs stays blank."""
LEAST_GAP, MOST_SETS = 5.0, 3
"""Each set of logs costs a training. So it must fill this many metres, and only those that fill most are taken."""


def sets_of_logs(well: Well, inputs: Sequence[Measure], present: np.ndarray) -> list[Kept]:
    """The smaller sets of inputs from which the well's gaps are filled. `present` is (depths, inputs).

    Where every porosity log is missing, the rock is mostly the soft top of the hole, which the samples do not include.
    The gamma ray and resistivity do not show that it differs, so the curve would be far off, inside a narrow band.
    """
    of_porosity = np.array([each.family in POROSITY_LOGS for each in inputs])
    can_be_filled = ~present.all(axis=1) & (present.sum(axis=1) >= FEWEST_LOGS)
    if of_porosity.any():
        can_be_filled &= present[:, of_porosity].any(axis=1)
    sets, places = np.unique(present[can_be_filled], axis=0, return_inverse=True)
    lengths = np.bincount(places, sample_thickness(well.depth)[can_be_filled])
    longest = np.argsort(-lengths, kind="stable")[:MOST_SETS]
    return [tuple(sets[place].tolist()) for place in longest if well.to_metres(lengths[place]) >= LEAST_GAP]
