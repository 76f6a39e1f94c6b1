"""Normalising: a zone's low and high percentiles are mapped onto those of a key well."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from fracstudio.analyses.inputs import Input, of_well
from fracstudio.analyses.matching import Measure, require
from fracstudio.analyses.mending.steps import Mended, Step, to_scale, with_scaled
from fracstudio.analyses.petrophysics.logs import neutron_scale
from fracstudio.analyses.running import named
from fracstudio.analyses.settings import Settings, setting
from fracstudio.errors import InputError
from fracstudio.formatting import number
from fracstudio.messages import listed, tr
from fracstudio.model.logs import Curve
from fracstudio.model.project import Project
from fracstudio.model.well import Well
from fracstudio.model.zones import Span

WHOLE_WELL = "all"
FEWEST_SAMPLES = 20


def _wells(field: Project, well: Well, _step: Settings) -> dict[str, str]:
    return {each.id: each.name for each in field.wells if each.id != well.id}


def _zones(field: Project, well: Well, _step: Settings) -> dict[str, str]:
    return {span.zone.id: span.zone.name for span in field.zones_of(well)} | {WHOLE_WELL: tr("the whole well")}


@dataclass(frozen=True, kw_only=True)
class Normalise(Step):
    key, title, suits_any_well = "normalise", tr("Normalise"), True
    help = tr("Rescales the whole curve, so that over one zone it reads as a key well does.")

    key_well: str = setting("", tr("Key well"), tr("The well to match."), options=_wells, blank=tr("choose"))
    zone: str = setting(
        "", tr("Zone"), tr("Rock that is alike in both wells, or all."), options=_zones, blank=tr("choose")
    )
    low: float = setting(5.0, tr("Low percentile"), tr("It is given the key well's value."), low=0, high=49)
    high: float = setting(95.0, tr("High percentile"), tr("It is given the key well's value."), low=51, high=100)
    key_curve: str = setting("", tr("Key curve"), tr("The id of the key well's curve."), hidden=True)

    def key_in(self, field: Project) -> Well:
        if not self.key_well:
            raise InputError(tr("Choose the key well."))
        return field.well((field.find(self.key_well) or named(field.wells, [self.key_well])[0]).id)

    def settled(self, field: Project, well: Well, curve: Curve) -> Step:
        key = self.key_in(field)
        if key.id == well.id:
            raise InputError(tr("{well} is the key well.", well=well.name))
        if curve.turn:
            raise InputError(tr("{curve} holds angles, which cannot be normalised.", curve=curve.name))
        own = well.original_of(curve)
        (found,) = require(key, [Measure.of(own)])
        if own.family == "neutron" and len({neutron_scale(own), neutron_scale(found)} - {""}) > 1:
            raise InputError(
                tr("{curve} and {other} are scaled to different matrices.", curve=own.name, other=found.name)
            )
        # Whole wells seldom hold the same rock, so that is the default only where there is no other choice.
        if not self.zone and field.zones_of(key):
            zones = listed(_zones(field, key, self).values())
            raise InputError(tr("Choose the zone over which the wells should agree: {zones}.", zones=zones))
        zone = self.zone or WHOLE_WELL
        if zone != WHOLE_WELL:
            zone = self._spans(field, key)[0].zone.id
        return replace(self, key_well=key.id, zone=zone, key_curve=found.original_id)

    def inputs(self, field: Project, well: Well) -> Iterator[Input]:
        key = self._settled_key(field)
        yield from of_well(key, [Input.curve(key, self._key_curve(key))])
        for each in (well, key):
            spans = [(span.top, span.base) for span in self._spans(field, each)]
            yield from of_well(each, [Input(f"zone:{self.zone}", tr("The zone"), spans)])

    def apply(self, field: Project, well: Well, curve: Curve) -> Mended:
        key = self._settled_key(field)
        own = self._percentiles(field, well, curve)
        wanted = self._percentiles(field, key, self.key_like(field, curve))
        scaled = wanted[0] + (to_scale(curve) - own[0]) * (wanted[1] - wanted[0]) / (own[1] - own[0])
        old, new = ([number(end) for end in Measure.of(curve).from_scale(ends)] for ends in (own, wanted))
        account = tr(
            "Normalised to {well} over {zone}: {low} became {new_low}, and {high} became {new_high}.",
            well=key.name,
            zone=next((span.zone.name for span in self._spans(field, well)), tr("the whole well")),
            low=old[0],
            high=old[1],
            new_low=new[0],
            new_high=new[1],
        )
        return Mended(with_scaled(curve, scaled, curve.present), account)

    def key_like(self, field: Project, curve: Curve) -> Curve:
        """The key well's curve, in this curve's unit."""
        key = self._settled_key(field)
        theirs = self._key_curve(key)
        return replace(theirs, values=Measure.of(curve).values_of(theirs, key), unit=curve.unit, family=curve.family)

    def in_zone(self, field: Project, well: Well, curve: Curve) -> np.ndarray:
        """Which of the curve's rows lie in the zone."""
        rows = np.full(len(curve.depth), self.zone == WHOLE_WELL)
        for span in self._spans(field, well):
            rows |= (curve.depth >= span.top) & (curve.depth < span.base)
        return rows

    def _settled_key(self, field: Project) -> Well:
        if not field.find(self.key_well):
            raise InputError(tr("Its key well has been removed. Take out that step, and normalise to another well."))
        return field.well(self.key_well)

    def _key_curve(self, key: Well) -> Curve:
        return key.in_use(key.curve_by_id(self.key_curve))

    def _spans(self, field: Project, well: Well) -> tuple[Span, ...]:
        if self.zone == WHOLE_WELL:
            return ()
        if spans := field.find_zone(well, self.zone):
            return spans
        name = next((zone.name for scheme in field.schemes if (zone := scheme.find(self.zone))), self.zone)
        raise InputError(tr("{well} has no zone {zone}.", well=well.name, zone=name))

    def _percentiles(self, field: Project, well: Well, curve: Curve) -> np.ndarray:
        values = to_scale(curve)[self.in_zone(field, well, curve)]
        values = values[np.isfinite(values)]
        names = {"curve": curve.name, "well": well.name}
        if len(values) < FEWEST_SAMPLES:
            raise InputError(tr("{curve} of {well} has too few values in the zone.", **names))
        ends = np.percentile(values, [self.low, self.high])
        if ends[0] == ends[1]:
            raise InputError(tr("{curve} of {well} does not vary in the zone.", **names))
        return ends
