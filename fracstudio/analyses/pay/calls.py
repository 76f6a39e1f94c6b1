"""The call on each layer of a well: cut-offs first, then its test if it has one, then the model."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from fracstudio.analyses.pay.labels import among, as_cells, by_name, results_of
from fracstudio.analyses.pay.layers import Layers
from fracstudio.analyses.pay.net_rock import NetRock
from fracstudio.analyses.pay.picking import adds_up
from fracstudio.analyses.pay.sources import description
from fracstudio.analyses.petrophysics.described import is_seal
from fracstudio.analyses.petrophysics.summation import Hole, Slices
from fracstudio.messages import tr
from fracstudio.model.intervals import runs, thickness_between
from fracstudio.model.logs import Curve
from fracstudio.model.record import free_name
from fracstudio.model.results import Flags, LegendEntry
from fracstudio.model.table import Column, Table

if TYPE_CHECKING:
    from fracstudio.analyses.pay.model import PayModel

LEGEND = (
    LegendEntry(tr("not pay"), "#56a0d3"),
    LegendEntry(tr("pay"), "#009e73", bold=True),
    LegendEntry(tr("unclassified"), "#e69f00"),
    LegendEntry(tr("not reservoir"), "#9aa0a6"),
)
NOT_PAY, PAY, UNCLASSIFIED, NOT_RESERVOIR = range(len(LEGEND))
BARREN_RESULTS = ("dry", "干层", "shale", "tight", "thin")
"""Test results that say that a layer is no reservoir."""
LEAST_SEAL = 0.5
"""A layer is shale if a description gives seals this share of it."""
MEASURES = {"vsh": tr("Vsh"), "porosity": tr("Porosity"), "sw": tr("Sw")}
"""The families that every layer is measured by."""


class Calls:
    """Arrays with one entry a layer. Each rule overrules those before it, so the weakest comes first."""

    def __init__(self, rock: NetRock, layers: Layers, model: PayModel | None, most_gr: float | None) -> None:
        """With no model, the saturation cut-off stands in for it."""
        self.rock, self.layers, self.settings = rock, layers, rock.settings
        self.top, self.base = layers.intervals.top, layers.intervals.base
        self.vsh, self.porosity, self.sw = map(layers.of_family, MEASURES)
        self.uses_sw = not model or any(each.family in ("sw", "so") for each in model.features.attributes)
        self.attributes = Table()
        """What the model read."""
        self.flags, self.score = np.full(layers.count, NOT_PAY), np.full(layers.count, np.nan)
        self.label, self.reason = np.full(layers.count, "", dtype=object), np.full(layers.count, "", dtype=object)
        self.tested_pay, self.cut = np.zeros(layers.count, bool), np.zeros(layers.count, bool)
        self.is_logged = bool(rock.curves) and layers.has_depths
        self.by_samples = np.zeros(layers.count, bool)
        """The layers that are called by the flags of their samples, and not by their averages."""
        if model:
            self._by_model(model, most_gr)
        else:
            self._by_saturation()
            if self.is_logged and layers.count and not layers.has_own("sw"):
                self._by_flags()
        self._by_tests(model)
        self._by_cutoffs(model is not None)

    @property
    def is_pay(self) -> np.ndarray:
        return self.flags == PAY

    @property
    def is_unclassified(self) -> np.ndarray:
        return self.flags == UNCLASSIFIED

    @cached_property
    def hole(self) -> Hole:
        return Hole(self.rock.field, self.layers.well, self.layers.intervals)

    @cached_property
    def net(self) -> np.ndarray:
        """Each layer's thickness of pay: its samples' net pay, or their net reservoir if a test or model called it."""
        if not self.layers.count:
            return np.empty(0)
        pay, reservoir = self._samples.pay, self._samples.reservoir
        whole = self._thickness(reservoir == 1) + self._stands_in * self._thickness(np.isnan(reservoir))
        return np.where(self.is_pay, np.where(self.by_samples, self._thickness(pay == 1), whole), 0)

    @cached_property
    def slices(self) -> Slices:
        """The hole as the calls leave it, for layers that do not overlap. Averages fill in what the logs lack."""
        samples, rows = self._samples, self.layers.intervals.rows_at(self.hole.middles)

        def of_layer(values: np.ndarray, outside: float | bool) -> np.ndarray:
            return np.append(values, outside)[rows]

        flag = of_layer(self.flags, NOT_RESERVOIR)
        stands_in = np.isnan(samples.reservoir) & of_layer(self._stands_in, not self.is_logged)
        reservoir = np.where(stands_in, flag != NOT_RESERVOIR, samples.reservoir)
        is_flagged = of_layer(self.by_samples, False)
        # Outside the layers, and where the samples decide, a missing Sw leaves the answer open.
        known = np.where(is_flagged | ((rows < 0) & ~stands_in), samples.pay, reservoir)
        pay = np.select(
            [flag == PAY, flag == UNCLASSIFIED, (rows < 0) | is_flagged],
            [known, np.where(reservoir == 0, 0, np.nan), known * 0],
            0,
        )
        averages = self.porosity, self.sw, self.layers.of_family("permeability")
        filled = (
            np.where(np.isnan(log), of_layer(average, np.nan), log)
            for log, average in zip((samples.porosity, samples.sw, samples.permeability), averages, strict=True)
        )
        return Slices(reservoir, pay, *filled)

    @cached_property
    def table(self) -> Table:
        columns = [
            Column("pay", np.where(self.is_unclassified, np.nan, self.is_pay), title=tr("Pay")),
            Column("score", self.score.round(4), title=tr("Score")),
            Column("class", self.label, title=tr("Class")),
            Column("reason", self.reason, title=tr("Reason")),
        ]
        measures = [Column(name, getattr(self, name), "v/v", title=title) for name, title in MEASURES.items()]
        if self.layers.has_depths:
            measures.insert(0, Column("net", self.net, self.layers.well.depth_unit, title=tr("Net")))
        columns += [column for column in measures if column.count]
        for each in self.attributes.columns:
            columns.append(Column(free_name(each.name, (c.name for c in columns)), each.values, each.unit))
        return Table(tuple(columns))

    def as_flags(self) -> Flags:
        return Flags(
            "Pay",
            "pay",
            self.top,
            self.base,
            self.table,
            label_column="class",
            has_depths=self.layers.has_depths,
            title=tr("Pay"),
            flags=self.flags,
            legend=LEGEND,
            score=self.score,
            by_depth=self._by_depth(),
        )

    def _by_model(self, model: PayModel, most_gr: float | None) -> None:
        wanted = model.features.attributes
        self.attributes = Table(tuple(Column(each.name, self.layers.values(each), each.unit) for each in wanted))
        X = model.features(self.attributes)
        classes, score = model.classify(X)
        doubts = model.doubts(X)
        if most_gr is not None:
            doubts[self.layers.of_family("gr") > most_gr] = as_cells(tr("gamma ray above the tested range"))
        doubtful = doubts.astype(bool)
        self.score = np.where(doubtful, np.nan, score)
        self._call(~doubtful, _flags(model.calls_pay(score), classes), classes, tr("model"))
        self._call(doubtful, UNCLASSIFIED, tr("unclassified"), doubts)

    def _by_saturation(self) -> None:
        self.score, reason = 1 - self.sw, tr("saturation cut-off")
        limit = self._cutoff("sw")
        self._call(self.sw <= limit, PAY, tr("pay"), reason)
        self._call(self.sw > limit, NOT_PAY, tr("not pay"), reason)
        self._call(np.isnan(self.sw), UNCLASSIFIED, tr("unclassified"), tr("no saturation"))

    def _by_flags(self) -> None:
        """A layer is pay if most of its net reservoir is. A layer with none is left to its averages."""
        pay, reservoir = self._samples.pay, self._samples.reservoir
        paying, wet = self._thickness(pay == 1), self._thickness((reservoir == 1) & (pay == 0))
        self.by_samples = paying + wet > 0
        self._call(self.by_samples & (paying >= wet), PAY, tr("pay"), tr("saturation cut-off"))
        self._call(self.by_samples & (paying < wet), NOT_PAY, tr("not pay"), tr("saturation cut-off"))
        # The quick look leaves pay open where it cannot trust its Sw, and an average of that Sw is no better.
        is_open = ~self.by_samples & (self._thickness((reservoir == 1) & np.isnan(pay)) > 0)
        self._call(is_open & ~self.is_unclassified, UNCLASSIFIED, tr("unclassified"), tr("saturation in doubt"))

    def _by_tests(self, model: PayModel | None) -> None:
        tests = results_of(self.layers.intervals)
        flowed = among(tests, self.settings.positive).astype(float)
        if model:  # One from another field may know other words for the results.
            flowed = np.where(among(tests, model.classes), flowed, [by_name(test) for test in tests])
        self.tested_pay = flowed == 1
        is_tested = (tests != "") & np.isfinite(flowed)
        self.by_samples &= ~is_tested
        self._call(is_tested, _flags(self.tested_pay, tests), tests, tr("tested"))

    def _by_cutoffs(self, has_model: bool) -> None:
        is_thin = self.base - self.top < self.settings.thinnest(self.layers.well, has_model)
        averaged = ~self.by_samples
        for fails, label, reason in (
            (is_thin & self.layers.has_depths, tr("thin"), tr("thickness cut-off")),
            (averaged & (self.porosity < self._cutoff("porosity")), tr("tight"), tr("porosity cut-off")),
            (
                (averaged | bool(self.rock.lithology)) & (self._share_of_seal() >= LEAST_SEAL),
                tr("shale"),
                tr("lithology"),
            ),
            (averaged & (self.vsh > self._cutoff("vsh")), tr("shale"), tr("shale cut-off")),
        ):
            self._call(fails, NOT_RESERVOIR, label, reason)
            self.cut |= fails
        self.score = np.where(self.cut, 0.0, self.score)

    def _call(self, where: np.ndarray, flag: int | np.ndarray, label: str | np.ndarray, why: str | np.ndarray) -> None:
        self.flags = np.where(where, flag, self.flags)
        self.label = np.where(where, as_cells(label), self.label)
        self.reason = np.where(where, as_cells(why), self.reason)

    def _cutoff(self, key: str) -> np.ndarray:
        middles = (self.top + self.base) / 2 if self.layers.has_depths else np.full(self.layers.count, -np.inf)
        return self.rock.cutoff(key, middles)

    def _share_of_seal(self) -> np.ndarray:
        """How much of each layer is shale or the like: in the chosen lithology column, or as a geologist saw it."""
        well = self.layers.well
        # Along the logs, answers have been laid over the description.
        column = self.rock.lithology or (None if len(well.depth) else description(well))
        if column:
            beds = column.beds()
            top, base = (ends[is_seal(self.rock.field, beds.labels)] for ends in (beds.top, beds.base))
        else:
            top, base, _ = runs(well.depth, self.rock.is_described_seal, self.rock.is_described_seal)
        return thickness_between(top, base, self.top, self.base) / np.maximum(self.base - self.top, 1e-3)

    @cached_property
    def _samples(self) -> Slices:
        logs = *self.rock.flags, *map(self.rock.log, ("porosity", "sw", "permeability"))
        return Slices(*map(self.hole.sliced, logs))

    @cached_property
    def _stands_in(self) -> np.ndarray:
        """The layers whose call also holds where the logs cannot tell reservoir: tested ones, and unlogged ones."""
        is_unlogged = self._thickness(np.isfinite(self._samples.reservoir)) == 0
        return self.tested_pay | is_unlogged | ("porosity" not in self.rock.curves)

    def _thickness(self, where: np.ndarray) -> np.ndarray:
        return self.hole.thickness_in(self.layers.intervals, where)

    def _by_depth(self) -> Curve | None:
        depth = self.layers.well.depth
        if len(depth) < 2 or not adds_up(self.layers.intervals):
            return None
        slices = (np.searchsorted(self.hole.edges, depth, "right") - 1).clip(0, len(self.hole.middles) - 1)
        return Curve("Pay", self.slices.pay[slices], depth=depth)


def _flags(is_pay: np.ndarray, test_results: np.ndarray) -> np.ndarray:
    return np.select([is_pay, among(test_results, BARREN_RESULTS)], [PAY, NOT_RESERVOIR], NOT_PAY)
