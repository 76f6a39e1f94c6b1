"""The minerals and fluids of the quick look's model, and what the logs read in each."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from fracstudio.analyses.petrophysics.minerals import (
    MINERALS,
    Mineral,
    minerals_of,
    usual_minerals,
    with_mineral,
    without_mineral,
)
from fracstudio.errors import InputError
from fracstudio.gui import dialogs
from fracstudio.gui.petrophysics.sheet import Cell, Row, SheetDialog
from fracstudio.gui.workbench import Workbench
from fracstudio.messages import shortened, tr
from fracstudio.model.choices import Values
from fracstudio.model.lithology import SPARE_COLORS, RockClass
from fracstudio.model.record import free_name
from fracstudio.model.zones import same_form
from fracstudio.plots import patterns

HINT = tr(
    "What each log reads in the pure mineral or fluid, for the whole field. Type over a value to change it; Delete "
    "forgets a tinted one. Then evaluate the wells again."
)
COLUMNS = ("used", "density", "neutron", "sonic", "pe", "pattern")
PATTERN_TITLES = {
    "solid": tr("Plain"),
    "sandstone": tr("Dots"),
    "shale": tr("Dashes"),
    "siltstone": tr("Dots and dashes"),
    "limestone": tr("Bricks"),
    "dolomite": tr("Slanted bricks"),
    "halite": tr("Squares"),
    "anhydrite": tr("Peaks"),
    "basement": tr("Crosses"),
}


class MineralTable(SheetDialog):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench, tr("Minerals"), HINT)
        self.add_button(tr("Add…"), self._ask_for_name)
        self.add_button(tr("Colour…"), self._ask_for_color)
        self.add_button(tr("Reset or remove"), self._remove).setToolTip(
            tr("A usual mineral gets its usual values back, and one that you have added goes.")
        )
        self.refresh()
        em = self.fontMetrics().height()
        self.resize(min(56 * em, bench.width()), min(27 * em, bench.height()))

    def show_sheet(self) -> None:
        project = self.bench.project
        typed = project.own_settings(MINERALS)
        self.sheet.show_rows([_row(mineral, typed.get(mineral.key, {})) for mineral in minerals_of(project)])

    def store(self, cells: list[tuple[Any, str]], value: Any) -> None:
        project = self.bench.project
        for key, name in cells:
            project = with_mineral(project, key, {name: value})
        self.bench.document.edit(tr("Change a mineral"), project)

    def add(self, title: str) -> None:
        project, title = self.bench.project, " ".join(title.split())
        minerals = minerals_of(project)
        if same_form(title) in {same_form(mineral.title) for mineral in minerals}:
            raise InputError(tr("There is a mineral named {name} already.", name=title))
        # The key names a column of exported logs, so it is plain whatever the title is.
        plain = "".join(letter for letter in title.lower() if letter.isascii() and letter.isalnum())
        key = free_name(plain or "mineral", (mineral.key for mineral in minerals))
        values = {"title": title, "color": SPARE_COLORS[len(minerals) % len(SPARE_COLORS)]}
        self.bench.document.edit(tr("Add the mineral {name}", name=title), with_mineral(project, key, values))
        place = next(place for place, row in enumerate(self.sheet.cells.rows) if row.key == key)
        self.sheet.setCurrentIndex(self.sheet.cells.index(place, COLUMNS.index("density")))
        self.sheet.setFocus()

    @property
    def _current(self) -> Mineral:
        if not (index := self.sheet.currentIndex()).isValid():
            raise InputError(tr("Select a mineral first."))
        return minerals_of(self.bench.project)[index.row()]

    def _ask_for_name(self) -> None:
        if title := dialogs.ask_name(self, tr("Add a mineral"), tr("Name")):
            self.add(title)

    def _ask_for_color(self) -> None:
        mineral = self._current
        if color := dialogs.ask_color(self, mineral.color, shortened(mineral.title)):
            self.store([(mineral.key, "color")], color)

    def _remove(self) -> None:
        mineral = self._current
        text = tr("Reset or remove {name}", name=mineral.title)
        self.bench.document.edit(text, without_mineral(self.bench.project, mineral.key))


def _row(mineral: Mineral, typed: Values) -> Row:
    specs = {spec.name: spec for spec in Mineral.specs()}
    specs["pattern"] = replace(
        specs["pattern"], label=tr("Pattern"), help=tr("On the volume track."), titles=PATTERN_TITLES
    )
    untyped = tr("usual") if any(usual.key == mineral.key for usual in usual_minerals()) else tr("assumed")
    cells = [
        Cell(specs[name], getattr(mineral, name), tr("typed") if name in typed else untyped, name in typed)
        for name in COLUMNS
    ]
    swatch = patterns.icon(RockClass(mineral.key, mineral.color, mineral.pattern))
    return Row(mineral.key, shortened(mineral.title), cells, ((tr("Mineral"), mineral.title),), icon=swatch)
