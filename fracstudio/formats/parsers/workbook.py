"""Spreadsheets: xlsx, xls and their kin, through calamine."""

from __future__ import annotations

import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from fracstudio.errors import InputError
from fracstudio.formats import limits
from fracstudio.formats.cells import find_decimal
from fracstudio.formats.options import Question, ReadOptions
from fracstudio.formats.parsers import rows, tables
from fracstudio.formats.parsers.percent_cells import as_shown, column_number
from fracstudio.formats.parsers.table_body import Body
from fracstudio.formats.parsers.table_header import HEAD_ROWS, check_title_rows, find_header
from fracstudio.formats.sheet import Sheet
from fracstudio.messages import tr
from fracstudio.model.table import Table
from fracstudio.progress import Progress

_PIECE_CELLS = 40_000


def read_workbook(path: Path, options: ReadOptions, progress: Progress) -> list[Sheet]:
    """Every sheet that has cells. One that holds no table comes back with no columns, and the cause as its note."""
    limits.WORKBOOK_BYTES.check(path.stat().st_size)
    sheets = []
    with _as_damage(), path.open("rb") as file:
        if zipfile.is_zipfile(path):
            _check_unpacked(path)
        book = CalamineWorkbook.from_filelike(file)
        names = [each.name for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        for name, step in progress.parts(names):
            cells = book.get_sheet_by_name(name, load_merged_cells=False)
            if not cells.height:
                continue
            try:
                sheets.append(_read_sheet(cells, path, options, step))
            except Question:
                raise
            except InputError as error:
                sheets.append(Sheet(table=Table(), lines=rows.NO_LINES, name=name, notes=(error.message,)))
        hidden = {each.name for each in book.sheets_metadata if each.visible != SheetVisibleEnum.Visible}
        if any(map(_lacks_values, sheets)) and _has_unsaved_formulas(path):
            said = tr("The workbook's formulas hold no saved values. Open it in a spreadsheet and save it again.")
            sheets = [replace(s, notes=(*s.notes, said)) if _lacks_values(s) else s for s in sheets]
    if not sheets:
        raise InputError(tr("The workbook is empty."))
    return [replace(sheet, hidden=sheet.name in hidden) for sheet in sheets]


def _lacks_values(sheet: Sheet) -> bool:
    return not sheet.table.columns or any(column.count <= 1 for column in sheet.table.columns)


def _has_unsaved_formulas(path: Path) -> bool:
    """Programs that write formulas without working them out leave their values empty."""
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        parts = (archive.read(name) for name in archive.namelist() if name.startswith("xl/worksheets/"))
        return any(re.search(rb'(?<!t="str")><f[^<]*</f>(<v ?/>|<v></v>)?</c>', part) for part in parts)


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        failures = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError)
        # A panic in calamine's Rust arrives as a class that cannot be imported.
        if not isinstance(error, failures) and type(error).__name__ != "PanicException":
            raise
        if "password" in str(error).lower():
            raise InputError(tr("It is protected by a password. Save a copy without one.")) from None
        raise InputError(
            tr("It is damaged or cut short, or is not an Excel workbook ({cause}).", cause=error)
        ) from None


def _check_unpacked(path: Path) -> None:
    """calamine holds a sheet as a full rectangle, however few of its cells are filled."""
    with zipfile.ZipFile(path) as archive:
        limits.UNPACKED_BYTES.check(sum(part.file_size for part in archive.infolist()))
        for name in archive.namelist():
            if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                with archive.open(name) as part:
                    corner = re.search(rb'<dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"', part.read(4096))
                if corner:
                    width = column_number(corner[1])
                    limits.SHEET_CELLS.check(width * int(corner[2]))


def _read_sheet(cells: CalamineSheet, path: Path, options: ReadOptions, progress: Progress) -> Sheet:
    limits.SHEET_CELLS.check((cells.total_height + 1) * cells.width)
    check_title_rows(row for row in cells.iter_rows() if row.count("") < len(row))
    filled = ((line, row) for line, row in enumerate(cells.iter_rows(), 1) if row.count("") < len(row))
    head = list(islice(filled, HEAD_ROWS))
    header = find_header(head)
    head = [(line, row) for line, row in head if line >= header.first_line]
    decimal = options.decimal or find_decimal(cell for _, row in head for cell in row)
    body = Body(header)
    records = body.data(as_shown(chain(head, filled), header, path, cells.name, (cells.start or (0, 0))[1]))

    def pieces() -> Iterator[rows.Piece]:
        while some := list(islice(records, _PIECE_CELLS // header.width)):
            progress.report(min(some[0][0] / (cells.total_height + 1), 1))
            yield rows.with_numbers(rows.as_piece(some, header.width), decimal, header.text_columns)

    return tables.make_sheet(body, pieces(), decimal, cells.name)
