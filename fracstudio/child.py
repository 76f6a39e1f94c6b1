"""Running one of the package's modules in a child process, also from a frozen bundle."""

import sys
from collections.abc import Sequence
from importlib import import_module

FLAG = "--child"


def command(module: str, *arguments: str) -> list[str]:
    """The command line that calls `main(arguments)` of a module, such as "algorithms.precompile"."""
    program = [sys.executable] if getattr(sys, "frozen", False) else [sys.executable, "-P", "-m", "fracstudio"]
    return [*program, FLAG, module, *arguments]


def run(arguments: Sequence[str]) -> int:
    module, *rest = arguments
    return import_module(f"fracstudio.{module}").main(rest) or 0
