"""Draws events, plane faces and walls with pyqtgraph's OpenGL items, into an image.

An OpenGL widget would make Qt close the main window and open it again, and from then on draw every panel
through OpenGL, which is slow where that is software. An image docks, floats and saves like any other.
"""

from __future__ import annotations

import numpy as np
from OpenGL import GL
from pyqtgraph.opengl import GLLinePlotItem, GLMeshItem
from pyqtgraph.opengl.GLViewWidget import GLViewMixin
from PySide6.QtCore import QObject, QSize
from PySide6.QtGui import QImage, QMatrix4x4, QOffscreenSurface, QOpenGLContext
from PySide6.QtOpenGL import QOpenGLFramebufferObject

from fracstudio.analyses.caching import cached_by_record
from fracstudio.analyses.stages.views import Body
from fracstudio.gui.events.axes3d import Box
from fracstudio.gui.events.balls import Balls
from fracstudio.model.plane import Plane
from fracstudio.plots.events.bodies import is_drawn
from fracstudio.plots.events.cloud import Cloud, Dots
from fracstudio.plots.events.painting import plane_opacity
from fracstudio.plots.pens import rgb
from fracstudio.plots.theme import Theme

BLEND = (GL.GL_SRC_ALPHA, GL.GL_ONE_MINUS_SRC_ALPHA, GL.GL_ZERO, GL.GL_ONE)
"""Translucent things leave the image opaque."""
LIGHT_FROM = np.array([0.15, 0.5, 0.85])
BODY_OPACITY = 0.11
_triangles_of = cached_by_record(Plane.triangles)


class Renderer(GLViewMixin, QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._surface, self._context = QOffscreenSurface(None, self), QOpenGLContext(self)
        self._surface.create()
        self._context.setShareContext(QOpenGLContext.globalShareContext())  # pyqtgraph keeps shaders by class
        self._context.create()
        self._buffer: QOpenGLFramebufferObject | None = None
        self._matrix = QMatrix4x4()
        self._faced: Cloud | None = None
        self._walls, self._faces = GLMeshItem(computeNormals=False), GLMeshItem(computeNormals=False)
        self._grid, self._backdrop, self._events = GLLinePlotItem(mode="lines", antialias=True), Balls(), Balls()
        self._body = GLMeshItem(computeNormals=False)
        self._bodied: tuple[Body | None, Theme | None] = (None, None)
        in_depth = self._events, self._faces, self._body
        for item in (self._walls, self._grid, self._backdrop, *in_depth):
            depth = {GL.GL_DEPTH_TEST: item in in_depth, "glDepthMask": (item is self._events,)}
            item.setGLOptions({GL.GL_BLEND: True, "glBlendFuncSeparate": BLEND, **depth})
            self.addItem(item)

    def load(self, cloud: Cloud, dots: Dots, diameters: np.ndarray) -> None:
        """`diameters` are in pixels of the image."""
        for item, part, shading in (
            (self._backdrop, slice(dots.behind), 0.25),
            (self._events, slice(dots.behind, None), 1),
        ):
            palette = np.c_[cloud.palette, np.full(len(cloud.palette), shading)].astype(np.float32)
            rows = dots.rows[part]
            item.setVisible(len(rows) > 0)
            item.setData(pos=cloud.space.local[rows], color=palette[dots.codes[part]], size=diameters[dots.sizes[part]])
        if cloud is not self._faced:
            self._faced = cloud
            self._load_faces(cloud)
        self._body.setVisible(has_body := cloud.body is not None and is_drawn(cloud.body))
        if cloud.body and has_body and not (cloud.body is self._bodied[0] and cloud.theme is self._bodied[1]):
            self._bodied = cloud.body, cloud.theme
            self._load_body(cloud, cloud.body.triangles)

    def _load_body(self, cloud: Cloud, triangles: np.ndarray) -> None:
        """Each face is as light as the way it faces, so that the shape shows through."""
        normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
        lit = np.abs(normals @ LIGHT_FROM) / np.linalg.norm(normals, axis=1).clip(1e-30)
        colours = np.c_[np.outer(0.35 + lit, rgb(cloud.theme.accent)).clip(0, 1), np.full(len(lit), BODY_OPACITY)]
        self._body.setMeshData(vertexes=triangles - cloud.space.centre, vertexColors=colours[:, None].repeat(3, axis=1))

    def _load_faces(self, cloud: Cloud) -> None:
        triangles, colours = [], []
        for plane, colour in cloud.faces:
            opacity = plane_opacity(cloud, plane)
            if opacity and len(rows := _triangles_of(plane)):
                triangles.append(plane.outline[rows] - cloud.space.centre)
                colours.append([*rgb(colour), opacity])
        self._faces.setVisible(bool(triangles))
        if triangles:
            at_corners = np.repeat(colours, [3 * len(face) for face in triangles], axis=0).reshape(-1, 3, 4)
            self._faces.setMeshData(vertexes=np.concatenate(triangles), vertexColors=at_corners)

    def draw(self, box: Box, theme: Theme, matrix: np.ndarray, size: QSize) -> QImage:
        """The 4 x 4 `matrix` takes metres from the middle of the events to OpenGL's cube."""
        self._matrix = QMatrix4x4(*matrix.ravel())
        self._walls.setMeshData(vertexes=box.walls())
        self._walls.setColor((*rgb(theme.panel), 0.7))
        self._grid.setData(pos=box.grid(), color=(*rgb(theme.grid), 1.0))
        self.setBackgroundColor(theme.background)
        self._context.makeCurrent(self._surface)
        if self._buffer is None or self._buffer.size() != size:
            self._buffer = QOpenGLFramebufferObject(size, QOpenGLFramebufferObject.Attachment.Depth)
        self._buffer.bind()
        viewport = (0, 0, size.width(), size.height())
        GL.glViewport(*viewport)
        GL.glDepthMask(True)
        self.paint(region=viewport, viewport=viewport)
        return self._buffer.toImage()

    # What pyqtgraph asks of a view.

    def projectionMatrix(self, *_: object) -> QMatrix4x4:
        return self._matrix

    def viewMatrix(self) -> QMatrix4x4:
        return QMatrix4x4()

    def isValid(self) -> bool:
        return False

    def update(self) -> None:
        """Frames are drawn only on request."""
