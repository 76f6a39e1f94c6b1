from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import fracstudio as fs
from fracstudio.algorithms.correlation.questions import worth
from fracstudio.analyses.correlate import edits
from fracstudio.analyses.correlate.section import in_map_order
from fracstudio.analyses.freshness import changed_inputs
from fracstudio.cli.main import main
from fracstudio.kinds.items import converted
from fracstudio.kinds.proposals import pending
from fracstudio.model.frame import Frame
from fracstudio.model.logs import Curve
from fracstudio.model.path import WellPath
from fracstudio.model.results import Note
from fracstudio.model.zones import Top

NAMES = ("Alder", "Birch", "Cedar", "Dogwood", "Elm")
BEDS = (10, 22, 30, 41, 52)
"""The bed at whose top each lies."""
ROCK = np.random.default_rng(1).uniform((20, 0, 1), (140, 2, 6), (64, 3))
"""Each bed's gamma ray, logarithm of resistivity, and thickness."""


def drilled(number, inclination=0, without=slice(0)):
    """A synthetic well through the same beds, each a little thicker or thinner, with its true tops."""
    rng = np.random.default_rng(number)
    thickness = ROCK[:, 2] * rng.uniform(0.8, 1.2, len(ROCK))
    thickness[without] = 0
    east, north, elevation = *rng.uniform(0, 4000, 2), rng.uniform(50, 150)
    stations = np.arange(0, 3000, 100.0)
    path = WellPath.from_survey(stations, np.clip(stations / 10, 0, inclination), stations * 0)
    vertical = 1000 + east / 200 + elevation + np.r_[0, thickness.cumsum()]
    edges = np.interp(vertical, -path.xyz[:, 2], path.md)
    depth = np.arange(edges[0], edges[-1], 0.2)
    gamma, deep = ROCK[np.searchsorted(edges, depth, "right") - 1, :2].T + rng.normal(0, [[4], [0.05]], (2, len(depth)))
    curves = (
        Curve("GR", gamma, "API", family="gr", depth=depth),
        Curve("RT", 10**deep, "ohm.m", family="deep", depth=depth),
    )
    tops = tuple(
        Top(name, float(edges[bed]), "tops.csv") for name, bed in zip(NAMES, BEDS, strict=True) if thickness[bed]
    )
    frame = Frame("", east, north, "KB", elevation)
    return fs.Well(f"W-{number}", curves=curves, tops=tops, frame=frame, path=path if inclination else None)


PICKED = tuple(map(drilled, range(6)))


def carried(well, picked=PICKED, keep=()):
    project = fs.run(fs.Project((*picked, replace(well, tops=keep))), "correlate")
    return project, project.well(well.id)


def misses(well, truth):
    found = {each.name: each.depth for each in pending(well)}
    return np.array([abs(found.get(top.name, np.inf) - top.depth) for top in truth.tops])


def cut(well, top, base):
    def within(curve):
        return replace(curve, values=np.where((curve.depth > top) & (curve.depth < base), curve.values, np.nan))

    return replace(well, curves=tuple(map(within, well.curves)))


@pytest.mark.parametrize(
    "truth",
    [
        drilled(10),
        drilled(11, inclination=55),
        converted(drilled(12), "ft"),
        replace(drilled(13), frame=Frame()),
        replace(drilled(14), curves=drilled(14).curves[:1]),
    ],
    ids=["vertical", "deviated", "in feet", "no position", "gamma ray alone"],
)
def test_tops_are_found(truth):
    _, well = carried(truth)
    assert truth.to_metres(misses(well, truth)).max() < 1.5
    assert all(each.sure == (each.agreement >= 0.8) for each in pending(well))
    assert sum(each.sure for each in pending(well)) >= 4


def test_one_picked_well_gives_proposals_but_none_is_sure():
    truth = drilled(10)
    _, well = carried(truth, PICKED[:1])
    assert misses(well, truth).max() < 1.5
    assert not any(each.sure or each.agreement >= 0.8 for each in pending(well))
    assert well.outputs(Note)[0].warning


def test_tops_beyond_the_logs_or_in_a_gap_are_not_invented():
    truth = drilled(10)
    _, well = carried(cut(truth, truth.tops[0].depth + 15, truth.tops[-1].depth - 15))
    assert [each.name for each in pending(well)] == list(NAMES[1:-1])
    gap = [replace(c, values=np.where(abs(c.depth - truth.tops[2].depth) < 12, np.nan, c.values)) for c in truth.curves]
    assert "Cedar" not in [each.name for each in pending(carried(replace(truth, curves=tuple(gap)))[1])]


def test_a_top_at_which_all_logs_are_cut_is_found():
    *picked, truth = (cut(well, well.tops[0].depth - 0.1, np.inf) for well in (*PICKED, drilled(10)))
    assert misses(carried(truth, picked)[1], truth).max() < 1.5


def test_a_top_whose_beds_are_missing_is_not_sure():
    _, well = carried(drilled(10, without=slice(26, 35)))
    assert "Cedar" not in [each.name for each in pending(well) if each.sure]


@pytest.mark.parametrize("seed", range(3))
def test_nothing_is_sure_in_unrelated_rock(seed):
    well, rng = drilled(10), np.random.default_rng(seed)
    other = (replace(c, values=rng.choice(c.values, 99).repeat(18)[: len(c.depth)]) for c in well.curves)
    assert not any(each.sure for each in pending(carried(replace(well, curves=tuple(other)))[1]))


def test_a_pick_stays_and_the_proposals_keep_their_order_around_it():
    truth = drilled(10)
    odd = Top("BIRCH", truth.tops[2].depth + 6, edited=True)
    project, well = carried(truth, keep=(odd,))
    assert well.tops == (odd,)
    depths = {each.name: each.depth for each in pending(well)} | {"Birch": odd.depth}
    assert "Birch" not in [each.name for each in pending(well)]
    assert np.all(np.diff([depths[name] for name in NAMES if name in depths]) >= 0)
    assert not any(pending(project.well(each.id)) for each in PICKED)


def test_only_accepted_proposals_make_zones_and_all_is_stored(tmp_path):
    project, well = carried(drilled(10))
    assert not project.zones_of(well)
    project = fs.update(project.with_subject(edits.turned_down(well, pending(well)[0])))
    fs.save_project(project, tmp_path / "field.frac")
    project = fs.load_project(tmp_path / "field.frac")
    assert not changed_inputs(project, project.well(well.id).result("correlate"))
    project = fs.accept_tops(project)
    assert [span.zone.name for span in project.zones_of(project.well(well.id))] == list(NAMES[1:])
    # What was accepted is no evidence that the method works.
    assert "on 30 picks" in fs.update(project).wells[0].outputs(Note)[0].text


def test_proposals_that_are_out_of_date_are_not_accepted():
    project, _ = carried(drilled(10))
    with pytest.raises(fs.InputError, match="out of date"):
        fs.accept_tops(project.with_subject(replace(project.wells[0], tops=())))


def test_a_top_picked_by_hand_in_one_well_is_carried_to_wells_that_have_others():
    marker = Top("Marker", PICKED[0].tops[1].depth + 10, edited=True)
    project = fs.run(fs.Project((replace(PICKED[0], tops=(*PICKED[0].tops, marker)), *PICKED[1:])), "correlate")
    assert [[each.name for each in pending(well)] for well in project.wells[1:]] == [["Marker"]] * 5


def test_it_says_what_is_missing():
    with pytest.raises(fs.InputError, match="Pick or import the tops"):
        fs.run(fs.Project(tuple(replace(well, tops=()) for well in PICKED)), "correlate")
    with pytest.raises(fs.InputError, match="No well has a log named XYZ"):
        fs.run(fs.Project(PICKED), "correlate", curves="XYZ")


def test_map_order_follows_a_bend():
    angles = np.random.default_rng(0).permutation(np.linspace(0, 4, 12))
    wells = [fs.Well(f"{a:.2f}", frame=Frame("", 900 * np.cos(a), 900 * np.sin(a))) for a in angles]
    *placed, last = (well.name for well in in_map_order([fs.Well("nowhere"), *wells]))
    assert last == "nowhere"
    assert placed in (sorted(placed), sorted(placed, reverse=True))


def test_the_command_on_a_real_field(data, tmp_path):
    folder = data / "logs/mannville_1"
    truth = pd.read_csv(folder / "tops.csv")
    given = truth[truth.well.isin(truth.well.unique()[::3])]
    given.to_csv(tmp_path / "picks.csv", index=False)
    files = [folder / "logs.csv", folder / "wells.csv", tmp_path / "picks.csv"]
    assert not main(["correlate", *map(str, files), "-o", str(tmp_path / "out")])
    tops = pd.read_csv(tmp_path / "out/tops.csv")
    assert list(tops) == ["well", "top", "depth", "proposed", "agreement"]
    both = truth.merge(tops, "left", on=["well", "top"])
    errors, is_given = (both.depth - both.md_m).abs(), both.well.isin(given.well)
    assert (errors[is_given] == 0).all()
    assert (both.proposed[is_given] == 0).all()
    assert (errors[~is_given] <= 2).mean() > 0.75


def test_a_top_that_is_eroded_down_to_the_next_is_not_sure():
    eroded = drilled(7, without=slice(30, 41))
    _, well = carried(drilled(10, without=slice(30, 41)), (*PICKED, eroded))
    assert "Cedar" not in [each.name for each in pending(well) if each.sure]
    assert {"Alder", "Elm"} <= {each.name for each in pending(well) if each.sure}


def test_tops_that_lie_together_are_sure_where_they_usually_do():
    twinned = [
        replace(well, tops=(*well.tops[:3], replace(well.tops[2], name="Twin"), *well.tops[3:])) for well in PICKED
    ]
    assert {"Cedar", "Twin"} <= {each.name for each in pending(carried(drilled(10), twinned)[1]) if each.sure}


def test_an_answer_that_helps_other_wells_in_doubt_is_worth_most():
    places = np.array([[0, 0], [500, 0], [20_000, 0], [20_500, 0], [10_000, 0], [np.nan, np.nan]])
    doubt, is_picked = np.array([[0.5, 0.5, 0.6, 0, 0, 0]]).T, np.array([[0, 0, 0, 1, 1, 0]], bool).T
    in_a_pair, _, alone, *answered = worth(places, doubt, is_picked)[:, 0]
    assert in_a_pair > alone > max(answered) == 0


def test_the_table_of_tops_says_the_unit_where_wells_differ():
    table = fs.tops(fs.Project((PICKED[0], replace(PICKED[1], depth_unit="ft"))))
    assert table.groupby("well").unit.first().to_dict() == {"W-0": "m", "W-1": "ft"}
