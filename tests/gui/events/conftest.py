from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt

from benchmarks.plane_scenes import Patch, Scene, sample
from fracstudio.analyses.planes import make_plane
from fracstudio.model.catalog import Catalog, Stage
from fracstudio.model.table import Column, Table
from tests.gui import hands


@pytest.fixture(scope="session")
def catalog():
    """Two fractures 200 m apart, the western one first, in map coordinates."""
    patches = [Patch((0, 0, 0), 20, 80, 120, 60, 300), Patch((200, 0, 0), 20, 80, 120, 60, 200, ((9000, 12000),))]
    table = sample(Scene(patches, (2, 2, 2), 0.05), np.random.default_rng(0))
    rows = np.arange(len(table))
    catalog = Catalog(
        "Job",
        xyz=table[["x", "y", "z"]].to_numpy() + np.array([512_000, 6_100_000, -2400]),
        time=table["time"].to_numpy(),
        table=Table((Column("magnitude", np.linspace(-2, 0, len(rows))),)),
        stages=(Stage("1", 0), Stage("2", 9000)),
        source_rows=rows,
        source_count=len(rows),
    )
    return replace(catalog, planes=tuple(make_plane(catalog, rows[table["plane"] == k], f"P{k + 1}") for k in (0, 1)))


@pytest.fixture
def show_catalog(bench, qtbot):
    """`show_catalog(catalog)` gives the Events panel, once it is known whether OpenGL works."""

    def show(catalog):
        bench.document.edit("Set up", catalog)
        bench.selection.select(catalog.id)
        bench.docks.show("events")
        panel = bench.docks.all["events"].content()
        qtbot.waitUntil(lambda: panel.scene.probe.works is not None, timeout=60_000)
        qtbot.wait(30)
        return panel

    return show


@pytest.fixture
def panel(show_catalog, catalog):
    return show_catalog(catalog)


@pytest.fixture
def drag(qtbot):
    def along(widget, points, modifier=Qt.KeyboardModifier.NoModifier, release=True):
        points = [QPoint(round(x), round(y)) for x, y in points]
        hands.drag(qtbot, widget, *points, modifier=modifier, release=release)

    return along


@pytest.fixture
def press(qtbot):
    """`press(widget, key)` types a shortcut there."""

    def key(widget, key):
        widget.activateWindow()
        widget.setFocus()
        qtbot.waitUntil(widget.hasFocus)
        qtbot.keyClick(widget, key)

    return key
