"""The Curves panel's lists of tie points, steps and formulas."""

from collections.abc import Callable

from PySide6.QtWidgets import QHBoxLayout, QToolButton, QVBoxLayout, QWidget

from fracstudio.gui.style import icon
from fracstudio.gui.widgets import label


def clear_rows(column: QVBoxLayout) -> None:
    while item := column.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def row_with_button(text: str, picture: str, help: str, pressed: Callable[[], object]) -> QWidget:
    row, tool = QWidget(), QToolButton(autoRaise=True)
    tool.setIcon(icon(picture))
    tool.setToolTip(help)
    tool.clicked.connect(lambda: pressed())
    line = QHBoxLayout(row)
    line.setContentsMargins(0, 0, 0, 0)
    line.addWidget(label(text), 1)
    line.addWidget(tool)
    return row
