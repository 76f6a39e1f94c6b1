"""The course of a well."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from fracstudio.formatting import length
from fracstudio.kinds.handler import DepthMap, Description, Handler, depths_fact, source_fact, stated, table_of
from fracstudio.kinds.marks import Mark
from fracstudio.messages import tr
from fracstudio.model.coordinates import north_of
from fracstudio.model.frame import Frame
from fracstudio.model.path import WellPath
from fracstudio.model.project import Project
from fracstudio.model.table import Column, Table
from fracstudio.model.well import Well


class PathHandler(Handler[WellPath]):
    record, key, title, icon = WellPath, "path", tr("Path"), "vector-curve"

    def draw(self, data: WellPath, well: Well, project: Project) -> Iterable[Mark]:
        """It has no track: it gives the depth axis its true vertical depths."""
        return ()

    def table(self, data: WellPath, well: Well) -> Table:
        east, north, up = data.xyz.T
        offsets = [Column(name, values, "m") for name, values in (("east", east), ("north", north), ("tvd", -up))]
        if well.frame.y_north:
            offsets.append(Column("north_reference", np.full(len(east), well.frame.y_north, object)))
        return table_of(well, {"md": data.md}, offsets, unit="m")

    def describe(self, data: WellPath, well: Well) -> Description:
        north = north_of(Frame(y_north=well.frame.y_north) if well.frame.y_north else well.frame).title
        facts = stated(
            source_fact(data.source), (tr("Azimuths from"), north), depths_fact(well.from_metres(data.md), well)
        )
        return Description(self.title, length(float(well.from_metres(data.md[-1])), well.depth_unit), facts)

    def moved(self, data: WellPath, to: DepthMap) -> WellPath:
        """It is in metres whatever the well's unit, and shifting the logs does not move the hole."""
        return data
