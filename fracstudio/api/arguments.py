"""What these functions share: how they are told which wells to work on, and how they warn."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Sequence

from fracstudio.analyses.running import first_few, named
from fracstudio.errors import InputError
from fracstudio.messages import joined, tr
from fracstudio.model.project import Project
from fracstudio.model.subject import Subject
from fracstudio.model.well import Well

Named = str | Subject | Iterable[str | Subject] | None
"""What `on=` takes: wells or catalogs, or their names."""


def chosen_subjects(subjects: Sequence[Subject], on: Named) -> list[Subject] | None:
    """A well that was taken from an earlier state of the project stands for the same well in this one."""
    if on is None:
        return None
    by_id, chosen = {subject.id: subject for subject in subjects}, []
    for each in [on] if isinstance(on, str | Subject) else on:
        if isinstance(each, Subject) and each.id in by_id:
            chosen.append(by_id[each.id])
        else:
            chosen += named(subjects, [each.name if isinstance(each, Subject) else str(each)])
    if not chosen:
        raise InputError(tr("on= names no well and no catalog. Leave it out to take them all."))
    return list(dict.fromkeys(chosen))


def chosen_wells(project: Project, on: Named) -> list[Well]:
    """Unless they are named, wells that have only a survey or samples are passed over."""
    logged = [well for well in project.wells if well.imported_curves] or project.wells
    return [project.well(each.id) for each in chosen_subjects(project.wells, on) or logged]


def warn_of(problems: Sequence[str]) -> None:
    if problems:
        warnings.warn(joined(first_few(problems), "\n"), stacklevel=3)
