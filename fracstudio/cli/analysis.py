"""The command of any analysis that has no module of its own here: read, run, and write the results as CSV."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from fracstudio.analyses.importing import merge
from fracstudio.analyses.registry import analyses
from fracstudio.cli.flags import add_output, add_settings, with_flags
from fracstudio.cli.read_flags import add_read_flags, read_options
from fracstudio.cli.terminal import progress_bar, say
from fracstudio.errors import InputError
from fracstudio.formats.export.results import write_results
from fracstudio.formats.reading import read
from fracstudio.model.project import Project
from fracstudio.model.results import Note


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="The logs of one well, or a catalog.")
    add_output(parser)
    add_settings(parser, analyses()[parser.get_default("command")].settings_type)
    add_read_flags(parser)


def run(args: Namespace) -> None:
    analysis = analyses()[args.command]
    project = merge(Project(), read(args.file, read_options(args)))
    subjects = [subject for subject in project.subjects if isinstance(subject, analysis.subject_type)]
    if len(subjects) != 1:
        raise InputError(f"{args.file.name} holds {len(subjects)} {analysis.subject_type.__name__.lower()}s, not one.")
    (subject,) = subjects
    say(subject.notes)
    with progress_bar(analysis.title) as progress:
        results = analysis.execute(project, subject, with_flags(analysis.defaults(project, subject), args), progress)
    for done in analysis.apply(project, results).subjects:
        say(note.text for note in done.outputs(Note) if not note.page)
        say(f"Wrote {path}" for path in write_results(done, args.output))
