"""Carry tops. The fit tests the method on the picked wells, and each well then gets its proposals."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from fracstudio.analyses.base import FittedAnalysis
from fracstudio.analyses.correlate.settings import KEY, CorrelateSettings, matched_curves
from fracstudio.analyses.inputs import Input, curve_inputs, of_well
from fracstudio.messages import tr
from fracstudio.model import units
from fracstudio.model.project import Project
from fracstudio.model.results import Result
from fracstudio.model.vertical import vertical_source
from fracstudio.model.well import Well
from fracstudio.progress import Progress

if TYPE_CHECKING:
    from fracstudio.analyses.correlate.proposing import Proposer


class CarryTops(FittedAnalysis[Well, CorrelateSettings, "Proposer"]):
    key, scope, icon = KEY, "wells", "transit-connection-horizontal"
    title = tr("Carry tops")
    gives = tr("from picked wells to the others")
    summary = tr("Proposes the tops that you have picked in some wells in all the others, by matching their logs.")
    settings_type = CorrelateSettings

    def missing(self, field: Project, subject: Well, settings: CorrelateSettings) -> str:
        if not any(map(has_tops, field.wells)):
            if any(well.zone_names for well in field.wells):
                return tr(
                    "Only tops are carried. Right-click a well in the Correlation panel to make tops of the zones."
                )
            return tr("Pick or import the tops of at least one well first.")
        if not _is_in_depth(subject):
            return tr("{well} is not logged by depth.", well=subject.name)
        if not any(any(matched_curves(field, well, settings)) for well in _picked(field)):
            return tr("No well with tops has a log to match. Import their logs, or choose the curves.")
        if len(field.wells) < 2:
            return tr("Import the logs of another well to carry the tops to.")
        return ""

    def inputs(self, field: Project, subject: Well, settings: CorrelateSettings) -> Iterator[Input]:
        yield from curve_inputs(subject, matched_curves(field, subject, settings))
        yield Input("tops", tr("Tops"), (subject.tops, subject.absent_tops))
        yield Input("position", tr("Position"), (subject.frame, vertical_source(subject)))

    def training(self, field: Project, subject: Well, settings: CorrelateSettings) -> Iterator[Input]:
        for well in _picked(field):
            yield from of_well(well, self.all_inputs(field, well, settings))

    def targets(self, field: Project, subject: Well, settings: CorrelateSettings) -> Iterator[Well]:
        return (well for well in field.wells if _is_in_depth(well) and (has_tops(well) or well.imported_curves))

    def fit(self, field: Project, subject: Well, settings: CorrelateSettings, progress: Progress) -> Proposer:
        from fracstudio.analyses.correlate.proposing import Proposer

        return Proposer(field, list(_picked(field)), subject, settings, progress)

    def predict(
        self, field: Project, subject: Well, settings: CorrelateSettings, progress: Progress, fitted: Proposer
    ) -> Result:
        return Result(tr("Carried tops"), subject.id, fitted.outputs_for(subject))


def has_tops(well: Well) -> bool:
    """Without reading the well from the project's file."""
    return any(not table for table, _ in well.zone_names)


def _picked(field: Project) -> Iterator[Well]:
    return (well for well in field.wells if has_tops(well) and _is_in_depth(well))


def _is_in_depth(well: Well) -> bool:
    """Logs may also be indexed by time."""
    return units.convertible(well.depth_unit or "m", "m")
