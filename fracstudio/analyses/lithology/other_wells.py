"""The field's other labelled wells: which of them a well starts from, and how to tell that they have changed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from fracstudio.analyses.caching import cached_by_record
from fracstudio.analyses.inputs import Address, Input
from fracstudio.analyses.lithology.labels import KEY, has_answers, is_labelled, label_sources
from fracstudio.analyses.lithology.settings import LithologySettings, default_settings, zone_depths
from fracstudio.analyses.matching import Measure, match
from fracstudio.messages import tr
from fracstudio.model.logs import Curve
from fracstudio.model.project import Project
from fracstudio.model.record import fingerprint
from fracstudio.model.well import Well

HOLE = (Measure.of_family("caliper"), Measure.of_family("drho"))
"""They tell the other wells' model where the logs read the hole."""


class _State(NamedTuple):
    """What one well gives to the others."""

    fingerprint: int
    made_by: tuple[Address, ...]


class _FieldState(NamedTuple):
    by_well: dict[str, _State]
    total: int
    made_by: list[Address]


def measures_of(well: Well, settings: LithologySettings) -> tuple[Measure, ...]:
    """What the chosen curves measure, which is what is looked for in other wells."""
    curves = dict.fromkeys(map(well.find_curve, settings.curves))
    return tuple(_measure(well, curve) for curve in curves if curve)


def _measure(well: Well, curve: Curve) -> Measure:
    """The curve that stands for a family is matched with each well's own choice, such as its normalised curve."""
    measure = Measure.of(curve).in_usual_unit()
    stands_for_family = curve.kind.role == "measured" and curve is well.preferred_curve(curve.family)
    return replace(measure, name="") if stands_for_family else measure


def measure_order(measure: Measure) -> tuple[str, bool, str]:
    """An order that does not depend on a well's file. Named curves come first, so that each finds its namesake."""
    return measure.family, not measure.name, measure.name


def training_wells(field: Project, well: Well, settings: LithologySettings) -> Iterator[Well]:
    """The other labelled wells that share a curve with this one."""
    measures = measures_of(well, settings)
    for other in field.wells:
        if other.id != well.id and is_labelled(other) and any(matching_curves(other, measures)):
            yield other


@cached_by_record
def matching_curves(well: Well, measures: tuple[Measure, ...]) -> list[Curve | None]:
    return match(well, measures)


def own_settings(field: Project, well: Well) -> LithologySettings:
    """Those by which a well's answers are spread for others to learn from.

    It then owes nothing to other wells, so no well learns its own guesses back.
    """
    fixed = {"strategy": "depth-aware", "use_field": False, "use_description": True}
    return default_settings(well).with_values(field.chosen(KEY, well) | fixed)


def other_wells_input(field: Project, well: Well, settings: LithologySettings) -> Input | None:
    """All that is read of the other wells as one input, so that a field's records grow in step with its wells."""
    states, total, made_by = _field_state(field, measures_of(well, settings))
    # The wells' fingerprints are added up, so that leaving this one out takes one subtraction.
    others = total - states[well.id].fingerprint if well.id in states else total
    if not others:
        return None
    sources = tuple(address for address in made_by if address.subject != well.id)
    return Input("other wells", tr("The other labelled wells"), others, sources)


def fingerprints(field: Project, wells: Sequence[Well], measures: tuple[Measure, ...]) -> list[int]:
    """Of all that is read of each of these training wells."""
    states = _field_state(field, measures).by_well
    return [states[well.id].fingerprint for well in wells]


def zone_spans(field: Project, well: Well) -> list[tuple[str, float, float]]:
    return [(span.zone.id, float(span.top), float(span.base)) for span in field.zones_of(well)]


def _field_state(field: Project, measures: tuple[Measure, ...]) -> _FieldState:
    """No log is read for it, and a well that has not changed is not looked at again."""
    of_field, measures = _known_of_field(field), tuple(sorted(measures, key=measure_order))
    if measures not in of_field:
        key, states = (measures, fingerprint([field.own_settings(KEY), field.zoning, field.schemes])), {}
        for well in field.wells:
            of_well = _known_of_well(well)
            if key not in of_well:
                of_well[key] = _state(field, well, measures)
            if state := of_well[key]:
                states[well.id] = state
        total = sum(state.fingerprint for state in states.values())
        of_field[measures] = _FieldState(states, total, [each for state in states.values() for each in state.made_by])
    return of_field[measures]


@lru_cache(2)
def _known_of_field(_field: Project) -> dict[tuple[Measure, ...], _FieldState]:
    """Only for the latest real and synthetic field, so the projects that undo holds carry nothing."""
    return {}


@cached_by_record
def _known_of_well(_well: Well) -> dict[object, _State | None]:
    """Kept with the well, since a click makes a new project of the same other wells."""
    return {}


def _state(field: Project, well: Well, measures: tuple[Measure, ...]) -> _State | None:
    if not (label_sources(well) or has_answers(well)) or not any(matching_curves(well, measures)):
        return None
    curves = [*matching_curves(well, measures), *matching_curves(well, HOLE)]
    read: list[object] = [well.depth_unit, label_sources(well), zone_spans(field, well)]
    if has_answers(well):
        settings = own_settings(field, well)
        curves += map(well.find_curve, settings.curves)
        read += [well.answers, zone_depths(field, well, settings), settings.top, settings.base]
    made_by = dict.fromkeys(Address(well.id, curve.result) for curve in curves if curve and curve.is_computed)
    return _State(int(fingerprint([read, curves]), 16), tuple(made_by))
