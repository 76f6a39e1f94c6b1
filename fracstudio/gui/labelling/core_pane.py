"""The rock itself beside a question: the core, the image log, and what earlier answers looked like."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from fracstudio.gui.labelling.logs import QuestionTracks
from fracstudio.gui.widgets import tip
from fracstudio.kinds.images import KINDS, columns_at, core_photos, image_logs, on_log_depth, plugs_of
from fracstudio.lengths import Length
from fracstudio.messages import tr
from fracstudio.model.images import CorePhotos, ImageLog
from fracstudio.model.layout import Entry, Track
from fracstudio.model.lithology import Answer, RockClass, rock_class
from fracstudio.model.project import Project
from fracstudio.model.well import Well
from fracstudio.plots import theme
from fracstudio.plots.tracks.canvas import LEFT, Canvas
from fracstudio.plots.tracks.depth import DepthAxis, Window
from fracstudio.plots.tracks.images import ImageDrawing, PhotosDrawing, PictureDrawing
from fracstudio.plots.tracks.layout import DEPTH_TRACK
from fracstudio.plots.tracks.tiles import tiles
from fracstudio.plots.tracks.track import DEPTH_WIDTH

CORE_SPAN, LEAST_SPAN = 0.4, 0.06
"""Metres of core around the first question, and at the closest zoom. The user's zoom is kept."""
IMAGE_SPAN, IMAGE_ROWS = 2.0, 100
"""With no core, at least so many metres and rows of the image log are shown."""
CORE_WIDTH, IMAGE_WIDTH, USUAL_HEIGHT = 170, 115, 600
EXAMPLE, CAPTION, GAP = 62, 16, 3
EXAMPLES_A_CLASS = 2


class Examples(QWidget):
    """For each class, the rock at its latest answers. A click shows one large."""

    chosen = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        self.setFixedWidth(EXAMPLES_A_CLASS * (EXAMPLE + GAP) + GAP)
        self.setToolTip(tip(tr("The rock at your latest answers. Click one to see it large.")))
        self.rows: list[tuple[RockClass, list[tuple[float, PictureDrawing, float]]]] = []
        """For each class: the depth of each example, what shows it, and how much depth."""
        self.boxes: list[tuple[QRectF, float]] = []
        self._core: PhotosDrawing | None = None
        self._images: list[ImageDrawing] = []
        self._axis, self._image_span = DepthAxis(), 1.0
        tiles().arrived.connect(self._show_tiles)

    def use(self, well: Well, core: CorePhotos | None, images: Sequence[ImageLog]) -> None:
        self._core = PhotosDrawing(core, on_log_depth(core, well)) if core else None
        self._images = [ImageDrawing(image, "static") for image in images]
        self._axis, self._image_span = DepthAxis(well.depth_unit, well.depth_unit), well.from_metres(IMAGE_SPAN / 4)

    def show_answers(self, answers: Sequence[Answer], classes: tuple[RockClass, ...]) -> None:
        depths: dict[str, list[float]] = {}
        for answer in reversed(answers):
            if answer.label:
                depths.setdefault(answer.label, []).append((answer.top + answer.base) / 2)
        order = {each.name: place for place, each in enumerate(classes)}
        rows = [(rock_class(name, classes), self._examples(depths[name])) for name in depths]
        self.rows = sorted((row for row in rows if row[1]), key=lambda row: order.get(row[0].name, len(order)))
        self.update()

    def _examples(self, depths: list[float]) -> list[tuple[float, PictureDrawing, float]]:
        """Core, as far as there is any, and then the image log. A piece of core is as long as it is wide."""
        found: list[tuple[float, PictureDrawing, float]] = []
        rest = list(dict.fromkeys(depths))
        if core := self._core:
            rows = columns_at(core.spans, np.array(rest)).tolist()
            found = [(depth, core, core.widths[row]) for depth, row in zip(rest, rows, strict=True) if row >= 0]
            rest = [depth for depth, row in zip(rest, rows, strict=True) if row < 0]
        for drawing in self._images:
            span = max(self._image_span, 10 * drawing.image.step)
            found += [(depth, drawing, span) for depth in rest if drawing.image.top <= depth <= drawing.image.base]
        return found[:EXAMPLES_A_CLASS]

    def paintEvent(self, _event: QPaintEvent) -> None:
        colors, self.boxes = theme.current(), []
        with QPainter(self) as painter:
            words = Canvas(painter, Window(self._axis, 0, 1, 1), self.width(), colors)
            words.text(QRectF(0, 0, self.width(), CAPTION), tr("Your answers"), colors.muted)
            if not self.rows:
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect(), flags, tr("Each class's rock shows here once you have named it."))
                return
            # With many classes the examples are shorter, so that all are in view.
            height = max(min(EXAMPLE, (self.height() - CAPTION) // len(self.rows) - CAPTION - GAP), GAP)
            for place, (kind, examples) in enumerate(self.rows):
                y = CAPTION + place * (CAPTION + height + GAP)
                words.fill_boxes([QRectF(GAP, y + 4, 9, 9)], QColor(kind.color))
                words.text(QRectF(GAP + 12, y, self.width() - GAP - 12, CAPTION), kind.title, colors.text, LEFT)
                for number, (depth, drawing, span) in enumerate(examples):
                    box = QRectF(GAP + number * (EXAMPLE + GAP), y + CAPTION, EXAMPLE, height)
                    per_pixel = span / EXAMPLE
                    window = Window(
                        self._axis, depth - per_pixel * height / 2, per_pixel, height, self.devicePixelRatioF()
                    )
                    painter.save()
                    painter.setClipRect(box)
                    painter.translate(box.topLeft())
                    drawing.paint_ground(Canvas(painter, window, EXAMPLE, colors))
                    painter.restore()
                    self.boxes.append((box, depth))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for box, depth in self.boxes:
            if box.contains(event.position()):
                self.chosen.emit(depth)

    def _show_tiles(self) -> None:
        for drawing in (self._core, *self._images):
            if drawing and drawing.is_waiting:
                drawing.is_waiting = False
                self.update()


class CoreTracks(QuestionTracks):
    """It marks the asked depth only at the edges, and tints nothing: the rock's own colour is what is judged."""

    note = ""

    def paint_overlay(self, canvas: Canvas) -> None:
        if self.asked is not None:
            y = float(canvas.window.y(self.asked))
            for edge in self.edges[1:].tolist():
                canvas.fill_boxes([QRectF(edge - 9, y - 1.5, 18, 3)], QColor(canvas.theme.warning))
        if self.note and len(self.edges) > 2:
            box = QRectF(self.edges[1] + 10, canvas.window.height / 2 - 9, self.edges[2] - self.edges[1] - 20, 18)
            canvas.fill_boxes([box], QColor(canvas.theme.background))
            canvas.text(box, self.note, canvas.theme.muted)


class CorePane(QWidget):
    """Hidden for a well with no pictures."""

    picked = Signal(float, float)

    def __init__(self) -> None:
        super().__init__()
        self.view, self.examples = CoreTracks(), Examples()
        self.view.setViewportMargins(0, 0, 0, 0)
        self.view.overview.hide()
        self.view.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.view.setToolTip(tip(tr("Hold Ctrl and turn the wheel to zoom.")))
        self.view.clicked.connect(lambda depth: self.picked.emit(depth, depth))
        self.view.dragged.connect(lambda *ends: self.picked.emit(*sorted(ends)))
        self.examples.chosen.connect(self._look_at)
        self._shown: tuple[object, ...] = ()
        self._question: tuple[float, float] | None = None
        self._cores: list[np.ndarray] = []
        self._images: list[ImageLog] = []
        self._spans = {True: 0.0, False: 0.0}
        """How much depth is shown where there is core, and where there is none."""
        self._is_cored: bool | None = None
        self._unit, self._width = "m", 0.0
        self.cored_only = QCheckBox(tr("Ask only where there is &core"))
        self.cored_only.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(2)
        grid.addWidget(self.view, 0, 0)
        grid.addWidget(self.examples, 0, 1)
        grid.addWidget(self.cored_only, 1, 0, 1, 2)
        self.hide()

    def show_question(self, project: Project, well: Well, question: tuple[float, float] | None) -> None:
        """`question` is its top and base."""
        cores, images = core_photos(well), image_logs(well, leading=True)
        self.setVisible(bool(cores or images))
        if not (cores or images):
            return
        if (shown := (well.id, *cores, *images, *well.samples)) != self._shown:
            self._shown, self._question, self._is_cored = shown, None, None
            self._use(well, cores, images)
        self.examples.show_answers(well.answers, project.classes)
        if question != self._question:
            self._question = question
            self.view.asked = sum(question) / 2 if question else None
            self._look_at(self.view.asked)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """A taller dialog shows the same core larger."""
        growth = np.clip(self.height() / USUAL_HEIGHT, 1, 1.7)
        self.view.setFixedWidth(DEPTH_WIDTH + 4 + round(self._width * growth))

    def _use(self, well: Well, cores: list[CorePhotos], images: list[ImageLog]) -> None:
        self._cores, self._images, self._unit = [on_log_depth(each, well) for each in cores], images, well.depth_unit
        tracks = [Track("", (Entry("photos", each.name),), CORE_WIDTH / 100, key="core") for each in cores[:2]]
        if images:
            entries = tuple(Entry(KINDS["dynamic"], image.name) for image in images)
            tracks.append(Track("", entries, IMAGE_WIDTH / 100, key="dynamic"))
        self._width = 100 * sum(track.width for track in tracks)
        self._fit()
        # The logs' ends let the view go to any depth that is asked, with core or without.
        bare = Well(well.name, id=well.id, depth_unit=well.depth_unit, samples=plugs_of(well), extras=well.extras)
        self.view.depth_view.least_span = well.from_metres(LEAST_SPAN)
        self.view.reach = float(well.depth[0]), float(well.depth[-1])
        self.view.show_well(Project(), bare, (DEPTH_TRACK, *tracks))
        self.cored_only.setVisible(bool(cores))
        self.examples.use(well, next(iter(cores), None), images)
        coarsest = max((IMAGE_ROWS * image.step for image in images), default=0)
        self._spans = {True: well.from_metres(CORE_SPAN), False: max(well.from_metres(IMAGE_SPAN), coarsest)}

    def _look_at(self, depth: float | None) -> None:
        self.view.note = ""
        if depth is None:
            self.view.viewport().update()
            return
        if self._is_cored is not None:
            self._spans[self._is_cored] = float(np.ptp(self.view.depths))
        away = min(
            (np.maximum(spans[:, 0] - depth, depth - spans[:, 1]).min() for spans in self._cores), default=np.inf
        )
        self._is_cored = bool(away <= 0)
        if self._cores and away > 0:
            self.view.note = tr("Nearest core: {away:.1f} away", away=Length(float(away), self._unit))
        span = self._spans[self._is_cored]
        self.view.show_depths(depth - span / 2, depth + span / 2)
