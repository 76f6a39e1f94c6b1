"""Tops, and the zones by which the project divides a well."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from fracstudio.kinds.handler import DepthMap, Description, Handler, depths_fact, table_of
from fracstudio.kinds.marks import Beds, Blocks, Mark, Placing, Rank
from fracstudio.messages import tr, trn
from fracstudio.model.project import Project
from fracstudio.model.table import Column, Table
from fracstudio.model.well import Well
from fracstudio.model.zones import Top

Tops = tuple[Top, ...]


class TopsHandler(Handler[Tops]):
    record, key, title, icon = Top, "tops", tr("Tops"), "format-align-top"
    grouped, also_draws = True, ("zones",)

    def draw(self, data: Tops, well: Well, project: Project) -> Iterator[Mark]:
        return zone_marks(well, project)

    def table(self, data: Tops, well: Well) -> Table:
        names = Column("formation", np.array([top.name for top in data], dtype=object))
        return table_of(well, {"depth": np.array([top.depth for top in data])}, [names])

    def describe(self, data: Tops, well: Well) -> Description:
        facts = (depths_fact(np.array([top.depth for top in data]), well),)
        return Description(self.title, trn("{count:,} top", "{count:,} tops", len(data)), facts)

    def moved(self, data: Tops, to: DepthMap) -> Tops:
        return tuple(replace(top, depth=to.one(top.depth)) for top in data)


def zone_marks(well: Well, project: Project) -> Iterator[Mark]:
    """The zones that the analyses work by. The last top's zone has no end, and is drawn as far as the logs go."""
    spans = project.zones_of(well)
    logged = [curve.coverage.base for curve in well.imported_curves if curve.count]
    if not spans or not (logged or np.isfinite(spans[-1].base)):
        return
    rows = tuple((top, base if np.isfinite(base) else max(top, *logged), zone.name) for zone, top, base in spans)

    def beds() -> Beds:
        top, base, names = zip(*rows, strict=True)
        return Beds.labelled(np.array(top), np.array(base), names)

    yield Blocks(key=("zones", "", ""), title=tr("Zones"), source=rows, beds=beds, placing=Placing(Rank.ZONES, 0.3))
