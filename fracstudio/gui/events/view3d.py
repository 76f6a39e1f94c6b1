"""The 3D view. OpenGL draws the events, faces and walls; lines and text are painted over it, where they stay crisp."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from statistics import median

import numpy as np
from OpenGL import GL
from pyqtgraph.opengl import GLLinePlotItem, GLMeshItem, GLViewWidget
from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QMatrix4x4, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from fracstudio.gui.events import axes3d
from fracstudio.gui.events.balls import Balls
from fracstudio.gui.events.camera import CORNERS, Camera
from fracstudio.gui.events.pointer import nearest
from fracstudio.plots.events import key, painting
from fracstudio.plots.events.cloud import Cloud
from fracstudio.plots.events.colouring import rgb

BUDGET = 0.03
"""Seconds that OpenGL may take for a frame. More events than fit in that are thinned."""
FEWEST = 25_000
MARGINS = np.array([150, 64])
"""Pixels round the box, across and down, for its labels."""
DEGREES_A_PIXEL = 0.4
_ARROWS = {Qt.Key.Key_Left: (-5, 0), Qt.Key.Key_Right: (5, 0), Qt.Key.Key_Up: (0, -5), Qt.Key.Key_Down: (0, 5)}


def _blended(depth_test: bool, depth_write: bool) -> dict[object, object]:
    """Blending that leaves the picture opaque."""
    blend = (GL.GL_SRC_ALPHA, GL.GL_ONE_MINUS_SRC_ALPHA, GL.GL_ZERO, GL.GL_ONE)
    return {
        GL.GL_BLEND: True,
        GL.GL_DEPTH_TEST: depth_test,
        "glDepthMask": (depth_write,),
        "glBlendFuncSeparate": blend,
    }


class View3D(GLViewWidget):
    def __init__(self) -> None:
        super().__init__()
        self.cloud: Cloud | None = None
        self.camera = Camera()
        self.limit = FEWEST
        self.drawn = 0
        """How many events the picture holds."""
        self._thinned, self._stale, self._note = True, True, ""
        self._framed: np.ndarray | None = None
        """The points that are kept in view while the window is resized; None once the user has moved."""
        self._box: axes3d.Box | None = None
        self._frames: deque[float] = deque(maxlen=3)
        self._dragged_from = QPointF()
        self._width = 0.0
        self._walls, self._faces = GLMeshItem(computeNormals=False), GLMeshItem(computeNormals=False)
        self._grid, self._backdrop, self._events = GLLinePlotItem(mode="lines", antialias=True), Balls(), Balls()
        for item in (self._walls, self._grid, self._backdrop, self._events, self._faces):
            item.setGLOptions(_blended(item in (self._events, self._faces), item is self._events))
            self.addItem(item)
        self._settled = QTimer(self, singleShot=True, interval=200)
        self._settled.timeout.connect(self._thin_again)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(_Overlay(self._paint_over))
        self.setMinimumSize(120, 80)

    def show_cloud(self, cloud: Cloud) -> None:
        before, self.cloud = self.cloud, cloud
        self.setBackgroundColor(cloud.theme.background)
        if before is None or before.space.xyz is not cloud.space.xyz:
            self.look(_best_azimuth(cloud), Camera.tilt)
        self._keep_framed()
        self._stale = True
        self.update()

    def look(self, azimuth: float, tilt: float, around: np.ndarray | None = None) -> None:
        """From a direction, at some positions or else the whole box."""
        if self.cloud:
            space = self.cloud.space
            self._framed = CORNERS * (space.high - space.low) / 2 if around is None else around - space.centre
            self.camera = replace(self.camera, azimuth=azimuth, tilt=tilt)
            self._keep_framed()

    def fit(self) -> None:
        self.look(self.camera.azimuth, self.camera.tilt)

    def thin(self, thinned: bool) -> None:
        self._thinned, self._stale = thinned, True
        self.update()

    def move_camera(self, camera: Camera) -> None:
        self.camera, self._framed = camera, None
        if self.cloud and self.cloud.catalog.size > self.limit:
            self._settled.start()
        self.update()

    def event_pixels(self, _near: QPointF | None = None) -> np.ndarray | None:
        if self.cloud is None:
            return None
        pixels = (self.camera.axes[:2] * self.camera.scale).astype(np.float32) @ self.cloud.space.local.T
        pixels += self._pixels(np.zeros(3)).astype(np.float32)[:, None]
        return pixels

    def _area(self) -> QRectF:
        return QRectF(self.rect()).adjusted(0, 0, -key.key_width(self.cloud) if self.cloud else 0, 0)

    def _middle(self) -> np.ndarray:
        return np.array([self._width / 2 + 22, self.height() / 2 - 22])

    def _pixels(self, local: np.ndarray) -> np.ndarray:
        return self.camera.project(local) + self._middle()

    def _keep_framed(self) -> None:
        self._width = self._area().width()
        if (framed := self._framed) is not None:
            size = np.array([self._width, self.height()])
            self.move_camera(self.camera.framing(framed, np.maximum(size - MARGINS, size / 2)))
            self._framed = framed

    def _thin_again(self) -> None:
        self._stale = True
        self.update()

    def projectionMatrix(self, *_: object) -> QMatrix4x4:
        depth = 20 * (self.cloud.space.size + np.abs(self.camera.target).max()) if self.cloud else 1
        size = np.array([self.width(), self.height()])
        rows = np.eye(4)
        rows[:3, :3] = self.camera.axes * np.r_[2 * self.camera.scale / size * (1, -1), 1 / depth][:, None]
        rows[:2, 3] = (2 * self._pixels(np.zeros(3)) / size - 1) * (1, -1)
        return QMatrix4x4(*rows.ravel())

    def viewMatrix(self) -> QMatrix4x4:
        return QMatrix4x4()

    def paintGL(self) -> None:
        if self.cloud and self._stale:
            self._load_events(self.cloud)
            self._load_faces(self.cloud)
        if self.cloud and (self._stale or self._box is None or self._box.camera is not self.camera):
            self._load_box(self.cloud)
        self._stale, start = False, time.perf_counter()
        GL.glDepthMask(True)
        super().paintGL()
        GL.glFinish()
        self._pace(time.perf_counter() - start)

    def _pace(self, seconds: float) -> None:
        """Move `limit` to what the last frames show that the budget allows."""
        if not self._thinned or self.drawn < 0.8 * self.limit:
            return
        self._frames.append(seconds)
        if len(self._frames) == self._frames.maxlen:
            allowed = max(int(self.drawn * min(BUDGET / median(self._frames), 4)), FEWEST)
            if allowed < 0.8 * self.limit or (allowed > 1.3 * self.limit and self._note):
                self.limit, self._stale = allowed, True

    def _load_events(self, cloud: Cloud) -> None:
        within = None
        if cloud.catalog.size > self.limit and self._framed is None and (pixels := self.event_pixels()) is not None:
            x, y = pixels
            within = (x > 0) & (x < self.width()) & (y > 0) & (y < self.height())
        dots = cloud.dots(within, self.limit if self._thinned else None)
        self.drawn, self._note = len(dots.rows), dots.note
        self._frames.clear()
        diameters = (cloud.diameters(self.height()) * self.devicePixelRatioF()).astype(np.float32)
        for item, part, shading in (
            (self._backdrop, slice(dots.behind), 0.25),
            (self._events, slice(dots.behind, None), 1.0),
        ):
            palette = np.c_[cloud.palette, np.full(len(cloud.palette), shading)].astype(np.float32)
            rows = dots.rows[part]
            item.setVisible(len(rows) > 0)
            item.setData(pos=cloud.space.local[rows], color=palette[dots.codes[part]], size=diameters[dots.sizes[part]])

    def _load_faces(self, cloud: Cloud) -> None:
        triangles, colours = [], []
        for plane, colour in cloud.planes:
            rim = plane.outline - cloud.space.centre
            triangles.append(np.stack(np.broadcast_arrays(rim[:1], rim[:-1], rim[1:]), axis=1))
            colours.append(np.broadcast_to([*rgb(colour), painting.plane_opacity(cloud, plane)], (len(rim) - 1, 3, 4)))
        self._faces.setVisible(bool(triangles))
        if triangles:
            self._faces.setMeshData(vertexes=np.concatenate(triangles), vertexColors=np.concatenate(colours))

    def _load_box(self, cloud: Cloud) -> None:
        self._box = axes3d.Box(cloud.space, self.camera)
        self._walls.setMeshData(vertexes=self._box.walls())
        self._walls.setColor((*rgb(cloud.theme.panel), 0.7))
        self._grid.setData(pos=self._box.grid(), color=(*rgb(cloud.theme.grid), 1.0))

    def _paint_over(self, painter: QPainter) -> None:
        if (cloud := self.cloud) is None:
            return

        def to_pixels(xyz: np.ndarray) -> np.ndarray:
            return self._pixels(xyz - cloud.space.centre)

        area, theme = self._area(), cloud.theme
        painting.paint_outlines(painter, cloud, to_pixels)
        painting.paint_wells(painter, cloud, to_pixels, area)
        axes3d.Box(cloud.space, self.camera).paint_labels(painter, self._pixels, theme)
        axes3d.paint_compass(painter, np.array([38, area.bottom() - 34]), self.camera, theme)
        beside = QRectF(area.topRight(), QRectF(self.rect()).bottomRight())
        painter.fillRect(beside, painting.tinted(theme.background, 0.85))
        key.paint_key(painter, beside.adjusted(0, 0, 0, -30), cloud)
        axes3d.paint_scale_bar(painter, np.array([self.width() - 12, area.bottom() - 10]), self.camera, theme)
        painting.paint_note(painter, area, self._note, theme)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._stale = True
        self._keep_framed()
        super().resizeEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._dragged_from = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        step = event.position() - self._dragged_from
        self._dragged_from, pixels = event.position(), np.array([step.x(), step.y()])
        if event.buttons() == Qt.MouseButton.LeftButton and not event.modifiers():
            self.move_camera(self.camera.turned(*pixels * DEGREES_A_PIXEL))
        elif event.buttons() != Qt.MouseButton.NoButton:
            self.move_camera(self.camera.moved(pixels))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Turn about the event that was clicked."""
        if self.cloud and (pixels := self.event_pixels()) is not None:
            row = nearest(pixels, event.position(), self.cloud.shown, self.cloud.catalog.plane_numbers)
            if row is not None:
                self.move_camera(replace(self.camera, target=self.cloud.space.local[row].astype(float)))

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.cloud:
            across = self.camera.scale * self.cloud.space.size
            factor = np.clip(across * 1.0015 ** event.angleDelta().y(), 10, 1e6) / across
            self.move_camera(self.camera.zoomed(factor, (event.position().x(), event.position().y()) - self._middle()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if turn := _ARROWS.get(Qt.Key(event.key())):
            self.move_camera(self.camera.turned(*turn))
        else:
            event.ignore()


def _best_azimuth(cloud: Cloud) -> float:
    """Obliquely to the longer side of the box, which then lies across the view."""
    east, north, _ = cloud.space.high - cloud.space.low
    return 342.0 if east >= north else 295.0


class _Overlay(QWidget):
    def __init__(self, paint: Callable[[QPainter], None]) -> None:
        super().__init__()
        self._paint = paint
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint(painter)
