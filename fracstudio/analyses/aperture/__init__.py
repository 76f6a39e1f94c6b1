"""Fracture aperture, or any core property, from logs."""

from fracstudio.analyses.aperture.analysis import ANALYSIS
from fracstudio.analyses.aperture.settings import ApertureSettings

__all__ = ["ANALYSIS", "ApertureSettings"]
