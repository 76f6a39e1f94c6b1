from dataclasses import replace

import numpy as np
import pytest

from fracstudio import InputError
from fracstudio.analyses.aperture import ANALYSIS, ApertureSettings, committee, logs
from fracstudio.analyses.aperture.analysis import training_of
from fracstudio.analyses.aperture.laterolog import laterolog_aperture
from fracstudio.analyses.freshness import changed_inputs, update
from fracstudio.formats.model_file import load_model, save_model
from fracstudio.formats.reading import read_logs
from fracstudio.lengths import prefer_unit
from fracstudio.messages import english, shown
from fracstudio.model.logs import Curve, Samples
from fracstudio.model.project import Project
from fracstudio.model.results import BandCurve, Chart, Note, SavedModel
from fracstudio.model.table import Column, Table
from fracstudio.model.well import Well
from fracstudio.progress import Progress


@pytest.fixture(scope="module")
def results(demo):
    return ANALYSIS.execute(demo, demo.wells[0])


def with_apertures(well, depth, values, name="APERTURE", unit="mm"):
    table = Table((Column(name, np.array(values, float), unit, family="aperture"),))
    return replace(well, samples=(Samples("Core", np.array(depth), np.array(depth), table),))


def apertures(well):
    return well.samples[0].depth.copy(), well.samples[0].table["APERTURE"].values.copy()


def with_values(well, name, values):
    return well.with_curve(replace(well.curve(name), values=values))


def gathered(*wells, **chosen):
    project = Project(wells)
    return training_of(project, ANALYSIS.settings_for(project, wells[0], chosen), Progress())


def said(notes):
    return " ".join(note.text for note in notes)


def test_one_click_predicts_every_well(demo, results):
    assert [result.subject for result in results] == [well.id for well in demo.wells]
    for result, well in zip(results, demo.wells, strict=True):
        (curve,) = result.all(BandCurve)
        assert (curve.unit, curve.depth is well.depth) == ("mm", True)
        assert ((curve.low >= 0) & (curve.low <= curve.values) & (curve.values <= curve.high)).all()
        assert 0.3 < curve.in_range.mean() < 0.95
        assert (curve.shown is not None) == bool(well.samples)
        assert any(note.text.startswith("The model beats the plain mean. On 105") for note in result.all(Note))
    assert results[0].all(Note)[0].text.startswith("The model beats")
    assert results[1].all(Note)[0].text.startswith("If fractured, the predicted APERTURE has a median")
    depth, _ = apertures(demo.wells[0])
    assert (results[0].all(BandCurve)[0].shown.rows_at(depth) >= 0).all()


def test_validation_is_out_of_fold_and_complete(demo, results):
    tables = {table.title: table for table in results[0].all(Table)}
    scores = tables["Held-out errors"].to_frame().set_index("Method")
    assert {"Committee", "Plain mean", "Linear regression", "Equal weights", "Dual laterolog, scaled"} < set(
        scores.index
    )
    samples = next(table for table in tables.values() if table.page.key == "samples").to_frame()
    assert scores.loc["Committee", "MAE"] == pytest.approx((samples["Held out"] - samples["Measured"]).abs().mean())
    assert {chart.page.title for chart in results[0].all(Chart)} == {"Validation", "Errors", "Log ranking", "Gate"}

    depth, values = apertures(demo.wells[0])
    spoilt = demo.with_subject(with_apertures(demo.wells[0], depth, values[::-1] * 3))
    again = ANALYSIS.execute(spoilt, spoilt.wells[0], ApertureSettings(wells=("SYN-1",)))[0]
    held = next(table for table in again.all(Table) if table.page.key == "samples")["Held out"].values
    assert held[:35] == pytest.approx(samples["Held out"][:35])


@pytest.mark.parametrize("seed", range(2))
def test_a_shuffled_target_shows_no_skill(demo, seed):
    rng = np.random.default_rng(seed)
    wells = tuple(with_apertures(w, apertures(w)[0], rng.permutation(apertures(w)[1])) for w in demo.wells[:2])
    first = ANALYSIS.execute(Project(wells), wells[0], ApertureSettings(wells=("SYN-1",)))[0].all(Note)[0]
    assert first.warning
    assert first.text.startswith("The model does not")


def test_a_depth_block_is_named_in_the_preferred_unit_and_written_in_the_wells(demo):
    (result,) = ANALYSIS.execute(Project(demo.wells[:1]), demo.wells[0])
    first = next(table for table in result.all(Table) if table.page.key == "errors")["Held out"].values[0]
    prefer_unit("ft")
    assert (english(first), shown(first)) == ("2411 to 2467 m", "7911 to 8094 ft")


def test_a_saved_model_reads_other_mnemonics_and_units(demo, results, tmp_path, monkeypatch):
    save_model(results[0].all(SavedModel)[0], tmp_path / "model")
    model, well = load_model(tmp_path / "model"), demo.wells[3]
    other = {"AC": ("DT", "us/m", 1 / 0.3048), "CNL": ("NPHI", "%", 100), "DEN": ("RHOB", "kg/m3", 1000)}
    feet, curves = well.depth / 0.3048, []
    for curve in well.curves[::-1]:
        name, unit, factor = other.get(curve.name, (curve.name, curve.unit, 1))
        curves.append(replace(curve, name=name, unit=unit, values=curve.values * factor, depth=feet))
    foreign = Well("Abroad", depth_unit="ft", curves=tuple(curves))
    project, settings = Project((foreign,), models=(model,)), ApertureSettings(model=model.name)
    (result,) = ANALYSIS.execute(project, foreign, settings)
    assert result.all(BandCurve)[0].values == pytest.approx(results[3].all(BandCurve)[0].values, rel=1e-3)
    assert "NPHI for CNL" in said(result.all(Note))
    assert not any(note.warning for note in result.all(Note))

    monkeypatch.setattr(committee, "fit", None)
    assert ANALYSIS.execute(project, foreign, settings), "the second well needs no new fit"
    assert ANALYSIS.obstacle(project, replace(foreign, curves=foreign.curves[1:]), settings) == (
        "Abroad has no curve for AC (Sonic)."
    )


def test_a_model_reads_a_log_on_the_scale_that_it_was_trained_on():
    """A model of version 1 took a resistivity of no known family as it was."""
    depth = np.arange(2.0)
    well = Well("W", curves=(Curve("RX", np.array([10.0, 100.0]), "ohm.m", depth=depth),))
    read = [logs.features(well, well.curves, depth, 0, [flag]).ravel().tolist() for flag in (True, False)]
    assert read == [[1, 2], [10, 100]]


def test_with_no_samples_one_click_applies_the_projects_model(demo, results):
    project = Project((demo.wells[3],), models=results[0].all(SavedModel))
    (result,) = ANALYSIS.execute(project, project.wells[0])
    np.testing.assert_allclose(result.all(BandCurve)[0].values, results[3].all(BandCurve)[0].values)


def test_a_refit_that_differs_says_so(results):
    model = results[0].all(SavedModel)[0]
    _, notes = committee.refit(replace(model, predictions=model.predictions + 0.05), Progress())
    assert "differs from the saved one by up to 0.05 mm" in notes[-1].text


def test_a_result_goes_stale_with_its_samples(demo, results):
    project = ANALYSIS.apply(demo, results)
    assert changed_inputs(project, results[3]) == []
    depth, values = apertures(project.wells[1])
    moved = project.with_subject(with_apertures(project.wells[1], depth + 0.5, values))
    assert changed_inputs(moved, results[3]) == ["Samples of SYN-2"]
    assert changed_inputs(project.without(project.wells[4].id), results[3]) == []
    assert "AC" in changed_inputs(project.with_subject(replace(project.wells[3], curves=())), results[3])


def stale(project):
    return [(w.name, r.key) for w in project.wells for r in w.results if changed_inputs(project, r)]


def test_editing_a_well_that_was_only_predicted_makes_only_that_well_stale(demo, results):
    project = ANALYSIS.apply(demo, results)
    fourth = project.wells[3]
    edited = project.with_subject(with_values(fourth, "GR", fourth.curve("GR").values + 9))
    assert stale(edited) == [("SYN-4", "aperture")]
    updated = update(edited).project
    assert stale(updated) == []
    assert [well is old for well, old in zip(updated.wells, edited.wells, strict=True)] == [True] * 3 + [False, True]


def test_new_names_and_new_wells_make_nothing_stale(demo, results):
    project = ANALYSIS.apply(demo, results)
    first, second = project.wells[:2]
    curves = tuple(replace(curve, name="GAMMA") if curve.name == "GR" else curve for curve in first.curves)
    another = replace(demo.wells[3], id="new", name="SYN-6")
    assert stale(project.with_subjects([replace(first, curves=curves), replace(second, name="B"), another])) == []
    assert len(stale(project.with_subject(first.with_choices("aperture", {"curves": ("GR", "AC")})))) == 5


def test_the_wells_share_one_record_of_the_run_and_list_no_other_well(results):
    assert len({id(result.recipe.run) for result in results}) == 1
    assert results[0].recipe.run.settings["wells"] == ()
    assert [result.recipe.settings for result in results] == [{}] * 5
    assert not any("SYN" in each.key + each.title for result in results for each in result.recipe.inputs)


def test_two_targets_stand_side_by_side_and_are_updated_each_with_its_own(demo):
    well = demo.wells[0]
    (samples,) = well.samples
    porosity = Column("CPOR", 2.7 - well.curve("DEN").at(samples.depth).values, "v/v", family="core_porosity")
    project = Project((well.with_samples(replace(samples, table=samples.table.with_column(porosity))),))
    for target in ("APERTURE", "cpor"):
        project = project.with_subject(project.wells[0].with_choices("aperture", {"target": target}))
        project = ANALYSIS.apply(project, ANALYSIS.execute(project, project.wells[0]))
    assert stale(project) == []
    edited = project.with_subject(with_values(project.wells[0], "GR", well.curve("GR").values[::-1]))
    assert stale(edited) == [("SYN-1", "aperture"), ("SYN-1", "aperture:CPOR")]
    updated = update(edited).project
    assert stale(updated) == []
    made = {curve.result: (curve.name, curve.unit) for curve in updated.wells[0].outputs(BandCurve)}
    assert made == {"aperture": ("APERTURE_PRED", "mm"), "aperture:CPOR": ("CPOR_PRED", "v/v")}


def test_what_is_left_out_is_counted(demo):
    well, (depth, values) = demo.wells[0], apertures(demo.wells[0])
    depth[:3], values[5:7], values[8], values[9] = 100, 0, -1, np.nan
    well = with_values(with_apertures(well, depth, values), "SP", np.full(len(well.depth), 5.0))
    well = with_values(well, "DEN", np.where(np.abs(well.depth - depth[-1]) < 0.1, np.nan, well.curve("DEN").values))
    well = with_values(well, "CAL", np.where(np.abs(well.depth - depth[20]) < 0.1, 13, well.curve("CAL").values))
    training = gathered(well)
    for words in (
        "Left out 6 of 34 samples: 3 outside the logged range",
        "1 negative",
        "1 where DEN has no value",
        "1 in bad hole (washout on CAL)",
        "2 of the 28 samples of APERTURE are zero",
        "constant over all 28 samples: SP",
    ):
        assert words in said(training.notes)
    assert training.X.shape == (28, 7 * (1 + logs.NEAR_CONTEXT))
    assert len(gathered(well, skip_bad_hole=False).y) == 29


@pytest.mark.parametrize(
    ("edit", "chosen", "message"),
    [
        (
            lambda depth, values: (depth[:9], values[:9]),
            {},
            "Too few samples: 9 of APERTURE can be used, and at least 15",
        ),
        (lambda depth, values: (depth * 3.28, values), {}, r"35 outside the logged range. The logs run from 2"),
        (lambda depth, values: (depth, values * 0), {}, "All 35 samples of APERTURE are 0"),
        (lambda depth, values: (depth, values * np.nan), {"target": "APERTURE"}, "APERTURE has no values"),
        (lambda *same: same, {"curves": ("GR", "PEF")}, "SYN-1 has no curve PEF"),
        (lambda *same: same, {"target": "WIDTH"}, "no column WIDTH. They have: APERTURE"),
        (lambda *same: same, {"hold_out": "wells"}, "at least two wells"),
        (lambda *same: same, {"train_on": ("SYN-9",)}, "no well SYN-9"),
        (lambda *same: same, {"model": "Gone"}, "no model Gone"),
    ],
)
def test_what_cannot_be_learnt_is_refused(demo, edit, chosen, message):
    well = with_apertures(demo.wells[0], *edit(*apertures(demo.wells[0])))
    with pytest.raises(InputError, match=message):
        ANALYSIS.execute(Project((well,)), well, ApertureSettings(**chosen))


def test_wells_agree_on_the_targets_name_and_unit(demo):
    first, second = demo.wells[:2]
    depth, values = apertures(second)
    mixed = gathered(first, with_apertures(second, depth, values * 1000, "FVA", "um"))
    assert mixed.y == pytest.approx(gathered(first, second).y)


def test_a_well_that_lacks_a_log_neither_costs_samples_nor_is_predicted(demo):
    first, second, _, fourth, _ = demo.wells
    no_sonic = replace(second, curves=tuple(curve for curve in second.curves if curve.name != "AC"))
    project = Project((first, no_sonic, replace(fourth, curves=fourth.curves[:2])))
    results = ANALYSIS.execute(project, first)
    assert [result.subject for result in results] == [first.id, second.id]
    assert "missing at many of the 70 samples: AC" in said(results[0].all(Note))
    assert "SYN-4 has no curve for LLD" in said(results[0].all(Note))


def test_context_ignores_gaps_and_impossible_values():
    depth = np.r_[np.arange(0, 20, 0.1), np.arange(5000, 5020, 0.1)]
    values = np.where(depth < 100, 2.2, 2.6)
    values[50:60], values[100] = np.nan, -999
    well = Well("W", curves=(Curve("DEN", values, "g/cm3", family="density", depth=depth),))
    features = logs.features(
        well, well.curves, np.array([4.9, 10.3, 19.9, 5000, 5.5]), context=logs.NEAR_CONTEXT, logarithmic=[False]
    )
    assert features[:4] == pytest.approx(np.broadcast_to([[2.2], [2.2], [2.2], [2.6]], (4, 8)))
    assert np.isnan(features[4, 0])


def test_the_laterolog_formula():
    depth = np.arange(2.0)
    deep = Curve("RD", np.array([100.0, 40.0]), "ohm.m", family="deep", depth=depth)
    well = Well("W", curves=(deep, replace(deep, name="RS", values=np.array([50.0, 50.0]), family="shallow")))
    settings = ApertureSettings(mud_resistivity=0.1, rock_resistivity=200, flat_constant=800)
    assert laterolog_aperture(well, depth, settings) == pytest.approx([2500 * 0.1 * 0.01, 800 * 0.1 * 0.02])
    induction = replace(well, curves=(replace(deep, name="ILD"), well.curves[1]))
    assert np.isnan(laterolog_aperture(induction, depth, settings)).all()


def test_core_curves_in_a_las_file_are_samples(data):
    (well,) = read_logs(data / "logs/costa_core/HW-5.las")
    training = gathered(well)
    assert (training.target.name, len(training.y)) == ("CORE_PERM", 286)
    assert [each.name for each in training.inputs] == ["GR", "RHOB", "NPHI", "DT", "RT"]
    assert "cannot be an input" in ANALYSIS.obstacle(Project((well,)), well, ApertureSettings(curves=("CORE_POR",)))


def test_the_default_target_is_no_sample_number_and_logarithms_keep_their_sign(demo):
    well, (depth, values) = demo.wells[0], apertures(demo.wells[0])
    columns = Column("No", np.arange(35.0)), Column("K", np.log(values), family="core_permeability")
    well = replace(well, samples=(Samples("Core", depth, depth, Table(columns)),))
    assert gathered(well).y == pytest.approx(np.log(values))
    well = replace(well, samples=(Samples("Core", depth, depth, Table((*columns, Column("W", values, "mm")))),))
    assert gathered(well).target.name == "W"
