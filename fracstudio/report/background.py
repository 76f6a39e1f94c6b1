"""Writing a report from a child process. Plots can only be drawn on a GUI thread, and the window needs its own."""

from __future__ import annotations

import json
import logging
import os
import shutil
import subprocess
import threading
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

from fracstudio import child
from fracstudio.errors import InputError, explain
from fracstudio.formats.atomic import replacing
from fracstudio.formats.lock import Lock
from fracstudio.formats.store import load_project, save_project
from fracstudio.messages import tr
from fracstudio.model.project import Project
from fracstudio.progress import Progress
from fracstudio.report.options import ReportOptions

# The files through which the two processes talk: a program without a console has no standard streams.
PROJECT, OPTIONS, PROGRESS, REFUSAL, PDF = "project.frac", "options.json", "progress.txt", "refusal.txt", "report.pdf"
WATCH_SECONDS = 0.2
log = logging.getLogger(__name__)


def write_in_child(project: Project, path: Path, progress: Progress, options: ReportOptions) -> None:
    """As `write_report`, from any thread. Cancelling ends the child at once."""
    with TemporaryDirectory() as name, replacing(path) as draft, ExitStack() as held:
        folder = Path(name)
        waiting = Lock(folder / PDF)
        waiting.take()
        held.callback(waiting.release)
        save_project(project, folder / PROJECT, progress.part(0, 0.05, tr("Gathering the results")))
        (folder / OPTIONS).write_text(json.dumps(asdict(options) | {"logo": options.logo.hex()}))
        with (folder / "errors.txt").open("w+", errors="replace") as errors:
            drawing = progress.part(0.05, 1)
            process = subprocess.Popen(child.command("report.background", name), stderr=errors)
            child.follow(process, folder / PROGRESS, drawing)
            if (folder / REFUSAL).exists():
                raise InputError((folder / REFUSAL).read_text("utf-8"))
            if process.returncode:
                errors.seek(0)
                log.error("The report ended with status %s:\n%s", process.returncode, errors.read())
                raise InputError(tr("The report could not be drawn. Help > Show the log file has the cause."))
        shutil.copyfile(folder / PDF, draft)


def _end_with_parent(folder: Path) -> None:
    """The parent holds a lock while it waits for the report. However the parent ends, that lock is free."""
    lock = Lock(folder / PDF)
    with suppress(OSError):
        while not lock.take():
            time.sleep(WATCH_SECONDS)
    lock.release()
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(1)


def main(arguments: Sequence[str]) -> None:
    folder = Path(arguments[0])
    threading.Thread(target=_end_with_parent, args=(folder,), daemon=True).start()
    from fracstudio.report.document import write_report

    given = json.loads((folder / OPTIONS).read_text())
    options = ReportOptions(**given | {"logo": bytes.fromhex(given["logo"])})
    try:
        write_report(load_project(folder / PROJECT), folder / PDF, child.reporting_to(folder / PROGRESS), options)
    except (InputError, MemoryError) as error:
        (folder / REFUSAL).write_text(explain(error), "utf-8")
