"""The wellheads as one table."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from fracstudio.analyses.field.sheets import Incomplete, Typed, WellSheet, converted, is_same, named_by, number_in
from fracstudio.errors import InputError
from fracstudio.messages import english, tr
from fracstudio.model.coordinates import east_north, is_local, local_centre, local_crs, projected
from fracstudio.model.frame import Frame
from fracstudio.model.table import Column, Table
from fracstudio.model.well import Well

TITLES = {
    "east": tr("East"),
    "north": tr("North"),
    "elevation": tr("Elevation"),
    "datum": tr("Datum"),
    "crs": tr("CRS"),
    "latitude": tr("Latitude"),
    "longitude": tr("Longitude"),
}
LENGTHS, DEGREES = ("east", "north", "elevation"), ("latitude", "longitude")
ROLES = {"x": "east", "y": "north", "datum_height": "elevation", "epsg": "crs"} | {name: name for name in TITLES}
Values = dict[str, float | str | None]


class WellheadsSheet(WellSheet):
    """A well that was given in degrees shows those, and any other its east and north."""

    def __init__(self, wells: Sequence[Well], unit: str) -> None:
        super().__init__(wells, unit)
        rows, columns = [_values(well.frame) for well in wells], []
        for name, title in TITLES.items():
            values = np.array([row[name] for row in rows], float if name in (*LENGTHS, *DEGREES) else object)
            if name in LENGTHS:
                columns.append(Column(name, converted(values, "m", unit), unit, title=title))
            else:
                columns.append(Column(name, values, "deg" if name in DEGREES else "", title=title))
        self.table = Table((self.names, *columns), title=tr("Wellheads"))

    def column_headed(self, heading: str) -> str:
        return heading.casefold() if heading.casefold() in TITLES else named_by(heading, ROLES)

    def edited_well(self, well: Well, cells: Sequence[Typed]) -> Well:
        held, changes = _values(well.frame), Values()
        for cell in cells:
            if cell.column in (*LENGTHS, *DEGREES):
                value = self.length_in(cell, "m") if cell.column in LENGTHS else number_in(cell)
                if not is_same(value, held[cell.column]):  # type: ignore[arg-type]
                    changes[cell.column] = value
            elif cell.text.strip() != english(str(held[cell.column])):
                changes[cell.column] = cell.text.strip()
        return well.with_frame(_frame(well, held | changes, changes)) if changes else well


def _values(frame: Frame) -> Values:
    values: Values = {name: getattr(frame, name, None) for name in TITLES}
    if is_local(frame.crs) and not (frame.east or frame.north):
        values |= {"crs": "", "east": None, "north": None} | dict(zip(DEGREES, local_centre(frame.crs), strict=True))
    return values


def _frame(well: Well, values: Values, changes: Values) -> Frame:
    crs, east, north = str(values["crs"]), values["east"], values["north"]
    crs = f"EPSG:{crs}" if crs.isdigit() else crs
    if crs:
        projected(crs)
    latitude, longitude = values["latitude"], values["longitude"]
    if (east is None) != (north is None):
        raise Incomplete(tr("Give {well} both east and north, or neither.", well=well.name))
    # Typed degrees move the well, unless its east and north come with them.
    if east is None or not ({"east", "north"} & changes.keys()):
        if (latitude is None) != (longitude is None):
            raise Incomplete(tr("Give {well} both latitude and longitude, or neither.", well=well.name))
        if isinstance(latitude, float) and isinstance(longitude, float):
            if abs(latitude) > 90 or abs(longitude) > 360:
                raise InputError(tr("Enter latitude and longitude in decimal degrees."))
            if crs and not is_local(crs):
                east, north = east_north(latitude, longitude, crs)
            else:
                crs, east, north = local_crs(latitude, longitude), 0.0, 0.0
    place = {"crs": crs, "east": east, "north": north, "datum": values["datum"], "elevation": values["elevation"]}
    return replace(well.frame, **place)  # type: ignore[arg-type]
