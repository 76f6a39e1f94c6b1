"""One run: the blind test on the picked wells, and the proposals that it rates."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from fracstudio.algorithms.correlation.blind_test import SURE, blind_test
from fracstudio.algorithms.correlation.carrying import Correlator
from fracstudio.analyses.correlate import pages
from fracstudio.analyses.correlate.settings import CorrelateSettings
from fracstudio.analyses.correlate.wells import FieldOfWells
from fracstudio.kinds.proposals import Proposal
from fracstudio.messages import tr
from fracstudio.model.project import Project
from fracstudio.model.record import Record
from fracstudio.model.results import Note
from fracstudio.model.well import Well
from fracstudio.model.zones import same_form
from fracstudio.progress import Progress

DECIMALS = 2


class Proposer:
    def __init__(
        self, field: Project, picked: Sequence[Well], origin: Well, settings: CorrelateSettings, progress: Progress
    ) -> None:
        self._field = FieldOfWells(field, picked, settings)
        self._numbers, self._origin = {well.id: number for number, well in enumerate(picked)}, origin.id
        boreholes = [self._field.borehole(well)[0] for well in progress.part(0, 0.1).over(picked)]
        self._correlator = Correlator(boreholes, settings.band)
        self._test = blind_test(self._correlator, progress.part(0.1, 1, tr("Leaving each picked well out in turn")))
        self._headline = pages.headline(self._test)
        self._details = tuple(pages.details(self._test, self._field.names, picked, self._correlator.band))

    def outputs_for(self, well: Well) -> tuple[Record, ...]:
        """The test's details are kept once, with the well that the run started on."""
        borehole, descent = self._field.borehole(well)
        carried = self._correlator.carry(borehole, self._numbers.get(well.id))
        depths, agreements = descent.measured(carried.depth), self._test.rated(carried)
        own, proposals = {same_form(top.name) for top in well.tops}, []
        for top in np.lexsort((self._correlator.above.sum(axis=0), np.round(depths, DECIMALS))):
            name, agreement = self._field.names[top], float(agreements[top])
            if np.isfinite(carried.depth[top]) and same_form(name) not in own:
                proposals.append(Proposal(name, _rounded(float(depths[top]), well), agreement, agreement >= SURE))
        details = self._details if well.id == self._origin else ()
        warnings = _warnings(well, bool(np.isfinite(borehole.logged[0])), bool(proposals))
        return (self._headline, *warnings, *details, *proposals, *pages.listing(well, proposals))


def _rounded(depth: float, well: Well) -> float:
    """Rounding must not take a proposal past a pick that it touches."""
    return next((top.depth for top in well.tops if abs(top.depth - depth) < 10**-DECIMALS), round(depth, DECIMALS))


def _warnings(well: Well, has_logs: bool, has_proposals: bool) -> Iterator[Note]:
    if well.tops or has_proposals:
        return
    if has_logs:
        yield Note(tr("No top is proposed: the logs do not reach the tops, or share no curve with the picks."), True)
    else:
        yield Note(tr("No top is proposed: the well has none of the curves that are matched."), True)
