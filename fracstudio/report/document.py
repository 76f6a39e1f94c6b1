"""The report: the answer, the field, each well and catalog, and how it was made."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import cache
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPageSize, QPainter, QPdfWriter
from PySide6.QtWidgets import QApplication

from fracstudio.analyses.intersections import tadpoles
from fracstudio.errors import InputError
from fracstudio.formats.atomic import replacing
from fracstudio.formats.export.files import suffix_among
from fracstudio.formats.export.text import one_line
from fracstudio.kinds.registry import CATALOG_HANDLERS
from fracstudio.lengths import showing_in
from fracstudio.messages import tr
from fracstudio.model.catalog import Catalog
from fracstudio.model.project import Project
from fracstudio.model.subject import Subject
from fracstudio.model.well import Well
from fracstudio.progress import Progress
from fracstudio.report.bookmarks import add_bookmarks
from fracstudio.report.correlation import add_correlation
from fracstudio.report.method import add_method
from fracstudio.report.options import ReportOptions
from fracstudio.report.pages import DPI, MM, SECTION, SMALL, Flow, Text, rule
from fracstudio.report.pay import with_pay_told_apart
from fracstudio.report.results import add_findings, add_result_pages
from fracstudio.report.sections import add_catalog, add_map, add_well
from fracstudio.report.stages import add_stage_pages
from fracstudio.report.summary import add_summary, add_title, describe, has_pages
from fracstudio.version import VERSION

MARGINS = QMarginsF(16, 20, 16, 18) * MM
OF_WELL, OF_CATALOG = {"overview", "zones", "picks", "results"}, {"events", "stages", "results"}
"""The sections that give a well or a catalog pages of its own."""


def write_report(
    project: Project, path: str | Path, progress: Progress | None = None, options: ReportOptions | None = None
) -> int:
    """Write a PDF and return its number of pages. It needs no display, but must be called on the main thread."""
    path, progress, options = Path(path), progress or Progress(), options or ReportOptions.kept_in(project)
    options = replace(options, title=options.title or tr("FracStudio report"))
    suffix_among([".pdf"], path)
    wanted = set(options.subjects)
    subjects = [subject for subject in project.subjects if subject.id in wanted or not wanted]
    if not subjects:
        raise InputError(tr("There is nothing to report: the project has no wells and no catalogs."))
    _application()
    paper = QPageSize(QPageSize.PageSizeId[options.paper])
    flow = Flow(QRectF(paper.rectPixels(DPI)).marginsRemoved(MARGINS))
    with showing_in(options.unit):
        _lay_out(flow, project, with_pay_told_apart(subjects), options, progress.part(0, 0.1))
    with showing_in(options.unit), replacing(path) as draft:
        buffer = QBuffer()  # writing to a file, QPdfWriter does not tell when the disk is full
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        _print(flow, _writer(buffer, paper, options.title), options.title, progress.part(0.1, 1))
        draft.write_bytes(buffer.data().data())
        add_bookmarks(draft, options.title, flow.bookmarks)
    return len(flow.pages)


def _lay_out(
    flow: Flow, project: Project, subjects: Sequence[Subject], options: ReportOptions, progress: Progress
) -> None:
    wanted = set(options.sections)
    add_title(flow, subjects, options)
    if "summary" in wanted:
        add_summary(flow, project, subjects, brief="results" in wanted)
    if "map" in wanted:
        add_map(flow, project, subjects)
    if "correlation" in wanted:
        add_correlation(flow, project, subjects)
    for subject in progress.over(subjects, tr("Laying out the pages")):
        has_section = wanted & (OF_WELL if isinstance(subject, Well) else OF_CATALOG)
        is_cut = isinstance(subject, Well) and "events" in wanted and tadpoles(project, subject)
        if (has_section and has_pages(subject)) or is_cut or subject.id in options.comments_on:
            _add_subject(flow, project, subject, options, progress)
    if "method" in wanted:
        add_method(flow, project, subjects)


def _add_subject(flow: Flow, project: Project, subject: Subject, options: ReportOptions, progress: Progress) -> None:
    wanted = options.sections
    flow.start(subject.name, subject.id, follows_on="summary" not in wanted and flow.room > 0.7 * flow.body.height())
    flow.heading(subject.name, SECTION)
    flow.paragraph(describe(subject), SMALL, gap=0)
    if comments := options.comments_on.get(subject.id):
        flow.paragraph(comments, gap=8)
    if isinstance(subject, Catalog):
        for description in filter(None, (handler.describe(subject) for handler in CATALOG_HANDLERS)):
            flow.paragraph(description.line, gap=8)
    if "results" in wanted:
        add_findings(flow, project, subject)
    if isinstance(subject, Well):
        add_well(flow, project, subject, options)
    elif isinstance(subject, Catalog) and "events" in wanted:
        add_catalog(flow, project, subject)
    if "results" in wanted:
        add_result_pages(flow, project, subject, options.details)
    if isinstance(subject, Catalog) and "stages" in wanted:
        add_stage_pages(flow, project, subject, progress)


@cache
def _application() -> object:
    """Qt aborts without one. Windows and macOS always have a display, and offscreen would find no fonts there."""
    platform = [] if sys.platform in ("win32", "darwin") else ["-platform", "offscreen"]
    return QApplication.instance() or QApplication(["FracStudio", *platform])


def _writer(buffer: QBuffer, paper: QPageSize, title: str) -> QPdfWriter:
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator(f"FracStudio {VERSION}")
    writer.setResolution(DPI)
    writer.setPageSize(paper)
    writer.setPageMargins(QMarginsF())
    return writer


def _print(flow: Flow, writer: QPdfWriter, title: str, progress: Progress) -> None:
    total = len(flow.pages)
    with QPainter(writer) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.LosslessImageRendering)
        for number, page in enumerate(flow.pages, 1):
            place = tr("Page {number} of {total}", number=number, total=total)
            progress.report((number - 1) / total, place)
            if number > 1:
                writer.newPage()
                _margin_line(painter, flow.body, flow.body.top() - 9 * MM, title, page.section)
                rule(painter, flow.body, flow.body.top() - 4.5 * MM)
            made = f"FracStudio {VERSION}  ·  {date.today():%Y-%m-%d}"
            _margin_line(painter, flow.body, flow.body.bottom() + 5 * MM, made, place)
            for rect, draw in page.placed:
                painter.save()
                draw(painter, rect)
                painter.restore()


def _margin_line(painter: QPainter, body: QRectF, top: float, left: str, right: str) -> None:
    for words, at_right in ((left, False), (right, True)):
        short = QFontMetricsF(SMALL.font()).elidedText(one_line(words), Qt.TextElideMode.ElideRight, body.width() / 2.1)
        Text(short, SMALL, body.width(), at_right).draw(painter, QRectF(body.left(), top, body.width(), 0))
