"""The preview's row for each well in a file, or for its stages: where it goes in the project."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from PySide6.QtWidgets import QWidget

from fracstudio.analyses.importing import Entry
from fracstudio.analyses.importing.mechanisms import best_join
from fracstudio.analyses.importing.merging import MECHANISMS, STAGES, catalog_of_job
from fracstudio.analyses.importing.names import Register, is_nameless, near_names
from fracstudio.formats.interpret.joining import takes_unit_of
from fracstudio.formats.well_names import name_key
from fracstudio.gui import dialogs
from fracstudio.gui.importing.grid import Cell, Choice
from fracstudio.messages import tr
from fracstudio.model.project import Project
from fracstudio.model.well import Well

HEADINGS = (tr("In the file"), tr("Goes to"), "")
WIDTHS = (19, 42)
MOST_OFFERED = 5


class Destinations:
    """What is already in the project can be joined, and so can what the other files bring."""

    def __init__(
        self, parent: QWidget, project: Project, entries: Sequence[Entry], entry: Entry, changed: Callable[[], None]
    ) -> None:
        self._parent, self._project, self._entry, self._changed = parent, project, entry, changed
        others = [each for each in entries if each.ready and each is not entry]
        self._coming = [_as_sent(each, well) for each in others for well in each.wells]
        self._hosts = Register([*project.wells, *(each for each in self._coming if each.curves)])
        self._catalogs = [*project.catalogs, *(c for e in entries if e.ready for c in e.reading.imported.catalogs)]
        imported = entry.reading.imported
        self._rows = sorted(imported.wells, key=lambda well: well.name in entry.unmatched)
        self._of_catalogs = [self._stages_row] if imported.stages or imported.pumping else []
        if imported.mechanisms and (not imported.catalogs or len(self._catalogs) > 1):
            self._of_catalogs.append(self._mechanisms_row)
        self.count = 0 if entry.reading.problem else len(imported.wells) + len(self._of_catalogs)

    def row(self, number: int) -> list[Cell]:
        wells = len(self._rows)
        return self._well_row(self._rows[number]) if number < wells else self._of_catalogs[number - wells]()

    def borrowed_unit(self) -> str:
        """The depth unit that a file with none of its own takes from the wells that it joins, if all give the same."""
        wells = self._entry.wells
        hosts = map(self._host, wells)
        taken = {
            host.depth_unit if host and takes_unit_of(host, well) else ""
            for well, host in zip(wells, hosts, strict=True)
        }
        return taken.pop() if len(taken) == 1 else ""

    def _well_row(self, well: Well) -> list[Cell]:
        sent, host = _as_sent(self._entry, well), self._host(well)
        near = [] if host else self._near(sent)
        goal = Cell(tr("Joins {well}", well=host.name) if host else tr("New well: {well}", well=sent.name), "accent")
        hint = tr("Is it {well}?", well=near[0]) if near and not well.imported_curves else ""
        if host and takes_unit_of(host, well):
            hint = tr("Depths are taken as {unit}, like the well's", unit=host.depth_unit)
        if well.name in self._entry.left_out:
            goal, hint = Cell(tr("Left out"), "muted"), "" if host or well.imported_curves else tr("No such well here")
        return [
            Cell(tr("(no well named)") if is_nameless(well) else well.name, help=well.name),
            goal._replace(choices=partial(self._wells, well, near)),
            Cell(hint, "muted" if well.name in self._entry.left_out else "warning"),
        ]

    def _host(self, well: Well) -> Well | None:
        return self._hosts.host_of(_as_sent(self._entry, well))

    def _near(self, well: Well) -> list[str]:
        """The wells with logs whose name, or whose file's name, is like this one's."""
        logged = (each for each in self._coming if each.curves)
        wells, key = {each.name: each for each in (*self._project.wells, *logged)}, name_key(well.name)
        filed = [name for name, each in wells.items() if name_key(each.source)[: len(key)] == key]
        # Only these few are asked for their curves, which may have to be read from the project's file.
        alike = dict.fromkeys([*filed, *near_names(wells, well.name, most=4 * MOST_OFFERED)])
        return list(islice((name for name in alike if wells[name].imported_curves), MOST_OFFERED))

    def _wells(self, well: Well, near: list[str]) -> list[Choice]:
        def joins(names: Sequence[str]) -> list[Choice]:
            return [(tr("Join {well}", well=name), partial(self._send, well.name, name)) for name in names]

        others = {name_key(each.name): each.name for each in reversed([*self._project.wells, *self._coming])}
        rest = sorted(set(others.values()) - {*near, well.name}, key=str.casefold)
        choices = joins(near) + (joins(rest) if len(rest) <= 8 else [(tr("Join another well"), joins(rest))])
        choices += [("", None), (tr("Import as {well}", well=well.name), partial(self._send, well.name, ""))]
        choices.append((tr("Import under another name…"), partial(self._ask_name, well)))
        if self.count > 1:
            choices += [("", None), (tr("Leave out"), partial(self._leave_out, [well]))]
            choices.append((tr("Leave out every new well"), self._leave_out_new))
        if self._entry.left_out:
            choices.append((tr("Import every well"), self._take_all))
        return choices

    def _leave_out(self, wells: Sequence[Well]) -> None:
        self._entry.left_out.update(well.name for well in wells)
        self._changed()

    def _leave_out_new(self) -> None:
        self._leave_out([well for well in self._entry.wells if not self._host(well)])

    def _take_all(self) -> None:
        self._entry.left_out.clear()
        self._changed()

    def _ask_name(self, well: Well) -> None:
        if name := dialogs.ask_name(self._parent, tr("Import"), tr("Name of the well"), well.name):
            self._send(well.name, name)

    def _stages_row(self) -> list[Cell]:
        found = catalog_of_job(self._catalogs, self._entry.reading.imported)
        name = self._entry.into.get(STAGES) or (found.name if found else "")
        choices = [(each.name, partial(self._send, STAGES, each.name)) for each in self._catalogs]
        goal = (
            Cell(tr("Catalog {name}", name=name), "accent")
            if name
            else Cell(tr("No catalog has events at these times"), "warning")
        )
        what = tr("Pump curves") if self._entry.reading.imported.pumping else tr("Stages")
        return [Cell(what), goal._replace(choices=(lambda: choices) if choices else None), Cell("")]

    def _mechanisms_row(self) -> list[Cell]:
        found = self._entry.reading.imported.mechanisms[0]
        join = best_join(self._catalogs, found, self._entry.into.get(MECHANISMS))
        names = [each.name for each in self._catalogs if each.id != found.catalog_id]
        choices: list[Choice] = [(name, partial(self._send, MECHANISMS, name)) for name in names]
        goal, hint = Cell(tr("No catalog has these events"), "warning"), ""
        if found.catalog_id:
            goal = Cell(tr("A catalog of their own"), "accent")
            choices.append((tr("A catalog of their own"), partial(self._send, MECHANISMS, "")))
        if join:
            goal = Cell(tr("Catalog {name}", name=join.catalog.name), "accent")
            hint = tr("{joined:,} of {count:,} meet an event", joined=join.count, count=len(join.events))
        goal = goal._replace(choices=(lambda: choices) if choices else None)
        return [Cell(tr("Focal mechanisms")), goal, Cell(hint, "muted")]

    def _send(self, key: str, name: str) -> None:
        self._entry.into[key] = name
        self._entry.left_out.discard(key)
        self._changed()


def _as_sent(entry: Entry, well: Well) -> Well:
    name = entry.into.get(well.name)
    return replace(well, name=name, aliases=()) if name else well
