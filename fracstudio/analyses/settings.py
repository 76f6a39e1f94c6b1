"""An analysis declares its settings once; its form, flags, checks and provenance derive from that.

    @dataclass(frozen=True, kw_only=True)
    class MySettings(Settings):
        radius: float | None = setting(None, tr("Radius"), tr("How far to look."), unit="m", low=0)
        curves: tuple[str, ...] = setting((), tr("Curves"), tr("The logs to use."), options=curve_names)

Types: bool, int, float, str, a Literal of strings and tuple[str, ...]. A number may be None, for
"automatic". Any other type, such as a tuple of nested `Settings`, is declared `hidden` and needs its own editor.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from functools import cache
from numbers import Real
from types import NoneType, UnionType
from typing import Any, Literal, Self, get_args, get_origin, get_type_hints

from fracstudio.errors import InputError
from fracstudio.formatting import parse_number
from fracstudio.messages import listed, tr
from fracstudio.model.project import Project
from fracstudio.model.subject import Subject
from fracstudio.model.well import Well

AUTOMATIC = tr("automatic")

Options = Callable[[Project, Any, Any], Sequence[str] | Mapping[str, str]]
"""What can be chosen, given the field, the subject and the other settings: names, or titles by key."""


@dataclass(frozen=True)
class Spec:
    """One declared setting."""

    label: str
    help: str
    unit: str = ""
    is_depth: bool = False
    """It is kept in the depth unit of its well, and the form shows it in the unit that the user prefers."""
    low: float | None = None
    high: float | None = None
    options: Options | None = None
    usual: Callable[[Any], Iterable[str]] | None = None
    """Of a list: the options that are used in a subject while none is chosen. The form shows them ticked."""
    blank: str = AUTOMATIC
    """What the form shows for None or ""."""
    titles: Mapping[str, str] = field(default_factory=dict, hash=False)
    """What the form shows for each choice, such as "ALCL" for "alcl"."""
    advanced: bool = False
    """Folded away in the form."""
    hidden: bool = False
    """Neither in the form nor a flag."""
    fitted: bool = False
    """The fit depends on it, so every well of a run has the value of the well that the run started on."""
    for_field: bool = False
    """The form keeps it for the whole field, and not for the selected well."""
    shapes_result: bool = True
    """False for one that says only which wells get a result, or how the work goes. It puts nothing out of date."""
    name: str = ""
    type: Any = None
    optional: bool = False
    default: Any = field(default=None, hash=False)

    @property
    def choices(self) -> tuple[str, ...]:
        """A Literal's values; or the keys of `titles`, for text whose choices come from a table, as equations do."""
        if get_origin(self.type) is Literal:
            return get_args(self.type)
        return tuple(self.titles) if self.type is str and not self.options else ()

    @property
    def is_list(self) -> bool:
        return get_origin(self.type) is tuple

    def title(self, option: str) -> str:
        """An option as the user reads it."""
        return self.titles.get(option) or option or self.blank

    def offered(self, project: Project, subject: Subject, settings: Settings) -> dict[str, str]:
        """The title of each value that can be chosen now."""
        found = self.options(project.field_of(subject), subject, settings) if self.options else self.choices
        return dict(found) if isinstance(found, Mapping) else {each: self.title(each) for each in found}

    def parse(self, text: str) -> Any:
        """The value of what the user typed."""
        text = text.strip()
        if self.is_list:
            return names(text)
        if self.type not in (int, float):
            return text
        if not text and self.optional:
            return None
        try:
            value = parse_number(text)
        except InputError as error:
            raise InputError(tr("{setting}: {cause}", setting=self.label, cause=error.message)) from None
        self.check(value)
        return self.type(value)

    def accept(self, value: Any) -> Any:
        """The value of what a program gave, in the plain type that a project stores. Text is read as if typed."""
        if isinstance(value, str) and self.type is not bool:
            value = self.parse(value)
        self.check(value)
        if value is None and self.optional:
            return None
        if self.type in (int, float) or (self.type is bool and value in (True, False)):
            return self.type(value)
        if self.is_list and isinstance(value, Iterable):
            return tuple(value if self.hidden else map(str, value))
        if (self.hidden and not self.is_list) or (isinstance(value, str) and self.type is not bool):
            return value
        raise InputError(tr("{setting} cannot be {value}.", setting=self.label, value=repr(value)))

    def check(self, value: Any) -> None:
        if value is None and self.optional:
            return
        named: dict[str, Any] = {"setting": self.label, "value": value}
        if self.choices and value not in self.choices:
            raise InputError(
                tr("{setting} must be one of {choices}, not {value}.", choices=listed(self.choices), **named)
            )
        if self.type not in (int, float):
            return
        if not isinstance(value, Real) or not math.isfinite(value):
            raise InputError(tr("{setting} must be a number, not {value}.", **named))
        if self.type is int and value % 1:
            raise InputError(tr("{setting} must be a whole number, not {value:g}.", **named))
        if self.low is not None and float(value) < self.low:
            raise InputError(tr("{setting} must be at least {low:g}, not {value:g}.", low=self.low, **named))
        if self.high is not None and float(value) > self.high:
            raise InputError(tr("{setting} must be at most {high:g}, not {value:g}.", high=self.high, **named))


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
            specs.append(
                replace(each.metadata["spec"], name=each.name, type=kind, optional=optional, default=each.default)
            )
        return tuple(specs)

    @classmethod
    def accepted(cls, owner: str, keywords: Mapping[str, Any], more: Iterable[Spec] = ()) -> dict[str, Any]:
        """The values of a program's keywords. Text is read as if typed, so ``curves="GR,AC"`` is two curves."""
        specs = {spec.name: spec for spec in (*cls.specs(), *more)}
        for name in keywords.keys() - specs.keys():
            known = listed((each.name for each in specs.values() if not each.hidden), most=100)
            raise InputError(
                tr(
                    "{analysis} has no setting {name}. Its settings are: {names}.",
                    analysis=owner,
                    name=name,
                    names=known,
                )
            )
        values = {name: specs[name].accept(value) for name, value in keywords.items()}
        cls().with_values(values)
        return values

    @classmethod
    def depths_times(cls, values: Mapping[str, Any], size: float) -> dict[str, Any]:
        """These values of its settings, for a well whose depths are in another unit."""
        depths = {spec.name for spec in cls.specs() if spec.is_depth}
        return {name: each * size if name in depths and each is not None else each for name, each in values.items()}

    def to_values(self) -> dict[str, Any]:
        return asdict(self)

    def fitted_values(self) -> dict[str, Any]:
        values = self.to_values()
        return {spec.name: values[spec.name] for spec in self.specs() if spec.fitted}

    def differences(self, other: Settings) -> dict[str, Any]:
        """The values of these settings that the other's are not."""
        return {name: value for name, value in self.to_values().items() if getattr(self, name) != getattr(other, name)}

    def labels_changed_from(self, earlier: Mapping[str, Any]) -> list[str]:
        """The settings that shape the result and differ from earlier values. One that is new since does not."""
        compared = (spec for spec in self.specs() if spec.shapes_result and spec.name in earlier)
        return [spec.label for spec in compared if getattr(self, spec.name) != _restore(spec, earlier[spec.name])]

    def with_values(self, values: Mapping[str, Any]) -> Self:
        """These settings overridden by stored ones, as `to_values` gave them."""
        changes = {spec.name: _restore(spec, values[spec.name]) for spec in self.specs() if spec.name in values}
        return replace(self, **changes) if changes else self


def _restore(spec: Spec, value: Any) -> Any:
    if not spec.is_list:
        return value
    item = get_args(spec.type)[0]
    nested = isinstance(item, type) and issubclass(item, Settings)
    return tuple(item().with_values(each) if nested else each for each in value)


def curve_names(_project: Project, well: Well, _settings: Settings) -> list[str]:
    """The usual `options` of a list of input curves."""
    return [curve.name for curve in well.curves if not curve.is_label]
