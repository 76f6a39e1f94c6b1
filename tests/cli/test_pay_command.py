import numpy as np
import pandas as pd
import pytest

from fracstudio.cli.main import main
from fracstudio.formats.model_file import load_model


@pytest.fixture
def pay(tmp_path):
    """Runs the command on two paths or frames, and gives pay.csv, or the exit status if that is not 0."""

    def run(table, applied, *flags):
        paths = []
        for name, given in (("tested.csv", table), ("new.csv", applied)):
            paths.append(tmp_path / name if isinstance(given, pd.DataFrame) else given)
            if isinstance(given, pd.DataFrame):
                given.to_csv(paths[-1], index=False)
        status = main(["pay", str(paths[0]), "--apply", str(paths[1]), "-o", str(tmp_path / "out"), *map(str, flags)])
        return status or pd.read_csv(tmp_path / "out/pay.csv")

    return run


@pytest.fixture
def layers():
    rng = np.random.default_rng(0)
    top, rt = 1500 + 10.0 * rng.permutation(40), rng.permutation(np.r_[np.linspace(2, 5, 20), np.linspace(12, 30, 20)])
    columns = {"WELL": rng.choice(["A-1", "B-2"], 40), "TOP": top, "BASE": top + 4, "GR": rng.uniform(30, 60, 40)}
    return pd.DataFrame(columns | {"RT": rt, "FLUID": np.where(rt > 8, "oil", "water")})


def test_one_row_a_layer_in_the_files_order_without_reading_its_results(pay, layers, tmp_path):
    new = layers.assign(FLUID="oil", RT=[5000, *layers["RT"][1:]])
    found = pay(layers, new, "--label", "fluid", "--positive", "Oil", "--save-model", tmp_path / "m.fracmodel")
    assert found[["well", "top"]].to_numpy().tolist() == layers[["WELL", "TOP"]].to_numpy().tolist()
    assert found.loc[0, ["pay", "score"]].isna().all()
    assert found["pay"][1:].tolist() == (layers["FLUID"] == "oil")[1:].tolist()
    assert load_model(tmp_path / "m.fracmodel").training.names == ("GR", "RT", "result")
    assert len(pd.read_csv(tmp_path / "out/pay_summary.csv")) == 2


def test_layers_with_one_top_or_with_none_keep_their_rows(pay, layers):
    new = layers.head(5).assign(WELL=["A", "B", "A", "A", "B"], TOP=[10, 20, 20, None, 10], RT=[3, 20, 3, 20, 20])
    found = pay(layers, new.assign(BASE=new["TOP"] + 1), "--label", "FLUID")
    assert found["pay"].fillna(-1).tolist() == [0, 1, 0, -1, 1]
    assert found["reason"][3] == "no usable top and base"
    assert found["net"].sum() == 2


def test_layers_with_one_depth_each_are_not_taken_for_logs(pay, layers):
    table = layers.drop(columns=["WELL", "BASE"]).rename(columns={"TOP": "DEPTH"})
    found = pay(table, table.drop(columns="FLUID"), "--label", "FLUID")
    assert found["class"].tolist() == layers["FLUID"].tolist()


def test_a_zero_for_a_log_that_was_not_run_is_missing(pay, layers, capsys):
    blank, zero = (layers.assign(GR=layers["GR"].mask(layers.index % 5 == 0, fill)) for fill in (np.nan, 0))
    pd.testing.assert_frame_equal(pay(zero, zero, "--label", "FLUID"), pay(blank, blank, "--label", "FLUID"))
    assert "count as missing: GR" in capsys.readouterr().err


def test_a_plain_table_with_text_and_no_depths(pay, tmp_path):
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"id": range(60), "size": rng.normal(size=60), "colour": rng.choice(["red", "grey"], 60)})
    table["class"] = np.where(table["colour"] == "red", 2, 1)
    new = table.drop(columns="class").assign(colour=["blue", *table["colour"][1:]])
    found = pay(table, new, "--label", "class", "--positive", "2")
    assert found["pay"].fillna(-1).tolist() == [-1, *(table["class"] - 1)[1:]]
    assert list(found)[:4] == ["well", "row", "pay", "score"]
    assert "id" not in found
    assert not (tmp_path / "out/pay_summary.csv").exists()


def test_layers_with_only_depths_take_their_values_from_the_logs(pay, layers):
    depth = np.arange(1495.25, 1900, 0.5)
    logs = pd.DataFrame({"DEPTH": depth, "GR": 130.0, "RT": 20.0})
    for layer in layers.itertuples():
        logs.loc[(depth > layer.TOP) & (depth < layer.BASE), ["GR", "RT"]] = layer.GR, layer.RT
    found = pay(layers[["TOP", "BASE", "FLUID"]], logs, "--label", "FLUID", "--well", "A-1")
    assert found["class"].tolist() == layers.sort_values("TOP")["FLUID"].tolist()


@pytest.mark.parametrize(
    ("change", "flags", "message"),
    [
        ({"FLUID": "oil"}, ("--label", "FLUID"), "one class"),
        ({}, ("--label", "RESULT"), "no column RESULT"),
        ({}, ("--label", "FLUID", "--parts", 50), "cannot fill 50 parts"),
        ({}, ("--label", "FLUID", "--positive", "oil,water"), "Every class is counted as pay"),
    ],
)
def test_bad_input_is_one_message(pay, layers, capsys, tmp_path, change, flags, message):
    assert pay(layers.assign(**change), layers, *flags) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("flags", [(), ("--curves", "LLD", "--positive", "oil,oil-water")])
def test_no_shale_of_shu42_28_is_pay(pay, data, flags):
    logs = data / "logs/chinese_exports/shu42-28.txt"
    found = pay(data / "logs/oil_layers/layers.csv", logs, "--label", "FLUID", *flags)
    shale = pd.read_csv(logs, sep="\t").query("gr > 100")["dept"]
    assert len(found) >= 3
    assert (found["pay"] == 1).any() or not flags
    assert not any(shale.between(layer.top, layer.base).any() for layer in found.itertuples())
