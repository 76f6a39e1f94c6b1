"""What is known at single depths: the geologist's answers, picks, and where planes cut the well."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from fracstudio.kinds.handler import DepthMap, Description, Handler, depths_fact, stated, table_of
from fracstudio.kinds.marks import Beds, Mark, PickedDips, Placing, Pointers, Rank, Sinusoids, Tadpoles
from fracstudio.kinds.samples import SamplesHandler
from fracstudio.messages import listed, tr, trn
from fracstudio.model.lithology import Answer, rock_title
from fracstudio.model.picks import ANALYSIS_KEY, DIP_DIRECTION, STRIKE, PickList, Picks, pick_tables
from fracstudio.model.plane import Tadpole
from fracstudio.model.project import Project
from fracstudio.model.table import Column, Table
from fracstudio.model.well import Well

Answers = tuple[Answer, ...]
Dips = tuple[Tadpole, ...]


class AnswersHandler(Handler[Answers]):
    record, key, title, icon = Answer, "answers", tr("Answers"), "cursor-default-click-outline"
    grouped = True

    def draw(self, data: Answers, well: Well, project: Project) -> Iterator[Mark]:
        if any(answer.label for answer in data):
            placing = Placing(Rank.ANSWERS, 0.55)
            yield Pointers(
                key=(self.key, "", ""), title=self.title, source=data, beds=lambda: _beds(data), placing=placing
            )

    def table(self, data: Answers, well: Well) -> Table:
        top, base, codes, labels = _beds(data)
        return table_of(well, {"top": top, "base": base}, [Column("lithology", np.array(labels, dtype=object)[codes])])

    def describe(self, data: Answers, well: Well) -> Description:
        top, base, _, labels = _beds(data)
        facts = stated(depths_fact(np.r_[top, base], well), (tr("Classes"), listed(map(rock_title, labels))))
        return Description(self.title, trn("{count:,} answer", "{count:,} answers", len(top)), facts)

    def moved(self, data: Answers, to: DepthMap) -> Answers:
        return tuple(replace(answer, top=to.one(answer.top), base=to.one(answer.base)) for answer in data)


class PicksHandler(SamplesHandler[Picks]):
    record, key, title, icon = Picks, "picks", tr("Picks"), "mdi6.sine-wave"
    also_draws = ("samples",)

    def draw(self, data: Picks, well: Well, project: Project) -> Iterator[Mark]:
        """All of a well's tables share one track of tadpoles."""
        yield from super().draw(data, well, project)
        tables = pick_tables(well) or (data,)
        picks, placing = partial(PickList.of, well, tables), Placing(Rank.PICKS, 1.2, "picks")
        yield PickedDips(key=(self.key, "", ""), title=self.title, source=tables, picks=picks, placing=placing)
        if data is tables[0]:
            hole = (well.path, well.frame, well.preferred_curve("caliper"), well.preferred_curve("bit"))
            yield Sinusoids(
                key=(self.key, "", "sinusoids"),
                title=self.title,
                source=(tables, hole),
                picks=picks,
                well=well,
                stated_diameter=project.chosen(ANALYSIS_KEY, well).get("hole_diameter"),
            )

    def table(self, data: Picks, well: Well) -> Table:
        """With the file's own widths, so that a vein's thickness is not lost."""
        azimuth = Column("dip_direction", data.dip_direction.round(6), "deg", title=tr("Dip direction"))
        if not data.azimuth_is:
            azimuth = Column("azimuth", data.azimuth, "deg", title=tr("Azimuth"))
        columns = [
            Column("dip", data.dip, "deg", title=tr("Dip")),
            azimuth,
            Column("type", data.types, title=tr("Type")),
        ]
        for given in data.given.columns:
            columns.append(replace(data.table.get(given.name) or given, values=given.values))
        return super().table(replace(data, table=Table(tuple(columns))), well)

    def describe(self, data: Picks, well: Well) -> Description:
        azimuths = {DIP_DIRECTION: tr("Dip directions"), STRIKE: tr("Strikes, by the right-hand rule")}
        facts = stated(
            (tr("From"), data.source),
            depths_fact(data.depth, well),
            (tr("Types"), listed(sorted(set(data.types.tolist()) - {""}))),
            (tr("Azimuths"), azimuths.get(data.azimuth_is, tr("Not known to be dip directions or strikes"))),
            (tr("Apertures"), f"{data.aperture.count:,}" if data.aperture else ""),
        )
        title = data.name if data.source else tr("Picked by hand")
        return Description(title, trn("{count:,} pick", "{count:,} picks", len(data.depth)), facts)


class TadpolesHandler(Handler[Dips]):
    record, key, title, icon = Tadpole, "tadpoles", tr("Tadpoles"), "angle-acute"
    grouped = True

    def draw(self, data: Dips, well: Well, project: Project) -> Iterator[Mark]:
        placing = Placing(Rank.DIPS, 0.7, "planes")
        yield Tadpoles(key=(self.key, "", ""), title=self.title, source=data, tadpoles=data, placing=placing)

    def table(self, data: Dips, well: Well) -> Table:
        depth, dip, direction = np.array([(each.depth, each.dip, each.dip_direction) for each in data]).T
        names = Column("name", np.array([each.name for each in data], dtype=object))
        return table_of(
            well, {"depth": depth}, [Column("dip", dip, "deg"), Column("dip_direction", direction, "deg"), names]
        )

    def describe(self, data: Dips, well: Well) -> Description:
        facts = stated(depths_fact(np.array([each.depth for each in data]), well))
        return Description(self.title, trn("{count:,} dip", "{count:,} dips", len(data)), facts)

    def moved(self, data: Dips, to: DepthMap) -> Dips:
        return tuple(replace(each, depth=to.one(each.depth)) for each in data)


def _beds(answers: Answers) -> Beds:
    """A question that was skipped has no label, and is left out."""
    given = [answer for answer in answers if answer.label]
    top, base = np.array([(answer.top, answer.base) for answer in given]).reshape(-1, 2).T
    return Beds.labelled(top, base, (answer.label for answer in given))
