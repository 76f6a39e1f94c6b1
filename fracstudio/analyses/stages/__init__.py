"""Measure stages: a frac job's pumping, geometry and magnitudes, stage by stage."""

from fracstudio.analyses.stages.analysis import ANALYSIS

__all__ = ["ANALYSIS"]
