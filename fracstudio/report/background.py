"""Writing a report from a child process. Plots can only be drawn on a GUI thread, and the window needs its own."""

from __future__ import annotations

import json
import logging
import shutil
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

from fracstudio import child
from fracstudio.errors import InputError, explain
from fracstudio.formats.atomic import replacing
from fracstudio.formats.store import load_project, save_project
from fracstudio.model.project import Project
from fracstudio.progress import Progress
from fracstudio.report.options import ReportOptions

# The files through which the two processes talk: a program without a console has no standard streams.
PROJECT, OPTIONS, PROGRESS, REFUSAL, PDF = "project.frac", "options.json", "progress.txt", "refusal.txt", "report.pdf"
log = logging.getLogger(__name__)


def write_in_child(project: Project, path: Path, progress: Progress, options: ReportOptions) -> None:
    """As `write_report`, from any thread. Cancelling ends the child at once."""
    with TemporaryDirectory() as name, replacing(path) as draft:
        folder = Path(name)
        save_project(project, folder / PROJECT, progress.part(0, 0.05, "Gathering the results"))
        (folder / OPTIONS).write_text(json.dumps(asdict(options)))
        with (folder / "errors.txt").open("w+", errors="replace") as errors:
            process = subprocess.Popen(child.command("report.background", name), stderr=errors)
            try:
                _follow(process, folder / PROGRESS, progress.part(0.05, 1))
            finally:
                process.kill()
                process.wait()
            if (folder / REFUSAL).exists():
                raise InputError((folder / REFUSAL).read_text("utf-8"))
            if process.returncode:
                errors.seek(0)
                log.error("The report ended with status %s:\n%s", process.returncode, errors.read())
                raise InputError("The report could not be drawn. Help > Show the log file has the cause.")
        shutil.copyfile(folder / PDF, draft)


def _follow(process: subprocess.Popen[bytes], said: Path, progress: Progress) -> None:
    fraction, message = 0.0, ""
    while process.poll() is None:
        with suppress(OSError, ValueError):  # not yet written, or being written
            fraction, message = json.loads(said.read_text())
        progress.report(fraction, message)
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.05)


def main(arguments: Sequence[str]) -> None:
    from fracstudio.report.document import write_report

    folder = Path(arguments[0])

    def tell(fraction: float, message: str) -> None:
        (folder / PROGRESS).write_text(json.dumps([fraction, message]))

    options = ReportOptions(**json.loads((folder / OPTIONS).read_text()))
    try:
        write_report(load_project(folder / PROJECT), folder / PDF, Progress(tell), options)
    except (InputError, MemoryError) as error:
        (folder / REFUSAL).write_text(explain(error), "utf-8")
