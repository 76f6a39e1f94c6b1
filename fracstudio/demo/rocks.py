"""Synthetic rock: beds that correlate from well to well, and what logging tools would read in them."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

STEP = 0.125
ROCKS = ("Shale", "Siltstone", "Sandstone", "Calcareous sandstone", "Limestone")
ZONES = {
    # Thickness in metres, each rock's share of the beds, and how much of the sand holds oil.
    "Upper shale": (35, (0.5, 0.3, 0.1, 0.05, 0.05), 0.3),
    "Sand A": (85, (0.3, 0.14, 0.42, 0.12, 0.02), 0.6),
    "Tight marker": (30, (0.3, 0.1, 0.05, 0.25, 0.3), 0.3),
    "Sand B": (100, (0.3, 0.14, 0.42, 0.11, 0.03), 0.35),
}
# By rock: usual bed thickness (m), clay, porosity, calcite, and how readily it fractures.
_THICKNESS, _CLAY, _POROSITY, _CALCITE, _BRITTLE = np.array(
    [
        (3.2, 0.82, 0.020, 0.03, 0.0),
        (1.8, 0.48, 0.055, 0.05, 0.1),
        (3.2, 0.13, 0.125, 0.04, 0.35),
        (1.4, 0.17, 0.050, 0.42, 0.8),
        (1.8, 0.06, 0.025, 0.92, 0.9),
    ]
).T


@dataclass(frozen=True)
class Beds:
    """One entry a bed, from the top of the section down."""

    rock: np.ndarray
    zone: np.ndarray
    thickness: np.ndarray
    saturation: np.ndarray
    """Water saturation."""


@dataclass(frozen=True)
class Rock:
    """The truth at each depth of one well."""

    bed: np.ndarray
    clay: np.ndarray
    calcite: np.ndarray
    porosity: np.ndarray
    saturation: np.ndarray
    aperture: np.ndarray
    """In mm; zero where there is no fracture."""


def smooth(values: np.ndarray, samples: float) -> np.ndarray:
    reach = int(4 * samples) + 1
    kernel = np.exp(-0.5 * (np.arange(-reach, reach + 1) / samples) ** 2)
    return np.convolve(np.pad(values, reach, "edge"), kernel / kernel.sum(), "valid")


def wander(rng: np.random.Generator, size: int, samples: float) -> np.ndarray:
    """Noise of unit spread that stays alike over about so many samples."""
    noise = smooth(rng.normal(size=size + 200), samples)[100:-100]
    return (noise - noise.mean()) / noise.std()


def regional_beds(rng: np.random.Generator) -> Beds:
    rows: list[tuple[int, int, float, float]] = []
    for zone, (left, shares, charge) in enumerate(ZONES.values()):
        remaining = float(left)
        while remaining > 0:
            rock = rng.choice(len(ROCKS), p=shares)
            if not rows or rock != rows[-1][0]:
                rows.append((rock, zone, _THICKNESS[rock] * rng.lognormal(-0.1, 0.5), charge))
                remaining -= rows[-1][2]
    rocks, zones, thickness, charges = map(np.array, zip(*rows, strict=True))
    return Beds(rocks, zones, thickness, 1.05 - charges)


def local_beds(rng: np.random.Generator, regional: Beds) -> Beds:
    """The beds as one well meets them: thicker or thinner, and more or less charged."""
    count = len(regional.rock)
    thickness = np.maximum(regional.thickness * rng.lognormal(0, 0.25, count), 0.5)
    saturation = np.clip(regional.saturation + rng.normal(0, 0.27, count), 0.22, 1)
    return Beds(regional.rock, regional.zone, thickness, np.where(regional.rock == 2, saturation, 1))


def rock_at(rng: np.random.Generator, beds: Beds, level: np.ndarray) -> Rock:
    """The rock at each level, in metres below the top of the section."""
    bases, count, size = np.cumsum(beds.thickness), len(beds.rock), len(level)
    bed = np.searchsorted(bases, level, side="right").clip(max=count - 1)
    rock, downward = beds.rock[bed], 1 - (bases[bed] - level) / beds.thickness[bed]
    fining_up = 0.12 * (0.5 - downward) * np.isin(rock, (1, 2))
    clay = _CLAY[rock] + rng.normal(0, 0.05, count)[bed] + fining_up + 0.04 * wander(rng, size, 3)
    quality = rng.lognormal(0, 0.25, count)[bed] * (1 - 2 * fining_up + 0.1 * wander(rng, size, 4))
    fractured = (rng.uniform(size=count) < _BRITTLE[beds.rock])[bed] & (wander(rng, size, 6) > -0.5)
    aperture = np.where(fractured, np.exp(-1.15 + 0.8 * wander(rng, size, 3)).clip(0.02, 2), 0)
    return Rock(bed, clay.clip(0.02, 1), _CALCITE[rock], _POROSITY[rock] * quality, beds.saturation[bed], aperture)


def tool_readings(rng: np.random.Generator, rock: Rock) -> dict[str, tuple[str, str, np.ndarray]]:
    """Family, unit and values by mnemonic. Each tool blurs the beds and adds noise; washouts spoil some."""
    size, clay, porosity, aperture = len(rock.bed), rock.clay, rock.porosity, rock.aperture

    def read(truth: np.ndarray, blur: float, noise: float) -> np.ndarray:
        return smooth(truth, blur) + noise * wander(rng, size, 0.8)

    def resistivity(conductivity: np.ndarray, blur: float) -> np.ndarray:
        return np.exp(read(-np.log(conductivity), blur, 0.035))

    washout = smooth(np.maximum(wander(rng, size, 10) - 1.5, 0) * (clay > 0.6), 2)
    bound = 0.16 * clay**2 + 0.002
    virgin = (porosity * rock.saturation) ** 2 / 0.08 + bound
    invaded = (porosity * (0.4 + 0.6 * rock.saturation)) ** 2 / 0.1 + bound
    density = 2.65 + 0.06 * rock.calcite - 0.1 * clay - 1.65 * porosity - 0.04 * aperture - 0.3 * washout
    neutron = porosity + 0.29 * clay - 0.03 * (1 - rock.calcite) + 0.025 * aperture + 0.08 * washout
    sonic = 55.5 - 8 * rock.calcite + 133 * porosity + 30 * clay + 7 * aperture
    return {
        "GR": ("gr", "API", read(22 + 118 * clay, 1.4, 3.2)),
        "SP": ("sp", "mV", read(-420 * porosity * (1 - clay), 4, 0.5) + np.linspace(0, 6, size)),
        "CAL": ("caliper", "in", read(8.5 + 0.5 * clay**2 - porosity + 4 * washout, 1.5, 0.03)),
        "LLD": ("deep", "ohm.m", resistivity(virgin + 0.02 * aperture, 1.8)),
        "LLS": ("shallow", "ohm.m", resistivity(0.6 * virgin + 0.4 * invaded + 0.075 * aperture, 1.5)),
        "MSFL": ("micro", "ohm.m", resistivity(invaded + 0.11 * aperture + 0.3 * washout, 0.7)),
        "DEN": ("density", "g/cm3", read(density, 1.2, 0.011)),
        "CNL": ("neutron", "v/v", read(neutron, 1.6, 0.007)),
        "AC": ("sonic", "us/ft", read(sonic, 1.6, 0.8)),
    }
