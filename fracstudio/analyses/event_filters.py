"""Conditions on events, such as "magnitude>=-1" or "stage!=2". They choose what is shown, and what is searched."""

from __future__ import annotations

import operator
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from fracstudio.analyses.event_errors import Typical, errors_of, has_errors, horizontal_and_vertical
from fracstudio.errors import InputError
from fracstudio.formatting import parse_moment, parse_number
from fracstudio.messages import listed, tr
from fracstudio.model.catalog import Catalog
from fracstudio.model.table import Column

COMPARISONS = {
    ">=": operator.ge,
    "<=": operator.le,
    "!=": operator.ne,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
OWN_TITLES = {
    "horizontal_error": tr("Horizontal error"),
    "vertical_error": tr("Vertical error"),
    "depth": tr("Depth"),
    "time": tr("Time"),
    "stage": tr("Stage"),
}
"""What a condition can name besides the file's columns. These come first, and their lengths are in metres."""


class Condition(NamedTuple):
    quantity: str
    comparison: str
    value: str

    @classmethod
    def read(cls, text: str) -> Condition:
        parts = re.fullmatch(f"(.+?)({'|'.join(COMPARISONS)})(.*)", text, re.DOTALL)
        if parts is None:
            raise InputError(tr("'{text}' is not a condition. Write one as magnitude>=-1 or stage=2.", text=text))
        return cls(parts[1].strip(), parts[2], parts[3].strip())

    def __str__(self) -> str:
        return "".join(self)


def quantities(catalog: Catalog) -> dict[str, str]:
    """The titles, by name, of what the catalog's events can be chosen by."""
    with_errors, timed = has_errors(catalog), catalog.peek("time") is not None
    there = {"depth": True, "time": timed, "stage": bool(catalog.stages)}
    own = {name: title for name, title in OWN_TITLES.items() if there.get(name, with_errors)}
    return own | {name: name for name in catalog.table.names if name not in own}


def quantity(catalog: Catalog, name: str, typical: Typical | None = None) -> Column:
    """One of `quantities`, for every event."""
    known = quantities(catalog)
    found = name if name in known else next((each for each in known if each.casefold() == name.casefold()), None)
    if found is None:
        raise InputError(tr("The events have no {name}. They have: {names}.", name=name, names=listed(known, 100)))
    if found == "depth":
        return Column(found, -catalog.xyz[:, 2], "m")
    if found == "time" and catalog.time is not None:
        return Column(found, catalog.time, "s")
    if found == "stage" and catalog.stages:
        return Column(found, _stage_names(catalog).values[catalog.stage_numbers])
    errors = errors_of(catalog, slice(None), typical) if found in ("horizontal_error", "vertical_error") else None
    if errors is None:
        return catalog.table[found]
    horizontal, vertical = horizontal_and_vertical(errors)
    return Column(found, vertical if found == "vertical_error" else horizontal, "m")


def passing(catalog: Catalog, conditions: Sequence[Condition], typical: Typical | None = None) -> np.ndarray:
    """A mask of the events that meet every condition. One with no value meets only "!="."""
    mask = np.ones(catalog.size, bool)
    for name in dict.fromkeys(condition.quantity for condition in conditions):
        # A stage's name is compared once, not for each of its events.
        by_stage = name == "stage" and bool(catalog.stages)
        column = _stage_names(catalog) if by_stage else quantity(catalog, name, typical)
        meets = np.ones(len(column.values), bool)
        for condition in (each for each in conditions if each.quantity == name):
            meets &= COMPARISONS[condition.comparison](column.values, _limit(condition, column, catalog.dated))
        mask &= meets[catalog.stage_numbers] if by_stage else meets
    return mask


def _stage_names(catalog: Catalog) -> Column:
    """The last is blank, for events in no stage."""
    return Column("stage", np.array([*(stage.name for stage in catalog.stages), ""], object))


def _limit(condition: Condition, column: Column, dated: bool) -> Any:
    if column.is_text:
        if condition.comparison not in ("=", "!="):
            raise InputError(tr("{name} holds names, so compare it with = or !=.", name=column.name))
        return condition.value
    if dated and column.name == "time" and re.match(r"\d{4}-\d\d-", condition.value):
        return parse_moment(condition.value, dated)
    return parse_number(condition.value)
