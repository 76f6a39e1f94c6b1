"""What the wells of a field give each other: the resistivity of their water legs, and their core.

A well gives what its logs show under the field's parameters. What is typed for one well therefore stays in that well,
and a pick in one puts no other out of date. Only a water zone, which says where the water is, is passed on.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from fracstudio.algorithms.petrophysics import water
from fracstudio.algorithms.petrophysics.saturation import arps
from fracstudio.algorithms.petrophysics.windows import median_rows
from fracstudio.analyses.caching import cached_by_record
from fracstudio.analyses.inputs import Input
from fracstudio.analyses.petrophysics import core
from fracstudio.analyses.petrophysics.curves import QuickLook
from fracstudio.analyses.petrophysics.inputs import of_logs
from fracstudio.analyses.petrophysics.minerals import MINERALS
from fracstudio.analyses.petrophysics.parameters import DEPTHS, OUTSIDE, WHOLE_WELL, chosen_values, logged_spans
from fracstudio.analyses.petrophysics.settings import KEY, LOG_FAMILIES, QuickLookSettings, usual_settings
from fracstudio.analyses.petrophysics.water import REFERENCE_TEMPERATURE, in_water_zone, own_legs
from fracstudio.analyses.positions import wellheads
from fracstudio.errors import InputError
from fracstudio.foreground import give_way
from fracstudio.messages import tr
from fracstudio.model.choices import Values
from fracstudio.model.minerals import FieldValues
from fracstudio.model.project import Project
from fracstudio.model.record import fingerprint
from fracstudio.model.well import Well
from fracstudio.progress import Progress

NEIGHBOURS = 3
BAND = 250.0
"""In metres of vertical depth. Water legs are compared within a band and the two beside it."""
PASSED_ON = (*DEPTHS, "neutron_matrix", *(f"{role}_curve" for role in LOG_FAMILIES))
"""What is chosen for one well and counts for the field: it says what the well's logs are, not how to read them."""
BEYOND_RWA = {"confirmed", "n", "shale_limit", "rw", "rw_from", "buckles"}
BEYOND_RWA |= {"permeability", "perm_intercept", "perm_slope", "vsh_cutoff", "porosity_cutoff", "sw_cutoff"}
"""The parameters that change no water leg."""
TITLES = {"water": tr("Water legs of the other wells"), "core": tr("Core of the other wells")}
MOST_REMEMBERED = 5000
NO_ZONE = (WHOLE_WELL.id, OUTSIDE.id)


class Evidence(NamedTuple):
    """What one well gives. The first four have an entry for each of its stretches."""

    depth: np.ndarray
    zones: np.ndarray
    rw: np.ndarray
    """At the reference temperature; NaN where the stretch has no rock that could be a water leg."""
    is_proven: np.ndarray
    plugs: core.Plugs
    plug_zones: np.ndarray


_evidence: dict[tuple[str, ...], Evidence] = {}
"""By the fingerprints of what it was read from, so that a new fit reads only the wells that have changed."""


def field_inputs(field: Project, well: Well, values: FieldValues) -> list[Input]:
    """They stand for what the other wells' "water" and "core" are read from, and read no array.

    Any well's logs may hold a water leg. But the only tops that count are those of a zone whose water this well asks
    for: where they lie in the wells that gave it, and which other wells have them.
    """
    inputs = []
    for kind in values.consulted:
        states, total = _states(field, kind)
        value: list[object] = [hex(total - states.get(well.id, 0))]
        if kind == "water" and len(field.wells) > 1:
            value.append(_place(well))  # Which wells are its neighbours depends on where it stands itself.
        if kind == "water" and values.donors:
            legs = sorted({(key, values.zones[place]) for place in values.asked for key in values.donors[place]})
            zones, holders = sorted({values.zones[place] for place in values.asked}), _holders(field)
            own = {span.zone.id: states.get(well.id, 0) for span in field.zones_of(well)}
            value += [_extent(field, field.well(key), zone) for key, zone in legs if key in states and key != well.id]
            value += [hex(holders.get(zone, 0) - own.get(zone, 0)) for zone in zones]
        inputs.append(Input(f"field:{kind}", TITLES[kind], value))
    return inputs


def _place(well: Well) -> tuple[object, ...]:
    return well.frame.crs, well.frame.east, well.frame.north


def _extent(field: Project, well: Well, zone: str) -> list[tuple[float, float]]:
    return [(span.top, span.base) for span in field.zones_of(well) if span.zone.id == zone]


@lru_cache(1)
def _holders(field: Project) -> dict[str, int]:
    """By zone id, the sum of the `_states` of the wells that have the zone."""
    states, sums = _states(field, "water")[0], dict[str, int]()
    for well in field.wells:
        give_way()
        for zone in {span.zone.id for span in field.zones_of(well)}:
            sums[zone] = sums.get(zone, 0) + states[well.id]
    return sums


@lru_cache(2)
def _states(field: Project, kind: str) -> tuple[dict[str, int], int]:
    """A number for each well, and their sum, from which one well's can be taken out."""
    states = {well.id: int(_state(field, well, kind) or "0", 16) for well in field.wells}
    return states, sum(states.values())


def _state(field: Project, well: Well, kind: str) -> str:
    """The fingerprint of what the well's "water", "core" or "zones" are read from; empty if it has none."""
    give_way()
    known = _known_states(well, _context(field))
    if kind not in known:
        inputs: list[Input] = []
        with suppress(InputError):
            inputs = list(_INPUTS[kind](field, well))
        known[kind] = fingerprint([[each.value for each in inputs], well.depth_unit]) if inputs else ""
    return known[kind]


@cached_by_record
def _known_states(_well: Well, _context: str) -> dict[str, str]:
    return {}


@cached_by_record
def _context(field: Project) -> str:
    """All of the project that a well's evidence depends on."""
    chosen = field.own_settings(KEY), field.zone_settings.get(KEY), field.own_settings(MINERALS)
    return fingerprint([chosen, field.schemes, field.zoning])


def _water_inputs(field: Project, well: Well) -> Iterator[Input]:
    well, settings = _as_field_sees(field, well)
    if "sw" in settings.families:
        yield from of_logs(field, well, settings)
        # Tops matter here only where the parameters change at them.
        steps: list[tuple[float, Values]] = []
        is_by_zone = field.zone_settings.get(KEY) or well.zone_settings.get(KEY)
        for span in logged_spans(field, well)[: None if is_by_zone else 1]:
            chosen = chosen_values(field, well, span.zone)
            chosen = {name: chosen[name] for name in chosen.keys() - BEYOND_RWA}
            if not steps or chosen != steps[-1][1]:
                steps.append((span.top, chosen))
        yield Input("parameters", "", steps)
        yield Input("place", "", _place(well))


def _zone_inputs(field: Project, well: Well) -> Iterator[Input]:
    yield Input("zones", "", [(span.zone.id, span.top, span.base) for span in field.zones_of(well)])


def _core_inputs(field: Project, well: Well) -> list[Input]:
    inputs = list(core.core_inputs(well))
    return [*inputs, *_zone_inputs(field, well)] if inputs else []


_INPUTS: dict[str, Callable[[Project, Well], Iterable[Input]]] = {
    "water": _water_inputs,
    "core": _core_inputs,
    "zones": _zone_inputs,
}


def _as_field_sees(field: Project, well: Well) -> tuple[Well, QuickLookSettings]:
    def passed_on(values: Values) -> Values:
        return {name: value for name, value in values.items() if name in PASSED_ON}

    usual, own, by_zone = usual_settings(well), well.own_settings(KEY), well.zone_settings.get(KEY, {})
    if own or by_zone:
        by_zone = {zone: passed_on(values) for zone, values in by_zone.items()}
        well = replace(well, settings={KEY: passed_on(own)}, zone_settings={KEY: by_zone})
    return well, usual.with_values(field.chosen(KEY, well))


def evidence_of(field: Project, well: Well) -> Evidence | None:
    """None for a well that has nothing to give, or cannot be read. Its own result says why."""
    states = tuple(_state(field, well, kind) for kind in ("water", "core", "zones"))
    if any(states[:2]) and states not in _evidence and well.imported_curves:
        if len(_evidence) >= MOST_REMEMBERED:
            _evidence.clear()
        with suppress(InputError):
            _evidence[states] = _read(QuickLook(field, *_as_field_sees(field, well)))
    return _evidence.get(states)


def _read(look: QuickLook) -> Evidence:
    stretches, legs = look.stretches, own_legs(look)
    rw, is_proven = np.where(legs.is_doubted, np.nan, legs.lowest), legs.is_proven
    for place in range(len(look.zones)):
        if picked := in_water_zone(look, place):
            rw[stretches.zone == place], is_proven[stretches.zone == place] = arps(*picked, REFERENCE_TEMPERATURE), True
    zones = np.array([zone.id for zone in look.zones])[stretches.zone]
    return Evidence(look.vertical[stretches.middle], zones, rw, is_proven, look.plugs, look.plug_zones)


class Donors:
    """The wells that have a water leg in one zone or band of depth, each with its Rw there."""

    def __init__(self, wells: np.ndarray, rw: np.ndarray, places: np.ndarray) -> None:
        from scipy.spatial import KDTree

        medians, _ = median_rows(wells, rw)
        self.wells, self.rw = wells[medians], rw[medians]
        self.median = float(np.exp(np.median(np.log(self.rw))))
        self.middle = self.wells[np.argsort(self.rw)[(len(self.rw) - 1) // 2 : len(self.rw) // 2 + 1]]
        self.placed = np.flatnonzero(np.isfinite(places[self.wells, 0]))
        self.tree = KDTree(places[self.wells[self.placed]]) if len(self.placed) else None

    def has_other_than(self, well: int) -> bool:
        return len(self.wells) > 1 or self.wells[0] != well

    def offer(self, well: int, place: np.ndarray) -> tuple[float, str, np.ndarray]:
        """The Rw of the nearest wells, weighted by the inverse square of distance; or else the median of all.

        With it come its source and the wells that it is from.
        """
        if self.tree is not None and np.isfinite(place[0]):
            distance, nearest = self.tree.query(place, list(range(1, min(NEIGHBOURS + 1, len(self.placed)) + 1)))
            others = np.flatnonzero(self.wells[self.placed[nearest]] != well)[:NEIGHBOURS]
            if len(others):
                weights = np.maximum(distance[others], 1.0) ** -2
                log_rw = np.average(np.log(self.rw[self.placed[nearest[others]]]), weights=weights)
                return float(np.exp(log_rw)), "neighbours", self.wells[self.placed[nearest[others]]]
        return self.median, "field's legs", self.middle


class FieldFit:
    """The water legs and the core of all wells."""

    def __init__(self, field: Project, progress: Progress) -> None:
        read = {well.id: evidence_of(field, well) for well in progress.over(field.wells, tr("Looking for water legs"))}
        self._evidence = {key: evidence for key, evidence in read.items() if evidence}
        self._ids = list(self._evidence)
        self._numbers = {key: number for number, key in enumerate(self._evidence)}
        self._wells = [field.well(key) for key in self._evidence]
        self._donors: dict[tuple[str, int | None], Donors | None] = {}

    def offered_to(self, well: Well) -> FieldValues:
        own = self._evidence.get(well.id)
        if own is None or len(self._evidence) < 2:
            return FieldValues(fits=self._fits)
        number, offers = self._numbers[well.id], []
        for depth, zone in zip(own.depth.tolist(), own.zones.tolist(), strict=True):
            band = int(depth // BAND)
            # The zone's water comes first, nearby and then at any depth; then any water nearby.
            wanted = [("", band)] if zone in NO_ZONE else [(zone, band), (zone, None), ("", band)]
            found = (self._donors_of(*each) for each in (*wanted, ("", None)))
            if donors := next((each for each in found if each and each.has_other_than(number)), None):
                value, source, wells = donors.offer(number, self._places[number])
                offers.append((depth, zone, value, source, tuple(self._ids[each] for each in wells)))
        depths, zones, rw, sources, ids = zip(*offers, strict=True) if offers else ((), (), (), (), ())
        return FieldValues(depth=depths, zones=zones, rw=rw, sources=sources, donors=ids, fits=self._fits)

    @cached_property
    def _fits(self) -> dict[str, tuple[float, ...]]:
        cored = [(each.plug_zones, *each.plugs[1:]) for each in self._evidence.values() if len(each.plug_zones)]
        fits = core.fits_by_zone(*map(np.concatenate, zip(*cored, strict=True))) if cored else {}
        return {zone: tuple(fit) for zone, fit in fits.items()}

    @cached_property
    def _legs(self) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        """The well, band, zone and Rw of each stretch that holds water, judged beside all others at its depth."""
        every = list(self._evidence.values())
        wells = np.repeat(np.arange(len(every)), [len(each.rw) for each in every])
        depth, zones, rw, is_proven = (np.concatenate([each[part] for each in every]) for part in range(4))
        bands, known, is_wet = (depth // BAND).astype(int), np.isfinite(rw), np.zeros(len(rw), bool)
        for band in np.unique(bands[known]):
            near = known & (np.abs(bands - band) <= 1)
            is_wet[near] |= water.are_wet(rw[near], is_proven[near]) & (bands[near] == band)
        return wells[is_wet], bands[is_wet], zones[is_wet], rw[is_wet]

    def _donors_of(self, zone: str, band: int | None) -> Donors | None:
        """Of a zone, or of any if it is empty; in and beside a band, or at any depth if that is None."""
        if (zone, band) not in self._donors:
            wells, bands, zones, rw = self._legs
            rows = ((zones == zone) | (not zone)) & (True if band is None else np.abs(bands - band) <= 1)
            self._donors[zone, band] = Donors(wells[rows], rw[rows], self._places) if rows.any() else None
        return self._donors[zone, band]

    @cached_property
    def _places(self) -> np.ndarray:
        return wellheads(self._wells).xy
