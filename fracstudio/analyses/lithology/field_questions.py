"""One run of questions over many wells. Each goes to the well where an answer should put most rock right."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import takewhile

import numpy as np

from fracstudio.algorithms.lithology.answers import RowAnswer
from fracstudio.algorithms.lithology.sharing import SharedAnswers
from fracstudio.analyses.lithology.field import doubt
from fracstudio.analyses.lithology.labelling import DepthQuestion, Labelling
from fracstudio.analyses.lithology.labels import descriptions
from fracstudio.analyses.lithology.other_wells import measures_of
from fracstudio.analyses.lithology.settings import LithologySettings
from fracstudio.errors import InputError
from fracstudio.messages import tr, trn
from fracstudio.model.project import Project
from fracstudio.model.well import Well
from fracstudio.progress import Progress

MOST_WELLS = 20
"""A learner is kept ready for each, at some tens of megabytes."""
AFTER_SKIP = 0.5
"""Each skip in a row counts a well's gain down by this, so that the run leaves a well whose rock cannot be named."""


def wells_to_ask(field: Project, progress: Progress) -> list[Well]:
    """Those with no column first, then the most in doubt. Described wells join only if fewer than two are not."""
    logged = [well for well in field.wells if well.imported_curves]
    undescribed = [well for well in progress.over(logged) if not descriptions(well)]
    wells = undescribed if len(undescribed) > 1 else logged
    doubts = {well.id: doubt(well) for well in progress.over(wells)}
    shares = {well_id: 1 if share is None else share for well_id, share in doubts.items()}
    return sorted(wells, key=lambda well: -shares[well.id])[:MOST_WELLS]


class FieldLabelling:
    """The wells start from the field as it is when the run begins. `settings` are by the ids of the wells to ask in.

    When a well's turn comes, it learns from the answers that the others have had since.
    """

    def __init__(
        self, project: Project, settings: Mapping[str, LithologySettings], progress: Progress | None = None
    ) -> None:
        progress = progress or Progress()
        self.labellings: dict[str, Labelling] = {}
        self.left_out: list[str] = []
        """Why a well cannot be asked about."""
        for well, step in progress.parts([project.well(well_id) for well_id in settings], lambda well: well.name):
            try:
                self.labellings[well.id] = labelling = Labelling(project, well, settings[well.id], step)
                labelling.with_column(project, well)  # This hashes the logs, which no click should wait for.
            except InputError as error:
                self.left_out.append(tr("{well} was left out. {cause}", well=well.name, cause=error.message))
        if not self.labellings:
            raise InputError(next(iter(self.left_out), tr("Import well logs first.")))
        self._asked_before = self._asked_ever(project)
        learners = [labelling.learner for labelling in self.labellings.values()]
        depths = [well.to_metres(well.depth) for well in map(project.well, self.labellings)]
        self._shared = SharedAnswers(learners, _same_curves(project, self.labellings), depths)
        self._gains: dict[tuple[str, tuple[RowAnswer, ...]], float] = {}

    def asked(self, project: Project) -> int:
        """The questions that were answered or skipped in this run."""
        return max(self._asked_ever(project) - self._asked_before, 0)

    def follow(self, project: Project) -> None:
        """From now on, go by the answers that the wells have in this project."""
        for well_id, labelling in self.labellings.items():
            labelling.follow(project.well(well_id).answers)

    def question(self) -> tuple[str, DepthQuestion] | None:
        """The next question and the id of its well; None when every depth of every well has been asked."""
        for well_id in sorted(self.labellings, key=self._gain, reverse=True):
            labelling = self.labellings[well_id]
            if labelling.settings.use_field:
                labelling.wells_heard = self._shared.tell(list(self.labellings).index(well_id))
            if question := labelling.question():
                return well_id, question
        return None

    def expected_accuracy(self) -> float:
        """The share of all the wells' thickness that is likely right."""
        wells = self.labellings.values()
        right = sum(each.metres * each.learner.expected_accuracy() for each in wells)
        return right / (sum(each.metres for each in wells) or 1)

    def advice(self) -> str:
        if not (share := self.expected_accuracy()):
            return ""
        return trn(
            "Over {count} well, about {share:.0%} is likely right.",
            "Over all {count} wells, about {share:.0%} is likely right.",
            len(self.labellings),
            share=min(share, 0.99),
        )

    def _gain(self, well_id: str) -> float:
        """As it was first found for the well's present answers, so that an undo brings the same question back."""
        labelling = self.labellings[well_id]
        key = well_id, labelling.learner.answers
        if key not in self._gains:
            self._gains[key] = _metres_gained(labelling)
        return self._gains[key]

    def _asked_ever(self, project: Project) -> int:
        return sum(answer.asked for well_id in self.labellings for answer in project.well(well_id).answers)


def _same_curves(project: Project, labellings: Mapping[str, Labelling]) -> list[np.ndarray]:
    """Each well's logs, with a column for every curve that any of the wells uses."""
    by_well = [measures_of(project.well(well_id), each.settings) for well_id, each in labellings.items()]
    measures, found = list(dict.fromkeys(measure for own in by_well for measure in own)), []
    for own, labelling in zip(by_well, labellings.values(), strict=True):
        logs = np.full((len(labelling.logs), len(measures)), np.nan, np.float32)
        logs[:, [measures.index(measure) for measure in own]] = labelling.logs
        found.append(logs)
    return found


def _metres_gained(labelling: Labelling) -> float:
    """The metres that the next answer is likely to put right."""
    skips = len(list(takewhile(lambda told: told.label is None, reversed(labelling.learner.answers))))
    return labelling.metres * labelling.learner.expected_gain(1) * AFTER_SKIP**skips
