"""Fracture intensity, sets and porosity from the picks of an image log."""

from fracstudio.analyses.fractures.analysis import ANALYSIS

__all__ = ["ANALYSIS"]
