"""A file's folder of results, and the receipt that lets a later run skip it."""

from __future__ import annotations

import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from fracstudio.analyses.batch.task import Outcome, Task, Work, content_of
from fracstudio.formats.atomic import replacing
from fracstudio.formats.export.results import file_stems, write_results
from fracstudio.formats.store import save_project
from fracstudio.model.results import Note

PROJECT, RECEIPT = "project.frac", "receipt.json"


def keep(work: Work, folder: Path, analysis: str) -> list[Outcome]:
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
        finding = next((note.text for note in notes if not note.warning), "").removeprefix(f"{subject.name}: ")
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


def already_done(path: Path, folder: Path, task: Task) -> list[Outcome]:
    receipt = _receipt(folder)
    if not receipt.get("fingerprint") or not all((folder / name).is_file() for name in receipt["files"]):
        return []
    if isinstance(content := content_of(path), Exception) or receipt["fingerprint"] != task.fingerprint(path, content):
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
