"""The settings of Label lithology, and the curves and depths that they choose in a well."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

import numpy as np

from fracstudio.analyses.lithology.curves import usual_curves
from fracstudio.analyses.settings import Settings, curve_names, setting
from fracstudio.lengths import Length
from fracstudio.messages import listed, tr
from fracstudio.model.logs import Curve
from fracstudio.model.project import Project
from fracstudio.model.well import Well

FEWEST_QUESTIONS, MOST_QUESTIONS = 10, 50
ASKED_SHARE = 0.05
MOST_NAMED = 100


def zone_choices(field: Project, well: Well, settings: LithologySettings) -> dict[str, str]:
    """Names by id. A zone that was chosen under another scheme stays on offer."""
    spans = (*field.zones_of(well), *(field.find_zone(well, settings.zone) if settings.zone else ()))
    return {span.zone.id: span.zone.name for span in spans}


@dataclass(frozen=True, kw_only=True)
class LithologySettings(Settings):
    # The curves count among the analysis's inputs instead, by id, so that renaming one puts nothing out of date.
    curves: tuple[str, ...] = setting(
        (),
        tr("Curves"),
        tr("The logs that tell the rocks apart."),
        options=curve_names,
        blank=tr("every log of the rock"),
        shapes_result=False,
    )
    strategy: Literal["depth-aware", "alcl"] = setting(
        "depth-aware",
        tr("Strategy"),
        tr("How questions are chosen and answers spread. Both work on the same answers."),
        titles={"depth-aware": tr("Depth-aware"), "alcl": tr("ALCL")},
    )
    use_field: bool = setting(
        True, tr("Start from other wells"), tr("Learn from the wells that are already labelled."), fitted=True
    )
    use_description: bool = setting(
        False,
        tr("Description counts as answers"),
        tr("Otherwise this well's imported description is only compared with."),
    )
    zone: str = setting("", tr("Zone"), tr("Label only this zone."), options=zone_choices, blank=tr("the whole well"))
    top: float | None = setting(
        None, tr("Top"), tr("Label only below this depth."), is_depth=True, blank=tr("top of the logs")
    )
    base: float | None = setting(
        None, tr("Base"), tr("Label only above this depth."), is_depth=True, blank=tr("base of the logs")
    )
    cored_only: bool = setting(
        False,
        tr("Ask only where there is core"),
        tr("Questions keep to the depths that core photographs show."),
        hidden=True,
        shapes_result=False,
    )
    questions: int = setting(MOST_QUESTIONS, tr("Questions"), tr("How many questions are planned."), low=0, hidden=True)


def default_settings(well: Well) -> LithologySettings:
    names = tuple(curve.name for curve in usual_curves(well))
    return LithologySettings(curves=names, questions=_usual_questions(well))


def _usual_questions(well: Well) -> int:
    """5 % of the samples, but neither too few to learn from nor too many for one sitting."""
    if any(ASKED_SHARE * curve.count >= MOST_QUESTIONS for curve in well.imported_curves):
        return MOST_QUESTIONS  # Known without reading the depths from the project's file.
    samples = len(well.depth)
    return min(max(round(ASKED_SHARE * samples), min(samples, FEWEST_QUESTIONS)), MOST_QUESTIONS)


def chosen_curves(well: Well, settings: LithologySettings) -> list[Curve]:
    return list(dict.fromkeys(map(well.curve, settings.curves)))


def zone_id(field: Project, well: Well, zone: str) -> str:
    """The id of the zone of this name or id. One that the well lacks stays as it was given."""
    spans = field.find_zone(well, zone) if zone else ()
    return spans[0].zone.id if spans else zone


def zone_depths(field: Project, well: Well, settings: LithologySettings) -> list[tuple[float, float]]:
    """The top and base of the chosen zone, which a fault may repeat; with none chosen, of everything."""
    if not settings.zone:
        return [(-np.inf, np.inf)]
    return [(float(span.top), float(span.base)) for span in field.find_zone(well, settings.zone)]


def within(field: Project, well: Well, settings: LithologySettings) -> np.ndarray:
    """By row of `well.depth`, whether it is to be labelled."""
    depth = well.depth
    inside = np.zeros(len(depth), bool)
    for top, base in zone_depths(field, well, settings):
        inside |= (depth >= top) & (depth < base)
    if settings.top is not None:
        inside &= depth >= settings.top
    if settings.base is not None:
        inside &= depth <= settings.base
    return inside


def settings_problem(field: Project, well: Well, settings: LithologySettings) -> str:
    """Why no question can be asked with these settings; empty if one can."""
    if not well.imported_curves:
        return tr("Import logs for {well} first.", well=well.name)
    curves = listed((curve.name for curve in well.curves), MOST_NAMED)
    if not settings.curves:
        return tr("Choose the curves to use. Those of {well} are: {names}.", well=well.name, names=curves)
    for name in settings.curves:
        curve = well.find_curve(name)
        if curve is None:
            return tr("{well} has no curve {name}. Its curves are: {names}.", well=well.name, name=name, names=curves)
        if curve.is_label:
            return tr("{name} holds labels, and cannot be one of the curves to learn from.", name=name)
    if not zone_depths(field, well, settings):
        known = next(filter(None, (scheme.find(settings.zone) for scheme in field.schemes)), None)
        return tr(
            "{well} has no zone {zone}. Its zones are: {names}.",
            well=well.name,
            zone=known.name if known else settings.zone,
            names=listed(zone_choices(field, well, settings).values(), MOST_NAMED) or tr("none"),
        )
    if not within(field, well, settings).any():
        return tr(
            "No depth lies in the chosen range: {well} is logged from {top} to {base}.",
            well=well.name,
            top=Length(float(well.depth[0]), well.depth_unit),
            base=Length(float(well.depth[-1]), well.depth_unit),
        )
    return ""
