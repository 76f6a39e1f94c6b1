"""The selected plane seen edge-on and face-on, which is how a plane is judged."""

from fracstudio.gui.events.commands import PlaneCommands
from fracstudio.gui.events.flat_view import FlatView
from fracstudio.gui.events.panel import Panel
from fracstudio.gui.events.scene import Scene
from fracstudio.gui.tool_bars import add_caption
from fracstudio.messages import joined, tr
from fracstudio.plots.events.cloud import Cloud
from fracstudio.plots.events.edge_on import EdgeOn
from fracstudio.plots.events.status_line import describe_plane, plane_caveats


class EdgeOnPanel(Panel):
    def __init__(self, scene: Scene, commands: PlaneCommands) -> None:
        self.plots = EdgeOn()
        self.view = FlatView(scene, self.plots, self.plots.projections)
        super().__init__(scene, commands, self.view)
        self.tools.addActions([commands.previous, commands.next, commands.accept, commands.reject, commands.split])
        add_caption(self.tools, self.caption)
        self.add_picture_tool(self.view, "edge-on")
        scene.watch("edge_on", self._show)

    def _show(self, cloud: Cloud) -> None:
        self.plots.setVisible(bool(cloud.selection))
        if not cloud.selection:
            self.caption.setText(tr("Select a plane in any view, or press Next."))
            return
        plane = cloud.selection[0]
        self.caption.setText(joined([describe_plane(cloud.catalog, plane), plane_caveats(plane)], ". "))
        self.plots.show_plane(cloud, plane)
