"""Positions and bearings that are written with compass letters or words. South and west are negative."""

from __future__ import annotations

import re
import unicodedata

from fracstudio.formats.cells import quantity

_WORDS = {
    "N": r"n|north|北纬|с\.? ?ш",
    "S": r"s|south|南纬|ю\.? ?ш",
    "E": r"e|east|东经|в\.? ?д",
    "W": r"w|west|西经|з\.? ?д",
}
_POINT = re.compile(
    r"(?<![a-zа-я])(?:" + "|".join(f"(?P<{point}>{words})" for point, words in _WORDS.items()) + r")(?![a-zа-я])",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_MARKED_SECONDS = re.compile(r"(\d ?m ?[\d.]+ ?)s", re.IGNORECASE)
_QUADRANT = re.compile(r"([NS])\W*(\d.*?)([EW])", re.IGNORECASE)
_NORTHS = {
    "true": r"true|geograph|(?<![a-z])tn?(?![a-z])|真|истин",
    "grid": r"grid|(?<![a-z])gn?(?![a-z])|网格|坐标|дирекц",
    "magnetic": r"mag|(?<![a-z])mn(?![a-z])|磁|магн",
}


def points_in(text: str) -> set[str]:
    """Which of N, S, E and W the text names."""
    return {match.lastgroup or "" for match in _POINT.finditer(re.sub(r"(?i)deg(rees?)?", " ", text))}


def is_point(text: str, among: str) -> bool:
    """Whether the whole text is one of these points, such as "NS"."""
    match = _POINT.fullmatch(text)
    return bool(match and (match.lastgroup or "") in among)


def is_lettered(cell: str) -> bool:
    """Whether it is a number with a compass letter. The E of 1.5E3 is none."""
    return bool(_NUMBER.search(cell) and points_in(cell)) and not re.search(r"\d[eE][-+]?\d", cell)


def north_in(text: str) -> str:
    """The one of "true", "grid" and "magnetic" that the text names, or ""."""
    named = [north for north, words in _NORTHS.items() if re.search(words, text, re.IGNORECASE)]
    return named[0] if len(named) == 1 else ""


def degrees(text: str, caption: str = "") -> float | None:
    """From decimal degrees, or degrees, minutes and seconds. The caption may give the side, if the text does not."""
    text = _MARKED_SECONDS.sub(r"\1 ", unicodedata.normalize("NFKC", text[:60]))
    parts = [float(part.replace(",", ".")) for part in _NUMBER.findall(text)]
    if not 1 <= len(parts) <= 3 or any(part >= 60 for part in parts[1:]):
        return None
    size = sum(part / 60**at for at, part in enumerate(parts))
    return -size if re.match(r"\s*[-−–]", text) or is_backward(points_in(text) or side_in(caption)) else size


def is_backward(points: set[str]) -> bool:
    return points in ({"S"}, {"W"})


def side_in(caption: str) -> set[str]:
    """A caption such as "Longitude (west negative)" explains the sign, and names no side."""
    return set() if re.search(r"(?i)neg|minus|[-−] ?(ve|for|[=)])|[(=] ?[-−]", caption) else points_in(caption)


def offset(text: str) -> float | None:
    """From a distance such as "120 W"."""
    number = quantity(_POINT.sub("", text).strip())
    return number and (-abs(number[0]) if is_backward(points_in(text)) else number[0])


def bearing(text: str) -> float | None:
    """The azimuth of a bearing such as S45W, of a compass point, or of a plain number."""
    if quadrant := _QUADRANT.fullmatch(text.strip()):
        angle = degrees(quadrant[2])
        if angle is None or angle > 90:
            return None
        clockwise = (quadrant[1] + quadrant[3]).upper() in ("NE", "SW")
        return ((180 if quadrant[1] in "Ss" else 0) + (angle if clockwise else -angle)) % 360
    if number := quantity(text):
        return number[0]
    points = points_in(text)
    return 90.0 * "NESW".index(points.pop()) if len(points) == 1 and not _NUMBER.search(text) else None
