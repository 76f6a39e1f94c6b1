"""`fracstudio pay`: learn from a table of tested layers, and classify the layers of another file."""

from argparse import ArgumentParser, Namespace
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from fracstudio.analyses.importing import is_nameless, merge
from fracstudio.analyses.pay import ANALYSIS, summary
from fracstudio.analyses.pay.labels import results_of
from fracstudio.analyses.pay.layers import Layers, is_bookkeeping
from fracstudio.analyses.pay.picking import has_depths, layer_tables
from fracstudio.cli.flags import add_output, add_settings, with_flags
from fracstudio.cli.read_flags import add_read_flags, read_options
from fracstudio.cli.terminal import progress_bar, say
from fracstudio.errors import InputError
from fracstudio.formats.export.tables import write_table
from fracstudio.formats.model_file import save_model
from fracstudio.formats.reading import Imported, ReadOptions, examine, read
from fracstudio.model import units
from fracstudio.model.logs import Intervals
from fracstudio.model.project import Project
from fracstudio.model.results import Note, Result, SavedModel
from fracstudio.model.table import Column, Table
from fracstudio.model.well import Well


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("table", type=Path, metavar="TABLE", help="The tested layers, one a row.")
    parser.add_argument("--label", required=True, metavar="COLUMN", help="TABLE's column of test results.")
    parser.add_argument(
        "--apply", type=Path, required=True, metavar="FILE", help="The layers to classify, or logs to pick them from."
    )
    parser.add_argument(
        "--logs", type=Path, nargs="+", default=[], metavar="LOGS", help="Logs for layers that have only depths."
    )
    parser.add_argument("--save-model", type=Path, metavar="FILE", help="Keep the model, for `fracstudio batch`.")
    add_output(parser)
    add_settings(parser, ANALYSIS.settings_type, skip=("model", "all_wells"))
    add_read_flags(parser)


def run(args: Namespace) -> None:
    options = read_options(args)
    applied, tested = _to_classify(args.apply, options), _tested(args.table, args.label, options)
    logs = [read(path, options) for path in args.logs]
    say(dict.fromkeys(note for imported in (tested, applied, *logs) for note in imported.notes))
    project = _gathered(applied, tested, logs)
    wells = project.wells[: len(applied.wells)]
    chosen = with_flags(ANALYSIS.defaults(project, wells[0]), args)
    with progress_bar(ANALYSIS.title) as progress:
        results = ANALYSIS.execute(project, wells[0], chosen, progress)
    results = tuple(result for result in results if any(well.id == result.subject for well in wells))
    say(dict.fromkeys(note.text for result in results for note in result.all(Note) if note.warning or not note.page))

    args.output.mkdir(parents=True, exist_ok=True)
    layers = _stacked([_layers(project.well(result.subject), result, wells[0].depth_unit) for result in results])
    if len(results) > 1 and not applied.wells[0].curves:
        layers = layers.take(_file_order(layers, args.apply, options))
    write_table(layers, args.output / "pay.csv")
    for name, page in (("summary", summary.PAGE), ("validation", "Validation")):
        firsts = (next((table for table in result.all(Table) if table.page == page), None) for result in results)
        if tables := [table for table in firsts if table]:
            write_table(_stacked(tables), args.output / f"{name}.csv")
    if args.save_model:
        if not (models := results[0].all(SavedModel)):
            raise InputError("The cut-offs method trains no model to save.")
        save_model(replace(models[0], name=f"Pay model of {args.table.stem}"), args.save_model)


def _as_layers(options: ReadOptions, **columns: str) -> ReadOptions:
    return replace(options, kind="layers", columns={**options.columns, **columns})


def _tested(path: Path, label: str, options: ReadOptions) -> Imported:
    imported = read(path, _as_layers(options, label=label))
    tables = [table for well in imported.wells for table in layer_tables(well)]
    for each in tables:
        each.table[label]  # Raises if there is no such column.
    if not any(any(results_of(each)) for each in tables):
        raise InputError(f"The column {label} of {path.name} holds no test result.")
    return imported


def _to_classify(path: Path, options: ReadOptions) -> Imported:
    """Logs, or else layers. Test results in the file are never read."""
    reading = examine(path, options)
    if any(meaning.kind == "logs" for meaning in reading.meanings):
        return read(path, options) if reading.problem else reading.imported
    return read(path, _as_layers(options, label=""))


def _gathered(applied: Imported, tested: Imported, logs: Sequence[Imported]) -> Project:
    """The wells to classify come first. Layers that have only depths get the logs of their well."""
    logged = [applied] * bool(applied.wells[0].curves) + list(logs)
    with_logs = Project()
    for imported in logged:
        with_logs = merge(with_logs, imported)

    def with_its_logs(well: Well) -> Well:
        attributes = [each for table in layer_tables(well) for each in Layers(well, table).attributes]
        if well.curves or any(not (each.is_text or is_bookkeeping(each)) for each in attributes):
            return well
        only = {well.name: with_logs.wells[0].name} if is_nameless(well) and len(with_logs.wells) == 1 else {}
        joined = next((w for w in merge(with_logs, Imported((well,)), only).wells if w not in with_logs.wells), well)
        return replace(joined, id=well.id)

    return Project(tuple(map(with_its_logs, (*applied.wells, *tested.wells))))


def _layers(well: Well, result: Result, unit: str) -> Table:
    """Layers with no depths have their row's number in the place of a top and a base."""
    (pay,) = result.all(Intervals)
    places = [Column("row", pay.top.astype(int))]
    if has_depths(well, pay):
        ends = {"top": pay.top, "base": pay.base}
        places = [Column(name, units.convert(at, well.depth_unit, unit), unit) for name, at in ends.items()]
    columns = sorted(pay.table.columns, key=lambda column: column.name not in ("pay", "score"))
    return Table((Column("well", np.full(len(pay.top), well.name, dtype=object)), *places, *columns))


def _stacked(tables: Sequence[Table]) -> Table:
    import pandas as pd

    return Table.from_frame(pd.concat([table.to_frame() for table in tables]))


def _file_order(layers: Table, path: Path, options: ReadOptions) -> np.ndarray:
    """Reading gathers each well's rows; this puts them back as they were."""
    places = defaultdict(list)
    whole = layer_tables(read(path, _as_layers(options, label="", well="")).wells[0])[0]
    for place, top in reversed(list(enumerate(whole.top.tolist()))):
        places[top].append(place)
    tops = layers.columns[1].values.tolist()
    return np.argsort([places[top].pop() if places[top] else len(tops) for top in tops], kind="stable")
