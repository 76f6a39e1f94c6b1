"""How soon a well is redrawn while a pick is dragged, beside running the quick look again. Needs a display.

python -m benchmarks.picks
"""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QSignalSpy, QTest
from PySide6.QtWidgets import QApplication, QWidget

import fracstudio as fs
from benchmarks.common import print_table
from fracstudio.demo.field import demo_project
from fracstudio.gui.app import application
from fracstudio.gui.running import run_analysis
from fracstudio.gui.tracks.guides import placed_guides
from fracstudio.gui.window import MainWindow
from fracstudio.model.project import Project
from fracstudio.model.well import Well
from fracstudio.plots.petrophysics.charts import CHARTS
from fracstudio.plots.petrophysics.figures import Spot

SIZES = (4_000, 20_000)
MOVES = 12


def lengthened(well: Well, samples: int) -> Well:
    """Its logs repeated down the hole, in the same zones."""
    depth = well.depth[0] + np.median(np.diff(well.depth)) * np.arange(samples)
    curves = [replace(each, values=np.resize(each.at(well.depth).values, samples), depth=depth) for each in well.curves]
    return replace(well, curves=tuple(curves), intervals=(), path=None)


def settle(window: MainWindow) -> None:
    for _ in range(10):  # Each pass lets one more step of the window's layout happen.
        QTest.qWait(20)
    while not window.jobs.idle:
        QTest.qWait(5)
    window.document.flush()


def milliseconds(act: Callable[[], object]) -> float:
    """From an event to the finished picture."""
    start = time.perf_counter()
    act()
    for _ in range(3):
        QApplication.processEvents()
    return 1000 * (time.perf_counter() - start)


def dragged(window: MainWindow, widget: QWidget, start: QPoint) -> tuple[float, float, float]:
    """The median and the slowest move of the mouse, and letting go. A move that changes no value does not count."""
    QTest.mouseMove(widget, start)
    QTest.mousePress(widget, Qt.MouseButton.LeftButton, pos=start)
    times, previews = [], QSignalSpy(window.previewed)
    for place in (start + QPoint(6 + move, 6 + move) for move in range(MOVES)):
        QTest.qWait(15)  # pyqtgraph drops moves that come faster
        before, taken = previews.count(), milliseconds(lambda place=place: QTest.mouseMove(widget, place))
        if previews.count() > before:
            times.append(taken)
    release = milliseconds(lambda: QTest.mouseRelease(widget, Qt.MouseButton.LeftButton, pos=place))
    return float(np.median(times)), max(times), release


def rows(window: MainWindow, samples: int) -> Iterator[tuple[object, ...]]:
    well = lengthened(demo_project().wells[0], samples)
    window.document.edit("Set up", fs.run(Project((well,)), "petrophysics"))
    window.commands["by_eye"].trigger()
    settle(window)
    panel, tracks = window.docks.all["by_eye"].content(), window.docks.all["logs"].content().view
    stack = window.document.undo_stack

    def measure(name: str, widget: QWidget, start: QPoint) -> tuple[object, ...]:
        before = stack.index()
        times = dragged(window, widget, start)
        assert stack.index() == before + 1, name
        stack.undo()
        settle(window)
        return samples, name, *times

    line = max(placed_guides(window.guides, tracks.tracks, tracks.edges), key=lambda each: each.guide.base)
    middle = tracks.y_of((line.guide.top + line.guide.base) / 2)
    yield measure("GR baseline, on the track", tracks.viewport(), QPoint(round(line.x), round(middle)))
    for place, chart in enumerate(CHARTS):
        panel.charts.setCurrentIndex(place)
        panel.refresh()
        settle(window)
        rings = [each for each in panel.plot.figures if isinstance(each, Spot) and each.drag]
        if rings and panel.view.isVisible():
            start = panel.view.mapFromScene(panel.plot.vb.mapViewToScene(QPointF(*rings[0].place)))
            yield measure(chart.title, panel.view.viewport(), start)

    def run() -> None:
        run_analysis(window, "petrophysics", window.project.wells[0])
        while not window.jobs.idle:
            QTest.qWait(1)

    yield samples, "Run again, as a job", "", "", milliseconds(run)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["FRACSTUDIO_HOME"] = scratch
        _app, window = application(), MainWindow()
        window.resize(1366, 768)
        window.show()
        header = ["Samples", "Pick", "Median move (ms)", "Slowest move (ms)", "Letting go (ms)"]
        print_table(header, (row for samples in SIZES for row in rows(window, samples)))
        window.projects.may_leave = lambda: True
        window.close()


if __name__ == "__main__":
    main()
