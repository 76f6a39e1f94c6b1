"""One selection, shown everywhere."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QObject, Signal

from fracstudio.gui.document import Document
from fracstudio.messages import listed
from fracstudio.model.catalog import Catalog
from fracstudio.model.picks import PickId
from fracstudio.model.subject import Subject
from fracstudio.model.well import Well


class Part(NamedTuple):
    """Something inside a well or catalog, or a model."""

    kind: str
    """A handler's key, or else "stages", "pumping", "planes", "mechanisms", "results" or "models"."""
    name: str = ""
    """What tells it from the others of its kind: for a curve its id, and for a result its key."""
    result: str = ""
    """The key of the result that it is, or that gave it."""


def names_of(subjects: Sequence[Subject]) -> str:
    """Short enough for a title, however many they are."""
    return listed((subject.name for subject in subjects), most=2 if len(subjects) == 2 else 1)


class Selection(QObject):
    """There is a current well and a current catalog whenever the project has any; `subject` is one of the two.

    Views show the current one. Runs, Update, exports and removal act on all the selected `subjects`.
    """

    changed = Signal()
    """Another well, catalog or part is current, or the project was edited. The one signal most views need."""
    planes_changed = Signal()
    stage_changed = Signal()
    depths_changed = Signal()
    picks_changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self.well: Well | None = None
        self.catalog: Catalog | None = None
        self.subject: Subject | None = None
        self.subjects: tuple[Subject, ...] = ()
        """All that are selected, with `subject` first."""
        self.ordered = False
        """Whether the order of `subjects` means something: they lie along a section that the user has drawn."""
        self.part: Part | None = None
        self.plane_ids: tuple[str, ...] = ()
        """Selected planes of the current catalog."""
        self.stage = ""
        """The name of the selected stage of the current catalog; empty for none."""
        self.depths: np.ndarray = np.empty(0)
        """Highlighted depths of the current well, ascending."""
        self.picks: tuple[PickId, ...] = ()
        """Selected picks, of any wells."""
        document.changed.connect(self._follow_project)

    @property
    def wells(self) -> list[Well]:
        """The selected wells, or else the current one."""
        return [each for each in self.subjects if isinstance(each, Well)] or ([self.well] if self.well else [])

    @property
    def to_work_on(self) -> tuple[Subject, ...]:
        """What a run or a report is for. A section is drawn to be looked at, so it limits neither to its wells."""
        return self.subjects[:1] if self.ordered else self.subjects

    @property
    def catalogs(self) -> list[Catalog]:
        """The selected catalogs, or else the current one."""
        return [each for each in self.subjects if isinstance(each, Catalog)] or ([self.catalog] if self.catalog else [])

    def select(self, subject_id: str | None, part: Part | None = None) -> None:
        self.select_several([subject_id] if subject_id else [], part)

    def select_several(self, subject_ids: Iterable[str], part: Part | None = None, ordered: bool = False) -> None:
        """The first becomes the current one."""
        subjects = self._found(subject_ids)
        if subjects != self.subjects or part != self.part or ordered != self.ordered:
            self.ordered = ordered
            self._settle(subjects, part)

    def select_planes(self, plane_ids: Iterable[str]) -> None:
        if (plane_ids := tuple(plane_ids)) != self.plane_ids:
            self.plane_ids = plane_ids
            self.planes_changed.emit()

    def select_picks(self, picks: Iterable[PickId], toggle: bool = False) -> None:
        """With `toggle` they are added to the selection, or taken out of it."""
        picks = tuple(picks)
        if toggle:
            both = set(picks) & set(self.picks)
            picks = tuple(each for each in (*self.picks, *picks) if each not in both)
        if picks != self.picks:
            self.picks = picks
            self.picks_changed.emit()

    def select_stage(self, name: str) -> None:
        if name != self.stage:
            self.stage = name
            self.stage_changed.emit()

    def select_depths(self, depths: np.ndarray) -> None:
        self.depths = depths
        self.depths_changed.emit()

    def _follow_project(self) -> None:
        is_there = self.subject and self._document.project.find(self.subject.id)
        self._settle(self._found(each.id for each in self.subjects), self.part if is_there else None)

    def _found(self, subject_ids: Iterable[str]) -> tuple[Subject, ...]:
        return tuple(filter(None, map(self._document.project.find, dict.fromkeys(subject_ids))))

    def _settle(self, subjects: tuple[Subject, ...], part: Part | None) -> None:
        project, old_well, old_catalog = self._document.project, self.well, self.catalog
        earlier = self._found(each.id for each in (self.well, self.catalog) if each)
        candidates = (*subjects, *earlier, *project.wells[:1], *project.catalogs[:1])
        self.well = next((each for each in candidates if isinstance(each, Well)), None)
        self.catalog = next((each for each in candidates if isinstance(each, Catalog)), None)
        self.subject = subjects[0] if subjects else self.well or self.catalog
        self.subjects, self.part = subjects or ((self.subject,) if self.subject else ()), part
        known = {plane.id for plane in self.catalog.planes} if self.catalog else set()
        had_planes, self.plane_ids = self.plane_ids, tuple(each for each in self.plane_ids if each in known)
        is_other_well = (old_well and old_well.id) != (self.well and self.well.id)
        forget_depths = len(self.depths) and is_other_well
        forget_picks = self.picks and is_other_well
        if forget_picks:
            self.picks = ()
        if forget_depths:
            self.depths = np.empty(0)
        stages = self.catalog.stages if self.catalog and old_catalog and self.catalog.id == old_catalog.id else ()
        had_stage, self.stage = self.stage, next((each.name for each in stages if each.name == self.stage), "")
        self.changed.emit()
        if had_stage != self.stage:
            self.stage_changed.emit()
        if had_planes != self.plane_ids:
            self.planes_changed.emit()
        if forget_picks:
            self.picks_changed.emit()
        if forget_depths:
            self.depths_changed.emit()
