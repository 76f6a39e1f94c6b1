"""Quick look: shale volume, porosity, saturation and permeability from raw logs."""

from fracstudio.analyses.petrophysics.analysis import ANALYSIS

__all__ = ["ANALYSIS"]
