"""The table of core runs, in which a shift can be typed."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QHeaderView, QTableWidget, QTableWidgetItem

from fracstudio.analyses.aperture.depth_match import Run, Suggestion
from fracstudio.gui.widgets import tip
from fracstudio.lengths import shown_factor, shown_unit
from fracstudio.messages import tr

SHIFT = 2
_HELP = (
    tr("The core run"),
    tr("How many samples it has"),
    tr("How far it lies below its original depths. Double-click to type."),
    tr("Its correlation with the log where it lies now: 1 is a perfect match"),
    tr("The shift at which it agrees best with the log; ? marks a weak suggestion"),
)


class RunTable(QTableWidget):
    typed = Signal(int, str)
    """A run's row, and what the user typed as its shift."""

    def __init__(self) -> None:
        super().__init__(0, len(_HELP))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 5)
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setMinimumSectionSize(3 * self.fontMetrics().height())
        header.setStretchLastSection(True)
        header.setHighlightSections(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.itemChanged.connect(lambda item: self.typed.emit(item.row(), item.text()))

    def show_runs(
        self, runs: list[Run], shifts: list[float], agreement: list[float], suggestion: Suggestion | None, unit: str
    ) -> None:
        """The shifts are in the well's `unit`, and are shown in the one that the user prefers."""
        factor = shown_factor(unit)
        moved, suggested = tr("Shift ({unit})", unit=shown_unit(unit)), tr("Suggested ({unit})", unit=shown_unit(unit))
        names = tr("Run #"), tr("Samples"), moved, tr("Match"), suggested
        self.blockSignals(True)
        self.setRowCount(len(runs))
        for number, name in enumerate(names):
            heading = QTableWidgetItem(name)
            heading.setToolTip(tip(_HELP[number]))
            self.setHorizontalHeaderItem(number, heading)
        for row, (run, shift, r) in enumerate(zip(runs, shifts, agreement, strict=True)):
            offer = f"{suggestion.shifts[row] * factor:+z.2f}" if suggestion else ""
            if suggestion and suggestion.weak[row]:
                offer = f"? {offer}"
            texts = run.name, str(len(run.rows)), f"{shift * factor:+z.2f}", f"{r:.2f}" if r else "", offer
            for number, text in enumerate(texts):
                self._cell(row, number).setText(text)
        self.blockSignals(False)
        headings = sum(map(self.horizontalHeader().sectionSizeHint, range(len(_HELP))))
        self.setMinimumWidth(headings + 2 * self.fontMetrics().height())

    def _cell(self, row: int, number: int) -> QTableWidgetItem:
        if (item := self.item(row, number)) is None:
            item = QTableWidgetItem()
            item.setTextAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            if number != SHIFT:
                item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsEditable)
            self.setItem(row, number, item)
        return item
