"""Frame times of the log tracks and the crossplot, beside stock pyqtgraph. Needs a display, such as Xvfb.

python -m benchmarks.tracks [tracks | crossplot]
"""

import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPolygonF
from PySide6.QtWidgets import QApplication, QWidget

from benchmarks.common import print_table
from fracstudio.model.layout import Entry, Fill, Track
from fracstudio.model.logs import Curve
from fracstudio.model.project import Project
from fracstudio.model.well import Well
from fracstudio.plots.crossplot.plot import Crossplot
from fracstudio.plots.crossplot.points import Axis, Choice, points_of
from fracstudio.plots.theme import LIGHT, category
from fracstudio.plots.tracks.contents import contents
from fracstudio.plots.tracks.view import TrackView

SIZE = (1400, 900)
FILLS: tuple[Fill, ...] = ("shade", "none", "left", "none", "right", "none", "shade", "left")


def synthetic_well(samples: int, curves: int) -> Well:
    """Bedded, noisy logs with spikes and gaps."""
    rng, depth = np.random.default_rng(0), 1000 + 0.025 * np.arange(samples)
    made = []
    for number in range(curves):
        beds = np.repeat(rng.normal(size=samples // 200), 200)
        values = np.convolve(beds, np.ones(25) / 25, "same") + rng.normal(0, 0.15, samples)
        values[rng.integers(samples, size=20)] += 4
        for start in rng.integers(samples, size=5):
            values[start : start + 1500] = np.nan
        made.append(Curve(f"C{number}", values, depth=depth))
    return Well("Synthetic", curves=tuple(made))


def frame_time(widget: QWidget, move: Callable[[int], object], frames: int) -> float:
    """The median milliseconds of processor time from a change of view to its finished picture."""
    widget.resize(*SIZE)
    widget.show()
    while not widget.windowHandle().isExposed():
        QApplication.processEvents()
    times = []
    for frame in range(frames + 2):
        start = time.process_time()
        move(frame)
        for _ in range(3):
            QApplication.processEvents()
        times.append(time.process_time() - start)
    return 1000 * float(np.median(times[2:]))


def track_rows() -> Iterator[tuple[object, ...]]:
    well = synthetic_well(200_000, 8)
    first, last = well.depth[[0, -1]]
    entries = [Entry("curve", curve.name, fill=fill) for curve, fill in zip(well.curves, FILLS, strict=True)]
    ours = TrackView()
    ours.show_well(Project((well,)), well, tuple(Track(entry.name, (entry,)) for entry in entries))
    stock = pg.GraphicsLayoutWidget()
    plots = [stock.addPlot() for _ in well.curves]
    for plot, curve in zip(plots, well.curves, strict=True):
        plot.plot(curve.values, curve.depth, connect="finite")
        plot.invertY()
        plot.showGrid(True, True)
        plot.setXRange(-4, 4)
        plot.setYLink(plots[0] if plot is not plots[0] else None)
    for name, span in (("nine tenths", 0.9 * (last - first)), ("500 m", 500), ("40 m", 40), ("10 m", 10)):
        step = min(span, last - first - span) / 50

        def scroll(show: Callable[[float, float], object], step: float = step, span: float = span) -> Callable:
            return lambda frame: show(first + frame * step, first + frame * step + span)

        own = frame_time(ours, scroll(ours.show_depths), 45)
        ours.hide()
        peer = frame_time(stock, scroll(lambda top, base: plots[0].setYRange(top, base, padding=0)), 10)
        stock.hide()
        yield name, own, peer, peer / own


def crossplot_rows() -> Iterator[tuple[object, ...]]:
    well = synthetic_well(1_010_000, 3)
    x, y, colour = list(contents(Project((well,)), well).values())[1:]
    plot = Crossplot()
    ours, stock = pg.PlotWidget(plotItem=plot), pg.PlotWidget()
    choice = Choice(Axis(x), Axis(y), colour)

    def pan(box: pg.ViewBox) -> Callable[[int], object]:
        return lambda frame: box.setXRange(-4 + frame / 50, 4 + frame / 50)

    points = points_of(well, choice, LIGHT)
    stock.addItem(pg.ScatterPlotItem(points.x, points.y, size=2, pen=None, brush=category(0)))
    peer = frame_time(stock, pan(stock.getViewBox()), 3)
    stock.hide()
    for name, chosen in (
        ("Pan a histogram", replace(choice, y=None)),
        ("Pan, shaded by crowding", replace(choice, colour=None)),
        ("Pan, coloured by a curve", choice),
    ):
        plot.show_points(well, points_of(well, chosen, LIGHT))
        own = frame_time(ours, pan(plot.vb), 20)
        yield (name, own, peer, peer / own) if chosen.y else (name, own, "", "")
    plot.picked.connect(plot.select)
    lasso = QPolygonF(
        [QPointF(650 + 200 * np.cos(turn), 420 + 200 * np.sin(turn)) for turn in np.arange(0, 6.28, 0.02)]
    )
    yield "Close a lasso", frame_time(ours, lambda _: plot.lasso.outlined.emit(lasso, True), 5), "", ""


def main() -> None:
    pg.mkQApp()
    parts = sys.argv[1:] or ["tracks", "crossplot"]
    columns = ("FracStudio (ms)", "Stock pyqtgraph (ms)", "Ratio")
    if "tracks" in parts:
        print_table(("8 tracks of 200,000 samples, in view", *columns), track_rows())
    if "crossplot" in parts:
        print_table(("A million points", *columns), crossplot_rows())


if __name__ == "__main__":
    main()
