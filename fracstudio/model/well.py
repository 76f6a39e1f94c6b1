"""A well and all that is known along it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np

from fracstudio.errors import InputError
from fracstudio.model.layout import Track
from fracstudio.model.lithology import Answer
from fracstudio.model.logs import Curve, Intervals, Samples, Top, usual_step
from fracstudio.model.path import WellPath
from fracstudio.model.record import put
from fracstudio.model.subject import Subject
from fracstudio.model.table import Table

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, kw_only=True)
class Well(Subject):
    """Any part may be absent: a table of tops or layers alone gives a well with no curves."""

    depth_unit: str = "m"
    curves: tuple[Curve, ...] = ()
    """The imported curves, each under its own name. Computed ones are in `results`."""
    samples: tuple[Samples, ...] = ()
    intervals: tuple[Intervals, ...] = ()
    tops: tuple[Top, ...] = ()
    path: WellPath | None = None
    aliases: tuple[str, ...] = ()
    """Other names under which files have given this well."""
    answers: tuple[Answer, ...] = ()
    layout: tuple[Track, ...] | None = None
    """None until the user edits the tracks."""

    @cached_property
    def depth(self) -> np.ndarray:
        """The depths that analyses work on: the finest curve's, and the others' where that has none."""
        grids = list({id(curve.depth): curve.depth for curve in self.curves}.values())
        if len(grids) <= 1:
            return grids[0] if grids else np.empty(0)
        depth, *coarser = sorted(grids, key=lambda grid: usual_step(grid) or np.inf)
        for grid in coarser:
            covered = Curve("", np.zeros(len(depth)), depth=depth).at(grid).present
            if not covered.all():
                depth = np.sort(np.r_[depth, grid[~covered]])
        depth.flags.writeable = False
        return depth

    @property
    def logs(self) -> tuple[Curve, ...]:
        """The imported curves, then the computed ones."""
        return (*self.curves, *self.outputs(Curve))

    def find_curve(self, name: str) -> Curve | None:
        found = Table(self.logs).get(name)
        return found if isinstance(found, Curve) else None

    def curve(self, name: str) -> Curve:
        if (found := self.find_curve(name)) is None:
            names = ", ".join(curve.name for curve in self.logs) or "none"
            raise InputError(f"{self.name} has no curve {name}. Its curves are: {names}.")
        return found

    def best_curve(self, family: str) -> Curve | None:
        """The curve of a family that covers the most depth."""
        alike = [c for c in self.logs if c.family == family and not c.is_text and c.present.any()]
        if len(alike) == 1:
            return alike[0]
        return max(alike, key=lambda curve: curve.present.sum() * usual_step(curve.depth), default=None)

    def measured_curves(self) -> tuple[Curve, ...]:
        """An analysis's default inputs: the best covered measured curve of each family."""
        keys = dict.fromkeys(curve.family for curve in self.curves if curve.kind.role == "measured")
        return tuple(curve for key in keys if (curve := self.best_curve(key)))

    def with_curve(self, curve: Curve) -> Self:
        return replace(self, curves=put(self.curves, curve, lambda each: each.name))

    def with_samples(self, samples: Samples) -> Self:
        return replace(self, samples=put(self.samples, samples, lambda each: each.name))

    def with_intervals(self, intervals: Intervals) -> Self:
        return replace(self, intervals=put(self.intervals, intervals, lambda each: each.name))

    def to_frame(self) -> pd.DataFrame:
        """The curves by their mnemonics, indexed by ascending depth in the file's unit."""
        import pandas as pd

        columns = {curve.name: curve.at(self.depth).values for curve in self.logs}
        return pd.DataFrame(columns, index=pd.Index(self.depth, name="depth"))
