"""The boxes that choose what a crossplot shows."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QWidget

from fracstudio.gui.widgets import NarrowBox, fill_box, label
from fracstudio.kinds.marks import Blocks, Mark, Rank, Scaled
from fracstudio.lengths import shown_unit
from fracstudio.messages import joined, tr
from fracstudio.model.project import Project
from fracstudio.model.well import Well
from fracstudio.plots.crossplot.points import Axis, Choice, can_be_axis, can_colour, is_logarithmic, title
from fracstudio.plots.tracks.contents import contents

USUAL_PAIRS = (("neutron", "density"), ("sonic", "density"), ("sonic", "deep"), ("gr", "deep"))


class MarkBox(NarrowBox):
    """Keeps the user's choice from well to well, by name or else by family."""

    def __init__(self, nothing: str = "") -> None:
        super().__init__(3)
        self._nothing = nothing
        self._offered: list[Mark | None] = []
        self._wanted: list[Mark | None] = []
        self.activated.connect(self._remember)

    @property
    def mark(self) -> Mark | None:
        return self._offered[self.currentIndex()] if self._offered else None

    def offer(self, well: Well, offered: Sequence[Mark], usual: Mark | None) -> None:
        self._offered = [*([None] if self._nothing else []), *offered]
        same = [
            each for each in self._offered for wanted in self._wanted if (each and each.key) == (wanted and wanted.key)
        ]
        alike = [each for each in offered for wanted in self._wanted if wanted and each.family == wanted.family != ""]
        choice = [*same, *alike, usual][0]
        titles = {row: self._text(each, well) for row, each in enumerate(self._offered)}
        fill_box(self, titles, self._offered.index(choice) if choice in self._offered else 0)

    def want(self, mark: Mark | None) -> None:
        """As if the user had chosen it."""
        self._wanted = [mark]

    def _text(self, mark: Mark | None, well: Well) -> str:
        if mark is None:
            return self._nothing
        return joined([mark.heading, mark.key[1]], ", ") if mark.key[1] else title(mark, well)

    def _remember(self) -> None:
        self.want(self.mark)


class Choosers(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.x_box, self.y_box, self.colour = MarkBox(), MarkBox(tr("Histogram")), MarkBox(tr("None"))
        self.log_x, self.log_y = QCheckBox(tr("Log X")), QCheckBox(tr("Log Y"))
        self.zone = NarrowBox(3)
        self.zone.setToolTip(tr("Only the samples of one zone"))
        self._axes: dict[QCheckBox, object] = {}
        row = QHBoxLayout(self)
        row.setContentsMargins(6, 3, 6, 0)
        for name, box, log in ((tr("X"), self.x_box, self.log_x), (tr("Y"), self.y_box, self.log_y)):
            row.addWidget(label(name, wrap=False))
            row.addWidget(box, 1)
            row.addWidget(log)
            row.addSpacing(12)
            log.setToolTip(tr("A logarithmic axis"))
            log.clicked.connect(self.changed)
        self._colour_label = label(tr("Colour"), wrap=False)
        row.addWidget(self._colour_label)
        for each in (self.colour, self.zone):
            row.addWidget(each, 1)
        for each in (self.x_box, self.y_box, self.colour, self.zone):
            each.activated.connect(self.changed)

    def choice(self, project: Project, well: Well) -> Choice:
        """Offer what the well has, and return what is chosen of it."""
        available = list(contents(project, well).values())
        numbers = sorted(filter(can_be_axis, available), key=lambda mark: not isinstance(mark, Scaled))
        colours = list(filter(can_colour, available))
        x, y = _usual_axes(well, numbers)
        self.x_box.offer(well, numbers, x)
        self.y_box.offer(well, numbers, y)
        self.colour.offer(well, colours, _usual_colour(colours))
        across, up = self._axis(self.x_box, self.log_x), self._axis(self.y_box, self.log_y)
        assert across
        return Choice(
            across, up, self.colour.mark, self._within(project, well), project.classes, shown_unit(well.depth_unit)
        )

    def colour_by_well(self, by_well: bool) -> None:
        for each in (self._colour_label, self.colour):
            each.setVisible(not by_well)

    def _axis(self, box: MarkBox, log: QCheckBox) -> Axis | None:
        log.setEnabled((mark := box.mark) is not None)
        if self._axes.get(log) != (key := mark and mark.key):
            self._axes[log] = key
            log.setChecked(is_logarithmic(mark))
        return Axis(mark, log.isChecked()) if mark else None

    def _within(self, project: Project, well: Well) -> tuple[tuple[float, float], ...]:
        """The chosen zone is kept by its id, from well to well."""
        spans = project.zones_of(well)
        fill_box(self.zone, {"": tr("Whole well")} | {span.zone.id: span.zone.name for span in spans})
        self.zone.setVisible(bool(spans))
        within = tuple((span.top, span.base) for span in spans if span.zone.id == self.zone.currentData())
        return within or ((-np.inf, np.inf),)


def _usual_axes(well: Well, numbers: Sequence[Mark]) -> tuple[Mark, Mark | None]:
    for pair in USUAL_PAIRS:
        best = map(well.preferred_curve, pair)
        if len(found := [mark for curve in best for mark in numbers if curve and mark.source is curve]) == 2:
            return found[0], found[1]
    ranked = sorted(
        numbers, key=lambda mark: not (isinstance(mark, Scaled) and mark.column.kind.role in ("measured", "core"))
    )
    return ranked[0], ranked[1] if len(ranked) > 2 else None


def _usual_colour(colours: Sequence[Mark]) -> Mark | None:
    """The predicted lithology, or else a described one, or else gamma ray."""
    rocks = [mark for mark in colours if isinstance(mark, Blocks) and mark.is_rock]
    predicted = [mark for mark in rocks if mark.placing and mark.placing.rank == Rank.CLASSIFIED]
    return next(iter([*predicted, *rocks, *(mark for mark in colours if mark.family == "gr")]), None)
