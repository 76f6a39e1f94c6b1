"""The report's last section: what was assumed on import, which curves were mended, and each run's settings."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from fracstudio.analyses.petrophysics.pages import PARAMETERS
from fracstudio.analyses.result_pages import HOW_MADE, how_made
from fracstudio.formatting import parse_number, unit_title
from fracstudio.messages import about, dotted, joined, listed, shortened, shown, tr
from fracstudio.model.logs import Curve
from fracstudio.model.project import Project
from fracstudio.model.results import Note
from fracstudio.model.subject import Subject
from fracstudio.model.table import Column, Table
from fracstudio.report.pages import CAPTION, SECTION, SMALL, TOPIC, Flow
from fracstudio.report.summary import MADE_CURVES, describe
from fracstudio.report.tables import MOST_LETTERS, add_table

KEY = "method"
MOST_NAMES = 1000
Names = list[str]


def add_method(flow: Flow, project: Project, subjects: Sequence[Subject]) -> None:
    flow.start(HOW_MADE.title, KEY)
    flow.heading(HOW_MADE.title, SECTION)
    flow.heading(tr("Data"))
    for subject in subjects:
        notes = shortened(tr("On import: {notes}", notes=joined(subject.notes)), MOST_LETTERS) if subject.notes else ""
        _add_entry(flow, subject.name, joined([describe(subject), notes], "\n"))
    _add_mended(flow, subjects)
    by_title = defaultdict(list)
    for subject in subjects:
        for result in subject.results:
            if not result.minor and (made := how_made(project, result)):
                by_title[shown(result.title)].append((subject, result, made))
    for title, results in by_title.items():
        flow.heading(title)
        _add_settings(flow, [(subject.name, made) for subject, _, made in results])
        _add_parameters(
            flow,
            [
                (subject.name, table)
                for subject, result, _ in results
                for table in result.all(Table)
                if is_method(table)
            ],
        )


def is_method(table: Table) -> bool:
    """Whether a result's table belongs here, and not among its well's pages."""
    return table.page is not None and table.page.key == PARAMETERS.key and table.get("From") is not None


def _add_entry(flow: Flow, names: str, words: str) -> None:
    flow.paragraph(names, CAPTION, with_next=True)
    flow.paragraph(words, SMALL, gap=0)


def _add_mended(flow: Flow, subjects: Sequence[Subject]) -> None:
    """Curves that were made alike, as those of a shifted run are, share a line."""
    lines = []
    for subject in subjects:
        alike: dict[str, Names] = defaultdict(list)
        for result in (each for each in subject.results if each.minor):
            (curve,) = (each for each in subject.outputs_of(result) if isinstance(each, Curve))
            formula = "" if curve.mends else tr("Calculated as {formula}.", formula=curve.description)
            alike[joined([formula, *(note.text for note in result.all(Note))])].append(curve.name)
        if alike:
            lines.append((subject.name, [about(listed(names, MOST_NAMES), words) for words, names in alike.items()]))
    if lines:
        flow.heading(MADE_CURVES)
    for name, accounts in lines:
        _add_entry(flow, name, joined(accounts, "\n"))


def _rows(table: Table) -> Iterable[tuple[str, ...]]:
    return zip(*(map(shown, column.values) for column in table.columns), strict=True)


def _add_settings(flow: Flow, made: Sequence[tuple[str, Table]]) -> None:
    """What all the wells share is said once, and then what is particular to some."""
    items = [[tr("{item}: {value}", item=item, value=value) for item, value in _rows(table)] for _, table in made]
    shared = set(items[0]).intersection(*items)
    flow.paragraph(dotted(item for item in items[0] if item in shared), SMALL, gap=2)
    particular: dict[str, Names] = defaultdict(list)
    for (name, _), own in zip(made, items, strict=True):
        particular[dotted(item for item in own if item not in shared)].append(name)
    for words, names in particular.items():
        if words:
            _add_entry(flow, listed(names, MOST_NAMES), words)


def _add_parameters(flow: Flow, tables: Sequence[tuple[str, Table]]) -> None:
    """Those that are the same everywhere are listed once. The others stand in a table for each well, by zone."""
    values: dict[str, set[tuple[str, ...]]] = defaultdict(set)
    for _, table in tables:
        for _, parameter, *value in _rows(table):
            values[parameter].add(tuple(value))
    if same := [
        (name, value, unit_title(unit), source)
        for name, ((value, unit, source), *others) in values.items()
        if not others
    ]:
        flow.heading(tr("Parameters that are the same wherever they are used"), TOPIC)
        titles = tr("Parameter"), tr("Value"), tr("Unit"), tr("From")
        add_table(flow, Table(tuple(map(Column.titled, titles, zip(*same, strict=True)))), whole=True)
    for name, table in tables:
        if rows := [row for row in _rows(table) if len(values[row[1]]) > 1]:
            flow.heading(tr("Parameters of {name}", name=name), TOPIC)
            _add_by_zone(flow, rows)


def _add_by_zone(flow: Flow, rows: Sequence[tuple[str, ...]]) -> None:
    """A column for each parameter, and above the table where the values came from."""
    zones = list(dict.fromkeys(row[0] for row in rows))
    cells: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    sources: dict[str, dict[str, Names]] = defaultdict(lambda: defaultdict(list))
    for zone, parameter, value, unit, source in rows:
        cells[parameter, unit][zone] = value
        sources[parameter][source].append(zone)
    columns = [
        Column(
            parameter,
            np.array([parse_number(own[zone]) if zone in own else np.nan for zone in zones]),
            unit,
            title=parameter,
        )
        for (parameter, unit), own in cells.items()
    ]
    lines = (tr("{item}: {value}", item=name, value=_sources(own)) for name, own in sources.items())
    flow.paragraph(tr("Sources. {sources}", sources=dotted(lines)), SMALL, gap=2, with_next=True)
    add_table(flow, Table((Column.titled(tr("Zone"), zones), *columns)), whole=True)


def _sources(zones: dict[str, Names]) -> str:
    """That of most zones, and then the exceptions."""
    usual, *others = sorted(zones, key=lambda source: -len(zones[source]))
    named = (tr("in {zones}, {source}", zones=listed(zones[each], MOST_NAMES), source=each) for each in others)
    return joined([usual, *named], "; ")
