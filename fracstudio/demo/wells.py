"""The synthetic wells: four vertical ones with core and tests, and the horizontal one that was fractured."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fracstudio.demo.rocks import ROCKS, STEP, ZONES, Beds, Rock, local_beds, rock_at, tool_readings
from fracstudio.model.frame import Frame
from fracstudio.model.intervals import Intervals
from fracstudio.model.logs import Curve, Samples
from fracstudio.model.path import WellPath
from fracstudio.model.subject import SYNTHETIC
from fracstudio.model.table import Column, Table
from fracstudio.model.well import Well
from fracstudio.model.zones import Top

SAMPLES_A_WELL = 35


class Section(NamedTuple):
    """What a vertical well goes through: the beds with their tops and bases, and the rock at the depths of its logs."""

    beds: Beds
    tops: np.ndarray
    bases: np.ndarray
    depth: np.ndarray
    rock: Rock


def site(east: float = 0.0, north: float = 0.0) -> Frame:
    return Frame(east=east, north=north, datum="KB", elevation=120.0)


def vertical_section(rng: np.random.Generator, regional: Beds) -> Section:
    beds, start = local_beds(rng, regional), round(rng.normal(2400, 8))
    bases = np.round((start + np.cumsum(beds.thickness)) / STEP) * STEP
    tops, depth = np.r_[start, bases[:-1]], np.arange(start, bases[-1], STEP)
    rock = rock_at(rng, replace(beds, thickness=bases - tops), depth - start)
    return Section(beds, tops, bases, depth, rock)


def vertical_well(rng: np.random.Generator, name: str, regional: Beds, frame: Frame, appraised: bool) -> Well:
    """Every well has a core description and layers; an appraised one also has apertures and test results."""
    beds, tops, bases, depth, rock = vertical_section(rng, regional)
    described = Table((Column("LITHO", np.array(ROCKS, dtype=object)[beds.rock], family="lithology"),))
    description = Intervals("Core description", "lithology", tops, bases, described, "LITHO", source=SYNTHETIC)
    return Well(
        name,
        source=SYNTHETIC,
        frame=frame,
        curves=logged_curves(rng, rock, depth),
        samples=(_apertures(rng, rock, depth),) if appraised else (),
        intervals=(description, _layers(rng, beds, rock, description, appraised)),
        tops=tuple(Top(zone, float(tops[beds.zone == number][0]), SYNTHETIC) for number, zone in enumerate(ZONES)),
        path=WellPath.from_survey(np.array([0, bases[-1]]), np.zeros(2), np.zeros(2)),
    )


def horizontal_well(rng: np.random.Generator, name: str, regional: Beds) -> Well:
    md = np.arange(0, 3571, 30.0)
    inclination = np.clip((md - 2130) * 0.165, 0, 89.5) + 1.2 * np.sin(md / 110) * (md > 2700)
    path = WellPath.from_survey(md, inclination, np.full(len(md), 100.0))
    depth = np.arange(2500, 3560, 2 * STEP)
    rock = rock_at(rng, local_beds(rng, regional), (-path.at(depth)[:, 2] - 2400).clip(0))
    return Well(name, source=SYNTHETIC, frame=site(), curves=logged_curves(rng, rock, depth), path=path)


def logged_curves(rng: np.random.Generator, rock: Rock, depth: np.ndarray) -> tuple[Curve, ...]:
    return tuple(
        Curve(mnemonic, values.round(4), unit, family=family, depth=depth, source=SYNTHETIC)
        for mnemonic, (family, unit, values) in tool_readings(rng, rock).items()
    )


def _apertures(rng: np.random.Generator, rock: Rock, depth: np.ndarray) -> Samples:
    rows = np.sort(rng.choice(np.flatnonzero(rock.aperture)[::2], SAMPLES_A_WELL, replace=False))
    aperture = rock.aperture[rows] * rng.lognormal(0, 0.12, len(rows))
    porosity = 100 * rock.porosity[rows] * rng.lognormal(0, 0.06, len(rows))
    columns = (
        Column("APERTURE", aperture.round(3), "mm", family="aperture"),
        Column("CPOR", porosity.round(1), "%", family="core_porosity"),
        Column("CORE_NO", 1.0 + rows * 3 // len(depth)),
    )
    return Samples("Core samples", depth[rows], depth[rows], Table(columns), "CORE_NO", SYNTHETIC)


def _layers(rng: np.random.Generator, beds: Beds, rock: Rock, description: Intervals, tested: bool) -> Intervals:
    """The sands of a metre or more, with what a test of each would have flowed."""
    chosen = np.flatnonzero(np.isin(beds.rock, (2, 3)) & (beds.thickness >= 1))
    porosity = np.array([rock.porosity[rock.bed == bed].mean() for bed in chosen])
    water = beds.saturation[chosen] + rng.normal(0, 0.03, len(chosen))
    fluid = np.select([porosity < 0.075, water < 0.5, water < 0.68], ["dry", "oil", "oil-water"], "water")
    table = Table((Column("FLUID", np.where(tested, fluid, "").astype(object)),))
    return Intervals(
        "Layers", "layers", description.top[chosen], description.base[chosen], table, "FLUID", source=SYNTHETIC
    )
