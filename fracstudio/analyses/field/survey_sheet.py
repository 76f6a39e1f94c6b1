"""One well's survey as a table of stations."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from fracstudio.analyses.field.sheets import (
    Incomplete,
    Sheet,
    Typed,
    cells_of,
    converted,
    is_number,
    named_by,
    number_in,
    under_headings,
    unit_of,
)
from fracstudio.errors import InputError
from fracstudio.messages import tr
from fracstudio.model.path import WellPath
from fracstudio.model.project import Project
from fracstudio.model.table import Column, Table
from fracstudio.model.well import Well

TITLES = {
    "md": tr("MD"),
    "inclination": tr("Inclination"),
    "azimuth": tr("Azimuth"),
    "tvd": tr("TVD"),
    "east": tr("East"),
    "north": tr("North"),
}
ANGLES, OFFSETS = ("md", "inclination", "azimuth"), ("md", "tvd", "east", "north")
ROLES = {"tvd": "tvd", "depth": "md", "inclination": "inclination", "azimuth": "azimuth", "x": "east", "y": "north"}
WHOLE_SURVEY = Typed(-1, "", "")
"""Before other cells: they take the place of all the stations."""


class SurveySheet(Sheet):
    """A path is edited as it was given: by its angles, or else by its offsets. The last row is for a new station."""

    def __init__(self, well: Well, unit: str) -> None:
        self.well, self.unit = well, unit
        path = well.path
        stations = path.stations() if path else np.empty((0, 3))
        self.given = OFFSETS if stations is None else ANGLES
        md = path.md if path and stations is None else stations[:, 0]  # type: ignore[index]
        east, north, up = (path.at(md.clip(max=path.md[-1])) if path else np.empty((0, 3))).T
        self._held = {"md": md, "tvd": -up, "east": east, "north": north}
        if stations is not None:
            self._held |= {"inclination": stations[:, 1], "azimuth": stations[:, 2]}
        columns = []
        for name in (name for name in TITLES if name in self._held):
            values = np.r_[self._held[name], [np.nan] * (1 if path else 2)]
            values, own = (converted(values, "m", unit).round(6) + 0.0, unit) if name in OFFSETS else (values, "deg")
            columns.append(Column(name, values, own, title=TITLES[name]))
        self.table = Table(tuple(columns), title=tr("Survey of {well}", well=well.name))

    def is_editable(self, column: str) -> bool:
        return column in self.given

    def pasted(self, text: str, row: int, column: int, order: Sequence[int]) -> list[Typed]:
        """Under a row of headings, the cells are the whole survey."""
        head, *body = block = cells_of(text)
        if not body or any(map(is_number, head)) or not any(head):
            return self.from_cursor(block, range(row, row + len(block)), column)
        names = [named_by(each, ROLES) for each in head]
        given = next((each for each in (ANGLES, OFFSETS) if set(each) <= set(names)), None)
        if given is None:
            raise InputError(tr("A survey needs MD, inclination and azimuth, or else MD, TVD, east and north."))
        kept = [(name if name in given else "", unit_of(each)) for name, each in zip(names, head, strict=True)]
        return [WHOLE_SURVEY, *under_headings(body, range(len(body)), kept)]

    def edited(self, project: Project, cells: Sequence[Typed]) -> Project:
        well, given = project.well(self.well.id), self.given
        held = before = np.column_stack([self._held[name] for name in given])
        if cells and cells[0] == WHOLE_SURVEY:
            cells = cells[1:]
            given = ANGLES if any(cell.column == "azimuth" for cell in cells) else OFFSETS
            held = np.empty((0, len(given)))
        rows = np.full((max([len(held), *(cell.row + 1 for cell in cells)]), len(given)), np.nan)
        rows[: len(held)] = held
        for cell in cells:
            value = self.length_in(cell, "m") if cell.column in OFFSETS else _degrees(cell)
            rows[cell.row, given.index(cell.column)] = np.nan if value is None else value
        rows = rows[~np.isnan(rows).all(axis=1)]
        if given == ANGLES:
            rows[(rows[:, 1] == 0) & np.isnan(rows[:, 2]), 2] = 0  # a vertical hole needs no azimuth
        if rows.shape == before.shape and np.allclose(rows, before, rtol=0, atol=1e-5):
            return project
        return project.with_subject(replace(well, path=_path(rows, given) if len(rows) else None).noting("survey"))


def _degrees(cell: Typed) -> float | None:
    value = number_in(cell)
    return None if value is None else converted(value, cell.unit, "deg")


def _path(rows: np.ndarray, given: Sequence[str]) -> WellPath:
    if np.isnan(rows).any():
        raise Incomplete(tr("Fill in the rest of the station, or clear its whole row."))
    rows = rows[np.argsort(rows[:, 0], kind="stable")]
    md = rows[:, 0]
    if md[0] < 0 or not np.diff(md).all():
        raise InputError(tr("Each station needs a measured depth of its own, of 0 or more."))
    if len(rows) < 2:
        raise Incomplete(tr("A well path needs at least two complete stations."))
    if given == OFFSETS:
        return WellPath(md, rows[:, [2, 3, 1]] * [1, 1, -1])
    if not ((rows[:, 1] >= 0) & (rows[:, 1] <= 180) & (np.abs(rows[:, 2]) <= 360)).all():
        raise InputError(tr("An inclination lies between 0 and 180 degrees, and an azimuth between 0 and 360."))
    return WellPath.from_survey(*rows.T)
