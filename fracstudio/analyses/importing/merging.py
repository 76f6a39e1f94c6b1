"""Putting what was read into the project. Nothing that is already there is overwritten."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from fracstudio.analyses.fractures.traces import with_dips_following
from fracstudio.analyses.importing.mechanisms import NO_CATALOG, best_join
from fracstudio.analyses.importing.names import Register, is_nameless
from fracstudio.analyses.importing.rock_codes import settle
from fracstudio.analyses.pump_curves import clock_doubt, pumped_stages
from fracstudio.analyses.stage_edits import with_perforations, with_pumping, with_table
from fracstudio.errors import InputError
from fracstudio.formats.interpret.joining import Joined, join_with_notes
from fracstudio.formats.interpret.lengths import DEPTH_ASSUMED
from fracstudio.formats.interpret.timestamps import DAY
from fracstudio.formats.sheet import Imported
from fracstudio.formats.well_names import name_key
from fracstudio.messages import about, tr
from fracstudio.model import units
from fracstudio.model.catalog import Catalog, Stage
from fracstudio.model.project import Project
from fracstudio.model.record import digest, fingerprint, free_name
from fracstudio.model.results import SavedModel
from fracstudio.model.well import Well

STAGES = ""
"""The key in `into` under which the catalog for stages or pump curves is named."""
MECHANISMS = "\tmechanisms"
"""The same for focal mechanisms; no well has such a name. "" keeps those that have places as a catalog of their own."""


def merge(project: Project, imported: Imported, into: Mapping[str, str] | None = None) -> Project:
    """The project with what was read from one file. Reading the same file again adds nothing."""
    merger = Merger(project)
    merger.add(imported, into or {})
    return merger.project()


def check(imported: Imported) -> None:
    """Raises `InputError` for what can be read and converted, but has no place in a project."""
    for well in imported.wells:
        if units.dimension(well.depth_unit) != "length":
            raise InputError(
                tr("{file} is indexed by time ({unit}), not by depth.", file=well.source, unit=well.depth_unit)
            )


class Merger:
    """Takes in one file after another and makes the project once, so that a file's cost is not the project's size."""

    def __init__(self, project: Project) -> None:
        self._start = project
        self._register = Register(project.wells)
        self._catalogs = {catalog.id: catalog for catalog in project.catalogs}
        self._events_held = {_events_key(catalog) for catalog in project.catalogs}
        self._models, self._classes = project.models, project.classes

    def project(self) -> Project:
        """The project with all that was added; the same object if that is nothing."""
        start, wells, catalogs = self._start, tuple(self._register.wells), tuple(self._catalogs.values())
        if (wells, catalogs, self._models) == (start.wells, start.catalogs, start.models):
            return start
        merged = replace(start, wells=wells, catalogs=catalogs, models=self._models, classes=self._classes)
        return with_dips_following(start, merged)

    def add(self, imported: Imported, into: Mapping[str, str]) -> list[str]:
        """Take in one file, and give the notes on reading and joining it. A file that is refused adds nothing.

        A well joins the one that has its name or alias. `into` sends a well, by the name that it was read under, to
        another name instead; the well there keeps the first as an alias, so that later files find it by themselves.
        """
        check(imported)
        if imported.stages or imported.pumping:  # refused, if at all, before anything else of the file is in
            _chosen_catalog([*self._catalogs.values(), *imported.catalogs], imported, into.get(STAGES))
        imported, with_mechanisms = self._joining_mechanisms(imported, into.get(MECHANISMS))
        self._classes, imported = settle(self._classes, imported)
        notes, in_metres = list[str](), not imported.wells
        hosts: dict[str, Well] = {}
        for well in imported.wells:
            host, said, borrowed_unit = self._add_well(well, into.get(well.name, ""))
            hosts[host.id] = host
            notes += [about(well.name, note) for note in said] if len(imported.wells) > 1 else said
            in_metres |= not borrowed_unit
        for catalog in imported.catalogs:
            self._add_catalog(catalog)
        self._catalogs |= {id: _naming_source(each, imported) for id, each in with_mechanisms.items()}
        if imported.stages or imported.pumping:
            notes += self._add_job(imported, into.get(STAGES))
        elif imported.catalogs or any(well.intervals for well in imported.wells):
            # As joined, since a table with no unit has taken its well's.
            wells = self._register.wells if imported.catalogs else list(hosts.values())
            self._catalogs = {id: with_perforations(each, wells) for id, each in self._catalogs.items()}
        for model in imported.models:
            self._add_model(model)
        return [*(note for note in imported.notes if in_metres or note is not DEPTH_ASSUMED), *notes]

    def _joining_mechanisms(self, imported: Imported, name: str | None) -> tuple[Imported, dict[str, Catalog]]:
        """The file with its mechanisms in its own catalogs; and, by id, the project's catalogs that gain some."""
        own, gained, notes = {each.id: each for each in imported.catalogs}, dict[str, Catalog](), imported.notes
        for found in imported.mechanisms:
            if join := best_join((self._catalogs | gained | own).values(), found, name):
                own.pop(found.catalog_id, None)
                (own if join.catalog.id in own else gained)[join.catalog.id] = join.made()
                notes += (join.note,)
            elif not found.catalog_id and imported.catalogs:
                notes += (NO_CATALOG,)
            elif not found.catalog_id:
                raise InputError(NO_CATALOG)
        return replace(imported, catalogs=tuple(own.values()), notes=notes), gained

    def _add_well(self, well: Well, name: str) -> Joined:
        if name:
            own_name_is_no_alias = name_key(name) == name_key(well.name) or is_nameless(well)
            place = self._register.place_of(name)
            well = replace(
                well, name=name, aliases=well.aliases if own_name_is_no_alias else (well.name, *well.aliases)
            )
        else:
            if (distinct := self._register.name_for(well)) != well.name:
                well = replace(well, name=distinct)
            place = self._register.place_of(well.name, well.aliases)
        if place is None:
            self._register.put(well, None)
            return Joined(well, [], borrowed_unit=False)
        joined = join_with_notes(self._register.wells[place], well)
        self._register.put(joined.well, place)
        return joined

    def _add_catalog(self, catalog: Catalog) -> None:
        key = _events_key(catalog)
        if key not in self._events_held:
            self._events_held.add(key)
            name = free_name(catalog.name, (each.name for each in self._catalogs.values()))
            self._catalogs[catalog.id] = replace(catalog, name=name)

    def _add_job(self, imported: Imported, name: str | None) -> list[str]:
        """Stages and pump curves. Curves that miss the events still join them, so that their clock can be set."""
        catalog = _chosen_catalog(list(self._catalogs.values()), imported, name)
        if table := [stage for stage in imported.stages if not stage.from_pumping]:
            catalog = with_table(catalog, table)
        if imported.pumping:
            catalog = with_pumping(catalog, imported.pumping, (well.name for well in self._register.wells))
        self._catalogs[catalog.id] = _naming_source(with_perforations(catalog, self._register.wells), imported)
        doubt = clock_doubt(catalog, pumped_stages(catalog.pumping)) if imported.pumping else None
        return [doubt.text] if doubt else []

    def _add_model(self, model: SavedModel) -> None:
        """Another model of the same name stays, and the new one is numbered."""
        if not any(digest(replace(model, name=held.name)) == digest(held) for held in self._models):
            name = free_name(model.name, (held.name for held in self._models))
            self._models = (*self._models, replace(model, name=name))


def _naming_source(catalog: Catalog, imported: Imported) -> Catalog:
    """So that no export replaces the file."""
    if imported.source in ("", catalog.source, *catalog.other_sources):
        return catalog
    return replace(catalog, other_sources=(*catalog.other_sources, imported.source))


def _events_key(catalog: Catalog) -> str:
    """Equal for two readings of one catalog. It reads no array from the project's file."""
    return fingerprint((catalog.peek("xyz"), catalog.peek("time"), catalog.table.names))


def _catalog_during(catalogs: Iterable[Catalog], stages: Sequence[Stage]) -> Catalog | None:
    """The catalog with events during the most stages, and of those the latest imported."""
    starts = np.sort([stage.start for stage in stages])
    end = max(stage.end or stage.start + DAY for stage in stages)
    best, most = None, 1
    for catalog in catalogs:
        if catalog.time is not None:
            count = np.count_nonzero(np.histogram(catalog.time, np.r_[starts, max(end, starts[-1])])[0])
            if count >= most:
                best, most = catalog, int(count)
    return best


def catalog_of_job(catalogs: Sequence[Catalog], imported: Imported) -> Catalog | None:
    """Where a file's stages or pump curves go unasked. Curves go to the catalog that is nearest in time."""
    if not imported.pumping:
        return _catalog_during(catalogs, imported.stages)
    start = min(record.own_time[0] + record.offset for record in imported.pumping)
    end = max(record.own_time[-1] + record.offset for record in imported.pumping)
    first_times = {each: each.time.min() for each in catalogs if each.time is not None and not each.is_synthetic}
    nearest = min(first_times, key=lambda each: abs(first_times[each] - start), default=None)
    return _catalog_during(catalogs, [Stage("", start, end)]) or nearest


def _chosen_catalog(catalogs: Sequence[Catalog], imported: Imported, name: str | None) -> Catalog:
    """The one of this name, or else the proposed one. With neither, the file is refused."""
    catalog = next((each for each in catalogs if each.name == name), None) or catalog_of_job(catalogs, imported)
    if catalog is None and imported.pumping:
        raise InputError(tr("Pump curves need a catalog of events with times. Import it first, or with them."))
    if catalog is None:
        raise InputError(
            tr(
                "No catalog has events during these stages: their times do not overlap. "
                "Import their catalog first, or with them, and check the dates and time zones."
            )
        )
    return catalog
