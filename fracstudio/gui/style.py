"""The window's look: palette, style sheet and icons, in light and dark."""

from functools import cache
from importlib.resources import files
from pathlib import Path

import qtawesome
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from fracstudio.gui.preferences import preferences
from fracstudio.messages import tr
from fracstudio.plots import theme

_BLUE, _ORANGE = "#3586c4", "#d9730d"
LOOKS = {"System": tr("System"), "Light": tr("Light"), "Dark": tr("Dark")}

_SHEET = """
QToolBar {{ border: 0; spacing: 2px; padding: 0 4px; }}
QToolButton#qt_toolbar_ext_button {{ qproperty-icon: url("{more}"); }}
QToolBar#main {{ border-bottom: 1px solid {grid}; }}
QToolBar#main QToolButton[popupMode="2"] {{ padding-right: 12px; }}
QToolBar#main QToolButton::menu-indicator {{ subcontrol-position: right center; right: 2px; }}
QMainWindow::separator {{ background: {grid}; width: 3px; height: 3px; }}
QDockWidget {{ titlebar-close-icon: url("{close}"); titlebar-normal-icon: url("{float}"); }}
QDockWidget::title {{ background: {panel}; padding: 3px 8px; }}
QTabBar::tab {{ padding: 3px 9px; border: 0; border-bottom: 2px solid transparent; color: {muted}; }}
QTabBar::tab:selected {{ color: {text}; border-bottom-color: {accent}; }}
QHeaderView::section {{ background: {panel}; border: 0; border-bottom: 1px solid {grid}; padding: 3px 6px; }}
QTableView {{ gridline-color: {grid}; }}
QTableCornerButton::section {{ background: {panel}; border: 0; border-bottom: 1px solid {grid}; }}
TableView::item {{ padding: 0 3px; }}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QMenu {{ border: 1px solid {grid}; }}
QToolBar QToolButton:checked {{ background: {grid}; border: 1px solid {accent}; border-radius: 3px; }}
QCheckBox::indicator, QRadioButton::indicator, QAbstractItemView::indicator {{
    border: 1px solid {muted}; border-radius: 2px; background: {background}; width: 12px; height: 12px;
}}
QRadioButton::indicator {{ border-radius: 7px; }}
QCheckBox::indicator:checked, QRadioButton::indicator:checked, QAbstractItemView::indicator:checked {{
    border-color: {blue}; background: {blue}; image: url("{tick}");
}}
QCheckBox::indicator:disabled, QRadioButton::indicator:disabled {{ border-color: {grid}; background: {grid}; }}
QStatusBar {{ border-top: 1px solid {grid}; }}
QStatusBar::item {{ border: 0; }}
QPushButton[primary="true"] {{
    background: {accent}; color: {background}; border: 0; border-radius: 4px; padding: 6px 16px; font-weight: bold;
}}
QPushButton[primary="true"]:disabled {{ background: {grid}; color: {muted}; }}
QLineEdit[refused="true"] {{ border: 2px solid {warning}; border-radius: 2px; }}
QToolButton#origin {{ color: {accent}; border: 0; padding: 0; }}
QLabel[tone="muted"] {{ color: {muted}; }}
QLabel[tone="warning"] {{ color: {warning}; }}
QLabel[tone="heading"] {{ font-weight: bold; }}
QToolBar#banner {{ background: {background}; border-left: 4px solid {accent}; border-bottom: 1px solid {grid}; }}
QToolBar#banner[warning="true"] {{ border-left-color: {warning}; }}
"""


def chosen_look() -> str:
    return str(preferences().value("look", "System"))


def apply_look(look: str) -> None:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    dark = look == "Dark" or (look == "System" and app.styleHints().colorScheme() == Qt.ColorScheme.Dark)
    colors = theme.DARK if dark else theme.LIGHT
    drawings = {name: _drawing(name) for name in ("tick", "more", "close", "float")}
    sheet = _SHEET.format(**vars(colors), **drawings, blue=_BLUE)
    if sheet != app.styleSheet():
        app.setPalette(_palette(colors))
        app.setStyleSheet(sheet)


def _palette(colors: theme.Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(colors.panel), QColor(colors.panel))
    for color, roles in (
        (colors.background, (role.Base, role.ToolTipBase, role.HighlightedText)),
        (colors.panel, (role.AlternateBase,)),
        (colors.text, (role.Text, role.WindowText, role.ButtonText, role.ToolTipText)),
        (colors.muted, (role.PlaceholderText,)),
        (colors.accent, (role.Highlight, role.Link, role.Accent)),
    ):
        for each in roles:
            palette.setColor(each, QColor(color))
    faded = QColor(colors.muted)
    faded.setAlpha(150)
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, faded)
    return palette


@cache
def icon(name: str) -> QIcon:
    """A Material Design icon, such as "lasso", in a blue that reads on light and dark."""
    return qtawesome.icon(
        name if "." in name else f"mdi6.{name}", color=_BLUE, color_selected="#dcecf8", color_disabled="#80909aa5"
    )


@cache
def warning_icon() -> QIcon:
    """The mark of what is out of date. Its shape tells it apart as well as its colour."""
    return qtawesome.icon("mdi6.alert", color=_ORANGE, color_selected="#ffd9a0")


def app_icon() -> QIcon:
    return QIcon(_drawing("fracstudio"))


def _drawing(name: str) -> str:
    return Path(str(files("fracstudio.resources")), "icons", f"{name}.svg").as_posix()
