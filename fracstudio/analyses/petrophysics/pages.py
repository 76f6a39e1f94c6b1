"""What a quick look says beside its curves: its cautions, its parameters, what is unknown, and how it meets core."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from fracstudio.algorithms.petrophysics.permeability import along_fit
from fracstudio.analyses.matching import LEAST_PERMEABILITY
from fracstudio.analyses.petrophysics.core import ALL_ZONES
from fracstudio.analyses.petrophysics.curves import QuickLook, curve_name
from fracstudio.analyses.petrophysics.parameters import GROUPS, SPECS, in_log_unit
from fracstudio.formatting import number
from fracstudio.lengths import Length
from fracstudio.messages import joined, listed, tr, trn
from fracstudio.model.intervals import sample_thickness
from fracstudio.model.results import ADVICE, Chart, Note, Series
from fracstudio.model.table import Column, Page, Table

PARAMETERS = Page("parameters", tr("Parameters"), main=True)
UNKNOWN = Page("unknown", tr("Unknown"))
AGAINST_CORE = Page("against core", tr("Against core"))
ASSUMED, DOUBTFUL_RW = "assumed", "doubtful rw"
"""The keys of the cautions that hold for whatever is made of the curves."""
FEWEST_PLUGS = 3
DIGITS = 4
_RW_ADVICE = {
    "lowest Rwa": tr("Rw is the lowest apparent Rw in clean rock, which is too high if the well has no water leg."),
    "shales": tr("With no water leg near, Rw is that of the shales, which is too low if the sands hold fresh water."),
    "assumed": tr("Rw is a guess: there is no clean, porous rock to read it from."),
}
CAUSES = {
    "casing": tr("Casing"),
    "bad hole": tr("Bad hole"),
    "impossible": tr("Impossible readings"),
    "too soft": tr("Only a sonic, in soft rock"),
    "disagree": tr("Logs that disagree"),
    "no water": tr("No water leg"),
    "missing": tr("Missing logs"),
}


def notes(look: QuickLook) -> Iterator[Note]:
    families = look.settings.families
    made = listed(curve_name(look.well, key) for key in (*families, *look.settings.flags(look.well)))
    logs = listed(curve.name for curve in (*look.logs.values(), *look.spares, *look.imported.values()))
    yield Note(tr("{curves} from {logs}.", curves=made, logs=logs))
    assumed = [zone.name for zone, chosen in zip(look.zones, look.chosen, strict=True) if not chosen.confirmed]
    if len(assumed) == len(look.zones):
        yield Note(tr("The quick look's parameters are assumed."), warning=True, key=ASSUMED)
    elif assumed:
        text = tr("The quick look's parameters are assumed in {zones}.", zones=listed(assumed))
        yield Note(text, warning=True, key=ASSUMED)
    if assumed:
        yield Note(tr("Check the parameters and confirm them under Zone parameters."), key=ADVICE)
    sources = {source for source, chosen in zip(look.water.sources, look.chosen, strict=True) if not chosen.confirmed}
    if "sw" in families and sources & _RW_ADVICE.keys():
        yield Note(joined(_RW_ADVICE[key] for key in _RW_ADVICE if key in sources), warning=True, key=DOUBTFUL_RW)
    if "vsh" not in families:
        yield Note(tr("Without a gamma ray or SP log there is no shale volume."), warning=True)
    if "porosity" not in families:
        yield Note(tr("Without a density or sonic log there is no porosity or saturation."), warning=True)
    elif "sw" not in families:
        yield Note(tr("Without a resistivity log there is no saturation or permeability."), warning=True)


def parameter_table(look: QuickLook) -> Table:
    """A row for each number that a zone used, in the unit of its log, and where it came from."""
    numbers = [SPECS[name] for names in GROUPS.values() for name in names if SPECS[name].type is float]
    shown = [in_log_unit(spec, look.well, look.logs) for spec in numbers]
    rows = [
        (zone.name, spec.label, _as_text(value * factor), spec.unit, look.source(place, spec.name).title)
        for place, (zone, used) in enumerate(zip(look.zones, look.used, strict=True))
        for spec, factor in shown
        if (value := getattr(used, spec.name)) is not None
    ]
    titles = tr("Zone"), tr("Parameter"), tr("Value"), tr("Unit"), tr("From")
    return Table(tuple(map(Column.titled, titles, zip(*rows, strict=True))), page=PARAMETERS)


def _as_text(value: float) -> str:
    """In one column of numbers, an Rw would be rounded like a slowness."""
    return number(value, DIGITS, grouped=False)


def unknown(look: QuickLook) -> Iterator[Note | Table]:
    """The thickness, by zone and cause, of which the logs do not say whether it is pay."""
    flags = look.settings.flags(look.well)
    if not flags:
        return
    unit, left = look.well.depth_unit, np.isnan(getattr(look, flags[-1]))
    thickness, by_cause = sample_thickness(look.well.depth), {}
    thickness[[0, -1]] /= 2  # As in the summary, the well ends at its first and its last depth.
    # A porosity above any rock's is impossible too.
    too_porous = np.isnan(look.porosity) & np.isfinite(look.log("density"))
    causes = {"missing": left, "no water": look.water.may_be_oil & np.isfinite(look.sw)}
    if "porosity" not in look.imported:
        causes |= {**look.distrusted, "impossible": look.distrusted["impossible"] | too_porous}
        unproven = look.has_rough_porosity & (look.sw <= look.parameter("sw_cutoff"))
        causes["too soft"] = causes["too soft"] | unproven
    for key in CAUSES:
        here = left & causes.get(key, False)
        left = left & ~here
        if here.any():
            by_cause[key] = np.bincount(look.zone_at, thickness * here, len(look.zones))
    if not by_cause:
        return
    total = Length(float(sum(each.sum() for each in by_cause.values())), unit)
    parts = (
        tr("{cause}: {thickness:.1f}.", cause=CAUSES[key], thickness=Length(float(each.sum()), unit))
        for key, each in by_cause.items()
    )
    yield Note(joined([tr("The result is unknown over {thickness:.1f}.", thickness=total), *parts]))
    columns = [Column.titled(CAUSES[key], each, unit) for key, each in by_cause.items()]
    yield Table((Column.titled(tr("Zone"), [zone.name for zone in look.zones]), *columns), page=UNKNOWN)


def against_core(look: QuickLook) -> Iterator[Note | Chart]:
    """Porosity and permeability against the well's plugs, and the plugs against each other."""
    plugs, families = look.plugs, look.settings.families
    if len(plugs.depth) < FEWEST_PLUGS:
        return
    if "porosity" in families:
        yield from _porosity_page(100 * plugs.porosity, 100 * look.curve("porosity").at(plugs.depth).values)
    if "permeability" in families:
        yield from _permeability_page(plugs.permeability, look.curve("permeability").at(plugs.depth).values)
    if fit := look.own_fits.get(ALL_ZONES):
        text = tr(
            "The plugs follow log10 k = {intercept:.2f} + {slope:.1f} x porosity.",
            intercept=fit.intercept,
            slope=fit.slope,
        )
        yield Note(text, page=AGAINST_CORE)
        both = (plugs.porosity > 0) & (plugs.permeability > 0)
        span = np.linspace(plugs.porosity[both].min(), plugs.porosity[both].max(), 20)
        points = Series(tr("Plugs"), "points", 100 * plugs.porosity[both], plugs.permeability[both])
        line = Series(tr("Fitted line"), "line", 100 * span, along_fit(span, *fit[:3]))
        axes = tr("Porosity (%)"), tr("Permeability (mD)")
        yield Chart(tr("Permeability of the plugs"), *axes, (points, line), page=AGAINST_CORE, log_y=True)


def _porosity_page(core: np.ndarray, log: np.ndarray) -> Iterator[Note | Chart]:
    both = np.isfinite(core + log)
    if both.sum() < FEWEST_PLUGS:
        return
    error = (log - core)[both]
    text = trn(
        "Against {count} plug, the log's porosity is off by {error:.1f} porosity units on average, "
        "with a bias of {bias:+.1f}.",
        "Against {count} plugs, the log's porosity is off by {error:.1f} porosity units on average, "
        "with a bias of {bias:+.1f}.",
        len(error),
        error=np.abs(error).mean(),
        bias=error.mean(),
    )
    yield Note(text, page=AGAINST_CORE)
    points = Series("", "points", core[both], log[both])
    yield Chart(tr("Porosity"), tr("Core (%)"), tr("Log (%)"), (points,), page=AGAINST_CORE, diagonal=True)


def _permeability_page(core: np.ndarray, log: np.ndarray) -> Iterator[Note | Chart]:
    both = (core > 0) & np.isfinite(log)
    if both.sum() < FEWEST_PLUGS:
        return
    core, log = core[both], np.maximum(log[both], LEAST_PERMEABILITY)
    text = tr(
        "At the median plug, the log's permeability is {ratio:.2f} times the core's.", ratio=np.median(log / core)
    )
    yield Note(text, page=AGAINST_CORE)
    points, axes = Series("", "points", core, log), (tr("Core (mD)"), tr("Log (mD)"))
    yield Chart(tr("Permeability"), *axes, (points,), page=AGAINST_CORE, log_x=True, log_y=True, diagonal=True)
