"""A file's folder of results, and the receipt that lets a later run skip it."""

from __future__ import annotations

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from fracstudio.analyses.batch.task import Outcome, Task, Work, content_of
from fracstudio.analyses.running import only_results_of
from fracstudio.formats.atomic import replacing
from fracstudio.formats.export.results import file_stems, result_files, write_files
from fracstudio.formats.outputs import check_outputs
from fracstudio.formats.reruns import save_rerun
from fracstudio.messages import Message, from_json, joined, to_json, unnamed
from fracstudio.model.results import Note
from fracstudio.model.subject import Subject

PROJECT, RECEIPT = "project.frac", "receipt.json"


def keep(work: Work, folder: Path, analysis: str) -> list[Outcome]:
    """Write a file's results over this analysis's earlier ones. The receipt comes last, and vouches for them."""
    subjects = [only_results_of(subject, analysis) for subject in work.project.subjects]
    if not subjects:
        return list(work.others)
    tables, outcomes = {}, []
    for subject, name in zip(subjects, file_stems(subject.name for subject in subjects), strict=True):
        own = folder / name if len(subjects) + len(work.others) > 1 else folder
        tables[own] = result_files(subject)
        outcomes.append(_outcome(work, subject, own.relative_to(folder.parent)))
    outcomes += work.others
    written = [own / name for own, files in tables.items() for name in files]
    check_outputs([*written, folder / RECEIPT])

    # Should the run stop here, the folder is known to hold results, and to be unfinished.
    earlier = {"analysis": analysis, "files": []} | _receipt(folder)
    folder.mkdir(parents=True, exist_ok=True)
    _write_receipt(folder, **earlier | {"fingerprint": ""})
    for own, files in tables.items():
        write_files(files, own)
    saved = save_rerun(work.project, folder / PROJECT)
    names = [path.relative_to(folder).as_posix() for path in (saved.path, *written)]
    stale = set(earlier["files"]) - set(names) if earlier["analysis"] == analysis else set()
    for path in [path for path in folder.rglob("*.csv") if path.relative_to(folder).as_posix() in stale]:
        path.unlink()
    fingerprint = "" if any(outcome.status == "failed" for outcome in outcomes) else work.fingerprint
    _write_receipt(folder, analysis=analysis, fingerprint=fingerprint, files=names, outcomes=[*map(_stored, outcomes)])
    return [replace(outcomes[0], finding=joined([outcomes[0].finding, saved.note])), *outcomes[1:]]


def already_done(path: Path, folder: Path, task: Task) -> list[Outcome]:
    receipt = _receipt(folder)
    if not receipt.get("fingerprint") or not all((folder / name).is_file() for name in receipt["files"]):
        return []
    content = content_of(path)
    if isinstance(content, Exception) or receipt["fingerprint"] != task.fingerprint(path, content):
        return []
    outcomes = map(_restored, receipt["outcomes"])
    return [replace(outcome, status="unchanged") if outcome.status == "done" else outcome for outcome in outcomes]


def holds_results(folder: Path) -> bool:
    return bool(_receipt(folder))


def _outcome(work: Work, subject: Subject, place: Path) -> Outcome:
    notes = [note for note in subject.outputs(Note) if not note.page]
    finding = next((unnamed(subject.name, note.text) for note in notes if not note.warning), "")
    warnings = joined(note.text for note in notes if note.warning)
    return Outcome(work.path.as_posix(), subject.name, "done", finding, warnings, place.as_posix())


def _stored(outcome: Outcome) -> dict[str, Any]:
    """Messages are kept as messages, so that the next run may be in another language."""
    return {name: to_json(text) if isinstance(text, Message) else text for name, text in vars(outcome).items()}


def _restored(stored: dict[str, Any]) -> Outcome:
    cells: dict[str, Any] = {name: from_json(text) if isinstance(text, list) else text for name, text in stored.items()}
    return Outcome(**cells)


def _receipt(folder: Path) -> dict[str, Any]:
    """Empty if there is none, or if the file of that name is someone else's."""
    try:
        receipt = json.loads((folder / RECEIPT).read_bytes())
    except (OSError, ValueError):
        return {}
    return receipt if isinstance(receipt, dict) and receipt.keys() >= {"analysis", "fingerprint", "files"} else {}


def _write_receipt(folder: Path, **content: object) -> None:
    with replacing(folder / RECEIPT) as draft:
        draft.write_text(json.dumps(content, indent=1))
