"""The analyses that the window, the command line and the report offer."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any

from fracstudio.analyses.base import Analysis
from fracstudio.analyses.command import Command

# Modules of this package, in the order of the menus. Each has an ANALYSIS, whose key is its name with - for _.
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
    return {key: analysis_of(key) for key in analysis_keys()}


def analysis_keys() -> list[str]:
    return [name.replace("_", "-") for name in MODULES]


def analysis_of(key: str) -> Analysis[Any, Any]:
    """It loads no other analysis, which a command would only have to wait for."""
    return _module(key).ANALYSIS


def maker_of(key: str) -> Analysis[Any, Any] | None:
    """What made the results that name this analysis; None if this version does not have it."""
    return import_module(f"{__package__}.{CURVE_MAKERS[key]}").ANALYSIS if key in CURVE_MAKERS else analyses().get(key)


def command_of(key: str) -> Command:
    """The `COMMAND` of the analysis's module or, in a package, of its command.py. Most analyses need none."""
    module = _module(key)
    declaration = f"{module.__name__}.command"
    if hasattr(module, "__path__") and find_spec(declaration):
        module = import_module(declaration)
    return getattr(module, "COMMAND", Command())


def _module(key: str) -> ModuleType:
    return import_module(f"{__package__}.{key.replace('-', '_')}")
