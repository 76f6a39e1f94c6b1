"""What the tracks look like, judged by their pixels."""

from dataclasses import replace

import numpy as np
import pyqtgraph as pg
import pytest
from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QWheelEvent

import fracstudio as fs
from fracstudio.analyses.pay.calls import LEGEND
from fracstudio.lengths import prefer_unit
from fracstudio.model.intervals import Intervals
from fracstudio.model.layout import Entry, Track
from fracstudio.model.lithology import RockClass, usual_classes
from fracstudio.model.logs import Curve, Samples
from fracstudio.model.path import WellPath
from fracstudio.model.project import Project
from fracstudio.model.results import BandCurve, ClassLog, Flags, LegendEntry, Result
from fracstudio.model.table import Column, Table
from fracstudio.model.well import Well
from fracstudio.model.zones import Top
from fracstudio.plots import patterns
from fracstudio.plots.tracks.depth import DepthAxis
from fracstudio.plots.tracks.sheet import LogSheet
from fracstudio.plots.tracks.track import TrackPicture
from fracstudio.plots.tracks.view import TrackView

RED = "#ff0000"
DEPTH = np.arange(1000, 1100.01, 0.1)


def matching(image, color, within=40):
    image = image.convertToFormat(QImage.Format.Format_RGBX8888)
    pixels = pg.functions.ndarray_from_qimage(image)[..., :3].astype(int)
    return np.abs(pixels - QColor(color).getRgb()[:3]).max(axis=2) <= within


@pytest.fixture
def show(qtbot):
    def shown(well, *entries, project=None):
        qtbot.addWidget(view := TrackView())
        view.resize(376, 500)
        view.show_well(project or Project((well,)), well, (Track("", entries),) if entries else None)
        view.show()
        qtbot.waitExposed(view)
        return view

    return shown


def across(view, depth, color, within=40):
    """The shares of the last track's width at which a colour is found within a pixel of a depth."""
    y, (left, right) = round(view.y_of(depth)), view.edges[-2:].astype(int)
    found = matching(view.viewport().grab().toImage(), color, within)[y - 1 : y + 2, left:right]
    return np.flatnonzero(found.any(axis=0)) / (right - left)


def turn_wheel(view, notches, modifier=Qt.KeyboardModifier.NoModifier, at=(150, 300)):
    place, turn = QPointF(*at), QPoint(0, 120 * notches)
    view.wheelEvent(
        QWheelEvent(
            place, place, QPoint(), turn, Qt.MouseButton.NoButton, modifier, Qt.ScrollPhase.NoScrollPhase, False
        )
    )


def test_one_spike_in_200000_samples_shows_and_so_does_a_gap(show):
    depth = np.arange(200_000) * 0.01
    values = np.full(len(depth), 10.0)
    values[50_000], values[120_000:123_000] = 90, np.nan
    view = show(Well("W", curves=(Curve("A", values, depth=depth),)), Entry("curve", "A", scale=(0, 100), color=RED))
    assert across(view, 500, RED).max() == pytest.approx(0.9, abs=0.01)
    assert across(view, 700, RED, 140).max() == pytest.approx(0.1, abs=0.01)
    assert not len(across(view, 1215, RED, 140))


def test_the_crossover_is_shaded_between_density_and_neutron(show):
    density = Curve("RHOB", np.where(DEPTH < 1050, 2.15, 2.75), "g/cm3", family="density", depth=DEPTH)
    neutron = Curve("NPHI", np.where(DEPTH < 1020, np.nan, 15), "%", family="neutron", depth=DEPTH)
    view = show(Well("W", curves=(density, neutron)), Entry("curve", "RHOB"), Entry("curve", "NPHI"))
    sand = across(view, 1035.3, "#ffe159", 20)
    assert (sand.min(), sand.max()) == pytest.approx((0.2, 0.5), abs=0.02)
    assert not len(across(view, 1011, "#ffe159", 20))
    assert not len(across(view, 1075, "#ffe159", 20))


def test_samples_are_never_joined(show):
    depth = np.array([1080.0, 1020, 1000, 1100])
    core = Samples("Core", depth, depth, Table((Column("K", np.array([30.0, 70, 0, 0])),)))
    view = show(Well("W", samples=(core,)), Entry("samples", "K", table="Core", scale=(0, 100), color=RED))
    assert across(view, 1020, RED).mean() == pytest.approx(0.7, abs=0.01)
    assert not len(across(view, 1050, RED, 140))


def test_a_prediction_has_its_band_and_its_doubts_where_it_is_shown(show):
    ones = np.ones(len(DEPTH))
    band = BandCurve(
        "P", 50 * ones, depth=DEPTH, low=30 * ones, high=80 * ones, in_range=DEPTH < 1050, bad_hole=DEPTH > 1055,
        shown=Intervals("", "other", np.array([1000.0]), np.array([1070.0])),
    )  # fmt: skip
    well = Well("W").with_result(Result("R", "", (band,), key="r"))
    view = show(well, Entry("curve", well.curve("P").id, scale=(0, 100), color=RED))
    pink = across(view, 1021, "#ffbfbf", 12)
    assert (pink.min(), pink.max()) == pytest.approx((0.3, 0.8), abs=0.02)
    assert [bool(len(across(view, depth, "#e69f00"))) for depth in (1021, 1061, 1081)] == [False, True, False]
    assert not len(across(view, 1081, "#ffbfbf", 12))
    assert view.tracks.reading(1060, 0) == ["P 50 (30 to 80, out of range, bad hole)"]


@pytest.mark.parametrize("kind", ["curve", "classes", "intervals"])
def test_lithology_has_the_projects_colour_and_a_pattern(show, kind):
    sand = DEPTH < 1050
    described = Table((Column("L", np.array(["Sandstone", "mine"], object)),))
    well = Well(
        "W",
        curves=(Curve("L", np.where(sand, 30000.0, 1), family="lithology", depth=DEPTH),),
        intervals=(Intervals("L", "lithology", np.array([1000.0, 1050]), np.array([1050.0, 1100]), described, "L"),),
        results=(Result("R", "", (ClassLog("L", DEPTH, 1 - sand, ("SA", "Mine")),)),),
    )
    view = show(well, Entry(kind, "L"), project=Project((well,), classes=(RockClass("Mine", RED, codes=("1",)),)))
    assert len(across(view, 1075, RED, 0)) > 290
    sandstone = matching(view.viewport().grab().toImage(), "#f5dd5d", 0)[100:200, 60:300]
    assert 0.6 < sandstone.mean() < 0.98
    assert [each.name for each in view.tracks.classes] == ["Sandstone", "Mine"]


def test_every_usual_class_has_its_pattern(qapp):
    assert {each.pattern for each in usual_classes()} <= patterns.PATTERNS.keys()
    assert not patterns.icon(usual_classes()[0]).isNull()


def test_pay_is_flagged_and_layers_without_depths_are_left_out(show):
    ends = np.array([1000, np.nan, 1040, 1080]), np.array([1020, np.nan, 1060, 1100])
    pay = Flags("Pay", "pay", *ends, flags=np.array([1, 1, 0, 2]), legend=LEGEND, score=np.array([0.5, 1, 0.1, np.nan]))
    view = show(Well("W", intervals=(pay,)))
    assert [bool(len(across(view, depth, "#009e73", 0))) for depth in (1005, 1030, 1045)] == [True, False, False]
    assert [view.tracks.reading(depth, 0) for depth in (1005, 1090)] == [
        ["Pay: pay (score 0.50)"],
        ["Pay: unclassified"],
    ]


def test_shale_is_not_flagged_as_water_is(show, demo):
    project = fs.run(demo, "pay", on="SYN-1")
    well = project.wells[0]
    (pay,) = well.outputs(Flags)
    view = show(well, Entry("intervals", pay.name), project=project)
    for label, is_blue in (("water", True), ("shale", False)):
        row = np.argmax((pay.base - pay.top) * (pay.labels == label))
        view.show_depths(pay.top[row], pay.base[row])
        assert bool(len(across(view, (pay.top[row] + pay.base[row]) / 2, "#56a0d3", 0))) == is_blue
    assert {"not pay", "not reservoir"} <= {each.name for each in view.tracks.classes}


def test_a_well_with_only_a_path_spans_it(show):
    path = WellPath(np.array([0, 900.0]), np.array([[0, 0, 0], [0, 0, -900.0]]))
    assert show(Well("W", path=path)).depths == pytest.approx((0, 900))


def test_the_wheel_scrolls_and_with_ctrl_zooms_about_the_pointer(show, demo):
    view = show(demo.wells[0])
    under, (first, last) = view.depth_at(QPointF(150, 300)), view.depths
    turn_wheel(view, 6, Qt.KeyboardModifier.ControlModifier)
    top, base = view.depths
    assert base - top < (last - first) / 5
    assert view.depth_at(QPointF(150, 300)) == pytest.approx(under, abs=0.5)
    turn_wheel(view, -1)
    assert view.depths[0] > top
    assert np.diff(view.depths) == pytest.approx(base - top)
    turn_wheel(view, -500)
    assert view.depths[1] == pytest.approx(last)


def test_the_overview_and_the_keys_move_the_view(show, demo, qtbot):
    view = show(demo.wells[0])
    first, last = view.depths
    view.show_depths(first, first + 20)
    qtbot.mouseClick(view.overview, Qt.MouseButton.LeftButton, pos=view.overview.rect().center())
    assert np.mean(view.depths) == pytest.approx((first + last) / 2, abs=1)
    qtbot.keyClick(view, Qt.Key.Key_End)
    assert view.depths == pytest.approx((last - 20, last))


def test_a_true_scale_outlasts_resizing_and_a_change_of_unit(show, demo, qtbot):
    view = show(demo.wells[0])
    view.set_ratio(200)
    view.resize(500, 640)
    prefer_unit("ft")
    view.show_well(demo, demo.wells[0])
    assert view.axis.unit == "ft"
    millimetres = (view.y_of(2510) - view.y_of(2500)) / view.screen().physicalDotsPerInchY() * 25.4
    assert millimetres == pytest.approx(50)


def test_a_highlight_repaints_no_track(show, demo, qtbot, monkeypatch):
    view = show(demo.wells[0])
    qtbot.wait(20)
    painted = []
    monkeypatch.setattr(TrackPicture, "_paint_edge", lambda *_: painted.append(1))
    view.highlight([(2500, 2510)])
    view.show_well(demo, replace(demo.wells[0], name="Renamed"))
    view.viewport().repaint()
    assert not painted
    view.zoom(0.5)
    view.viewport().repaint()
    assert painted


@pytest.mark.parametrize(
    "well",
    [
        Well("Nothing"),
        Well("Tops", tops=(Top("<b>A", 5.0),)),
        Well("One sample", curves=(Curve("A", np.ones(1), depth=np.ones(1)),)),
        Well(
            "Flags",
            curves=(Curve("A", DEPTH > 1050, depth=DEPTH), Curve("B", np.full(len(DEPTH), np.inf), depth=DEPTH)),
        ),
    ],
    ids=lambda well: well.name,
)
def test_bare_wells_are_drawn(show, well):
    view = show(well)
    assert view.depths[0] < view.depths[1]
    assert not matching(view.grab().toImage(), "#ffffff", 0).all()


@pytest.mark.parametrize(("unit", "metres"), [("m", 1), ("ft", 0.3048)])
def test_on_paper_ten_metres_at_1_to_200_are_50_mm(qapp, unit, metres):
    table = Table((Column("L", np.array(["SH", "Mine", "SH"], object)),))
    beds = Intervals("L", "lithology", np.array([0.0, 5, 15]) / metres, np.array([5.0, 15, 90]) / metres, table, "L")
    well = Well("井 1", depth_unit=unit, intervals=(beds,))
    sheet = LogSheet(Project((well,), classes=(RockClass("Mine", RED),)), well)
    page = QImage(400, 800, QImage.Format.Format_RGB32)
    page.fill(QColor("white"))
    with QPainter(page) as painter:
        reached = sheet.paint(painter, QRectF(page.rect()), 0, 200, per_mm=4)
    header = int(4 * sheet.header_mm)
    assert matching(page, RED)[header:, 100].sum() == pytest.approx(200, abs=1)
    assert reached * metres == pytest.approx((200 - sheet.header_mm) / 5)
    assert sheet.legend_height(10) == 2 * sheet.legend_height(100) > 0


def test_depths_are_shown_from_a_top_in_any_unit():
    well = Well("W", depth_unit="ft", tops=(Top("Hugin", 5300.0),))
    axis = DepthAxis.of(well, "m", datum="hugin")
    assert (axis.shown(5300), axis.shown(5400)) == pytest.approx((0, 30.48))


def test_flags_are_drawn_by_their_own_legend(show):
    legend = (LegendEntry("ductile", "#0000ff"), LegendEntry("brittle", RED, bold=True))
    ends = np.array([1000.0, 1050]), np.array([1050.0, 1100])
    flags = Flags("Brittle", "other", *ends, flags=np.array([1, 0]), legend=legend, score=np.full(2, np.nan))
    view = show(Well("W", intervals=(flags,)))
    assert across(view, 1010, RED).max() == pytest.approx(0.3, abs=0.02)
    assert across(view, 1060, "#0000ff").max() == pytest.approx(0.15, abs=0.02)
    assert [each.name for each in view.tracks.classes] == ["ductile", "brittle"]
