"""Attitudes as a field notebook has them: a strike of N30E and a dip of 60SE."""

from __future__ import annotations

import re

import numpy as np

from fracstudio.formats import compass

POINTS = ("N", "NNE", "NE", "ENE", "E", "ESE", "SE", "SSE", "S", "SSW", "SW", "WSW", "W", "WNW", "NW", "NNW")
_NUMBER = r"(\d+(?:\.\d+)?)"


def _plain(cell: object) -> str:
    return re.sub(r"[\s°º]", "", str(cell)).upper().replace(",", ".")


def bearing(cell: object) -> float:
    """Degrees from north, of such as "N30E", "S 45° W", "N-S" or "120"; NaN of anything else."""
    text = _plain(cell)
    if re.fullmatch(rf"[NS]{_NUMBER}[EW]|{_NUMBER}", text):
        angle = compass.bearing(text)
        return np.nan if angle is None else angle
    return {"N-S": 0.0, "NS": 0.0, "E-W": 90.0, "EW": 90.0}.get(text, side(text))


def side(cell: object) -> float:
    """The point of the compass that is the whole cell or follows its number, in degrees."""
    point = _plain(cell).lstrip("0123456789.")
    return 22.5 * POINTS.index(point) if point in POINTS else np.nan


def dip_angle(cell: object) -> float:
    found = re.fullmatch(rf"{_NUMBER}[NESW]{{0,3}}", _plain(cell))
    return float(found[1]) if found else np.nan


def right_hand_strike(strike: np.ndarray, dip: np.ndarray, sides: np.ndarray) -> np.ndarray:
    """Whichever end of each strike has the dip on its right. NaN where the side is missing, or lies along it."""
    rightward = np.sin(np.radians(sides - strike))
    turned = np.where(np.abs(rightward) > 0.1, np.where(rightward > 0, strike, strike + 180) % 360, np.nan)
    return np.where((dip == 0) | (dip == 90), strike, turned)
