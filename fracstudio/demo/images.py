"""Synthetic image logs and core photographs. They show the beds that the wells' logs and descriptions give."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fracstudio.attitude import poles_of
from fracstudio.demo.rocks import ROCKS, smooth
from fracstudio.formats.images.log_tiles import image_log
from fracstudio.formats.images.photo_tiles import photo_raster
from fracstudio.model.images import CoreColumn, CorePhotos, ImageLog, Reference
from fracstudio.model.subject import SYNTHETIC
from fracstudio.model.well import Well

SEED = 20
HOLE_DIAMETER = 0.216
"""In metres: a bit of 8.5 inches."""
STEP, SECTORS = 0.01, 120
IMAGED: dict[str, tuple[float, float, Reference]] = {"SYN-1": (30, 110, "north"), "SYN-5H": (400, 480, "high side")}
"""By well: from how many metres below its first log sample to how many, and what the image is oriented from."""
CORED = {"SYN-1": ((40, 58), (62, 80))}
FRACTURE_SETS = ((72, 100, 0.6), (62, 205, 0.4))
"""Dip, dip direction, and share of the fractures."""
FRACTURES_A_METRE = 0.6
CORE_DIAMETER, PIXELS_A_METRE = 0.1, 1000
# By rock: colour, how strongly it is laminated, and how coarse its grain is.
_COLOURS = np.array([(66, 68, 72), (128, 120, 106), (190, 160, 112), (196, 186, 162), (172, 178, 180)], np.float32)
_LAMINATION, _GRAIN = np.array([(0.16, 0.02), (0.12, 0.04), (0.06, 0.10), (0.03, 0.07), (0.02, 0.03)], np.float32).T


class TrueFracture(NamedTuple):
    depth: float
    """Where it crosses the axis of the hole, in metres."""
    dip: float
    dip_direction: float
    aperture: float
    """In mm."""


def with_images(well: Well) -> Well:
    """With its synthetic image log and photographs, if it is one of the wells that have them."""
    extras = list(well.extras)
    if well.name in IMAGED:
        extras.append(synthetic_image(well, true_fractures(well), *_imaged(well), IMAGED[well.name][2]))
    if well.name in CORED:
        extras.append(_photographs(well))
    return replace(well, extras=tuple(extras)) if len(extras) > len(well.extras) else well


def true_fractures(well: Well) -> list[TrueFracture]:
    """Those that its image log shows, from the top down. They keep to the rock that is poor in clay."""
    if well.name not in IMAGED:
        return []
    rng, (top, base) = np.random.default_rng([SEED, *well.name.encode()]), _imaged(well)
    depth = np.arange(top + 1, base - 1, 0.25)
    chance = np.exp(-well.curve("GR").at(depth).values / 25)
    count = round(FRACTURES_A_METRE * (base - top))
    depths = np.sort(rng.choice(depth, count, replace=False, p=chance / chance.sum())) + rng.uniform(0, 0.1, count)
    dips, directions, shares = np.transpose(FRACTURE_SETS)
    sets = rng.choice(len(shares), count, p=shares)
    columns = (
        depths.round(3),
        (dips[sets] + rng.normal(0, 4, count)).clip(max=82).round(1),
        (directions[sets] + rng.normal(0, 8, count)).round(1) % 360,
        rng.lognormal(-1.15, 0.6, count).round(3),
    )
    return [TrueFracture(*row) for row in np.column_stack(columns).tolist()]


def synthetic_image(
    well: Well, fractures: Sequence[TrueFracture], top: float, base: float, reference: Reference, step: float = STEP
) -> ImageLog:
    """A resistivity image of a well in metres that has a path. Each fracture is dark where its plane meets the wall."""
    rng, depth = np.random.default_rng(SEED), np.arange(top + step / 2, base, step)
    angles = (np.arange(SECTORS) + 0.5) * 360 / SECTORS
    log = well.preferred_curve("micro")
    beds = np.log(log.at(depth).values) if log else np.full(len(depth), 3.0)
    beds = np.nan_to_num(beds, nan=3.0) + 0.5 * smooth(rng.normal(size=len(depth)), 1.5)
    # Gently dipping beds make low sinusoids.
    tilted = depth[:, None] + 0.02 * np.cos(np.radians(angles - 140))
    values = np.interp(tilted, depth, beds) + 0.12 * rng.standard_normal(tilted.shape, np.float32)
    for fracture in fractures:
        rows = slice(*np.searchsorted(depth, [fracture.depth - 2, fracture.depth + 2]))
        away = _from_plane(well, fracture, depth[rows], angles, reference, HOLE_DIAMETER / 2)
        values[rows] -= 2.5 * np.exp(-((away / (0.004 + 0.004 * fracture.aperture)) ** 2))
    facts = {"unit": "ohm.m", "reference": reference, "source": SYNTHETIC}
    return image_log("Synthetic image", depth, lambda rows: np.exp(values[rows]), 1.0, None, **facts)


def _imaged(well: Well) -> tuple[float, float]:
    top, base, _ = IMAGED[well.name]
    return float(well.depth[0] + top), float(well.depth[0] + base)


def _from_plane(
    well: Well, fracture: TrueFracture, depth: np.ndarray, angles: np.ndarray, reference: Reference, radius: float
) -> np.ndarray:
    """How far from the fracture's plane the wall lies at each depth and angle, in metres."""
    assert well.path
    above, below = well.path.at(fracture.depth + np.array([-0.1, 0.1]))
    along = (below - above) / np.linalg.norm(below - above)
    toward = np.array([0.0, 1, 0] if reference == "north" else [0.0, 0, 1])
    zero = toward - along * (toward @ along)
    zero /= np.linalg.norm(zero)
    (pole,), turn = poles_of(np.array([fracture.dip]), np.array([fracture.dip_direction])), np.radians(angles)
    round_hole = radius * (np.cos(turn) * (zero @ pole) + np.sin(turn) * (np.cross(along, zero) @ pole))
    return (depth[:, None] - fracture.depth) * (along @ pole) + round_hole


def _photographs(well: Well) -> CorePhotos:
    rng, fractures = np.random.default_rng(SEED), true_fractures(well)
    tops = [float(well.depth[0] + metre) for run in CORED[well.name] for metre in range(*run)]
    columns = (CoreColumn(top, top + 1, photo_raster(_column(rng, well, top, fractures)), SYNTHETIC) for top in tops)
    return CorePhotos("Synthetic photographs", tuple(columns), SYNTHETIC)


def _column(rng: np.random.Generator, well: Well, top: float, fractures: Sequence[TrueFracture]) -> np.ndarray:
    """A metre of core, as seen from the south."""
    depth = top + (np.arange(PIXELS_A_METRE) + 0.5) / PIXELS_A_METRE
    across = np.linspace(-1, 1, round(CORE_DIAMETER * PIXELS_A_METRE))
    (description,) = well.intervals_of("lithology")
    rock = np.array([ROCKS.index(label) for label in description.labels])[description.rows_at(depth)]
    laminae = 3 * smooth(rng.normal(size=len(depth)), 2.5)
    light = 1 + _LAMINATION[rock, None] * np.interp(depth[:, None] + 0.006 * across, depth, laminae)
    light += _GRAIN[rock, None] * rng.standard_normal(light.shape, np.float32)
    angles = 180 - np.degrees(np.arcsin(across))
    for fracture in (each for each in fractures if top - 0.5 < each.depth < top + 1.5):
        away = _from_plane(well, fracture, depth, angles, "north", CORE_DIAMETER / 2)
        light *= 1 - 0.8 * np.exp(-((away / (0.0005 + 0.001 * fracture.aperture)) ** 2))
    light *= 1 - 0.4 * across**6
    return (light[:, :, None] * _COLOURS[rock, None]).clip(0, 255).astype(np.uint8)
