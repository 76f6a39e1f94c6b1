"""One run of questions over many wells. Each goes to the well where an answer should put most rock right."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import takewhile

from fracstudio.analyses.lithology.field import doubt
from fracstudio.analyses.lithology.labelling import DepthQuestion, Labelling
from fracstudio.analyses.lithology.labels import descriptions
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
    return sorted(wells, key=lambda well: -1 if (share := doubts[well.id]) is None else -share)[:MOST_WELLS]


class FieldLabelling:
    """The wells start from the field as it is when the run begins. `settings` are by the ids of the wells to ask in."""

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

    def asked(self, project: Project) -> int:
        """The questions that were answered or skipped in this run."""
        return max(self._asked_ever(project) - self._asked_before, 0)

    def follow(self, project: Project) -> None:
        """From now on, go by the answers that the wells have in this project."""
        for well_id, labelling in self.labellings.items():
            labelling.follow(project.well(well_id).answers)

    def question(self) -> tuple[str, DepthQuestion] | None:
        """The next question and the id of its well; None when every depth of every well has been asked."""
        for well_id in sorted(self.labellings, key=lambda each: -_gain(self.labellings[each])):
            if question := self.labellings[well_id].question():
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

    def _asked_ever(self, project: Project) -> int:
        return sum(answer.asked for well_id in self.labellings for answer in project.well(well_id).answers)


def _gain(labelling: Labelling) -> float:
    """The metres that the next answer is likely to put right."""
    skips = len(list(takewhile(lambda told: told.label is None, reversed(labelling.learner.answers))))
    return labelling.metres * labelling.learner.expected_gain(1) * AFTER_SKIP**skips
