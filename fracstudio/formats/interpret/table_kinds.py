"""The kinds of table that can be imported. A new kind is one entry here, and the function that builds it.

A table is of the kind of the first sign that it shows, by rank. Ranks leave room for signs between them.
"""

from __future__ import annotations

from fracstudio.formats.interpret import (
    catalogs,
    kind_roles,
    mechanisms,
    picks,
    pump_columns,
    pumping,
    roles,
    stages,
    surveys,
    wellheads,
    wells,
)
from fracstudio.formats.interpret.clues import Clues
from fracstudio.formats.interpret.meaning import UNKNOWN_KIND, TableKind
from fracstudio.formats.interpret.time_columns import OF_TIME
from fracstudio.messages import tr

_SPAN_ROLES = ("well", "top", "base", "label")
_KINDS = (
    TableKind(
        "logs",
        tr("Logs"),
        roles=("well", "dataset", "depth"),
        signs={100: Clues.is_indexed_by_time, 120: Clues.has_curves},
        build=wells.make_logs,
        stand_ins={"depth": "z"},
        has_families=True,
    ),
    TableKind(
        "core",
        tr("Core samples"),
        roles=("well", "depth", "top", "base", "run"),
        signs={30: Clues.has_plugs_in_runs, 50: Clues.has_plugs_with_lengths, 110: Clues.has_samples},
        build=wells.make_core,
        stand_ins={"depth": "z"},
        has_families=True,
    ),
    TableKind(
        "picks",
        tr("Fracture picks"),
        roles=("well", "dataset", "depth", "top", "base", "dip", "azimuth", "label", "aperture", "run"),
        signs={25: picks.has_picks},
        build=picks.make_picks,
        complete_roles=picks.find_pick_columns,
        has_families=True,
    ),
    TableKind(
        "layers",
        tr("Layers"),
        roles=_SPAN_ROLES,
        signs={40: Clues.has_averages_or_tests},
        build=wells.make_layers,
        complete_roles=kind_roles.find_test_result,
        has_families=True,
    ),
    TableKind(
        "intervals",
        tr("Intervals"),
        roles=_SPAN_ROLES,
        signs={60: Clues.has_spans},
        build=wells.make_intervals,
        complete_roles=kind_roles.find_description,
        has_families=True,
    ),
    TableKind(
        "tops",
        tr("Tops"),
        roles=("well", "depth", "label"),
        signs={70: Clues.has_named_depths},
        build=wells.make_tops,
        stand_ins={"depth": "top"},
        complete_roles=kind_roles.find_top_names,
    ),
    TableKind(
        "survey",
        tr("Well path"),
        roles=("well", "depth", "inclination", "azimuth", "x", "y", "z"),
        signs={80: Clues.has_stations},
        build=surveys.make_survey,
    ),
    TableKind(
        "wellheads",
        tr("Wellheads"),
        roles=("well", "x", "y", "latitude", "longitude", "datum_height"),
        signs={5: Clues.has_wellheads},
        build=wellheads.make_wellheads,
        stand_ins={"datum_height": "z"},
        complete_roles=kind_roles.find_wellhead_columns,
        along_well=False,
    ),
    TableKind(
        "events",
        tr("Events"),
        roles=(*roles.OF_POSITION, "magnitude", *OF_TIME, "stage", "well", *mechanisms.ANGLES),
        signs={10: Clues.has_timed_points, 90: Clues.has_bare_points},
        build=catalogs.make_catalog,
        stand_ins={"z": "depth"},
        complete_roles=mechanisms.find_event_columns,
        along_well=False,
    ),
    TableKind(
        "mechanisms",
        tr("Focal mechanisms"),
        roles=("event", *mechanisms.ANGLES, "magnitude", *OF_TIME),
        signs={3: mechanisms.has_mechanisms},
        build=mechanisms.make_mechanisms,
        complete_roles=mechanisms.find_mechanism_columns,
        along_well=False,
    ),
    TableKind(
        "stages",
        tr("Stages"),
        roles=("well", "stage", "date", "start", "end_date", "end", "time_zone", "top", "base"),
        signs={20: Clues.has_start_times},
        build=stages.make_stages,
        complete_roles=kind_roles.part_times_from_depths,
        along_well=False,
    ),
    TableKind(
        "pumping",
        tr("Pump curves"),
        roles=(*pump_columns.CURVES, *OF_TIME, "stage", "well"),
        signs={15: pump_columns.has_pump_curves},
        build=pumping.make_pumping,
        complete_roles=pump_columns.find_curves,
        along_well=False,
    ),
)
TABLE_KINDS = {kind.key: kind for kind in _KINDS}


def kind_shown_by(clues: Clues) -> TableKind:
    signs = [(rank, sign, kind) for kind in TABLE_KINDS.values() for rank, sign in kind.signs.items()]
    return next((kind for _, sign, kind in sorted(signs, key=lambda each: each[0]) if sign(clues)), UNKNOWN_KIND)
