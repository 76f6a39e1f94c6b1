"""The import preview's corrections as command-line flags."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import Any

from fracstudio.formats.interpret.table_kinds import TABLE_KINDS
from fracstudio.formats.options import CHOICES, ROLES, ReadOptions
from fracstudio.messages import listed, tr

_HELP = {
    "kind": tr("What a table holds, if its columns do not tell."),
    "encoding": tr("The text's encoding, such as gb18030 or cp1252."),
    "sheet": tr("The one sheet, LAS section or DLIS frame to read."),
    "well": tr("The well's name, for a file with no column of well names."),
    "depth_unit": tr("The true unit of depths, such as m or ft."),
    "z_positive": tr("The way in which a catalog's vertical coordinate grows."),
    "year": tr("The year of the first event, for dates that have none."),
    "date_order": tr("The order of day, month and year in dates like 01/02/2024."),
    "time_zone": tr("The zone of the times, such as UTC+8 or America/Chicago."),
    "clock_offset": tr("Seconds to add to the times of pump curves, to put them on the events' clock."),
    "decimal": tr("The decimal mark, for numbers like 1,234."),
    "azimuth_is": tr("What the azimuths of fracture picks are. A strike follows the right-hand rule."),
    "box": tr("The number of columns in photographs of core boxes, or left,top,right,bottom;... of each, from 0 to 1."),
    "core_top": tr("The side of a photograph at which its core is shallowest."),
    "image_from": tr("What image logs, and the apparent azimuths of picks, are oriented from."),
    "crs": tr("The coordinate system of eastings and northings, such as EPSG:32611."),
}
# Flags that may be repeated, by their field: the flag, its form and its help.
_PAIRS = {
    "columns": ("--column", "ROLE=NAME", tr("The column that plays a role: {roles}.", roles=listed(ROLES, len(ROLES)))),
    "units": ("--unit", "NAME=UNIT", tr("A column's true unit, such as AC=us/m.")),
    "families": ("--family", "NAME=FAMILY", tr("A curve's family, such as RA25=deep.")),
    "codes": ("--code", "CODE=ROCK", tr("The rock that a lithology code stands for, such as SS=Siltstone.")),
}
_TYPES = {"year": int, "clock_offset": float}
_CHOICES = {"kind": tuple(TABLE_KINDS), **CHOICES}


def add_read_flags(parser: ArgumentParser) -> None:
    group = parser.add_argument_group(tr("reading"), tr("Corrections to what is found in the input files."))
    for name, text in _HELP.items():
        details: dict[str, Any] = {"metavar": name.split("_")[-1].upper(), "type": _TYPES.get(name, str)}
        if name in _CHOICES:
            details = {"choices": _CHOICES[name], "type": str.lower}
        group.add_argument(f"--{name.replace('_', '-')}", dest=f"read_{name}", help=text, **details)
    for name, (flag, form, text) in _PAIRS.items():
        group.add_argument(flag, dest=f"read_{name}", action="append", type=_pair, metavar=form, help=text)


def read_options(args: Namespace) -> ReadOptions:
    given: dict[str, Any] = {
        name: value for name in (*_HELP, *_PAIRS) if (value := getattr(args, f"read_{name}")) is not None
    }
    given |= {name: dict(given[name]) for name in _PAIRS if name in given}
    given["columns"] = {role.lower(): name for role, name in given.get("columns", {}).items()}
    return ReadOptions(**given)


def _pair(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise ArgumentTypeError(tr("{text} has no = in it", text=text))
    return name.strip(), value.strip()
