"""The solid rock of one well: its shale, its minerals and its porosity. None of it depends on another well."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from fracstudio.algorithms.petrophysics import mixture, neutron, shale, simple
from fracstudio.algorithms.petrophysics.mixture import CLAY, GAS, WATER
from fracstudio.algorithms.petrophysics.quality import LEAST_GAS_RESISTIVITY, samples_in
from fracstudio.algorithms.petrophysics.windows import percentile, running_mean
from fracstudio.analyses.petrophysics import equations
from fracstudio.analyses.petrophysics.logs import WellLogs
from fracstudio.analyses.petrophysics.minerals import Mineral
from fracstudio.analyses.petrophysics.parameters import MATRICES, ZoneParameters

COMPACTED_SHALE = 100.0
"""In us/ft. Beside slower shale, the sonic's excess is divided by Hilchie's factor of compaction."""
HARD_SHALE = 90.0
"""In us/ft. Beside slower shale, the sonic follows the rock's cement and clay as much as its pores."""
DENSEST_SANDSTONE, HIGHEST_CARBONATE_VSH, HIGHEST_RESERVOIR_VSH = 2.67, 0.15, 0.4
GR_OF_CARBONATE = (12.0, 30.0)
"""In API. Below the first, rock is expected to be limestone; above the second, the gamma ray says nothing."""
LEAST_GAS = 0.05
MATRIX_STEP = 0.6
"""In metres."""
EXCHANGE_CAPACITY = 0.1
"""In meq/g of shale, for Qv: that of a shale which is half illite."""
SHALE_LOGS = {"shale_density": "density", "shale_slowness": "sonic", "shale_neutron": "neutron"}
SHALE_LOGS |= {"shale_resistivity": "deep"}
_OF_MODEL = ("matrix", "matrix_density", "matrix_slowness", "fluid_density", "fluid_slowness")


class Rock(WellLogs):
    def parameter(self, name: str) -> np.ndarray:
        """A number at every depth: the typed one, or else what the logs give."""
        if name == "temperature":
            return self._temperature
        if name not in self._parameters:
            values = self.typed(name)
            if np.isnan(values).any():
                values = np.where(np.isnan(values), self._automatic(name), values)
            self._parameters[name] = values
        return self._parameters[name]

    @cached_property
    def gr_index(self) -> np.ndarray:
        return simple.shale_index(self.log("gr"), *self._gr_end_points)

    @cached_property
    def checked_vsh(self) -> np.ndarray:
        most = shale.by_resistivity(self.gr_index, self.log("deep"), self.stretches, self.fewest)
        checked = shale.checked_volume(self.gr_index, self._of_shale, self._shale_separation, most)
        is_light_shale = shale.is_source_rock(self._of_shale) | shale.is_soft_mud(self._of_shale)
        return np.where(is_light_shale, np.fmax(self.gr_index, checked), checked)

    @cached_property
    def vsh(self) -> np.ndarray:
        return self.by_method("shale", lambda key: equations.SHALE_VOLUME[key].solve(self))

    @cached_property
    def porosity(self) -> np.ndarray:
        """More than any rock has is unknown, not the most that a rock can have."""
        apparent, of_shale = self._apparent_porosity
        shale_volume = np.nan_to_num(self.vsh) * self.typed("effective")
        porosity = simple.effective_porosity(apparent, shale_volume, np.nan_to_num(of_shale))
        too_high = porosity > simple.MOST_POROSITY
        if too_high.any():
            # A simple method overstates a gas sand, whose readings are sound all the same.
            is_gas = (self.solved[0][:, GAS] > LEAST_GAS) & (self.model_porosity <= simple.MOST_POROSITY)
            is_gas &= self.log("deep") > LEAST_GAS_RESISTIVITY
            porosity = np.where(too_high, np.where(is_gas, simple.MOST_POROSITY, np.nan), porosity)
        return np.where(self.is_bed, 0.0, porosity)

    @cached_property
    def total_porosity(self) -> np.ndarray:
        """With the shale's own, even where `porosity` is corrected for that."""
        is_corrected = self.where("effective", True) & np.isfinite(self.porosity) & ~self.is_bed
        return np.where(is_corrected, self._apparent_porosity[0].clip(0, simple.MOST_POROSITY), self.porosity)

    @cached_property
    def _apparent_porosity(self) -> np.ndarray:
        return self.by_method("porosity", lambda key: np.array(equations.POROSITY[key].solve(self)))

    @cached_property
    def has_rough_porosity(self) -> np.ndarray:
        """Where the model has only a sonic for its porosity, in rock too soft for Wyllie's line to hold well."""
        is_alone = np.isnan(self.log("density")) & np.isfinite(self.log("sonic")) & self.where("porosity", "minerals")
        if not is_alone.any():
            return np.asarray(is_alone)
        return np.asarray(is_alone & self.where("bad_hole", True) & (self.parameter("shale_slowness") > HARD_SHALE))

    def on_matrix(self, values: np.ndarray) -> np.ndarray:
        """A neutron on the limestone scale, converted to the rock's own matrix."""

        def convert(matrix: str) -> np.ndarray:
            if matrix != "automatic":
                return neutron.from_limestone(values, matrix)
            scales = {each.grain: key for key, each in MATRICES.items()}
            on_each = [neutron.from_limestone(values, scales.get(grain.key, "limestone")) for grain in self.grains]
            return np.asarray((self.nearby_shares.T * on_each).sum(0))

        return self.by_method("matrix", convert)

    # The mineral model.

    @cached_property
    def grains(self) -> list[Mineral]:
        return self.of_role("grain")

    @cached_property
    def components(self) -> list[Mineral]:
        return [*self.grains, *self.of_role("clay"), *self.of_role("water"), *self.of_role("hydrocarbon")]

    @property
    def tells_grains(self) -> bool:
        """Whether the well has the logs to tell one matrix from another."""
        return "density" in self.logs and bool(self.logs.keys() & {"neutron", "pe"})

    @cached_property
    def nearby_shares(self) -> np.ndarray:
        """The share of each kind of grain in the clean rock around each depth."""
        expected, logs = self._expected_shares, self.usable
        telling = np.isfinite(logs["density"]) & (np.isfinite(logs["neutron"]) | np.isfinite(logs["pe"]))
        if not telling.any():
            return expected
        # An average over many metres needs only some of the samples.
        every = max(round(MATRIX_STEP / self.step), 1)
        some = self._mixture.take(np.arange(0, len(telling), every))
        responses = self._responses(ZoneParameters())
        first = mixture.solve(responses, some, expected[::every], mixture.UNKNOWN_GRAINS, self._carbonates)
        shares = mixture.nearby_shares(first, telling[::every], every * self.step)
        return np.repeat(np.where(np.isnan(shares), expected[::every], shares), every, axis=0)[: len(telling)]

    @cached_property
    def solved(self) -> tuple[np.ndarray, np.ndarray]:
        """The volume of each of the `components`, and what that mixture reads of `mixture.LOGS`."""
        volumes = np.full((len(self.zone_at), len(self.components)), np.nan)
        read = np.full((len(self.zone_at), len(mixture.LOGS)), np.nan)
        has_logs = np.isfinite(self.log("density")) | np.isfinite(self.log("sonic"))
        keys = [tuple(getattr(zone, name) for name in _OF_MODEL) for zone in self.chosen]
        for key, zone in dict(zip(keys, self.chosen, strict=True)).items():
            rows = np.flatnonzero(self.by_zone(np.array([each == key for each in keys])) & has_logs)
            shares = np.array([zone.matrix in MATRICES and MATRICES[zone.matrix].grain == g.key for g in self.grains])
            spread = mixture.CHOSEN_GRAINS if shares.any() else mixture.NEARBY_GRAINS
            responses = self._responses(zone)
            expected = shares if shares.any() else self.nearby_shares[rows]
            carbonates = self._carbonates & ~shares.any()  # A chosen matrix is not doubted.
            solved = mixture.solve(responses, self._mixture.take(rows), expected, spread, carbonates)
            volumes[rows], read[rows] = solved, solved @ responses
        return volumes, read

    @cached_property
    def model_porosity(self) -> np.ndarray:
        return np.asarray(self.solved[0][:, WATER:].sum(1))

    def reconstructed(self) -> dict[str, np.ndarray]:
        """By role, what the logs would read in the model's rock."""
        density, on_limestone, sonic, cross_section = self.solved[1].T
        on_limestone = on_limestone + self._clay_excess
        logs = {
            "density": density,
            "neutron": self.by_method(
                "neutron_matrix", lambda choice: neutron.from_limestone(on_limestone, self.neutron_matrix(choice))
            ),
            "sonic": self._slowest_grain + (sonic - self._slowest_grain) * self._compaction,
            "pe": cross_section / density,
        }
        return {role: values for role, values in logs.items() if np.isfinite(self.log(role)).any()}

    def _responses(self, zone: ZoneParameters) -> np.ndarray:
        density, by_neutron, sonic, pe = np.array([[getattr(c, log) for c in self.components] for log in mixture.LOGS])
        for values, of_matrix, of_fluid in (
            (density, zone.matrix_density, zone.fluid_density),
            (sonic, zone.matrix_slowness, zone.fluid_slowness),
        ):
            values[:CLAY], values[WATER] = of_matrix or values[:CLAY], of_fluid or values[WATER]
        return mixture.linear(density, by_neutron, sonic, pe)

    @cached_property
    def _mixture(self) -> mixture.Mixture:
        logs = self.usable
        sonic = self._slowest_grain + (logs["sonic"] - self._slowest_grain) / self._compaction
        readings = mixture.linear(logs["density"], logs["neutron"] - self._clay_excess, sonic, logs["pe"])
        solids = 1 - np.nan_to_num(mixture.first_porosity(logs))
        clay, carbonates = np.nan_to_num(self.vsh) * solids, mixture.expected_carbonates(self._of_shale)
        return mixture.Mixture(readings, clay, mixture.expected_gas(logs), solids, carbonates)

    @cached_property
    def _carbonates(self) -> np.ndarray:
        return np.array([[each.key == key for each in self.components] for key in ("calcite", "dolomite")])

    @cached_property
    def _expected_shares(self) -> np.ndarray:
        """Before the porosity logs are read. Sandstone is seldom as dense as limestone, or as free of gamma rays."""
        usual = np.array([grain.expected for grain in self.grains]) + 1e-9
        sandstone, limestone = (self._shares_of(key, usual) for key in ("sandstone", "limestone"))
        gr = self._of_shale["gr"]
        lime = np.nan_to_num(1 - simple.shale_index(gr, *GR_OF_CARBONATE))
        if not self.tells_grains:
            usual = sandstone
            if percentile(self.log("density")[self.vsh < HIGHEST_CARBONATE_VSH], 90) > DENSEST_SANDSTONE:
                of_reservoir = np.where(self.vsh < HIGHEST_RESERVOIR_VSH, gr, np.nan)
                nearby = running_mean(of_reservoir, samples_in(mixture.MATRIX_WINDOW, self.step))
                lime = np.where(nearby > mixture.HIGHEST_CARBONATE_GR, lime, 1.0)
        return np.asarray(lime[:, None] * limestone + (1 - lime[:, None]) * usual / usual.sum())

    def _shares_of(self, matrix: str, otherwise: np.ndarray) -> np.ndarray:
        shares = np.array([grain.key == MATRICES[matrix].grain for grain in self.grains], float)
        return shares if shares.any() else otherwise / otherwise.sum()

    @cached_property
    def _clay_excess(self) -> np.ndarray:
        """What the clay adds to the neutron beyond its usual response, since clay differs from shale to shale."""
        clay, porosity = self.components[CLAY], np.nan_to_num(mixture.first_porosity(self.usable))
        usual = clay.neutron - simple.apparent_porosity(clay.density, shale.LIMESTONE_DENSITY, 1.0)
        return np.asarray(np.nan_to_num(self.vsh) * (self._shale_separation - usual * (1 - porosity)))

    @property
    def _slowest_grain(self) -> float:
        return max(grain.sonic for grain in self.grains)

    @cached_property
    def _compaction(self) -> np.ndarray:
        return np.asarray(np.fmax(self.parameter("shale_slowness") / COMPACTED_SHALE, 1))

    # Parameters from the logs.

    @cached_property
    def _parameters(self) -> dict[str, np.ndarray]:
        return {}

    @cached_property
    def _temperature(self) -> np.ndarray:
        return self.typed("surface_temperature") + self.typed("gradient") * np.maximum(self.vertical, 0) / 1000

    def _automatic(self, name: str) -> np.ndarray | float:
        """NaN for what the logs do not give."""
        place, _, quantity = name.partition("_")
        log = "sonic" if quantity == "slowness" else quantity
        if name in SHALE_LOGS:
            return self._in_shale(SHALE_LOGS[name])
        if name in ("gr_clean", "gr_shale"):
            return self._gr_end_points[name == "gr_shale"]
        if place == "fluid":
            return float(getattr(self.components[WATER], log))
        if place == "matrix":
            of_grains = np.array([getattr(grain, log) for grain in self.grains])
            return self.by_method(
                "matrix",
                lambda key: getattr(MATRICES[key], quantity) if key in MATRICES else self.nearby_shares @ of_grains,
            )
        if name == "qv":
            grams_a_pore = self.components[CLAY].density * (1 - self.porosity) / np.maximum(self.porosity, 0.01)
            return np.asarray(EXCHANGE_CAPACITY * np.nan_to_num(self.vsh) * grams_a_pore)
        return np.nan

    def _in_shale(self, role: str) -> np.ndarray:
        values = np.where(self.vsh >= shale.LEAST_VSH_OF_PURE_SHALE, self.log(role), np.nan)
        of_well, stretches = percentile(values, 50), self.stretches
        nearby = stretches.filled(stretches.percentile(values, 50, shale.REACH, self.fewest), of_well)
        return np.where(self.where("end_points", "well"), of_well, stretches.by_sample(nearby))

    @cached_property
    def _of_shale(self) -> dict[str, np.ndarray]:
        """The logs, with the gamma ray only where its level means something."""
        return self.usable if self.gr_is_api else self.usable | {"gr": np.full(len(self.zone_at), np.nan)}

    @cached_property
    def _shale_separation(self) -> np.ndarray:
        found = self.stretches.by_sample(shale.shale_separation(self._of_shale, self.stretches, self.fewest))
        typed = shale.separation({"neutron": self.typed("shale_neutron"), "density": self.typed("shale_density")})
        return np.where(typed > shale.MOST_CLEAN_SEPARATION, typed, found)

    @cached_property
    def _gr_end_points(self) -> tuple[np.ndarray, np.ndarray]:
        """The typed ones where there are any. An automatic one keeps clear of the other."""
        is_api, by_well = self.gr_is_api, self.where("end_points", "well")
        of_well = shale.end_points_of_well(self.log("gr"), is_api)
        nearby = shale.end_points(self.usable, is_api, self.stretches, self.fewest)
        clean, top = (np.where(by_well, of_well[end], self.stretches.by_sample(nearby[end])) for end in (0, 1))
        least_span = shale.LEAST_GR_SPAN if is_api else 1e-6
        typed_clean, typed_top = self.typed("gr_clean"), self.typed("gr_shale")
        clean = np.where(clean >= typed_top, typed_top - least_span, clean)
        clean = np.where(np.isnan(typed_clean), clean, typed_clean)
        return clean, np.where(np.isnan(typed_top), np.maximum(top, clean + least_span), typed_top)
