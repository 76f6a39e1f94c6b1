"""A curve from a formula: which curves the names stand for, in which units, and what the result measures."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches

import numpy as np

from fracstudio.analyses.base import Analysis
from fracstudio.analyses.curve_names import checked_name, result_title
from fracstudio.analyses.inputs import Input, curve_inputs
from fracstudio.analyses.matching import Measure, match
from fracstudio.analyses.mending import formula
from fracstudio.analyses.settings import Settings, setting
from fracstudio.errors import InputError
from fracstudio.formats.interpret.curve_units import with_units
from fracstudio.messages import joined, listed, shortened, tr
from fracstudio.model import units
from fracstudio.model.families import families, family, family_of
from fracstudio.model.logs import Curve
from fracstudio.model.project import Project
from fracstudio.model.record import array_digest, free_name
from fracstudio.model.results import Note, Result
from fracstudio.model.well import Well
from fracstudio.progress import Progress

KEY = "formula"
DEPTH = "DEPTH"
"""The name of the measured depth, unless a curve has it."""
NO_FAMILY = "none"


@dataclass(frozen=True, kw_only=True)
class Term(Settings):
    """What one name in a formula stands for in one well."""

    name: str = setting("", tr("Name"), tr("As it was typed."))
    curve: str = setting("", tr("Curve"), tr("The curve's id; blank for the depth."))
    unit: str = setting("", tr("Unit"), tr("The unit in which the formula reads it."))


@dataclass(frozen=True, kw_only=True)
class FormulaSettings(Settings):
    key: str = setting("", tr("Result"), tr("The key of the result."), hidden=True)
    name: str = setting("", tr("Name"), tr("The name that the curve first had."), hidden=True)
    expression: str = setting("", tr("Formula"), tr("What is worked out at each depth."))
    unit: str = setting("", tr("Unit"), tr("The unit of the result."))
    family: str = setting("", tr("Family"), tr("What the result measures."))
    terms: tuple[Term, ...] = setting((), tr("Curves"), tr("What the names stand for."), hidden=True)

    def curves(self, well: Well) -> dict[str, Curve]:
        """By name. A mended curve is read in its import's place, unless the formula names both."""
        named = {term.name: well.curve_by_id(term.curve) for term in self.terms if term.curve}
        return {name: c if well.in_use(c) in named.values() else well.in_use(c) for name, c in named.items()}


class Calculator(Analysis[Well, FormulaSettings]):
    key, scope, icon = KEY, "well", "calculator-variant-outline"
    title, summary = tr("Calculate"), tr("Makes a curve from a formula.")
    settings_type = FormulaSettings

    def result_key(self, field: Project, subject: Well, settings: FormulaSettings) -> str:
        return settings.key

    def inputs(self, field: Project, subject: Well, settings: FormulaSettings) -> Iterator[Input]:
        curves = settings.curves(subject).values()
        yield from curve_inputs(subject, curves)
        if not _share_depths(curves):
            yield Input("depths", tr("Depths of the logs"), subject.depth)

    def run(self, field: Project, subject: Well, settings: FormulaSettings, progress: Progress) -> Result:
        well, curves = subject, settings.curves(subject)
        depth = next(iter(curves.values())).depth if _share_depths(curves.values()) else well.depth
        if not len(depth):
            raise InputError(tr("{well} has no logs yet.", well=well.name))
        values, read, notes = {}, [], []
        for term in settings.terms:
            curve = curves.get(term.name) or Curve(DEPTH, depth, well.depth_unit, depth=depth)
            numbers = Measure(curve.name, term.unit).values_of(curve.at(depth), well).astype(float)
            values[term.name] = formula.Value(np.where(np.isfinite(numbers), numbers, np.nan), term.unit)
            read.append(tr("{curve} in {unit}", curve=curve.name, unit=term.unit) if term.unit else curve.name)
            if curve.unit and units.usual_spelling(curve.unit) != units.usual_spelling(term.unit):
                text = tr(
                    "{curve} is in {own} in some wells, and is converted: the formula reads it in {unit}.",
                    curve=term.name,
                    own=curve.unit,
                    unit=term.unit,
                )
                notes.append(Note(text, warning=True))
        value = formula.parse(settings.expression).evaluate(values)
        made = Curve(
            settings.name,
            np.broadcast_to(value.numbers, depth.shape).copy(),
            value.unit,
            depth=depth,
            id=settings.key,
            result=settings.key,
            description=" ".join(settings.expression.split()),
        )
        made = _described(made, settings)
        reads = tr("It reads {curves}.", curves=listed(read)) if read else ""
        notes.insert(0, Note(joined([_what_it_is(made), reads])))
        if not made.count:
            notes.append(Note(tr("The formula gives no value at any depth of {well}.", well=well.name), warning=True))
        return Result(result_title(well, made), well.id, (made, *notes), minor=True)


ANALYSIS = Calculator()


def settings_of(curve: Curve) -> FormulaSettings | None:
    """How a curve was calculated, if it was."""
    recipe = curve.recipe
    return FormulaSettings().with_values(recipe.settings) if recipe and recipe.analysis == KEY else None


def as_typed(well: Well, curve: Curve) -> str:
    """A calculated curve's formula, with the names that the curves have now."""
    settings, held = settings_of(curve), {each.id: each.name for each in well.curves}
    assert settings
    names = {term.name: held[term.curve] for term in settings.terms if term.curve in held}
    unit = f" [{settings.unit}]" if settings.unit else ""
    return f"{formula.spelt(curve.name)}{unit} = {formula.with_names(settings.expression, names)}"


def measures(expression: str, wells: Sequence[Well], written_on: Well | None = None) -> dict[str, Measure]:
    """What each name means in all the wells, and the one unit in which it is read.

    That is its unit in the well that the formula was `written_on`. With no such well it is the unit that the wells
    share, or else its family's usual one, so that the order of the wells does not matter.
    """
    found = {}
    for name in formula.parse(expression).names:
        among = [written_on] if written_on and written_on.find_curve(name) else wells
        seen = [Measure.of(curve) for curve in (well.find_curve(name) for well in among) if curve]
        if not seen and name.upper() == DEPTH:
            seen = [Measure(DEPTH, well.depth_unit) for well in ([written_on] if written_on else wells)]
        if not seen:  # GR is the gamma ray, also in wells that call it GR_EDTC.
            usual = Measure.named(name)
            alike = (
                well.preferred_curve(usual.family) for well in ([written_on] if written_on else wells) if usual.family
            )
            seen = [Measure.of(curve) for curve in alike if curve] or [usual]
        measure = replace(max(seen, key=lambda each: (bool(each.family), bool(each.unit), each.unit)), name=name)
        if len({units.usual_spelling(each.unit) or each.unit for each in seen}) > 1:
            measure = replace(measure, unit="m") if name.upper() == DEPTH else measure.in_usual_unit()
        found[name] = measure
    return found


def bound(well: Well, text: formula.Statement, meanings: Mapping[str, Measure], family_key: str) -> FormulaSettings:
    """The formula for one well, with its names tied to the ids of that well's curves."""
    name = checked_name(text.name)
    if family_key not in ("", NO_FAMILY, *families()):
        raise InputError(
            tr("There is no family {name}. They are: {names}.", name=family_key, names=listed(families(), 99))
        )
    earlier = next((curve for curve in well.curves if curve.name.casefold() == name.casefold()), None)
    if earlier and not settings_of(earlier):
        raise InputError(tr("{well} already has a curve {name}. Choose another name.", well=well.name, name=name))
    key = earlier.result if earlier else free_name(f"{KEY}:{name}", (result.key for result in well.results))
    # A curve that the formula names must not also stand in for another of its family.
    named = {curve.original_id for curve in map(well.find_curve, meanings) if curve}
    spare = [curve for curve in well.curves if curve is not earlier and curve.original_id not in named]
    terms = []
    for typed, measure in meanings.items():
        curve = well.find_curve(typed)
        if not curve and typed.upper() != DEPTH:
            curve = _stand_in(well, measure, spare)
            spare = [each for each in spare if each.original_id != curve.original_id]
            curve = well.original_of(curve)  # It is read mended while it is so.
        if curve and curve.is_text:
            raise InputError(tr("{curve} holds text, and a formula needs numbers.", curve=curve.name))
        terms.append(Term(name=typed, curve=curve.id if curve else "", unit=measure.unit))
    return FormulaSettings(
        key=key, name=name, expression=text.expression, unit=text.unit, family=family_key, terms=tuple(terms)
    )


def _stand_in(well: Well, measure: Measure, among: Sequence[Curve]) -> Curve:
    if curve := match(well, [measure], among)[0]:
        return curve
    names = {each.name.upper(): each.name for each in well.curves}
    near = get_close_matches(measure.name.upper(), names, 1)
    lacks = tr("{well} has no curve {name}.", well=well.name, name=shortened(measure.name))
    raise InputError(joined([lacks, tr("Is it {name}?", name=names[near[0]]) if near else ""]))


def _share_depths(curves: Iterable[Curve]) -> bool:
    """If they do, the result has those depths too, and nothing is interpolated."""
    return len({array_digest(curve.peek("depth")) for curve in curves}) == 1


def _described(curve: Curve, settings: FormulaSettings) -> Curve:
    """With the unit and family that are stated. Otherwise the formula gives the unit, and the name the family."""
    if settings.unit:
        converts = curve.unit and units.convertible(curve.unit, settings.unit)
        curve = replace(curve, values=curve.in_unit(settings.unit) if converts else curve.values, unit=settings.unit)
    kind = family(settings.family) if settings.family else family_of(settings.name)
    if curve.unit and kind.unit and not units.convertible(curve.unit, kind.unit):
        if settings.family:
            raise InputError(
                tr("{family} cannot be in {unit}. State another unit.", family=kind.title, unit=curve.unit)
            )
        return curve
    if kind.role in ("label", "coordinate") and not settings.family:
        return curve
    curve = replace(curve, family=kind.key)
    if curve.unit or not curve.count:
        return curve
    # As for an import that states no unit: a porosity near 20 is in %, and a density near 20 is no density.
    (judged,) = with_units([curve], (), [], [curve.name] if settings.family else ())
    return replace(curve, unit=judged.unit, family=judged.family, unit_assumed=bool(judged.unit))


def _what_it_is(curve: Curve) -> str:
    unit = curve.unit or tr("none")
    if curve.unit_assumed:
        unit = tr("{unit}, assumed from the values", unit=curve.unit)
    return tr("Family: {family}. Unit: {unit}.", family=curve.kind.title if curve.family else tr("none"), unit=unit)
