"""Where the planes of a catalog cut a well."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from fracstudio.kinds.handler import DepthMap, Description, Handler, depths_fact, stated, table_of
from fracstudio.kinds.marks import Mark, Placing, Rank, Tadpoles
from fracstudio.messages import tr, trn
from fracstudio.model.plane import Tadpole
from fracstudio.model.project import Project
from fracstudio.model.table import Column, Table
from fracstudio.model.well import Well

Dips = tuple[Tadpole, ...]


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
