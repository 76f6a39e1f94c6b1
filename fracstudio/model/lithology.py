"""Rock classes, and what the geologist has said about a well."""

from __future__ import annotations

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import chain
from typing import Any

from fracstudio.messages import Message
from fracstudio.model.record import Record, digest

SPARE_COLORS = ("#e69f00", "#56b4e9", "#009e73", "#f0e442", "#0072b2", "#d55e00", "#cc79a7", "#999999")


@dataclass(frozen=True, eq=False)
class RockClass(Record):
    name: str
    color: str
    pattern: str = "solid"
    codes: tuple[str, ...] = ()
    """Other names under which files give this class, in upper case."""

    @property
    def title(self) -> str:
        return rock_title(self.name)

    def answers_to(self, label: str) -> bool:
        return label.strip().upper() in (self.name.upper(), *self.codes)


@dataclass(frozen=True, eq=False)
class Answer(Record):
    """The class of one depth (`top` equals `base`) or of an interval. An empty label is a skipped question."""

    top: float
    base: float
    label: str
    asked: bool = False
    """Whether the learner chose the depth."""
    guess: str = ""
    """What the learner would have said, if it asked."""
    changed: float = 0.0
    """The share of the column that the answer changed, if it asked."""


@cache
def _resource() -> dict[str, Any]:
    return tomllib.loads(files("fracstudio.resources").joinpath("lithologies.toml").read_text("utf-8"))


@cache
def usual_classes() -> tuple[RockClass, ...]:
    return tuple(RockClass(**entry | {"codes": tuple(entry["codes"])}) for entry in _resource()["class"])


def rock_title(label: str) -> str:
    """A label as it is shown: a usual rock in the user's language, and any other as it was written."""
    return Message(label) if any(label == rock.name for rock in usual_classes()) else label


def with_rock_titles(text: str) -> str:
    """A message from an algorithm, which knows rocks only by their labels, with those as they are shown."""
    if not isinstance(text, Message):
        return text
    return Message(text.id, text.plural, {name: rock_title(value) for name, value in text.values.items()})


def ambiguous_codes() -> dict[str, tuple[str, ...]]:
    """The codes that stand for different classes in different fields, each with those classes, the commonest first."""
    return {code: tuple(names) for code, names in _resource()["ambiguous"].items()}


def rock_class(label: str, known: tuple[RockClass, ...] = ()) -> RockClass:
    """The class that a name or code stands for: a known one, a usual one, or else a new one."""
    named = (each for each in known if each.name == label)
    found = next(chain(named, (each for each in (*known, *usual_classes()) if each.answers_to(label))), None)
    return found or RockClass(label, SPARE_COLORS[int(digest(label), 16) % len(SPARE_COLORS)])


def class_numbers(labels: Iterable[str]) -> dict[str, int]:
    """Numbers for a file that holds no text. They follow from the labels alone, so the wells of a field agree.

    A usual rock has its place in the table of usual classes, and any other label a number from 100 to 9999.
    """
    places = {rock.name: place for place, rock in enumerate(usual_classes(), 1)}
    numbered: dict[int, str] = {}
    for label in sorted(set(labels), key=lambda label: (label not in places, label)):
        number = places.get(rock_class(label).name, 0)
        if not number or number in numbered:
            number = 100 + int(digest(label), 16) % 9900
        while number in numbered:
            number += 9900
        numbered[number] = label
    return {label: number for number, label in sorted(numbered.items())}
