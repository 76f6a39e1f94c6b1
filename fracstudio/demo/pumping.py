"""Synthetic pump curves for the demo's frac job: a slickwater treatment a stage."""

from collections.abc import Sequence

import numpy as np

from fracstudio.model.catalog import Stage
from fracstudio.model.pumping import Pumping
from fracstudio.model.subject import SYNTHETIC
from fracstudio.model.table import Column

SEED = 19
STEP = 10.0
LEAD, FALL_OFF = 600.0, 1800.0
"""Seconds that are recorded before and after each stage."""
SHUT_IN_PRESSURE, FRICTION = 34.0, 0.19
"""MPa, and MPa for the square of each m3/min."""


def pump_curves(stages: Sequence[Stage]) -> Pumping:
    rng = np.random.default_rng(SEED)
    time, rate, pressure, proppant = np.hstack([_treatment(rng, stage) for stage in stages])
    return Pumping(
        own_time=time,
        dated=True,
        rate=Column("Slurry rate", rate.round(2), "m3/min"),
        pressure=Column("Treating pressure", pressure.round(2), "MPa"),
        proppant=Column("Proppant concentration", proppant.round(), "kg/m3"),
        well=stages[0].well,
        source=SYNTHETIC,
    )


def _treatment(rng: np.random.Generator, stage: Stage) -> np.ndarray:
    """The rate steps up, the rock breaks down, sand is ramped in and flushed, and the pressure falls off."""
    time = np.arange(stage.start - LEAD, stage.last_time + FALL_OFF, STEP)
    done = (time - stage.start) / (stage.last_time - stage.start)
    is_on = (done > 0) & (done < 1)
    rate = is_on * rng.uniform(9, 12) * np.ceil(done * 40).clip(1, 5) / 5 * rng.normal(1, 0.006, len(time))
    sand = (done > 0.2) & (done < 0.93)
    proppant = sand * (30 * np.ceil((done - 0.2) * 11) + rng.normal(0, 2, len(time)))
    breakdown = rng.uniform(14, 22) * np.exp(-(((done - 0.02) / 0.012) ** 2))
    pumping = SHUT_IN_PRESSURE + FRICTION * rate**2 * (1 - 0.15 * done) + breakdown + rng.normal(0, 0.25, len(time))
    shut_in = SHUT_IN_PRESSURE - 0.15 * np.sqrt((time - stage.last_time).clip(0))
    return np.array([time, rate, np.where(is_on, pumping, np.where(done >= 1, shut_in, 20.0)), proppant])
