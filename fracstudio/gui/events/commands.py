"""The commands that edit planes. Each is one undoable edit, and acts on the selection."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from fracstudio.analyses import plane_edits
from fracstudio.errors import InputError
from fracstudio.gui import dialogs
from fracstudio.gui.events.scene import Scene
from fracstudio.gui.events.support import start_test
from fracstudio.gui.events.time_bar import play
from fracstudio.gui.widgets import literal
from fracstudio.gui.workbench import Command
from fracstudio.messages import joined, tr, trn
from fracstudio.model.catalog import Catalog
from fracstudio.model.plane import Plane, Status
from fracstudio.plots.events.status_line import describe_plane

MOST_AT_ONCE = 50_000
"""In a catalog of more events, planes are refitted in a job."""
MOST_TOLD = 4
"""Planes whose fate the status line tells after an edit."""
Sequel = Callable[[list[Plane]], None]
"""What follows an edit, given the planes that it made or changed."""


class PlaneCommands(QObject):
    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.scene, self._bench = scene, scene.bench
        self.menu = self._bench.menus["edit"].addMenu(tr("&Planes"))
        self.view_menu = QMenu(tr("&Events"), self._bench)
        self._bench.menus["view"].insertMenu(self._bench.menus["view"].actions()[0], self.view_menu)
        self.action(self.view_menu, tr("Play"), partial(play, scene), "play", "Space", tr("Play through time"))
        add = partial(self.action, self.menu)
        self.accept = add(
            tr("Accept"), lambda: self._judge("accepted"), "check", "A", tr("Keep it through every new run")
        )
        self.reject = add(
            tr("Reject"), lambda: self._judge("rejected"), "close", "R", tr("Leave it out of views and exports")
        )
        self.rename = add(tr("Rename…"), self._ask_name, "rename-box", "F2", tr("Give the plane another name"))
        self.merge = add(tr("Merge"), self._merge, "call-merge", "J", tr("Fit one plane through the selected ones"))
        self.split = add(tr("Split"), self._split, "call-split", "X", tr("Part it into the two planes that fit best"))
        self.delete = add(tr("Delete"), self._delete, "delete-outline", "Del", tr("Remove the plane; its events stay"))
        self.on_planes = self.menu.actions()
        self.support = add(
            tr("Test support"),
            self._test_support,
            "repeat",
            "",
            tr("See how often reruns find the planes as they are now"),
        )
        self.menu.addSeparator()
        self.new = add(
            tr("New plane"), self._new, "shape-polygon-plus", "N", tr("Fit a plane through the lassoed events")
        )
        self.add = add(tr("Add"), self._add, "plus", "I", tr("Put the lassoed events into the selected plane"))
        self.remove = add(tr("Remove"), self._remove, "minus", "O", tr("Take the lassoed events out of their planes"))
        self.on_events = [self.new, self.add, self.remove]
        for edit in (*self.on_planes, *self.on_events):
            edit.setAutoRepeat(False)  # A key that is held would edit again, or take a judgement back.
        self.clear = add(
            tr("Select none"), self._clear, "selection-off", "Esc", tr("Let go of the events, then the planes")
        )
        self.menu.addSeparator()
        self.previous = add(
            tr("Previous"), lambda: self._step(-1), "chevron-left", "PgUp", tr("Select the plane before")
        )
        self.next = add(tr("Next"), lambda: self._step(1), "chevron-right", "PgDown", tr("Select the next plane"))
        scene.menu_wanted.connect(self._offer)
        scene.changed.connect(self._enable)
        self._enable()

    def action(self, menu: QMenu, text: str, command: Command, icon: str, key: str, help: str) -> QAction:
        """An action whose key works only in the panels about events."""
        action = self._bench.add_action(menu, text, command, icon=icon, shortcut=key, help=help)
        action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        return action

    def rename_plane(self, plane: Plane, name: str) -> None:
        if name != plane.name:
            self._edit(tr("Rename {name}", name=plane.name), plane_edits.rename, plane.id, name)

    @property
    def _ids(self) -> tuple[str, ...]:
        return self._bench.selection.plane_ids

    @property
    def _planes(self) -> list[Plane]:
        catalog = self.scene.catalog
        return [plane for plane in catalog.planes if plane.id in self._ids] if catalog else []

    @property
    def _names(self) -> str:
        planes = self._planes
        return planes[0].name if len(planes) == 1 else trn("{count:,} plane", "{count:,} planes", len(planes))

    def _offer(self, at: QPoint) -> None:
        self.menu.popup(at)

    def _enable(self) -> None:
        count, lassoed = len(self._planes), self.scene.lassoed is not None
        for action in (self.accept, self.reject, self.delete):
            action.setEnabled(count > 0)
        for action in (self.rename, self.split):
            action.setEnabled(count == 1)
        self.support.setEnabled(bool(self.scene.catalog and self.scene.catalog.planes))
        self.merge.setEnabled(count > 1)
        self.new.setEnabled(lassoed)
        self.add.setEnabled(lassoed and count == 1)
        self.remove.setEnabled(lassoed)
        adding = tr("Add to {planes}", planes=self._names) if count == 1 else tr("Add to a plane (click one)")
        removing = tr("Remove from {planes}", planes=self._names) if count else tr("Remove from their planes")
        for action, text in ((self.add, adding), (self.remove, removing)):
            action.setText(literal(text))
            action.setIconText(literal(text))

    def _edit(self, text: str, change: Callable[..., Catalog], *arguments: object) -> None:
        self._apply(text, change(self.scene.catalog, *arguments))

    def _refit(
        self, text: str, change: Callable[..., Catalog], *arguments: object, then: Sequel = lambda _: None
    ) -> None:
        """An edit that fits planes anew. In a large catalog that is a job."""
        before = self.scene.catalog
        assert before

        def finish(after: Catalog) -> None:
            if self.scene.catalog is not before:
                raise InputError(tr("The catalog changed meanwhile, so nothing was done."))
            then(self._apply(text, after))

        if before.size > MOST_AT_ONCE:
            self._bench.jobs.start(text, lambda _: change(before, *arguments), finish)
        else:
            finish(change(before, *arguments))

    def _apply(self, text: str, after: Catalog) -> list[Plane]:
        """Make the edit and say how it came out. Returns the planes that it made or changed."""
        before = self.scene.catalog
        assert before
        self._bench.document.edit(text, after)
        changed = [plane for plane in after.planes if plane not in before.planes]
        left = {plane.id for plane in after.planes}
        accepted_first = sorted(changed, key=lambda plane: plane.status != "accepted")
        outcome = [describe_plane(after, plane) for plane in accepted_first]
        outcome += [tr("{plane} is gone", plane=plane.name) for plane in before.planes if plane.id not in left]
        self._bench.status(joined([*outcome[:MOST_TOLD], "…" if len(outcome) > MOST_TOLD else ""], "; "))
        return changed

    def _judge(self, status: Status) -> None:
        """A second Accept or Reject takes the judgement back."""
        if all(plane.status == status for plane in self._planes):
            status = "proposed"
        texts = {
            "accepted": tr("Accept {planes}", planes=self._names),
            "rejected": tr("Reject {planes}", planes=self._names),
            "proposed": tr("Reopen {planes}", planes=self._names),
        }
        self._edit(texts[status], plane_edits.set_status, self._ids, status)

    def _ask_name(self) -> None:
        [plane] = self._planes
        if (name := dialogs.ask_text(self._bench, tr("Rename"), tr("Name"), plane.name)) is not None:
            self.rename_plane(plane, name)

    def _test_support(self) -> None:
        if self.scene.catalog:
            start_test(self._bench, self.scene.catalog)

    def _merge(self) -> None:
        self._refit(tr("Merge {planes}", planes=self._names), plane_edits.merge, self._ids)

    def _split(self) -> None:
        self._refit(tr("Split {planes}", planes=self._names), plane_edits.split, *self._ids, then=self._select)

    def _delete(self) -> None:
        self._edit(tr("Delete {planes}", planes=self._names), plane_edits.delete, self._ids)

    def _new(self) -> None:
        def select_it(changed: list[Plane]) -> None:
            self._let_go(changed)
            self._select(changed[-1:])

        self._refit(tr("New plane"), plane_edits.new_plane, self.scene.lassoed, then=select_it)

    def _add(self) -> None:
        text = tr("Add events to {planes}", planes=self._names)
        self._refit(text, plane_edits.add_events, *self._ids, self.scene.lassoed, then=self._let_go)

    def _remove(self) -> None:
        text = tr("Remove events from planes")
        self._refit(text, plane_edits.remove_events, self.scene.lassoed, self._ids, then=self._let_go)

    def _select(self, planes: list[Plane]) -> None:
        self.scene.choose(plane.id for plane in planes)

    def _let_go(self, _changed: list[Plane]) -> None:
        self.scene.set(lassoed=None)

    def _step(self, step: int) -> None:
        if self.scene.catalog and (planes := self.scene.catalog.planes):
            now = planes.index(self._planes[0]) if self._planes else -1 if step > 0 else 0
            self.scene.choose([planes[(now + step) % len(planes)].id])

    def _clear(self) -> None:
        if self.scene.lassoed is None:
            self.scene.choose(())
        else:
            self.scene.set(lassoed=None)
