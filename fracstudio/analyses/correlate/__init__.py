"""Carry tops: the picks of some wells give proposals in the others."""

from fracstudio.analyses.correlate.analysis import CarryTops

ANALYSIS = CarryTops()
