"""Which of a file's channels and curves are images of the hole's wall, and what they are oriented from."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from fracstudio.formats.images.log_tiles import image_log
from fracstudio.messages import tr
from fracstudio.model import units
from fracstudio.model.images import ImageLog, Reference
from fracstudio.model.logs import Curve
from fracstudio.model.table import Column

FEWEST_SECTORS = 8
FEWEST_UNNAMED_RESISTIVITIES = 32
"""An array tool gives up to a few dozen resistivities, but at depths of investigation, not at angles."""
MOST_WHILE_DRILLING = 64
"""Tools that log while drilling have no more sectors, as a rule, and count them from the high side."""

_IMAGE = re.compile(
    r"(?i)image|sector|azimuthal|televiewer|成像"
    r"|(?<![a-z])(img|fm[is]|[xe]r?mi|obmi|ubi|cbil|(cast|star)(?![a-z])|ro[sb]i|[ao]tv)"
)
_PERHAPS_IMAGE = re.compile(r"(?i)(?<![a-z])(stat(ic)?|dyn(amic)?|amp(litude)?)(?![a-z])")
_OTHER_ARRAY = re.compile(r"(?i)wave|echo|dist(?![a-z])|array (res|ind|lat|son)|laterolog|induction|investigation")
"""Such an array is an image only if it says so, as an azimuthal laterolog does."""
_NO_IMAGE = re.compile(
    r"(?i)wave ?form|spectr|echo train|distribution|semblance|coherence|variable density|nmr"
    r"|(?<![a-z])(t[12]|wf|vdl|pad|flap|button|btn|receiver|cmr)(?![a-z])"
)
"""Arrays that do not run round the hole, or only round the part that one pad touches."""
_CONDUCTIVITY = re.compile(r"(?i)mho|(?<![a-z])m?S/m|conductivity")
_REFERENCES: dict[Reference, re.Pattern[str]] = {
    "north": re.compile(r"(?i)north|(?<![a-z])naz(?![a-z])"),
    "high side": re.compile(
        r"(?i)high.?side|top.of.(the.)?hole|(?<![a-z])(toh|hs|from.up|up.side)(?![a-z])"
        r"|^(?=.*\bup\b)(?=.*\bleft\b)"  # the tool's quadrants; "up" alone may be the way that it was logged
    ),
}
_NUMBERED = re.compile(r"(.*?)(\d+)(\D*)")


def is_image(channel: Column, sectors: int) -> bool:
    """By its words, or else by holding a quantity that tools measure round the hole."""
    words = f"{channel.name} {channel.description}"
    if sectors < FEWEST_SECTORS or _NO_IMAGE.search(words):
        return False
    if _IMAGE.search(words):
        return True
    if _OTHER_ARRAY.search(words) or channel.unit.casefold() in ("v/v", "pu", "m3/m3", "ft3/ft3"):
        return False
    is_electric = units.convertible(channel.unit, "ohm.m") or bool(_CONDUCTIVITY.search(channel.unit))
    is_nuclear = any(units.convertible(channel.unit, unit) for unit in ("g/cm3", "API"))
    is_circle = sectors % 8 == 0 or sectors % 36 == 0
    is_imaged = is_nuclear or (is_electric and sectors >= FEWEST_UNNAMED_RESISTIVITIES)
    return bool(_PERHAPS_IMAGE.search(words)) or (is_circle and is_imaged)


def reference_in(text: str) -> Reference | None:
    """What these words say that angles round the hole are measured from."""
    return next((reference for reference, pattern in _REFERENCES.items() if pattern.search(text)), None)


def facts_of(channel: Column, sectors: int, beside: Iterable[str] = ()) -> dict[str, object]:
    """The fields of its `ImageLog` that the file settles. `beside` describes the same tool's other curves."""
    words = f"{channel.name} {channel.description}"
    stated = reference_in(words) or reference_in(" ".join(beside))
    is_conductivity = bool(_CONDUCTIVITY.search(f"{channel.unit} {channel.description}"))
    usual = "high side" if sectors <= MOST_WHILE_DRILLING else "north"
    return {
        "unit": channel.unit,
        "reference": stated or usual,
        "reference_assumed": not stated,
        "dark_is_high": is_conductivity or units.convertible(channel.unit, "API"),
    }


def images_among(curves: Sequence[Curve], metres: float) -> Iterator[ImageLog]:
    """An image for each set of curves that are numbered round the hole, as ABDC1M to ABDC16M or IMG[0] to IMG[359]."""
    sets: dict[tuple[str, str], dict[int, Curve]] = defaultdict(dict)
    for curve in curves:
        if not curve.is_text and (parts := _NUMBERED.fullmatch(curve.name)):
            sets[parts[1], parts[3]][int(parts[2])] = curve
    for (stem, ending), numbered in sets.items():
        numbers = sorted(numbered)
        sectors = [numbered[number] for number in numbers]
        if not (is_image(sectors[0], len(sectors)) and _go_round(numbers)) or len({c.unit for c in sectors}) > 1:
            continue
        if len(np.unique(sectors[0].depth)) > 1 and any(curve.present.any() for curve in sectors):
            name = stem.rstrip("_[(-.: ") or ending.strip("_]) ") or "IMAGE"
            beside = (curve.description for curve in curves if curve.name.startswith(name))
            image = _of_curves(name, sectors, metres, facts_of(sectors[0], len(sectors), beside))
            yield replace(image, curves=tuple(curve.name for curve in sectors))


def _go_round(numbers: Sequence[int]) -> bool:
    """Whether they count from 0 or 1, or are degrees at even steps from 0."""
    count = len(numbers)
    is_counted = numbers[0] <= 1 and numbers[-1] - numbers[0] == count - 1
    return is_counted or bool(np.allclose(numbers, np.arange(count) * 360 / count, atol=0.51, rtol=0))


def _of_curves(name: str, sectors: Sequence[Curve], metres: float, facts: dict[str, object]) -> ImageLog:
    def read(rows: np.ndarray) -> np.ndarray:
        return np.column_stack([curve.values[rows] for curve in sectors])

    return image_log(name, sectors[0].depth, read, metres, None, **facts)


def note_on(image: ImageLog) -> str:
    name, count = image.name, image.raster.columns
    if not image.reference_assumed:
        return tr("{name} is an image log of {count} sectors.", name=name, count=count)
    if image.reference == "north":
        return tr("The image log {name} is taken to start at north. Correct that in its Properties.", name=name)
    return tr("The image log {name} is taken to start at the high side. Correct that in its Properties.", name=name)
