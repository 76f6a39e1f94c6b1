"""The strip that filters events by time, and plays through them."""

from __future__ import annotations

from dataclasses import replace

from pyqtgraph.GraphicsScene.mouseEvents import MouseClickEvent
from PySide6.QtCore import QElapsedTimer, Qt, QTimer
from PySide6.QtWidgets import (
    QHBoxLayout,
    QSizePolicy,
    QToolButton,
    QWidget,
)

from fracstudio.formatting import moment
from fracstudio.gui.events.flat_view import PlotView
from fracstudio.gui.events.scene import Scene
from fracstudio.gui.style import icon
from fracstudio.messages import tr
from fracstudio.plots.events.cloud import Cloud
from fracstudio.plots.events.timeline import Timeline

PLAY_MS = 12_000
"""How long it takes to play through the time window."""
STRIP_HEIGHT, PUMPED_HEIGHT, TREATMENT_HEIGHT = 42, 70, 104
"""Pixels: without pump curves, with them, and with room for magnitudes too."""


class TimeBar(QWidget):
    """Every one shows and sets the scene's one time filter. It is a low strip, unless it `fills` its place."""

    def __init__(self, scene: Scene, fills: bool = False) -> None:
        super().__init__()
        self._scene, self._fills = scene, fills
        self.timeline = Timeline()
        self.play = QToolButton(autoRaise=True)
        self.play.setCheckable(True)
        self.play.setIcon(icon("play"))
        self.play.setToolTip(tr("Play through the time window (Space)"))
        self._clock, self._from, self._to = QElapsedTimer(), 0.0, 1.0
        self._following = False
        """Whether the window is being moved to where the filter already is."""
        self._paused_at: float | None = None
        self._frames = QTimer(self, interval=40)
        self.view = PlotView(scene, self.timeline)
        if fills:
            self.view.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            self.view.setMinimumHeight(TREATMENT_HEIGHT)
        else:
            self.view.setFixedHeight(STRIP_HEIGHT)
        self.view.setToolTip(tr("Drag the ends to choose a time window. Click a stage to select it"))
        self.view.sceneObj.sigMouseClicked.connect(self._choose_stage)
        row = QHBoxLayout(self)
        row.setContentsMargins(4, 0, 4, 0)
        row.addWidget(self.play)
        row.addWidget(self.view, 1)
        self.setBackgroundRole(self.palette().ColorRole.Base)
        self.setAutoFillBackground(True)
        self.timeline.region.sigRegionChanged.connect(self._apply)
        self.play.toggled.connect(self._start_or_stop)
        self._frames.timeout.connect(self._advance)
        for signal in (scene.switched, scene.bench.selection.stage_changed, scene.bench.closing):
            signal.connect(self._stop)

    def show_cloud(self, cloud: Cloud) -> None:
        timeline, window = self.timeline, self._scene.filter.time
        if not self._fills:
            self.view.setFixedHeight(PUMPED_HEIGHT if cloud.catalog.pumping else STRIP_HEIGHT)
        timeline.show_cloud(cloud)
        self.setHidden(timeline.span[0] == timeline.span[1])
        if window != timeline.seconds():
            self._stop()
            self._following = True
            timeline.show_window(window)
            self._following = False

    def _choose_stage(self, event: MouseClickEvent) -> None:
        """While one is selected the strip shows only that, so a click goes back to all."""
        selection = self._scene.bench.selection
        stage = self.timeline.stage_at(self.timeline.vb.mapSceneToView(event.scenePos()).x())
        if event.button() == Qt.MouseButton.LeftButton and not event.double():
            selection.select_stage(stage.name if stage and not selection.stage else "")

    def _apply(self) -> None:
        scene, window = self._scene, self.timeline.seconds()
        if window != scene.filter.time and not self._following:
            scene.set(filter=replace(scene.filter, time=window))
            if window and scene.catalog:
                first, last = (moment(end, scene.catalog.dated) for end in window)
                scene.bench.status(tr("{first} to {last}", first=first, last=last))

    def _stop(self) -> None:
        self.play.setChecked(False)

    def _start_or_stop(self, playing: bool) -> None:
        self.play.setIcon(icon("pause" if playing else "play"))
        start, end = self.timeline.region.getRegion()
        if playing:
            self._from, self._to = (end, self._to) if end == self._paused_at else (start, end)
            self._clock.start()
            self._frames.start()
        else:
            self._paused_at = end if end < self._to else None
            self._frames.stop()

    def _advance(self) -> None:
        start, _ = self.timeline.region.getRegion()
        end = min(self._from + self._clock.elapsed() / PLAY_MS * (self._to - start), self._to)
        self.timeline.region.lines[1].setValue(end)
        if end == self._to:
            self._stop()


def play(scene: Scene) -> None:
    """Start or stop the strip that is in sight."""
    bars = scene.bench.findChildren(TimeBar)
    if bar := min(bars, key=lambda bar: (not bar.play.isChecked(), bar.visibleRegion().isEmpty()), default=None):
        bar.play.toggle()
