"""The project: one immutable value. An edit returns a new project that shares what did not change."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from fracstudio.errors import InputError
from fracstudio.model.catalog import Catalog
from fracstudio.model.lithology import RockClass, rock_class
from fracstudio.model.record import Record, put
from fracstudio.model.results import Result, SavedModel
from fracstudio.model.subject import Subject
from fracstudio.model.well import Well


@dataclass(frozen=True, eq=False)
class Project(Record):
    wells: tuple[Well, ...] = ()
    catalogs: tuple[Catalog, ...] = ()
    models: tuple[SavedModel, ...] = ()
    classes: tuple[RockClass, ...] = ()
    """The rock classes in use; they take precedence over the usual ones."""

    @property
    def subjects(self) -> tuple[Subject, ...]:
        return (*self.wells, *self.catalogs)

    @property
    def is_empty(self) -> bool:
        return not (self.subjects or self.models)

    def find(self, subject_id: str | None) -> Subject | None:
        return next((subject for subject in self.subjects if subject.id == subject_id), None)

    def well(self, well_id: str) -> Well:
        if not isinstance(found := self.find(well_id), Well):
            raise InputError("The well is no longer in the project.")
        return found

    def catalog(self, catalog_id: str) -> Catalog:
        if not isinstance(found := self.find(catalog_id), Catalog):
            raise InputError("The catalog is no longer in the project.")
        return found

    def field_of(self, well: Well) -> Project:
        """What an analysis of this well may learn from and predict: real and synthetic wells never mix."""
        return self._fields.get(well.is_synthetic, self)

    @cached_property
    def _fields(self) -> dict[bool, Project]:
        kinds = {well.is_synthetic for well in self.wells}
        return {
            kind: replace(
                self,
                wells=tuple(well for well in self.wells if well.is_synthetic == kind),
                models=tuple(model for model in self.models if model.synthetic == kind),
            )
            for kind in kinds
            if len(kinds) > 1
        }

    def rock_class(self, label: str) -> RockClass:
        return rock_class(label, self.classes)

    def with_subject(self, subject: Subject) -> Self:
        """With this well or catalog added, or in the place of the one with its id."""
        if isinstance(subject, Well):
            return replace(self, wells=put(self.wells, subject, lambda each: each.id))
        assert isinstance(subject, Catalog)
        return replace(self, catalogs=put(self.catalogs, subject, lambda each: each.id))

    def without(self, subject_id: str) -> Self:
        return replace(
            self,
            wells=tuple(well for well in self.wells if well.id != subject_id),
            catalogs=tuple(catalog for catalog in self.catalogs if catalog.id != subject_id),
        )

    def with_model(self, model: SavedModel) -> Self:
        return replace(self, models=put(self.models, model, lambda each: each.name))

    def with_result(self, result: Result) -> Self:
        """With the result on its subject, and any model that it trained among the project's models."""
        if (subject := self.find(result.subject)) is None:
            raise InputError(f"{result.name} was dropped: its well or catalog is no longer in the project.")
        outputs = tuple(output for output in result.outputs if not isinstance(output, SavedModel))
        project = self.with_subject(subject.with_result(replace(result, outputs=outputs)))
        for model in result.all(SavedModel):
            project = project.with_model(replace(model, synthetic=subject.is_synthetic))
        return project
