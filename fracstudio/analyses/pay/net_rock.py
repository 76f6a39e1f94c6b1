"""Net reservoir and net pay at each depth, as Classify pay takes them: the quick look's, unless its settings differ."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from fracstudio.algorithms.petrophysics.flags import net_flags
from fracstudio.analyses.inputs import Input, curve_inputs
from fracstudio.analyses.pay.settings import PaySettings
from fracstudio.analyses.pay.sources import chosen_lithology, quick_look_settings
from fracstudio.analyses.petrophysics.curves import curves_in_use
from fracstudio.analyses.petrophysics.described import described_input, described_seals
from fracstudio.analyses.petrophysics.logs import readings
from fracstudio.analyses.petrophysics.parameters import OUTSIDE, WHOLE_WELL, parameters_of
from fracstudio.analyses.petrophysics.settings import CUT, FLAGGED
from fracstudio.messages import tr
from fracstudio.model.project import Project
from fracstudio.model.well import Well
from fracstudio.model.zones import Zone, zone_rows


class NetRock:
    """Arrays on `well.depth`, from the curves that the well holds. Nothing is evaluated out of sight."""

    def __init__(self, field: Project, well: Well, settings: PaySettings) -> None:
        self.field, self.well, self.settings = field, well, settings
        usual = quick_look_settings(field, well)
        self.look = usual if settings.flags_from == "quick-look" else replace(usual, flags_from=settings.flags_from)
        self._computed = curves_in_use(well)
        self.curves = {key: self._computed[key] for key in FLAGGED if key in self._computed} | self.look.imported(well)
        """The curves that count, by family."""
        self.lithology = chosen_lithology(well, settings.layers, settings.lithology)
        is_typed = any(getattr(settings, f"{key}_cutoff") is not None for key in CUT)
        # The quick look has cut its flags on its own curves as they were before any mending.
        is_mended = any(self._computed.get(key) is curve and curve.mends for key, curve in self.curves.items())
        self.is_quick_looks = not (is_typed or is_mended) and self.look == usual and "net_reservoir" in self._computed
        """Whether the flags are NET_RES and NET_PAY."""

    def log(self, key: str) -> np.ndarray:
        return readings(self.curves.get(key), key, self.well.depth)

    def cutoff(self, key: str, depth: np.ndarray) -> np.ndarray:
        """A family's cut-off at depths in any order."""
        order = np.argsort(depth)
        zones, places = zone_rows(self.field.zones_of(self.well), depth[order])
        found = np.empty(len(depth))
        found[order] = np.array([self._cutoff_in(zone, key) for zone in zones])[places]
        return found

    @cached_property
    def is_described_seal(self) -> np.ndarray:
        return described_seals(self.field, self.well)

    @cached_property
    def flags(self) -> tuple[np.ndarray, np.ndarray]:
        """Net reservoir and net pay: 1, 0, or NaN where unknown."""
        depth = self.well.depth
        if self.is_quick_looks:
            reservoir = self._computed["net_reservoir"].at(depth).values
            flag = self._computed.get("net_pay")
            return reservoir, flag.at(depth).values if flag else np.where(reservoir == 0, 0, np.nan)
        vsh = self.log("vsh") if "vsh" in self.curves else np.zeros(len(depth))
        limits = [self.cutoff(key, depth) for key in CUT]
        reservoir, pay = net_flags(vsh, self.log("porosity"), self.log("sw"), *limits)
        flag, sw = self._computed.get("net_pay"), self.curves.get("sw")
        if flag and sw and sw is self._computed.get("sw") and not sw.mends:
            # Where the quick look doubts its own Sw, another cut-off does not make it sure.
            pay = np.where((reservoir == 1) & ~flag.at(depth).present, np.nan, pay)
        # With no porosity log at all, shale is still known to be no reservoir.
        is_seal = self.is_described_seal | ((vsh > limits[0]) & ("porosity" not in self.curves))
        return np.where(is_seal, 0, reservoir), np.where(is_seal, 0, pay)

    def inputs(self) -> Iterator[Input]:
        well, zones = self.well, [None, *(span.zone for span in self.field.zones_of(self.well))]
        flags = map(self._computed.get, ("net_reservoir", "net_pay"))
        yield from curve_inputs(well, [*self.curves.values(), *flags])
        if self.lithology:
            yield self.lithology.as_input()
        yield Input("cut-offs", tr("Cut-offs"), [[self._cutoff_in(zone, key) for key in CUT] for zone in zones])
        yield described_input(self.field, well)

    def _cutoff_in(self, zone: Zone | None, key: str) -> float:
        typed = getattr(self.settings, f"{key}_cutoff")
        if typed is not None:
            return float(typed)
        zone = zone or (OUTSIDE if self.well.zone_names else WHOLE_WELL)
        return float(getattr(parameters_of(self.field, self.well, zone, self.look), f"{key}_cutoff"))
