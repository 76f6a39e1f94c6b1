"""Which of a well's curves tell its rocks apart by default, and why the others are left out."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection
from operator import attrgetter

import numpy as np

from fracstudio.analyses.caching import cached_by_record
from fracstudio.messages import joined, listed, tr
from fracstudio.model import units
from fracstudio.model.logs import Curve
from fracstudio.model.well import Well

LEAST_COVERAGE = 0.1
"""An unknown curve must have this share of the thickness that the well's longest log has."""
FEW_CODES, MOST_CODES = 12, 60
"""Whole numbers with few values are codes. So are up to `MOST_CODES` values that seldom change."""
SELDOM = 0.2
MOST_NAMED = 8
_INTERPRETATION = tr("an interpretation, which could give the answer away")

# An interpretation was made from the logs by someone who knew the rock, so it would give the answer away.
# Exported results, FracStudio's own among them, come back under such names.
_INTERPRETED = re.compile(
    r"LITH|FACIES|ROCK|CLASS|LABEL|CLUSTER|PRED|PROB|CONF|FLAG|ZONE|ASKED|CORE|PERM|PHI[ET]|_QL|VOL"
    r"|SAND|SHALE|SILT|CLAY|LIME|DOLO|COAL|QUARTZ|CALCITE|ANHY|SALT|HALITE|KEROGEN|CARBONATE"
    r"|^[VW]_?(SH|CL|SN?D|SS|SI?LT|QT?Z|QUA|QFM|CA|LS|LI?M|DO?L|ILL|KAO|CHL|PYR|KER|ANH|WAT|OIL|GAS)"
    r"|^(M|J|KL[HV]\w*|(RHO|DT)_?(FL?|MA))$"  # Archie's exponent, Leverett's function, and other such parameters
    r"|(^|_)(NET|PAY|SW[A-Z]{0,3}|SXO|BVW|POR[A-Z]?)($|[_\d])|岩性|岩相|含量|饱和度|孔隙度|渗透率|结论"
)
_OF_THE_HOLE = re.compile(
    r"^(D|H|LM)?CAL|^HD\d?$|TENS|TEMP|TIME|SPEED|AZI|INCL|^DEV|MUD|BAD_?HOLE|WASH|^QC|_QC|^ROP|^WOB|XENE"
    r"|^(CS|CVEL|ETIM|I[CH]V|AMF)$"  # cable speed, elapsed time, cement and hole volumes, the mud's resistivity
)
_OF_DRILLING = re.compile(
    r"\b(mud|annul\w+|tension|inclination|temperature|drilled|penetration|density correction|quality)\b", re.I
)
"""In a curve's description."""
_NOT_OF_THE_ROCK = ("length", "temperature", "angle", "rate", "mass", "volume")
"""What a curve's unit measures."""
_DERIVED = re.compile(r"^(PR|POIS\w*|VP_?VS|SPHI|PHIX|XPHI|PXND\w*|K(SDR|TIM)|RWA|ITT)$")
"""The logging company's arithmetic on the logs. To use it would count those logs twice."""
_PART = re.compile(r"\b(bin|sector|distribution|azimuthal|image)\b", re.I)
"""In the description of one of the many curves that make one reading, which together would outweigh every other log."""


def usual_curves(well: Well) -> list[Curve]:
    """One measured curve of each family, and every unknown curve that may be a log: the learners need no families."""
    unknown = [curve for curve in well.imported_curves if not curve.family and not _objection(well, curve)]
    return [*well.measured_curves(), *_in_place_of_density(well), *map(well.in_use, unknown)]


def _in_place_of_density(well: Well) -> list[Curve]:
    """Many older wells have their density log only as a porosity, which is the same log on another scale."""
    porosity = well.preferred_curve("density_porosity")
    return [porosity] if porosity and not porosity.is_computed and not well.preferred_curve("density") else []


def left_out(well: Well, used: Collection[Curve]) -> str:
    """The curves that are not used, with the reasons. The description is no candidate, and is not named."""
    usual, names = usual_curves(well), defaultdict(list)
    for curve in well.curves:
        if curve not in used and curve.family != "lithology":
            names[tr("not chosen") if curve in usual else _objection(well, curve)].append(curve.name)
    groups = [tr("{names} ({why})", names=listed(each, MOST_NAMED), why=why) for why, each in names.items()]
    return tr("Left out: {curves}.", curves=joined(groups, "; ")) if groups else ""


def _objection(well: Well, curve: Curve) -> str:
    """Why a curve is not among the usual ones; empty for an unknown curve that is. Values are read last."""
    role, name = curve.kind.role, curve.name.upper()
    if not curve.count:
        return tr("no values")
    if curve.is_label:
        return tr("codes, not a measurement")
    if role == "measured":
        return tr("another curve stands for the family")
    if curve.is_computed:
        return tr("computed from other curves")
    if role == "coordinate":
        return tr("a depth, a position or a count")
    if role in ("hole", "drilling") or (not curve.family and _is_of_the_hole(curve)):
        return tr("about the hole, not the rock")
    if curve.family or _INTERPRETED.search(name) or "flag" in curve.description.lower():
        return _INTERPRETATION
    if _DERIVED.match(name) or units.dimension(curve.unit) == "permeability":
        return tr("computed from other curves")
    if _is_part_of_array(curve):
        return tr("one part of a spectrum or an image")
    longest = max(each.coverage.thickness for each in well.imported_curves if not each.is_label)
    if curve.coverage.thickness < LEAST_COVERAGE * longest:
        return tr("too few values")
    return _objection_to_values(curve) or (_INTERPRETATION if _ends_with_an_interpretation(well, curve) else "")


def _is_of_the_hole(curve: Curve) -> bool:
    named = _OF_THE_HOLE.search(curve.name.upper()) or _OF_DRILLING.search(curve.description)
    return bool(named) or units.dimension(curve.unit) in _NOT_OF_THE_ROCK


def _ends_with_an_interpretation(well: Well, curve: Curve) -> bool:
    """An interpreter's working curves have any names and no unit, but have values just where the results do."""
    span = attrgetter("coverage.top", "coverage.base", "coverage.count")
    roles = {each.kind.role for each in well.imported_curves if each.family and span(each) == span(curve)}
    return not units.dimension(curve.unit) and "interpreted" in roles and "measured" not in roles


def _is_part_of_array(curve: Curve) -> bool:
    return bool(_PART.search(curve.description)) or curve.name.endswith("[0]")


@cached_by_record
def _objection_to_values(curve: Curve) -> str:
    values = curve.values[curve.present]
    steps, distinct = np.diff(values), np.unique(values)
    if len(distinct) == 1:
        return tr("constant")
    if len(distinct) == 2 and (distinct == distinct.round()).all():
        return ""  # An indicator, such as marine or not, has an order. Three codes have none.
    few_and_whole = len(distinct) <= FEW_CODES and (distinct == distinct.round()).all()
    if few_and_whole or (len(distinct) <= MOST_CODES and np.mean(steps != 0) < SELDOM):
        return tr("codes, not a measurement")
    if (steps >= 0).all() or (steps <= 0).all():
        return tr("a depth, a position or a count")
    return ""
