"""Wells side by side, with their tops joined and the zones shaded between them."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from math import floor
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from fracstudio.analyses.correlate.section import Section, distances
from fracstudio.kinds.proposals import Proposal
from fracstudio.lengths import METRES_IN
from fracstudio.messages import joined, shortened, tr
from fracstudio.model.layout import Layout
from fracstudio.model.project import Project
from fracstudio.model.zones import TOPS, same_form
from fracstudio.plots.correlation.columns import Marker, WellColumn, hang, template_named, with_scales
from fracstudio.plots.correlation.tiles import Tiles
from fracstudio.plots.pens import polygon, tinted
from fracstudio.plots.theme import LIGHT, Theme, category
from fracstudio.plots.tracks.canvas import LEFT, Canvas, ink, text_width
from fracstudio.plots.tracks.depth import DepthAxis, Window
from fracstudio.plots.tracks.marks import DepthDrawing
from fracstudio.plots.tracks.sheet import ROWS_A_PIXEL, within
from fracstudio.plots.tracks.track import DEPTH_WIDTH, TITLE_HEIGHT, TrackPicture

RULER = 48
"""All sizes are in pixels. The ruler stands at the left, and does not scroll sideways."""
TRACK_WIDTH, GAP = 62, 72
LEAST_GAP, WIDEST_GAP = 24, 600
NAME_HEIGHT, TAG_HEIGHT = 20, 11
FURTHEST_TAG = 30
LONGEST_NAME = 26
"""In letters."""
TILE_HEIGHT = 512
MARGIN = 0.06
"""The share of the tops' range that is shown above and below them."""


class View(NamedTuple):
    """The part of the panel that is painted."""

    left: float
    top: float
    """A depth on the shared axis."""
    per_pixel: float
    width: float
    height: float
    """With the header."""


class SectionPicture:
    def __init__(self, project: Project, section: Section, earlier: SectionPicture | None = None) -> None:
        """The wells that have not changed are taken over from `earlier`."""
        self.section, wells = section, section.wells_in(project)
        self._rests_on = section.template, section.wells, project.schemes, project.zoning, project.classes
        alike = earlier if earlier and earlier._rests_on == self._rests_on else None
        self._template: Layout = (
            alike._template if alike else with_scales(template_named(section.template), project, wells)
        )
        known = {column.well.id: column for column in alike.columns} if alike else {}
        self.columns: list[WellColumn] = []
        for well in wells:
            old = known.get(well.id)
            self.columns.append(old if old and old.well is well else WellColumn(project, well, self._template, old))
        hang(self.columns, section)
        self.axis = self.columns[0].axis if wells else DepthAxis()
        self.header: int = alike.header if alike else 0
        """Its height. It grows when a well with more scales comes into view."""
        shares = sum(track.width for track in self._template if any(each.kind != "depth" for each in track.entries))
        self.well_width = round(DEPTH_WIDTH + TRACK_WIDTH * max(shares, 1))
        self.apart = distances(wells) if wells else np.empty(0)
        self.lefts = RULER + 8 + np.r_[0, np.cumsum(self._gaps() + self.well_width)][: len(wells)].round()
        self.width = float(self.lefts.max(initial=0)) + self.well_width + GAP
        schemes = sorted(project.schemes, key=lambda scheme: scheme.id == TOPS)  # The tops' own colours prevail.
        self._colors = {
            same_form(zone.name): category(place) for scheme in schemes for place, zone in enumerate(scheme.zones)
        }
        self._dragged: tuple[Marker, float] | None = None
        self._tiles = Tiles()

    @property
    def extent(self) -> tuple[float, float]:
        """The first and last depth of the logs, on the shared axis."""
        ends = [float(column.axis.shown(end)) for column in self.columns for end in column.logged] or [0.0]
        return min(ends), max(*ends, min(ends) + 1)

    @property
    def interest(self) -> tuple[float, float]:
        """From a little above the first top to a little below the last, as far as there are logs."""
        first, last = self.extent
        tops = np.clip([column.shown(marker) for column in self.columns for marker in column.markers], first, last)
        if len({name for column in self.columns for name in column.named}) < 2 or not np.ptp(tops):
            return first, last
        return float(tops.min() - MARGIN * np.ptp(tops)), float(tops.max() + MARGIN * np.ptp(tops))

    def in_view(self, left: float, width: float) -> range:
        """The wells of which anything shows. It also makes `header` as high as they need."""
        first, stop = np.searchsorted(self.lefts, [left + RULER - self.well_width, left + width])
        for column in self.columns[first:stop]:
            self.header = max(self.header, NAME_HEIGHT + column.tracks.header_height - TITLE_HEIGHT)
        return range(first, stop)

    def window(self, column: WellColumn, view: View, density: float = 1.0) -> Window:
        return Window(column.axis, view.top, view.per_pixel, max(view.height - self.header, 1), density)

    def paint(
        self,
        painter: QPainter,
        view: View,
        theme: Theme,
        density: float | None = None,
        chosen: Marker | None = None,
        dragged_to: float | None = None,
    ) -> None:
        """With no `density` of pixels it paints for paper. The `chosen` marker may be on its way to a new depth."""
        shown = self.in_view(view.left, view.width)
        self._tiles.next_frame()
        self._dragged = (chosen, dragged_to) if chosen and dragged_to is not None else None
        window = Window(self.axis, view.top, view.per_pixel, max(view.height - self.header, 1), density or ROWS_A_PIXEL)
        whole = Canvas(painter, window, view.width, theme, printing=density is None)
        with within(painter, QRectF(RULER, 0, view.width - RULER, view.height)):
            painter.translate(-RULER - view.left, 0)
            gaps = range(max(shown.start - 1, 0), min(shown.stop, len(self.columns) - 1))
            for number in shown:
                self._paint_well(whole, number)
            for number in gaps:
                self._paint_distance(whole, number)
            with within(painter, QRectF(0, self.header, self.width, window.height)):
                for number in gaps:
                    self._paint_gap(whole, number)
                for number in shown:
                    self._paint_markers(whole, number, chosen)
        self._paint_ruler(replace(whole, width=RULER))

    def image(self, view: View) -> QImage:
        """On white, at twice the size."""
        image = QImage(int(2 * view.width), int(2 * view.height), QImage.Format.Format_RGB32)
        image.fill(QColor(LIGHT.background))
        with QPainter(image) as painter:
            painter.scale(2, 2)
            self.paint(painter, view, LIGHT)
        return image

    def _gaps(self) -> np.ndarray:
        """By distance, the usual gap stands for the median distance."""
        known = self.apart[self.apart > 0]
        if not (self.section.by_distance and len(known)):
            return np.full(len(self.apart), float(GAP))
        return np.asarray(np.nan_to_num(1.5 * GAP * self.apart / np.median(known), nan=GAP).clip(LEAST_GAP, WIDEST_GAP))

    def _color(self, marker: Marker) -> str:
        return self._colors.get(same_form(marker.name), category(0))

    def _y(self, window: Window, column: WellColumn, marker: Marker) -> float:
        depth = self._dragged[1] if self._dragged and self._dragged[0] is marker else marker.depth
        return float((column.axis.shown(depth) - window.top) / window.per_pixel)

    def _paint_ruler(self, canvas: Canvas) -> None:
        theme, section = canvas.theme, self.section
        title = tr("TVD") if section.datum else tr("TVDSS") if section.subsea else tr("MD")
        canvas.text(QRectF(0, self.header - 30, RULER, 14), title, theme.text, size=9, bold=True)
        canvas.text(QRectF(0, self.header - 16, RULER, 14), self.axis.unit, theme.muted, size=9)
        if section.datum:
            canvas.text(QRectF(0, self.header - 44, RULER, 14), tr("Relative"), theme.text, size=9)
        with within(canvas.painter, QRectF(0, self.header, RULER + 1, canvas.window.height)):
            canvas.painter.fillRect(QRectF(0, 0, RULER, canvas.window.height), QColor(theme.panel))
            DepthDrawing().paint(canvas)

    def _paint_well(self, whole: Canvas, number: int) -> None:
        column, left, painter, width = self.columns[number], self.lefts[number], whole.painter, self.well_width
        window = replace(whole.window, axis=column.axis)
        canvas = replace(whole, window=window, width=width)
        self._tiles.draw(canvas, number, QRectF(left, 0, width, self.header), partial(self._paint_header, column))
        with within(painter, QRectF(left, self.header, width, window.height)):
            for marker in column.markers:
                top, base = self._y(window, column, marker), self._base(window, column, marker)
                zone = QRectF(0, top, width, base - top) & QRectF(0, 0, width, window.height)
                painter.fillRect(zone, tinted(self._color(marker), 0.08))
            for key, piece in _pieces(window, whole.printing):
                box = QRectF(0, round((piece.top - window.top) / window.per_pixel), width, piece.height)
                self._tiles.draw(replace(canvas, window=piece), (number, key), box, partial(_paint_tracks, column))
            for picture, box in _track_boxes(column, width, window.height):
                if picture.is_depth:
                    with within(painter, box):
                        _paint_measured_depths(replace(canvas, width=box.width()), column)
        sides = [left, left + width]
        whole.lines(whole.pen(whole.theme.muted), sides, 0, sides, self.header + window.height)

    def _paint_header(self, column: WellColumn, canvas: Canvas) -> None:
        """The well's name covers the tracks' titles."""
        theme, painter, above = canvas.theme, canvas.painter, NAME_HEIGHT - TITLE_HEIGHT
        measured = replace(canvas.window, axis=_own_axis(column))
        for picture, box in _track_boxes(column, canvas.width, self.header - above):
            with within(painter, box.translated(0, above)):
                picture.paint_header(replace(canvas, window=measured, width=box.width()), "", box.height())
        name = QRectF(0, 0, canvas.width, NAME_HEIGHT)
        painter.fillRect(name, QColor(theme.panel))
        words, color = (
            joined([shortened(column.well.name, LONGEST_NAME), column.caveat], ": "),
            theme.warning if column.caveat else theme.text,
        )
        size = 11 if text_width(words, 11, True) < name.width() - 4 else 9
        canvas.text(name.adjusted(2, 0, -2, 0), words, color, size=size, bold=True)

    def _paint_distance(self, whole: Canvas, number: int) -> None:
        if np.isfinite(metres := self.apart[number]):
            left, unit = self.lefts[number] + self.well_width, "ft" if self.axis.unit == "ft" else "m"
            words = tr("{length:,.0f} {unit}", length=float(metres / METRES_IN[unit]), unit=unit)
            if text_width(words, 9) < (width := self.lefts[number + 1] - left):
                whole.text(QRectF(left, 0, width, NAME_HEIGHT), words, whole.theme.muted, size=9)

    def _joins(self, window: Window, number: int) -> Iterator[tuple[Marker, Marker, float, float]]:
        """The tops that a well shares with the next, and their y in each."""
        here, there = self.columns[number : number + 2]
        for marker in here.markers:
            other = there.named.get(name := same_form(marker.name))
            if other and here.named[name] is marker:
                yield marker, other, self._y(window, here, marker), self._y(window, there, other)

    def _paint_gap(self, whole: Canvas, number: int) -> None:
        """Each shared top's zone, down to the next top in either well or to the end of its logs."""
        painter, window = whole.painter, whole.window
        left, right = self.lefts[number] + self.well_width, self.lefts[number + 1]
        here, there = self.columns[number : number + 2]
        joins = list(self._joins(window, number))
        whole.smooth(True)
        painter.setPen(Qt.PenStyle.NoPen)
        for marker, other, y, other_y in joins:
            base, other_base = self._base(window, here, marker), self._base(window, there, other)
            if max(base, other_base) > 0 and min(y, other_y) < window.height:
                painter.setBrush(tinted(self._color(marker), 0.25))
                painter.drawPolygon(polygon(np.array([(left, y), (right, other_y), (right, other_base), (left, base)])))
        for marker, other, y, other_y in joins:
            if max(y, other_y) > 0 and min(y, other_y) < window.height:
                painter.setPen(self._pen(whole, min(marker, other, key=_firmness), 1))
                painter.drawLine(QLineF(left, y, right, other_y))

    def _base(self, window: Window, column: WellColumn, marker: Marker) -> float:
        place = column.markers.index(marker) + 1
        if place < len(column.markers):
            return self._y(window, column, column.markers[place])
        return max(float(replace(window, axis=column.axis).y(column.logged[1])), self._y(window, column, marker))

    def _pen(self, canvas: Canvas, marker: Marker, width: float) -> QPen:
        """A pick is solid, a sure proposal dashed, and any other dotted."""
        pen = canvas.pen(ink(self._color(marker), canvas.theme), width)
        if isinstance(marker, Proposal):
            pen.setDashPattern([6, 3] if marker.sure else [1.5, 2])
        return pen

    def _paint_markers(self, whole: Canvas, number: int, chosen: Marker | None) -> None:
        """Names stand at the right of the well, each pushed down a little by those above it, or else left out."""
        column, painter, theme = self.columns[number], whole.painter, whole.theme
        left, free, chosen_at = self.lefts[number], -np.inf, None
        right, room = left + self.well_width, np.r_[self.lefts, self.width][number + 1] - left - self.well_width
        whole.smooth(False)
        for marker in column.markers:
            y = self._y(whole.window, column, marker)
            if not -TAG_HEIGHT < y < whole.window.height + TAG_HEIGHT:
                continue
            painter.setPen(self._pen(whole, marker, 2))
            painter.drawLine(QLineF(left, y, right, y))
            if marker is chosen:
                chosen_at, free = (y, max(y, free)), max(y, free) + TAG_HEIGHT
            elif free - y < FURTHEST_TAG:
                at = max(y, free)
                color = theme.warning if _is_unsure(marker) else theme.text
                tag = _paint_tag(
                    whole, marker, QRectF(right + 1, at, room - 2, 0), color, tinted(theme.background, 0.8)
                )
                painter.fillRect(QRectF(tag.left(), tag.top() + 1, 3, TAG_HEIGHT - 2), QColor(self._color(marker)))
                free = at + TAG_HEIGHT
        if chosen and chosen_at is not None:
            painter.fillRect(QRectF(left, chosen_at[0] - 4, self.well_width, 8), tinted(theme.accent, 0.35))
            place = QRectF(right + 1, chosen_at[1], self.well_width, 0)
            _paint_tag(whole, chosen, place, theme.background, QColor(theme.accent))


def _pieces(window: Window, printing: bool) -> Iterator[tuple[Hashable, Window]]:
    """On screen, the tiles that a window touches. They lie at fixed depths, so that they can be used again."""
    if printing:
        yield None, window
        return
    span = TILE_HEIGHT * window.per_pixel
    for tile in range(floor(window.top / span), floor(window.base / span) + 1):
        yield (tile, span), replace(window, top=tile * span, height=TILE_HEIGHT)


def _track_boxes(column: WellColumn, width: float, height: float) -> Iterator[tuple[TrackPicture, QRectF]]:
    edges = column.tracks.edges(width)
    for picture, (left, right) in zip(column.tracks.pictures, pairwise(edges), strict=True):
        yield picture, QRectF(left, 0, right - left, height)


def _paint_tracks(column: WellColumn, canvas: Canvas) -> None:
    for picture, box in _track_boxes(column, canvas.width, canvas.window.height):
        if not picture.is_depth:
            with within(canvas.painter, box):
                picture.paint_body(replace(canvas, width=box.width()))


def _is_unsure(marker: Marker) -> bool:
    return isinstance(marker, Proposal) and not marker.sure


def _paint_tag(canvas: Canvas, marker: Marker, line: QRectF, color: str, backing: QColor) -> QRectF:
    name = tr("? {top}", top=marker.name) if _is_unsure(marker) else marker.name
    tag = QRectF(line.left(), line.top() - TAG_HEIGHT / 2, min(text_width(name, 9) + 8, line.width()), TAG_HEIGHT)
    canvas.painter.fillRect(tag, backing)
    canvas.text(tag.adjusted(5, 0, 0, 0), name, color, LEFT, 9)
    return tag


def legend(columns: Sequence[WellColumn]) -> str:
    """What the lines mean, if any is a proposal."""
    if any(isinstance(marker, Proposal) for column in columns for marker in column.markers):
        return tr("Solid lines are picks. Dashed ones are sure proposals, and dotted ones with a ? are not sure.")
    return ""


def _firmness(marker: Marker) -> float:
    return marker.agreement if isinstance(marker, Proposal) else np.inf


def _own_axis(column: WellColumn) -> DepthAxis:
    return DepthAxis(column.axis.well_unit, column.axis.unit)


def _paint_measured_depths(canvas: Canvas, column: WellColumn) -> None:
    """However the wells are hung, each shows its own measured depths, as far as it is logged."""
    window, own = canvas.window, _own_axis(column)
    top, base = own.shown(np.clip(window.measured(np.array([0, window.height])), *column.logged))
    pixels = window.y(own.measured(base)) - window.y(own.measured(top))
    if not (base > top and pixels > 1):
        return
    depths = Window(own, top, (base - top) / pixels, pixels).ticks(40)[0]
    y, pen = window.y(own.measured(depths)), canvas.pen(canvas.theme.muted)
    canvas.lines(pen, 0, y, 3, y)
    for depth, at in zip(depths, y, strict=True):
        canvas.text(QRectF(0, at - 7, canvas.width, 14), f"{round(depth, 6) + 0.0:.9g}", canvas.theme.muted, size=9)
