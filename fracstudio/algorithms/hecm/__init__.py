"""The hierarchical expert committee machine (HECM): regression from about a hundred samples, with a band."""

from fracstudio.algorithms.hecm.committee import HECMRegressor

__all__ = ["HECMRegressor"]
