"""Photographs of one well's core, read together."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median_high
from typing import NamedTuple

from fracstudio.errors import InputError
from fracstudio.file_names import readable
from fracstudio.formats.images import boxes
from fracstudio.formats.images.joining import with_columns
from fracstudio.formats.images.photo_names import depths_in, is_ultraviolet
from fracstudio.formats.options import Question, ReadOptions
from fracstudio.formats.sheet import Imported
from fracstudio.messages import listed, tr
from fracstudio.model import units
from fracstudio.model.images import CoreColumn, CorePhotos
from fracstudio.model.well import Origin, Well
from fracstudio.progress import Progress

NO_WELL = "Core photos"
"""A name that says nothing of the well, so that the import proposes one."""
Failures = dict[Path, InputError]


@dataclass(frozen=True)
class Photo:
    path: Path
    spans: tuple[tuple[float, float], ...]
    """Its top and base, or from a table those of each of its columns."""
    unit: str = ""
    well: str = ""

    @classmethod
    def by_name(cls, path: Path) -> Photo:
        named = depths_in(readable(path.stem))
        if named is None:
            raise InputError(
                tr(
                    "Its name has no depths. Name it by its top and base, as in 3838.00-3839.00m.jpg, "
                    "or import it with a table of file, top and base."
                )
            )
        return cls(path, ((named.top, named.base),), named.unit, named.well)

    @property
    def name(self) -> str:
        return readable(self.path.name)

    @property
    def length(self) -> float:
        return sum(base - top for top, base in self.spans)


class Album(NamedTuple):
    imported: Imported
    failures: Failures
    """Why each of the others could not be read. A `Question` is about a box."""


def read_photos(photos: Sequence[Photo], source: str, options: ReadOptions, progress: Progress) -> Album:
    """They all have one well and one unit. `source` is what they are called together."""
    unit, failures = options.depth_unit or photos[0].unit, Failures()
    usual = median_high(photo.length for photo in photos)
    sets: dict[str, list[CoreColumn]] = {}
    notes, partly_empty = list[str](), list[str]()
    for done, photo in enumerate(photos):
        progress.report(done / len(photos), photo.name)
        try:
            columns = _columns(photo, unit, usual, options)
        except InputError as error:
            failures[photo.path] = error.with_traceback(None)
        except OSError as error:
            failures[photo.path] = InputError(tr("{cause}.", cause=error.strerror or error))
        else:
            sets.setdefault("Core UV" if is_ultraviolet(photo.path.stem) else "Core photos", []).extend(columns)
            if options.box.strip() not in ("", "1") and photo.length < boxes.FULL * usual:
                partly_empty.append(photo.name)
    if partly_empty:
        notes.append(
            tr("These hold less core than the rest, and are taken to end early: {names}.", names=listed(partly_empty))
        )
    if not sets:
        return Album(Imported(), failures)
    origin = Origin(source, units.usual_spelling(unit or "m") or unit, depth_unit_assumed=not unit)
    well = Well(
        options.well or photos[0].well or NO_WELL, depth_unit=origin.depth_unit, source=source, origins=(origin,)
    )
    for name, columns in sets.items():
        well = with_columns(well, CorePhotos(name, tuple(columns), source), notes)
    return Album(Imported((replace(well, notes=tuple(notes)),), notes=tuple(notes)), failures)


def _columns(photo: Photo, unit: str, usual: float, options: ReadOptions) -> list[CoreColumn]:
    from fracstudio.formats.images import photo_files, photo_tiles

    # A box that has to be asked about is not decoded first.
    cuts_of(photo, photo_files.size_of(photo.path), unit, usual, options.box)
    picture = photo_files.viewed(photo.path)
    return [
        CoreColumn(
            cut.top, cut.base, photo_tiles.photo_raster(photo_files.upright(picture, cut, options.core_top)), photo.name
        )
        for cut in cuts_of(photo, picture.size, unit, usual, options.box)
    ]


def cuts_of(photo: Photo, size: tuple[int, int], unit: str, usual: float, box: str) -> list[boxes.Cut]:
    is_alone = len(photo.spans) == 1 and boxes.is_one_column(size, photo.length, unit)
    if not box and not is_alone:
        doubt = tr("It looks like a box with several columns of core, which have to be marked.")
        raise Question(doubt, "box", flag="--box 4")
    areas = boxes.marked(box, size) if box else [boxes.WHOLE]
    if is_alone and len(areas) > 1 and max(size) >= boxes.SLENDER * min(size):
        areas = [boxes.WHOLE]  # a single column among the boxes
    if len(photo.spans) == 1:
        return boxes.cuts(areas, size, *photo.spans[0], usual)
    if len(photo.spans) > len(areas):
        doubt = tr("The table gives it {rows} columns, but fewer are marked.", rows=len(photo.spans))
        raise Question(doubt, "box", flag=f"--box {len(photo.spans)}")
    return [boxes.Cut(area, *span) for area, span in zip(areas, sorted(photo.spans), strict=False)]
