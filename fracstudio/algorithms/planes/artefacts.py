"""Signs that a group's shape is the work of the location method, and not of the rock."""

import numpy as np

from fracstudio.algorithms.planes import limits
from fracstudio.algorithms.planes.cloud import Cloud
from fracstudio.algorithms.planes.shape import within_angle
from fracstudio.attitude import attitude_of, plane_axes

SECTORS = 8


def suspicion(cloud: Cloud) -> str:
    """Why a plane may be an artefact, as a key; empty if there is no such sign."""
    strike, dip = attitude_of(cloud.axes[2])
    along, down, across = (cloud.points @ plane_axes(strike, dip).T).std(axis=0)
    for axis in np.flatnonzero(within_angle(np.eye(3), cloud.axes[2], limits.GRID_ANGLE)):
        commonest = np.unique(cloud.points[:, axis], return_counts=True)[1].max() / len(cloud.points)
        if commonest > limits.SHARED_COORDINATE or across < limits.PERFECTLY_FLAT * min(along, down):
            return ("one_easting", "one_northing", "one_depth")[axis]
    if dip < limits.LEVEL_DIP:
        return "level"
    tall = dip > limits.STEEP_DIP and down > limits.TALL * along and along < limits.NARROW * across
    return "tall" if tall and cloud.errors is None else ""


def is_scatter_about_a_point(cloud: Cloud, times: np.ndarray) -> bool:
    """Whether the events form one even bell with long tails, which is what unstated errors make of a compact swarm.

    Small events are located worse than large ones, so errors have a sharper peak and longer tails than a normal
    distribution. A fracture has edges or lumps, or its activity moves about, which takes `times` to tell.
    """
    count = len(cloud.points)
    if len(np.unique(times[np.isfinite(times)])) < max(count / 2, limits.FEWEST_EVENTS):
        return False
    flat = (cloud.points - np.median(cloud.points, axis=0)) @ cloud.axes[:2].T
    flat /= np.maximum(np.abs(flat).mean(axis=0), 1e-100)
    squares = np.vecdot(flat, flat)
    low, middle, high = np.quantile(squares, [0.02, 0.5, 0.98])
    if low <= 0:
        return False
    squares = np.clip(squares, low, high)
    # For a normal distribution, clipped like this, the two are 0.54 and 1.85.
    peak = np.log(squares.mean()) - np.log(squares).mean()
    tails = np.mean(squares**2) / squares.mean() ** 2
    sectors = (np.arctan2(*flat.T) / (2 * np.pi) * SECTORS % SECTORS).astype(int) % SECTORS
    counts = np.bincount(sectors + SECTORS * (squares > middle), minlength=2 * SECTORS)
    lumpiness = counts.var() / counts.mean()
    sharp = peak > limits.BELL_PEAK + limits.BELL_CHANCE / np.sqrt(count)
    sides = np.sign(flat[np.argsort(times)])
    moves = (sides[1:] * sides[:-1]).mean(axis=0).max() > limits.BELL_MOVING / np.sqrt(count)
    return bool(sharp and not moves and tails > limits.BELL_TAILS and lumpiness < limits.BELL_LUMPINESS)
