"""How long the window stalls on a large frac job: 60 stages, 500,000 events and a million pump rows.

xvfb-run -a -s "-screen 0 1600x1000x24" python -m benchmarks.stage_plots [PROJECT.frac]

The synthetic job is kept in the project file, if one is named, for the next time.
"""

from __future__ import annotations

import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path

import pyqtgraph as pg
from PySide6.QtCore import QEventLoop, Qt, QTimer

import fracstudio as fs
from benchmarks.common import print_table
from benchmarks.stages import write_large_job
from fracstudio.gui.app import application
from fracstudio.gui.window import MainWindow


def stalls(window: MainWindow, action: Callable[[], object], least: float = 0.7) -> tuple[int, int]:
    """The longest wait of a timer in ms, by the clock and in the window's own CPU time, until all is quiet."""
    loop, timer = QEventLoop(), QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    beats = [(time.perf_counter(), time.thread_time())]
    busy_at = beats[0][0]

    def beat() -> None:
        nonlocal busy_at
        beats.append((time.perf_counter(), time.thread_time()))
        if not window.jobs.idle:
            busy_at = beats[-1][0]
        elif beats[-1][0] > busy_at + least:
            loop.quit()

    timer.timeout.connect(beat)
    timer.start()
    QTimer.singleShot(0, action)
    loop.exec()
    timer.stop()
    wall, own = (max(b[k] - a[k] for a, b in pairwise(beats)) for k in (0, 1))
    return round(1000 * wall), round(1000 * own)


def tour(window: MainWindow, path: Path) -> Iterator[tuple[object, ...]]:
    measure, docks = partial(stalls, window), window.docks
    yield "Open the project", *measure(partial(window.open_paths, [path]), 2)
    events, names = docks.all["events"].content(), [stage.name for stage in window.project.catalogs[0].stages]
    while events.scene.probe.works is None:
        measure(lambda: None)
    for number, layout in enumerate(("3d", "map", "all")):
        yield f"Events, {layout}: show", *measure(partial(events.views.arrange, layout))
        yield "  select a stage", *measure(partial(window.selection.select_stage, names[10 + number]))
        yield "  play it", *measure(events.time_bar.play.click, 2)
        yield "  all stages again", *measure(partial(window.selection.select_stage, ""))
        yield "  play them", *measure(events.time_bar.play.click, 2)
        measure(events.filters.actions()[-1].trigger)
    yield "Stages: open", *measure(docks.all["stages"].raise_)
    panel = docks.all["stages"].content()
    for number, (key, page) in enumerate(panel.pages.items()):
        yield f"Stages, {key}: show", *measure(page.trigger)
        yield "  select a stage", *measure(partial(window.selection.select_stage, names[30 + number]))
        yield "  play it", *measure(panel.plots.time_bar.play.click, 2)
        yield "  all stages again", *measure(partial(window.selection.select_stage, ""))
    yield "Change to feet", *measure(partial(window.set_length_unit, "ft"))

    def stock() -> None:
        record = window.project.catalogs[0].pumping[0]
        view = pg.PlotWidget()
        view.plot(record.time, record.rate.values, autoDownsample=True)
        view.plot(record.time, record.pressure.values, autoDownsample=True)
        view.grab()

    yield "For comparison: two pump curves in stock pyqtgraph", *measure(stock)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FRACSTUDIO_HOME"] = str(Path(folder, "home"))
        path = Path(sys.argv[1]) if sys.argv[1:] else Path(folder, "job.frac")
        if not path.exists():
            (files := Path(folder, "job")).mkdir()
            write_large_job(files)
            fs.save_project(fs.run(fs.import_files(files), "stages"), path)
        application()
        window = MainWindow()
        window.resize(1366, 768)
        window.show()
        stalls(window, lambda: None)
        print_table(("Action", "Longest stall (ms)", "In CPU time (ms)"), tour(window, path))
        window.close()


if __name__ == "__main__":
    main()
