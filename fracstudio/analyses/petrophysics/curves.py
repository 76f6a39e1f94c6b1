"""The quick look of one well: its saturation, permeability and flags, and the parameters that it used."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from fracstudio.algorithms.petrophysics import permeability as flow
from fracstudio.algorithms.petrophysics.flags import net_flags
from fracstudio.algorithms.petrophysics.mixture import CLAY, GAS, WATER
from fracstudio.algorithms.petrophysics.permeability import CoreFit
from fracstudio.algorithms.petrophysics.shale import USUAL_SHALE_GR
from fracstudio.algorithms.petrophysics.windows import percentile
from fracstudio.analyses.petrophysics import core, equations
from fracstudio.analyses.petrophysics.described import described_seals
from fracstudio.analyses.petrophysics.logs import neutron_scale, readings
from fracstudio.analyses.petrophysics.parameters import DEPTHS, SPECS, ZoneParameters, choices
from fracstudio.analyses.petrophysics.rock import Rock
from fracstudio.analyses.petrophysics.settings import CUT, FLAGGED, KEY, QuickLookSettings
from fracstudio.analyses.petrophysics.sources import Source
from fracstudio.analyses.petrophysics.water import Water, nearest_offers, water_of
from fracstudio.messages import tr
from fracstudio.model.families import family
from fracstudio.model.logs import Curve, nearest_rows
from fracstudio.model.minerals import FieldValues, MineralVolumes
from fracstudio.model.project import Project
from fracstudio.model.record import free_name
from fracstudio.model.well import Well

MNEMONICS = {"vsh": "VSH_QL", "porosity": "PHI_QL", "sw": "SW_QL", "so": "SO_QL", "permeability": "PERM_QL"}
MNEMONICS |= {"net_reservoir": "NET_RES", "net_pay": "NET_PAY"}
IMPORTED = "imported:"
"""With a family's key, the key of the input that says that the flags were cut on an imported curve of that family."""
LEAST_IRREDUCIBLE_WATER = 0.1
"""Timur's equation was fitted to no drier rock, and runs away below it."""
ROUGH_SW_FACTOR = 1.5
"""A rough porosity scatters Rwa, so the lowest is too low, and the true Sw can be this many times the computed."""
SAMPLES_FOR_MEDIAN = 200
"""About this many of a zone give the median of an automatic parameter, which varies slowly."""
Rows = np.ndarray | slice
Offsets = Mapping[str, float | np.ndarray]


class Realisation(NamedTuple):
    vsh: np.ndarray
    porosity: np.ndarray
    sw: np.ndarray
    net_reservoir: np.ndarray
    net_pay: np.ndarray


def computed_curves(well: Well) -> dict[str, Curve]:
    """The curves that the quick look has put into the well, by family."""
    return {curve.family: curve for curve in well.curves if curve.result == KEY}


def curves_in_use(well: Well) -> dict[str, Curve]:
    """As `computed_curves`, with each mended one in its place. These are what later analyses read."""
    return {key: well.in_use(curve) for key, curve in computed_curves(well).items()}


def curve_name(well: Well, key: str) -> str:
    """The name that the quick look's curve of a family has in the well, or will get."""
    curve = computed_curves(well).get(key)
    return curve.name if curve else free_name(MNEMONICS[key], (each.name for each in well.curves))


def pay_curves(well: Well) -> dict[str, Curve]:
    """By family, the imported or computed curves on which the well's flags were cut."""
    computed = computed_curves(well)
    recipe = next((curve.recipe for curve in computed.values()), None)
    held, found = {curve.id: curve for curve in well.curves}, {}
    for key in FLAGGED:
        mark = f"{IMPORTED}{key}:"
        ids = [each.key.removeprefix(mark) for each in recipe.inputs if each.key.startswith(mark)] if recipe else []
        if curve := (held.get(ids[0]) if ids else computed.get(key)):
            found[key] = curve
    return found


class QuickLook(Rock):
    """`offered` is what the other wells have to say. Without it, the well is evaluated alone."""

    def __init__(
        self, field: Project, well: Well, settings: QuickLookSettings, offered: FieldValues | None = None
    ) -> None:
        super().__init__(field, well, settings)
        self.offered = offered or FieldValues()

    def curve(self, key: str) -> Curve:
        """The curve of a family."""
        kind = family(key)
        if all(zone.confirmed for zone in self.chosen):
            about = tr("{family}, quick look with confirmed parameters", family=kind.title)
        else:
            about = tr("{family}, quick look with assumed parameters", family=kind.title)
        values = getattr(self, key)
        return Curve(MNEMONICS[key], values, kind.unit, family=key, description=about, depth=self.well.depth)

    # Fluids.

    @cached_property
    def water(self) -> Water:
        return water_of(self, self.offered)

    @property
    def rw(self) -> np.ndarray:
        return self.water.rw

    @cached_property
    def sw(self) -> np.ndarray:
        return self._saturation(self.vsh, self.porosity, {}, slice(None))

    @property
    def so(self) -> np.ndarray:
        return 1 - self.sw

    def _saturation(self, vsh: np.ndarray, porosity: np.ndarray, offsets: Offsets, rows: Rows) -> np.ndarray:
        def parameter(name: str) -> np.ndarray:
            return _offset(self.parameter(name)[rows], name, offsets)

        rw = self.rw[rows] * np.exp(offsets.get("rw", 0))
        pores = equations.Pores(self.log("deep")[rows], porosity, vsh, rw, parameter)
        sw = np.full(len(vsh), np.nan)
        for key in {zone.saturation for zone in self.chosen}:
            sw = np.where(self.where("saturation", key)[rows], equations.SATURATION[key].solve(pores), sw)
        return np.where((vsh > parameter("shale_limit")) & np.isfinite(sw), 1.0, sw)

    # Permeability.

    @cached_property
    def plugs(self) -> core.Plugs:
        return core.plugs(self.well)

    @cached_property
    def plug_zones(self) -> np.ndarray:
        """The id of each plug's zone."""
        ids = np.array([zone.id for zone in self.zones])
        return np.asarray(ids[self.zone_at[nearest_rows(self.well.depth, self.plugs.depth)]])

    @cached_property
    def own_fits(self) -> dict[str, CoreFit]:
        return core.fits_by_zone(self.plug_zones, self.plugs.porosity, self.plugs.permeability)

    @cached_property
    def fits(self) -> list[tuple[CoreFit, str] | None]:
        """Each zone's fit to core, with the key of its source. A zone's own plugs come first, in any well."""
        of_field = {zone: CoreFit._make(fit) for zone, fit in self.offered.fits.items()}
        found: list[tuple[CoreFit, str] | None] = []
        for zone, chosen in zip(self.zones, self.chosen, strict=True):
            candidates = [
                (fits[key], source)
                for key in (zone.id, core.ALL_ZONES)
                for fits, source in ((self.own_fits, "core"), (of_field, "field's core"))
                if key in fits
            ]
            found.append(candidates[0] if candidates and chosen.permeability == "automatic" else None)
        return found

    @cached_property
    def permeability(self) -> np.ndarray:
        swirr = flow.irreducible_water(self.sw, self.porosity, self.parameter("buckles"))
        swirr = np.where(self.where("permeability", "timur"), swirr, np.maximum(swirr, LEAST_IRREDUCIBLE_WATER))
        intercept, slope = self.parameter("perm_intercept"), self.parameter("perm_slope")
        is_fitted = np.isfinite(intercept + slope) & self.where("permeability", "automatic")
        # A line that was typed for a zone without core has no best plug to stop at.
        highest = np.nan_to_num(self._of_fit("highest"), nan=flow.MOST_PERMEABILITY)
        fitted = flow.along_fit(self.porosity, intercept, slope, highest)
        permeability = np.where(is_fitted, fitted, flow.timur(self.porosity, swirr))
        is_closed = (self.vsh > self.parameter("shale_limit")) | self.is_bed
        return np.where(is_closed & np.isfinite(permeability), 0.0, permeability)

    def _of_fit(self, name: str) -> np.ndarray:
        return self.by_zone(np.array([getattr(each[0], name) if each else np.nan for each in self.fits]))

    def _automatic(self, name: str) -> np.ndarray | float:
        if name.startswith("perm_"):
            return self._of_fit(name.removeprefix("perm_"))
        return self.rw if name == "rw" else super()._automatic(name)

    # Flags.

    @cached_property
    def imported(self) -> dict[str, Curve]:
        return self.settings.imported(self.well)

    @cached_property
    def flagged(self) -> dict[str, np.ndarray]:
        """By family, the values on which the flags are cut."""
        return {
            key: readings(self.imported[key], key, self.well.depth) if key in self.imported else getattr(self, key)
            for key in FLAGGED
        }

    @property
    def net_reservoir(self) -> np.ndarray:
        return self._as_it_stands.net_reservoir

    @property
    def net_pay(self) -> np.ndarray:
        return self._as_it_stands.net_pay

    def varied(self, offsets: Offsets, rows: np.ndarray | None = None) -> Realisation:
        """The flags and what they are cut on, with offsets added to "vsh", "porosity", ln "rw" and any parameters.

        The minerals are not solved again. An imported Sw moves in the ratio in which the computed one does.
        """
        at: Rows = slice(None) if rows is None else rows
        more_shale, more_pores = offsets.get("vsh", 0.0), offsets.get("porosity", 0.0) * ~self.is_bed[at]
        vsh = np.clip(self.flagged["vsh"][at] + more_shale, 0, 1)
        porosity, sw = np.maximum(self.flagged["porosity"][at] + more_pores, 0), self.flagged["sw"][at]
        if offsets:
            own = np.clip(self.vsh[at] + more_shale, 0, 1), np.maximum(self.porosity[at] + more_pores, 0)
            sw = np.minimum(sw * np.nan_to_num(self._saturation(*own, offsets, at) / self.sw[at], nan=1), 1)
        limits = [_offset(self.parameter(f"{key}_cutoff")[at], f"{key}_cutoff", offsets) for key in CUT]
        reservoir, pay = net_flags(vsh if self._has_vsh else 0.0, porosity, sw, *limits)
        if "sw" not in self.imported:
            pay = np.where(self.water.may_be_oil[at] & (reservoir == 1) & (pay == 0), np.nan, pay)
            pay = np.where((pay == 1) & (self.highest_sw(sw, at) > limits[-1]), np.nan, pay)
        reservoir, pay = (np.where(self._is_described_seal[at], 0.0, flag) for flag in (reservoir, pay))
        return Realisation(vsh, porosity, sw, reservoir, pay)

    def highest_sw(self, sw: np.ndarray, rows: Rows) -> np.ndarray:
        """What must pass the cut-off for the pay to be known: Sw itself, unless it comes from a rough porosity."""
        if "sw" in self.imported:
            return sw
        return np.where(self.has_rough_porosity[rows], np.minimum(ROUGH_SW_FACTOR * sw, 1), sw)

    @cached_property
    def _as_it_stands(self) -> Realisation:
        return self.varied({})

    @cached_property
    def _has_vsh(self) -> bool:
        """A well with no shale volume at all is cut on its porosity alone, and its result says so."""
        return "vsh" in self.settings.families or "vsh" in self.imported

    @cached_property
    def _is_described_seal(self) -> np.ndarray:
        return described_seals(self.field, self.well)

    # What it used.

    @cached_property
    def used(self) -> list[ZoneParameters]:
        """Each zone's parameters, with the median of each automatic one filled in where the logs allow."""
        found, every = [], max(len(self.zone_at) // (SAMPLES_FOR_MEDIAN * len(self.zones)), 1)
        for place, chosen in enumerate(self.chosen):
            rows = np.flatnonzero(self.zone_at == place)[::every]
            names = [name for name in SPECS if getattr(chosen, name) is None and name not in DEPTHS]
            names = [name for name in names if name != "qv" or chosen.saturation == "waxman-smits"]
            medians = {name: percentile(self.parameter(name)[rows], 50) for name in names}
            values = {name: _in_range(name, value) for name, value in medians.items() if np.isfinite(value)}
            found.append(chosen.with_values({**values, "neutron_matrix": self.neutron_matrix(chosen.neutron_matrix)}))
        return found

    def source(self, place: int, name: str) -> Source:
        """Where a parameter of the zone at this place in `zones` came from."""
        chosen, fit = self.chosen[place], self.fits[place]
        if getattr(chosen, name) not in (None, "automatic"):
            typed = choices(self.field, self.well, self.zones[place], self.settings).get(name)
            return Source(typed.layer if typed else "assumed")
        if name == "rw":
            return Source(self.water.sources[place])
        if name.startswith("perm"):
            return Source(fit[1] if fit else "assumed")
        if name.startswith("matrix_") and chosen.matrix != "automatic":
            return self.source(place, "matrix")
        if name == "neutron_matrix":
            return Source("curve" if neutron_scale(self.logs.get("neutron")) else "assumed")
        is_assumed = name.startswith(("fluid", "water")) or (name.startswith("matrix") and not self.tells_grains)
        is_assumed |= name == "gr_shale" and self.used[place].gr_shale == USUAL_SHALE_GR
        return Source("assumed" if is_assumed else "logs")

    def mineral_volumes(self) -> MineralVolumes:
        """The model's solids around the quick look's own porosity and saturation."""
        solved, beds = self.solved[0], [bed for bed in self.of_role("bed") if self.beds[bed.key].any()]
        solids = solved[:, [CLAY, *range(len(self.grains))]]
        solids = solids * ((1 - self.porosity) / np.maximum(solids.sum(1), 1e-9))[:, None]
        filled = self.porosity * np.nan_to_num(self.so)
        parts = [*np.where(self.is_bed[:, None], 0, solids).T, *(self.beds[bed.key] for bed in beds)]
        volumes = np.array([*parts, filled, self.porosity - filled], np.float32).T.copy()
        volumes[np.isnan(self.porosity)] = np.nan
        minerals = [self.components[CLAY], *self.grains, *beds, self.components[GAS], self.components[WATER]]
        read = {
            role: np.where(self.is_bed, np.nan, log).astype(np.float32) for role, log in self.reconstructed().items()
        }
        return MineralVolumes(
            depth=self.well.depth,
            keys=tuple("hydrocarbon" if each.role == "hydrocarbon" else each.key for each in minerals),
            titles=tuple(tr("Hydrocarbon") if each.role == "hydrocarbon" else each.title for each in minerals),
            colors=tuple(each.color for each in minerals),
            patterns=tuple(each.pattern for each in minerals),
            volumes=volumes,
            reconstructed=read,
        )

    def consulted(self) -> FieldValues:
        """What was offered, with what other wells could change of this result."""
        if "sw" not in self.settings.families:
            return replace(self.offered, consulted=(), asked=())
        is_open = (
            chosen.permeability == "automatic" and zone.id not in self.own_fits
            for zone, chosen in zip(self.zones, self.chosen, strict=True)
            if chosen.perm_intercept is None or chosen.perm_slope is None
        )
        asking = self.water.asking
        asked = np.unique(nearest_offers(self, self.offered)[asking]).tolist() if self.offered.rw else []
        kinds = ("water",) * bool(asking.any()) + ("core",) * any(is_open)
        return replace(self.offered, consulted=kinds, asked=tuple(asked))


def _offset(values: np.ndarray, name: str, offsets: Offsets) -> np.ndarray:
    return np.clip(values + offsets[name], SPECS[name].low, SPECS[name].high) if name in offsets else values


def _in_range(name: str, value: float) -> float:
    """An automatic value, kept to the range that a typed one must lie in."""
    low, high = SPECS[name].low, SPECS[name].high
    return min(max(value, -np.inf if low is None else low), np.inf if high is None else high)
