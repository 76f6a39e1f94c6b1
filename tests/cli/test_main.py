import os
import subprocess
import sys

import pandas as pd
import pytest

from fracstudio import load_project
from fracstudio.cli.main import commands, main
from fracstudio.demo.files import write_inputs

NO_DISPLAY = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}


def fracstudio(*words, folder, home):
    command, environment = [sys.executable, "-m", "fracstudio", *words], NO_DISPLAY | {"FRACSTUDIO_HOME": str(home)}
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("module", "absent"),
    [
        ("fracstudio", "PySide6 sklearn pandas numba"),
        ("fracstudio.analyses.registry as r; r.analyses()", "PySide6 sklearn pandas numba scipy"),
    ],
)
def test_importing_loads_nothing_heavy(module, absent):
    code = f"import sys, {module}; print(*(name for name in {absent.split()} if name in sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


def test_with_no_display_the_demo_says_so_and_runs_all_four_analyses(tmp_path, home):
    done = fracstudio("demo", folder=tmp_path, home=home)
    assert done.returncode == 0, done.stderr
    assert "no display" in done.stderr
    folder = tmp_path / "fracstudio-demo"
    assert str(folder) in done.stderr
    assert (folder / "report.pdf").read_bytes().startswith(b"%PDF")
    project = load_project(folder / "Synthetic demo.frac")
    made = {result.provenance.analysis for subject in project.subjects for result in subject.results}
    assert made >= {"lithology", "aperture", "pay", "planes"}
    assert [len(catalog.planes) for catalog in project.catalogs] == [8, 2]


@pytest.mark.parametrize(("words", "cause"), [([], "no display"), (["plane"], "neither a file nor a command")])
def test_the_window_says_why_it_cannot_open(tmp_path, home, words, cause):
    done = fracstudio(*words, folder=tmp_path, home=home)
    assert done.returncode == 2
    assert cause in done.stderr


@pytest.mark.parametrize("name", commands())
def test_every_command_has_help(name, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([name, "--help"])
    assert f"usage: fracstudio {name}" in capsys.readouterr().out


def test_an_analysis_with_no_command_of_its_own_still_has_one(demo, tmp_path, capsys):
    write_inputs(demo, tmp_path)
    assert main(["petrophysics", str(tmp_path / "SYN-1.las"), "-o", str(tmp_path / "out")]) == 0
    assert len(demo.wells[0].depth) in [len(pd.read_csv(path)) for path in (tmp_path / "out").glob("*.csv")]
    assert main(["petrophysics", str(tmp_path / "events.csv"), "-o", str(tmp_path / "out")]) == 2
    assert "holds 0 wells" in capsys.readouterr().err
