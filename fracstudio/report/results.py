"""A result on paper: its findings, tables and charts."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from itertools import zip_longest

from fracstudio.analyses.freshness import out_of_date
from fracstudio.analyses.result_pages import Shown, pages
from fracstudio.kinds.registry import CATALOG_HANDLERS
from fracstudio.messages import joined
from fracstudio.model.catalog import Catalog
from fracstudio.model.project import Project
from fracstudio.model.record import Record
from fracstudio.model.results import ADVICE, Chart, Note, Result
from fracstudio.model.subject import Subject
from fracstudio.model.table import Page, Table
from fracstudio.report.figures import add_charts
from fracstudio.report.method import is_method
from fracstudio.report.pages import BODY, CAPTION, TOPIC, WARNING, Flow
from fracstudio.report.pay import without_repeats
from fracstudio.report.tables import add_table


def add_findings(flow: Flow, project: Project, subject: Subject) -> None:
    """What each result says in words. A mended curve has none here: it is listed with how the report was made."""
    said = set[str]()
    for result in _printed(subject):
        flow.paragraph(result.title, CAPTION, 6, with_next=True)
        if stale := out_of_date(project, subject.result(result.key) or result):
            flow.paragraph(stale.text, WARNING, 0)
        notes = [note for note in result.all(Note) if not note.page and note.key != ADVICE]
        for warning, style in ((False, BODY), (True, WARNING)):
            texts = [note.text for note in notes if note.warning == warning and not (warning and note.text in said)]
            if texts or not (warning or notes):
                flow.paragraph(joined(texts), style, 0)
        said.update(note.text for note in notes if note.warning)


def add_result_pages(flow: Flow, project: Project, subject: Subject, details: bool) -> None:
    """Each result's tables and charts. Only with `details` are they all there."""
    for result in _printed(subject):
        outputs = tuple(each for each in result.outputs if not _is_elsewhere(each))
        found = pages(project, replace(result, outputs=outputs, recipe=None)).values()
        wanted = [(page, items) for page, items in found if items and (details or page.main)]
        if wanted:
            flow.heading(result.title)
        for page, items in wanted:
            if page.title:
                flow.heading(page.title, TOPIC)
            add_outputs(flow, [_captioned_once(output, page) for output in items])


def _printed(subject: Subject) -> list[Result]:
    return [_not_restated(subject, result) for result in subject.results if not result.minor]


def _is_elsewhere(output: Record) -> bool:
    if isinstance(output, Note):
        return not output.page or output.key == ADVICE
    return isinstance(output, Table) and is_method(output)


def _captioned_once(output: Shown, page: Page) -> Shown:
    """A gathered table is what its page is about, so the page's heading serves as its caption."""
    return replace(output, title="") if isinstance(output, Table) and output.gathered and page.title else output


def _not_restated(subject: Subject, result: Result) -> Result:
    """Without its first note, where a catalog's description has said how things stand since."""
    if isinstance(subject, Catalog) and any(
        each.restates(result) and each.describe(subject) for each in CATALOG_HANDLERS
    ):
        return replace(result, outputs=tuple(each for each in result.outputs if each not in result.all(Note)[:1]))
    return result


def add_outputs(flow: Flow, outputs: Iterable[Shown]) -> None:
    """Notes and tables in their order, and then the charts, which stand abreast."""
    charts, outputs = [], list(outputs)
    for output, following in zip_longest(outputs, outputs[1:]):
        if isinstance(output, Note):
            leads_a_table = isinstance(following, Table) and following.rows > 0
            flow.paragraph(output.text, WARNING if output.warning else BODY, with_next=leads_a_table)
        elif isinstance(output, Chart):
            charts.append(output)
        else:
            add_table(flow, without_repeats(output))
    add_charts(flow, charts)
