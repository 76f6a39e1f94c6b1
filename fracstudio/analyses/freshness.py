"""Which results are out of date, and Update, which makes them again in order."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from fracstudio.analyses.base import Analysis
from fracstudio.analyses.inputs import Address, Input
from fracstudio.analyses.recipes import Changes
from fracstudio.analyses.registry import analyses, maker_of
from fracstudio.errors import InputError
from fracstudio.foreground import give_way
from fracstudio.messages import listed, tr
from fracstudio.model.project import Project
from fracstudio.model.record import fingerprint
from fracstudio.model.results import Note, Result
from fracstudio.model.subject import Subject
from fracstudio.progress import Progress

MOST_NAMED = 5


class Freshness:
    """Works out for one project what is out of date, as it is asked. Ask through `freshness`."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self._changes: dict[Address, Changes] = {}
        self._fits: dict[str, Changes] = {}

    def result(self, address: Address) -> Result | None:
        subject = self.project.find(address.subject)
        return subject.result(address.key) if subject else None

    def causes(self, address: Address) -> list[str]:
        """The titles of the inputs and settings that have changed, or come from what has. Empty while up to date."""
        own = self.changes(address)
        behind = (
            each.title for each in own.read if any(self.changes(a).titles for a in self._sources([each], address))
        )
        return list(dict.fromkeys([*own.titles, *behind]))

    def changes(self, address: Address) -> Changes:
        """Those in what the result itself reads."""
        if address not in self._changes:
            self._changes[address] = self._compare(address)
        return self._changes[address]

    def upstream(self, address: Address) -> list[Address]:
        """Every result that this one rests on, however far up."""
        return self._sources(self.changes(address).read, address)

    def _sources(self, inputs: Iterable[Input], reader: Address) -> list[Address]:
        # A user can choose a result's own curve as its input, so the way up may be a ring.
        found, waiting = {reader: None}, [address for each in inputs for address in each.made_by]
        while waiting:
            if (address := waiting.pop()) not in found:
                found[address] = None
                waiting += [source for each in self.changes(address).read for source in each.made_by]
        return list(found)[1:]

    def _compare(self, address: Address) -> Changes:
        give_way()
        subject, result = self.project.find(address.subject), self.result(address)
        analysis = maker_of(result.analysis) if result else None
        if not (subject and result and result.recipe and analysis):
            return Changes([], [])
        field, run = self.project.field_of(subject), result.recipe.run
        if run.id not in self._fits:
            self._fits[run.id] = analysis.fit_changes(field, subject, result)
        own, fit = analysis.own_changes(field, subject, result), self._fits[run.id]
        return Changes(own.titles + fit.titles, own.read + [each for each in fit.read if each.made_by])


@lru_cache(1)
def freshness(project: Project) -> Freshness:
    """Only the latest project's answers are kept, so the projects that undo holds carry none."""
    return Freshness(project)


def changed_inputs(project: Project, result: Result) -> list[str]:
    return freshness(project).causes(Address(result.subject, result.key))


def out_of_date(project: Project, result: Result) -> Note | None:
    if not (causes := changed_inputs(project, result)):
        return None
    return Note(tr("Out of date: {inputs} changed since this run.", inputs=listed(causes, MOST_NAMED)), warning=True)


def due_with(analysis: Analysis[Any, Any], project: Project, subject: Subject, progress: Progress) -> list[str]:
    """The ids of the subject, and of those of its targets whose result is absent or out of date.

    A version 1 well may have pay without the quick look that pay now builds on. One would put that pay out of date.
    """
    later = {key for key, each in analyses().items() if analysis in each.builds_on}
    state, due = Freshness(project), [subject.id]
    for well in progress.over(analysis.targets_for(project, subject), tr("Looking for what is out of date")):
        if well.result(analysis.key):
            is_due = bool(state.causes(Address(well.id, analysis.key)))
        else:
            is_due = not any(result.analysis in later for result in well.results)
        if is_due:
            due.append(well.id)
    return due


class Updated(NamedTuple):
    project: Project
    steps: list[tuple[Analysis[Any, Any], tuple[Result, ...]]]
    """What was run, in order, to put into a project that has been edited meanwhile."""
    problems: list[str]
    """Why a result could not be made again. It stays as it was, and out of date."""

    def applied_to(self, project: Project) -> Project:
        for analysis, results in self.steps:
            project = analysis.apply(project, [result for result in results if project.find(result.subject)])
        return project


def update(project: Project, subjects: Collection[str] | None = None, progress: Progress | None = None) -> Updated:
    """Make again what is out of date on the subjects of these ids, or on all, after whatever that rests on."""
    progress, steps, problems = progress or Progress(), [], list[str]()
    chosen = [each for each in project.subjects if subjects is None or each.id in subjects]
    wanted, tried = [Address(each.id, result.key) for each in chosen for result in each.results], set[Address]()
    while ready := _ready(Freshness(project), wanted, tried, progress):
        tried.update(ready)
        for results, step in progress.parts(_by_run(project, ready)):
            analysis = maker_of(results[0].analysis)
            assert analysis
            if made := _again(analysis, project, results, step, problems):
                steps.append((analysis, made))
                project = analysis.apply(project, made)
    return Updated(project, steps, problems)


def _ready(state: Freshness, wanted: list[Address], tried: set[Address], progress: Progress) -> list[Address]:
    """The results that have changed inputs and wait for no other. One that only waits may prove right after all."""
    upstream = {each: state.upstream(each) for each in progress.over(wanted, tr("Looking for what is out of date"))}
    every = dict.fromkeys([*(source for sources in upstream.values() for source in sources), *wanted])
    stale = {address: None for address in every if address not in tried and state.changes(address).titles}
    first = [address for address in stale if stale.keys().isdisjoint(state.upstream(address))]
    return first or list(stale)  # In a ring, each waits for another.


def _by_run(project: Project, addresses: list[Address]) -> list[list[Result]]:
    """Results that would come from the same fit share one, even if they were last made at different times."""
    runs, state = defaultdict(list), Freshness(project)
    for address in addresses:
        result = state.result(address)
        if result and result.recipe:
            run = result.recipe.run
            runs[run.analysis, run.origin, result.key, fingerprint(run.given)].append(result)
    return list(runs.values())


def _again(
    analysis: Analysis[Any, Any], project: Project, results: list[Result], progress: Progress, problems: list[str]
) -> tuple[Result, ...]:
    """Make the results of one run again. For each that cannot be made, `problems` is given the cause."""
    subject = project.find(results[0].subject)
    assert subject
    field = project.field_of(subject)
    origin = analysis.origin_of(field, subject, results[0])
    causes: dict[str, str] = {}
    try:
        given = analysis.given_again(field, origin, results[0])
        made = analysis.execute(project, origin, given, progress, [result.subject for result in results], causes)
    except InputError as error:
        # A run ends if the well that it starts on fails, but the other wells can still be given its fit.
        others = [each for each in results if each.subject != origin.id]
        if origin.id in causes and 0 < len(others) < len(results):
            problems += [_problem(project, each, causes[origin.id]) for each in results if each.subject == origin.id]
            return _again(analysis, project, others, progress, problems)
        problems += [_problem(project, each, causes.get(each.subject, error.message)) for each in results]
        return ()
    reached = {result.subject for result in made if result.analysis == analysis.key}
    missed = [each for each in results if each.subject not in reached]
    problems += [_problem(project, each, causes.get(each.subject, "")) for each in missed]
    return made


def _problem(project: Project, result: Result, cause: str) -> str:
    subject = project.find(result.subject)
    assert subject
    return tr("{result} of {name} was not updated. {cause}", result=result.title, name=subject.name, cause=cause)
