"""The 3D view: its camera, its frame budget, and the lines and text that are painted over the events."""

from __future__ import annotations

import time
from collections import deque
from dataclasses import replace
from statistics import median

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from fracstudio.gui.events import axes3d
from fracstudio.gui.events.camera import CORNERS, Camera
from fracstudio.gui.events.pointer import nearest
from fracstudio.gui.events.renderer import Renderer
from fracstudio.plots import key
from fracstudio.plots.axes import paint_scale_bar
from fracstudio.plots.colouring import sample
from fracstudio.plots.events import painting
from fracstudio.plots.events.bodies import Shadow, body_note
from fracstudio.plots.events.cloud import Cloud, Dots
from fracstudio.plots.events.dots import Chore, DotLayer, dots_image
from fracstudio.plots.pens import paint_notes, tinted

BUDGET = 0.03
"""Seconds that OpenGL may take for a frame. More events than fit in that are thinned."""
FEWEST = 25_000
MARGINS = np.array([150, 64])
"""Pixels round the box, across and down, for its labels."""
DEGREES_A_PIXEL = 0.4
_ARROWS = {Qt.Key.Key_Left: (-5, 0), Qt.Key.Key_Right: (5, 0), Qt.Key.Key_Up: (0, -5), Qt.Key.Key_Down: (0, 5)}


class View3D(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.cloud: Cloud | None = None
        self.camera = Camera()
        self.limit = FEWEST
        self.dots: Dots | None = None
        """What the renderer holds; None if it must be loaded anew."""
        self._renderer = Renderer(self)
        self._frame: tuple[object, QImage] = (None, QImage())
        self._every_dot = DotLayer()
        self._seconds: deque[float] = deque(maxlen=3)
        self._corners, self._size = CORNERS.astype(float), np.ones(2)
        self._box_scale = 1.0
        """The camera's scale at which the box fills the view."""
        self._framed = True
        """Whether the box is kept in view as the window is resized: until the user moves the camera."""
        self._dragged_from = QPointF()
        self._settled = QTimer(self, singleShot=True, interval=200)
        """Once the camera rests, thinning starts again from the events that are now in view."""
        self._settled.timeout.connect(self._reload)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def show_cloud(self, cloud: Cloud) -> None:
        before, self.cloud = self.cloud, cloud
        if before is None or before.space.xyz is not cloud.space.xyz:
            self.look(_best_azimuth(cloud), Camera.tilt)
        elif before.stage_name != cloud.stage_name:
            self.fit()
        else:
            self._keep_framed()

    def look(self, azimuth: float, tilt: float, around: np.ndarray | None = None) -> None:
        """From a direction, with the box round some positions or else the stage or the whole cloud."""
        if self.cloud:
            space = self.cloud.space
            if around is None and self.cloud.stage_name:
                around = self.cloud.framed
            low, high = (space.low, space.high) if around is None else (around.min(axis=0), around.max(axis=0))
            sides = np.maximum(high - low, 0.1 * (max(high - low) or space.size))
            self._corners = (low + high) / 2 - space.centre + CORNERS * sides / 2
            self.camera, self._framed = replace(self.camera, azimuth=azimuth, tilt=tilt), True
            self._keep_framed()

    def fit(self) -> None:
        self.look(self.camera.azimuth, self.camera.tilt)

    def move_camera(self, camera: Camera) -> None:
        self.camera, self._framed = camera, False
        if self.cloud and self.cloud.catalog.size > self.limit:
            self._settled.start()
        self.update()

    def event_pixels(self, _near: QPointF | None = None) -> np.ndarray | None:
        if self.cloud is None:
            return None
        pixels = (self.camera.axes[:2] * self.camera.scale).astype(np.float32) @ self.cloud.space.local.T
        pixels += self._pixels(np.zeros(3)).astype(np.float32)[:, None]
        return pixels

    def picture_chores(self, zoom: float) -> list[Chore]:
        """A picture has every event. It is drawn without OpenGL, which would hold up the window."""
        if (cloud := self.cloud) is None:
            return []
        camera, middle, area = self.camera, self._middle(), QRectF(self.rect())

        def draw() -> tuple[QImage, str]:
            dots = cloud.dots(distance=cloud.space.local @ camera.axes[2])
            return dots_image(cloud, dots, camera.project(cloud.space.local[dots.rows]) + middle, area, zoom), ""

        return [self._every_dot.chore((cloud, camera, area, zoom), draw)]

    def paint_picture(self, painter: QPainter) -> None:
        if cloud := self.cloud:
            self._box(cloud).paint_walls(painter, self._pixels, cloud.theme)
            for chore in self.picture_chores(painter.device().devicePixelRatioF()):
                chore()
            Shadow().paint(painter, cloud, self.camera.axes[:2], self._catalog_pixels)
            self._every_dot.paint(painter)
            painting.paint_faces(painter, cloud, self._catalog_pixels)
            self._paint_over(painter, cloud, "")

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if (cloud := self.cloud) is None:
                painter.fillRect(self.rect(), self.palette().base())
                return
            ratio = self.devicePixelRatioF()
            if (dots := self.dots) is None:
                self.dots = dots = cloud.dots(self._in_view(cloud), self.limit)
                self._renderer.load(cloud, dots, cloud.diameters(self.height()) * ratio)
            if (state := (dots, self.camera, ratio)) != self._frame[0]:
                start = time.perf_counter()
                self._frame = state, self._render(cloud, ratio)
                self._pace(dots, time.perf_counter() - start)
            painter.drawImage(0, 0, self._frame[1])
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_over(painter, cloud, dots.note)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._keep_framed()

    def _area(self) -> QRectF:
        return QRectF(self.rect()).adjusted(0, 0, -key.key_width(self.cloud) if self.cloud else 0, 0)

    def _middle(self) -> np.ndarray:
        return self._size / 2 + (22, -22)

    def _pixels(self, local: np.ndarray) -> np.ndarray:
        return self.camera.project(local) + self._middle()

    def _catalog_pixels(self, xyz: np.ndarray) -> np.ndarray:
        assert self.cloud
        return self._pixels(xyz - self.cloud.space.centre)

    def _keep_framed(self) -> None:
        """Fit the box into the room that there is, or once the user has moved, grow and shrink with it."""
        before, self._size = self._size, np.array([self._area().width(), self.height()]).clip(20)
        old, new = (self.camera.framing(self._corners, np.maximum(s - MARGINS, s / 2)) for s in (before, self._size))
        self.camera = new if self._framed else replace(self.camera, scale=self.camera.scale * new.scale / old.scale)
        self._box_scale = new.scale if self._framed else self._box_scale * new.scale / old.scale
        self._reload()

    def _box(self, cloud: Cloud) -> axes3d.Box:
        """Zoomed in, it shrinks round the middle of the view, so that its labels stay in sight."""
        share, middle = min(self._box_scale / self.camera.scale, 1), self._corners.mean(axis=0)
        moved = (self.camera.target - middle) * min(8 * (1 - share), 1)
        return axes3d.Box(cloud.space, middle + moved + (self._corners - middle) * share, self.camera)

    def _among_events(self, camera: Camera, cloud: Cloud) -> Camera:
        """The same picture, with the target as far away as the events in view, so that turning keeps them there."""
        local = sample(cloud.space.local)
        seen = local[(np.abs(camera.project(local)) < self._size / 2).all(axis=1)]
        away = camera.axes[2]
        return (
            replace(camera, target=camera.target + away * np.median((seen - camera.target) @ away))
            if len(seen)
            else camera
        )

    def _reload(self) -> None:
        self.dots = None
        self.update()

    def _in_view(self, cloud: Cloud) -> np.ndarray | None:
        """The events to spend the budget on; None for all, so that none is missing when the cloud is next turned."""
        zoomed_in = self.camera.scale * cloud.space.size > 1.5 * self._size.max()
        if cloud.catalog.size <= self.limit or not zoomed_in or (pixels := self.event_pixels()) is None:
            return None
        x, y = pixels
        return (x > 0) & (x < self.width()) & (y > 0) & (y < self.height())

    def _render(self, cloud: Cloud, ratio: float) -> QImage:
        camera, size = self.camera, np.array([self.width(), self.height()])
        depth = 20 * (cloud.space.size + np.abs(camera.target).max())
        matrix = np.eye(4)
        matrix[:3, :3] = camera.axes * np.r_[2 * camera.scale / size * (1, -1), 1 / depth][:, None]
        matrix[:2, 3] = (2 * self._pixels(np.zeros(3)) / size - 1) * (1, -1)
        box = self._box(cloud)
        image = self._renderer.draw(box, cloud.theme, matrix, self.size() * ratio)
        image.setDevicePixelRatio(ratio)
        return image

    def _pace(self, dots: Dots, seconds: float) -> None:
        """Move `limit` to what the last frames show that the budget allows."""
        if len(dots.rows) < 0.8 * self.limit:
            return
        self._seconds.append(seconds)
        if len(self._seconds) == self._seconds.maxlen:
            allowed = max(int(len(dots.rows) * min(BUDGET / median(self._seconds), 4)), FEWEST)
            if allowed < 0.8 * self.limit or (allowed > 1.3 * self.limit and dots.note):
                self.limit = allowed
                self._seconds.clear()
                self._reload()

    def _paint_over(self, painter: QPainter, cloud: Cloud, note: str) -> None:
        area, theme = self._area(), cloud.theme
        painting.paint_error_bars(painter, cloud, self._catalog_pixels, area)
        painting.paint_outlines(painter, cloud, self._catalog_pixels)
        painting.paint_wells(painter, cloud, self._catalog_pixels, area)
        self._box(cloud).paint_labels(painter, self._pixels, theme)
        axes3d.paint_compass(painter, np.array([38, area.bottom() - 36]), self.camera, theme)
        beside = QRectF(area.topRight(), QRectF(self.rect()).bottomRight())
        painter.fillRect(beside, tinted(theme.background, 0.85))
        key.paint_key(painter, beside.adjusted(0, 0, 0, -30), cloud)
        paint_scale_bar(painter, np.array([self.width() - 12, area.bottom() - 10]), self.camera.scale, theme)
        paint_notes(painter, area, [(body_note(cloud), theme.accent), (note, theme.muted)], theme)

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
            row = nearest(pixels, event.position(), self.cloud.shown, self.cloud.catalog.plane_positions)
            if row is not None:
                self.move_camera(replace(self.camera, target=self.cloud.space.local[row].astype(float)))

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.cloud:
            across = self.camera.scale * self.cloud.space.size
            factor = np.clip(across * 1.0015 ** event.angleDelta().y(), 10, 1e6) / across
            camera = self.camera.zoomed(factor, (event.position().x(), event.position().y()) - self._middle())
            self.move_camera(self._among_events(camera, self.cloud))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if turn := _ARROWS.get(Qt.Key(event.key())):
            self.move_camera(self.camera.turned(*turn))
        else:
            event.ignore()


def _best_azimuth(cloud: Cloud) -> float:
    """Obliquely to the longer side of the box, which then lies across the view."""
    east, north, _ = cloud.space.high - cloud.space.low
    return 342.0 if east >= north else 295.0
