"""Making, changing and deleting picks by hand."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from fracstudio.analyses.fractures.traces import one_longer, without_traces
from fracstudio.errors import InputError
from fracstudio.messages import tr
from fracstudio.model import units
from fracstudio.model.pick_types import NO_APERTURE, nature_of
from fracstudio.model.picks import STRIKE, PickId, Picks, pick_tables
from fracstudio.model.project import Project
from fracstudio.model.record import free_name
from fracstudio.model.table import Column, Table
from fracstudio.model.well import Well

BY_HAND = "Picked by hand"
"""The name of the table that new picks join. Files of results are in English."""


def with_new_pick(well: Well, depth: float, dip: float, dip_direction: float, pick_type: str) -> tuple[Well, PickId]:
    none = np.empty(0)
    own = next((picks for picks in pick_tables(well) if not picks.source), None)
    name = free_name(BY_HAND, (each.name for each in well.samples))
    own = own or Picks(
        name, none, none, Table(), dip=none, azimuth=none, types=none.astype(object), numbers=none.astype(int)
    )
    number = int(own.numbers.max(initial=-1)) + 1
    longer = replace(
        own,
        depth=np.r_[own.depth, depth],
        original_depth=np.r_[own.original_depth, depth],
        dip=np.r_[own.dip, dip],
        azimuth=np.r_[own.azimuth, _azimuth(own, dip_direction)],
        types=np.r_[own.types, np.array([pick_type], dtype=object)],
        numbers=np.r_[own.numbers, number],
        given=Table(tuple(replace(column, values=np.r_[column.values, np.nan]) for column in own.given.columns)),
        traces=one_longer(own.traces),
    )
    return _with_edited(well, longer), PickId(well.id, own.name, number)


def changed(
    well: Well,
    ids: Collection[PickId],
    *,
    depth: float | None = None,
    dip: float | None = None,
    dip_direction: float | None = None,
    pick_type: str | None = None,
    aperture: float | None = None,
) -> Well:
    """With these picks given each value that is not None. An `aperture` is in mm, and NaN takes it away."""
    if dip is not None and not 0 <= dip <= 90:
        raise InputError(tr("A dip lies between 0 and 90 degrees."))
    if dip_direction is not None and not 0 <= dip_direction <= 360:
        raise InputError(tr("A dip direction lies between 0 and 360 degrees."))
    for picks in pick_tables(well):
        rows = _rows(well, picks, ids)
        if not rows.any():
            continue
        if depth is not None:  # It keeps the shift that depth matching has given it.
            original = np.where(rows, picks.original_depth - picks.depth + depth, picks.original_depth)
            picks = replace(picks, depth=np.where(rows, depth, picks.depth), original_depth=original)
        if dip is not None or dip_direction is not None:
            picks = without_traces(picks, rows)
        if dip is not None:
            picks = replace(picks, dip=np.where(rows, dip, picks.dip))
        if dip_direction is not None:
            picks = replace(picks, azimuth=np.where(rows, _azimuth(picks, dip_direction), picks.azimuth))
        if pick_type is not None:
            picks = replace(picks, types=np.where(rows, np.array(pick_type, dtype=object), picks.types))
        if aperture is not None:
            picks = _with_aperture(picks, rows, aperture)
        well = _with_edited(well, picks)
    return well


def without_picks(well: Well, ids: Collection[PickId]) -> Well:
    for picks in pick_tables(well):
        rows = _rows(well, picks, ids)
        if rows.all():
            well = replace(well, samples=tuple(each for each in well.samples if each is not picks))
        elif rows.any():
            well = _with_edited(well, picks.take(~rows))
    return well


def with_azimuths_as(project: Project, asked: Picks, azimuth_is: str) -> Project:
    """The answer to whether a table's azimuths are dip directions or strikes. It holds for every well of its file."""
    answered = []
    for well in project.wells:
        for picks in pick_tables(well):
            if (picks.source, picks.name, picks.azimuth_is) == (asked.source, asked.name, asked.azimuth_is):
                answered.append(well.with_samples(replace(picks, azimuth_is=azimuth_is)))
    return project.with_subjects(answered)


def _rows(well: Well, picks: Picks, ids: Collection[PickId]) -> np.ndarray:
    return np.isin(picks.numbers, [each.number for each in ids if (each.well, each.table) == (well.id, picks.name)])


def _azimuth(picks: Picks, dip_direction: float) -> float:
    if not picks.azimuth_is:
        raise InputError(tr("Say first whether the azimuths of {name} are dip directions or strikes.", name=picks.name))
    return (dip_direction - (90 if picks.azimuth_is == STRIKE else 0)) % 360


def _with_aperture(picks: Picks, rows: np.ndarray, aperture: float) -> Picks:
    if aperture < 0:
        raise InputError(tr("An aperture cannot be negative."))
    for name in set(picks.types[rows].tolist()):
        if aperture > 0 and nature_of(name) in NO_APERTURE:
            raise InputError(
                tr("Only an open fracture has an aperture, and this pick is of the type {name}.", name=name)
            )
    column = picks.aperture
    if column is None:
        blank = np.full(len(rows), np.nan)
        column = Column(free_name("APERTURE", picks.given.names), blank, "mm", family="aperture")
        picks = replace(picks, table=picks.table.with_column(column), given=picks.given.with_column(column))
    given = picks.given[column.name]
    values = np.where(rows, units.convert(aperture, "mm", column.unit), given.values)
    return replace(picks, given=picks.given.with_column(replace(given, values=values)))


def _with_edited(well: Well, picks: Picks) -> Well:
    return well.with_samples(replace(picks, edited=True).with_true_apertures())
