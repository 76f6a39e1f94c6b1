"""`fracstudio demo` with no window: the synthetic field's files, results and report, in a folder."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from fracstudio.cli.terminal import progress_bar, say
from fracstudio.errors import InputError
from fracstudio.progress import Progress

FOLDER = Path("fracstudio-demo")
PROJECT = "Synthetic demo.frac"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, metavar="DIR", help="Write the results here, and open no window.")


def run(args: Namespace) -> None:
    if args.output is None:
        say(["There is no display for the window, so the demo's analyses run without it."])
    folder = args.output or FOLDER
    with progress_bar("Demo") as progress:
        _write(folder, progress)
    say([f"The results are in {folder.resolve()}: start with report.pdf. All of it is synthetic."])


def _write(folder: Path, progress: Progress) -> None:
    from fracstudio.demo.field import demo_project
    from fracstudio.demo.files import write_inputs
    from fracstudio.demo.run import analysed
    from fracstudio.formats.export.results import file_stems, write_results
    from fracstudio.formats.project_file import ProjectFile
    from fracstudio.formats.store import save_project
    from fracstudio.report.document import write_report
    from fracstudio.report.options import ReportOptions

    field = demo_project()
    write_inputs(field, folder / "inputs")
    file = ProjectFile(folder / PROJECT)
    try:
        if file.refusal:
            raise InputError(file.refusal)
        project = analysed(field, progress.part(0, 0.7))
        save_project(project, file.path)
    finally:
        file.close()
    for subject, name in zip(project.subjects, file_stems(each.name for each in project.subjects), strict=True):
        write_results(subject, folder / "results" / name)
    write_report(project, folder / "report.pdf", progress.part(0.7, 1, "Report"), ReportOptions("Synthetic demo field"))
