"""The stage table, from files to figures."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import fracstudio as fs
from benchmarks.stages import START, synthetic_stage
from fracstudio.algorithms.stages import magnitudes
from fracstudio.analyses import stage_edits
from fracstudio.analyses.event_filters import Condition, passing
from fracstudio.analyses.pump_curves import clock_doubt, pumped_stages
from fracstudio.analyses.result_pages import pages
from fracstudio.analyses.stages import ANALYSIS
from fracstudio.cli.main import main
from fracstudio.errors import InputError
from fracstudio.formats.outputs import check_sources_kept
from fracstudio.kinds.catalog_tables import events_table
from fracstudio.lengths import showing_in
from fracstudio.model.results import Note
from fracstudio.model.table import Table

HOUR = 3600
SITES = {"forge2022": ("forge2022_located", "well_16A"), "pnr2": ("pnr2_stages1-4", "well_PNR2")}


def stamps(seconds):
    return pd.to_datetime(START + np.round(seconds), unit="s")


def events(start, count=300, east=0.0, seed=0, **columns):
    """A stage's events, over three hours from `start`."""
    rng = np.random.default_rng(seed)
    xyz = rng.normal(0, (10, 80, 25), (count, 3)) + np.array([east, 0, -2000])
    times = stamps(start * HOUR + np.linspace(60, 3 * HOUR, count))
    return pd.DataFrame({"time": times, "east_m": xyz[:, 0], "north_m": xyz[:, 1], "z_up_m": xyz[:, 2], **columns})


def pump(start, rate=10.0, **columns):
    """Two hours of pumping from `start`."""
    seconds = np.arange(-300, 2 * HOUR + 300, 10)
    rates = np.where((seconds >= 0) & (seconds < 2 * HOUR), rate, 0)
    return pd.DataFrame({"Time": stamps(start * HOUR + seconds), "Slurry Rate (m3/min)": rates, **columns})


def listed(*starts, **columns):
    hours = np.array(starts) * HOUR
    return pd.DataFrame(
        {"Stage": range(1, len(starts) + 1), "Start": stamps(hours), "End": stamps(hours + 2 * HOUR), **columns}
    )


@pytest.fixture
def job(tmp_path):
    """`job(name=[frames])` writes a file for each name, and imports them all."""

    def imported(clock_offset=None, **files):
        for name, frames in files.items():
            pd.concat(frames).to_csv(tmp_path / f"{name}.csv", index=False)
        return fs.import_files([tmp_path / f"{name}.csv" for name in files], clock_offset=clock_offset)

    return imported


def measured(project, **settings):
    """The stage table, and the warnings."""
    result = fs.run(project, "stages", **settings).catalogs[0].result("stages")
    return result.all(Table)[0].to_frame(), " ".join(note.text for note in result.all(Note) if note.warning)


@pytest.mark.parametrize("site", SITES)
def test_the_command_reproduces_the_reference_figures(data, tmp_path, site):
    files = [data / "events" / site / f"{name}.csv" for name in (*SITES[site], "pump", "stages")]
    assert not main(["stages", *map(str, files), "-o", str(tmp_path)])
    assert [path.name for path in tmp_path.glob("*.csv")] == ["stages.csv"]
    table = pd.read_csv(tmp_path / "stages.csv")
    table = table.join(pd.read_csv(tmp_path / "details/stages_stimulated_volume.csv").iloc[:, 2:] / 1e6)
    reference = pd.read_csv(data / "events/reference_stages.csv").query("site == @site")
    assert table.volume.round(1).tolist() == reference.V_m3.tolist()
    for ours, theirs in {
        "events": "n",
        "events_during": "n_pumping",
        "diffusivity": "D95",
        "hull": "hull_Mm3",
        "tetrahedra_25_m": "alpha25_Mm3",
        "tetrahedra_50_m": "alpha50_Mm3",
        "voxels_10_m": "vox10_Mm3",
        "voxels_25_m": "vox25_Mm3",
        "moment": "sumM0_Nm",
        "max_magnitude": "Mmax",
    }.items():
        assert table[ours].tolist() == pytest.approx(reference[theirs].tolist(), rel=1e-4), ours
    assert table.moment_ratio.tolist() == pytest.approx(reference.M0_over_GV.tolist(), rel=4e-3)
    assert ("may be incomplete" in str(table.remarks[0])) == (site == "pnr2")


@pytest.mark.parametrize("site", SITES)
def test_the_pumping_alone_gives_the_same_stages(data, site):
    table, _ = measured(fs.import_files([data / "events" / site / f"{name}.csv" for name in (SITES[site][0], "pump")]))
    reference = pd.read_csv(data / "events/reference_stages.csv").query("site == @site")
    assert table.volume.tolist() == pytest.approx(reference.V_m3.tolist(), abs=0.5)
    assert table.events.tolist() == pytest.approx(reference.n.tolist(), abs=1)


def test_mc_and_b_are_those_of_the_reference(data):
    folder = data / "events"
    forge = fs.import_files([folder / "forge2022/forge2022_located.csv", folder / "forge2022/stages.csv"]).catalogs[0]
    catalogs = {
        "forge2022_located": forge.magnitude,
        "forge2022_stage3": forge.magnitude[forge.stage_numbers == 2],
        "pnr2": pd.read_csv(folder / "pnr2/pnr2_stages1-4.csv").mag.to_numpy(),
        "toc2me_xlsx": fs.read_events(folder / "toc2me/ToC2ME.xlsx", year=2016).magnitude,
    }
    for row in pd.read_csv(folder / "reference_b_values.csv").itertuples():
        expected = row.mc_maxc, row.n_above, row.b, row.b_std
        assert magnitudes.b_value(catalogs[row.catalog]) == pytest.approx(expected, abs=6e-5), row.catalog


def test_wings_are_measured_from_the_perforations_less_the_stated_errors(job):
    stage = synthetic_stage(np.random.default_rng(3), 1000, 15)
    frame = events(0, len(stage.xyz))
    frame[["east_m", "north_m", "z_up_m"]] = stage.xyz + np.array([500, 0, -2000])
    frame[["err_x", "err_y", "err_z"]] = np.sqrt(np.diagonal(stage.covariances, axis1=1, axis2=2))
    frame["cov_xy"] = stage.covariances[:, 0, 1]
    path = pd.DataFrame({"md_m": [0, 2000, 3000], "east_m": [0, 0, 1000], "north_m": 0, "tvd_m": [0, 2000, 2000]})
    table, _ = measured(job(events=[frame], A=[path], stages=[listed(0, top_m=2490, bottom_m=2510)]))
    assert (table.well[0], table.origin[0]) == ("A", "perforations")
    assert table.azimuth[0] == pytest.approx(stage.azimuth, abs=3)
    assert (table.wing_1[0], table.wing_2[0]) == pytest.approx(stage.wings, rel=0.15)


def test_three_events_give_a_count_and_a_message(job):
    table, warnings = measured(job(events=[events(0, mag=-1), events(6, 3, mag=-1)], pump=[pump(0), pump(6)]))
    assert (table.events.tolist(), table.volume.tolist()) == ([300, 3], pytest.approx([1200, 1200]))
    assert table.loc[1, ["azimuth", "length", "height", "stimulated_volume", "diffusivity", "b_value"]].isna().all()
    assert "Stage 2: It has 3 events: too few" in warnings


@pytest.mark.parametrize("lost", [slice(300, 420), slice(600, None), slice(0, 100)])
def test_a_gap_in_the_record_leaves_the_volume_blank(job, lost):
    broken = pump(0).drop(pump(0).index[lost])
    table, warnings = measured(job(events=[events(0), events(6)], pump=[broken, pump(6)], stages=[listed(0, 6)]))
    assert table.volume.tolist() == pytest.approx([np.nan, 1200], abs=1, nan_ok=True)
    assert "Stage 1: The pump record has a gap" in warnings


def test_pumping_that_misses_the_events_gives_no_stages_until_its_clock_is_set(job):
    files = {"events": [events(0), events(24)], "pump": [pump(-6), pump(18)]}
    project = job(**files)
    with pytest.raises(InputError, match=r"do not overlap.*offset set to 21600 s"):
        fs.run(project, "stages")
    by_hand = project.with_subject(stage_edits.with_clock_offset(project.catalogs[0], 6 * HOUR))
    for corrected in (by_hand, job(6 * HOUR, **files)):
        table, warnings = measured(corrected)
        assert (table.events_during.tolist(), warnings) == ([199, 199], "")


@pytest.mark.parametrize("table_starts", [(0, 24), (-6, 18)])
def test_a_table_of_stages_moves_with_the_pumps_only_if_it_is_on_their_clock(job, table_starts):
    project = job(events=[events(0), events(24)], pump=[pump(-6), pump(18)], stages=[listed(*table_starts)])
    table, warnings = measured(project)
    assert "do not overlap" in warnings
    assert table[["events_during", "diffusivity"]].isna().all(axis=None)
    assert table.azimuth.isna().all() == (table_starts[0] < 0)
    catalog = stage_edits.with_clock_offset(project.catalogs[0], 6 * HOUR)
    assert [stage.start - START for stage in catalog.stages] == [0, 24 * HOUR]


def test_on_a_pad_each_well_keeps_its_own_pumping_and_events(job):
    named = [events(start, east=east, Well=well, Stage=1) for start, east, well in ((0, 0, "1H"), (1, 200, "2H"))]
    table, _ = measured(job(events=named, pump_1H=[pump(0, 10)], pump_2H=[pump(1, 5)]))
    assert table[["well", "stage", "events"]].to_numpy().tolist() == [["1H", "1", 300], ["2H", "1", 300]]
    assert table.volume.tolist() == pytest.approx([1200, 600])


def test_events_of_two_wells_pumped_at_once_are_told_apart_by_where_they_lie(job):
    clouds, pumps = [events(0), events(1, east=200, seed=1)], [pump(0, Well="1H"), pump(1, Well="2H")]
    clouds[0] = clouds[0][:199]
    table, _ = measured(job(events=clouds, pump=pumps))
    assert table.events.tolist() == [199, 300]
    table, warnings = measured(
        job(events=[events(0)[:150], events(0, east=200)[:150]], pump=[pump(0, Well=w) for w in "AB"])
    )
    assert table.azimuth.isna().all()
    assert "cannot be told" in warnings


def test_on_a_zipper_pad_lingering_events_stay_with_their_well_and_one_record_is_divided(job):
    clouds, pumps = [events(0), events(2.2, east=200, seed=1)], [pump(0), pump(2.2)]
    named = [cloud.assign(Well=well, Stage=1) for cloud, well in zip(clouds, "AB", strict=True)]
    for files in ({"events": named}, {"events": clouds, "stages": [listed(0, 2.2, Well=["A", "B"])]}):
        table, _ = measured(job(pump=pumps, **files))
        assert (table.events.tolist(), table.volume.tolist()) == ([300, 300], pytest.approx([1200, 1200], abs=1))


def test_views_filters_and_exports_give_each_event_the_stage_that_the_table_did(job, tmp_path):
    clouds, stages = [events(0), events(2.2, east=200, seed=1)], [listed(0, 2.2, Well=["A", "B"])]
    fs.save_project(fs.run(job(events=clouds, stages=stages), "stages"), tmp_path / "pad.frac")
    (catalog,) = fs.load_project(tmp_path / "pad.frac").catalogs
    assert events_table(catalog)["stage"].values.tolist() == ["A 1"] * 300 + ["B 2"] * 300
    assert passing(catalog, [Condition.read("stage=A 1")]).sum() == 300
    assert not stage_edits.with_edits(catalog, {catalog.stages[0]: None}).stage_numbers.max()


def test_a_quiet_stage_gets_no_size_from_the_lingering_events_of_the_other_well(job):
    clouds = [events(0), events(2.2, 3, east=200)]
    table, _ = measured(job(events=clouds, stages=[listed(0, 2.2, Well=["A", "B"])]))
    assert (table.events.tolist(), table.length.isna().tolist()) == ([300, 3], [False, True])


@pytest.mark.parametrize("hours", [-2, -1, 1, 2])
@pytest.mark.parametrize("site", SITES)
def test_a_pump_clock_that_is_an_hour_or_two_out_is_noticed(data, site, hours):
    files = [data / "events" / site / f"{name}.csv" for name in (SITES[site][0], "pump")]
    (catalog,) = fs.import_files(files, clock_offset=hours * HOUR).catalogs
    assert "offset set to 0 s" in clock_doubt(catalog, pumped_stages(catalog.pumping)).advice


def test_on_a_zipper_pad_the_table_of_stages_shows_a_wrong_pump_clock(job):
    starts, wells = np.arange(6) * 2.5, ["A", "B"] * 3
    clouds = [events(start, east=200 * (n % 2), seed=n) for n, start in enumerate(starts)]
    pumps = [pump(start + 1, Well=well) for start, well in zip(starts, wells, strict=True)]
    project = job(events=clouds, pump=pumps, stages=[listed(*starts, Well=wells)])
    table, warnings = measured(project)
    assert "-3600 s" in warnings
    assert table[["volume", "events_during"]].isna().all(axis=None)
    assert measured(project, check_clocks=False)[0].events_during.notna().all()


def test_in_feet_the_table_has_barrels_no_false_figures_and_no_blank_column_of_wells(job):
    project = fs.run(job(events=[events(0)], pump=[pump(0)]), "stages")
    result = project.catalogs[0].result("stages")
    (table,) = pages(project, result)["stages"].items
    assert (result.all(Table)[0].names[:2], table.names[0]) == (("well", "stage"), "stage")
    with showing_in("ft"):
        shown = [table[name].as_shown() for name in ("volume", "stimulated_volume", "diffusivity", "length")]
    assert [column.unit for column in shown] == ["bbl", "ft³", "ft²/s", "ft"]
    ratios = [column.values[0] / table[column.name].values[0] for column in shown]
    assert ratios == pytest.approx([6.2898, 35.315, 10.764, 3.2808], rel=0.005)
    assert shown[-1].cell(0).isdigit()


def test_an_edit_does_not_give_a_number_that_two_wells_have_to_one_of_them(job):
    stages = listed(0, 6, Well=["A", "B"]).assign(Stage=1)
    (catalog,) = job(events=[events(0), events(6)], stages=[stages]).catalogs
    catalog = replace(catalog, stated_stage_names=("1",), stated_stages=np.zeros(600, int))
    edited = stage_edits.with_edits(catalog, {catalog.stages[0]: replace(catalog.stages[0], top=1.0, base=2.0)})
    assert np.bincount(edited.stage_numbers).tolist() == [300, 300]


@pytest.mark.parametrize("offset", [None, HOUR])
def test_a_later_pump_file_keeps_the_clock_offset_and_moves_no_stage(job, tmp_path, offset):
    project = job(HOUR, events=[events(0), events(6)], first=[pump(-1)])
    first = project.catalogs[0].stages[0]
    project = project.with_subject(stage_edits.with_edits(project.catalogs[0], {first: replace(first, name="toe")}))
    pump(5).to_csv(tmp_path / "second.csv", index=False)
    (catalog,) = fs.import_files(tmp_path / "second.csv", into=project, clock_offset=offset).catalogs
    assert ([each.offset for each in catalog.pumping], catalog.stages[0].start) == ([HOUR, HOUR], first.start)


def test_a_long_loss_of_rows_does_not_split_a_stage(job):
    table, warnings = measured(job(events=[events(0)], pump=[pump(0).drop(range(200, 450))]))
    assert (table.events.tolist(), table.volume.isna().all()) == ([300], True)
    assert "a gap of 41.8 min" in warnings


def test_a_table_of_perforation_clusters_gives_depths_to_the_stages_of_the_pumping(job, tmp_path):
    clusters = pd.DataFrame(
        {"Well": "1H", "Stage": [1, 1, 2], "Top (m)": [2990, 2970, 2900], "Base (m)": [2991, 2971, 2901]}
    )
    files = {"events": [events(0), events(6)], "pump": [pump(0), pump(6)]}
    together = job(perforations=[clusters], **files)
    for project in (together, fs.import_files(tmp_path / "perforations.csv", into=job(**files))):
        assert [(s.well, s.top, s.base) for s in project.catalogs[0].stages] == [("1H", 2970, 2991), ("1H", 2900, 2901)]


def test_a_later_table_of_perforations_with_no_unit_has_that_of_its_well(job, tmp_path):
    logs = pd.DataFrame({"Well": "1H", "Depth (ft)": np.arange(9000, 10_100, 0.5), "GR": 60.0})
    project = job(events=[events(0)], pump=[pump(0)], logs=[logs])
    pd.DataFrame({"Well": "1H", "Stage": [1], "Top": [9900], "Base": [10_000]}).to_csv(tmp_path / "p.csv", index=False)
    (stage,) = fs.import_files(tmp_path / "p.csv", into=project).catalogs[0].stages
    assert (stage.top, stage.base) == pytest.approx((3017.52, 3048))


@pytest.mark.parametrize("name", ["pump.csv", "stages.csv"])
def test_no_export_replaces_a_file_that_joined_the_catalog(job, tmp_path, name):
    project = job(events=[events(0)], pump=[pump(0)], stages=[listed(0)])
    with pytest.raises(InputError, match="imported from"):
        check_sources_kept([tmp_path / name], project)


def test_a_stage_with_no_end_takes_it_from_the_pumping(job):
    table, _ = measured(
        job(events=[events(0), events(6)], pump=[pump(0), pump(6)], stages=[listed(0, 6).drop(columns="End")])
    )
    assert (table.events_during.tolist(), table.volume.tolist()) == ([199, 199], pytest.approx([1200, 1200], abs=1))


def test_edits_keep_named_events_and_put_the_table_out_of_date(job, tmp_path):
    project = job(events=[events(0, Stage="a"), events(1, east=200, Stage="b")], pump=[pump(0)])
    fs.save_project(fs.run(project, "stages"), tmp_path / "job.frac")
    project = fs.load_project(tmp_path / "job.frac")
    (catalog,) = project.catalogs
    assert not ANALYSIS.own_changes(project, catalog, catalog.result("stages")).titles
    first = catalog.stages[0]
    renamed = stage_edits.with_edits(catalog, {first: replace(first, name="toe")})
    assert np.bincount(renamed.stage_numbers).tolist() == [300, 300]
    assert ANALYSIS.own_changes(project, renamed, catalog.result("stages")).titles == ["Stages"]
    assert not stage_edits.joined_to_next(catalog, first).stage_numbers.any()
    with pytest.raises(InputError, match="already"):
        stage_edits.with_edits(catalog, {first: replace(first, name="b")})


def test_the_demo_has_pumping_and_perforations(demo):
    table, warnings = measured(demo, on=demo.catalogs[0].name)
    assert (set(table.origin), warnings) == ({"perforations"}, "")
    assert table.volume.between(1200, 1800).all()
    assert table.azimuth.median() == pytest.approx(15, abs=6)
