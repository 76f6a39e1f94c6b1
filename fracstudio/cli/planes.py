"""`fracstudio planes`: a catalog's fracture planes, as planes.csv and events.csv."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from fracstudio.analyses.planes import ANALYSIS, PlaneSettings
from fracstudio.cli.flags import add_output, add_settings, with_flags
from fracstudio.cli.read_flags import add_read_flags, read_options
from fracstudio.cli.terminal import progress_bar, say
from fracstudio.formats.export.results import write_results
from fracstudio.formats.reading import read_events
from fracstudio.model.plane import Plane
from fracstudio.model.project import Project
from fracstudio.model.results import Note

LISTED = 10


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("catalog", type=Path, metavar="CATALOG", help="The located events.")
    add_output(parser)
    add_settings(parser, PlaneSettings)
    add_read_flags(parser)


def run(args: Namespace) -> None:
    settings = with_flags(PlaneSettings(), args)
    catalog = read_events(args.catalog, **vars(read_options(args)) | {"kind": "events"})
    say(catalog.notes)
    project = Project(catalogs=(catalog,))
    with progress_bar(ANALYSIS.title) as progress:
        results = ANALYSIS.execute(project, catalog, settings, progress)
    catalog = ANALYSIS.apply(project, results).catalog(catalog.id)
    say(note.text for note in catalog.outputs(Note))
    say(_listing(catalog.planes))
    say(f"Wrote {path}" for path in write_results(catalog, args.output))


def _listing(planes: Sequence[Plane]) -> Iterator[str]:
    for plane in planes[:LISTED]:
        size = f"{plane.length:.4g} x {plane.height:.4g} m"
        remark = f"{plane.verdict}, suspect" if plane.suspect else plane.verdict
        attitude = f"{round(plane.strike) % 360:03}/{plane.dip:02.0f}"
        yield f"  {plane.name:<4} {attitude} {len(plane.members):>8,} events  {size:<22} {remark}"
    if len(planes) > LISTED:
        yield f"  and {len(planes) - LISTED:,} smaller"
