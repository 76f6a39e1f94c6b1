import sys
from dataclasses import replace

import numpy as np
import pyqtgraph as pg
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QImage

from fracstudio import child
from fracstudio.gui import dialogs
from fracstudio.gui.events import time_bar, view3d
from fracstudio.gui.events.opengl import OpenGLProbe
from fracstudio.gui.events.pictures import picture_of
from fracstudio.model.catalog import Catalog
from fracstudio.model.frame import Frame
from fracstudio.model.path import WellPath
from fracstudio.model.well import Well
from fracstudio.plots.theme import category


def rgb_of(image):
    image = image.convertToFormat(QImage.Format.Format_RGBX8888)
    return pg.functions.ndarray_from_qimage(image)[..., :3].astype(int)


def share_in_colour(view, rows, colour):
    """Of some events, those whose pixel on the screen itself has about this colour."""
    corner = view.mapTo(view.window(), QPoint())
    screen = rgb_of(view.screen().grabWindow(view.window().winId()).toImage())
    x, y = view.event_pixels()[:, rows].astype(int)
    return (np.abs(screen[y + corner.y(), x + corner.x()] - QColor(colour).getRgb()[:3]).max(axis=1) < 70).mean()


def bare(xyz, **fields):
    return Catalog("Bare", xyz=xyz, source_rows=np.arange(len(xyz)), source_count=len(xyz), **fields)


def test_the_3d_view_draws_and_turns_docked_and_floated(bench, panel, catalog, qtbot, drag):
    view, dock = panel.views.view3d, bench.docks.all["events"]
    assert view, "The test display needs OpenGL."
    for floating in (False, True, False):
        dock.setFloating(floating)
        bench.docks.show("events")
        qtbot.waitExposed(view.window())
        before = view.camera.azimuth
        drag(view, [(100, 100), (110, 100), (125, 100)])
        assert (view.camera.azimuth - before) % 360 == pytest.approx(10)
        for number, plane in enumerate(catalog.planes):
            qtbot.waitUntil(lambda p=plane, n=number: bool(share_in_colour(view, p.members, category(n)) > 0.7))
        assert share_in_colour(view, catalog.planes[0].members, category(1)) < 0.1


def test_zoomed_in_the_box_and_its_labels_stay_in_view(panel):
    view = panel.views.view3d
    view.move_camera(view.camera.zoomed(12, np.array([60.0, 20.0])))
    x, y = view._pixels(view._box(view.cloud).grid()).T
    assert 0 < x.min() < x.max() < view.width()
    assert 0 < y.min() < y.max() < view.height()
    assert np.ptp(y) > view.height() / 4


def test_keys_look_down_and_along_strike(bench, panel, catalog, press):
    view, plane = panel.views.view3d, catalog.planes[0]
    press(view, Qt.Key.Key_M)
    x, y = view.event_pixels()
    scale = view.camera.scale
    assert (np.polyfit(catalog.xyz[:, 0], x, 1)[0], np.polyfit(catalog.xyz[:, 1], y, 1)[0]) == pytest.approx(
        (scale, -scale)
    )
    press(view, Qt.Key.Key_S)
    assert "Select a plane" in bench.banner.text
    bench.selection.select_planes([plane.id])
    press(view, Qt.Key.Key_S)
    thinnest = np.sqrt(np.linalg.eigvalsh(np.cov(view.event_pixels()[:, plane.members]))[0])
    assert thinnest / view.camera.scale == pytest.approx(plane.thickness, rel=0.02)


def test_the_event_under_the_pointer_is_described_and_a_click_selects_its_plane(bench, panel, catalog, qtbot):
    view, plane = panel.views.view3d, catalog.planes[1]
    x, y = view.event_pixels()[:, plane.members]
    at = QPoint(round(x.max()), round(y[x.argmax()]))
    qtbot.mouseClick(view, Qt.MouseButton.LeftButton, pos=at)
    assert bench.selection.plane_ids == (plane.id,)
    qtbot.mouseMove(view, at + QPoint(1, 0))
    qtbot.waitUntil(lambda: "from P2" in bench.statusBar().currentMessage())
    assert "east 5122" in bench.statusBar().currentMessage()
    qtbot.mouseClick(view, Qt.MouseButton.LeftButton, pos=QPoint(3, 3))
    assert bench.selection.plane_ids == ()
    qtbot.mouseClick(view, Qt.MouseButton.RightButton, pos=at)
    assert panel.commands.menu.isVisible()
    panel.commands.menu.close()


def test_a_thinned_cloud_is_lassoed_and_saved_whole(show_catalog, drag, monkeypatch):
    monkeypatch.setattr(view3d, "FEWEST", 100)
    monkeypatch.setattr(view3d, "BUDGET", 0)
    panel = show_catalog(bare(np.random.default_rng(0).uniform(size=(3000, 3))))
    view = panel.views.view3d
    view.repaint()
    assert len(view.dots.rows) < 150
    assert view.dots.note.endswith("of 3,000 drawn")
    picture = picture_of(panel.views)
    x, y = (view.event_pixels() * picture.devicePixelRatio()).astype(int)
    assert (np.ptp(rgb_of(picture)[y, x], axis=1) > 25).mean() > 0.95
    right, bottom = view.width() - 1, view.height() - 1
    drag(view, [(1, 1), (right, 1), (right, bottom), (1, bottom)], Qt.KeyboardModifier.ShiftModifier)
    assert len(panel.scene.lassoed) == 3000


def test_without_opengl_map_and_section_do_the_job(show_catalog, catalog, qtbot, monkeypatch, tmp_path):
    monkeypatch.setattr(OpenGLProbe, "works", None)
    monkeypatch.setattr(child, "command", lambda *_: [sys.executable, "-c", "import os; os._exit(139)"])
    monkeypatch.setattr(dialogs, "ask_save_path", lambda *_: tmp_path / "events.png")
    panel = show_catalog(catalog)
    assert panel.views.view3d is None
    assert not panel.layouts["3d"].isEnabled()
    next(action for action in panel.tools.actions() if action.text() == "Save picture…").trigger()
    qtbot.waitUntil((tmp_path / "events.png").exists)
    for half in np.array_split(rgb_of(QImage(str(tmp_path / "events.png"))), 2, axis=1):
        assert (np.abs(half - QColor(category(1)).getRgb()[:3]).max(axis=2) < 40).sum() > 1000


def test_feet_reach_every_view_and_no_stored_value(bench, panel, catalog, qtbot):
    panel.views.arrange("all")
    panel.scene.set(colour_key="depth")
    panel.scene.choose([catalog.planes[0].id])
    bench.docks.show("planes")
    before, model = bench.project, bench.docks.all["planes"].content().model
    bench.set_length_unit("ft")
    qtbot.wait(30)
    axis, view = panel.views.section.getAxis("left"), panel.views.view3d
    assert (axis.labelText, view.cloud.colouring.title) == ("Depth (ft)", "Depth (ft)")
    assert axis.marks(2430, 2445, 100)[8000 * 0.3048] == "8000"
    assert all(7700 < float(text) < 8050 for _, text in view._box(view.cloud).ticks[2])
    column = model.table.names.index("Length as located")
    assert model.headerData(column, Qt.Orientation.Horizontal) == "Length as located (ft)"
    assert float(model.index(0, column).data()) == round(catalog.planes[0].length / 0.3048)
    assert model.table["Length as located"].unit == "m"
    panel.scene.describe(0)
    assert f"depth {-catalog.xyz[0, 2] / 0.3048:.1f} ft" in bench.statusBar().currentMessage()
    assert bench.project is before


def test_filters_and_playback(panel, catalog, qtbot, monkeypatch):
    def shown():
        return panel.scene.cloud.dots().rows

    panel.filters.aboutToShow.emit()
    panel.filters.quantity.setCurrentText("Stage")
    panel.filters.names.item(0).setCheckState(Qt.CheckState.Unchecked)
    assert set(shown()) == set(np.flatnonzero(catalog.time >= 9000))
    assert [plane.name for plane, _ in panel.scene.cloud.faces] == ["P2"]
    panel.filters.quantity.setCurrentText("Magnitude")
    qtbot.keyClicks(panel.filters.least, "-0,2")
    qtbot.keyClick(panel.filters.least, Qt.Key.Key_Return)
    assert set(shown()) == set(np.flatnonzero(catalog.magnitude >= -0.2))
    panel.filters.actions()[-1].trigger()
    counts = []
    monkeypatch.setattr(time_bar, "PLAY_MS", 10**9)
    panel.scene.changed.connect(lambda: counts.append(len(shown())))
    panel.time_bar.play.click()
    qtbot.waitUntil(lambda: bool(counts))
    monkeypatch.setattr(time_bar, "PLAY_MS", 200)
    qtbot.waitUntil(lambda: not panel.time_bar.play.isChecked())
    assert counts == sorted(counts)
    assert (counts[0], counts[-1]) == (1, catalog.size)


def test_one_well_is_placed_at_a_click_but_not_beside_a_core(bench, panel, catalog, monkeypatch, show_catalog):
    asked = []
    monkeypatch.setattr("fracstudio.gui.events.events_panel.place_well", lambda _bench, *ids: asked.append(ids))
    bench.document.edit(
        "Add", well := Well("W-1", path=WellPath(np.array([0, 9.0]), np.array([[0, 0, 0], [0, 0, -9.0]])))
    )
    panel.tools.widgetForAction(panel.place_wells).click()
    assert asked == [(well.id, catalog.id)]
    assert not show_catalog(bare(0.05 * np.random.default_rng(0).random((50, 3)))).place_wells.isVisible()


def test_a_well_is_drawn_once_it_is_placed(bench, panel, catalog):
    path = WellPath(np.array([0, 2500.0]), np.array([[512_100, 6_100_000, 0], [512_100, 6_100_000, -2500.0]]))
    bench.document.edit("Add", well := Well("W-1", path=path))
    assert panel.place_wells.isVisible()
    assert not panel.scene.cloud.wells
    frame = Frame(east=0.0, north=0.0, datum="KB")
    for subject in (well, catalog):
        bench.document.edit("Place", replace(subject, frame=frame))
    assert not panel.place_wells.isVisible()
    assert [name for name, _ in panel.scene.cloud.wells] == ["W-1"]


@pytest.mark.filterwarnings("error")
def test_odd_catalogs_are_drawn_in_every_view(show_catalog, bench):
    line = np.outer(np.arange(9.0), (0, 0, 1))
    for catalog in (
        bare(np.zeros((1, 3)), time=np.zeros(1), dated=True),
        bare(np.ones((9, 3)), time=np.full(9, np.nan)),
        bare(line, time=np.r_[np.nan, np.arange(8) * 1e8], dated=True),
    ):
        panel = show_catalog(catalog)
        panel.views.arrange("all")
        assert np.isfinite(panel.views.view3d.event_pixels()).all()
        assert not picture_of(panel.views).isNull()
    panel.scene.set(lassoed=np.arange(9))
    panel.commands.new.trigger()
    for key in ("planes", "edge_on", "stereonet"):
        bench.docks.show(key)
        assert not bench.grab().isNull()
    assert bench.selection.catalog.planes[0].verdict == "diffuse"
