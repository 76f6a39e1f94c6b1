"""The `fracstudio` command: a named command, or else the window."""

import gc
import os
import shutil
import sys
from argparse import ArgumentParser
from multiprocessing import freeze_support
from pathlib import Path

from fracstudio import child
from fracstudio.cli.main import commands, is_command
from fracstudio.cli.main import main as run_command
from fracstudio.cli.parser import columns, new_parser, wrapped
from fracstudio.cli.terminal import accept_any_text, say
from fracstudio.display import has_display
from fracstudio.home import can_write, home_path
from fracstudio.languages import VARIABLE, language
from fracstudio.messages import catalogue, listed, tr
from fracstudio.version import VERSION

NAME_WIDTH = 16


def main() -> int:
    # The matrices here are small: BLAS threads slow them, and take the window's core while they wait.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ[VARIABLE] = language()  # child processes keep to it, even after another is preferred
    freeze_support()
    accept_any_text()
    match sys.argv[1:]:
        case [child.FLAG, *rest]:
            return child.run(rest)
        case ["demo"] if has_display():
            return _open_window([], demo=True)
        case [name, *_] if is_command(name):
            return run_command(sys.argv[1:])
    parser = _parser()
    files = parser.parse_args().files
    if absent := [path for path in files if not path.exists()]:
        known = listed(commands(), len(commands()))
        parser.error(tr("{word} is neither a file nor a command ({commands})", word=absent[0], commands=known))
    if not has_display():
        parser.error(tr("there is no display for the window. The commands work without one: see --help"))
    return _open_window(files, demo=False)


def _parser() -> ArgumentParser:
    width, lines = max(shutil.get_terminal_size().columns - 2, 3 * NAME_WIDTH), []
    for name, summary in commands().items():
        first, *rest = wrapped(summary, width - NAME_WIDTH)
        lines += [f"  {name} ".ljust(NAME_WIDTH) + first, *(" " * NAME_WIDTH + line for line in rest)]
    indent = " " * columns(catalogue().gettext("usage: "))
    parser = new_parser(
        "fracstudio",
        usage=f"fracstudio [PROJECT.frac | FILE ...]\n{indent}fracstudio COMMAND ...",
        description=tr("A workbench for tight, fractured reservoirs. With no command, it opens the window."),
        epilog="\n".join([tr("commands (each has its own --help):"), *lines]),
    )
    parser.add_argument(
        "files", nargs="*", type=Path, metavar="FILE", help=tr("A project to open, or files to import.")
    )
    parser.add_argument("--version", action="version", version=f"FracStudio {VERSION}", help=tr("Show the version."))
    return parser


def _open_window(files: list[Path], demo: bool) -> int:
    # A new project is saved there from its first edit, so without it work would be lost.
    if not can_write(home_path()):
        text = tr(
            "The window needs to write to {folder}, and cannot. Set FRACSTUDIO_HOME to a folder that it can write to.",
            folder=home_path(),
        )
        say([f"fracstudio: {text}"])
        return 2
    gc.disable()  # The imports make no garbage, and the window collects for itself.
    from fracstudio.gui.app import run

    return run(files, demo)


if __name__ == "__main__":
    sys.exit(main())
