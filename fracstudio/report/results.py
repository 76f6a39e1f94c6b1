"""A result on paper: its notes, tables and charts, and how it was made."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from fracstudio.analyses.freshness import out_of_date
from fracstudio.analyses.result_pages import HOW_MADE, Shown, how_made, pages
from fracstudio.kinds.registry import CATALOG_HANDLERS
from fracstudio.messages import about, joined, listed, tr
from fracstudio.model.catalog import Catalog
from fracstudio.model.logs import Curve
from fracstudio.model.project import Project
from fracstudio.model.record import fingerprint
from fracstudio.model.results import Chart, Note, Result
from fracstudio.model.subject import Subject
from fracstudio.model.table import Page, Table
from fracstudio.report.figures import add_charts
from fracstudio.report.pages import BODY, SEPARATOR, SMALL, TOPIC, WARNING, Flow
from fracstudio.report.tables import add_table

MADE_CURVES = tr("Mended and calculated curves")


class ResultPrinter:
    """Prints the results of one report. How a run was made is said once, however many wells it reached."""

    def __init__(self, flow: Flow, project: Project, details: bool) -> None:
        self._flow, self._project, self._details = flow, project, details
        self._told_at: dict[tuple[str, str], str] = {}
        """By a run and a well's own settings in it, the name of the well under which they are printed."""

    def add_all(self, subject: Subject) -> None:
        self._add_curves(subject)
        for result in subject.results:
            if not result.minor:
                self.add(subject, result)

    def _add_curves(self, subject: Subject) -> None:
        """Mended and calculated curves share a section. Those that were made alike, as a shifted run, share a line."""
        alike: dict[tuple[str, bool], list[str]] = {}
        for result in (each for each in subject.results if each.minor):
            (curve,) = (each for each in subject.outputs_of(result) if isinstance(each, Curve))
            notes = [*filter(None, [out_of_date(self._project, result)]), *result.all(Note)]
            formula = [] if curve.mends else [tr("Calculated as {formula}.", formula=curve.description)]
            account = joined([*formula, *(note.text for note in notes)])
            alike.setdefault((account, any(note.warning for note in notes)), []).append(curve.name)
        if alike:
            self._flow.heading(MADE_CURVES)
        for (text, warns), names in alike.items():
            self._flow.paragraph(about(listed(names, len(names)), text), WARNING if warns else BODY)

    def add(self, subject: Subject, result: Result) -> None:
        flow = self._flow
        flow.heading(result.title)
        if stale := out_of_date(self._project, result):
            flow.paragraph(stale.text, WARNING)
        for page, outputs in pages(self._project, replace(_not_restated(subject, result), recipe=None)).values():
            if not (self._details or page.main):
                continue
            if page.title:
                flow.heading(page.title, TOPIC)
            add_outputs(flow, (_captioned_once(output, page) for output in outputs))
        self._add_how_made(subject, result)

    def _add_how_made(self, subject: Subject, result: Result) -> None:
        if result.recipe is None:
            return
        run = result.recipe.run.id, fingerprint(result.recipe.settings)
        if run in self._told_at:
            self._flow.paragraph(tr("Made in the same run as that of {name}.", name=self._told_at[run]), SMALL)
        elif made := how_made(self._project, result):
            self._told_at[run] = subject.name
            rows = zip(*(column.values for column in made.columns), strict=True)
            items = (tr("{item}: {value}", item=item, value=value) for item, value in rows)
            self._flow.heading(HOW_MADE.title, TOPIC)
            self._flow.paragraph(joined(items, SEPARATOR), SMALL, gap=2)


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
    charts = []
    for output in outputs:
        if isinstance(output, Note):
            flow.paragraph(output.text, WARNING if output.warning else BODY)
        elif isinstance(output, Chart):
            charts.append(output)
        else:
            add_table(flow, output)
    add_charts(flow, charts)
