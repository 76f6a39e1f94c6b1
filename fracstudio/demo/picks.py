"""Synthetic picks: the fractures that the synthetic image logs show, and some bedding."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from fracstudio.demo.images import true_fractures
from fracstudio.demo.rocks import Rock
from fracstudio.model.logs import nearest_rows
from fracstudio.model.picks import Picks
from fracstudio.model.subject import SYNTHETIC
from fracstudio.model.table import Column, Table
from fracstudio.model.well import Well

SEED = 21
BEDDING = (10.5, 320.0)
"""The dip and dip direction of the beds in the image of a vertical well."""


def with_picks(well: Well, rock: Rock | None = None) -> Well:
    """Given the `rock` at the well's depths, the fractures have its apertures, and 0 where they are too fine."""
    fractures = true_fractures(well)
    if not fractures:
        return well
    rng, (depth, dip, direction, _) = np.random.default_rng(SEED), np.transpose(fractures)
    tops = np.concatenate([[], *(each.top for each in well.intervals_of("lithology"))])
    beds = tops[(tops > depth[0]) & (tops < depth[-1])]
    bedding = rng.normal(BEDDING, (1, 6), (len(beds), 2)).round(1)
    types = np.array(["Conductive fracture"] * len(depth) + ["Bedding"] * len(beds), dtype=object)
    depth, given = np.r_[depth, beds], Table()
    if rock:
        aperture = rock.aperture[nearest_rows(well.depth, depth)] * rng.lognormal(0, 0.12, len(depth))
        given = Table(
            (Column("APERTURE", np.where(np.isin(depth, beds), np.nan, aperture.round(3)), "mm", family="aperture"),)
        )
    picks = Picks(
        "Synthetic picks",
        depth,
        depth,
        given,
        source=SYNTHETIC,
        dip=np.r_[dip, bedding[:, 0]],
        azimuth=np.r_[direction, bedding[:, 1]],
        types=types,
        numbers=np.arange(len(depth)),
        given=given,
    )
    return replace(well, samples=(*well.samples, picks.take(np.argsort(depth)).with_true_apertures()))
