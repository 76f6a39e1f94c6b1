"""The mouse in any view of the events: hover, click and lasso. Every event counts, drawn or thinned away."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPointF, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QWidget

from fracstudio.gui.events.scene import Scene
from fracstudio.plots import theme
from fracstudio.plots.pens import paint_lasso
from fracstudio.plots.raster import inside

REACH = 8
"""Pixels from the pointer within which an event is meant."""
CLICK = 4
"""A press that moves fewer pixels than this is a click."""
Locate = Callable[[QPointF], np.ndarray | None]
"""Every event's (2, n) pixels in the widget, for the view at a point; None if there is none."""
_Key = Qt.KeyboardModifier


def nearest(pixels: np.ndarray, point: QPointF, shown: np.ndarray | None, preferred: np.ndarray) -> int | None:
    """The event at a point. Those that are `preferred` (0 or more) are drawn over the others, and win."""
    x, y = pixels
    rows = np.flatnonzero(np.abs(x - point.x()) < REACH)
    rows = rows if shown is None else rows[shown[rows]]
    gaps = np.hypot(x[rows] - point.x(), y[rows] - point.y())
    rows, gaps = rows[gaps < REACH], gaps[gaps < REACH]
    return int(rows[(gaps + 2 * (preferred[rows] < 0)).argmin()]) if len(rows) else None


class Pointer(QWidget):
    """Lies over a view, listens to its mouse, and draws the lasso."""

    def __init__(self, scene: Scene, view: QWidget, locate: Locate) -> None:
        super().__init__(view)
        self._scene, self._view, self._locate = scene, view, locate
        self._pressed: QPointF | None = None
        self._at = QPointF()
        self._loop = QPolygonF()
        self._rest = QTimer(self, singleShot=True, interval=30)
        self._rest.timeout.connect(lambda: scene.describe(self._event_at(self._at)))
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        view.setMouseTracking(True)
        view.installEventFilter(self)

    def eventFilter(self, _view: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._rest.stop()
        if not isinstance(event, QMouseEvent):
            return False
        if event.type() == QEvent.Type.MouseMove:
            return self._moved(event)
        if event.type() == QEvent.Type.MouseButtonRelease:
            return self._released(event)
        self._pressed = event.position() if event.type() == QEvent.Type.MouseButtonPress else None
        wanted = self._scene.lassoing or bool(event.modifiers() & _Key.ShiftModifier)
        if lasso := wanted and event.button() == Qt.MouseButton.LeftButton:
            self._loop = QPolygonF([event.position()])
            self.setGeometry(self._view.rect())
            self.show()
        return lasso

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_lasso(painter, self._loop, theme.current())

    def _moved(self, event: QMouseEvent) -> bool:
        self._at = event.position()
        if event.buttons() == Qt.MouseButton.NoButton:
            self._view.setCursor(Qt.CursorShape.CrossCursor if self._scene.lassoing else Qt.CursorShape.ArrowCursor)
            self._rest.start()
            return False
        if self._pressed is not None and (self._at - self._pressed).manhattanLength() >= CLICK:
            self._pressed = None
        if drawing := not self._loop.isEmpty():
            self._loop.append(self._at)
            self.update()
        return drawing

    def _released(self, event: QMouseEvent) -> bool:
        loop, self._loop = self._loop, QPolygonF()
        self.hide()
        more = bool(event.modifiers() & _Key.ControlModifier)
        if self._pressed is None:
            if loop.size() > 2:
                self._lasso(loop, more)
        elif event.button() == Qt.MouseButton.LeftButton:
            self._scene.choose_by_event(self._event_at(event.position()), more)
        elif event.button() == Qt.MouseButton.RightButton:
            if not self._scene.bench.selection.plane_ids and self._scene.lassoed is None:
                self._scene.choose_by_event(self._event_at(event.position()), False)
            self._scene.menu_wanted.emit(event.globalPosition().toPoint())
        return not loop.isEmpty()

    def _event_at(self, point: QPointF) -> int | None:
        cloud, pixels = self._scene.cloud, self._locate(point)
        if cloud is None or pixels is None:
            return None
        return nearest(pixels, point, cloud.shown, cloud.catalog.plane_positions)

    def _lasso(self, loop: QPolygonF, more: bool) -> None:
        cloud, pixels = self._scene.cloud, self._locate(loop.first())
        if cloud is None or pixels is None:
            return
        caught = inside(loop, pixels[0], pixels[1], self._view.size())
        if cloud.shown is not None:
            caught &= cloud.shown
        if more and cloud.selected_events is not None:
            caught[cloud.selected_events] = True
        self._scene.set(lassoed=np.flatnonzero(caught) if caught.any() else None)
