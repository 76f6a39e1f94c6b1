"""A well's logs on paper: an overview of all of them, and then the zones of interest at a readable scale."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from fracstudio.analyses.tight_rock.settings import KEY as TIGHT_ROCK
from fracstudio.formatting import number
from fracstudio.kinds.marks import Mark, Modelled, Photographs, Rank, Unrolled
from fracstudio.lengths import shown_unit
from fracstudio.messages import listed, tr
from fracstudio.model.picks import ANALYSIS_KEY as FRACTURES
from fracstudio.model.project import Project
from fracstudio.model.well import Well
from fracstudio.plots.theme import LIGHT
from fracstudio.plots.tracks.sheet import LogSheet
from fracstudio.report.core import core_pages
from fracstudio.report.interest import (
    MARGIN,
    PAGES,
    Interest,
    Stretch,
    joined_stretches,
    of_interest,
    true_millimetres,
    usual_scales,
)
from fracstudio.report.options import ReportOptions
from fracstudio.report.pages import MM, SMALL, TOPIC, Block, Flow

LEAST_LOG_HEIGHT, LEAST_OVERVIEW_HEIGHT = 90 * MM, 150 * MM
GAP, HEADING_HEIGHT = 2 * MM, 14 * MM
ROUND_SCALES = (1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 6, 7.5, 10)
"""Times a power of ten."""
MOST_ZONES_NAMED = 4


def add_logs(flow: Flow, project: Project, well: Well, options: ReportOptions) -> None:
    wanted = {"overview", "zones"} & set(options.sections)
    if not (wanted and (well.curves or well.intervals or well.samples or well.extras)):
        return
    sheet = LogSheet(project, well, unit=shown_unit(well.depth_unit), vertical=options.vertical, subsea=options.subsea)
    if not (options.details or well.layout):  # How well the minerals fit is among the workings.
        sheet = sheet.without((Modelled,))
    top, base = np.clip(sheet.extent, options.top, options.base).tolist()
    if not base > top:
        flow.paragraph(tr("The well has no logs at the chosen depths."))
        return
    sheet, page_mm = sheet.between(top, base), _room_for_logs(flow, sheet, flow.body.height() - HEADING_HEIGHT)
    if options.zones:
        stretches = _named_zones(project, sheet, options.zones)
        interest = Interest(stretches, options.scale or _usual_scale(sheet, stretches, page_mm))
    elif options.scale or options.top is not None or options.base is not None:
        _add_parts(flow, sheet, "", options.scale or _round_scale(sheet, PAGES[-1] * page_mm))
        return
    else:
        interest = of_interest(sheet.marks, project.zones_of(well), sheet.axis, sheet.extent, page_mm)
    if "zones" not in wanted:
        interest = interest._replace(stretches=[])
    # An overview would only repeat a well so short that one page shows it at a readable scale.
    is_short = true_millimetres([(top, base)], sheet.axis) / interest.scale <= page_mm
    if is_short and interest.stretches and not options.zones:
        interest = interest._replace(stretches=[sheet.extent])
    elif "overview" in wanted:
        whole = sheet.without((Photographs, Unrolled))
        _add_overview(flow, _parts(flow, whole)[0] if interest.stretches else whole, interest.stretches)
    if "zones" in wanted and options.zones and not interest.stretches:
        flow.paragraph(tr("The well has no logs in {zones}.", zones=listed(options.zones)))
    for stretch in interest.stretches:
        _add_parts(flow, sheet.between(*stretch), _title(project, sheet, stretch), interest.scale)
    if "zones" in wanted and not options.zones:
        _add_core(flow, project, sheet, core_pages(sheet, page_mm, options.details), interest.scale)


def _add_core(flow: Flow, project: Project, sheet: LogSheet, core: Interest | None, printed_scale: int) -> None:
    if core and core.scale < printed_scale:
        for stretch in core.stretches:
            flow.heading(tr("Core, {depths}", depths=_title(project, sheet, stretch)), TOPIC, bookmarked=True)
            _add_stretch(flow, _parts(flow, sheet.between(*stretch))[0], core.scale)


def _parts(flow: Flow, sheet: LogSheet) -> tuple[LogSheet, LogSheet | None]:
    """Where a page is too narrow for all the tracks, those of fractures and stress get a sheet of their own."""
    return sheet.parted(_is_of_fractures) if sheet.is_crowded(flow.width / MM) else (sheet, None)


def _is_of_fractures(mark: Mark) -> bool:
    is_imaged = mark.placing is not None and mark.placing.rank in (Rank.IMAGES, Rank.PICKS, Rank.DIPS)
    return is_imaged or mark.result in (FRACTURES, TIGHT_ROCK) or mark.family == "aperture"


def _add_parts(flow: Flow, sheet: LogSheet, title: str, ratio: int) -> None:
    first, second = _parts(flow, sheet)
    if title:
        flow.heading(title, TOPIC, bookmarked=True)
    _add_stretch(flow, first, ratio)
    if second:
        flow.heading(tr("The same depths: fractures and rock mechanics"), TOPIC, bookmarked=True)
        _add_stretch(flow, second, ratio)


def _named_zones(project: Project, sheet: LogSheet, names: Sequence[str]) -> list[Stretch]:
    """With a margin of rock, and joined where they then touch."""
    spans = (span for name in names for span in project.find_zone(sheet.tracks.well, name))
    (first, last), margin = sheet.extent, MARGIN / sheet.axis.metres
    shown = (sheet.axis.shown(np.array(span[1:])).tolist() for span in spans)
    logged = ((top, base) for top, base in shown if top < last and base > first)
    return joined_stretches((max(top - margin, first), min(base + margin, last)) for top, base in logged)


def _title(project: Project, sheet: LogSheet, stretch: Stretch) -> str:
    """With the zones that lie in it, but for those that only its margins touch."""
    margin = min((MARGIN + 1) / sheet.axis.metres, (stretch[1] - stretch[0]) / 3)
    upper, lower = sheet.axis.measured(np.array(stretch) + np.array([margin, -margin]))
    spans = project.zones_of(sheet.tracks.well)
    names = dict.fromkeys(span.zone.name for span in spans if min(span.base, lower) - max(span.top, upper) > 1)
    top, base = (number(round(depth)) for depth in stretch)
    depths = tr("{top} to {base} {unit} {axis}", top=top, base=base, unit=sheet.unit, axis=sheet.axis.title)
    return tr("{item}: {value}", item=depths, value=listed(names, MOST_ZONES_NAMED)) if names else depths


def _add_overview(flow: Flow, sheet: LogSheet, marked: Sequence[Stretch]) -> None:
    """On what is left of this page, or else on one of its own."""
    if flow.room < LEAST_OVERVIEW_HEIGHT:
        flow.new_page()
    flow.heading(tr("Overview"), TOPIC, bookmarked=True)
    if marked:
        flow.paragraph(tr("Blue bars in the margin mark what follows at a larger scale."), SMALL, 0, with_next=True)
    _add_stretch(flow, sheet, _round_scale(sheet, _room_for_logs(flow, sheet, flow.room)), marked)


def _legend_height(flow: Flow, sheet: LogSheet) -> float:
    return sheet.legend_height(flow.width / MM) * MM


def _room_for_logs(flow: Flow, sheet: LogSheet, height: float) -> float:
    """In millimetres, what the headers and the legend leave of this height."""
    return max((height - 2 * GAP - _legend_height(flow, sheet) - 2) / MM - sheet.header_mm, 10)


def _round_scale(sheet: LogSheet, room_mm: float) -> int:
    least = max(true_millimetres([sheet.extent], sheet.axis) / room_mm, usual_scales(sheet.axis)[0])
    if usual := [scale for scale in usual_scales(sheet.axis) if least <= scale < 1.5 * least]:
        return usual[0]
    power = 10 ** math.floor(math.log10(least))
    return next(round(step * power) for step in ROUND_SCALES if step * power >= least)


def _usual_scale(sheet: LogSheet, stretches: Sequence[Stretch], page_mm: float) -> int:
    """The finest at which the stretches take few pages; or else the coarsest that is still readable."""
    millimetres, scales = true_millimetres(stretches, sheet.axis), usual_scales(sheet.axis)
    return next(
        (each for each, pages in zip(scales, PAGES, strict=True) if millimetres / each <= pages * page_mm), scales[-1]
    )


def _add_stretch(flow: Flow, sheet: LogSheet, ratio: int, marked: Sequence[Stretch] = ()) -> None:
    """The sheet's extent at 1:`ratio`, with the headers on every page."""
    (top, base), legend, header = sheet.extent, _legend_height(flow, sheet), sheet.header_mm * MM
    below = legend + GAP if legend else 0.0
    per_pixel = sheet.depth_per_page(sheet.header_mm + 1 / MM, ratio)

    def draw(start: float, painter: QPainter, rect: QRectF) -> None:
        sheet.paint(painter, rect.adjusted(0, 0, 0, -below), start, ratio, MM)
        sheet.paint_legend(painter, QRectF(rect.left(), rect.bottom() - legend, rect.width(), legend), MM)
        for upper, lower in marked:
            y = rect.top() + header + (upper - start) / per_pixel
            painter.fillRect(
                QRectF(rect.left() - 2 * MM, y, 1.2 * MM, (lower - upper) / per_pixel), QColor(LIGHT.accent)
            )

    while top < base:
        needed = header + below + max(math.ceil((base - top) / per_pixel), 20)
        room = flow.room - GAP
        if room < min(needed, LEAST_LOG_HEIGHT) or room < needed <= LEAST_OVERVIEW_HEIGHT:
            flow.new_page()
            room = flow.room - GAP
        # The last page gets more than a sliver.
        height = needed if needed <= room else max(min(room, needed - 20 * MM), header + below + 20)
        flow.add(Block(height, partial(draw, top), GAP))
        top += (height - header - below) * per_pixel
        if top < base:
            flow.new_page()
