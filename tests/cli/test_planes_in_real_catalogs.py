"""What `fracstudio planes` says of catalogs whose location errors once passed for fractures."""

import numpy as np
import pandas as pd
import pytest

import fracstudio as fs
from fracstudio.analyses.plane_edits import new_plane, split
from fracstudio.cli.main import main

POULIN = "events/toc2me/Catalog_Poulin2019_FocalTimeDepth.csv"
NOT_RESOLVED = ["strike", "dip", "dip_direction", "height", "vertical_extent", "area"]


@pytest.fixture
def planes(tmp_path):
    def run(*words):
        assert main(["planes", *map(str, words), "-o", str(tmp_path / "out")]) == 0
        return pd.read_csv(tmp_path / "out/planes.csv")

    return run


def apart(one, other):
    """Degrees between two trends."""
    return np.abs((one - other + 90) % 180 - 90)


def test_depth_errors_of_80_m_leave_trends_and_lengths_and_no_length_across_a_gap(data, planes, tmp_path):
    found = planes(data / POULIN, "--no-support")
    assert "plane" not in set(found["verdict"]) and found[NOT_RESOLVED].isna().all(axis=None)
    lines = found[found["verdict"] == "line"]
    assert len(lines) >= 8 and lines[["trend", "length"]].notna().all(axis=None)
    assert np.median(apart(lines["trend"], 15)) < 15  # The mechanisms strike 005 to 025.
    events = pd.read_csv(tmp_path / "out/events.csv")
    for line in lines.itertuples():
        own, turn = events[events["plane"] == line.plane], np.radians(line.trend)
        along = np.sort(own["x"] * np.sin(turn) + own["y"] * np.cos(turn))
        steps = np.diff(along)
        assert line.length < 1.1 * steps[steps < 150].sum()


def test_events_at_one_depth_make_no_plane_of_their_errors(data, planes, tmp_path):
    table = pd.read_csv(data / POULIN)
    table["Depth (m)"] = np.random.default_rng(0).normal(3400, table["Depth Error (m)"])
    table.to_csv(tmp_path / "flat.csv", index=False)
    found = planes(tmp_path / "flat.csv", "--no-support")
    assert "plane" not in set(found["verdict"]) and found["height"].isna().all()


def test_pnr2_has_a_trend_and_no_dip_and_so_has_each_stage_on_it(data, planes, tmp_path):
    files = [data / "events/pnr2" / name for name in ("pnr2_stages1-4.csv", "stages.csv")]
    largest = planes(*files, "--no-support").iloc[0]
    assert largest["verdict"] == "line" and 162 <= largest["trend"] <= 170 and largest[NOT_RESOLVED].isna().all()
    catalog = fs.import_files(files).catalogs[0]
    on_it = pd.read_csv(tmp_path / "out/events.csv")["plane"].to_numpy()[catalog.source_rows] == 1
    by_stage = [new_plane(catalog, np.flatnonzero(on_it & (catalog.stage_numbers == n))).planes[0] for n in range(4)]
    assert [plane.trend for plane in by_stage] == pytest.approx([170, 169, 166, 162], abs=4)


def test_one_stage_can_be_searched_alone(data, planes):
    folder = data / "events/pnr2"
    found = planes(folder / "pnr2_stages1-4.csv", folder / "stages.csv", "--only", "stage=1", "--no-support")
    assert apart(found["trend"][0], 170) < 3 and found["events"].sum() <= 2830


def test_forge_gives_no_chance_plane_and_offers_to_split_stage_3(data, planes, capsys):
    found = planes(data / "events/forge2022/forge2022_located.csv")
    assert (found["support"] >= 0.8).all() and not (apart(found["strike"], 64) < 15).any()
    main_fracture = found.iloc[0]
    assert main_fracture["events"] > 4000 and main_fracture["may_be_two"]
    told = capsys.readouterr().err
    assert "P1" in told and "strike/dip" in told and "may be two planes" in told


def test_the_split_of_forge_stage_3_parts_the_two_strikes_that_an_interpreter_drew(data):
    project = fs.import_files(data / "events/forge2022/forge2022_located.csv")
    catalog = fs.run(project, "planes", support=False).catalogs[0]
    larger, *_, smaller = split(catalog, catalog.planes[0].id).planes
    assert apart(larger.trend, 204) < 10 and apart(smaller.trend, 177) < 10
    assert all(half.dip > 70 and half.status == "proposed" for half in (larger, smaller))


def test_repeated_points_make_no_plane(planes, tmp_path):
    points = np.repeat(np.random.default_rng(0).uniform(0, 300, (200, 3)) - (0, 0, 2500), 3, axis=0)
    table = pd.DataFrame(points, columns=["east_m", "north_m", "z_up_m"]).assign(time=10 * np.arange(600))
    table.to_csv(tmp_path / "repeated.csv", index=False)
    assert planes(tmp_path / "repeated.csv").empty


def test_typical_errors_are_flags(data, planes):
    located = data / "events/forge2022/forge2022_located.csv"
    plain = planes(located, "--no-support").iloc[0]
    stated = planes(located, "--no-support", "--horizontal-error", "8", "--vertical-error", "25").iloc[0]
    assert (plain["as_located"], stated["as_located"]) == (1, 0)
    assert stated["height"] < plain["height"]
