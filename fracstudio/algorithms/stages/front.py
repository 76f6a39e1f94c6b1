"""The triggering front r = sqrt(4 pi D t) of Shapiro and others (1997)."""

import numpy as np

FRONT_PERCENTILE = 95
"""The front encloses this share of the events. The farthest one alone can make D hundreds of times too large."""


def diffusivity(distance: np.ndarray, elapsed: np.ndarray, percentile: float = FRONT_PERCENTILE) -> float:
    """The apparent D in m2/s, from the metres and seconds of the events during pumping; NaN if there are none."""
    begun = elapsed > 0
    if not begun.any():
        return np.nan
    return float(np.percentile(distance[begun] ** 2 / (4 * np.pi * elapsed[begun]), percentile))


def front(apparent_diffusivity: float, elapsed: np.ndarray) -> np.ndarray:
    """Metres from the source, at these seconds after pumping began."""
    return np.sqrt(4 * np.pi * apparent_diffusivity * elapsed.clip(0))
