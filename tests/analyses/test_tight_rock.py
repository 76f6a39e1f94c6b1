from dataclasses import replace

import numpy as np
import pytest

import fracstudio as fs
from fracstudio.algorithms import tight_rock
from fracstudio.analyses.freshness import changed_inputs
from fracstudio.model.frame import Frame
from fracstudio.model.logs import Curve
from fracstudio.model.path import WellPath
from fracstudio.model.project import Project
from fracstudio.model.results import Note
from fracstudio.model.well import Well
from fracstudio.model.zones import Top

DEPTH = np.arange(2000.0, 2101)
LOGS = {"RHOB": ("density", "g/cm3", 2.5), "DT": ("sonic", "us/ft", 60), "RT": ("deep", "ohm.m", 20)}
LOGS["DTS"] = "shear", "us/ft", 60 * np.sqrt(3)  # Poisson's ratio is 0.25.
G = 9.80665e-3


def logged(without="", **fields):
    curves = [Curve(n, np.full(101, 1.0 * v), unit, family=key, depth=DEPTH) for n, (key, unit, v) in LOGS.items()]
    return Well("W", curves=tuple(curve for curve in curves if curve.name != without), **fields)


def run(well, **settings):
    return fs.run(Project((well,)), "tight-rock", **settings).wells[0]


def said(well):
    return " ".join(note.text for note in well.outputs(Note))


def test_reference_values():
    one = np.ones(1)
    assert tight_rock.least_stress(10_000 * one, 4_500 * one, 0.25 * one, one) == pytest.approx([6333.33], abs=0.01)
    assert tight_rock.rickman_brittleness(4.5 * 6.894757 * one, 0.2 * one) == pytest.approx([0.65])
    assert tight_rock.passey_toc(20 * one, 90 * one, 2 * one, 80 * one, 10 * one) == pytest.approx([4.877], abs=1e-3)


def test_the_bakkens_moduli_are_those_of_bruges_and_of_the_file(data):
    logs = run(fs.read_logs(data / "logs/bakken/AIG-CND-SON3.las")[0]).to_frame()
    assert logs.loc[10120, ["YM_DYN", "SM_DYN"]].tolist() == pytest.approx([54.922, 22.619], abs=6e-4)
    assert logs.loc[10120, "PR_DYN"] == pytest.approx(0.2141, abs=6e-5)
    assert (logs["PR_DYN"] - logs["PR"]).abs().max() < 7e-5


def test_stress_follows_vertical_depth_and_the_sea():
    slanted = WellPath(np.array([0.0, 3000]), np.array([[0.0, 0, 0], [1800, 0, -2400]]))
    well = run(logged(path=slanted, frame=Frame(elevation=30)), water_depth=100)
    overburden, pore = G * (1.03 * 100 + 2.3 * 1470 + 2.5 * 80), 0.0101 * 1650
    expected = [overburden, pore, pore + (overburden - pore) / 3]
    assert well.to_frame().loc[2100, ["SV", "PP", "SHMIN"]].tolist() == pytest.approx(expected)
    assert "not calibrated" in said(well)
    assert "taken as vertical" in said(run(logged()))


def test_a_closure_test_calibrates_and_one_off_the_logs_is_refused():
    well = run(logged(), closure_depth=2050, closure_pressure=6.894757 * 5, stress_unit="psi")
    assert well.to_frame().loc[2050, "SHMIN"] == pytest.approx(5000, abs=0.1)
    with pytest.raises(fs.InputError, match="no least stress at 900"):
        run(logged(), closure_depth=900, closure_pressure=30)


def test_what_is_missing_impossible_or_the_users_to_give_stays_blank():
    well = run(logged(without="DTS"))
    assert [curve.name for curve in well.curves if curve.is_computed] == ["SV", "PP"]
    assert "it needs the baseline" in said(well)
    assert run(logged(without="DTS"), poisson=0.25).curve("SHMIN").values == pytest.approx(
        run(logged()).curve("SHMIN").values
    )
    shear = logged().curve("DTS")
    spoilt = run(logged().with_curve(replace(shear, values=np.where(DEPTH < 2010, 70, shear.values)))).to_frame()
    assert spoilt.loc[2005, ["YM_DYN", "SM_DYN", "PR_DYN", "BRIT", "SHMIN"]].isna().all()


def test_settings_go_by_zone_and_put_the_result_out_of_date():
    project = fs.run(Project((logged(tops=(Top("Seal", 2000), Top("Source", 2050))),)), "tight-rock")
    source = {"pore_gradient": 15.0, "lean_resistivity": 2.0, "lean_sonic": 60.0, "maturity": 10.0}
    project = project.with_choices("tight-rock", source, project.zones_of(project.wells[0])[1].zone.id)
    assert changed_inputs(project, project.wells[0].result("tight-rock")) == ["Settings by zone"]
    logs = fs.run(project, "tight-rock").wells[0].to_frame()
    assert logs.loc[[2000, 2100], "PP"].tolist() == pytest.approx([20.2, 31.5])
    assert logs.loc[[2000, 2100], "TOC"].tolist() == pytest.approx([np.nan, 4.064], abs=1e-3, nan_ok=True)
