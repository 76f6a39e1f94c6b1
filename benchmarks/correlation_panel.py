"""Scrolling a correlation panel of 50 wells, beside stock pyqtgraph: python -m benchmarks.correlation_panel

The wells are synthetic: 3,000 m sampled every 0.15 m, with 12 tops. It needs a display.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pyqtgraph as pg
from PySide6.QtWidgets import QScrollArea

from benchmarks.common import print_table
from benchmarks.tracks import frame_time
from fracstudio.analyses.correlate.section import Section
from fracstudio.gui.correlation.view import SectionView
from fracstudio.model.logs import Curve
from fracstudio.model.project import Project
from fracstudio.model.well import Well
from fracstudio.model.zones import Top
from fracstudio.plots.correlation.picture import SectionPicture

WELLS, FRAMES, PIXELS_A_FRAME = 50, 60, 150
DEPTH = np.arange(0, 3000, 0.15)


def synthetic_well(number: int) -> Well:
    rng = np.random.default_rng(number)
    gamma, deep = rng.random((2, 1000)).repeat(20, axis=1) + rng.normal(0, 0.03, (2, len(DEPTH)))
    curves = (
        Curve("GR", 20 + 110 * gamma, "API", family="gr", depth=DEPTH),
        Curve("RT", 10 ** (2 * deep), "ohm.m", family="deep", depth=DEPTH),
    )
    tops = tuple(Top(f"Top {top}", 200 + 230 * top + rng.normal(0, 20)) for top in range(12))
    return Well(f"W-{number}", curves=curves, tops=tops)


def stock_panel(project: Project) -> tuple[QScrollArea, pg.PlotItem]:
    """The curves alone, on linked plots."""
    layout, area, plots = pg.GraphicsLayoutWidget(), QScrollArea(widgetResizable=True), []
    for curve in (curve for well in project.wells for curve in well.curves):
        plots.append(plot := layout.addPlot())
        plot.plot(curve.values, DEPTH)
        plot.setYLink(plots[0] if len(plots) > 1 else None)
    layout.setMinimumWidth(120 * len(plots))
    area.setWidget(layout)
    return area, plots[0]


def rows() -> Iterator[tuple[object, ...]]:
    project = Project(tuple(map(synthetic_well, range(WELLS))))
    ours, (stock, first) = SectionView(), stock_panel(project)
    ours.show_picture(SectionPicture(project, Section.of(project.wells)), fit=True)

    def sideways(area: QScrollArea, frame: int) -> None:
        area.horizontalScrollBar().setValue(frame * PIXELS_A_FRAME)

    def down(span: float, frame: int) -> None:
        first.setYRange(5 * frame, 5 * frame + span)

    for span in (2700, 200):
        ours.go(0, span)
        down(span, 0)
        moves = {
            "sideways": (partial(sideways, ours), partial(sideways, stock)),
            "down": (lambda frame: ours.go(5 * frame), partial(down, span)),
        }
        for name, (move, stock_move) in moves.items():
            times = frame_time(ours, move, FRAMES), frame_time(stock, stock_move, 4)
            yield f"{span:,} m in view, {name}", *(1000 / each for each in times)


if __name__ == "__main__":
    pg.mkQApp()
    print_table(("50 wells, frames a second", "FracStudio", "Stock pyqtgraph"), rows())
