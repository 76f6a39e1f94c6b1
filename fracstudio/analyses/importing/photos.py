"""The core photographs of an import. Those of one well in one folder are read together, as if they were one file."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PureWindowsPath

from fracstudio.errors import InputError
from fracstudio.file_names import readable
from fracstudio.formats.folders import PHOTO_SUFFIXES
from fracstudio.formats.images.photos import Failures, Photo, read_photos
from fracstudio.formats.interpret.lengths import DEPTH_ASSUMED
from fracstudio.formats.options import Question, cause_of
from fracstudio.formats.reading import Reading, ReadOptions
from fracstudio.formats.well_names import name_key
from fracstudio.messages import about, joined, tr
from fracstudio.model.well import Well
from fracstudio.progress import Progress

_OF_FILES = re.compile(r"(?i)file|photo|image|picture|文件|照片|图")


def is_photo(path: Path) -> bool:
    return path.suffix.lower() in PHOTO_SUFFIXES


def with_photos(readings: Sequence[Reading], files: Mapping[Path, ReadOptions], progress: Progress) -> list[Reading]:
    """The readings of the other files, but for tables that only give the photographs' depths, and then theirs.

    A photograph that cannot be read has a reading of its own, which says why.
    """
    kept, listed, chosen = list[Reading](), dict[Path, Photo](), dict(files)
    tables_notes: dict[Path, tuple[str, ...]] = {}  # by the first photograph of each table that is not kept
    for reading in readings:
        found = _listed_in(reading, list(files))
        listed |= {photo.path: photo for photo in found}
        chosen |= {photo.path: reading.options for photo in found if photo.path not in chosen}
        if not found or _says_more(reading):
            kept.append(reading)
        else:
            notes = (note for note in reading.imported.notes if note is not DEPTH_ASSUMED)
            tables_notes[found[0].path] = tuple(about(reading.name, note) for note in notes)
    groups: dict[tuple[object, ...], list[Photo]] = defaultdict(list)
    failures = Failures()
    for path, options in chosen.items():
        try:
            photo = listed.get(path) or Photo.by_name(path)
            groups[path.parent, name_key(photo.well), photo.unit, repr(options)].append(photo)
        except InputError as error:
            failures[path] = error.with_traceback(None)
    done, total = 0, sum(map(len, groups.values()))
    for photos in groups.values():
        step = progress.part(done / total, (done + len(photos)) / total)
        done += len(photos)
        reading, failed = _read(photos, chosen[photos[0].path], step)
        said = (*(note for photo in photos for note in tables_notes.get(photo.path, ())), *reading.imported.notes)
        reading = replace(reading, imported=replace(reading.imported, notes=said))
        boxes = [photo for photo in photos if isinstance(failed.get(photo.path), Question)]
        kept += [reading] if reading.photos else []
        if boxes:
            kept.append(_together(boxes, reading.options, problem=failed[boxes[0].path]))
        failures |= {path: error for path, error in failed.items() if not isinstance(error, Question)}
    return [*kept, *(Reading(path, chosen[path], problem=error) for path, error in failures.items())]


def read_again(reading: Reading, options: ReadOptions, progress: Progress) -> Reading:
    """The same photographs with other corrections. They stay together, so any that fail are named in a note."""
    again, failed = _read(reading.photos, options, progress)
    if not again.photos:
        return _together(reading.photos, options, problem=next(iter(failed.values())))
    left_out = (
        tr("Left out {name}. {cause}", name=readable(path.name), cause=cause_of(error))
        for path, error in failed.items()
    )
    imported = replace(again.imported, notes=(*left_out, *again.imported.notes))
    return replace(_together(reading.photos, options), imported=imported)


def _read(photos: Sequence[Photo], options: ReadOptions, progress: Progress) -> tuple[Reading, Failures]:
    imported, failed = read_photos(photos, _title(photos), options, progress)
    read = [photo for photo in photos if photo.path not in failed]
    if not read:
        return Reading(photos[0].path, options), failed
    return replace(_together(read, options), imported=imported), failed


def _together(photos: Sequence[Photo], options: ReadOptions, problem: InputError | None = None) -> Reading:
    return Reading(photos[0].path, options, problem=problem, photos=tuple(photos), title=_title(photos))


def _title(photos: Sequence[Photo]) -> str:
    """It is stored as their source, and so has no words."""
    return str(joined(dict.fromkeys((photos[0].name, photos[-1].name)), " … "))


def _listed_in(reading: Reading, files: Sequence[Path]) -> list[Photo]:
    """The photographs to which a table of intervals gives depths: those of this import, or else beside the table."""
    rows = list(_rows_with_files(reading))
    if not rows:
        return []
    folder, by_name = reading.path.parent, dict[str, Path]()
    beside = [path for path in sorted(folder.iterdir()) if is_photo(path)]
    for path in sorted([*files, *beside], key=lambda path: path.is_relative_to(folder)):  # the nearer ones stand
        by_name[path.name.casefold()] = by_name[path.stem.casefold()] = path
    is_named = reading.options.well or any("well" in meaning.roles for meaning in reading.meanings)
    photos: dict[Path, Photo] = {}
    for well, span, cell in rows:
        written = PureWindowsPath(cell)  # which takes both kinds of slash
        path = folder / written.name if written.anchor else folder.joinpath(*written.parts)
        if not os.path.isfile(path):  # noqa: PTH113
            path = by_name.get(written.name.casefold(), path)
        if is_photo(path):
            unit = "" if any(origin.depth_unit_assumed for origin in well.origins) else well.depth_unit
            photo = photos.get(path) or Photo(path, (), unit, well.name if is_named else "")
            photos[path] = replace(photo, spans=tuple(dict.fromkeys((*photo.spans, span))))
    # If none of them is here, it is only a table that mentions photographs.
    return list(photos.values()) if any(map(os.path.isfile, photos)) else []


def _rows_with_files(reading: Reading) -> Iterator[tuple[Well, tuple[float, float], str]]:
    """A column names files if its heading says so, or its first name ends as a picture's does."""
    for well in reading.imported.wells:
        for table in (each for each in well.intervals if each.has_depths):
            for column in (column for column in table.table.columns if column.is_text and column.present.any()):
                first = column.values[column.present.argmax()]
                if _OF_FILES.search(column.name) or first.lower().endswith(PHOTO_SUFFIXES):
                    rows = zip(table.top.tolist(), table.base.tolist(), column.values, strict=True)
                    yield from ((well, (top, base), cell) for top, base, cell in rows if cell and base > top)


def _says_more(reading: Reading) -> bool:
    """Whether a table of photographs also describes the rock, or shares its file with other data."""
    tables = [each for well in reading.imported.wells for each in well.intervals]
    return len(reading.meanings) > 1 or any(each.kind in ("lithology", "layers") for each in tables)
