"""The default answers of an import: where a table that names no well goes, and which of a field's wells are wanted."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import islice, takewhile
from pathlib import Path

from fracstudio.analyses.importing.entries import Entry, in_merging_order
from fracstudio.analyses.importing.names import Register, is_nameless, near_names
from fracstudio.analyses.importing.rock_codes import settle
from fracstudio.file_names import readable
from fracstudio.formats.interpret.joining import depth_range, has_depths, has_no_depth_unit
from fracstudio.formats.sheet import CodeMeaning, Imported
from fracstudio.formats.well_names import name_key, well_in_title
from fracstudio.model import units
from fracstudio.model.project import Project
from fracstudio.model.well import Well


def propose_wells(entries: Sequence[Entry], project: Project, current: Well | None = None) -> None:
    """Propose a well for each file like "core.csv", which names none.

    A table goes to the only well whose logs come from its folder, or else to the current well or the only one there
    is, if it lies on those logs. Layers with their own averages stand alone. Logs that share a name are told apart
    by their folders.
    """
    read = [(entry, well) for entry in entries for well in entry.reading.imported.wells]
    _follow_file_names(read, entries, project)
    nameless = [(entry, well) for entry, well in read if is_nameless(well) and well.name not in entry.into]
    if not nameless:
        return
    repeats = Counter(well.name for _, well in nameless if well.curves)
    for entry, well in nameless:
        if well.curves and repeats[well.name] > 1:
            entry.into[well.name] = readable(entry.reading.path.parent.name)

    by_folder: dict[Path, dict[str, Well]] = defaultdict(dict)
    # Two are enough to show that there is no only well, and the others' curves stay in the project's file.
    everywhere = {well.name: well for well in islice((each for each in project.wells if each.imported_curves), 2)}
    for entry, well in read:
        if well.curves:
            name = entry.into.get(well.name) or well.name
            by_folder[entry.reading.path.parent][name] = everywhere[name] = well
    elsewhere = {current.name: current} if current and current.imported_curves else everywhere
    for entry, well in nameless:
        if entry.reading.photos and (folders_well := _well_of_folder(entry.reading.path, entries, project)):
            entry.into[well.name] = folders_well
            continue
        hosts = by_folder.get(entry.reading.path.parent)
        if entry.reading.photos and not hosts:  # they are often in a folder of their own, beside the logs
            hosts = by_folder.get(entry.reading.path.parent.parent)
        hosts = hosts or elsewhere
        if len(hosts) == 1 and not well.curves and not well.intervals_of("layers"):
            ((name, host),) = hosts.items()
            if not has_depths(well) or _lies_on(well, host):
                entry.into[well.name] = name


def _follow_file_names(read: Sequence[tuple[Entry, Well]], entries: Sequence[Entry], project: Project) -> None:
    """A table "A-1_survey.csv" goes with "A-1.las" beside it, though that file's header spells the well another way."""

    def called(entry: Entry) -> tuple[Path, tuple[str, ...]]:
        return entry.reading.path.parent, name_key(well_in_title(entry.reading.stem))

    logged: dict[object, set[str]] = defaultdict(set)
    for entry, well in read:
        if well.curves:
            logged[called(entry)].add(entry.into.get(well.name) or well.name)
    tables = [(entry, well) for entry, well in read if not (well.curves or is_nameless(well))]
    tables = [(entry, well) for entry, well in tables if name_key(well.name) == called(entry)[1]]
    here = _wells_here(entries, project) if tables else Register(())
    for entry, well in tables:
        names = logged[called(entry)]
        if len(names) == 1 and not here.host_of(well):
            entry.into.setdefault(well.name, *names)


def _well_of_folder(path: Path, entries: Sequence[Entry], project: Project) -> str:
    """The well that a file's folder, or the one above it, is named after."""
    here = _wells_here(entries, project)
    places = (here.place_of(well_in_title(readable(folder.name))) for folder in path.absolute().parents[:2])
    return next((here.wells[place].name for place in places if place is not None), "")


def _lies_on(table: Well, logs: Well) -> bool:
    if not units.convertible(table.depth_unit, logs.depth_unit):
        return False
    size = units.convert(1.0, table.depth_unit, logs.depth_unit)
    (top, base), (low, high) = depth_range(logs), depth_range(table)
    sizes = (1.0, size) if has_no_depth_unit(table) else (size,)
    return any(low * each <= base and high * each >= top for each in sizes)


def leave_out_unmatched(entries: Sequence[Entry], project: Project) -> None:
    """From a field's table of tops, zones, core or wellheads, propose only the wells that are here, if any has logs.

    A well whose name is like that of a logged well that the table lacks stays, so that the preview asks about it.
    """
    here = _wells_here(entries, project)
    for entry in entries:
        wells = entry.wells
        if len(wells) < 2 or not all(map(_needs_logs, wells)):
            continue
        hosts = {well.name: here.host_of(well) for well in wells}
        unmatched = [name for name, host in hosts.items() if not host and name not in entry.into]
        if unmatched and any(host.imported_curves or host.intervals_of("layers") for host in hosts.values() if host):
            met = set(hosts.values())
            lacking = [well.name for well in here.wells if well not in met and well.imported_curves]
            entry.unmatched = {name for name in unmatched if not near_names(lacking, name, most=1)}
            entry.left_out |= entry.unmatched


def take_back_matched(entries: Sequence[Entry], project: Project) -> None:
    """Take back the wells whose logs have come since, as when a question about their file is answered."""
    here = _wells_here(entries, project)
    for entry in entries:
        wells = entry.reading.imported.wells
        matched = {well.name for well in wells if well.name in entry.unmatched and here.host_of(well)}
        entry.unmatched -= matched
        entry.left_out -= matched


def codes_in_effect(project: Project, entries: Sequence[Entry], entry: Entry) -> tuple[CodeMeaning, ...]:
    """What a file's ambiguous lithology codes will mean, after the project and the files before it."""
    codes, classes = entry.reading.imported.codes, project.classes
    if not codes:
        return ()
    for earlier in takewhile(lambda each: each is not entry, in_merging_order(entries)):
        classes = settle(classes, Imported(codes=earlier.reading.imported.codes))[0]
    return settle(classes, Imported(codes=codes))[1].codes


def _wells_here(entries: Sequence[Entry], project: Project) -> Register:
    coming = (well for entry in entries if entry.ready for well in entry.wells if well.curves)
    return Register([*project.wells, *coming])


def _needs_logs(well: Well) -> bool:
    """A path, and layers with their own averages, are of use without logs."""
    return not (well.curves or well.path or well.intervals_of("layers"))
