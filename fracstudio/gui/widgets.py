"""Small widgets that every panel uses."""

import re
from collections.abc import Callable, Mapping
from html import escape
from typing import Any, Literal

from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import QAction, QHelpEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QComboBox,
    QFrame,
    QLabel,
    QListWidget,
    QListWidgetItem,
    QMenu,
    QPushButton,
    QScrollArea,
    QToolTip,
    QVBoxLayout,
    QWidget,
)

from fracstudio.messages import shortened, shown

Tone = Literal["", "muted", "warning", "heading"]
LEAST_EMS, USUAL_EMS = 14, 40
LONGEST_TIP = 1500
WIDEST_LIST = 480
"""In pixels, of the list that drops from a box."""


class _Label(QLabel):
    """However long a name in it is, it never widens its window. A line that is cut ends in "…", and is its own tip."""

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._is_cut():
            super().paintEvent(event)
            return
        room = self._room()
        with QPainter(self) as painter:
            short = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, room.width())
            painter.drawText(room, self.alignment(), short)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self._is_cut() and not self.toolTip():
            QToolTip.showText(event.globalPos(), tip(self.text()), self)
            return True
        return super().event(event)

    def _room(self) -> QRect:
        return self.contentsRect().adjusted(max(self.indent(), 0), 0, 0, 0)

    def _is_cut(self) -> bool:
        return not self.wordWrap() and self.fontMetrics().size(0, self.text()).width() > self._room().width()

    def minimumSizeHint(self) -> QSize:
        return self._narrowed(super().minimumSizeHint(), LEAST_EMS)

    def sizeHint(self) -> QSize:
        return self._narrowed(super().sizeHint(), USUAL_EMS)

    def _narrowed(self, size: QSize, ems: int) -> QSize:
        return QSize(min(size.width(), ems * self.fontMetrics().height()), size.height())


def label(text: str = "", tone: Tone = "", wrap: bool = True) -> QLabel:
    """A label that shows its text as it is, never as HTML."""
    widget = _Label(shown(text), textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setProperty("tone", tone)
    return widget


def set_tone(widget: QLabel, tone: Tone) -> None:
    if tone != widget.property("tone"):
        widget.setProperty("tone", tone)
        widget.style().polish(widget)


def show_text(widget: QLabel, text: str) -> None:
    """In a label that takes no room while it has nothing to say."""
    widget.setText(shown(text))
    widget.setVisible(bool(text))


def tip(text: str) -> str:
    """Plain text as a tooltip that wraps."""
    return f"<p style='white-space: pre-wrap'>{escape(shortened(shown(text), LONGEST_TIP))}</p>" if text else ""


def literal(text: str) -> str:
    """For a menu, tab or button, where & would mark a shortcut."""
    return text.replace("&", "&&")


def bare_title(action: QAction) -> str:
    """For a button or a list: with no "…", and without the "(F)" that Qt leaves of a Chinese menu's key."""
    title = action.iconText().rstrip("…")
    return re.sub(r"\([A-Z]\)$", "", title) if "(&" in action.text() else title


def button(text: str, pressed: Callable[[], object], primary: bool = False) -> QPushButton:
    widget = QPushButton(text)
    widget.setProperty("primary", primary)
    widget.clicked.connect(lambda: pressed())
    return widget


def keyed_action(
    widget: QWidget, text: str, key: QKeySequence.StandardKey | str, command: Callable[[], object]
) -> QAction:
    """For a widget's own menu. Its key works only while that widget has the focus."""
    action = QAction(text, widget, shortcut=QKeySequence(key), shortcutContext=Qt.ShortcutContext.WidgetShortcut)
    action.triggered.connect(lambda: command())
    return action


def popup_menu(parent: QWidget) -> QMenu:
    """A menu that is shown once, and deleted when it closes."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


class NarrowBox(QComboBox):
    """A box of choices that asks for the width of so many letters, however long the names in it are."""

    def __init__(self, letters: int = 6) -> None:
        super().__init__(minimumContentsLength=letters, maxVisibleItems=20)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)


def fill_box(box: QComboBox, titles: Mapping[Any, str], chosen: object = None) -> None:
    """Offer titles by their data. With no `chosen`, the choice stays if it is still offered."""
    chosen = box.currentData() if chosen is None else chosen
    # A box that is right already is left alone, since its list may be open.
    if list(titles.items()) != [(box.itemData(row), box.itemText(row)) for row in range(box.count())]:
        box.clear()
        for data, title in titles.items():
            box.addItem(title, data)
        box.view().setMinimumWidth(min(box.view().sizeHintForColumn(0) + 30, WIDEST_LIST))
    box.setCurrentIndex(list(titles).index(chosen) if chosen in titles else 0)


def add_tickable(choices: QListWidget, key: str, title: str, ticked: bool) -> QListWidgetItem:
    """It is filled in before it joins the list, so that the list signals no change."""
    item = QListWidgetItem(title)
    item.setData(Qt.ItemDataRole.UserRole, key)
    item.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
    choices.addItem(item)
    return item


def ticked_in(choices: QListWidget) -> tuple[str, ...]:
    """The keys of the ticked items, which each holds in its user role."""
    items = map(choices.item, range(choices.count()))
    return tuple(item.data(Qt.ItemDataRole.UserRole) for item in items if item.checkState() == Qt.CheckState.Checked)


def flush_column(owner: QWidget, *widgets: QWidget) -> QVBoxLayout:
    """Lay widgets out one under the other, with no margin and no gaps."""
    column = QVBoxLayout(owner)
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(0)
    for widget in widgets:
        column.addWidget(widget)
    return column


def scrolling(content: QWidget | None = None) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    if content:
        area.setWidget(content)
    return area


def swap_content(area: QScrollArea, content: QWidget) -> None:
    """Replace what an area shows. The old content is deleted later: it may be what called."""
    if old := area.takeWidget():
        old.setParent(area)
        old.hide()
        old.deleteLater()
    area.setWidget(content)
