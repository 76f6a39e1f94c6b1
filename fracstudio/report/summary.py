"""The report's first page: the field's tables, and each well's and catalog's findings with their page."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from math import ceil

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter

from fracstudio.analyses.freshness import out_of_date
from fracstudio.analyses.stages.settings import KEY as STAGES
from fracstudio.formatting import length, moment, natural_order
from fracstudio.kinds.items import items
from fracstudio.kinds.registry import CATALOG_HANDLERS
from fracstudio.messages import about, dotted, listed, shortened, shown, tr, trn
from fracstudio.model.catalog import Catalog
from fracstudio.model.logs import Curve
from fracstudio.model.project import Project
from fracstudio.model.results import ADVICE, Note
from fracstudio.model.stacking import gathered_tables
from fracstudio.model.subject import Subject
from fracstudio.model.table import Table
from fracstudio.model.well import Well
from fracstudio.plots.theme import LIGHT
from fracstudio.report.options import SECTIONS, ReportOptions
from fracstudio.report.pages import (
    BODY,
    CAPTION,
    MM,
    SMALL,
    TITLE,
    TOPIC,
    WARNING,
    Block,
    Flow,
    Style,
    Text,
    rule,
)
from fracstudio.report.pay import PAGES, across_wells, without_repeats
from fracstudio.report.tables import add_table

MADE_CURVES = tr("Mended and calculated curves")
CONTENTS = {"index": tr("Wells and their pages")} | SECTIONS
INDENT, PAGE_NUMBER_WIDTH = 142.0, 32.0
LEAD = Style(13)
LOGO_ROOM = QSizeF(50 * MM, 20 * MM)
LONGEST_TITLE = 200
FEW_SUBJECTS = 3
"""The findings of so few wells and catalogs fit above the tables."""
MANY_SUBJECTS = 10
"""With more, an index of the wells takes the place of their findings."""
BRIEF_ROWS = 20
"""Of a longer table, the summary has only each well's total."""
MOST_CAUTIONS, MOST_ROWS_ABOVE_CAUTIONS = 8, 24


def add_title(flow: Flow, subjects: Sequence[Subject], options: ReportOptions) -> None:
    """With the logo and the user's comments. The line of contents is filled in when the page is drawn."""
    flow.start(tr("Summary"))
    logo = QImage.fromData(options.logo)
    size = QSizeF(logo.size()).scaled(LOGO_ROOM, Qt.AspectRatioMode.KeepAspectRatio) if options.logo else QSizeF(0, 0)
    wells = sum(isinstance(subject, Well) for subject in subjects)
    catalogs = len(subjects) - wells
    parts = [
        trn("{count:,} well", "{count:,} wells", wells) if wells else "",
        trn("{count:,} event catalog", "{count:,} event catalogs", catalogs) if catalogs else "",
        tr("synthetic") if all(subject.is_synthetic for subject in subjects) else "",
        f"{date.today():%Y-%m-%d}",
    ]
    width = flow.width - size.width() - 4 * MM
    title = Text(shortened(options.title, LONGEST_TITLE), TITLE, width)

    def draw(painter: QPainter, rect: QRectF) -> None:
        title.draw(painter, rect)
        Text(dotted(parts), SMALL, width).draw(painter, rect.translated(0, title.height + 2))
        contents = (
            tr("{section}, page {number}", section=name, number=flow.first_pages[key])
            for key, name in CONTENTS.items()
            if key in flow.first_pages
        )
        Text(dotted(contents), SMALL, width).draw(painter, rect.translated(0, title.height + 16))
        if options.logo:
            painter.drawImage(QRectF(rect.topRight() - QPointF(size.width(), 0), size), logo)
        rule(painter, rect, rect.bottom(), LIGHT.accent)

    flow.add(Block(max(title.height + 32, size.height()) + 4, draw))
    if options.comments:
        flow.paragraph(options.comments, gap=10)


def add_summary(flow: Flow, project: Project, subjects: Sequence[Subject], brief: bool) -> None:
    """The answer first. If `brief`, the tables leave their lesser rows and columns to the wells' own pages."""
    if len(subjects) <= FEW_SUBJECTS:
        _add_findings(flow, subjects)
    if words := across_wells(subjects):
        flow.paragraph(words, LEAD, gap=10)
    tables = [_in_brief(table) if brief else table for table in gathered_tables(subjects) if table.rows]
    tables.sort(key=lambda table: table.page not in PAGES.values())  # Pay comes first.
    tables += _stage_tables(subjects)
    # The cautions qualify the answer, so they follow its table at once, or else lead it if it fills the page.
    leading = 1 if tables and tables[0].rows <= MOST_ROWS_ABOVE_CAUTIONS else 0
    _add_tables(flow, tables[:leading], brief)
    _add_cautions(flow, _cautions(project, subjects), list(filter(has_pages, subjects)))
    _add_tables(flow, tables[leading:], brief)
    if len(subjects) > MANY_SUBJECTS and brief:  # Each well's findings head its own pages.
        _add_findings(flow, [each for each in subjects if not isinstance(each, Well)])
        _add_index(flow, [each for each in subjects if isinstance(each, Well) and has_pages(each)])
    elif len(subjects) > FEW_SUBJECTS:
        _add_findings(flow, subjects)


def _add_tables(flow: Flow, tables: Sequence[Table], brief: bool) -> None:
    for table in tables:
        flow.heading(table.title or (table.page.title if table.page else ""))
        add_table(flow, replace(without_repeats(table), title=""), whole=True, brief=brief)


def _stage_tables(subjects: Sequence[Subject]) -> list[Table]:
    results = ((each.name, result) for each in subjects if (result := each.result(STAGES)))
    return [
        replace(table, title=tr("Stages of {name}", name=name))
        for name, result in results
        for table in result.all(Table)
        if table.key == STAGES
    ]


def _add_index(flow: Flow, wells: Sequence[Subject]) -> None:
    """The page of each well, in the order of their names, down three columns."""
    width, wells = flow.width / 3, sorted(wells, key=lambda well: natural_order(well.name))

    def draw(row: Sequence[Subject], names: Sequence[Text], painter: QPainter, rect: QRectF) -> None:
        for place, (well, name) in enumerate(zip(row, names, strict=True)):
            box = rect.translated(place * width, 0)
            Text(str(flow.first_pages[well.id]), CAPTION, PAGE_NUMBER_WIDTH, right=True).draw(painter, box)
            name.draw(painter, box.translated(PAGE_NUMBER_WIDTH + 8, 0))

    if wells:
        flow.heading(CONTENTS["index"])
    rows = ceil(len(wells) / 3)
    for first in range(rows):
        row = wells[first::rows]
        names = [Text(shortened(well.name), BODY, width - 50) for well in row]
        flow.add(Block(max(name.height for name in names), partial(draw, row, names), gap=1))
        flow.first_pages.setdefault("index", len(flow.pages))


def _in_brief(table: Table) -> Table:
    """Of a long table, only each well's total."""
    wells = table["well"].values
    return table.take(np.r_[wells[1:] != wells[:-1], True]) if table.has_total and table.rows > BRIEF_ROWS else table


def _add_cautions(flow: Flow, cautions: dict[tuple[str, str], list[str]], subjects: Sequence[Subject]) -> None:
    """The caution comes before the names, which would bury it."""
    wells = [each.name for each in subjects if isinstance(each, Well)]
    if cautions:
        flow.heading(tr("Cautions"))
    ranked = sorted(cautions.items(), key=lambda each: -len(each[1]))
    for (topic, words), names in ranked[:MOST_CAUTIONS]:
        where = tr("All wells") if len(wells) > 1 and names == wells else listed(names, 6)
        text = words if len(subjects) == 1 else tr("{note} ({names})", note=words, names=where)
        flow.add(_labelled(topic, text, WARNING, flow.width))
    if more := len(ranked[MOST_CAUTIONS:]):
        flow.paragraph(
            trn(
                "{count:,} more caution stands with its result.",
                "{count:,} more cautions stand with their results.",
                more,
            ),
            WARNING,
        )


def _add_findings(flow: Flow, subjects: Sequence[Subject]) -> None:
    subjects = list(filter(has_pages, subjects))
    if subjects:
        flow.heading(tr("Findings"))
    for subject in subjects:
        findings = list(_findings(subject)) or [(tr("Data"), describe(subject))]
        blocks = [_entry(subject, flow), *(_labelled(topic, words, BODY, flow.width) for topic, words in findings)]
        for block in blocks:
            flow.add(block, with_next=block is not blocks[-1])


def has_pages(subject: Subject) -> bool:
    """A well that is only a path or a wellhead is on the maps, and has no pages of its own."""
    return (
        not isinstance(subject, Well) or any(item.field != "path" for item in items(subject)) or bool(subject.results)
    )


def describe(subject: Subject) -> str:
    """What a well or catalog holds, in one line."""
    parts: list[str] = []
    if isinstance(subject, Well):
        parts += _of_well(subject)
    elif isinstance(subject, Catalog):
        parts += _of_catalog(subject)
    source = tr("synthetic") if subject.is_synthetic else subject.source
    return dotted([*parts, source]) or tr("No logs")


def _of_well(well: Well) -> Iterator[str]:
    if well.imported_curves:
        top, base = (length(depth, well.depth_unit, 5) for depth in well.depth[[0, -1]])
        yield trn(
            "{count:,} curve from {top} to {base}",
            "{count:,} curves from {top} to {base}",
            len(well.imported_curves),
            top=top,
            base=base,
        )
    for item in items(well):
        if not (item.result or isinstance(item.data, Curve)):
            description = item.describe(well)
            named = about(description.title, description.line)
            yield description.line if item.handler.grouped else named  # "4 tops" needs no name


def _of_catalog(catalog: Catalog) -> Iterator[str]:
    yield trn("{count:,} event", "{count:,} events", catalog.size)
    time = catalog.time
    if time is not None and np.isfinite(time).any():
        first, last = moment(np.nanmin(time), catalog.dated), moment(np.nanmax(time), catalog.dated)
        yield tr("{first} to {last}", first=first, last=last)
    if catalog.stages:
        yield trn("{count:,} stage", "{count:,} stages", len(catalog.stages))


def _findings(subject: Subject) -> Iterator[tuple[str, str]]:
    """What a catalog holds now, and then each result's title and first note."""
    results = [result for result in subject.results if not result.minor]
    if isinstance(subject, Catalog):
        for handler in CATALOG_HANDLERS:
            if description := handler.describe(subject):
                yield description.title, description.line
                results = [result for result in results if not handler.restates(result)]
    for result in results:
        notes = [note.text for note in result.all(Note) if not (note.page or note.warning or note.key == ADVICE)]
        if notes:
            yield result.title, notes[0]


def _cautions(project: Project, subjects: Sequence[Subject]) -> dict[tuple[str, str], list[str]]:
    """By a result's title and its warning, the wells and catalogs that have it.

    A warning that a later result only passes on, as pay does the quick look's, stands under the first.
    """
    found: dict[tuple[str, str], list[str]] = {}
    for subject in subjects:
        given = set[str]()
        for result in subject.results:
            cautions = (note for note in result.all(Note) if note.warning and note.key != ADVICE)
            own = [shown(note.text) for note in cautions if not note.page]
            warnings = [text for text in own if text not in given]
            if stale := out_of_date(project, result):
                warnings.insert(0, shown(stale.text))
            topic = MADE_CURVES if result.minor else result.title
            for text in warnings:
                names = found.setdefault((topic, text), [])
                if names[-1:] != [subject.name]:
                    names.append(subject.name)
            given.update(own)
    return found


def _entry(subject: Subject, flow: Flow) -> Block:
    width = flow.width
    name = Text(subject.name, TOPIC, width - INDENT)

    def draw(painter: QPainter, rect: QRectF) -> None:
        rule(painter, rect, rect.top())
        name.draw(painter, rect.translated(0, 4))
        if subject.id in flow.first_pages:
            page = tr("page {number}", number=flow.first_pages[subject.id])
            Text(page, SMALL, width, right=True).draw(painter, rect.translated(0, 6))

    return Block(name.height + 4, draw, gap=5)


def _labelled(topic: str, words: str, style: Style, width: float) -> Block:
    label, text = Text(topic, CAPTION, INDENT - 6), Text(words, style, width - INDENT)

    def draw(painter: QPainter, rect: QRectF) -> None:
        label.draw(painter, rect)
        text.draw(painter, rect.translated(INDENT, 0))

    return Block(max(label.height, text.height), draw, gap=2)
