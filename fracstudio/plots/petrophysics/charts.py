"""Each chart says what to plot of a quick look, and which figures its parameters put over the points."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import replace
from functools import partial
from typing import ClassVar

import numpy as np

from fracstudio.algorithms.petrophysics.neutron import to_limestone
from fracstudio.analyses.petrophysics import core
from fracstudio.analyses.petrophysics.curves import QuickLook
from fracstudio.analyses.petrophysics.minerals import minerals_of
from fracstudio.analyses.petrophysics.parameters import MATRICES, SPECS, WHOLE_WELL, logged_spans
from fracstudio.errors import InputError
from fracstudio.formatting import number
from fracstudio.kinds import marks
from fracstudio.messages import tr
from fracstudio.model.choices import Values
from fracstudio.model.families import family
from fracstudio.model.logs import Curve, Samples
from fracstudio.model.project import Project
from fracstudio.model.table import Column, Table
from fracstudio.model.zones import Zone
from fracstudio.plots.crossplot.points import Axis, Choice, Points, points_of
from fracstudio.plots.petrophysics.figures import Figure, Spot, Stroke
from fracstudio.plots.petrophysics.plot import Ranges
from fracstudio.plots.theme import Theme

CLEAN, SHALE, WATER, LINE = "#b8860b", "#5a4632", "#1f5fbf", "#c62828"
MATRIX_COLORS = {"sandstone": "#b8860b", "limestone": "#1f5fbf", "dolomite": "#8e44ad"}
SATURATIONS = (0.5, 0.25, 0.1)
LEAST_POROSITY = 0.005
"""Tighter rock is left off the Pickett plot, whose logarithm would spread it over decades."""


class PickChart(ABC):
    title: ClassVar[str]
    hint: ClassVar[str]
    names: ClassVar[tuple[str, ...]] = ()
    """The parameters that it picks."""
    reads_field: ClassVar[bool] = False
    """Whether its points may come from other wells."""

    @abstractmethod
    def choice(self, look: QuickLook) -> Choice:
        """What to plot. Raises `InputError` if the well lacks it."""

    @abstractmethod
    def figures(self, values: Values, points: Points, project: Project) -> list[Figure]:
        """For these values of the zone's parameters."""

    def points(self, look: QuickLook, zone: Zone, colors: Theme) -> Points:
        spans = [span for span in logged_spans(look.field, look.well) if zone.id in (span.zone.id, WHOLE_WELL.id)]
        within = tuple((span.top, np.nextafter(span.base, np.inf)) for span in spans)
        return points_of(look.well, replace(self.choice(look), within=within), colors)

    def frame(self, values: Values, points: Points) -> Ranges:
        return None, None

    def remark(self, values: Values, points: Points) -> str:
        """A line to stand under the plot."""
        return ""


class GammaRay(PickChart):
    title, names = tr("Gamma ray"), ("gr_clean", "gr_shale")
    hint = tr("Drag the clean and the shale line, here or on the gamma ray track.")

    def choice(self, look: QuickLook) -> Choice:
        line, log = _log(look, "gr"), look.logs["gr"]  # It may be an SP, and is read in its own unit.
        return Choice(Axis(replace(line, column=replace(line.column, title=log.name, unit=log.unit))))

    def figures(self, values: Values, points: Points, project: Project) -> list[Figure]:
        def baseline(name: str, color: str, label: str, height: float) -> Stroke:
            places = np.array([[values[name], 0], [values[name], max(len(points.x), 2)]])
            return Stroke(places, color, label, True, label_at=height, drag=lambda _start, at: {name: at[0]})

        if values["gr_clean"] is None or values["gr_shale"] is None:
            return []
        return [baseline("gr_clean", CLEAN, tr("Clean"), 1), baseline("gr_shale", SHALE, tr("Shale"), 0.9)]

    def frame(self, values: Values, points: Points) -> Ranges:
        ends = [*np.quantile(points.x, [0.002, 0.998]), *(values[n] for n in self.names if values[n] is not None)]
        margin = 0.1 * np.ptp(ends) or 1
        return (min(ends) - margin, max(ends) + margin), None


class Pickett(PickChart):
    """Archie's law is a straight line here: log Rt = log(a Rw) - m log porosity - n log Sw."""

    title, names = tr("Pickett"), ("rw", "m", "n", "a")
    hint = tr("Drag the water line for Rw, one of its rings for m, and an Sw line for n.")
    RINGS = np.log10([0.3, 0.03])
    ENDS = np.array([0.0, -3.0])

    def choice(self, look: QuickLook) -> Choice:
        porosity = np.where(look.porosity >= LEAST_POROSITY, look.porosity, np.nan)
        return Choice(Axis(_log(look, "deep"), True), Axis(_line(look, "porosity", porosity), True), _shade(look))

    def figures(self, values: Values, points: Points, project: Project) -> list[Figure]:
        if values["rw"] is None:
            values = {**values, "rw": self._lowest_rw(values, points)}
        found: list[Figure] = []
        for place, sw in enumerate(SATURATIONS):
            label, drag = tr("Sw {sw:g}", sw=sw), partial(self._spread, values, sw)
            found.append(
                Stroke(self._line(values, self.ENDS, sw), "#1b7f3b", label, label_at=0.04 + 0.12 * place, drag=drag)
            )
        water = self._line(values, self.ENDS)
        found.append(Stroke(water, WATER, tr("Water"), True, label_at=0.9, drag=partial(self._slide, values)))
        rings = self._line(values, self.RINGS)
        turns = ((rings[0], rings[1]), (rings[1], rings[0]))
        return found + [Spot(ring, WATER, drag=partial(self._turn, values, ring, pivot)) for ring, pivot in turns]

    def frame(self, values: Values, points: Points) -> Ranges:
        """It holds the points and both rings, with room to drag them."""
        values = {**values, "rw": values["rw"] or self._lowest_rw(values, points)}
        ends = np.r_[np.quantile(points.x, [0.005, 0.995]), self._line(values, self.RINGS)[:, 0]]
        return (ends.min() - 0.4, ends.max() + 0.6), (-2, -0.2)

    def _lowest_rw(self, values: Values, points: Points) -> float:
        """Where the logs gave no Rw, the line starts at the points' lower edge."""
        return float(10 ** np.quantile(points.x + values["m"] * points.y, 0.05) / values["a"])

    def _line(self, values: Values, y: np.ndarray, sw: float = 1.0) -> np.ndarray:
        return np.c_[np.log10(values["a"] * values["rw"] / sw ** values["n"]) - values["m"] * y, y]

    def _slide(self, values: Values, start: np.ndarray, at: np.ndarray) -> Values:
        across, up = at - start
        return {"rw": values["rw"] * 10 ** (across + values["m"] * up)}

    def _turn(self, values: Values, ring: np.ndarray, pivot: np.ndarray, _start: np.ndarray, at: np.ndarray) -> Values:
        m = round(float(np.clip((pivot[0] - at[0]) / (ring[1] - pivot[1]), SPECS["m"].low, SPECS["m"].high)), 2)
        return {"m": m, "rw": 10 ** (pivot[0] + m * pivot[1]) / values["a"]}

    def _spread(self, values: Values, sw: float, start: np.ndarray, at: np.ndarray) -> Values:
        across, up = at - start
        return {"n": values["n"] - (across + values["m"] * up) / np.log10(sw)}


class NeutronDensity(PickChart):
    title = tr("Neutron-density")
    names = ("matrix", "matrix_density", "shale_neutron", "shale_density")
    hint = tr("Drag the rings to where the clean grains and the shale lie. The ticks are porosity in %.")
    POROSITIES = np.arange(0, 41, 5)
    LABEL_SIDES = ((-1, -1), (1, -1), (1, 0))

    def choice(self, look: QuickLook) -> Choice:
        neutron = _log(look, "neutron", tr("Neutron, in limestone units"))
        return Choice(Axis(neutron), Axis(_log(look, "density")), _shade(look))

    def figures(self, values: Values, points: Points, project: Project) -> list[Figure]:
        found: list[Figure] = []
        porosity = self.POROSITIES / 100
        for (key, matrix), side in zip(MATRICES.items(), self.LABEL_SIDES, strict=True):
            density = matrix.density + porosity * (values["fluid_density"] - matrix.density)
            places = np.c_[to_limestone(porosity, key), density]
            texts = (str(each) if each % 10 == 0 and each < 40 else "" for each in self.POROSITIES)
            ticks = tuple((x, y, text) for (x, y), text in zip(places, texts, strict=True))
            found.append(Stroke(places, MATRIX_COLORS[key], matrix.title, key == values["matrix"], ticks, 1, side))
        beds = (mineral for mineral in minerals_of(project) if mineral.role == "bed")
        found += [Spot(np.array([bed.neutron, bed.density]), bed.color, bed.title) for bed in beds]
        if values["matrix_density"] is not None:
            found.append(Spot(self._grains(values["matrix_density"]), LINE, tr("Grains"), self._move_grains))
        if values["shale_neutron"] is not None and values["shale_density"] is not None:
            shale = np.array([values["shale_neutron"], values["shale_density"]])
            found.append(Spot(shale, SHALE, tr("Shale"), self._move_shale))
        return found

    def frame(self, values: Values, points: Points) -> Ranges:
        """The chart books' ranges, widened for any lighter rock, such as coal."""
        return (-0.1, max(np.quantile(points.x, 0.99) + 0.03, 0.55)), (
            min(np.quantile(points.y, 0.01) - 0.05, 1.85),
            3.05,
        )

    def _grains(self, density: float) -> np.ndarray:
        """On the way from one matrix line's end to the next."""
        ends = [float(to_limestone(0.0, key)) for key in MATRICES]
        return np.array([np.interp(density, [matrix.density for matrix in MATRICES.values()], ends), density])

    def _move_grains(self, _start: np.ndarray, at: np.ndarray) -> Values:
        return {"matrix_density": at[1]}

    def _move_shale(self, _start: np.ndarray, at: np.ndarray) -> Values:
        return {"shale_neutron": at[0], "shale_density": at[1]}


class CorePermeability(PickChart):
    title, names = tr("Core: permeability fit"), ("perm_intercept", "perm_slope")
    hint = tr("Drag the line to raise or lower it, and one of its rings to turn it.")
    reads_field = True
    MEASURES = (core.POROSITY, core.PERMEABILITY)

    def points(self, look: QuickLook, zone: Zone, colors: Theme) -> Points:
        """The well's own plugs; but the field's, in a zone that takes its fit from those."""
        if zone.id in look.own_fits or not look.offered.fits:
            return super().points(look, zone, colors)
        fitted_to = zone.id if zone.id in look.offered.fits else core.ALL_ZONES
        if fitted_to in look.own_fits:
            return super().points(look, WHOLE_WELL, colors)
        porosity, permeability = _plugs(look, core.plugs_of_field(look.field, fitted_to), *self.MEASURES)
        points = points_of(look.well, Choice(Axis(porosity), Axis(permeability, True)), colors)
        return replace(points, depth=np.full(len(points.x), np.nan))  # They lie at no depth of this well.

    def choice(self, look: QuickLook) -> Choice:
        porosity, permeability = _plugs(look, look.plugs, *self.MEASURES)
        return Choice(Axis(porosity), Axis(permeability, True), _shade(look))

    def figures(self, values: Values, points: Points, project: Project) -> list[Figure]:
        intercept, slope, label = values["perm_intercept"], values["perm_slope"], ""
        if intercept is None or slope is None:
            intercept, slope, label = np.median(points.y), 0.0, tr("No fit is in use")
        low, high = np.quantile(points.x, [0.05, 0.95])
        x = np.array([0, 1, low, max(high, low + 0.02)])
        places = np.c_[x, intercept + slope * x]

        def slide(start: np.ndarray, at: np.ndarray) -> Values:
            across, up = at - start
            return {"perm_intercept": intercept + up - slope * across, "perm_slope": slope}

        def turn(ring: np.ndarray, pivot: np.ndarray, _start: np.ndarray, at: np.ndarray) -> Values:
            turned = max((at[1] - pivot[1]) / (ring[0] - pivot[0]), 0)
            return {"perm_intercept": pivot[1] - turned * pivot[0], "perm_slope": turned}

        rings = [Spot(ring, LINE, drag=partial(turn, ring, pivot)) for ring, pivot in (places[2:], places[:1:-1])]
        return [Stroke(places[:2], LINE, label, True, label_at=0.5, drag=slide), *rings]

    def frame(self, values: Values, points: Points) -> Ranges:
        return (0, points.x.max() + 0.03), (np.floor(points.y.min() - 0.1), np.ceil(points.y.max() + 0.1))

    def remark(self, values: Values, points: Points) -> str:
        if values["perm_intercept"] is None or values["perm_slope"] is None:
            return ""
        misses = np.abs(values["perm_intercept"] + values["perm_slope"] * points.x - points.y)
        factor = number(10 ** np.median(misses), 2)
        if np.isnan(points.depth).all():
            return tr("These are the field's plugs. Half lie within a factor of {factor} of the line.", factor=factor)
        return tr("Half the plugs lie within a factor of {factor} of the line.", factor=factor)


class CoreAgainstLogs(PickChart):
    """What the quick look gives at each plug, against what was measured on it."""

    hint = tr("Where the logs agree with the core, the plugs lie on the line.")
    computed: ClassVar[str]

    def choice(self, look: QuickLook) -> Choice:
        logarithmic = family(self.computed).logarithmic
        computed = _line(look, self.computed, getattr(look, self.computed))
        return Choice(
            Axis(_plugs(look, look.plugs, f"core_{self.computed}")[0], logarithmic),
            Axis(computed, logarithmic),
            _shade(look),
        )

    def figures(self, values: Values, points: Points, project: Project) -> list[Figure]:
        return [Stroke(np.array([[-9, -9], [9, 9]]), LINE)]

    def frame(self, values: Values, points: Points) -> Ranges:
        both = np.r_[points.x, points.y]
        margin = 0.05 * np.ptp(both) or 0.05
        ends = both.min() - margin, both.max() + margin
        return ends, ends


class PorosityAgainstCore(CoreAgainstLogs):
    title, computed = tr("Core: porosity check"), "porosity"

    def remark(self, values: Values, points: Points) -> str:
        misses = 100 * (points.y - points.x)
        return tr(
            "Logs less core: {bias:+.1f} p.u. on average, and {miss:.1f} p.u. either way.",
            bias=round(misses.mean(), 1) + 0.0,  # adding 0 turns -0 into 0
            miss=np.abs(misses).mean(),
        )


class PermeabilityAgainstCore(CoreAgainstLogs):
    title, computed = tr("Core: permeability check"), "permeability"

    def remark(self, values: Values, points: Points) -> str:
        ratio = number(10 ** np.median(points.y - points.x), 2)
        return tr("At the median plug, the logs give {ratio} times the core's. Zeros are left out.", ratio=ratio)


CHARTS = (GammaRay(), Pickett(), NeutronDensity(), CorePermeability(), PorosityAgainstCore(), PermeabilityAgainstCore())


def _line(look: QuickLook, key: str, values: np.ndarray, title: str = "") -> marks.Line:
    """It equals the same line of a later look at the well, so the plot keeps its zoom while parameters change."""
    kind = family(key)
    curve = Curve(key, values, kind.unit, family=key, depth=look.well.depth, title=title or kind.title)
    return marks.Line(key=("curve", "", key), title=curve.title, family=key, source=look.well.id, column=curve)


def _log(look: QuickLook, key: str, title: str = "") -> marks.Line:
    values = look.log(key)
    if not np.isfinite(values).any():
        raise InputError(
            tr("This plot needs a log that {well} lacks: {log}.", well=look.well.name, log=family(key).title)
        )
    return _line(look, key, values, title)


def _shade(look: QuickLook) -> marks.Line | None:
    if not np.isfinite(look.vsh).any():
        return None
    line = _line(look, "vsh", look.vsh, tr("Vsh"))
    return replace(line, column=replace(line.column, unit=""))  # or the key would take the points' room


def _plugs(look: QuickLook, plugs: core.Plugs, *keys: str) -> list[marks.Points]:
    """What was measured on the plugs, for each of these families."""
    measured, columns = {"core_porosity": plugs.porosity, "core_permeability": plugs.permeability}, []
    for key in keys:
        kind = family(key)
        if not np.isfinite(measured[key]).any():
            raise InputError(
                tr("This plot needs plugs that {well} lacks: {measure}.", well=look.well.name, measure=kind.title)
            )
        columns.append(Column(key, measured[key], kind.unit, family=key, title=kind.title))
    samples = Samples("", plugs.depth, plugs.depth, Table(tuple(columns)))
    return [
        marks.Points(
            key=("samples", "", each.name), title=each.title, source=look.well.id, column=each, samples=samples
        )
        for each in columns
    ]
