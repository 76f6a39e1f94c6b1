"""What can be done to the selected picks, wherever they were selected."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtWidgets import QMenu

from fracstudio.analyses.fractures import edits
from fracstudio.gui import dialogs
from fracstudio.gui.widgets import literal
from fracstudio.gui.workbench import Workbench
from fracstudio.messages import shortened, tr, trn
from fracstudio.model.given_names import PICK_TYPES, name_title, stored_name
from fracstudio.model.picks import PickId, Picks
from fracstudio.model.well import Well

MOST_OFFERED = 20


def delete_selected(bench: Workbench) -> None:
    count = len(bench.selection.picks)
    _edit_selected(bench, trn("Delete {count:,} pick", "Delete {count:,} picks", count), edits.without_picks)
    bench.selection.select_picks(())


def retype_selected(bench: Workbench, pick_type: str) -> None:
    text = trn("Change the type of {count:,} pick", "Change the type of {count:,} picks", len(bench.selection.picks))
    _edit_selected(bench, text, partial(edits.changed, pick_type=pick_type))


def fill_type_menu(menu: QMenu, bench: Workbench, held: Iterable[str], chosen: Callable[[str], object]) -> None:
    """The types that the picks have already, the usual ones, and any other that the user types."""

    def ask() -> None:
        if typed := dialogs.ask_name(bench, tr("Type of pick"), tr("Type")):
            chosen(stored_name(typed))

    own = sorted(set(held) - {""})[:MOST_OFFERED]
    for name in dict.fromkeys([*own, *PICK_TYPES]):
        menu.addAction(literal(shortened(name_title(name))), partial(bench.attempt, partial(chosen, name)))
    menu.addAction(tr("Another…"), partial(bench.attempt, ask))


def say_what_azimuths_are(bench: Workbench, picks: Picks, azimuth_is: str) -> None:
    if azimuth_is != picks.azimuth_is:
        bench.document.edit(tr("Say what the azimuths are"), edits.with_azimuths_as(bench.project, picks, azimuth_is))


def _edit_selected(bench: Workbench, text: str, edit: Callable[[Well, tuple[PickId, ...]], Well]) -> None:
    ids, project = bench.selection.picks, bench.project
    wells = [project.well(well_id) for well_id in {each.well for each in ids} if project.find(well_id)]
    edited = [new for well in wells if (new := edit(well, ids)) is not well]
    if edited:
        bench.document.edit(text, project.with_subjects(edited))
