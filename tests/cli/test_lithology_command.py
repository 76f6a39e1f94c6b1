import numpy as np
import pandas as pd
import pytest

from fracstudio.analyses.lithology.labels import described
from fracstudio.cli.main import main

CODES = {
    "Shale": "sh",
    "Siltstone": "Mudstone",
    "Sandstone": "30000",
    "Calcareous sandstone": "GA",
    "Limestone": "灰岩",
}


@pytest.fixture
def table(demo):
    def make(number=0):
        well = demo.wells[number]
        frame = well.to_frame()[["GR", "LLD", "DEN", "CNL"]].assign(Rock=[CODES[n] for n in described(demo, well)])
        return frame.iloc[:600].reset_index()

    return make


@pytest.fixture
def run(tmp_path):
    def command(frame, *flags):
        frame.to_csv(tmp_path / "logs.csv", index=False)
        status = main(["lithology", str(tmp_path / "logs.csv"), "-o", str(tmp_path / "out"), *map(str, flags)])
        return status or pd.read_csv(tmp_path / "out" / "lithology.csv", dtype={"lithology": str})

    return command


@pytest.mark.parametrize("strategy", ["depth-aware", "alcl"])
def test_only_labelled_depths_are_asked_and_only_asked_ones_are_read(run, table, strategy):
    frame, flags = table(), ("--answers-from", "rock", "--budget", "5%", "--strategy", strategy)
    truth = frame.Rock.copy()
    frame.loc[:99, "Rock"] = ""
    found = run(frame, *flags)
    asked = found.asked == 1
    assert list(found) == ["well", "depth", "lithology", "confidence", "asked"]
    assert np.array_equal(found.depth, frame.depth)
    assert asked.sum() == 25
    assert not asked[:100].any()
    assert (found.lithology[asked] == truth[asked]).all()
    assert (found.lithology == truth).mean() > 0.75
    frame.loc[~asked & (frame.Rock != ""), "Rock"] = "sh"
    assert run(frame, *flags).equals(found)


def test_it_learns_from_other_files_but_never_from_the_well_itself(run, table, tmp_path, capsys):
    table(1).replace("GA", "Calcareous sandstone").to_csv(tmp_path / "other.csv", index=False)
    files = (tmp_path / "other.csv", tmp_path / "logs.csv")
    found = run(table(), "--answers-from", "Rock", "--budget", 0, "--learn-from", *files)
    assert not found.asked.any()
    assert 0.7 < (found.lithology == table().Rock).mean() < 0.99
    assert set(found.lithology) <= set(CODES.values())
    assert "is left out of --learn-from" in capsys.readouterr().err


def test_a_well_with_no_labels_learns_from_the_answers_in_the_same_file(run, table, tmp_path):
    found = run(pd.concat([table().assign(well="A", Rock=""), table(1).assign(well="B")]), "--answers-from", "Rock")
    assert found.groupby("well").asked.sum().to_dict() == {"A": 0, "B": 30}
    assert (found.lithology[:600] == table().Rock).mean() > 0.65
    assert pd.read_csv(tmp_path / "out" / "beds.csv").thickness.sum() == pytest.approx(1200 * np.diff(table().depth)[0])


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--answers-from", "Facies"], "has no curve Facies"),
        (["--answers-from", "GR"], "different values"),
        (["--answers-from", "Rock", "--curves", "GR,Rock"], "Rock holds labels"),
        (["--answers-from", "Rock", "--budget", "0"], "no question was asked"),
        *(
            (["--answers-from", "Rock", f"--budget={text}"], "The budget must be")
            for text in ("-3", "0.05", "120%", "nan%")
        ),
        ([], "--answers-from"),
    ],
)
def test_mistakes_give_one_message(run, table, tmp_path, capsys, flags, message):
    assert run(table(), *flags) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_a_new_well_needs_neither_the_column_nor_known_curve_names(run, table, tmp_path):
    names = {"GR": "a1", "LLD": "b1", "DEN": "c1", "CNL": "d1"}
    table(1).rename(columns=names).to_csv(tmp_path / "other.csv", index=False)
    new = table().rename(columns=names).drop(columns="Rock")
    found = run(new, "--answers-from", "Rock", "--learn-from", tmp_path / "other.csv")
    assert not found.asked.any()
    assert (found.lithology == table().Rock).mean() > 0.6
