"""Small widgets that every panel uses."""

from collections.abc import Callable
from html import escape
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QScrollArea, QWidget


def label(text: str = "", tone: Literal["", "muted", "warning", "heading"] = "", wrap: bool = True) -> QLabel:
    """A label that shows its text as it is, never as HTML."""
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setProperty("tone", tone)
    return widget


def tip(text: str) -> str:
    """Plain text as a tooltip that wraps."""
    return f"<p style='white-space: pre-wrap'>{escape(text)}</p>" if text else ""


def literal(text: str) -> str:
    """For a menu, tab or button, where & would mark a shortcut."""
    return text.replace("&", "&&")


def button(text: str, pressed: Callable[[], object], primary: bool = False) -> QPushButton:
    widget = QPushButton(text)
    widget.setProperty("primary", primary)
    widget.clicked.connect(lambda: pressed())
    return widget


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
