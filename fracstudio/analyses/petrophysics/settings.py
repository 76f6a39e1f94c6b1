"""The quick look's choice of equations and logs. Its numbers are kept by zone, in `parameters.py`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

from fracstudio.analyses.caching import cached_by_record
from fracstudio.analyses.petrophysics import equations
from fracstudio.analyses.settings import Settings, setting
from fracstudio.messages import tr
from fracstudio.model.logs import Curve
from fracstudio.model.project import Project
from fracstudio.model.well import Well

KEY = "petrophysics"
LOG_FAMILIES = {
    "gr": ("gr", "sp"),
    "density": ("density", "density_porosity"),
    "sonic": ("sonic",),
    "neutron": ("neutron",),
    "pe": ("pe",),
    "deep": ("deep", "medium", "shallow"),
    "rw": ("rw",),
}
"""For each role that a log has in the equations, the families that may fill it, the best first."""
SHORTEST_RUN = 30.0
"""In metres. The curves of one run end less far apart."""
CUT = ("vsh", "porosity", "sw")
"""The families that have a cut-off."""
FLAGGED = (*CUT, "permeability")
"""The families on which the flags are cut, and which a summation averages."""
LOG_TITLES = {
    "gr": tr("Gamma ray"),
    "density": tr("Density"),
    "sonic": tr("Sonic"),
    "neutron": tr("Neutron"),
    "pe": tr("PE"),
    "deep": tr("Resistivity"),
    "rw": tr("Rw curve"),
}


def _offered_curves(_field: Project, well: Well, _settings: Settings) -> list[str]:
    return [curve.name for curve in well.curves if not curve.is_label and not _is_own(well, curve)]


def _curve(role: str) -> Any:
    # The curve itself is an input of the result, so its name may change without putting that out of date.
    details = {"options": _offered_curves, "blank": tr("none"), "advanced": True, "shapes_result": False}
    return setting("", LOG_TITLES[role], tr("The curve to use."), **details)


def _cutoff(default: float, label: str, help: str) -> Any:
    return setting(default, label, help, unit="v/v", low=0, high=1, for_field=True)


def _spread(default: float | None, label: str, high: float, unit: str = "", **details: Any) -> Any:
    help = tr("One standard deviation, for P90, P50 and P10.")
    return setting(default, label, help, unit=unit, low=0, high=high, for_field=True, advanced=True, **details)


@dataclass(frozen=True, kw_only=True)
class Methods(Settings):
    """What the form and the command choose for all zones, and a zone may overrule."""

    shale: str = setting(
        "minerals",
        tr("Shale volume"),
        tr("All logs holds the gamma ray to what the neutron and density allow. The others use the gamma ray alone."),
        titles=equations.titles(equations.SHALE_VOLUME),
        for_field=True,
    )
    porosity: str = setting(
        "minerals",
        tr("Porosity"),
        tr("The mineral model uses every porosity log, finds the matrix and allows for gas."),
        titles=equations.titles(equations.POROSITY),
        for_field=True,
    )
    effective: bool = setting(
        False,
        tr("Correct porosity for shale"),
        tr("Effective porosity, as Simandoux and Indonesia expect, rather than total."),
        for_field=True,
    )
    saturation: str = setting(
        "archie",
        tr("Saturation"),
        tr("All but Archie's equation allow for shale."),
        titles=equations.titles(equations.SATURATION),
        for_field=True,
    )
    vsh_cutoff: float = _cutoff(0.4, tr("Most shale"), tr("Rock with more is not net reservoir."))
    porosity_cutoff: float = _cutoff(0.05, tr("Least porosity"), tr("Rock with less is not net reservoir."))
    sw_cutoff: float = _cutoff(0.5, tr("Most water"), tr("Reservoir with more is not net pay."))


@dataclass(frozen=True, kw_only=True)
class QuickLookSettings(Methods):
    flags_from: Literal["computed", "imported"] = setting(
        "computed",
        tr("Cut the flags on"),
        tr("Whose shale volume, porosity and Sw count. What a well lacks of one kind is taken from the other."),
        titles={"computed": tr("Computed curves"), "imported": tr("Imported curves")},
        for_field=True,
    )
    all_wells: bool = setting(
        True, tr("All wells"), tr("Evaluate every well, and not only the selected one."), shapes_result=False
    )
    gr_curve: str = _curve("gr")
    density_curve: str = _curve("density")
    sonic_curve: str = _curve("sonic")
    neutron_curve: str = _curve("neutron")
    pe_curve: str = _curve("pe")
    deep_curve: str = _curve("deep")
    rw_curve: str = _curve("rw")
    porosity_spread: float = _spread(0.015, tr("Porosity ±"), 0.1, "v/v")
    vsh_spread: float = _spread(0.05, tr("Shale volume ±"), 0.3, "v/v")
    rw_spread: float | None = _spread(None, tr("Rw ±"), 500, "%")
    m_spread: float = _spread(0.1, tr("m ±"), 0.5)
    n_spread: float = _spread(0.15, tr("n ±"), 1)
    shoulder_reach: float = setting(
        0.3,
        tr("Shoulder reach"),
        tr("For P90, P50 and P10: how far into a bed its neighbours lower the resistivity. 0 trusts the log."),
        unit="m",
        low=0,
        high=5,
        for_field=True,
        advanced=True,
    )
    prefer: bool = setting(
        True,
        tr("Prefer its curves"),
        tr("Its curves stand for their families, in place of imported ones."),
        hidden=True,
        shapes_result=False,
    )

    def logs(self, well: Well) -> dict[str, Curve]:
        """The chosen curves, by role."""
        names = {role: getattr(self, f"{role}_curve") for role in LOG_FAMILIES}
        return {role: well.curve(name) for role, name in names.items() if name}

    def spare_resistivities(self, well: Well) -> list[Curve]:
        """Deep curves of other runs, which stand in where the well's usual one was not logged."""
        if self.porosity != "minerals" or not self.deep_curve or self.deep_curve != usual_settings(well).deep_curve:
            return []
        logged = well.curve(self.deep_curve).coverage
        deep = [c for c in well.logs_in_use if c.family == "deep" and c.count and not c.is_text]
        beyond = {c: max(logged.top - c.coverage.top, c.coverage.base - logged.base) for c in deep}
        return sorted((c for c in deep if well.to_metres(beyond[c]) > SHORTEST_RUN), key=lambda curve: curve.rank)

    def allows(self, equation: equations.Equation[Any]) -> bool:
        return any(all(getattr(self, f"{role}_curve") for role in logs) for logs in equation.logs)

    @property
    def families(self) -> list[str]:
        """Those of the curves that the chosen logs allow, but for the flags."""
        found = ["vsh"] if self.allows(equations.SHALE_VOLUME[self.shale]) else []
        if self.allows(equations.POROSITY[self.porosity]):
            found += ["porosity", "sw", "so", "permeability"] if self.deep_curve else ["porosity"]
        return found

    def imported(self, well: Well) -> dict[str, Curve]:
        """By family, the imported curves that stand in the place of computed ones when the flags are cut."""
        wanted = [key for key in FLAGGED if self.flags_from == "imported" or key not in self.families]
        found = {}
        for key in wanted:
            alike = [curve for curve in well.logs_in_use if curve.family == key and not curve.is_text]
            best = max(alike, key=lambda c: (c.id == well.preferred.get(key), c.coverage.thickness), default=None)
            if best and best.count:
                found[key] = best
        return found

    def flags(self, well: Well) -> list[str]:
        """The families of the flags that the well's curves allow."""
        known = {*self.families, *self.imported(well)}
        if "porosity" not in known:
            return []
        return ["net_reservoir", "net_pay"] if "sw" in known else ["net_reservoir"]


def _is_own(well: Well, curve: Curve) -> bool:
    """Whether the quick look made the curve, or the one that it mends."""
    return any(each.result == KEY and each.id in (curve.id, curve.mends) for each in well.curves)


@cached_by_record
def usual_settings(well: Well) -> QuickLookSettings:
    """With the preferred curve for each role. The quick look never reads its own curves unasked."""
    named, held = {}, {curve.family for curve in well.curves}
    for role, families in LOG_FAMILIES.items():
        for curve in (well.preferred_curve(key) for key in families if key in held):
            if curve and not _is_own(well, curve):
                named[f"{role}_curve"] = curve.name
                break
    return QuickLookSettings().with_values(named)
