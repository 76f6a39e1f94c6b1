"""Adds the dialog in which a catalog's stages and its pumps' clock are edited."""

from functools import partial

from fracstudio.analyses.stages.settings import KEY
from fracstudio.errors import InputError
from fracstudio.gui.workbench import Workbench
from fracstudio.messages import tr


def install(bench: Workbench) -> None:
    title, edit = tr("Stages and pump clock…"), partial(_edit, bench)
    help = tr("Add, change or remove the catalog's stages, and set the pumps' clock against the events'.")
    bench.add_action("edit", title, edit, key="edit_stages", icon="timeline-clock-outline", help=help)
    bench.settings_buttons[KEY].append((title, edit))


def _edit(bench: Workbench) -> None:
    from fracstudio.gui.stages.editor import StageEditor

    catalog = bench.selection.catalog
    if catalog is None or catalog.peek("time") is None:
        raise InputError(tr("Select a catalog whose events have times first."))
    StageEditor(bench, catalog).open()
