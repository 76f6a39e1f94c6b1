"""Searching the project tree."""

from __future__ import annotations

from collections.abc import Sequence

from fracstudio.gui.panels.parts import rows_of
from fracstudio.gui.selection import Part
from fracstudio.model.subject import Subject
from fracstudio.model.well import Well
from fracstudio.progress import Progress

Found = dict[str, set[Part] | None]
"""By a subject's id: the parts that match, or None where its own name does."""


def by_name(subjects: Sequence[Subject], words: Sequence[str]) -> Found:
    return {subject.id: None for subject in subjects if has_all(words, _names(subject))}


def by_contents(subjects: Sequence[Subject], words: Sequence[str], progress: Progress) -> Found:
    """Each word may be in a part's title, in a curve's family, or in the name of the well: "syn-2 gamma"."""
    found = by_name(subjects, words)
    for subject in progress.over([each for each in subjects if each.id not in found]):
        curves = subject.curves if isinstance(subject, Well) else ()
        kinds = {curve.id: curve.kind.title for curve in curves if curve.family}
        names = _names(subject)
        parts = {r.part for r in rows_of(subject) if has_all(words, f"{names} {r.title} {kinds.get(r.part.name, '')}")}
        if parts:
            found[subject.id] = parts
    return found


def has_all(words: Sequence[str], text: str) -> bool:
    return all(word.casefold() in text.casefold() for word in words)


def _names(subject: Subject) -> str:
    return " ".join((subject.name, *(subject.aliases if isinstance(subject, Well) else ())))
