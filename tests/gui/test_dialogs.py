import pytest
from PySide6.QtWidgets import QFileDialog, QToolButton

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


def test_the_arrows_of_qts_file_dialog_show_in_the_dark(bench, monkeypatch):
    monkeypatch.setattr(QFileDialog, "exec", lambda _dialog: False)
    dialogs.ask_folder(bench, "Folder")
    if not (up := bench.findChild(QToolButton, "toParentButton")):
        pytest.skip("The system has a file dialog of its own.")
    arrow = up.icon().pixmap(32).toImage()
    assert arrow.pixelColor(arrow.rect().center()).value() > 128
