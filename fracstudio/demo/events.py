"""The synthetic catalogs: a staged job along the horizontal well, and a laboratory core."""

from dataclasses import replace
from datetime import UTC, datetime

import numpy as np

from fracstudio.attitude import plane_axes
from fracstudio.demo.mechanisms import with_mechanisms
from fracstudio.demo.pumping import pump_curves
from fracstudio.demo.wells import site
from fracstudio.model.catalog import Catalog, Stage
from fracstudio.model.path import WellPath
from fracstudio.model.subject import SYNTHETIC
from fracstudio.model.table import Column, Table

HOUR = 3600.0
FIRST_STAGE = datetime(2024, 5, 6, 8, tzinfo=UTC).timestamp()
STRAY_SHARE = 0.1
MEAN_EXCESS = 0.33
"""How far the mean magnitude lies above the least."""


def staged_job(rng: np.random.Generator, name: str, well: str, path: WellPath) -> Catalog:
    """Six stages from toe to heel. Each opens a steep fracture, and two also wake an oblique natural one."""
    stages, clouds = [], []
    for number, md in enumerate(np.linspace(3480, 2880, 6)):
        start, port = FIRST_STAGE + 9 * HOUR * number, path.at(np.array([md]))[0]
        stages.append(Stage(str(number + 1), start, start + 2.5 * HOUR, md - 5, md + 5, well=well))
        size = rng.uniform(150, 230), rng.uniform(55, 80)
        attitude = rng.normal(15, 4), rng.uniform(80, 89)
        centre = port + rng.normal(0, (25, 8)) @ plane_axes(*attitude)[:2]
        clouds.append(_fracture(rng, centre, attitude, size, int(rng.integers(450, 750)), (start, 3 * HOUR)))
        if number in (1, 4):
            centre = port + plane_axes(*attitude)[0] * (150 if number == 1 else -140)
            clouds.append(_fracture(rng, centre, (rng.normal(70, 5), 62), (110, 55), 320, (start + HOUR, 3 * HOUR)))
    catalog = _catalog(rng, name, np.vstack(clouds), (4, 4, 7), -2.4, tuple(stages))
    return replace(catalog, pumping=(pump_curves(stages),))


def laboratory_core(rng: np.random.Generator, name: str) -> Catalog:
    """Acoustic emission in a 50 x 125 mm core: a steep fracture, then an inclined one that meets it."""
    steep = _fracture(rng, np.array([0, 0, 0.012]), (40, 82), (0.022, 0.044), 420, (0, 600))
    inclined = _fracture(rng, np.array([0, 0, -0.022]), (195, 52), (0.022, 0.028), 260, (400, 500))
    return _catalog(rng, name, np.r_[steep, inclined], (0.0011, 0.0011, 0.0011), -8, ())


def _fracture(
    rng: np.random.Generator,
    centre: np.ndarray,
    attitude: tuple[float, float],
    half_size: tuple[float, float],
    count: int,
    active: tuple[float, float],
) -> np.ndarray:
    """x, y, z, t, strike and dip on an ellipse that grows from its centre. `active` is the start and the duration."""
    age, angle = rng.uniform(size=count), rng.uniform(0, 2 * np.pi, count)
    radius = np.sqrt(np.sqrt(age) * rng.uniform(size=count))
    flat = radius[:, None] * np.c_[np.cos(angle), np.sin(angle)] * half_size
    return np.c_[centre + flat @ plane_axes(*attitude)[:2], active[0] + age * active[1], np.tile(attitude, (count, 1))]


def _catalog(
    rng: np.random.Generator,
    name: str,
    events: np.ndarray,
    typical_error: tuple[float, float, float],
    least_magnitude: float,
    stages: tuple[Stage, ...],
) -> Catalog:
    """The events as they are observed, in time order: with some strays, and each with an error that is stated."""
    strays = events[rng.choice(len(events), round(STRAY_SHARE * len(events)))]
    strays[:, :3] += rng.normal(0, 10 * np.mean(typical_error), (len(strays), 3))
    strays[:, 4:] = np.nan
    events = np.r_[events, strays]
    events[:, 3] += rng.uniform(0, 5, len(events))
    events = events[np.argsort(events[:, 3])]
    excess = rng.exponential(MEAN_EXCESS, len(events))
    errors = np.outer(2 ** (MEAN_EXCESS - excess), typical_error)  # a unit of magnitude halves the error
    events[:, :3] += rng.normal(0, errors)
    in_field = bool(stages)
    decimals = 2 if in_field else 5
    errors = errors.round(decimals)
    stated = (Column(f"err_{axis}", values.copy(), "m") for axis, values in zip("xyz", errors.T, strict=True))
    catalog = Catalog(
        name,
        source=SYNTHETIC,
        xyz=events[:, :3].round(decimals),
        errors=errors,
        time=events[:, 3].round(3),
        dated=in_field,
        table=Table((Column("magnitude", (least_magnitude + excess).round(2)), *stated)),
        source_rows=np.arange(len(events)),
        source_count=len(events),
        stages=stages,
    )
    return with_mechanisms(replace(catalog, frame=site()), events[:, 4:]) if in_field else catalog
