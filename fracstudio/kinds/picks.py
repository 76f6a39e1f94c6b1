"""Planes that were picked on an image log or in oriented core."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from fracstudio.kinds.handler import Description, depths_fact, source_fact, stated
from fracstudio.kinds.marks import Mark, PickedDips, Placing, Points, Rank, Sinusoids
from fracstudio.kinds.samples import SamplesHandler
from fracstudio.messages import listed, tr, trn
from fracstudio.model.given_names import name_title
from fracstudio.model.picks import ANALYSIS_KEY, DIP_DIRECTION, STRIKE, PickList, Picks, pick_tables
from fracstudio.model.project import Project
from fracstudio.model.table import Column, Table
from fracstudio.model.well import Well


class PicksHandler(SamplesHandler[Picks]):
    record, key, title, icon = Picks, "picks", tr("Picks"), "mdi6.sine-wave"
    also_draws = ("samples",)

    def draw(self, data: Picks, well: Well, project: Project) -> Iterator[Mark]:
        """All of a well's tables share one track of tadpoles."""
        for mark in super().draw(data, well, project):  # An aperture shares its track with that of core.
            assert isinstance(mark, Points)
            title = tr("Picked {name}", name=mark.title)
            yield replace(mark, title=title, column=replace(mark.column, title=title))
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
            source_fact(data.source),
            depths_fact(data.depth, well),
            (tr("Types"), listed(map(name_title, sorted(set(data.types.tolist()) - {""})))),
            (tr("Azimuths"), azimuths.get(data.azimuth_is, tr("Not known to be dip directions or strikes"))),
            (tr("Apertures"), f"{data.aperture.count:,}" if data.aperture else ""),
        )
        title = data.name if data.source else tr("Picked by hand")
        return Description(title, trn("{count:,} pick", "{count:,} picks", len(data.depth)), facts)
