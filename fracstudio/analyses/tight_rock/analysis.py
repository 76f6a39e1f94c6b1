"""Tight rock: the curves, the zones' means and the cautions of each well."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from fracstudio.analyses.base import Analysis
from fracstudio.analyses.inputs import Input, curve_inputs
from fracstudio.analyses.tight_rock.profile import POSSIBLE, Profile
from fracstudio.analyses.tight_rock.settings import KEY, TightRockSettings, zone_choices
from fracstudio.messages import joined, tr
from fracstudio.model import units
from fracstudio.model.families import family
from fracstudio.model.logs import Curve
from fracstudio.model.project import Project
from fracstudio.model.results import HOLE_MARKS, Note, Result
from fracstudio.model.table import Column, Page, Table
from fracstudio.model.vertical import vertical_source
from fracstudio.model.well import Well
from fracstudio.progress import Progress

ZONES = Page("zones", tr("By zone"), main=True)


class TightRock(Analysis[Well, TightRockSettings]):
    key = KEY
    title = tr("Tight rock")
    gives = tr("moduli, brittleness, stress and TOC")
    summary = tr("Elastic moduli, brittleness, least stress and organic carbon (TOC) from the logs.")
    icon = "mdi6.arrow-collapse-horizontal"
    scope = "well"
    settings_type = TightRockSettings

    def missing(self, field: Project, subject: Well, settings: TightRockSettings) -> str:
        has = {key for key in POSSIBLE if subject.preferred_curve(key)}
        if not ("density" in has or {"sonic", "shear"} <= has or {"sonic", "deep"} <= has):
            return tr("Import density, sonic and shear sonic logs first; or, for TOC, a sonic and a resistivity.")
        if not units.convertible(subject.depth_unit, "m"):
            return tr("The logs of {well} are not indexed by depth.", well=subject.name)
        if (settings.closure_depth is None) != (settings.closure_pressure is None):
            return tr("Give both the depth and the pressure of the closure test, or neither.")
        return ""

    def inputs(self, field: Project, subject: Well, settings: TightRockSettings) -> Iterator[Input]:
        spans = field.zones_of(subject)
        yield from curve_inputs(subject, map(subject.preferred_curve, POSSIBLE))
        yield Input("path", tr("Path"), vertical_source(subject))
        yield Input("elevation", tr("Elevation"), subject.frame.elevation if settings.water_depth else None)
        yield Input("hole marks", tr("Bad-hole marks"), subject.intervals_of(HOLE_MARKS))
        yield Input("zones", tr("Zones"), [(span.zone.name, span.top, span.base) for span in spans])
        yield Input("by zone", tr("Settings by zone"), [zone_choices(field, subject, span.zone.id) for span in spans])

    def run(self, field: Project, subject: Well, settings: TightRockSettings, progress: Progress) -> Result:
        profile = Profile(field, subject, settings)
        curves = [curve for curve in _curves(profile) if curve.count]
        return Result(self.title, subject.id, (*curves, *_notes(profile), _zone_means(profile, curves)))


ANALYSIS = TightRock()


def _curves(profile: Profile) -> Iterator[Curve]:
    for name, key, values in (
        ("YM_DYN", "young", profile.young),
        ("YM_STAT", "static_young", profile.static_young),
        ("SM_DYN", "shear_modulus", profile.shear_modulus),
        ("PR_DYN", "poisson", profile.poisson),
        ("BRIT", "brittleness", profile.brittleness),
        ("SV", "overburden", profile.overburden),
        ("PP", "pore_pressure", profile.pore_pressure),
        ("SHMIN", "least_stress", profile.least_stress),
        ("TOC", "toc", profile.toc),
    ):
        kind = family(key)
        unit = profile.settings.stress_unit if kind.unit == "MPa" else kind.unit
        converted = units.convert(values, kind.unit, unit).round(5)
        yield Curve(name, converted, unit, family=key, depth=profile.well.depth, description=kind.title)


def _notes(profile: Profile) -> Iterator[Note]:
    if np.isfinite(profile.young).any():
        yield Note(tr("The moduli are dynamic, and so above those of core tests. Brittleness is Rickman's index."))
    else:
        yield Note(tr("No moduli or brittleness: they need density, sonic and shear sonic logs at the same depths."))
    if np.isfinite(profile.overburden).any():
        yield from _stress_notes(profile)
    else:
        yield Note(tr("No stresses: they need a density log."))
    if np.isfinite(profile.toc).any():
        yield Note(tr("TOC is by Passey's method, which holds in shale: oil, gas and tight beds also raise it."))
    elif np.isfinite(profile.sonic + profile.deep).any():
        yield Note(tr("No TOC: it needs the baseline resistivity and sonic of lean shale, and the maturity."))
    else:
        yield Note(tr("No TOC: it needs sonic and deep resistivity logs."))


def _stress_notes(profile: Profile) -> Iterator[Note]:
    settings = profile.settings
    assumed = [tr("The rock above the log is taken to weigh {density:g} g/cm3.", density=settings.density_above)]
    if not settings.water_depth:
        assumed.append(tr("The well is taken to be on land: no water depth is given."))
    if any(each.pore_gradient is None for each in profile.by_zone):
        assumed.append(tr("Pore pressure is taken as hydrostatic where no gradient is given."))
    if not vertical_source(profile.well):
        assumed.append(tr("There is no survey, so the well is taken as vertical."))
    if np.isnan(profile.least_stress).all():
        yield Note(joined([tr("No least stress: it needs a shear sonic log or Poisson's ratio."), *assumed]))
    elif profile.shift is None:
        yield Note(
            joined([tr("The least stress is not calibrated: there is no closure test."), *assumed]), warning=True
        )
    else:
        shift = units.convert(profile.shift, "MPa", settings.stress_unit)
        said = tr(
            "The least stress is shifted by {shift:+,.1f} {unit} to match the closure test.",
            shift=shift,
            unit=settings.stress_unit,
        )
        yield Note(joined([said, *assumed]))
    if (profile.least_stress > profile.overburden).any():
        yield Note(tr("In places SHMIN exceeds the overburden. A fracture there would lie flat."), warning=True)


def _zone_means(profile: Profile, curves: list[Curve]) -> Table:
    no_zone = tr("Outside zones") if len(profile.zones) > 1 else tr("Whole well")
    columns = [Column.titled(tr("Zone"), [zone.name if zone else no_zone for zone in profile.zones])]
    for curve in curves:
        zone_at, size = profile.zone_at[curve.present], len(profile.zones)
        counts = np.bincount(zone_at, minlength=size)
        means = np.bincount(zone_at, curve.values[curve.present], size) / np.where(counts, counts, np.nan)
        columns.append(Column(curve.name, means.round(4), curve.unit))
    return Table(tuple(columns), title=tr("Means by zone"), page=ZONES, gathered=True)
