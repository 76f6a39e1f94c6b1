"""A table as CSV or xlsx, at full precision. Text that looks like a formula stays text."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from fracstudio.errors import InputError
from fracstudio.formats.atomic import replacing
from fracstudio.formats.export.text import blocks, byte_order_mark, in_english, number_cells
from fracstudio.messages import tr
from fracstudio.model.table import Column, Table
from fracstudio.progress import Progress

XLSX_ROWS, XLSX_COLUMNS = 1_048_576, 16_384
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]')


def write_table(table: Table, path: str | Path, progress: Progress | None = None, *, units: bool = False) -> None:
    """Write CSV or xlsx, by the suffix. With `units`, a row of units stands under the names."""
    path, table = Path(path), Table(tuple(map(in_english, table.columns)))
    match path.suffix.lower():
        case ".csv":
            with replacing(path) as draft, draft.open("wb") as file:
                file.write(byte_order_mark(_texts(table)))
                file.writelines(csv_blocks(table, progress, units=units))
        case ".xlsx":
            _write_xlsx(table, _header_rows(table, units), path, progress)
        case _:
            raise InputError(tr("Cannot write {file}: the name must end in .csv or .xlsx.", file=path.name))


def csv_blocks(
    table: Table, progress: Progress | None = None, *, units: bool = False, separator: bytes = b","
) -> Iterator[bytes]:
    """The table as UTF-8 CSV, some whole lines at a time."""
    table = Table(tuple(map(in_english, table.columns)))
    for row in _header_rows(table, units):
        yield separator.join(map(_text_cell, row)) + b"\n"
    for block in blocks(table.rows, len(table.columns), progress):
        rows = zip(*(_cells(column, block) for column in table.columns), strict=True)
        # An empty line would not count as a row.
        yield b"\n".join([line or b'""' for line in map(separator.join, rows)]) + b"\n"


def clipboard_text(table: Table) -> str:
    """The table as a spreadsheet pastes it, with the units in its headings."""
    headed = (replace(column, name=column.heading) for column in map(in_english, table.columns))
    return b"".join(csv_blocks(Table(tuple(headed)), separator=b"\t")).decode()


def _header_rows(table: Table, units: bool) -> list[Sequence[str]]:
    unit_row = [column.unit for column in table.columns]
    return [table.names, unit_row] if units and any(unit_row) else [table.names]


def _texts(table: Table) -> Iterator[str]:
    for column in table.columns:
        yield column.heading
        if column.is_text:
            yield from ("".join(column.values[block]) for block in blocks(table.rows, 1, None))


def _cells(column: Column, block: slice) -> list[bytes]:
    if not column.is_text:
        return number_cells(column.values[block])
    texts = column.values[block].tolist()
    written = {text: _text_cell(text) for text in set(texts)}
    return [written[text] for text in texts]


def _text_cell(text: str) -> bytes:
    if _FORMULA.match(text):
        text = f"'{text}"
    if _NEEDS_QUOTES.search(text):
        text = '"{}"'.format(text.replace('"', '""'))
    return text.encode()


def _write_xlsx(table: Table, header: list[Sequence[str]], path: Path, progress: Progress | None) -> None:
    import xlsxwriter

    from fracstudio.formats.export.worksheet import ExactSheet

    if table.rows + len(header) > XLSX_ROWS or len(table.columns) > XLSX_COLUMNS:
        raise InputError(
            tr(
                "Cannot write {file}: a sheet holds {most_rows:,} rows of {most_columns:,} columns, "
                "and there are {rows:,} of {columns:,}. Write CSV instead.",
                file=path.name,
                most_rows=XLSX_ROWS,
                most_columns=XLSX_COLUMNS,
                rows=table.rows,
                columns=len(table.columns),
            )
        )
    # On a full disk xlsxwriter leaves its parts behind and its archive open, which fails again when it is collected.
    archive = BytesIO()
    with replacing(path) as draft, TemporaryDirectory(ignore_cleanup_errors=True) as parts:
        try:
            with xlsxwriter.Workbook(archive, {"constant_memory": True, "use_zip64": True, "tmpdir": parts}) as book:
                sheet, bold = book.add_worksheet(worksheet_class=ExactSheet), book.add_format({"bold": True})
                sheet.freeze_panes(len(header), 0)
                for number, name in enumerate(table.names):
                    sheet.set_column(number, number, max(12, len(name) + 3))
                for row, texts in enumerate(header):
                    for number, text in enumerate(texts):
                        sheet.write_string(row, number, text, None if row else bold)
                for row, number, value in _present_cells(table, progress):
                    if isinstance(value, str):
                        sheet.write_string(len(header) + row, number, value)
                    else:
                        sheet.write_number(len(header) + row, number, value)
        except xlsxwriter.exceptions.FileCreateError as error:
            raise OSError(*error.args[0].args) from None
        draft.write_bytes(archive.getbuffer())


def _present_cells(table: Table, progress: Progress | None) -> Iterator[tuple[int, int, str | float]]:
    """Row, column and value of each cell that is not missing, row by row."""
    present = [column.present for column in table.columns]
    for block in blocks(table.rows, 10 * len(table.columns), progress):
        values = [column.values[block].tolist() for column in table.columns]
        rows, numbers = np.column_stack([mask[block] for mask in present]).nonzero()
        for row, number in zip(rows.tolist(), numbers.tolist(), strict=True):
            yield block.start + row, number, values[number][row]
