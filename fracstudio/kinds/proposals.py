"""Tops that have been carried from other wells. They divide no well into zones until the user accepts them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from fracstudio.kinds.handler import DepthMap, Description, Handler, table_of
from fracstudio.kinds.marks import Beds, Blocks, Mark, Placing, Rank
from fracstudio.lengths import Length
from fracstudio.messages import tr, trn
from fracstudio.model.project import Project
from fracstudio.model.record import Record
from fracstudio.model.table import Column, Table
from fracstudio.model.well import Well
from fracstudio.model.zones import same_form


@dataclass(frozen=True, eq=False)
class Proposal(Record):
    name: str
    depth: float
    agreement: float
    """From 0 to 1: how far the picked wells agree on it, allowing for how well that foretold their own picks."""
    sure: bool = False


Proposals = tuple[Proposal, ...]


def pending(well: Well) -> Proposals:
    """The well's proposals that the user has not yet accepted, moved or turned down."""
    return _unanswered((each for result in well.results for each in result.all(Proposal)), well)


def _unanswered(proposals: Iterable[Proposal], well: Well) -> Proposals:
    answered = {same_form(name) for name in (*(top.name for top in well.tops), *well.absent_tops)}
    return tuple(each for each in proposals if same_form(each.name) not in answered)


def picks_and_proposals(well: Well, proposals: Proposals) -> Table:
    """The picks and the proposals together, from the top down. A pick has no agreement."""
    rows = [(top.name, top.depth, 0, np.nan) for top in well.tops]
    rows += [(each.name, each.depth, 1, each.agreement) for each in proposals]
    rows.sort(key=lambda row: row[1])
    depth, proposed, agreement = np.array([row[1:] for row in rows], float).reshape(-1, 3).T
    names = Column("top", np.array([row[0] for row in rows], dtype=object))
    others = [names, Column("proposed", proposed.astype(int)), Column("agreement", agreement)]
    return table_of(well, {"depth": depth}, others)


class ProposalsHandler(Handler[Proposals]):
    record, key, title, icon = Proposal, "proposals", tr("Proposed tops"), "format-align-top"
    grouped = True

    def as_edited(self, data: Proposals, well: Well) -> Proposals:
        return _unanswered(data, well)

    def draw(self, data: Proposals, well: Well, project: Project) -> Iterator[Mark]:
        """The zones that they would start, each down to the next top or the end of the logs."""
        if not (proposals := self.as_edited(data, well)):
            return
        tops = np.array([each.depth for each in proposals])
        logged = [curve.coverage.base for curve in well.imported_curves if curve.count]
        ends = np.sort([*tops, *(top.depth for top in well.tops), max([*logged, tops.max()])])
        bases = np.array([*tops[1:], np.inf]).clip(
            max=ends[np.searchsorted(ends, tops, "right").clip(max=len(ends) - 1)]
        )
        yield Blocks(
            key=(self.key, "", ""),
            title=self.title,
            source=(proposals, well.tops),
            beds=lambda: Beds.labelled(tops, bases, (each.name for each in proposals)),
            placing=Placing(Rank.ZONES, 0.3),
        )

    def table(self, data: Proposals, well: Well) -> Table:
        return picks_and_proposals(well, data)

    def describe(self, data: Proposals, well: Well) -> Description:
        proposals = self.as_edited(data, well)
        facts = tuple((each.name, in_words(each, well)) for each in proposals)
        return Description(self.title, trn("{count:,} to review", "{count:,} to review", len(proposals)), facts)

    def moved(self, data: Proposals, to: DepthMap) -> Proposals:
        return tuple(replace(each, depth=to.one(each.depth)) for each in data)


def in_words(proposal: Proposal, well: Well) -> str:
    depth = Length(proposal.depth, well.depth_unit)
    if proposal.sure:
        return tr("{depth:.1f}, sure (agreement {agreement:.2f})", depth=depth, agreement=proposal.agreement)
    return tr("{depth:.1f}, not sure (agreement {agreement:.2f})", depth=depth, agreement=proposal.agreement)
