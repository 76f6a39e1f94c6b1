"""The dockable panels: built on first sight, and shown only while they have something to say."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Literal

import shiboken6
from PySide6.QtCore import QByteArray, QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QMenu, QTabBar, QTabWidget, QWidget

from fracstudio.formats.store.database import Damaged
from fracstudio.gui.selection import Selection
from fracstudio.messages import tr
from fracstudio.model.catalog import Catalog
from fracstudio.model.subject import Subject

Place = Literal["left", "views", "details", "right"]
_DETAILS_SHARE = 0.31
_BETWEEN_BUILDS_MS = 4
_Area = Qt.DockWidgetArea
_AREAS = {
    "left": _Area.LeftDockWidgetArea,
    "views": _Area.TopDockWidgetArea,
    "details": _Area.BottomDockWidgetArea,
    "right": _Area.RightDockWidgetArea,
}


class Dock(QDockWidget):
    _has_just_built = False

    def __init__(
        self,
        title: str,
        build: Callable[[], QWidget],
        place: Place,
        about: type[Subject] | None,
        wanted: Callable[[], object],
    ) -> None:
        super().__init__(title)
        self._build, self.place, self.about, self.wanted = build, place, about, wanted
        self.was_wanted: bool | None = None
        self.in_front = False
        self._no_title = QWidget(self)
        self._no_title.hide()
        self.visibilityChanged.connect(self._seen)

    def content(self) -> QWidget:
        """The panel, built now if it has not been yet."""
        if (panel := self.widget()) is None:
            self.setWidget(panel := self._build())
        return panel

    def show_title(self, shown: bool) -> None:
        if shown == (self.titleBarWidget() is not None):
            self.setTitleBarWidget(None if shown else self._no_title)  # type: ignore[arg-type]

    def setFloating(self, floating: bool) -> None:
        """Over the middle of the window: Qt would leave a tab from behind tiny and in the screen's corner."""
        if not floating or self.isFloating():
            super().setFloating(floating)
            return
        behind = self.window().geometry()
        self.content()
        self.show_title(True)
        super().setFloating(True)
        self.resize(behind.size() * 0.6)
        self.move(behind.center() - self.rect().center())
        self.show()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.isFloating():  # or it would melt into the panels behind it
            with QPainter(self) as painter:
                painter.setPen(self.palette().placeholderText().color())
                painter.drawRect(self.rect().adjusted(0, 0, -1, -1))

    def _seen(self, visible: bool) -> None:
        self.in_front = visible
        if visible and self.widget() is None:
            # Later: a dock is also in front for a moment while it joins others as a tab, and other views redraw first.
            QTimer.singleShot(10, self, self._build_in_turn)

    def _build_in_turn(self) -> None:
        """Panels that come into sight together are built one by one, with a turn for input between them."""
        if not self.in_front or self.widget() is not None:
            return
        if Dock._has_just_built:
            QTimer.singleShot(_BETWEEN_BUILDS_MS, self, self._build_in_turn)
        else:
            self.content()
            Dock._has_just_built = True
            QTimer.singleShot(_BETWEEN_BUILDS_MS, partial(setattr, Dock, "_has_just_built", False))


class Docks(QObject):
    def __init__(self, window: QMainWindow, selection: Selection) -> None:
        super().__init__(window)
        self._window, self._selection = window, selection
        self.all: dict[str, Dock] = {}
        self._kind: type | None = None
        self._occupied: set[Place] = set()
        self._details_share = _DETAILS_SHARE
        self._held: int | None = None
        self._tidy = QTimer(self, singleShot=True)
        self._tidy.timeout.connect(self._tidy_up)
        option = QMainWindow.DockOption
        window.setDockOptions(option.AllowNestedDocks | option.AllowTabbedDocks | option.GroupedDragging)
        window.setTabPosition(_Area.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        window.setDocumentMode(True)
        for corner in Qt.Corner:
            window.setCorner(corner, _AREAS["left" if "Left" in corner.name else "right"])
        window.tabifiedDockWidgetActivated.connect(self._tab_chosen)

    def add(
        self,
        key: str,
        title: str,
        build: Callable[[], QWidget],
        place: Place,
        about: type[Subject] | None = None,
        when: Callable[[], object] = lambda: True,
    ) -> Dock:
        """Add a panel, which `build` makes when it is first seen.

        It is shown while `when()` is true. A view `about` wells or catalogs also needs one in the project,
        and a detail needs one selected. The user may open or close it in between.
        """
        assert key not in self.all, key
        self.all[key] = dock = Dock(title, build, place, about, when)
        dock.setObjectName(key)
        self._put_home(dock)
        dock.hide()
        for signal in (dock.visibilityChanged, dock.dockLocationChanged, dock.topLevelChanged):
            signal.connect(lambda: self._tidy.start())
        return dock

    def show(self, *keys: str) -> None:
        """Bring panels to the front; of those that share a tab bar, the last."""
        for dock in (self.all[key] for key in keys):
            dock.content()
            dock.show()
            dock.raise_()

    def refresh(self) -> None:
        """Follow the selection: show or hide the panels whose use has changed, and raise its view."""
        for dock in self.all.values():
            if dock.place == "details" and dock.in_front and "details" in self._occupied and not dock.isFloating():
                self._details_share = dock.height() / self._window.height()
        for dock in self.all.values():
            if (wanted := self._is_wanted(dock)) != dock.was_wanted:
                in_front = [other for other in self._neighbours(dock) if other.in_front]
                dock.was_wanted = wanted
                if wanted or not dock.isFloating() or not self._selection.subject:
                    dock.setVisible(wanted)
                for other in in_front:
                    other.raise_()
        if (kind := type(self._selection.subject)) is not self._kind:
            switching, self._kind = self._kind not in (None, type(None)), kind
            for place in ("views", "details", "right"):
                general = any(d.place == place and d.in_front and not d.about for d in self.all.values())
                if not (switching and place == "right" and general):  # Properties stays in front
                    self._raise_for(kind, place)

    def hold_details(self) -> None:
        """Keep the lower panels' height through the coming change of room, which Qt would share out afresh."""
        docked = (d for d in self.all.values() if d.place == "details" and d.in_front and not d.isFloating())
        if self._held is None and "details" in self._occupied and (dock := next(docked, None)):
            self._held = dock.height()
            self._tidy.start()

    def _raise_for(self, kind: type, place: str) -> None:
        """Raise the place's first panel for a kind of subject, unless another for it leads the same tabs."""
        docks = [d for d in self.all.values() if d.place == place and d.about in (kind, None) and not d.isHidden()]
        first = min(docks, key=lambda dock: (dock.isFloating(), dock.about is None), default=None)
        if first and not any(dock.in_front and dock.about is kind for dock in self._neighbours(first)):
            first.raise_()

    def reset(self) -> None:
        for dock in self.all.values():
            dock.setFloating(False)
            self._window.removeDockWidget(dock)
        for dock in self.all.values():
            self._put_home(dock)
        self._details_share = _DETAILS_SHARE
        self._start_over(set())

    def restore(self, state: QByteArray) -> None:
        if self._window.restoreState(state):
            self._start_over({dock.place for dock in self.all.values() if not dock.isHidden()})

    def _start_over(self, sized: set[Place]) -> None:
        self._kind, self._occupied = None, sized
        for dock in self.all.values():
            dock.was_wanted = None
        self.refresh()

    def _put_home(self, dock: Dock) -> None:
        docks = list(self.all.values())
        earlier = [other for other in docks[: docks.index(dock)] if other.place == dock.place]
        self._window.addDockWidget(_AREAS[dock.place], dock)
        if earlier:
            self._window.tabifyDockWidget(earlier[-1], dock)

    def _neighbours(self, dock: Dock) -> list[Dock]:
        return [other for other in self._window.tabifiedDockWidgets(dock) if isinstance(other, Dock)]

    def _is_wanted(self, dock: Dock) -> bool:
        selection = self._selection
        try:
            if dock.about and dock.place == "views":
                return bool(self._current(dock.about) and dock.wanted())
            return isinstance(selection.subject, dock.about or Subject) and bool(dock.wanted())
        except Damaged:  # The other panels must still follow the selection.
            return False

    def _current(self, kind: type[Subject]) -> Subject | None:
        return self._selection.catalog if kind is Catalog else self._selection.well

    def _tab_chosen(self, dock: Dock) -> None:
        if (
            dock.about
            and not isinstance(self._selection.subject, dock.about)
            and (subject := self._current(dock.about))
        ):
            self._selection.select(subject.id)

    def _adopt(self, bar: QTabBar) -> None:
        bar.setDrawBase(False)
        bar.setElideMode(Qt.TextElideMode.ElideNone)
        if bar.contextMenuPolicy() != Qt.ContextMenuPolicy.CustomContextMenu:
            bar.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            bar.customContextMenuRequested.connect(self._tab_menu)

    def _tab_menu(self, point: QPoint) -> None:
        """The buttons that a title bar would have."""
        bar = self.sender()
        assert isinstance(bar, QTabBar)
        menu = QMenu(self._window)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        address = bar.tabData(bar.tabAt(point))  # Qt marks each tab with the address of its dock.
        for dock in self.all.values():
            if shiboken6.getCppPointer(dock)[0] == address:
                menu.addAction(tr("Float {panel}", panel=dock.windowTitle()), partial(dock.setFloating, True))
                menu.addAction(tr("Close {panel}", panel=dock.windowTitle()), dock.close)
        menu.addAction(tr("Reset the layout"), self.reset)
        menu.popup(bar.mapToGlobal(point))

    def _tidy_up(self) -> None:
        """A tab stands in for the title bar; a place that has just been filled gets its usual size."""
        shown = [dock for dock in self.all.values() if not dock.isHidden()]
        for dock in shown:
            tabbed = any(not other.isHidden() for other in self._neighbours(dock))
            dock.show_title(dock.isFloating() or not tabbed)
        for bar in self._window.findChildren(QTabBar, options=Qt.FindChildOption.FindDirectChildrenOnly):
            self._adopt(bar)
        front = {dock.place: dock for dock in shown if dock.in_front and not dock.isFloating()}
        new, self._occupied = front.keys() - self._occupied, set(front)
        held, self._held = self._held, None
        if held and {"views", "details"} <= front.keys():
            self._set_height(front["details"], held, front["views"])
        if new:
            em, height = self._window.fontMetrics().height(), self._window.height()
            details = int(min(max(self._details_share, 0.15), 0.7) * height)
            for sizes, direction in (
                ({"left": 13 * em, "right": 18 * em}, Qt.Orientation.Horizontal),
                ({"views": int(0.87 * height) - details, "details": details}, Qt.Orientation.Vertical),
            ):
                if new & sizes.keys():
                    places = [place for place in front if place in sizes]
                    self._window.resizeDocks([front[p] for p in places], [sizes[p] for p in places], direction)

    def _set_height(self, dock: Dock, height: int, above: Dock) -> None:
        """Qt adds tab bars and spare room to what is asked, so the second request allows for the first's error."""
        layout, asked = self._window.layout(), height
        assert layout is not None
        for _ in range(2):
            layout.activate()
            room = above.height() + dock.height()
            self._window.resizeDocks([above, dock], [room - asked, asked], Qt.Orientation.Vertical)
            layout.activate()
            asked += height - dock.height()
