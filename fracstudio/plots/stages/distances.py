"""How far the events lie from their stage's origin: against time, and against magnitude."""

from __future__ import annotations

import numpy as np
from PySide6.QtGui import QPainter

from fracstudio.algorithms.stages.front import front
from fracstudio.analyses.stages.views import StageView
from fracstudio.formatting import length
from fracstudio.messages import tr, trn
from fracstudio.plots.axes import clock_unit
from fracstudio.plots.colouring import sample
from fracstudio.plots.events.cloud import Cloud
from fracstudio.plots.stages.magnitudes import NO_MAGNITUDES
from fracstudio.plots.stages.stage_plot import StagePlot, padded

NO_EVENTS = tr("Distances need a stage that has events.")
STRAYS_FROM = 0.995
"""The axis of distance ends a little beyond this share of the events."""


def _reach(view: StageView) -> float:
    """Metres to show; NaN if no event has a distance."""
    distance = sample(view.job.distance[view.events])
    distance = distance[np.isfinite(distance)]
    return 1.25 * float(np.quantile(distance, STRAYS_FROM)) if len(distance) else np.nan


def _distance_title(view: StageView) -> str:
    origins = {each.is_from_perforations for each in ([view.record] if view.record else view.job.records)}
    if len(origins) != 1:
        return tr("From the origin")
    return tr("From perforations") if True in origins else tr("From events' median")


class DistanceTimePlot(StagePlot):
    """With the front that the stage table gives, for as long as the stage was pumped."""

    def lay_out(self, cloud: Cloud, view: StageView) -> None:
        reach, elapsed = _reach(view), view.job.elapsed
        if np.isnan(reach):
            self.refuse(NO_EVENTS)
            return
        if view.record:
            last = view.span[1] - view.record.stage.start
        else:
            durations = [each.end - each.stage.start for each in view.job.records if each.end is not None]
            last = 2 * max(durations, default=0) or float(np.nanmax(elapsed))
        unit, seconds = clock_unit(last)
        self.getAxis("bottom").factor = 1 / seconds
        knows_start = all(each.stage.is_timed for each in ([view.record] if view.record else view.job.records))
        since = tr("Since pumping began") if knows_start else tr("Since the first event")
        bottom = tr("{title} ({unit})", title=since, unit=unit)
        self.label_axes(cloud.theme, bottom, self.length_axis("left", _distance_title(view)))
        self._later = int(np.count_nonzero(view.events & (elapsed > last)))
        self.frame((0, last), (0, reach), (elapsed, view.job.distance))

    def paint_over(self, painter: QPainter, cloud: Cloud, view: StageView) -> list[tuple[str, str]]:
        later = trn("{count:,} event comes later.", "{count:,} events come later.", self._later) if self._later else ""
        return [self._paint_front(painter, cloud, view), (later, cloud.theme.muted)]

    def _paint_front(self, painter: QPainter, cloud: Cloud, view: StageView) -> tuple[str, str]:
        theme, record, diffusivity = cloud.theme, view.record, view.figures["diffusivity"]
        if record is None:
            return tr("Select a stage to see its front."), theme.muted
        if record.end is not None:
            self.upright(painter, record.end - record.stage.start, theme.muted)
        if record.end is None or np.isnan(diffusivity):
            return tr("The front is not resolved."), theme.muted
        elapsed = np.linspace(0, 1, 60) ** 2 * (record.end - record.stage.start)
        self.line(painter, elapsed, front(diffusivity, elapsed), theme.text)
        return tr("Front until shut-in: apparent D = {d}", d=length(diffusivity, "m²/s", 2)), theme.text


class MagnitudeDistancePlot(StagePlot):
    def lay_out(self, cloud: Cloud, view: StageView) -> None:
        reach, (bins, _, _) = _reach(view), view.frequencies
        if cloud.catalog.magnitude is None or not len(bins):
            self.refuse(NO_MAGNITUDES)
        elif np.isnan(reach):
            self.refuse(NO_EVENTS)
        else:
            self.label_axes(cloud.theme, self.length_axis("bottom", _distance_title(view)), tr("Magnitude"))
            self.frame((0, reach), padded(bins, 0.08, 0.12), (view.job.distance, cloud.catalog.magnitude))

    def paint_over(self, painter: QPainter, cloud: Cloud, view: StageView) -> list[tuple[str, str]]:
        if view.fit is None:
            return []
        self.line(painter, self.vb.viewRange()[0], [view.fit.mc] * 2, cloud.theme.text, dashed=True)
        return [(tr("Dashed: Mc = {mc:z.1f}", mc=view.fit.mc), cloud.theme.text)]
