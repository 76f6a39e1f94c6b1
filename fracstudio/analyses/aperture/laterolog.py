"""The dual-laterolog formula of Sibbit and Faivre: the usual estimate of aperture, and a baseline to beat."""

from collections import defaultdict

import numpy as np

from fracstudio.analyses.aperture.settings import ApertureSettings
from fracstudio.model import units
from fracstudio.model.families import laterolog_tool
from fracstudio.model.logs import Curve
from fracstudio.model.well import Well


def laterolog_curves(well: Well) -> list[Curve]:
    """The deep and the shallow curve of one laterolog tool; none if the well has no such pair.

    The formula rests on the difference between those two currents. Another shallow log differs for other reasons.
    """
    tools = defaultdict(list)
    for curve in well.logs_in_use:
        if curve.family in ("deep", "shallow") and units.convertible(curve.unit, "ohm.m"):
            tools[laterolog_tool(curve.family, curve.name, curve.description)].append(curve)
    tools.pop("", None)
    pairs = []
    for curves in tools.values():
        of_tool = Well(well.name, curves=tuple(curves), preferred=well.preferred)
        deep, shallow = of_tool.preferred_curve("deep"), of_tool.preferred_curve("shallow")
        if deep and shallow:
            pairs.append([deep, shallow])

    def merit(pair: list[Curve]) -> tuple[int, float]:
        return sum(curve.id in well.preferred.values() for curve in pair), min(c.coverage.thickness for c in pair)

    return max(pairs, key=merit, default=[])


def laterolog_aperture(well: Well, depth: np.ndarray, settings: ApertureSettings) -> np.ndarray:
    """In mm, for mud of 1 ohm.m if its resistivity is unknown. NaN without a deep and a shallow laterolog."""
    curves = laterolog_curves(well)
    if len(curves) < 2:
        return np.full(len(depth), np.nan)
    readings = (curve.at(depth).standard() for curve in curves)
    deep, shallow = (np.where(values > 0, values, np.nan) for values in readings)
    rock = settings.rock_resistivity or max(np.nanpercentile(curves[0].standard(), 95), 1e-4)
    steep = settings.steep_constant * (1 / shallow - 1 / deep)
    flat = settings.flat_constant * np.maximum(1 / deep - 1 / rock, 0)
    return (settings.mud_resistivity or 1.0) * np.where(deep <= shallow, flat, steep)
