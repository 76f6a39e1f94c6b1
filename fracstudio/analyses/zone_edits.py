"""Renaming zones. What is kept by zone stays with the zone."""

from __future__ import annotations

from dataclasses import replace
from typing import TypeVar

import numpy as np

from fracstudio.errors import InputError
from fracstudio.messages import tr
from fracstudio.model.choices import Choices
from fracstudio.model.intervals import Intervals
from fracstudio.model.project import Project
from fracstudio.model.record import put
from fracstudio.model.table import Column
from fracstudio.model.well import Well
from fracstudio.model.zones import TOPS, Top, Zone, ZoneScheme, names_in, same_form

Holder = TypeVar("Holder", bound=Choices)


def renamed_zone(project: Project, zone_id: str, name: str) -> Project:
    """With a zone under a new name in every well."""
    scheme, zone = next((scheme, zone) for scheme in project.schemes for zone in scheme.zones if zone.id == zone_id)
    name = _checked(name)
    if scheme.find(name) not in (None, zone) and name != zone_id:
        raise InputError(tr("There is already a zone {name}. Choose another name.", name=name))
    zones = put(scheme.zones, Zone(zone_id, name), lambda each: each.id)
    schemes = put(project.schemes, replace(scheme, zones=zones), lambda each: each.id)
    wells = tuple(_with_name(well, scheme, zone, name) for well in project.wells)
    return replace(project, wells=wells, schemes=schemes)


def renamed_top(project: Project, well: Well, top: Top, name: str) -> Project:
    """With one well's top under another name. The rock beneath it keeps its parameters.

    A zone that only this top marks is renamed. Otherwise the top joins the zone of that name, or starts a new one,
    and takes along the settings of its old zone that the other has not chosen for itself.
    """
    name, scheme = _checked(name), _tops(project)
    old = scheme.find(top.name)
    assert old
    marks = [each for other in project.wells for each in other.tops if scheme.find(each.name) is old]
    known = scheme.find(name)
    if known is old or (known is None and len(marks) == 1):
        return renamed_zone(project, old.id, name)
    tops = tuple(replace(each, name=name) if each is top else each for each in well.tops)
    project = project.with_subject(replace(well, tops=tops))
    new = _tops(project).find(name)
    assert new
    project = project if known else _inheriting(project, old, new)
    return project.with_subject(_inheriting(project.well(well.id), old, new))


def _checked(name: str) -> str:
    if not (name := " ".join(name.split())):
        raise InputError(tr("A name cannot be empty."))
    return name


def _tops(project: Project) -> ZoneScheme:
    return next(scheme for scheme in project.schemes if scheme.id == TOPS)


def _inheriting(holder: Holder, old: Zone, new: Zone) -> Holder:
    for key in holder.zone_settings:
        holder = holder.with_settings(key, holder.own_settings(key, new.id) or holder.own_settings(key, old.id), new.id)
    return holder


def _with_name(well: Well, scheme: ZoneScheme, zone: Zone, name: str) -> Well:
    def is_zone(label: str) -> bool:
        return same_form(label) == same_form(zone.name)

    def relabelled(table: Intervals) -> Intervals:
        labels = np.array([name if is_zone(label) else label for label in names_in(table)], dtype=object)
        column = Column(table.label_column or "zone", labels)
        return replace(table, table=table.table.with_column(column), label_column=column.name)

    if scheme.id == TOPS and any(map(is_zone, well.absent_tops)):
        well = replace(well, absent_tops=tuple(name if is_zone(each) else each for each in well.absent_tops))
    if not any(table in scheme.tables and any(map(is_zone, names)) for table, names in well.zone_names):
        return well
    if scheme.id == TOPS:
        return replace(well, tops=tuple(replace(top, name=name) if is_zone(top.name) else top for top in well.tops))
    return well.with_intervals(relabelled(next(t for t in well.intervals_of("zones") if t.name in scheme.tables)))
