"""OPTICS in space and time. Importing this package loads only numpy; fitting loads numba."""

from fracstudio.algorithms.st_optics.estimator import STOPTICS, cut_labels

__all__ = ["STOPTICS", "cut_labels"]
