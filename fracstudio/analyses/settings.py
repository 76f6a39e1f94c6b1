"""An analysis declares its settings once; its form, flags, checks and provenance derive from that.

    @dataclass(frozen=True, kw_only=True)
    class MySettings(Settings):
        radius: float | None = setting(None, "Radius", "How far to look.", unit="m", low=0)
        curves: tuple[str, ...] = setting((), "Curves", "The logs to use.", options=curve_names)

Types: bool, int, float, str, a Literal of strings and tuple[str, ...]. A number may be None, for
"automatic". Any other type, such as a tuple of nested `Settings`, is declared `hidden` and needs its own editor.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Self, get_args, get_origin, get_type_hints

from fracstudio.errors import InputError
from fracstudio.model.project import Project
from fracstudio.model.well import Well

Options = Callable[[Project, Any, Any], Sequence[str]]
"""What can be chosen, given the project, the well or catalog, and the other settings."""


@dataclass(frozen=True)
class Spec:
    """One declared setting."""

    label: str
    help: str
    unit: str = ""
    low: float | None = None
    high: float | None = None
    options: Options | None = None
    blank: str = "automatic"
    """What the form shows for None or ""."""
    titles: Mapping[str, str] = field(default_factory=dict, hash=False)
    """What the form shows for choices that are names, such as "ALCL" for "alcl"."""
    advanced: bool = False
    """Folded away in the form."""
    hidden: bool = False
    """Neither in the form nor a flag."""
    name: str = ""
    type: Any = None
    optional: bool = False

    @property
    def choices(self) -> tuple[str, ...]:
        return get_args(self.type) if get_origin(self.type) is Literal else ()

    @property
    def is_list(self) -> bool:
        return get_origin(self.type) is tuple

    def title(self, option: str) -> str:
        """An option as the user reads it."""
        return self.titles.get(option) or (option.capitalize() if option in self.choices else option) or self.blank

    def parse(self, text: str) -> Any:
        """The value of what the user typed. A decimal comma is a point, unless it may mark thousands."""
        text = text.strip()
        if self.is_list:
            return names(text)
        if self.type not in (int, float):
            return text
        if not text and self.optional:
            return None
        if re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", text):
            raise InputError(f"{self.label}: type {text.replace(',', '')} or {text.replace(',', '.')}, not {text}.")
        try:
            value = self.type(text.replace(",", "."))
        except ValueError:
            raise InputError(f"{self.label} must be a {'whole ' * (self.type is int)}number, not '{text}'.") from None
        self.check(value)
        return value

    def check(self, value: Any) -> None:
        if value is None and self.optional:
            return
        if self.choices and value not in self.choices:
            raise InputError(f"{self.label} must be one of {', '.join(self.choices)}, not {value}.")
        if self.type in (int, float):
            if not math.isfinite(value):
                raise InputError(f"{self.label} must be a number, not {value}.")
            if self.low is not None and value < self.low:
                raise InputError(f"{self.label} must be at least {self.low:g}, not {value:g}.")
            if self.high is not None and value > self.high:
                raise InputError(f"{self.label} must be at most {self.high:g}, not {value:g}.")


def names(text: str) -> tuple[str, ...]:
    """A comma-separated list."""
    return tuple(name.strip() for name in text.split(",") if name.strip())


def setting(default: Any, label: str, help: str, **details: Any) -> Any:
    """Declare a field of a `Settings` class. The details are those of `Spec`."""
    return field(default=default, metadata={"spec": Spec(label, help, **details)})


@dataclass(frozen=True, kw_only=True)
class Settings:
    def __post_init__(self) -> None:
        for spec in self.specs():
            spec.check(getattr(self, spec.name))

    @classmethod
    @cache
    def specs(cls) -> tuple[Spec, ...]:
        hints, specs = get_type_hints(cls), []
        for each in fields(cls):
            hint = hints[each.name]
            optional = isinstance(hint, UnionType) and NoneType in get_args(hint)
            kind = get_args(hint)[0] if optional else hint
            specs.append(replace(each.metadata["spec"], name=each.name, type=kind, optional=optional))
        return tuple(specs)

    def to_values(self) -> dict[str, Any]:
        return asdict(self)

    def with_values(self, values: Mapping[str, Any]) -> Self:
        """These settings overridden by stored ones, as `to_values` gave them."""
        changes = {spec.name: _restore(spec, values[spec.name]) for spec in self.specs() if spec.name in values}
        return replace(self, **changes)


def _restore(spec: Spec, value: Any) -> Any:
    if not spec.is_list:
        return value
    item = get_args(spec.type)[0]
    nested = isinstance(item, type) and issubclass(item, Settings)
    return tuple(item().with_values(each) if nested else each for each in value)


def curve_names(_project: Project, well: Well, _settings: Settings) -> list[str]:
    """The usual `options` of a list of input curves."""
    return [curve.name for curve in well.logs if not curve.is_label]
