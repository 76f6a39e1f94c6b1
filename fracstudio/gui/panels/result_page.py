"""One page of a result: its notes, then its charts and tables, as many abreast as fit."""

from collections.abc import Sequence

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QResizeEvent, QShowEvent, QWheelEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from fracstudio.gui.pictures import save_picture
from fracstudio.gui.table_view import TableView
from fracstudio.gui.widgets import label
from fracstudio.gui.workbench import Workbench
from fracstudio.messages import tr
from fracstudio.model.results import Chart, Note
from fracstudio.model.table import Table
from fracstudio.plots import theme
from fracstudio.plots.chart import chart_plot, keyed_series

TABLE_ROWS = 14
"""A longer table scrolls."""
LINKED_ROWS = 3
"""One that follows the selection scrolls sooner, so that its headings stay in sight."""
LEAST_CHART_EMS = 10
"""In heights of a line. So high a chart shows whole under the logs on a laptop."""


class ChartView(pg.PlotWidget):
    def __init__(self, bench: Workbench, chart: Chart) -> None:
        colors = theme.current()
        super().__init__(background=colors.background, plotItem=chart_plot(chart, colors))
        needed = self.getPlotItem().effectiveSizeHint(Qt.SizeHint.MinimumSize).height()  # a legend may be tall
        self.least_height = max(LEAST_CHART_EMS * self.fontMetrics().height(), int(needed))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.addAction(tr("Save picture…"), lambda: save_picture(bench, self, chart.title))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # the page scrolls


class ResultPage(QWidget):
    def __init__(self, bench: Workbench, items: Sequence[Note | Table | Chart]) -> None:
        super().__init__()
        self._em = self.fontMetrics().height()
        self._table_rows = TABLE_ROWS if len(items) > 1 else 1  # Alone, it fills the page and scrolls by itself.
        layout = QVBoxLayout(self)
        self._cards = [self._card(bench, item) for item in items if not isinstance(item, Note)]
        if notes := [item for item in items if isinstance(item, Note)]:
            if self._cards and isinstance(self._cards[0][0], ChartView):  # beside them, it shows whole in a low panel
                ems = min(max(sum(len(note.text) for note in notes) // 14, 9), 22)
                self._cards.insert(0, (_notes_card(notes), ems * self._em))
            else:
                layout.addWidget(_notes_card(notes))
        self._rows = QVBoxLayout()
        self._breaks: list[int] | None = None
        layout.addLayout(self._rows, 1)
        if not self._cards:
            layout.addStretch(1)

    def showEvent(self, event: QShowEvent) -> None:
        if viewport := self.parentWidget():
            viewport.installEventFilter(self)
            self._fit_charts(viewport.height())

    def eventFilter(self, viewport: QObject, event: QEvent) -> bool:
        if isinstance(event, QResizeEvent):
            self._fit_charts(event.size().height())
        return False

    def _fit_charts(self, room: int) -> None:
        """As tall as shows whole in the panel, within reason."""
        for card, _ in self._cards:
            if isinstance(card, ChartView):
                card.setFixedHeight(max(card.least_height, min(room - 2 * self._em, 24 * self._em)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        breaks, free = [], 0
        for number, (_, width) in enumerate(self._cards):
            if width > free:
                breaks.append(number)
                free = self.width() - 2 * self._em
            free -= width
        if breaks != self._breaks:
            self._breaks = breaks
            self._arrange(breaks)

    def _arrange(self, breaks: list[int]) -> None:
        while old := self._rows.takeAt(0):
            if inner := old.layout():
                inner.deleteLater()
        for number, (card, width) in enumerate(self._cards):
            if number in breaks:
                self._rows.addLayout(row := QHBoxLayout())
            row.addWidget(card, width)
            if isinstance(card, ChartView):
                row.setAlignment(card, Qt.AlignmentFlag.AlignTop)

    def _card(self, bench: Workbench, item: Table | Chart) -> tuple[QWidget, int]:
        """A widget, and the width that it needs."""
        if isinstance(item, Chart):
            card: QWidget = ChartView(bench, item)
            card.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            if item.diagonal:
                card.setMaximumWidth(32 * self._em)
            ticks = sum(self.fontMetrics().horizontalAdvance(tick) + self._em for tick in item.x_ticks)
            names = [each.name for each in keyed_series(item)]
            legend = max(map(self.fontMetrics().horizontalAdvance, names)) + self._em if names else 0
            return card, max(17 * self._em, ticks + 4 * self._em) + min(legend, 10 * self._em)
        card, view = QWidget(), TableView(bench, item)
        link = bench.table_links.get(item.key)
        if link:
            link(view)
        rows = min(item.rows, self._table_rows, LINKED_ROWS if link else TABLE_ROWS)
        view.setMinimumHeight((rows + 2) * view.verticalHeader().defaultSectionSize())
        view.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        layout = QVBoxLayout(card)
        layout.setContentsMargins(0, 0, 0, 0)
        if item.title:
            # With a heading that wraps, Qt would overlook the table's least height.
            layout.addWidget(label(item.title, "heading", wrap=False))
        layout.addWidget(view, 1)
        return card, view.horizontalHeader().length() + 2 * self._em


def _notes_card(notes: Sequence[Note]) -> QWidget:
    layout = QVBoxLayout(card := QWidget())
    layout.setContentsMargins(0, 0, 0, 0)
    for note in notes:
        text = label(note.text, "warning" if note.warning else "")
        text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        layout.addWidget(text)
    layout.addStretch()
    return card
