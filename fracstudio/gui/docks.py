"""The dockable panels: built on first sight, and shown only while they have something to say."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Literal
from zlib import crc32

import shiboken6
from PySide6.QtCore import QByteArray, QEvent, QObject, QPoint, Qt, QTimer, Signal, SignalInstance
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabBar, QTabWidget, QWidget

from fracstudio.formats.store.database import Damaged
from fracstudio.gui.selection import Selection
from fracstudio.gui.widgets import popup_menu
from fracstudio.messages import tr
from fracstudio.model.catalog import Catalog
from fracstudio.model.subject import Subject
from fracstudio.model.well import Well

Place = Literal["left", "views", "details", "right"]
_VIEWS_SHARES: dict[type, float] = {Well: 0.615, Catalog: 0.55}
"""Of the window's height. Logs need more of it than events do, and a stereonet more than a table."""
_LEAST_DETAILS = 60
"""Pixels. Whatever a lower panel holds, it never pushes the main view up."""
_BETWEEN_BUILDS_MS = 4
_WIDTHS = {"left": 14, "right": 18}
"""In heights of a line of text."""
_Area = Qt.DockWidgetArea
_AREAS = {
    "left": _Area.LeftDockWidgetArea,
    "views": _Area.TopDockWidgetArea,
    "details": _Area.BottomDockWidgetArea,
    "right": _Area.RightDockWidgetArea,
}


class Dock(QDockWidget):
    came_forward = Signal()
    """Its panel can now be seen: it has been opened, its tab has been chosen, or it has just been built."""
    went_behind = Signal()
    """It has been closed, or another tab covers it."""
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
        """Whether it can be seen. `isVisible` does not tell: to Qt, a tab behind others is visible too."""
        self.stands_in = False
        """Whether it gives way to any panel that joins its tabs."""
        self.wanted_ems = 0
        """The width, in heights of a line, that a panel on the right borrows from the views while it is in front."""
        self._no_title = QWidget(self)
        self._no_title.hide()
        self.visibilityChanged.connect(self._seen)

    def content(self) -> QWidget:
        """The panel, built now if it has not been yet."""
        if (panel := self.widget()) is None:
            self.setWidget(panel := self._build())
            if self.place == "details":
                panel.setMinimumHeight(_LEAST_DETAILS)
            if self.in_front:
                self.came_forward.emit()
        return panel

    def follow(self, draw: Callable[[], object], *signals: SignalInstance) -> None:
        """Call `draw` at these signals while the panel is in front. Behind, it rests, and catches up on coming back."""
        for signal in (self.came_forward, *signals):
            signal.connect(lambda *_: draw() if self.in_front else None)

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
        if visible == self.in_front:
            return
        self.in_front = visible
        if not visible:
            self.went_behind.emit()
        elif self.widget() is not None:
            self.came_forward.emit()
        else:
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
        self._views_shares = dict(_VIEWS_SHARES)
        self._logs_have_all = False
        self._held: int | None = None
        self._borrowed: tuple[int, int] | None = None
        """The right side's width before and after a panel there widened it."""
        self._tidy = QTimer(self, singleShot=True)
        self._tidy.timeout.connect(self._tidy_up)
        option = QMainWindow.DockOption
        window.setDockOptions(option.AllowNestedDocks | option.AllowTabbedDocks | option.GroupedDragging)
        window.setTabPosition(_Area.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        window.setDocumentMode(True)
        for corner in Qt.Corner:
            window.setCorner(corner, _AREAS["left" if "Left" in corner.name else "right"])
        window.tabifiedDockWidgetActivated.connect(self._tab_chosen)
        window.installEventFilter(self)

    def eventFilter(self, _window: QObject, event: QEvent) -> bool:
        """Qt would give the main view and the lower panels half each of a resized window."""
        if event.type() == QEvent.Type.MouseButtonRelease:  # The line between them may have been dragged.
            self.hold_views()
        elif event.type() == QEvent.Type.Resize and self._kind in self._views_shares:
            self._held = self._usual_height(self._kind)
            self._tidy.start()
        return False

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
        self.hold_views()
        for dock in (self.all[key] for key in keys):
            dock.content()
            dock.show()
            dock.raise_()

    def refresh(self) -> None:
        """Follow the selection: show or hide the panels whose use has changed, and raise its view."""
        self.hold_views()
        for dock in self.all.values():
            if (wanted := self._is_wanted(dock)) != dock.was_wanted:
                in_front = [other for other in self._neighbours(dock) if other.in_front]
                dock.was_wanted = wanted
                if wanted or not dock.isFloating() or not self._selection.subject:
                    dock.setVisible(wanted)
                for other in in_front:
                    (dock if wanted and other.stands_in else other).raise_()
        if (kind := type(self._selection.subject)) is not self._kind:
            if self._held:
                self._held = self._usual_height(kind)
            switching, self._kind = self._kind not in (None, type(None)), kind
            for place in ("views", "details", "right"):
                general = any(d.place == place and d.in_front and not d.about for d in self.all.values())
                if not (switching and place == "right" and general):  # Properties stays in front
                    self._raise_for(kind, place)

    def hold_views(self) -> None:
        """Keep the main view's height through the coming change of panels or room, which Qt would share out afresh."""
        docked = (d for d in self.all.values() if d.place == "views" and d.in_front and not d.isFloating())
        is_shared = {"views", "details"} <= self._occupied
        if self._held is None and is_shared and self._kind in self._views_shares and (dock := next(docked, None)):
            self._held = dock.height()
            self._views_shares[self._kind] = self._held / self._window.height()
            self._tidy.start()

    def give_logs_all(self, whole_height: bool) -> None:
        """Put a well's lower panels away for fine work on its logs, or bring them back."""
        if whole_height != self._logs_have_all:
            self._logs_have_all = whole_height
            self.refresh()
            self._raise_for(type(self._selection.subject), "details")

    def _usual_height(self, kind: type | None) -> int:
        return round(self._views_shares[Catalog if kind is Catalog else Well] * self._window.height())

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
        self._views_shares = dict(_VIEWS_SHARES)
        self._start_over(set())

    def state(self) -> QByteArray:
        return self._window.saveState(self._version())

    def _version(self) -> int:
        """A layout made for other panels is not used: Qt would stand the new ones side by side, and not as tabs."""
        return crc32(" ".join(self.all).encode()) >> 1

    def restore(self, state: QByteArray) -> None:
        if self._window.restoreState(state, self._version()):
            self._start_over({dock.place for dock in self.all.values() if not dock.isHidden()})

    def _start_over(self, sized: set[Place]) -> None:
        self._kind, self._occupied, self._borrowed = None, sized, None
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
        if self._logs_have_all and dock.place == "details" and isinstance(selection.subject, Well):
            return False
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
        bar.setElideMode(Qt.TextElideMode.ElideRight)  # Short of room, every tab is still in sight.
        bar.setUsesScrollButtons(False)
        if bar.contextMenuPolicy() != Qt.ContextMenuPolicy.CustomContextMenu:
            bar.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            bar.customContextMenuRequested.connect(self._tab_menu)
            bar.tabBarDoubleClicked.connect(self._float_tab)

    def _dock_of(self, bar: QTabBar, tab: int) -> Dock | None:
        address = bar.tabData(tab)  # Qt marks each tab with the address of its dock.
        return next((dock for dock in self.all.values() if shiboken6.getCppPointer(dock)[0] == address), None)

    def _float_tab(self, tab: int) -> None:
        """The lower panels are low: a long table or a chart is read in a window of its own."""
        bar = self.sender()
        assert isinstance(bar, QTabBar)
        if (dock := self._dock_of(bar, tab)) and dock.place == "details":
            QTimer.singleShot(0, dock, partial(dock.setFloating, True))  # once the bar has done with the click

    def _tab_menu(self, point: QPoint) -> None:
        """The buttons that a title bar would have."""
        bar = self.sender()
        assert isinstance(bar, QTabBar)
        menu = popup_menu(self._window)
        if dock := self._dock_of(bar, bar.tabAt(point)):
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
        if new & _WIDTHS.keys():
            em, sides = self._window.fontMetrics().height(), [place for place in front if place in _WIDTHS]
            widths = [_WIDTHS[place] * em for place in sides]
            self._window.resizeDocks([front[place] for place in sides], widths, Qt.Orientation.Horizontal)
        if "right" in front:
            self._lend_width(front["right"])
        if new & {"views", "details"}:
            held = self._usual_height(self._kind)
        if held and {"views", "details"} <= front.keys():
            self._set_height(front["views"], held, front["details"])

    def _lend_width(self, dock: Dock) -> None:
        """The views get their width back afterwards, unless the user has moved the line meanwhile."""
        if dock.wanted_ems and not self._borrowed:
            width = max(dock.width(), dock.wanted_ems * self._window.fontMetrics().height())
            self._borrowed = dock.width(), width
            self._window.resizeDocks([dock], [width], Qt.Orientation.Horizontal)
        elif self._borrowed and not dock.wanted_ems:
            (before, widened), self._borrowed = self._borrowed, None
            if dock.width() == widened:
                self._window.resizeDocks([dock], [before], Qt.Orientation.Horizontal)

    def _set_height(self, dock: Dock, height: int, below: Dock) -> None:
        """Qt adds tab bars and spare room to what is asked, so each request allows for the last one's error."""
        layout, asked = self._window.layout(), height
        assert layout is not None
        for _ in range(3):
            layout.activate()
            room = dock.height() + below.height()
            self._window.resizeDocks([dock, below], [asked, max(room - asked, 1)], Qt.Orientation.Vertical)
            layout.activate()
            if dock.height() == height:
                return
            asked += height - dock.height()
