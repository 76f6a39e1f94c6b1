"""A well's tracks on paper, at a true scale."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from fracstudio.kinds.marks import Mark
from fracstudio.model.layout import Layout
from fracstudio.model.project import Project
from fracstudio.model.well import Well
from fracstudio.plots.theme import LIGHT
from fracstudio.plots.tracks import legend
from fracstudio.plots.tracks.canvas import LEFT, Canvas
from fracstudio.plots.tracks.depth import DepthAxis, Window
from fracstudio.plots.tracks.track import DEPTH_WIDTH, TrackPicture, TrackSet

PIXEL_MM = 0.21
"""What is a pixel on screen is this large on paper, which makes the headers' letters 6 points."""
CROWDED = 56
"""Pixels for a width of 1, below which the headers cannot be read."""
ROWS_A_PIXEL = 1.5
"""Curves keep their extremes to 180 rows an inch, at which the rows are as far apart as a line is wide."""


class LogSheet:
    """Depths are as the axis shows them: in `unit` or the preferred one, and true vertical depths if `vertical`.

    A `rect` is in the painter's units, of which `per_mm` make a millimetre.
    """

    def __init__(
        self,
        project: Project,
        well: Well,
        layout: Layout | None = None,
        unit: str = "",
        vertical: bool = False,
        subsea: bool = False,
    ) -> None:
        self.tracks = TrackSet(project, well, layout)
        self.axis = DepthAxis.of(well, unit, vertical, subsea=subsea)
        self.unit = self.axis.unit
        self.extent = self.tracks.extent(self.axis)

    @property
    def header_mm(self) -> float:
        return self.tracks.header_height * PIXEL_MM

    @property
    def marks(self) -> list[Mark]:
        return [mark for picture in self.tracks.pictures for mark in picture.marks]

    def without(self, kinds: tuple[type[Mark], ...]) -> LogSheet:
        """Without the tracks that have only such marks, unless there are no others."""
        sheet = self._keeping(lambda picture: not all(isinstance(mark, kinds) for mark in picture.marks))
        return sheet if len(sheet.tracks.pictures) > 1 else self

    def is_crowded(self, width_mm: float) -> bool:
        return (width_mm / PIXEL_MM - DEPTH_WIDTH) / (sum(track.width for track in self.tracks.tracks) or 1) < CROWDED

    def parted(self, goes_second: Callable[[Mark], bool]) -> tuple[LogSheet, LogSheet | None]:
        """As two sheets, if any track has such a mark. The second repeats the depths and what stands left of them."""
        pictures = self.tracks.pictures
        shared = pictures[: 1 + next(number for number, picture in enumerate(pictures) if picture.is_depth)]
        second = [picture for picture in pictures[len(shared) :] if any(map(goes_second, picture.marks))]
        if not 0 < len(second) < len(pictures) - len(shared):
            return self, None
        return self._keeping(lambda each: each not in second), self._keeping(lambda each: each in shared + second)

    def between(self, top: float, base: float) -> LogSheet:
        """These depths alone, without the tracks whose data all lie above or below them."""
        upper, lower = self.axis.measured(np.array([top, base]))

        def reaches(picture: TrackPicture) -> bool:
            extents = [drawing.extent for drawing in picture.drawings if drawing.extent]
            return picture.is_depth or not picture.drawings or any(a <= lower and b >= upper for a, b in extents)

        sheet = self._keeping(reaches)
        sheet.extent = top, base
        return sheet

    def _keeping(self, wanted: Callable[[TrackPicture], bool]) -> LogSheet:
        sheet, kept = copy(self), [number for number, picture in enumerate(self.tracks.pictures) if wanted(picture)]
        sheet.tracks = tracks = copy(self.tracks)
        tracks.tracks, tracks.titles = [tracks.tracks[n] for n in kept], [tracks.titles[n] for n in kept]
        tracks.pictures = [tracks.pictures[n] for n in kept]
        return sheet

    def depth_per_page(self, height_mm: float, ratio: float) -> float:
        """How much depth lies under the header in this height, at 1:`ratio`."""
        return (height_mm - self.header_mm) / 1000 * ratio / self.axis.metres

    def paint(self, painter: QPainter, rect: QRectF, top: float, ratio: float, per_mm: float) -> float:
        """Paint the header and, from `top` down, what fits of the well at 1:`ratio`. Returns the depth reached."""
        header, per_pixel = self.tracks.header_height, PIXEL_MM / 1000 * ratio / self.axis.metres
        base = min(top + self.depth_per_page(rect.height() / per_mm, ratio), max(self.extent[1], top + 20 * per_pixel))
        window = Window(self.axis, top, per_pixel, (base - top) / per_pixel, ROWS_A_PIXEL)
        edges = self.tracks.edges(rect.width() / per_mm / PIXEL_MM)
        with _in_pixels(painter, rect, per_mm):
            for title, picture, left, width in zip(
                self.tracks.titles, self.tracks.pictures, edges, np.diff(edges), strict=False
            ):
                canvas = Canvas(painter, window, width, LIGHT, printing=True)
                with within(painter, QRectF(left, 0, width, header + 1)):
                    picture.paint_header(canvas, f"1:{ratio:.0f}" if picture.is_depth else title, header)
                with within(painter, QRectF(left, header, width, window.height)):
                    picture.paint_body(canvas)
            whole = Canvas(painter, window, edges[-1], LIGHT, printing=True)
            with within(painter, QRectF(0, header, edges[-1], window.height)):
                self.tracks.paint_tops(whole, edges)
            painter.setPen(whole.pen(LIGHT.muted, 0.6))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(QRectF(0, 0, edges[-1], header + window.height))
        return base

    def legend_height(self, width_mm: float) -> float:
        """In millimetres; 0 if the tracks show no classes."""
        return legend.legend_height(self.tracks.classes, width_mm / PIXEL_MM) * PIXEL_MM

    def paint_legend(self, painter: QPainter, rect: QRectF, per_mm: float) -> None:
        with _in_pixels(painter, rect, per_mm):
            legend.paint_legend(self._plain_canvas(painter, rect.width() / per_mm / PIXEL_MM), self.tracks.classes)

    def picture(self, window: Window, width: float) -> QImage:
        """What a view `width` pixels wide shows of the well, at twice the size, with its name and a legend."""
        name, body = 26, self.tracks.header_height + window.height
        height = name + body + 4 + legend.legend_height(self.tracks.classes, width)
        image = QImage(int(2 * (width + 16)), int(2 * (height + 8)), QImage.Format.Format_RGB32)
        image.fill(QColor(LIGHT.background))
        ratio = window.per_pixel * self.axis.metres * 1000 / PIXEL_MM
        with QPainter(image) as painter:
            painter.scale(2, 2)
            painter.translate(8, 0)
            title = QRectF(0, 0, width, name)
            self._plain_canvas(painter, width).text(title, self.tracks.well.name, LIGHT.text, LEFT, 13, bold=True)
            self.paint(painter, QRectF(0, name, width, body), window.top, ratio, 1 / PIXEL_MM)
            self.paint_legend(painter, QRectF(0, name + body + 4, width, height), 1 / PIXEL_MM)
        image.setDotsPerMeterX(round(2000 / PIXEL_MM))
        image.setDotsPerMeterY(round(2000 / PIXEL_MM))
        return image

    def _plain_canvas(self, painter: QPainter, width: float) -> Canvas:
        return Canvas(painter, Window(self.axis, 0, 1, 1), width, LIGHT, printing=True)


@contextmanager
def _in_pixels(painter: QPainter, rect: QRectF, per_mm: float) -> Iterator[None]:
    painter.save()
    painter.translate(rect.topLeft())
    painter.scale(per_mm * PIXEL_MM, per_mm * PIXEL_MM)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    yield
    painter.restore()


@contextmanager
def within(painter: QPainter, box: QRectF) -> Iterator[None]:
    painter.save()
    painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
    painter.translate(box.topLeft())
    yield
    painter.restore()
