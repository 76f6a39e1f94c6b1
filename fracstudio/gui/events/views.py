"""The 3D view, the map and the section: one at a time, or side by side."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from fracstudio.gui.events.flat_view import FlatView
from fracstudio.gui.events.pictures import paint_views
from fracstudio.gui.events.pointer import Pointer
from fracstudio.gui.events.scene import Scene
from fracstudio.gui.widgets import label
from fracstudio.messages import tr
from fracstudio.model.plane import Plane
from fracstudio.plots.events.cloud import Cloud
from fracstudio.plots.events.dots import Chore
from fracstudio.plots.events.projection import MapPlot, SectionPlot

if TYPE_CHECKING:
    from fracstudio.gui.events.view3d import View3D

LAYOUTS = {
    "3d": (tr("3D"), tr("Drag to turn, right-drag to move, and roll the wheel to zoom")),
    "map": (tr("Map"), tr("The events from above")),
    "section": (tr("Section"), tr("The events from the side")),
    "all": (tr("All"), tr("The views side by side")),
}
"""By key, each one's title and help."""


class Views(QWidget):
    arranged = Signal()

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self._scene = scene
        self.current = "3d"
        self.map, self.section = MapPlot(), SectionPlot()
        self.map_view, self.section_view = FlatView(scene, self.map), FlatView(scene, self.section)
        self.view3d: View3D | None = None
        self._waiting = label(tr("Starting the 3D view…"), "muted")
        self._waiting.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(1)
        scene.probe.answered.connect(self._probed)
        self._start_3d()
        self._place(self.current)

    def _probed(self) -> None:
        """Starting OpenGL and drawing its first frame are each slow, so input gets a turn between them."""
        self._start_3d()
        QTimer.singleShot(0, self, lambda: self.arrange(self.current))

    def _start_3d(self) -> None:
        if self._scene.probe.works and self.view3d is None:
            from fracstudio.gui.events.view3d import View3D

            self.view3d = View3D()
            Pointer(self._scene, self.view3d, self.view3d.event_pixels)
            self._grid.removeWidget(self._waiting)
            self._waiting.deleteLater()

    def arrange(self, name: str) -> None:
        self._place(name)
        if cloud := self._scene.cloud:
            self.show_cloud(cloud)
        self.arranged.emit()

    def _place(self, name: str) -> None:
        with_3d = self._scene.probe.works is not False
        self.current = "all" if name == "3d" and not with_3d else name
        parts: dict[str, QWidget] = {
            "3d": self.view3d or self._waiting,
            "map": self.map_view,
            "section": self.section_view,
        }
        if self.current != "all":
            cells = {name: (0, 0, 2, 2)}
        elif with_3d:
            cells = {"3d": (0, 0, 2, 1), "map": (0, 1, 1, 1), "section": (1, 1, 1, 1)}
        else:
            cells = {"map": (0, 0, 2, 1), "section": (0, 1, 2, 1)}
        for key, part in parts.items():
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            self._grid.removeWidget(part)
            self._grid.addWidget(part, *cells.get(key, (0, 0, 1, 1)))
            part.setVisible(key in cells)
        self._grid.setColumnStretch(0, 5 if with_3d else 3)
        self._grid.setColumnStretch(1, 3)
        self.map.with_key = self.current == "map"
        self.section.with_key = "section" in cells and "3d" not in cells

    def lay_over(self, bar: QWidget, side: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignHCenter) -> None:
        """Show a bar over the views, so that nothing shifts when it comes and goes."""
        bar.setStyleSheet("QToolBar { background: palette(window); border: 1px solid palette(highlight); }")
        self._grid.addWidget(bar, 0, 0, 2, 2, Qt.AlignmentFlag.AlignTop | side)
        bar.hide()

    def show_cloud(self, cloud: Cloud) -> None:
        for view, plot in ((self.map_view, self.map), (self.section_view, self.section)):
            if not view.isHidden():
                plot.show_cloud(cloud)
        if self.view3d and not self.view3d.isHidden():
            self.view3d.show_cloud(cloud)

    def fit(self) -> None:
        for view in self._views():
            view.fit()

    def look_down(self) -> None:
        if self.view3d and not self.view3d.isHidden():
            self.view3d.look(0, 90)
        elif self.map_view.isHidden():
            self.arrange("map")

    def look_along(self, plane: Plane) -> None:
        """The section is turned by its own control."""
        if self.view3d and not self.view3d.isHidden():
            self.view3d.look(plane.drawn[0], 0, plane.centre + 1.15 * (plane.outline - plane.centre))
        elif self.section_view.isHidden():
            self.arrange("section")
        for view, plot in ((self.map_view, self.map), (self.section_view, self.section)):
            if not view.isHidden():
                plot.zoom_to(plane.centre + 1.4 * (plane.outline - plane.centre))  # with room for its name

    def paint_picture(self, painter: QPainter) -> None:
        paint_views(painter, self, (view for view in self._views() if view.isVisibleTo(self)))

    def picture_chores(self, zoom: float) -> list[Chore]:
        return [chore for view in self._views() if view.isVisibleTo(self) for chore in view.picture_chores(zoom)]

    def _views(self) -> list[FlatView | View3D]:
        return [view for view in (self.view3d, self.map_view, self.section_view) if view]
