"""A well's tracks in a scene: where each pane lies, and what it shows of the viewport's depths."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QResizeEvent
from PySide6.QtWidgets import QGraphicsView, QWidget

from fracstudio.model.layout import Layout
from fracstudio.model.project import Project
from fracstudio.model.well import Well
from fracstudio.plots import theme
from fracstudio.plots.pens import tinted
from fracstudio.plots.tracks import overview
from fracstudio.plots.tracks.canvas import Canvas
from fracstudio.plots.tracks.depth import DepthAxis, Window
from fracstudio.plots.tracks.drawing import Drawing
from fracstudio.plots.tracks.images import ImageDrawing
from fracstudio.plots.tracks.items import PaneItem
from fracstudio.plots.tracks.marks import TadpoleDrawing, paint_highlights
from fracstudio.plots.tracks.tiles import tiles
from fracstudio.plots.tracks.track import TrackSet
from fracstudio.plots.tracks.viewport import DepthViewport

NARROWEST = 62
"""Pixels for a width of 1; tracks that need more room than there is scroll sideways."""


class TrackPlot(pg.GraphicsView):
    """Depths given to it and by it are measured depths in the well's unit, whatever the axis shows."""

    moved = Signal()
    """Other depths are shown."""

    tracks: TrackSet | None = None
    reach: tuple[float, ...] = ()
    """Depths to which the view can go even if its tracks are empty there."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent, background=None)
        self.depth_view = DepthViewport()
        self.axis = DepthAxis()
        self.edges = np.zeros(1)
        self.header_height = 0
        self.window_shown = Window(self.axis, 0, 1, 1)
        self._highlights, self._band = np.empty((0, 2)), np.empty((0, 2))
        self._planes: Sequence[str] = ()
        self._panes: list[tuple[PaneItem, PaneItem]] = []
        self._overlay = PaneItem(kept=False)
        self._overlay.setZValue(1)
        self.addItem(self._overlay)
        self.overview = overview.Overview(self)
        self.overview.moved.connect(lambda middle: self.depth_view.scroll_to(middle - self.depth_view.span / 2))
        self.depth_view.moved.connect(self._follow)
        self.depth_view.axis_changed.connect(self._follow_axis)
        tiles().arrived.connect(self._show_tiles)
        self.setViewportMargins(0, 0, overview.WIDTH, 0)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.setMinimumSize(160, 160)

    def sizeHint(self) -> QSize:
        return QSize(640, 520)

    def show_well(self, project: Project, well: Well, layout: Layout | None = None) -> None:
        """The same well stays where it is, and only the tracks that have changed are drawn again."""
        earlier, depths = self.tracks, self.depths
        self.tracks = TrackSet(project, well, layout, earlier)
        same_well = earlier is not None and earlier.well.id == well.id
        if not same_well:
            self._highlights = np.empty((0, 2))
        self._set_axis(depths if same_well else None)

    @property
    def depths(self) -> tuple[float, float]:
        view = self.depth_view
        return float(self.axis.measured(view.top)), float(self.axis.measured(view.top + view.span))

    def show_depths(self, top: float, base: float) -> None:
        self.depth_view.show(self.axis.shown(top), self.axis.shown(base))

    def fit(self) -> None:
        self.depth_view.show(*self.depth_view.extent)

    @property
    def is_fitted(self) -> bool:
        return self.depth_view.is_fitted

    @property
    def ratio(self) -> float:
        """The true scale: 200 when a metre of the well takes 5 mm of the screen."""
        return self.window_shown.per_pixel * self.axis.metres / self._pixel_metres()

    def set_ratio(self, ratio: float) -> None:
        """Keep a true scale until the user zooms, whatever the view's size."""
        view = self.depth_view
        view.metres_a_pixel = ratio * self._pixel_metres()
        span = view.metres_a_pixel / self.axis.metres * self.window_shown.height
        view.go(view.top + (view.span - span) / 2, span)

    def zoom(self, factor: float, share: float = 0.5) -> None:
        """Show `factor` times as much, keeping in place the depth that is `share` of the way down."""
        self.depth_view.zoom(factor, share)

    def highlight(self, intervals: Sequence[tuple[float, float]] | np.ndarray) -> None:
        """Tint these (top, base) across all tracks, in place of those tinted before."""
        self._highlights = np.sort(np.array(intervals, float).reshape(-1, 2), axis=1)
        self._arrange()

    def highlight_planes(self, plane_ids: Sequence[str]) -> None:
        self._planes = plane_ids
        self._overlay.update()

    def depth_at(self, point: QPointF) -> float:
        return float(self.window_shown.measured(point.y() - self.header_height))

    def depth_within(self, point: QPointF) -> float:
        """The depth in view that is nearest to a pointer which may have left the tracks."""
        return float(np.clip(self.depth_at(point), *self.depths))

    def y_of(self, depth: float) -> float:
        return float(self.window_shown.y(depth)) + self.header_height

    def track_at(self, point: QPointF) -> int | None:
        number = int(np.searchsorted(self.edges, point.x(), "right")) - 1
        return number if 0 <= number < len(self.edges) - 1 else None

    def image_tracks(self) -> list[tuple[ImageDrawing, float, float]]:
        """Each image log in view, with the x of its track's left edge in the scene, and the track's width."""
        return [(d, x, width) for d, x, width in self._drawings_in_view() if isinstance(d, ImageDrawing)]

    def image_at(self, point: QPointF) -> tuple[ImageDrawing, float, float] | None:
        """The image log under a point of the scene, with the depth and the angle round the hole there."""
        for drawing, left, width in self.image_tracks():
            if left <= point.x() < left + width and point.y() >= self.header_height:
                return drawing, self.depth_at(point), drawing.angle(width, point.x() - left)
        return None

    def in_scene(self, point: QPointF) -> QPointF:
        return point + QPointF(self.horizontalScrollBar().value(), 0)

    def _pixel_metres(self) -> float:
        # Remote desktops and projectors report sizes that no monitor has.
        return 0.0254 / (dots if 60 <= (dots := self.screen().physicalDotsPerInchY()) <= 250 else 96)

    def _set_axis(self, depths: tuple[float, float] | None) -> None:
        if not self.tracks:
            return
        view = self.depth_view
        axis, was_fitted = view.axis_for(self.tracks.well), view.is_fitted
        top, span = view.top, view.span
        if axis != self.axis:
            self.axis = axis
            if depths:
                top, span = axis.shown(depths[0]), axis.shown(depths[1]) - axis.shown(depths[0])
        ends = [*self.tracks.extent(axis), *map(axis.shown, self.reach)]
        view.extent = min(ends), max(ends)
        if was_fitted or not depths:
            first, last = view.extent
            top, span = first, last - first
        view.go(top, span)

    def _follow_axis(self) -> None:
        self._set_axis(self.depths)

    def _follow(self) -> None:
        self._arrange()
        self.moved.emit()

    def track_edges(self, tracks: TrackSet) -> np.ndarray:
        return tracks.edges(self.viewport().width(), NARROWEST)

    def _arrange(self) -> None:
        """Keep the view on the well, and give every pane its place and what it shows."""
        if not self.tracks:
            return
        self.edges = self.track_edges(self.tracks)
        view = self.depth_view
        self.header_height = header = self.tracks.header_height
        height, density = max(self.viewport().height() - header, 20), self.devicePixelRatioF()
        view.settle(height, self.axis.metres)
        # Rows keep their depths while scrolling, or the extremes on each would flicker.
        row = view.span / height / density
        window = Window(self.axis, round(view.top / row) * row, view.span / height, height, density)
        if window != self.window_shown:
            self.window_shown = window
        self._present(self.tracks, self.window_shown, header)
        self.overview.setGeometry(self.viewport().width(), header, overview.WIDTH, height)
        self.overview.present(self.tracks, window, view.extent, self._highlights)
        self.setSceneRect(0, 0, max(self.edges[-1], self.viewport().width()), self.viewport().height())

    def _present(self, tracks: TrackSet, window: Window, header: int) -> None:
        colors = theme.current()
        if self.backgroundBrush().color() != QColor(colors.background):
            self.setBackground(colors.background)
            self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # or Qt would fill it first too
        while len(self._panes) < len(tracks.pictures):
            self._panes.append((PaneItem(), PaneItem()))
            for pane in self._panes[-1]:
                self.addItem(pane)
        while len(self._panes) > len(tracks.pictures):
            for pane in self._panes.pop():
                self.removeItem(pane)

        def on_canvas(width: float, paint: Callable[[Canvas], object]) -> Callable[[QPainter], object]:
            return lambda painter: paint(Canvas(painter, window, width, colors))

        for number, (title, picture) in enumerate(zip(tracks.titles, tracks.pictures, strict=True)):
            (head, body), left, width = self._panes[number], self.edges[number], np.diff(self.edges)[number]
            head.present(
                QRectF(left, 0, width, header),
                (picture, title, window.axis, colors),
                on_canvas(width, partial(picture.paint_header, title=title, height=header)),
            )
            box = QRectF(left, header, width, window.height)
            body.present(box, (picture, window, colors), on_canvas(width, picture.paint_body))
        self._overlay.present(
            QRectF(0, header, self.edges[-1], window.height), object(), on_canvas(self.edges[-1], self.paint_overlay)
        )

    def _show_tiles(self) -> None:
        for (_, body), picture in zip(self._panes, self.tracks.pictures if self.tracks else (), strict=False):
            for drawing in (each for each in picture.drawings if each.is_waiting):
                drawing.is_waiting = False
                body.renew()

    def paint_overlay(self, canvas: Canvas) -> None:
        assert self.tracks
        paint_highlights(canvas, self._highlights)
        paint_highlights(canvas, self._band)
        self.tracks.paint_tops(canvas, self.edges)
        for drawing, left, width in self.tadpole_drawings():
            canvas.painter.translate(left, 0)
            for tadpole in (each for each in drawing.tadpoles if each.plane_id in self._planes):
                own = Canvas(canvas.painter, canvas.window, width, canvas.theme)
                drawing.paint_one(own, tadpole, tinted(canvas.theme.accent, 1), 5)
            canvas.painter.translate(-left, 0)

    def tadpole_drawings(self) -> list[tuple[TadpoleDrawing, float, float]]:
        return [(d, x, width) for d, x, width in self._drawings_in_view() if isinstance(d, TadpoleDrawing)]

    def _drawings_in_view(self) -> Iterator[tuple[Drawing, float, float]]:
        places = zip(self.tracks.pictures if self.tracks else (), self.edges, np.diff(self.edges), strict=False)
        return ((drawing, x, width) for each, x, width in places if width for drawing in each.drawings)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        if self.tracks and event:
            self._follow()
            QGraphicsView.resizeEvent(self, event)

    def close(self) -> bool:
        """As any widget closes: pyqtgraph's way destroys the viewport, which crashes a view that scrolls."""
        return QWidget.close(self)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.DevicePixelRatioChange):
            self._arrange()
        return bool(super().event(event))
