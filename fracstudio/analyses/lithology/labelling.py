"""One well being labelled, question by question. Each answer gives the well a new result at once."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fracstudio.algorithms.lithology.answers import RowAnswer
from fracstudio.algorithms.lithology.confidence import by_chance
from fracstudio.analyses.lithology.analysis import ANALYSIS
from fracstudio.analyses.lithology.labels import KEY, answer_rows
from fracstudio.analyses.lithology.settings import LithologySettings, settings_problem
from fracstudio.analyses.lithology.well_learner import WellLearner
from fracstudio.errors import InputError
from fracstudio.kinds.images import core_photos, has_core
from fracstudio.messages import tr
from fracstudio.model.lithology import Answer
from fracstudio.model.project import Project
from fracstudio.model.well import Well
from fracstudio.progress import Progress

ONE_AT_A_TIME = 200
"""Past this many simulated answers, questions are chosen a few at a time, so that time grows about as they do."""
BATCHES = 25
"""Each batch then adds one part in this many."""


class DepthQuestion(NamedTuple):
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


class Labelling(WellLearner):
    """One run of the analysis that lasts for many answers: the other wells are read once, at its start."""

    def __init__(
        self,
        project: Project,
        well: Well,
        settings: LithologySettings,
        progress: Progress | None = None,
        askable: np.ndarray | None = None,
    ) -> None:
        progress, field = progress or Progress(), project.with_subject(well).field_of(well)
        if problem := settings_problem(field, well, settings):
            raise InputError(problem)
        settings = ANALYSIS.filled_in(field, well, settings)
        self._run = ANALYSIS.new_run(field, well, settings, ANALYSIS.given(field, well, settings))
        start = ANALYSIS.fit(field, well, settings, progress.part(0, 0.8))
        progress.report(0.8, tr("Reading the logs"))
        super().__init__(field, well, settings, start, askable)
        if settings.cored_only and core_photos(well):
            # Narrowed only now, so that the same answers give the same column wherever they were asked.
            cored = self.learner.askable & has_core(well, well.depth)
            if cored.any():  # A zone that has no core is still asked about.
                self.learner.askable = cored

    def question(self) -> DepthQuestion | None:
        """The learner's next question; None when every depth has been asked."""
        for row, reason in self.learner.questions():
            return self.question_at(self.depth[row], self.depth[row], reason)._replace(asked=True)
        return None

    def question_at(self, top: float, base: float, reason: str) -> DepthQuestion:
        """Any depth or interval as a question, moved onto the samples."""
        first, last = answer_rows(self.depth, [Answer(top, base, "")])[0]
        first, last = (int(np.clip(row, 0, len(self.depth) - 1)) for row in (first, max(first, last)))
        found, rows = self.learner.prediction(), slice(first, last + 1)
        commonest = np.bincount(found.codes[rows] + 1).argmax() - 1
        agreeing = np.where(found.codes[rows] == commonest, found.confidence[rows], 0)
        bed = self.learner.bed(first) if first == last else (first, last)
        top, base, bed_top, bed_base = self.depth[[first, last, *bed]].tolist()
        guess = str(found.classes[commonest]) if commonest >= 0 else ""
        # The commonest class of an interval is at least as likely as any other.
        sure = max(float(agreeing.mean()), by_chance(len(found.classes))) if guess else float(agreeing.mean())
        return DepthQuestion(top, base, (bed_top, bed_base), guess, sure, reason)

    def answered(self, project: Project, well: Well, question: DepthQuestion, label: str) -> Well:
        """The well with one more answer, which is a skip if `label` is empty, and with the column that follows."""
        before = self.learner.prediction()
        answer = Answer(question.top, question.base, label, question.asked, question.guess if question.asked else "")
        self.follow((*well.answers, answer))
        labelled = np.count_nonzero(before.codes >= 0)
        if question.asked and labelled:
            after = self.learner.prediction()
            renumbered = [after.classes.index(name) if name in after.classes else -2 for name in before.classes]
            differ = np.array([*renumbered, -1])[before.codes] != after.codes
            answer = replace(answer, changed=round(min(np.count_nonzero(differ) / labelled, 1), 5))
        return self.with_column(project, replace(well, answers=(*well.answers, answer)))

    def with_column(self, project: Project, well: Well) -> Well:
        """The well with the result that its answers give; with none if they give no label."""
        self.follow(well.answers)
        if not self.learner.prediction().classes:
            return well.without_result(KEY)
        result = ANALYSIS.stamped(project.field_of(well), well, self.settings, self._run, self.result(well))
        return well.with_result(result)

    def simulate(self, geologist: np.ndarray, questions: int, progress: Progress | None = None) -> tuple[Answer, ...]:
        """Ask, and take each answer from `geologist`, a label by row that is read only where asked."""
        progress, rows = progress or Progress(), list[int]()
        while len(rows) < questions:
            progress.report(len(rows) / questions, tr("Asking"))
            batch = min(1 if len(rows) < ONE_AT_A_TIME else len(rows) // BATCHES, questions - len(rows))
            asked = [question.row for question in self.learner.questions(batch)]
            if not asked:
                break
            self.learner.answers += tuple(RowAnswer(row, row, geologist[row]) for row in asked)
            rows += asked
        return tuple(Answer(float(self.depth[row]), float(self.depth[row]), geologist[row], True) for row in rows)
