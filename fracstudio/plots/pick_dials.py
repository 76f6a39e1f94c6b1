"""The stereonet beside the rose, with picks on them. A click on a pole or a petal selects what it stands for."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF

from fracstudio.attitude import poles_of
from fracstudio.messages import shortened, tr
from fracstudio.model.given_names import name_title
from fracstudio.model.picks import PickId, PickList
from fracstudio.plots import theme
from fracstudio.plots.events.cloud import Cloud
from fracstudio.plots.events.rose import Rose
from fracstudio.plots.events.stereonet import Layer, Stereonet
from fracstudio.plots.pens import FONT_PIXELS
from fracstudio.plots.pick_colours import type_colours
from fracstudio.plots.tracks.canvas import text_width

GRIP = 8
MOST_IN_KEY = 10
DIAL_WIDTH = 380
"""In pixels, in a usual window. The stereonet gets the width of its key besides."""


class Dials(pg.GraphicsLayout):
    def __init__(self) -> None:
        super().__init__()
        self.net, self.rose, self.picks = Stereonet(), Rose(), PickList.joined([])
        self.setContentsMargins(0, 2, 0, 2)
        self.addItem(self.net)
        self.addItem(self.rose)

    def show_cloud(self, cloud: Cloud) -> None:
        for dial in (self.net, self.rose):
            dial.show_cloud(cloud)

    def show_no_cloud(self, colours: theme.Theme) -> None:
        """For picks alone."""
        for dial in (self.net, self.rose):
            dial.show_no_cloud(colours, tr("N"))

    def show_picks(
        self,
        picks: PickList,
        selected: Sequence[PickId],
        colours: Mapping[str, str] | None = None,
        in_rose: np.ndarray | None = None,
    ) -> None:
        """The rose counts those that are `in_rose`, or else the fractures."""
        self._in_rose = (picks.is_fracture if in_rose is None else in_rose)[picks.is_oriented]
        self.picks = picks = picks.take(picks.is_oriented)
        colours, chosen = colours or type_colours(picks.types.tolist()), picks.among(selected)
        self._poles, size = poles_of(picks.dip, picks.dip_direction), 5.0 if len(picks) < 300 else 3.5
        names, counts = np.unique(picks.types.astype(str), return_counts=True)
        layers = []
        for place, row in enumerate(np.argsort(-counts, kind="stable")):
            name = shortened(name_title(names[row]), 22) or tr("no type")
            title = tr("{name} ({count:,})", name=name, count=counts[row])
            own = self._poles[picks.types == names[row]]
            layers.append(Layer(title if place < MOST_IN_KEY else "", own, colours[names[row]], size=size))
        if chosen.any():
            layers.append(Layer("", self._poles[chosen], theme.current().text, "ring", size + 4, 1.0))
        self.net.show_layers(layers)
        self.net.key_room = max((text_width(layer.title, FONT_PIXELS) for layer in layers), default=0)
        self.layout.setColumnStretchFactor(0, DIAL_WIDTH + round(self.net.key_room))
        self.layout.setColumnStretchFactor(1, DIAL_WIDTH)
        self.rose.show_strikes((picks.dip_direction - 90)[self._in_rose], chosen[self._in_rose])

    def picks_at(self, point: QPointF) -> list[PickId]:
        """`point` is in the scene."""
        if not len(self.picks):
            return []
        on_net = self.net.mapFromScene(point)
        away = np.hypot(*(self.net.pixels(Layer("", self._poles, "").places) - (on_net.x(), on_net.y())).T)
        if away.min() <= GRIP:
            return [self.picks.id_of(int(away.argmin()))]
        return self.picks.take(self._in_rose).take(self.rose.strikes_at(self.rose.mapFromScene(point))).ids()

    def planes_at(self, point: QPointF) -> list[str]:
        return [plane.id for dial in (self.net, self.rose) for plane in dial.planes_at(dial.mapFromScene(point))]
