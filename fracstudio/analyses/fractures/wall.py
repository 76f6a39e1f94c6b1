"""The wall of a hole: from a sinusoid on its image to a true dip, and back."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from fracstudio.algorithms.sinusoids import Sinusoid, hole_axes, pole_of, traces_of
from fracstudio.analyses.bad_hole import hole_curves
from fracstudio.attitude import attitude_of, poles_of
from fracstudio.errors import InputError
from fracstudio.messages import tr
from fracstudio.model import units
from fracstudio.model.images import ImageLog, Reference
from fracstudio.model.picks import ANALYSIS_KEY, PickList
from fracstudio.model.project import Project
from fracstudio.model.vertical import hole_direction
from fracstudio.model.well import Well

TOWARD = {"north": np.array([0.0, 1.0, 0.0]), "high side": np.array([0.0, 0.0, 1.0])}
CALIPER_REACH = np.linspace(-0.5, 0.5, 7)
"""In metres. A caliper opens at a fracture, so its median over this stretch is taken."""
POSSIBLE_DIAMETERS = (1.0, 40.0)
"""In inches."""


@dataclass(frozen=True)
class Wall:
    well: Well
    stated_diameter: float | None = None
    """In mm. It goes before the caliper, and that before the bit size."""

    def radius(self, depth: np.ndarray) -> np.ndarray:
        """In the well's unit of depth; NaN where it is not known."""
        well = self.well
        if self.stated_diameter:
            return np.full(len(depth), well.from_metres(self.stated_diameter / 2000))
        inches, logs = np.full(len(depth), np.nan), hole_curves(well)
        near = depth[:, None] + well.from_metres(CALIPER_REACH)
        for curve in filter(None, map(logs.get, ("bit", "caliper"))):
            read = curve.at(near.ravel()).standard().reshape(near.shape)
            read = np.ma.masked_outside(np.nan_to_num(read), *POSSIBLE_DIAMETERS)
            inches = np.where(read.count(axis=1) > 0, np.ma.median(read, axis=1).filled(np.nan), inches)
        return well.from_metres(units.convert(inches, "in", "m")) / 2

    def traces(self, picks: PickList, reference: Reference) -> tuple[np.ndarray, np.ndarray]:
        """The amplitude and the deepest angle of each pick's sinusoid; NaN where it has none."""
        axes = hole_axes(hole_direction(self.well, picks.depth), TOWARD[reference])
        return traces_of(poles_of(picks.dip, picks.dip_direction), axes, self.radius(picks.depth))

    def true_dip(self, sinusoid: Sinusoid, reference: Reference) -> tuple[float, float]:
        """The dip and the dip direction of its plane. Raises `InputError` if the hole is not known well enough."""
        depth = np.array([sinusoid.depth])
        along, (radius,) = hole_direction(self.well, depth), self.radius(depth)
        if np.isnan(radius):
            raise InputError(tr("The hole's diameter is not known here. Give it in the settings of Fractures."))
        if np.isnan(along).any():
            raise InputError(tr("The survey does not reach this depth, so the true dip is not known."))
        (axes,) = hole_axes(along, TOWARD[reference])
        if np.isnan(axes).any():
            if reference == "north":
                raise InputError(tr("The hole runs north or south here, so an image from north gives no true dip."))
            raise InputError(tr("The image is unrolled from the high side, and a vertical hole has none."))
        return _attitude(sinusoid, axes, radius)

    def true_dips(self, sinusoids: Sequence[Sinusoid], reference: Reference) -> np.ndarray:
        """(n, 2): the dips and the dip directions; NaN where the hole is not known well enough."""
        depth = np.array([each.depth for each in sinusoids])
        axes, radius = hole_axes(hole_direction(self.well, depth), TOWARD[reference]), self.radius(depth)
        found = np.full((len(depth), 2), np.nan)
        for row in np.flatnonzero(np.isfinite(axes.sum(axis=(1, 2)) + radius)).tolist():
            found[row] = _attitude(sinusoids[row], axes[row], radius[row])
        return found


def wall_of(project: Project, well: Well) -> Wall:
    return Wall(well, project.chosen(ANALYSIS_KEY, well).get("hole_diameter"))


def lacking(project: Project, well: Well, image: ImageLog, depth: float) -> set[str]:
    """Which of "diameter", "reference" and "survey" are not known."""
    lacks = {
        "diameter": np.isnan(wall_of(project, well).radius(np.array([depth]))[0]),
        "reference": image.reference_assumed,
        "survey": not (well.path or project.chosen(ANALYSIS_KEY, well).get("vertical")),
    }
    return {key for key, is_lacking in lacks.items() if is_lacking}


def _attitude(sinusoid: Sinusoid, axes: np.ndarray, radius: float) -> tuple[float, float]:
    strike, dip = attitude_of(pole_of(sinusoid, axes, radius))
    return round(dip, 2), round(strike + 90, 2) % 360
