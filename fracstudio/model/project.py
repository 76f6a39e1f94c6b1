"""The project: one immutable value. An edit returns a new project that shares what did not change."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Any, Literal, Self

from fracstudio.errors import InputError
from fracstudio.messages import tr
from fracstudio.model import zones
from fracstudio.model.catalog import Catalog
from fracstudio.model.choices import Choices, Values
from fracstudio.model.lithology import RockClass, rock_class
from fracstudio.model.record import put
from fracstudio.model.results import SavedModel
from fracstudio.model.subject import Subject
from fracstudio.model.well import Well
from fracstudio.model.zones import Span, Zone, ZoneScheme

Layer = Literal["field", "zone", "well", "well's zone"]


@dataclass(frozen=True, eq=False, repr=False)
class Project(Choices):
    """Wells, catalogs and saved models. It never changes: each function returns a new one.

    Attributes
    ----------
    wells : tuple of Well
    catalogs : tuple of Catalog
    models : tuple of SavedModel

    Examples
    --------
    >>> project = fs.import_files(["SYN-1.las", "SYN-2.las"])
    >>> [well.name for well in project.wells]
    ['SYN-1', 'SYN-2']
    """

    wells: tuple[Well, ...] = ()
    catalogs: tuple[Catalog, ...] = ()
    models: tuple[SavedModel, ...] = ()
    classes: tuple[RockClass, ...] = ()
    """The rock classes in use; they take precedence over the usual ones."""
    schemes: tuple[ZoneScheme, ...] = ()
    """Every zone that a well names is in one of them."""
    zoning: str = ""
    """The id of the scheme that the user has chosen to work by."""

    def __post_init__(self) -> None:
        super().__post_init__()
        different = dict.fromkeys(well.zone_names for well in self.wells)
        object.__setattr__(self, "schemes", reduce(zones.with_well, different, self.schemes))

    def __repr__(self) -> str:
        return f"<Project: {len(self.wells)} wells, {len(self.catalogs)} catalogs, {len(self.models)} models>"

    @property
    def subjects(self) -> tuple[Subject, ...]:
        return (*self.wells, *self.catalogs)

    @property
    def is_empty(self) -> bool:
        return not (self.subjects or self.models)

    def find(self, subject_id: str | None) -> Subject | None:
        return self._by_id.get(subject_id or "")

    def well(self, well_id: str) -> Well:
        found = self.find(well_id)
        if not isinstance(found, Well):
            raise InputError(tr("The well is no longer in the project."))
        return found

    def catalog(self, catalog_id: str) -> Catalog:
        found = self.find(catalog_id)
        if not isinstance(found, Catalog):
            raise InputError(tr("The catalog is no longer in the project."))
        return found

    def field_of(self, subject: Subject) -> Project:
        """What an analysis of this subject may learn from and predict: real and synthetic data never mix."""
        return self._fields.get(subject.is_synthetic, self)

    def rock_class(self, label: str) -> RockClass:
        return rock_class(label, self.classes)

    @property
    def ranked_schemes(self) -> list[ZoneScheme]:
        """The user's choice first, then tables of zones, which are made for the purpose, and then the tops."""
        return sorted(self.schemes, key=lambda scheme: (scheme.id != self.zoning, scheme.id == zones.TOPS))

    def zones_of(self, well: Well) -> tuple[Span, ...]:
        """The zones by which every analysis divides a well: those of the first scheme that the well has."""
        tables = well.intervals_of("zones")
        return next(filter(None, (scheme.spans(well.tops, tables) for scheme in self.ranked_schemes)), ())

    def find_zone(self, well: Well, name: str) -> tuple[Span, ...]:
        """Where the zone of this name or id lies in a well, whichever scheme it is in; empty if nowhere."""
        for scheme in self.ranked_schemes:
            zone: Zone | None = scheme.find(name)
            spans = tuple(span for span in scheme.spans(well.tops, well.intervals_of("zones")) if span.zone is zone)
            if spans:
                return spans
        return ()

    def setting_layers(self, key: str, subject: Subject, zone: str = "") -> dict[Layer, Values]:
        """What the user has chosen for an analysis, from the most general layer to the most particular."""
        return {
            "field": self.own_settings(key),
            "zone": self.own_settings(key, zone) if zone else {},
            "well": subject.own_settings(key),
            "well's zone": subject.own_settings(key, zone) if zone else {},
        }

    def chosen(self, key: str, subject: Subject, zone: str = "") -> dict[str, Any]:
        """Each chosen setting from the most particular layer that has it."""
        layers = self.setting_layers(key, subject, zone).values()
        return {name: value for layer in layers for name, value in layer.items()}

    def with_subject(self, subject: Subject) -> Self:
        """With this well or catalog added, or in the place of the one with its id."""
        return self if self.find(subject.id) is subject else self.with_subjects([subject])

    def with_subjects(self, subjects: Iterable[Subject]) -> Self:
        every = (self._by_id | {subject.id: subject for subject in subjects}).values()
        wells = tuple(each for each in every if isinstance(each, Well))
        return replace(self, wells=wells, catalogs=tuple(each for each in every if isinstance(each, Catalog)))

    def without(self, subject_id: str) -> Self:
        return replace(
            self,
            wells=tuple(well for well in self.wells if well.id != subject_id),
            catalogs=tuple(catalog for catalog in self.catalogs if catalog.id != subject_id),
        )

    def with_model(self, model: SavedModel) -> Self:
        return replace(self, models=put(self.models, model, lambda each: each.name))

    @cached_property
    def _by_id(self) -> dict[str, Subject]:
        return {subject.id: subject for subject in self.subjects}

    @cached_property
    def _fields(self) -> dict[bool, Project]:
        """Empty unless the project holds both real and synthetic data."""
        if len({well.is_synthetic for well in self.wells} | {each.is_synthetic for each in self.catalogs}) < 2:
            return {}
        return {
            synthetic: replace(
                self,
                wells=tuple(well for well in self.wells if well.is_synthetic == synthetic),
                catalogs=tuple(catalog for catalog in self.catalogs if catalog.is_synthetic == synthetic),
                models=tuple(model for model in self.models if model.synthetic == synthetic),
            )
            for synthetic in (False, True)
        }
