"""LAS 1.2, 2.0 and 3.0. Each data section is a sheet, whose columns are counted from its curve section."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

import numpy as np

from fracstudio.errors import InputError
from fracstudio.formats import headings, limits
from fracstudio.formats.cells import quantity
from fracstudio.formats.parsers import las_rows, rows
from fracstudio.formats.parsers.las_header import Section, split_sections
from fracstudio.formats.parsers.tables import measured_index, typed_table
from fracstudio.formats.parsers.text import Block, Text
from fracstudio.formats.sheet import Sheet
from fracstudio.formats.well_header import Fact, well_facts
from fracstudio.messages import joined, listed, tr, trn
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
        end = tr("It ends on line {line}.", line=last.line + len(last.lines()) - 1) if last else ""
        raise InputError(joined([tr("It has no data section (~A): it is only a header, or is cut short."), end]))
    wanted = _wanted(data, sections)
    sheets = []
    for number, (section, step) in enumerate(progress.parts(wanted)):
        name = section.name.replace("_data", "").capitalize() if section.subject != "log" else f"Log {number + 1}"
        empty = number > 0 and next(section.lines(), None) is None
        try:
            sheets.append(replace(_read_data(section, _curves(section, sections), header, step), name=name))
        except InputError as error:
            if section.subject == "log" and not empty:
                raise
            sheets.append(Sheet(table=Table(), lines=rows.NO_LINES, name=name, notes=(error.message,)))
    if others := [section.title.split()[0] for section in data if section not in wanted]:
        sheets[0] = replace(
            sheets[0], notes=(*sheets[0].notes, tr("Left out these sections: {names}.", names=listed(others)))
        )
    return sheets


def _wanted(data: list[Section], sections: list[Section]) -> list[Section]:
    """The logs, then the other sections of a known kind. With no logs, any section by depth or time stands in."""

    def indexed(section: Section) -> bool:
        indexes = (*headings.NAMES["depth"], "time", "etim")
        return any(headings.key(first.name) in indexes for first in _curves(section, sections)[:1])

    logs = [each for each in data if each.subject == "log"]
    logs = logs or [each for each in data if each.subject not in _KINDS and indexed(each)]
    if not (wanted := logs + [each for each in data if each.subject in _KINDS and each.subject != "log"]):
        raise InputError(
            tr("It holds no logs, only {sections}.", sections=listed(each.title.split()[0] for each in data))
        )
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
    limits.COLUMNS.check(len(curves))
    return curves


def _read_columns(
    section: Section, defined: list[Fact], header: _Header, progress: Progress, notes: list[str]
) -> tuple[np.ndarray, list[Column]]:
    """The line numbers, and a column of raw cells for each curve."""
    blocks, delimiter = section.blocks, header.delimiter
    starts = (Block(block.line, block.text[:60_000] + "\n") for block in blocks)
    first = next((cells for start in starts for _, cells in las_rows.split_rows(start, delimiter)), None)
    if first is None:
        raise InputError(tr("Its data section, on line {line}, has no rows.", line=section.line))
    if delimiter and len(first) == 1 and len(first[0].split()) > 1:
        first, delimiter = first[0].split(), None
    wrap = header.fact("WRAP").value.upper()
    wrapped = len(first) < len(defined) and (wrap == "YES" or (wrap != "NO" and len(first) == 1))
    curves = defined if wrapped else _as_titled(defined, section.title.split()[1:], len(first), notes)
    if not curves:
        raise InputError(tr("It has no curve section (~C) that names its columns."))
    drained = rows.drain(blocks, progress.report)
    if wrapped:
        lines, cells = rows.gather(las_rows.wrapped(drained, delimiter, len(curves)))
    else:
        lines, cells = rows.gather(las_rows.unwrapped(drained, delimiter, len(curves), blocks, notes))
    absent = [] if curves is defined else [curve for curve in defined if curve not in curves]
    cells += [np.full(len(lines), np.nan) for _ in absent]
    return lines, [
        Column(curve.name or "UNKNOWN", values, curve.unit, description=re.split("[{|]", curve.description)[0].strip())
        for curve, values in zip((*curves, *absent), cells, strict=True)
    ]


def _read_data(section: Section, curves: list[Fact], header: _Header, progress: Progress) -> Sheet:
    notes: list[str] = []
    lines, raw = _read_columns(section, curves, header, progress, notes)
    table = typed_table(raw, lines, "", notes)
    table = Table(tuple(_decoded(column, header.legends.get(column.name)) for column in table.columns))
    kind, roles = _KINDS.get(section.subject, "logs"), {}
    if kind == "logs":
        index = _index(table, header)
        table, roles = table.with_column(index), {"depth": index.name, "well": "", "dataset": ""}
        notes += _ends_early(index, header) if section.subject == "log" else []
    elif section.subject == "core" and table.get("CORET") and table.get("COREB"):
        roles = {"top": "CORET", "base": "COREB"}
    well, aliases = well_facts(header.facts)
    return Sheet(
        table=table,
        lines=lines,
        well=well,
        aliases=aliases,
        facts=header.facts,
        null=header.number("NULL"),
        kind=kind,
        roles=roles,
        notes=tuple(notes),
    )


def _as_titled(curves: list[Fact], titles: list[str], width: int, notes: list[str]) -> list[Fact]:
    """Where the curve section and the rows disagree, names on the ~A line that fit the rows settle it."""
    if len(curves) == width or len(titles) != width:
        return curves
    notes.append(
        trn(
            "The curve section lists {count:,} curve and the rows hold {width:,}: the ~A line names them.",
            "The curve section lists {count:,} curves and the rows hold {width:,}: the ~A line names them.",
            len(curves),
            width=width,
        )
    )
    defined = {curve.name.upper(): curve for curve in curves}
    named = [*curves[:1], *(defined.get(title.upper(), Fact(title, "")) for title in titles[bool(curves) :])]
    in_place = len(curves) < width and any(curve not in named for curve in curves)
    return [*curves, *(Fact(title, "") for title in titles[len(curves) :])] if in_place else named


def _decoded(column: Column, legend: dict[float, str] | None) -> Column:
    """Class codes as the names that a legend in ~Other gives them."""
    if not legend or column.is_text:
        return column
    return replace(column, values=np.array([legend.get(code, "") for code in column.values.tolist()], object))


def _index(table: Table, header: _Header) -> Column:
    """The first curve; but if that is a time or a row number, the depth curve of a tool that was moving."""
    index = measured_index(table)
    if index.is_text or (units.dimension(index.unit) != "length" and re.search("TIM|INDEX|^N$", index.name.upper())):
        depths = (c for c in table.columns if headings.key(c.name) in headings.NAMES["depth"] and not c.is_text)
        index = next((c for c in depths if 2 * len(np.unique(c.values)) > len(c.values)), index)
    return index if index.unit else replace(index, unit=header.fact("STRT").unit)


def _ends_early(index: Column, header: _Header) -> list[str]:
    start, stop = header.number("STRT"), header.number("STOP")
    if index.is_text or start is None or stop is None or not index.count:
        return []
    depth = index.values[index.present]
    short_by = (stop - depth[-1]) * np.sign(stop - start)
    if short_by <= 0 or depth[0] != start or short_by <= 1.5 * usual_step(np.sort(depth[-50:])):
        return []
    return [
        tr(
            "The header's STOP is {stop:.10g} but the data end at {end:.10g}: the file may be cut short.",
            stop=stop,
            end=depth[-1],
        )
    ]
