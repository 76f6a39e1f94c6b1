"""What the user may correct when a file is read, and the error that asks for such a correction."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import reduce

from fracstudio.errors import InputError
from fracstudio.messages import joined, tr
from fracstudio.model import units
from fracstudio.model.families import families
from fracstudio.model.picks import DIP_DIRECTION, STRIKE

ROLES = {
    "well": tr("Well"),
    "dataset": tr("Data set"),
    "depth": tr("Depth"),
    "top": tr("Top"),
    "base": tr("Base"),
    "label": tr("Class or name"),
    "run": tr("Core run"),
    "inclination": tr("Inclination"),
    "azimuth": tr("Azimuth"),
    "dip": tr("Dip"),
    "aperture": tr("Aperture"),
    "x": tr("East"),
    "y": tr("North"),
    "z": tr("Vertical"),
    "latitude": tr("Latitude"),
    "longitude": tr("Longitude"),
    "magnitude": tr("Magnitude"),
    "event": tr("Event"),
    "strike": tr("Strike"),
    "rake": tr("Rake"),
    "time": tr("Time"),
    "date": tr("Date"),
    "year": tr("Year"),
    "month": tr("Month"),
    "day": tr("Day"),
    "hour": tr("Hour"),
    "minute": tr("Minute"),
    "second": tr("Second"),
    "millisecond": tr("Millisecond"),
    "stage": tr("Stage"),
    "start": tr("Start"),
    "end": tr("End"),
    "end_date": tr("End date"),
    "time_zone": tr("Time zone"),
    "rate": tr("Pump rate"),
    "pressure": tr("Treating pressure"),
    "proppant": tr("Proppant"),
    "datum_height": tr("Height of the datum"),
}
DATE_ORDERS = {"dmy": tr("Day first"), "mdy": tr("Month first"), "ymd": tr("Year first")}
AZIMUTHS = {DIP_DIRECTION: tr("Dip direction"), STRIKE: tr("Strike")}
FIRST_YEAR, LAST_YEAR = 1700, 2200
LARGEST_OFFSET = 1e10
"""Seconds: enough to put times that have no date on any date."""
CHOICES = {
    "z_positive": ("up", "down"),
    "date_order": tuple(DATE_ORDERS),
    "decimal": ("point", "comma"),
    "core_top": ("top", "left", "right", "bottom"),
    "image_from": ("north", "high-side"),
    "azimuth_is": tuple(AZIMUTHS),
}


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """Corrections to what a reader finds out by itself. An empty one is left to the reader."""

    kind: str = ""
    """What a table holds: a key of `TABLE_KINDS`."""
    encoding: str = ""
    sheet: str = ""
    """The one sheet of a workbook, section of a LAS file or frame of a DLIS file to read."""
    well: str = ""
    """The well's name, for a file with no column of well names."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """The column for each of some `ROLES`; "" for none."""
    units: Mapping[str, str] = field(default_factory=dict)
    """The true unit, by column."""
    families: Mapping[str, str] = field(default_factory=dict)
    """The key of the true family, by column."""
    codes: Mapping[str, str] = field(default_factory=dict)
    """The rock class that a lithology code stands for, by code."""
    depth_unit: str = ""
    """The true unit of depths, and of a catalog's vertical coordinate."""
    z_positive: str = ""
    """Whether the vertical coordinate grows "up" or "down"."""
    year: int | None = None
    """The year of the first event, for dates that have none."""
    date_order: str = ""
    time_zone: str = ""
    """The zone of the file's times, such as UTC+8 or America/Chicago, unless they give one beyond doubt."""
    clock_offset: float | None = None
    """Seconds to add to the times of pump curves, to put them on the events' clock."""
    decimal: str = ""
    azimuth_is: str = ""
    """Whether the azimuths of picks are "dip-direction" or "strike"."""
    crs: str = ""
    """The coordinate system of eastings and northings: anything that pyproj reads."""
    box: str = ""
    """For photographs of boxes: a number of equal columns, or "left,top,right,bottom; ..." of each, from 0 to 1."""
    core_top: str = ""
    """The side of a photograph at which its core is shallowest."""
    image_from: str = ""
    """What image logs are oriented from."""

    def __post_init__(self) -> None:
        given = [(name, getattr(self, name), allowed) for name, allowed in CHOICES.items()]
        given += [("role", role, tuple(ROLES)) for role in self.columns]
        given += [("family", key, tuple(families())) for key in self.families.values()]
        for name, value, allowed in given:
            check_choice(name, value, allowed)
        if self.depth_unit and units.dimension(self.depth_unit) != "length":
            raise InputError(tr("The depth unit must be a length, such as m or ft, not {unit}.", unit=self.depth_unit))
        if self.year is not None and not FIRST_YEAR <= self.year <= LAST_YEAR:
            raise InputError(
                tr(
                    "The year must lie between {first} and {last}, not {year}.",
                    first=FIRST_YEAR,
                    last=LAST_YEAR,
                    year=self.year,
                )
            )
        if self.clock_offset is not None and not abs(self.clock_offset) < LARGEST_OFFSET:
            raise InputError(tr("The clock offset must be a number of seconds, such as -3600."))
        for code, rock in self.codes.items():
            if not rock.strip():
                raise InputError(tr("Name the rock class that the code {code} stands for.", code=code))


def check_choice(option: str, value: str, allowed: Collection[str]) -> None:
    if value and value not in allowed:
        raise InputError(
            tr(
                "The {option} must be one of {allowed}, not {value}.",
                option=option,
                allowed=joined(allowed, ", "),
                value=value,
            )
        )


class Question(InputError):
    """A file can be read in more than one way, or lacks something that the user can supply.

    `option` names the field of `ReadOptions` that settles it; `readings` says what each value would give.
    """

    def __init__(self, doubt: str, option: str = "", readings: Mapping[str, str] | None = None, flag: str = "") -> None:
        self.doubt, self.option, self.readings = doubt, option, dict(readings or {})
        name = "--" + option.replace("_", "-")
        ways = [tr("{flag} ({outcome})", flag=f"{name} {value}", outcome=each) for value, each in self.readings.items()]
        either = (
            reduce(lambda first, second: tr("{first} or {second}", first=first, second=second), ways) if ways else flag
        )
        super().__init__(tr("{doubt} Give {flags}.", doubt=doubt, flags=either) if option else doubt)


def cause_of(problem: InputError) -> str:
    """What is wrong, without the command line's flags."""
    return problem.doubt if isinstance(problem, Question) else problem.message
