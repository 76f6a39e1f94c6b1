"""The stage table, and how the stimulated volume depends on its method."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from fracstudio.algorithms.stages.stimulated import Method
from fracstudio.analyses.stages.figures import SIZE_FIGURES, Figures
from fracstudio.analyses.stages.settings import KEY
from fracstudio.formatting import moment
from fracstudio.lengths import FLUID_VOLUME, ROCK_VOLUME, Length
from fracstudio.messages import joined, tr
from fracstudio.model.table import Column, Page, Table

MAIN = Page(KEY, tr("Stages"), main=True)
SENSITIVITY = Page("stimulated volume", tr("Stimulated volume"))
METHOD = Page("method", tr("Method"))
Way = tuple[Method, float]
"""A method for the stimulated volume, and its length."""

# By name: the title, the unit and what it is.
COLUMNS = {
    "events": (tr("Events"), "", tr("Those that name the stage, or come between its start and the next stage's.")),
    "volume": (tr("Fluid volume"), FLUID_VOLUME, tr("The integral of the pump rate.")),
    "azimuth": (tr("Azimuth"), "°", tr("The events' long axis on the map, from 0 to 180.")),
    "length": (tr("Length"), "m", tr("From tip to tip.")),
    "wing_1": (tr("Wing 1"), "m", tr("Toward the azimuth: the distance that holds 95 % of that side's events.")),
    "wing_2": (tr("Wing 2"), "m", tr("Away from the azimuth.")),
    "height": (tr("Height"), "m", tr("From the lower tip to the upper.")),
    "growth_up": (tr("Growth up"), "m", tr("The height that holds 95 % of the events above the origin.")),
    "growth_down": (tr("Growth down"), "m", tr("The depth that holds 95 % of the events below the origin.")),
    "width": (tr("Width"), "m", tr("Across the azimuth.")),
    "azimuth_low": (tr("Azimuth from"), "°", tr("The lower end of the azimuth's 90 % interval.")),
    "azimuth_high": (tr("Azimuth to"), "°", tr("The upper end of the azimuth's 90 % interval.")),
    "events_during": (tr("Events during"), "", tr("Events while the stage was pumped.")),
    "events_after": (tr("Events after"), "", tr("Events after pumping stopped.")),
    "strays": (tr("Strays"), "", tr("Events far from the rest, or badly located. They count in no azimuth or size.")),
    "overlap": (tr("Overlap"), "%", tr("Its events in voxels that the well's stage before had reached.")),
    "stimulated_volume": (tr("Stimulated volume"), ROCK_VOLUME, tr("It depends greatly on its method and length.")),
    "diffusivity": (
        tr("Diffusivity"),
        "m²/s",
        tr("The apparent D of the front that holds 95 % of the events during pumping."),
    ),
    "max_magnitude": (tr("Largest magnitude"), "", ""),
    "moment": (tr("Moment"), "N m", tr("Summed, with the magnitudes taken as Mw.")),
    "moment_ratio": (tr("Moment over G V"), "", tr("The share of McGarr's bound, with G = 30 GPa.")),
    "mc": (tr("Mc"), "", tr("The magnitude of completeness.")),
    "b_value": (tr("b-value"), "", tr("By maximum likelihood, from Mc up.")),
    "b_error": (tr("Error of b"), "", tr("One standard deviation.")),
}
SHOWN_FIGURES = {"m": SIZE_FIGURES, ROCK_VOLUME: SIZE_FIGURES, FLUID_VOLUME: 4, "N m": 3, "%": 2}
"""By unit."""
ORIGINS = {True: tr("perforations"), False: tr("events' median")}


def stage_table(stages: Sequence[Figures], dated: bool) -> Table:
    """A row a stage. What is not resolved is blank, and the remarks say why."""
    records = [each.record for each in stages]
    figures = [
        Column(
            name,
            np.array([each.values.get(name, np.nan) for each in stages], float),
            unit,
            title=title,
            description=help,
            figures=SHOWN_FIGURES.get(unit, 0),
        )
        for name, (title, unit, help) in COLUMNS.items()
    ]
    texts = [
        _text(
            "origin",
            tr("Measured from"),
            [ORIGINS[each.record.is_from_perforations] if each.has_size else "" for each in stages],
        ),
        _text("start", tr("Start"), [moment(record.stage.start, dated) for record in records]),
        _text("end", tr("End"), [moment(record.end, dated) for record in records]),
        _text("remarks", tr("Remarks"), [joined(each.remarks) if each.remarks else "" for each in stages]),
    ]
    return Table((*_names(stages), *figures, *texts), page=MAIN, key=KEY)


def sensitivity_table(stages: Sequence[Figures], volumes: Sequence[Mapping[Way, float]], ways: Sequence[Way]) -> Table:
    columns = [
        replace(
            Column.titled(way_title(way), [own.get(way, np.nan) for own in volumes], ROCK_VOLUME, SIZE_FIGURES),
            name=way[0] if way[0] == "hull" else f"{way[0]}_{way[1]:g}_m",
        )
        for way in ways
    ]
    return Table((*_names(stages), *columns), page=SENSITIVITY, key="methods")


def way_title(way: Way) -> str:
    method, length = way
    return {
        "voxels": tr("Voxels of {length:.3g}", length=Length(length)),
        "tetrahedra": tr("Tetrahedra under {length:.3g}", length=Length(length)),
        "hull": tr("Convex hull"),
    }[method]


def well_of(stage: Figures) -> str:
    placed = stage.record.perforations
    return stage.record.stage.well or (placed.well.name if placed else "")


def _names(stages: Sequence[Figures]) -> list[Column]:
    numbers = [each.record.stage.number for each in stages]
    return [_text("well", tr("Well"), list(map(well_of, stages))), _text("stage", tr("Stage"), numbers)]


def _text(name: str, title: str, values: Sequence[str]) -> Column:
    return Column(name, np.array(values, object), title=title)
