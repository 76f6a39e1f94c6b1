from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

import fracstudio as fs
from fracstudio.model.logs import Curve
from fracstudio.model.minerals import MineralVolumes
from fracstudio.model.project import Project
from fracstudio.plots.theme import LIGHT
from fracstudio.plots.tracks.canvas import Canvas
from fracstudio.plots.tracks.depth import DepthAxis, Window
from fracstudio.plots.tracks.evaluation import FlagDrawing, ModelledDrawing, VolumesDrawing
from fracstudio.plots.tracks.scales import Scale, Style
from fracstudio.plots.tracks.track import TrackSet

DEPTH = np.arange(0, 90, 0.1)
WHITE = "#ffffff"


def painted(drawing, printing):
    """A function from a pixel to its colour, on a track 100 wide that shows a metre a pixel."""
    image = QImage(100, 90, QImage.Format.Format_RGB32)
    image.fill(WHITE)
    with QPainter(image) as painter:
        drawing.paint_ground(Canvas(painter, Window(DepthAxis(), 0, 1, 90), 100, LIGHT, printing))
    return lambda x, y: image.pixelColor(x, y).name()


@pytest.mark.parametrize("printing", [False, True])
def test_a_flag_tells_yes_no_and_unknown_apart_and_keeps_a_thin_bed(qapp, printing):
    values = np.repeat([1, 0, np.nan], 300)
    values[455] = 1
    drawing = FlagDrawing("Net pay", Curve("NET_PAY", values, depth=DEPTH), "#ff0000")
    color = painted(drawing, printing)
    assert (color(50, 15), color(50, 40), color(4, 45)) == ("#ff0000", WHITE, "#ff0000")
    hatching = {color(x, 75) for x in range(100)}
    assert len(hatching) > 1 and not hatching & {WHITE, "#ff0000"}
    assert [drawing.reading(depth, 0) for depth in (15, 40, 75)] == ["Net pay: yes", "Net pay: no", "Net pay: unknown"]


@pytest.mark.parametrize("printing", [False, True])
def test_volumes_are_stacked_from_the_left(qapp, printing):
    colors = ("#ff0000", "#00ff00", "#0000ff")
    volumes = np.repeat([[0.2, 0.7, 0.1], [0.6, 0.0, 0.4], [np.nan] * 3], 300, axis=0)
    names = ("Clay", "Quartz", "Water")
    rock = MineralVolumes(
        depth=DEPTH, keys=names, titles=names, colors=colors, patterns=("solid",) * 3, volumes=volumes
    )
    color = painted(VolumesDrawing(rock), printing)
    assert [color(x, 15) for x in (18, 22, 88, 92)] == [colors[0], colors[1], colors[1], colors[2]]
    assert [color(x, 45) for x in (58, 62)] == [colors[0], colors[2]]
    assert color(50, 75) not in (*colors, WHITE)


def test_the_usual_tracks_show_what_pay_rests_on(qapp, demo):
    well = replace(demo.wells[0], intervals=())
    sonic = replace(well.curve("AC"), values=well.curve("AC").in_unit("us/m"), unit="us/m")
    imported = Curve("PHIE", np.full(len(well.depth), 0.1), "v/v", family="porosity", depth=well.depth)
    project = fs.run(Project((well.with_curve(sonic).with_curve(imported),)), "petrophysics", flags_from="imported")
    tracks = TrackSet(project, project.wells[0])
    drawings = {drawing.name: drawing for picture in tracks.pictures for drawing in picture.drawings}
    assert {"PHIE", "PHI_QL", "CPOR", "VSH_QL", "SW_QL", "Volumes", "Net reservoir", "Net pay"} <= drawings.keys()
    modelled = drawings["AC, modelled"]
    assert isinstance(modelled, ModelledDrawing)
    assert np.nanmedian(modelled.values / modelled.measured.values) == pytest.approx(1, abs=0.1)


def test_a_narrow_header_drops_only_the_zero_before_a_decimal_point(qapp, monkeypatch):
    curve, written = Curve("CNL", np.zeros(len(DEPTH)), depth=DEPTH), []
    drawing = ModelledDrawing(curve, curve, Style(Scale(40.5, -0.15), "#ff0000"))
    monkeypatch.setattr(Canvas, "text", lambda _canvas, _box, text, *_, **__: written.append(text))
    image = QImage(20, 40, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        drawing.paint_header(Canvas(painter, Window(DepthAxis(), 0, 1, 40), 20, LIGHT), QRectF(image.rect()))
    assert written[-2:] == ["40.5", "-.15"]
