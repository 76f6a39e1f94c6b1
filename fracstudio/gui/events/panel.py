"""What the panels about planes have in common: a row of tools over a view, and the keys that edit planes."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QImage
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolBar, QVBoxLayout, QWidget

from fracstudio.gui.events.commands import panel_action
from fracstudio.gui.events.scene import Scene
from fracstudio.gui.pictures import save_picture
from fracstudio.gui.widgets import label
from fracstudio.gui.workbench import Command


def tool_bar(with_text: bool) -> QToolBar:
    style = Qt.ToolButtonStyle.ToolButtonTextBesideIcon if with_text else Qt.ToolButtonStyle.ToolButtonIconOnly
    return QToolBar(iconSize=QSize(18, 18), toolButtonStyle=style)


class Panel(QWidget):
    def __init__(self, scene: Scene, view: QWidget, with_text: bool = True) -> None:
        super().__init__()
        self.scene, self.bench = scene, scene.bench
        self.tools = tool_bar(with_text)
        self.caption = label(tone="muted", wrap=False)
        self._keys = QMenu(self)
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(0)
        self.column.addWidget(self.tools)
        self.column.addWidget(view, 1)
        self.addActions(scene.commands.menu.actions())

    def add_key(self, text: str, command: Command, icon: str, key: str, help: str) -> QAction:
        self.addAction(action := panel_action(self.bench, self._keys, text, command, icon, key, help))
        return action

    def add_tool(self, text: str, command: Command, icon: str, key: str, help: str) -> QAction:
        self.tools.addAction(action := self.add_key(text, command, icon, key, help))
        return action

    def add_caption(self) -> None:
        """It takes the room that the tools leave."""
        self.caption.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.caption.setMinimumWidth(1)
        self.caption.setIndent(8)
        self.tools.addWidget(self.caption)

    def add_picture_tool(self, picture: QWidget | Callable[[], QImage], name: str) -> None:
        def save() -> None:
            if catalog := self.scene.catalog:
                save_picture(self.bench, picture, f"{catalog.name} {name}")

        action = self.add_tool("Save picture…", save, "camera-outline", "", "Save a picture, with every event")
        action.setPriority(QAction.Priority.LowPriority)
