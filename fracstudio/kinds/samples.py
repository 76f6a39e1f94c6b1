"""Point measurements from core or an image log."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar, TypeVar

import numpy as np

from fracstudio.kinds.handler import DepthMap, Description, Handler, depths_fact, source_fact, stated, table_of
from fracstudio.kinds.marks import Mark, Points
from fracstudio.messages import listed, tr, trn
from fracstudio.model.given_names import name_title
from fracstudio.model.logs import Samples
from fracstudio.model.project import Project
from fracstudio.model.table import Table
from fracstudio.model.well import Well

AnySamples = TypeVar("AnySamples", bound=Samples)


class SamplesHandler(Handler[AnySamples]):
    record: ClassVar[type[Samples]] = Samples
    key, title, icon = "samples", tr("Samples"), "dots-vertical"

    def draw(self, data: AnySamples, well: Well, project: Project) -> Iterator[Mark]:
        for column in data.table.columns:
            if not column.is_label:
                key, title = ("samples", data.name, column.name), column.title or column.name
                yield Points(
                    key=key, title=title, family=column.family, source=data, column=column, samples=data, placing=None
                )

    def table(self, data: AnySamples, well: Well) -> Table:
        depths = {"depth": data.depth}
        if not np.array_equal(data.depth, data.original_depth):
            depths["original_depth"] = data.original_depth
        return table_of(well, depths, data.table.columns)

    def describe(self, data: AnySamples, well: Well) -> Description:
        facts = stated(
            source_fact(data.source), depths_fact(data.depth, well), (tr("Columns"), listed(data.table.names))
        )
        return Description(name_title(data.name), trn("{count:,} sample", "{count:,} samples", len(data.depth)), facts)

    def moved(self, data: AnySamples, to: DepthMap) -> AnySamples:
        original = to(data.original_depth) if to.is_conversion else data.original_depth
        return replace(data, depth=to(data.depth), original_depth=original)
