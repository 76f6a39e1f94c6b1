"""The one field for every number that the user types. Qt's spin boxes drop the other locale's decimal mark."""

from __future__ import annotations

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QToolTip

from fracstudio.errors import InputError
from fracstudio.formatting import number, parse_number, unit_title
from fracstudio.gui.widgets import tip
from fracstudio.lengths import shown_factor, shown_unit
from fracstudio.messages import joined, tr

DIGITS = 10
CONVERTED_DIGITS = 7
USUAL_LETTERS = 8
UNIT_MARGIN = 6
_STEPS: dict[int, int] = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}


class NumberField(QLineEdit):
    """A number in `unit`. One in "m" or "ft" is shown and typed in the unit that the user prefers.

    A refused entry stays in sight, marked and with its reason, and `value` stays as it was. So a dialog's OK asks
    `checked_value`, which raises the refusal.

    Parameters
    ----------
    value, low, high
        In `unit`, whatever unit is shown.
    whole
        Whether only whole numbers are taken. They are then given as `int`.
    blank
        What an empty field means, such as "automatic"; its value is None. Without it, a number must be typed.
    step
        What the up and down keys add, in the unit that is shown.
    """

    edited = Signal(object)
    """With the new value, once the user has finished typing a valid one."""
    refused = Signal(str)
    """Why what the user typed cannot be used."""
    restored = Signal()
    """The user has gone back from a refused entry to the old value."""

    def __init__(
        self,
        value: float | None = None,
        *,
        unit: str = "",
        low: float | None = None,
        high: float | None = None,
        whole: bool = False,
        blank: str = "",
        step: float = 0,
    ) -> None:
        super().__init__(placeholderText=blank)
        self.low, self.high = low, high
        self.refusal = ""
        self._value, self._unit, self._whole, self._step = value, unit, whole, step
        self.editingFinished.connect(self.commit)
        self.redraw()

    @property
    def value(self) -> float | None:
        """The last value that was set or accepted."""
        return self._value

    def checked_value(self) -> float | None:
        """The value of what the field shows now. Raises `InputError` if that is refused."""
        self.commit()
        if self.refusal:
            raise InputError(self.refusal)
        return self._value

    def typed_value(self) -> float | None:
        """As `checked_value`, but the field is left as it is, so that a dialog can follow each key press."""
        return self._value if self.text() == self._accepted_text else self._parsed(self.text())

    def set_value(self, value: float | None, unit: str | None = None) -> None:
        """Show a value, in another unit if one is given. It does not emit `edited`."""
        self._value, self._unit = value, self._unit if unit is None else unit
        self.redraw()

    def redraw(self) -> None:
        """Show the value in the unit that is preferred now."""
        self._factor, self.suffix = shown_factor(self._unit), unit_title(shown_unit(self._unit))
        self._accepted_text = self._as_text(self._value)
        self.setText(self._accepted_text)
        room = self.fontMetrics().horizontalAdvance(self.suffix) + UNIT_MARGIN if self.suffix else 0
        self.setTextMargins(0, 0, room, 0)
        self._mark("")

    def commit(self) -> None:
        """Take what has been typed. Text that is untouched keeps its exact value, which may have more figures."""
        if self.text() == self._accepted_text:
            if self.refusal:
                self._mark("")
                self.restored.emit()
            return
        try:
            value = self._parsed(self.text())
        except InputError as error:
            self._mark(error.message)
            self.refused.emit(error.message)
        else:
            self.set_value(value)
            self.edited.emit(value)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.commit()
            if self.refusal:
                return  # or a dialog would close with the old value
        elif event.key() == Qt.Key.Key_Escape and self.refusal:
            self.setText(self._accepted_text)
            self.commit()
            return
        elif event.key() in _STEPS and self._step:
            self._take_step(_STEPS[event.key()] * self._step)
            return
        super().keyPressEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        if self.refusal:
            QToolTip.hideText()
        super().hideEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setPen(self.palette().placeholderText().color())
            right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            painter.drawText(self.rect().adjusted(0, 0, -UNIT_MARGIN, 0), right, self.suffix)

    def sizeHint(self) -> QSize:
        return QSize(max(self._width_for("0" * USUAL_LETTERS), self.blank_width()), super().sizeHint().height())

    def blank_width(self) -> int:
        """The width that shows what an empty field means, beside the unit."""
        return self._width_for(self.placeholderText())

    def _width_for(self, text: str) -> int:
        return self.fontMetrics().horizontalAdvance(text) + self.textMargins().right() + 2 * UNIT_MARGIN

    def _take_step(self, step: float) -> None:
        self.commit()
        value = (self._value or 0) + step / self._factor
        value = value if self.low is None else max(value, self.low)
        self.setText(self._as_text(value if self.high is None else min(value, self.high)))
        self.commit()

    def _parsed(self, text: str) -> float | None:
        if not (text := text.strip().removesuffix(self.suffix).strip()):
            if self.placeholderText():
                return None
            raise InputError(tr("Type a number."))
        typed = parse_number(text)
        if self._whole and typed % 1:
            raise InputError(tr("Type a whole number, not {text}.", text=text))
        # A bound is compared as it is shown, so that typing it is never refused for its rounding.
        if self.low is not None and typed < float(self._as_text(self.low)):
            raise InputError(tr("Type at least {low}, not {text}.", low=self._with_unit(self.low), text=text))
        if self.high is not None and typed > float(self._as_text(self.high)):
            raise InputError(tr("Type at most {high}, not {text}.", high=self._with_unit(self.high), text=text))
        value = typed / self._factor if self.low is None else max(typed / self._factor, self.low)
        value = value if self.high is None else min(value, self.high)
        return round(value) if self._whole else float(value)

    def _as_text(self, value: float | None) -> str:
        digits = DIGITS if self._factor == 1 else CONVERTED_DIGITS
        return "" if value is None else number(value * self._factor, digits, grouped=False)

    def _with_unit(self, value: float) -> str:
        return joined([self._as_text(value), self.suffix])

    def _mark(self, refusal: str) -> None:
        if refusal and self.isVisible():
            QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), tip(refusal))
        if refusal != self.refusal:
            if not refusal:
                QToolTip.hideText()
            self.refusal = refusal
            self.setProperty("refused", bool(refusal))
            self.style().polish(self)
