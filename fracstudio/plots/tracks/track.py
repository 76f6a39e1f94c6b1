"""One track: its header and its body, painted alike on screen and on paper."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import accumulate

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from fracstudio.kinds.marks import Mark, Rank, Scaled
from fracstudio.model import units
from fracstudio.model.layout import Entry, Layout, Track
from fracstudio.model.lithology import RockClass
from fracstudio.model.project import Project
from fracstudio.model.record import digest
from fracstudio.model.well import Well
from fracstudio.plots.pens import tinted
from fracstudio.plots.tracks.canvas import LEFT, Canvas, text_width
from fracstudio.plots.tracks.columns import ColumnDrawing
from fracstudio.plots.tracks.contents import DEPTH, contents
from fracstudio.plots.tracks.curves import CurveDrawing, ScaledDrawing
from fracstudio.plots.tracks.depth import DepthAxis
from fracstudio.plots.tracks.evaluation import ModelledDrawing
from fracstudio.plots.tracks.layout import DEPTH_TRACK, well_layout
from fracstudio.plots.tracks.marks import GRID_PIXELS, AnswersDrawing, DepthDrawing, paint_tops
from fracstudio.plots.tracks.painters import drawing_of
from fracstudio.plots.tracks.scales import styles
from fracstudio.plots.tracks.titles import track_title

TITLE_HEIGHT = 15
DEPTH_WIDTH = 46
WIDEST = 300
"""Pixels for a width of 1, beyond which tracks do not stretch."""


class TrackPicture:
    def __init__(self, drawn: Sequence[tuple[Entry, Mark]], known: tuple[RockClass, ...]) -> None:
        self.entries = [entry for entry, _ in drawn]
        self.marks = [mark for _, mark in drawn]
        scaled = iter(styles([(entry, mark) for entry, mark in drawn if isinstance(mark, Scaled)]))
        self.drawings = [
            drawing_of(mark, next(scaled) if isinstance(mark, Scaled) else None, known) for mark in self.marks
        ]
        curves = [drawing for drawing in self.drawings if isinstance(drawing, CurveDrawing)]
        for curve in curves:
            if curve.style.fill == "crossover":
                others = [other for other in curves if other is not curve]
                paired = [other for other in others if curve.family != "density" or other.family == "neutron"]
                curve.partner = next(iter(paired), None)
        self.is_depth = any(isinstance(drawing, DepthDrawing) for drawing in self.drawings)
        named = [
            each for each in self.drawings if not isinstance(each, AnswersDrawing | DepthDrawing | ModelledDrawing)
        ]
        self._column = named[0] if len(named) == 1 else None

    def paint_body(self, canvas: Canvas) -> None:
        for drawing in sorted(self.drawings, key=lambda each: not isinstance(each, ColumnDrawing)):
            drawing.paint_ground(canvas)
        if not self.drawings or any(drawing.style for drawing in self.drawings):
            self._paint_grid(canvas)
        # The first curve lies on top of the others, and symbols on top of all.
        curves = [drawing for drawing in self.drawings if isinstance(drawing, CurveDrawing)]
        for drawing in (*reversed(curves), *(each for each in self.drawings if each not in curves)):
            drawing.paint(canvas)
        self._paint_edge(canvas, canvas.window.height)

    def paint_header(self, canvas: Canvas, title: str, height: float) -> None:
        theme, width = canvas.theme, canvas.width
        canvas.fill_boxes([QRectF(0, 0, width, TITLE_HEIGHT)], QColor(theme.panel))
        canvas.lines(canvas.pen(theme.grid), 0, TITLE_HEIGHT, width, TITLE_HEIGHT)
        if is_titled := bool(title) and (text_width(title) < width - 4 or width > 45):
            canvas.text(QRectF(2, 0, width - 4, TITLE_HEIGHT), title, theme.muted)
        boxes = self.header_boxes(width, height)
        for drawing, box in zip(self.drawings, boxes, strict=True):
            # A narrow column's name reads upward, in the room that other tracks fill with scales.
            room = QRectF(0, 1, width - 12 * (len(boxes) > 1), box.top() + 11)
            room.setTop(TITLE_HEIGHT * is_titled)
            turned = drawing is self._column and width < min(text_width(drawing.name, 9) + 2, room.height())
            drawing.paint_header(canvas, box, named=not turned)
            if turned:
                canvas.turned_text(room, drawing.name, theme.text, LEFT)
        edge = height - (0.5 if canvas.printing else 1 / canvas.window.density)
        canvas.lines(canvas.pen(theme.muted), 0, edge, width, edge)
        self._paint_edge(canvas, height)

    def header_boxes(self, width: float, height: float) -> list[QRectF]:
        """The first drawing's scale lies next to the body, and the others are stacked on it."""
        heights = [drawing.header_height for drawing in self.drawings]
        return [QRectF(0, height - 2 - up, width, own) for up, own in zip(accumulate(heights), heights, strict=True)]

    def nearest(self, depth: float, share: float) -> int | None:
        """Of the drawings with a scale, the one whose line passes nearest to a place this far across the track."""

        def away(number: int) -> float:
            drawing = self.drawings[number]
            if not isinstance(drawing, CurveDrawing) or (row := drawing.row_at(depth)) is None:
                return np.inf
            return np.nan_to_num(abs(drawing.style.scale.share(drawing.values[row]) - share), nan=np.inf)

        return min((n for n, mark in enumerate(self.marks) if isinstance(mark, Scaled)), key=away, default=None)

    def _paint_edge(self, canvas: Canvas, height: float) -> None:
        edge = canvas.width - (0.5 if canvas.printing else 1 / canvas.window.density)
        canvas.lines(canvas.pen(tinted(canvas.theme.muted, 0.6 if canvas.theme.dark else 1)), edge, 0, edge, height)

    def _paint_grid(self, canvas: Canvas) -> None:
        main, fine = (canvas.pen(tinted(canvas.theme.muted, opacity)) for opacity in (0.42, 0.16))
        _, depths, finer_depths = canvas.window.ticks(GRID_PIXELS)
        canvas.lines(fine, 0, finer_depths, canvas.width, finer_depths)
        canvas.lines(main, 0, depths, canvas.width, depths)
        if scaled := next((each for each in self.drawings if isinstance(each, ScaledDrawing)), None):
            shares, finer = scaled.style.scale.grid()
            if canvas.width < 2.2 * len(finer):
                finer = finer[:0]
            for pen, x in ((fine, finer * canvas.width), (main, shares * canvas.width)):
                canvas.lines(pen, x, 0, x, canvas.window.height)


class TrackSet:
    """The tracks of a well that have something to show, or that the user has left empty."""

    def __init__(
        self, project: Project, well: Well, layout: Layout | None = None, earlier: TrackSet | None = None
    ) -> None:
        """Pictures that would come out the same are taken over from `earlier`."""
        available = contents(project, well)
        layout = well_layout(project, well) if layout is None else layout
        if not any(entry.key == DEPTH.key for track in layout for entry in track.entries):
            layout = (DEPTH_TRACK, *layout)
        self.well = well
        self.tracks: list[Track] = []
        self.titles: list[str] = []
        self.pictures: list[TrackPicture] = []
        self.folded: frozenset[int] = frozenset()
        """The places of the tracks that a narrow view has put away. They have no width."""
        self._made: dict[object, TrackPicture] = {}
        for track in layout:
            drawn = [(entry, available[entry.key]) for entry in track.entries if entry.key in available]
            if not track.hidden and (drawn or not track.entries):
                key = project.classes, *((digest(entry), mark) for entry, mark in drawn)
                self._made[key] = (earlier and earlier._made.get(key)) or TrackPicture(drawn, project.classes)
                self.tracks.append(track)
                self.titles.append(track_title(track, self._made[key].marks))
                self.pictures.append(self._made[key])

    @property
    def header_height(self) -> int:
        return TITLE_HEIGHT + 3 + max(sum(each.header_height for each in p.drawings) for p in self.pictures)

    @property
    def classes(self) -> list[RockClass]:
        shown = (picture for place, picture in enumerate(self.pictures) if place not in self.folded)
        found: Iterable[RockClass] = (c for each in shown for drawing in each.drawings for c in drawing.classes)
        return list({each.name: each for each in found}.values())

    def extent(self, axis: DepthAxis) -> tuple[float, float]:
        """The first and last depth with anything on it, as the axis shows them. With no logs, the path counts."""
        drawn = [pair for each in self.pictures for pair in zip(each.marks, each.drawings, strict=True)]
        # Tops are often known from the surface down, far above a short run of logs.
        logged = [drawing for mark, drawing in drawn if not (mark.placing and mark.placing.rank == Rank.ZONES)]
        depths = [depth for drawing in logged for depth in drawing.extent]
        depths = depths or [depth for _, drawing in drawn for depth in drawing.extent]
        well, depths = self.well, [depth for depth in depths if np.isfinite(depth)]
        if well.path and not well.imported_curves:
            depths += list(units.convert(well.path.md[[0, -1]], "m", well.depth_unit))
        depths = depths or [top.depth for top in well.tops] or [0.0]
        top, base = axis.shown(np.clip([min(depths), max(depths)], *axis.limits))
        return (float(top), float(base)) if base > top else (top - 1.0, base + 1.0)

    def edges(self, width: float, narrowest: float = 0) -> np.ndarray:
        """The x of the tracks' edges in `width` pixels, or in more if a width of 1 needs `narrowest` of them."""
        fixed = np.array([picture.is_depth and len(picture.drawings) == 1 for picture in self.pictures])
        shares = np.array([track.width for track in self.tracks], float) * ~fixed
        shares[list(self.folded)] = 0
        per_share = np.clip((width - DEPTH_WIDTH * fixed.sum()) / (shares.sum() or 1), narrowest, WIDEST)
        return np.r_[0, np.cumsum(np.where(fixed, DEPTH_WIDTH, shares * per_share))].round()

    def paint_tops(self, canvas: Canvas, edges: np.ndarray) -> None:
        """Across all tracks, with the names beside the depths."""
        depth_track = next(number for number, picture in enumerate(self.pictures) if picture.is_depth)
        paint_tops(canvas, self.well.tops, edges[depth_track + 1] if depth_track + 2 < len(edges) else 0)

    def reading(self, depth: float, reach: float, first: int = 0) -> list[str]:
        """What the tracks show at a depth, starting with the track numbered `first`."""
        pictures = (self.pictures[first], *self.pictures)
        found = (drawing.reading(depth, reach) for picture in pictures for drawing in picture.drawings)
        return [words for words in dict.fromkeys(found) if words]
