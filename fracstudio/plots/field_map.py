"""The map of a field: equal axes, north up, a scale bar, and the wells with their paths and names."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import lru_cache
from math import ceil

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPainterPath, QPen, QPixmap

from fracstudio.analyses.field.plan import Plan
from fracstudio.analyses.matching import Measure
from fracstudio.formatting import number
from fracstudio.messages import joined, shortened, tr
from fracstudio.model.coordinates import north_of
from fracstudio.model.frame import Frame
from fracstudio.model.table import Column
from fracstudio.plots.axes import paint_scale_bar
from fracstudio.plots.colouring import Colouring, by_number
from fracstudio.plots.key import KeyItem
from fracstudio.plots.pens import font, paint_lasso, pen, polygon, rgb, sharpness, text_box, tinted, write
from fracstudio.plots.pixel_plot import FittedPlot
from fracstudio.plots.theme import LIGHT, Theme, category

REACH = 9.0
"""Pixels within which a click is on a well."""
CORRIDOR = 20.0
"""Pixels on either side of a drawn line within which wells join the section."""
MANY_WELLS = 200
"""With more, the symbols are smaller."""
LONGEST_LABEL, LABEL_HEIGHT = 28, 14
MOST_LABELS = 100
"""With more wells than this in view, only the current one is named. More names would hide the map."""


class FieldMap(FittedPlot):
    def __init__(self, for_print: bool = False) -> None:
        super().__init__()
        self.plan: Plan | None = None
        self.theme = LIGHT
        self.colouring = Colouring("", np.empty(0, np.uint8), np.empty((0, 3)))
        self.labels: list[str] = []
        self.selected: list[int] = []
        """Rows of the plan, with the current well's first."""
        self.is_section = False
        self.sketch = np.empty((0, 2))
        """The corners of a section that is being drawn."""
        self.sketched: list[int] = []
        self.outline = polygon(np.empty((0, 2)))
        """A lasso under way, in pixels."""
        self._for_print = for_print
        self._origin, self._paths, self._events = np.zeros(2), QPainterPath(), [polygon(np.empty((0, 2)))]
        self._named: tuple[object, dict[int, tuple[float, float]]] = None, {}
        self._widths = np.empty(0)
        self._key = KeyItem()
        self.layout.addItem(self._key, 2, 3)
        self.getAxis("bottom").spacing = 110
        self.vb.setAspectLocked()

    def show_plan(self, plan: Plan, theme: Theme, figure: Column | None = None) -> None:
        """`figure` has a value for each of the plan's wells, which colours it and stands beside its name."""
        before, self.plan, self.theme = self.plan, plan, theme
        self.selected, self.sketched, self._named = [], [], (None, {})
        self._colour(plan, figure.as_shown() if figure else None)
        self._widths = np.array(list(map(QFontMetrics(font()).horizontalAdvance, self.labels))) + 2
        # Lines are kept about an origin of their own, since Qt is not exact at the size of UTM coordinates.
        self._origin = plan.heads.mean(axis=0) if plan.wells else np.zeros(2)
        gap = np.full((1, 2), np.nan)
        courses = np.vstack([gap, *(part for path in plan.paths for part in (path - self._origin, gap))])
        self._paths = pg.arrayToQPath(*courses.T, connect="finite") if plan.paths else QPainterPath()
        self._events = [polygon(xy - self._origin) for _, xy in plan.events]
        self.label_axes(theme, self.length_axis("bottom", tr("East")), self.length_axis("left", tr("North")))
        for side in ("bottom", "left"):
            self.showAxis(side, bool(plan.wells))
        if self.is_fitted or not before or not np.array_equal(before.heads, plan.heads):
            self.fit()
        self.redraw()

    def select(self, well_ids: Sequence[str], is_section: bool) -> None:
        rows = {well.id: row for row, well in enumerate(self.plan.wells if self.plan else ())}
        self.selected, self.is_section = [rows[each] for each in well_ids if each in rows], is_section
        self.redraw()

    def fitted_box(self) -> QRectF | None:
        if not (self.plan and self.plan.wells):
            return None
        places = np.vstack([self.plan.heads, *self.plan.paths])
        low, sides = places.min(axis=0), np.ptp(places, axis=0)
        margin = 0.1 * (sides.max() or 1000)
        return QRectF(*(low - margin), *(sides + 2 * margin))

    def well_at(self, pixel: QPointF) -> int | None:
        """The row of the nearest well within reach: by its symbol, or else by its wellhead."""
        for places in (self.plan.spots, self.plan.heads) if self.plan and self.plan.wells else ():
            gaps = np.hypot(*(self.pixels(places) - (pixel.x(), pixel.y())).T)
            if gaps.min() <= REACH:
                return int(gaps.argmin())
        return None

    @property
    def metres_a_pixel(self) -> float:
        return 1 / abs(self.vb.childTransform().m11())

    def paint_area(self, painter: QPainter, area: QRectF) -> None:
        if self.plan is None:
            return
        if not self.plan.wells:
            painter.setFont(font())
            write(
                painter,
                area,
                tr("No well has a position. Import wellheads, or type them in Overview."),
                self.theme.muted,
            )
            return
        painter.setClipRect(area)
        self.paint_grid(painter, area, tinted(self.theme.grid, 0.6))
        spots = self.pixels(self.plan.spots)
        in_view = np.flatnonzero(((spots > -REACH) & (spots < np.array(area.size().toTuple()) + REACH)).all(axis=1))
        self._paint_ground(painter, self.plan, crowded=len(in_view) > MANY_WELLS)
        self._paint_lines(painter, spots)
        self._paint_wells(painter, spots, in_view)
        self._paint_names(painter, area, spots, in_view)
        self._paint_scale(painter, area, self.plan)
        paint_lasso(painter, self.outline, self.theme)

    def _colour(self, plan: Plan, figure: Column | None) -> None:
        self.labels = [shortened(well.name, LONGEST_LABEL) for well in plan.wells]
        if figure is None or not figure.count:
            palette = np.array([rgb(self.theme.background), rgb(self.theme.muted)])
            self.colouring = Colouring("", np.full(len(plan.wells), figure is None, np.uint8), palette)
        else:
            logarithmic = Measure.of(figure).logarithmic
            on_scale = figure.values if logarithmic else _without_strays(figure.values)
            self.colouring = by_number(figure.shown_heading, on_scale, logarithmic, self.theme)
            values = (number(value) if np.isfinite(value) else "" for value in figure.values)
            self.labels = [joined(parts, ": ") for parts in zip(self.labels, values, strict=True)]
        self._key.explain(self if self.colouring.title else None)

    def _paint_ground(self, painter: QPainter, plan: Plan, crowded: bool) -> None:
        """Events, paths, and the wellheads of the wells that have a path."""
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, not crowded)
        painter.translate(*self.pixels(self._origin).tolist())
        painter.scale(1 / self.metres_a_pixel, -1 / self.metres_a_pixel)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for place, events in enumerate(self._events):
            painter.setPen(self._thin(tinted(_catalog_colour(place), 0.5)))
            painter.drawPoints(events)
        painter.setPen(self._thin(QColor(self.theme.muted)))
        painter.drawPath(self._paths)
        painter.restore()
        colour, half = QColor(self.theme.muted), 1.5 if crowded else 2.5
        for x, y in self.pixels(plan.heads[(plan.heads != plan.spots).any(axis=1)]).tolist():
            painter.fillRect(QRectF(x - half, y - half, 2 * half, 2 * half), colour)

    def _thin(self, colour: QColor) -> QPen:
        """One pixel wide. On screen that is Qt's cosmetic pen, which is many times faster than any other."""
        return QPen(colour, self.metres_a_pixel if self._for_print else 0)

    def _paint_lines(self, painter: QPainter, spots: np.ndarray) -> None:
        if len(self.sketch) > 1:
            painter.setPen(pen(tinted(self.theme.accent, 0.13), 2 * CORRIDOR))
            painter.drawPolyline(polygon(self.pixels(self.sketch)))
        rows = self.sketched if len(self.sketch) else self.selected if self.is_section else []
        painter.setPen(pen(self.theme.accent, 2))
        painter.drawPolyline(polygon(spots[rows]))

    def _paint_wells(self, painter: QPainter, spots: np.ndarray, in_view: np.ndarray) -> None:
        """A well that lacks the figure is hollow, and a selected one has a ring."""
        radius = 3.5 if len(in_view) > MANY_WELLS else 6.0
        fills = [self.theme.background, *(QColor.fromRgbF(*each).name() for each in self.colouring.palette[1:])]
        codes = self.colouring.codes[in_view]
        for code in np.unique(codes).tolist():
            self._paint_discs(painter, spots[in_view[codes == code]], (radius, fills[code], self.theme.text, 0.8))
        ringed = np.intersect1d(self.sketched if len(self.sketch) else self.selected, in_view).astype(int)
        self._paint_discs(painter, spots[ringed], (radius + 3, "transparent", self.theme.accent, 2.0))

    def _paint_discs(self, painter: QPainter, places: np.ndarray, look: tuple[float, str, str, float]) -> None:
        if self._for_print:
            for x, y in places.tolist():
                _disc(painter, QPointF(x, y), *look)
            return
        ratio = sharpness(painter)
        stamp = _stamp(look, ratio)
        for x, y in (places - stamp.width() / ratio / 2).tolist():
            painter.drawPixmap(QPointF(x, y), stamp)

    def _paint_names(self, painter: QPainter, area: QRectF, spots: np.ndarray, in_view: np.ndarray) -> None:
        assert self.plan
        painter.setFont(font())
        for place, (name, xy) in enumerate(self.plan.events):
            at = self.pixels(np.array([xy[:, 0].mean(), np.quantile(xy[:, 1], 0.01)]))
            words = shortened(name)
            write(painter, text_box(painter, words, at, np.array([0, 1])), words, _catalog_colour(place))
        # Which names fit is settled anew when the scale changes or a well comes into view.
        rows = dict.fromkeys([*self.selected[:1], *(in_view.tolist() if len(in_view) <= MOST_LABELS else [])])
        if self._named[0] != (key := (round(self.metres_a_pixel, 6), area.width(), tuple(rows))):
            self._named = key, _label_places(spots, self._widths, rows, area.width())
        painter.setPen(QColor(self.theme.text))
        for row, (across, down) in self._named[1].items():
            box = QRectF(spots[row, 0] + across, spots[row, 1] + down, self._widths[row], LABEL_HEIGHT)
            painter.fillRect(box, tinted(self.theme.background, 0.6))
            painter.drawText(QPointF(box.left() + 1, box.bottom() - 3), self.labels[row])

    def _paint_scale(self, painter: QPainter, area: QRectF, plan: Plan) -> None:
        """The scale bar, and which north is up."""
        right_end = np.array([area.right() - 12, area.bottom() - 12])
        paint_scale_bar(painter, right_end, 1 / self.metres_a_pixel, self.theme)
        painter.setPen(pen(self.theme.text, 1.5))
        x = area.width() - 28
        painter.setBrush(QColor(self.theme.text))
        painter.drawPolygon(polygon(np.array([[x, 10], [x + 4, 28], [x, 24], [x - 4, 28]])))
        north = north_of(Frame(plan.crs, 0.0, 0.0)).short_title
        write(painter, text_box(painter, north, np.array([x, 31]), np.array([0, 1])), north, self.theme.text)


def _without_strays(values: np.ndarray) -> np.ndarray:
    """A far outlier (Tukey), such as a lateral's net pay, gets the colour of the scale's end, not most of the scale."""
    low, high = np.nanpercentile(values, [25, 75])
    usual = values[(values >= low - 3 * (high - low)) & (values <= high + 3 * (high - low))]
    return values.clip(usual.min(), usual.max()) if high > low else values


def _catalog_colour(place: int) -> str:
    """Not from the first colour on: blue is the selection's."""
    return category(place + 3)


def _disc(painter: QPainter, at: QPointF, radius: float, fill: str, edge: str, width: float) -> None:
    painter.setPen(pen(edge, width))
    painter.setBrush(QColor(fill))
    painter.drawEllipse(at, radius, radius)


@lru_cache(256)
def _stamp(look: tuple[float, str, str, float], ratio: float) -> QPixmap:
    side = ceil(2 * (look[0] + look[3]) * ratio)
    stamp = QPixmap(side, side)
    stamp.setDevicePixelRatio(ratio)
    stamp.fill(Qt.GlobalColor.transparent)
    with QPainter(stamp) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _disc(painter, QPointF(side, side) / ratio / 2, *look)
    return stamp


def _label_places(
    spots: np.ndarray, widths: np.ndarray, rows: Collection[int], room: float
) -> dict[int, tuple[float, float]]:
    """For each well whose name fits without covering a symbol or an earlier name, its corner from the symbol."""
    boxes = np.empty((2 * len(rows), 4))
    count = len(rows)
    boxes[:count] = np.c_[spots[list(rows)] - 6, spots[list(rows)] + 6]
    places: dict[int, tuple[float, float]] = {}
    for row in rows:
        width, (x, y) = widths[row], spots[row]
        right, left, middle = 10, -10 - width, -width / 2
        for across, down in ((right, -7), (left, -7), (middle, -23), (middle, 9)):
            box = x + across, y + down, x + across + width, y + down + LABEL_HEIGHT
            if (
                0 <= box[0] <= room - width
                and not ((boxes[:count, :2] < box[2:]) & (boxes[:count, 2:] > box[:2])).all(axis=1).any()
            ):
                boxes[count], places[row] = box, (across, down)
                count += 1
                break
    return places
