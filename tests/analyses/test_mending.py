"""Each step, and what follows from a mended curve."""

from dataclasses import replace

import numpy as np
import pytest

import fracstudio as fs
from fracstudio.analyses.corrections import with_depth_unit
from fracstudio.analyses.freshness import changed_inputs
from fracstudio.analyses.matching import Measure, match
from fracstudio.analyses.mending import edits
from fracstudio.analyses.pay.net_rock import NetRock
from fracstudio.analyses.pay.settings import PaySettings
from fracstudio.analyses.petrophysics.logs import neutron_scale
from fracstudio.analyses.registry import analyses
from fracstudio.cli.main import main
from fracstudio.formats.export.results import result_files
from fracstudio.model.logs import Curve
from fracstudio.model.well import Origin
from fracstudio.model.zones import Top
from fracstudio.plots.tracks.layout import settled, well_layout

DEPTH = 1000 + 0.25 * np.arange(800)


def beds(seed=0):
    rng = np.random.default_rng(seed)
    return np.convolve(np.repeat(rng.uniform(30, 120, 201), 4), np.ones(5) / 5, "valid") + rng.normal(0, 1, 800)


def log(values, name="GR", unit="API", family="gr", depth=DEPTH, source="a.las"):
    return Curve(name, np.array(values, float), unit, family=family, depth=depth, source=source)


def project_of(*curves):
    return fs.Project((fs.Well("A", curves=curves),))


def mended(curve, step, **settings):
    return fs.mend(project_of(curve), step, curve.name, **settings).wells[0].curve(f"{curve.name}_ED")


def test_despiking_takes_spikes_and_leaves_thin_beds():
    values = 60 + np.sin(DEPTH)
    values[300:303] = 140
    spiked = values.copy()
    spiked[[100, 500, 501]] = 400, 5, 5
    after = mended(log(spiked), "despike").values
    assert list(np.flatnonzero(after != spiked)) == [100, 500, 501]
    np.testing.assert_allclose(after, values, atol=1)


def test_resistivity_is_bridged_by_its_logarithm_also_where_the_file_has_no_rows():
    curve = log([1, 1, 1, 1e4, 1e4, 1e4], "RT", "ohm.m", "deep", np.array([0.0, 1, 2, 6, 7, 8]))
    np.testing.assert_allclose(mended(curve, "bridge", top=2.5, base=5.5).values[2:7], [1, 10, 100, 1e3, 1e4])


def test_smoothing_fills_no_gap():
    values = np.tile([0.0, 3, 6, 3], 200)
    values[400:] = np.nan
    after = mended(log(values), "smooth", window=0.5).values
    np.testing.assert_allclose(after[1:5], [3, 4, 3, 2])
    assert np.isnan(after[400:]).all()


@pytest.mark.parametrize(
    ("step", "settings"), [("smooth", {}), ("despike", {}), ("bridge", {"top": 1001, "base": 1003})]
)
def test_angles_about_north_stay_about_north(step, settings):
    values = np.tile([359.0, 1], 400)
    values[8] = 359 if step == "smooth" else 170
    after = mended(log(values, "HAZI", "deg", ""), step, **settings)
    for each in (after.values, after.at(DEPTH[:-1] + 0.125).values):
        assert ((each >= 358.99) | (each <= 1.01)).all()
        assert ((each >= 0) & (each < 360)).all()


def test_a_suggested_shift_moves_the_whole_run_and_removing_it_brings_all_back():
    late = DEPTH + 0.8
    second = log(beds(), "GR2", depth=late, source="b.las"), log(beds(1), "DT", "us/ft", "sonic", late, "b.las")
    project = fs.mend(project_of(log(beds()), *second), "shift", "GR2")
    well = project.wells[0]
    np.testing.assert_allclose(well.curve("DT_ED").depth, DEPTH, atol=0.05)
    np.testing.assert_array_equal(well.preferred_curve("sonic").values, beds(1))
    assert not well.find_curve("GR_ED")
    assert edits.without_step(project, well, well.curve("GR2_ED"), 0).wells[0].curves == well.imported_curves


def test_suggested_tie_points_follow_a_stretch():
    stretched = log(beds(), "GR2", depth=DEPTH + np.linspace(-1, 1, 800), source="b.las")
    well = fs.mend(project_of(log(beds()), stretched), "shift", "GR2", every=40).wells[0]
    np.testing.assert_allclose(well.curve("GR2_ED").depth[100:-100], DEPTH[100:-100], atol=0.125)


def test_no_shift_is_suggested_between_unrelated_logs():
    with pytest.raises(fs.InputError, match="do not agree"):
        fs.mend(project_of(log(beds()), log(beds(1), "GR2", source="b.las")), "shift", "GR2")


def test_tie_points_stretch_between_them_and_may_not_cross():
    after = mended(log(beds()), "shift", ties=[(1100, 1102), (1050, 1050)])
    np.testing.assert_allclose(after.depth[[0, 300, 799]], [1000, 1076, 1201.75])
    with pytest.raises(fs.InputError, match="cross"):
        mended(log(beds()), "shift", ties="1050:1060,1055:1056")


def test_the_bakken_runs_shifts_are_found_to_within_a_sample(data):
    project = fs.import_files([data / "logs/bakken" / f"{name}.las" for name in ("AIG-CND-SON3", "AIG-CND", "MRI")])
    for name, shift in (("GR_EDTC", -0.25), ("GR_EDTC_3", 0.5)):
        well = fs.mend(project, "shift", name, reference="GR_EDTC_2").wells[0]
        assert well.curve(f"{name}_ED").depth[0] - well.curve(name).depth[0] == pytest.approx(shift, abs=0.5)
        assert not well.find_curve("RHOZ_ED")  # The sonic run's file only repeats it.


def test_a_splice_converts_the_other_runs_unit():
    lower = log(np.full(800, 20), "N2", "%", "neutron", DEPTH + 100, "b.las")
    project = project_of(log(np.full(800, 0.1), "N", "v/v", "neutron"), lower)
    for settings, joint in (({"depth": 1150}, 1150), ({}, 1200)):
        after = fs.mend(project, "splice", "N", **settings).wells[0].curve("N_ED")
        assert after.depth[-1] == lower.depth[-1]
        np.testing.assert_allclose(after.values, np.where(after.depth < joint, 0.1, 0.2))


def test_normalising_matches_the_key_wells_zone_and_follows_that_well():
    tops = Top("Sand", 1050), Top("Shale", 1150)
    key = fs.Well("K", curves=(log(beds() / 400, "NPHI", "v/v", "neutron"),), tops=tops)
    odd = fs.Well("O", curves=(log(beds() / 3 + 4, "TNPH", "%", "neutron"),), tops=tops)
    with pytest.raises(fs.InputError, match="Choose the zone"):
        fs.mend(fs.Project((key, odd)), "normalise", "NPHI", key_well="K")
    project = fs.mend(fs.Project((key, odd)), "normalise", "NPHI", key_well="K", zone="Sand")
    np.testing.assert_allclose(project.wells[1].curve("TNPH_ED").values, beds() / 4)
    with pytest.raises(fs.InputError, match="from itself"):
        fs.mend(project, "normalise", "NPHI", on="K", key_well="O", zone="Sand")
    project = fs.mend(project, "smooth", "NPHI", on="K")
    assert changed_inputs(project, project.wells[1].results[0])


def test_analyses_and_formulas_follow_a_mended_curve_also_after_saving(demo, tmp_path):
    project = fs.calculate(fs.run(fs.Project(demo.wells[:1]), "petrophysics"), "V = VSH_QL * 2 + GR * 0")
    imported = project.wells[0].curve("GR")
    project = fs.mend(project, "shift", "GR", ties=[(2410, 2410.1), (2500, 2500)], whole_run=False)
    project = fs.mend(project, "blank", "GR", top=2450, base=2460)
    assert project.wells[0].curve("GR") is imported
    fs.save_project(project, tmp_path / "a.frac")
    project = fs.load_project(tmp_path / "a.frac")
    assert [bool(changed_inputs(project, each)) for each in project.wells[0].results] == [True, True, False]
    project = fs.update(project)
    well = project.wells[0]
    assert not any(changed_inputs(project, each) for each in well.results)
    assert well.result("petrophysics").recipe.settings["gr_curve"] == "GR_ED"
    assert well.to_frame().loc[2451:2459, "V"].isna().all()
    assert well.preferring(well.curve("GR")).preferred_curve("gr").name == "GR"
    assert fs.write_report(project, tmp_path / "a.pdf") > 1


def test_a_mended_curve_takes_its_imports_place_and_keeps_what_its_name_said():
    project = project_of(log(beds()), log(beds() / 400, "NPHI_SAN", "v/v", "neutron"))
    project = project.with_subject(settled(project, project.wells[0], well_layout(project, project.wells[0])))
    project = fs.mend(fs.mend(project, "smooth", "GR"), "smooth", "NPHI_SAN")
    well = project.wells[0]
    assert neutron_scale(well.preferred_curve("neutron")) == "sandstone"
    assert match(well, [Measure("GR", "API", "gr")]) == [well.curve("GR_ED")]
    for each in (well, replace(well, layout=None)):
        drawn = [entry.name for track in well_layout(project, each) for entry in track.entries if entry.name]
        assert drawn == [well.curve("GR_ED").id, well.curve("NPHI_SAN_ED").id]


def test_the_command_does_its_steps_in_order(in_demo_files):
    steps = ["--formula", "X = GR * 2", "--blank", "GR top=2410 base=2420", "--rename", "X=Y", "--replace"]
    assert main(["curves", "SYN-1.las", "-o", "out", *steps]) == 0
    logs = fs.read_logs("out/SYN-1.las")[0].to_frame()
    assert logs.loc[2410:2420, ["GR", "Y"]].isna().all(axis=None)
    assert logs.loc[2421:2430, ["GR", "Y"]].notna().all(axis=None)
    assert "GR_ED" not in logs
    for wrong in (
        ["--smooth", "GR size=3"],
        ["--despike", "NOPE"],
        ["--formula", "GR +"],
        ["-o", ".", "--despike", "GR"],
    ):
        assert main(["curves", "SYN-1.las", "-o", "other", *wrong]) == 2


@pytest.mark.parametrize("key", ["lithology", "aperture", "petrophysics", "pay", "tight-rock"])
def test_an_analysis_that_starts_on_another_well_reads_the_mended_run(demo, key):
    project, analysis = fs.mend(fs.Project(demo.wells[:2]), "shift", "GR", on="SYN-1", by=0.3), analyses()[key]
    first, second = project.wells
    shared = analysis.settings_for(project, second)
    settings = analysis.settings_in(project, first, analysis.new_run(project, second, shared, {}), shared)
    read = [each.value for each in analysis.inputs(project, first, settings) if isinstance(each.value, Curve)]
    assert read
    assert all(curve.mends for curve in read)


@pytest.mark.parametrize(
    ("step", "settings"),
    [("blank", {"top": 0}), ("shift", {"ties": 5}), ("splice", {}), ("despike", {"top": 5, "base": 1}), ("mend", {})],
)
def test_a_step_that_makes_no_sense_is_refused(step, settings):
    with pytest.raises(fs.InputError):
        mended(log(beds()), step, **settings)


def test_steps_stay_on_their_rock_when_a_corrected_unit_converts_the_logs():
    origins = Origin("a.las", "ft"), Origin("b.las", "m", depth_unit_assumed=True)
    curves = log(beds()), log(beds(1), "SP", "mV", "sp", source="b.las")
    typed = {"lithology": {"top": 1050.0}}
    project = fs.Project((fs.Well("A", curves=curves, origins=origins, settings=typed),))
    for name in ("GR", "SP"):
        project = fs.mend(project, "blank", name, top=1050, base=1060)
        project = fs.mend(fs.mend(project, "shift", name, by=2.0), "shift", name, ties=[(1010, 1011), (1100, 1102)])
    before = project.wells[0]
    corrected = project.with_subject(with_depth_unit(before, "ft"))
    for well in (corrected.wells[0], fs.update(corrected).wells[0]):
        for name, size in (("GR_ED", 1 / 0.3048), ("SP_ED", 1)):
            np.testing.assert_allclose(well.curve(name).depth, before.curve(name).depth * size)
            np.testing.assert_array_equal(well.curve(name).values, before.curve(name).values)
        assert well.settings["lithology"]["top"] == pytest.approx(1050 / 0.3048)


def test_titles_and_the_mended_copy_follow_a_new_name():
    project = fs.calculate(fs.mend(project_of(log(beds())), "smooth", "GR"), "X = GR * 2")
    project = fs.rename_curve(fs.rename_curve(project, "GR", "GAMMA"), "X", "Y")
    for each in (project, fs.update(fs.mend(project, "despike", "GAMMA"))):
        assert [curve.name for curve in each.wells[0].curves] == ["GAMMA", "GAMMA_ED", "Y"]
        assert [result.title for result in each.wells[0].results] == ["Mended GAMMA", "Formula for Y"]


def test_a_shifted_run_is_one_file_and_one_line_of_the_report(tmp_path):
    project = project_of(log(beds()), *(log(beds(n), f"C{n}", "", "") for n in range(40)))
    plain = fs.write_report(project, tmp_path / "a.pdf")
    project = fs.calculate(fs.mend(project, "shift", "GR", by=1.0), "X = GR * 2")
    files = result_files(project.wells[0])
    assert list(files) == ["curves.csv"]
    assert len(files["curves.csv"].columns) == len(["well", "depth", "GR_ED", "X"]) + 40
    assert fs.write_report(project, tmp_path / "a.pdf") <= plain + 1


def test_pay_reads_a_mended_curve_of_the_quick_look(demo):
    project = fs.run(fs.run(fs.Project(demo.wells[:2]), "petrophysics"), "pay")
    well = project.wells[0]
    assert NetRock(project, well, PaySettings()).flags[0].any()
    middle = float(np.median(well.depth))
    project = fs.mend(project, "blank", "PHI_QL", on=well.name, top=middle)
    assert not changed_inputs(project, project.wells[0].result("petrophysics"))
    assert changed_inputs(project, project.wells[0].result("pay"))
    project = fs.update(fs.run(project, "petrophysics"))
    well = project.wells[0]
    assert not any(changed_inputs(project, each) for each in well.results)
    assert well.preferred_curve("porosity").name == "PHI_QL_ED"
    assert "PHI_QL_ED" in [each.title for each in well.result("pay").recipe.inputs]
    reservoir = NetRock(project, well, PaySettings()).flags[0] == 1
    assert reservoir[well.depth < middle].any()
    assert not reservoir[well.depth > middle].any()


def test_wells_without_logs_are_passed_over_in_silence(recwarn):
    fs.mend(fs.Project((*project_of(log(beds())).wells, fs.Well("Survey only"))), "smooth", "GR")
    assert not recwarn
