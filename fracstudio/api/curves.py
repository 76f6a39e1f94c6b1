"""Mending, calculating and renaming curves."""

from __future__ import annotations

from typing import Any

from fracstudio.analyses import curve_names
from fracstudio.analyses.mending import edits, recipe
from fracstudio.api.arguments import Named, chosen_wells, warn_of
from fracstudio.model.project import Project


def mend(project: Project, step: str, curve: str, /, on: Named = None, **settings: Any) -> Project:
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
    ran = edits.mend(project, chosen_wells(project, on), curve, recipe.new_step(step, settings))
    warn_of([each.message for each in ran.left_out])
    return edits.applied(project, ran.results)


def calculate(project: Project, formula: str, /, on: Named = None, family: str = "") -> Project:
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
    ran = edits.calculate(project, chosen_wells(project, on), formula, family)
    warn_of([*(each.message for each in ran.left_out), *edits.warnings_of(ran)])
    return edits.applied(project, ran.results)


def rename_curve(project: Project, curve: str, name: str, /, on: Named = None) -> Project:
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
    return project.with_subjects(curve_names.rename_in_all(chosen_wells(project, on), curve, name))
