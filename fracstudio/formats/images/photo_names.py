"""What the name of a core photograph says: its depths, its well and its light."""

from __future__ import annotations

import re
import unicodedata
from typing import NamedTuple

LONGEST = 100
"""No photograph shows more core, in metres or in feet."""
SHALLOWEST = 100
"""Smaller whole numbers with no unit count boxes, or are part of a well's name."""
DEEPEST = 12_300
"""In metres. No hole is deeper."""

_METRES = ("m", "米", "м")
_UNIT = r"(?:\s?(m|ft|feet|f|'|米|м)(?![a-z]))?"
_TO = r"\s*(?:_?to_?|[-–—−~〜至到_ ]|_-_|--)\s*"
_FORMS = [
    # Looking ahead finds pairs that share a number, as in "Box 12_3838-3839".
    re.compile(rf"(?<!\d)(?<!\d[.,])(?=({number}){_UNIT}{_TO}({number})(?!\d){_UNIT})", re.IGNORECASE)
    for number in (r"\d+(?:[.,p]\d+)?", r"\d+_\d{1,3}")
]
_NO_WELL = re.compile(
    r"(?i)(?<![a-z])(?:(?:core|box|run|tray|img|image|photo|dsc|slab|section)s?[ _#-]?\d*"
    r"|[cbr]\d+(?=[ _-]+[cbr]\d|[ _-]*$)"
    r"|uv|wl|wet|dry|white(?:.light)?|depth|from)(?![a-z])"
    r"|第?\d+(?:筒|盒|箱|回次|次取心)|岩心|照片|井深|深度"
)
_THOUSANDS = re.compile(r"(?<![\d.,])([1-9]\d?),(\d{3})(?!\d)")
_LABELLED = re.compile(r"(?i)(?<![a-z])(?:top|t)[ _=]?(\d[\d.,]*(?:m|ft)?)[ _-]+(?:base|bottom|bot|b)[ _=]?(?=\d)")
_OF_YEARS = re.compile(r"(?i)(?<![a-z])(?:map|logo|figure|plot|report|chart)[ _-]+(?:19|20)\d\d[ _-]+(?:19|20)\d\d$")
_ULTRAVIOLET = re.compile(r"(?i)(?<![a-z])(uv|ultraviolet)(?![a-z])|荧光")


class Named(NamedTuple):
    top: float
    base: float
    unit: str
    """"m" or "ft", or "" if the name gives none."""
    well: str


def depths_in(stem: str) -> Named | None:
    """From such as "3838.00-3839.00", "A-1 box 12 9850 to 9860 ft" or "3838_50-3839_50m"; None if it has none."""
    if _OF_YEARS.search(stem):
        return None
    stem = _LABELLED.sub(r"\1-", unicodedata.normalize("NFKC", stem))
    # The comma of "9,850-9,853 ft" groups thousands: as a decimal comma it would leave a sliver of core.
    spellings = dict.fromkeys((stem, _THOUSANDS.sub(r"\1\2", stem)))
    matches = ((text, match) for text in spellings for form in _FORMS for match in form.finditer(text))
    found = [named for text, match in matches if (named := _named(text, match))]
    return max(found, key=lambda named: named.top, default=None)


def is_ultraviolet(stem: str) -> bool:
    return bool(_ULTRAVIOLET.search(stem))


def _named(stem: str, match: re.Match[str]) -> Named | None:
    first, first_unit, second, second_unit = match.groups()
    top, base = (float(re.sub("(?i)[,p_]", ".", number)) for number in (first, second))
    unit = (second_unit or first_unit or "").lower()
    is_bare = not unit and first.isdigit() and second.isdigit()
    if not 0 < base - top <= LONGEST or (is_bare and top < SHALLOWEST):
        return None
    if unit in _METRES and top > DEEPEST:
        return None
    before = _NO_WELL.sub("", stem[: match.start()]).strip(" _-.,()")
    # Wells' names have a number. A number alone is a box's.
    is_well = bool(re.search(r"\d", before)) and not before.isdigit()
    return Named(top, base, "" if not unit else "m" if unit in _METRES else "ft", before if is_well else "")
