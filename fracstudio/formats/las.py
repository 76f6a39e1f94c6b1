"""LAS 1.2, 2.0 and 3.0. Each data section is a sheet, whose columns are counted from its curve section."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from fracstudio.errors import InputError
from fracstudio.formats import headings, las_rows, limits, rows
from fracstudio.formats.cells import quantity
from fracstudio.formats.las_header import Section, split_sections
from fracstudio.formats.sheet import Sheet, listed
from fracstudio.formats.tables import typed_table
from fracstudio.formats.text import Block, Text
from fracstudio.formats.well_header import Fact, well_facts
from fracstudio.model import units
from fracstudio.model.logs import usual_step
from fracstudio.model.table import Column, Table
from fracstudio.progress import Progress

_KINDS = {"log": "logs", "tops": "tops", "inclinometry": "survey", "core": ""}
"""The sections of LAS 3.0 that are read, and what they hold; a core section may hold plugs or intervals."""
_LEGEND = re.compile(r"Legend of (.+?): (\d+) = (.*)")


@dataclass(frozen=True)
class _Header:
    facts: list[Fact]
    legends: dict[str, dict[float, str]]

    def fact(self, name: str) -> Fact:
        return next((fact for fact in self.facts if fact.name.upper() == name), Fact(name, ""))

    def number(self, name: str) -> float | None:
        found = quantity(self.fact(name).value)
        return found[0] if found else None

    @property
    def delimiter(self) -> str | None:
        return {"COMMA": ",", "TAB": "\t"}.get(self.fact("DLM").value.upper())


def read_las(text: Text, progress: Progress) -> list[Sheet]:
    sections = split_sections(text.blocks)
    if not text.ends_line and sections and sections[-1].topic == "data" and sections[-1].blocks:
        las_rows.check_last_value(sections[-1].blocks[-1])
    header = _read_header(sections)
    data = [section for section in sections if section.topic == "data"]
    if not data:
        last = sections[-1].blocks[-1] if sections and sections[-1].blocks else None
        end = f": it ends on line {last.line + len(last.lines()) - 1}" if last else ""
        raise InputError(f"It has no data section (~A){end}. It is only a header, or is cut short.")
    wanted = _wanted(data, sections)
    sheets = []
    for number, section in enumerate(wanted):
        step = progress.part(number / len(wanted), (number + 1) / len(wanted))
        name = section.name.capitalize() if section.subject != "log" else f"Log {number + 1}"
        try:
            sheets.append(replace(_read_data(section, _curves(section, sections), header, step), name=name))
        except InputError as error:
            if section.subject == "log" and not (sheets and "no rows" in str(error)):
                raise
            sheets.append(Sheet(table=Table(), lines=rows.NO_LINES, name=name, notes=(str(error),)))
    if others := [section.title.split()[0] for section in data if section not in wanted]:
        sheets[0] = replace(sheets[0], notes=(*sheets[0].notes, f"Left out the sections {listed(others)}."))
    return sheets


def _wanted(data: list[Section], sections: list[Section]) -> list[Section]:
    """The logs, then the other sections of a known kind. With no logs, any section by depth or time stands in."""

    def indexed(section: Section) -> bool:
        indexes = (*headings.NAMES["depth"], "time", "etim")
        return any(headings.key(first.name) in indexes for first in _curves(section, sections)[:1])

    logs = [each for each in data if each.subject == "log"]
    logs = logs or [each for each in data if each.subject not in _KINDS and indexed(each)]
    if not (wanted := logs + [each for each in data if each.subject in _KINDS and each.subject != "log"]):
        raise InputError(f"It holds no logs, only {listed(each.title.split()[0] for each in data)}.")
    return wanted


def _read_header(sections: list[Section]) -> _Header:
    def facts(topic: str) -> list[Fact]:
        return [f for section in sections if section.topic == topic and section.subject == "log" for f in section.facts]

    version, well = facts("version"), facts("well")
    old = any(fact.name.upper() == "VERS" and fact.value.startswith("1") for fact in version)
    well = [_value_first(fact, old) for fact in well]
    legends: dict[str, dict[float, str]] = {}
    for line in (line for section in sections if section.topic == "other" for line in section.lines()):
        if entry := _LEGEND.fullmatch(line):
            legends.setdefault(entry[1], {})[float(entry[2])] = entry[3]
    return _Header([*version, *well, *facts("parameter")], legends)


def _value_first(fact: Fact, old: bool) -> Fact:
    """LAS 1.2 puts most values of ~Well after the colon. Many writers mix the two ways up."""
    if fact.name.upper() in ("STRT", "STOP", "STEP", "NULL") or _is_caption(fact.description):
        return fact
    return fact._replace(value=fact.description) if old or (fact.value and _is_caption(fact.value)) else fact


def _is_caption(text: str) -> bool:
    return headings.key(text) in ("", "well", "wellname", "uniquewellid", "latitude", "longitude")


def _curves(data: Section, sections: list[Section]) -> list[Fact]:
    """From the definition that the title names, or else the nearest one before it on its subject."""
    named = data.title.partition("|")[2].strip().lower()
    definitions = [section for section in sections if section.topic == "definition"]
    fitting = [each for each in definitions if each.name == named]
    fitting = fitting or [each for each in definitions if each.subject == data.subject]
    earlier = [each for each in fitting if each.line < data.line]
    curves = (earlier[-1] if earlier else fitting[0]).facts if fitting else []
    limits.check(len(curves), limits.COLUMNS, "curves")
    return curves


def _read_data(section: Section, curves: list[Fact], header: _Header, progress: Progress) -> Sheet:
    notes: list[str] = []
    blocks, delimiter = section.blocks, header.delimiter
    first = (
        [cells for _, cells in islice(las_rows.split_rows(Block(0, blocks[0].text[:60_000] + "\n"), delimiter), 3)]
        if blocks
        else []
    )
    if not first and len(blocks) <= 1:
        raise InputError(f"Its data section, on line {section.line}, has no rows.")
    if delimiter and all(len(cells) == 1 for cells in first):
        first, delimiter = [cells[0].split() for cells in first], None
    wrapped = header.fact("WRAP").value.upper() != "NO" and any(len(cells) < len(curves) for cells in first[:1])
    wrapped &= header.fact("WRAP").value.upper() == "YES" or len(first[0]) == 1 if first else False
    defined = curves
    if not wrapped and first:
        curves = _as_titled(curves, section.title.split()[1:], len(first[0]), notes)
    if not curves:
        raise InputError("It has no curve section (~C) that names its columns.")
    drained = rows.drain(blocks, progress.report)
    width = len(curves)
    pieces = (
        las_rows.wrapped(drained, delimiter, width)
        if wrapped
        else las_rows.unwrapped(drained, delimiter, width, blocks, notes)
    )
    lines, cells = rows.gather(pieces)
    raw = (
        Column(curve.name or "UNKNOWN", values, curve.unit, description=re.sub(r"\s*[{|].*", "", curve.description))
        for curve, values in zip(curves, cells, strict=True)
    )
    empty = (Column(each.name, np.full(len(lines), np.nan), each.unit) for each in defined if each not in curves)
    table = typed_table((*raw, *empty), lines, "", notes)
    table = Table(tuple(_decoded(column, header.legends.get(column.name)) for column in table.columns))
    kind, roles = _KINDS.get(section.subject, "logs"), {}
    if kind == "logs":
        index = _index(table, header)
        table, roles = table.with_column(index), {"depth": index.name, "well": ""}
        notes += _ends_early(index, header) if section.subject == "log" else []
    elif section.subject == "core" and table.get("CORET") and table.get("COREB"):
        roles = {"top": "CORET", "base": "COREB"}
    well, aliases, frame = well_facts(header.facts, header.fact("STRT").unit or "m")
    return Sheet(
        table=table,
        lines=lines,
        well=well,
        aliases=aliases,
        frame=frame,
        null=header.number("NULL"),
        kind=kind,
        roles=roles,
        notes=tuple(notes),
    )


def _as_titled(curves: list[Fact], titles: list[str], width: int, notes: list[str]) -> list[Fact]:
    """Where the curve section and the rows disagree, names on the ~A line that fit the rows settle it."""
    if len(curves) == width or len(titles) != width:
        return curves
    defined = {curve.name.upper(): curve for curve in curves}
    notes.append(f"The curve section lists {len(curves)} curves and the rows hold {width}: the ~A line names them.")
    return [curves[0] if curves and not at else defined.get(t.upper(), Fact(t, "")) for at, t in enumerate(titles)]


def _decoded(column: Column, legend: dict[float, str] | None) -> Column:
    """Class codes as the names that a legend in ~Other gives them."""
    if not legend or column.is_text:
        return column
    return replace(column, values=np.array([legend.get(code, "") for code in column.values.tolist()], object))


def _index(table: Table, header: _Header) -> Column:
    """The first curve; but if that is a time, the depth curve of a tool that was moving."""
    index = table.columns[0]
    if index.is_text or (units.dimension(index.unit) != "length" and "TIM" in index.name.upper()):
        depths = (c for c in table.columns if headings.key(c.name) in headings.NAMES["depth"] and not c.is_text)
        return next((c for c in depths if 2 * len(np.unique(c.values)) > len(c.values)), index)
    return index if index.unit else replace(index, unit=header.fact("STRT").unit)


def _ends_early(index: Column, header: _Header) -> list[str]:
    start, stop = header.number("STRT"), header.number("STOP")
    if index.is_text or start is None or stop is None or not len(depth := index.values[index.present]):
        return []
    if (stop - depth[-1]) * np.sign(stop - start) <= 1.5 * usual_step(np.sort(depth[-50:])) or depth[0] != start:
        return []
    return [f"The header's STOP is {stop:.10g} but the data end at {depth[-1]:.10g}: the file may be cut short."]
