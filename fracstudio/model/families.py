"""Curve families: what a log measures, whatever its mnemonic. The table is `resources/families.toml`."""

from __future__ import annotations

import json
import os
import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any, Literal, NamedTuple

from fracstudio.home import home
from fracstudio.messages import Message, tr
from fracstudio.model import units

Role = Literal["measured", "hole", "interpreted", "core", "label", "coordinate", "drilling", "unknown"]

# Endings that leave a curve what it is: a repeat's number, an edit, a matrix, a layer's average, a plug's test.
_VARIANT = re.compile(
    r"[_:](\d{1,2}|LOG|RAW|ED|EDIT|EDITED|COR|CORR|LIM|SAN|DOL|LS|SS|AVG|MEAN|AIR|KLINK\.?|HORIZONTAL|VERTICAL"
    r"|EDTC|STGC|HGNS|ARC|UNC|MAIN|MERGED|FINAL)$|_?\([^()]*\)$"
)
# Words of a description that leave a curve what it is.
_QUALIFIER = re.compile(
    r"\([^()]*\)|\b(\d+|compensated|corrected|calibrated|environmentally|borehole|natural|total|log|curve"
    r"|standard|high|resolution|average|limestone|sandstone|dolomite|lime|sand|(?<=stone )matrix|(?<=mite )matrix)\b"
)
BY_VENDOR, BY_STEM, BY_DESCRIPTION = 1, 5, 6
"""The ranks of names less sure than a family's plain mnemonics. An array's curves lie between the first two."""


class Match(NamedTuple):
    """What a curve's name says of it."""

    family: str
    rank: int = 0
    """Of a well's curves of one family, the one of the lowest rank stands for it."""
    induction: bool = False
    array: str = ""
    step: int = 0
    """Its place in its array tool, counted from the shallowest."""


@dataclass(frozen=True)
class Family:
    key: str
    title: str
    role: Role
    unit: str = ""
    """The unit in which analyses see the family."""
    logarithmic: bool = False
    mnemonics: Sequence[str] = field(default=(), compare=False)
    induction: Sequence[str] = field(default=(), compare=False)
    """More mnemonics: those of induction tools."""
    others: Sequence[str] = field(default=(), compare=False)
    beside_unit: Sequence[str] = field(default=(), compare=False)
    described: Sequence[str] = field(default=(), compare=False)
    arrays: Sequence[Mapping[str, Any]] = field(default=(), compare=False)
    laterologs: Mapping[str, Sequence[str]] = field(default_factory=dict, compare=False)
    """The head of `families.toml` explains these five."""
    percentile: int = 50
    scales: Mapping[str, Sequence[float]] = field(default_factory=dict, compare=False)
    """For each unit in use, the lowest, a typical and the highest value of a curve's `percentile`."""


UNKNOWN = Family("", tr("Unknown"), "unknown")
POROSITY_LOGS = ("density", "neutron", "sonic")


@cache
def families() -> dict[str, Family]:
    table = tomllib.loads(files("fracstudio.resources").joinpath("families.toml").read_text("utf-8"))
    return {key: Family(key, **entry | {"title": Message(entry["title"])}) for key, entry in table.items()}


def family(key: str) -> Family:
    return families().get(key, UNKNOWN)


def family_of(mnemonic: str) -> Family:
    """The family that the user last gave this mnemonic, or else the table's. `GR_2` is a `GR`."""
    match = match_of(mnemonic)
    return family(match.family) if match else UNKNOWN


def match_of(mnemonic: str) -> Match | None:
    for endings, name in enumerate(_stems(mnemonic)):
        match = Match(remembered()[name]) if name in remembered() else _listed().get(name)
        if match:
            return match._replace(rank=BY_STEM) if endings else match
    return None


def match_beside_unit(mnemonic: str, unit: str) -> Match | None:
    """For a name that has other meanings too, such as DS, the family that the unit bears out."""
    named = (each for each in families().values() if not set(each.beside_unit).isdisjoint(_stems(mnemonic)))
    return next((Match(each.key, BY_STEM) for each in named if unit and units.convertible(unit, each.unit)), None)


def described_as(description: str) -> str:
    """The key of the family that a description names and says nothing else of; "" if there is none."""
    plain = _QUALIFIER.sub(" ", description[:200].casefold().replace("_", " "))
    words = " ".join(re.findall(r"[^\W_]+", plain))
    return next((each.key for each in families().values() if words in each.described), "")


def remembered() -> Mapping[str, str]:
    """The user's corrections: a family's key by mnemonic."""
    return _remembered(os.environ.get("FRACSTUDIO_HOME"))


def remember_family(mnemonic: str, key: str) -> None:
    """From now on, import curves of this name into this family ("" for none)."""
    _remembered.cache_clear()
    _corrections_file().write_text(json.dumps({**remembered(), _stems(mnemonic)[0]: key}, indent=1), "utf-8")
    _remembered.cache_clear()


def is_induction(mnemonic: str, description: str = "") -> bool:
    """Whether a resistivity curve is known to come from an induction tool, and so is no laterolog."""
    match = next(filter(None, map(_listed().get, _stems(mnemonic))), Match(""))
    return match.induction or bool(re.search("induct|感应", description, re.IGNORECASE))


def laterolog_tool(key: str, mnemonic: str, description: str = "") -> str:
    """The tool whose deep or shallow laterolog (`key`) a curve is known to be; "" for any other resistivity."""
    if is_induction(mnemonic, description):
        return ""
    tools = (tool for tool, names in family(key).laterologs.items() if not set(names).isdisjoint(_stems(mnemonic)))
    said = any(described_as(text) == key and "laterolog" in text.casefold() for text in (mnemonic, description))
    return next(tools, "dual" if said else "")


@lru_cache(4096)
def _stems(mnemonic: str) -> list[str]:
    """The mnemonic as the table spells it, then without one ending after another."""
    stems = [re.sub(r"[\s-]+", "_", unicodedata.normalize("NFKC", mnemonic).strip().upper()[:200])]
    while (ending := _VARIANT.search(stems[-1])) and ending.start():
        stems.append(stems[-1][: ending.start()])
    return stems


@cache
def _listed() -> dict[str, Match]:
    listed = dict(_of_arrays())
    for each in families().values():
        listed |= {name: Match(each.key, BY_VENDOR) for name in each.others}
        for name in (*each.mnemonics, *each.induction):
            match = listed.get(name, Match(each.key, induction=name in each.induction))
            # Of an array's deep curves the deepest leads, whichever of them are listed by name.
            listed[name] = match if match.rank > BY_VENDOR else match._replace(rank=0)
    return listed


def _of_arrays() -> Iterator[tuple[str, Match]]:
    for array in family("deep").arrays:
        steps = [(key, step) for key in ("shallow", "medium", "deep") for step in array[key].split()]
        for pattern in array["names"].split():
            for at, (key, step) in enumerate(steps):
                rank = BY_VENDOR + (len(steps) - 1 - at if key == "deep" else 0)
                yield pattern.replace("#", step), Match(key, rank, array.get("induction", False), pattern, at)


def _corrections_file() -> Path:
    return home() / "families.json"


@cache
def _remembered(_home: str | None) -> dict[str, str]:
    """Read once for each setting of the user's folder."""
    try:
        return dict(json.loads(_corrections_file().read_text("utf-8")))
    except (OSError, ValueError, TypeError):
        return {}
