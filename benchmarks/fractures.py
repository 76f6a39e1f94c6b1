"""Fracture intensities against Grimsel's reference, and planes picked back from a synthetic image by real clicks."""

import os
import tempfile
import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

import fracstudio as fs
from benchmarks.common import data, print_table
from fracstudio.attitude import poles_of
from fracstudio.demo.images import HOLE_DIAMETER, TrueFracture, synthetic_image
from fracstudio.gui.app import application
from fracstudio.gui.fractures.picker import TOOL
from fracstudio.gui.tracks.editor import TrackEditor
from fracstudio.gui.window import MainWindow
from fracstudio.model.images import Reference
from fracstudio.model.logs import Curve
from fracstudio.model.path import WellPath
from fracstudio.model.picks import PickList
from fracstudio.model.stacking import gathered_tables
from fracstudio.model.well import Well
from fracstudio.plots.tracks.tiles import tiles

TOP, APART = 1000.0, 3.0
STEP = 0.0025
"""Metres between the rows of the image, as in a wireline resistivity image."""
WIDEST_TRACE = 20
"""In pixels."""
STEEPEST = 75
"""Degrees to the plane across the hole. A steeper sinusoid would not fit the window."""


def drawn_well(
    reference: Reference, inclination: float, count: int, seed: int = 0, step: float = STEP
) -> tuple[Well, list[TrueFracture]]:
    """A well that builds and turns, with an image of planes of any attitude; and those planes."""
    rng, base = np.random.default_rng(seed), TOP + APART * (count + 1)
    md = np.array([0, 500, TOP, base])
    path = WellPath.from_survey(md, np.array([0, 0, inclination, inclination + 4]), np.array([0, 0, 125, 131]))
    bit = Curve("BS", np.full(2, HOLE_DIAMETER / 0.0254), "in", family="bit", depth=np.array([TOP, base]))
    # Conductive rock above takes the dark half of the static contrast, so that only the planes are dark below.
    top = 2 * TOP - base
    depth = np.arange(top, base + 0.5, 0.5)
    micro = Curve("MSFL", np.where(depth < TOP, 5.0, 20.0), "ohm.m", family="micro", depth=depth)
    well, planes = Well("Deviated", curves=(bit, micro), path=path), []
    while len(planes) < count:
        plane = TrueFracture(TOP + APART * (len(planes) + 1), rng.uniform(0, 90), rng.uniform(0, 360), 0.5)
        along = np.diff(path.at(plane.depth + np.array([-0.5, 0.5])), axis=0)[0]
        if abs(poles_of(plane.dip, plane.dip_direction)[0] @ along) > np.cos(np.radians(STEEPEST)):
            planes.append(plane)
    return replace(well, extras=(synthetic_image(well, planes, top, base, reference, step),)), planes


def take_the_tool(bench: MainWindow) -> TrackEditor:
    panel = bench.docks.all["logs"].content()
    next(action for action, tool in panel.picker.tools.items() if tool is TOOL).setChecked(True)
    return panel.view


def dark_points(view: TrackEditor, depth: float, angles: Iterable[float]) -> Iterator[QPoint]:
    """Where an eye would click: in the middle of the darkest band on the screen, in the columns at these angles."""
    view.show_depths(depth - 0.6, depth + 0.6)
    for _ in range(2):
        view.viewport().grab()
        while not tiles().is_idle:
            QTest.qWait(5)
        QTest.qWait(30)
    screen, (drawing, left, width) = view.viewport().grab().toImage(), view.image_tracks()[0]
    rows = np.arange(view.header_height + 2, screen.height() - 2)
    for angle in angles:
        x = round(left + drawing.x(width, angle) - view.horizontalScrollBar().value())
        light = np.array([screen.pixelColor(x, int(y)).lightness() for y in rows], float)
        darkest = rows[np.convolve(light - 255, np.hanning(9), "same").argmin()]
        is_trace = (np.abs(rows - darkest) < WIDEST_TRACE) & (light < light.min() + 0.25 * np.ptp(light))
        yield QPoint(x, round(rows[is_trace].mean()))


def picked_back(bench: MainWindow, planes: list[TrueFracture], seed: int = 0) -> tuple[np.ndarray, list[float]]:
    """Click each plane of the current well. Returns the angles to the truth, and the seconds of each third click."""
    rng, view, seconds = np.random.default_rng(seed), take_the_tool(bench), []
    for plane in planes:
        for point in list(dark_points(view, plane.depth, np.array([60, 180, 300]) + rng.uniform(-40, 40, 3))):
            start = time.perf_counter()
            QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=point)
        view.viewport().repaint()
        seconds.append(time.perf_counter() - start)
    picks, (_, dip, direction, _) = PickList.of(bench.selection.well), np.transpose(planes)
    cosines = (poles_of(picks.dip, picks.dip_direction) * poles_of(dip, direction)).sum(axis=1)
    return np.degrees(np.arccos(np.abs(cosines).clip(max=1))), seconds


def clicks() -> Iterator[tuple[object, ...]]:
    application()
    bench = MainWindow()
    bench.resize(1366, 768)
    bench.show()
    holes = (("north", 35), ("high side", 55), ("high side", 86))
    for seed, (step, (reference, inclination)) in enumerate(product((STEP, 0.01), holes), 1):
        well, planes = drawn_well(reference, inclination, 30, seed, step)
        bench.document.edit("Set up", fs.Project((well,)))
        QTest.qWait(300)
        errors, seconds = picked_back(bench, planes, seed)
        yield reference, inclination, 1000 * step, np.median(errors), errors.max(), 1000 * np.median(seconds)
    bench.projects.may_leave = lambda: True
    bench.close()


def grimsel() -> Iterator[tuple[object, ...]]:
    folder = data("logs/grimsel_isc")
    wanted = pd.read_csv(folder / "reference_intensity.csv", index_col="well")
    project = fs.run(fs.import_files([folder / "picks.csv", folder / "wells.csv"]), "fractures")
    found = gathered_tables(project.wells)[0].to_frame().set_index("Well")
    for ours, theirs in (("Fractures", "n"), ("Imaged", "length_m"), ("P10", "P10"), ("P32", "P32_cap15")):
        yield ours, len(found), float((found[ours] - wanted[theirs]).abs().max())


if __name__ == "__main__":
    os.environ["FRACSTUDIO_HOME"] = tempfile.mkdtemp()
    print_table(["Grimsel", "Holes", "Largest difference"], grimsel())
    print_table(
        ["Image from", "Inclination", "Row (mm)", "Median error (deg)", "Largest", "Third click (ms)"], clicks()
    )
