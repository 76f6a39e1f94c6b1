"""What a table's columns show of its kind."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cached_property

import numpy as np

from fracstudio.formats import headings
from fracstudio.model import units
from fracstudio.model.logs import usual_step
from fracstudio.model.table import Column, Table

LONGEST_LOG_STEP = 2
"""In the table's unit of depth."""
REGULAR_SHARE = 0.7
"""Of a log's steps, at least this many lie within a tenth of the usual one."""


class Clues:
    """`roles` are those that the columns' names give. `title`, the name of the file or sheet, may speak of core."""

    def __init__(self, table: Table, roles: Mapping[str, str], title: str) -> None:
        self.table, self.roles, self.title = table, roles, title
        self.families = {column.family for column in table.columns}
        self.held = [column.kind.role for column in table.columns if column.name not in roles.values()]
        """What sort of quantity each of the other columns is."""
        self.measured = self.held.count("measured")
        self.of_rock = any(sort in ("measured", "core", "interpreted") for sort in self.held)
        self.placed = self.has("x", "y") or self.has("latitude", "longitude")

    def has(self, *roles: str) -> bool:
        return all(role in self.roles for role in roles)

    def has_any(self, *roles: str) -> bool:
        return any(role in self.roles for role in roles)

    @cached_property
    def is_regular(self) -> bool:
        """Whether most depths are one small step apart, as a log's are."""
        column = self.table.get(self.roles.get("depth") or self.roles.get("top") or self.roles.get("z", ""))
        if column is None or column.is_text:
            return False
        steps = np.abs(np.diff(column.values[column.present][:2000]))
        step = usual_step(np.cumsum(np.r_[0, steps]))
        return 0 < step <= LONGEST_LOG_STEP and bool(np.mean(np.abs(steps - step) <= 0.1 * step) >= REGULAR_SHARE)

    def has_timed_points(self) -> bool:
        """Logs may carry coordinates and a time too, but they have several curves at an even step."""
        timed = self.has_any("time", "date", "day", "magnitude")
        if self.has("inclination", "azimuth") and not self.has("magnitude") and self.has_stations():
            return False  # a survey with the date of each station
        return self.placed and timed and (self.measured < 2 or not self.is_regular)

    def has_wellheads(self) -> bool:
        """One position for each well. A depth beside it can only be the well's total depth."""
        is_name = headings.key(self.roles.get("label", "")) == "name"
        names = self.table.get(self.roles.get("well") or (self.roles["label"] if is_name else ""))
        if not self.placed or self.has_any("magnitude", "time", "top", "stage"):
            return False
        if self.has("datum_height") and not self.has_any("depth", "z") and (is_name or not self.has("label")):
            return True  # With no vertical it can be nothing else, though a well's name is missing or repeated.
        if names is None:
            return False
        is_total = bool(re.search("total|td|完钻|井深", self.roles.get("depth", ""), re.IGNORECASE))
        if self.has("label") and not is_name and self.has_any("depth", "z") and not is_total:
            return False  # a top's position in each well
        is_list = self.has("well") and self.table.rows > 1 and not self.of_rock
        if self.has("depth") and not (is_total or is_list):
            return False
        of_wells = self.has_any("well", "datum_height") or not self.has("z")
        return of_wells and len(set(names.values.tolist())) == self.table.rows

    def has_bare_points(self) -> bool:
        return self.placed and not self.of_rock

    def has_start_times(self) -> bool:
        return self.has("start") and (self.has("stage") or self.table[self.roles["start"]].is_text) and not self.of_rock

    def has_spans(self) -> bool:
        return self.has("top", "base") and not (self.has("depth") and self.is_regular)

    def has_plugs_in_runs(self) -> bool:
        return self.has_spans() and self.has("depth") and "core" in self.held

    def has_averages_or_tests(self) -> bool:
        """Beside a frac stage, a column called Fluid is what was pumped, not what a test gave."""
        results = [headings.key(column.name) for column in self.table.columns if column.family == "fluid"]
        if headings.stage_column(self.table):
            results = [name for name in results if not name.startswith(("fluid", "流体"))]
        return self.has_spans() and (self.measured > 0 or bool(results))

    def has_plugs_with_lengths(self) -> bool:
        labelled = "label" in self.held or self.has("label")
        return self.has_spans() and ("core" in self.held or "aperture" in self.families) and not labelled

    def has_named_depths(self) -> bool:
        if self.has("label", "inclination", "azimuth") and self.has_stations():
            # A survey's remarks name some stations, or many alike. A list of tops names each row anew.
            labels = self.table[self.roles["label"]]
            if not labels.present.all() or (labels.values[1:] == labels.values[:-1]).any():
                return False
        return self.has("label") and self.has_any("depth", "top") and not self.of_rock and not self.is_regular

    def has_stations(self) -> bool:
        steered = self.has("inclination", "azimuth") or self.has("x", "y", "z")
        if not (steered and self.has("depth")) or self.of_rock:
            return False
        return not (self.placed and _is_scattered(self.table[self.roles["depth"]]))

    def has_depths(self) -> bool:
        return self.has_any("depth", "z")

    def is_indexed_by_time(self) -> bool:
        return self.has("depth") and units.dimension(self.table[self.roles["depth"]].unit) == "time"

    def has_samples(self) -> bool:
        cored = "core" in self.held or self.has_any("run", "sample")
        cored |= bool(re.search("core|plug|岩心|岩样", self.title, re.IGNORECASE))
        cored |= not self.measured and "aperture" in self.families
        if self.is_regular:
            weighed = self.has("sample") and self.measured == 1 and "density" in self.families  # as plugs are
            return self.has_depths() and cored and (weighed or not self.measured)
        return self.has_depths() and (cored or (not self.measured and (self.of_rock or "label" in self.held)))

    def has_curves(self) -> bool:
        return self.has_depths() and (self.measured > 0 or self.is_regular or "drilling" in self.held)


def _is_scattered(column: Column) -> bool:
    """Whether the values go up about as often as down, as no survey's depths do."""
    steps = np.empty(0) if column.is_text else np.diff(column.values[column.present])
    return len(steps) >= 10 and 0.3 < float(np.mean(steps < 0)) < 0.7
