"""What an analysis declares: its name, its settings, what it reads, and its work.

The methods here are given the `field`: the part of the project that the subject may learn from. An analysis fills them
in as a subclass of `base.Analysis`, which runs it.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, Generic, Literal, TypeVar

from fracstudio.analyses.inputs import Input
from fracstudio.analyses.settings import Settings, Spec
from fracstudio.model.choices import NO_CHOICES, Values
from fracstudio.model.project import Project
from fracstudio.model.results import Result
from fracstudio.model.subject import Subject
from fracstudio.progress import Progress

On = TypeVar("On", bound=Subject)
With = TypeVar("With", bound=Settings)
Scope = Literal["well", "wells", "catalog"]
Task = Literal["wells", "frac_job"]


class Declaration(ABC, Generic[On, With]):
    """All but `run` must be quick, since the window calls it."""

    key: ClassVar[str]
    """The name of its command, and of its settings and results in a project."""
    title: ClassVar[str]
    """Its name in menus and on results."""
    gives: ClassVar[str] = ""
    """A few words that follow the title in a menu, such as "porosity, saturation and net pay"."""
    task: ClassVar[Task] = "wells"
    """The job that it is part of. The window lists it under that."""
    summary: ClassVar[str]
    icon: ClassVar[str]
    """A Material Design icon, as qtawesome names it."""
    scope: ClassVar[Scope]
    """What one run gives results for: one well, one catalog, or all the `targets` of the well that it starts on."""
    settings_type: type[With]
    as_groundwork: ClassVar[Values] = {}
    """Settings that it is given when it runs only because another analysis builds on it."""
    spares_others: ClassVar[bool] = False
    """Whether a run that the window starts on one well leaves alone the other wells that need no new result."""
    facts: ClassVar[tuple[str, ...]] = ()
    """Settings that describe the well, such as its diameter. Given for one run, they are kept as the well's own."""
    field_parameters: ClassVar[Mapping[Spec, str]] = {}
    """Zone parameters that a command or a program may give with the settings, each with the key of its analysis.

    They are kept for the whole field, as if typed there."""
    at_first: ClassVar[Values] = {}
    """Settings that the window gives it for a quick first answer. Its feature there lets the rest follow."""

    def defaults(self, field: Project, subject: On, chosen: Values = NO_CHOICES) -> With:
        """The settings that one click runs with. What the user has `chosen` is laid over them afterwards."""
        return self.settings_type()

    def filled_in(self, field: Project, subject: On, settings: With) -> With:
        """The settings with every automatic choice made. What cannot be made stays blank, and `missing` says why."""
        return settings

    def missing(self, field: Project, subject: On, settings: With) -> str:
        """What the user must do first, such as "Import core samples first."; empty if it can run."""
        return ""

    @abstractmethod
    def inputs(self, field: Project, subject: On, settings: With) -> Iterable[Input]:
        """What it reads of the subject itself."""

    def training(self, field: Project, subject: On, settings: With) -> Iterable[Input]:
        """What a `FittedAnalysis` learns from, in any well."""
        return ()

    def targets(self, field: Project, subject: On, settings: With) -> Iterable[On]:
        """For the scope "wells": the wells that get a result, besides the subject."""
        return ()

    def reads(self, field: Project, subject: On, settings: With, targets: Sequence[On]) -> Iterable[On]:
        """The wells on which it needs the results of `builds_on`."""
        return targets

    def result_key(self, field: Project, subject: On, settings: With) -> str:
        """A result replaces the earlier one of its key. Runs with different keys stand side by side."""
        return self.key

    @abstractmethod
    def run(self, field: Project, subject: On, settings: With, progress: Progress) -> Result:
        """Do the work, on any thread."""

    def merge(self, subject: On, result: Result) -> On:
        """Put a result on its subject, which may have been edited since the run began."""
        return subject.with_result(result)
