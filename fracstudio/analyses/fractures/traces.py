"""A pick that is drawn here is a line on an image. Its dip follows the survey, the diameter and the image's start.

A pick that was imported with only an apparent dip follows the survey in the same way.
"""

from __future__ import annotations

from dataclasses import replace
from typing import cast

import numpy as np

from fracstudio.algorithms.sinusoids import Sinusoid
from fracstudio.kinds.images import image_logs
from fracstudio.model.images import ImageLog, Reference
from fracstudio.model.picks import ANALYSIS_KEY, STRIKE, PickId, Picks, pick_tables
from fracstudio.model.project import Project
from fracstudio.model.table import Column, Table
from fracstudio.model.well import Well

ANY_DIAMETER = 200.0
"""In mm. An apparent dip gives the same true dip in a hole of any size."""


def with_trace(well: Well, pick: PickId, sinusoid: Sinusoid, image: ImageLog) -> Well:
    """The angle is kept from the image's first column, so that the line turns with the image."""
    picks = next(each for each in pick_tables(well) if each.name == pick.table)
    traces = picks.traces if picks.traces.columns else _blank(len(picks.depth))
    drawn = (image.raster.identity, well.to_metres(sinusoid.amplitude), sinusoid.lowest - image.first_angle)
    columns = (
        replace(
            column, values=np.where(picks.numbers == pick.number, np.array(value, column.values.dtype), column.values)
        )
        for column, value in zip(traces.columns, drawn, strict=True)
    )
    return well.with_samples(replace(picks, traces=Table(tuple(columns))))


def one_longer(traces: Table) -> Table:
    pairs = zip(traces.columns, _blank(1).columns, strict=False)
    return Table(tuple(replace(column, values=np.r_[column.values, blank.values]) for column, blank in pairs))


def without_traces(picks: Picks, rows: np.ndarray) -> Picks:
    """An angle that the user types stands."""
    if picks.apparent_from:
        dip = picks.apparent["dip"]
        return replace(
            picks, apparent=picks.apparent.with_column(replace(dip, values=np.where(rows, np.nan, dip.values)))
        )
    if not picks.traces.columns:
        return picks
    image = picks.traces["image"]
    return replace(picks, traces=picks.traces.with_column(replace(image, values=np.where(rows, "", image.values))))


def with_dips_following(before: Project, after: Project) -> Project:
    """`after`, with the dips of drawn picks worked out anew in each well whose hole or images have changed."""
    is_field_changed = before.own_settings(ANALYSIS_KEY) != after.own_settings(ANALYSIS_KEY)
    corrected = []
    for well in after.wells:
        old = before.find(well.id)
        if old is well and not is_field_changed:
            continue
        following = [picks for picks in pick_tables(well) if picks.traces.columns or picks.apparent_from]
        if not following:
            continue
        if isinstance(old, Well):
            is_due = _hole(before, old) != _hole(after, well)
        else:
            is_due = any(picks.apparent_from for picks in following)
        if is_due:
            anew = well
            for picks in following:
                work_out = _from_apparent if picks.apparent_from else _anew
                anew = anew.with_samples(work_out(after, well, picks))
            if any(map(_is_turned, pick_tables(well), pick_tables(anew))):
                corrected.append(anew)
    return after.with_subjects(corrected) if corrected else after


def _blank(count: int) -> Table:
    return Table(
        (
            Column("image", np.full(count, "", dtype=object)),
            Column("amplitude", np.full(count, np.nan), "m"),
            Column("lowest", np.full(count, np.nan), "deg"),
        )
    )


def _hole(project: Project, well: Well) -> tuple[object, ...]:
    """All that a true dip rests on."""
    sizes = [well.preferred_curve(family) for family in ("caliper", "bit")]
    stated = [project.chosen(ANALYSIS_KEY, well).get(name) for name in ("hole_diameter", "vertical")]
    apparent = [(picks.apparent, picks.azimuth_is) for picks in pick_tables(well) if picks.apparent_from]
    return well.path, well.frame, well.depth_unit, sizes, stated, image_logs(well), apparent


def _is_turned(old: Picks, new: Picks) -> bool:
    return not np.array_equal([old.dip, old.azimuth], [new.dip, new.azimuth], equal_nan=True)


def _from_apparent(project: Project, well: Well, picks: Picks) -> Picks:
    """They have no true dip until the hole's direction is known."""
    from fracstudio.analyses.fractures.wall import Wall

    rows, turn = picks.apparent["dip"].present, 90 if picks.azimuth_is == STRIKE else 0
    dip, azimuth = (np.where(rows, np.nan, angles) for angles in (picks.dip, picks.azimuth))
    if rows.any() and (well.path or project.chosen(ANALYSIS_KEY, well).get("vertical")):
        wall = Wall(well, stated_diameter=ANY_DIAMETER)
        amplitude = wall.radius(picks.depth) * np.tan(np.radians(picks.apparent["dip"].values))
        lowest = picks.apparent["azimuth"].values + turn
        sinusoids = list(map(Sinusoid, picks.depth[rows], amplitude[rows], lowest[rows]))
        dip[rows], direction = wall.true_dips(sinusoids, cast(Reference, picks.apparent_from)).T
        azimuth[rows] = (direction - turn) % 360
    return replace(picks, dip=dip, azimuth=azimuth)


def _anew(project: Project, well: Well, picks: Picks) -> Picks:
    """A pick whose image is gone keeps its dip."""
    from fracstudio.analyses.fractures.wall import wall_of

    dip, azimuth, traces = picks.dip.copy(), picks.azimuth.copy(), picks.traces
    for image in image_logs(well):
        rows = traces["image"].values == image.raster.identity
        if rows.any():
            amplitude, lowest = well.from_metres(traces["amplitude"].values), traces["lowest"].values
            sinusoids = list(map(Sinusoid, picks.depth[rows], amplitude[rows], lowest[rows] + image.first_angle))
            dip[rows], direction = wall_of(project, well).true_dips(sinusoids, image.reference).T
            azimuth[rows] = (direction - (90 if picks.azimuth_is == STRIKE else 0)) % 360
    return replace(picks, dip=dip, azimuth=azimuth)
