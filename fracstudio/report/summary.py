"""The report's first page: the field's tables, and each well's and catalog's findings with their page."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from fracstudio.analyses.freshness import out_of_date
from fracstudio.formatting import length, moment
from fracstudio.kinds.items import items
from fracstudio.kinds.registry import CATALOG_HANDLERS
from fracstudio.messages import joined, listed, shown, tr, trn
from fracstudio.model.catalog import Catalog
from fracstudio.model.logs import Curve
from fracstudio.model.project import Project
from fracstudio.model.results import Note
from fracstudio.model.stacking import gathered_tables
from fracstudio.model.subject import Subject
from fracstudio.model.table import Column, Table
from fracstudio.model.well import Well
from fracstudio.report.pages import (
    BODY,
    CAPTION,
    HEADING,
    SECTION,
    SEPARATOR,
    SMALL,
    TITLE,
    WARNING,
    Block,
    Flow,
    Style,
    Text,
    rule,
)
from fracstudio.report.results import MADE_CURVES
from fracstudio.report.tables import add_table

INDENT = 142.0


def add_summary(flow: Flow, project: Project, subjects: Sequence[Subject], title: str) -> None:
    """The subjects' sections must have been started by the time that the page is drawn."""
    flow.start(tr("Summary"))
    flow.paragraph(title, TITLE)
    wells = sum(isinstance(subject, Well) for subject in subjects)
    catalogs = len(subjects) - wells
    contents = [
        trn("{count:,} well", "{count:,} wells", wells) if wells else "",
        trn("{count:,} event catalog", "{count:,} event catalogs", catalogs) if catalogs else "",
        f"{date.today():%Y-%m-%d}",
    ]
    flow.paragraph(joined(contents, SEPARATOR), SMALL)
    for table in gathered_tables(subjects):
        if table.rows:
            flow.heading(table.title or (table.page.title if table.page else ""), SECTION)
            add_table(flow, _each_well_named_once(table))
    if cautions := _cautions(project, subjects):
        flow.heading(tr("Cautions"), SECTION)
        for (topic, words), names in cautions.items():
            flow.add(_labelled(topic, tr("{name}: {note}", name=listed(names), note=words), WARNING, flow.width))
    flow.heading(tr("Findings"), SECTION)
    for subject in subjects:
        about = Text(describe(subject), SMALL, flow.width)
        blocks = [_entry(subject, flow), Block(about.height, about.draw)]
        blocks += [_labelled(topic, words, BODY, flow.width) for topic, words in _findings(subject)]
        for block in blocks:
            flow.add(block, with_next=block is not blocks[-1])


def describe(subject: Subject) -> str:
    """What a well or catalog holds, in one line."""
    parts: list[str] = []
    if isinstance(subject, Well):
        parts += _of_well(subject)
    elif isinstance(subject, Catalog):
        parts += _of_catalog(subject)
    source = tr("synthetic") if subject.is_synthetic else subject.source
    return joined([*parts, source], SEPARATOR) or tr("No logs")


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
            named = tr("{name}: {note}", name=description.title, note=description.line)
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
        notes = [note.text for note in result.all(Note) if not (note.page or note.warning)]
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
            own = [shown(note.text) for note in result.all(Note) if note.warning and not note.page]
            warnings = [text for text in own if text not in given]
            if stale := out_of_date(project, result):
                warnings.insert(0, shown(stale.text))
            for text in warnings:
                names = found.setdefault((MADE_CURVES if result.minor else result.title, text), [])
                if subject.name not in names[-1:]:
                    names.append(subject.name)
            given.update(own)
    return found


def _each_well_named_once(table: Table) -> Table:
    """The well's name stands on its first row alone, so that the eye finds where each well begins."""
    wells = table["well"]
    repeated = np.r_[False, wells.values[1:] == wells.values[:-1]]
    once = Column.titled(tr("Well"), np.where(repeated, "", wells.values))
    return replace(table, columns=(once, *(column for column in table.columns if column is not wells)), title="")


def _entry(subject: Subject, flow: Flow) -> Block:
    width = flow.width
    name = Text(subject.name, HEADING, width - INDENT)

    def draw(painter: QPainter, rect: QRectF) -> None:
        rule(painter, rect, rect.top())
        name.draw(painter, rect.translated(0, 4))
        page = tr("page {number}", number=flow.first_pages[subject.id])
        Text(page, SMALL, width, right=True).draw(painter, rect.translated(0, 8))

    return Block(name.height + 4, draw, gap=8)


def _labelled(topic: str, words: str, style: Style, width: float) -> Block:
    label, text = Text(topic, CAPTION, INDENT - 6), Text(words, style, width - INDENT)

    def draw(painter: QPainter, rect: QRectF) -> None:
        label.draw(painter, rect)
        text.draw(painter, rect.translated(INDENT, 0))

    return Block(max(label.height, text.height), draw, gap=3)
