"""Frames a second while a cloud of events is turned or panned. It needs a display.

xvfb-run -a -s "-screen 0 1600x1000x24" python -m benchmarks.events
"""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import cycle

import numpy as np
import pyqtgraph as pg
from pyqtgraph.opengl import GLScatterPlotItem, GLViewWidget
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from benchmarks import plane_scenes
from benchmarks.common import print_table
from fracstudio.analyses.planes import make_plane
from fracstudio.gui.app import application
from fracstudio.gui.window import MainWindow
from fracstudio.model.catalog import Catalog
from fracstudio.plots.events.cloud import Cloud

SIZES = (20_000, 1_000_000)
SECONDS = 3.0


def synthetic_catalog(size: int) -> Catalog:
    """A staged job with its true planes."""
    rng = np.random.default_rng(0)
    scene = plane_scenes.stages(rng)
    each = round(size * (1 - scene.noise_share) / len(scene.patches))
    table = plane_scenes.sample(replace(scene, patches=[replace(p, events=each) for p in scene.patches]), rng)
    xyz, rows = table[["x", "y", "z"]].to_numpy(), np.arange(len(table))
    catalog = Catalog("Synthetic", xyz=xyz, time=table["time"].to_numpy(), source_rows=rows, source_count=len(rows))
    planes = (make_plane(catalog, rows[table["plane"] == k], f"P{k + 1}") for k in range(len(scene.patches)))
    return replace(catalog, planes=tuple(planes))


def frame_rate(step: Callable[[], object]) -> float:
    """Each step is drawn on the screen before the next. The first second, in which thinning settles, is not counted."""
    for duration in (1.0, SECONDS):
        frames, start = 0, time.perf_counter()
        while time.perf_counter() - start < duration or frames < 2:
            step()
            for _ in range(3):  # a scene takes a turn of the loop to notice a change, and another to paint it
                QApplication.processEvents()
            frames += 1
    return frames / (time.perf_counter() - start)


def panning(box: pg.ViewBox) -> Callable[[], object]:
    """To and fro, so that a quick view does not pan the events out of sight."""
    steps = cycle([0.5] * 40 + [-0.5] * 40)
    return lambda: box.translateBy(x=next(steps))


def stock_3d(cloud: Cloud, like: QWidget) -> float:
    view = GLViewWidget()
    colours = np.c_[cloud.palette[cloud.codes], np.ones(cloud.catalog.size)]
    view.addItem(GLScatterPlotItem(pos=cloud.space.local, color=colours, size=3, glOptions="opaque"))
    view.setCameraPosition(distance=1.5 * cloud.space.size)
    return _alone(view, like, lambda: (view.orbit(1, 0), view.repaint()))


def stock_map(cloud: Cloud, like: QWidget) -> float:
    view = pg.PlotWidget()
    view.addItem(pg.ScatterPlotItem(*cloud.space.xyz[:, :2].T, size=3, pen=None))
    return _alone(view, like, panning(view.plotItem.vb))


def _alone(view: QWidget, like: QWidget, step: Callable[[], object]) -> float:
    view.resize(like.size())
    view.show()
    QTest.qWaitForWindowExposed(view)
    rate = frame_rate(step)
    view.close()
    return rate


def measure(window: MainWindow, size: int) -> Iterator[tuple[object, ...]]:
    catalog = synthetic_catalog(size)
    window.document.edit("Add the catalog", catalog)
    window.selection.select(catalog.id)
    window.docks.show("events")
    views = window.docks.all["events"].content().views
    while views.view3d is None or not window.jobs.idle:
        if views.current != "3D":
            raise SystemExit("This display has no OpenGL.")
        QTest.qWait(50)
    window.document.flush()
    QTest.qWait(300)
    view = views.view3d
    ours = frame_rate(lambda: view.move_camera(view.camera.turned(1, 0)))
    view.repaint()
    drawn, stock = len(view.dots.rows), stock_3d(view.cloud, view)
    yield "3D, turning", f"{catalog.size:,}", f"{drawn:,}", ours, stock, ours / stock
    views.arrange("Map")
    ours = frame_rate(panning(views.map.vb))
    stock = stock_map(view.cloud, view)
    yield "Map, panning", f"{catalog.size:,}", f"{min(catalog.size, views.map.limit):,}", ours, stock, ours / stock
    views.arrange("3D")


def main() -> None:
    with tempfile.TemporaryDirectory() as os.environ["FRACSTUDIO_HOME"]:
        application()
        window = MainWindow()
        window.resize(1366, 768)
        window.show()
        header = ("View", "Events", "Drawn", "Frames a second", "Stock pyqtgraph, all drawn", "Ratio")
        print_table(header, (row for size in SIZES for row in measure(window, size)))
        window.close()


if __name__ == "__main__":
    main()
