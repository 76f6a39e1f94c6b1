"""The Curves panel's boxes of choices, and its lists of tie points, steps and formulas."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QComboBox, QHBoxLayout, QToolButton, QVBoxLayout, QWidget

from fracstudio.gui.style import icon
from fracstudio.gui.widgets import label
from fracstudio.messages import shortened


def narrow_box() -> QComboBox:
    box = QComboBox(minimumContentsLength=6)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return box


def fill_box(box: QComboBox, titles: Mapping[str, str], current: str) -> None:
    """A box that is right already is left alone, since its list may be open."""
    wanted = [(key, shortened(title)) for key, title in titles.items()]
    if wanted != [(box.itemData(row), box.itemText(row)) for row in range(box.count())]:
        box.clear()
        for key, title in wanted:
            box.addItem(title, key)
    box.setCurrentIndex(max(box.findData(current), 0))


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
