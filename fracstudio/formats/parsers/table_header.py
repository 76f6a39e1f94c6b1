"""Finding a table's header among its first rows of cells, from text or a workbook."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Any

from fracstudio.errors import InputError
from fracstudio.formats import headings, limits
from fracstudio.formats.cells import as_text, is_missing, is_number, is_qualified, unprotected
from fracstudio.formats.well_header import Fact
from fracstudio.messages import tr
from fracstudio.model import units

Row = tuple[int, list[Any]]
HEAD_ROWS = limits.TITLE_ROWS.most + 60
"""The header is looked for among this many rows: the most that may stand above the data, and some of the data."""
_CAPTION = re.compile(r"[^\W\d_][^:：]{0,40}(:(?![\d/\\])|：)")
_NEXT_CAPTION = re.compile(
    r"(?<=\S)(?:\s\s[^:：]*"
    r"|[\s,;]+(?:(?:north|datum|map|grid|depth|job|log|api|rig|field|well|kb) )?[^\W\d_]{2,})[:：]",
    re.IGNORECASE,
)
"""Where a second statement follows a well's name in the same cell."""


@dataclass(frozen=True)
class Header:
    names: list[str]
    """One a column; "" for a column with no name."""
    units: list[str]
    facts: list[Fact]
    """What the rows above the table say."""
    first_line: int
    """Where the data start."""
    numeric: Sequence[int] = ()
    """The columns that hold numbers."""
    rows: Sequence[Sequence[str]] = ()
    """The header's own rows, as they are written."""

    @property
    def width(self) -> int:
        return len(self.names)

    @property
    def text_columns(self) -> list[int]:
        return [at for at, name in enumerate(self.names) if headings.key(name) in headings.NAMES["well"]]


def is_remark(cells: Sequence[object]) -> bool:
    first = cells[0]
    return isinstance(first, str) and first.lstrip().startswith(("#", "```", "//")) and not _is_error(first)


def _is_error(cell: str) -> bool:
    return is_missing(cell) and bool(cell.strip("# "))


def check_title_rows(rows: Iterable[Sequence[object]]) -> None:
    """Refuses a table whose column names stand too far down to be found. It stops where names or numbers begin."""
    for above, cells in enumerate(islice(rows, limits.HEADER_LINES.most)):
        given = [cell for cell in cells[:20] if cell != ""]
        numbers = sum(map(is_number, given))
        if numbers > 1 and 2 * numbers > len(given) and not is_remark(cells):
            return
        known = 0 if numbers else sum(map(headings.is_known, set(map(as_text, given))))
        if known > 1 and 3 * known >= len(given):
            limits.TITLE_ROWS.check(above + 1)
            return


def find_header(rows: Sequence[Row]) -> Header:
    """From a table's first rows: title rows, then names in up to three rows, which may include one of units."""
    if not rows:
        raise InputError(tr("It has no rows of data."))
    limits.COLUMNS.check(max(len(cells) for _, cells in rows))
    body = [cells for _, cells in rows if not is_remark(cells)] or [rows[-1][1]]
    body = body[len(body) // 2 :][-30:]
    width = Counter(len(cells) for cells in body).most_common(1)[0][0]
    numeric = [at for at in range(width) if _mostly_numbers([cells[at] for cells in body if at < len(cells)])]
    data = (_is_data(cells, numeric, width) for _, cells in [*rows, rows[-1]])
    first = next((at for at, both in enumerate(pairwise(data)) if all(both)), len(rows))
    candidates = [(_header_score(cells, width), at) for at, (_, cells) in enumerate(rows[:first])]
    if not numeric:
        candidates = [each for each in candidates if each[0][1]][:1]

    def merit(pair: tuple[tuple[float, bool], int]) -> tuple[object, ...]:
        """Of full rows that score alike, mnemonics go before descriptions, and the later before the earlier."""
        score, at = pair
        spaces = sum(" " in headings.split_unit(as_text(cell))[0] for cell in rows[at][1])
        return score, *((-spaces * bool(score[0]), at) if score[1] else (0, -at))

    score, at = max(candidates, key=merit, default=((0, False), 0))
    limits.TITLE_ROWS.check(at + 1 if any(score) else first % len(rows))
    if not any(score):
        return Header([""] * width, [""] * width, facts_in(rows[:first]), rows[first % len(rows)][0], numeric)
    end = at + 1
    while end < min(first, at + 3) and _continues_header(rows[end][1], numeric):
        end += 1
    if end == len(rows):
        raise InputError(tr("It has column names, but no rows of data."))
    if at and _fills_gaps(rows[at - 1][1], rows[at][1], rows[end][1]):
        at -= 1
    written = [_texts(cells, width) for _, cells in rows[at:end]]
    if at and len(written) == 1:
        above = _texts(rows[at - 1][1], width)
        if len(above) == width and _all_units(above):
            written.append(above)
    return Header(*_names_and_units(written), facts_in(rows[:at]), rows[end][0], numeric, written)


def _fills_gaps(above: Sequence[object], names: Sequence[object], data: Sequence[object]) -> bool:
    """Whether the row above names columns that this one leaves blank, as cells merged over both rows do."""
    gaps = [top for top, name, cell in zip(above, names, data, strict=False) if name == "" and top != "" and cell != ""]
    return len(above) == len(names) and any(headings.is_known(as_text(top)) for top in gaps)


def _mostly_numbers(cells: Sequence[object]) -> bool:
    given = [cell for cell in cells if not is_missing(cell) or is_number(cell)]
    return 2 * sum(map(_is_value, given)) > len(given)


def _is_value(cell: object) -> bool:
    return (is_number(cell) and cell not in units.known()) or is_qualified(cell)


def _is_data(cells: Sequence[object], numeric: Sequence[int], width: int) -> bool:
    if is_remark(cells) or 2 * len(cells) <= width:
        return False
    return _mostly_numbers([cells[at] for at in numeric if at < len(cells)])


def _texts(cells: Sequence[object], width: int) -> list[str]:
    texts = [unprotected(" ".join(filter(None, map(str.strip, as_text(cell).split("\n"))))) for cell in cells]
    if texts[0] == "#" and len(texts) > width:
        return texts[1:]
    return [texts[0].lstrip("# ") or texts[0], *texts[1:]]


def _header_score(cells: Sequence[object], width: int) -> tuple[float, bool]:
    """How many of a row's cells are known column names, and whether it has about a word for each column."""
    words = [text for text in _texts(cells, width) if text and not is_number(text)]
    if 2 * len(words) <= sum(cell != "" for cell in cells) or len(words) < min(2, width):
        return 0, False
    captions = [word for word in words if word.endswith((":", "："))]  # of a title block, if values stand among them
    names = [word for word in words if word not in captions] or words
    known = sum(headings.is_known(word) and not _is_unit(word) for word in names)
    fits = len(_texts(cells, width)) == width
    full = fits and len(words) > 0.6 * width and not is_unit_row(words)
    return known * min(len(words) / width, 1) * (1 if fits else 0.4), full


def _continues_header(cells: Sequence[object], numeric: Sequence[int]) -> bool:
    """Whether a row under the names has words, and no numbers, where the data have numbers."""
    below = [cells[at] for at in numeric if at < len(cells)]
    worded = any(not is_missing(cell) or (len(str(cell)) > 2 and not str(cell).strip("-")) for cell in below)
    return not is_remark(cells) and (worded or is_unit_row(cells)) and 2 * sum(map(_is_value, below)) <= len(below) / 2


def is_unit_row(cells: Sequence[object]) -> bool:
    given = [text for cell in cells if (text := as_text(cell)) and not is_missing(text)]
    return bool(given) and 2 * sum(map(_is_unit, given)) >= len(given)


def _is_unit(text: str) -> bool:
    """What stands wholly in brackets, such as (datetime), is a unit even if it is no known one."""
    return bool(units.usual_spelling(text)) or text[:1] + text[-1:] in ("()", "[]")


def _names_and_units(rows: list[list[str]]) -> tuple[list[str], list[str]]:
    """One more row that has any known unit is a row of units; otherwise the parts of a name are joined."""
    width = len(rows[0])
    top, *lower = ([*row, *[""] * width][:width] for row in rows)
    lower = [row for row in lower if "".join(row).strip("-= ")]
    only_units = len(lower) == 1 and any(map(units.usual_spelling, lower[0]))
    only_units |= len(lower) == 1 and all(name or not unit for name, unit in zip(top, lower[0], strict=True))
    unit_row = lower.pop() if lower and (only_units or _all_units(lower[-1])) else [""] * width
    groups = _groups(top, lower[0]) if lower else [""] * width
    named = [_name_and_unit(*parts) for parts in zip(groups, unit_row, top, *lower, strict=True)]
    if only_units:  # brackets that hold no unit are then a part of the name
        kept = (cell or units.usual_spelling(unit) for cell, (_, unit) in zip(unit_row, named, strict=True))
        named = [both if keep else (first, "") for keep, both, first in zip(kept, named, top, strict=True)]
    return [name for name, _ in named], [unit for _, unit in named]


def _all_units(row: Sequence[str]) -> bool:
    return all(map(units.usual_spelling, filter(None, row)))


def _groups(top: Sequence[str], below: Sequence[str]) -> list[str]:
    """For each column, the heading that is merged over it and a neighbour; else ""."""
    groups = [""] * len(top)
    for at in range(1, len(top)):
        if not top[at] and all(cell and not units.usual_spelling(cell) for cell in below[at - 1 : at + 1]):
            groups[at] = groups[at - 1] = groups[at - 1] or top[at - 1]
    return groups


def _name_and_unit(group: str, unit: str, first: str, *rest: str) -> tuple[str, str]:
    """From one column's cells in the header: `unit` is its cell in a row of units."""
    unit = unit or next((c for at, c in enumerate(rest) if (not at or len(c) > 1) and units.usual_spelling(c)), "")
    words = " ".join(cell for cell in rest if cell and cell != unit)
    if group:
        group, shared = headings.split_unit(group)
        heading = words if headings.is_known(words) else f"{group} {words}"
    else:
        heading, shared = first if headings.is_known(first) else f"{first} {words}".strip(), ""
    name, own = headings.split_unit(heading)
    if unit and not units.usual_spelling(own):
        name = heading
    return name, re.sub(r"^\((.*)\)$|^\[(.*)\]$", r"\1\2", unit) or own or shared


def facts_in(rows: Sequence[Row]) -> list[Fact]:
    """What the rows above the table say as "name: value", in one cell, or in two and perhaps a unit."""
    facts = []
    for _, cells in rows:
        for texts in _statements([as_text(cell).lstrip("# ") for cell in cells]):
            given = [text for text in texts if text]
            pair = re.split("[:：=]", " ".join(given), maxsplit=1)
            if len(pair) == 1 and (len(given) == 2 or (len(given) == 3 and units.usual_spelling(given[2]))):
                pair = [given[0], " ".join(given[1:])]
            if len(pair) == 2:
                name, unit = headings.split_unit(pair[0].strip())
                value = pair[1].strip()
                if headings.key(name) in headings.NAMES["well"]:
                    value = re.sub(r"""^(['"])(.*)\1$""", r"\2", _NEXT_CAPTION.split(value)[0].strip())
                facts.append(Fact(name, value, unit))
    return facts


def _statements(texts: list[str]) -> list[list[str]]:
    """A row of a title block may hold several statements side by side. A caption, or a gap after a value, ends one."""
    statements: list[list[str]] = [[]]
    for before, text in pairwise(["", *texts]):
        caption, colon, value = re.sub("[：=]", ":", "".join(statements[-1])).partition(":")
        is_caption = bool(_CAPTION.match(text)) and (text[-1] in ":：" or bool(value) or not before)
        if (colon and text and (is_caption or (value and not before))) or (
            caption and not colon and not before and _CAPTION.match(text)
        ):
            statements.append([])
        statements[-1].append(text)
    return statements
