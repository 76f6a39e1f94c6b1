"""The settings of the fractures analysis."""

from __future__ import annotations

from dataclasses import dataclass

from fracstudio.analyses.settings import Settings, setting
from fracstudio.messages import tr
from fracstudio.model.given_names import name_title
from fracstudio.model.picks import pick_tables
from fracstudio.model.project import Project
from fracstudio.model.well import Well


def type_names(_field: Project, well: Well, _settings: Settings) -> dict[str, str]:
    names = {name for picks in pick_tables(well) for name in picks.types.tolist() if name}
    return {name: name_title(name) for name in sorted(names)}


def _natural_types(well: Well) -> set[str]:
    return {name for picks in pick_tables(well) for name in picks.types[picks.is_fracture].tolist() if name}


@dataclass(frozen=True, kw_only=True)
class FractureSettings(Settings):
    types: tuple[str, ...] = setting(
        (),
        tr("Types to count"),
        tr("With none chosen, natural fractures count. Bedding, induced fractures, veins and faults do not."),
        options=type_names,
        usual=_natural_types,
    )
    imaged_top: float | None = setting(
        None, tr("Imaged from"), tr("Where the picked image starts, if not where the data say."), is_depth=True
    )
    imaged_base: float | None = setting(
        None, tr("Imaged to"), tr("Where the picked image ends, if not where the data say."), is_depth=True
    )
    window: float = setting(
        2.0, tr("Window"), tr("The length of hole over which the curves count."), unit="m", low=0.2, high=1000
    )
    vertical: bool = setting(
        False, tr("Vertical hole"), tr("For a well with no survey: the hole is known to be vertical.")
    )
    hole_diameter: float | None = setting(
        None,
        tr("Hole diameter"),
        tr("For sinusoids on the image log, in place of the caliper or the bit size."),
        unit="mm",
        low=25,
        high=1020,
        advanced=True,
        shapes_result=False,
    )
    least_angle: float = setting(
        15.0,
        tr("Least angle"),
        tr("A fracture that lies closer than this to the hole is weighted as if it lay at this angle."),
        unit="deg",
        low=0.1,
        high=90,
        advanced=True,
    )
    sets: int | None = setting(
        None,
        tr("Number of sets"),
        tr("How many sets the fractures are grouped into."),
        low=1,
        high=8,
        advanced=True,
        fitted=True,
    )
    shared_sets: bool = setting(
        True,
        tr("Wells share their sets"),
        tr("Find the sets in all wells together. Turn it off for wells that lie in different structures."),
        advanced=True,
        fitted=True,
    )
