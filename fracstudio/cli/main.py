"""Finds the command, runs it, and turns an error in the user's input into one message."""

from collections.abc import Sequence
from importlib import import_module

from fracstudio.cli.parser import new_parser, parse
from fracstudio.cli.terminal import say
from fracstudio.errors import InputError, explain
from fracstudio.messages import tr

# Each is a module of this package with `configure(parser)` and `run(args)`. The module `analysis` serves all analyses.
COMMANDS = {
    "demo": tr("Open the synthetic demo, or write its files and results to a folder."),
    "report": tr("Write a project's PDF report."),
    "convert": tr("Convert logs or a catalog, or export its planes."),
    "curves": tr("Mend, calculate and rename curves."),
    "batch": tr("Apply a saved model or an analysis to a folder."),
}


def commands() -> dict[str, str]:
    """What each command does: one for each analysis, and those above."""
    from fracstudio.analyses.registry import analyses

    return {key: analysis.summary for key, analysis in analyses().items()} | COMMANDS


def is_command(word: str) -> bool:
    from fracstudio.analyses.registry import analysis_keys

    return word in COMMANDS or word in analysis_keys()


def main(argv: Sequence[str]) -> int:
    from fracstudio.analyses.registry import analysis_of

    name, *rest = argv
    command = import_module(f"{__package__}.{name if name in COMMANDS else 'analysis'}")
    parser = new_parser(f"fracstudio {name}", description=COMMANDS.get(name) or analysis_of(name).summary)
    parser.set_defaults(command=name, words=rest)
    command.configure(parser)
    try:
        return command.run(parse(parser, rest)) or 0
    except (InputError, OSError, MemoryError) as error:
        say([f"fracstudio: {explain(error)}"])
        return 2
    except KeyboardInterrupt:
        return 130
