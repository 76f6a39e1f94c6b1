"""A sheet of picks from an image log, as WellCAD, Techlog and GeoFrame export them."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from fracstudio.formats import headings
from fracstudio.formats.cells import without_nulls
from fracstudio.formats.images.sectors import reference_in
from fracstudio.formats.interpret import bearings
from fracstudio.formats.interpret.clues import Clues
from fracstudio.formats.interpret.meaning import Meaning, Names, Roles
from fracstudio.formats.interpret.surveys import in_degrees
from fracstudio.formats.interpret.well_rows import Rows, ascending, make_wells, read_sample_depths
from fracstudio.formats.options import Question, ReadOptions
from fracstudio.formats.sheet import Imported
from fracstudio.messages import tr, trn
from fracstudio.model import units
from fracstudio.model.picks import DIP_DIRECTION, STRIKE, Picks
from fracstudio.model.table import Column, Table
from fracstudio.model.well import Well

LEAST_DIPS = 0.9
"""The share of a column's values that must lie from 0 to 90. A drill hole's survey gives its dip as negative."""
_ORNAMENT = re.compile(r"true?|deg(rees?)?|angle|fracture|frac|structure|feature|plane|真|裂缝")
# By role, what is left of a heading without its ornaments, the surest first. Apparent dips fit none of them.
_HEADINGS = {
    "dip": (r"dip|dptr|dipmag(nitude)?|倾角|уголпадения", r"tdip"),
    "azimuth": (
        r"dip(az(i|im|imuth|m)?|dir(ection|n)?)|(az(i|im|imuth)?|dir(ection)?)(of)?dip|dpaz|ddir|倾向|азимутпадения",
        r"strike(az(i|imuth)?|dir(ection)?)?(rhr)?|走向|азимутпростирания",
        r"t?az(i|im|imuth|m|imut)?|dir(ection)?|方位角?|азимут",
    ),
    "label": (r"(dip|pick)?(type|class|classification|category)(name)?|类型|тип", r"(dip|pick)?(type|class)?code|"),
    "aperture": (r"aperture|aper|width|opening|宽度", r"(hydraulic|mean|electric(al)?)aperture", r"thickness"),
}
_TOWARD = r"(dip)?(az(i|im|imuth)?|dir(ection)?)"
_FROM = r"(from|to|rel(ative)?(to)?)?(north|highside|topofhole|toh|hs)?"
_APPARENT = {
    "dip": r"app(arent)?dip|dipapp(arent)?|dpap|视倾角",
    "azimuth": rf"(app(arent)?{_TOWARD}|{_TOWARD}app(arent)?|dpaa|视倾向){_FROM}",
}
_NOT_MEASUREMENTS = ("well", "dataset", "depth", "top", "base", "dip", "azimuth", "label")
_ANGLE = re.compile(r"dip|azi|strike|^dp(ap|aa|tr|az)$|^dev|incl|倾|方位|走向")


def has_picks(clues: Clues) -> bool:
    """Dips with their azimuths, at uneven depths. A dipmeter's dips at an even step are logs, and plugs are core."""
    dip, azimuth = (_column(clues.table, role) for role in ("dip", "azimuth"))
    is_placed = clues.has("depth") or (clues.has("top", "base") and bool(_column(clues.table, "label")))
    if not (dip and azimuth and is_placed) or clues.has("magnitude") or "core" in clues.held:
        return False
    angles = without_nulls(in_degrees(dip))
    angles = angles[np.isfinite(angles)]
    is_described = bool(_column(clues.table, "label") or _column(clues.table, "aperture"))
    may_be_tops = not is_described or (clues.has_named_depths() and not _column(clues.table, "label"))
    if may_be_tops and 2 * len(angles) < len(dip.values):  # A list of tops may give the beds' dip at a few.
        return False
    is_log = clues.measured > 1 or (clues.is_regular and (clues.measured > 0 or not is_described))
    return len(angles) > 0 and np.mean((angles >= 0) & (angles <= 90)) >= LEAST_DIPS and not is_log


def with_bearings_read(table: Table, notes: list[str]) -> Table:
    """With dips and directions that are written with points of the compass as degrees."""
    table = Table(tuple(part for column in table.columns for part in _attitude_parts(column, table)))
    dip = next(iter(_headed(table, _HEADINGS["dip"][0])), None)
    if dip is None:
        return table
    toward, strikes, others = (_headed(table, pattern) for pattern in _HEADINGS["azimuth"])
    dips = _read(dip, bearings.dip_angle) if dip.is_text else dip.values
    if dips is None:
        return table
    read = {c.name: _read(c, bearings.bearing) for c in (*toward, *strikes, *others) if c.is_text}
    sided = (c for c in (dip, *toward, *others, *_headed(table, "(dip)?(side|quad(rant)?)")) if c.is_text)
    sides = next((c for c in sided if any(np.isfinite(bearings.side(cell)) for cell in c.values)), None)
    for strike in strikes:
        angles = read.get(strike.name, strike.values)
        if angles is not None and sides:
            read[strike.name] = turned = bearings.right_hand_strike(
                angles, dips, np.array([bearings.side(cell) for cell in sides.values])
            )
            read.pop(sides.name, None)  # It is coarser than the strike.
            if lost := int((np.isnan(turned) & np.isfinite(angles)).sum()):
                notes.append(tr("Strikes with no side to dip to are left blank ({count:,}).", count=lost))
        elif strike.is_text:  # A quadrant strike is read from north, whichever way the plane dips.
            read[strike.name] = None
    if dip.is_text:
        read[dip.name] = dips
    return Table(
        tuple(
            column if (values := read.get(column.name)) is None else replace(column, values=values, unit="deg")
            for column in table.columns
        )
    )


def _attitude_parts(column: Column, table: Table) -> list[Column]:
    """The dips and the directions of a column such as Dip/Dip direction, with 68/099; any other column as it is."""
    names = [name.strip() for name in column.name.split("/")]
    if not column.is_text or len(names) != 2 or any(map(table.get, names)):
        return [column]
    cells = np.array([cell.partition("/")[::2] for cell in column.as_text()], object).reshape(-1, 2)
    parts = [Column(name, values) for name, values in zip(names, cells.T, strict=True)]
    pair = Table(tuple(parts))
    is_attitude = _headed(pair, _HEADINGS["dip"][0]) and _headed(pair, "|".join(_HEADINGS["azimuth"]))
    return [_as_numbers(part) for part in parts] if is_attitude else [column]


def _as_numbers(column: Column) -> Column:
    """Unless it names points of the compass."""
    if any(re.search("[NESW]", cell, re.IGNORECASE) for cell in column.values):
        return column
    return replace(column, values=np.array([bearings.dip_angle(cell) for cell in column.values]), unit="deg")


def why_no_picks(table: Table) -> str:
    """What a table that looks like picks lacks; "" if it does not look like them."""
    if _headed(table, _APPARENT["dip"]) and not _column(table, "dip"):
        return tr("It has apparent dips, but no column is named as their apparent azimuth. Export the true dips.")
    if _column(table, "dip") and any(strike.is_text for strike in _headed(table, _HEADINGS["azimuth"][1])):
        return tr("Its strikes do not say to which side the planes dip. Write the side after each dip, as in 60SE.")
    return ""


def _headed(table: Table, pattern: str) -> list[Column]:
    return [column for column in table.columns if re.fullmatch(pattern, _bare(column))]


def _read(column: Column, angle_of: Callable[[object], float]) -> np.ndarray | None:
    """None unless most of its cells are such angles."""
    angles = np.array([angle_of(cell) for cell in column.values])
    return angles if 2 * np.isfinite(angles).sum() > column.present.sum() else None


def find_pick_columns(roles: dict[str, str], table: Table, found: Roles, fixed: Roles) -> None:
    """The usual names would take the hole's azimuth for the pick's, and a zone's name for its type."""
    for role in _HEADINGS.keys() - fixed.keys():
        roles.pop(role, None)
        if column := _column(table, role):
            roles[role] = column.name
    if "depth" in roles:
        roles.pop("top", None)
        roles.pop("base", None)


def make_picks(meaning: Meaning, options: ReadOptions, names: Names) -> Imported:
    depths = read_sample_depths(meaning)
    dip, azimuth = in_degrees(meaning.need("dip")), in_degrees(meaning.need("azimuth"))
    notes: list[str] = []
    impossible = (dip < 0) | (dip > 90) | (np.abs(azimuth) > 360)
    if impossible.any():
        notes.append(
            trn(
                "{count:,} pick has an impossible dip or azimuth (line {line}), and is kept without them.",
                "{count:,} picks have an impossible dip or azimuth (first on line {line}), and are kept without them.",
                int(impossible.sum()),
                line=meaning.sheet.lines[impossible.argmax()],
            )
        )
    azimuth = np.where((dip == 0) & np.isnan(azimuth), 0, azimuth)  # a level plane needs none
    dip, azimuth = (np.where(impossible, np.nan, angles) for angles in (dip, azimuth))
    label = meaning.get("label")
    types = label.as_text() if label else np.full(len(dip), "", dtype=object)
    given = _with_aperture(meaning.others(*_NOT_MEASUREMENTS), meaning, notes)
    measured = Table(tuple(column for column in given.columns if not _is_angle(column)))
    azimuth_is = options.azimuth_is or _stated_sense(meaning.need("azimuth"))
    apparent, apparent_from = Table(), ""
    if re.fullmatch(_APPARENT["dip"], _bare(meaning.need("dip"))):
        apparent_from, azimuth_is = _measured_from(meaning.need("azimuth"), options), azimuth_is or DIP_DIRECTION
        apparent = Table(
            (Column("dip", np.where(np.isnan(azimuth), np.nan, dip), "deg"), Column("azimuth", azimuth, "deg"))
        )
        notes.append(tr("The picks' dips are measured to the hole. Their true dips are worked out with its survey."))
    if not azimuth_is:
        notes.append(_doubt_about(meaning.need("azimuth"), measured))

    def fill(well: Well, rows: Rows, own_notes: list[str]) -> Well:
        rows = np.arange(len(dip))[ascending(depths.top, rows, own_notes)]
        every = Picks(
            names.title,
            depths.top,
            depths.top,
            measured,
            meaning.roles.get("run", ""),
            names.source,
            dip=dip,
            azimuth=azimuth,
            azimuth_is=azimuth_is,
            types=types,
            numbers=np.arange(len(dip)),
            given=given,
            apparent=apparent,
            apparent_from=apparent_from,
        )
        picks = every.take(rows).with_true_apertures()
        picks = replace(picks, imported_as=replace(picks, azimuth_is="").fingerprint)
        if apparent_from:
            picks = replace(picks, dip=np.full(len(rows), np.nan), azimuth=np.full(len(rows), np.nan))
        return well.with_samples(picks)

    return make_wells(meaning, options, names, replace(depths, notes=(*depths.notes, *notes)), fill)


def _bare(column: Column) -> str:
    words = (word for word in headings.words(column.name) if word not in ("mm", "um", "cm", "in"))
    return _ORNAMENT.sub("", "".join(words))


def _column(table: Table, role: str) -> Column | None:
    """Of two with the same name but for the word "true", that one. Apparent angles serve only with no true dip."""
    if role in _APPARENT and not any(_headed(table, pattern) for pattern in _HEADINGS["dip"]):
        pair = {each: [c for c in _headed(table, pattern) if not c.is_text] for each, pattern in _APPARENT.items()}
        if all(pair.values()):
            return pair[role][0]
    fitting = [column for column in table.columns if role == "label" or not column.is_text]
    fitting.sort(key=lambda column: not re.search("tru|真", column.name, re.IGNORECASE))
    if role == "aperture" and (known := [c for c in fitting if c.family == "aperture" and c.present.any()]):
        return known[0]
    if role == "label":
        fitting = sorted((c for c in fitting if c.is_text or _bare(c)), key=lambda column: not column.is_text)
    named = (c for pattern in _HEADINGS[role] for c in fitting if re.fullmatch(pattern, _bare(c)))
    return next((column for column in named if column.present.any()), None)


def _is_angle(column: Column) -> bool:
    return units.dimension(column.unit) == "angle" or bool(_ANGLE.search(_bare(column)))


def _with_aperture(table: Table, meaning: Meaning, notes: list[str]) -> Table:
    """The column in the role of aperture comes first, and is of that family whatever it is called."""
    if "aperture" not in meaning.roles:
        return table
    column = meaning.need("aperture")
    if not column.unit:
        stated = next((word for word in headings.words(column.name) if units.dimension(word) == "length"), "")
        column = replace(column, unit=stated or "mm", unit_assumed=not stated)
        if not stated:
            notes.append(tr("{column} has no unit, and is taken to be in mm.", column=column.name))
    others = (each for each in table.columns if each.name != column.name)
    return Table((replace(column, family="aperture"), *others))


def _stated_sense(azimuth: Column) -> str:
    """What the column's heading or description says that it is; "" if neither does."""
    for text in (_bare(azimuth), azimuth.description.casefold()):
        if re.search("strike|走向|простиран", text):
            return STRIKE
        if re.search("dip|dpaz|ddir|倾向|паден", text):
            return DIP_DIRECTION
    return ""


def _measured_from(azimuth: Column, options: ReadOptions) -> str:
    """Where an apparent azimuth is 0. A wrong guess would turn every plane, so it is asked."""
    words = " ".join([*headings.words(azimuth.name), azimuth.unit, azimuth.description])
    if stated := options.image_from.replace("-", " ") or reference_in(words):
        return stated
    doubt = tr("The file does not say what the apparent azimuths in {column} are measured from.", column=azimuth.name)
    raise Question(doubt, "image_from", {"north": tr("North"), "high-side": tr("High side")})


def _doubt_about(azimuth: Column, measured: Table) -> str:
    """Picks with measurements are of use without their azimuths, so their question can wait. Others raise it."""
    doubt = tr("{column} may be the dip direction or the strike, and the file does not say.", column=azimuth.name)
    if any(column.family or units.dimension(column.unit) == "length" for column in measured.columns):
        return tr("{doubt} The picks have no direction until you say which.", doubt=doubt)
    readings = {DIP_DIRECTION: tr("Dip direction"), STRIKE: tr("Strike, by the right-hand rule")}
    raise Question(doubt, "azimuth_is", readings)
