"""What the user may choose when stages are measured."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from fracstudio.analyses.settings import Settings, setting
from fracstudio.messages import tr

KEY = "stages"
METHODS = {"voxels": tr("Voxels"), "tetrahedra": tr("Tetrahedra"), "hull": tr("Convex hull")}


@dataclass(frozen=True, kw_only=True)
class StageSettings(Settings):
    srv_method: Literal["voxels", "tetrahedra", "hull"] = setting(
        "voxels",
        tr("Stimulated volume"),
        tr("The cubes that hold events, the small tetrahedra between events, or the hull around them all."),
        titles=METHODS,
    )
    srv_length: float | None = setting(
        None,
        tr("Its length"),
        tr("A voxel's edge, or a tetrahedron's largest circumradius. Automatic is 25 m, or less for a small job."),
        unit="m",
        low=0.001,
        high=10_000,
    )
    mc: float | None = setting(
        None,
        tr("Completeness"),
        tr("The magnitude from which b is fitted. Automatic is each stage's fullest bin of 0.1, plus 0.2."),
        low=-12,
        high=9,
        advanced=True,
    )
    check_clocks: bool = setting(
        True,
        tr("Check the clocks"),
        tr("Untick it if you know that the events, the stages and the pumps keep one time, though they seem not to."),
        advanced=True,
    )
