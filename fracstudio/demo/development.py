"""The synthetic development wells. They have logs and no core, some have no tops yet, and one needs mending."""

from dataclasses import replace

import numpy as np

from fracstudio.demo.rocks import STEP, ZONES, Beds, local_beds, rock_at
from fracstudio.demo.wells import logged_curves, site
from fracstudio.model.path import WellPath
from fracstudio.model.subject import SYNTHETIC
from fracstudio.model.well import Well
from fracstudio.model.zones import Top

SEED = 18
WELLS = {
    # The wellhead's east and north, the hole's inclination and azimuth below the kick-off, and whether it has tops.
    "SYN-6": (450, 1650, 0, 0, True),
    "SYN-7": (2050, 250, 24, 70, True),
    "SYN-8": (800, -1250, 0, 0, True),
    "SYN-9": (-1250, -150, 0, 0, False),
    "SYN-10": (-150, 700, 0, 0, False),
    "SYN-11": (1250, 800, 0, 0, False),
    "SYN-12": (1600, -700, 20, 205, False),
}
ODD_WELL, GAMMA_SHIFT, SPIKE = "SYN-8", 35.0, 3.9
"""Its gamma ray reads this many API too high, and at one depth its density jumps to this many g/cm3."""
KICK_OFF, BUILD = 900.0, 0.06
"""In metres, and degrees a metre."""


def development_wells(regional: Beds, picked: bool = False) -> list[Well]:
    """With `picked`, every well has its true tops."""
    rng, wells = np.random.default_rng(SEED), []
    for name, (east, north, inclination, azimuth, has_tops) in WELLS.items():
        well = _drilled(rng, name, local_beds(rng, regional), inclination, azimuth)
        well = replace(well, frame=site(east, north), tops=well.tops if has_tops or picked else ())
        wells.append(_spoilt(well) if name == ODD_WELL else well)
    return wells


def _drilled(rng: np.random.Generator, name: str, beds: Beds, inclination: float, azimuth: float) -> Well:
    stations = np.arange(0, 3001, 100.0) if inclination else np.array([0, 3000.0])
    angles = np.clip((stations - KICK_OFF) * BUILD, 0, inclination)
    path = WellPath.from_survey(stations, angles, np.full(len(stations), float(azimuth)))
    start = round(rng.normal(2400, 8))
    edges = np.interp(start + np.r_[0, np.cumsum(beds.thickness)], -path.xyz[:, 2], path.md)
    edges = np.round(edges / STEP) * STEP
    depth = np.arange(edges[0], edges[-1], STEP)
    rock = rock_at(rng, replace(beds, thickness=np.diff(edges)), depth - edges[0])
    tops = (Top(zone, float(edges[:-1][beds.zone == number][0]), SYNTHETIC) for number, zone in enumerate(ZONES))
    return Well(name, source=SYNTHETIC, curves=logged_curves(rng, rock, depth), tops=tuple(tops), path=path)


def _spoilt(well: Well) -> Well:
    gamma, density = well.curve("GR"), well.curve("DEN")
    spiked = density.values.copy()
    spiked[len(spiked) // 3] = SPIKE
    return well.with_curve(replace(gamma, values=gamma.values + GAMMA_SHIFT)).with_curve(
        replace(density, values=spiked)
    )
