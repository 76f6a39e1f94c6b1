"""The Results panel: the notes, tables and charts of the selected well's or catalog's results."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QSplitter, QTreeWidget, QTreeWidgetItem, QWidget

from fracstudio.analyses.freshness import changed_inputs
from fracstudio.analyses.result_pages import HEAD, Shown, pages
from fracstudio.formats.store.database import Damaged
from fracstudio.gui.panels.stale_notice import StaleNotice
from fracstudio.gui.widgets import flush_column, scrolling, swap_content, tip
from fracstudio.gui.workbench import Workbench
from fracstudio.lengths import preferred_unit
from fracstudio.messages import listed, tr, trn
from fracstudio.model.project import Project
from fracstudio.model.results import Note, Result
from fracstudio.model.stacking import gathered_tables
from fracstudio.model.table import Table
from fracstudio.plots import theme
from fracstudio.progress import Progress

ALL_WELLS = "all wells"
"""In the place of a page's key: the result's gathered tables, with every well's rows."""
GATHERING = "gather results"
MOST_NAMED = 3
_ADDRESS = Qt.ItemDataRole.UserRole


def install(bench: Workbench) -> None:
    def has_results() -> bool:
        return bool(bench.selection.subject and not all(each.minor for each in bench.selection.subject.results))

    dock = bench.docks.add("results", tr("Results"), lambda: ResultsPanel(bench), "details", when=has_results)

    def bring_forward(key: str) -> None:
        panel = dock.content()
        assert isinstance(panel, ResultsPanel)
        bench.docks.show("results")
        panel.show_analysis(key)

    bench.analysis_finished.connect(bring_forward)


class ResultsPanel(QSplitter):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(childrenCollapsible=False)
        self._bench = bench
        self._results: tuple[Result, ...] = ()
        self._followed_part: object = None
        self._showing: tuple[object, ...] | None = None
        self._items: dict[tuple[str, str], QTreeWidgetItem] = {}
        self.contents = QTreeWidget()
        self.contents.setHeaderHidden(True)
        self.contents.setIndentation(12)
        self.contents.setFrameShape(QFrame.Shape.NoFrame)
        self.contents.currentItemChanged.connect(self._show_page)
        self.contents.itemClicked.connect(lambda: bench.result_in_hand.emit(self._address()[0]))
        self.notice, self.page = StaleNotice(bench), scrolling()
        flush_column(right := QWidget(), self.notice).addWidget(self.page, 1)
        self.notice.layout().setContentsMargins(9, 4, 9, 0)  # type: ignore[union-attr]
        self.addWidget(self.contents)
        self.addWidget(right)
        self.setStretchFactor(1, 1)
        self.setSizes([11 * self.fontMetrics().height(), 600])
        soon = bench.after_views()
        bench.selection.changed.connect(soon.start)
        bench.docks.all["results"].follow(self._refresh, soon.timeout, bench.theme_changed, bench.units_changed)

    def show_analysis(self, key: str) -> None:
        self._follow_selection()
        ours = [result for result in reversed(self._results) if result.analysis == key]
        if latest := max(ours, key=lambda result: result.recipe.run.made if result.recipe else "", default=None):
            self.turn_to(latest.key)
        self._show_page()

    def turn_to(self, result_key: str, page_key: str = HEAD.key) -> None:
        self._follow_selection()
        self.contents.setCurrentItem(self._items[result_key, page_key])
        self.contents.scrollToItem(self._items[result_key, HEAD.key], QTreeWidget.ScrollHint.PositionAtTop)
        self._show_page()

    def _address(self) -> tuple[str, str]:
        item = self.contents.currentItem()
        return tuple(item.data(0, _ADDRESS)) if item else ("", "")

    def _refresh(self) -> None:
        self._follow_selection()
        self._show_page()

    def _follow_selection(self) -> None:
        subject, part = self._bench.selection.subject, self._bench.selection.part
        try:
            results = tuple(each for each in subject.results if not each.minor) if subject else ()
        except Damaged:  # or the results of the well before would stay
            results = ()
            self._bench.document.notice_damage()
        address = self._address()
        if part and part.kind == "results" and part != self._followed_part:
            self._list(results, (part.name, HEAD.key))
        elif results != self._results:
            self._list(results, address)
        self._followed_part = part

    def _list(self, results: tuple[Result, ...], current: tuple[str, str]) -> None:
        self._results, self._items = results, {}
        self.contents.blockSignals(True)
        self.contents.clear()
        for result in results:
            parent = QTreeWidgetItem(self.contents, [result.title])
            font = parent.font(0)
            font.setBold(True)
            parent.setFont(0, font)
            for key, title in self._page_titles(result).items():
                self._items[result.key, key] = item = QTreeWidgetItem(parent, [title]) if key else parent
                item.setData(0, _ADDRESS, (result.key, key))
                item.setToolTip(0, tip(item.text(0)))
        if shown := self._items.get(current) or next(iter(self._items.values()), None):
            self.contents.setCurrentItem(shown)
        self.contents.expandAll()
        self.contents.blockSignals(False)

    def _page_titles(self, result: Result) -> dict[str, str]:
        titles = {HEAD.key: result.title}
        if len(self._bench.project.wells) > 1 and any(table.gathered for table in result.all(Table)):
            titles[ALL_WELLS] = tr("All wells")
        return titles | {key: filled.page.title for key, filled in pages(self._bench.project, result).items() if key}

    def _show_page(self) -> None:
        key, page = self._address()
        result = next((result for result in self._results if result.key == key), None)
        source = (self._bench.project, key) if page == ALL_WELLS else result
        showing = source, page, theme.current(), preferred_unit()
        if showing == self._showing:
            return
        was_gathered = self._showing is not None and self._showing[1] == ALL_WELLS
        self._showing = showing
        if job := self._bench.jobs.find(GATHERING):
            self._bench.jobs.cancel(job)
        self.notice.follow(result if page != ALL_WELLS else None)
        if page != ALL_WELLS:
            self._show_items(_items_of(self._bench.project, result, page) if result else [])
            return
        if not was_gathered:
            self._show_items([Note(tr("Gathering the wells' rows…"))])
        project, start = self._bench.project, partial(self._bench.jobs.start, tr("Gather all wells"), key=GATHERING)

        def show(tables: list[Table]) -> None:
            self._show_items(tables)
            start(partial(_stale_wells, project, key), self.notice.say_of_field)  # It takes longer than the rows.

        start(lambda progress: gathered_tables(progress.over(project.wells), key), show)

    def _show_items(self, items: Sequence[Shown]) -> None:
        from fracstudio.gui.panels.result_page import ResultPage

        swap_content(self.page, ResultPage(self._bench, items))


def _items_of(project: Project, result: Result, page: str) -> list[Shown]:
    """A head that has only notes is followed by the first page."""
    by_key = pages(project, result)
    every = [filled.items for filled in by_key.values()]
    if page == HEAD.key and len(every) > 1 and all(isinstance(item, Note) for item in every[0]):
        return every[0] + every[1]
    return by_key[page].items


def _stale_wells(project: Project, key: str, progress: Progress) -> str:
    """A notice of the wells whose result of this key is out of date; empty if there are none."""
    stale = []
    for well in progress.over(project.wells):
        result = well.result(key)
        if result and changed_inputs(project, result):
            stale.append(well.name)
    notice = trn(
        "Out of date in {count:,} well: {names}.",
        "Out of date in {count:,} wells: {names}.",
        len(stale),
        names=listed(stale, MOST_NAMED),
    )
    return notice if stale else ""
