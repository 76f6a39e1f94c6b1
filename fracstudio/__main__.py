"""The `fracstudio` command: a named command, or else the window."""

import os
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from multiprocessing import freeze_support
from pathlib import Path

from fracstudio import child
from fracstudio.cli.main import COMMANDS, commands
from fracstudio.cli.main import main as run_command
from fracstudio.display import has_display
from fracstudio.version import VERSION


def main() -> int:
    # The matrices here are small: BLAS threads slow them, and take the window's core while they wait.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    freeze_support()
    match sys.argv[1:]:
        case [child.FLAG, *rest]:
            return child.run(rest)
        case ["demo"] if has_display():
            return _open_window([], demo=True)
        case [name, *_] if name in COMMANDS or name in commands():
            return run_command(sys.argv[1:])
    parser = _parser()
    files = parser.parse_args().files
    if absent := [path for path in files if not path.exists()]:
        parser.error(f"{absent[0]} is neither a file nor a command ({', '.join(commands())})")
    if not has_display():
        parser.error("there is no display for the window. The commands work without one: see --help")
    return _open_window(files, demo=False)


def _parser() -> ArgumentParser:
    listed = "\n".join(f"  {name:14}{summary}" for name, summary in commands().items())
    parser = ArgumentParser(
        "fracstudio",
        usage="fracstudio [PROJECT.frac | FILE ...]\n       fracstudio COMMAND ...",
        description="A workbench for tight, fractured reservoirs. With no command, it opens the window.",
        epilog=f"commands (each has its own --help):\n{listed}",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="a project to open, or files to import")
    parser.add_argument("--version", action="version", version=f"FracStudio {VERSION}")
    return parser


def _open_window(files: list[Path], demo: bool) -> int:
    from fracstudio.gui.app import run

    return run(files, demo)


if __name__ == "__main__":
    sys.exit(main())
