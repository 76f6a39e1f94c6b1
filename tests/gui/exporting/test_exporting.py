from dataclasses import replace

import lasio
import numpy as np
import pypdfium2
import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QInputDialog

from fracstudio import import_files, save_project
from fracstudio.analyses.planes import make_plane
from fracstudio.formats.export.las import write_las
from fracstudio.formats.model_file import load_model
from fracstudio.gui import dialogs
from fracstudio.gui.exporting.report import ReportDialog
from fracstudio.gui.pictures import save_picture
from fracstudio.gui.table_view import TableView
from fracstudio.lengths import preferred_unit
from fracstudio.model.frame import Frame
from fracstudio.model.project import Project
from fracstudio.model.results import SavedModel
from fracstudio.model.table import Table


@pytest.fixture
def filled(bench, demo):
    catalog = replace(demo.catalogs[0], frame=Frame("+proj=aeqd +lat_0=0 +lon_0=3 +datum=WGS84", 0, 0))
    plane = make_plane(catalog, np.flatnonzero(catalog.stage_numbers == 0), "P1")
    model = SavedModel(name="M", analysis="pay", training=Table(), parameters={}, predictions=np.zeros(1))
    bench.document.edit("Set up", Project(demo.wells[:2], (replace(catalog, planes=(plane,)),), (model,)))
    return bench


@pytest.fixture
def export(filled, settle, monkeypatch):
    """`export(action, path)` picks a menu entry and answers its file dialog."""

    def run(action, path):
        for question in ("ask_save_path", "ask_folder"):
            monkeypatch.setattr(dialogs, question, lambda *_: path)
        filled.findChild(QAction, action).trigger()
        settle(filled)

    return run


def test_an_empty_window_says_what_is_missing(bench):
    for action, cause in (("export_logs", "Import well"), ("export_planes", "Import an event"), ("report", "nothing")):
        bench.findChild(QAction, action).trigger()
        assert cause in bench.banner.text


def test_each_entry_writes_its_file(filled, export, tmp_path, monkeypatch):
    monkeypatch.setattr(QInputDialog, "exec", lambda _: True)
    export("export_logs", tmp_path / "w.las")
    np.testing.assert_array_equal(lasio.read(tmp_path / "w.las")["GR"], filled.selection.well.curve("GR").values)
    export("export_events", tmp_path / "e.csv")
    assert (tmp_path / "e.csv").read_text().startswith("x,y,z,latitude,longitude,time")
    export("export_planes", tmp_path / "p.ts")
    assert "# CRS: EPSG:32" in (tmp_path / "p.ts").read_text()
    export("export_model", tmp_path / "m.fracmodel")
    assert load_model(tmp_path / "m.fracmodel").name == "M"
    export("export_logs", tmp_path / "gone" / "w.las")
    assert "Cannot write" in filled.banner.text


def test_a_folder_is_never_overwritten_without_asking(export, tmp_path, monkeypatch):
    for action, name in (("export_all_logs", "SYN-2.las"), ("export_results", "Synthetic frac job/planes.csv")):
        export(action, tmp_path)
        (tmp_path / name).write_text("mine")
        for answer in (False, True):
            monkeypatch.setattr(dialogs, "confirm", lambda *_, answer=answer: answer)
            export(action, tmp_path)
            assert ((tmp_path / name).read_text() == "mine") is not answer


def test_the_report_is_a_job_on_what_is_ticked_and_can_be_cancelled(filled, export, settle, qtbot, tmp_path):
    export("report", tmp_path / "r.pdf")
    dialog = filled.findChild(ReportDialog)
    dialog.subjects.item(0).setCheckState(Qt.CheckState.Unchecked)
    dialog.write.click()
    settle(filled)
    with pypdfium2.PdfDocument(tmp_path / "r.pdf") as pdf:
        first = pdf[0].get_textpage().get_text_bounded()
    assert [name in first for name in ("SYN-1", "SYN-2", "Synthetic frac job")] == [False, True, True]

    export("report", tmp_path / "cancelled.pdf")
    filled.findChildren(ReportDialog)[-1].write.click()
    (job,) = filled.jobs.running
    qtbot.waitUntil(lambda: job.fraction >= 0.05)
    filled.jobs.cancel(job)
    settle(filled)
    assert [path.name for path in tmp_path.iterdir()] == ["r.pdf"]


def test_the_inputs_of_a_project_made_elsewhere_are_kept_and_exports_can_be_repeated(
    filled, export, demo, tmp_path, monkeypatch
):
    write_las(demo.wells[2], source := tmp_path / "SYN-3.las")
    filled.document.edit("As a command leaves it", import_files(source))
    before = source.read_bytes()
    monkeypatch.setattr(dialogs, "confirm", lambda *_: True)
    for action, path in (("export_logs", source), ("export_all_logs", tmp_path)):
        export(action, path)
        assert "SYN-3.las has the name of a file that this project was imported from" in filled.banner.text
    assert source.read_bytes() == before
    (folder := tmp_path / "exports").mkdir()
    for _ in range(2):
        export("export_all_logs", folder)
        assert filled.banner.text == f"Wrote {folder}"


def test_no_export_replaces_an_imported_file_or_a_project(filled, export, settle, demo, tmp_path, monkeypatch):
    source, link, project = tmp_path / "SYN-3.las", tmp_path / "link.las", tmp_path / "mine.frac"
    write_las(demo.wells[2], source)
    link.hardlink_to(source)
    save_project(Project(demo.wells[:1]), project)
    filled.open_paths([source])
    settle(filled)
    QApplication.activeModalWidget().accept()
    settle(filled)
    before = source.read_bytes(), project.read_bytes()
    monkeypatch.setattr(dialogs, "confirm", lambda *_: True)
    for action, path in (("export_logs", source), ("export_logs", link), ("export_all_logs", tmp_path)):
        export(action, path)
        assert "SYN-3.las" in filled.banner.text
        assert "would be replaced" in filled.banner.text
    export("export_model", project)
    for write in (
        lambda: filled.findChild(ReportDialog).accept(),
        TableView(filled, demo.wells[0].samples[0].table).export,
        lambda: save_picture(filled, filled, "picture"),
    ):
        assert "mine.frac is a FracStudio project" in filled.banner.text
        filled.commands["report"].trigger()
        write()
        settle(filled)
    assert (source.read_bytes(), project.read_bytes()) == before


def test_closing_knows_that_an_export_is_being_written(filled, export, tmp_path):
    export("export_logs", tmp_path / "w.las")
    export("export_all_logs", tmp_path)
    export("export_results", tmp_path)
    assert [job.writes for job in filled.jobs.history] == [True] * 3


def test_the_report_reads_a_decimal_comma_and_shares_the_unit_of_length(filled, qtbot):
    filled.set_length_unit("m")
    dialog = ReportDialog(filled)
    qtbot.keyClicks(dialog.top, "2450,5")
    assert (dialog.options().top, dialog.options().base) == (2450.5, None)
    qtbot.keyClick(dialog.unit, Qt.Key.Key_Down)
    assert preferred_unit() == dialog.options().unit == "ft"
    assert filled.commands["lengths:ft"].isChecked()
    assert dialog.options().top == pytest.approx(2450.5 / 0.3048)
    qtbot.keyClicks(dialog.base, "9,000")
    dialog.accept()
    assert "9000 or 9.000" in dialog.refusal.text()


def test_tops_and_zones_of_all_wells(filled, export, tmp_path):
    wells = filled.project.wells
    export("export_tops", tmp_path / "tops.csv")
    export("export_zones", tmp_path / "zones.csv")
    tops, zones = ((tmp_path / name).read_text().splitlines() for name in ("tops.csv", "zones.csv"))
    assert (tops[0], len(tops) - 1) == ("well,depth (m),top,TVDSS (m)", sum(len(well.tops) for well in wells))
    assert (zones[0], len(zones) - 1) == (
        "well,top (m),base (m),zone",
        sum(map(len, map(filled.project.zones_of, wells))),
    )


def test_the_report_dialog_takes_sections_a_logo_and_comments_and_the_project_keeps_them(
    filled, export, settle, qtbot, tmp_path, monkeypatch
):
    Image.new("RGB", (300, 100), "teal").save(logo := tmp_path / "logo.png")
    monkeypatch.setattr(dialogs, "ask_files", lambda *_, **__: [logo])
    export("report", tmp_path / "r.pdf")
    dialog = filled.findChild(ReportDialog)
    dialog.logo.choose.click()
    qtbot.keyClicks(dialog.comments.text, "Draft")
    dialog.comments.subject.setCurrentIndex(2)
    qtbot.keyClicks(dialog.comments.text, "Dry")
    dialog.zones.menu().actions()[1].trigger()
    for row in range(1, dialog.sections.count()):
        dialog.sections.item(row).setCheckState(Qt.CheckState.Unchecked)
    chosen = dialog.options()
    dialog.write.click()
    settle(filled)
    with pypdfium2.PdfDocument(tmp_path / "r.pdf") as pdf:
        first, second = (page.get_textpage().get_text_bounded() for page in pdf)
    assert "Draft" in first and "SYN-2" in second and "Dry" in second
    assert chosen.logo and chosen.zones == ("Sand A",)
    assert ReportDialog(filled).options() == chosen
    filled.commands["undo"].trigger()
    assert not ReportDialog(filled).options().comments
