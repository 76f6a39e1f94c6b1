"""`fracstudio demo` with no window: the synthetic field's files, results and report, in a folder."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from fracstudio.cli.terminal import progress_bar, say
from fracstudio.messages import tr
from fracstudio.progress import Progress

FOLDER = Path("fracstudio-demo")
PROJECT, REPORT = "Synthetic demo.frac", "report.pdf"


def configure(parser: ArgumentParser) -> None:
    text = tr("Write the results here, and open no window.")
    parser.add_argument("-o", "--output", type=Path, metavar="DIR", help=text)


def run(args: Namespace) -> None:
    if args.output is None:
        say([tr("There is no display for the window, so the demo's analyses run without it.")])
    folder = args.output or FOLDER
    with progress_bar(tr("Demo")) as progress:
        _write(folder, progress)
    text = tr(
        "The results are in {folder}: start with {report}. All of it is synthetic.",
        folder=folder.resolve(),
        report=REPORT,
    )
    say([text])


def _write(folder: Path, progress: Progress) -> None:
    from fracstudio.demo.field import demo_field, demo_project
    from fracstudio.demo.files import write_inputs, write_tutorials
    from fracstudio.demo.run import analysed
    from fracstudio.formats.export.results import file_stems, write_results
    from fracstudio.formats.outputs import check_outputs
    from fracstudio.formats.reruns import save_rerun
    from fracstudio.report.document import write_report
    from fracstudio.report.options import ReportOptions

    check_outputs([folder / REPORT, *(folder / "results").rglob("*.csv")])
    field = demo_project()
    write_inputs(field, folder / "inputs")
    write_tutorials(demo_field(), folder / "tutorials")
    project = analysed(field, progress.part(0, 0.7))
    if note := save_rerun(project, folder / PROJECT).note:
        say([note])
    for subject, name in zip(project.subjects, file_stems(each.name for each in project.subjects), strict=True):
        write_results(subject, folder / "results" / name, field=project.wells)
    options = ReportOptions(tr("Synthetic demo field"))
    write_report(project, folder / REPORT, progress.part(0.7, 1, tr("Report")), options)
