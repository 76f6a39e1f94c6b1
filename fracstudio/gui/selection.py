"""One selection, shown everywhere."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QObject, Signal

from fracstudio.gui.document import Document
from fracstudio.model.catalog import Catalog
from fracstudio.model.subject import Subject
from fracstudio.model.well import Well


class Part(NamedTuple):
    """Something inside a well or catalog, or a model: the field that holds it, and its name."""

    field: str
    name: str


class Selection(QObject):
    """There is a current well and a current catalog whenever the project has any; `subject` is one of the two."""

    changed = Signal()
    """Another well, catalog or part is current, or the project was edited. The one signal most views need."""
    planes_changed = Signal()
    depths_changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self.well: Well | None = None
        self.catalog: Catalog | None = None
        self.subject: Subject | None = None
        self.part: Part | None = None
        self.plane_ids: tuple[str, ...] = ()
        """Selected planes of the current catalog."""
        self.depths: np.ndarray = np.empty(0)
        """Highlighted depths of the current well, ascending."""
        document.changed.connect(self._follow_project)

    def select(self, subject_id: str | None, part: Part | None = None) -> None:
        subject = self._document.project.find(subject_id)
        if subject is not self.subject or part != self.part:
            self._settle(subject, part)

    def select_planes(self, plane_ids: Iterable[str]) -> None:
        if (plane_ids := tuple(plane_ids)) != self.plane_ids:
            self.plane_ids = plane_ids
            self.planes_changed.emit()

    def select_depths(self, depths: np.ndarray) -> None:
        self.depths = depths
        self.depths_changed.emit()

    def _follow_project(self) -> None:
        subject = self._document.project.find(self.subject.id if self.subject else None)
        self._settle(subject, self.part if subject else None)

    def _settle(self, subject: Subject | None, part: Part | None) -> None:
        project, old_well = self._document.project, self.well
        wanted = [each.id for each in (subject, self.well, self.catalog) if each]

        def rank(each: Subject) -> int:
            return wanted.index(each.id) if each.id in wanted else len(wanted)

        self.well = min(project.wells, key=rank, default=None)
        self.catalog = min(project.catalogs, key=rank, default=None)
        self.subject, self.part = subject or self.well or self.catalog, part
        known = {plane.id for plane in self.catalog.planes} if self.catalog else set()
        had_planes, self.plane_ids = self.plane_ids, tuple(each for each in self.plane_ids if each in known)
        forget_depths = len(self.depths) and (old_well and old_well.id) != (self.well and self.well.id)
        if forget_depths:
            self.depths = np.empty(0)
        self.changed.emit()
        if had_planes != self.plane_ids:
            self.planes_changed.emit()
        if forget_depths:
            self.depths_changed.emit()
