"""Quick-look formulas. Volumes and saturations are fractions, resistivities ohm.m, permeability mD.

Every argument is an array or a number, and NaN stays NaN.
"""

import numpy as np

Values = np.ndarray | float
MOST_POROSITY = 0.5


def shale_index(reading: Values, clean: Values, shale: Values) -> np.ndarray:
    """Where a gamma ray reading lies between its end-points, 0 to 1. This is the linear shale volume."""
    return np.clip((reading - clean) / (shale - clean), 0, 1)


def larionov(index: Values, tertiary: bool) -> np.ndarray:
    """Shale volume from the index, for young (Tertiary) or older rocks."""
    return 0.083 * (np.exp2(3.7 * index) - 1) if tertiary else 0.33 * (np.exp2(2 * index) - 1)


def apparent_porosity(reading: Values, matrix: Values, fluid: Values) -> np.ndarray:
    """Density porosity from densities, or Wyllie's sonic porosity from slownesses, in any one unit."""
    return np.divide(reading - matrix, fluid - matrix)


def neutron_density_porosity(neutron: Values, density_porosity: Values) -> np.ndarray:
    return np.add(neutron, density_porosity) / 2


def effective_porosity(apparent: Values, vsh: Values, in_shale: Values) -> np.ndarray:
    """Less the share of the shale, whose own apparent porosity is `in_shale`."""
    return np.clip(apparent - vsh * np.maximum(in_shale, 0), 0, MOST_POROSITY)


def apparent_water_resistivity(rt: Values, porosity: Values, a: Values, m: Values) -> np.ndarray:
    """Rwa, which is Rw where the rock is clean and holds only water."""
    return rt * np.power(porosity, m) / a


def archie(rt: Values, porosity: Values, rw: Values, a: Values, m: Values, n: Values) -> np.ndarray:
    """Water saturation, at most 1."""
    return np.power(rw / np.maximum(apparent_water_resistivity(rt, porosity, a, m), rw), 1 / n)


def simandoux(
    rt: Values, porosity: Values, rw: Values, a: Values, m: Values, n: Values, vsh: Values, rsh: Values
) -> np.ndarray:
    """The water saturation, at most 1, that solves 1 / Rt = porosity^m Sw^n / (a Rw) + Vsh Sw / Rsh, for n >= 1."""
    sand = np.maximum(apparent_water_resistivity(rt, porosity, a, m) / rw, 1e-12)
    shale = rt * vsh / rsh
    sw = archie(rt, porosity, rw, a, m, n)
    for _ in range(12):  # Newton's steps, which fall to the root from Archie's value.
        part = sand * sw ** (n - 1)
        sw = np.minimum(sw - (sw * (part + shale) - 1) / (n * part + shale), 1)
    return np.where(np.equal(porosity, 0), 1.0, sw)


def irreducible_water(sw: Values, porosity: Values, buckles: Values) -> np.ndarray:
    """Sw, or where there is more water than the rock would hold back, Buckles' number over porosity."""
    return np.minimum(sw, buckles / np.maximum(porosity, buckles))


def timur(porosity: Values, swirr: Values) -> np.ndarray:
    """Permeability: 0.136 porosity^4.4 / Swirr^2, with both in per cent."""
    return 0.136 * np.power(100 * porosity, 4.4) / (100 * swirr) ** 2
