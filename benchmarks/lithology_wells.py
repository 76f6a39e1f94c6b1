"""The wells that the lithology learners are tuned and measured on."""

from dataclasses import replace
from functools import cache

import numpy as np
from scipy.ndimage import gaussian_filter1d as smooth

import fracstudio as fs
from benchmarks.common import data
from fracstudio.analyses.importing.rock_codes import settle
from fracstudio.formats.interpret.rock_codes import code_meanings
from fracstudio.formats.reading import read_logs
from fracstudio.formats.sheet import Imported
from fracstudio.model.logs import Curve
from fracstudio.model.project import Project
from fracstudio.model.well import Well

PAPER = ("Tai23", "Tai108", "Tai121", "Wei2-8-17", "Wei2-24-25", "Wei2-27-27")
FORCE = ("25_8-7", "31_2-9", "31_6-8", "32_2-1")


def with_codes_settled(project: Project) -> Project:
    """For a project that was put together from wells, and not imported: each ambiguous code as an import proposes."""
    codes = code_meanings(project.wells, {})
    return replace(project, classes=settle(project.classes, Imported(codes=codes))[0])


@cache
def daqing() -> dict[str, Well]:
    return {path.stem: read_logs(path)[0] for path in sorted(data("logs/daqing").glob("*.csv"))}


def paper_wells() -> list[Well]:
    return [daqing()[name] for name in PAPER]


def force_wells() -> list[Well]:
    return [read_logs(data(f"logs/force2020/{name}.las"))[0] for name in FORCE]


@cache
def force_field() -> Project:
    """The nine wells with their zones. The start from other wells was chosen on the first five."""
    files = [data(f"logs/force2020/{name}.las") for name in FORCE] + sorted(data("logs/force2020_more").glob("*.las"))
    return fs.import_files([*files, data("logs/force2020_more/groups.csv")])


@cache
def daqing_field() -> Project:
    return fs.import_files(sorted(data("logs/daqing").glob("*.csv")))


def synthetic_well(seed: int, samples: int = 4000) -> Well:
    """Six rocks in beds and formations, with drift, a useless curve, three curves alike and, for odd seeds, gaps."""
    rng = np.random.default_rng(seed)

    def shift(size: float) -> np.ndarray:
        return size * rng.normal(size=5)[[0, 1, 2, 3, 3, 3, 4]]

    rocks = np.array([shift(0.55) + 0.1 * rng.normal(size=7) for _ in range(6)])
    rocks[2] = rocks[:2].mean(axis=0)
    rocks[[3, 5]] *= 2.5
    codes, levels = [], []
    while len(codes) < samples:
        shares, formation = rng.dirichlet([1.5, 0.5, 0.4, 0.15, 0.1, 0.05]), shift(0.55)
        end = len(codes) + rng.integers(300, 1500)
        while len(codes) < end:
            rock = rng.choice(6, p=shares)
            thickness = int(rng.lognormal(np.log([24, 14, 12, 5, 20, 4][rock]), 1)) + 2
            codes += [rock] * thickness
            levels += [rocks[rock] + formation + shift(0.3)] * thickness
    logs = smooth(np.array(levels[:samples]), 1.5, axis=0) + np.linspace(-1, 1, samples)[:, None] * shift(0.7)
    for sigma, size in ((1.2, 0.3), (8, 0.9)):
        logs += size * smooth(rng.normal(size=logs.shape), sigma, axis=0)
    logs[:, 6] = 20 * smooth(rng.normal(size=samples), 200)
    if seed % 2:
        logs[: samples // 2, 1] = logs[samples // 3 :, 4] = np.nan
    depth, families = 1000 + 0.15 * np.arange(samples), ("gr", "sonic", "neutron", "density", "pe", "shear", "sp")
    curves = [
        Curve(key.upper(), log.copy(), family=key, depth=depth) for key, log in zip(families, logs.T, strict=True)
    ]
    labels = Curve("LITHO", np.array(list("ABCDEF"), object)[codes[:samples]], family="lithology", depth=depth)
    return Well(f"Synthetic {seed}", curves=(*curves, labels))


def synthetic_field(seed: int, hardness: float, wells: int = 3, flicker: float = 0) -> Project:
    """Wells in the same rocks. At hardness 0 the logs tell nearly all of them apart, and at 1 about half.

    Fields differ in their rocks, beds and curves, and in why they are hard: the rocks overlap on the logs, or the
    description names beds by what no log sees. With `flicker`, that share of the samples is also named at random,
    which no number of answers can mend.
    """
    rng = np.random.default_rng(seed)
    count, curves = round(rng.uniform(3, 7) + 2 * hardness), rng.integers(4, 8)
    samples = rng.choice([600, 1200, 2500, 5000])
    bed = rng.uniform(4, 16) * max(samples / 2000, 1) / (1 + 3 * hardness**2)
    unseen = hardness * rng.choice([0, 0.2, 0.45])
    rocks = rng.normal(size=(count, curves)) / np.sqrt(curves)
    scatter = 0.12 + hardness * (0.62 - unseen)
    usual = rng.dirichlet(np.full(count, 0.7 + 6 * hardness**2))
    drift, between_wells, between_beds = rng.uniform(0, 1.2, 3)
    sameness = rng.choice([3, 8, 40])

    def well(number: int) -> Well:
        looks, named, levels = list[int](), list[int](), []
        while len(looks) < samples:
            shares, formation = rng.dirichlet(0.05 + sameness * usual), drift * rng.normal(size=curves)
            for rock in rng.choice(count, rng.integers(15, 60), p=shares):
                thickness = int(rng.lognormal(np.log(bed), 0.8)) + 2
                looks += [rock] * thickness
                named += [rng.choice(count, p=usual) if rng.random() < unseen else rock] * thickness
                levels += [formation + between_beds * rng.normal(size=curves)] * thickness
        noise = np.array(levels[:samples]) + rng.normal(size=(samples, curves)) * (2 - between_beds)
        noise += between_wells * rng.normal(size=curves)
        codes = np.array(named[:samples])
        codes = np.where(rng.random(samples) < flicker, rng.permutation(codes), codes)
        return _lettered(number, smooth(rocks[looks[:samples]] + scatter * noise, 1.2, axis=0), codes)

    return Project(tuple(map(well, range(wells))))


def graded_field(seed: int, wells: int = 3) -> Project:
    """Hard rock of another kind: seven to nine facies in cycles, each grading into the next, as on a carbonate ramp."""
    rng = np.random.default_rng(seed)
    count, samples = rng.integers(7, 10), rng.choice([500, 1000, 2000])
    responses, blur = rng.normal(size=(3, 5)), rng.uniform(0.15, 0.35)

    def wander(sigma: float, *shape: int) -> np.ndarray:
        values = smooth(rng.normal(size=(samples, *shape)), sigma, axis=0)
        return values / values.std()

    def well(number: int) -> Well:
        water_depth = wander(12) + 0.4 * wander(3)
        judged = water_depth + blur * wander(6)
        codes = np.digitize(judged, np.quantile(judged, np.arange(1, count) / count))
        logs = np.c_[water_depth, np.sin(2 * water_depth), 0.5 * wander(10)] @ responses + 0.5 * wander(2, 5)
        return _lettered(number, logs + 0.2 * rng.normal(size=5), codes)

    return Project(tuple(map(well, range(wells))))


@cache
def zoned_field(name: str) -> Project:
    """Twelve wells with their zones as the classes: real logs, and labels of a kind that nothing was developed on."""
    field = fs.import_files([data(f"logs/{name}/logs.csv"), data(f"logs/{name}/tops.csv")])

    def labelled(well: Well) -> Well:
        labels = np.full(len(well.depth), "", object)
        for span in field.zones_of(well):
            labels[(well.depth >= span.top) & (well.depth < span.base)] = span.zone.name
        return Well(well.name, curves=(*well.curves, Curve("LITHO", labels, family="lithology", depth=well.depth)))

    return Project(tuple(map(labelled, field.wells[:12])))


@cache
def flow_unit_field() -> Project:
    """COSTA's carbonates in six equal classes of the cores' flow zone indicator: real rock that logs hardly tell."""
    field = fs.import_files(sorted(data("logs/costa_core").glob("*.las")))

    def indicator(well: Well) -> np.ndarray:
        porosity, permeability = (well.curve(name).at(well.depth).values for name in ("CORE_POR", "CORE_PERM"))
        porosity = np.where((porosity > 0) & (permeability > 0), porosity, np.nan)
        return np.sqrt(permeability / porosity) * (1 - porosity) / porosity

    limits = np.nanquantile(np.hstack([indicator(well) for well in field.wells]), np.arange(1, 6) / 6)

    def labelled(well: Well) -> Well:
        cored = np.isfinite(indicator(well))
        labels = np.where(cored, np.array(list("ABCDEF"), object)[np.digitize(indicator(well), limits)], "")
        logs = [curve for curve in well.curves if curve.name in ("GR", "RHOB", "NPHI", "DT", "RT")]
        return replace(well, curves=(*logs, Curve("LITHO", labels, family="lithology", depth=well.depth)))

    return Project(tuple(map(labelled, field.wells)))


def _lettered(number: int, logs: np.ndarray, codes: np.ndarray) -> Well:
    depth, labels = 1000 + 0.15 * np.arange(len(logs)), np.array(list("ABCDEFGHI"), object)[codes]
    curves = [Curve(f"LOG{place}", log.copy(), depth=depth) for place, log in enumerate(logs.T)]
    return Well(f"S{number}", curves=(*curves, Curve("LITHO", labels, family="lithology", depth=depth)))
