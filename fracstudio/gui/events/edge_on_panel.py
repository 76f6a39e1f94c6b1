"""The selected plane seen edge-on, which is how a plane is judged."""

from fracstudio.gui.events.flat_view import FlatView
from fracstudio.gui.events.panel import Panel
from fracstudio.gui.events.scene import Scene
from fracstudio.plots.events.cloud import Cloud
from fracstudio.plots.events.edge_on import EdgeOn
from fracstudio.plots.events.wording import describe_plane


class EdgeOnPanel(Panel):
    def __init__(self, scene: Scene) -> None:
        self.plots = EdgeOn()
        self.view = FlatView(scene, self.plots, self.plots.edges)
        super().__init__(scene, self.view)
        commands = scene.commands
        self.tools.addActions([commands.previous, commands.next, commands.accept, commands.reject, commands.split])
        self.add_caption()
        self.add_picture_tool(self.view, "edge-on")
        scene.watch("edge_on", self._show)

    def _show(self, cloud: Cloud) -> None:
        self.plots.setVisible(bool(cloud.selection))
        if not cloud.selection:
            self.caption.setText("Select a plane in any view, or press Next.")
            return
        plane = cloud.selection[0]
        self.caption.setText(f"{describe_plane(plane)}. {plane.suspect}")
        self.plots.show_plane(cloud, plane)
