"""The settings of Carry tops, and the curves that they stand for in a well."""

from __future__ import annotations

from dataclasses import dataclass

from fracstudio.analyses.matching import Measure, match
from fracstudio.analyses.settings import Settings, curve_names, setting
from fracstudio.errors import InputError
from fracstudio.messages import tr
from fracstudio.model.logs import Curve
from fracstudio.model.project import Project
from fracstudio.model.well import Well

KEY = "correlate"
USUAL_FAMILIES = (
    ("gr", "sp"),
    ("deep", "medium", "shallow"),
    ("neutron",),
    ("density", "density_porosity"),
    ("sonic",),
)
"""Of each row, the first that a well has is matched. Only ranks are compared, so one can stand in for another."""


def _usual_curves(well: Well) -> list[Curve | None]:
    return [next(filter(None, map(well.preferred_curve, row)), None) for row in USUAL_FAMILIES]


def _usual_names(well: Well) -> list[str]:
    return [curve.name for curve in _usual_curves(well) if curve]


@dataclass(frozen=True, kw_only=True)
class CorrelateSettings(Settings):
    curves: tuple[str, ...] = setting(
        (),
        tr("Curves"),
        tr("The logs to match. By default: gamma ray, resistivity, neutron, density and sonic."),
        options=curve_names,
        usual=_usual_names,
        fitted=True,
        for_field=True,
    )
    band: float | None = setting(
        None,
        tr("Search distance"),
        tr("How far above and below its expected depth a top is looked for. By default, the picks tell."),
        unit="m",
        low=5,
        high=2000,
        advanced=True,
        fitted=True,
        for_field=True,
    )


def matched_curves(field: Project, well: Well, settings: CorrelateSettings) -> list[Curve | None]:
    """As many for every well, with None where it has no such curve."""
    if not settings.curves:
        return _usual_curves(well)
    return match(well, [_measure(field, name) for name in settings.curves])


def _measure(field: Project, name: str) -> Measure:
    curve = next(filter(None, (well.find_curve(name) for well in field.wells)), None)
    if curve is None or curve.is_label:
        raise InputError(tr("No well has a log named {name}.", name=name))
    return Measure.of(curve)
