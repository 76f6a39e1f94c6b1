"""The largest files that are read. They lie well above what wells and catalogs give."""

from collections.abc import Callable
from typing import NamedTuple

from fracstudio.errors import InputError
from fracstudio.messages import joined, tr


class Limit(NamedTuple):
    most: int
    complaint: Callable[[int], str]

    def check(self, found: int) -> None:
        if found > self.most:
            raise self.refusal()

    def refusal(self) -> InputError:
        return InputError(joined([self.complaint(self.most), tr("Split it, or export less.")]))


TEXT_BYTES = Limit(1_000_000_000, lambda most: tr("It has more than {most:,} bytes.", most=most))
"""LAS, delimited text and QuakeML; also LIS and photographs."""
DLIS_BYTES = TEXT_BYTES._replace(most=10_000_000_000)
"""Images make such files large, and they are read a piece at a time."""
CURVE_VALUES = Limit(250_000_000, lambda most: tr("It has more than {most:,} values in its curves.", most=most))
WORKBOOK_BYTES = TEXT_BYTES._replace(most=200_000_000)
UNPACKED_BYTES = Limit(1_000_000_000, lambda most: tr("It has more than {most:,} bytes unpacked.", most=most))
SHEET_CELLS = Limit(50_000_000, lambda most: tr("It has more than {most:,} cells in one sheet.", most=most))
COLUMNS = Limit(5_000, lambda most: tr("It has more than {most:,} columns.", most=most))
SECTIONS = Limit(5_000, lambda most: tr("It has more than {most:,} sections.", most=most))
LINE_CHARACTERS = Limit(1_000_000, lambda most: tr("It has more than {most:,} characters in one line.", most=most))
HEADER_LINES = Limit(100_000, lambda most: tr("It has more than {most:,} lines in a section of its header.", most=most))
TITLE_ROWS = Limit(300, lambda most: tr("It has more than {most:,} rows above its data.", most=most))
WELLS = Limit(10_000, lambda most: tr("It has more than {most:,} wells.", most=most))
DATA_SETS = Limit(10_000, lambda most: tr("It has more than {most:,} data sets.", most=most))
IMAGE_ROWS = Limit(10_000_000, lambda most: tr("Its image has more than {most:,} rows.", most=most))
IMAGE_VALUES = Limit(2_000_000_000, lambda most: tr("Its image has more than {most:,} values.", most=most))
PHOTO_PIXELS = Limit(170_000_000, lambda most: tr("It has more than {most:,} pixels.", most=most))
PHOTO_WIDTH = Limit(16_000, lambda most: tr("Its core is more than {most:,} pixels wide.", most=most))
STAGES = 2_000
"""A catalog's column with more values than this names no stages."""
FILES = 10_000
"""In one import."""
FARTHEST = 1e15
"""No depth or coordinate is larger, in any unit. Larger ones are nulls or damage, and their squares may overflow."""
