"""Every analysis's command takes any mix of files."""

from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

import fracstudio as fs
from fracstudio.cli.main import main
from fracstudio.formats.export.files import write_events

pytestmark = pytest.mark.usefixtures("in_demo_files")


def run(line, file):
    assert main([*line.split(), "-o", "out"]) == 0
    return pd.read_csv(Path("out", file))


def test_the_quick_look_takes_wells_with_their_tops_and_core(demo, capsys):
    Path("tops.csv").write_text("Well,Top,Depth (m)\nSYN-1,Upper,2400\nSYN-1,Lower,2500\nSYN-2,Upper,2420\n")
    table = run(
        "petrophysics tops.csv SYN-1.las core.csv --shale LINEAR --effective SYN-2.las events.csv", "petrophysics.csv"
    )
    assert table.groupby("well").size().to_dict() == {well.name: len(well.depth) for well in demo.wells[:2]}
    assert "SYN-3" in capsys.readouterr().err
    parameters = pd.read_csv("out/petrophysics_parameters.csv")
    assert set(parameters["well"]) == {"SYN-1", "SYN-2"}
    assert "Lower" in set(parameters["Zone"])
    project = fs.import_files(["SYN-2.las", "SYN-1.las", "tops.csv"])
    expected = fs.run(project, "petrophysics", on="SYN-2", shale="linear", effective=True).wells[0].to_frame()["SW_QL"]
    assert table.query("well == 'SYN-2'")["SW_QL"].to_numpy() == pytest.approx(expected, nan_ok=True, abs=1e-6)


@pytest.mark.parametrize("flags", ["", "--label fluid"])
def test_pay_takes_logs_and_tests_and_writes_only_its_own_files(flags):
    tests = pd.read_csv("layers.csv").query("WELL in ['SYN-1', 'SYN-2']")
    tests[["WELL", "TOP (m)", "BASE (m)", "FLUID"]].to_csv("tests.csv", index=False)
    table = run(f"pay SYN-1.las SYN-2.las tests.csv {flags} --save-model m.fracmodel", "pay.csv")
    oil = tests.query("FLUID == 'oil'")
    thickness = (oil["BASE (m)"] - oil["TOP (m)"]).groupby(oil["WELL"]).sum()
    assert table.groupby("well")["net"].sum().to_dict() == pytest.approx(thickness.to_dict(), rel=0.25)
    assert all(path.name.startswith("pay") for path in Path("out").rglob("*.csv"))
    assert set(run("pay SYN-4.las --model m.fracmodel", "pay.csv")["well"]) == {"SYN-4"}
    assert main(["aperture", "SYN-4.las", "--model", "m.fracmodel", "-o", "other"]) == 2


def test_aperture_finds_its_samples_and_predicts_the_wells_that_are_named():
    table = run("aperture core.csv SYN-1.las SYN-2.las --target APERTURE --wells SYN-2", "aperture.csv")
    assert set(table["well"]) == {"SYN-2"}


def test_a_table_of_beds_can_answer_the_questions():
    run("lithology SYN-1.las --answers-from LITHO --budget 40", "beds.csv").to_csv("described.csv", index=False)
    table = run("lithology SYN-1.las described.csv --answers-from lithology --budget 12", "lithology.csv")
    assert table["asked"].sum() == 12


def test_each_catalog_gets_a_folder(demo):
    core = demo.catalogs[1]
    write_events(core, Path("a.csv"))
    write_events(replace(core, xyz=core.xyz[:, [1, 0, 2]]), Path("b.csv"))
    first = run("planes a.csv --min-samples 10,0 b.csv SYN-1.las", "a/planes.csv")
    assert len(first) == 2
    assert set(first["strike"]).isdisjoint(pd.read_csv("out/b/planes.csv")["strike"])


@pytest.mark.parametrize(("typed", "cause"), [("1,234", "Type 1234 or 1.234"), ("nan", "not a number")])
def test_a_number_that_could_be_misread_is_refused(capsys, typed, cause):
    assert main(["planes", "events.csv", "--eps", typed, "-o", "out"]) == 2
    assert cause in capsys.readouterr().err


def test_a_project_stands_for_its_files_and_settings_and_is_not_changed(capsys):
    project = fs.import_files("SYN-1.las").with_settings("petrophysics", {"shale": "linear"})
    fs.save_project(project, "one.frac")
    saved = Path("one.frac").read_bytes()
    expected = run("petrophysics SYN-1.las --shale linear", "petrophysics.csv")
    assert run("petrophysics one.frac", "petrophysics.csv").equals(expected)
    assert set(run("aperture core.csv one.frac --target APERTURE", "aperture.csv")["well"]) == {"SYN-1"}
    assert Path("one.frac").read_bytes() == saved
    for line, cause in (("aperture one.frac two.frac", "only one project"), ("pay one.frac --label X", "no table")):
        assert main([*line.split(), "-o", "out"]) == 2
        assert cause in capsys.readouterr().err
