"""One well of a correlation panel: its axis, its tops and its tracks."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from fracstudio.analyses.correlate.edits import tops_or_zones
from fracstudio.analyses.correlate.section import Section
from fracstudio.errors import InputError
from fracstudio.kinds.proposals import Proposal, pending
from fracstudio.lengths import shown_unit
from fracstudio.messages import tr
from fracstudio.model.layout import Entry, Layout, Track
from fracstudio.model.project import Project
from fracstudio.model.well import Well
from fracstudio.model.zones import Top, same_form
from fracstudio.plots.tracks import templates
from fracstudio.plots.tracks.depth import DepthAxis
from fracstudio.plots.tracks.layout import DEPTH_TRACK
from fracstudio.plots.tracks.titles import TEMPLATE_TITLES
from fracstudio.plots.tracks.track import TrackSet

Marker = Top | Proposal
"""A line across a well."""
WELLS_FOR_SCALES = 5
PICTURES = {"image", "photos"}
"""Their tracks are left out: a well is painted once and kept, and their tiles would come too late."""

_GAMMA, _DEEP = (Track(entries=(Entry("curve", family=family),)) for family in ("gr", "deep"))
_POROSITY = Track(entries=tuple(Entry("curve", family=each) for each in ("density", "density_porosity", "neutron")))
NARROW_TEMPLATES: dict[str, tuple[str, Layout]] = {
    "": (tr("Gamma ray and resistivity"), (_GAMMA, DEPTH_TRACK, _DEEP)),
    "/gamma": (tr("Gamma ray"), (DEPTH_TRACK, _GAMMA)),
    "/porosity": (tr("With porosity"), (_GAMMA, DEPTH_TRACK, _DEEP, _POROSITY)),
}


def template_titles() -> dict[str, str]:
    """By name: the panel's own, and then those of the Logs panel."""
    narrow = {name: title for name, (title, _) in NARROW_TEMPLATES.items()}
    shipped = {name: TEMPLATE_TITLES[name] for name in templates.shipped_templates()}
    return {**narrow, **shipped, **{name: name for name in templates.own_templates()}}


def template_named(name: str) -> Layout:
    """The usual one, if the user has deleted this."""
    file = None if name in NARROW_TEMPLATES else (templates.shipped_templates() | templates.own_templates()).get(name)
    if not file:
        return NARROW_TEMPLATES.get(name, NARROW_TEMPLATES[""])[1]
    return tuple(
        track for track in templates.read_template(file) if not PICTURES & {each.kind for each in track.entries}
    )


class WellColumn:
    """Making one reads no array. Its tracks are laid out when they are first painted."""

    def __init__(self, project: Project, well: Well, template: Layout, earlier: WellColumn | None = None) -> None:
        self.well, self._project, self._template = well, project, template
        self._earlier = vars(earlier).get("tracks") if earlier else None
        proposals = pending(well)
        tops = well.tops if proposals else tops_or_zones(project, well)
        self.markers: list[Marker] = sorted((*tops, *proposals), key=lambda marker: marker.depth)
        self.named = {same_form(marker.name): marker for marker in reversed(self.markers)}
        self.axis = DepthAxis()
        self.caveat = ""
        """Why it is not hung as the others are."""

    @cached_property
    def tracks(self) -> TrackSet:
        try:
            layout = templates.apply_template(self._template, self._project, self.well)
        except InputError:  # The well has none of the template's curves. Its tops are still joined to the others'.
            layout = (DEPTH_TRACK, Track())
        return TrackSet(self._project, self.well, layout, self._earlier)

    @cached_property
    def logged(self) -> tuple[float, float]:
        """The measured depths of the logs' ends, or else of the first and last top."""
        ends = [end for curve in self.well.curves if curve.count for end in (curve.coverage.top, curve.coverage.base)]
        ends = ends or [marker.depth for marker in self.markers] or [0.0]
        return min(ends), max(ends)

    def shown(self, marker: Marker) -> float:
        return float(self.axis.shown(marker.depth))


def with_scales(template: Layout, project: Project, wells: Sequence[Well]) -> Layout:
    """The template with one scale for each family, so that wells compare: the usual one among the first few wells."""
    found: dict[str, Counter[tuple[tuple[float, float], str, bool]]] = defaultdict(Counter)
    for well in wells[:WELLS_FOR_SCALES]:
        for picture in WellColumn(project, well, template).tracks.pictures:
            for mark, drawing in zip(picture.marks, picture.drawings, strict=True):
                if mark.family and drawing.style:
                    scale = drawing.style.scale
                    found[mark.family][(scale.left, scale.right), drawing.unit, scale.logarithmic] += 1

    def scaled(entry: Entry) -> Entry:
        if entry.scale or entry.family not in found:
            return entry
        scale, unit, logarithmic = found[entry.family].most_common(1)[0][0]
        return replace(entry, scale=scale, unit=unit, logarithmic=logarithmic)

    return tuple(replace(track, entries=tuple(map(scaled, track.entries))) for track in template)


def hang(columns: Sequence[WellColumn], section: Section, unit: str = "") -> None:
    """Give each column its axis. A proposal serves as a datum as a pick does."""
    unit = unit or (shown_unit(columns[0].well.depth_unit) if columns else "")
    datum = same_form(section.datum)
    for column in columns:
        column.axis = DepthAxis.of(column.well, unit, vertical=bool(datum), subsea=section.subsea and not datum)
        column.caveat = tr("no elevation") if section.subsea and not datum and not column.axis.subsea else ""
        if datum in column.named:
            column.axis = replace(column.axis, zero=column.shown(column.named[datum]))
    flattened = [column for column in columns if datum in column.named]
    for column in columns:
        if flattened and datum not in column.named:
            column.axis = replace(column.axis, zero=_offset(column, flattened))
            column.caveat = tr("no {top}", top=section.datum)


def _offset(column: WellColumn, flattened: Sequence[WellColumn]) -> float:
    """A well that lacks the datum is lined up by the tops that it shares, or else by the middle of its logs."""
    offsets = [
        column.shown(marker) - other.shown(other.named[name])
        for other in flattened
        for name, marker in column.named.items()
        if name in other.named
    ]
    middles = (
        column.axis.shown(np.mean(column.logged)) - other.axis.shown(np.mean(other.logged)) for other in flattened
    )
    return float(np.median(offsets or list(middles)))
