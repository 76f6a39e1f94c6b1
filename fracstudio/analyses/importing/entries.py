"""The files of one import: finding them, reading them, and merging those that are ready."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from fracstudio.analyses.importing import photos
from fracstudio.analyses.importing.merging import Merger, check
from fracstudio.errors import InputError, explain
from fracstudio.file_names import PathLike
from fracstudio.formats import limits, model_file, project_file
from fracstudio.formats.folders import SUFFIXES, files_in
from fracstudio.formats.reading import Reading, ReadOptions, examine
from fracstudio.formats.sheet import Imported
from fracstudio.formats.text_encoding import remember_encoding
from fracstudio.formats.well_names import REPEAT_PASS
from fracstudio.messages import listed, tr
from fracstudio.model.families import remember_family
from fracstudio.model.project import Project
from fracstudio.model.well import Well
from fracstudio.progress import Cancelled, Progress

log = logging.getLogger(__name__)

Options = ReadOptions | Mapping[str, ReadOptions] | Mapping[Path, ReadOptions] | None
"""Corrections for every file, or by the path of a file or folder."""


@dataclass(eq=False)
class Entry:
    """One file of an import, with what has been decided about it."""

    reading: Reading
    named: bool = True
    """Whether it was asked for by name, and not just found in a folder."""
    wanted: bool = True
    into: dict[str, str] = field(default_factory=dict)
    """As `Merger.add` takes it."""
    left_out: set[str] = field(default_factory=set)
    """The names of the file's wells that are not wanted."""
    unmatched: set[str] = field(default_factory=set)
    """Those that were left out unasked, because no such well was here."""
    notes: list[str] = field(default_factory=list)
    """Once it is merged: what was dropped, reordered, assumed or left out."""

    @property
    def ready(self) -> bool:
        return self.wanted and self.reading.problem is None

    @property
    def wells(self) -> tuple[Well, ...]:
        return tuple(well for well in self.reading.imported.wells if well.name not in self.left_out)


def read_files(
    paths: Iterable[PathLike], options: Options = None, progress: Progress | None = None, output: Path | None = None
) -> list[Entry]:
    """Read the files named, and the data files in and under the folders named, but for an `output` folder.

    What is wrong with a file is its reading's `problem`, and does not stop the others.
    """
    named, progress = [Path(path) for path in paths], progress or Progress()
    files = _data_files(named, progress, output)
    if isinstance(options, Mapping):
        by_path = {Path(path).absolute(): each for path, each in options.items()}
        chosen = [_options_of(file.absolute(), by_path) for file in files]
    else:
        chosen = [options or ReadOptions()] * len(files)
    by_name = set(named)
    pictures = {file: each for file, each in zip(files, chosen, strict=True) if photos.is_photo(file)}
    others = [(file, each) for file, each in zip(files, chosen, strict=True) if file not in pictures]
    share = len(others) / len(files)
    readings = photos.with_photos(_read_all(others, progress.part(0, share)), pictures, progress.part(share, 1))
    return [Entry(reading, named=reading.path in by_name) for reading in readings]


def _options_of(file: Path, by_path: Mapping[Path, ReadOptions]) -> ReadOptions:
    """The file's own, or else those of the nearest folder above it."""
    return next((by_path[path] for path in (file, *file.parents) if path in by_path), ReadOptions())


def _data_files(paths: Sequence[Path], progress: Progress, output: Path | None) -> list[Path]:
    found: dict[Path, None] = {}
    for path in paths:
        for file in files_in(path, progress, output, photos=True) if path.is_dir() else [path]:
            found[file] = None
            if len(found) > limits.FILES:
                raise InputError(
                    tr("There are more than {most:,} files. Import them a folder at a time.", most=limits.FILES)
                )
    if not paths:
        raise InputError(tr("Name at least one file or folder."))
    if not found:
        folder, suffixes = paths[0].name or paths[0], listed(SUFFIXES, len(SUFFIXES))
        raise InputError(
            tr("{folder} holds no logs, tables or catalogs ({suffixes}).", folder=folder, suffixes=suffixes)
        )
    return list(found)


def _read_all(files: Sequence[tuple[Path, ReadOptions]], progress: Progress) -> list[Reading]:
    readings = []
    for done, (path, options) in enumerate(files):
        reading = Reading(path, options)
        step = progress.part(done / len(files), (done + 1) / len(files), reading.name)
        try:
            if path.suffix.lower() == model_file.SUFFIX:
                reading = replace(reading, imported=Imported(models=(model_file.load_model(path),)))
            elif project_file.is_project_name(path):
                raise InputError(tr("It is a project. Open it in the window, or with fs.load_project."))
            else:
                reading = examine(path, options, step)
            check(reading.imported)
        except Cancelled:
            raise
        except Exception as error:
            if not isinstance(error, InputError | MemoryError | OSError):
                log.exception("Reading %s failed", reading.name)
            reading = replace(reading, problem=InputError(explain(error)))
        readings.append(reading)
    return readings


def read_again(readings: Sequence[Reading], options: ReadOptions, progress: Progress) -> list[Reading]:
    """The same files with other corrections."""
    again = []
    for reading, step in progress.parts(readings):
        if reading.photos:
            again.append(photos.read_again(reading, options, step))
        else:
            again += _read_all([(reading.path, options)], step)
    return again


def remember_choices(entries: Sequence[Entry]) -> None:
    """Families and encodings that were corrected in the preview hold for later imports too."""
    readings = [entry.reading for entry in entries]
    for mnemonic, key in {name: key for each in readings for name, key in each.options.families.items()}.items():
        remember_family(mnemonic, key)
    for encoding in {each.encoding.words: each.encoding for each in readings if each.encoding.chosen}.values():
        remember_encoding(encoding)


def in_merging_order(entries: Iterable[Entry]) -> list[Entry]:
    """The ready ones: main passes, then repeats, then the tables that refer to logs, then stages, then pump curves."""

    def turn(entry: Entry) -> tuple[bool, ...]:
        imported = entry.reading.imported
        is_repeat = bool(REPEAT_PASS.search(entry.reading.stem))
        # Mechanisms that have places may turn out to be a catalog, which those without places can then join.
        waits = bool(imported.stages or imported.pumping or (imported.mechanisms and not imported.catalogs))
        has_no_logs = not any(well.curves for well in imported.wells)
        return waits, bool(imported.pumping), bool(imported.mechanisms), has_no_logs, is_repeat

    return sorted((entry for entry in entries if entry.ready), key=turn)


def merge_all(project: Project, entries: Sequence[Entry], progress: Progress) -> tuple[Project, dict[Entry, str]]:
    """The project with every ready file in it, and why any could not go in."""
    merger, refused = Merger(project), {}
    for entry in progress.over(in_merging_order(entries)):
        try:
            entry.notes = merger.add(replace(entry.reading.imported, wells=entry.wells), entry.into)
        except InputError as error:
            refused[entry] = error.message
    return merger.project(), refused
