"""What the window, the command and Python do: add a step to a curve, take one away, or calculate a curve."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from fracstudio.analyses.base import Analysis
from fracstudio.analyses.fractures.traces import with_dips_following
from fracstudio.analyses.freshness import Freshness
from fracstudio.analyses.inputs import Address
from fracstudio.analyses.matching import MENDED, Measure, match
from fracstudio.analyses.mending import calculator, formula, recipe
from fracstudio.analyses.mending.normalising import Normalise
from fracstudio.analyses.mending.shifting import Shift
from fracstudio.analyses.mending.steps import Step
from fracstudio.analyses.running import LeftOut, Ran, nothing_ran
from fracstudio.analyses.settings import Settings
from fracstudio.errors import InputError
from fracstudio.messages import about, joined, listed, tr
from fracstudio.model.logs import Curve
from fracstudio.model.project import Project
from fracstudio.model.results import Note, Result
from fracstudio.model.well import Well
from fracstudio.progress import Progress


def mend(
    project: Project,
    wells: Sequence[Well],
    name: str,
    step: Step,
    progress: Progress | None = None,
    seen_on: Well | None = None,
) -> Ran:
    """Add a step to the curve of this name, or to the one that measures the same in a well that has no such name."""
    first = next(filter(None, (well.find_curve(name) for well in ([seen_on] if seen_on else wells))), None)
    measure = Measure.of(first) if first else Measure.named(name)
    state = Freshness(project)

    def on_well(well: Well) -> list[Result]:
        curve = well.find_curve(name) or match(well, [measure])[0] or well.curve(name)
        if curve.is_label:
            raise InputError(tr("{curve} holds labels, which cannot be mended.", curve=curve.name))
        settled = step.settled(project.field_of(well), well, recipe.latest(well, curve))
        curves = [curve, *(settled.companions(well, curve) if isinstance(settled, Shift) else ())]
        return [_made(recipe.ANALYSIS, state, well, recipe.settings_of(well, c).with_step(settled)) for c in curves]

    if isinstance(step, Normalise) and len(wells) > 1:
        key = step.key_in(project)
        wells = [well for well in wells if well.id != key.id]
    return _on_each(wells, on_well, progress)


def calculate(
    project: Project,
    wells: Sequence[Well],
    text: str,
    family: str = "",
    written_on: Well | None = None,
    progress: Progress | None = None,
) -> Ran:
    """Make a curve from `NAME = expression` in each well. An earlier formula of that name is replaced."""
    statement, state = formula.statement(text), Freshness(project)
    meanings = calculator.measures(statement.expression, wells, written_on)

    def on_well(well: Well) -> list[Result]:
        return [_made(calculator.ANALYSIS, state, well, calculator.bound(well, statement, meanings, family))]

    return _on_each(wells, on_well, progress)


def by_well(ran: Ran) -> dict[str, list[Result]]:
    """By the well's id. The curve that was named comes before the rest of its run."""
    found: dict[str, list[Result]] = {}
    for result in ran.results:
        found.setdefault(result.subject, []).append(result)
    return found


def account(results: Sequence[Result]) -> str:
    """What one step or formula did in one well."""
    (curve,), notes = results[0].all(Curve), [note.text for note in results[0].all(Note) if not note.warning]
    others = [each.name.removesuffix(MENDED) for result in results[1:] for each in result.all(Curve)]
    run = tr("These move with it: {curves}.", curves=listed(others))
    return joined([about(curve.name, notes[-1]), run if others else ""])


def warnings_of(ran: Ran) -> list[str]:
    """What the results warn of, each once."""
    return list(dict.fromkeys(note.text for result in ran.results for note in result.all(Note) if note.warning))


def applied(project: Project, results: Sequence[Result]) -> Project:
    """With the results in it. A curve that the user had preferred gives way to its mended version."""
    wells: dict[str, Well] = {}
    for result in results:
        well = (wells.get(result.subject) or project.well(result.subject)).with_result(result)
        for curve in result.all(Curve):
            if curve.mends and well.preferred.get(curve.family) == curve.mends:
                well = well.preferring(curve)
        wells[well.id] = well
    return with_dips_following(project, project.with_subjects(wells.values()))


def without_step(project: Project, well: Well, curve: Curve, place: int) -> Project:
    """A shift leaves all the curves of the run that it moved. With its last step, a mended curve goes."""
    own = recipe.settings_of(well, curve)
    step, state = own.steps[place], Freshness(project)
    curves = [curve, *(step.companions(well, curve) if isinstance(step, Shift) else ())]
    for settings in (recipe.settings_of(well, each) for each in curves):
        if step not in settings.steps:
            continue
        at = place if settings.original == own.original else settings.steps.index(step)
        rest = replace(settings, kept_steps=settings.kept_steps[:at] + settings.kept_steps[at + 1 :])
        if rest.kept_steps:
            result = _made(recipe.ANALYSIS, state, state.project.well(well.id), rest)
            well = well.with_result(result)
        else:
            key = recipe.mended_key(rest.original)
            preferred = {family: rest.original if id == key else id for family, id in well.preferred.items()}
            well = replace(well.without_result(key), preferred=preferred)
    return project.with_subject(well)


def _on_each(wells: Sequence[Well], work: Callable[[Well], list[Result]], progress: Progress | None) -> Ran:
    results, left_out = list[Result](), list[LeftOut]()
    for well in (progress or Progress()).over(wells):
        try:
            results += work(well)
        except InputError as error:
            left_out.append(LeftOut(well, error.message))
    if not results:
        raise nothing_ran(recipe.ANALYSIS, left_out)
    return Ran(tuple(results), tuple(left_out))


def _made(analysis: Analysis[Well, Any], state: Freshness, well: Well, settings: Settings) -> Result:
    """All the settings are given, so that the recipe holds them and Update needs nothing else."""
    (result,) = analysis.execute(state.project, well, settings.to_values())
    (curve,) = result.all(Curve)
    read = list(analysis.inputs(state.project.field_of(well), well, settings))
    # Whatever reads the import will read the mended curve, so that must not be among what this one is made from.
    own = {curve.id, curve.mends}
    sources = {address for each in read if each.key != f"curve:{curve.mends}" for address in each.made_by}
    for address in sources.union(*map(state.upstream, sources)):
        prefix = "" if address.subject == well.id else f"{well.id}/"
        reads_it = any(each.key == f"{prefix}curve:{id}" for each in state.changes(address).read for id in own)
        if reads_it or address == Address(well.id, result.key):
            raise InputError(tr("{curve} would be made from itself.", curve=curve.name))
    return result
