"""Correcting what was understood on import: a name, a family or a unit. Values never change."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from fracstudio.errors import InputError
from fracstudio.formats.interpret.curve_units import confirmed
from fracstudio.formats.interpret.joining import CONVERTED, NO_DEPTH_UNIT, converted, fits_unscaled, relabelled
from fracstudio.model import units
from fracstudio.model.families import remember_family
from fracstudio.model.project import Project
from fracstudio.model.subject import Subject
from fracstudio.model.table import Column
from fracstudio.model.well import Well

C = TypeVar("C", bound=Column)


def renamed(project: Project, subject: Subject, name: str) -> Subject:
    """A well keeps its old name as an alias, so that later files still find it."""
    if not (name := name.strip()):
        raise InputError("A name cannot be empty.")
    if any(
        other.name == name and type(other) is type(subject) and other.id != subject.id for other in project.subjects
    ):
        raise InputError(f"The project already has {name}. Choose another name.")
    if isinstance(subject, Well):
        return replace(subject, name=name, aliases=(*subject.aliases, subject.name))
    return replace(subject, name=name)


def with_family(column: C, key: str) -> C:
    """The mnemonic is given this family in later imports too."""
    remember_family(column.name, key)
    return replace(column, family=key)


def with_unit(column: C, unit: str) -> C:
    return confirmed(replace(column, unit=unit, unit_assumed=False))


def with_depth_unit(well: Well, unit: str) -> Well:
    """The well's depths keep their numbers, but for those from files that stated another unit, which stay in place.

    Tops and a path do not record their file, so they go the way that fits the rest of the well.
    """
    kept, scaled = relabelled(well, unit), converted(well, unit)
    stated = [note.partition(": ")[0] for note in well.notes if f": {CONVERTED}" in note]
    stems = {Path(source).stem for source in stated}

    def chosen(part: str, was_stated: Callable[[Any], bool]) -> tuple[Any, ...]:
        pairs = zip(getattr(kept, part), getattr(scaled, part), strict=True)
        return tuple(second if was_stated(first) else first for first, second in pairs)

    new = replace(
        kept,
        curves=chosen("curves", lambda curve: curve.source in stated),
        samples=chosen("samples", lambda samples: samples.name in stems),
        intervals=chosen("intervals", lambda intervals: intervals.name in stems),
        notes=tuple(note for note in well.notes if NO_DEPTH_UNIT not in note),
    )
    size = units.convert(1.0, well.depth_unit, unit)
    if stated and well.tops and not fits_unscaled(new, Well("", tops=kept.tops), size):
        new = replace(new, tops=scaled.tops)
    if stated and well.path and not fits_unscaled(new, Well("", depth_unit=unit, path=kept.path), size):
        new = replace(new, path=scaled.path)
    return new
