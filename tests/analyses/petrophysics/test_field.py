"""The default evaluation, on synthetic wells of shale over a sand of porosity 0.2."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import fracstudio as fs
from fracstudio.analyses.aperture.samples import find_target, measured, sample_tables
from fracstudio.analyses.corrections import with_depth_unit
from fracstudio.analyses.freshness import changed_inputs
from fracstudio.analyses.petrophysics import core
from fracstudio.analyses.petrophysics import field as field_module
from fracstudio.analyses.petrophysics.analysis import ANALYSIS, quick_look
from fracstudio.analyses.petrophysics.curves import pay_curves
from fracstudio.analyses.petrophysics.minerals import with_mineral, without_mineral
from fracstudio.analyses.petrophysics.parameters import WHOLE_WELL, with_parameters
from fracstudio.analyses.registry import analyses
from fracstudio.cli.main import main
from fracstudio.errors import InputError
from fracstudio.model.families import family_of
from fracstudio.model.frame import Frame
from fracstudio.model.intervals import Intervals
from fracstudio.model.lithology import Answer
from fracstudio.model.logs import Curve
from fracstudio.model.minerals import MineralVolumes
from fracstudio.model.project import Project
from fracstudio.model.results import HOLE_MARKS, Flags, Note
from fracstudio.model.well import Origin, Well
from fracstudio.model.zones import Top

ROWS = np.arange(400)
SAND, PATCH = ROWS >= 200, (ROWS >= 240) & (ROWS < 300)
LOGS = {
    # Name: family, unit, and the readings in hard shale and in the sand.
    "GR": ("gr", "API", 120, 25),
    "RHOB": ("density", "g/cm3", 2.55, 2.32),
    "NPHI": ("neutron", "v/v", 0.3, 0.16),
    "DT": ("sonic", "us/ft", 85, 82.2),
    "CALI": ("caliper", "in", 8.5, 8.5),
}


def well_of(name="W", rt=20.0, top=2000.0, east=None, **in_patch):
    """With Rw 0.04, the sand reads 1 ohm.m if it is wet."""
    depth, curves = top + 0.25 * ROWS, []
    for log, (family, unit, in_shale, in_sand) in (LOGS | {"RT": ("deep", "ohm.m", 8, rt)}).items():
        values = np.where(SAND, in_sand, in_shale).astype(float)
        values[PATCH] = in_patch.get(log, values[PATCH])
        curves.append(Curve(log, values, unit, family=family, depth=depth))
    tops = Top("Shale", top), Top("Sand", top + 50)
    return Well(name, curves=tuple(curves), tops=tops, frame=Frame(east=east, north=east and 0.0))


def with_curve(well, name, family, unit, values):
    return well.with_curve(Curve(name, np.ones(len(ROWS)) * values, unit, family=family, depth=well.depth))


def run(*wells, **chosen):
    return fs.run(Project(wells).with_choices("petrophysics", chosen), "petrophysics")


def look_at(project, place=0):
    return quick_look(project, project.wells[place])


def stale(project):
    return {w.name: found for w in project.wells if (found := changed_inputs(project, w.result("petrophysics")))}


@pytest.mark.parametrize(
    ("readings", "mineral", "porosity"),
    [
        ({}, "quartz", 0.2),
        ({"GR": 10, "RHOB": 2.539, "NPHI": 0.1, "DT": 61.7}, "calcite", 0.1),
        ({"GR": 15, "RHOB": 2.683, "NPHI": 0.145, "DT": 58}, "dolomite", 0.1),
        ({"RHOB": 2.235, "NPHI": 0.07, "DT": 88.3, "RT": 100}, "quartz", 0.2),  # Half of the pores hold gas.
        ({"RHOB": 1.4, "NPHI": 0.6, "DT": 125, "RT": 200}, "coal", 0),
        ({"RHOB": 2.05, "NPHI": 0.0, "DT": 67, "RT": 2000}, "salt", 0),
        ({"RHOB": 2.97, "NPHI": 0.0, "DT": 50, "RT": 2000}, "anhydrite", 0),
    ],
)
def test_the_rock_is_told_from_the_logs(readings, mineral, porosity):
    (well,) = run(well_of(**readings)).wells
    (model,) = well.outputs(MineralVolumes)
    assert model.keys[model.volumes[270].argmax()] == mineral
    assert model.volumes[270].sum() == pytest.approx(1)
    assert well.curve("PHI_QL").values[270] == pytest.approx(porosity, abs=0.02)
    assert well.curve("NET_RES").values[[100, 270]].tolist() == [0, porosity > 0]
    assert model.reconstructed["density"][[100, 390]] == pytest.approx([2.55, 2.32], abs=0.03)
    assert model.reconstructed["neutron"][[100, 390]] == pytest.approx([0.3, 0.16], abs=0.02)


@pytest.mark.parametrize(
    ("readings", "cause"),
    [
        ({"CALI": 12}, "Bad hole"),
        ({"RHOB": 0.4}, "Impossible readings"),
        ({"RHOB": 1.5, "NPHI": 0.7, "DT": 150, "RT": 1}, "Impossible readings"),
        ({"RHOB": np.nan, "DT": np.nan}, "Missing logs"),
        ({"RT": np.nan}, "Missing logs"),
        ({"RHOB": np.nan, "DT": 170}, "Only a sonic, in soft rock"),
        ({"DT": 57, "RT": 0.05}, "Casing"),
    ],
)
def test_what_cannot_be_known_is_unknown_and_measured(readings, cause):
    (well,) = run(well_of(**readings), rw=0.04).wells
    np.testing.assert_array_equal(well.curve("NET_PAY").values, np.where(PATCH, np.nan, SAND))
    assert any(f"{cause}: 15.0 m" in note.text for note in well.outputs(Note))


def test_the_user_overrules_the_logs_on_the_hole_and_on_the_rock():
    good = Intervals.labelled("Marks", HOLE_MARKS, [(2000, 2100, "good")])
    assert look_at(run(well_of(CALI=12).with_intervals(good), rw=0.04)).net_pay[PATCH].all()
    described = well_of().with_intervals(Intervals.labelled("Core", "lithology", [(2060, 2090, "Shale")]))
    look = look_at(run(replace(described, answers=(Answer(2075, 2090, "Sandstone"),)), rw=0.04))
    np.testing.assert_array_equal(look.net_pay, SAND & ~PATCH)


def test_a_well_with_only_a_survey_has_no_neighbours_on_a_map_grid():
    project = run(well_of(top=1800, east=0.0), well_of("West", 1, east=5e5), well_of("East", 1.6, east=5.1e5))
    assert look_at(project).source(1, "rw").key == "field's legs"


def test_a_water_zone_stays_on_its_rock_when_a_corrected_unit_converts_the_logs():
    well, water = well_of(), {"water_top": 2060.0, "water_base": 2090.0}
    origins = Origin("core.csv", "m", depth_unit_assumed=True), Origin("a.las", "ft")
    well = replace(well, curves=tuple(replace(each, source="a.las") for each in well.curves), origins=origins)
    well = well.with_choices("petrophysics", water).with_choices("petrophysics", water | {"m": 2.5}, "tops:Sand")
    corrected, in_feet = with_depth_unit(well, "ft"), {name: depth / 0.3048 for name, depth in water.items()}
    assert corrected.own_settings("petrophysics") == pytest.approx(in_feet)
    assert corrected.own_settings("petrophysics", "tops:Sand") == pytest.approx(in_feet | {"m": 2.5})


def test_a_full_well_takes_the_nearest_water_carried_to_its_temperature():
    full, near, far = well_of(top=1800, east=10.0), well_of("Near", 1, east=500.0), well_of("Far", 1.6, east=9e3)
    project = run(full, near, far)
    looks = [look_at(project, place) for place in range(3)]
    assert [look.source(1, "rw").key for look in looks] == ["neighbours", "water leg", "water leg"]
    # The sands lie at 71.25 and 77.25 degrees.
    assert looks[0].used[1].rw / looks[1].used[1].rw == pytest.approx(98.75 / 92.75, rel=0.005)
    assert looks[0].net_pay[SAND].all() and not looks[2].net_pay.any()
    moved = replace(project.wells[0], frame=Frame(east=8e3, north=0.0))
    assert stale(project.with_subject(moved))["W"] == ["Water legs of the other wells"]
    assert look_at(run(well_of(), well_of("Wet", 1))).source(1, "rw").key == "field's legs"


def test_a_lone_well_that_may_be_full_is_not_called_dry():
    assert np.isnan(look_at(run(well_of())).net_pay[SAND]).all()


def test_an_edit_reaches_only_the_wells_that_ask_the_field():
    typed = well_of("Typed").with_choices("petrophysics", {"rw": 0.04})
    project = run(well_of("Full"), well_of("Wet", 1), typed)
    wet = project.wells[1]
    assert list(stale(with_parameters(project, wet, WHOLE_WELL, {"gr_clean": 15, "m": 1.8}))) == ["Wet"]
    edited = project.with_subject(wet.with_curve(replace(wet.curve("RT"), values=2 * wet.curve("RT").values)))
    assert stale(edited) == {"Full": ["Water legs of the other wells"], "Wet": ["RT"]}
    assert stale(fs.update(edited)) == {}


def test_a_top_reaches_only_the_wells_that_took_that_zones_water():
    project = run(well_of("Full"), well_of("Wet", 1), well_of("Also full"))

    def stale_with(place, top):
        well = project.wells[place]
        return list(stale(project.with_subject(replace(well, tops=(*well.tops, top)))))

    assert stale_with(1, Top("Marker", 2020)) == ["Wet"]
    assert stale_with(2, Top("Marker", 2080)) == ["Also full"]
    assert stale_with(1, Top("Marker", 2080)) == ["Full", "Wet", "Also full"]


def test_a_well_that_gains_the_zone_may_give_its_water():
    wet = well_of("Wet", 1)
    project = run(well_of("Full"), replace(wet, tops=wet.tops[:1]))
    assert "Full" in stale(project.with_subject(replace(project.wells[1], tops=wet.tops)))


def without(well, *names):
    return replace(well, curves=tuple(curve for curve in well.curves if curve.name not in names))


@pytest.mark.parametrize(("name", "grains"), [("DPHI", 2.71), ("DPHI_SAN", 2.65)])
def test_a_density_porosity_gives_what_its_density_does(name, grains):
    well = well_of()
    as_porosity = 100 * (grains - well.curve("RHOB").values) / (grains - 1)
    other = with_curve(without(well, "RHOB"), name, family_of(name).key, "%", as_porosity)
    assert look_at(run(other)).porosity == pytest.approx(look_at(run(well)).porosity)


def test_another_runs_resistivity_stands_in_where_the_first_ends():
    well = with_curve(well_of(), "RT", "deep", "ohm.m", np.where(ROWS < 260, 20, np.nan))
    well = with_curve(well, "ILD", "deep", "ohm.m", np.where(ROWS >= 250, 30, np.nan))
    look = look_at(run(well, rw=0.04))
    assert look.log("deep")[[255, 300]].tolist() == [20, 30] and look.net_pay[SAND].all()


@pytest.mark.parametrize(
    ("readings", "lacking"), [({"RHOB": 1.8, "NPHI": 0.25}, ()), ({"RHOB": 2.3, "DT": 62, "RT": 6}, ("NPHI",))]
)
def test_pores_that_only_the_density_sees_are_unknown(readings, lacking):
    assert np.isnan(look_at(run(without(well_of(**readings), *lacking), rw=0.04)).net_pay[PATCH]).all()


def test_fast_dry_rock_is_no_shale_however_radioactive():
    assert look_at(run(without(well_of(GR=130, RHOB=2.62, DT=53), "NPHI"))).vsh[270] < 0.25


def test_a_wells_own_water_is_carried_to_rock_that_has_none():
    wet, full = well_of(rt=1), well_of(top=2600)
    depth = np.r_[wet.depth, full.depth]
    pairs = zip(wet.curves, full.curves, strict=True)
    well = Well("W", curves=tuple(replace(a, depth=depth, values=np.r_[a.values, b.values]) for a, b in pairs))
    well = well.with_curve(replace(well.curve("RT"), values=np.where(depth < 2050, 2, well.curve("RT").values)))
    assert (look_at(run(well)).net_pay[depth > 2650] == 1).all()


def test_one_well_again_is_what_a_new_run_gives_even_after_saving(tmp_path, monkeypatch):
    fs.save_project(run(well_of(), well_of("Wet", 1)), tmp_path / "field.frac")
    project = fs.load_project(tmp_path / "field.frac")
    project = with_parameters(project, project.wells[0], WHOLE_WELL, {"gr_clean": 10, "m": 2.3})
    expected = fs.run(project, "petrophysics").wells[0].to_frame()
    monkeypatch.delattr(field_module, "evidence_of")
    project = ANALYSIS.apply(project, [ANALYSIS.again(project, project.wells[0])])
    pd.testing.assert_frame_equal(project.wells[0].to_frame(), expected)
    assert stale(project) == {}


def test_groundwork_is_one_run_and_a_well_that_fails_stops_no_other():
    broken = well_of("Broken").with_choices("petrophysics", {"water_top": 1.0, "water_base": 2.0})
    project, causes = Project((broken, well_of(), well_of("Wet", 1))), {}
    results = analyses()["pay"].groundwork(project, project.wells, causes=causes)
    assert len(results) == 2 and len({result.recipe.run.id for result in results}) == 1
    assert list(causes) == [broken.id]


def test_methods_and_cut_offs_go_by_zone():
    project = Project((well_of(),)).with_choices("petrophysics", {"rw": 0.04})
    sand = project.schemes[0].find("Sand")
    chosen = {"porosity": "sonic", "matrix": "limestone", "porosity_cutoff": 0.3}
    look = look_at(with_parameters(project, project.wells[0], sand, chosen, for_field=True))
    assert look.porosity[SAND] == pytest.approx((82.2 - 47.6) / (189 - 47.6)) and not look.net_reservoir.any()
    assert look.porosity[~SAND] == pytest.approx(look_at(project).porosity[~SAND])
    sources = [look.source(1, name).key for name in ("matrix_slowness", "rw", "gr_clean", "m")]
    assert sources == ["zone", "field", "logs", "assumed"]


@pytest.mark.parametrize("saturation", ["simandoux", "indonesia", "waxman-smits"])
def test_shale_lowers_the_saturation(saturation):
    shaly = well_of(GR=55, NPHI=0.24, RT=4)
    archie, other = (look_at(run(shaly, rw=0.04, saturation=each)).sw[270] for each in ("archie", saturation))
    assert 0.6 * archie < other < archie


@pytest.mark.parametrize("effective", [False, True])
@pytest.mark.parametrize("saturation", ["archie", "simandoux", "indonesia", "waxman-smits"])
def test_a_shaly_water_leg_is_wet_by_every_equation(saturation, effective):
    well = well_of(rt=1, GR=45, NPHI=0.22, RT=1)
    well = well.with_choices("petrophysics", {"water_top": 2062.0, "water_base": 2072.0})
    look = look_at(run(well, saturation=saturation, effective=effective))
    assert look.vsh[270] > 0.15 and look.sw[270] == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize(("shale", "rt", "pay"), [(115, 5, np.nan), (115, 100, 1), (115, 1, 0), (80, 5, 1)])
def test_a_sonic_alone_in_soft_rock_proves_only_rich_pay(shale, rt, pay):
    well = with_curve(without(well_of(rt=rt), "RHOB", "NPHI", "DT"), "DT", "sonic", "us/ft", np.where(SAND, 87, shale))
    project = run(well, rw=0.04)
    np.testing.assert_equal(look_at(project).net_pay[270], pay)
    assert any("Only a sonic" in note.text for note in project.wells[0].outputs(Note)) == np.isnan(pay)
    assert any("with no density" in note.text for note in project.wells[0].outputs(Note)) == (pay == 1)
    (calls,) = fs.run(project, "pay", sw_cutoff=0.55).wells[0].outputs(Flags)
    np.testing.assert_equal(calls.by_depth.values[270], pay)


@pytest.mark.parametrize(("rt", "reservoir"), [(1, 0), (30, 1)])
def test_light_radioactive_rock_is_mud_if_it_conducts(rt, reservoir):
    look = look_at(run(well_of(GR=115, RHOB=2.0, NPHI=0.36, DT=110, RT=rt), rw=0.04))
    assert look.net_reservoir[270] == reservoir


def test_the_flags_can_be_cut_on_imported_curves():
    well = with_curve(well_of(), "SW", "sw", "%", np.where(PATCH, 30, 90))
    project = run(well, rw=0.04, flags_from="imported")
    np.testing.assert_array_equal(project.wells[0].curve("NET_PAY").values, PATCH)
    assert [curve.name for curve in pay_curves(project.wells[0]).values()] == ["VSH_QL", "PHI_QL", "SW", "PERM_QL"]
    assert look_at(project).varied({"rw": np.log(4)}).sw[270] == pytest.approx(0.6)
    only = with_curve(well, "PHIE", "porosity", "v/v", 0.2)
    (only,) = run(replace(only, curves=only.curves[-2:])).wells
    np.testing.assert_array_equal(only.curve("NET_PAY").values, PATCH)


def test_core_in_a_log_file_gives_every_well_its_permeability():
    porosity = np.where(ROWS % 10, np.nan, np.linspace(5, 25, len(ROWS)))
    cored = with_curve(well_of("Cored", 1), "CPOR", "core_porosity", "%", porosity)
    cored = with_curve(cored, "CKHG", "core_permeability", "mD", 10 ** (porosity / 10 - 1))
    project = run(well_of(), cored)
    look = look_at(project)
    assert look.permeability[SAND] == pytest.approx(10 ** (10 * look.porosity[SAND] - 1))
    assert [look_at(project, place).source(1, "perm_slope").key for place in (0, 1)] == ["field's core", "core"]
    assert any("Against 40 plugs" in note.text for note in project.wells[1].outputs(Note))


def test_shifted_core_counts_once_and_where_it_now_lies():
    porosity = np.where(ROWS % 10, np.nan, np.linspace(5, 25, len(ROWS)))
    cored = with_curve(well_of(), "CPOR", "core_porosity", "%", porosity)
    cored = with_curve(cored, "CKHG", "core_permeability", "mD", 10**porosity)
    project = fs.mend(run(cored), "shift", "CPOR", by=1.0)
    (well,), moved = project.wells, cored.depth[::10] + 1
    assert stale(project) == {"W": ["Core"]}
    matched = well.with_samples(*sample_tables(well))
    for plugs in (core.plugs(well), core.plugs(matched)):
        np.testing.assert_allclose(plugs, [moved, porosity[::10] / 100, 10 ** porosity[::10]])
    np.testing.assert_allclose(measured(well, find_target([well], "CKHG"))[0], moved)


def test_minerals_are_the_users_to_change():
    project = run(well_of())
    heavy = with_mineral(project, "quartz", {"density": 2.75})
    assert stale(heavy) == {"W": ["Minerals"]} and look_at(heavy).porosity[390] > look_at(project).porosity[390] + 0.01
    assert stale(without_mineral(heavy, "quartz")) == {}
    assert "pyrite" in look_at(with_mineral(project, "pyrite", {"density": 5, "pe": 17})).mineral_volumes().keys
    with pytest.raises(fs.InputError, match="cannot do without Water"):
        with_mineral(project, "water", {"used": False})


def test_the_command_writes_flags_as_0_1_or_blank(tmp_path):
    for well in (well_of(CALI=12), well_of("Wet", 1)):
        frame = well.to_frame().rename(columns={curve.name: curve.heading for curve in well.curves})
        frame.rename_axis("DEPTH (m)").to_csv(tmp_path / f"{well.name}.csv")
    assert main(["petrophysics", *map(str, tmp_path.glob("*.csv")), "-o", str(tmp_path / "out")]) == 0
    table = pd.read_csv(tmp_path / "out/petrophysics.csv", dtype=str, keep_default_na=False)
    assert list(table)[:5] == ["well", "depth", "VSH_QL", "PHI_QL", "SW_QL"]
    assert table.query("well == 'W'")["NET_PAY"].value_counts().to_dict() == {"0": 200, "1": 140, "": 60}


def test_pay_leaves_open_what_the_quick_look_does():
    well = fs.run(Project((well_of(),)), "pay").wells[0]
    (calls,) = well.outputs(Flags)
    assert np.isnan(calls.table["pay"].values).all() and calls.count
    np.testing.assert_array_equal(calls.by_depth.values, well.curve("NET_PAY").values)


@pytest.mark.parametrize("analysis", ["petrophysics", "pay"])
def test_rw_and_archies_constants_given_in_python_are_kept_for_the_field(analysis):
    own = well_of("Own").with_choices("petrophysics", {"rw": 0.2})
    before = run(well_of(), own)
    project = fs.run(before, analysis, rw=0.08, a=0.8, m="1.8", n=2.2)
    assert project.own_settings("petrophysics") == {"rw": 0.08, "a": 0.8, "m": 1.8, "n": 2.2}
    assert not stale(project)
    for well, rw in zip(project.wells, (0.08, 0.2), strict=True):
        porosity, sw = well.to_frame()[["PHI_QL", "SW_QL"]].iloc[350]
        assert sw == pytest.approx((0.8 * rw / (porosity**1.8 * 20)) ** (1 / 2.2), abs=1e-3)
    assert "rw" not in fs.run(project, analysis, rw=None).own_settings("petrophysics")
    with pytest.raises(InputError, match="m must be at least 1"):
        fs.run(before, analysis, m=0.5)
    with pytest.raises(InputError, match="rw, a, m, n"):
        fs.run(before, analysis, r_w=0.08)


@pytest.mark.parametrize("command", ["petrophysics", "pay"])
def test_rw_and_archies_constants_have_flags(command, tmp_path, capsys):
    logs = pd.DataFrame({"DEPTH (m)": well_of().depth} | {each.heading: each.values for each in well_of().curves})
    logs.to_csv(tmp_path / "W.csv", index=False)
    start = [command, str(tmp_path / "W.csv"), "-o", str(tmp_path / "out")]
    assert not main([*start, "--rw", "0.08", "--m", "1.8", "--n", "2.2"])
    total = pd.read_csv(tmp_path / "out" / f"{command}_summary.csv").iloc[-1]
    porosity, sw = (total.filter(regex=f"(?i)^{name}").iloc[0] for name in ("porosity", "sw"))
    assert sw == pytest.approx((0.08 / (porosity**1.8 * 20)) ** (1 / 2.2), abs=0.005)
    assert main([*start, "--rw", "0"])
    assert "Rw must be at least" in capsys.readouterr().err
