"""The row of tools at the top of a panel."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLabel, QMenu, QSizePolicy, QToolBar, QToolButton

from fracstudio.gui.style import icon
from fracstudio.messages import tr

_Style = Qt.ToolButtonStyle


def tool_bar(with_text: bool = True) -> QToolBar:
    style = _Style.ToolButtonTextBesideIcon if with_text else _Style.ToolButtonIconOnly
    return QToolBar(iconSize=QSize(18, 18), toolButtonStyle=style)


def add_wordless(bar: QToolBar, text: str, picture: str, command: Callable[[], object]) -> QAction:
    """A button that shows only its icon even in a row of words. Its text is its tooltip."""
    action = bar.addAction(icon(picture), text, command)
    action.setPriority(QAction.Priority.LowPriority)
    return action


def add_camera(bar: QToolBar, save: Callable[[], object]) -> None:
    add_wordless(bar, tr("Save picture…"), "camera-outline", save)


def add_caption(bar: QToolBar, caption: QLabel) -> None:
    """A line of text that takes the room which the tools leave."""
    caption.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
    caption.setMinimumWidth(1)
    caption.setIndent(8)
    bar.addWidget(caption)


def add_worded(bar: QToolBar, text: str, picture: str, menu: QMenu | None = None) -> QAction:
    """A button that shows its text even in a row of icons. As an action, it stays in reach when the row overflows."""
    action = bar.addAction(icon(picture), text)
    button = bar.widgetForAction(action)
    assert isinstance(button, QToolButton)
    button.setToolButtonStyle(_Style.ToolButtonTextBesideIcon)
    if menu:
        action.setMenu(menu)
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        button.setStyleSheet("::menu-indicator { image: none; }")
    return action
