"""Finds the command, runs it, and turns an error in the user's input into one message."""

import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from importlib import import_module

from fracstudio.errors import InputError, explain

# Each is a module of this package with `configure(parser)` and `run(args)`.
COMMANDS = {
    "demo": "run all four analyses on the synthetic field",
    "planes": "find fracture planes in an event catalog",
    "lithology": "label a well from a few answers",
    "aperture": "predict fracture aperture, or any core property, from logs",
    "pay": "classify layers as pay or not",
    "report": "write a project's PDF report",
    "convert": "convert logs or a catalog to CSV, xlsx or LAS",
    "batch": "apply a saved model or an analysis to a folder",
}


def commands() -> dict[str, str]:
    """Those above, and one for each other analysis."""
    from fracstudio.analyses.registry import analyses

    others = {key: each.summary[0].lower() + each.summary[1:].rstrip(".") for key, each in analyses().items()}
    return COMMANDS | {key: summary for key, summary in others.items() if key not in COMMANDS}


def main(argv: Sequence[str]) -> int:
    name, *rest = argv
    command = import_module(f"{__package__}.{name if name in COMMANDS else 'analysis'}")
    summary = COMMANDS.get(name) or commands()[name]
    parser = ArgumentParser(f"fracstudio {name}", description=f"{summary[0].upper()}{summary[1:]}.")
    parser.set_defaults(command=name, words=rest)
    command.configure(parser)
    try:
        return command.run(parser.parse_args(rest)) or 0
    except (InputError, OSError, MemoryError) as error:
        print(f"fracstudio: {explain(error)}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
