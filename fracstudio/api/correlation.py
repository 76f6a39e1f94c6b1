"""The tops that were picked, and those that "correlate" has proposed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fracstudio.analyses.correlate import edits as top_edits
from fracstudio.api.arguments import Named, chosen_wells
from fracstudio.errors import InputError
from fracstudio.messages import tr
from fracstudio.model.project import Project
from fracstudio.model.well import Well

if TYPE_CHECKING:
    import pandas as pd


def accept_tops(project: Project, on: Named = None) -> Project:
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
    wells = chosen_wells(project, on)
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
