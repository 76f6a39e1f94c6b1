"""The command of every analysis: read any mix of files, run on each well or catalog, and write the results as CSV."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from fracstudio.analyses.base import Analysis, FittedAnalysis
from fracstudio.analyses.command import Command, Request
from fracstudio.analyses.registry import analysis_of, command_of
from fracstudio.analyses.running import LeftOut, first_few, nothing_ran, only_results_of, run_on_all, with_facts_kept
from fracstudio.cli.findings import findings
from fracstudio.cli.flags import add_files, add_output, add_settings, as_help, flag, given_settings
from fracstudio.cli.inputs import Inputs, files_named, read_inputs
from fracstudio.cli.read_flags import add_read_flags
from fracstudio.cli.row_order import in_file_order
from fracstudio.cli.terminal import progress_bar, say, say_written
from fracstudio.errors import InputError
from fracstudio.formats.export.results import Files, file_stems, result_files, write_files
from fracstudio.formats.model_file import SUFFIX, load_model, save_model
from fracstudio.formats.outputs import check_folder, check_model_output, check_outputs
from fracstudio.messages import joined, tr
from fracstudio.model.results import SavedModel
from fracstudio.model.subject import Subject
from fracstudio.model.well import Well
from fracstudio.progress import Progress

MODEL = "model"
"""The setting that names a saved model. A fitted analysis that has it gets --model and --save-model."""


def configure(parser: ArgumentParser) -> None:
    key, add = parser.get_default("command"), parser.add_argument
    analysis, command = analysis_of(key), command_of(key)
    add_files(parser)
    for files in command.file_flags:
        count = "+" if files.many else 1
        details: dict[str, Any] = {"metavar": files.metavar, "help": as_help(files.help)}
        add(flag(files.name), type=Path, nargs=count, action="extend", default=[], **details)
    for each in command.text_flags:
        add(flag(each.name), default=each.default, metavar=each.metavar, help=as_help(each.help))
    parser.set_defaults(model=None, save_model=None)
    if _saves_models(analysis):
        models = parser.add_mutually_exclusive_group().add_argument
        models("--model", type=Path, metavar="FILE", help=tr("Apply this saved model instead of training one."))
        text = tr("Save the trained model, as FILE{suffix} by custom.", suffix=SUFFIX)
        models("--save-model", type=Path, metavar="FILE", help=text)
    add_output(parser)
    skip = (*command.without, *([MODEL] if _saves_models(analysis) else []))
    add_settings(parser, analysis.settings_type, skip, analysis.field_parameters)
    add_read_flags(parser)


def run(args: Namespace) -> None:
    analysis, command = analysis_of(args.command), command_of(args.command)
    settings = given_settings(analysis.settings_type, args, analysis.field_parameters)
    sources = [*files_named(command, args), *([args.model] if args.model else [])]
    _check_outputs([f"{analysis.key}.csv", *command.writes], sources, args)
    with progress_bar(analysis.title) as progress:
        inputs = read_inputs(command, args, progress.part(0, 0.2))
        request = _request(command, inputs, settings, args)
        done, models, remarks = _run(analysis, command, request, args, progress.part(0.2, 1))
    if args.save_model and not models:
        raise InputError(tr("No model was trained, so there is none to save."))
    files = _files(command, done, inputs)
    _check_outputs(list(files), sources, args)  # Some of the names depend on the results.
    say(dict.fromkeys([*inputs.notes, *findings(done), *remarks]))
    say_written(path for path in write_files(files, args.output) if args.output / "details" not in path.parents)
    if args.save_model:
        args.save_model.parent.mkdir(parents=True, exist_ok=True)
        save_model(models[0], args.save_model)
        say_written([args.save_model])


def _saves_models(analysis: Analysis[Any, Any]) -> bool:
    return isinstance(analysis, FittedAnalysis) and any(spec.name == MODEL for spec in analysis.settings_type.specs())


def _check_outputs(names: Sequence[str], sources: Sequence[Path], args: Namespace) -> None:
    check_folder(args.output)
    outputs = [args.output / name for name in names]
    check_outputs(outputs, sources)
    if args.save_model:
        check_model_output(args.save_model, sources)
        if args.save_model.resolve() in [path.resolve() for path in outputs]:
            raise InputError(tr("{file} is a file of results. Give the model another name.", file=args.save_model))


def _request(command: Command, inputs: Inputs, settings: dict[str, Any], args: Namespace) -> Request:
    project = inputs.project
    if args.model:
        if teaching := [each.name for each in command.file_flags if each.role == "data" and getattr(args, each.name)]:
            raise InputError(tr("--model applies a saved model; it cannot go with {flag}.", flag=flag(teaching[0])))
        model = load_model(args.model)
        if model.analysis != args.command:
            text = tr("{file} is a model for fracstudio {command}.", file=args.model.name, command=model.analysis)
            raise InputError(text)
        # A model that was trained on the demo's wells is still applied to the files that the user names.
        project, settings = project.with_model(replace(model, synthetic=False)), {**settings, MODEL: model.name}
    flags = {each.name: getattr(args, each.name) for each in command.text_flags}
    return Request(project, inputs.subjects, settings, flags)


def _run(
    analysis: Analysis[Any, Any], command: Command, request: Request, args: Namespace, progress: Progress
) -> tuple[list[Subject], list[SavedModel], list[str]]:
    """The subjects with only this analysis's results, the models that it trained, and what else the user is told."""
    done, models, remarks, left_out = dict[str, Subject](), list[SavedModel](), list[str](), list[LeftOut]()
    for step in command.steps(request, progress):
        project, subjects, settings = with_facts_kept(analysis, step.project, step.subjects, step.settings)
        ran = run_on_all(analysis, project, subjects, settings, progress, or_fail=False)
        project = analysis.apply(project, ran.results)
        for result in ran.results:
            if result.analysis == analysis.key and (subject := project.find(result.subject)):
                done[subject.id] = only_results_of(subject, analysis.key)
                models += result.all(SavedModel)
        remarks += step.notes
        left_out += ran.left_out
    if not done:
        named_no_more = not (request.settings or any(getattr(args, each.name) for each in command.file_flags))
        raise InputError(joined([nothing_ran(analysis, left_out).message, command.advice if named_no_more else ""]))
    in_order = [done[each.id] for each in request.project.subjects if each.id in done]
    return in_order, models, [*remarks, *first_few([each.message for each in left_out])]


def _files(command: Command, done: Sequence[Subject], inputs: Inputs) -> Files:
    wells = [subject for subject in done if isinstance(subject, Well)]
    if not wells and len(done) > 1:
        # The rows of wells say whose they are, and can be stacked. Those of catalogs do not.
        folders = zip(file_stems(catalog.name for catalog in done), done, strict=True)
        return {f"{folder}/{name}": table for folder, each in folders for name, table in result_files(each).items()}
    files = command.tables(wells) if command.tables else result_files(*done)
    if command.row_by_row in files and inputs.tables:
        files[command.row_by_row] = in_file_order(files[command.row_by_row], inputs.tables)
    return files
