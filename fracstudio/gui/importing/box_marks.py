"""Marking the columns of core on the photograph of one box, for all the boxes."""

from __future__ import annotations

from functools import partial
from statistics import median_high

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QComboBox, QDialog, QHBoxLayout, QVBoxLayout, QWidget

from fracstudio.errors import InputError
from fracstudio.formats.images import boxes, photo_files
from fracstudio.formats.images.boxes import Area
from fracstudio.formats.images.photos import Photo, cuts_of
from fracstudio.formats.options import cause_of
from fracstudio.formats.reading import Reading
from fracstudio.gui.gathering import gather
from fracstudio.gui.widgets import button, label
from fracstudio.gui.workbench import Workbench
from fracstudio.messages import joined, tr, trn
from fracstudio.plots.tracks.images import as_image
from fracstudio.progress import Progress

SHOWN_PIXELS = 1600
LEAST_DRAG, GRIP = 8, 6
MARK = "#00c8ff"
HINT = tr("Drag a frame round each column, the shallowest first. Drag an edge to adjust it.")


class BoxPicture(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.picture, self.areas, self.captions = QImage(), list[Area](), list[str]()
        self._start, self._edge = QPointF(), ""
        self._held: int | None = None
        """The area that is being dragged: by its `_edge`, or as a new one from `_start`."""
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setMinimumSize(400, 300)

    @property
    def frame(self) -> QRectF:
        """Where the picture lies."""
        size = self.picture.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
        return QRectF((self.width() - size.width()) / 2, (self.height() - size.height()) / 2, *size.toTuple())

    def _box(self, area: Area) -> QRectF:
        frame = self.frame
        left, top, right, bottom = np.multiply(area, (frame.width(), frame.height()) * 2).tolist()
        return QRectF(left, top, right - left, bottom - top).translated(frame.topLeft())

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(self.frame, self.picture)
            for number, area in enumerate(self.areas):
                box = self._box(area)
                painter.setPen(QPen(QColor(MARK), 2))
                painter.drawRect(box)
                text = joined([str(number + 1), *self.captions[number : number + 1]], ": ")
                tag = QRectF(box.left(), box.top(), self.fontMetrics().horizontalAdvance(text) + 8, 18)
                painter.fillRect(tag, QColor(MARK))
                painter.setPen(QColor("black"))
                painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, text)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._start, self._held, self._edge = event.position(), None, ""
        x, y = self._start.x(), self._start.y()
        for number, box in enumerate(map(self._box, self.areas)):
            # Only from within, so that the next column can be started right beside this one.
            away = {"left": x - box.left(), "right": box.right() - x, "top": y - box.top(), "bottom": box.bottom() - y}
            if 0 <= min(away.values()) <= GRIP:
                self._held, self._edge = number, min(away, key=away.__getitem__)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.picture.isNull() or not event.buttons() & Qt.MouseButton.LeftButton:
            return
        x, y = self._share(event.position())
        if self._held is None:
            moved = event.position() - self._start
            if min(abs(moved.x()), abs(moved.y())) < LEAST_DRAG:
                return
            self._held = len(self.areas)
        if self._edge:
            area = self.areas[self._held]._replace(**{self._edge: x if self._edge in ("left", "right") else y})
        else:
            start = self._share(self._start)
            area = Area(min(x, start[0]), min(y, start[1]), max(x, start[0]), max(y, start[1]))
        if area.left < area.right and area.top < area.bottom:
            self.areas[self._held : self._held + 1] = [area]
            self.changed.emit()

    def _share(self, point: QPointF) -> tuple[float, float]:
        frame = self.frame
        x, y = (point.x() - frame.left()) / frame.width(), (point.y() - frame.top()) / frame.height()
        return min(max(x, 0), 1), min(max(y, 0), 1)


class BoxMarks(QDialog):
    """Once it is accepted, `box` is the reading option."""

    def __init__(self, bench: Workbench, parent: QWidget, reading: Reading) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Mark the columns"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._bench, self._photos, self._earlier = bench, reading.photos, reading.options.box
        self._is_open = True
        self.view, self.files, self.problem = BoxPicture(), QComboBox(), label(tone="warning")
        self.files.addItems([photo.name for photo in self._photos])
        self.files.setToolTip(tr("Check the marks on another box"))
        self.split = QComboBox(placeholderText=tr("Divide the last frame"))
        for count in range(2, 11):
            self.split.addItem(trn("into {count} column", "into {count} columns", count), count)
        self.split.setCurrentIndex(-1)
        self.take_back = button(tr("Remove the last frame"), self._take_back)
        text = trn("Apply to {count:,} photograph", "Apply to {count:,} photographs", len(self._photos))
        self.accepter = button(text, self.accept, primary=True)
        self._lay_out()
        self.view.changed.connect(self._check)
        self.split.activated.connect(self._divide)
        self.files.activated.connect(self._load)
        self.finished.connect(self._closed)
        self._check()
        self._load()

    @property
    def box(self) -> str:
        return boxes.as_text(self.view.areas)

    def _lay_out(self) -> None:
        above, below = QHBoxLayout(), QHBoxLayout()
        above.addWidget(label(HINT), 1)
        above.addWidget(self.files)
        for widget in (self.split, self.take_back, self.problem, button(tr("Cancel"), self.reject), self.accepter):
            below.addWidget(widget, widget is self.problem)
        self.accepter.setDefault(True)
        layout = QVBoxLayout(self)
        layout.addLayout(above)
        layout.addWidget(self.view, 1)
        layout.addLayout(below)
        room = self.screen().availableSize()
        self.resize(min(1100, room.width() - 40), min(700, room.height() - 80))

    @property
    def _photo(self) -> Photo:
        return self._photos[self.files.currentIndex()]

    def _load(self) -> None:
        photo = self._photo

        def read(_progress: Progress) -> QImage:
            return as_image(np.asarray(photo_files.viewed(photo.path, SHOWN_PIXELS)), QImage.Format.Format_RGB888)

        title = tr("Read {file}", file=photo.name)
        gather(self._bench, "box_marks", title, read, partial(self._show, photo), at_once=False)

    def _show(self, photo: Photo, picture: QImage) -> None:
        if self._is_open and photo is self._photo:
            self.view.picture = picture
            if self._earlier:
                self.view.areas, self._earlier = boxes.marked(self._earlier, self._size), ""
            self._check()

    def _closed(self) -> None:
        self._is_open = False

    @property
    def _size(self) -> tuple[int, int]:
        return self.view.picture.width(), self.view.picture.height()

    def _divide(self) -> None:
        """With no frame yet, the whole picture is divided."""
        last = self.view.areas.pop() if self.view.areas else boxes.WHOLE
        self.view.areas += boxes.divided(last, self.split.currentData(), self._size)
        self.split.setCurrentIndex(-1)
        self._check()

    def _take_back(self) -> None:
        self.view.areas.pop()
        self._check()

    def _check(self) -> None:
        """Each frame is captioned with the depth at which it starts."""
        cuts, problem = [], ""
        try:
            if self.view.areas:
                usual = median_high(photo.length for photo in self._photos)
                cuts = cuts_of(self._photo, self._size, "", usual, self.box)
        except InputError as error:
            problem = cause_of(error)
        self.view.captions = [tr("{depth:.2f}", depth=cut.top) for cut in cuts]
        self.problem.setText(problem)
        self.accepter.setEnabled(bool(cuts))
        self.take_back.setEnabled(bool(self.view.areas))
        self.split.setEnabled(not self.view.picture.isNull())
        self.view.update()
