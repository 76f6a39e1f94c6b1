"""One stage's figures, each left out with its reason where the data cannot give it."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from fracstudio.algorithms.planes.location_errors import as_covariances
from fracstudio.algorithms.stages import magnitudes, shape, stimulated
from fracstudio.algorithms.stages.front import diffusivity
from fracstudio.analyses.event_errors import errors_of
from fracstudio.analyses.pump_curves import ClockDoubt
from fracstudio.analyses.stages.records import StageRecord, distance_and_time
from fracstudio.analyses.stages.settings import StageSettings
from fracstudio.formatting import to_figures
from fracstudio.lengths import FLUID_VOLUME, Length
from fracstudio.messages import listed, tr, trn
from fracstudio.model.catalog import Catalog

NEGLIGIBLE_GAP = 0.01
"""A volume is still given if gaps in the record can hide at most this share of it."""
NOTABLE_PAUSE = 300.0
"""Seconds."""
SMALL_VOLUME = 0.1
"""A stage with less than this share of the median volume may have an incomplete record."""
SIZE_FIGURES = 3
"""No catalog gives a size to more."""
NO_AZIMUTH = {
    "round": tr("The cloud is round on the map, so it has no azimuth, wings or width."),
    "errors": tr("The location errors can explain the cloud's length, so it has no azimuth, wings or width."),
}
SIDES = {
    "wing_1": tr("the wing toward the azimuth"),
    "wing_2": tr("the opposite wing"),
    "growth_up": tr("growth up"),
    "growth_down": tr("growth down"),
    "height": tr("height"),
    "width": tr("width"),
}


class Clocks(NamedTuple):
    """How well the times of the events, the stages and the pumps agree."""

    doubt: ClockDoubt | None = None
    has_own_events: bool = True
    """Whether the events can be divided among the stages all the same."""
    has_own_pumping: bool = True
    """Whether the pump curves can."""


class Figures:
    """`values` are by the table's column names. `warnings` are the remarks that the reader must not miss."""

    def __init__(self, catalog: Catalog, record: StageRecord) -> None:
        self.catalog, self.record = catalog, record
        self.xyz = catalog.xyz[record.rows]
        self.covariances = as_covariances(errors_of(catalog, record.rows), len(record.rows)) if len(self.xyz) else None
        self.values: dict[str, float] = {}
        self.remarks: list[str] = []
        self.warnings: list[str] = []
        self.has_size = False

    def warn(self, text: str) -> None:
        self.remarks.append(text)
        self.warnings.append(text)

    def measure(self, settings: StageSettings, clocks: Clocks) -> None:
        if not clocks.has_own_pumping:
            self.remarks.append(tr("The stages' times and the pump curves disagree, so there is no volume."))
        elif self.catalog.pumping:
            self._volume()
        if not clocks.has_own_events:
            self.remarks.append(tr("The stages' times and the events' do not overlap, so its events are not known."))
            return
        if self.record.is_mixed:
            self.warn(tr("Another well was pumped at the same time, and its events cannot be told from these."))
            return
        self.values["events"] = len(self.xyz)
        if self.record.by_position:
            self.remarks.append(
                trn(
                    "{count:,} event came while another well was pumped, and is counted here by its position.",
                    "{count:,} events came while another well was pumped, and are counted here by their position.",
                    self.record.by_position,
                )
            )
        self._shape()
        if not clocks.doubt:
            self._timing()
        else:
            self.remarks.append(tr("The clocks are in doubt, so there is no count during pumping, and no front."))
        if self.catalog.magnitude is not None:
            self._magnitudes(self.catalog.magnitude[self.record.rows], settings.mc)

    def _volume(self) -> None:
        record, flow = self.record, self.record.pumped
        if record.pumping_is_shared:
            self.warn(tr("Two wells were pumped at once, and the pump curves do not name theirs: there is no volume."))
            return
        if np.isnan(flow.last):
            self.warn(tr("The pump curves show no pumping in this stage, so it has no volume."))
            return
        volume = float(flow.volume[-1])
        if flow.hidden > NEGLIGIBLE_GAP * volume:
            self.warn(
                tr(
                    "The pump record has a gap of {minutes:,.1f} min, so the volume is not known. "
                    "The rows that there are give {volume:,.1f}.",
                    minutes=flow.gap / 60,
                    volume=Length(volume, FLUID_VOLUME),
                )
            )
            return
        self.values["volume"] = volume
        if flow.gap:
            text = tr("The pump record has a gap of {minutes:,.1f} min, which is not counted.", minutes=flow.gap / 60)
            self.warn(text)
        if flow.pause >= NOTABLE_PAUSE:
            self.remarks.append(
                tr("There is a gap in pumping: it pauses for {minutes:,.0f} min.", minutes=flow.pause / 60)
            )

    def doubt_small_volume(self, median: float) -> None:
        if self.values.get("volume", np.inf) < SMALL_VOLUME * median:
            self.warn(tr("The volume is under a tenth of the other stages': the pump record may be incomplete."))

    def _shape(self) -> None:
        record = self.record
        found = shape.measure(self.xyz, self.covariances, record.origin if record.is_from_perforations else None)
        if found.doubt == "few":
            self.warn(
                trn(
                    "It has {count:,} event: too few for an azimuth, a size or a front, which need {least}.",
                    "It has {count:,} events: too few for an azimuth, a size or a front, which need {least}.",
                    len(self.xyz),
                    least=shape.LEAST_EVENTS,
                )
            )
            return
        if record.perforations_are_far:
            self.warn(tr("The perforations lie far from the events, so sides are measured from the events' median."))
        self.has_size = found.has_size
        self.values |= {
            "azimuth": round(found.azimuth, 1),
            "azimuth_low": round(found.interval[0], 1),
            "azimuth_high": round(found.interval[1], 1),
            "length": found.along.whole,
            "wing_1": found.along.ahead,
            "wing_2": found.along.behind,
            "height": found.vertical.whole,
            "growth_up": found.vertical.ahead,
            "growth_down": found.vertical.behind,
            "width": found.width,
            "strays": found.strays,
        }
        self.values |= {name: to_figures(self.values[name], SIZE_FIGURES) for name in ("length", *SIDES)}
        if not found.has_size:
            self.remarks.append(tr("The cloud is no larger than its location errors, so it has no azimuth or size."))
            return
        if found.doubt:
            self.remarks.append(NO_AZIMUTH[found.doubt])
        wanted = ("growth_up", "growth_down", "height") if found.doubt else SIDES
        if blank := [SIDES[name] for name in wanted if np.isnan(self.values[name])]:
            self.remarks.append(tr("Too few events reach beyond the location error for {sizes}.", sizes=listed(blank)))

    def _timing(self) -> None:
        record = self.record
        if record.end is None:
            return
        distance, elapsed = distance_and_time(self.catalog, record)
        duration = record.end - record.stage.start
        during = (elapsed >= 0) & (elapsed <= duration)
        self.values |= {"events_during": int(during.sum()), "events_after": int((elapsed > duration).sum())}
        if not self.has_size:
            return
        if during.sum() < shape.LEAST_EVENTS:
            self.remarks.append(tr("Too few events came during pumping for a front."))
            return
        if self.covariances is not None:  # On average, errors add their variance to the square of a distance.
            distance = np.sqrt((distance**2 - np.trace(self.covariances, axis1=1, axis2=2)).clip(0))
        self.values["diffusivity"] = diffusivity(distance[during], elapsed[during])

    def _magnitudes(self, magnitude: np.ndarray, mc: float | None) -> None:
        magnitude = magnitude[np.isfinite(magnitude)]
        if not len(magnitude):
            return
        moment = float(magnitudes.moment(magnitude).sum())
        self.values |= {"max_magnitude": float(magnitude.max()), "moment": moment}
        if self.values.get("volume"):
            self.values["moment_ratio"] = moment / float(magnitudes.mcgarr_moment(self.values["volume"]))
        fit = magnitudes.b_value(magnitude, mc)
        if np.isfinite(fit.b):
            self.values |= {"mc": fit.mc, "b_value": fit.b, "b_error": fit.error}
        else:
            text = tr("A b-value needs {least} events of varied size at or above Mc.", least=magnitudes.LEAST_FOR_B)
            self.remarks.append(text)

    def compare(self, earlier: Figures, length: float) -> None:
        """With the stage before in its well."""
        if self.has_size and earlier.has_size:
            self.values["overlap"] = 100 * stimulated.shared_share(self.xyz, earlier.xyz, length)
