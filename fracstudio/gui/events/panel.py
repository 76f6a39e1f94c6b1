"""What the panels about planes have in common: a row of tools over a view, and the keys that edit planes."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from fracstudio.gui.events.commands import PlaneCommands
from fracstudio.gui.events.pictures import Pictured, draw_and_save
from fracstudio.gui.events.scene import Scene
from fracstudio.gui.tool_bars import add_camera, tool_bar
from fracstudio.gui.widgets import flush_column, label


class Panel(QWidget):
    def __init__(self, scene: Scene, commands: PlaneCommands, view: QWidget, with_text: bool = True) -> None:
        super().__init__()
        self.scene, self.commands, self.bench = scene, commands, scene.bench
        self.tools = tool_bar(with_text)
        self.caption = label(tone="muted", wrap=False)
        self.column = flush_column(self, self.tools)
        self.column.addWidget(view, 1)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.addActions([commands.menu.menuAction(), commands.view_menu.menuAction()])

    def add_picture_tool(self, view: Pictured, name: str) -> None:
        """The file that it offers is called after the catalog and `name`."""

        def save() -> None:
            if catalog := self.scene.catalog:
                draw_and_save(self.bench, view, f"{catalog.name} {name}")

        add_camera(self.tools, save)
