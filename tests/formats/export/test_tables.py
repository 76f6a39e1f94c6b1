import csv
import zipfile

import numpy as np
import pandas as pd
import pytest

from fracstudio.errors import InputError
from fracstudio.formats.export.tables import XLSX_ROWS, clipboard_text, write_table
from fracstudio.model.stacking import stack
from fracstudio.model.table import Column, Table
from fracstudio.progress import Cancelled, Progress

FORMULAS = ["=1+1", "+SUM(A1)", "-2+3", "@x", "'=quoted"]


def text(name, *values):
    return Column(name, np.array(values, dtype=object))


def load(path):
    if path.suffix == ".xlsx":
        return pd.read_excel(path, engine="calamine")
    return pd.read_csv(path)


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_numbers_come_back_to_the_last_bit(tmp_path, suffix):
    rng = np.random.default_rng(0)
    values = np.r_[rng.normal(size=500) * 10.0 ** rng.integers(-12, 12, 500), 0.1 + 0.2, np.nan, 6478566.123456789]
    names = text("name", *["太23", 'a "b", c\nd', "x"] * 167, "y", "z")
    write_table(Table((Column("value", values), names)), path := tmp_path / f"t{suffix}")
    np.testing.assert_array_equal(load(path)["value"], values)
    assert load(path)["name"].tolist() == names.values.tolist()


def test_flags_and_whole_numbers_are_written_as_integers(tmp_path):
    columns = Column("asked", np.array([True, False])), Column("pay", np.array([1.0, np.nan]), "x")
    write_table(Table(columns), path := tmp_path / "t.csv")
    assert path.read_bytes() == b"asked,pay\n1,1\n0,\n"


def test_a_missing_value_in_a_lone_column_is_still_a_row(tmp_path):
    write_table(Table((Column("a", np.array([1, np.nan, 3])),)), path := tmp_path / "t.csv")
    assert len(load(path)) == 3


def test_formulas_stay_text_in_csv_and_on_the_clipboard(tmp_path):
    table = Table((text("=name", *FORMULAS), Column("n", np.full(5, -2.5))))
    write_table(table, path := tmp_path / "t.csv")
    expected = [["'=name", "n"], *([f"'{formula}", "-2.5"] for formula in FORMULAS)]
    assert list(csv.reader(path.read_text().splitlines())) == expected
    assert [line.split("\t") for line in clipboard_text(table).splitlines()] == expected


def test_formulas_stay_text_in_xlsx(tmp_path):
    write_table(Table((text("=name", *FORMULAS),)), path := tmp_path / "t.xlsx")
    assert load(path)["=name"].tolist() == FORMULAS
    with zipfile.ZipFile(path) as book:
        assert b"<f>" not in book.read("xl/worksheets/sheet1.xml")


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_a_cancelled_export_leaves_the_old_file(tmp_path, suffix):
    (path := tmp_path / f"t{suffix}").write_text("old")
    progress = Progress(lambda *_: progress.cancel())
    with pytest.raises(Cancelled):
        write_table(Table((Column("a", np.arange(200_000.0)),)), path, progress)
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text() == "old"


@pytest.mark.parametrize(
    ("name", "rows", "cause"),
    [("t.xlsx", XLSX_ROWS, "Write CSV instead"), ("t.doc", 1, "must end in"), ("gone/t.csv", 1, "No such file")],
)
def test_what_cannot_be_written_is_refused_with_its_cause(tmp_path, name, rows, cause):
    with pytest.raises(InputError, match=cause):
        write_table(Table((Column("a", np.zeros(rows)),)), tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_stacked_tables_join_by_name_and_share_a_unit():
    first = Table((Column("depth", np.array([1.0]), "m"), text("rock", "shale")))
    second = Table((Column("GR", np.array([50.0])), Column("depth", np.array([10.0]), "ft")))
    stacked = stack([first, second])
    np.testing.assert_allclose(stacked["depth"].values, [1, 3.048])
    np.testing.assert_array_equal(stacked["GR"].values, [np.nan, 50])
    assert stacked["rock"].values.tolist() == ["shale", ""]


def test_a_copied_table_has_its_units_in_its_headings():
    assert clipboard_text(Table((Column("Net pay", np.array([2.5]), "ft"),))) == "Net pay (ft)\n2.5\n"
