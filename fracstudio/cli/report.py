"""`fracstudio report`: a project as a PDF."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from dataclasses import replace
from pathlib import Path

from fracstudio.analyses.opening import open_project
from fracstudio.analyses.running import named
from fracstudio.analyses.settings import names
from fracstudio.cli.terminal import progress_bar, say
from fracstudio.formats.outputs import check_outputs
from fracstudio.formats.store import save_project
from fracstudio.formatting import parse_number
from fracstudio.messages import listed, tr, trn
from fracstudio.report.options import PAPERS, SECTIONS, chosen_options


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("project", type=Path, metavar="PROJECT", help=tr("A .frac file."))
    add("-o", "--output", type=Path, required=True, metavar="FILE.pdf", help=tr("The report."))
    add("--title", help=tr("Default: the project's name."))
    add("--only", type=names, default=(), metavar="A,B", help=tr("The wells and catalogs to include. Default: all."))
    add("--sections", type=names, metavar="A,B", help=tr("Any of {names}. Default: all.", names=listed(SECTIONS)))
    add(
        "--zones",
        type=names,
        metavar="A,B",
        help=tr("The zones of interest. Default: where there is pay, core or picks."),
    )
    add("--logo", metavar="FILE", help=tr("A PNG, JPEG or TIFF picture for the first page."))
    add("--comments", metavar="TEXT", help=tr("Your own words, under the title."))
    add(
        "--comments-on",
        nargs=2,
        action="append",
        metavar=("NAME", "TEXT"),
        help=tr("Your words on one well or catalog."),
    )
    add("--scale", type=ratio, metavar="N", help=tr("Print the whole logs, or the chosen zones or depths, at 1:N."))
    add(
        "--unit",
        choices=("m", "ft"),
        default="",
        help=tr("Of every depth and length. Default: as the window shows them."),
    )
    add("--tvd", action="store_true", help=tr("Print logs against true vertical depth where there is a survey."))
    add("--tvdss", action="store_true", help=tr("Print logs against depth below sea level where that is known."))
    add("--top", metavar="DEPTH", help=tr("The first depth to print."))
    add("--base", metavar="DEPTH", help=tr("The last depth to print."))
    add("--details", action=BooleanOptionalAction, help=tr("Add the long tables and the methods' workings."))
    add("--paper", type=str.capitalize, choices=PAPERS, help=tr("Default: {value}.", value=PAPERS[0]))
    add(
        "--remember",
        action="store_true",
        help=tr("Keep the title, sections, zones, logo, comments and paper in the project."),
    )


def ratio(text: str) -> int:
    return int(text.removeprefix("1:"))


def run(args: Namespace) -> None:
    from fracstudio.report.document import write_report

    check_outputs([args.output], [args.project])
    top, base = (parse_number(text) if text else None for text in (args.top, args.base))
    project = open_project(args.project)
    options = chosen_options(
        project,
        title=args.title,
        sections=args.sections,
        zones=args.zones,
        logo=args.logo,
        comments=args.comments,
        comments_on=dict(args.comments_on or ()),
        subjects=tuple(subject.id for subject in named(project.subjects, args.only)),
        scale=args.scale,
        paper=args.paper,
        unit=args.unit,
        vertical=args.tvd,
        subsea=args.tvdss,
        top=top,
        base=base,
        details=args.details,
    )
    with progress_bar(tr("Report")) as progress:
        pages = write_report(project, args.output, progress, replace(options, title=options.title or args.project.stem))
    if args.remember and (remembering := options.keep(project)) is not project:
        save_project(remembering, args.project)
    say([trn("Wrote {file}: {count:,} page.", "Wrote {file}: {count:,} pages.", pages, file=args.output)])
