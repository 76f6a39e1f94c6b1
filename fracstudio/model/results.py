"""What analyses return. Views, exports and the report draw these kinds and know no method."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal, TypeVar

import numpy as np

from fracstudio.model.intervals import Intervals
from fracstudio.model.logs import Curve
from fracstudio.model.plane import Plane
from fracstudio.model.recipe import Recipe
from fracstudio.model.record import Record
from fracstudio.model.table import Page, Table

Kind = TypeVar("Kind", bound=Record)
SHOWN = "shown"
"""The kind of a well's intervals in which the user has chosen to see its predicted curves."""
HOLE_MARKS, BAD_HOLE, GOOD_HOLE = "hole marks", "bad", "good"
"""The kind of a well's intervals in which the user overrules the logs on the state of the hole, and their labels."""
ADVICE = "advice"
"""The key of a note that tells the user what to do next, and so has no place in a report."""


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class BandCurve(Curve):
    """A predicted curve with its 90 % band."""

    low: np.ndarray
    high: np.ndarray
    in_range: np.ndarray
    """False where the logs lie outside what the model was trained on."""
    bad_hole: np.ndarray
    """By the logs alone. Draw and export it through `Well.with_hole_marks`."""
    shown: Intervals | None = None
    """Where the curve is drawn, unless its well has intervals of the kind `SHOWN`; None for everywhere."""
    measured: str = ""
    """The column of the well's samples that is drawn with it."""
    is_log: bool = False
    """Whether `measured` is a continuous log, and not samples."""
    mean: np.ndarray | None = None
    """Where the values are the median of a skewed target, its mean, which is the one to sum."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Flags(Intervals):
    """Intervals that were each called yes or no, such as layers that are pay or not."""

    flags: np.ndarray
    """For each interval, the position of its entry in `legend`."""
    legend: tuple[LegendEntry, ...]
    score: np.ndarray
    """From 0 to 1: how near each is to a yes. NaN where there is none."""
    by_depth: Curve | None = None
    """The answer at each depth of the logs, which may be finer than the intervals: 1, 0, or NaN where unknown."""


@dataclass(frozen=True, eq=False)
class LegendEntry(Record):
    title: str
    color: str
    bold: bool = False
    """Whether it is the answer that the reader looks for."""


@dataclass(frozen=True, eq=False)
class ClassLog(Record):
    """A class at every depth: `codes` index `classes`, and -1 is no class."""

    FINGERPRINTED = ("depth", "codes", "classes")

    name: str
    depth: np.ndarray
    codes: np.ndarray
    classes: tuple[str, ...]
    confidence: np.ndarray | None = None
    title: str = ""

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
    page: Page | None = None
    x_ticks: tuple[str, ...] = ()
    """Names for the positions 0, 1, 2... of bars and boxes."""
    log_x: bool = False
    log_y: bool = False
    diagonal: bool = False
    """Whether to draw the line y = x."""
    length_units: tuple[str, str] = ("", "")
    """For x and y, "m" or "ft" if it is a length, which is shown in the preferred unit. Its label then has no unit."""


@dataclass(frozen=True, eq=False)
class Note(Record):
    """A finding, as a message. Notes with no `page` head the result."""

    text: str
    warning: bool = False
    page: Page | None = None
    key: str = ""
    """For one that another analysis looks for."""


@dataclass(frozen=True, eq=False, kw_only=True)
class SavedModel(Record):
    """All that is needed to fit a model again, and its training predictions to check that fit by."""

    FINGERPRINTED = ("training", "parameters")

    name: str
    analysis: str
    training: Table
    parameters: Mapping[str, Any]
    predictions: np.ndarray
    synthetic: bool = False
    """Whether it was trained on the demo's wells."""


@dataclass(frozen=True, eq=False)
class Result(Record):
    """One run's outputs for one well or catalog. It replaces an earlier result of the same key there.

    A well keeps a result's curves with its others: `Subject.outputs_of` gives them all.
    """

    title: str
    subject: str
    outputs: tuple[Record, ...] = ()
    _: KW_ONLY
    key: str = ""
    recipe: Recipe | None = None
    """The key and the recipe are filled in when the analysis is executed."""
    minor: bool = False
    """Whether it is only a curve, such as a mended one, and so has no place among the pages of results."""

    def __repr__(self) -> str:
        return f"<Result {self.key!r}>"

    @property
    def analysis(self) -> str:
        return self.recipe.analysis if self.recipe else ""

    def all(self, kind: type[Kind]) -> tuple[Kind, ...]:
        return tuple(output for output in self.outputs if isinstance(output, kind))
