"""The row of tools at the top of a panel."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QMenu, QToolBar, QToolButton

from fracstudio.gui.style import icon

_ICON = QSize(18, 18)
_Style = Qt.ToolButtonStyle


def tool_bar(with_text: bool = True) -> QToolBar:
    style = _Style.ToolButtonTextBesideIcon if with_text else _Style.ToolButtonIconOnly
    return QToolBar(iconSize=_ICON, toolButtonStyle=style)


def worded_button(text: str, picture: str, menu: QMenu | None = None) -> QToolButton:
    """It shows its text even in a row of icons."""
    button = QToolButton(toolButtonStyle=_Style.ToolButtonTextBesideIcon, autoRaise=True)
    button.setIconSize(_ICON)
    button.setText(text)
    button.setIcon(icon(picture))
    if menu:
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        button.setStyleSheet("::menu-indicator { image: none; }")
        button.setMenu(menu)
    return button
