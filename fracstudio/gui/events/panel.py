"""What the panels about planes have in common: a row of tools over a view, and the keys that edit planes."""

from functools import partial
from typing import Protocol

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QColor, QImage, QPainter
from PySide6.QtWidgets import QSizePolicy, QToolBar, QVBoxLayout, QWidget

from fracstudio.gui.events.scene import Scene
from fracstudio.gui.pictures import save_picture
from fracstudio.gui.style import icon as make_icon
from fracstudio.gui.widgets import label
from fracstudio.gui.workbench import Command
from fracstudio.plots import theme

PICTURE_WIDTH = 2400
"""A saved picture has about so many pixels on its longer side, however small the view is."""


class Pictured(Protocol):
    def size(self) -> QSize: ...

    def paint_picture(self, painter: QPainter) -> None: ...


def picture_of(view: Pictured) -> QImage:
    ratio = min(max(round(PICTURE_WIDTH / max(view.size().width(), view.size().height())), 1), 4)
    image = QImage(view.size() * ratio, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ratio)
    image.fill(QColor(theme.current().background))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        view.paint_picture(painter)
    return image


def tool_bar(with_text: bool) -> QToolBar:
    style = Qt.ToolButtonStyle.ToolButtonTextBesideIcon if with_text else Qt.ToolButtonStyle.ToolButtonIconOnly
    return QToolBar(iconSize=QSize(18, 18), toolButtonStyle=style)


class Panel(QWidget):
    def __init__(self, scene: Scene, view: QWidget, with_text: bool = True) -> None:
        super().__init__()
        self.scene, self.bench = scene, scene.bench
        self.tools = tool_bar(with_text)
        self.caption = label(tone="muted", wrap=False)
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(0)
        self.column.addWidget(self.tools)
        self.column.addWidget(view, 1)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.addActions([scene.commands.menu.menuAction(), scene.commands.view_menu.menuAction()])

    def add_tool(self, text: str, command: Command, icon: str) -> None:
        """A button with no words beside it."""
        action = self.tools.addAction(make_icon(icon), text, command)
        action.setPriority(QAction.Priority.LowPriority)

    def add_caption(self) -> None:
        """It takes the room that the tools leave."""
        self.caption.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.caption.setMinimumWidth(1)
        self.caption.setIndent(8)
        self.tools.addWidget(self.caption)

    def add_picture_tool(self, view: Pictured, name: str) -> None:
        def save() -> None:
            if catalog := self.scene.catalog:
                save_picture(self.bench, partial(picture_of, view), f"{catalog.name} {name}")

        self.add_tool("Save picture…", save, "camera-outline")
