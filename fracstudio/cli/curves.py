"""`fracstudio curves`: mend, calculate and rename curves, in the order of the flags, and write the logs as LAS."""

import shlex
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from fracstudio.analyses import freshness
from fracstudio.analyses.command import Command
from fracstudio.analyses.curve_names import rename_in_all
from fracstudio.analyses.mending import edits, formula, recipe
from fracstudio.analyses.mending.steps import Step
from fracstudio.analyses.running import Ran, first_few, named
from fracstudio.cli.flags import add_files, add_output, as_help
from fracstudio.cli.inputs import files_named, read_inputs
from fracstudio.cli.read_flags import add_read_flags
from fracstudio.cli.terminal import progress_bar, say, say_written
from fracstudio.errors import InputError
from fracstudio.formats import store
from fracstudio.formats.export import files
from fracstudio.formats.export.las import write_las
from fracstudio.formats.export.results import file_stems
from fracstudio.formats.outputs import check_folder, check_outputs, check_project_output
from fracstudio.messages import about, joined, listed, tr
from fracstudio.model.project import Project
from fracstudio.model.well import Well

Edit = Callable[[Project, Sequence[Well]], tuple[Project, list[str]]]
"""Gives the project after one flag's work on these wells, and what the user is told."""
_SWITCHES = {"yes": True, "true": True, "no": False, "false": False}


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_files(parser)
    add_output(parser)
    add("--on", action="append", metavar="WELL", help=tr("Work on this well only. It may be given several times."))
    add("--replace", action="store_true", help=tr("Write each mended curve in its import's place, under that name."))
    add("--project", type=Path, metavar="FILE", help=tr("Also save a project, which keeps the recipes."))
    group = parser.add_argument_group(tr("steps"), tr('They are done in order, as in --smooth "GR window=1".'))

    def add_step(key: str, metavar: str, text: str) -> None:
        # One list for all keeps their order.
        details = {"dest": "steps", "metavar": metavar, "help": as_help(text)}
        group.add_argument(f"--{key}", action="append", type=lambda typed: (key, typed), **details)  # type: ignore[arg-type]

    for key, step in recipe.STEPS.items():
        names = listed(spec.name for spec in step.specs() if not spec.hidden or spec.name == "ties")
        add_step(key, "CURVE", joined([step.help, tr("Settings: {names}.", names=names)]))
    add_step("formula", "TEXT", tr('Calculates a curve, as in "VSH = clip((GR - 30) / 90, 0, 1)".'))
    add_step("rename", "OLD=NEW", tr("Gives a curve another name."))
    add_read_flags(parser)


def run(args: Namespace) -> None:
    if not args.steps:
        raise InputError(tr("Say what to do, such as --despike GR."))
    steps = [_edit(key, typed) for key, typed in args.steps]
    check_folder(args.output)
    sources = list(files_named(Command(), args))
    if args.project:
        check_project_output(args.project)
    with progress_bar(tr("Curves")) as progress:
        inputs = read_inputs(Command(), args, progress.part(0, 0.4))
        project, notes = inputs.project, list(inputs.notes)
        logged = [well for well in project.wells if well.imported_curves]
        ids = [well.id for well in (named(logged, args.on) if args.on else logged)]
        paths = [args.output / f"{stem}.las" for stem in file_stems(project.well(id).name for id in ids)]
        check_outputs(paths, sources)
        for step in progress.part(0.4, 0.7).over(steps):
            project, said = step(project, [project.well(id) for id in ids])
            notes += said
        updated = freshness.update(project, ids)  # A later step may have mended what a formula reads.
        project, wells = updated.project, [updated.project.well(id) for id in ids]
        args.output.mkdir(parents=True, exist_ok=True)
        files.write_each(
            write_las, list(map(_replaced, wells)) if args.replace else wells, paths, progress.part(0.7, 1)
        )
    if args.project:
        args.project.parent.mkdir(parents=True, exist_ok=True)
        store.save_project(project, args.project)
    say([*notes, *first_few(updated.problems)])
    say_written([*paths, *filter(None, [args.project])])


def _edit(key: str, typed: str) -> Edit:
    """A flag that is wrong is refused here, before any file is read."""
    if key == "formula":
        formula.parse(formula.statement(typed).expression)
        return lambda project, wells: _told(project, edits.calculate(project, wells, typed))
    if key == "rename":
        old, is_pair, new = typed.partition("=")
        if not is_pair:
            raise InputError(tr("Write --rename OLD=NEW."))
        return lambda project, wells: (project.with_subjects(rename_in_all(wells, old.strip(), new)), [])
    try:
        curve, *words = shlex.split(typed)
    except ValueError:
        raise InputError(
            tr('Write --{step} "CURVE setting=value", and close every quotation mark.', step=key)
        ) from None
    switches = {spec.name for spec in recipe.STEPS[key].specs() if spec.type is bool}
    settings: dict[str, object] = {}
    for word in words:
        name, _, value = word.partition("=")
        name = name.replace("-", "_")
        settings[name] = _SWITCHES.get(value.lower(), value) if name in switches else value
    return partial(_mend, curve, recipe.new_step(key, settings))


def _mend(curve: str, step: Step, project: Project, wells: Sequence[Well]) -> tuple[Project, list[str]]:
    return _told(project, edits.mend(project, wells, curve, step))


def _told(project: Project, ran: Ran) -> tuple[Project, list[str]]:
    lines = [about(project.well(id).name, edits.account(results)) for id, results in edits.by_well(ran).items()]
    problems = [*(each.message for each in ran.left_out), *edits.warnings_of(ran)]
    return edits.applied(project, ran.results), [*lines, *first_few(problems)]


def _replaced(well: Well) -> Well:
    """As if the mended curves had been imported, so that whatever reads the file uses them."""
    stand_ins = {
        curve.id: well.in_use(curve).at(well.depth) for curve in well.curves if well.in_use(curve) is not curve
    }
    for mended in stand_ins.values():
        well = well.without_result(mended.result)
    curves = [
        replace(curve, values=new.values, depth=new.depth, description=new.description)
        if (new := stand_ins.get(curve.id))
        else curve
        for curve in well.curves
    ]
    return replace(well, curves=tuple(curves))
