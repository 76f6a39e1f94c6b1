"""A well's tracks on screen, following the mouse and the keys."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from fracstudio.messages import joined
from fracstudio.model.plane import Tadpole
from fracstudio.plots.tracks.plot import TrackPlot

WHEEL_PIXELS = 70
DRAG_PIXELS = 4

Gesture = Callable[[QPointF, bool], object]
"""Follows a drag: called with the pointer's place in the scene, and whether the button has been let go."""


class TrackView(TrackPlot):
    clicked = Signal(float)
    dragging = Signal(float, float)
    """Where the button went down, and where the pointer is."""
    dragged = Signal(float, float)
    hovered = Signal(str)
    """The depth and the values under the pointer, in words."""
    tadpole_clicked = Signal(object)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._pressed, self._has_moved = QPointF(), False
        self._gesture: Gesture | None = None

    def _tadpole_at(self, point: QPointF) -> Tadpole | None:
        found = (
            drawing.at(self.window_shown, width, point - QPointF(left, self.header_height))
            for drawing, left, width in self.tadpole_drawings()
        )
        return next(filter(None, found), None)

    def gesture_from(self, start: QPointF, button: Qt.MouseButton) -> Gesture | None:
        """What a drag from here does: the middle button, and the left on the depth track, scroll."""
        number = self.track_at(start)
        if not self.tracks or start.y() < self.header_height:
            return None
        if button == Qt.MouseButton.MiddleButton or number is None or self.tracks.pictures[number].is_depth:
            top, per_pixel = self.depth_view.top, self.window_shown.per_pixel
            return lambda point, _done: self.depth_view.scroll_to(top - (point.y() - start.y()) * per_pixel)
        return partial(self._pick_depths, self.depth_at(start))

    def _pick_depths(self, start: float, point: QPointF, done: bool) -> None:
        end = self.depth_within(point)
        self._band = np.empty((0, 2)) if done else np.sort([[start, end]])
        self._overlay.update()
        (self.dragged if done else self.dragging).emit(start, end)

    def hover(self, point: QPointF) -> None:
        if not self.tracks or point.y() < self.header_height:
            return
        depth = self.depth_at(point)
        reach = abs(self.depth_at(point + QPointF(0, 4)) - depth)
        axes = dict.fromkeys((self.axis, replace(self.axis, path=None, zero=0.0, subsea=False)))
        where = [joined([axis.title, f"{axis.shown(depth):.2f}", axis.unit, axis.caveat]) for axis in axes]
        self.hovered.emit(joined([*where, *self.tracks.reading(depth, reach, self.track_at(point) or 0)], "    "))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.RightButton:
            self._pressed, self._has_moved = self.in_scene(event.position()), False
            self._gesture = self.gesture_from(self._pressed, event.button())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = self.in_scene(event.position())
        self._has_moved |= (point - self._pressed).manhattanLength() >= DRAG_PIXELS
        if not self._gesture:
            self.hover(point)
        elif self._has_moved:
            self._gesture(point, False)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        gesture, self._gesture, point = self._gesture, None, self.in_scene(event.position())
        if gesture and self._has_moved:
            gesture(point, True)
        elif gesture and event.button() == Qt.MouseButton.LeftButton and point.y() >= self.header_height:
            self.click(point)

    def click(self, point: QPointF) -> None:
        if tadpole := self._tadpole_at(point):
            self.tadpole_clicked.emit(tadpole)
        else:
            self.clicked.emit(self.depth_at(point))

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn, bar = event.angleDelta(), self.horizontalScrollBar()
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            share = (event.position().y() - self.header_height) / self.window_shown.height
            self.zoom(0.75 ** (turn.y() / 120), min(max(share, 0), 1))
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier or abs(turn.x()) > abs(turn.y()):
            bar.setValue(bar.value() - (turn.x() or turn.y()) // 2)
        else:
            self.depth_view.scroll_to(self.depth_view.top - turn.y() / 120 * WHEEL_PIXELS * self.window_shown.per_pixel)
        if not self._gesture:
            self.hover(self.in_scene(event.position()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key
        pages = {key.Key_Up: -0.1, key.Key_Down: 0.1, key.Key_PageUp: -0.9, key.Key_PageDown: 0.9}
        pages |= {key.Key_Home: -np.inf, key.Key_End: np.inf}
        if (pressed := event.key()) in pages:
            self.depth_view.scroll_to(self.depth_view.top + pages[key(pressed)] * self.depth_view.span)
        else:
            event.ignore()
