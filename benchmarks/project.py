"""Starting the window beside an empty one, and a project of 200 wells x 20 curves x 20,000 samples.

python -m benchmarks.project
"""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtGui import QAction

from benchmarks.common import print_table, seconds
from benchmarks.features import Watch
from fracstudio import save_project
from fracstudio.demo.field import demo_project
from fracstudio.gui.app import application
from fracstudio.model.project import Project
from fracstudio.model.well import Well

SHOWN = "window.show(); QTest.qWaitForWindowExposed(window); app.processEvents(); os._exit(0)"
EMPTY = "import pyqtgraph as pg; app = pg.mkQApp(); window = pg.PlotWidget()"
OURS = "import fracstudio.__main__, fracstudio.gui.app as gui; app = gui.application(); window = gui.MainWindow()"


def start(code: str) -> float:
    program = f"import os; from PySide6.QtTest import QTest; {code}; {SHOWN}"
    return seconds(partial(subprocess.run, [sys.executable, "-c", program], check=True), repeats=7)


def large_project() -> Project:
    rng, models, wells = np.random.default_rng(0), demo_project().wells[0].curves, []
    for number in range(200):
        depth = 1000 + number + 0.125 * np.arange(20_000)
        curves = [
            replace(
                c, name=f"{c.name}{i // 9 or ''}", depth=depth, values=np.resize(c.values, 20_000) * rng.normal(1, 0.01)
            )
            for i, c in zip(range(20), models * 3, strict=False)
        ]
        wells.append(Well(f"W-{number}", curves=tuple(curves)))
    return Project(tuple(wells))


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["FRACSTUDIO_HOME"] = scratch
        print_table(["Window", "Up in (s)"], [["empty pyqtgraph", start(EMPTY)], ["FracStudio", start(OURS)]])
        save_project(large_project(), path := Path(scratch, "large.frac"))
        _app, watch = application(), Watch("--trace" in sys.argv)
        window, saves = watch.window, []
        print("\nAction\tseconds\tlongest stall")
        watch.time("Open", partial(window.open_paths, [path]))
        for well in window.project.wells[:20]:
            began = time.perf_counter()
            window.document.edit("Edit", replace(well, aliases=("edited",)))
            assert window.document.flush()
            saves.append(time.perf_counter() - began)
        watch.time("Select a well", partial(window.selection.select, window.project.wells[150].id))
        watch.time("Quick look", window.findChild(QAction, "petrophysics").trigger)
        window.close()
        print_table(["Edit saved, median (ms)", "Slowest (ms)"], [[1000 * float(np.median(saves)), 1000 * max(saves)]])


if __name__ == "__main__":
    main()
