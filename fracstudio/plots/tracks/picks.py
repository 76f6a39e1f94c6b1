"""A well's picks on the tracks."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF

from fracstudio.messages import joined, tr
from fracstudio.model.given_names import name_title
from fracstudio.model.picks import PickList
from fracstudio.model.plane import Tadpole
from fracstudio.plots.pick_colours import type_colours
from fracstudio.plots.tracks.canvas import Canvas, ink
from fracstudio.plots.tracks.depth import Window
from fracstudio.plots.tracks.marks import TadpoleDrawing, dip_in_words

GRIP = 8
"""How near, in pixels, the pointer must be to mean a pick."""
HEAD = 2.8
MOST_HEADS = 600
"""Where more are in view, one is drawn for each few pixels."""


class PicksDrawing(TadpoleDrawing):
    style = replace(TadpoleDrawing.style, color="#202020")

    def __init__(self, picks: PickList) -> None:
        super().__init__(())
        self.colours = type_colours(picks.types.tolist())
        self.picks = picks.take(np.isfinite(picks.dip))
        self.extent = (picks.depth[0], picks.depth[-1]) if len(picks) else ()

    def tadpole(self, row: int) -> Tadpole:
        picks = self.picks
        return Tadpole(picks.depth[row], picks.dip[row], picks.dip_direction[row], name_title(picks.types[row]))

    def heads(self, window: Window, width: float) -> np.ndarray:
        """(n, 2) in pixels."""
        return np.c_[self.x(width, self.picks.dip), window.y(self.picks.depth)]

    def row_at(self, window: Window, width: float, point: QPointF) -> int | None:
        away = np.nan_to_num(np.hypot(*(self.heads(window, width) - (point.x(), point.y())).T), nan=np.inf)
        return int(away.argmin()) if len(away) and away.min() <= GRIP else None

    def paint(self, canvas: Canvas) -> None:
        heads = self.heads(canvas.window, canvas.width)
        rows = np.flatnonzero((heads[:, 1] > -20) & (heads[:, 1] < canvas.window.height + 20))
        is_crowded = len(rows) > MOST_HEADS
        if is_crowded and not canvas.printing:
            rows = rows[np.unique(heads[rows] // 4 @ (1, 1e4), return_index=True)[1]]
        radius, tail = (1.6, 6) if is_crowded else (HEAD, 12)
        canvas.smooth(True)
        for name, colour in self.colours.items():
            own = rows[self.picks.types[rows] == name]
            directed = own[np.isfinite(self.picks.dip_direction[own])]
            (x, y), way = heads[directed].T, np.radians(self.picks.dip_direction[directed])
            pen = canvas.pen(ink(colour, canvas.theme), 1)
            canvas.lines(pen, x, y, x + tail * np.sin(way), y - tail * np.cos(way))
            canvas.smooth(True)
            canvas.painter.setPen(pen)
            canvas.painter.setBrush(pen.color())
            for head in heads[own].tolist():
                canvas.painter.drawEllipse(QPointF(*head), radius, radius)

    def reading(self, depth: float, reach: float) -> str:
        away = np.abs(self.picks.depth - depth)
        near = np.flatnonzero((away <= reach) & self.picks.is_oriented)
        words = [dip_in_words(self.tadpole(row)) for row in near[np.argsort(away[near])[:2]]]
        return joined([*words, tr("and more") if len(near) > 2 else ""], ", ")
