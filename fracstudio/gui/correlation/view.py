"""The scrolling picture of the correlation panel. It tells of clicks and drags, and edits nothing."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QFrame

from fracstudio.messages import tr
from fracstudio.model.well import Well
from fracstudio.plots import theme
from fracstudio.plots.correlation.columns import Marker
from fracstudio.plots.correlation.picture import GAP, RULER, SectionPicture, View
from fracstudio.plots.pens import paint_note

REACH = 5
"""Pixels from a line within which it is taken."""
ZOOM, LEAST_SPAN = 1.25, 2.0
WHEEL_PIXELS = 60
ROOM_AROUND = 0.1
"""The share of the logs' length by which the view may pass their ends."""


class Spot(NamedTuple):
    """What lies under the pointer."""

    well: Well
    depth: float | None
    """Measured; None in the header."""
    marker: Marker | None


class SectionView(QAbstractScrollArea):
    clicked = Signal(Spot)
    double_clicked = Signal(Spot)
    dropped = Signal(Spot)
    """A marker was dragged to this depth."""
    pointed = Signal(Spot)
    menu_wanted = Signal(object, QPoint)

    def __init__(self) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.viewport().setMouseTracking(True)
        self.picture: SectionPicture | None = None
        self.chosen: Marker | None = None
        self.top, self.span, self._limits = 0.0, 1.0, (0.0, 1.0)
        self._pressed: tuple[QPointF, Spot | None, View] | None = None
        self._is_dragging = False
        self._dragged_to: float | None = None
        self.horizontalScrollBar().setSingleStep(WHEEL_PIXELS)
        self.verticalScrollBar().setSingleStep(WHEEL_PIXELS)
        self.verticalScrollBar().valueChanged.connect(
            lambda pixels: self.go(self._limits[0] + pixels * self.view.per_pixel)
        )

    @property
    def view(self) -> View:
        size, header = self.viewport().size(), self.picture.header if self.picture else 0
        per_pixel = self.span / max(size.height() - header, 1)
        return View(self.horizontalScrollBar().value(), self.top, per_pixel, size.width(), size.height())

    def show_picture(self, picture: SectionPicture, fit: bool) -> None:
        self.picture = picture
        (first, last), (top, base) = picture.extent, picture.interest
        room = ROOM_AROUND * (last - first)
        self._limits = min(first - room, top), max(last + room, base)
        if fit:
            self.top, self.span = top, base - top
        self.go(self.top)

    def fit(self) -> None:
        if self.picture:
            self.show_picture(self.picture, True)

    def go(self, top: float, span: float | None = None) -> None:
        first, last = self._limits
        self.span = min(max(span or self.span, LEAST_SPAN), last - first)
        self.top = max(min(top, last - self.span), first)
        across, down, width = self.horizontalScrollBar(), self.verticalScrollBar(), self.viewport().width()
        across.setRange(0, max(round(self.picture.width) - width, 0) if self.picture else 0)
        across.setPageStep(width)
        per_pixel = self.view.per_pixel
        down.blockSignals(True)
        down.setRange(0, round((last - first - self.span) / per_pixel))
        down.setPageStep(round(self.span / per_pixel))
        down.setValue(round((self.top - first) / per_pixel))
        down.blockSignals(False)
        self.viewport().update()

    def zoom(self, factor: float, share: float = 0.5) -> None:
        span = max(self.span * factor, LEAST_SPAN)
        self.go(self.top + (self.span - span) * share, span)

    def centre_on(self, well_id: str, marker: Marker | None = None, most_metres: float = np.inf) -> None:
        assert self.picture
        for column, left in zip(self.picture.columns, self.picture.lefts, strict=True):
            if column.well.id == well_id:
                middle = left + (self.picture.well_width - RULER - self.viewport().width()) / 2
                self.horizontalScrollBar().setValue(round(middle))
                if marker:
                    span = min(self.span, most_metres / column.axis.metres)
                    self.go(column.shown(marker) - span / 2, span)

    def spot_at(self, point: QPointF) -> Spot | None:
        """A marker can also be taken by its name, right of the well. Of several at one depth, the chosen one is."""
        if not self.picture or point.x() < RULER:
            return None
        view, picture = self.view, self.picture
        x, y = point.x() + view.left, point.y() - picture.header
        number = int(np.searchsorted(picture.lefts, x, "right")) - 1
        if number < 0:
            return None
        column, beyond = picture.columns[number], x - picture.lefts[number] - picture.well_width
        window = picture.window(column, view)
        near = [marker for marker in column.markers if y >= 0 and abs(window.y(marker.depth) - y) <= REACH]
        marker = min(near, key=lambda each: (each is not self.chosen, abs(window.y(each.depth) - y)), default=None)
        if beyond > (GAP / 2 if marker else 0):
            return None
        return Spot(column.well, round(float(window.measured(y)), 2) if y >= 0 else None, marker)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, area = theme.current(), self.viewport()
        with QPainter(area) as painter:
            painter.fillRect(area.rect(), QColor(colors.background))
            if not (self.picture and self.picture.columns):
                paint_note(painter, area.rect().toRectF(), tr("Import wells to see them side by side."), colors)
                return
            self.picture.in_view(self.view.left, area.width())  # It sets the header's height, and so the scale.
            self.picture.paint(painter, self.view, colors, area.devicePixelRatioF(), self.chosen, self._dragged_to)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.go(self.top)

    def wheelEvent(self, event: QWheelEvent) -> None:
        across, down = event.angleDelta().x() / 120, event.angleDelta().y() / 120
        view = self.view
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom(
                ZOOM**-down, float(np.clip(1 - (view.height - event.position().y()) * view.per_pixel / self.span, 0, 1))
            )
            return
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            across, down = across or down, 0
        self.horizontalScrollBar().setValue(round(view.left - across * WHEEL_PIXELS))
        self.go(self.top - down * WHEEL_PIXELS * view.per_pixel)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Plus, Qt.Key.Key_Equal, Qt.Key.Key_Minus):
            self.zoom(ZOOM if event.key() == Qt.Key.Key_Minus else 1 / ZOOM)
        elif event.key() == Qt.Key.Key_F:
            self.fit()
        elif event.key() == Qt.Key.Key_Escape:
            self._let_go()
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed = event.position(), self.spot_at(event.position()), self.view

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not (self._pressed and self.picture):
            spot = self.spot_at(event.position())
            self.viewport().setCursor(
                Qt.CursorShape.SplitVCursor if spot and spot.marker else Qt.CursorShape.ArrowCursor
            )
            if spot:
                self.pointed.emit(spot)
            return
        start, spot, view = self._pressed
        moved = event.position() - start
        self._is_dragging |= moved.manhattanLength() >= QApplication.startDragDistance() / 3
        if self._is_dragging and spot and spot.marker:
            column = next((each for each in self.picture.columns if each.well.id == spot.well.id), None)
            if column:
                y = np.clip(event.position().y(), self.picture.header, view.height) - self.picture.header
                self.chosen = spot.marker
                self._dragged_to = round(float(self.picture.window(column, self.view).measured(y)), 2)
                self.pointed.emit(spot._replace(depth=self._dragged_to, marker=None))
                self.viewport().update()
        elif self._is_dragging:
            self.horizontalScrollBar().setValue(round(view.left - moved.x()))
            self.go(view.top - moved.y() * view.per_pixel)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        spot, depth, was_dragging = self._pressed[1] if self._pressed else None, self._dragged_to, self._is_dragging
        self._let_go()
        if spot and depth is not None:
            self.dropped.emit(spot._replace(depth=depth))
        elif spot and not was_dragging:
            self.clicked.emit(spot)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (spot := self.spot_at(event.position())):
            self.double_clicked.emit(spot)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_wanted.emit(self.spot_at(QPointF(event.pos())), event.globalPos())

    def _let_go(self) -> None:
        self._pressed, self._dragged_to, self._is_dragging = None, None, False
        self.viewport().update()
