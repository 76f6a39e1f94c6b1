"""A result as its reader meets it, in the window and the report: its pages, and how it was made."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, NamedTuple

from fracstudio.analyses.registry import analyses, maker_of
from fracstudio.analyses.settings import Spec
from fracstudio.errors import InputError
from fracstudio.formatting import length, number, unit_title
from fracstudio.lengths import METRES_IN
from fracstudio.messages import joined, listed, tr
from fracstudio.model.project import Project
from fracstudio.model.results import Chart, Note, Result
from fracstudio.model.stacking import with_current_names
from fracstudio.model.table import Column, Page, Table

Shown = Note | Table | Chart
HEAD = Page("", "", main=True)
HOW_MADE = Page("how it was made", tr("How it was made"))
MOST_INPUTS = 30


class FilledPage(NamedTuple):
    page: Page
    items: list[Shown]


def pages(project: Project, result: Result) -> dict[str, FilledPage]:
    """By key. The first, whose key is "", is the result's head."""
    found = {HEAD.key: FilledPage(HEAD, [])}
    for output in (*result.outputs, how_made(project, result)):
        if isinstance(output, Shown):
            page = output.page or HEAD
            item = (
                _without_blank_lead(with_current_names(output, project.wells)) if isinstance(output, Table) else output
            )
            found.setdefault(page.key, FilledPage(page, [])).items.append(item)
    return found


def _without_blank_lead(table: Table) -> Table:
    """Files keep a first column that names nothing, as that of the wells when no well is named."""
    is_blank = len(table.columns) > 1 and table.rows and table.columns[0].is_text and not table.columns[0].count
    return replace(table, columns=table.columns[1:]) if is_blank else table


def how_made(project: Project, result: Result) -> Table | None:
    if not result.recipe:
        return None
    recipe, run = result.recipe, result.recipe.run
    rows = {tr("Made"): tr("{time} by FracStudio {version}", time=run.made[:16].replace("T", " "), version=run.version)}
    if run.origin != result.subject and (origin := project.find(run.origin)):
        rows[tr("Started on")] = joined([origin.name])
    rows[tr("Inputs")] = listed((each.title for each in recipe.inputs), MOST_INPUTS)
    if run.training:
        rows[tr("Learnt from")] = listed((each.title for each in run.training), MOST_INPUTS)
    if analysis := maker_of(run.analysis):
        values = recipe.all_settings
        specs = [spec for spec in analysis.settings_type.specs() if spec.name in values and not spec.hidden]
        rows |= {spec.label: _in_words(_with_titles(spec, project, result), values[spec.name]) for spec in specs}
    columns = Column.titled(tr("Item"), list(rows)), Column.titled(tr("Value"), list(rows.values()))
    return Table(columns, page=HOW_MADE)


def _with_titles(spec: Spec, project: Project, result: Result) -> Spec:
    """A setting may hold an id, such as a zone's, whose title only the project knows."""
    subject = project.find(result.subject)
    if not (subject and result.recipe and spec.options and spec.type is str and result.recipe.all_settings[spec.name]):
        return spec
    try:
        settings = analyses()[result.analysis].settings_type().with_values(result.recipe.all_settings)
        return replace(spec, titles=spec.offered(project, subject, settings))
    except InputError:
        return spec


def _in_words(spec: Spec, value: Any) -> Any:
    match value:
        case None | "" | []:
            return spec.blank
        case bool():
            return tr("yes") if value else tr("no")
        case int() | float() if spec.unit in METRES_IN:
            return length(value, spec.unit, 6)
        case int() | float() if spec.unit == "deg":
            return f"{number(value, 6)}°"
        case int() | float():
            return joined([number(value, 6, grouped=False), unit_title(spec.unit)])
        case [*items]:
            return listed(map(str, items), MOST_INPUTS)
        case _:
            return spec.title(str(value))
