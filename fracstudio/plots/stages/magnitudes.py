"""The sizes of the events: how often each occurs, the b-value, and the moment against the volume pumped."""

from __future__ import annotations

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from fracstudio.algorithms.stages.magnitudes import BIN, LEAST_FOR_B, mcgarr_moment
from fracstudio.analyses.stages.views import StageView
from fracstudio.lengths import FLUID_VOLUME, shown_factor, shown_unit
from fracstudio.messages import tr
from fracstudio.plots.events.cloud import Cloud
from fracstudio.plots.pens import draw_strokes, pen, text_box, write_if_free
from fracstudio.plots.stages.stage_plot import StagePlot, padded

NO_MAGNITUDES = tr("There are no events with magnitudes.")
MOST_NAMED = 12
"""More stages than this are not named in the plot of moments."""
FIRST_SHARE = 0.001
"""The plot of moments begins at this share of the volume, or later."""


class FrequencyPlot(StagePlot):
    """The Gutenberg-Richter plot."""

    notes_on_right = True

    def lay_out(self, cloud: Cloud, view: StageView) -> None:
        bins, _, above = view.frequencies
        if not len(bins):
            self.refuse(NO_MAGNITUDES)
            return
        self.getAxis("left").logarithmic = True
        self.label_axes(cloud.theme, tr("Magnitude"), tr("Events"))
        self.frame(padded(bins), padded(np.log10([1, max(above[0], 10)]), above=0.35))

    def paint_over(self, painter: QPainter, cloud: Cloud, view: StageView) -> list[tuple[str, str]]:
        theme, fit, (bins, counts, above) = cloud.theme, view.fit, view.frequencies
        self.marks(painter, bins, np.log10(counts), theme.muted, filled=False)
        self.marks(painter, bins, np.log10(above), theme.accent)
        key = [(tr("At or above"), theme.accent), (tr("In each bin"), theme.muted)]
        if fit is None:
            return [(tr("b is not resolved."), theme.text), *key]
        self.upright(painter, fit.mc, theme.muted)
        ends = np.array([np.ceil(fit.mc / BIN - 1e-6) * BIN, bins[-1]])
        self.line(painter, ends, np.log10(fit.events) - fit.b * (ends - ends[0]), theme.text)
        return [
            (tr("b = {b:.2f} ± {error:.2f}, Mc = {mc:z.1f}", b=fit.b, error=fit.error, mc=fit.mc), theme.text),
            *key,
        ]


class BValuePlot(StagePlot):
    """b with each magnitude in turn as Mc. It levels off where the law holds."""

    def lay_out(self, cloud: Cloud, view: StageView) -> None:
        self._fits = np.array([each for each in view.b_values if np.isfinite(each.b)]).reshape(-1, 4)
        if not len(view.frequencies[0]):
            self.refuse(NO_MAGNITUDES)
        elif not len(self._fits):
            few = tr("A b-value needs {least} events of varied size at or above Mc.", least=LEAST_FOR_B)
            self.refuse(view.job.notice if view.record and view.job.notice else few)
        else:
            mc, _, b, error = self._fits.T
            self.label_axes(cloud.theme, tr("Mc"), tr("b-value"))
            self.frame(padded(mc, 0.08, 0.08), (0, 1.2 * float((b + error).max())))

    def paint_over(self, painter: QPainter, cloud: Cloud, view: StageView) -> list[tuple[str, str]]:
        mc, _, b, error = self._fits.T
        painter.setPen(pen(cloud.theme.accent))
        draw_strokes(painter, np.stack([self.pixels(np.c_[mc, b + way * error]) for way in (-1, 1)], axis=1))
        self.marks(painter, mc, b, cloud.theme.accent)
        if view.fit:
            self.upright(painter, view.fit.mc, cloud.theme.muted)
        return [(tr("Trust b where it levels off."), cloud.theme.muted)]


class MomentPlot(StagePlot):
    """A stage's moment as it is pumped, or each stage's in the end, under McGarr's bound."""

    def lay_out(self, cloud: Cloud, view: StageView) -> None:
        job, release = view.job, view.release
        self._known = np.flatnonzero(np.isfinite(job.column("moment_ratio")))
        if not len(view.frequencies[0]):
            self.refuse(NO_MAGNITUDES)
            return
        if release:
            kept = release.volume >= FIRST_SHARE * release.volume[-1]
            volume, moments = release.volume[kept], release.largest[kept]
            moments = np.r_[moments, release.summed[-1]]
        elif len(self._known) and not view.record:
            volume, moments = (job.column(name)[self._known] for name in ("volume", "moment"))
        else:
            unknown = tr("The volume pumped at each event is not known.")
            self.refuse(job.notice or unknown if cloud.catalog.pumping else tr("There are no pump curves."))
            return
        for side in ("left", "bottom"):
            self.getAxis(side).logarithmic = True
        self.getAxis("left").setWidth(66)  # for exponents
        self.label_axes(cloud.theme, tr("Volume pumped ({unit})", unit=shown_unit(FLUID_VOLUME)), tr("Moment (N m)"))
        across = padded(_decades(np.r_[volume, volume.max() / 10]), 0.05, 0.12)
        self.frame(across, padded(np.log10(np.r_[moments, mcgarr_moment(volume.max())]), 0.12, 0.35))

    def paint_over(self, painter: QPainter, cloud: Cloud, view: StageView) -> list[tuple[str, str]]:
        theme, job, ends = cloud.theme, view.job, np.array(self.vb.viewRange()[0])
        self.line(
            painter, ends, ends + np.log10(mcgarr_moment(1 / shown_factor(FLUID_VOLUME))), theme.warning, dashed=True
        )
        notes = [(tr("McGarr's bound, G V"), theme.warning)]
        if release := view.release:
            for moments, colour in ((release.largest, theme.muted), (release.summed, theme.accent)):
                steps = _decades(release.volume).repeat(2)[1:], np.log10(moments).repeat(2)[:-1]
                self.line(painter, *steps, colour)
            return [*notes, (tr("Summed"), theme.accent), (tr("Largest event"), theme.muted)]
        x, y = _decades(job.column("volume")[self._known]), np.log10(job.column("moment")[self._known])
        self.marks(painter, x, y, theme.accent)
        taken = list[QRectF]()
        for row, at in zip(self._known, self.pixels(np.c_[x, y]), strict=True) if len(x) <= MOST_NAMED else ():
            name = job.records[row].stage.name
            for side in (1, -1):  # Stages that were pumped alike lie close together.
                box = text_box(painter, name, at + np.array([3 * side, 0]), np.array([side, 0]))
                box.adjust(0, 3, 0, -3)  # to the height of a digit
                if write_if_free(painter, box, name, theme.text, "", taken):
                    break
        return [*notes, (tr("Each stage's sum"), theme.accent)]


def _decades(volume: np.ndarray) -> np.ndarray:
    """Where these m3 lie on the axis."""
    return np.log10(volume * shown_factor(FLUID_VOLUME))
