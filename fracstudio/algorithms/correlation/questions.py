"""Which proposals to ask about first: those that are in doubt, and whose answer would help others in doubt."""

from __future__ import annotations

import numpy as np
from scipy.spatial import KDTree

from fracstudio.algorithms.correlation.structure import NEAR, NEAREST

HELP_WEIGHT = 20.0
"""How much the doubt that an answer lifts in other wells counts beside its own."""


def worth(places: np.ndarray, doubt: np.ndarray, is_picked: np.ndarray) -> np.ndarray:
    """What answering each proposal is worth. `doubt` and `is_picked` are (wells, tops); doubt is 0 with no proposal.

    An answer becomes a vote on that top in the wells around, and counts for most where few picks are near.
    """
    placed = np.isfinite(places).all(axis=1)
    places = np.where(placed[:, None], places, places[placed].mean(axis=0) if placed.any() else 0.0)
    apart, neighbours = KDTree(places).query(places, np.arange(min(NEAREST + 1, len(places))) + 1)
    is_other = neighbours != np.arange(len(places))[:, None]
    weights = (is_other / (apart + NEAR))[:, :, None]
    of_picks = (weights * is_picked[neighbours]).sum(axis=1, keepdims=True)
    share_of_vote = weights / (weights + of_picks).clip(1e-30)
    helped = np.zeros(doubt.shape)
    np.add.at(helped, neighbours, share_of_vote * doubt[:, None])
    return np.asarray(doubt * (1 + HELP_WEIGHT * helped))
