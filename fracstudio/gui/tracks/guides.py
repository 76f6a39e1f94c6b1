"""Baselines and cut-offs on the tracks: where they lie, how they look and how they follow a drag."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from fracstudio.formatting import number
from fracstudio.gui.depth_tools import Guide
from fracstudio.plots.tracks.canvas import Canvas, ink, text_width
from fracstudio.plots.tracks.scales import Scale
from fracstudio.plots.tracks.track import TrackSet

LEAST_LABELLED = 40
"""A line shorter than this many pixels goes without its value."""


@dataclass(frozen=True)
class PlacedGuide:
    guide: Guide
    scale: Scale
    left: float
    width: float
    tier: int
    """How many labels of the same depths stand beneath its own."""

    @property
    def x(self) -> float:
        """A value off the scale stays at the track's edge, where it can still be taken hold of."""
        return self.left + float(np.clip(self.scale.share(self.guide.value) * self.width, 2, self.width - 2))

    def follow(self, point: QPointF, done: bool) -> None:
        self.guide.move(self.scale.value(float(np.clip((point.x() - self.left) / self.width, 0, 1))), done)

    def paint(self, canvas: Canvas) -> None:
        top, base = canvas.window.y(np.array([self.guide.top, self.guide.base])).clip(0, canvas.window.height)
        if base <= top:
            return
        color, x = ink(self.guide.color, canvas.theme), round(self.x)
        canvas.lines(
            canvas.pen(color, 1, dashed=True) if self.guide.is_limit else canvas.pen(color, 2), x, top, x, base
        )
        if base - top >= LEAST_LABELLED:
            text = number(self.guide.value)
            width = text_width(text, 9) + 6
            left = np.clip(x - width / 2, self.left, self.left + self.width - width)
            tag = QRectF(left, base - 14 * (self.tier + 1), width, 12)
            canvas.painter.fillRect(tag, color)
            canvas.text(tag, text, canvas.theme.background, size=9)


def placed_guides(guides: Sequence[Guide], tracks: TrackSet, edges: np.ndarray) -> Iterator[PlacedGuide]:
    """Each guide on every track that draws its curve."""
    for picture, left, width in zip(tracks.pictures, edges, np.diff(edges), strict=False):
        for entry, drawing in zip(picture.entries, picture.drawings, strict=True):
            tiers: Counter[float] = Counter()
            for guide in guides:
                if width and drawing.style and entry.key == ("curve", "", guide.curve_id):
                    yield PlacedGuide(guide, drawing.style.scale, float(left), float(width), tiers[guide.top])
                    tiers[guide.top] += 1
