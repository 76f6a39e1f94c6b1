"""A box for a formula, which completes the names of curves and functions."""

from __future__ import annotations

import re

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtGui import QFontDatabase, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QCompleter, QPlainTextEdit

from fracstudio.analyses.mending.calculator import DEPTH
from fracstudio.analyses.mending.formula import FUNCTIONS, spelt
from fracstudio.model.well import Well

LINES = 4
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class FormulaField(QPlainTextEdit):
    entered = Signal()

    def __init__(self) -> None:
        super().__init__(tabChangesFocus=True, placeholderText="VSH = clip((GR - 30) / 90, 0, 1)")
        self.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.setFixedHeight(LINES * self.fontMetrics().lineSpacing() + 12)
        self._words = QStringListModel(self)
        self.completer = QCompleter(self._words, self)
        self.completer.setWidget(self)
        self.completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.completer.activated.connect(self._complete)

    def offer_for(self, well: Well) -> None:
        curves = sorted(spelt(curve.name) for curve in well.curves if not curve.is_text)
        self._words.setStringList(list(dict.fromkeys([*curves, DEPTH, *(f"{name}(" for name in FUNCTIONS)])))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup = self.completer.popup()
        assert popup
        if popup.isVisible() and event.key() in (*_ENTER, Qt.Key.Key_Tab, Qt.Key.Key_Escape):
            event.ignore()  # The completer takes it.
        elif event.key() in _ENTER:
            self.entered.emit()
        else:
            super().keyPressEvent(event)
            word = self._word_begun() if event.text() else ""
            self.completer.setCompletionPrefix(word)
            first = self.completer.currentCompletion()
            if word and first and first.casefold() != word.casefold():
                self.completer.complete()
                popup.setCurrentIndex(self.completer.completionModel().index(0, 0))
            else:
                popup.hide()

    def _word_begun(self) -> str:
        """Before the = sign a new name is being typed, and there is nothing to complete."""
        typed = self.toPlainText()[: self.textCursor().position()].partition("=")[2]
        word = re.search(r"`[^`]*$" if typed.count("`") % 2 else r"\b[^\W\d]\w*$", typed)
        return word[0] if word else ""

    def _complete(self, word: str) -> None:
        cursor = self.textCursor()
        cursor.movePosition(QTextCursor.MoveOperation.Left, QTextCursor.MoveMode.KeepAnchor, len(self._word_begun()))
        cursor.insertText(word)
        self.setTextCursor(cursor)
