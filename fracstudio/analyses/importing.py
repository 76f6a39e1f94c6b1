"""Putting what was read into the project. Nothing that is already there is overwritten."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

import numpy as np

from fracstudio.analyses.lithology.classes import with_ss_settled
from fracstudio.errors import InputError
from fracstudio.formats.interpret.joining import join
from fracstudio.formats.interpret.well_names import name_key, well_in_title
from fracstudio.formats.sheet import Imported
from fracstudio.model import units
from fracstudio.model.catalog import Catalog, Stage
from fracstudio.model.project import Project
from fracstudio.model.record import free_name
from fracstudio.model.well import Well

STAGES = ""
"""The key in `into` under which the catalog for a table of stages is named."""


def merge(project: Project, imported: Imported, into: Mapping[str, str] | None = None) -> Project:
    """The project with what was read. Reading the same file again adds nothing.

    A well joins the one that has its name or alias. `into` sends a well, by the name that it was read under, to
    another name instead; the well there keeps the first as an alias, so that later files find it by themselves.
    """
    into = into or {}
    check(imported)
    register = _Register(project.wells)
    for well in imported.wells:
        if name := into.get(well.name):
            named = name_key(name) == name_key(well.name) or is_nameless(well)
            at = register.find(name)
            well = replace(well, name=name, aliases=well.aliases if named else (well.name, *well.aliases))
        else:
            at = register.find(well.name, well.aliases)
        register.put(well if at is None else join(register.wells[at], well), at)
    if tuple(register.wells) != project.wells:
        project = with_ss_settled(replace(project, wells=tuple(register.wells)))
    for catalog in imported.catalogs:
        if same_catalog(project.catalogs, catalog) is None:
            name = free_name(catalog.name, (each.name for each in project.catalogs))
            project = project.with_subject(replace(catalog, name=name))
    return _with_stages(project, imported.stages, into.get(STAGES)) if imported.stages else project


def check(imported: Imported) -> None:
    """Raises `InputError` for what can be read and converted, but has no place in a project."""
    for well in imported.wells:
        if units.dimension(well.depth_unit) != "length":
            raise InputError(f"{well.source} is indexed by time ({well.depth_unit}), not by depth.")


class _Register:
    """Wells by their names and aliases. Two that share only an alias, such as a copied UWI, stay apart."""

    def __init__(self, wells: Iterable[Well]) -> None:
        self.wells: list[Well] = []
        self._names: dict[tuple[str, ...], int] = {}
        self._aliases: dict[tuple[str, ...], int] = {}
        for well in wells:
            self.put(well, None)

    def put(self, well: Well, at: int | None) -> None:
        at = len(self.wells) if at is None else at
        self.wells[at : at + 1] = [well]
        self._names.setdefault(name_key(well.name), at)
        for alias in well.aliases:
            self._aliases.setdefault(name_key(alias), at)

    def find(self, name: str, aliases: Iterable[str] = ()) -> int | None:
        key = name_key(name)
        places = [self._names.get(key), self._aliases.get(key), *(self._names.get(name_key(a)) for a in aliases)]
        return next((at for at in places if at is not None), None)


def is_nameless(well: Well) -> bool:
    """Whether the well is named after a file like "core.csv", which says nothing of the well."""
    return not well_in_title(well.name)


def same_well(wells: Iterable[Well], well: Well) -> Well | None:
    """The well that `well` joins by itself."""
    return same_wells(wells, [well])[0]


def same_wells(wells: Iterable[Well], others: Iterable[Well]) -> list[Well | None]:
    register = _Register(wells)
    places = (register.find(other.name, other.aliases) for other in others)
    return [None if at is None else register.wells[at] for at in places]


def near_names(names: Iterable[str], name: str) -> list[str]:
    """The names that look like this one, the likest first. They are only ever offered."""
    matcher = SequenceMatcher(b="".join(part.lstrip("0") for part in name_key(name)))
    scores = {}
    for other in names:
        matcher.set_seq1("".join(part.lstrip("0") for part in name_key(other)))
        scores[other] = matcher.ratio() if matcher.quick_ratio() >= 0.8 else 0
    return sorted((other for other, score in scores.items() if score >= 0.8), key=lambda other: -scores[other])


def same_catalog(catalogs: Iterable[Catalog], catalog: Catalog) -> Catalog | None:
    def same(other: Catalog) -> bool:
        alike = np.array_equal(other.xyz, catalog.xyz) and other.table.names == catalog.table.names
        return alike and np.array_equal(np.asarray(other.time), np.asarray(catalog.time))

    return next(filter(same, catalogs), None)


def catalog_for(catalogs: Iterable[Catalog], stages: Sequence[Stage]) -> Catalog | None:
    """The catalog with events during the most stages, and of those the latest imported."""
    starts = np.sort([stage.start for stage in stages])
    end = max(stage.end or stage.start + 86_400 for stage in stages)
    best, most = None, 1
    for catalog in catalogs:
        if catalog.time is not None:
            count = int((np.histogram(catalog.time, np.r_[starts, max(end, starts[-1])])[0] > 0).sum())
            best, most = (catalog, count) if count >= most else (best, most)
    return best


def _with_stages(project: Project, stages: Sequence[Stage], name: str | None) -> Project:
    named = next((catalog for catalog in project.catalogs if catalog.name == name), None)
    if (catalog := named or catalog_for(project.catalogs, stages)) is None:
        raise InputError("No catalog has events during these stages. Import their catalog first, or with them.")
    held = {(stage.name, stage.start) for stage in catalog.stages}
    if not (new := [stage for stage in stages if (stage.name, stage.start) not in held]):
        return project
    ordered = sorted((*catalog.stages, *new), key=lambda stage: stage.start)
    return project.with_subject(replace(catalog, stages=tuple(ordered)))
