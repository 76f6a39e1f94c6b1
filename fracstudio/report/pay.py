"""The quick look and Classify pay each sum up a well's pay. The report says which is which, or prints one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from fracstudio.analyses.pay.settings import KEY as CLASSIFIED
from fracstudio.analyses.petrophysics.settings import KEY as QUICK_LOOK
from fracstudio.analyses.petrophysics.summation import SUMMARY
from fracstudio.lengths import METRES_IN, Length
from fracstudio.messages import joined, tr
from fracstudio.model.record import Record
from fracstudio.model.results import Note
from fracstudio.model.subject import Subject
from fracstudio.model.table import Column, Page, Table
from fracstudio.model.vertical import vertical_source
from fracstudio.model.well import Well

Kind = TypeVar("Kind", bound=Subject)
PAGES = {
    QUICK_LOOK: replace(SUMMARY, title=tr("Net pay by the quick look's cut-offs")),
    CLASSIFIED: replace(SUMMARY, title=tr("Net pay by Classify pay, layer by layer")),
}
ALONG_HOLE, VERTICAL = "Net pay", "Vertical net pay"
"""The names of two columns of a summary."""
NOTABLE_SHARE = 25
"""The percentage of all pay from which a zone is named."""
SAME = 0.005
"""Figures that differ by less than this print alike."""


def with_pay_told_apart(subjects: Sequence[Kind]) -> list[Kind]:
    """Each summary has its source in its title. That of Classify pay goes if in every well it is the quick look's."""
    is_repeated = all(_repeats(subject) for subject in subjects if _summary(subject, CLASSIFIED))
    return [_retitled(subject, is_repeated) for subject in subjects]


def across_wells(subjects: Sequence[Subject]) -> str:
    """The field's answer in a sentence or two; "" for one well. Real and synthetic wells are never compared."""
    subjects = [each for each in subjects if not each.is_synthetic] or subjects
    tables = [
        (each, table)
        for each in subjects
        if (table := _summary(each, QUICK_LOOK)) and table[ALONG_HOLE].unit in METRES_IN
    ]
    compared = {subject: _comparable_pay(subject, table) for subject, table in tables}
    totals: dict[Subject, float] = {}
    by_zone: Counter[str] = Counter()
    for subject, table in tables:
        *zones, whole = compared[subject].in_unit("m")
        if whole > 0:
            totals[subject] = whole
            by_zone.update(dict(zip(table["Zone"].values, np.nan_to_num(zones), strict=False)))
    if len(tables) < 2 or not totals:
        return ""
    best, unit = max(totals, key=totals.__getitem__), tables[0][1][ALONG_HOLE].unit
    named: dict[str, Any] = {
        "count": sum(bool(table[ALONG_HOLE].values[-1] > 0) for _, table in tables),
        "wells": len(tables),
        "well": best.name,
        "pay": Length(totals[best] / METRES_IN[unit], unit),
    }
    if compared[best].name == VERTICAL:
        found = tr(
            "The quick look finds net pay in {count:,} of {wells:,} wells. "
            "{well} has the most, with {pay:.1f} vertically.",
            **named,
        )
    else:
        found = tr(
            "The quick look finds net pay in {count:,} of {wells:,} wells. "
            "{well} has the most, with {pay:.1f} along the hole.",
            **named,
        )
    for zone, pay in by_zone.most_common(1):
        if (share := 100 * pay / sum(totals.values())) >= NOTABLE_SHARE:
            return joined([found, tr("Of all net pay, {share:.0f} % lies in {zone}.", share=share, zone=zone)])
    return found


def net_pay_of(wells: Sequence[Well]) -> Column | None:
    """The quick look's, for the map; None if no well has any."""
    tables = [_summary(well, QUICK_LOOK) if well.depth_unit in METRES_IN else None for well in wells]
    columns = [_comparable_pay(well, table) if table else None for well, table in zip(wells, tables, strict=True)]
    metres = np.array([column.in_unit("m")[-1] if column else np.nan for column in columns])
    unit = wells[0].depth_unit if wells and wells[0].depth_unit in METRES_IN else "m"
    titles = {column.name: column.title or column.name for column in columns if column}
    title = next(iter(titles.values())) if len(titles) == 1 else tr("Net pay, vertical where surveyed")
    return Column.titled(title, metres / METRES_IN[unit], unit) if (metres > 0).any() else None


def _comparable_pay(subject: Subject, summary: Table) -> Column:
    """Vertical, since a lateral may follow one thin bed for a kilometre. A well with no survey is taken as vertical."""
    vertical = summary.get(VERTICAL)
    is_surveyed = isinstance(subject, Well) and vertical_source(subject) is not None
    return vertical if vertical and is_surveyed else summary[ALONG_HOLE]


def without_repeats(table: Table) -> Table:
    """In vertical wells, a summary's vertical thicknesses only repeat those along the hole."""
    vertical = [column for column in table.columns if column.name.startswith("Vertical ")]
    gross, vertical_gross = table.get("Gross"), table.get("Vertical gross")
    if not (gross and vertical_gross and np.allclose(gross.values, vertical_gross.values, 0, SAME)):
        return table
    return replace(table, columns=tuple(column for column in table.columns if column not in vertical))


def _with_vertical_beside_pay(summary: Table) -> Table:
    """The first page has room for only the first columns."""
    pay, vertical = summary.get(ALONG_HOLE) or summary.get("Net"), summary.get(VERTICAL)
    if not (pay and vertical):
        return summary
    columns = [column for column in summary.columns if column is not vertical]
    columns.insert(columns.index(pay) + 1, vertical)
    return replace(summary, columns=tuple(columns))


def _summary(subject: Subject, key: str) -> Table | None:
    result = subject.result(key)
    return next(filter(_is_summary, result.all(Table)), None) if result else None


def _is_summary(output: Record) -> bool:
    return isinstance(output, Table) and output.gathered and _is_on_summary(output)


def _is_on_summary(output: Record) -> bool:
    return isinstance(output, Note | Table) and output.page is not None and output.page.key == SUMMARY.key


def _repeats(subject: Subject) -> bool:
    first, second = _summary(subject, QUICK_LOOK), _summary(subject, CLASSIFIED)
    if first is None or second is None or first.rows != second.rows:
        return False
    pairs = (
        (first.get(ours), second.get(theirs)) for ours, theirs in ((ALONG_HOLE, "Net"), ("Porosity",) * 2, ("Sw",) * 2)
    )
    return all(a and b and np.allclose(a.values, b.values, 0, SAME, equal_nan=True) for a, b in pairs)


def _retitled(subject: Kind, is_repeated: bool) -> Kind:
    results = []
    for result in subject.results:
        outputs = result.outputs
        if result.key == CLASSIFIED and is_repeated and _summary(subject, CLASSIFIED):
            same = Note(tr("Zone by zone, its net pay is that of the quick look."))
            layers = (
                replace(each, page=None) for each in result.all(Table) if _is_on_summary(each) and not each.gathered
            )
            outputs = (*(each for each in outputs if not _is_on_summary(each)), same, *layers)
        elif result.key in PAGES:
            outputs = tuple(_on_page(each, PAGES[result.key]) for each in outputs)
        results.append(result if outputs is result.outputs else replace(result, outputs=outputs))
    return replace(subject, results=tuple(results))


def _on_page(output: Record, page: Page) -> Record:
    if isinstance(output, Table) and _is_summary(output):
        return replace(_with_vertical_beside_pay(output), page=page, title=page.title)
    return replace(output, page=page) if isinstance(output, Note | Table) and _is_on_summary(output) else output
