"""Curve families: what a log measures, whatever its mnemonic. The table is `resources/families.toml`."""

from __future__ import annotations

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Literal

Role = Literal["measured", "hole", "interpreted", "core", "label", "coordinate", "drilling", "unknown"]


@dataclass(frozen=True)
class Family:
    key: str
    title: str
    role: Role
    unit: str = ""
    """The unit in which analyses see the family."""
    logarithmic: bool = False
    mnemonics: Sequence[str] = ()


UNKNOWN = Family("", "Unknown", "unknown")


@cache
def families() -> dict[str, Family]:
    table = tomllib.loads(files("fracstudio.resources").joinpath("families.toml").read_text("utf-8"))
    return {key: Family(key, **entry) for key, entry in table.items()}


def family(key: str) -> Family:
    return families().get(key, UNKNOWN)


def family_of(mnemonic: str) -> Family:
    wanted = mnemonic.strip().upper()
    return next((each for each in families().values() if wanted in each.mnemonics), UNKNOWN)
