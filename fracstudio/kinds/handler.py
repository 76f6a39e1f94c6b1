"""What a kind of data must be able to do: be drawn, exported, described and moved in depth."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np

from fracstudio.kinds.marks import Mark
from fracstudio.lengths import Length
from fracstudio.messages import tr
from fracstudio.model.catalog import Catalog
from fracstudio.model.logs import Curve
from fracstudio.model.project import Project
from fracstudio.model.record import Record, array_digest
from fracstudio.model.results import Note, Result
from fracstudio.model.stacking import distinctly_named
from fracstudio.model.subject import SYNTHETIC
from fracstudio.model.table import Column, Table
from fracstudio.model.well import Well

Data = TypeVar("Data")


@dataclass(frozen=True)
class Description:
    """For the project tree, the properties and the report."""

    title: str
    line: str
    """A few words to stand beside the title, such as a unit or a count."""
    facts: tuple[tuple[str, str], ...] = ()
    """Each is a heading and its text."""


class DepthMap:
    """From old depths to new ones. It must keep their order."""

    def __init__(self, function: Callable[[Any], Any], is_conversion: bool = False) -> None:
        self._function = function
        self._moved: dict[str, np.ndarray] = {}
        self.is_conversion = is_conversion
        """Whether only the unit changes. A shift leaves alone the depths that say where something was at first."""

    def __call__(self, depths: np.ndarray) -> np.ndarray:
        """Curves that shared one array of depths still do."""
        key = array_digest(depths)
        if key not in self._moved:
            self._moved[key] = self._function(depths)
        return self._moved[key]

    def one(self, depth: float) -> float:
        return float(self._function(depth))


class Handler(ABC, Generic[Data]):
    """`Data` is the `record`, or a tuple of them if they are `grouped`."""

    record: ClassVar[type[Record]]
    key: ClassVar[str]
    title: ClassVar[str]
    icon: ClassVar[str] = "shape-outline"
    grouped: ClassVar[bool] = False
    """Whether all the records of a well count as one item, as its tops do."""
    also_draws: ClassVar[tuple[str, ...]] = ()
    """The kinds in its marks' keys, beside its own `key`."""

    def name(self, data: Data) -> str:
        """What tells an item from the others of its kind."""
        return getattr(data, "name", "")

    def as_edited(self, data: Data, well: Well) -> Data:
        """With the well's hand edits laid over it, where those are kept apart. Files hold it in this form."""
        return data

    @abstractmethod
    def draw(self, data: Data, well: Well, project: Project) -> Iterable[Mark]:
        """All that it can put on a track."""

    @abstractmethod
    def table(self, data: Data, well: Well) -> Table:
        """As a file of its own."""

    def columns(self, data: Data, depth: np.ndarray) -> Iterable[Curve]:
        """As columns of a file of logs, whose depths are given for what has none of its own."""
        return ()

    def grid(self, data: Data) -> np.ndarray | None:
        """Its depths, if it is a log. The logs of one result share a file."""
        return None

    @abstractmethod
    def describe(self, data: Data, well: Well) -> Description: ...

    @abstractmethod
    def moved(self, data: Data, to: DepthMap) -> Data: ...


class CatalogHandler(ABC):
    """A kind of data that belongs to a whole catalog, and not to depths along a well."""

    key: ClassVar[str]
    title: ClassVar[str]

    @abstractmethod
    def files(self, catalog: Catalog) -> dict[str, Table]:
        """What it adds to the catalog's exported results, by the stems of the files' names."""

    @abstractmethod
    def describe(self, catalog: Catalog) -> Description | None:
        """None if the catalog holds nothing of this kind."""

    def details(self, catalog: Catalog) -> Iterable[Table | Note]:
        """What a reader is given beside the description."""
        return ()

    def restates(self, result: Result) -> bool:
        """Whether the description takes the place of this result's finding, which edits may have outdated."""
        return False


def table_of(well: Well, depths: dict[str, np.ndarray], columns: Iterable[Column], unit: str | None = None) -> Table:
    """The well's name, the depth columns in its unit or in `unit`, and then the others."""
    leading = [Column(name, values, well.depth_unit if unit is None else unit) for name, values in depths.items()]
    names = Column("well", np.full(len(leading[0].values), well.name, dtype=object))
    return Table(distinctly_named([names, *leading, *columns]))


def depths_fact(depths: np.ndarray, well: Well) -> tuple[str, str]:
    known = depths[np.isfinite(depths)]
    if not len(known):
        return tr("Depths"), ""
    top, base = (Length(float(depth), well.depth_unit) for depth in (known.min(), known.max()))
    return tr("Depths"), tr("{top:.2f} to {base:.2f}", top=top, base=base)


def source_fact(source: str) -> tuple[str, str]:
    return tr("From"), tr("synthetic") if source == SYNTHETIC else source


def stated(*facts: tuple[str, str]) -> tuple[tuple[str, str], ...]:
    """The facts that have something to say."""
    return tuple(fact for fact in facts if fact[1])
