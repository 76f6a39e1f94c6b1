"""Net reservoir and net pay, sample by sample."""

import numpy as np

from fracstudio.algorithms.petrophysics.quality import samples_in
from fracstudio.algorithms.petrophysics.shale import Logs, is_source_rock
from fracstudio.algorithms.petrophysics.simple import Values
from fracstudio.algorithms.petrophysics.windows import sustained, widened

MATURE_SOURCE_RESISTIVITY = 20.0
"""In ohm.m. A source rock that has made oil holds some, in place of water."""
THINNEST_SOURCE, CHARGED_REACH = 2.0, 12.0
"""In metres. Oil does not move far from its source through tight rock."""
TIGHT_POROSITIES, MOST_VSH_OF_TIGHT_ROCK = (0.025, 0.1), 0.7


def net_flags(
    vsh: Values, porosity: Values, sw: Values, vsh_cutoff: Values, porosity_cutoff: Values, sw_cutoff: Values
) -> tuple[np.ndarray, np.ndarray]:
    """Net reservoir and net pay: 1, 0, or NaN where unknown. What is no reservoir is no pay, whatever its Sw."""
    is_reservoir = np.less_equal(vsh, vsh_cutoff) & np.greater_equal(porosity, porosity_cutoff)
    unknown = np.isnan(porosity) | (np.isnan(vsh) & np.greater_equal(porosity, porosity_cutoff))
    reservoir = np.where(unknown, np.nan, is_reservoir)
    pay = np.where(np.isnan(sw), np.nan, np.less_equal(sw, sw_cutoff))
    return reservoir, np.where(reservoir == 1, pay, reservoir)


def tight_beside_source(logs: Logs, vsh: np.ndarray, porosity: np.ndarray, step: float) -> np.ndarray:
    """Where tight rock lies against a mature source rock. The gamma ray must be in API."""
    is_mature = is_source_rock(logs) & (logs["deep"] > MATURE_SOURCE_RESISTIVITY)
    is_near = widened(sustained(is_mature, samples_in(THINNEST_SOURCE, step)), samples_in(CHARGED_REACH, step))
    least, most = TIGHT_POROSITIES
    return is_near & (porosity >= least) & (porosity < most) & (vsh <= MOST_VSH_OF_TIGHT_ROCK)
