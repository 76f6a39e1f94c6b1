"""Each feature through Python, the command line and the window, at the usual size and ten times it.

python -m benchmarks.features [SIZE ...] [well] [job] [field] [--window] [--trace]

Python is timed with its libraries loaded, the command from a cold start, and the window from the click until the result
is drawn. `--window` times the window alone, and `--trace` prints where it stalls.
"""

from __future__ import annotations

import math
import os
import shlex
import subprocess
import sys
import tempfile
import threading
import time
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import chdir
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

import fracstudio as fs
from benchmarks.common import pause, print_table, seconds
from fracstudio.gui.app import application
from fracstudio.gui.window import MainWindow
from fracstudio.model.project import Project

ANSWERS = 30
FORMULA = "PHID = (2.71 - DEN) / 1.71"
SLOW = 1.5
"""Seconds. A call that takes longer is not timed a second time, since loading libraries is then a small part."""


class Watch:
    """Times work in the window, and the longest that its event loop went unattended meanwhile."""

    def __init__(self, trace: bool) -> None:
        self.window, self._trace = MainWindow(), trace
        self._last, self._longest = math.inf, 0.0
        self._used, self._busiest = 0.0, 0.0
        if trace:
            threading.Thread(target=self._watch_for_stalls, daemon=True).start()
        self._heart = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
        self._heart.timeout.connect(self._beat)
        self.window.resize(1366, 768)
        self.window.show()
        pause(1500)

    def time(self, name: str, work: Callable[[], object]) -> None:
        if self._trace:
            print(f"--- {name}", file=sys.stderr)
        start = self._last = time.perf_counter()
        self._longest, self._busiest, self._used = 0.0, 0.0, time.thread_time()
        self._heart.start()
        self._beat()
        work()
        self.settle()
        spent = time.perf_counter() - start
        pause(400)
        while not self.window.staleness.idle:
            pause(5)
        self._heart.stop()
        self._last = math.inf
        assert all(job.state != "failed" for job in self.window.jobs.history), self.window.banner.text
        print(f"{name}\t{spent}\t{self._longest}\t{self._busiest}", flush=True)

    def settle(self) -> None:
        pause(5)
        while not self.window.jobs.idle:
            pause(5)
        pause(5)

    def _beat(self) -> None:
        now = time.perf_counter()
        self._longest, self._last = max(self._longest, now - self._last), now
        used = time.thread_time()  # Unlike the clock, this does not depend on what else the machine is doing.
        self._busiest, self._used = max(self._busiest, used - self._used), used

    def _watch_for_stalls(self) -> None:
        while True:
            time.sleep(0.02)
            if (stalled := time.perf_counter() - self._last) > 0.05:
                for frame in sys._current_frames().values():
                    calls = [call for call in traceback.extract_stack(frame) if "fracstudio" in call.filename]
                    if calls:
                        where = " < ".join(f"{Path(c.filename).stem}:{c.lineno}" for c in calls[:-7:-1])
                        print(f"{1000 * stalled:4.0f} ms  {frame.f_code.co_name} < {where}", file=sys.stderr)


class User(Watch):
    """What is done in the window. Modules are imported late, so that loading them counts against the click."""

    def panel(self, key: str) -> Any:
        self.window.docks.show(key)
        self.settle()
        return self.window.docks.all[key].content()

    def run(self, key: str) -> None:
        self.window.commands[key].trigger()

    def take_in(self, names: tuple[str, ...]) -> None:
        self.window.open_paths([Path(name) for name in names])
        self.settle()
        application().activeModalWidget().accept()

    def label(self, across: bool = False) -> None:
        self.run("lithology")
        dialog = self._dialog()
        self.settle()
        dialog.start_across() if across else dialog.setup.start_button.click()
        self.settle()
        for _ in range(ANSWERS):
            well, row = dialog.page.well, dialog.page.well.depth.searchsorted(dialog.page.question.top)
            by_eye = "Shale" if well.curve("GR").values[row] > 90 else "Sandstone"
            dialog.page.answer(dialog.page.labelling.description[row] or by_eye)
            pause(4)
        dialog.accept()

    def preview(self, step: str, **settings: Any) -> Any:
        self.window.findChild(QAction, f"curves_{step}").trigger()
        panel = self.panel("curves")
        if step == "formula":
            panel.formula.setPlainText(FORMULA)
        panel._change(**settings)
        pause(5)
        while panel._pause.isActive() or panel.previewer._wanted:
            pause(5)
        assert panel.apply_button.isEnabled(), panel.problem.text()
        return panel

    def mend(self, step: str, **settings: Any) -> None:
        self.preview(step, **settings).apply_button.click()

    def normalise_all(self) -> None:
        first, second, *_ = self.window.project.wells
        self.window.selection.select(second.id)
        panel = self.preview("normalise", key_well=first.id, zone="all")
        panel.scope.setCurrentIndex(panel.scope.count() - 1)
        panel.apply()

    def rename(self) -> None:
        self.window.document.edit("Rename", fs.rename_curve(self.window.project, "CAL", "CALI"))

    def pick(self) -> None:
        from benchmarks.sinusoid_clicks import click_a_sinusoid, take_up_picking

        view, top = self.panel("logs").view, self.window.project.wells[0].extras[0].top
        take_up_picking(self.window)
        view.show_depths(top + 5, top + 8)
        pause(50)
        _, left, width = view.image_tracks()[0]
        spot = QPoint(round(left + width / 2), round(view.y_of(top + 6)))
        QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=spot)
        self._dialog().accept()  # The file does not say from where the image is oriented.
        pause(50)
        before = self.window.project
        click_a_sinusoid(view, [top + below for below in (6, 6.4, 6.1)])
        assert self.window.project is not before, self.window.statusBar().currentMessage()

    def type_a_top(self) -> None:
        panel = self.panel("overview")
        panel.show_page("tops")
        self.settle()
        application().clipboard().setText("Well\tMarker\nW-1\t2500")
        pause(5)
        panel.sheets["tops"].paste()

    def accept_tops(self) -> None:
        from fracstudio.gui.correlation.review import Review

        review = self.panel("correlation").findChild(Review)
        for button in (review.next, review.accept, review.accept_sure):
            button.click()
            self.settle()

    def set_clock(self) -> None:
        self.run("edit_stages")
        dialog = self._dialog()
        pause(5)
        dialog.offset.edited.emit(30.0)
        self.settle()
        dialog.close()

    def export(self) -> None:
        def work(progress: Any) -> None:
            from fracstudio.formats.export.las import write_las

            write_las(self.window.project.wells[0], "out/well.las", progress)

        self.window.jobs.start("Export", work)

    def report(self) -> None:
        from unittest.mock import patch

        self.run("report")
        pause(5)
        with patch("fracstudio.gui.dialogs.ask_save_path", return_value=Path("out/window.pdf").absolute()):
            self._dialog().accept()

    def _dialog(self) -> Any:
        return [each for each in self.window.findChildren(QDialog) if each.isVisible()][-1]


class Feature(NamedTuple):
    """The three ways to it. In Python and in the window, each feature works on what those before it have left."""

    name: str
    window: Callable[[User], object]
    python: Callable[[Project], object] | None = None
    command: str = ""


def importing(name: str, command: str, *files: str) -> Feature:
    return Feature(name, lambda user: user.take_in(files), lambda project: fs.import_files(files, project), command)


def analysis(name: str, key: str, words: str, **settings: Any) -> Feature:
    return Feature(
        name, lambda user: user.run(key), lambda p: fs.run(p, key, **settings), f"{key} {words} -o out/{key}"
    )


def mending(name: str, step: str, words: str = "", **settings: Any) -> Feature:
    command = f"curves well.las --{step} 'GR {words}' -o out/{step}"
    return Feature(
        name, lambda user: user.mend(step, **settings), lambda p: fs.mend(p, step, "GR", **settings), command
    )


def view(name: str, key: str) -> Feature:
    return Feature(name, lambda user: user.panel(key))


def report(name: str, without: str = "") -> Feature:
    """`without` is a section that is left out."""

    def with_choices(project: Project) -> Project:
        from fracstudio.report.options import SECTIONS

        return fs.set_report(project, sections=SECTIONS.keys() - {without}) if without else project

    def in_window(user: User) -> None:
        user.window.document.edit("Choices", with_choices(user.window.project))
        user.report()

    def in_python(project: Project) -> Project:
        fs.write_report(project := with_choices(project), "out/python.pdf")
        return project

    return Feature(name, in_window, in_python, "report done.frac -o out/report.pdf")


def label(project: Project) -> None:
    from fracstudio.analyses.lithology import ANALYSIS
    from fracstudio.analyses.lithology.labelling import Labelling

    labelling = Labelling(project, project.wells[0], ANALYSIS.settings_for(project, project.wells[0]))
    labelling.simulate(labelling.description, ANSWERS)
    labelling.column()


def export(project: Project) -> None:
    from fracstudio.formats.export.las import write_las

    write_las(project.wells[0], "out/well.las")


def on_a_well(_size: int) -> list[Feature]:
    return [
        importing("Import logs", "convert well.las out/well.csv", "well.las", "core.csv", "layers.csv"),
        Feature("Lithology", User.label, label, f"lithology well.las --answers-from LITHO --budget {ANSWERS} -o out"),
        analysis("Aperture", "aperture", "well.las --samples core.csv --target APERTURE"),
        analysis("Quick look", "petrophysics", "well.las"),
        analysis("Pay", "pay", "layers.csv --label FLUID --positive oil --apply well.las"),
        analysis("Tight rock", "tight-rock", "well.las"),
        Feature("Export LAS", User.export, export, "convert well.las out/well.las"),
        Feature("Preview a despike", lambda user: user.preview("despike")),
        mending("Smooth", "smooth"),
        mending("Shift to another run", "shift", "reference=GR2", reference="GR2"),
        Feature(
            "Formula",
            lambda user: user.mend("formula"),
            lambda project: fs.calculate(project, FORMULA),
            f"curves well.las --formula '{FORMULA}' -o out/formula",
        ),
        Feature(
            "Rename a curve",
            User.rename,
            lambda project: fs.rename_curve(project, "CAL", "CALI"),
            "curves well.las --rename CAL=CALI -o out/renamed",
        ),
        Feature("Update", lambda user: user.run("update"), fs.update),
        importing("Import an image log", "", "image.las"),
        importing("Import photographs", "", "photographs"),
        importing("Import picks", "", "picks.csv", "survey.csv"),
        Feature("Pick a sinusoid", User.pick),
        analysis("Fractures", "fractures", "well.las picks.csv survey.csv"),
        view("Stereonet of picks", "fracture_picks"),
        report("Report of the well"),
    ]


def on_a_job(size: int) -> list[Feature]:
    """At ten times the size, the planes' support and 300 pages of stages would take longer than all the rest."""
    searches = {} if size == 1 else {"support": False}

    def find_planes(user: User) -> None:
        from fracstudio.gui.running import run_analysis

        catalog = user.window.selection.catalog
        user.window.document.edit("Settings", replace(catalog, settings={"planes": searches}))
        run_analysis(user.window, "planes", user.window.selection.catalog)

    flags = " --no-support" if searches else ""
    planes = analysis("Planes" if size == 1 else "Planes, no support", "planes", f"events.csv{flags}", **searches)
    sets = analysis("Sets (the command finds planes too)", "sets", "events.csv mechanisms.csv")
    return [
        importing("Import events", "convert events.csv out/events.csv", "events.csv"),
        importing("Import pump curves", "", "pump.csv"),
        importing("Import mechanisms", "", "mechanisms.csv"),
        Feature("Set the pumps' clock", User.set_clock),
        analysis("Stages", "stages", "events.csv pump.csv"),
        view("Plots of the stages", "stages"),
        planes._replace(window=find_planes),
        sets if size == 1 else sets._replace(command=""),
        view("Stereonet with mechanisms", "stereonet"),
        report("Report of the job") if size == 1 else report("Report, no page a stage", without="stages"),
    ]


def on_a_field(_size: int) -> list[Feature]:
    return [
        importing("Import a field", "", "field"),
        view("Map", "map"),
        view("Overview", "overview"),
        view("Correlation panel", "correlation"),
        analysis("Carry tops", "correlate", "field"),
        Feature("Accept tops", User.accept_tops, fs.accept_tops),
        Feature("Paste a top", User.type_a_top),
        Feature(
            "Normalise every well",
            User.normalise_all,
            lambda project: fs.mend(project, "normalise", "GR", key_well="W-0", zone="all"),
            "curves field --normalise 'GR key_well=W-0 zone=all' -o out/normalised",
        ),
        Feature("Ask across the field", partial(User.label, across=True)),
        Feature("Undo", lambda user: user.run("undo")),
    ]


GROUPS = {"well": on_a_well, "job": on_a_job, "field": on_a_field}


def in_python(features: list[Feature]) -> dict[str, float]:
    project, times, outcomes = Project(), {}, list[object]()
    for name, _, python, _ in features:
        if python:

            def work(python: Any = python, project: Project = project) -> None:
                outcomes[:] = [python(project)]

            with warnings.catch_warnings(action="ignore"):
                times[name] = first if (first := seconds(work)) > SLOW else seconds(work)
            project = outcomes[0] if isinstance(outcomes[0], Project) else project
    fs.save_project(project, "done.frac")
    return times


def by_command(words: str) -> float:
    start = time.perf_counter()
    ran = subprocess.run([sys.executable, "-m", "fracstudio", *shlex.split(words)], capture_output=True, text=True)
    assert not ran.returncode, ran.stderr
    return time.perf_counter() - start


def in_window(group: str, size: int, trace: bool) -> None:
    """In a process of its own, so that loading the libraries counts."""
    _app, user = application(), User(trace)
    for feature in GROUPS[group](size):
        user.time(feature.name, partial(feature.window, user))
    user.window.document.flush()
    os._exit(0)  # Closing would ask where to keep the project.


def rows(group: str, size: int, flags: list[str]) -> Iterator[list[object]]:
    from benchmarks import feature_inputs

    features, is_whole = GROUPS[group](size), "--window" not in flags
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        os.environ["FRACSTUDIO_HOME"] = scratch
        getattr(feature_inputs, f"write_{group}")(Path(scratch), size)
        Path("out").mkdir()
        python = in_python(features) if is_whole else {}
        child = [sys.executable, "-m", "benchmarks.features", "--in-window", group, str(size), *flags]
        lines = subprocess.run(child, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()
        for feature, line in zip(features, lines, strict=True):
            spent, *stalls = map(float, line.split("\t")[1:])
            command = by_command(feature.command) if feature.command and is_whole else ""
            yield [feature.name, python.get(feature.name, ""), command, spent, *(round(1000 * each) for each in stalls)]


def main(words: list[str]) -> None:
    os.environ |= {"PYTHONPATH": str(Path(__file__).parents[1]), "OPENBLAS_NUM_THREADS": "1"}
    groups, flags = [word for word in words if word in GROUPS], [word for word in words if word.startswith("--")]
    for size in [int(word) for word in words if word.isdigit()] or [1, 10]:
        header = ["Python (s)", "Command (s)", "Window (s)", "Longest stall (ms)", "On the window's thread (ms of CPU)"]
        print_table([f"Size x{size}", *header], (row for group in groups or GROUPS for row in rows(group, size, flags)))


if __name__ == "__main__":
    if sys.argv[1:2] == ["--in-window"]:
        in_window(sys.argv[2], int(sys.argv[3]), "--trace" in sys.argv)
    else:
        main(sys.argv[1:])
