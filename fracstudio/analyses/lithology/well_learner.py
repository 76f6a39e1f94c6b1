"""A learner on one well: from its curves and answers to the learner's rows, and back to a column and a result."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from fracstudio.algorithms.lithology.answers import Prior, RowAnswer
from fracstudio.algorithms.lithology.depth_aware import DepthAwareLearner
from fracstudio.algorithms.lithology.learner import Learner
from fracstudio.algorithms.lithology.rock_features import FINEST
from fracstudio.algorithms.petrophysics.quality import is_flat_line
from fracstudio.analyses.lithology import summary
from fracstudio.analyses.lithology.curves import left_out
from fracstudio.analyses.lithology.labels import COLUMN_NAME, TITLE, answer_rows, described
from fracstudio.analyses.lithology.other_wells import measures_of
from fracstudio.analyses.lithology.settings import LithologySettings, chosen_curves, settings_problem, within
from fracstudio.analyses.matching import Measure
from fracstudio.errors import InputError
from fracstudio.lengths import Length
from fracstudio.messages import joined, listed, tr
from fracstudio.model import units
from fracstudio.model.intervals import run_rows, sample_thickness
from fracstudio.model.lithology import Answer
from fracstudio.model.logs import Curve, usual_step
from fracstudio.model.project import Project
from fracstudio.model.record import Record
from fracstudio.model.results import ClassLog, Note, Result
from fracstudio.model.well import Well

MOST_SECOND_LOOKS = 5


class Start(NamedTuple):
    """What other wells say of each depth, and how many wells that is."""

    prior: Prior | None
    wells: int


NO_START = Start(None, 0)


class WellLearner:
    """Preparing one takes up to a few seconds; after that, each answer takes milliseconds.

    `askable` says by row of `well.depth` where questions may be asked.
    """

    def __init__(
        self,
        field: Project,
        well: Well,
        settings: LithologySettings,
        start: Start = NO_START,
        askable: np.ndarray | None = None,
    ) -> None:
        if problem := settings_problem(field, well, settings):
            raise InputError(problem)
        self.settings, self.depth, self.depth_unit = settings, well.depth, well.depth_unit
        self.curves = chosen_curves(well, settings)
        self.logs = scaled_logs(well, self.curves, measures_of(well, settings))
        self.logs[~within(field, well, settings)] = np.nan
        if not np.isfinite(self.logs).any():
            curves = listed(settings.curves)
            raise InputError(
                tr("{curves}: there are no values in these depths of {well}.", curves=curves, well=well.name)
            )
        self.learner = _learner(self.logs, well.to_metres(well.depth), settings, askable=askable, prior=start.prior)
        self._other_wells, self._left_out = start.wells, left_out(well, self.curves)
        self.wells_heard = 0
        """How many other wells have since passed on new answers, in a run across the field."""

        self.description = described(field, well)
        self._from_description: tuple[RowAnswer, ...] = ()
        if settings.use_description:
            beds = run_rows(self.depth, self.description, self.description != "")
            self._from_description = tuple(RowAnswer(a, b, self.description[a], firm=True) for a, b in beds)
        self._described_as = {name: self.description == name for name in set(self.description) - {""}}
        self._thickness = sample_thickness(self.depth)
        self.metres = float(well.to_metres(self._thickness[self.learner.usable].sum()))
        """The thickness that gets a label."""
        self.follow(well.answers)

    def follow(self, answers: Sequence[Answer]) -> None:
        """From now on, predict from these answers."""
        rows = answer_rows(self.depth, answers).tolist()
        own = [
            RowAnswer(first, last, a.label or None, firm=not a.asked)
            for a, (first, last) in zip(answers, rows, strict=True)
        ]
        self.learner.answers = (*self._from_description, *own)
        self.learner.prediction()

    def second_looks(self, answers: Sequence[Answer]) -> list[tuple[Answer, str]]:
        """Of the answers that are being followed, those that the rest contradict, with the class they suggest."""
        places = ((place - len(self._from_description), label) for place, label in self.learner.second_looks())
        return [(answers[place], str(label)) for place, label in places if place >= 0]

    def column(self) -> ClassLog:
        found = self.learner.prediction()
        return ClassLog(COLUMN_NAME, self.depth, found.codes, tuple(map(str, found.classes)), found.confidence, TITLE)

    def result(self, well: Well) -> Result:
        """The column for the answers that are being followed, which are this well's."""
        column, answered = self.column(), sum(bool(answer.label) for answer in well.answers)
        if not column.classes:
            raise InputError(
                tr("No labelled depth has the curves that {well} has. Answer some questions first.", well=well.name)
            )
        sources = summary.sources(answered, bool(self._from_description), max(self._other_wells, self.wells_heard))
        outputs: list[Record] = [column, Note(joined([sources, self.advice(well)]))]
        if agreed := self.agreement():
            outputs.append(Note(agreed))
        if self._left_out:
            outputs.append(Note(self._left_out))
        if doubted := self.second_looks(well.answers):
            tops = sorted(float(answer.top) for answer, _ in doubted[:MOST_SECOND_LOOKS])
            depths = listed(tr("{depth:.2f}", depth=Length(top, self.depth_unit)) for top in tops)
            text = tr("Worth a second look, as the rest contradict them: {depths}.", depths=depths)
            outputs.append(Note(text, warning=True))
        outputs.append(summary.thickness_table(column, self._thickness, self.depth_unit))
        return Result(TITLE, well.id, (*outputs, *summary.progress_chart(well.answers)))

    def advice(self, well: Well) -> str:
        gain = self.learner.expected_gain(summary.RECENT)
        return summary.stopping_advice(self.learner.expected_accuracy(), gain, well.answers)

    def agreement(self) -> str:
        """Empty unless the well has a description that is only compared with."""
        return "" if self._from_description else summary.agreement(self.column(), self._described_as)


def scaled_logs(well: Well, curves: Sequence[Curve | None], measures: Sequence[Measure]) -> np.ndarray:
    """(depths, measures) on the scale on which wells compare, with NaN for what is missing."""
    logs = np.full((len(well.depth), len(curves)), np.nan)
    step = usual_step(well.to_metres(well.depth)) or 1.0
    for column, (curve, measure) in enumerate(zip(curves, measures, strict=True)):
        if curve:
            curve = curve.at(well.depth)
            # A curve in a unit that does not convert, such as gamma ray in counts, still has a useful shape.
            values = measure.values_of(curve, well) if units.convertible(curve.unit, measure.unit) else curve.values
            logs[:, column] = measure.to_scale(_without_stuck(values, step))
    return logs


def _without_stuck(values: np.ndarray, step: float) -> np.ndarray:
    """A stuck tool says nothing of the rock. One that is held at the top of its range does."""
    return np.where(is_flat_line(values, step) & (values < np.fmax.reduce(values, initial=-np.inf)), np.nan, values)


def _learner(logs: np.ndarray, depth: np.ndarray, settings: LithologySettings, **options: Any) -> Learner:
    if settings.strategy == "alcl":
        from fracstudio.algorithms.lithology.alcl import ALCL

        return ALCL(logs, depth, budget=settings.questions, finest=FINEST, **options)
    return DepthAwareLearner(logs, depth, finest=FINEST, **options)
