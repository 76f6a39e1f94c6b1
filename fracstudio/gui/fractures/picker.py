"""Picking on the log tracks: three clicks make a sinusoid, and the selected one is dragged."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QMenu

from fracstudio.algorithms.sinusoids import Sinusoid, through
from fracstudio.analyses.fractures import edits
from fracstudio.analyses.fractures.listing import picks_of
from fracstudio.analyses.fractures.settling import settled
from fracstudio.analyses.fractures.traces import with_trace
from fracstudio.analyses.fractures.wall import lacking, wall_of
from fracstudio.errors import InputError
from fracstudio.gui.depth_tools import DepthTool
from fracstudio.gui.fractures import commands
from fracstudio.gui.fractures.hole_dialog import HoleDialog
from fracstudio.gui.tracks.layout_view import LayoutView
from fracstudio.kinds.images import image_logs
from fracstudio.kinds.marks import DepthScale, PickedDips, Unrolled
from fracstudio.messages import tr
from fracstudio.model.images import ImageLog, Reference
from fracstudio.model.picks import PickId
from fracstudio.model.plane import Tadpole
from fracstudio.plots.pens import polygon
from fracstudio.plots.tracks.canvas import Canvas
from fracstudio.plots.tracks.images import ImageDrawing
from fracstudio.plots.tracks.marks import dip_in_words
from fracstudio.plots.tracks.picks import GRIP, PicksDrawing
from fracstudio.plots.tracks.sinusoids import ANGLES, SinusoidsDrawing
from fracstudio.plots.tracks.track import DEPTH_WIDTH, TrackSet
from fracstudio.plots.tracks.view import Gesture

IMAGE_WIDTHS, TADPOLES_WIDTHS = (360, 540), (70, 110)
"""The least and the most, in pixels, while picking. A pixel of the image is then at most a degree."""
FEWEST_PIXELS, USUAL_PIXELS = 15, 50
"""To the long half axis of a plane's cut through the hole. One pixel turns the plane by about their inverse."""
MOST_MARKED = 60
"""Selected picks in view that are drawn in bold."""
TRACE, RIM = QColor("#00e5ff"), QColor("#101418")
"""They stand out on every colour of an image."""


def _click_the_image(*_: object) -> None:
    """The picker takes the clicks on an image, so the tool itself gets only those that miss it."""
    raise InputError(tr("Click three points of a sinusoid on the image log."))


TOOL = DepthTool(
    tr("Pick sinusoid"),
    "sine-wave",
    tr("Click three points of a sinusoid on the image log, well apart. Drag it or its handles to adjust it."),
    _click_the_image,
    image_logs,
)


def picking_widths(tracks: TrackSet, room: float) -> list[float]:
    """While picking, the images take the room of all tracks but the depths and the tadpoles. Empty with no image."""
    held = [set(map(type, picture.marks)) for picture in tracks.pictures]
    images = sum(Unrolled in kinds for kinds in held)
    if not images:
        return []
    image_width = float(np.clip((room - DEPTH_WIDTH - max(TADPOLES_WIDTHS)) // images, *IMAGE_WIDTHS))
    tadpoles_width = float(np.clip(room - DEPTH_WIDTH - images * image_width, *TADPOLES_WIDTHS))
    widths = {Unrolled: image_width, PickedDips: tadpoles_width, DepthScale: DEPTH_WIDTH}
    return [max((widths.get(kind, 0) for kind in kinds), default=0) for kinds in held]


class Held(NamedTuple):
    """The one selected pick, on one image track."""

    id: PickId
    sinusoid: Sinusoid
    under: ImageDrawing
    left: float
    width: float


class Picker:
    def __init__(self, view: LayoutView) -> None:
        self.view, self.bench = view, view.bench
        self.is_on = False
        self.pick_type = "Fracture"
        """New picks get the type that was last given."""
        self._points: list[tuple[float, float]] = []
        """The angle and the depth of each click so far."""
        self._trial: Sinusoid | None = None
        """What a third click, or the end of the drag, would give."""
        self._reference: Reference = "north"
        self._brought_into_view: tuple[PickId, ...] = ()

    def start_over(self) -> bool:
        """Forget the clicks so far, and say whether there were any."""
        had_points, self._points, self._trial = bool(self._points), [], None
        self.view.viewport().update()
        return had_points

    def click(self, point: QPointF) -> bool:
        """Whether the click was meant for a pick."""
        if self.is_on and (found := self.view.image_at(point)):
            self.bench.attempt(partial(self._add_point, *found))
        elif pick := self.pick_at(point):
            self.bench.selection.select_picks([pick])
        else:
            return False
        return True

    def hover(self, point: QPointF) -> None:
        if len(self._points) == 2:
            found = self.view.image_at(point)
            self._try(found and self._through(found[2], found[1]))

    def pick_at(self, point: QPointF) -> PickId | None:
        window, y = self.view.window_shown, point.y() - self.view.header_height
        for traces, under, left, width in self._traces():
            if left <= point.x() < left + width:
                row = traces.row_at(window, under, width, point.x() - left, y)
                return None if row is None else traces.picks.id_of(row)
        for tadpoles, left, width in self._tadpoles():
            if (row := tadpoles.row_at(window, width, QPointF(point.x() - left, y))) is not None:
                return tadpoles.picks.id_of(row)
        return None

    def gesture_from(self, start: QPointF) -> Gesture | None:
        """A handle changes the height and the phase of the selected sinusoid, and its line moves it up or down."""
        held = next(
            (each for each in self._held() if each.left - GRIP <= start.x() < each.left + each.width + GRIP), None
        )
        if held is None or start.y() < self.view.header_height or self._points:
            return None
        for side, handle in zip((1, -1), self._handles(held, held.sinusoid), strict=True):
            if np.hypot(handle[0] - start.x(), handle[1] + self.view.header_height - start.y()) <= GRIP:
                return partial(self._reshape, held, side)
        return partial(self._shift, held, self.view.depth_at(start)) if self.pick_at(start) == held.id else None

    def fill_menu(self, menu: QMenu, point: QPointF) -> None:
        pick = self.pick_at(point) if point.y() >= self.view.header_height else None
        if pick is None:
            return
        if pick not in self.bench.selection.picks:
            self.bench.selection.select_picks([pick])
        held = picks_of(self.view.well).types.tolist()
        commands.fill_type_menu(menu.addMenu(tr("Type of pick")), self.bench, held, self._retype)
        menu.addAction(tr("Delete the selected picks"), self.delete)
        menu.addSeparator()

    def delete(self) -> None:
        self.bench.attempt(partial(commands.delete_selected, self.bench))

    def paint(self, canvas: Canvas) -> None:
        self._paint_selected(canvas)
        for held in self._held():
            moved = self._trial if self._trial and not self._points and self._shows_trial(held.under) else None
            _paint_dots(canvas, self._handles(held, moved or held.sinusoid))
        for under, left, width in self.view.image_tracks():
            if self._shows_trial(under):
                if self._trial:
                    _paint_trace(canvas, left + under.x(width, ANGLES), self._trial)
                angles, depths = np.reshape(self._points, (-1, 2)).T
                _paint_dots(canvas, np.c_[left + under.x(width, angles), canvas.window.y(depths)])

    def _paint_selected(self, canvas: Canvas) -> None:
        selected = self.bench.selection.picks
        if not selected:
            return
        for tadpoles, left, width in self._tadpoles():
            heads = tadpoles.heads(canvas.window, width)[tadpoles.picks.among(selected)] + (left, 0)
            heads = heads[(heads[:, 1] > 0) & (heads[:, 1] < canvas.window.height)]
            _paint_dots(canvas, heads[:: 1 + len(heads) // (5 * MOST_MARKED)])
        for traces, under, left, width in self._traces():
            rows, _ = traces.shown(canvas.window, under)
            for row in rows[traces.picks.among(selected)[rows]][:MOST_MARKED]:
                if self._points or not self._trial:
                    _paint_trace(canvas, left + under.x(width, ANGLES), traces.sinusoid(row, under.image.reference))

    def _shows_trial(self, under: ImageDrawing) -> bool:
        return under.image.reference == self._reference

    def _add_point(self, under: ImageDrawing, depth: float, angle: float) -> None:
        view, image = self.view, under.image
        if not image.top <= depth <= image.base:
            view.show_depths(image.top, image.base)
            self.bench.status(tr("There is no image at that depth. Click it here."))
        elif asked := lacking(self.bench.project, view.well, image, depth):
            HoleDialog(self.bench, view.well, image, asked).open()
        else:
            if image.reference != self._reference:
                self._points, self._reference = [], image.reference
            if len(self._points) < 2:
                self._points.append((angle, depth))
                view.viewport().update()
            else:
                self._add_pick(self._through(angle, depth), image)

    def _zoomed_in(self, sinusoid: Sinusoid) -> bool:
        """Zooms in if the scale is too small to tell its dip. Bedding in a lateral is metres tall, and needs less."""
        view, depth = self.view, sinusoid.depth
        (radius,) = wall_of(self.bench.project, view.well).radius(np.array([depth]))
        size = float(np.hypot(radius, sinusoid.amplitude))
        if abs(view.y_of(depth + size) - view.y_of(depth)) >= FEWEST_PIXELS:
            return False
        if view.axis.path:  # On vertical depth, a lateral has no length.
            view.depth_view.set_axis(vertical=False, subsea=False)
        reach = view.window_shown.height / 2 * size / USUAL_PIXELS
        view.show_depths(depth - reach, depth + reach)
        self.bench.status(tr("That scale was too small to give a dip. Click the three points again."))
        return True

    def _through(self, angle: float, depth: float) -> Sinusoid | None:
        return through(*np.transpose([*self._points, (angle, depth)]))

    def _add_pick(self, sinusoid: Sinusoid | None, image: ImageLog) -> None:
        self.start_over()
        if sinusoid is None:
            raise InputError(
                tr("Those points do not fix a sinusoid. Click three that lie well apart across the image.")
            )
        view = self.view
        per_pixel = image.step / max(abs(view.y_of(sinusoid.depth + image.step) - view.y_of(sinusoid.depth)), 1e-6)
        sinusoid = settled(sinusoid, image, per_pixel)
        dip, direction = self._true_dip(sinusoid)
        if self._zoomed_in(sinusoid):
            return
        well, pick = edits.with_new_pick(self.view.well, round(sinusoid.depth, 4), dip, direction, self.pick_type)
        self.bench.document.edit(tr("Add a pick"), with_trace(well, pick, sinusoid, image))
        self.bench.selection.select_picks([pick])
        self.bench.status(dip_in_words(Tadpole(sinusoid.depth, dip, direction, self.pick_type)))

    def _true_dip(self, sinusoid: Sinusoid) -> tuple[float, float]:
        return wall_of(self.bench.project, self.view.well).true_dip(sinusoid, self._reference)

    def _retype(self, pick_type: str) -> None:
        self.pick_type = pick_type
        commands.retype_selected(self.bench, pick_type)

    def _shift(self, held: Held, start: float, point: QPointF, done: bool) -> None:
        self._drag(
            held, held.sinusoid._replace(depth=held.sinusoid.depth + self.view.depth_within(point) - start), done
        )

    def _reshape(self, held: Held, side: int, point: QPointF, done: bool) -> None:
        """`side` is 1 for the trough and -1 for the crest. The other keeps its depth."""
        fixed, moved = held.sinusoid.depth - side * held.sinusoid.amplitude, self.view.depth_within(point)
        lowest = held.under.angle(held.width, point.x() - held.left) + (180 if moved < fixed else 0)
        self._drag(held, Sinusoid((fixed + moved) / 2, abs(moved - fixed) / 2, lowest % 360), done)

    def _drag(self, held: Held, sinusoid: Sinusoid, done: bool) -> None:
        def keep() -> None:
            dip, direction = self._true_dip(sinusoid)
            depth = round(sinusoid.depth, 4)
            well = edits.changed(self.view.well, [held.id], depth=depth, dip=dip, dip_direction=direction)
            self.bench.document.edit(tr("Move a pick"), with_trace(well, held.id, sinusoid, held.under.image))

        self._reference = held.under.image.reference
        self._try(None if done else sinusoid)
        if done:
            self.bench.attempt(keep)

    def _try(self, sinusoid: Sinusoid | None) -> None:
        self._trial = sinusoid
        self.view.viewport().update()
        try:
            if sinusoid:
                self.bench.status(dip_in_words(Tadpole(sinusoid.depth, *self._true_dip(sinusoid))))
        except InputError as error:
            self.bench.status(error.message)

    def show_selected(self) -> None:
        """A pick that was selected elsewhere is brought into view, once."""
        view = self.view
        view.viewport().update()
        if self._brought_into_view == self.bench.selection.picks:
            return
        self._brought_into_view = self.bench.selection.picks
        for tadpoles, _, _ in self._tadpoles():
            depths, (top, base) = tadpoles.picks.depth[tadpoles.picks.among(self.bench.selection.picks)], view.depths
            if len(depths) == 1 and not top <= depths[0] <= base:
                view.show_depths(depths[0] - (base - top) / 2, depths[0] + (base - top) / 2)

    def _held(self) -> Iterator[Held]:
        selected = self.bench.selection.picks
        for traces, under, left, width in self._traces() if len(selected) == 1 else ():
            for row in np.flatnonzero(traces.picks.among(selected)).tolist():
                sinusoid = traces.sinusoid(row, under.image.reference)
                if np.isfinite(sinusoid.amplitude) and under.image.top <= sinusoid.depth <= under.image.base:
                    yield Held(selected[0], sinusoid, under, left, width)

    def _handles(self, held: Held, sinusoid: Sinusoid) -> np.ndarray:
        """(2, 2): the trough and the crest, in pixels from the top left of the tracks."""
        angles = (sinusoid.lowest + np.array([0, 180])) % 360
        return np.c_[held.left + held.under.x(held.width, angles), self.view.window_shown.y(sinusoid.at(angles))]

    def _traces(self) -> Iterator[tuple[SinusoidsDrawing, ImageDrawing, float, float]]:
        for under, left, width in self.view.image_tracks():
            yield from ((each, under, left, width) for each in under.overlays if isinstance(each, SinusoidsDrawing))

    def _tadpoles(self) -> Iterator[tuple[PicksDrawing, float, float]]:
        drawn = self.view.tadpole_drawings()
        return ((each, left, width) for each, left, width in drawn if isinstance(each, PicksDrawing))


def _paint_trace(canvas: Canvas, x: np.ndarray, sinusoid: Sinusoid) -> None:
    line = polygon(np.c_[x, np.clip(canvas.window.y(sinusoid.at(ANGLES)), -1e5, 1e5)])
    canvas.smooth(True)
    for colour, width in ((RIM, 3.0), (TRACE, 1.6)):
        canvas.painter.setPen(canvas.pen(colour, width))
        canvas.painter.drawPolyline(line)


def _paint_dots(canvas: Canvas, places: np.ndarray) -> None:
    canvas.smooth(True)
    canvas.painter.setPen(canvas.pen(RIM, 1.2))
    canvas.painter.setBrush(TRACE)
    for x, y in places.tolist():
        canvas.painter.drawEllipse(QPointF(x, y), 3.5, 3.5)
