"""What is done to one file, and what comes of it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

from fracstudio.analyses.importing import check
from fracstudio.analyses.importing.rock_codes import settle
from fracstudio.analyses.registry import analyses
from fracstudio.errors import InputError, explain
from fracstudio.formats import limits
from fracstudio.formats.reading import ReadOptions, read
from fracstudio.formats.text_encoding import remembered_encodings
from fracstudio.messages import tr
from fracstudio.model.families import remembered
from fracstudio.model.project import Project
from fracstudio.model.record import bytes_digest, digest
from fracstudio.model.results import SavedModel
from fracstudio.model.subject import Subject
from fracstudio.model.well import Well
from fracstudio.version import VERSION


@dataclass(frozen=True)
class Task:
    """What is done to each file."""

    analysis: str
    settings: Mapping[str, Any] = field(default_factory=dict)
    """Overrides of the analysis's defaults."""
    model: SavedModel | None = None
    options: ReadOptions = field(default_factory=ReadOptions)

    @classmethod
    def applying(cls, model: SavedModel) -> Task:
        if model.analysis not in analyses():
            raise InputError(
                tr(
                    "{model} was made by an analysis that this FracStudio lacks: {analysis}.",
                    model=model.name,
                    analysis=model.analysis,
                )
            )
        return cls(model.analysis, {"model": model.name}, model)

    def fingerprint(self, path: Path, content: bytes) -> str:
        """Equal only if the results would be. The name counts, as a well may take its name from it."""
        reading = [path.name, bytes_digest(content), asdict(self.options), remembered(), remembered_encodings()]
        return digest([VERSION, self.analysis, self.settings, self.model, *reading])


@dataclass(frozen=True)
class Outcome:
    """A row of the summary: one well or catalog, or a whole file that gave none."""

    file: str
    name: str
    status: Literal["done", "unchanged", "passed over", "failed"]
    finding: str
    """A message, as the warnings are."""
    warnings: str = ""
    folder: str = ""


@dataclass(frozen=True)
class Work:
    """What a worker sends back: the subjects that it finished, and the outcome of the rest."""

    path: Path
    fingerprint: str = ""
    project: Project = field(default_factory=Project)
    others: tuple[Outcome, ...] = ()


def failed(path: Path, cause: str) -> Work:
    return Work(path, others=(Outcome(path.as_posix(), "", "failed", cause),))


def content_of(path: Path) -> bytes | Exception:
    try:
        limits.TEXT_BYTES.check(path.stat().st_size)
        return path.read_bytes()
    except (InputError, OSError) as error:
        return error


def do_file(path: Path, content: bytes | Exception, task: Task) -> Work:
    """Read one file and run the task on each of its wells or catalogs, as the window's Run button does."""
    analysis = analyses()[task.analysis]
    try:
        if isinstance(content, Exception):
            raise content
        with TemporaryDirectory() as folder:
            copy = Path(folder, path.name)
            copy.write_bytes(content)
            imported = read(copy, task.options)
        check(imported)
        classes, imported = settle((), imported)
    except Exception as error:
        return failed(path, explain(error))
    on_events = analysis.scope == "catalog"
    subjects: Sequence[Subject] = imported.catalogs if on_events else imported.wells
    finished, others = Project(classes=classes), []
    if not subjects:
        cause = tr("It holds no events.") if on_events else tr("It holds no logs.")
        others.append(Outcome(path.as_posix(), "", "passed over", cause))
    for subject in subjects:
        subject = subject.with_settings(analysis.key, task.settings)
        project = Project(models=(task.model,) if task.model else (), classes=classes).with_subject(subject)
        try:
            lacking = analysis.obstacle(project, subject)
            if lacking and isinstance(subject, Well) and not subject.imported_curves:
                others.append(Outcome(path.as_posix(), subject.name, "passed over", lacking))
                continue
            project = analysis.apply(project, analysis.execute(project, subject))
            finished = replace(finished.with_subject(project.subjects[0]), models=project.models)
        except Exception as error:
            others.append(Outcome(path.as_posix(), subject.name, "failed", explain(error)))
    return Work(path, task.fingerprint(path, content), finished, tuple(others))
