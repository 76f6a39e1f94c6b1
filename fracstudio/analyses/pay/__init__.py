"""Classify pay: from tested layers and logs to a pay track and a pay summary."""

from fracstudio.analyses.pay.analysis import ANALYSIS

__all__ = ["ANALYSIS"]
