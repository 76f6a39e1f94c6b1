"""The PDF report. Qt is imported only when one is asked for."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Literal

from fracstudio.api.arguments import Named, chosen_subjects
from fracstudio.file_names import PathLike, readable
from fracstudio.formats.outputs import check_outputs
from fracstudio.model.project import Project


def write_report(
    project: Project,
    path: PathLike,
    *,
    on: Named = None,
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

    path, chosen = Path(path), chosen_subjects(project.subjects, on) or ()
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
