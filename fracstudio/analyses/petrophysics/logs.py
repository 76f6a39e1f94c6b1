"""A well's logs as the quick look reads them: by zone, in the equations' units, and only where they can be trusted."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import cached_property

import numpy as np

from fracstudio.algorithms.petrophysics import neutron, quality
from fracstudio.algorithms.petrophysics.shale import HIGHEST_CLEAN_GR, is_plainly_shale
from fracstudio.algorithms.petrophysics.windows import Stretches, widened
from fracstudio.analyses import bad_hole
from fracstudio.analyses.petrophysics.minerals import Mineral, minerals_of
from fracstudio.analyses.petrophysics.parameters import MATRICES, parameters_of, zones_by_depth
from fracstudio.analyses.petrophysics.settings import LOG_FAMILIES, QuickLookSettings
from fracstudio.model import units
from fracstudio.model.families import POROSITY_LOGS, family
from fracstudio.model.logs import Curve, usual_step
from fracstudio.model.project import Project
from fracstudio.model.vertical import vertical_path
from fracstudio.model.well import Well

MOST_WASHOUT, MOST_CORRECTION = 2.0, 0.2
"""In inches over gauge, and in g/cm3."""
GAUGE_REACH = 150.0
SLOWEST_SONIC_ALONE = 140.0
"""In us/ft. Slower rock is not consolidated, and its sonic says nothing of its porosity."""
RESERVOIR_DENSITIES = (1.85, 2.88)
"""Outside this range the density alone tells a bed of coal or anhydrite."""
NARROWER, MORE_RESISTIVE = 0.65, 5.0
"""How much stricter the test for a bed is where a log is lacking."""
HIGHEST_EVAPORITE_GR = 45.0
"""In API. Halite and anhydrite hold no clay."""
PE_TOLERANCE = 2.0
"""Only a low PE speaks against a bed, since barite in the mud raises it."""
SHOULDER = 0.3
"""In metres: how far the logs beside a bed of coal or salt still read partly that bed."""
LEAST_THICKNESS = 3.0
"""In metres: the least rock from which an end-point is read."""
_NEUTRON_SCALES = {
    "limestone": r"lime|_LIM\b|_?LS\b|NPHL|TNPL|DPRL|灰岩",
    "sandstone": r"sand|_SAN\b|_?SS\b|NPHS|DPRS|砂岩",
    "dolomite": r"dolo|_DOL\b|白云岩",
}


def readings(curve: Curve | None, role: str, depth: np.ndarray) -> np.ndarray:
    """A log in the unit that the equations want; NaN where it is absent or cannot be a reading."""
    if curve is None:
        return np.full(len(depth), np.nan)
    curve = curve.at(depth)
    in_any_unit = role in ("gr", "pe") or (role in ("deep", "rw", "permeability") and not curve.unit)
    values = curve.values if in_any_unit else curve.in_unit(family(role).unit)
    return np.where(values > 0, values, np.nan) if role in ("density", "sonic", "pe", "deep", "rw") else values


def neutron_scale(curve: Curve | None) -> str:
    """The matrix that a neutron log's name, unit or description gives; empty if none does."""
    for text in (curve.name, curve.unit, curve.description) if curve else ():
        for matrix, pattern in _NEUTRON_SCALES.items():
            if re.search(pattern, text, re.IGNORECASE):
                return matrix
    return {"spu": "sandstone", "dpu": "dolomite"}.get(curve.unit.casefold(), "") if curve else ""


def vertical_depth(well: Well) -> np.ndarray:
    """In metres below the datum. Beyond its survey, or without one, the hole is taken to go straight down."""
    along, path = well.to_metres(well.depth), vertical_path(well)
    return along if path is None else along - np.interp(along, path.md, path.md + path.xyz[:, 2])


class WellLogs:
    """Works out only what is asked for. Every array is on `well.depth`, and every list goes by `zones`."""

    def __init__(self, field: Project, well: Well, settings: QuickLookSettings) -> None:
        self.field, self.well, self.settings, self.logs = field, well, settings, settings.logs(well)
        self.spares = settings.spare_resistivities(well)
        self.zones, self.zone_at = zones_by_depth(field, well)
        self.chosen = [parameters_of(field, well, zone, settings) for zone in self.zones]
        """Each zone's parameters as the user left them."""
        self.minerals = [mineral for mineral in minerals_of(field) if mineral.used]
        self.step = well.to_metres(usual_step(well.depth)) or 1.0
        self.fewest = quality.samples_in(LEAST_THICKNESS, self.step)

    def log(self, role: str) -> np.ndarray:
        """NaN where it cannot be used. The neutron is on a limestone scale."""
        return self.usable[role]

    def typed(self, name: str) -> np.ndarray:
        """A numeric parameter as the user left it, at every depth; NaN where it is automatic."""
        return self.by_zone(np.array([getattr(zone, name) for zone in self.chosen], dtype=float))

    def where(self, name: str, choice: object) -> np.ndarray:
        """The depths at which a parameter has this value."""
        return self.by_zone(np.array([getattr(zone, name) == choice for zone in self.chosen]))

    def by_zone(self, values: np.ndarray) -> np.ndarray:
        """A value for each zone as a log."""
        return np.repeat(values[self.stretches.zone], self.stretches.stop - self.stretches.start)

    def by_method(self, name: str, solve: Callable[[str], np.ndarray]) -> np.ndarray:
        """What `solve` gives at each depth for the choice that its zone has of this parameter."""
        first, *others = dict.fromkeys(getattr(zone, name) for zone in self.chosen)
        values = solve(first)
        for choice in others:
            values = np.where(self.where(name, choice), solve(choice), values)
        return values

    def of_role(self, role: str) -> list[Mineral]:
        return [mineral for mineral in self.minerals if mineral.role == role]

    @cached_property
    def stretches(self) -> Stretches:
        return Stretches.of(self.well.to_metres(self.well.depth), self.zone_at)

    @cached_property
    def vertical(self) -> np.ndarray:
        return vertical_depth(self.well)

    @cached_property
    def gr_is_api(self) -> bool:
        curve = self.logs.get("gr")
        return curve is None or (curve.family != "sp" and (not curve.unit or units.convertible(curve.unit, "API")))

    def neutron_matrix(self, choice: str) -> str:
        return choice if choice != "automatic" else neutron_scale(self.logs.get("neutron")) or "limestone"

    @cached_property
    def usable(self) -> dict[str, np.ndarray]:
        logs, distrusted = dict(self._possible), _any(self.distrusted.values(), len(self.zone_at))
        for role in (*POROSITY_LOGS, "pe"):
            logs[role] = np.where(distrusted, np.nan, logs[role])
        if "pe" in self.logs:
            by_gr = np.isnan(logs["neutron"]) & (logs["gr"] > HIGHEST_CLEAN_GR) & self.gr_is_api
            logs["pe"][quality.is_spoilt_pe(logs["pe"], is_plainly_shale(logs) | by_gr, self.step)] = np.nan
        return logs

    @cached_property
    def beds(self) -> dict[str, np.ndarray]:
        """By its mineral's key, where the rock is coal, salt or the like. Salt washes out, and is salt all the same."""
        lightest, densest = RESERVOIR_DENSITIES
        density = self._possible["density"]
        is_telling = (self._logs_known > 1) | (density < lightest) | (density > densest)
        return {key: alike & is_telling for key, alike in self._like_beds.items()}

    @cached_property
    def is_bed(self) -> np.ndarray:
        return _any(self.beds.values(), len(self.zone_at))

    @cached_property
    def distrusted(self) -> dict[str, np.ndarray]:
        """By cause, where the porosity logs are there but are not believed."""
        logs, well, checked = self._possible, self.well, self.where("bad_hole", True)
        hole = bad_hole.hole_curves(well)
        caliper, bit, correction = (readings(hole.get(key), key, well.depth) for key in ("caliper", "bit", "drho"))
        alone = np.isnan(logs["density"])
        bad_sonic = np.isnan(logs["sonic"]) & np.isfinite(self._raw["sonic"])
        # Beside a light bed the logs read pores that are not there, and one log alone cannot tell salt from pores.
        sandstone = MATRICES["sandstone"].density
        light = _any((self.beds[bed.key] for bed in self.of_role("bed") if bed.density < sandstone), len(alone))
        doubtful = widened(light, max(round(SHOULDER / self.step), 1)) | _any(self._like_beds.values(), len(alone))
        over_gauge = bad_hole.over_gauge(well, well.depth, GAUGE_REACH)
        too_light = quality.is_too_light(logs, self.beds.get("salt", np.zeros_like(alone)), over_gauge, self.step)
        doubtful |= quality.may_hold_salt(logs, self._like_beds.get("salt", np.zeros_like(alone)), self.step)
        is_bad = (over_gauge > MOST_WASHOUT) | (np.abs(correction) > MOST_CORRECTION)
        return {
            "casing": checked & quality.is_cased(logs, caliper, bit, self.step),
            "bad hole": checked & well.with_hole_marks(is_bad, well.depth),
            "impossible": alone & (np.isfinite(self._raw["density"]) | bad_sonic),
            "too soft": checked & alone & (logs["sonic"] > SLOWEST_SONIC_ALONE),
            "disagree": checked & (doubtful | too_light),
        }

    @cached_property
    def _raw(self) -> dict[str, np.ndarray]:
        logs = {role: self._as_logged(role) for role in LOG_FAMILIES}
        for spare in self.spares:
            logs["deep"] = np.where(np.isnan(logs["deep"]), readings(spare, "deep", self.well.depth), logs["deep"])
        as_logged = logs["neutron"]
        logs["neutron"] = self.by_method(
            "neutron_matrix", lambda choice: neutron.to_limestone(as_logged, self.neutron_matrix(choice))
        )
        return logs

    def _as_logged(self, role: str) -> np.ndarray:
        """A density porosity is turned back into density. Unless it names its matrix, that is the neutron's."""
        curve = self.logs.get(role)
        if role != "density" or curve is None or curve.family != "density_porosity":
            return readings(curve, role, self.well.depth)
        porosity, named = readings(curve, curve.family, self.well.depth), neutron_scale(curve)

        def density(choice: str) -> np.ndarray:
            grains = MATRICES[named or self.neutron_matrix(choice)].density
            return grains - porosity * (grains - 1)

        return self.by_method("neutron_matrix", density)

    @cached_property
    def _possible(self) -> dict[str, np.ndarray]:
        logs = dict(self._raw)
        for role in self.logs.keys() & POROSITY_LOGS:
            (low, high), values = bad_hole.POSSIBLE[role], logs[role]
            logs[role] = np.where(
                (values < low) | (values > high) | quality.is_flat_line(values, self.step), np.nan, values
            )
        if self.gr_is_api:
            logs["gr"] = np.where(logs["gr"] < 0, np.nan, logs["gr"])
        return logs

    @cached_property
    def _logs_known(self) -> np.ndarray:
        return np.sum([np.isfinite(self._possible[role]) for role in POROSITY_LOGS], axis=0)

    @cached_property
    def _like_beds(self) -> dict[str, np.ndarray]:
        """Where no log speaks against each kind of bed. Coal needs a density, as any soft sand is as slow."""
        logs, found = self._possible, {}
        for bed in self.of_role("bed"):
            # Gas sand is as light as salt or coal. The sonic tells it from the one, and the neutron from the other.
            is_evaporite = bed.sonic < quality.SLOWEST_EVAPORITE
            is_lacking = np.isnan(logs["density"] + logs["sonic" if is_evaporite else "neutron"])
            alike = np.isfinite(logs["density"]) | (np.isfinite(logs["sonic"]) & is_evaporite)
            for role, tolerance in bed.within.items():
                alike &= ~(np.abs(logs[role] - getattr(bed, role)) > np.where(is_lacking, NARROWER, 1) * tolerance)
            if is_evaporite:
                # Only all three logs together show a radioactive bed to be a potash salt.
                is_radioactive = (logs["gr"] > HIGHEST_EVAPORITE_GR) & self.gr_is_api
                alike &= ~is_radioactive | (self._logs_known == len(POROSITY_LOGS))
            else:
                alike &= ~(is_lacking & quality.is_thick_gas_sand(logs, self.step))
            too_conductive = logs["deep"] < np.where(is_lacking, MORE_RESISTIVE, 1) * bed.least_resistivity
            found[bed.key] = alike & ~too_conductive & ~(logs["pe"] < bed.pe - PE_TOLERANCE)
        return found


def _any(flags: Iterable[np.ndarray], count: int) -> np.ndarray:
    return np.any([np.zeros(count, bool), *flags], axis=0)
