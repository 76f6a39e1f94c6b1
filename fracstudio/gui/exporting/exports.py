"""Asks what to export and where, and writes it as a job."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from fracstudio.analyses.fracture_sets import write_planes
from fracstudio.errors import InputError
from fracstudio.formats import model_file
from fracstudio.formats.export import files
from fracstudio.formats.export.las import write_las
from fracstudio.formats.export.meshes import no_planes
from fracstudio.formats.export.results import file_stems, result_files, write_results
from fracstudio.formats.export.tables import write_table
from fracstudio.formats.export.wells import tops_table, zones_table
from fracstudio.formats.outputs import check_model_output
from fracstudio.gui import dialogs
from fracstudio.gui.selection import names_of
from fracstudio.gui.workbench import Workbench
from fracstudio.gui.writing import claim_outputs, imported_files, start_writing, tell_written
from fracstudio.messages import tr, trn
from fracstudio.model import coordinates
from fracstudio.model.catalog import Catalog
from fracstudio.model.subject import Subject
from fracstudio.model.table import Table
from fracstudio.model.well import Well
from fracstudio.progress import Progress

PLANNING_SHARE = 0.1


class Plan(NamedTuple):
    """How a folder is to be filled."""

    replaced: list[Path]
    write: Callable[[Progress], object]


def export_logs(bench: Workbench) -> None:
    wells = bench.selection.wells
    if len(wells) != 1:
        _export_las_files(bench, wells)
    elif path := _ask_path(
        bench, tr("Export the logs of {name}", name=names_of(wells)), wells[0].name, files.LOG_FORMATS
    ):
        start_writing(bench, path, partial(files.write_logs, wells[0], path))


def export_all_logs(bench: Workbench) -> None:
    _export_las_files(bench, bench.project.wells)


def export_tops(bench: Workbench) -> None:
    _export_table(bench, tr("Export the tops"), "tops", partial(tops_table, bench.project.wells))


def export_zones(bench: Workbench) -> None:
    _export_table(bench, tr("Export the zones"), "zones", partial(zones_table, bench.project, bench.project.wells))


def _export_table(bench: Workbench, title: str, name: str, table: Callable[[], Table]) -> None:
    if path := _ask_path(bench, title, name, files.TABLE_FORMATS):
        start_writing(bench, path, lambda progress: write_table(table(), path, progress))


def export_events(bench: Workbench) -> None:
    catalog = _catalog(bench)
    title = tr("Export the events of {name}", name=names_of([catalog]))
    _export_catalog(bench, catalog, title, f"{catalog.name} events", files.EVENT_FORMATS, files.write_events)


def export_planes(bench: Workbench) -> None:
    catalog = _catalog(bench)
    if not catalog.reported_planes:
        raise no_planes(catalog)
    title = tr("Export the planes of {name}", name=names_of([catalog]))
    _export_catalog(bench, catalog, title, f"{catalog.name} planes", files.PLANE_FORMATS, write_planes)


def export_selected_results(bench: Workbench) -> None:
    _export_results(bench, bench.selection.subjects)


def export_results(bench: Workbench) -> None:
    _export_results(bench, bench.project.subjects)


def export_model(bench: Workbench) -> None:
    if not (models := {model.name: model for model in bench.project.models}):
        raise InputError(tr("There is no saved model yet. Predict aperture or classify pay first."))
    part = bench.selection.part
    name = part.name if part and part.name in models else next(iter(models))
    if len(models) > 1:
        name = dialogs.ask_choice(bench, tr("Export a model"), tr("Model"), list(models), name) or ""
    formats = {model_file.SUFFIX: tr("FracStudio model")}
    if name and (path := _ask_path(bench, tr("Export {name}", name=name), name, formats)):
        start_writing(
            bench,
            path,
            lambda _: model_file.save_model(models[name], path),
            check=lambda path: check_model_output(path, imported_files()),
        )


def has_results(subject: Subject) -> bool:
    """Results that are still in the project's file are not read for this."""
    return bool(subject.peek("results") or (isinstance(subject, Catalog) and subject.peek("planes")))


def _export_las_files(bench: Workbench, wells: Sequence[Well]) -> None:
    if not wells:
        raise InputError(tr("Import well logs first."))
    if not (folder := dialogs.ask_folder(bench, tr("Export the logs of {name} into", name=names_of(wells)))):
        return
    project = bench.project

    def plan(progress: Progress) -> Plan:
        if not (logged := [well for well in progress.over(wells) if well.imported_curves]):
            raise InputError(tr("Import well logs first."))
        paths = [folder / f"{stem}.las" for stem in file_stems(well.name for well in logged)]
        return Plan(claim_outputs(project, paths), partial(files.write_each, write_las, logged, paths))

    _fill_folder(bench, folder, plan)


def _export_results(bench: Workbench, chosen: Sequence[Subject]) -> None:
    if not (subjects := [subject for subject in chosen if has_results(subject)]):
        raise InputError(tr("There are no results yet. Run an analysis first."))
    if not (folder := dialogs.ask_folder(bench, tr("Export the results of {name} into", name=names_of(subjects)))):
        return
    project = bench.project

    def plan(progress: Progress) -> Plan:
        folders = [folder / stem for stem in file_stems(subject.name for subject in subjects)]
        pairs = progress.over([pair for pair in zip(subjects, folders, strict=True) if pair[1].exists()])
        paths = [own / name for subject, own in pairs for name in result_files(subject, field=subjects)]
        write = partial(write_results, field=subjects)
        return Plan(claim_outputs(project, paths), partial(files.write_each, write, subjects, folders))

    _fill_folder(bench, folder, plan)


def _fill_folder(bench: Workbench, folder: Path, plan: Callable[[Progress], Plan]) -> None:
    """One job writes, unless it finds files in the way. It then asks, and a second job writes."""

    def write_if_free(progress: Progress) -> Plan:
        planned = plan(progress.part(0, PLANNING_SHARE))
        if not planned.replaced:
            planned.write(progress.part(PLANNING_SHARE, 1))
        return planned

    def ask_if_not(planned: Plan) -> None:
        if not planned.replaced:
            tell_written(bench, folder)
        elif _may_replace(bench, planned.replaced):
            start_writing(bench, folder, planned.write)

    start_writing(bench, folder, write_if_free, done=ask_if_not)


def _ask_path(bench: Workbench, title: str, name: str, formats: Mapping[str, str]) -> Path | None:
    filters = ";;".join(f"{kind} (*{suffix})" for suffix, kind in formats.items())
    return dialogs.ask_save_path(bench, title, name, filters)


def _catalog(bench: Workbench) -> Catalog:
    if (catalog := bench.selection.catalog) is None:
        raise InputError(tr("Import an event catalog first."))
    return catalog


def _export_catalog(
    bench: Workbench, catalog: Catalog, title: str, name: str, formats: Mapping[str, str], write: Callable[..., None]
) -> None:
    if (path := _ask_path(bench, title, name, formats)) is None:
        return
    crs: str | None = ""
    if files.suffix_among(formats, path) not in files.TABLE_FORMATS and coordinates.is_on_earth(catalog.frame):
        usual = coordinates.usual_crs(catalog.xyz, catalog.frame)
        question = tr(
            "The map projection to write them in. {code} is {name}.", code=usual, name=coordinates.projected(usual).name
        )
        crs = dialogs.ask_text(bench, title, question, usual)
    if crs is not None:
        start_writing(bench, path, partial(write, catalog, path, crs=crs.strip()))


def _may_replace(bench: Workbench, paths: Sequence[Path]) -> bool:
    question = tr("{file} exists already.", file=paths[0])
    if len(paths) > 1:
        question = trn(
            "{file} and {count:,} more file exist already.",
            "{file} and {count:,} more files exist already.",
            len(paths) - 1,
            file=paths[0],
        )
    return dialogs.confirm(bench, question, tr("Replace"))
