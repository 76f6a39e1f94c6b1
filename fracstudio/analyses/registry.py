"""The analyses that the window, the command line and the report offer."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any

from fracstudio.analyses.base import Analysis
from fracstudio.analyses.command import Command

# Modules of this package, each with an ANALYSIS, in the order of the menus.
MODULES = (
    "lithology",
    "aperture",
    "petrophysics",
    "pay",
    "planes",
    "sets",
    "stages",
    "tight_rock",
    "fractures",
    "correlate",
)
# What makes single curves, by key. Their results have recipes and are updated, but they get no button or command.
CURVE_MAKERS = {"mend": "mending.recipe", "formula": "mending.calculator"}


@cache
def analyses() -> dict[str, Analysis[Any, Any]]:
    return {module.ANALYSIS.key: module.ANALYSIS for module in _modules()}


def maker_of(key: str) -> Analysis[Any, Any] | None:
    """What made the results that name this analysis; None if this version does not have it."""
    return import_module(f"{__package__}.{CURVE_MAKERS[key]}").ANALYSIS if key in CURVE_MAKERS else analyses().get(key)


def command_of(key: str) -> Command:
    """The `COMMAND` of the analysis's module or, in a package, of its command.py. Most analyses need none."""
    module = next(module for module in _modules() if module.ANALYSIS.key == key)
    declaration = f"{module.__name__}.command"
    if hasattr(module, "__path__") and find_spec(declaration):
        module = import_module(declaration)
    return getattr(module, "COMMAND", Command())


def _modules() -> list[ModuleType]:
    return [import_module(f"{__package__}.{name}") for name in MODULES]
