"""Running analyses, and keeping their results up to date."""

from __future__ import annotations

from typing import Any

from fracstudio.analyses import freshness
from fracstudio.analyses.fractures.traces import with_dips_following
from fracstudio.analyses.registry import analyses
from fracstudio.analyses.running import run_on_all, with_facts_kept
from fracstudio.api.arguments import Named, chosen_subjects, warn_of
from fracstudio.errors import InputError
from fracstudio.messages import listed, tr
from fracstudio.model.project import Project


def run(project: Project, analysis: str, /, on: Named = None, **settings: Any) -> Project:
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
        raise InputError(
            tr("There is no analysis {name}. They are: {names}.", name=analysis, names=listed(analyses(), most=100))
        )
    method = analyses()[analysis]
    subjects = chosen_subjects(method.subjects(project), on)
    given = method.settings_type.accepted(analysis, settings, method.field_parameters)
    project, subjects, given = with_facts_kept(method, project, subjects, given)
    ran = run_on_all(method, project, subjects, given)
    warn_of([each.message for each in ran.left_out])
    return method.apply(project, ran.results)


def update(project: Project, on: Named = None) -> Project:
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
    chosen = chosen_subjects(project.subjects, on)
    updated = freshness.update(project, None if chosen is None else {subject.id for subject in chosen})
    warn_of(updated.problems)
    return with_dips_following(project, updated.project)
