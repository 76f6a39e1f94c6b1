"""What every analysis is, and how one is run."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any, Generic, TypeVar

from fracstudio.analyses.settings import Settings
from fracstudio.errors import InputError
from fracstudio.model.project import Project
from fracstudio.model.record import digest
from fracstudio.model.results import Provenance, Result
from fracstudio.model.subject import Subject
from fracstudio.progress import Progress
from fracstudio.version import VERSION

On = TypeVar("On", bound=Subject)
With = TypeVar("With", bound=Settings)


class Analysis(ABC, Generic[On, With]):
    """One user task on a well or a catalog. Its module imports nothing heavy until `run`."""

    key: str
    """The name of its command, and of its settings in a project."""
    title: str
    """The words on its button."""
    summary: str
    icon: str
    """A Material Design icon, as qtawesome names it."""
    subject_type: type[On]
    settings_type: type[With]

    def defaults(self, project: Project, subject: On) -> With:
        """The settings that one click runs with. Quick: the window calls it."""
        return self.settings_type()

    def missing(self, project: Project, subject: On, settings: With) -> str:
        """What the user must do first, such as "Import core samples first."; empty if it can run. Quick."""
        return ""

    @abstractmethod
    def inputs(self, project: Project, subject: On, settings: With) -> Mapping[str, Any]:
        """The records and arrays that the result depends on, by names that the user knows. Quick."""

    @abstractmethod
    def run(self, project: Project, subject: On, settings: With, progress: Progress) -> Sequence[Result]:
        """Do the work, on any thread. Returns results for the subject and for any other wells."""

    def merge(self, project: Project, result: Result) -> Project:
        """Put one result into the project, which may have been edited since the run began."""
        return project.with_result(result)

    def settings_for(self, project: Project, subject: On) -> With:
        """The defaults, overridden by what the user has chosen for this subject."""
        return self.defaults(project, subject).with_values(subject.settings.get(self.key, {}))

    def execute(
        self, project: Project, subject: On, settings: With | None = None, progress: Progress | None = None
    ) -> tuple[Result, ...]:
        """Run, and record on each result how it was made."""
        settings = settings or self.settings_for(project, subject)
        if lacking := self.missing(project, subject, settings):
            raise InputError(lacking)
        provenance = self.provenance(project, subject, settings)
        results = self.run(project, subject, settings, progress or Progress())
        return tuple(replace(result, provenance=provenance) for result in results)

    def apply(self, project: Project, results: Sequence[Result]) -> Project:
        """The project with the results in it, leaving out those whose subject is gone."""
        kept = [result for result in results if project.find(result.subject)]
        if results and not kept:
            raise InputError(f"{results[0].name} was dropped: its data are no longer in the project.")
        for result in kept:
            project = self.merge(project, result)
        return project

    def provenance(self, project: Project, subject: On, settings: With) -> Provenance:
        return Provenance(
            analysis=self.key,
            subject=subject.id,
            settings=settings.to_values(),
            inputs={name: digest(value) for name, value in self.inputs(project, subject, settings).items()},
            version=VERSION,
            made=datetime.now().astimezone().isoformat(timespec="seconds"),
        )

    def changed_inputs(self, project: Project, provenance: Provenance) -> list[str]:
        """The names of a result's inputs that are no longer what they were."""
        subject = project.find(provenance.subject)
        if not isinstance(subject, self.subject_type):
            return list(provenance.inputs)
        try:
            now = self.provenance(project, subject, self.settings_type().with_values(provenance.settings))
        except InputError:
            return list(provenance.inputs)
        before, after = provenance.inputs, now.inputs
        renamed = {before[name] for name in before.keys() - after} & {after[name] for name in after.keys() - before}
        both = {**before, **after}
        moved = {name for name in before.keys() ^ after if both[name] in renamed}
        return [name for name in both if before.get(name) != after.get(name) and name not in moved]
