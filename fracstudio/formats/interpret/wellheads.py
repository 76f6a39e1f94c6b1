"""A list of wells with their positions, as wells that hold nothing else."""

from __future__ import annotations

import re
from dataclasses import replace

import numpy as np

from fracstudio.formats import headings
from fracstudio.formats.interpret.header_frame import header_frame
from fracstudio.formats.interpret.meaning import Meaning, Names
from fracstudio.formats.interpret.surveys import in_degrees
from fracstudio.formats.interpret.well_rows import Depths, Rows, make_wells
from fracstudio.formats.options import ReadOptions
from fracstudio.formats.sheet import Imported, Sieve
from fracstudio.formats.well_header import Fact, well_facts
from fracstudio.messages import tr, trn
from fracstudio.model import units
from fracstudio.model.path import WellPath
from fracstudio.model.well import Well

# Each row is read as a LAS header would be. These are a header's names for the roles, and for other columns.
_FACTS = {"x": "x", "y": "y", "latitude": "latitude", "longitude": "longitude", "datum_height": "eref"}
_OTHER_FACTS = {"welldatumname": "dref", "uwi": "uwi", "epsg": "epsg", "crs": "crs", "geodeticdatum": "gdat"}
_LENGTH = re.compile("(hole|borehole|total|drilled)?length(m|ft)?")
_ANGLES = ("inclination", "azimuth")


def make_wellheads(meaning: Meaning, options: ReadOptions, names: Names) -> Imported:
    wells = meaning.get("well")
    if not (wells and wells.present.any()) and len(meaning.sheet.lines) > 1:
        raise meaning.lacking("well")
    is_geographic = "latitude" in meaning.roles and "x" not in meaning.roles
    east, north = map(meaning.need, ("longitude", "latitude") if is_geographic else ("x", "y"))
    sieve, is_named = Sieve(meaning.sheet), wells.present if wells else True  # One row is its file's well.
    sieve.set_aside(
        ~(east.present & north.present & is_named),
        lambda count, line: trn(
            "Set aside {count:,} well with no name or no position (line {line}).",
            "Set aside {count:,} wells with no name or no position (first on line {line}).",
            count,
            line=line,
        ),
    )
    columns = {fact: column for role, fact in _FACTS.items() if (column := meaning.get(role))}
    for column in meaning.others("well").columns:
        if headings.key(column.name) in _OTHER_FACTS:
            columns[_OTHER_FACTS[headings.key(column.name)]] = column
    texts = {fact: column.as_text() for fact, column in columns.items()}
    unit_of = {fact: "" if column.unit_assumed else column.unit for fact, column in columns.items()}
    length_unit = meaning.sheet.depth_unit or ("m" if is_geographic else east.unit)
    datum = Fact("dref", _datum_named(meaning.roles.get("datum_height", "")))
    courses = _straight_courses(meaning, length_unit)

    def fill(well: Well, rows: Rows, notes: list[str]) -> Well:
        if np.ptp(east.values[rows]) or np.ptp(north.values[rows]):
            notes.append(tr("The well has several positions here. The first is taken."))
        facts = [Fact(fact, texts[fact][rows][0], unit_of[fact]) for fact in columns]
        frame = header_frame([*facts, *meaning.sheet.facts, datum], length_unit, options.crs, notes)
        uwi = well_facts(facts)[0]
        well = replace(well, frame=frame, aliases=(uwi,) if uwi and uwi != well.name else (), origins=())
        length, inclination, azimuth = courses[rows][0]
        if length > 0 and 0 <= inclination <= 180 and abs(azimuth) <= 360:
            path = WellPath.from_survey(np.array([0, length]), np.full(2, inclination), np.full(2, azimuth))
            well = replace(well, path=replace(path, source=names.source, from_collar=True))
        return well

    nowhere = np.zeros(len(sieve.keep))
    return make_wells(meaning, options, names, Depths(nowhere, nowhere, "m", sieve), fill)


def _datum_named(heading: str) -> str:
    key = headings.key(heading)
    if re.search("^rt|rt$|rotary", key):
        return "RT"
    return "DF" if "df" in key else "KB"


def _straight_courses(meaning: Meaning, length_unit: str) -> np.ndarray:
    """(n, 3): each hole's length in metres, inclination and azimuth, as lists of cored holes give them; or else NaN."""
    numbers = [column for column in meaning.sheet.table.columns if not column.is_text]
    lengths = [column for column in numbers if _LENGTH.fullmatch("".join(headings.words(column.name)))]
    angles = [[c for c in numbers if headings.key(c.name) in headings.NAMES[role]] for role in _ANGLES]
    if lengths and all(angles):
        last_word = headings.words(lengths[0].name)[-1]
        unit = lengths[0].unit or (last_word if units.convertible(last_word, "m") else length_unit)
        if units.convertible(unit, "m"):
            return np.c_[units.convert(lengths[0].values, unit, "m"), *(in_degrees(found[0]) for found in angles)]
    return np.full((len(meaning.sheet.lines), 3), np.nan)
