from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pyqtgraph as pg
import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from fracstudio.analyses.planes import make_plane
from fracstudio.formatting import number
from fracstudio.model.catalog import Catalog, Stage
from fracstudio.model.frame import Frame
from fracstudio.model.table import Column, Table
from fracstudio.plots.axes import ValueAxis, round_ticks, time_ticks
from fracstudio.plots.events.cloud import Cloud
from fracstudio.plots.events.colouring import COLUMN, choices, colour_by
from fracstudio.plots.events.edge_on import EdgeOn
from fracstudio.plots.events.filters import Filter
from fracstudio.plots.events.painting import plane_opacity
from fracstudio.plots.events.projection import MapPlot, SectionPlot
from fracstudio.plots.events.rose import Rose
from fracstudio.plots.events.stereonet import Stereonet, great_circles, poles
from fracstudio.plots.key import paint_key
from fracstudio.plots.theme import LIGHT, category


def catalog_of(xyz, **fields):
    return Catalog("c", xyz=np.array(xyz, float), source_rows=np.arange(len(xyz)), source_count=len(xyz), **fields)


def dipping_east():
    """Strike 000, dip 45."""
    catalog = catalog_of([(x, y, -x) for x in range(-5, 6) for y in range(-9, 10)])
    return replace(catalog, planes=(make_plane(catalog, np.arange(catalog.size), "P1"),))


def test_planes_keep_their_own_colours_through_edits():
    catalog = dipping_east()
    planes = [replace(catalog.planes[0], name=f"P{n + 1}", id=str(n)) for n in range(30)]

    def colours(planes):
        return {p.id: colour for p, colour in Cloud.of(replace(catalog, planes=tuple(planes)), LIGHT).planes}

    before, after = colours(planes), colours([*planes[1:5], replace(planes[5], name="Fault"), *planes[7:]])
    assert len(set(before.values())) == 30
    assert after.items() < before.items()


@pytest.fixture
def show(qtbot):
    def shown(item):
        qtbot.addWidget(view := pg.GraphicsView(background="w"))
        view.setCentralItem(item)
        view.resize(600, 400)
        view.show()
        qtbot.wait(10)
        return view

    return shown


def test_pole_and_great_circle_of_a_known_plane():
    [plane] = dipping_east().planes
    halfway = np.sqrt(2) * np.sin(np.radians(45 / 2))
    assert poles([plane])[0] == pytest.approx([-halfway, 0])
    assert great_circles([plane])[0, [0, 30, 60]] == pytest.approx(np.array([[0, 1], [halfway, 0], [0, -1]]))


def test_a_petal_holds_both_ends_of_a_strike(show):
    catalog = dipping_east()
    plane = replace(catalog.planes[0], strike=215.0, trend=35.0)
    view = show(rose := Rose(Cloud.of(replace(catalog, planes=(plane,)), LIGHT)))
    for bearing, found in ((35, [plane]), (215, [plane]), (145, [])):
        at = QPointF(*rose.pixels(0.8 * np.array([np.sin(np.radians(bearing)), np.cos(np.radians(bearing))])))
        assert rose.planes_at(at) == found
        assert (view.grab().toImage().pixelColor(at.toPoint()).red() < 128) == bool(found)


def test_the_map_is_in_true_coordinates_at_equal_scale(show):
    catalog = catalog_of([(0, 0, -50), (100, 0, -50), (0, 100, -150)], frame=Frame(east=512_000.0, north=6_100_000.0))
    view = show(plot := MapPlot(Cloud.of(catalog, LIGHT)))
    origin, east, north = plot.event_pixels().T
    assert east - origin == pytest.approx([origin[1] - north[1], 0], abs=0.01)
    assert east[0] > origin[0]
    true = plot.vb.mapToView(QPointF(*east))
    assert (true.x(), true.y()) == pytest.approx((512_100, 6_100_000), abs=0.01)
    assert view.grab().toImage().pixelColor(plot.vb.mapToScene(QPointF(*east)).toPoint()).lightness() < 128


def test_a_section_along_the_dip_shows_the_true_dip_with_depth_down(show):
    plot = SectionPlot(Cloud.of(dipping_east(), LIGHT))
    _view = show(plot)
    assert np.polyfit(*plot.event_pixels(), 1)[0] == pytest.approx(1, abs=1e-3)
    plot.turn_to(270)
    assert np.polyfit(*plot.event_pixels(), 1)[0] == pytest.approx(-1, abs=1e-3)


def test_edge_on_a_flat_plane_is_a_line(show):
    catalog, plots = dipping_east(), EdgeOn()
    _view = show(plots)
    plots.show_plane(Cloud.of(catalog, LIGHT), catalog.planes[0])
    for plot in plots.edges:
        x, y = plot.event_pixels()
        assert np.ptp(y) < 0.01 < 50 < np.ptp(x)
    assert plots.distances.counts.max() == catalog.size


def test_colours_follow_values_and_missing_ones_are_grey():
    columns = Column("misfit", np.array([1, np.nan, 3.0]), "ms"), Column("site", np.array(["b", "", "<a>"], object))
    catalog = catalog_of(np.eye(3), table=Table(columns))
    assert list(choices(catalog)) == ["depth", COLUMN + "misfit", COLUMN + "site"]
    ramp, classes = (colour_by(catalog, key, LIGHT) for key in list(choices(catalog))[1:])
    assert (ramp.title, list(ramp.codes)) == ("misfit (ms)", [1, 0, len(ramp.palette) - 1])
    assert (list(classes.codes), classes.legend) == ([1, 0, 2], (("b", category(0)), ("<a>", category(1))))


def test_thinning_is_even_and_says_so():
    cloud = Cloud.of(catalog_of(np.c_[np.arange(50_000), np.zeros((50_000, 2))]), LIGHT)
    dots = cloud.dots(limit=5000)
    assert np.bincount(dots.rows // 10_000) == pytest.approx(1000, rel=0.1)
    assert dots.note == f"{len(dots.rows):,} of 50,000 drawn"
    assert not cloud.dots(np.arange(50_000) < 4000, limit=5000).note


def test_filters_combine():
    catalog = catalog_of(
        np.zeros((5, 3)),
        time=np.arange(5.0),
        table=Table((Column("magnitude", np.array([1, np.nan, -2, 1, 1])),)),
        stages=(Stage("A", 1), Stage("B", 4)),
    )
    assert Filter().passes(catalog) is None
    assert list(Filter(time=(1, 2)).passes(catalog)) == [0, 1, 1, 0, 0]
    assert list(Filter(limits={"magnitude": (0, 1)}, hidden={"stage": ("B",)}).passes(catalog)) == [1, 0, 0, 1, 0]
    dated = replace(catalog, time=catalog.time + 1.7e9, dated=True, errors=np.outer(np.arange(5.0), (1, 1, 10)))
    chosen = Filter(time=(1.7e9 + 0.5, 1.7e9 + 9), limits={"vertical_error": (None, 30)})
    assert list(chosen.passes(dated)) == [0, 1, 1, 1, 0]
    assert list(map(str, chosen.conditions(dated)))[:2] == ["vertical_error<=30", "time>=2023-11-14T22:13:20.500000"]


def test_only_a_resolved_plane_has_a_pole_and_a_face(qapp):
    catalog = dipping_east()
    [plane] = catalog.planes
    line = replace(plane, name="P2", id="line", verdict="line")
    cloud = Cloud.of(replace(catalog, planes=(line,)), LIGHT)
    net = Stereonet(cloud)
    assert net.planes_at(QPointF(*net.pixels(poles([line])[0]))) == []
    assert [bool(plane_opacity(cloud, each)) for each in (plane, line, replace(plane, support=0.3))] == [1, 0, 0]


def test_the_band_is_the_error_off_the_plane_and_bars_follow_the_selection(show):
    catalog = dipping_east()
    catalog = replace(catalog, errors=np.tile([3.0, 50.0, 4.0], (catalog.size, 1)))
    cloud = Cloud.of(catalog, LIGHT)
    view = show(plots := EdgeOn())
    plots.show_plane(cloud, catalog.planes[0])
    view.grab()
    assert plots.edges[0].band.half_width == pytest.approx(5 / np.sqrt(2))
    assert cloud.barred is None and len(plots.face.cloud.barred[0]) == catalog.planes[0].size


def test_labels_are_round_and_spelt_out():
    assert [text for _, text in round_ticks(6_099_950, 6_100_120, 4)] == ["6099950", "6100000", "6100050", "6100100"]
    assert [text for _, text in round_ticks(-0.021, 0.03, 3)] == ["-0.02", "0.00", "0.02"]
    assert [number(value) for value in (12345.6, 0.012345, 100, 0)] == ["12,346", "0.0123", "100", "0"]
    assert time_ticks(0, 86400, True, 2) == ((0, "01-01 00:00"), (0.5, "01-01 12:00"), (1, "01-02 00:00"))
    assert [text for _, text in time_ticks(0, 0.5, False, 3)] == ["0.0 s", "0.2 s", "0.4 s"]


def test_a_pan_is_painted_once(qtbot):
    plot, view = MapPlot(Cloud.of(dipping_east(), LIGHT)), pg.GraphicsView()
    qtbot.addWidget(view)
    view.setCentralItem(plot)
    with qtbot.waitExposed(view):
        view.show()
    qtbot.wait(50)
    frames = []
    view.scene().sigPrepareForPaint.connect(lambda: frames.append(plot.vb.viewRect()))
    plot.vb.translateBy(x=0.01)
    qtbot.waitUntil(lambda: bool(frames))
    qtbot.wait(50)
    assert frames == [plot.vb.viewRect()]


def test_edge_on_plots_leave_out_the_stimulated_volume(show):
    catalog, plots = dipping_east(), EdgeOn()
    _view = show(plots)
    plots.show_plane(Cloud.of(catalog, LIGHT), catalog.planes[0])
    assert not any(plot.cloud.with_body for plot in plots.projections)


def test_an_empty_rose_counts_no_petal(show):
    _view = show(rose := Rose())
    rose.show_cloud(Cloud.of(catalog_of(np.eye(3)), LIGHT))
    with QPainter(_image := QImage(99, 99, QImage.Format.Format_RGB32)) as painter:
        assert rose.paint_face(painter, LIGHT) == "no plane"


@pytest.mark.parametrize(("key", "is_high_on_top"), [("depth", False), (COLUMN + "magnitude", True)])
def test_a_colour_bar_rises_but_for_depth(qapp, key, is_high_on_top):
    catalog = catalog_of(np.eye(3), table=Table((Column("magnitude", np.arange(3.0)),)))
    with QPainter(image := QImage(150, 300, QImage.Format.Format_RGB32)) as painter:
        paint_key(painter, QRectF(image.rect()), SimpleNamespace(colouring=colour_by(catalog, key, LIGHT), theme=LIGHT))
    top, bottom = (image.pixelColor(15, y).lightness() for y in (35, 240))
    assert (top > bottom) == is_high_on_top


@pytest.mark.parametrize(("low", "high"), [(0.9, 19.9), (-1.9, 1.9), (-4.9, 4.9), (2401, 2439)])
def test_a_short_axis_has_more_than_one_number(qapp, low, high):
    assert 2 <= len(ValueAxis("left").marks(low, high, 70)) <= 5
