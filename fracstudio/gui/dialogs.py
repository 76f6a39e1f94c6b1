"""Asking for files, a text, a colour, or a yes or no."""

import re
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QColorDialog,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QInputDialog,
    QLabel,
    QMessageBox,
    QToolButton,
    QWidget,
)

from fracstudio.gui.preferences import preferences
from fracstudio.gui.style import icon
from fracstudio.messages import shortened, tr

LONGEST_FILE_NAME = 120
ARROWS = {"backButton": "arrow-left", "forwardButton": "arrow-right", "toParentButton": "arrow-up"}
"""Where the system has no file dialog, Qt's has black arrows, which the dark look would hide."""


def ask_files(parent: QWidget, title: str, filters: str, many: bool = True) -> list[Path]:
    """`filters` is as Qt spells it: "Tables (*.csv *.xlsx);;All files (*)"."""
    dialog = _file_dialog(parent, title, filters)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles if many else QFileDialog.FileMode.ExistingFile)
    return _run(dialog)


def ask_folder(parent: QWidget, title: str) -> Path | None:
    dialog = _file_dialog(parent, title, "")
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    return next(iter(_run(dialog)), None)


def ask_save_path(parent: QWidget, title: str, name: str, filters: str) -> Path | None:
    """A path to write, with the chosen filter's suffix if none was typed. It asks before overwriting."""
    dialog = _file_dialog(parent, title, filters)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)

    def use_suffix(chosen: str) -> None:
        dialog.setDefaultSuffix(chosen.partition("*.")[2].replace(")", " ").partition(" ")[0])

    dialog.filterSelected.connect(use_suffix)
    use_suffix(filters)
    name = re.sub(r'[\\/:*?"<>|]', "-", name)[:LONGEST_FILE_NAME]
    # Qt adds no suffix to a name with a dot in it, such as "Smith No. 1".
    dialog.selectFile(name if name.endswith(f".{dialog.defaultSuffix()}") else name.replace(".", "_"))
    return next(iter(_run(dialog)), None)


def ok_and_cancel(dialog: QDialog) -> QDialogButtonBox:
    """Qt's own words on these buttons would stay English."""
    buttons = QDialogButtonBox()
    buttons.addButton(QDialogButtonBox.StandardButton.Ok).setText(tr("OK"))
    buttons.addButton(QDialogButtonBox.StandardButton.Cancel).setText(tr("Cancel"))
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


def confirm(parent: QWidget, question: str, action: str) -> bool:
    box = QMessageBox(QMessageBox.Icon.Warning, "FracStudio", question, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    yes = box.addButton(action, QMessageBox.ButtonRole.DestructiveRole)
    box.addButton(QMessageBox.StandardButton.Cancel).setText(tr("Cancel"))
    box.setDefaultButton(QMessageBox.StandardButton.Cancel)
    box.exec()
    box.deleteLater()
    return box.clickedButton() is yes


def ask_text(parent: QWidget, title: str, question: str, text: str = "") -> str | None:
    """None if the user cancels."""
    return _answer(QInputDialog(parent), title, question, text)


def ask_name(parent: QWidget, title: str, question: str, name: str = "") -> str:
    """With single spaces between its words; empty if the user cancels or types nothing."""
    return " ".join((ask_text(parent, title, question, name) or "").split())


def ask_choice(parent: QWidget, title: str, question: str, choices: Sequence[str], current: str) -> str | None:
    dialog = QInputDialog(parent)
    titles = [shortened(choice, LONGEST_FILE_NAME) for choice in choices]
    if len(set(titles)) < len(titles):  # Long names may be cut to the same text.
        titles = [f"{number}. {each}" for number, each in enumerate(titles, 1)]
    by_title = dict(zip(titles, choices, strict=True))
    dialog.setComboBoxItems(list(by_title))
    return by_title.get(_answer(dialog, title, question, titles[choices.index(current)]) or "")


def ask_color(parent: QWidget, current: str, title: str = "") -> str | None:
    """As "#rrggbb"; None if the user cancels."""
    color = QColorDialog.getColor(QColor(current), parent, title)
    return color.name() if color.isValid() else None


def _answer(dialog: QInputDialog, title: str, question: str, text: str) -> str | None:
    dialog.setWindowTitle(title)
    dialog.setLabelText(question)
    dialog.setTextValue(text)
    dialog.setOkButtonText(tr("OK"))
    dialog.setCancelButtonText(tr("Cancel"))
    for shown in dialog.findChildren(QLabel):
        shown.setTextFormat(Qt.TextFormat.PlainText)
    answer = dialog.textValue() if dialog.exec() else None
    dialog.deleteLater()
    return answer


def tell(parent: QWidget, title: str, text: str) -> None:
    box = QMessageBox(QMessageBox.Icon.Information, title, text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.addButton(QMessageBox.StandardButton.Ok).setText(tr("OK"))
    box.open()


def _file_dialog(parent: QWidget, title: str, filters: str) -> QFileDialog:
    folder = str(preferences().value("folder", str(Path.cwd())))
    dialog = QFileDialog(parent, shortened(title, LONGEST_FILE_NAME), folder, filters)
    # Qt's own Chinese lacks these two.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, tr("Look in:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, tr("Files of type:"))
    for each in dialog.findChildren(QToolButton):
        if picture := ARROWS.get(each.objectName()):
            each.setIcon(icon(picture))
    return dialog


def _run(dialog: QFileDialog) -> list[Path]:
    paths = [Path(name) for name in dialog.selectedFiles()] if dialog.exec() else []
    dialog.deleteLater()
    if paths:
        preferences().setValue("folder", str(paths[0].parent))
    return paths
