"""A catalog's planes on the stereonet and the rose, and on request the picks of the current well."""

from dataclasses import replace

from pyqtgraph.GraphicsScene.mouseEvents import MouseClickEvent
from PySide6.QtCore import Qt

from fracstudio.analyses.fractures.listing import picks_of
from fracstudio.gui.events.commands import PlaneCommands
from fracstudio.gui.events.flat_view import PlotView
from fracstudio.gui.events.panel import Panel
from fracstudio.gui.events.scene import Scene
from fracstudio.gui.style import icon
from fracstudio.messages import tr
from fracstudio.model.picks import PickList, pick_tables
from fracstudio.plots.events.cloud import Cloud
from fracstudio.plots.pick_dials import Dials


class StereonetPanel(Panel):
    def __init__(self, scene: Scene, commands: PlaneCommands) -> None:
        self.dials = Dials()
        self.net, self.rose = self.dials.net, self.dials.rose
        self.view = PlotView(scene, self.dials)
        super().__init__(scene, commands, self.view)
        self.tools.setOrientation(Qt.Orientation.Vertical)  # circles need all the height that there is
        self.column.setDirection(self.column.Direction.RightToLeft)
        self.add_picture_tool(self.view, "stereonet")
        self.with_picks = self.tools.addAction(icon("sine-wave"), tr("Show the well's picks"))
        self.with_picks.setPriority(self.with_picks.Priority.LowPriority)
        self.with_picks.setCheckable(True)
        self.with_picks.toggled.connect(self._show_picks)
        self.view.sceneObj.sigMouseClicked.connect(self._clicked)
        selection = self.bench.selection
        self.bench.docks.all["stereonet"].follow(self._show_picks, selection.changed, selection.picks_changed)
        scene.watch("stereonet", self._show)

    def _show(self, cloud: Cloud) -> None:
        self.dials.show_cloud(replace(cloud, with_planes=True))

    def _show_picks(self) -> None:
        well = self.bench.selection.well
        self.with_picks.setVisible(bool(well and pick_tables(well)))
        picks = picks_of(well) if well and self.with_picks.isChecked() else PickList.joined([])
        self.dials.show_picks(picks, self.bench.selection.picks)

    def _clicked(self, event: MouseClickEvent) -> None:
        adding = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
        self.scene.choose(self.dials.planes_at(event.scenePos()), adding)
        self.bench.selection.select_picks(self.dials.picks_at(event.scenePos()), adding)
