"""Tracks that are edited with the mouse."""

from __future__ import annotations

import json
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QDragLeaveEvent, QDragMoveEvent, QDropEvent, QMouseEvent, QPainter

from fracstudio.gui import dialogs
from fracstudio.gui.fractures.picker import Picker, picking_widths
from fracstudio.gui.panels.project_tree import CURVE_MIME
from fracstudio.gui.tracks import edits
from fracstudio.gui.tracks.guides import PlacedGuide, placed_guides
from fracstudio.gui.tracks.layout_view import LayoutView
from fracstudio.gui.tracks.style_dialog import StyleDialog
from fracstudio.gui.tracks.tops import edit_top, with_top
from fracstudio.gui.widgets import tip
from fracstudio.gui.workbench import Workbench
from fracstudio.kinds.marks import Scaled
from fracstudio.messages import joined, tr
from fracstudio.model.layout import Entry, Layout
from fracstudio.model.well import Well
from fracstudio.model.zones import Top
from fracstudio.plots import theme
from fracstudio.plots.pens import tinted
from fracstudio.plots.tracks.canvas import Canvas
from fracstudio.plots.tracks.contents import contents
from fracstudio.plots.tracks.layout import PREVIEW, own_track
from fracstudio.plots.tracks.track import TITLE_HEIGHT, TrackSet
from fracstudio.plots.tracks.view import Gesture

GRIP = 4
"""How near, in pixels, the pointer must be to take hold of a line."""


class Landing(NamedTuple):
    """Where something is dropped: on the track at `place`, or as a new track there."""

    place: int
    is_new: bool


class TrackEditor(LayoutView):
    """A drag is shown as it goes, and becomes one edit when it ends."""

    menu_wanted = Signal(QPointF, QPoint)
    """With the pointer's place in the scene and on the screen."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.has_tool = False
        """While a depth tool is in use, tops are not in its way."""
        self._landing: Landing | None = None
        self.picking = Picker(self)
        self.setAcceptDrops(True)
        bench.guides_changed.connect(self._overlay.update)

    def drop_gesture(self) -> None:
        """Give up a drag, because the tracks that it began on are about to change."""
        self._gesture, self._band = None, self._band[:0]
        self._mark(None)
        self.picking.start_over()

    def set_picking(self, is_on: bool) -> None:
        if is_on != self.picking.is_on:
            self.picking.is_on = is_on
            self.picking.start_over()
            self._arrange()

    def track_edges(self, tracks: TrackSet) -> np.ndarray:
        if self.picking.is_on and (widths := picking_widths(tracks, self.viewport().width())):
            return np.cumsum([0.0, *widths])
        return super().track_edges(tracks)

    def click(self, point: QPointF) -> None:
        if (self.has_tool and not self.picking.is_on) or not self.picking.click(point):
            super().click(point)

    def editable_track_at(self, point: QPointF) -> int | None:
        """A preview's track is no part of the layout."""
        place = self.track_at(point)
        return None if place is None or self.layout_shown[place].key == PREVIEW else place

    def entry_at(self, point: QPointF) -> tuple[int, int] | None:
        """The track, and the drawing on it, whose header is under the pointer."""
        if (place := self.editable_track_at(point)) is None:
            return None
        boxes = self.tracks.pictures[place].header_boxes(1, self.header_height)
        return next(((place, n) for n, box in enumerate(boxes) if box.top() <= point.y() < box.bottom()), None)

    def top_at(self, point: QPointF) -> Top | None:
        if self.has_tool or point.y() < self.header_height:
            return None
        near = (top for top in self.tracks.well.tops if abs(self.y_of(top.depth) - point.y()) <= GRIP)
        return min(near, key=lambda top: abs(self.y_of(top.depth) - point.y()), default=None)

    def guide_at(self, point: QPointF) -> PlacedGuide | None:
        if self.has_tool or point.y() < self.header_height:
            return None
        depth, guides = self.depth_at(point), placed_guides(self.bench.guides, self.tracks, self.edges)
        near = (
            each for each in guides if each.guide.top <= depth <= each.guide.base and abs(each.x - point.x()) <= GRIP
        )
        return min(near, key=lambda each: abs(each.x - point.x()), default=None)

    def paint_overlay(self, canvas: Canvas) -> None:
        super().paint_overlay(canvas)
        for placed in placed_guides(self.bench.guides, self.tracks, self.edges):
            placed.paint(canvas)
        self.picking.paint(canvas)

    def open_style(self, place: int, number: int) -> None:
        StyleDialog(self, place, number).open()

    def rename_track(self, place: int) -> None:
        layout = self.layout_shown
        title = dialogs.ask_text(self, tr("Rename the track"), tr("Title"), self.tracks.titles[place])
        if title is not None and title != self.tracks.titles[place]:
            self.commit(tr("Rename a track"), edits.changed(layout, place, title=title.strip(), key=""))

    def with_landed(self, layout: Layout, entry: Entry, landing: Landing) -> Layout:
        if not landing.is_new:
            return edits.with_entries(layout, landing.place, [entry])
        track = own_track(contents(self.bench.project, self.well)[entry.key])
        return edits.inserted(layout, landing.place, replace(track, entries=(entry,)))

    def gesture_from(self, start: QPointF, button: Qt.MouseButton) -> Gesture | None:
        if not self.tracks or button != Qt.MouseButton.LeftButton:
            return super().gesture_from(start, button)
        if moving := self.picking.gesture_from(start):
            return moving
        if placed := self.guide_at(start):
            return placed.follow
        if top := self.top_at(start):
            return partial(self._move_top, self.well, top)
        if (edge := self._edge_at(start)) is not None:
            return self._resizing(edge, start)
        if start.y() >= self.header_height or (place := self.editable_track_at(start)) is None:
            return super().gesture_from(start, button)
        if (found := self.entry_at(start)) and not self.tracks.pictures[place].is_depth:
            return partial(self._move_entry, place, self.tracks.pictures[place].entries[found[1]])
        return partial(self._move_track, place)

    def _edge_at(self, point: QPointF) -> int | None:
        edge = self._nearest_edge(point)
        held = point.y() < self.header_height and not self.picking.is_on and abs(self.edges[edge] - point.x()) <= GRIP
        before = zip(self.tracks.pictures[:edge], np.diff(self.edges), strict=False)
        return edge if held and any(width and not each.is_depth for each, width in before) else None

    def _nearest_edge(self, point: QPointF) -> int:
        return int(np.abs(self.edges - point.x()).argmin())

    def _resizing(self, edge: int, start: QPointF) -> Gesture:
        layout = self.layout_shown
        pictures, widths = self.tracks.pictures, np.diff(self.edges)
        stretchy = [place for place, picture in enumerate(pictures) if widths[place] and not picture.is_depth]
        left, right = max(p for p in stretchy if p < edge), min((p for p in stretchy if p >= edge), default=None)
        per_pixel = layout[left].width / widths[left]

        def follow(point: QPointF, done: bool) -> None:
            wider = edits.resized(layout, left, right, float((point.x() - start.x()) * per_pixel))
            self.commit(tr("Resize a track"), wider) if done else self.preview(wider)

        return follow

    def _move_top(self, well: Well, top: Top, point: QPointF, done: bool) -> None:
        moved = with_top(well, top, top.moved_to(round(self.depth_within(point), 2)))
        if done:
            self.bench.document.edit(tr("Move the top {top}", top=top.name), moved)
        else:
            self.show_well(self.bench.project, moved)
            super().hover(point)

    def _move_track(self, place: int, point: QPointF, done: bool) -> None:
        edge = self._nearest_edge(point)
        self._mark(None if done else Landing(edge, True))
        if done and edge not in (place, place + 1):
            self.commit(tr("Move a track"), edits.moved(self.layout_shown, place, edge))

    def _move_entry(self, place: int, entry: Entry, point: QPointF, done: bool) -> None:
        landing = self._landing_at(point)
        self._mark(None if done else landing)
        if done and landing != (place, False):
            layout = self.with_landed(self.layout_shown, entry, landing)
            source = place + (landing.is_new and landing.place <= place)
            title = contents(self.bench.project, self.well)[entry.key].title
            self.commit(tr("Move {name}", name=title), edits.without_entry(layout, source, entry.key))

    def _landing_at(self, point: QPointF) -> Landing:
        edge, place = self._nearest_edge(point), self.editable_track_at(point)
        if place is None or self.tracks.pictures[place].is_depth or abs(self.edges[edge] - point.x()) <= 2 * GRIP:
            return Landing(edge, True)
        return Landing(place, False)

    def _mark(self, landing: Landing | None) -> None:
        self._landing = landing
        self.viewport().update()

    def drawForeground(self, painter: QPainter, _area: QRectF) -> None:
        if self._landing:
            place, is_new = self._landing
            left, right = self.edges[place] + np.array([-3, 3]) if is_new else self.edges[place : place + 2]
            color = tinted(theme.current().accent, 0.9 if is_new else 0.2)
            painter.fillRect(QRectF(left, 0, right - left, self.height()), color)

    def hover(self, point: QPointF) -> None:
        if not self.tracks:
            return
        super().hover(point)
        self.picking.hover(point)
        shapes, found = Qt.CursorShape, self.entry_at(point)
        placed = self.guide_at(point)
        if placed or self._edge_at(point) is not None:
            shape = shapes.SplitHCursor
        elif point.y() < self.header_height:
            shape = shapes.OpenHandCursor
        else:
            shape = shapes.SplitVCursor if self.top_at(point) else shapes.CrossCursor
        self.viewport().setCursor(shape)
        mark = self.tracks.pictures[found[0]].marks[found[1]] if found else None
        advice = (
            tr("Double-click for its scale and colour; drag it to another track.") if isinstance(mark, Scaled) else ""
        )
        self.setToolTip(tip(joined([mark.heading, advice], "\n") if mark else placed.guide.title if placed else ""))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = self.in_scene(event.position())
        if not self.tracks or self.has_tool or (place := self.editable_track_at(point)) is None:
            super().mouseDoubleClickEvent(event)
        elif top := self.top_at(point):
            edit_top(self.bench, self.well, top)
        elif point.y() < TITLE_HEIGHT:
            self.rename_track(place)
        elif (number := self._scaled_at(place, point)) is not None:
            self.open_style(place, number)

    def _scaled_at(self, place: int, point: QPointF) -> int | None:
        """The drawing with a scale whose header is under the pointer, or else whose line is nearest."""
        picture = self.tracks.pictures[place]
        if found := self.entry_at(point):
            return found[1] if isinstance(picture.marks[found[1]], Scaled) else None
        return picture.nearest(self.depth_at(point), (point.x() - self.edges[place]) / np.diff(self.edges)[place])

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.tracks:
            self.menu_wanted.emit(self.in_scene(QPointF(event.pos())), event.globalPos())

    def dragEnterEvent(self, event: QDragMoveEvent) -> None:
        self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        event.setAccepted(bool(self.tracks) and event.mimeData().hasFormat(CURVE_MIME))
        if event.isAccepted():
            self._mark(self._landing_at(self.in_scene(event.position())))

    def dragLeaveEvent(self, _event: QDragLeaveEvent) -> None:
        self._mark(None)

    def dropEvent(self, event: QDropEvent) -> None:
        self._mark(None)
        dragged = json.loads(bytes(event.mimeData().data(CURVE_MIME).data()))
        curve = self.well.find_curve(dragged["curve"]) if dragged["well"] == self.well.id else None
        if curve is None:
            words = tr("{curve} belongs to another well than {well}.", curve=dragged["curve"], well=self.well.name)
            self.bench.notify(words, warning=True)
            return
        landing = self._landing_at(self.in_scene(event.position()))
        layout = self.with_landed(self.layout_shown, Entry("curve", curve.id), landing)
        self.commit(tr("Show {name}", name=curve.name), layout)
        event.accept()
