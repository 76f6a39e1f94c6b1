"""The equations that the user can choose from. A new one is a function and a line in its table."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Generic, NamedTuple, Protocol, TypeVar

import numpy as np

from fracstudio.algorithms.petrophysics import saturation, simple
from fracstudio.messages import tr

MOST_CLAY_LIFT, HALVINGS = 4.0, 10
"""Rock in which clay would carry over three quarters of the current says little of its water."""

Function = TypeVar("Function")
Parameter = Callable[[str], np.ndarray]
"""Gives the parameter of a name at every depth."""


class Solids(Protocol):
    """What an equation of shale volume or porosity may read, each with a value at every depth."""

    def log(self, role: str) -> np.ndarray: ...

    def parameter(self, name: str) -> np.ndarray: ...

    def on_matrix(self, neutron: np.ndarray) -> np.ndarray: ...

    @property
    def gr_index(self) -> np.ndarray: ...

    @property
    def checked_vsh(self) -> np.ndarray: ...

    @property
    def model_porosity(self) -> np.ndarray: ...


class Pores(NamedTuple):
    """What an equation of saturation may read."""

    rt: np.ndarray
    porosity: np.ndarray
    vsh: np.ndarray
    rw: np.ndarray
    parameter: Parameter

    @property
    def of_archie(self) -> tuple[np.ndarray, ...]:
        return self.rt, self.porosity, self.rw, *map(self.parameter, ("a", "m", "n"))


@dataclass(frozen=True)
class Equation(Generic[Function]):
    title: str
    solve: Function
    logs: tuple[tuple[str, ...], ...] = ((),)
    """The sets of logs, any one of which is enough for it."""


class ApparentPorosity(NamedTuple):
    """Before any correction for shale."""

    of_rock: np.ndarray
    of_pure_shale: np.ndarray


def titles(equations: Mapping[str, Equation[Function]]) -> dict[str, str]:
    return {key: equation.title for key, equation in equations.items()}


def water_resistivity(equation: str, pores: Pores) -> np.ndarray:
    """The Rw at which an equation of saturation makes the rock just wet. `pores.rw` is Archie's answer, the Rwa.

    Clay conducts too, so the water of a shaly sand is more resistive than its Rwa.
    """
    if equation == "archie":
        return pores.rw
    low = np.where(pores.rw > 0, pores.rw, np.nan)
    high = MOST_CLAY_LIFT * low
    for _ in range(HALVINGS):
        middle = np.sqrt(low * high)
        is_wet = SATURATION[equation].solve(pores._replace(rw=middle)) >= 1
        low, high = np.where(is_wet, low, middle), np.where(is_wet, middle, high)
    return high


def _larionov(rock: Solids, tertiary: bool) -> np.ndarray:
    return simple.larionov(rock.gr_index, tertiary)


def _between_matrix_and_fluid(rock: Solids, log: str, quantity: str) -> ApparentPorosity:
    matrix, fluid = rock.parameter(f"matrix_{quantity}"), rock.parameter(f"fluid_{quantity}")
    return ApparentPorosity(
        simple.apparent_porosity(rock.log(log), matrix, fluid),
        simple.apparent_porosity(rock.parameter(f"shale_{quantity}"), matrix, fluid),
    )


def _density(rock: Solids) -> ApparentPorosity:
    return _between_matrix_and_fluid(rock, "density", "density")


def _sonic(rock: Solids) -> ApparentPorosity:
    return _between_matrix_and_fluid(rock, "sonic", "slowness")


def _density_then_sonic(rock: Solids) -> ApparentPorosity:
    no_density = np.isnan(rock.log("density"))
    return ApparentPorosity(*np.where(no_density, _sonic(rock), _density(rock)))


def _neutron_density(rock: Solids) -> ApparentPorosity:
    density = _density(rock)
    return ApparentPorosity(
        simple.neutron_density_porosity(rock.on_matrix(rock.log("neutron")), density.of_rock),
        simple.neutron_density_porosity(rock.on_matrix(rock.parameter("shale_neutron")), density.of_pure_shale),
    )


def _minerals(rock: Solids) -> ApparentPorosity:
    return ApparentPorosity(rock.model_porosity, _density(rock).of_pure_shale)


def _with_shale(equation: Callable[..., np.ndarray], pores: Pores) -> np.ndarray:
    # Where the shale's volume or resistivity is unknown it conducts nothing, which leaves Archie's equation.
    rsh = np.nan_to_num(pores.parameter("shale_resistivity"), nan=np.inf)
    return equation(*pores.of_archie, np.nan_to_num(pores.vsh), rsh)


def _waxman_smits(pores: Pores) -> np.ndarray:
    b = saturation.counterion_conductance(pores.parameter("temperature"), pores.rw)
    rt, porosity, rw, a, m, n = pores.of_archie
    return saturation.waxman_smits(rt, porosity, rw, a, m, n, pores.parameter("qv"), b)


SHALE_VOLUME: dict[str, Equation[Callable[[Solids], np.ndarray]]] = {
    "minerals": Equation(tr("All logs"), lambda rock: rock.checked_vsh, (("gr",), ("neutron", "density"))),
    "linear": Equation(tr("Linear"), lambda rock: rock.gr_index, (("gr",),)),
    "larionov tertiary": Equation(tr("Larionov, Tertiary"), partial(_larionov, tertiary=True), (("gr",),)),
    "larionov older": Equation(tr("Larionov, older"), partial(_larionov, tertiary=False), (("gr",),)),
}

POROSITY: dict[str, Equation[Callable[[Solids], ApparentPorosity]]] = {
    "minerals": Equation(tr("Mineral model"), _minerals, (("density",), ("sonic",))),
    "density": Equation(tr("Density"), _density, (("density",),)),
    "sonic": Equation(tr("Sonic"), _sonic, (("sonic",),)),
    "density, then sonic": Equation(tr("Density, then sonic"), _density_then_sonic, (("density",), ("sonic",))),
    "neutron-density": Equation(tr("Neutron-density"), _neutron_density, (("neutron", "density"),)),
}

SATURATION: dict[str, Equation[Callable[[Pores], np.ndarray]]] = {
    "archie": Equation(tr("Archie"), lambda pores: saturation.archie(*pores.of_archie)),
    "simandoux": Equation(tr("Simandoux"), partial(_with_shale, saturation.simandoux)),
    "indonesia": Equation(tr("Indonesia"), partial(_with_shale, saturation.indonesia)),
    "waxman-smits": Equation(tr("Waxman-Smits"), _waxman_smits),
}
