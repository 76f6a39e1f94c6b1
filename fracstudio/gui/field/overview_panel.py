"""The Overview panel: the field's curves, tops and wellheads, and the current well's survey."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QStackedWidget, QTabBar, QWidget

from fracstudio.analyses.field.overview import Overview, overview
from fracstudio.analyses.field.sheets import Sheet
from fracstudio.analyses.field.survey_sheet import SurveySheet
from fracstudio.analyses.field.tops_sheet import TopsSheet
from fracstudio.analyses.field.wellheads_sheet import WellheadsSheet
from fracstudio.gui import dialogs
from fracstudio.gui.damage import DamageCover
from fracstudio.gui.field.curve_grid import CurveGrid
from fracstudio.gui.field.sheet_view import SheetView
from fracstudio.gui.gathering import FEW_WELLS, gather
from fracstudio.gui.widgets import button, flush_column, label, show_text
from fracstudio.gui.workbench import Workbench
from fracstudio.lengths import shown_unit
from fracstudio.messages import joined, listed, shortened, tr, trn
from fracstudio.model.well import Well
from fracstudio.progress import Progress

PAGES = {"curves": tr("Curves"), "tops": tr("Tops"), "wellheads": tr("Wellheads"), "survey": tr("Survey")}
HINTS = {
    "curves": tr("A cell shows the curve, the share of the logged interval that it covers, and a bar from P10 to P90."),
    "tops": tr("Measured depths. Type or paste them; rows that start with a well's name go to that well."),
    "wellheads": tr("Type or paste. With no CRS, east and north are on the site's own grid."),
}


class OverviewPanel(QWidget):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench = bench
        self._shows: dict[str, object] = {}
        """By page, what it was last filled from."""
        self._new_tops: tuple[str, ...] = ()
        self.grid = CurveGrid(bench)
        self.sheets = {
            "tops": SheetView(bench, tr("Edit tops")),
            "wellheads": SheetView(bench, tr("Edit wellheads")),
            "survey": SheetView(bench, tr("Edit the survey"), sorts=False),
        }
        self.tabs, self._pages = QTabBar(drawBase=False, documentMode=True, expanding=False), QStackedWidget()
        for title, page in zip(PAGES.values(), (self.grid, *self.sheets.values()), strict=True):
            self.tabs.addTab(title)
            self._pages.addWidget(page)
        self.summary, self.hint, self.problem = label(wrap=False), label(tone="muted"), label(tone="warning")
        self.compare = button(tr("Compare wells"), self._compare)
        self.compare.setToolTip(tr("Histograms of the selected cell's log in all wells"))
        self.add_top = button(tr("Add a top…"), self._add_top)
        self._lay_out()
        self._say("")
        self.cover = DamageCover(self, bench.document)
        dock = bench.docks.all["overview"]
        dock.came_forward.connect(self._forget_if_cancelled)
        dock.follow(self.refresh, bench.selection.changed, bench.units_changed, self.tabs.currentChanged)
        for sheet in self.sheets.values():
            sheet.said.connect(self._say)
        self.grid.clicked.connect(lambda index: self._select_wells(index.row()))
        self.grid.verticalHeader().sectionClicked.connect(self._select_wells)
        self.grid.doubleClicked.connect(lambda: bench.docks.show("logs"))
        bench.document.replaced.connect(self._forget)

    @property
    def page(self) -> str:
        return list(PAGES)[self.tabs.currentIndex()]

    def show_page(self, page: str) -> None:
        self.tabs.setCurrentIndex(list(PAGES).index(page))

    def refresh(self) -> None:
        if well := self._bench.selection.well:
            self.cover.attempt(partial(self._fill_page, well))

    def _forget_if_cancelled(self) -> None:
        if not (self.grid.rows.overview.with_values or self._bench.jobs.find("overview of curves")):
            self._shows.pop("curves", None)

    def _lay_out(self) -> None:
        row = QHBoxLayout()
        row.setContentsMargins(6, 3, 6, 3)
        row.addWidget(self.tabs)
        row.addSpacing(30)
        row.addWidget(self.summary, 1)
        row.addWidget(self.compare)
        row.addWidget(self.add_top)
        column = flush_column(self)
        column.addLayout(row)
        column.addWidget(self._pages, 1)
        for line in (self.problem, self.hint):
            line.setContentsMargins(8, 3, 8, 3)
            column.addWidget(line)

    def _fill_page(self, well: Well) -> None:
        page, wells = self.page, self._bench.project.field_of(well).wells
        unit = shown_unit((well if page == "survey" else wells[0]).depth_unit or "m")
        if self._pages.currentIndex() != self.tabs.currentIndex():
            self._pages.setCurrentIndex(self.tabs.currentIndex())
            self._say("")
        self.compare.setVisible(page == "curves")
        self.add_top.setVisible(page == "tops")
        shows = (well if page == "survey" else wells), unit, self._new_tops
        if shows != self._shows.get(page):
            self._gather(page, shows, well, wells, unit)
        self._describe()

    def _gather(self, page: str, shows: object, well: Well, wells: tuple[Well, ...], unit: str) -> None:
        self._shows[page], few = shows, len(wells) <= FEW_WELLS
        start = partial(gather, self._bench, f"overview of {page}", tr("Overview"))
        makers: dict[str, Callable[[Progress], Sheet]] = {
            "tops": partial(TopsSheet, wells, unit, new=self._new_tops),
            "wellheads": lambda _: WellheadsSheet(wells, shown_unit()),
            "survey": lambda _: SurveySheet(well, unit),
        }

        def read_values(coverage: Overview) -> None:
            self._show_overview(coverage)
            start(partial(overview, wells), self._show_overview, at_once=False)

        if page in makers:
            start(makers[page], self.sheets[page].show_sheet, at_once=few or page != "tops")
        elif few or self.grid.rows.overview.wells:
            start(partial(overview, wells), self._show_overview, at_once=False)
        else:  # In a large field the coverage, which needs no array, is there long before the values.
            start(partial(overview, wells, with_values=False), read_values, at_once=False)

    def _show_overview(self, found: Overview) -> None:
        bar = self.grid.verticalScrollBar()
        scrolled = bar.value()
        self.grid.show_overview(found)
        bar.setValue(scrolled)
        self._describe()

    def _describe(self) -> None:
        well, page, found = self._bench.selection.well, self.page, self.grid.rows.overview
        summary, hint = "", HINTS.get(page, "")
        if page == "survey" and well:
            summary = shortened(well.name)
            hint = tr("Type a new station into the empty row. Cells pasted with their headings replace the survey.")
        elif page == "curves" and well and found.wells:
            summary = self._verdict(found)
            row = next((row for row, each in enumerate(found.wells) if each.id == well.id), -1)
            if row >= 0 and row not in self.grid.selected_rows():
                self.grid.select_row(row)
            self._say(joined([shortened(well.name), joined(doubts)], ": ") if (doubts := found.doubts_of(row)) else "")
        self.summary.setText(summary)
        self.hint.setText(hint)

    def _verdict(self, found: Overview) -> str:
        if not found.with_values:
            return ""
        odd = sorted({row for (row, _), cell in found.cells.items() if cell.doubts})
        if not odd:
            return tr("Nothing looks suspect.")
        names = listed((shortened(found.wells[row].name) for row in odd), most=2)
        return trn("{count:,} suspect well: {names}", "{count:,} suspect wells: {names}", len(odd), names=names)

    def _say(self, problem: str) -> None:
        show_text(self.problem, problem)

    def _select_wells(self, clicked: int) -> None:
        rows = self.grid.selected_rows().tolist()
        rows.sort(key=lambda row: row != self.grid.rows.order[clicked])
        self._bench.selection.select_several(self.grid.rows.overview.wells[row].id for row in rows)

    def _compare(self) -> None:
        """The selected cell's family, or else the first."""
        rows = self.grid.rows
        family = rows.family_at(self.grid.currentIndex().column()) or rows.family_at(1)
        having = [rows.overview.wells[row].id for row, key in rows.overview.cells if key == family]
        selection = self._bench.selection
        if having and not (selection.well and selection.well.id in having):
            selection.select(having[0])
        self._bench.docks.show("crossplot")
        self._bench.docks.all["crossplot"].content().compare_wells(family)  # type: ignore[attr-defined]

    def _add_top(self) -> None:
        if name := dialogs.ask_name(self, tr("Add a top"), tr("Name")):
            self._new_tops += (name,)
            self.refresh()

    def _forget(self) -> None:
        self._shows, self._new_tops = {}, ()
        self.grid.show_overview(Overview((), (), {}))
