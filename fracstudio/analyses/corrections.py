"""Correcting what was understood on import: a name, a family or a unit. Values never change."""

from dataclasses import replace
from typing import TypeVar

from fracstudio.errors import InputError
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
    return replace(column, unit=unit, unit_assumed=False)
