"""`fracstudio batch`: a saved model or an analysis over a folder."""

from argparse import ArgumentError, ArgumentParser, Namespace
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from fracstudio.analyses.batch.run import SUMMARY, run_batch
from fracstudio.analyses.batch.task import Task
from fracstudio.analyses.registry import analyses
from fracstudio.cli.flags import add_output, add_settings, with_flags
from fracstudio.cli.read_flags import add_read_flags, read_options
from fracstudio.cli.terminal import progress_bar, say
from fracstudio.errors import InputError
from fracstudio.formats.model_file import load_model


def configure(parser: ArgumentParser) -> None:
    parser.epilog = "With --model or --analysis, --help also lists that analysis's settings."
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="A folder of logs or catalogs.")
    add_output(parser)
    _add_choice(parser, required=True)
    parser.add_argument("--jobs", type=int, default=-1, metavar="N", help="Files at a time. Default: one a core.")
    parser.add_argument("--scheduler", default="", metavar="ADDRESS", help="Run on this Dask scheduler's cluster.")
    if key := _chosen_analysis(parser.get_default("words")):
        add_settings(parser, analyses()[key].settings_type, skip={"model"})
    add_read_flags(parser)


def run(args: Namespace) -> int:
    if args.jobs < 1 and args.jobs != -1:
        raise InputError(f"--jobs must be at least 1, not {args.jobs}.")
    task = _task(args)
    flagged = with_flags(analyses()[task.analysis].settings_type(), args).to_values()  # refuses a bad value at once
    given = {name: value for name, value in flagged.items() if hasattr(args, f"set_{name}")}
    task = replace(task, settings={**task.settings, **given}, options=read_options(args))
    with progress_bar(analyses()[task.analysis].title) as progress:
        outcomes = run_batch(args.folder, args.output, task, args.jobs, args.scheduler, progress)
    counts = Counter(outcome.status for outcome in outcomes)
    say(f"{each.file}{each.name and f' ({each.name})'}: {each.status}. {each.finding}" for each in outcomes)
    say([f"{', '.join(f'{count} {status}' for status, count in counts.items())}. See {args.output / SUMMARY}"])
    if not counts["done"] + counts["unchanged"]:
        raise InputError("No file gave a result.")
    return 1 if counts["failed"] else 0


def _add_choice(parser: ArgumentParser, required: bool) -> None:
    choice = parser.add_mutually_exclusive_group(required=required)
    choice.add_argument("--model", type=Path, metavar="SAVED", help="A .fracmodel file to apply to each well.")
    choice.add_argument("--analysis", choices=analyses(), help="The analysis to run on each well or catalog.")


def _task(args: Namespace) -> Task:
    return Task.applying(load_model(args.model)) if args.model else Task(args.analysis)


def _chosen_analysis(words: Sequence[str]) -> str:
    """A first look at the command line, whose faults the full parse will report."""
    _add_choice(parser := ArgumentParser(add_help=False, exit_on_error=False), required=False)
    with suppress(ArgumentError, InputError):
        chosen, _ = parser.parse_known_args(words)
        return _task(chosen).analysis if chosen.model else chosen.analysis
    return ""
