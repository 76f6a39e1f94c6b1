"""One analysis on many wells or catalogs, for the window, the commands and Python alike."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from fracstudio.analyses.base import Analysis
from fracstudio.analyses.declaration import On
from fracstudio.analyses.fractures.traces import with_dips_following
from fracstudio.errors import InputError
from fracstudio.messages import joined, listed, tr, trn
from fracstudio.model.choices import Values
from fracstudio.model.project import Project
from fracstudio.model.results import Result
from fracstudio.model.subject import Subject
from fracstudio.progress import Progress

MOST_STARTS = 3
"""How many wells a run of the scope "wells" is started on before it is given up. Each start costs a fit."""
MOST_PROBLEMS = 10
MOST_CAUSES = 3
"""How many different causes an error gives when nothing could be run."""


class LeftOut(NamedTuple):
    """A well or catalog that got no result."""

    subject: Subject
    cause: str

    @property
    def message(self) -> str:
        return tr("{well} was left out. {cause}", well=self.subject.name, cause=self.cause)


class Ran(NamedTuple):
    results: tuple[Result, ...]
    """For `Analysis.apply`. Those of the analyses that it builds on are among them."""
    left_out: tuple[LeftOut, ...]


def run_on_all(
    analysis: Analysis[Any, Any],
    project: Project,
    subjects: Sequence[Subject] | None = None,
    given: Values | None = None,
    progress: Progress | None = None,
    or_fail: bool = True,
) -> Ran:
    """Run on each of the subjects that can be run on, or on each in the project.

    An analysis of the scope "wells" is fitted once for each field. The `given` settings count for this run alone.
    Unless `or_fail` is off, it is an `InputError` if no subject gets a result.
    """
    progress, given = progress or Progress(), given or {}
    wanted = analysis.subjects(project) if subjects is None else subjects
    groups = _by_field(wanted) if analysis.scope == "wells" else [[subject] for subject in wanted]
    results, causes = list[Result](), dict[str, str]()
    for group, step in progress.parts(groups, lambda group: group[0].name if len(groups) > 1 else ""):
        results += _one_run(analysis, project, group, subjects is not None, given, step, causes)
    left_out = tuple(LeftOut(subject, causes[subject.id]) for subject in wanted if subject.id in causes)
    if or_fail and not results:
        raise nothing_ran(analysis, left_out)
    return Ran(tuple(results), left_out)


def with_facts_kept(
    analysis: Analysis[Any, Any], project: Project, subjects: Sequence[Subject] | None, given: Values
) -> tuple[Project, list[Subject] | None, dict[str, Any]]:
    """The project and the subjects with the given `facts` and `field_parameters` kept, and the other settings."""
    given = dict(given)
    for spec, key in analysis.field_parameters.items():
        if spec.name in given:
            chosen = {**project.own_settings(key), spec.name: given.pop(spec.name)}
            project = project.with_settings(key, {name: value for name, value in chosen.items() if value is not None})
    facts = {name: value for name, value in given.items() if name in analysis.facts}
    told = list(analysis.subjects(project) if subjects is None else subjects)
    if facts:
        described = project.with_subjects(each.with_choices(analysis.key, facts) for each in told)
        project = with_dips_following(project, described)
        told = [project.find(each.id) or each for each in told]
    return project, None if subjects is None else told, {name: given[name] for name in given if name not in facts}


def nothing_ran(analysis: Analysis[Any, Any], left_out: Sequence[LeftOut]) -> InputError:
    if not left_out:
        on_events = analysis.scope == "catalog"
        return InputError(
            tr("There is no event catalog to run on.") if on_events else tr("There is no well to run on.")
        )
    names: dict[str, list[str]] = {}
    for each in left_out:
        names.setdefault(each.cause, []).append(each.subject.name)
    if len(names) == 1:
        return InputError(left_out[0].cause)
    causes = [tr("{names}: {cause}", names=listed(some), cause=cause) for cause, some in names.items()]
    return InputError(joined([tr("Nothing could be run."), *causes[:MOST_CAUSES]]))


def first_few(problems: Sequence[str]) -> list[str]:
    """A line for each of the first, and one that counts the rest."""
    more = len(problems) - MOST_PROBLEMS
    return (
        [*problems[:MOST_PROBLEMS], trn("And {count:,} more.", "And {count:,} more.", more)]
        if more > 0
        else [*problems]
    )


def named(subjects: Sequence[Subject], names: Iterable[str]) -> list[Subject]:
    """The subjects of these names, in any letter case."""
    found: list[Subject] = []
    for name in names:
        exact = [each for each in subjects if each.name == name]
        alike = exact or [each for each in subjects if each.name.casefold() == name.casefold()]
        if not alike:
            known = listed(each.name for each in subjects) or tr("none")
            raise InputError(tr("Nothing here is named {name}. The names are: {names}.", name=name, names=known))
        found += alike
    return list(dict.fromkeys(found))


def only_results_of(subject: On, analysis: str) -> On:
    """The subject without the results of other analyses, such as those that this one builds on."""
    for result in subject.results:
        if result.analysis != analysis:
            subject = subject.without_result(result.key)
    return subject


def _by_field(subjects: Sequence[Subject]) -> list[list[Subject]]:
    fields: dict[bool, list[Subject]] = {}
    for subject in subjects:
        fields.setdefault(subject.is_synthetic, []).append(subject)
    return list(fields.values())


def _one_run(
    analysis: Analysis[Any, Any],
    project: Project,
    group: Sequence[Subject],
    exactly: bool,
    given: Values,
    progress: Progress,
    causes: dict[str, str],
    starts: int = MOST_STARTS,
) -> tuple[Result, ...]:
    """Unless `exactly` these subjects are wanted, the analysis's settings say which of them get a result."""

    def can_run(subject: Subject) -> bool:
        progress.check()
        try:
            obstacle = analysis.obstacle(project, subject, analysis.settings_for(project, subject, given))
        except InputError as error:
            obstacle = error.message
        if obstacle:
            causes[subject.id] = obstacle
        return not obstacle

    origin = next(filter(can_run, group), None)
    if origin is None:
        return ()
    # Looking for an obstacle may survey the whole field, so it is not done for the wells that the run takes anyway.
    targets = analysis.targets_for(project, origin, given)
    taken = {origin.id, *(each.id for each in targets)}
    able = [each for each in group if each.id in taken or can_run(each)]
    if not exactly and targets and origin not in analysis.targets_for(project, targets[0], given):
        origin = next(filter(can_run, targets), origin)  # The settings choose other wells than this one.
    only = [each.id for each in able] if exactly else None
    failures: dict[str, str] = {}
    try:
        results = analysis.execute(project, origin, given, progress, only, failures)
    except InputError as error:
        causes.update({each.id: error.message for each in able})
        # A run ends if the well that it starts on fails. That says nothing of the others, unless the fit failed.
        if origin.id not in failures or starts == 1:
            return ()
        chosen = {each.id for each in (able if exactly else targets)}
        others = [each for each in able if each.id in chosen and each.id not in failures]
        return _one_run(analysis, project, others, True, given, progress, causes, starts - 1)
    causes.update(failures)
    for result in results:
        if result.analysis == analysis.key:
            causes.pop(result.subject, None)
    return results
