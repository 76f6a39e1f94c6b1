"""A task over a folder: which files, where their results go, and the summary."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import astuple, fields
from pathlib import Path

import numpy as np

from fracstudio.analyses.batch.receipts import already_done, keep
from fracstudio.analyses.batch.task import Outcome, Task
from fracstudio.analyses.batch.workers import on_cluster, on_cores
from fracstudio.errors import InputError, explain
from fracstudio.formats.export.results import file_stems
from fracstudio.formats.export.tables import write_table
from fracstudio.formats.folders import files_in
from fracstudio.model.table import Column, Table
from fracstudio.progress import Progress

SUMMARY = "summary.csv"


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
    outcomes = {path: kept for path in files if (kept := already_done(source / path, folders[path], task))}
    output.mkdir(parents=True, exist_ok=True)
    waiting = [path for path in files if path not in outcomes]
    for work in on_cluster(scheduler, source, waiting, task) if scheduler else on_cores(jobs, source, waiting, task):
        try:
            outcomes[work.path] = keep(work, folders[work.path], task.analysis)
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
