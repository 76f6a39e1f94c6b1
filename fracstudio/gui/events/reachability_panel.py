"""The reachability plot. Colours follow the cut as it is dragged, and letting go fits the planes."""

from collections.abc import Sequence
from functools import partial

from pyqtgraph.GraphicsScene.mouseEvents import MouseClickEvent
from PySide6.QtCore import Qt, QTimer

from fracstudio.algorithms.st_optics import cut_labels
from fracstudio.analyses.plane_edits import recut
from fracstudio.analyses.planes import planes_at_cut
from fracstudio.formatting import length
from fracstudio.gui.events.commands import PlaneCommands
from fracstudio.gui.events.flat_view import PlotView
from fracstudio.gui.events.panel import Panel
from fracstudio.gui.events.scene import Scene
from fracstudio.gui.jobs import Job
from fracstudio.gui.tool_bars import add_caption
from fracstudio.kinds.planes import counted
from fracstudio.messages import joined, tr, trn
from fracstudio.model.plane import Plane
from fracstudio.model.results import Reachability
from fracstudio.plots.events.cloud import Cloud
from fracstudio.plots.events.reachability import ReachabilityPlot

HINT = tr("Drag the line to fit one plane to each valley below it. Accepted planes are kept.")


class ReachabilityPanel(Panel):
    def __init__(self, scene: Scene, commands: PlaneCommands) -> None:
        self.plot = ReachabilityPlot()
        self.view = PlotView(scene, self.plot)
        super().__init__(scene, commands, self.view)
        self._job: Job | None = None
        self._preview = QTimer(self, singleShot=True)
        add_caption(self.tools, self.caption)
        self.add_picture_tool(self.view, "reachability")
        self._preview.timeout.connect(self._colour_clusters)
        self.plot.line.sigDragged.connect(lambda: self._preview.start())
        self.plot.line.sigPositionChangeFinished.connect(self._fit)
        self.view.sceneObj.sigMouseClicked.connect(self._clicked)
        self.bench.jobs.ended.connect(self._ended)
        scene.watch("reachability", self._show)

    def _show(self, cloud: Cloud) -> None:
        found = cloud.catalog.outputs(Reachability)
        self.plot.setVisible(bool(found))
        if self.scene.clusters is None:
            self.caption.setText(HINT if found else tr("Press Find planes to order the events."))
        if found:
            self.plot.show_order(cloud, found[0])

    def _colour_clusters(self) -> None:
        if order := self.plot.reachability:
            labels = cut_labels(order.ordering, order.reachability, order.core_distances, self.plot.line.value())
            self.scene.set(clusters=labels)
            clusters, noise = int(labels.max()) + 1, (labels < 0).mean()
            self.caption.setText(
                trn(
                    "{count:,} cluster, and {noise:.0%} noise",
                    "{count:,} clusters, and {noise:.0%} noise",
                    clusters,
                    noise=noise,
                )
            )

    def _fit(self) -> None:
        self._preview.stop()
        catalog, order, cut = self.scene.catalog, self.plot.reachability, float(self.plot.line.value())
        if catalog is None or order is None or cut == order.cut:
            self.scene.set(clusters=None)
            return

        def done(planes: Sequence[Plane]) -> None:
            after = recut(self.bench.project.catalog(catalog.id), order, cut, planes)
            self.bench.document.edit(tr("Cut at {length}", length=length(cut)), after)
            kept = sum(plane.status == "accepted" for plane in after.planes)
            new = tr(
                "The cut gives {counts}.", counts=counted([each for each in after.planes if each.status != "accepted"])
            )
            beside = trn("{count:,} accepted plane is kept.", "{count:,} accepted planes are kept.", kept)
            way_back = tr("The cut is now in this catalog's settings. Undo brings the earlier planes back.")
            self.bench.status(joined([new, beside if kept else "", way_back]))

        earlier = self._job
        self._job = self.bench.jobs.start(tr("Fit planes"), partial(planes_at_cut, catalog, order, cut), done)
        if earlier:
            self.bench.jobs.cancel(earlier, tr("The cut was moved again."))

    def _ended(self, job: Job) -> None:
        if job is self._job and not self.plot.line.moving:
            self.scene.set(clusters=None)
            if order := self.plot.reachability:
                self.plot.line.setValue(order.cut)

    def _clicked(self, event: MouseClickEvent) -> None:
        row = self.plot.event_at(self.plot.vb.mapSceneToView(event.scenePos()).x())
        self.scene.choose_by_event(row, bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier))
