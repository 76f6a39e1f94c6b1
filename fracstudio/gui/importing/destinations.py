"""The preview's row for each well in a file, or for its stages: where it goes in the project."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QInputDialog, QWidget

from fracstudio.analyses import importing
from fracstudio.gui.importing.batch import Entry
from fracstudio.gui.importing.grid import Cell, Choice
from fracstudio.model.project import Project
from fracstudio.model.well import Well

HEADINGS = ("In the file", "Goes to", "")
WIDTHS = (19, 42)


class Destinations:
    """What is already in the project can be joined, and so can what the other files bring."""

    def __init__(
        self, parent: QWidget, project: Project, entries: Sequence[Entry], entry: Entry, changed: Callable[[], None]
    ) -> None:
        self._parent, self._project, self._entry, self._changed = parent, project, entry, changed
        others = [each for each in entries if each.ready and each is not entry]
        self._coming = [_as_sent(each, well) for each in others for well in each.reading.imported.wells]
        self._coming.sort(key=lambda well: not well.curves)
        self._catalogs = [*project.catalogs, *(c for e in entries if e.ready for c in e.reading.imported.catalogs)]
        imported = entry.reading.imported
        self.count = 0 if entry.reading.problem else len(imported.wells) + bool(imported.stages)

    def row(self, number: int) -> list[Cell]:
        wells = self._entry.reading.imported.wells
        return self._well_row(wells[number]) if number < len(wells) else self._stages_row()

    def _well_row(self, well: Well) -> list[Cell]:
        sent = _as_sent(self._entry, well)
        held = importing.same_well(self._project.wells, sent)
        host = held or (None if well.curves else importing.same_well(self._coming, sent))
        near = [] if host else importing.near_names(self._names(sent.name), sent.name)
        hint = f"Is it {near[0]}?" if near and not well.curves else ""
        return [
            Cell("(no well named)" if importing.is_nameless(well) else well.name, help=well.name),
            Cell(f"Joins {host.name}" if host else f"New well {sent.name}", "accent", partial(self._wells, well, near)),
            Cell(hint, "warning"),
        ]

    def _names(self, but: str) -> list[str]:
        return [name for name in dict.fromkeys(w.name for w in (*self._project.wells, *self._coming)) if name != but]

    def _wells(self, well: Well, near: list[str]) -> list[Choice]:
        def joins(names: Sequence[str]) -> list[Choice]:
            return [(f"Join {name}", partial(self._send, well.name, name)) for name in names]

        rest = sorted((name for name in self._names(well.name) if name not in near[:5]), key=str.casefold)
        own: list[Choice] = [(f"As {well.name}", partial(self._send, well.name, ""))]
        return [
            *joins(near[:5]),
            *own,
            ("Under another name…", partial(self._ask_name, well)),
            ("", None),
            *joins(rest),
        ]

    def _ask_name(self, well: Well) -> None:
        name, given = QInputDialog.getText(self._parent, "Import", "Name of the well", text=well.name)
        if given and name.strip():
            self._send(well.name, name.strip())

    def _stages_row(self) -> list[Cell]:
        found = importing.catalog_for(self._catalogs, self._entry.reading.imported.stages)
        name = self._entry.into.get(importing.STAGES) or (found.name if found else "")
        choices = [(each.name, partial(self._send, importing.STAGES, each.name)) for each in self._catalogs]
        goal = Cell(f"Catalog {name}", "accent") if name else Cell("No catalog has events at these times", "warning")
        return [Cell("Stages"), goal._replace(choices=(lambda: choices) if choices else None), Cell("")]

    def _send(self, key: str, name: str) -> None:
        self._entry.into[key] = name
        self._changed()


def _as_sent(entry: Entry, well: Well) -> Well:
    name = entry.into.get(well.name)
    return replace(well, name=name, aliases=()) if name else well
