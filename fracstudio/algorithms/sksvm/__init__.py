"""Supervised k-means with local linear SVMs (Li, Shi, Li and Guo), and that paper's attribute reduction."""

from fracstudio.algorithms.sksvm.classifier import SkSVMClassifier

__all__ = ["SkSVMClassifier"]
