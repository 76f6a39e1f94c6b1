from dataclasses import replace

import numpy as np
import pytest
import xlsxwriter
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QAction, QDropEvent
from PySide6.QtWidgets import QApplication, QDialog, QPushButton

from fracstudio.formats.model_file import save_model
from fracstudio.gui import dialogs
from fracstudio.gui.importing.preview import Preview
from fracstudio.gui.table_view import TableView
from fracstudio.model.families import family_of
from fracstudio.model.results import SavedModel
from fracstudio.model.table import Table

LOGS = "DEPTH,GR,AC,RA25\n1000,50,250,3\n1000.5,60,260,4\n1001,70,270,5\n"
LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "in").mkdir()
    return tmp_path / "in"


@pytest.fixture
def drop(bench, settle, folder):
    """`drop(name=text, ...)` saves CSV files, drops their folder on the window and gives the preview, if any."""

    def dropped(*paths, **files):
        for name, content in files.items():
            (folder / f"{name}.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
        mime = QMimeData()
        mime.setUrls([QUrl.fromLocalFile(str(path)) for path in paths or [folder]])
        bench.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, mime, LEFT, Qt.KeyboardModifier.NoModifier))
        settle(bench)
        return next((each for each in bench.findChildren(Preview) if each.isVisible()), None)

    return dropped


@pytest.fixture
def choose(qtbot, bench, settle):
    """Click a cell of a grid, and pick from its menu."""

    def chosen(grid, row, column, *texts):
        qtbot.mouseClick(grid.viewport(), LEFT, pos=grid.visualRect(grid.rows.index(row, column)).center())
        popup = menu = QApplication.activePopupWidget()
        for text in texts:
            action = next(each for each in menu.actions() if each.text() == text)
            menu = action.menu()
        popup.close()
        action.trigger()
        settle(bench)

    return chosen


@pytest.fixture
def enter(qtbot, bench, settle):
    def press(preview):
        qtbot.keyClick(preview.focusWidget(), Qt.Key.Key_Return)
        settle(bench)

    return press


def shown(grid, row):
    return [cell.text for cell in grid.rows.row(row)]


def test_a_clean_file_needs_only_enter_and_is_one_edit(bench, settle, enter, folder, monkeypatch):
    (folder / "A.csv").write_text(LOGS)
    monkeypatch.setattr(dialogs, "ask_files", lambda *_: [folder / "A.csv"])
    bench.findChild(QAction, "import_files").trigger()
    settle(bench)
    preview = bench.findChild(Preview)
    assert shown(preview.page.columns, 2) == ["AC", "Sonic", "us/m (assumed)", "", "250 to 270"]
    assert bench.project.is_empty
    enter(preview)
    assert bench.selection.well.name == "A"
    bench.document.undo_stack.undo()
    assert bench.project.is_empty


def test_corrections_reach_the_project_and_similar_files(bench, qtbot, settle, drop, choose, enter):
    preview = drop(A=LOGS, B=LOGS)
    choose(preview.page.columns, 0, 2, "ft")
    choose(preview.page.columns, 2, 2, "us/ft")
    choose(preview.page.columns, 3, 1, "Measured log", "Deep resistivity")
    qtbot.mouseClick(preview.spread, LEFT)
    settle(bench)
    enter(preview)
    read = [(well.depth_unit, well.curve("AC").unit, well.curve("RA25").family) for well in bench.project.wells]
    assert read == [("ft", "us/ft", "deep")] * 2
    assert family_of("RA25").key == "deep"


def pick(box, value):
    box.setCurrentIndex(box.findData(value))
    box.activated.emit(box.currentIndex())


def test_a_wrong_encoding_shows_and_its_correction_is_remembered(bench, settle, drop, enter):
    content = "WELL,TOP,BASE,LITHO\n" + "錦水23,1267,1270.84,SH\n鐵砧山2,1267,1270.84,SH\n" * 30
    preview = drop(zones=content.encode("big5"))
    assert "is garbled" in preview.page.notes.text()
    assert "錦水" not in preview.page.notes.text()
    pick(preview.page.corrections.boxes["encoding"], "big5")
    settle(bench)
    enter(preview)
    assert bench.project.wells[0].name == "錦水23"
    assert shown(drop().page.wells, 0)[:2] == ["錦水23", "Joins 錦水23"]


def test_the_meaning_of_an_ambiguous_code_is_proposed_and_can_be_chosen(bench, settle, drop, enter):
    preview = drop(A="TOP,BASE,LITHO\n1,2,SS\n2,3,SA\n")
    box = preview.page.corrections.boxes["SS"]
    assert (box.isVisible(), box.currentText()) == (True, "Siltstone")
    assert "taken as Siltstone" in preview.page.notes.text()
    pick(box, "Sandstone")
    settle(bench)
    enter(preview)
    assert bench.project.rock_class("SS").name == "Sandstone"


def test_columns_with_no_names_are_assigned(bench, drop, choose, enter):
    preview = drop(cloud="10,20,3000\n11,22,3010\n")
    for row, role in enumerate(("East", "North", "Vertical")):
        choose(preview.page.columns, row, 1, role)
    enter(preview)
    assert bench.selection.subject.xyz.tolist() == [[10, 20, -3000], [11, 22, -3010]]


def test_tables_find_their_well_or_are_assigned_or_left_out(bench, drop, choose, enter):
    tops = "Well,Name,MD\nAlpha 01,Sand,1000.2\nBeta,Sand,5\n"
    preview = drop(**{"Alpha-1": LOGS, "core": "DEPTH,CPOR\n1000.3,12\n", "tops": tops})
    preview.files.setCurrentItem(preview.files.topLevelItem(2))
    assert shown(preview.page.wells, 0) == ["Alpha 01", "New well: Alpha 01", "Is it Alpha-1?"]
    choose(preview.page.wells, 0, 1, "Join Alpha-1")
    choose(preview.page.wells, 1, 1, "Leave out every new well")
    enter(preview)
    (well,) = bench.project.wells
    assert (len(well.samples), len(well.tops), well.aliases) == (1, 1, ("Alpha 01",))


def test_200_files_are_one_job_and_a_bad_one_stops_nothing(bench, drop, enter):
    preview = drop(bad=LOGS + "7,8\n9,1,2,3\n", **{f"W{number}": LOGS for number in range(200)})
    assert (len(bench.jobs.history), preview.tally.text()) == (1, "200 ready, 1 unreadable")
    enter(preview)
    assert (len(bench.project.wells), bench.document.undo_stack.count()) == (200, 1)
    assert "bad.csv. Line 5 has 2 values where 4 are expected" in bench.banner.text


def test_an_unreadable_file_is_named_and_changes_nothing(bench, drop, folder):
    (folder / "broken.las").write_text("~V\n~C\nDEPT.M :\n")
    assert drop(folder / "broken.las") is None
    assert "broken.las" in bench.banner.text
    assert "no data section" in bench.banner.text
    assert bench.project.is_empty


def test_cancelling_changes_nothing_and_a_repeat_is_said(bench, qtbot, settle, drop, enter):
    qtbot.keyClick(drop(A=LOGS), Qt.Key.Key_Escape)
    settle(bench)
    assert bench.project.is_empty
    enter(drop())
    project = bench.project
    enter(drop())
    assert bench.project is project
    assert "already holds" in bench.banner.text


def test_wellheads_that_differ_from_the_projects_are_said_to_be_kept(bench, drop, enter, folder):
    def heads(east):
        return "Well,X (m),Y (m),KB (m)\n" + "".join(f"W{n},{east + 100 * n},800,30\n" for n in range(5))

    enter(drop(heads=heads(500)))
    project = bench.project
    assert len(project.wells) == 5 and not bench.banner.text
    enter(drop(folder / "moved.csv", moved=heads(5000)))
    assert bench.project is project
    assert bench.banner.text.startswith("Nothing was added. W0: The well already has a position, which is kept.")
    assert bench.banner.text.endswith("And 2 more notes.")
    bench.banner.findChild(QPushButton).click()
    assert bench.findChild(QDialog).findChild(TableView).rows.table.rows == 5


def test_a_splice_is_told_with_the_name_of_its_file(bench, drop, enter, folder):
    enter(drop(A=LOGS))
    enter(drop(folder / "A.csv", folder / "B.csv", A=LOGS.replace("\n100", "\n101"), B=LOGS))
    assert bench.banner.text.startswith("Imported 2 files. A.csv: Spliced to the earlier run")


def test_a_fields_tops_come_only_for_the_wells_that_are_here(bench, drop, choose, enter, folder):
    enter(drop(A1=LOGS))
    drop(tops="Well,Name,MD\nBeta,Sand,5\nGamma,Sand,6\nA1,Sand,1000.2\n").reject()
    preview = drop(folder / "tops.csv")
    assert preview.page.title.text().endswith("1 top in 1 of its 3 wells")
    assert [shown(preview.page.wells, row)[1] for row in range(3)] == ["Joins A1", "Left out", "Left out"]
    enter(preview)
    assert [len(well.tops) for well in bench.project.wells] == [1]
    preview = drop(folder / "tops.csv")
    choose(preview.page.wells, 1, 1, "Import every well")
    enter(preview)
    assert len(bench.project.wells) == 3


def test_a_survey_with_no_unit_shows_only_the_unit_that_it_takes(bench, drop, enter):
    logs = LOGS.replace("DEPTH", "DEPTH (ft)")
    preview = drop(A1=logs, paths="Well,MD,INC,AZI\nA1,0,0,0\nA1,1001,5,90\n")
    preview.files.setCurrentItem(preview.files.topLevelItem(1))
    page = preview.page
    assert page.extent.text().endswith("1,001.0 ft")
    assert shown(page.columns, 1)[2] == "ft (assumed)"
    assert "taken as m" not in page.notes.text()
    enter(preview)
    assert bench.project.wells[0].depth_unit == "ft"


def test_tops_follow_logs_that_had_a_question(bench, drop, choose, enter):
    tops = "Well,Name,MD\nA1,Sand,1000.2\nZ9,Sand,1000.4\nGamma,Sand,6\n"
    preview = drop(A1=LOGS, Z9=LOGS.replace("DEPTH", "WHERE"), tops=tops)
    assert not preview.current.ready
    choose(preview.page.columns, 0, 1, "Depth")
    enter(preview)
    assert [(well.name, len(well.tops)) for well in bench.project.wells] == [("A1", 1), ("Z9", 1)]


def test_a_dropped_model_does_not_replace_another_of_its_name(bench, drop, folder):
    mine = SavedModel(name="M", analysis="pay", training=Table(), parameters={"seed": 1}, predictions=np.zeros(1))
    bench.document.edit("Set up", bench.project.with_model(mine))
    save_model(replace(mine, parameters={"seed": 2}), folder / "theirs.fracmodel")
    assert drop(folder / "theirs.fracmodel") is None
    assert [model.parameters["seed"] for model in bench.project.models] == [1, 2]
    assert len({model.name for model in bench.project.models}) == 2


def test_a_time_zone_is_asked_for_and_can_be_changed(bench, settle, drop, enter):
    preview = drop(events="time,x,y,depth\n2024-01-13 10:00 CST,10,20,2500\n2024-01-13 10:05 CST,14,31,2510\n")
    pick(preview.page.corrections.boxes["time_zone"], "UTC+8")
    settle(bench)
    enter(preview)
    assert bench.project.catalogs[0].time[0] == np.datetime64("2024-01-13T02:00", "s").astype(float)


def test_wellheads_join_the_wells_that_have_logs(bench, drop, enter):
    preview = drop(A=LOGS, heads="Well,X,Y,KB (m)\nA,450000,6700000,30\nB,451000,6701000,32\n")
    enter(preview)
    assert [(well.name, well.frame.east, well.frame.elevation) for well in bench.project.wells] == [("A", 450_000, 30)]


def test_wellheads_may_come_before_their_logs(bench, drop, enter, folder):
    enter(drop(heads="Well,X,Y,KB (m)\nA,450000,6700000,30\n"))
    enter(drop(folder / "A.csv", A=LOGS))
    assert [(len(well.curves), well.frame.east) for well in bench.project.wells] == [(3, 450_000)]


def test_the_columns_are_those_of_the_sheet_whose_tab_is_in_front(qtbot, drop, choose, folder):
    with xlsxwriter.Workbook(folder / "A.xlsx") as book:
        for log in ("GR", "AC"):
            sheet = book.add_worksheet()
            sheet.write_column(0, 0, ["DEPTH", 1000, 1000.5, 1001])
            sheet.write_column(0, 1, [log, 50, 60, 70])
    page = drop().page
    qtbot.mouseClick(page.tabs, LEFT, pos=QPoint(page.tabs.width() - 5, 5))  # beside the tabs
    assert (page.tabs.currentIndex(), shown(page.columns, 1)[0]) == (0, "GR")
    qtbot.keyClick(page.tabs, Qt.Key.Key_Right)
    assert (page.tabs.currentIndex(), shown(page.columns, 1)[0]) == (1, "AC")
    choose(page.columns, 1, 2, "us/m")
    assert (page.tabs.currentIndex(), shown(page.columns, 1)[0]) == (1, "AC")
