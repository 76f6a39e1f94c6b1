"""The files of an analysis's command as a project, each in the role that its flag gives it."""

from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fracstudio.analyses.command import Command, FileFlag, Role
from fracstudio.analyses.importing import Entry, is_nameless, join_files, merge, read_files
from fracstudio.analyses.importing.names import Register
from fracstudio.analyses.opening import open_project
from fracstudio.cli.flags import flag
from fracstudio.cli.read_flags import read_options
from fracstudio.errors import InputError
from fracstudio.file_names import readable
from fracstudio.formats.folders import LOG_SUFFIXES, files_in
from fracstudio.formats.interpret.meaning import Meaning
from fracstudio.formats.project_file import is_project_name
from fracstudio.formats.reading import Imported, Reading, ReadOptions, examine
from fracstudio.formats.well_names import well_in_title
from fracstudio.messages import about, joined, listed, tr
from fracstudio.model.logs import usual_step
from fracstudio.model.project import Project
from fracstudio.model.well import Well
from fracstudio.progress import Progress

COARSEST_LOG = 1.0
"""Metres. Rows further apart are layers that have one depth each."""
STEP_TOLERANCE, LEAST_IN_STEP = 0.3, 0.7
"""In a log, at least this share of the rows lie one step apart, give or take the tolerance."""


class Inputs(NamedTuple):
    project: Project
    subjects: Sequence[Well] | None
    """The wells that are to get a result, if the others only teach."""
    tables: Sequence[Meaning]
    """The tables that the subjects were read from, unless they came from logs or a project."""
    notes: Sequence[str]


def files_named(command: Command, args: Namespace) -> Iterator[Path]:
    for path in [*args.files, *(path for each in command.file_flags for path in getattr(args, each.name))]:
        yield from files_in(path, output=args.output) if path.is_dir() else [path]


def read_inputs(command: Command, args: Namespace, progress: Progress) -> Inputs:
    options = read_options(args)
    start = _project_among(args.files)
    plain = _plain_files(command, args, options, progress)
    by_role: dict[Role, list[Entry]] = {"data": [], "logs": [], "teachers": [], "subjects": []}
    for each in command.file_flags:
        if paths := getattr(args, each.name):
            by_role[each.role] += _flagged_files(each, paths, options, args.output)

    project = join_files(plain, start)
    for entry in by_role["data"]:
        project = _with_data(project, entry)
    if by_role["subjects"]:
        own, teachers = by_role["subjects"], project.wells
        wells = join_files(own).wells
        logs = join_files(by_role["logs"], Project(tuple(well for well in wells if well.imported_curves)))
    else:
        own, wells = plain, project.wells
        # Each file stands alone, so that the logs of two wells that share a name are not spliced.
        teachers = tuple(well for entry in by_role["teachers"] for well in join_files([entry]).wells)
        logs = join_files(by_role["logs"])
    wells, teachers = (_with_logs(some, logs, command.needs_logs) for some in (wells, teachers))

    from_logs = any(well.curves for entry in own for well in entry.wells)
    from_project = bool(start) and not by_role["subjects"]
    tables = [] if from_logs or from_project else [meaning for entry in own for meaning in entry.reading.meanings]
    entries = [*plain, *(entry for some in by_role.values() for entry in some)]
    project = replace(project, wells=(*wells, *teachers))
    return Inputs(project, wells if teachers else None, tables, list(_notes(entries)))


def _project_among(paths: Sequence[Path]) -> Project | None:
    """The project that the other files join. Its own file is only read."""
    projects = [path for path in paths if is_project_name(path) and not path.is_dir()]
    if len(projects) > 1:
        raise InputError(tr("Give only one project, not {names}.", names=listed(path.name for path in projects)))
    return open_project(projects[0]) if projects else None


def _plain_files(command: Command, args: Namespace, options: ReadOptions, progress: Progress) -> list[Entry]:
    """The files that no flag names. They are read as the window reads them, unless the command knows better."""
    paths = [path for path in args.files if path.is_dir() or not is_project_name(path)]
    if not paths:
        if naming := [each.name for each in command.text_flags if each.labels and getattr(args, each.name)]:
            raise InputError(tr("{flag} names a column of a table, and no table is given.", flag=flag(naming[0])))
        return []
    is_alone = len(args.files) == 1 and not paths[0].is_dir()
    if is_alone and command.kind:
        options = replace(options, kind=command.kind)
    entries = read_files(paths, options, progress, args.output)
    if len(entries) > 1 and options.kind and options.kind != "logs":
        _keep_log_files(entries, options)
    for each in command.text_flags:
        column = getattr(args, each.name)
        if each.labels and column:
            labelled = replace(options, kind=each.labels, columns={**options.columns, "label": column})
            for entry in [entry for entry in entries if is_alone or _has_column(entry.reading, column)]:
                entry.reading = examine(entry.reading.path, labelled)
            _check_labels(entries, column)
    return entries


def _keep_log_files(entries: Sequence[Entry], options: ReadOptions) -> None:
    """Beside tables, a kind is meant for the tables: a LAS, DLIS or LIS file that holds logs is read as logs."""
    log_files = [entry for entry in entries if entry.reading.path.suffix.lower() in LOG_SUFFIXES]
    unforced = [(entry, examine(entry.reading.path, replace(options, kind=""))) for entry in log_files]
    logs = [(entry, reading) for entry, reading in unforced if _holds_logs(reading)]
    if len(logs) < len(entries):
        for entry, reading in logs:
            entry.reading = reading


def _has_column(reading: Reading, name: str) -> bool:
    return any(meaning.sheet.table.get(name) for meaning in reading.meanings)


def _check_labels(entries: Sequence[Entry], name: str) -> None:
    if any(entry.named and entry.reading.problem for entry in entries):
        return  # The import says why.
    tables = [meaning.sheet.table for entry in entries for meaning in entry.reading.meanings]
    columns = [column for table in tables if (column := table.get(name))]
    if not columns:
        known = listed(dict.fromkeys(each for table in tables for each in table.names), most=100)
        raise InputError(tr("There is no column {name}. The columns are: {names}.", name=name, names=known))
    if not any(column.present.any() for column in columns):
        raise InputError(tr("The column {name} is blank.", name=name))


def _flagged_files(named_by: FileFlag, paths: Sequence[Path], options: ReadOptions, output: Path) -> list[Entry]:
    forced = replace(options, kind=named_by.kind or options.kind)
    if named_by.role == "subjects":  # What is to be predicted is never read from them.
        forced = replace(forced, columns={**options.columns, "label": ""})
    if not named_by.or_logs:
        return read_files(paths, forced, output=output)
    entries = read_files(paths, options, output=output)
    for entry in entries:
        if not _holds_logs(entry.reading):
            entry.reading = examine(entry.reading.path, forced)
    return entries


def _holds_logs(reading: Reading) -> bool:
    if not any(meaning.kind == "logs" for meaning in reading.meanings):
        return False
    return bool(reading.options.kind or reading.problem) or any(map(_is_logged, reading.imported.wells))


def _is_logged(well: Well) -> bool:
    step = usual_step(well.depth)
    if not 0 < step <= well.from_metres(COARSEST_LOG):
        return False
    return bool(np.isclose(np.diff(well.depth), step, rtol=STEP_TOLERANCE).mean() > LEAST_IN_STEP)


def _with_data(project: Project, entry: Entry) -> Project:
    """The user has said that the table belongs to these wells, so it is an error if it joins none."""
    wells, hosts, register = entry.wells, project.wells, Register(project.wells)
    if len(wells) == len(hosts) == 1 and wells[0].name in _names_from(entry.reading.path):
        entry.into[wells[0].name] = hosts[0].name
    elif wells and hosts and not any(map(register.host_of, wells)):
        mismatch = tr(
            "{file} is of {wells}, and the logs are of {logged}.",
            file=entry.reading.name,
            wells=listed(well.name for well in wells),
            logged=listed(well.name for well in hosts),
        )
        advice = tr("Give each row its well's name in a WELL column.")
        if len(wells) == len(hosts) == 1:
            advice = tr('If that is one well, give --well "{name}".', name=wells[0].name)
        raise InputError(joined([mismatch, advice]))
    # Rows of other wells are kept too, so that the results can say why they were not used.
    entry.into |= {well.name: well.name for well in wells if well.name not in entry.into and not register.host_of(well)}
    return join_files([entry], project)


def _names_from(path: Path) -> tuple[str, str]:
    """What a well may be called after a file that does not name it."""
    return readable(path.stem), well_in_title(readable(path.stem))


def _with_logs(wells: Sequence[Well], logs: Project, needs_logs: Callable[[Well], bool]) -> tuple[Well, ...]:
    """Each well that needs them gets a copy of the logs of its name, and stays a well of its own."""

    register = Register(logs.wells)

    def with_logs(well: Well) -> Well:
        is_the_only = is_nameless(well) and len(logs.wells) == 1
        host = logs.wells[0] if is_the_only else register.host_of(well)
        if host is None or not needs_logs(well):
            return well
        (joined_well,) = merge(Project((host,)), Imported((well,)), {well.name: host.name}).wells
        return replace(joined_well, id=well.id)

    return tuple(map(with_logs, wells) if logs.wells else wells)


def _notes(entries: Sequence[Entry]) -> Iterator[str]:
    for entry in entries:
        for note in entry.notes:
            yield about(entry.reading.name, note) if len(entries) > 1 else note
