"""The correlation panel on paper, a few wells to a page."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from fracstudio.analyses.correlate.section import Section
from fracstudio.kinds.proposals import pending
from fracstudio.messages import joined, tr
from fracstudio.model.project import Project
from fracstudio.model.subject import Subject
from fracstudio.model.well import Well
from fracstudio.model.zones import same_form
from fracstudio.plots.correlation.picture import GAP, SectionPicture, View, legend
from fracstudio.plots.theme import LIGHT
from fracstudio.report.pages import MM, SECTION, SMALL, Block, Flow, Text

SMALLEST = 0.62
"""How far the panel is shrunk to get more wells on a page. Any further, and its depths cannot be read."""
TALLEST = 210 * MM


def add_correlation(flow: Flow, project: Project, subjects: Sequence[Subject]) -> None:
    """The panel that the user has put into the report, or else the report's wells that share tops, in map order."""
    wells = [subject for subject in subjects if isinstance(subject, Well)]
    section, reported = Section.kept_in(project), {well.id for well in wells}
    section = section or Section.of(_sharing_tops(wells))
    whole = SectionPicture(project, replace(section, wells=tuple(each for each in section.wells if each in reported)))
    if len(whole.columns) < 2:
        return
    first = 0
    while first < len(whole.columns) - 1:
        # A page's last well is the next one's first, so that every join is seen.
        fitting = (
            whole.lefts[first:] - whole.lefts[first] + whole.lefts[0] + whole.well_width + GAP <= flow.width / SMALLEST
        )
        stop = first + max(int(fitting.sum()), 2)
        if not first:
            flow.start(tr("Correlation"), "correlation")
            flow.heading(tr("Correlation"), SECTION)
        hung = tr("Flattened on {top}.", top=section.datum) if section.datum else ""
        if words := joined([hung, legend(whole.columns[first:stop])]):
            caption = Text(words, SMALL, flow.width)
            flow.add(Block(caption.height, caption.draw, 4), with_next=True)
        flow.add(Block(TALLEST, partial(_draw, whole, first, stop), gap=3 * MM))
        first = stop - 1


def _sharing_tops(wells: Sequence[Well]) -> list[Well]:
    names = [
        {same_form(top.name) for top in well.tops} | {same_form(top.name) for top in pending(well)} for well in wells
    ]
    counts = Counter(name for own in names for name in own)
    return [
        well for well, own in zip(wells, names, strict=True) if well.curves and any(counts[name] > 1 for name in own)
    ]


def _draw(whole: SectionPicture, first: int, stop: int, painter: QPainter, rect: QRectF) -> None:
    """Every page has the same depths, so that they can be laid side by side."""
    left = whole.lefts[first] - whole.lefts[0]
    width = min([whole.lefts[stop - 1] + whole.well_width + GAP, *whole.lefts[stop:]]) - left - 1
    scale = min(rect.width() / width, 0.8)
    whole.in_view(left, width)
    top, base = whole.interest
    height = rect.height() / scale
    painter.translate(rect.topLeft())
    painter.scale(scale, scale)
    whole.paint(painter, View(left, top, (base - top) / (height - whole.header), width, height), LIGHT)
