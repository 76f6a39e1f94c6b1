"""What analyses return. Views, exports and the report draw these kinds and know no method."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, TypeVar

import numpy as np

from fracstudio.model.logs import Curve, Intervals
from fracstudio.model.plane import Plane
from fracstudio.model.record import Record
from fracstudio.model.table import Table

Kind = TypeVar("Kind", bound=Record)


@dataclass(frozen=True, eq=False, kw_only=True)
class BandCurve(Curve):
    """A predicted curve with its 90 % band."""

    low: np.ndarray
    high: np.ndarray
    in_range: np.ndarray
    """False where the logs lie outside what the model was trained on."""
    bad_hole: np.ndarray
    shown: Intervals | None = None
    """Where the curve is drawn; None for everywhere."""
    measured: str = ""
    """The column of the well's samples that is drawn with it."""


@dataclass(frozen=True, eq=False)
class ClassLog(Record):
    """A class at every depth: `codes` index `classes`, and -1 is no class."""

    name: str
    depth: np.ndarray
    codes: np.ndarray
    classes: tuple[str, ...]
    confidence: np.ndarray | None = None

    @property
    def labels(self) -> np.ndarray:
        return np.array([*self.classes, ""], dtype=object)[self.codes]


@dataclass(frozen=True, eq=False)
class PlaneSet(Record):
    planes: tuple[Plane, ...]


@dataclass(frozen=True, eq=False, kw_only=True)
class Reachability(Record):
    """An OPTICS ordering of a catalog's events. The distances (metres) are by event, not by order."""

    ordering: np.ndarray
    reachability: np.ndarray
    core_distances: np.ndarray
    eps: float
    cut: float


@dataclass(frozen=True, eq=False)
class Series(Record):
    """Part of a chart. A box sums up all of `y` at the one position in `x`. NaN breaks a line."""

    name: str
    style: Literal["points", "marks", "line", "bars", "box"]
    x: np.ndarray
    y: np.ndarray
    color: str = ""


@dataclass(frozen=True, eq=False)
class Chart(Record):
    title: str
    x_label: str
    y_label: str
    series: tuple[Series, ...]
    _: KW_ONLY
    page: str = ""
    x_ticks: tuple[str, ...] = ()
    """Names for the positions 0, 1, 2... of bars and boxes."""
    log_x: bool = False
    log_y: bool = False
    diagonal: bool = False
    """Whether to draw the line y = x."""


@dataclass(frozen=True, eq=False)
class Note(Record):
    """A finding in plain words. Notes with no `page` head the result."""

    text: str
    warning: bool = False
    page: str = ""


@dataclass(frozen=True, eq=False, kw_only=True)
class SavedModel(Record):
    """All that is needed to fit a model again, and its training predictions to check that fit by."""

    name: str
    analysis: str
    training: Table
    parameters: Mapping[str, Any]
    predictions: np.ndarray
    synthetic: bool = False
    """Whether it was trained on the demo's wells."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Provenance(Record):
    """How a result was made."""

    analysis: str = ""
    subject: str = ""
    """The id of the well or catalog on which the analysis was started."""
    settings: Mapping[str, Any] = field(default_factory=dict)
    inputs: Mapping[str, str] = field(default_factory=dict)
    """The hash of each input, by a name that the user knows it by."""
    version: str = ""
    made: str = ""


@dataclass(frozen=True, eq=False)
class Result(Record):
    """One run's outputs for one well or catalog. It replaces an earlier result of the same name there."""

    name: str
    subject: str
    outputs: tuple[Record, ...]
    provenance: Provenance = field(default_factory=Provenance)

    def all(self, kind: type[Kind]) -> tuple[Kind, ...]:
        return tuple(output for output in self.outputs if isinstance(output, kind))
