"""One analysis or saved model over many files, in worker processes or on a Dask cluster.

A worker is sent a file's bytes and sends back a project, so a cluster needs no shared disk.
"""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from dataclasses import asdict, astuple, dataclass, field, fields, replace
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import numpy as np
from joblib import Parallel, delayed, effective_n_jobs

from fracstudio.analyses.importing import check
from fracstudio.analyses.registry import analyses
from fracstudio.errors import InputError, explain
from fracstudio.formats import limits
from fracstudio.formats.atomic import replacing
from fracstudio.formats.export.results import file_stems, write_results
from fracstudio.formats.export.tables import write_table
from fracstudio.formats.folders import files_in
from fracstudio.formats.reading import ReadOptions, read
from fracstudio.formats.store import save_project
from fracstudio.model.catalog import Catalog
from fracstudio.model.families import remembered
from fracstudio.model.project import Project
from fracstudio.model.record import bytes_digest, digest
from fracstudio.model.results import Note, SavedModel
from fracstudio.model.subject import Subject
from fracstudio.model.table import Column, Table
from fracstudio.model.well import Well
from fracstudio.progress import Progress
from fracstudio.version import VERSION

SUMMARY, PROJECT, RECEIPT = "summary.csv", "project.frac", "receipt.json"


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
            raise InputError(f"{model.name} was made by an analysis that this FracStudio lacks: {model.analysis}.")
        return cls(model.analysis, {"model": model.name}, model)

    def fingerprint(self, path: Path, content: bytes) -> str:
        """Equal only if the results would be. The name counts, as a well may take its name from it."""
        reading = [path.name, bytes_digest(content), asdict(self.options), remembered()]
        return digest([VERSION, self.analysis, self.settings, self.model, *reading])


@dataclass(frozen=True)
class Outcome:
    """A row of the summary: one well or catalog, or a whole file that gave none."""

    file: str
    name: str
    status: Literal["done", "unchanged", "passed over", "failed"]
    finding: str
    warnings: str = ""
    folder: str = ""


@dataclass(frozen=True)
class _Work:
    """What a worker sends back: the subjects that it finished, and the outcome of the rest."""

    path: Path
    fingerprint: str = ""
    project: Project = field(default_factory=Project)
    others: tuple[Outcome, ...] = ()


def run_batch(
    source: Path,
    output: Path,
    task: Task,
    jobs: int = -1,
    scheduler: str = "",
    progress: Progress | None = None,
) -> list[Outcome]:
    """Write the results of each file in and under `source`, and a summary. `jobs=-1` uses every core."""
    files = _files(source, output)
    progress, folders = progress or Progress(), _folders(files, output)
    outcomes = {path: kept for path in files if (kept := _already_done(source / path, folders[path], task))}
    output.mkdir(parents=True, exist_ok=True)
    waiting = [path for path in files if path not in outcomes]
    for work in _on_cluster(scheduler, source, waiting, task) if scheduler else _on_cores(jobs, source, waiting, task):
        try:
            outcomes[work.path] = _keep(work, folders[work.path], task.analysis)
        except (InputError, OSError) as error:
            outcomes[work.path] = [Outcome(work.path.as_posix(), "", "failed", explain(error))]
        progress.report(len(outcomes) / len(files), f"{len(outcomes)} of {len(files)} files")
    rows = [outcome for path in files for outcome in outcomes[path]]
    cells = np.array([astuple(row) for row in rows], dtype=object).reshape(-1, len(fields(Outcome)))
    write_table(
        Table(tuple(Column(each.name, cells[:, i]) for i, each in enumerate(fields(Outcome)))), output / SUMMARY
    )
    return rows


def _files(source: Path, output: Path) -> list[Path]:
    """Relative to `source`, and without the results of earlier runs."""
    if not source.is_dir():
        raise InputError(f"{source} is not a folder.")
    if source.resolve() == output.resolve():
        raise InputError("The results need a folder of their own, or the next run would read them as input.")
    inside = source.resolve() in output.resolve().parents
    found = (path for path in files_in(source) if not (inside and output.resolve() in path.resolve().parents))
    if not (files := [path.relative_to(source) for path in found]):
        raise InputError(f"{source} holds no logs and no catalogs.")
    return files


def _folders(files: Sequence[Path], output: Path) -> dict[Path, Path]:
    """Named after the file, with its suffix where two would otherwise have one name."""
    stems = {path: path.with_suffix("").as_posix() for path in files}
    counts = Counter(stem.casefold() for stem in stems.values())
    names = (stem if counts[stem.casefold()] == 1 else f"{stem}_{path.suffix[1:]}" for path, stem in stems.items())
    return {path: output / name for path, name in zip(files, file_stems(names), strict=True)}


def _on_cores(jobs: int, source: Path, paths: Sequence[Path], task: Task) -> Iterator[_Work]:
    """Each file's work as it ends. A worker that dies takes the pool with it, so what is left is run one by one."""

    def run(some: Sequence[Path], at_once: int) -> Iterator[_Work]:
        calls = (delayed(_work)(path, _content(source / path), task) for path in some)
        return Parallel(at_once, return_as="generator_unordered", batch_size=1, max_nbytes=None)(calls)

    left = dict.fromkeys(paths)
    with suppress(BrokenExecutor):
        for work in run(paths, min(effective_n_jobs(jobs), len(paths)) or 1):
            del left[work.path]
            yield work
    for path in left:
        try:
            yield from run([path], 2)  # one job would run in this process
        except BrokenExecutor:
            yield _failed(path, "Its worker died, perhaps for lack of memory.")


def _on_cluster(scheduler: str, source: Path, paths: Sequence[Path], task: Task) -> Iterator[_Work]:
    """Each file's work as it ends, with two files under way for each of the cluster's threads."""
    try:
        from distributed import Client, wait
    except ImportError as error:
        raise InputError("A cluster needs Dask: install fracstudio[dask].") from error
    try:
        client = Client(scheduler, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot reach a Dask scheduler at {scheduler}: {error}") from error
    waiting, running = iter(paths), dict[Any, Path]()
    with client, client.as_current():
        while True:
            for path in islice(waiting, max(2 * max(sum(client.nthreads().values()), 1) - len(running), 0)):
                running[client.submit(partial(_work, path, _content(source / path), task), pure=False)] = path
            if not running:
                return
            for future in wait(list(running), return_when="FIRST_COMPLETED").done:
                path = running.pop(future)
                try:
                    yield future.result()
                except Exception as error:
                    yield _failed(path, f"Its worker failed ({type(error).__name__}: {error}).")


def _failed(path: Path, cause: str) -> _Work:
    return _Work(path, others=(Outcome(path.as_posix(), "", "failed", cause),))


def _content(path: Path) -> bytes | Exception:
    try:
        limits.check(path.stat().st_size, limits.TEXT_BYTES, "bytes")
        return path.read_bytes()
    except (InputError, OSError) as error:
        return error


def _work(path: Path, content: bytes | Exception, task: Task) -> _Work:
    """Read one file and run the task on each of its wells or catalogs, as the window's Run button does."""
    analysis = analyses()[task.analysis]
    try:
        if isinstance(content, Exception):
            raise content
        with TemporaryDirectory() as folder:
            (copy := Path(folder, path.name)).write_bytes(content)
            imported = read(copy, task.options)
        check(imported)
    except Exception as error:
        return _failed(path, explain(error))
    on_events = analysis.subject_type is Catalog
    subjects: Sequence[Subject] = imported.catalogs if on_events else imported.wells
    finished, others = Project(), []
    if not subjects:
        others.append(Outcome(path.as_posix(), "", "passed over", f"It holds no {'events' if on_events else 'logs'}."))
    for subject in subjects:
        subject = subject.with_settings(analysis.key, task.settings)
        project = Project(models=(task.model,) if task.model else ()).with_subject(subject)
        try:
            lacking = analysis.missing(project, subject, analysis.settings_for(project, subject))
            if lacking and isinstance(subject, Well) and not subject.curves:
                others.append(Outcome(path.as_posix(), subject.name, "passed over", lacking))
                continue
            project = analysis.apply(project, analysis.execute(project, subject))
            finished = replace(finished.with_subject(project.subjects[0]), models=project.models)
        except Exception as error:
            others.append(Outcome(path.as_posix(), subject.name, "failed", explain(error)))
    return _Work(path, task.fingerprint(path, content), finished, tuple(others))


def _keep(work: _Work, folder: Path, analysis: str) -> list[Outcome]:
    """Write a file's results over this analysis's earlier ones. The receipt comes last, and vouches for them."""
    if not (subjects := work.project.subjects):
        return list(work.others)
    earlier = _receipt(folder)
    if earlier:
        _write_receipt(folder, **earlier | {"fingerprint": ""})
    outcomes, written = [], [folder / PROJECT]
    for subject, name in zip(subjects, file_stems(subject.name for subject in subjects), strict=True):
        own = folder / name if len(subjects) + len(work.others) > 1 else folder
        written += write_results(subject, own)
        notes = [note for note in subject.outputs(Note) if not note.page]
        finding = next((note.text for note in notes if not note.warning), "")
        warnings = " ".join(note.text for note in notes if note.warning)
        place = own.relative_to(folder.parent).as_posix()
        outcomes.append(Outcome(work.path.as_posix(), subject.name, "done", finding, warnings, place))
    outcomes += work.others
    save_project(work.project, folder / PROJECT)
    files = [path.relative_to(folder).as_posix() for path in written]
    stale = set(earlier["files"]) - set(files) if earlier.get("analysis") == analysis else set()
    for path in [path for path in folder.rglob("*.csv") if path.relative_to(folder).as_posix() in stale]:
        path.unlink()
    fingerprint = "" if any(outcome.status == "failed" for outcome in outcomes) else work.fingerprint
    _write_receipt(folder, analysis=analysis, fingerprint=fingerprint, files=files, outcomes=[*map(asdict, outcomes)])
    return outcomes


def _already_done(path: Path, folder: Path, task: Task) -> list[Outcome]:
    receipt = _receipt(folder)
    if not receipt.get("fingerprint") or not all((folder / name).is_file() for name in receipt["files"]):
        return []
    if isinstance(content := _content(path), Exception) or receipt["fingerprint"] != task.fingerprint(path, content):
        return []
    outcomes = (Outcome(**outcome) for outcome in receipt["outcomes"])
    return [replace(outcome, status="unchanged") if outcome.status == "done" else outcome for outcome in outcomes]


def _receipt(folder: Path) -> dict[str, Any]:
    try:
        return json.loads((folder / RECEIPT).read_bytes())
    except (OSError, ValueError):
        return {}


def _write_receipt(folder: Path, **content: object) -> None:
    with replacing(folder / RECEIPT) as draft:
        draft.write_text(json.dumps(content, indent=1))
