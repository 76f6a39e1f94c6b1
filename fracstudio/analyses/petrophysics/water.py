"""The resistivity of one well's formation water."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from fracstudio.algorithms.petrophysics import water
from fracstudio.algorithms.petrophysics.saturation import apparent_water_resistivity, arps
from fracstudio.algorithms.petrophysics.windows import percentile
from fracstudio.analyses.petrophysics.equations import Pores, water_resistivity
from fracstudio.analyses.petrophysics.parameters import SPECS
from fracstudio.analyses.petrophysics.rock import Rock
from fracstudio.errors import InputError
from fracstudio.lengths import Length
from fracstudio.messages import tr
from fracstudio.model.logs import nearest_rows
from fracstudio.model.minerals import FieldValues

REFERENCE_TEMPERATURE = 25.0
USUAL_RW = 0.05
MOST_VSH_OF_LEG, LEAST_VSH_OF_SHALE = 0.35, 0.6
POROSITIES_OF_LEG = (0.08, 0.04)
"""The Rwa of tight rock is mostly noise. The second limit is for a well that has nothing above the first."""
HIGHEST_SHALE_GR, HIGHEST_SHALE_RESISTIVITY = 150.0, 20.0
"""Beyond these a shale may be a source rock, which says nothing of the water."""
FRESH_WATER, DEEPEST_FRESH_WATER = 0.4, 1000.0
"""In ohm.m at the reference temperature, and in metres. Deep water with under half the sea's salt needs support."""
MOST_VSH_OF_CLEAN_ROCK, RWA_PERCENTILE = 0.25, 5


class Water(NamedTuple):
    rw: np.ndarray
    """At every depth, at formation temperature."""
    sources: list[str]
    """For each zone, the key of where most of its Rw is from; empty where it is typed."""
    asking: np.ndarray
    """The stretches in which other wells could change it."""
    may_be_oil: np.ndarray
    """Where Rw is read from rock that could as well hold oil as fresh water. Sw is then only an upper limit."""


def apparent_rw(rock: Rock, porosity: np.ndarray | None = None) -> np.ndarray:
    porosity = rock.porosity if porosity is None else porosity
    return apparent_water_resistivity(rock.log("deep"), porosity, rock.parameter("a"), rock.parameter("m"))


def rw_if_wet(rock: Rock) -> np.ndarray:
    """The Rwa by each zone's own equation. With Archie's in its place, a shaly water leg would seem to hold oil."""
    pores = Pores(rock.log("deep"), rock.porosity, rock.vsh, apparent_rw(rock), rock.parameter)
    return rock.by_method("saturation", lambda key: water_resistivity(key, pores))


def own_legs(rock: Rock) -> water.Legs:
    """What the well's logs say of its water, at the reference temperature."""

    def samples_of(rwa: np.ndarray, porosity: np.ndarray) -> water.Beds:
        rwa = arps(rwa, rock.parameter("temperature"), REFERENCE_TEMPERATURE)
        return water.Beds(rock.vertical, rock.zone_at, rwa, porosity, rock.log("deep"))

    samples = samples_of(rw_if_wet(rock), rock.porosity)
    stretches, is_clean = rock.stretches, ~(rock.vsh > MOST_VSH_OF_LEG)
    for least in POROSITIES_OF_LEG:
        reservoir = water.beds_of(samples, is_clean & (rock.porosity >= least), stretches, rock.step)
        if len(reservoir.rwa):
            break
    is_source_rock = (rock.log("gr") > HIGHEST_SHALE_GR) | (rock.log("deep") > HIGHEST_SHALE_RESISTIVITY)
    # All of a shale's water is bound, so it is read on its total porosity.
    samples = samples_of(apparent_rw(rock, rock.total_porosity), rock.total_porosity)
    shale = water.beds_of(samples, (rock.vsh >= LEAST_VSH_OF_SHALE) & ~is_source_rock, stretches, rock.step)
    return water.legs_of(reservoir, shale, rock.vertical[stretches.middle], stretches.zone)


def in_water_zone(rock: Rock, place: int) -> tuple[float, float] | None:
    """The Rw in the water zone that the user gave a zone, and the temperature there."""
    chosen, well = rock.chosen[place], rock.well
    if chosen.water_top is None or chosen.water_base is None:
        return None
    rwa = rw_if_wet(rock)
    inside = (rwa > 0) & (well.depth >= chosen.water_top) & (well.depth <= chosen.water_base)
    if not inside.any():
        raise InputError(
            tr(
                "{zone}: the water zone, {top} to {base}, has no porous rock with a resistivity. Choose another.",
                zone=rock.zones[place].name,
                top=Length(chosen.water_top, well.depth_unit),
                base=Length(chosen.water_base, well.depth_unit),
            )
        )
    return float(np.median(rwa[inside])), float(np.median(rock.parameter("temperature")[inside]))


def water_of(rock: Rock, offered: FieldValues) -> Water:
    """Each zone's Rw is typed, or else from its water zone, the Rw curve or the water legs, in that order."""
    rw, sources, temperature = rock.typed("rw"), [], rock.parameter("temperature")
    from_legs, of_curve = None, percentile(rock.log("rw"), 50)
    may_be_oil, asking = np.zeros(len(rw), bool), np.zeros(len(rock.stretches.start), bool)
    for place, chosen in enumerate(rock.chosen):
        rows, source = rock.zone_at == place, ""
        if chosen.rw is not None:
            pass
        elif picked := in_water_zone(rock, place):
            rw[rows], source = arps(*picked, temperature[rows]), "water zone"
        elif of_curve > 0:
            rw[rows], source = np.nan_to_num(rock.log("rw")[rows], nan=of_curve), "curve"
        elif chosen.rw_from == "well":
            rw[rows], source = _lowest_of_well(rock)
        else:
            from_legs = from_legs or _from_legs(rock, offered)
            rw[rows], may_be_oil[rows] = from_legs.rw[rows], from_legs.may_be_oil[rows]
            here = (rock.stretches.zone == place) & from_legs.matters
            keys = list(from_legs.sources[here if here.any() else rock.stretches.zone == place])
            source = max(keys, key=keys.count)
            asking |= here & from_legs.is_open
        sources.append(source)
    return Water(np.clip(rw, SPECS["rw"].low, SPECS["rw"].high), sources, asking, may_be_oil)


class _FromLegs(NamedTuple):
    """The first two go by depth, and the others by stretch."""

    rw: np.ndarray
    may_be_oil: np.ndarray
    sources: np.ndarray
    is_open: np.ndarray
    """Whether the well's own logs leave the water in doubt."""
    matters: np.ndarray
    """Whether there is rock in which Sw can be below 1."""


def _from_legs(rock: Rock, offered: FieldValues) -> _FromLegs:
    legs, stretches = own_legs(rock), rock.stretches
    matters = np.logical_or.reduceat((apparent_rw(rock) > 0) & ~(rock.vsh > rock.typed("shale_limit")), stretches.start)
    is_open = ~legs.is_proven & matters
    of_field, field_source = _offered(rock, offered)
    of_field = np.where(is_open, of_field, np.nan)
    # Water is seldom much saltier than the shales beside it, whatever another well holds.
    of_field = np.where(of_field < legs.shale / water.FIELD_AGREES, legs.shale / water.FIELD_AGREES, of_field)
    rules = {
        "water leg": (legs.is_proven | (legs.lowest <= water.FIELD_AGREES * of_field), legs.lowest),
        "field": (np.isfinite(of_field), of_field),
        "shales": (legs.is_doubted | (np.isnan(legs.lowest) & np.isfinite(legs.shale)), legs.shale),
        "lowest Rwa": (np.isfinite(legs.lowest), legs.lowest),
    }
    holds, values = zip(*rules.values(), strict=True)
    found = np.select(holds, values, np.nan)
    sources = np.select(holds, list(rules), "assumed")
    if len(known := np.flatnonzero(np.isfinite(found))):
        # A stretch with nothing to read takes its water from above and below, and so has their source.
        sources = sources[known[nearest_rows(stretches.middle[known], stretches.middle)]]
    is_deep = rock.vertical[stretches.middle] > DEEPEST_FRESH_WATER
    unsupported = (sources == "lowest Rwa") & np.isnan(legs.shale) & (found > FRESH_WATER) & is_deep
    if legs.is_proven.any():
        # The well's own water, from further up or down, is likelier than a pocket of fresh water.
        of_well = np.exp(stretches.filled(np.log(np.where(legs.is_proven, found, np.nan)), np.nan))
        is_carried = unsupported & (found > water.SHALE_DISAGREES * of_well)
        found, sources = np.where(is_carried, of_well, found), np.where(is_carried, "water leg", sources)
    rw = np.exp(stretches.by_sample(stretches.filled(np.log(found), np.nan)))
    rw = np.nan_to_num(arps(rw, REFERENCE_TEMPERATURE, rock.parameter("temperature")), nan=USUAL_RW)
    may_be_oil = np.repeat(unsupported, stretches.stop - stretches.start)
    sources = np.where(sources == "field", field_source, sources).astype(object)
    return _FromLegs(rw, may_be_oil, sources, is_open, matters)


def nearest_offers(rock: Rock, offered: FieldValues) -> np.ndarray:
    """For each stretch, the place of its offer. The zones may have been moved since the field was fitted."""
    stretches = rock.stretches
    zones = np.array([zone.id for zone in rock.zones])[stretches.zone]
    apart = np.abs(rock.vertical[stretches.middle, None] - offered.depth)
    return np.asarray((apart + water.REACH * (zones[:, None] != np.array(offered.zones))).argmin(1))


def _offered(rock: Rock, offered: FieldValues) -> tuple[np.ndarray, np.ndarray]:
    """For each stretch, the field's Rw and its source."""
    stretches = rock.stretches
    if not offered.rw:
        return np.full(len(stretches.start), np.nan), np.full(len(stretches.start), "")
    nearest = nearest_offers(rock, offered)
    return np.array(offered.rw)[nearest], np.array(offered.sources)[nearest]


def _lowest_of_well(rock: Rock) -> tuple[float, str]:
    """One Rw for the whole well: the low end of Archie's Rwa in the more porous half of its clean rock."""
    rwa = apparent_rw(rock)
    clean = (rwa > 0) & ~(rock.vsh > MOST_VSH_OF_CLEAN_ROCK)
    rw = percentile(rwa[clean & (rock.porosity >= percentile(rock.porosity[clean], 50))], RWA_PERCENTILE)
    return (rw, "lowest Rwa") if rw > 0 else (USUAL_RW, "assumed")
