"""Command-line flags derived from an analysis's settings."""

from argparse import SUPPRESS, ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

from fracstudio.analyses.settings import Settings, Spec
from fracstudio.messages import joined, tr


def flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def as_help(text: str) -> str:
    """argparse takes a per cent sign for the start of a placeholder."""
    return text.replace("%", "%%")


def add_files(parser: ArgumentParser) -> None:
    text = tr(
        "Any mix of logs, tables and catalogs, or folders of them, and at most one project. "
        "They are joined as in the window's import."
    )
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE", help=text)


def add_output(parser: ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR", help=tr("Folder for the results."))


def add_settings(
    parser: ArgumentParser, settings_type: type[Settings], skip: Collection[str] = (), more: Iterable[Spec] = ()
) -> None:
    group = parser.add_argument_group(tr("settings"))
    for spec in (*settings_type.specs(), *more):
        if spec.hidden or spec.name in skip:
            continue
        details: dict[str, Any]
        if spec.type is bool:
            details = {"action": BooleanOptionalAction}
        elif spec.choices:
            details = {"choices": spec.choices, "type": str.lower}
        elif spec.is_list:
            details = {"metavar": "A,B"}
        else:
            details = {"metavar": "TEXT" if spec.type is str else "N"}
        text = as_help(_help(spec))
        group.add_argument(flag(spec.name), dest=f"set_{spec.name}", default=SUPPRESS, help=text, **details)


def given_settings(settings_type: type[Settings], args: Namespace, more: Iterable[Spec] = ()) -> dict[str, Any]:
    """The values of the flags that were given. A bad one is refused at once."""
    given = {}
    for spec in (*settings_type.specs(), *more):
        typed = getattr(args, f"set_{spec.name}", None)
        if typed is not None:
            given[spec.name] = spec.parse(typed) if isinstance(typed, str) else typed
    settings_type().with_values(given)
    return given


def _help(spec: Spec) -> str:
    default = spec.default
    if isinstance(default, bool):
        default = tr("yes") if default else tr("no")
    elif default in (None, "", ()):
        default = spec.blank
    unit = tr("In {unit}.", unit=spec.unit) if spec.unit else ""
    return joined([spec.help, unit, tr("Default: {value}.", value=default)])
