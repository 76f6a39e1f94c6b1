"""The map's frame time, and how well the overview finds a shifted well.

    python -m benchmarks.field_views [map] [odd]

The map needs a display: on a server, run it under xvfb-run. "odd" needs the public data.
"""

import sys
from collections.abc import Callable, Iterator

import numpy as np
import pyqtgraph as pg

import fracstudio as fs
from benchmarks.common import data, print_table
from benchmarks.tracks import frame_time
from fracstudio.analyses.field.overview import LEVELLED, overview, shifts
from fracstudio.analyses.field.plan import Plan, plan_of
from fracstudio.demo.field import demo_project
from fracstudio.model.frame import Frame
from fracstudio.model.path import WellPath
from fracstudio.model.project import Project
from fracstudio.model.table import Column
from fracstudio.model.well import Well
from fracstudio.plots.field_map import FieldMap
from fracstudio.plots.theme import LIGHT
from fracstudio.progress import Progress

WELLS, SIDE, FRAMES = 1000, 40_000, 60
FIELDS = ("mannville_1", "mannville_2", "mannville_3", "mannville_4", "troll", "force2020_more")


def synthetic_plan() -> Plan:
    """Half of the wells are horizontal, with a station every 30 m that wanders as a steered hole does."""
    rng, md, wells = np.random.default_rng(0), np.arange(0, 4000, 30.0), []
    for number, (east, north) in enumerate(rng.uniform(-SIDE / 2, SIDE / 2, (WELLS, 2))):
        azimuth = rng.uniform(0, 360) + np.cumsum(rng.normal(0, 0.5, len(md)))
        path = WellPath.from_survey(md, np.clip((md - 2000) * 0.2, 0, 90), azimuth) if number % 2 else None
        wells.append(Well(f"Synthetic {number}", frame=Frame(east=east, north=north), path=path))
    return plan_of(Project(tuple(wells)), wells, demo_project().catalogs, Progress())


def map_rows() -> Iterator[tuple[object, ...]]:
    plan, plot = synthetic_plan(), FieldMap()
    ours, stock = pg.PlotWidget(plotItem=plot, background=LIGHT.background), pg.PlotWidget()
    plot.show_plan(plan, LIGHT, Column("Net pay", np.random.default_rng(1).uniform(0, 40, WELLS), "m"))
    plot.vb.sigRangeChangedManually.emit([True, True])
    plot.select([well.id for well in plan.wells[:50]], is_section=False)
    stock.setAspectLocked()
    stock.showGrid(True, True)
    stock.plot(*np.vstack([np.r_[path, [[np.nan] * 2]] for path in plan.paths]).T, connect="finite")
    stock.addItem(pg.ScatterPlotItem(*plan.spots.T, size=8, brush=[pg.intColor(n % 64, 64) for n in range(WELLS)]))

    def pan(box: pg.ViewBox, side: float) -> Callable[[int], object]:
        half = np.array([-side, side]) / 2
        return lambda frame: box.setRange(xRange=half + frame * side / 200, yRange=half, padding=0)

    for name, side in (("All wells", 1.1 * SIDE), ("About 200", SIDE / 3), ("About 70, with names", SIDE / 5)):
        own = frame_time(ours, pan(plot.vb, side), FRAMES)
        ours.hide()
        peer = frame_time(stock, pan(stock.getViewBox(), side), FRAMES // 3)
        stock.hide()
        yield name, own, round(1000 / own), peer


def odd_rows() -> Iterator[tuple[object, ...]]:
    """Each well in turn has its gamma ray raised, as a badly calibrated tool would read."""
    for name in FIELDS:
        wells = fs.import_files(sorted(each for each in data(f"logs/{name}").iterdir() if each.suffix != ".md")).wells
        cells = overview(wells, Progress()).cells
        levels = {key: np.array([c.reading.levels for (_, k), c in cells.items() if k == key]) for key in LEVELLED}
        flagged = sum(np.count_nonzero(shifts(each)) for each in levels.values() if len(each))
        gamma, found = levels["gr"], []
        for added in (15, 30, 45):
            raised = (shifts(gamma + added * own[:, None]) @ own > 0 for own in np.eye(len(gamma)))
            found.append(f"{sum(raised)} of {len(gamma)}")
        yield name, f"{flagged} of {sum(map(len, levels.values()))}", *found


def main() -> None:
    parts = sys.argv[1:] or ["map", "odd"]
    if "map" in parts:
        pg.mkQApp()
        columns = "FracStudio (ms)", "Frames a second", "Stock pyqtgraph, no names (ms)"
        print_table(("Panning 1,000 wells, in view", *columns), map_rows())
    if "odd" in parts:
        print_table(("Field", "Logs called shifted as they are", "Found at +15 API", "+30", "+45"), odd_rows())


if __name__ == "__main__":
    main()
