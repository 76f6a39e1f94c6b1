"""The lasso that lies over the crossplot."""

from __future__ import annotations

from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPolygonF


class Overlay(pg.GraphicsObject):
    """An unseen sheet over the whole of a view box, which gets the mouse before the box does."""

    def __init__(self, box: pg.ViewBox) -> None:
        super().__init__(box)
        self.setFlag(self.GraphicsItemFlag.ItemHasNoContents)
        box.sigResized.connect(lambda: self.prepareGeometryChange())

    def boundingRect(self) -> QRectF:
        return self.parentItem().rect()


class Lasso(Overlay):
    """While it is visible, it takes the left button from the view box under it."""

    outlined = Signal(QPolygonF, bool)
    """The outline in pixels, and whether it is finished. A click gives an empty one."""

    def __init__(self, box: pg.ViewBox) -> None:
        super().__init__(box)
        self._outline = QPolygonF()

    def mouseDragEvent(self, event: Any) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            event.accept()
            if event.isStart():
                self._outline = QPolygonF([event.buttonDownPos()])
            self._outline.append(event.pos())
            self.outlined.emit(self._outline, event.isFinish())

    def mouseClickEvent(self, event: Any) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            event.accept()
            self.outlined.emit(QPolygonF(), True)
