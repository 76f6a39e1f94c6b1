"""Fractures: the curves of intensity, the figures by zone and the sets of each well."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from fracstudio.analyses.base import FittedAnalysis
from fracstudio.analyses.fractures.imaged import imaged
from fracstudio.analyses.fractures.intensity import Scanline, Sums
from fracstudio.analyses.fractures.sets import FieldSets
from fracstudio.analyses.fractures.settings import FractureSettings
from fracstudio.analyses.inputs import Input, of_well
from fracstudio.formatting import number
from fracstudio.lengths import Length
from fracstudio.messages import joined, listed, tr, trn
from fracstudio.model import units
from fracstudio.model.families import family
from fracstudio.model.given_names import name_title
from fracstudio.model.intervals import thickness_between
from fracstudio.model.logs import Curve
from fracstudio.model.pick_types import nature_of
from fracstudio.model.picks import ANALYSIS_KEY, PickList, pick_tables
from fracstudio.model.project import Project
from fracstudio.model.record import Record
from fracstudio.model.results import Note, Result
from fracstudio.model.table import Column, Page, Table
from fracstudio.model.well import Well
from fracstudio.model.zones import Span
from fracstudio.progress import Progress

ZONES, SETS = Page("zones", tr("By zone"), main=True), Page("sets", tr("Sets"), main=True)
COUNTED = Page("counted", tr("Counted fractures"))
STEP = 0.1
"""Of the curves, in metres."""
NEGLIGIBLE = 0.1
"""Metres of image outside the zones that get no row."""
MOST_STEPS = 200_000
LONG_GAP, BARREN = 30.0, 50
"""A stretch with no pick is pointed out if it is this many metres long, and this many usual spacings."""
EVERYWHERE = np.array([-np.inf]), np.array([np.inf])


class Fractures(FittedAnalysis[Well, FractureSettings, FieldSets | None]):
    key = ANALYSIS_KEY
    title = tr("Fractures")
    gives = tr("intensity and sets from image-log picks")
    summary = tr("Fracture intensity (P10, P32), sets and porosity from the picks of an image log.")
    icon = "mdi6.sine-wave"
    scope = "wells"
    facts = ("hole_diameter", "vertical")
    settings_type = FractureSettings

    def missing(self, field: Project, subject: Well, settings: FractureSettings) -> str:
        tables = pick_tables(subject)
        if not tables:
            return tr("Import fracture picks with their true dips and azimuths first, or pick them on an image log.")
        if not units.convertible(subject.depth_unit, "m"):
            return tr("The logs of {well} are not indexed by depth.", well=subject.name)
        if unsettled := [picks.name for picks in tables if not picks.azimuth_is]:
            return tr(
                "Say whether the azimuths of {name} are dip directions or strikes: in the Picks tab, or with {flags}.",
                name=unsettled[0],
                flags="--azimuth-is dip-direction|strike",
            )
        apparent_from = {picks.apparent_from for picks in tables if picks.apparent_from and picks.apparent["dip"].count}
        if "high side" in apparent_from and not subject.path:
            return tr("The picks have only apparent dips, measured from the high side. Import a survey first.")
        if apparent_from and not (subject.path or settings.vertical):
            return tr("The picks have only apparent dips. Import a survey, or say that the hole is vertical.")
        if not imaged(subject, settings).stretches.count:
            return tr("No length of hole is known to be imaged. Give the depths that the image runs from and to.")
        return ""

    def inputs(self, field: Project, subject: Well, settings: FractureSettings) -> Iterator[Input]:
        yield from _along_hole(subject, settings)
        yield Input("zones", tr("Zones"), [(span.zone.name, span.top, span.base) for span in field.zones_of(subject)])

    def targets(self, field: Project, subject: Well, settings: FractureSettings) -> list[Well]:
        return [well for well, _ in self._picked(field, subject, settings)]

    def training(self, field: Project, subject: Well, settings: FractureSettings) -> Iterator[Input]:
        for well, own in self._picked(field, subject, settings) if settings.shared_sets else ():
            counting = Input("counting", tr("Settings"), (own.types, own.least_angle))
            yield from of_well(well, (*_along_hole(well, own), counting))

    def fit(self, field: Project, subject: Well, settings: FractureSettings, progress: Progress) -> FieldSets | None:
        if not settings.shared_sets:
            return None
        wells = list(self._picked(field, subject, settings))
        return FieldSets([Scanline(well, own) for well, own in progress.over(wells)], settings.sets)

    def predict(
        self, field: Project, subject: Well, settings: FractureSettings, progress: Progress, fitted: FieldSets | None
    ) -> Result:
        line = Scanline(subject, settings)
        outputs = (*_curves(line, settings), *_notes(line), _by_zone(line, field.zones_of(subject)))
        return Result(self.title, subject.id, (*outputs, *_sets(line, fitted or FieldSets([line], settings.sets))))

    def _picked(
        self, field: Project, subject: Well, settings: FractureSettings
    ) -> Iterator[tuple[Well, FractureSettings]]:
        """The wells that can be run on, each with its own settings."""
        given = self.given(field, subject, settings)
        for well in filter(pick_tables, field.wells):
            own = settings if well.id == subject.id else self.settings_for(field, well, given)
            if not self.missing(field, well, own):
                yield well, own


ANALYSIS = Fractures()


def _along_hole(well: Well, settings: FractureSettings) -> Iterator[Input]:
    yield Input("picks", tr("Picks"), pick_tables(well))
    yield Input("imaged", tr("Imaged length"), imaged(well, settings).stretches)
    yield Input("path", tr("Path"), (well.path, well.frame.y_azimuth))


def _corrected(line: Scanline, title: str) -> str:
    """With no survey, the name of whatever depends on the hole's direction says what was assumed."""
    return title if line.is_directed else tr("{figure} if vertical", figure=title)


def _has_apertures(line: Scanline) -> bool:
    return bool(np.isfinite(line.picks.aperture).any())


def _curves(line: Scanline, settings: FractureSettings) -> Iterator[Curve]:
    """Over a moving window. They are blank where there is no image."""
    well, top, base = line.well, line.stretches.top[0], line.stretches.base[-1]
    step = max(0.25 if well.depth_unit == "ft" else well.from_metres(STEP), (base - top) / MOST_STEPS)
    depth = (np.arange(np.floor(top / step), np.ceil(base / step) + 1) * step).round(6)
    reach = well.from_metres(settings.window) / 2
    sums, is_imaged = line.sums(depth - reach, depth + reach), line.stretches.rows_at(depth) >= 0
    assumed = "" if line.is_directed else "_IF_VERTICAL"
    curves = [("P10", "p10", sums.p10), (f"P32{assumed}", "p32", sums.p32)]
    if _has_apertures(line):
        curves.append((f"PHI_FRAC{assumed}", "fracture_porosity", 100 * sums.porosity))
    for name, key, values in curves:
        kind = family(key)
        values = np.where(is_imaged, values, np.nan).round(6)
        yield Curve(name, values, kind.unit, family=key, depth=depth, description=kind.title)


def _by_zone(line: Scanline, spans: Sequence[Span]) -> Table:
    """The zones that were imaged, and then the whole well. A zone that a fault repeats has one row."""
    whole = np.array(line.sums(*EVERYWHERE))[:, 0]
    by_span = np.array(line.sums(np.array([s.top for s in spans]), np.array([s.base for s in spans])))
    by_name: dict[str, np.ndarray] = {}
    for span, own in zip(spans, by_span.T, strict=True):
        by_name[span.zone.name] = by_name.get(span.zone.name, 0) + own
    rows = [(name, own) for name, own in by_name.items() if own[0] > 0]
    if rows and (rest := whole - by_span.sum(axis=1))[0] > NEGLIGIBLE:
        rows.append((tr("Outside zones"), rest))
    rows.append((tr("Whole well"), whole))
    sums, well = Sums(*np.array([own for _, own in rows]).T), line.well
    low, high = sums.p32_range(sums.squares[-1] / sums.weight[-1] if sums.weight[-1] else 1.0)
    columns = [
        Column.titled(tr("Zone"), [name for name, _ in rows]),
        Column.titled(tr("Imaged"), well.from_metres(sums.length).round(3), well.depth_unit),
        Column.titled(tr("Fractures"), sums.fractures),
        Column.titled(tr("P10"), sums.p10.round(4), "1/m"),
        Column.titled(_corrected(line, tr("P32")), sums.p32.round(4), "1/m"),
        Column.titled(_corrected(line, tr("P32 low")), low.round(4), "1/m"),
        Column.titled(_corrected(line, tr("P32 high")), high.round(4), "1/m"),
    ]
    if _has_apertures(line):
        columns.append(Column.titled(tr("With aperture"), sums.opened))
        columns.append(Column.titled(_corrected(line, tr("Fracture porosity")), (100 * sums.porosity).round(6), "%"))
    return Table(tuple(columns), title=tr("Fractures by zone"), page=ZONES, gathered=True, has_total=True)


def _sets(line: Scanline, shared: FieldSets) -> Iterator[Record]:
    """The sets as this well shows them, and each counted fracture with its weight and its set."""
    picks, numbers = line.picks, shared.numbers_in(line)
    if shared.sets:
        sets = shared.seen_in(line)
        weights = np.array([each.weight for each in sets])
        p32 = weights * line.sums(*EVERYWHERE).p32[0] / (np.nansum(line.weights) or np.nan)
        columns = [
            Column.titled(tr("Set"), range(1, len(sets) + 1)),
            Column.titled(tr("Fractures"), [each.count for each in sets]),
            Column.titled(tr("Dip"), [round(each.dip, 1) for each in sets], "deg"),
            Column.titled(tr("Dip direction"), [round(each.dip_direction, 1) for each in sets], "deg"),
            Column.titled(tr("Strike"), [round(each.strike, 1) for each in sets], "deg"),
            Column.titled(tr("95 % cone"), [round(each.cone, 1) for each in sets], "deg"),
            Column.titled(tr("Fisher's k"), [round(each.concentration, 1) for each in sets]),
            Column.titled(_corrected(line, tr("P32")), p32.round(4), "1/m"),
        ]
        if shared.wells > 1:
            columns += [
                Column.titled(tr("Field dip"), [round(each.dip, 1) for each in shared.sets], "deg"),
                Column.titled(tr("Field dip direction"), [round(each.dip_direction, 1) for each in shared.sets], "deg"),
            ]
            text = tr(
                "The sets are found in {count:,} wells together, and have the same numbers in each.", count=shared.wells
            )
            yield Note(text, page=SETS)
        yield Table(tuple(columns), title=tr("Fracture sets"), page=SETS, gathered=True)
    else:
        yield Note(tr("No set stands out: the fractures are too few or too scattered."), page=SETS)
    counted = (
        Column.titled(tr("Depth"), picks.depth, line.well.depth_unit),
        Column.titled(tr("Type"), np.array([*map(name_title, picks.types)], object)),
        Column.titled(tr("Dip"), picks.dip, "deg"),
        Column.titled(tr("Dip direction"), picks.dip_direction.round(6), "deg"),
        Column.titled(tr("Aperture"), picks.aperture, "mm"),
        Column.titled(_corrected(line, tr("Weight")), line.weights.round(4)),
        Column.titled(tr("Set"), numbers),
    )
    yield Table(counted, title=tr("Counted fractures"), page=COUNTED)


def _notes(line: Scanline) -> Iterator[Note]:
    well, sums = line.well, line.sums(*EVERYWHERE)
    found = trn(
        "{count:,} fracture in {length:.1f} of hole: P10 is {p10} per metre.",
        "{count:,} fractures in {length:.1f} of hole: P10 is {p10} per metre.",
        len(line.picks),
        length=Length(well.from_metres(float(sums.length[0])), well.depth_unit),
        p10=number(sums.p10[0]),
    )
    if not line.is_directed:
        yield Note(joined([found, line.basis]))
        yield Note(tr("P32 holds only if the hole is vertical. Import a survey, or say that it is."), warning=True)
    elif np.isfinite(sums.p32[0]):
        yield Note(joined([found, tr("P32 is {p32} per metre.", p32=number(sums.p32[0])), line.basis]))
    else:
        yield Note(joined([found, line.basis]))
    if len(line.other_types):
        yield Note(tr("Not counted: {types}.", types=_tally(line.other_types.tolist())), warning=not len(line.picks))
    if doubtful := [name for name in line.picks.types.tolist() if name and nature_of(name) in ("unnamed", "unknown")]:
        text = tr("Counted, though their types do not say that they are fractures: {types}.", types=_tally(doubtful))
        yield Note(joined([text, tr("Choose the types to count if some are bedding or induced.")]), warning=True)
    if _has_apertures(line) and sums.opened[0] < len(line.picks):
        text = tr(
            "Fracture porosity is a lower bound: {opened:,} of the {all:,} fractures have an aperture.",
            opened=int(sums.opened[0]),
            all=len(line.picks),
        )
        yield Note(text)
    yield from _cautions(line)


def _cautions(line: Scanline) -> Iterator[Note]:
    if line.repeats:
        yield Note(tr("Picks that two tables share are counted once ({count:,}).", count=line.repeats))
    if line.not_imaged:
        yield Note(tr("Fractures outside the imaged length are left out ({count:,}).", count=line.not_imaged), True)
    if unweighed := int(np.isnan(line.weights).sum()):
        text = tr(
            "Fractures that have no attitude, or lie beyond the survey, take the mean weight of the rest ({count:,}).",
            count=unweighed,
        )
        yield Note(text, warning=True)
    depth = PickList.of(line.well).depth
    gaps = thickness_between(line.stretches.top, line.stretches.base, depth[:-1], depth[1:])
    if len(gaps) and gaps.max() > max(line.well.from_metres(LONG_GAP), BARREN * np.median(gaps)):
        top, base = (Length(float(end), line.well.depth_unit) for end in depth[gaps.argmax() :][:2])
        text = tr(
            "There is no pick from {top:.1n} to {base:.1f}, which counts as unfractured rock.", top=top, base=base
        )
        yield Note(text, warning=True)


def _tally(types: Sequence[str]) -> str:
    counts = Counter(map(name_title, types)).most_common()
    return listed(tr("{name} ({count:,})", name=name or tr("no type"), count=count) for name, count in counts)
