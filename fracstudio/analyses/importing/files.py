"""An import with nobody to ask: what the window does if its preview is accepted as it stands."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Sequence

from fracstudio.analyses.importing.entries import Entry, Options, merge_all, read_files
from fracstudio.analyses.importing.proposals import leave_out_unmatched, propose_wells
from fracstudio.errors import InputError
from fracstudio.file_names import PathLike
from fracstudio.formats.options import Question, cause_of
from fracstudio.messages import listed, tr, trn
from fracstudio.model.project import Project
from fracstudio.progress import Progress


def import_files(
    paths: PathLike | Iterable[PathLike],
    into: Project | None = None,
    options: Options = None,
    progress: Progress | None = None,
) -> Project:
    """The work of `fs.import_files`, which describes it. Here each file or folder may have its own `options`."""
    progress = progress or Progress()
    entries = read_files([paths] if isinstance(paths, str | os.PathLike) else paths, options, progress.part(0, 0.9))
    project = join_files(entries, into, progress.part(0.9, 1))
    for entry in entries:
        if entry.reading.problem:
            warnings.warn(entry.notes[0], stacklevel=2)
    return project


def join_files(entries: Sequence[Entry], into: Project | None = None, progress: Progress | None = None) -> Project:
    """The second half of `import_files`, after `read_files`. It fills in each entry's `notes`.

    An entry's `into` may be set beforehand, to say where a table goes.
    """
    project, nothing_is_ready = into or Project(), not any(entry.ready for entry in entries)
    for entry in entries:
        problem = entry.reading.problem
        if problem:
            # Any stray text raises the question of which column is the depth, but it is of no known kind.
            is_of_a_kind = any(meaning.kind for meaning in entry.reading.meanings)
            is_open_question = isinstance(problem, Question) and (bool(problem.readings) or is_of_a_kind)
            if entry.named or is_open_question or nothing_is_ready:
                raise entry.reading.refusal() from problem
            entry.notes = [tr("Left out {name}. {cause}", name=entry.reading.name, cause=cause_of(problem))]
    propose_wells(entries, project)
    leave_out_unmatched(entries, project)
    project, refused = merge_all(project, entries, progress or Progress())
    for entry, cause in refused.items():
        raise InputError(tr("Cannot import {file}. {cause}", file=entry.reading.name, cause=cause))
    for entry in entries:
        if entry.unmatched:
            entry.notes.append(
                trn(
                    "Left out {count:,} well whose logs are not here: {names}.",
                    "Left out {count:,} wells whose logs are not here: {names}.",
                    len(entry.unmatched),
                    names=listed(sorted(entry.unmatched), 5),
                )
            )
    return project
