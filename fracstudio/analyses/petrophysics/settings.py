"""The quick look's settings, and the zones that they are kept by."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

import numpy as np

from fracstudio.analyses.settings import Settings, curve_names, setting
from fracstudio.errors import InputError
from fracstudio.model.well import Well

WHOLE_WELL, UNZONED = "Whole well", "Outside zones"
MATRICES = {"sandstone": (2.65, 55.5), "limestone": (2.71, 47.6), "dolomite": (2.87, 43.5)}
"""Density (g/cm3) and slowness (us/ft)."""


class Zone(NamedTuple):
    name: str
    top: float
    base: float


def zones_of(well: Well) -> list[Zone]:
    """From the well's table of zones, or else from top to top. The last top's zone has no end."""
    if table := next((each for each in well.intervals if each.kind == "zones"), None):
        named = zip(table.labels, table.top.tolist(), table.base.tolist(), strict=True)
        return [Zone(name or f"Zone {number}", top, base) for number, (name, top, base) in enumerate(named, 1)]
    tops = sorted(well.tops, key=lambda top: top.depth)
    bases = [*(top.depth for top in tops[1:]), np.inf]
    return [Zone(top.name, top.depth, base) for top, base in zip(tops, bases, strict=False)]


def zone_rows(well: Well) -> tuple[list[str], np.ndarray]:
    """The names of the zones that the logs reach, from the top down, and which of them each depth is in."""
    zones = zones_of(well)
    names = list(dict.fromkeys([UNZONED if zones else WHOLE_WELL, *(zone.name for zone in zones)]))
    rows = np.zeros(len(well.depth), int)
    for zone in zones:
        rows[slice(*np.searchsorted(well.depth, (zone.top, zone.base)))] = names.index(zone.name)
    reached = list(dict.fromkeys(rows[np.flatnonzero(np.diff(rows, prepend=-1))].tolist()))
    renumbered = np.zeros(len(names), int)
    renumbered[reached] = np.arange(len(reached))
    return [names[number] for number in reached], renumbered[rows]


@dataclass(frozen=True, kw_only=True)
class ZoneParameters(Settings):
    """None is found from the logs or the matrix."""

    zone: str = setting("", "Zone", "The zone's name.", hidden=True)
    confirmed: bool = setting(False, "Confirmed", "You have checked this zone's values; until then they are assumed.")
    gr_clean: float | None = setting(None, "Clean GR", "Gamma ray in rock with no shale.", unit="API")
    gr_shale: float | None = setting(None, "Shale GR", "Gamma ray in pure shale.", unit="API")
    matrix: Literal["sandstone", "limestone", "dolomite"] = setting(
        "sandstone", "Matrix", "Sets the matrix density and slowness, unless you type them."
    )
    matrix_density: float | None = setting(None, "Matrix density", "Of the grains.", unit="g/cm3", low=2, high=4)
    matrix_slowness: float | None = setting(None, "Matrix slowness", "Of the grains.", unit="us/ft", low=30, high=100)
    a: float = setting(1.0, "a", "Archie's tortuosity factor.", low=0.1, high=10)
    m: float = setting(2.0, "m", "Archie's cementation exponent.", low=1, high=5)
    n: float = setting(2.0, "n", "Archie's saturation exponent.", low=1, high=8)
    rw: float | None = setting(
        None,
        "Rw",
        "Water resistivity at formation temperature. Left empty, it comes from the water zone, else from the Rw "
        "curve, else from the lowest apparent Rw in clean rock.",
        unit="ohm.m",
        low=0.001,
        high=100,
    )
    water_top: float | None = setting(None, "Water zone top", "Of clean rock that holds only water.", blank="none")
    water_base: float | None = setting(None, "Water zone base", "Of clean rock that holds only water.", blank="none")
    fluid_density: float = setting(1.0, "Fluid density", "Of the mud filtrate.", unit="g/cm3", low=0.1, high=1.6)
    fluid_slowness: float = setting(189.0, "Fluid slowness", "Of the mud filtrate.", unit="us/ft", low=150, high=400)
    shale_density: float | None = setting(None, "Shale density", "In pure shale.", unit="g/cm3", low=1, high=4)
    shale_slowness: float | None = setting(None, "Shale slowness", "In pure shale.", unit="us/ft", low=30, high=250)
    shale_neutron: float | None = setting(None, "Shale neutron", "In pure shale.", unit="v/v", low=0, high=1)
    shale_resistivity: float | None = setting(None, "Shale resistivity", "For Simandoux.", unit="ohm.m", low=0.01)
    shale_limit: float = setting(
        0.6, "Shale limit", "Rock with more shale holds only bound water, so its Sw is 1.", unit="v/v", low=0, high=1
    )
    buckles: float = setting(
        0.04, "Buckles number", "Porosity times irreducible water saturation, for Timur.", low=0.001, high=0.3
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        for low, high, message in (
            (self.gr_clean, self.gr_shale, "the shale GR must be above the clean GR"),
            (self.water_top, self.water_base, "the water zone's base must lie below its top"),
        ):
            if low is not None and high is not None and high <= low:
                raise InputError(f"{self.zone}: {message} ({low:g}), not {high:g}.")


def _curve(label: str) -> Any:
    return setting("", label, "The curve to use.", options=curve_names, blank="none", advanced=True)


@dataclass(frozen=True, kw_only=True)
class QuickLookSettings(Settings):
    shale: Literal["linear", "larionov tertiary", "larionov older"] = setting(
        "linear", "Shale volume", "From the gamma ray, or from SP where there is none."
    )
    porosity: Literal["automatic", "density", "sonic", "neutron-density"] = setting(
        "automatic", "Porosity", "Automatic is from the density, and from the sonic where that is missing."
    )
    effective: bool = setting(
        False, "Correct porosity for shale", "Effective porosity, as Simandoux expects, rather than total."
    )
    saturation: Literal["archie", "simandoux"] = setting("archie", "Saturation", "Simandoux allows for shale.")
    gr_curve: str = _curve("Gamma ray")
    density_curve: str = _curve("Density")
    sonic_curve: str = _curve("Sonic")
    neutron_curve: str = _curve("Neutron")
    deep_curve: str = _curve("Resistivity")
    rw_curve: str = _curve("Rw curve")
    zones: tuple[ZoneParameters, ...] = setting((), "Zone parameters", "By zone.", hidden=True, blank="all assumed")

    def zone(self, name: str) -> ZoneParameters:
        """A zone that has no parameters of its own starts from those of the well before it was zoned."""
        stored = {each.zone: each for each in self.zones}
        return stored.get(name) or replace(stored.get(WHOLE_WELL, ZoneParameters()), zone=name, confirmed=False)
