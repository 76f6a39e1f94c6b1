"""A result as its reader meets it, in the window and the report: its pages, and how it was made."""

from typing import Any

import numpy as np

from fracstudio.analyses.registry import analyses
from fracstudio.analyses.settings import Spec
from fracstudio.model.project import Project
from fracstudio.model.results import Chart, Note, Result
from fracstudio.model.table import Column, Table

Shown = Note | Table | Chart


def pages(result: Result) -> dict[str, list[Shown]]:
    """What to show under each page's name. The nameless first page is the result's own."""
    found: dict[str, list[Shown]] = {"": []}
    for output in (*result.outputs, how_made(result)):
        if isinstance(output, Shown):
            found.setdefault(output.page, []).append(output)
    return found


def out_of_date(project: Project, result: Result) -> Note | None:
    changed = changed_inputs(project, result)
    return Note(f"Out of date: {', '.join(changed)} changed since this run.", warning=True) if changed else None


def changed_inputs(project: Project, result: Result) -> list[str]:
    """The inputs that have changed since the result was made; empty while it is up to date."""
    analysis = analyses().get(result.provenance.analysis)
    return analysis.changed_inputs(project, result.provenance) if analysis else []


def how_made(result: Result) -> Table:
    made = result.provenance
    rows = [("Made", f"{made.made[:16].replace('T', ' ')} by FracStudio {made.version}")]
    rows.append(("Inputs", ", ".join(made.inputs)))
    if analysis := analyses().get(made.analysis):
        specs = [spec for spec in analysis.settings_type.specs() if spec.name in made.settings]
        rows += [(spec.label, _in_words(spec, made.settings[spec.name])) for spec in specs]
    names, values = (np.array(column, dtype=object) for column in zip(*rows, strict=True))
    return Table((Column("Item", names), Column("Value", values)), page="How it was made")


def _in_words(spec: Spec, value: Any) -> str:
    match value:
        case None | "" | []:
            return spec.blank
        case bool():
            return "yes" if value else "no"
        case int() | float():
            return f"{value:g} {spec.unit}".strip()
        case [dict(), *_]:
            return "; ".join(", ".join(f"{k} {v}" for k, v in each.items() if v is not None) for each in value)
        case [*items]:
            return ", ".join(map(str, items))
        case _:
            return spec.title(str(value))
