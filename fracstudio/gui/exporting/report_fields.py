"""The report dialog's fields for the logo, the comments and the zones of interest."""

from __future__ import annotations

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QHBoxLayout, QLabel, QMenu, QPlainTextEdit, QPushButton, QVBoxLayout, QWidget

from fracstudio.errors import InputError
from fracstudio.gui import dialogs
from fracstudio.gui.widgets import NarrowBox, button, literal
from fracstudio.messages import listed, shortened, tr
from fracstudio.model.project import Project
from fracstudio.model.zones import same_form
from fracstudio.report.options import ReportOptions, read_logo

PREVIEW_SIZE = 120, 28


class LogoChooser(QWidget):
    refused = Signal(str)
    """With the reason, or "" once a logo has been read."""

    def __init__(self, picture: bytes) -> None:
        super().__init__()
        self._preview = QLabel()
        self.choose, self.remove = button(tr("Choose…"), self._ask), button(tr("Remove"), lambda: self._show(b""))
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for widget in (self.choose, self.remove, self._preview):
            row.addWidget(widget)
        row.addStretch()
        self._show(picture)

    def _ask(self) -> None:
        pictures = tr("Pictures") + " (*.png *.jpg *.jpeg *.tif *.tiff)"
        for path in dialogs.ask_files(self, tr("Choose a logo"), pictures, many=False):
            try:
                self._show(read_logo(path))
                self.refused.emit("")
            except InputError as error:
                self.refused.emit(error.message)

    def _show(self, picture: bytes) -> None:
        self.picture, pixmap, ratio = picture, QPixmap(), self.devicePixelRatioF()
        if picture and pixmap.loadFromData(picture):
            width, height = (round(side * ratio) for side in PREVIEW_SIZE)
            smooth = Qt.TransformationMode.SmoothTransformation
            pixmap = pixmap.scaled(width, height, Qt.AspectRatioMode.KeepAspectRatio, smooth)
            pixmap.setDevicePixelRatio(ratio)
        self._preview.setPixmap(pixmap)
        self.remove.setEnabled(bool(picture))


class CommentsEditor(QWidget):
    """One box of text, for the whole report or for whichever well or catalog is chosen above it."""

    def __init__(self, project: Project, kept: ReportOptions) -> None:
        super().__init__()
        self._texts = {"": kept.comments, **kept.comments_on}
        self.subject, self.text = NarrowBox(), QPlainTextEdit(kept.comments)
        self.subject.addItem(tr("On the first page"), "")
        for subject in project.subjects:
            self.subject.addItem(tr("On {name}", name=shortened(subject.name)), subject.id)
        self.text.setTabChangesFocus(True)
        self.text.setPlaceholderText(tr("What the reader should know, in your own words"))
        self.text.textChanged.connect(self._keep)
        self.subject.currentIndexChanged.connect(self._show)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.subject)
        column.addWidget(self.text)

    @property
    def general(self) -> str:
        return self._texts[""]

    @property
    def by_subject(self) -> dict[str, str]:
        return {id: text for id, text in self._texts.items() if id and text}

    def _keep(self) -> None:
        self._texts[self.subject.currentData()] = self.text.toPlainText().strip()

    def _show(self) -> None:
        self.text.setPlainText(self._texts.get(self.subject.currentData(), ""))


class ZonesButton(QPushButton):
    """Its menu ticks any of the project's zones."""

    def __init__(self, project: Project, chosen: Sequence[str]) -> None:
        super().__init__()
        menu, wanted = QMenu(self), set(map(same_form, chosen))
        menu.setStyleSheet("menu-scrollable: 1")
        for name in dict.fromkeys(zone.name for scheme in project.ranked_schemes for zone in scheme.zones):
            action = menu.addAction(literal(shortened(name)))
            action.setData(name)
            action.setCheckable(True)
            action.setChecked(same_form(name) in wanted)
        menu.triggered.connect(self._name_chosen)
        self.setMenu(menu)
        self.setStyleSheet("QPushButton { text-align: left; padding: 4px; }")  # like the boxes around it
        self.setAutoDefault(False)
        self.setEnabled(not menu.isEmpty())
        self._name_chosen()

    @property
    def chosen(self) -> tuple[str, ...]:
        return tuple(action.data() for action in self.menu().actions() if action.isChecked())

    def _name_chosen(self) -> None:
        self.setText(literal(shortened(listed(self.chosen, 3), 48)) or tr("Where there is pay, core or picks"))
