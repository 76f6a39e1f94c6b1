"""One well being labelled: a learner, and the translation between its rows and the well's depths."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from fracstudio.algorithms.lithology.answers import Prior, Told
from fracstudio.algorithms.lithology.depth_aware import DepthAwareLearner
from fracstudio.algorithms.lithology.learner import Learner
from fracstudio.analyses.lithology.analysis import (
    ANALYSIS,
    LithologySettings,
    chosen_curves,
    counterpart,
    teachers,
    within,
)
from fracstudio.analyses.lithology.labels import NAME, answer_rows, described, stretches
from fracstudio.analyses.lithology.summary import (
    agreement,
    progress_chart,
    sample_thickness,
    stopping_advice,
    thickness_table,
)
from fracstudio.errors import InputError
from fracstudio.model import units
from fracstudio.model.lithology import Answer
from fracstudio.model.logs import Curve
from fracstudio.model.project import Project
from fracstudio.model.record import Record
from fracstudio.model.results import ClassLog, Note, Result
from fracstudio.model.well import Well
from fracstudio.progress import Progress
from fracstudio.wording import counted

FINEST = 0.1
"""Metres. No log resolves thinner beds, so closer samples are averaged."""
SURE = 0.85
"""A well that was labelled by clicks teaches with the samples that are at least this sure."""


class Asking(NamedTuple):
    """What the geologist is asked to name."""

    top: float
    base: float
    bed: tuple[float, float]
    """The first and last sampled depth of the bed around it."""
    guess: str
    confidence: float
    reason: str
    asked: bool = False
    """Whether the learner chose it."""


class Labelling:
    """Preparing one takes up to a few seconds; after that, each answer takes milliseconds.

    askable: by row of `well.depth`, where questions may be asked.
    """

    def __init__(
        self,
        project: Project,
        well: Well,
        settings: LithologySettings,
        progress: Progress | None = None,
        askable: np.ndarray | None = None,
    ) -> None:
        if unfit := ANALYSIS.unfit(well, settings):
            raise InputError(unfit)
        progress = progress or Progress()
        self.settings, self.depth, self.depth_unit = settings, well.depth, well.depth_unit
        self.curves = chosen_curves(well, settings)
        self.logs = _logs(self.curves, self.depth)
        self.teachers = teachers(project, well, settings) if settings.use_field else []
        prior = self._prior(project, well, progress.part(0, 0.8)) if self.teachers else None
        self.logs[~within(well, settings)] = np.nan
        if not np.isfinite(self.logs).any():
            raise InputError(f"{', '.join(settings.curves)}: there are no values in these depths of {well.name}.")
        progress.report(0.8, "Reading the logs")
        self.learner = _learner(self.logs, _metres(well), settings, askable=askable, prior=prior)

        self.description = described(project, well)
        self._given: tuple[Told, ...] = ()
        if settings.use_description:
            spans = stretches(self.depth, self.description, self.description != "")
            self._given = tuple(Told(a, b, self.description[a], True) for a, b in spans)
        self._described_as = {name: self.description == name for name in set(self.description) - {""}}
        self._thickness = sample_thickness(self.depth)
        self.follow(well.answers)

    def follow(self, answers: Sequence[Answer]) -> None:
        """From now on, speak for these answers."""
        rows = answer_rows(self.depth, answers).tolist()
        told = [Told(first, last, a.label or None, not a.asked) for a, (first, last) in zip(answers, rows, strict=True)]
        self.learner.answers = (*self._given, *told)
        self.learner.prediction()

    def question(self) -> Asking | None:
        """The learner's next question; None when every depth has been asked."""
        for row, reason in self.learner.questions():
            return self.asking(self.depth[row], self.depth[row], reason)._replace(asked=True)
        return None

    def asking(self, top: float, base: float, reason: str) -> Asking:
        """Any depth or interval as a question, moved onto the samples."""
        first, last = answer_rows(self.depth, [Answer(top, base, "")])[0]
        first, last = (int(np.clip(row, 0, len(self.depth) - 1)) for row in (first, max(first, last)))
        found = self.learner.prediction()
        code = np.bincount(found.codes[first : last + 1] + 1).argmax() - 1
        agreeing = np.where(found.codes[first : last + 1] == code, found.confidence[first : last + 1], 0)
        top, base, *bed = self.depth[
            [first, last, *(self.learner.bed(first) if first == last else (first, last))]
        ].tolist()
        guess = str(found.classes[code]) if code >= 0 else ""
        return Asking(top, base, tuple(bed), guess, float(agreeing.mean()), reason)

    def second_looks(self, answers: Sequence[Answer]) -> list[tuple[Answer, str]]:
        """Of the answers that are being followed, those that the rest contradict, with the class they suggest."""
        places = ((place - len(self._given), label) for place, label in self.learner.second_looks())
        return [(answers[place], str(label)) for place, label in places if place >= 0]

    def answered(self, project: Project, well: Well, asking: Asking, label: str) -> Well:
        """The well with one more answer, which is a skip if `label` is empty, and with the column that follows."""
        before = self.learner.prediction()
        answer = Answer(asking.top, asking.base, label, asking.asked, asking.guess if asking.asked else "")
        self.follow((*well.answers, answer))
        if asking.asked and (labelled := np.count_nonzero(before.codes >= 0)):
            after = self.learner.prediction()
            renumbered = [after.classes.index(name) if name in after.classes else -2 for name in before.classes]
            differ = np.array([*renumbered, -1])[before.codes] != after.codes
            answer = replace(answer, changed=round(min(np.count_nonzero(differ) / labelled, 1), 5))
        return self.with_column(project, replace(well, answers=(*well.answers, answer)))

    def with_column(self, project: Project, well: Well) -> Well:
        """The well with the result that its answers give; with none if they give no label."""
        self.follow(well.answers)
        if not self.learner.prediction().classes:
            return replace(well, results=tuple(result for result in well.results if result.name != NAME))
        made = ANALYSIS.provenance(project, well, self.settings)
        return well.with_result(replace(self.result(well), provenance=made))

    def column(self) -> ClassLog:
        found = self.learner.prediction()
        return ClassLog(NAME, self.depth, found.codes, tuple(map(str, found.classes)), found.confidence)

    def result(self, well: Well) -> Result:
        """The column for the answers that are being followed, which are this well's."""
        column, count = self.column(), sum(bool(answer.label) for answer in well.answers)
        if not column.classes:
            raise InputError(f"No labelled depth has the curves that {well.name} has. Answer some questions first.")
        sources = [counted(count, "answer")] * bool(count) + ["its description"] * bool(self._given)
        sources += [counted(len(self.teachers), "other well")] * bool(self.teachers)
        outputs: list[Record] = [column, Note(f"Labelled from {' and '.join(sources)}. {self.advice(well)}")]
        if agreed := self.agreement():
            outputs.append(Note(agreed))
        if doubted := self.second_looks(well.answers):
            depths = ", ".join(f"{top:.2f}" for top in sorted(answer.top for answer, _ in doubted[:5]))
            outputs.append(Note(f"Worth a second look, as the rest contradict them: {depths} {self.depth_unit}.", True))
        outputs.append(thickness_table(column, self._thickness, self.depth_unit))
        return Result(NAME, well.id, (*outputs, *progress_chart(well.answers)))

    def advice(self, well: Well) -> str:
        return stopping_advice(self.learner.expected_accuracy(), self.learner.expected_gain(10), well.answers)

    def agreement(self) -> str:
        """Empty unless the well has a description that is only compared with."""
        return "" if self._given else agreement(self.column(), self._described_as)

    def simulate(self, geologist: np.ndarray, questions: int, progress: Progress | None = None) -> tuple[Answer, ...]:
        """Ask, and take each answer from `geologist`, a label by row that is read only where asked.

        Past 200 answers, questions are chosen a few at a time, so that time grows little faster than their number.
        """
        progress, rows = progress or Progress(), list[int]()
        while len(rows) < questions:
            progress.report(len(rows) / questions, "Asking")
            batch = min(1 if len(rows) < 200 else len(rows) // 25, questions - len(rows))
            if not (asked := [question.row for question in self.learner.questions(batch)]):
                break
            self.learner.answers += tuple(Told(row, row, geologist[row]) for row in asked)
            rows += asked
        return tuple(Answer(float(self.depth[row]), float(self.depth[row]), geologist[row], True) for row in rows)

    def _prior(self, project: Project, well: Well, progress: Progress) -> Prior | None:
        from fracstudio.algorithms.lithology.field_prior import LabelledWell, field_prior

        wells = []
        for other in progress.part(0, 0.4).over(self.teachers, "Reading the other wells"):
            logs = _logs([counterpart(other, curve) for curve in self.curves], other.depth)
            wells.append(LabelledWell(logs, _metres(other), _lessons(project, other)))
        return field_prior(self.logs, _metres(well), wells, progress=progress.part(0.4, 1))


def _lessons(project: Project, well: Well) -> np.ndarray:
    """By row, what a well teaches. It owes nothing to other wells, so no well learns its own guesses back."""
    if not any(answer.label for answer in well.answers):
        return described(project, well)
    settings = replace(ANALYSIS.settings_for(project, well), strategy="depth-aware")
    try:
        labelling = Labelling(project, well, replace(settings, use_field=False, use_description=True))
    except InputError:
        return described(project, well)
    found = labelling.learner.prediction()
    return np.where(found.confidence >= SURE, labelling.column().labels, "")


def _learner(logs: np.ndarray, depth: np.ndarray, settings: LithologySettings, **options: Any) -> Learner:
    if settings.strategy == "alcl":
        from fracstudio.algorithms.lithology.alcl import ALCL

        return ALCL(logs, depth, budget=settings.questions, finest=FINEST, **options)
    return DepthAwareLearner(logs, depth, finest=FINEST, **options)


def _logs(curves: Sequence[Curve | None], depth: np.ndarray) -> np.ndarray:
    """(depths, curves) in their families' units, with resistivity as a logarithm and NaN for what is missing."""
    logs = np.full((len(depth), len(curves)), np.nan)
    for column, curve in enumerate(curves):
        if curve:
            curve = curve.at(depth)
            values = curve.standard() if units.convertible(curve.unit, curve.kind.unit) else curve.values
            if curve.kind.logarithmic or units.dimension(curve.unit) == "resistivity":
                values = np.log10(np.where(values > 0, values, np.nan))
            logs[:, column] = values
    return logs


def _metres(well: Well) -> np.ndarray:
    return units.convert(well.depth, well.depth_unit, "m")
