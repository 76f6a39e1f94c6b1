"""The quick look with no settings, beside the operators' answers, core and the geologists' rock types.

python -m benchmarks.petrophysics [overlap | porosity | force | sonic | demo | speed]
"""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
from scipy.optimize import nnls

import fracstudio as fs
from benchmarks.common import data, print_table, seconds
from fracstudio.algorithms.petrophysics.solver import solve_volumes
from fracstudio.analyses.petrophysics.analysis import ANALYSIS
from fracstudio.analyses.petrophysics.parameters import with_parameters
from fracstudio.demo.field import SEED
from fracstudio.demo.rocks import regional_beds
from fracstudio.demo.wells import logged_curves, vertical_section
from fracstudio.model.intervals import sample_thickness
from fracstudio.model.project import Project
from fracstudio.model.well import Well
from fracstudio.model.zones import Top

RAW = {"GR", "RHOB", "NPHI", "RT", "RDEP", "DT", "DTC", "PEF", "CALI", "BS", "DRHO"}
FIELDS = {
    "Volve": ("volve_field", "volve_19a_core"),
    "COSTA": ("costa_core",),
    "FORCE": ("force2020", "force2020_more"),
}
DEVELOPED_ON = {"15/9-F-11", "15/9-F-12", "15-9-19-A", "HW-3", "HW-4", "HW-5", "HW-10", "HW-24"}
DEVELOPED_ON |= {"16/2-16", "25/11-15", "31/2-1", "33/9-1"}
"""The other wells were held back. docs/benchmarks.md says what was changed after their first measurement."""
SEALS = (65000, 80000, 90000, 99000, 86000, 88000)
"""FORCE's codes for shale, marl, coal, tuff, anhydrite and halite."""
SIMPLE = {"shale": "linear", "porosity": "density, then sonic", "matrix": "sandstone", "end_points": "well"}
SIMPLE |= {"rw_from": "well", "bad_hole": False}
"""The usual quick look of a notebook, to compare with."""
Pair = tuple[Well, Well]


@cache
def wells_of(field: str) -> tuple[Well, ...]:
    return fs.import_files(
        [path for name in FIELDS[field] for path in sorted(data(f"logs/{name}").glob("*.las"))]
    ).wells


def raw(well: Well) -> Well:
    return replace(well, curves=tuple(curve for curve in well.curves if curve.name in RAW))


def evaluated(wells: Iterable[Well], **chosen: object) -> list[Pair]:
    """Each well as its file has it, and as the quick look finds it from the raw logs of all."""
    wells = list(wells)
    project = Project(tuple(map(raw, wells))).with_choices("petrophysics", chosen)
    return list(zip(wells, fs.run(project, "petrophysics").wells, strict=True))


def given(well: Well, family: str) -> np.ndarray:
    curve = well.preferred_curve(family)
    return curve.at(well.depth).values if curve else np.full(len(well.depth), np.nan)


def pay_of(well: Well) -> np.ndarray:
    """The thickness of pay at each sample."""
    return sample_thickness(well.depth) * ((well.curve("NET_PAY").values == 1) & (well.curve("PHI_QL").values >= 0.08))


def groups(pairs: list[Pair]) -> Iterator[list[Pair]]:
    """All wells, those that the method was developed on, and the others."""
    yield pairs
    for seen in (True, False):
        yield [pair for pair in pairs if (pair[0].name.split()[0] in DEVELOPED_ON) == seen]


def overlap_of(pairs: list[Pair]) -> float:
    both = either = 0.0
    for well, ours in pairs:
        theirs = (given(well, "porosity") >= 0.08) & (given(well, "sw") <= 0.5) & ~(given(well, "vsh") > 0.4)
        thickness, is_pay = sample_thickness(well.depth), pay_of(ours) > 0
        both, either = both + thickness[theirs & is_pay].sum(), either + thickness[theirs | is_pay].sum()
    return both / either


def share_in_seals(pairs: list[Pair]) -> float:
    """Of the pay in rock that the interpreters have named."""
    rock = np.concatenate([given(well, "lithology") for well, _ in pairs])
    pay = np.concatenate([pay_of(ours) for _, ours in pairs])
    return pay[np.isin(rock, SEALS)].sum() / pay[np.isfinite(rock)].sum()


def error_in_median_well(pairs: list[Pair]) -> float:
    errors = [np.abs(100 * ours.curve("PHI_QL").values - given(well, "core_porosity")) for well, ours in pairs]
    return float(np.median([np.nanmean(error) for error in errors]))


def error_at_plugs(well: Well, name: str) -> float:
    plugs = pd.read_csv(data("logs/volve_19a_core/15_9-19A-CORE.csv")).dropna(subset="CPOR")
    return float(np.nanmean(np.abs(100 * well.curve(name).at(plugs["DEPTH"].to_numpy()).values - plugs["CPOR"])))


def overlap() -> None:
    print_table(
        ["Overlap", "all wells", "developed on", "held back", "simple methods, all wells"],
        (
            [field, *(f"{overlap_of(each):.2f}" for each in (*groups(evaluated(wells)), evaluated(wells, **SIMPLE)))]
            for field, wells in ((field, wells_of(field)) for field in ("Volve", "COSTA"))
        ),
    )


def porosity() -> None:
    costa = [*groups(evaluated(wells_of("COSTA"))), evaluated(wells_of("COSTA"), **SIMPLE)]
    print_table(
        ["Error, p.u.", "all wells", "developed on", "held back", "simple methods, all wells"],
        [["COSTA, median well", *(f"{error_in_median_well(each):.2f}" for each in costa)]],
    )
    cored = [well for well in wells_of("Volve") if "19" in well.name]
    ours, simple = evaluated(cored)[0][1], evaluated(cored, **SIMPLE)[0][1]
    errors = error_at_plugs(ours, "PHI_QL"), error_at_plugs(simple, "PHI_QL"), error_at_plugs(cored[0], "PHIF")
    print_table(["Error, p.u.", "ours", "simple methods", "operator"], [["Volve plugs", *(f"{e:.2f}" for e in errors)]])


def force() -> None:
    wells = wells_of("FORCE")
    alone, simple = ([evaluated([well], **chosen)[0] for well in wells] for chosen in ({}, SIMPLE))
    together = evaluated(wells)
    print_table(
        ["Pay in seals", "all wells", "developed on", "held back", "simple methods, all wells"],
        (
            [name, *(f"{share_in_seals(each):.1%}" for each in (*groups(pairs), simple))]
            for name, pairs in (("Each well alone", alone), ("In one project", together))
        ),
    )
    print_table(
        ["Pay, m", "alone", "in one project", "simple methods"],
        (
            [pairs[0][0].name, *(f"{pay_of(ours).sum():.1f}" for _, ours in pairs)]
            for pairs in zip(alone, together, simple, strict=True)
        ),
    )


def sonic() -> None:
    """Each well alone with its density, neutron and PE removed, beside what all its logs give."""
    rows = []
    for field in ("FORCE", "Volve"):
        found = np.zeros(4)
        for well in filter(lambda well: well.preferred_curve("sonic"), wells_of(field)):
            kept = tuple(curve for curve in well.curves if curve.family not in ("density", "neutron", "pe", "drho"))
            ((_, full),), ((_, alone),) = evaluated([well]), evaluated([replace(well, curves=kept)])
            by_all, by_sonic = (each.curve("NET_PAY").values for each in (full, alone))
            pay, rest = pay_of(alone), pay_of(full)
            found += [
                each.sum()
                for each in (pay[by_all == 1], pay[by_all == 0], rest[by_sonic == 0], rest[np.isnan(by_sonic)])
            ]
        rows.append([field, *(f"{each:.0f}" for each in found)])
    print_table(["Sonic alone, m", "pay found", "false pay", "pay missed", "pay unknown"], rows)


def demo() -> None:
    """Twelve synthetic wells through the demo's beds, beside the rock that their logs were made from."""
    rng = np.random.default_rng(SEED)
    beds = regional_beds(rng)
    sections = [vertical_section(rng, beds) for _ in range(12)]
    wells = [Well(f"W{n}", curves=logged_curves(rng, each.rock, each.depth)) for n, each in enumerate(sections)]
    clay, pores, water = np.hstack([(s.rock.clay, s.rock.porosity, s.rock.saturation) for s in sections])
    is_pay, rows = (clay <= 0.4) & (pores >= 0.05) & (water <= 0.5), []
    for name, chosen in (("Default", {}), ("Simandoux, effective", {"saturation": "simandoux", "effective": True})):
        done = fs.run(Project(tuple(wells)).with_choices("petrophysics", chosen), "petrophysics").wells
        flag, phi, sw = np.hstack([[w.curve(key).values for key in ("NET_PAY", "PHI_QL", "SW_QL")] for w in done])
        oil = np.nansum((phi * (1 - sw))[is_pay]) / (pores * (1 - water))[is_pay].sum()
        shares = (flag[is_pay] == 1).mean(), (flag[~is_pay] == 1).sum() / is_pay.sum(), oil
        rows.append([name, *(f"{share:.0%}" for share in shares)])
    print_table(["Of the true pay", "found", "false", "its oil"], rows)


def long_well(number: int) -> Well:
    """20,000 samples in ten zones: a real well's logs repeated, each time from another depth."""
    well, depth = (
        raw(next(each for each in wells_of("FORCE") if "16/2-16" in each.name)),
        500 + 0.15 * np.arange(20_000),
    )
    logs = (replace(c, depth=depth, values=np.resize(c.values[4000 + number :], len(depth))) for c in well.curves)
    return Well(f"W{number}", curves=tuple(logs), tops=tuple(Top(f"Z{zone}", 500 + 300 * zone) for zone in range(10)))


def speed() -> None:
    """The solver is timed on a real well's density, neutron, sonic and U, for five components."""
    well = long_well(0)
    density, neutron, sonic, pe = (well.curve(name).values for name in ("RHOB", "NPHI", "DTC", "PEF"))
    readings = np.column_stack([density, neutron, sonic, pe * density])
    readings = np.resize(readings[np.isfinite(readings).all(1)], (20_000, 4))
    minerals = [[2.65, -0.05, 55.5, 4.8], [2.71, 0, 47.6, 13.8], [2.87, 0.05, 43.5, 9], [2.68, 0.25, 80, 9.1]]
    responses, errors = np.array([*minerals, [1, 1, 189, 0.4]]).T, np.array([0.025, 0.02, 7, 1.5])
    # For nnls the sum of 1 is one more equation, with a large weight.
    matrix = np.vstack([responses / errors[:, None], np.full(5, 1e4)])
    sides = np.column_stack([readings / errors, np.full(len(readings), 1e4)])
    ours = seconds(lambda: solve_volumes(responses, readings, errors), 10)
    theirs = seconds(lambda: [nnls(matrix, side) for side in sides], 3)

    project, done = Project(tuple(map(long_well, range(100)))), []
    field = seconds(lambda: done.append(fs.run(project, "petrophysics")))

    def drag() -> None:
        first = done[0].wells[0]
        picked = with_parameters(done[0], first, done[0].zones_of(first)[4].zone, {"gr_clean": 30.0})
        ANALYSIS.apply(picked, [ANALYSIS.again(picked, picked.wells[0])])

    print_table(
        ["", "seconds"],
        [
            ["Solver, 20,000 samples", ours],
            [f"scipy.optimize.nnls, a sample at a time ({theirs / ours:.0f} times as long)", theirs],
            ["100 wells of 20,000 samples", field],
            ["One of them again, after a pick", seconds(drag, 5)],
        ],
    )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (overlap, porosity, force, sonic, demo, speed)}
    for name in sys.argv[1:] or parts:
        parts[name]()
