"""Shale volume from the gamma ray, checked against the separation of the neutron and the density.

Either alone misleads. Feldspar and mica make a clean sand radioactive, and some shales are hardly so; gas closes the
separation, and dolomite opens it. The separation is the neutron less the density porosity, both on limestone.
"""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from fracstudio.algorithms.petrophysics.simple import apparent_porosity, shale_index
from fracstudio.algorithms.petrophysics.windows import Stretches, percentile

REACH = 100.0
"""In metres: end-points are read this far above and below a stretch."""
CLEAN_PERCENTILE, SHALE_PERCENTILE = 2, 90
HIGHEST_CLEAN_GR, LEAST_GR_SPAN = 75.0, 45.0
"""In API. They keep a well of shale alone, or of clean rock alone, from being stretched to hold both."""

USUAL_SHALE_GR = 100.0
"""For where the neutron and density show that there is no shale to read it from."""

LIMESTONE_DENSITY = 2.71
SANDSTONE_SEPARATION = -0.06
LEAST_SHALE_SEPARATION, USUAL_SHALE_SEPARATION = 0.12, 0.2
MOST_CLEAN_SEPARATION = 0.02
SLOWEST_DOLOMITE, HIGHEST_DOLOMITE_GR = 68.0, 30.0
"""Rock that is faster than this, or without a sonic less radioactive, owes its separation to dolomite."""
LEAST_VSH_OF_PURE_SHALE = 0.8
HARD_SHALE_NEUTRON, HARD_SHALE_SLOWNESS, FASTEST_SLOWNESS = 0.25, 75.0, 47.6
"""Even hard shale holds this much hydrogen and is this slow, so rock that reads less is not all shale."""
SOURCE_ROCK_GR = 250.0
"""In API. Feldspar and mica do not make a sand this radioactive; the uranium that goes with kerogen does."""
SOFT_MUD_DENSITY, SOFT_MUD_RESISTIVITY = 2.1, 2.0
"""In g/cm3 and ohm.m. A sand this light is a third pores, and with oil in them would be far more resistive."""
LEEWAY = 0.15
"""How far the gamma ray's shale volume may lie outside what the separation allows."""

Logs = Mapping[str, np.ndarray]


def separation(logs: Logs) -> np.ndarray:
    return logs["neutron"] - apparent_porosity(logs["density"], LIMESTONE_DENSITY, 1.0)


def may_be_dolomite(logs: Logs) -> np.ndarray:
    return np.where(np.isnan(logs["sonic"]), logs["gr"] < HIGHEST_DOLOMITE_GR, logs["sonic"] < SLOWEST_DOLOMITE)


def is_plainly_shale(logs: Logs) -> np.ndarray:
    return (separation(logs) >= LEAST_SHALE_SEPARATION) & ~may_be_dolomite(logs)


def is_source_rock(logs: Logs) -> np.ndarray:
    """Kerogen is light, and so closes the separation as pores do. The gamma ray must be in API."""
    return (logs["gr"] > SOURCE_ROCK_GR) & (logs["neutron"] > HARD_SHALE_NEUTRON)


def is_soft_mud(logs: Logs) -> np.ndarray:
    """Young shale is light, and washes out, which closes the separation too. The gamma ray must be in API."""
    return (logs["gr"] > USUAL_SHALE_GR) & (logs["density"] < SOFT_MUD_DENSITY) & (logs["deep"] < SOFT_MUD_RESISTIVITY)


def shale_separation(logs: Logs, stretches: Stretches, fewest: int) -> np.ndarray:
    """That of the shales around each stretch."""
    in_shale = np.where(is_plainly_shale(logs), separation(logs), np.nan)
    return stretches.filled(stretches.percentile(in_shale, 50, REACH, fewest), USUAL_SHALE_SEPARATION)


def end_points_of_well(gr: np.ndarray, is_api: bool) -> tuple[float, float]:
    """The clean and the shale reading. One that is not in API, such as an SP, has no usual range to be held to."""
    clean, shale = percentile(gr, CLEAN_PERCENTILE), percentile(gr, SHALE_PERCENTILE)
    return (min(clean, HIGHEST_CLEAN_GR) if is_api else clean), shale


def end_points(logs: Logs, is_api: bool, stretches: Stretches, fewest: int) -> tuple[np.ndarray, np.ndarray]:
    """For each stretch, the gamma ray of the rock around it that the neutron and density show as clean, and as shale.

    Where they show no such rock, the extremes of the gamma ray there stand in, if it varies; or else the whole well's.
    """
    gr = logs["gr"]
    of_clean = np.where(separation(logs) <= MOST_CLEAN_SEPARATION, gr, np.nan)
    clean = stretches.percentile(of_clean, CLEAN_PERCENTILE, REACH, fewest)
    shale = stretches.percentile(np.where(is_plainly_shale(logs), gr, np.nan), 50, REACH, fewest)
    clean_of_well, shale_of_well = end_points_of_well(gr, is_api)
    has_no_shale = np.isnan(shale) & np.isfinite(clean)
    if np.isnan(clean + shale).any() and is_api:
        low, high = (stretches.percentile(gr, share, REACH, fewest) for share in (CLEAN_PERCENTILE, SHALE_PERCENTILE))
        varies = high - low >= LEAST_GR_SPAN
        clean, shale = np.where(np.isnan(clean) & varies, low, clean), np.where(np.isnan(shale) & varies, high, shale)
    if is_api:
        shale = np.where(has_no_shale, np.fmax(shale, max(shale_of_well, USUAL_SHALE_GR)), shale)
    clean = np.minimum(clean, HIGHEST_CLEAN_GR) if is_api else clean
    return np.nan_to_num(clean, nan=clean_of_well), np.nan_to_num(shale, nan=shale_of_well)


def by_resistivity(by_gr: np.ndarray, rt: np.ndarray, stretches: Stretches, fewest: int) -> np.ndarray:
    """The most shale that the resistivity allows, since shale conducts. It says nothing of a hot source rock."""
    is_shale = by_gr >= LEAST_VSH_OF_PURE_SHALE
    in_shale = stretches.filled(stretches.percentile(np.where(is_shale, rt, np.nan), 50, REACH, fewest), np.nan)
    return np.where(is_shale, np.nan, np.sqrt(stretches.by_sample(in_shale) / rt))


def checked_volume(by_gr: np.ndarray, logs: Logs, in_shale: np.ndarray, most_by_rt: np.ndarray) -> np.ndarray:
    """The gamma ray's shale volume, held within what the separation allows on any matrix.

    `in_shale` is the separation of pure shale. Where there is no gamma ray, the separation alone gives the volume.
    Where there is no separation, the resistivity sets the upper limit.
    """
    apart = separation(logs)
    most = shale_index(apart, SANDSTONE_SEPARATION, in_shale)
    least = shale_index(apart, 0.0, in_shale) * ~may_be_dolomite(logs)
    held = np.fmax(np.fmin(by_gr, np.where(np.isnan(apart), most_by_rt, most) + LEEWAY), least - LEEWAY)
    volume = np.where(np.isnan(by_gr), (least + most) / 2, held)
    return np.minimum(volume, np.nan_to_num(_most_in_hard_rock(logs), nan=1))


def _most_in_hard_rock(logs: Logs) -> np.ndarray:
    """Feldspar makes a tight siltstone or a granite as radioactive as shale, but leaves it fast and dry."""
    by_neutron = shale_index(logs["neutron"], 0.0, HARD_SHALE_NEUTRON)
    return np.fmin(by_neutron, shale_index(logs["sonic"], FASTEST_SLOWNESS, HARD_SHALE_SLOWNESS))
