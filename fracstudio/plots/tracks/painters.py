"""The drawing that paints each type of mark."""

from __future__ import annotations

from fracstudio.analyses.fractures.wall import Wall
from fracstudio.kinds.marks import (
    Band,
    Blocks,
    DepthScale,
    Flag,
    Gauge,
    Line,
    Mark,
    Modelled,
    Pennants,
    Photographs,
    PickedDips,
    Pointers,
    Points,
    Scaled,
    Sinusoids,
    Tadpoles,
    Unrolled,
    Volumes,
)
from fracstudio.model.lithology import RockClass, rock_class
from fracstudio.plots.tracks.columns import ColumnDrawing, PennantsDrawing, RockDrawing, plain_class
from fracstudio.plots.tracks.curves import BandDrawing, CurveDrawing, PointsDrawing
from fracstudio.plots.tracks.drawing import Drawing
from fracstudio.plots.tracks.evaluation import FlagDrawing, ModelledDrawing, VolumesDrawing
from fracstudio.plots.tracks.images import ImageDrawing, ImageOverlay, PhotosDrawing
from fracstudio.plots.tracks.marks import AnswersDrawing, DepthDrawing, TadpoleDrawing
from fracstudio.plots.tracks.picks import PicksDrawing
from fracstudio.plots.tracks.scales import Scale, Style
from fracstudio.plots.tracks.sinusoids import SinusoidsDrawing

GAUGE_STYLE = Style(Scale(0, 1), "#5b6b7c", fill="left")


def drawing_of(mark: Mark, style: Style | None, known: tuple[RockClass, ...]) -> Drawing:
    """A mark that is `Scaled` needs a `style`. `known` are the project's classes."""
    match mark:
        case Scaled() if style:
            return _on_scale(mark, style)
        case Unrolled() | Photographs():
            return _picture(mark, known)
        case Flag():
            return FlagDrawing(mark.title, mark.curve, mark.color)
        case Volumes():
            return VolumesDrawing(mark.rock)
        case Gauge():
            return CurveDrawing(mark.curve(), GAUGE_STYLE)
        case Blocks(is_rock=False):
            top, base, codes, labels = mark.beds()
            return ColumnDrawing(mark.title, top, base, codes, [plain_class(each, n) for n, each in enumerate(labels)])
        case Blocks() | Pointers():
            top, base, codes, labels = mark.beds()
            painter = RockDrawing if isinstance(mark, Blocks) else AnswersDrawing
            return painter(mark.title, top, base, codes, [rock_class(label, known) for label in labels])
        case Pennants():
            return PennantsDrawing(mark.title, mark.flags)
        case Tadpoles() | PickedDips() | Sinusoids():
            return _dips(mark)
        case DepthScale():
            return DepthDrawing()
    raise TypeError(f"Nothing paints {type(mark).__name__}")


def _picture(mark: Unrolled | Photographs, known: tuple[RockClass, ...]) -> Drawing:
    if isinstance(mark, Photographs):
        return PhotosDrawing(mark.photos, mark.spans())
    overlays = (drawing_of(each, None, known) for each in mark.overlays)
    return ImageDrawing(mark.image, mark.contrast, [each for each in overlays if isinstance(each, ImageOverlay)])


def _dips(mark: Tadpoles | PickedDips | Sinusoids) -> Drawing:
    if isinstance(mark, Sinusoids):
        return SinusoidsDrawing(mark.picks(), Wall(mark.well, mark.stated_diameter))
    return TadpoleDrawing(mark.tadpoles) if isinstance(mark, Tadpoles) else PicksDrawing(mark.picks())


def _on_scale(mark: Scaled, style: Style) -> Drawing:
    match mark:
        case Band():
            return BandDrawing(mark.column, style, mark.within)
        case Modelled():
            return ModelledDrawing(mark.column, mark.measured, style)
        case Points():
            return PointsDrawing(mark.samples.depth, mark.column, style)
        case Line(column=curve):
            return PointsDrawing(curve.depth, curve, style) if style.symbols else CurveDrawing(curve, style)
    raise TypeError(f"Nothing paints {type(mark).__name__}")
