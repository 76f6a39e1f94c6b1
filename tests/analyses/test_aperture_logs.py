"""Predicting a log, a fraction or a skewed property with the committee."""

from dataclasses import replace

import numpy as np
import pytest

import fracstudio as fs
from fracstudio.analyses.aperture import ANALYSIS, committee, training
from fracstudio.analyses.aperture.analysis import training_of
from fracstudio.analyses.freshness import changed_inputs
from fracstudio.model.logs import Curve, Samples
from fracstudio.model.project import Project
from fracstudio.model.results import Note
from fracstudio.model.table import Column, Table
from fracstudio.model.well import Well
from fracstudio.progress import Progress

DEPTH = 1000 + 0.15 * np.arange(900)


@pytest.fixture(autouse=True)
def few_depths(monkeypatch):
    monkeypatch.setattr(training, "MOST_LOG_DEPTHS", 150)


def synthetic_well(name, seed, leave_out=(), sonic=("DT", "us/ft", 1.0)):
    rng = np.random.default_rng(seed)
    shale, pores = np.repeat(rng.random((2, 90)), 10, axis=1)
    slowness = 55 + 30 * shale + 25 * pores
    logs = [
        ("GR", 20 + 100 * shale + rng.normal(0, 2, 900), "API", "gr"),
        ("RHOB", 2.65 - 0.4 * pores, "g/cm3", "density"),
        ("NPHI", 0.25 * pores + 0.2 * shale, "v/v", "neutron"),
        (sonic[0], sonic[2] * slowness, sonic[1], "sonic"),
        ("DTS", 1.8 * slowness, "us/ft", "shear"),
        ("CAL", np.where(np.abs(DEPTH - 1050) < 5, 13.0, 8.5), "in", "caliper"),
        ("VSH", np.clip(2 * shale - 0.5, 0, 1), "v/v", "vsh"),
    ]
    curves = (Curve(*log[:3], family=log[3], depth=DEPTH) for log in logs if log[0] not in leave_out)
    return Well(name, curves=tuple(curves))


def settings(project, target):
    return ANALYSIS.settings_for(project, project.wells[0], {"target": target})


def test_a_missing_log_is_learnt_from_the_wells_that_have_it_under_any_name(tmp_path):
    metric = synthetic_well("B", 1, sonic=("AC", "us/m", 1 / 0.3048))
    project = Project((synthetic_well("A", 0), metric, synthetic_well("C", 2, leave_out=("DT", "DTS"))))
    assert settings(project, "DT").curves == ("GR", "RHOB", "NPHI")  # C has no shear log either
    fs.save_project(fs.run(project, "aperture", target="DT"), tmp_path / "field.frac")
    project = fs.load_project(tmp_path / "field.frac")
    first, second, third = project.wells
    assert set(project.models[0].training["well"].values) == {"A", "B"}
    assert len(project.models[0].predictions) <= 150 and project.models[0].parameters["by_well"]
    rebuilt = third.curve("DT_PRED")
    assert np.abs(rebuilt.values - synthetic_well("C", 2).curve("DT").values).mean() < 1
    assert (rebuilt.is_log, rebuilt.shown) == (True, None)
    assert [well.preferred_curve("sonic").name for well in project.wells] == ["DT", "AC", "DT_PRED"]
    assert changed_inputs(project, first.result("aperture:DT")) == []
    edited = project.with_subject(second.with_curve(replace(second.curve("AC"), values=second.curve("AC").values + 1)))
    assert changed_inputs(edited, third.result("aperture:DT")) == ["Samples of B"]


def test_a_washed_out_log_is_rebuilt_from_sound_depths_and_without_other_pad_logs():
    well = synthetic_well("A", 0)
    density = np.where(well.curve("CAL").values > 9, 1.6, well.curve("RHOB").values)
    density[:12] = -999
    project = Project((well.with_curve(replace(well.curve("RHOB"), values=density)),))
    chosen = settings(project, "RHOB")
    assert chosen.curves == ("GR", "DT", "DTS")
    assert training_of(project, chosen, Progress()).y.min() > 2.2


def test_a_gap_is_filled_from_the_logs_that_run_through_it():
    well = synthetic_well("A", 0)
    for name in ("DT", "DTS"):
        well = well.with_curve(
            replace(well.curve(name), values=np.where(DEPTH < 1030, np.nan, well.curve(name).values))
        )
    assert settings(Project((well,)), "DT").curves == ("GR", "RHOB", "NPHI")


def test_where_an_input_is_missing_the_others_stand_in_if_one_is_a_porosity_log():
    truth, well = synthetic_well("C", 2).curve("DT").values, synthetic_well("C", 2, leave_out=("DT", "DTS"))
    for name, top in (("NPHI", 1030), ("RHOB", 1010)):
        well = well.with_curve(replace(well.curve(name), values=np.where(top > DEPTH, np.nan, well.curve(name).values)))
    project = fs.run(Project((synthetic_well("A", 0), well)), "aperture", target="DT", curves=["GR", "RHOB", "NPHI"])
    curve, gap = project.wells[1].curve("DT_PRED"), (DEPTH >= 1010) & (DEPTH < 1030)
    assert (curve.present == (DEPTH >= 1010)).all()
    assert np.abs(curve.values - truth)[gap].mean() < 1.5
    assert ((curve.low <= truth) & (truth <= curve.high))[gap].mean() > 0.8
    first, second = (" ".join(note.text for note in each.outputs(Note)) for each in project.wells)
    assert "without NPHI, and so more roughly: 133" in second and "67 of 900" in second
    assert "too narrow" in second and "too narrow" not in first
    assert "train again" not in second


@pytest.mark.parametrize(("blank", "is_suggested"), [(3, False), (300, True)])
def test_training_on_fewer_logs_is_suggested_only_for_a_long_gap(blank, is_suggested):
    well = synthetic_well("A", 0)
    density = well.curve("RHOB")
    well = well.with_curve(replace(density, values=np.where(DEPTH[blank] > DEPTH, np.nan, density.values)))
    (done,) = fs.run(Project((well,)), "aperture", target="DT", curves=["GR", "VSH", "RHOB"]).wells
    assert any("train again" in note.text for note in done.outputs(Note)) == is_suggested


def test_a_log_that_is_dead_over_a_third_of_the_well_is_no_input():
    well = synthetic_well("A", 0)
    alive = Curve("PE", 2 + well.curve("NPHI").values, "b/e", family="pe", depth=DEPTH)
    dead = replace(alive, values=np.where(np.arange(len(DEPTH)) < 300, 0.05, alive.values))
    assert "PE" in settings(Project((well.with_curve(alive),)), "DT").curves
    assert "PE" not in settings(Project((well.with_curve(dead),)), "DT").curves


def test_a_log_is_not_predicted_from_itself():
    well = synthetic_well("A", 0)
    well = well.with_curve(replace(well.curve("DT"), name="DT24"))
    chosen = ANALYSIS.settings_for(Project((well,)), well, {"target": "DT", "curves": ("GR", "DT24")})
    assert "measures the same as DT" in ANALYSIS.obstacle(Project((well,)), well, chosen)


@pytest.mark.parametrize(("unit", "whole"), [("v/v", 1), ("", 100)])
def test_a_fraction_stays_one(unit, whole):
    well = synthetic_well("A", 0)
    well = well.with_curve(replace(well.curve("VSH"), values=whole * well.curve("VSH").values, unit=unit))
    curve = fs.run(Project((well,)), "aperture", target="VSH", curves=["GR"]).wells[0].curve("VSH_PRED")
    assert (curve.low.min(), curve.high.max(), curve.values.max()) == pytest.approx((0, whole, whole))


def test_too_many_samples_are_thinned():
    depth = np.linspace(1000, 1040, 50_000)
    samples = Samples("Probe", depth, depth, Table((Column("K", depth - 999, "mD", family="core_permeability"),)))
    project = Project((replace(synthetic_well("A", 0), samples=(samples,)),))
    found = training_of(project, settings(project, "K"), Progress())
    assert (len(found.y), found.y.min(), round(found.y.max())) == (16_667, 1, 41)
    assert found.notes[-1].text == "K has 50,000 values, and one in 3 was taken as a sample."


def test_a_mostly_zero_target_keeps_its_total_and_an_older_model_its_logarithm():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(800, 3))
    y = np.where(X[:, 0] + 0.7 * rng.normal(size=800) > 1, rng.lognormal(-2, 1, 800), 0)
    model = fs.HECMRegressor().fit(X[:300], y[:300])
    assert model.predict(X[300:]).sum() == pytest.approx(y[300:].sum(), rel=0.35)
    older = {"preset": "default", "inputs": "abc", "criteria_weights": (1, 1, 1, 1), "seed": 0, "by_well": False}
    assert committee.fit(X[:100], y[:100], np.zeros(100), older, Progress()).target_.logarithmic


def test_the_mean_of_a_skewed_target_adds_up_where_its_median_does_not():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(4000, 2))
    y = np.exp(X[:, 0] + rng.normal(size=4000))
    forecast = fs.HECMRegressor().fit(X[:500], y[:500]).forecast(X[500:])
    assert forecast.predicted.sum() < 0.75 * y[500:].sum()
    assert forecast.mean.sum() == pytest.approx(y[500:].sum(), rel=0.15)


def test_a_computed_curve_is_learnt_where_it_could_be_made_and_predicted_elsewhere():
    formula = "SLOW = max(DTS - 150, 0)"
    project = Project((synthetic_well("A", 0), synthetic_well("B", 1, leave_out=("DTS",))))
    project = fs.run(fs.calculate(project, formula, on="A"), "aperture", target="SLOW")
    truth = np.maximum(synthetic_well("B", 1).curve("DTS").values - 150, 0)
    assert np.abs(project.wells[1].curve("SLOW_PRED").values - truth).mean() < 0.3 * truth.mean()
    assert not changed_inputs(project, project.wells[1].results[0])
    project = fs.mend(project, "smooth", "DTS", on="A")
    assert changed_inputs(project, project.wells[1].results[0])


def test_a_computed_target_is_not_mixed_with_imports_of_its_family():
    project = fs.calculate(Project((synthetic_well("A", 0), synthetic_well("B", 1))), "V = GR / 150", "A", "vsh")
    assert set(training_of(project, settings(project, "V"), Progress()).groups) == {"A"}


def test_a_target_is_found_after_it_is_mended_or_renamed():
    project = fs.mend(Project((synthetic_well("A", 0),)), "smooth", "DT")
    assert settings(project, "DT_ED").target == "DT"
    project = fs.rename_curve(fs.run(project, "aperture", target="DT"), "DT", "SONIC")
    project = fs.update(fs.mend(project, "despike", "GR"))
    assert not any(changed_inputs(project, each) for each in project.wells[0].results)


@pytest.mark.parametrize(("logged_from", "is_used"), [(200, True), (600, False)])
def test_a_porosity_log_is_kept_though_it_starts_deeper_than_the_target(logged_from, is_used):
    def shortened(well, row):
        density = well.curve("RHOB")
        return well.with_curve(replace(density, values=np.where(np.arange(900) < row, np.nan, density.values)))

    wanting = shortened(synthetic_well("B", 1, leave_out=("DT", "DTS")), logged_from)
    assert ("RHOB" in settings(Project((shortened(synthetic_well("A", 0), 400), wanting)), "DT").curves) == is_used
