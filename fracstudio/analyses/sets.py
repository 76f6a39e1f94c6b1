"""Sets and stress: a catalog's planes as fracture sets with their intensity, and SHmax from its mechanisms."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from fracstudio.algorithms.pole_sets import MOST_PARTS
from fracstudio.analyses import planes
from fracstudio.analyses.base import Analysis
from fracstudio.analyses.command import Command, Request, Step
from fracstudio.analyses.fracture_sets import (
    FEWEST_FOR_VOLUME,
    KEY,
    FractureSets,
    believed_planes,
    enclosed_volume,
    sets_of,
)
from fracstudio.analyses.inputs import Input
from fracstudio.analyses.mechanisms import REGIMES, stress_in_full, stress_of
from fracstudio.analyses.running import run_on_all
from fracstudio.analyses.settings import Settings, setting
from fracstudio.formatting import attitude, to_figures
from fracstudio.kinds.mechanisms import AGREEING, checks_of
from fracstudio.lengths import ROCK_VOLUME
from fracstudio.messages import joined, listed, tr, trn
from fracstudio.model.catalog import Catalog
from fracstudio.model.coordinates import north_of
from fracstudio.model.project import Project
from fracstudio.model.results import ADVICE, Note, Result
from fracstudio.model.table import Column, Page, Table
from fracstudio.progress import Progress

SETS = Page("sets", tr("Sets"), main=True)
STRESS = Page("stress", tr("Stress"), main=True)
FIGURES = 3
"""Of areas and volumes. The outlines are known no better."""
FEWEST_FOR_SPREAD = 3
"""Planes. Two give a concentration that means nothing."""


@dataclass(frozen=True, kw_only=True)
class SetSettings(Settings):
    sets: int | None = setting(
        None,
        tr("Number of sets"),
        tr("Automatic lets the planes decide, and leaves stray ones in no set."),
        low=1,
        high=MOST_PARTS,
    )
    volume: float | None = setting(
        None,
        tr("Volume for P32"),
        tr("The rock over which the planes' area is spread. Automatic is the convex hull of the planes."),
        unit=ROCK_VOLUME,
        low=1e-9,
    )


class SetsAndStress(Analysis[Catalog, SetSettings]):
    key = KEY
    title = tr("Sets and stress")
    gives = tr("fracture sets, P32 and SHmax")
    task = "frac_job"
    summary = tr("Groups the planes into fracture sets with their P32, and finds SHmax from focal mechanisms.")
    icon = "mdi6.compass-rose"
    scope = "catalog"
    settings_type = SetSettings

    def missing(self, field: Project, subject: Catalog, settings: SetSettings) -> str:
        if subject.mechanisms or believed_planes(subject):
            return ""
        if subject.planes:
            return tr("No plane has a resolved strike and dip that is not suspect, and there are no focal mechanisms.")
        return tr("Find planes first, or import focal mechanisms.")

    def inputs(self, field: Project, subject: Catalog, settings: SetSettings) -> Iterator[Input]:
        resolved = believed_planes(subject).values()
        yield Input("planes", tr("Planes"), [(p.name, p.strike, p.dip, p.area, p.events) for p in resolved])
        yield Input("mechanisms", tr("Focal mechanisms"), subject.mechanisms)
        yield Input("frame", tr("Coordinates"), subject.frame)

    def run(self, field: Project, subject: Catalog, settings: SetSettings, progress: Progress) -> Result:
        found, outputs = sets_of(subject, settings.sets), list[Note | Table]()
        if found.planes:
            outputs += _about_sets(subject, found, settings.volume)
        if subject.mechanisms:
            outputs += _about_stress(subject, found)
        return Result(self.title, subject.id, tuple(outputs))


def _after_finding_planes(request: Request, progress: Progress) -> Iterator[Step]:
    """A file has no planes, so the command first finds them, with the default settings."""
    ran = run_on_all(planes.ANALYSIS, request.project, None, None, progress, or_fail=False)
    yield Step(planes.ANALYSIS.apply(request.project, ran.results), None, request.settings)


ANALYSIS = SetsAndStress()
COMMAND = Command(kind="events", writes=("planes.csv", "events.csv"), steps=_after_finding_planes)


def _about_sets(catalog: Catalog, found: FractureSets, given_volume: float | None) -> Iterator[Note | Table]:
    volume = given_volume or enclosed_volume(list(found.planes.values()))
    yield Note(_finding(catalog, found))
    suspect = [plane.name for number, plane in catalog.oriented_planes.items() if number not in found.planes]
    if suspect:
        yield Note(tr("Suspect planes are left out unless they are accepted: {names}.", names=listed(suspect)))
    yield _sets_table(found, volume)
    if np.isnan(volume):
        text = tr(
            "P32 is not resolved: it takes {count} planes that enclose a volume.",
            count=FEWEST_FOR_VOLUME,
        )
        yield Note(text, page=SETS)
        yield Note(tr("Enter the volume to get it."), page=SETS, key=ADVICE)
        return
    if given_volume:
        source = tr("P32 is the planes' area over the volume that you gave.")
    else:
        source = tr("P32 is the planes' area over the volume of their convex hull.")
    yield Note(joined([source, tr("It leaves out the fractures that gave too few events to be found.")]), page=SETS)


def _finding(catalog: Catalog, found: FractureSets) -> str:
    if not found.sets:
        return tr("No planes are enough alike to make a set.")
    return trn(
        "The planes make {count:,} set, with strike/dip {attitudes} from {north}.",
        "The planes make {count:,} sets, with strike/dip {attitudes} from {north}.",
        len(found.sets),
        attitudes=listed(attitude(each.strike, each.dip) for each in found.sets),
        north=north_of(catalog.frame).title,
    )


def _sets_table(found: FractureSets, volume: float) -> Table:
    """A row for each set, and one for any planes that are in none."""
    numbers = sorted(set(found.set_numbers.values()), key=lambda each: each or np.inf)
    members = [[found.planes[n] for n, own in found.set_numbers.items() if own == each] for each in numbers]
    areas = np.array([sum(plane.area for plane in some) for some in members])

    def figure(title: str, name: str, unit: str = "", fewest: int = 1) -> Column:
        values = [getattr(each, name) if each.count >= fewest else np.nan for each in found.sets]
        return Column.titled(title, np.round(values + [np.nan] * (0 in numbers), 1), unit)

    columns = (
        Column.titled(tr("Set"), [str(each) if each else tr("none") for each in numbers]),
        Column.titled(tr("Planes"), np.array([len(some) for some in members])),
        figure(tr("Strike"), "strike", "°"),
        figure(tr("Dip"), "dip", "°"),
        figure(tr("Fisher's k"), "concentration", fewest=FEWEST_FOR_SPREAD),
        figure(tr("95 % cone"), "cone", "°", FEWEST_FOR_SPREAD),
        Column.titled(tr("Area"), [to_figures(area, FIGURES) for area in areas], "m²", FIGURES),
        Column.titled(tr("P32"), areas / volume, "1/m"),
        Column.titled(tr("Volume"), np.full(len(areas), to_figures(volume, FIGURES)), ROCK_VOLUME, FIGURES),
        Column.titled(tr("Members"), [joined((plane.name for plane in some), ", ") for some in members]),
    )
    return Table(columns, title=tr("Attitude and intensity"), page=SETS)


def _about_stress(catalog: Catalog, found: FractureSets) -> Iterator[Note | Table]:
    stress = stress_of(catalog)
    yield Note(stress_in_full(catalog))
    low, high = np.round(stress.interval, 1) % 180
    columns = (
        Column.titled(tr("SHmax"), [round(stress.shmax, 1)], "°"),
        Column.titled(tr("Low"), [low], "°"),
        Column.titled(tr("High"), [high], "°"),
        Column.titled(tr("Regime"), [REGIMES.get(stress.steepest, "")]),
        Column.titled(tr("Shape ratio R"), [round(stress.shape_ratio, 3)]),
        Column.titled(tr("Slip misfit"), [round(stress.misfit, 1)], "°"),
        Column.titled(tr("Mechanisms"), np.array([stress.count])),
        Column.titled(tr("Method"), [tr("Michael (1984)")]),
        Column.titled(tr("Azimuths from"), [north_of(catalog.frame).title]),
    )
    yield Table(columns, title=tr("SHmax and its 90 % interval"), page=STRESS)
    misfits = checks_of(catalog, found.planes.values())[1]
    at_odds = [plane.name for plane, misfit in zip(found.planes.values(), misfits, strict=True) if misfit > AGREEING]
    if at_odds:
        text = tr("The mechanisms lie over {most:g}° from these planes: {names}.", most=AGREEING, names=listed(at_odds))
        yield Note(text, warning=True)
