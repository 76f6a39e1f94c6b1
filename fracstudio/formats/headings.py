"""What a column's heading says: its unit, and the role that the column may play."""

from __future__ import annotations

import re
import tomllib
import unicodedata
from functools import lru_cache
from importlib.resources import files

from fracstudio.model import units
from fracstudio.model.families import UNKNOWN, Family, family_of
from fracstudio.model.table import Column, Table

_NAMES = tomllib.loads(files("fracstudio.resources").joinpath("columns.toml").read_text("utf-8"))
NAMES: dict[str, list[str]] = {role: names.split() for role, names in _NAMES.items()}
"""The names of each role, as `key` spells them, the surest first."""
_KNOWN = {name for names in NAMES.values() for name in names}
_MEASURED_IN = (
    {
        name: dimensions
        for roles, dimensions in (
            ("time,start,end", ("time",)),
            ("inclination,azimuth,latitude,longitude", ("angle",)),
            ("depth,top,base,span,cluster,thickness,z,datum_height", ("length",)),
            ("x,y", ("length", "angle")),
        )
        for role in roles.split(",")
        for name in NAMES[role]
    }
    | dict.fromkeys(NAMES["offset z"], ("length",))
    | dict.fromkeys(("start", "end", "stop"), ("length", "time"))
)
_ORNAMENT = re.compile(
    r"(?:event|origin|evt?|ms|ae|source|src|hypo(?:cent(?:er|re))?|local|loc|rel(?:ative)?|pos|grid|震源|事件)?"
    r"(.+?)(?:loc(?:ation|al)?|pos(?:ition)?|coord(?:inate)?|rel(?:ative)?|orig(?:in)?|utc|gmt|since.+)?"
)
_GLUED = re.compile(r"([xyz]|depth|md|tvd|tvdss|easting|northing|time)(mm|cm|km|ft|m|sec|seconds|ms)", re.IGNORECASE)
_VERTICAL = re.compile(r"tvd|subsea|vertical|(?<![a-z])m?ss(?![a-z])|垂深|垂直", re.IGNORECASE)
_BRACKETED = re.compile(r"(.*?\S)( *)[(\[（]([^()\[\]（）]*)[)\]）]")


def split_unit(heading: str) -> tuple[str, str]:
    """The name and the unit: "GR (API)" gives GR and API; "east_m" stays the name, and gives m."""
    if len(heading) > 200:
        return heading, ""
    if match := _BRACKETED.fullmatch(heading):
        name, unit = match[1], match[3].strip()
        placed = "length" in _MEASURED_IN.get(key(name), ())
        if units.usual_spelling(unit) or ((match[2] or placed) and _squeezed(heading) not in _KNOWN):
            return name, unit
    return heading, _suffix(heading)[1]


@lru_cache(4096)
def key(name: str) -> str:
    """A name without its unit, letter case, spaces and punctuation."""
    return _squeezed(_suffix(name)[0])


def bare_key(name: str) -> str:
    """The key without words such as "event" or "local", which leave a catalog's column what it is."""
    return _bare(key(name))


@lru_cache(4096)
def words(heading: str) -> tuple[str, ...]:
    """In lower case: `QC_LocX (ft)` gives qc, loc, x and ft. Numbers are left out."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", heading[:200]))
    return tuple(re.findall(r"[^\W\d_]+", spaced.casefold()))


def without_unit(name: str) -> str:
    return _suffix(name)[0]


def family_named(name: str) -> Family:
    found = family_of(name)
    return family_of(_suffix(name)[0]) if found is UNKNOWN else found


def is_known(heading: str) -> bool:
    name = split_unit(heading)[0]
    return key(name) in _KNOWN or family_named(name) is not UNKNOWN


def is_vertical(column: Column) -> bool:
    """Whether a depth calls itself a vertical one."""
    return bool(_VERTICAL.search(f"{column.heading} {column.description}"))


def stage_column(table: Table) -> Column | None:
    """Of a table along a well, the column that numbers frac stages. There 段 alone is a member of a formation."""
    return next((column for column in table.columns if key(column.name) in set(NAMES["stage"]) - {"段"}), None)


def _bare(key: str) -> str:
    match = None if key in _KNOWN else _ORNAMENT.fullmatch(key[:60])
    return match[1] if match else key


def _squeezed(name: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name).casefold())


@lru_cache(4096)
def _suffix(name: str) -> tuple[str, str]:
    """A unit at the end of a name counts if the rest of the name is something measured in it."""
    for mark in list(re.finditer(r"[ _,/.]+|(?=%$)", name))[-4:]:
        stem, unit = name[: mark.start()], name[mark.end() :]
        spelled = next((each for each in (unit, unit.replace("_", "/")) if units.usual_spelling(each)), None)
        if spelled is None or not stem:
            continue
        placed = units.dimension(spelled) in _MEASURED_IN.get(_bare(_squeezed(stem)), ())
        if placed or units.convertible(spelled, family_of(stem).unit):
            return stem, spelled
    glued = _GLUED.fullmatch(name)
    return (glued[1], glued[2]) if glued else (name, "")
