import pytest
from PySide6.QtWidgets import QFileDialog

from fracstudio.gui import dialogs


@pytest.mark.parametrize(
    ("name", "filters", "file"),
    [
        ("Smith No. 1 logs", "PNG (*.png);;JPEG (*.jpg)", "Smith No_ 1 logs.png"),
        ("15/9-F-1 beds", "CSV (*.csv);;Excel (*.xlsx)", "15-9-F-1 beds.csv"),
        ("Field v1.2.frac", "FracStudio projects (*.frac)", "Field v1.2.frac"),
    ],
)
def test_a_suggested_file_name_ends_in_the_suffix_of_its_format(bench, monkeypatch, name, filters, file):
    monkeypatch.setattr(QFileDialog, "exec", lambda _dialog: True)
    assert dialogs.ask_save_path(bench, "Save", name, filters).name == file
