"""A well and all that is known along it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np

from fracstudio.errors import InputError
from fracstudio.messages import listed, shortened, tr
from fracstudio.model import units
from fracstudio.model.intervals import Intervals
from fracstudio.model.layout import Track
from fracstudio.model.lithology import Answer
from fracstudio.model.logs import Curve, Samples, usual_step
from fracstudio.model.path import WellPath
from fracstudio.model.record import Record, free_name, put
from fracstudio.model.results import BAD_HOLE, HOLE_MARKS, Result
from fracstudio.model.subject import Subject
from fracstudio.model.table import Table
from fracstudio.model.zones import Top, ZoneNames, names_in

if TYPE_CHECKING:
    import pandas as pd

NEARLY_AS_LONG = 0.75
"""The share of the longest curve of its family that a curve must cover to stand for the family unasked."""


@dataclass(frozen=True, eq=False)
class Origin(Record):
    """A file that gave some of a well's data. Those data have its name as their `source`."""

    source: str
    depth_unit: str
    """The unit of the file's depths. They were converted if that is not the well's."""
    depth_unit_assumed: bool = False
    has_own_unit: bool = False
    """Whether its depths stayed in place when the well's unit was corrected, and so do at every later correction."""
    header: tuple[tuple[str, str, str, str], ...] = ()
    """The lines of its header that an export gives back: mnemonic, unit, value and description."""


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Well(Subject):
    """A well with its logs, samples, tops, path and results. Any part may be absent.

    Attributes
    ----------
    name : str
    depth_unit : str
        The unit of every depth in the well, as its first file gave it.
    curves : tuple of Curve
        Imported and computed curves. No two have one name.

    Examples
    --------
    >>> well = fs.read_logs("SYN-1.las")[0]
    >>> well.curve("GR").unit
    'API'
    """

    REMEMBERED = ("zone_names",)

    depth_unit: str = "m"
    curves: tuple[Curve, ...] = ()
    preferred: Mapping[str, str] = field(default_factory=dict)
    """By family, the id of the curve that the user has chosen to stand for it."""
    samples: tuple[Samples, ...] = ()
    intervals: tuple[Intervals, ...] = ()
    tops: tuple[Top, ...] = ()
    absent_tops: tuple[str, ...] = ()
    """The names of the tops that the user has said are not in this well, so that they are not proposed again."""
    path: WellPath | None = None
    aliases: tuple[str, ...] = ()
    """Other names under which files have given this well."""
    origins: tuple[Origin, ...] = ()
    answers: tuple[Answer, ...] = ()
    layout: tuple[Track, ...] | None = None
    """None until the user edits the tracks."""

    def __post_init__(self) -> None:
        super().__post_init__()
        ids = {curve.id for curve in self.curves}
        if "" in ids or len(ids) < len(self.curves):
            object.__setattr__(self, "curves", _with_ids(self.curves))

    def __repr__(self) -> str:
        results = f", results: {', '.join(result.key for result in self.results)}" if self.results else ""
        return f"<Well {shortened(self.name)!r}: {len(self.curves)} curves{results}>"

    @cached_property
    def imported_curves(self) -> tuple[Curve, ...]:
        return tuple(curve for curve in self.curves if not curve.is_computed)

    @cached_property
    def depth(self) -> np.ndarray:
        """The depths that analyses work on: the finest imported curve's, and the others' where that has none."""
        grids = list({id(grid): grid for grid in (curve.depth for curve in self.imported_curves)}.values())
        if len(grids) <= 1:
            return grids[0] if grids else np.empty(0)
        depth, *coarser = sorted(grids, key=lambda grid: usual_step(grid) or np.inf)
        for grid in coarser:
            covered = Curve("", np.zeros(len(depth)), depth=depth).at(grid).present
            if not covered.all():
                depth = np.sort(np.r_[depth, grid[~covered]])
        depth.flags.writeable = False
        return depth

    def from_metres(self, length: units.Values) -> units.Values:
        """A length in the well's depth unit."""
        return units.convert(length, "m", self.depth_unit or "m")

    def to_metres(self, length: units.Values) -> units.Values:
        return units.convert(length, self.depth_unit or "m", "m")

    def find_curve(self, name: str) -> Curve | None:
        """The curve of this name or, failing that, of this id, so that a renamed one is still found."""
        found = Table(self.curves).get(name)
        return found if isinstance(found, Curve) else next((each for each in self.curves if each.id == name), None)

    def curve(self, name: str) -> Curve:
        """The curve of this name, in any letter case. Raises `InputError` if there is none."""
        if found := self.find_curve(name):
            return found
        names = listed((curve.name for curve in self.curves), most=100) or tr("none")
        raise InputError(
            tr("{well} has no curve {name}. Its curves are: {names}.", well=self.name, name=name, names=names)
        )

    def curve_by_id(self, curve_id: str) -> Curve:
        """The curve of this id, whatever it is called now."""
        if found := next((curve for curve in self.curves if curve.id == curve_id), None):
            return found
        raise InputError(tr("{well} no longer has the curve {name}.", well=self.name, name=curve_id))

    def original_of(self, curve: Curve) -> Curve:
        """The curve that a mended one stands in for. Any other is its own original."""
        return self.curve_by_id(curve.mends) if curve.mends else curve

    def in_use(self, curve: Curve) -> Curve:
        """The curve's mended version, if it has one and the user has not gone back to the curve itself."""
        if self.preferred.get(curve.family) == curve.id:
            return curve
        return self._mended.get(curve.id, curve)

    @cached_property
    def _mended(self) -> dict[str, Curve]:
        return {curve.mends: curve for curve in self.curves if curve.mends}

    @property
    def logs_in_use(self) -> tuple[Curve, ...]:
        """The imported curves, with each mended one in the place of its import."""
        return tuple(map(self.in_use, self.imported_curves))

    def preferred_curve(self, family: str) -> Curve | None:
        """The curve that stands for a family: the user's choice, or else the imported one that covers most depth.

        Of those that cover nearly as much, the one with the surest name leads, and of an array the deepest.
        A computed curve stands for it unasked only where none was imported, or where it mends the one that would.
        """
        alike = [curve for curve in self.curves if curve.family == family and not curve.is_text and curve.count]
        chosen = self.preferred.get(family)
        enough = NEARLY_AS_LONG * max((curve.coverage.thickness for curve in alike if not curve.is_computed), default=0)

        def merit(curve: Curve) -> tuple[float, ...]:
            thickness = curve.coverage.thickness
            return curve.id == chosen, not curve.is_computed, thickness >= enough, -curve.rank, thickness

        best = max(alike, key=merit, default=None)
        return best and self.in_use(best)

    def measured_curves(self) -> tuple[Curve, ...]:
        """An analysis's default inputs: the preferred curve of each measured family."""
        families = dict.fromkeys(curve.family for curve in self.imported_curves if curve.kind.role == "measured")
        return tuple(filter(None, map(self.preferred_curve, families)))

    def preferring(self, curve: Curve) -> Self:
        return replace(self, preferred={**self.preferred, curve.family: curve.id})

    def with_curve(self, curve: Curve) -> Self:
        """With a curve in the place of the one of its name, whose id it takes, or else as a new one."""
        old = next((each for each in self.curves if each.name == curve.name), None)
        if old and old.result == curve.result:
            return replace(self, curves=put(self.curves, replace(curve, id=old.id), lambda each: each.id))
        name = free_name(curve.name, (each.name for each in self.curves))
        return replace(self, curves=(*self.curves, replace(curve, name=name, id="")))

    def outputs_of(self, result: Result) -> tuple[Record, ...]:
        return (*(curve for curve in self.curves if curve.result == result.key), *result.outputs)

    def with_result(self, result: Result) -> Self:
        """The result's curves join the well's. One that is made again keeps its id, its place and its name."""
        curves, made = {curve.id: curve for curve in self.curves}, set()
        for curve in result.all(Curve):
            id = curve.id if curve.result == result.key else f"{result.key}/{curve.name}"
            name = curves[id].name if id in curves else free_name(curve.name, (each.name for each in curves.values()))
            curves[id] = replace(curve, name=name, id=id, result=result.key, recipe=result.recipe)
            made.add(id)
        kept = tuple(curve for curve in curves.values() if curve.result != result.key or curve.id in made)
        rest = replace(result, outputs=tuple(output for output in result.outputs if not isinstance(output, Curve)))
        return replace(self, curves=kept, results=put(self.results, rest, lambda each: each.key))

    def without_result(self, key: str) -> Self:
        return replace(super().without_result(key), curves=tuple(c for c in self.curves if c.result != key))

    def with_samples(self, samples: Samples) -> Self:
        return replace(self, samples=put(self.samples, samples, lambda each: each.name))

    def intervals_of(self, kind: str) -> tuple[Intervals, ...]:
        return tuple(each for each in self.intervals if each.kind == kind)

    def with_intervals(self, intervals: Intervals) -> Self:
        return replace(self, intervals=put(self.intervals, intervals, lambda each: each.name))

    def with_hole_marks(self, bad_hole: np.ndarray, depth: np.ndarray) -> np.ndarray:
        """Flags of bad hole at ascending depths, with the user's marks laid over them."""
        for marks in self.intervals_of(HOLE_MARKS):
            rows = marks.rows_at(depth)
            bad_hole = np.where(rows >= 0, np.append(marks.labels == BAD_HOLE, False)[rows], bad_hole)
        return bad_hole

    def without_intervals(self, name: str) -> Self:
        return replace(self, intervals=tuple(each for each in self.intervals if each.name != name))

    @cached_property
    def zone_names(self) -> ZoneNames:
        tables = tuple((table.name, names_in(table)) for table in self.intervals_of("zones"))
        tops = tuple(top.name for top in sorted(self.tops, key=lambda top: top.depth))
        return (*tables, ("", tops)) if tops else tables

    def to_frame(self) -> pd.DataFrame:
        """The curves as a table.

        Returns
        -------
        pandas.DataFrame
            A column for each imported and computed curve, indexed by ascending depth in the well's unit.
        """
        import pandas as pd

        columns = {curve.name: curve.at(self.depth).values for curve in self.curves}
        return pd.DataFrame(columns, index=pd.Index(self.depth, name="depth"))


def _with_ids(curves: tuple[Curve, ...]) -> tuple[Curve, ...]:
    """A curve's id is the name that it first had in its well."""
    taken, seen, known = {curve.id for curve in curves}, set[str](), []
    for curve in curves:
        if not curve.id or curve.id in seen:
            curve = replace(curve, id=free_name(curve.name or "curve", taken))
            taken.add(curve.id)
        seen.add(curve.id)
        known.append(curve)
    return tuple(known)
