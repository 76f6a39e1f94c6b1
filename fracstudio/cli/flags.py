"""Command-line flags derived from an analysis's settings."""

from argparse import SUPPRESS, ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from fracstudio.analyses.settings import Settings, names

With = TypeVar("With", bound=Settings)


def add_output(parser: ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR", help="Folder for the results.")


def add_settings(parser: ArgumentParser, settings_type: type[Settings], skip: Collection[str] = ()) -> None:
    group, defaults = parser.add_argument_group("settings"), settings_type()
    for spec in settings_type.specs():
        if spec.hidden or spec.name in skip:
            continue
        details: dict[str, Any]
        if spec.type is bool:
            details = {"action": BooleanOptionalAction}
        elif spec.choices:
            details = {"choices": spec.choices, "type": str.lower}
        elif spec.is_list:
            details = {"type": names, "metavar": "A,B"}
        else:
            details = {"type": spec.type, "metavar": "TEXT" if spec.type is str else "N"}
        default = getattr(defaults, spec.name)
        unit = f" In {spec.unit}." if spec.unit else ""
        text = f"{spec.help}{unit} Default: {spec.blank if default in (None, '', ()) else default}."
        flag = f"--{spec.name.replace('_', '-')}"
        group.add_argument(flag, dest=f"set_{spec.name}", default=SUPPRESS, help=text.replace("%", "%%"), **details)


def with_flags(settings: With, args: Namespace) -> With:
    """The settings, overridden by the flags that were given."""
    given = {name.removeprefix("set_"): value for name, value in vars(args).items() if name.startswith("set_")}
    return replace(settings, **given)
