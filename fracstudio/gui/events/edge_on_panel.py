"""The selected plane seen edge-on, which is how a plane is judged."""

from fracstudio.gui.events.flat_view import FlatView, picture_of
from fracstudio.gui.events.panel import Panel
from fracstudio.gui.events.scene import Scene
from fracstudio.plots.events.cloud import Cloud
from fracstudio.plots.events.edge_on import EdgeOn
from fracstudio.plots.events.wording import attitude, counted


class EdgeOnPanel(Panel):
    def __init__(self, scene: Scene) -> None:
        self.plots = EdgeOn()
        self.view = FlatView(scene, self.plots, self.plots.edges)
        super().__init__(scene, self.view)
        self.add_tool("Previous", lambda: self._step(-1), "chevron-left", "PgUp", "Select the plane before")
        self.add_tool("Next", lambda: self._step(1), "chevron-right", "PgDown", "Select the next plane")
        self.tools.addActions([scene.commands.accept, scene.commands.reject, scene.commands.split])
        self.add_caption()
        self.add_picture_tool(lambda: picture_of(self.view, [self.view]), "edge-on")
        scene.watch("edge_on", self._show)

    def _step(self, step: int) -> None:
        if (cloud := self.scene.cloud) and (planes := cloud.catalog.planes):
            now = planes.index(cloud.selection[0]) if cloud.selection else -(step > 0)
            self.scene.choose([planes[(now + step) % len(planes)].id])

    def _show(self, cloud: Cloud) -> None:
        self.plots.setVisible(bool(cloud.selection))
        if not cloud.selection:
            self.caption.setText("Select a plane in any view, or press Next.")
            return
        plane = cloud.selection[0]
        facts = (plane.name, attitude(plane), counted(len(plane.members), "event"), plane.verdict, plane.status)
        self.caption.setText("  ·  ".join(filter(None, (*facts, plane.suspect))))
        self.plots.show_plane(cloud, plane)
