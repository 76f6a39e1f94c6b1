"""Pictures of the views, sharper than the screen and with every event."""

from collections.abc import Iterable
from typing import Any, Protocol

from PySide6.QtCore import QPoint, QSize, QTimer
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QWidget

from fracstudio.gui.pictures import save_picture
from fracstudio.gui.workbench import Workbench
from fracstudio.messages import tr
from fracstudio.plots import theme
from fracstudio.plots.events.dots import Chore
from fracstudio.progress import Progress

PICTURE_WIDTH = 2400
"""A saved picture has about so many pixels on its longer side, however small the view is."""


class Pictured(Protocol):
    def size(self) -> QSize: ...

    def picture_chores(self, zoom: float) -> list[Chore]:
        """The slow parts of `paint_picture`, which a job may do beforehand."""

    def paint_picture(self, painter: QPainter) -> None: ...


def paint_views(painter: QPainter, parent: QWidget, views: Iterable[Any]) -> None:
    """Widgets that are `Pictured`, each where it lies in their parent."""
    for view in views:
        painter.save()
        painter.translate(view.mapTo(parent, QPoint()))
        painter.setClipRect(view.rect())
        view.paint_picture(painter)
        painter.restore()


def picture_of(view: Pictured) -> QImage:
    image = QImage(view.size() * _zoom(view), QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(_zoom(view))
    image.fill(QColor(theme.current().background))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        view.paint_picture(painter)
    return image


def draw_and_save(bench: Workbench, view: Pictured, name: str) -> None:
    chores = view.picture_chores(_zoom(view))

    def draw(_progress: Progress) -> None:
        for chore in chores:
            chore()

    def save(_: None) -> None:
        image = picture_of(view)
        QTimer.singleShot(0, bench, lambda: save_picture(bench, lambda: image, name))  # once the job is cleared away

    bench.jobs.start(tr("Draw the picture"), draw, save)


def _zoom(view: Pictured) -> int:
    return min(max(round(PICTURE_WIDTH / max(view.size().width(), view.size().height())), 1), 4)
