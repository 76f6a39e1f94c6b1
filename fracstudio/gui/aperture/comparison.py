"""What the Core depths panel shows: a column of samples against a log."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fracstudio.analyses.aperture import depth_match
from fracstudio.analyses.aperture.depth_match import Run, Suggestion
from fracstudio.errors import InputError
from fracstudio.gui.aperture.overlay import SAMPLE_COLOR
from fracstudio.lengths import shown_factor, shown_unit
from fracstudio.messages import tr
from fracstudio.model.logs import Curve, Samples
from fracstudio.model.results import Chart, Series
from fracstudio.model.table import Column
from fracstudio.model.well import Well


@dataclass(frozen=True)
class Comparison:
    """A column of samples against a log."""

    well: Well
    samples: Samples
    column: Column
    curve: Curve

    @cached_property
    def runs(self) -> list[Run]:
        return depth_match.runs_of(self.samples)

    @property
    def shifts(self) -> list[float]:
        return [depth_match.shift_of(self.samples, run) for run in self.runs]

    @cached_property
    def advice(self) -> tuple[Suggestion | None, str]:
        """The suggestion, and a warning if it is weak or there is none."""
        try:
            found = depth_match.suggest(self.well, self.samples, self.column, self.curve, self.runs)
        except InputError as error:
            return None, error.message
        return found, tr("? marks a weak suggestion: check it by eye.") if any(found.weak) else ""

    def moved(self, shifts: dict[int, float]) -> Samples:
        """The samples with these runs, by their place in `runs`, at these shifts."""
        return depth_match.shifted(self.samples, [(self.runs[row], shift) for row, shift in shifts.items()])

    def span(self, row: int) -> tuple[float, float]:
        depth = self.samples.depth[self.runs[row].rows]
        return float(depth.min()), float(depth.max())

    def run_at(self, depth: float) -> int:
        nearest = np.abs(self.samples.depth - depth).argmin()
        return next(row for row, run in enumerate(self.runs) if nearest in run.rows)

    def chart(self, row: int) -> Chart | None:
        """How well a run matches the log at each shift, with a mark at the one that it has."""
        if not (suggestion := self.advice[0]):
            return None
        unit = self.well.depth_unit
        tried, match = suggestion.tried * shown_factor(unit), suggestion.sign * suggestion.correlations[row]
        now = np.array([self.shifts[row] * shown_factor(unit)])
        series = (
            Series("", "line", tried, match),
            Series("", "marks", now, np.interp(now, tried, match), SAMPLE_COLOR),
        )
        title = tr("Run {name}", name=self.runs[row].name) if self.samples.run_column else tr("All samples")
        return Chart(title, tr("Shift ({unit})", unit=shown_unit(unit)), tr("Match"), series)
