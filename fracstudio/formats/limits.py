"""The largest files that are read. They lie well above what wells and catalogs give."""

from fracstudio.errors import InputError

TEXT_BYTES = 1_000_000_000
"""LAS, delimited text and QuakeML; also DLIS."""
WORKBOOK_BYTES = 200_000_000
UNPACKED_BYTES = 1_000_000_000
SHEET_CELLS = 50_000_000
COLUMNS = 5_000
LINE_CHARACTERS = 1_000_000
HEADER_LINES = 100_000
WELLS = 10_000
FILES = 10_000
"""In one import."""


def check(found: int, limit: int, what: str) -> None:
    if found > limit:
        raise InputError(f"It is too large: it has more than {limit:,} {what}. Split it, or export less.")
