"""The analyses that the window, the command line and the report offer."""

from functools import cache
from importlib import import_module
from typing import Any

from fracstudio.analyses.base import Analysis

# Modules of this package, each with an ANALYSIS, in the order of the toolbar.
MODULES = ("lithology", "aperture", "petrophysics", "pay", "planes")


@cache
def analyses() -> dict[str, Analysis[Any, Any]]:
    found = (import_module(f"{__package__}.{name}").ANALYSIS for name in MODULES)
    return {analysis.key: analysis for analysis in found}
