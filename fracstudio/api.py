"""The functions of `import fracstudio as fs`. Each takes plain names and keywords, and calls what the window calls."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from fracstudio.analyses import curve_names, fracture_sets, freshness, importing
from fracstudio.analyses.correlate import edits as top_edits
from fracstudio.analyses.fractures.traces import with_dips_following
from fracstudio.analyses.mending import edits, recipe
from fracstudio.analyses.opening import open_project
from fracstudio.analyses.registry import analyses
from fracstudio.analyses.running import first_few, named, run_on_all, with_facts_kept
from fracstudio.errors import InputError
from fracstudio.file_names import readable
from fracstudio.formats import store
from fracstudio.formats.options import ReadOptions
from fracstudio.formats.outputs import check_outputs, check_project_output, check_sources_kept
from fracstudio.messages import joined, listed, tr
from fracstudio.model.catalog import Catalog
from fracstudio.model.project import Project
from fracstudio.model.subject import Subject
from fracstudio.model.well import Well

if TYPE_CHECKING:
    import pandas as pd

PathLike = str | os.PathLike[str]
On = str | Subject | Iterable[str | Subject] | None


def import_files(paths: PathLike | Iterable[PathLike], into: Project | None = None, **corrections: Any) -> Project:
    """Join any mix of files and folders into a project, as the window's import does.

    Parameters
    ----------
    paths : path or list of paths
        Logs, tables, catalogs, stages and ``.fracmodel`` files, in any order, and folders of them.
    into : Project, optional
        The project to add to. Nothing in it is overwritten.
    **corrections
        Answers to the import's questions, for all these files, such as ``encoding="gb18030"`` or ``depth_unit="ft"``.

    Returns
    -------
    Project
        What was dropped, reordered or assumed is in the ``notes`` of each well and catalog.

    Raises
    ------
    InputError
        If a file can be read in more than one way, or one that was named cannot be read. A file in a folder that
        cannot be read is left out, with a warning.

    Examples
    --------
    >>> project = fs.import_files(["SYN-1.las", "SYN-2.las"])
    >>> fs.import_files("events.csv", into=project)
    <Project: 2 wells, 1 catalogs, 0 models>
    """
    known = [each.name for each in fields(ReadOptions)]
    for name in corrections.keys() - known:
        raise InputError(tr("There is no correction {name}. They are: {names}.", name=name, names=_all(known)))
    return importing.import_files(paths, into, ReadOptions(**corrections))


def run(project: Project, analysis: str, /, on: On = None, **settings: Any) -> Project:
    """Run an analysis on every well or catalog that it can run on.

    Parameters
    ----------
    project : Project
    analysis : str
        For wells, "petrophysics", "lithology", "aperture", "pay", "tight-rock", "fractures" or "correlate". For
        catalogs, "planes", "sets" or "stages".
    on : str, Well, Catalog or a list of them, optional
        The wells or catalogs that get a result. The others are still learnt from.
    **settings
        As the flags of ``fracstudio ANALYSIS --help``, with ``_`` for ``-``. They go before the settings that are
        kept in the project, and `update` uses them again. `rw`, `a`, `m` and `n`, for "petrophysics" and "pay", are
        kept for the whole field instead, so a value that was typed for a zone or a well still holds there.

    Returns
    -------
    Project
        A new one, with the results. A warning names each well or catalog that was left out, and says why.

    Raises
    ------
    InputError
        If the analysis, a setting or a name is unknown, or if nothing can be run.

    Examples
    --------
    >>> project = fs.import_files(["SYN-1.las", "SYN-2.las"])
    >>> project = fs.run(project, "petrophysics", on="SYN-2")
    >>> ["VSH_QL" in well.to_frame() for well in project.wells]
    [False, True]
    """
    if analysis not in analyses():
        raise InputError(tr("There is no analysis {name}. They are: {names}.", name=analysis, names=_all(analyses())))
    method = analyses()[analysis]
    subjects = _chosen(method.subjects(project), on)
    given = method.settings_type.accepted(analysis, settings, method.field_parameters)
    project, subjects, given = with_facts_kept(method, project, subjects, given)
    ran = run_on_all(method, project, subjects, given)
    _warn([each.message for each in ran.left_out])
    return method.apply(project, ran.results)


def update(project: Project, on: On = None) -> Project:
    """Make again every result that is out of date, after whatever it rests on.

    Parameters
    ----------
    project : Project
    on : str, Well, Catalog or a list of them, optional
        The wells or catalogs whose results are wanted. By default, all.

    Returns
    -------
    Project
        A result that cannot be made again stays as it was, and a warning says why.

    Examples
    --------
    >>> project = fs.run(fs.import_files("SYN-1.las"), "petrophysics")
    >>> fs.update(project) is project  # nothing is out of date
    True
    """
    chosen = _chosen(project.subjects, on)
    updated = freshness.update(project, None if chosen is None else {subject.id for subject in chosen})
    _warn(updated.problems)
    return with_dips_following(project, updated.project)


def mend(project: Project, step: str, curve: str, /, on: On = None, **settings: Any) -> Project:
    """Add a step to a curve's mended version, which the analyses then use. The import is not changed.

    Parameters
    ----------
    project : Project
    step : str
        "blank", "bridge", "despike", "smooth", "shift", "splice" or "normalise".
    curve : str
        Its name. In a well that has no such name, the curve of the same family is mended.
    on : str, Well or a list of them, optional
        By default, every well.
    **settings
        As ``fracstudio curves --help`` lists them. Depths are in each well's unit, and windows in metres.

    Returns
    -------
    Project
        A new one, in which GR mended is GR_ED. A warning names each well that was left out, and says why.

    Examples
    --------
    >>> project = fs.mend(fs.import_files("SYN-1.las"), "despike", "GR", threshold=4)
    >>> project.wells[0].preferred_curve("gr").name
    'GR_ED'
    """
    ran = edits.mend(project, _wells(project, on), curve, recipe.new_step(step, settings))
    _warn([each.message for each in ran.left_out])
    return edits.applied(project, ran.results)


def calculate(project: Project, formula: str, /, on: On = None, family: str = "") -> Project:
    """Make a curve from a formula.

    Parameters
    ----------
    project : Project
    formula : str
        ``NAME = expression``, or ``NAME [unit] = expression``. It replaces an earlier formula of that name.
    on : str, Well or a list of them, optional
        By default, every well.
    family : str, optional
        What the result measures, such as "vsh", or "none". By default its name decides.

    Returns
    -------
    Project
        A warning names each well that was left out, and each curve that the wells hold in different units.

    Examples
    --------
    >>> project = fs.calculate(fs.import_files("SYN-1.las"), "VSH = clip((GR - 30) / 90, 0, 1)")
    >>> project.wells[0].curve("VSH").unit
    'v/v'
    """
    ran = edits.calculate(project, _wells(project, on), formula, family)
    _warn([*(each.message for each in ran.left_out), *edits.warnings_of(ran)])
    return edits.applied(project, ran.results)


def rename_curve(project: Project, curve: str, name: str, /, on: On = None) -> Project:
    """Give a curve another name. It keeps its family, and the formulas that read it still do.

    Parameters
    ----------
    project : Project
    curve, name : str
        Its name now, and the new one.
    on : str, Well or a list of them, optional
        By default, every well that has the curve.

    Returns
    -------
    Project

    Examples
    --------
    >>> fs.rename_curve(fs.import_files("SYN-1.las"), "GR", "GAMMA").wells[0].preferred_curve("gr").name
    'GAMMA'
    """
    return project.with_subjects(curve_names.rename_in_all(_wells(project, on), curve, name))


def accept_tops(project: Project, on: On = None) -> Project:
    """Make tops of the proposals that are sure. Only then do they divide their wells into zones.

    Parameters
    ----------
    project : Project
        As ``fs.run(project, "correlate")`` returned it.
    on : str, Well or a list of them, optional
        The wells whose proposals are accepted. By default, all.

    Returns
    -------
    Project

    Raises
    ------
    InputError
        If the tops or the logs have changed since the proposals were made.

    Examples
    --------
    >>> project = fs.import_files(["SYN-1.las", "SYN-2.las"])
    >>> fs.accept_tops(project) is project  # nothing has been proposed
    True
    """
    wells = _wells(project, on)
    if top_edits.are_out_of_date(project, wells):
        raise InputError(tr("The proposed tops are out of date. Call fs.update first."))
    return top_edits.with_sure_accepted(project, wells)


def tops(project: Project) -> pd.DataFrame:
    """The picked and the proposed tops of all the wells.

    Parameters
    ----------
    project : Project

    Returns
    -------
    pandas.DataFrame
        With the columns well, top, depth (measured, in the well's unit), proposed (0 or 1) and agreement.
        Where the wells' units differ, a last column has each one's. A proposal is sure if its agreement is 0.8 or more.

    Examples
    --------
    >>> list(fs.tops(fs.import_files("SYN-1.las")))
    ['well', 'top', 'depth', 'proposed', 'agreement']
    """
    return top_edits.field_tops(project.wells or [Well("")]).to_frame()


def write_report(
    project: Project,
    path: PathLike,
    *,
    on: On = None,
    title: str | None = None,
    sections: Iterable[str] | None = None,
    zones: Iterable[str] | None = None,
    logo: PathLike | None = None,
    comments: str | None = None,
    comments_on: Mapping[str, str] | None = None,
    scale: int | None = None,
    paper: Literal["A4", "Letter", "A3"] | None = None,
    unit: Literal["", "m", "ft"] = "",
    tvd: bool = False,
    tvdss: bool = False,
    top: float | None = None,
    base: float | None = None,
    details: bool | None = None,
) -> int:
    """Write the PDF report. It needs no display, and must be called on the main thread.

    Parameters
    ----------
    project : Project
    path : path
        A name that ends in ``.pdf``.
    on : str, Well, Catalog or a list of them, optional
        The wells and catalogs to include. By default, all.
    title, sections, zones, logo, comments, comments_on, paper, details : optional
        As for `set_report`, but for this report alone. By default, as the project remembers them.
    scale : int, optional
        200 prints the whole logs, or the chosen zones or depths, at 1:200. By default, each well gets an overview,
        and its zones of interest at a readable scale.
    unit : {"m", "ft"}, optional
        Of every depth and length, in logs, tables, event plots and planes.
    tvd : bool
        Print logs against true vertical depth where there is a survey.
    tvdss : bool
        Print logs against true vertical depth below sea level where the elevation is known.
    top, base : float, optional
        The first and last depth to print.

    Returns
    -------
    int
        The number of pages.

    Examples
    --------
    >>> project = fs.import_files("SYN-1.las")
    >>> fs.write_report(project, "field.pdf", scale=200, top=2400, base=2440) > 1
    True
    """
    from fracstudio.report import document
    from fracstudio.report.options import chosen_options

    path, chosen = Path(path), _chosen(project.subjects, on) or ()
    check_outputs([path])
    options = chosen_options(
        project,
        title=title,
        sections=sections,
        zones=zones,
        logo=None if logo is None else os.fspath(logo),
        comments=comments,
        comments_on=comments_on,
        subjects=tuple(subject.id for subject in chosen),
        scale=scale,
        paper=paper,
        unit=unit,
        vertical=tvd,
        subsea=tvdss,
        top=top,
        base=base,
        details=details,
    )
    return document.write_report(project, path, options=replace(options, title=options.title or readable(path.stem)))


def set_report(
    project: Project,
    *,
    title: str | None = None,
    sections: Iterable[str] | None = None,
    zones: Iterable[str] | None = None,
    logo: PathLike | None = None,
    comments: str | None = None,
    comments_on: Mapping[str, str] | None = None,
    paper: Literal["A4", "Letter", "A3"] | None = None,
    details: bool | None = None,
) -> Project:
    """Have the project remember how its report is to look. What is not given stays as it was.

    Parameters
    ----------
    project : Project
    title : str, optional
        With none, a report has its file's name.
    sections : list of str, optional
        Any of summary, map, correlation, overview, zones, picks, events, stages, results and method.
    zones : list of str, optional
        The zones of interest. With none, they are where a well has pay, core or picks.
    logo : path, optional
        A PNG, JPEG or TIFF picture, which is copied into the project; "" for none.
    comments : str, optional
        Your own words, under the title.
    comments_on : dict, optional
        Your words on single wells and catalogs, by their names.
    paper : {"A4", "Letter", "A3"}, optional
    details : bool, optional
        Add the long tables and the methods' workings.

    Returns
    -------
    Project

    Examples
    --------
    >>> project = fs.set_report(fs.import_files("SYN-1.las"), sections=["summary"], comments="For the partners.")
    >>> fs.write_report(project, "summary.pdf")
    1
    """
    from fracstudio.report.options import chosen_options

    options = chosen_options(
        project,
        title=title,
        sections=sections,
        zones=zones,
        logo=None if logo is None else os.fspath(logo),
        comments=comments,
        comments_on=comments_on,
        paper=paper,
        details=details,
    )
    return options.keep(project)


def write_planes(catalog: Catalog, path: PathLike, crs: str = "") -> None:
    """Write a catalog's planes, but for the weak and the rejected ones.

    Parameters
    ----------
    catalog : Catalog
    path : path
        Its suffix names the format: ``.fab`` (FracMan), ``.dxf``, ``.ts`` (GOCAD TSurf), ``.vtk``, ``.csv`` or
        ``.xlsx``.
    crs : str, optional
        The map projection of the shapes, such as ``"EPSG:32611"``. By default it is the catalog's own, or the UTM zone
        of one in latitude and longitude.

    Examples
    --------
    >>> project = fs.run(fs.import_files("events.csv"), "planes")
    >>> fs.write_planes(project.catalogs[0], "planes.fab")
    """
    check_outputs([Path(path)])
    check_sources_kept([Path(path)], Project(catalogs=(catalog,)))
    fracture_sets.write_planes(catalog, Path(path), crs=crs or fracture_sets.default_crs(catalog))


def load_project(path: PathLike) -> Project:
    """Read a project that the window, a command or `save_project` has written. The file is not changed.

    Parameters
    ----------
    path : path
        A ``.frac`` file.

    Returns
    -------
    Project

    Examples
    --------
    >>> fs.save_project(fs.import_files("SYN-1.las"), "one.frac")
    >>> fs.load_project("one.frac").wells[0].name
    'SYN-1'
    """
    return open_project(Path(path))


def save_project(project: Project, path: PathLike) -> None:
    """Write a project that the window can open.

    Parameters
    ----------
    project : Project
    path : path
        A ``.frac`` file. An earlier project there is replaced, once the new one is whole. If it is the same
        project, the window's earlier versions of it are kept.

    Raises
    ------
    InputError
        If the file there is not a project, or is open in a window.

    Examples
    --------
    >>> fs.save_project(fs.import_files(["SYN-1.las", "core.csv"]), "field.frac")
    """
    check_project_output(Path(path))
    store.save_project(project, Path(path))


def _chosen(subjects: Sequence[Subject], on: On) -> list[Subject] | None:
    """A well that was taken from an earlier state of the project stands for the same well in this one."""
    if on is None:
        return None
    by_id, chosen = {subject.id: subject for subject in subjects}, []
    for each in [on] if isinstance(on, str | Subject) else on:
        if isinstance(each, Subject) and each.id in by_id:
            chosen.append(by_id[each.id])
        else:
            chosen += named(subjects, [each.name if isinstance(each, Subject) else str(each)])
    if not chosen:
        raise InputError(tr("on= names no well and no catalog. Leave it out to take them all."))
    return list(dict.fromkeys(chosen))


def _wells(project: Project, on: On) -> list[Well]:
    """Unless they are named, wells that have only a survey or samples are passed over."""
    logged = [well for well in project.wells if well.imported_curves] or project.wells
    return [project.well(each.id) for each in _chosen(project.wells, on) or logged]


def _all(names: Iterable[str]) -> str:
    return listed(names, most=100)


def _warn(problems: Sequence[str]) -> None:
    if problems:
        warnings.warn(joined(first_few(problems), "\n"), stacklevel=3)
