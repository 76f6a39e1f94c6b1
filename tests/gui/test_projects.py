import shutil
from dataclasses import replace

from PySide6.QtCore import Qt

from fracstudio import load_project, save_project
from fracstudio.formats.project_file import untitled_projects
from fracstudio.gui import dialogs
from fracstudio.model.record import digest


def rename(bench, name, drag=None):
    bench.document.edit("Rename", replace(bench.project.wells[0], name=name), drag)


def name_on_disk(bench):
    assert bench.document.flush()
    return load_project(bench.document.path).wells[0].name


def test_every_edit_undo_and_redo_is_saved_and_a_drag_is_one_edit(bench, demo):
    bench.document.edit("Set up", demo)
    for name in "abc":
        rename(bench, name, drag="one gesture")
    assert name_on_disk(bench) == "c"
    bench.document.undo_stack.undo()
    assert bench.project is demo
    assert name_on_disk(bench) == "SYN-1"
    bench.document.undo_stack.redo()
    assert name_on_disk(bench) == "c"


def test_an_untitled_project_is_offered_at_the_next_start(open_window, demo, qtbot, settle):
    first = open_window()
    first.document.edit("Set up", demo)
    first.close()
    second = open_window()
    recent = second.welcome.recent
    assert recent.item(0).text().startswith("Untitled: SYN-1 and 6 more")
    qtbot.mouseClick(recent.viewport(), Qt.MouseButton.LeftButton, pos=recent.visualItemRect(recent.item(0)).center())
    settle(second)
    assert digest(second.project) == digest(demo)
    assert second.welcome.isHidden()


def test_save_as_moves_an_untitled_project_and_keeps_edits_made_meanwhile(bench, demo, tmp_path, settle):
    bench.document.edit("Set up", demo)
    bench.projects.save_as(tmp_path / "field.frac")
    rename(bench, "meanwhile")
    settle(bench)
    assert bench.document.path == tmp_path / "field.frac"
    assert name_on_disk(bench) == "meanwhile"
    assert untitled_projects() == []


def test_a_vanished_folder_warns_asks_before_closing_and_save_as_rescues(bench, demo, tmp_path, settle, monkeypatch):
    (folder := tmp_path / "share").mkdir()
    save_project(demo, folder / "field.frac")
    bench.projects.open(folder / "field.frac")
    settle(bench)
    shutil.rmtree(folder)
    rename(bench, "at risk")
    monkeypatch.setattr(dialogs, "confirm", lambda *_: False)
    assert not bench.close()
    settle(bench)
    assert "no such file" in bench.projects.warning.text
    bench.projects.save_as(tmp_path / "rescued.frac")
    settle(bench)
    assert name_on_disk(bench) == "at risk"
    assert bench.projects.warning.isHidden()


def test_a_project_opened_twice_is_read_only_the_second_time(open_window, demo, tmp_path, settle):
    save_project(demo, path := tmp_path / "field.frac")
    first, second = open_window(), open_window()
    for window in (first, second):
        window.projects.open(path)
        settle(window)
    assert "read-only" in second.projects.warning.text
    rename(second, "lost?")
    assert not second.document.flush()
    assert name_on_disk(first) == "SYN-1"


def test_a_damaged_project_is_named_and_the_open_one_stays(bench, demo, tmp_path, settle):
    bench.document.edit("Set up", demo)
    (path := tmp_path / "broken.frac").write_bytes(b"not a database" * 100)
    bench.open_paths([path])
    settle(bench)
    assert "broken.frac" in bench.banner.text
    assert bench.project is demo


def test_the_demo_is_there_again_as_it_was_left(open_window, settle):
    first = open_window()
    first.projects.open_demo()
    settle(first)
    rename(first, "mine")
    first.close()
    second = open_window()
    second.projects.open_demo()
    settle(second)
    assert second.project.wells[0].name == "mine"
