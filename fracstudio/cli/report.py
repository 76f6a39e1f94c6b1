"""`fracstudio report`: a project as a PDF."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from fracstudio.analyses.settings import names
from fracstudio.cli.terminal import progress_bar, say
from fracstudio.errors import InputError
from fracstudio.formats.store import load_project
from fracstudio.report.options import PAPERS, ReportOptions


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("project", type=Path, metavar="PROJECT", help="A .frac file.")
    add("-o", "--output", type=Path, required=True, metavar="FILE.pdf", help="The report.")
    add("--title", help="Default: the project's name.")
    add("--only", type=names, default=(), metavar="A,B", help="The wells and catalogs to include. Default: all.")
    add("--scale", type=ratio, metavar="N", help="Print logs at 1:N. Default: a round scale, two pages a well.")
    add("--unit", choices=("m", "ft"), default="", help="Of the depth axis. Default: each well's own.")
    add("--tvd", action="store_true", help="Print logs against true vertical depth where there is a survey.")
    add("--top", type=float, metavar="DEPTH", help="The first depth to print.")
    add("--base", type=float, metavar="DEPTH", help="The last depth to print.")
    add("--details", action="store_true", help="Add the long tables and the methods' workings.")
    add("--paper", type=str.capitalize, choices=PAPERS, default=PAPERS[0], help=f"Default: {PAPERS[0]}.")


def ratio(text: str) -> int:
    return int(text.removeprefix("1:"))


def run(args: Namespace) -> None:
    from fracstudio.report.document import write_report

    project = load_project(args.project)
    ids = {subject.name.casefold(): subject.id for subject in project.subjects}
    if unknown := [name for name in args.only if name.casefold() not in ids]:
        known = ", ".join(subject.name for subject in project.subjects)
        raise InputError(f"{args.project.name} has no {unknown[0]}. It has: {known}.")
    subjects = tuple(ids[name.casefold()] for name in args.only)
    title = args.title or args.project.stem
    depths = args.unit, args.tvd, args.top, args.base
    options = ReportOptions(title, subjects, args.scale, args.paper, *depths, args.details)
    with progress_bar("Report") as progress:
        pages = write_report(project, args.output, progress, options)
    say([f"Wrote {args.output}: {pages} pages."])
