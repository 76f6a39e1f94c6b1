"""Importing files, and reading and writing projects and planes."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import fields
from pathlib import Path
from typing import Any

from fracstudio.analyses import fracture_sets, importing
from fracstudio.analyses.opening import open_project
from fracstudio.errors import InputError
from fracstudio.file_names import PathLike
from fracstudio.formats import store
from fracstudio.formats.options import ReadOptions
from fracstudio.formats.outputs import check_outputs, check_project_output, check_sources_kept
from fracstudio.messages import listed, tr
from fracstudio.model.catalog import Catalog
from fracstudio.model.project import Project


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
        raise InputError(
            tr("There is no correction {name}. They are: {names}.", name=name, names=listed(known, most=100))
        )
    return importing.import_files(paths, into, ReadOptions(**corrections))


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
