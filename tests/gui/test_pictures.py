"""Core photographs and image logs in the window and the report."""

import threading
from dataclasses import replace

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QComboBox

import fracstudio as fs
from fracstudio.analyses.lithology.analysis import ANALYSIS as LITHOLOGY
from fracstudio.analyses.lithology.labelling import Labelling
from fracstudio.demo.images import with_images
from fracstudio.formats.images.log_tiles import image_log
from fracstudio.formats.images.photo_tiles import photo_raster
from fracstudio.gui.importing.box_marks import BoxMarks
from fracstudio.gui.importing.preview import Preview
from fracstudio.gui.labelling.dialog import open_dialog
from fracstudio.gui.selection import Part
from fracstudio.kinds.images import core_photos, has_core, image_logs
from fracstudio.model.images import CoreColumn, CorePhotos
from fracstudio.model.logs import Curve
from fracstudio.model.project import Project
from fracstudio.model.well import Well
from fracstudio.plots.tracks.tiles import Tiles, tiles
from fracstudio.plots.tracks.view import TrackView
from tests.gui.hands import drag

LEFT = Qt.MouseButton.LeftButton
RED, BLUE = (220, 20, 20), (20, 20, 220)


@pytest.fixture(scope="module")
def well():
    """Core that turns from red to blue at 101 m, with a gap below; an image that is dark in the east below 105 m."""
    pixels = np.repeat(np.array([[RED], [BLUE]], np.uint8), 1000, axis=0).repeat(100, axis=1)
    columns = tuple(CoreColumn(top, top + 2, photo_raster(pixels), "a.jpg") for top in (100, 103))
    depth, values = np.arange(100, 110, 0.005), np.random.default_rng(0).uniform(9, 10, (2000, 72))
    values[1000:, 9:27] = 1
    return Well("A-1", extras=(CorePhotos("Core photos", columns), image_log("IMG", depth, values.__getitem__)))


@pytest.fixture
def colour(qtbot):
    def at(view, x, depth):
        for _ in range(2):
            picture = view.viewport().grab().toImage()
            qtbot.waitUntil(lambda: tiles().is_idle)
        return picture.pixelColor(round(x), round(view.y_of(depth))).getRgb()[:3]

    return at


def test_pictures_lie_at_their_depths_and_angles(qtbot, colour, well):
    view = TrackView()
    qtbot.addWidget(view)
    view.show()
    view.show_well(Project((well,)), well)
    qtbot.waitExposed(view)
    (static, left, width), _dynamic = view.image_tracks()
    middle = view.edges[1:3].mean()
    for top, base in ((100, 110), (100.7, 101.3)):
        view.show_depths(top, base)
        near = (base - top) / 100
        assert colour(view, middle, 101 - near) == pytest.approx(RED, abs=12)
        assert colour(view, middle, 101 + near) == pytest.approx(BLUE, abs=12)
    # A tenth of a metre of core is as wide as it is long.
    half = (view.y_of(101.1) - view.y_of(101)) / 2
    assert colour(view, middle + half - 3, 101.1)[0] < 60 < colour(view, middle + half + 3, 101.1)[0]
    view.fit()
    assert colour(view, middle, 102.5) == (255, 255, 255)
    assert sum(colour(view, left + width / 4, 107)) < 150 < sum(colour(view, left + width * 3 / 4, 107))
    assert view.image_at(QPointF(left + width / 4, view.y_of(107))) == (static, pytest.approx(107), pytest.approx(90))


def test_tiles_are_not_idle_until_the_views_have_heard_of_them(qtbot):
    own, decoded = Tiles(), threading.Event()
    own.ask("tile", lambda: decoded.set() or QImage())
    assert decoded.wait(60)
    own.stop()  # The thread has ended, and the window has not yet had a turn.
    assert not own.is_idle
    with qtbot.waitSignal(own.arrived):
        pass
    assert own.is_idle


def test_the_user_says_where_an_image_starts(bench, settle, well):
    bench.document.edit("Set up", Project((well,)))
    bench.selection.select(well.id, Part("image", "IMG"))
    bench.docks.show("properties")
    settle(bench)
    box = next(each for each in bench.findChildren(QComboBox, "reference") if each.isVisible())
    box.setCurrentIndex(1)
    box.activated.emit(1)
    assert image_logs(bench.project.wells[0])[0].reference == "high side"


def test_the_report_prints_them(qapp, well, tmp_path):
    fs.write_report(Project((well,)), tmp_path / "a.pdf")
    pages = [
        np.asarray(page.render().to_pil().convert("RGB"), int) for page in pypdfium2.PdfDocument(tmp_path / "a.pdf")
    ]
    for wanted in (RED, BLUE, (232, 150, 30)):
        assert sum(np.count_nonzero(np.abs(page - wanted).max(axis=2) < 40) for page in pages) > 500


def test_one_box_is_marked_for_all(bench, qtbot, settle, demo, tmp_path):
    box = np.full((300, 900, 3), 255, np.uint8)
    box[40:130, 50:850], box[170:260, 50:850] = RED, BLUE
    for top in (2450, 2452, 2454):
        Image.fromarray(box).save(tmp_path / f"{top}-{top + 2}m.png")
    (tmp_path / "2456-2458m.png").write_bytes(b"\x89PNG")
    bench.document.edit("Set up", Project(demo.wells[:1]))
    bench.importer(sorted(tmp_path.glob("*.png")))
    settle(bench)
    preview = bench.findChild(Preview)
    assert not preview.accepter.isEnabled()
    qtbot.mouseClick(preview.page.mark, LEFT)
    settle(bench)
    marks = preview.findChild(BoxMarks)
    frame = marks.view.frame
    for top in (45, 175):
        start, end = (
            (frame.topLeft() + QPointF(x, y) * frame.width() / 900).toPoint() for x, y in ((55, top), (845, top + 80))
        )
        drag(qtbot, marks.view, start, end)
    assert marks.view.captions == ["2450.00", "2451.00"]
    qtbot.mouseClick(marks.accepter, LEFT)
    settle(bench)
    qtbot.mouseClick(preview.accepter, LEFT)
    settle(bench)
    (well,) = bench.project.wells
    assert core_photos(well)[0].spans[:, 0] == pytest.approx(range(2450, 2456), abs=0.005)
    assert any("2456-2458m.png" in each.text() for each in bench.banner.findChildren(type(preview.tally)))
    bench.document.undo_stack.undo()
    assert not bench.project.wells[0].extras


@pytest.mark.parametrize("strategy", ["depth-aware", "alcl"])
def test_labelling_shows_the_core_and_can_keep_to_it(bench, qtbot, settle, demo, strategy):
    well = with_images(demo.wells[0]).with_choices("lithology", {"strategy": strategy})
    bench.document.edit("Set up", Project((well,)))
    dialog = open_dialog(bench)
    dialog.start()
    settle(bench)
    page = dialog.page
    qtbot.mouseClick(page.core.cored_only, LEFT, pos=QPoint(8, 8))
    settle(bench)
    for _ in range(6):
        depth = page.question.top
        assert has_core(well, np.array([depth])).all()
        assert page.core.view.depths == pytest.approx((depth - 0.2, depth + 0.2))
        qtbot.mouseClick(page.classes.buttons[page.labelling.description[np.searchsorted(well.depth, depth)]], LEFT)
    answers, examples = bench.project.wells[0].answers, page.core.examples
    assert {kind.name for kind, _ in examples.rows} == {answer.label for answer in answers}
    examples.grab()
    box, depth = examples.boxes[0]
    qtbot.mouseClick(examples, LEFT, pos=box.center().toPoint())
    assert np.mean(page.core.view.depths) == pytest.approx(depth)
    dialog.accept()
    # Where questions were asked changes nothing that the same answers give.
    labelled = bench.project.wells[0]
    plain = fs.run(Project((replace(labelled, extras=(), results=()),)), "lithology").wells[0]
    assert np.array_equal(*(each.result("lithology").outputs[0].codes for each in (labelled, plain)))


def test_no_seam_shows_between_tiles(qtbot, colour):
    """The image turns from dark to light just where its second tile starts."""
    values = np.repeat([1.0, 9.0], 512)[:, None] * np.ones(72)
    well = Well("A-1", extras=(image_log("IMG", 100.005 + 0.01 * np.arange(1024), values.__getitem__),))
    view = TrackView()
    qtbot.addWidget(view)
    view.show()
    view.show_well(Project((well,)), well)
    qtbot.waitExposed(view)
    view.show_depths(105.0, 105.24)
    _, left, width = view.image_tracks()[0]
    light = [sum(colour(view, left + width / 3, 105.12 + away)) for away in (-0.01, -0.002, 0.002, 0.01)]
    assert np.diff(light).min() > 20


def test_the_report_gives_core_a_page_at_a_large_scale(qapp, well, tmp_path):
    depth = np.arange(0, 400.0)
    logged = replace(well, curves=(Curve("GR", 70 + 30 * np.sin(depth), "API", family="gr", depth=depth),))
    fs.write_report(Project((logged,)), tmp_path / "a.pdf")
    pages = [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(tmp_path / "a.pdf")]
    assert any("Core, 100 to 105 m" in page and "1:20" in page.split() for page in pages)


def test_questions_keep_to_the_core_where_photographs_are_the_only_record(demo):
    described = with_images(demo.wells[0])
    curves = tuple(curve for curve in described.curves if curve.family != "lithology")
    well = replace(described, curves=curves, intervals=())
    project = Project((well,))
    assert not LITHOLOGY.settings_for(Project((described,)), described).cored_only
    settings = LITHOLOGY.settings_for(project, well)
    assert has_core(well, np.array([Labelling(project, well, settings).question().top])).all()
    assert Labelling(project, well, replace(settings, top=2500.0)).question().top >= 2500
