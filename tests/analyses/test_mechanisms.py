"""Focal mechanisms as users bring them, and what they say of planes and stress."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import fracstudio as fs
from fracstudio.analyses.mechanisms import stress_of
from fracstudio.analyses.planes import make_plane
from fracstudio.demo.field import demo_project
from fracstudio.kinds.catalog_tables import catalog_table, planes_table
from fracstudio.kinds.mechanisms import couples_of
from fracstudio.model.coordinates import north_of
from fracstudio.model.frame import Frame
from fracstudio.model.mechanisms import Couples

SOLVED = [3, 50, 51, 120, 399]


@pytest.fixture
def events():
    """An event every two seconds, as in a busy stage."""
    rng = np.random.default_rng(0)
    time = pd.Timestamp("2024-05-06 08:00") + pd.to_timedelta(rng.uniform(0.5, 3.5, 4000).cumsum().round(3), unit="s")
    east, north, depth = rng.normal((0, 0, 2000), 80, (4000, 3)).T
    return pd.DataFrame(
        {"Event ID": np.arange(4000) + 7, "time": time, "east_m": east, "north_m": north, "depth_m": depth}
    )


def imported(folder, **tables):
    for name, table in tables.items():
        table.to_csv(folder / f"{name}.csv", index=False)
    return fs.import_files([folder / f"{name}.csv" for name in tables])


@pytest.mark.parametrize("axes", ["ned", "rtp"])
@pytest.mark.parametrize("in_catalog", [False, True])
def test_moment_tensors_give_their_double_couples(tmp_path, events, axes, in_catalog):
    """The components are by Aki and Richards's Box 4.4, with some opening added. The last is a crack alone."""
    s, d, r = np.radians([[213, 49, 15, 0], [56, 85, 50, 0], [98, 12, -72, 0]])
    sin, cos, size = np.sin, np.cos, np.array([1, 1, 1, 0])
    nn = -(sin(d) * cos(r) * sin(2 * s) + sin(2 * d) * sin(r) * sin(s) ** 2) + 0.3
    ee = sin(d) * cos(r) * sin(2 * s) - sin(2 * d) * sin(r) * cos(s) ** 2 + 0.3
    dd = sin(2 * d) * sin(r) + 1.3 - size
    ne = sin(d) * cos(r) * cos(2 * s) + sin(2 * d) * sin(r) * sin(2 * s) / 2
    nd = -(cos(d) * cos(r) * cos(s) + cos(2 * d) * sin(r) * sin(s)) * size
    ed = -(cos(d) * cos(r) * sin(s) - cos(2 * d) * sin(r) * cos(s))
    columns = {
        "ned": {"Mnn": nn, "Mee": ee, "Mdd": dd, "Mne": ne, "Mnd": nd, "Med": ed},
        "rtp": {"m_rr": dd, "m_tt": nn, "m_pp": ee, "m_rt": nd, "m_rp": -ed, "m_tp": -ne},
    }[axes]
    tensors = events.loc[:3, ["Event ID"]].assign(**columns)
    tables = {"events": events.merge(tensors, how="left")} if in_catalog else {"events": events, "mt": tensors}
    found = imported(tmp_path, **tables).catalogs[0].mechanisms
    assert found.rows.tolist() == [0, 1, 2]
    ours, true = found.couples(np.arange(3), 0), Couples.of(*np.degrees([s, d, r])[:, :3])
    for name in ("pressure_axes", "tension_axes"):
        assert np.abs((getattr(ours, name) * getattr(true, name)).sum(axis=1)) == pytest.approx(1, abs=1e-4)


def test_the_axes_of_a_tensor_are_not_guessed(tmp_path, events):
    events = events.assign(Mxx=1.0, Myy=-1.0, Mzz=0.0, Mxy=0.5, Mxz=0.0, Myz=0.0)
    (catalog,) = imported(tmp_path, events=events).catalogs
    assert catalog.mechanisms is None
    assert any("Name their axes" in note for note in catalog.notes)


def solved(events, *columns, rows=SOLVED):
    return events.loc[rows, list(columns)].assign(Strike1=np.arange(len(rows)) % 360, Dip1=80, Rake1=190)


@pytest.mark.parametrize("columns", [["Event ID"], ["time"], ["time", "east_m", "north_m", "depth_m"]])
def test_mechanisms_join_by_id_or_time_in_any_order_and_once(tmp_path, events, columns):
    project = imported(tmp_path, a=solved(events, *columns), events=events)
    (catalog,) = project.catalogs
    assert catalog.mechanisms.rows.tolist() == SOLVED
    assert catalog.mechanisms.rake.tolist() == [-170] * 5
    assert catalog_table(catalog)["strike"].values[SOLVED].tolist() == [0, 1, 2, 3, 4]
    assert fs.import_files(tmp_path / "a.csv", into=project) is project
    fs.save_project(project, tmp_path / "p.frac")
    assert fs.load_project(tmp_path / "p.frac").catalogs[0].mechanisms.rows.tolist() == SOLVED


def test_ids_of_another_numbering_give_way_to_the_times(tmp_path, events):
    renumbered = solved(events, "Event ID", "time").assign(**{"Event ID": [10, 11, 12, 13, 14]})
    assert imported(tmp_path, a=renumbered, events=events).catalogs[0].mechanisms.rows.tolist() == SOLVED


def test_a_clock_an_hour_off_joins_nothing_though_events_are_near(tmp_path, events):
    late = solved(events, "time", rows=list(range(0, 1500, 5)))
    with pytest.raises(fs.InputError, match="time zone"):
        imported(tmp_path, a=late.assign(time=late["time"] + pd.Timedelta(hours=1)), events=events)


def test_a_catalogs_own_columns_without_the_unsolved_and_the_impossible(tmp_path, events):
    events[["strike", "dip", "rake"]] = 0.0
    events.loc[[5, 6, 7], ["strike", "dip", "rake"]] = [[10, 60, -90], [10, 130, 0], [np.nan, 60, 0]]
    (catalog,) = imported(tmp_path, events=events).catalogs
    assert catalog.mechanisms.rows.tolist() == [5]
    assert any("impossible" in note and "line 8" in note for note in catalog.notes)


def test_quakeml_gives_its_preferred_nodal_plane(tmp_path):
    def values(**named):
        return "".join(f"<{name}><value>{value}</value></{name}>" for name, value in named.items())

    origin = f"<origin>{values(time='2024-05-06T08:00:00Z', latitude=54, longitude=-117, depth=3000)}</origin>"
    first, second = values(strike=6, dip=78, rake=168), values(strike=99, dip=78, rake=12)
    planes = f'<nodalPlanes preferredPlane="2"><nodalPlane1>{first}</nodalPlane1><nodalPlane2>{second}</nodalPlane2>'
    both = f"<event>{origin}</event><event>{origin}<focalMechanism>{planes}</nodalPlanes></focalMechanism></event>"
    (tmp_path / "q.xml").write_text(f'<?xml version="1.0"?><quakeml xmlns="urn:quakeml">{both}</quakeml>')
    mechanisms = fs.read_events(tmp_path / "q.xml").mechanisms
    assert (mechanisms.rows.tolist(), mechanisms.strike.tolist()) == ([1], [99])


def test_toc2me_as_published(data):
    (catalog,) = fs.import_files([data / "events/toc2me/mechanisms", data / "events/toc2me/ToC2ME.xlsx"]).catalogs
    assert catalog.mechanisms.count >= 2515
    assert stress_of(catalog).shmax == pytest.approx(58.8, abs=0.05)


def test_times_to_the_minute_are_told_apart_by_magnitude(data):
    listed, events = (data / f"events/st_leonard/{name}_StLeonard.txt" for name in ("FocalMechanisms", "hypoDD"))
    (catalog,) = fs.import_files([listed, events]).catalogs
    assert catalog.magnitude[catalog.mechanisms.rows] == pytest.approx(fs.read_events(listed).magnitude, abs=0.11)
    assert stress_of(catalog).doubt == "few"


def test_a_plane_agrees_with_its_own_mechanisms_and_not_with_turned_ones():
    catalog = demo_project().catalogs[0]
    catalog = replace(catalog, planes=(make_plane(catalog, np.flatnonzero(catalog.stage_numbers == 0), "P1"),))
    turned = replace(catalog, mechanisms=replace(catalog.mechanisms, strike=catalog.mechanisms.strike + 45))
    assert planes_table(catalog)["mechanism_misfit"].values < 15 < 30 < planes_table(turned)["mechanism_misfit"].values
    low, high = stress_of(catalog).interval
    assert low < 15 < high


def test_strikes_are_turned_from_true_north_to_the_grids():
    catalog = replace(demo_project().catalogs[0], frame=Frame("EPSG:32611", 650_000.0, 6_020_000.0))
    east, north, _ = couples_of(catalog, np.array([0])).normals[0]
    on_grid = np.degrees(np.arctan2(-north, east))
    assert north_of(catalog.frame, "true").azimuth(on_grid) == pytest.approx(catalog.mechanisms.strike[0], abs=0.05)
    assert (catalog.mechanisms.strike[0] - on_grid) % 360 == pytest.approx(1.9, abs=0.1)
