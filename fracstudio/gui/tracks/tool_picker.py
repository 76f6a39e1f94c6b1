"""Chooses what a click or a drag on the tracks does."""

from collections.abc import Iterable

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QHBoxLayout, QMenu, QWidget

from fracstudio.gui.depth_tools import DepthTool
from fracstudio.gui.style import icon
from fracstudio.gui.tool_bars import worded_button
from fracstudio.gui.widgets import tip
from fracstudio.model.well import Well


class ToolPicker(QWidget):
    """A menu of the tools by name, and beside it the latest one, to put away or take up again."""

    changed = Signal()

    def __init__(self, tools: Iterable[DepthTool]) -> None:
        super().__init__()
        self.tools: dict[QAction, DepthTool] = {}
        self._group = QActionGroup(self, exclusionPolicy=QActionGroup.ExclusionPolicy.ExclusiveOptional)
        menu = QMenu(self, toolTipsVisible=True)
        for tool in tools:
            action = menu.addAction(icon(tool.icon), tool.title)
            action.setCheckable(True)
            action.setToolTip(tip(tool.help))
            action.setStatusTip(tool.help)
            self._group.addAction(action)
            action.toggled.connect(self._toggled)
            self.tools[action] = tool
        opener, self.latest = worded_button("Tools", "pencil-outline", menu), worded_button("", "pencil-outline")
        opener.setToolTip("Mark tops, layers, lithology and more on the tracks")
        self.latest.setDefaultAction(menu.actions()[0])
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(2)
        row.addWidget(opener)
        row.addWidget(self.latest)

    @property
    def tool(self) -> DepthTool | None:
        return next((tool for action, tool in self.tools.items() if action.isChecked()), None)

    def offer_for(self, well: Well) -> None:
        for action, tool in self.tools.items():
            offered = bool(tool.offered(well))
            action.setChecked(action.isChecked() and offered)
            action.setVisible(offered)
        if not self.latest.defaultAction().isVisible():
            self._show_latest(next(iter(self.tools)))

    def put_away(self) -> None:
        for action in self.tools:
            action.setChecked(False)

    def _toggled(self) -> None:
        if action := self._group.checkedAction():
            self._show_latest(action)
        self.changed.emit()

    def _show_latest(self, action: QAction) -> None:
        self.latest.removeAction(self.latest.defaultAction())
        self.latest.setDefaultAction(action)
