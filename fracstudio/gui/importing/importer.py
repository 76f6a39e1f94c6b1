"""From paths to the project: read as a job, preview, merge as one edit, and show what came in."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from fracstudio.errors import InputError
from fracstudio.gui.preload import preload_views
from fracstudio.gui.selection import Part
from fracstudio.gui.telling import tell_of
from fracstudio.gui.workbench import Workbench
from fracstudio.gui.writing import remember_imported
from fracstudio.messages import about, joined, listed, tr, trn
from fracstudio.model.picks import Picks
from fracstudio.model.project import Project
from fracstudio.model.well import Well
from fracstudio.progress import Progress

if TYPE_CHECKING:
    from fracstudio.analyses.importing import Entry


def import_paths(bench: Workbench, paths: Sequence[Path]) -> None:
    project, current = bench.project, bench.selection.well

    def read(progress: Progress) -> list[Entry]:
        # The readers load here, off the GUI thread.
        from fracstudio.analyses.importing import proposals, read_files

        entries = read_files(paths, progress=progress)
        proposals.propose_wells(entries, project, current)
        proposals.leave_out_unmatched(entries, project)
        return entries

    several = trn("Read {count:,} file", "Read {count:,} files", len(paths))
    title = tr("Read {file}", file=paths[0].name) if len(paths) == 1 else several
    bench.jobs.start(title, read, partial(_preview, bench))


def _preview(bench: Workbench, entries: list[Entry]) -> None:
    from fracstudio.gui.importing.preview import Preview, is_correctable

    problem = entries[0].reading.problem
    if problem and len(entries) == 1 and not is_correctable(entries[0]):
        raise InputError(problem.message)
    if all(entry.ready and entry.reading.imported.models for entry in entries):
        _merge(bench, entries)  # A saved model has nothing to look over or correct.
        return
    preview = Preview(bench, entries)
    preview.accepted.connect(partial(_merge, bench, entries))
    preview.open()


def _merge(bench: Workbench, entries: list[Entry]) -> None:
    from fracstudio.analyses.importing.entries import merge_all, remember_choices

    before, ready = bench.project, [entry for entry in entries if entry.ready]
    several = trn("Import {count:,} file", "Import {count:,} files", len(ready))
    title = tr("Import {file}", file=ready[0].reading.name) if len(ready) == 1 else several

    def finish(merged: tuple[Project, dict[Entry, str]]) -> None:
        if bench.project is not before:  # an analysis ended meanwhile
            _merge(bench, entries)
            return
        after, refused = merged
        bench.document.edit(title, after)
        _show_new(bench, before, after)
        _report(bench, entries, refused, changed=after is not before)

    def work(progress: Progress) -> tuple[Project, dict[Entry, str]]:
        remember_choices(ready)
        remember_imported(entry.reading.path for entry in ready)
        after, refused = merge_all(before, ready, progress)
        return preload_views(after), refused

    bench.jobs.start(title, work, finish)


def _show_new(bench: Workbench, before: Project, after: Project) -> None:
    """Select the first well that gained logs, or else the first catalog or well that gained anything."""
    changed = [subject for subject in after.subjects if subject is not before.find(subject.id)]
    if not changed:
        return
    subject = min(changed, key=lambda each: 1 if not isinstance(each, Well) else 0 if each.imported_curves else 2)
    old, part = before.find(subject.id), None
    if isinstance(subject, Well) and isinstance(old, Well) and len(subject.imported_curves) == len(old.imported_curves):
        for field in ("samples", "intervals"):
            if added := getattr(subject, field)[len(getattr(old, field)) :]:
                part = Part("picks" if isinstance(added[0], Picks) else field, added[0].name)
    bench.selection.select(subject.id, part)
    if not isinstance(subject, Well) or subject.imported_curves or subject.extras:
        bench.docks.show("logs" if isinstance(subject, Well) else "events")


def _report(bench: Workbench, entries: list[Entry], refused: dict[Entry, str], changed: bool) -> None:
    from fracstudio.gui.importing.summary import cause, contents

    left = {e: cause(e.reading) for e in entries if e.reading.problem} | refused
    done = [entry for entry in entries if entry.ready and entry not in refused]
    notes = list(_notes_of_merging(done))
    said = ""
    if changed and len(done) == 1:
        said = tr("Imported {file}: {contents}.", file=done[0].reading.name, contents=contents(done[0]))
    elif changed:
        said = trn("Imported {count:,} file.", "Imported {count:,} files.", len(done))
    elif done:
        said = tr("Nothing was added.") if notes else tr("The project already holds all of this.")
    if len(left) == 1:
        ((entry, why),) = left.items()
        said = joined([said, tr("Left out {name}. {cause}", name=entry.reading.name, cause=why)])
    elif left:
        said = joined([said, tr("Left out {names}.", names=listed((entry.reading.name for entry in left), 5))])
    if changed and not (left or notes):
        bench.status(said)
    else:
        tell_of(bench, notes, said, warning=bool(left))


def _notes_of_merging(entries: Sequence[Entry]) -> Iterator[str]:
    """What came to light only after the preview, such as a wellhead that differs from the project's."""
    for entry in entries:
        previewed = set(entry.reading.imported.notes)
        for note in (note for note in entry.notes if note not in previewed):
            yield about(entry.reading.name, note) if len(entries) > 1 else note
