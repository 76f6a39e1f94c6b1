"""Lithology patterns: a tile of strokes over the class's colour, as a brush for screens and as vectors for print."""

from functools import cache, lru_cache
from math import ceil, floor

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QIcon, QImage, QPainter, QPainterPath, QPen, QPixmap, QTransform

from fracstudio.model.lithology import RockClass
from fracstudio.plots.pens import opaque

TILE = 16
"""The side of a tile in pixels."""

Stroke = tuple[float, ...]
"""The x, y, x, y... of a line through whole pixels of the tile; a single point is a grain."""

_BEDS: tuple[Stroke, ...] = ((-1, 0, 16, 0), (-1, 8, 16, 8))
PATTERNS: dict[str, tuple[Stroke, ...]] = {
    "solid": (),
    "shale": ((1, 2, 6, 2), (9, 6, 14, 6), (1, 10, 6, 10), (9, 14, 14, 14)),
    "siltstone": ((1, 3, 5, 3), (9, 3), (13, 3), (1, 11), (5, 11), (9, 11, 13, 11)),
    "sandstone": ((2, 2), (10, 2), (6, 6), (14, 6), (2, 10), (10, 10), (6, 14), (14, 14)),
    "shaly_sand": ((2, 2), (10, 2), (4, 6, 11, 6), (2, 10), (10, 10), (6, 14), (14, 14)),
    "calcareous": ((1, 6, 7, 6), (4, 2, 4, 6), (12, 4), (4, 12), (9, 14, 15, 14), (12, 10, 12, 14)),
    "limestone": (*_BEDS, (3, 0, 3, 8), (11, 8, 11, 16)),
    "dolomite": (*_BEDS, (6, 0, 2, 8), (14, 8, 10, 16)),
    "marl": ((1, 5, 7, 5), (4, 2, 4, 5), (10, 5, 14, 5), (1, 13, 5, 13), (8, 13, 14, 13), (11, 10, 11, 13)),
    "chalk": (*_BEDS, (3, 4, 3, 8), (11, 12, 11, 16), (11, 4), (3, 12)),
    "tuff": ((1, 2, 4, 6, 7, 2), (9, 10, 12, 14, 15, 10)),
    "anhydrite": ((1, 6, 4, 2, 7, 6), (9, 14, 12, 10, 15, 14)),
    "halite": ((2, 2, 6, 2, 6, 6, 2, 6, 2, 2), (10, 10, 14, 10, 14, 14, 10, 14, 10, 10)),
    "basement": ((1, 4, 7, 4), (4, 1, 4, 7), (9, 12, 15, 12), (12, 9, 12, 15)),
    "hatch": ((-1, 16, 16, -1), (-1, 8, 8, -1), (7, 16, 16, 7)),
}


def ink_on(color: str) -> QColor:
    """Black or white, whichever reads on this colour."""
    ground = QColor(color)
    bright = 0.299 * ground.redF() + 0.587 * ground.greenF() + 0.114 * ground.blueF() > 0.45
    return QColor("#14181c" if bright else "#ffffff")


def brush(rock: RockClass, pixel_ratio: float = 1.0) -> QBrush:
    """The class's colour and pattern, sharp on a screen with this many device pixels to a pixel."""
    if not PATTERNS.get(rock.pattern):
        return QBrush(QColor(rock.color))
    return QBrush(_texture(rock.color, rock.pattern, pixel_ratio))


def icon(rock: RockClass, size: int = 32) -> QIcon:
    made = QIcon()
    for ratio in (1, 2):
        pixmap = QPixmap(size * ratio, size * ratio)
        pixmap.setDevicePixelRatio(ratio)
        with QPainter(pixmap) as painter:
            painter.setPen(QColor(rock.color).darker(160))
            painter.setBrush(brush(rock, ratio))
            painter.drawRect(QRectF(0, 0, size - 1 / ratio, size - 1 / ratio))
        made.addPixmap(pixmap)
    return made


def fill_with_vectors(painter: QPainter, rock: RockClass, boxes: list[QRectF]) -> None:
    """Fill boxes of one width as `brush` would, but with strokes that stay sharp on paper."""
    area = QPainterPath()
    area.setFillRule(Qt.FillRule.WindingFill)
    for box in boxes:
        area.addRect(box)
    fill_area_with_vectors(painter, rock, area, boxes)


def fill_area_with_vectors(painter: QPainter, rock: RockClass, area: QPainterPath, boxes: list[QRectF]) -> None:
    """The pattern is laid only on the rows that `boxes` reach."""
    painter.fillPath(area, QColor(rock.color))
    if area.isEmpty() or not PATTERNS.get(rock.pattern):
        return
    bounds, strokes = area.boundingRect(), QPainterPath()
    for row in {row for box in boxes for row in range(floor(box.top() / TILE), ceil(box.bottom() / TILE))}:
        for column in range(floor(bounds.left() / TILE), ceil(bounds.right() / TILE)):
            strokes.addPath(_tile(rock.pattern, printing=True).translated(column * TILE, row * TILE))
    painter.save()
    painter.setClipPath(area, Qt.ClipOperation.IntersectClip)
    pen = _pen(rock.color, 0.7)
    pen.setColor(opaque(pen.color(), rock.color))
    painter.strokePath(strokes, pen)
    painter.restore()


def _pen(ground: str, width: float) -> QPen:
    ink = ink_on(ground)
    ink.setAlpha(150)
    return QPen(ink, width, c=Qt.PenCapStyle.RoundCap)


@cache
def _tile(pattern: str, printing: bool = False) -> QPainterPath:
    path = QPainterPath()
    for stroke in PATTERNS.get(pattern, ()):
        first, *others = (QPointF(x + 0.5, y + 0.5) for x, y in zip(stroke[::2], stroke[1::2], strict=True))
        if not others and printing:  # With round ends this is a grain too, and a tenth of a circle's size in a PDF.
            others = [first + QPointF(0.5, 0)]
        elif not others:
            path.addEllipse(first, 0.35, 0.35)
        path.moveTo(first)
        for point in others:
            path.lineTo(point)
    return path


@lru_cache(256)
def _texture(color: str, pattern: str, pixel_ratio: float) -> QImage:
    side = round(TILE * pixel_ratio)
    image = QImage(side, side, QImage.Format.Format_RGB32)
    image.fill(QColor(color))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setTransform(QTransform.fromScale(side / TILE, side / TILE))
        painter.strokePath(_tile(pattern), _pen(color, 1))
    image.setDevicePixelRatio(pixel_ratio)
    return image
