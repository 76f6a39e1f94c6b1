import shutil
import sqlite3
import sys
import threading
import time
from contextlib import closing
from copy import deepcopy
from dataclasses import replace
from functools import partial

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QAbstractButton, QApplication

from fracstudio import InputError, load_project, save_project
from fracstudio.formats.project_file import ProjectFile, untitled_projects
from fracstudio.formats.store import database, loading
from fracstudio.gui import dialogs, document
from fracstudio.gui.app import report_error
from fracstudio.home import home
from fracstudio.model.project import Project
from fracstudio.model.record import digest
from fracstudio.model.well import Well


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


@pytest.fixture
def opened(bench, demo, tmp_path, settle):
    """The window on the demo, saved as field.frac."""
    save_project(demo, path := tmp_path / "field.frac")
    bench.projects.open(path)
    settle(bench)
    return bench


@pytest.fixture
def quick_watch(monkeypatch):
    monkeypatch.setattr(document, "WATCH_MS", 30)


def press(qtbot, widget, text):
    (button,) = [each for each in widget.findChildren(QAbstractButton) if each.text() == text]
    qtbot.mouseClick(button, Qt.MouseButton.LeftButton)


def once_waiting(bench, act):
    """Call `act` with the box in which the window waits, once that is up."""

    def look():
        box = QApplication.activeModalWidget()
        if box:
            timer.stop()
            act(box)

    timer = QTimer(bench, interval=10)
    timer.timeout.connect(look)
    timer.start()


@pytest.mark.parametrize("named", [True, False])
def test_an_emptied_project_comes_back_from_earlier_versions_after_closing(open_window, demo, tmp_path, settle, named):
    save_project(demo, path := (tmp_path if named else home("untitled")) / "field.frac")
    first, second = open_window(), open_window()
    first.projects.open(path)
    settle(first)
    for subject in demo.subjects:
        first.document.edit("Remove", first.project.without(subject.id))
    first.close()
    second.projects.open(path)
    settle(second)
    second.projects.versions.aboutToShow.emit()
    (version,) = second.projects.versions.actions()
    version.trigger()
    settle(second)
    assert digest(second.project) == digest(demo)
    assert second.document.flush()
    assert second.document.path != path
    assert not load_project(path).subjects


def test_naming_a_project_keeps_its_earlier_versions(bench, demo, tmp_path, settle):
    save_project(demo, path := home("untitled") / "a.frac")
    bench.projects.open(path)
    settle(bench)
    rename(bench, "new")
    assert bench.document.flush()
    bench.projects.save_as(tmp_path / "named.frac")
    settle(bench)
    assert len(bench.document.autosave.file.earlier_versions()) == 1


def test_save_after_the_file_is_deleted_says_so_and_writes_it_again(opened, demo, settle, monkeypatch, questions):
    path = opened.document.path
    path.unlink()
    assert not opened.close()
    assert "moved or deleted" in questions[0]
    monkeypatch.setattr(dialogs, "ask_save_path", lambda *_: path)
    opened.commands["save"].trigger()
    settle(opened)
    assert digest(load_project(path)) == digest(demo)
    assert opened.projects.warning.isHidden()


def test_a_replaced_file_is_noticed_unasked_and_both_projects_are_kept(quick_watch, opened, tmp_path, qtbot, settle):
    path = opened.document.path
    save_project(Project((Well("other"),)), tmp_path / "other.frac")
    qtbot.waitUntil(lambda: opened.document.wait(0))  # Windows replaces no file that is being looked at
    (tmp_path / "other.frac").replace(path)
    qtbot.waitUntil(lambda: "changed or replaced" in opened.projects.warning.text)
    rename(opened, "mine")
    opened.projects.save_as(tmp_path / "mine.frac")
    settle(opened)
    assert (load_project(path).wells[0].name, name_on_disk(opened)) == ("other", "mine")


def test_python_cannot_save_over_an_open_project(opened):
    with pytest.raises(InputError, match="open in another window"):
        save_project(Project(), opened.document.path)
    assert name_on_disk(opened) == "SYN-1"


@pytest.fixture
def slow_saves(monkeypatch):
    """Save as does not start until this event is set."""
    go_on, create = threading.Event(), ProjectFile.create
    monkeypatch.setattr(ProjectFile, "create", lambda *arguments: go_on.wait(20) and create(*arguments))
    yield go_on
    go_on.set()


@pytest.mark.parametrize("leave", ["quit", "new"])
def test_leaving_waits_for_save_as(opened, demo, tmp_path, slow_saves, leave):
    opened.projects.save_as(tmp_path / "copy.frac")
    once_waiting(opened, lambda _: slow_saves.set())
    opened.commands[leave].trigger()
    assert digest(load_project(tmp_path / "copy.frac")) == digest(demo)
    assert opened.isHidden() if leave == "quit" else opened.project.is_empty


@pytest.mark.parametrize(("button", "closes"), [("Cancel", False), ("Stop it and close", True)])
def test_the_user_may_stay_or_stop_an_export(bench, qtbot, button, closes):
    def export(progress):
        while True:
            time.sleep(0.01)
            progress.check()

    job = bench.jobs.start("Write a.las", export, of_project=False, writes=True)
    once_waiting(bench, lambda box: press(qtbot, box, button))
    assert bench.close() == closes
    assert job.state == ("cancelled" if closes else "running")


def test_the_window_stays_to_show_an_export_that_fails_while_it_waits(bench):
    def export(_):
        raise InputError("The disk is full.")

    bench.jobs.start("Write a.las", export, writes=True)
    assert not bench.close()
    assert "disk is full" in bench.banner.text


def test_anothers_read_lock_does_not_freeze_closing_and_closing_tries_again(opened, questions, monkeypatch):
    connect, path, ticks = database.connect, opened.document.path, []
    monkeypatch.setattr(database, "connect", lambda path, mode="rw", patience=0: connect(path, mode, 0.3))
    with closing(sqlite3.connect(path, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM manifest").fetchall()
        rename(opened, "mine")
        once_waiting(opened, ticks.append)
        assert not opened.close()
    assert ticks
    assert "another program is using it" in questions[0]
    assert opened.close()
    assert load_project(path).wells[0].name == "mine"


@pytest.mark.parametrize("editor", ["first", "second", "both"])
def test_a_second_window_takes_over_once_the_first_has_closed(quick_watch, opened, open_window, qtbot, settle, editor):
    path, second = opened.document.path, open_window()
    second.projects.open(path)
    settle(second)
    for name, window in (("first", opened), ("second", second)):
        if editor in (name, "both"):
            rename(window, name)
    opened.close()
    if editor == "both":
        qtbot.waitUntil(lambda: "changed or replaced" in second.projects.warning.text)
        assert (load_project(path).wells[0].name, second.project.wells[0].name) == ("first", "second")
    else:
        qtbot.waitUntil(lambda: second.projects.warning.isHidden() and second.document.path == path)
        assert second.project.wells[0].name == name_on_disk(second) == editor


def test_undo_after_save_as_needs_nothing_of_the_old_file(bench, demo, tmp_path, settle, monkeypatch):
    monkeypatch.setattr(loading, "LARGEST_READ_WHOLE", 0)
    save_project(demo, path := home("untitled") / "a.frac")
    bench.projects.open(path)
    settle(bench)
    bench.document.edit("Remove", bench.project.without(demo.wells[-1].id))
    bench.projects.save_as(tmp_path / "named.frac")
    settle(bench)
    assert bench.document.flush()
    assert not path.exists()
    bench.document.undo_stack.undo()
    assert bench.document.flush()
    assert digest(deepcopy(load_project(tmp_path / "named.frac"))) == digest(demo)


@pytest.mark.qt_no_exception_capture
@pytest.mark.parametrize("found", ["at opening", "on use"])
def test_a_flipped_bit_gets_the_offer_of_a_copy(bench, demo, tmp_path, qtbot, settle, monkeypatch, found):
    monkeypatch.setattr(sys, "excepthook", partial(report_error, bench))
    if found == "on use":
        monkeypatch.setattr(loading, "LARGEST_READ_WHOLE", 0)
    save_project(demo, path := tmp_path / "field.frac")
    content = bytearray(path.read_bytes())
    content[content.index(demo.wells[0].curve("GR").values[500:504].tobytes())] ^= 1
    path.write_bytes(content)
    bench.projects.open(path)
    settle(bench)
    banner = bench.banner if found == "at opening" else bench.projects.warning
    qtbot.waitUntil(lambda: "damaged" in banner.text)
    press(qtbot, banner, "Open a copy of the rest")
    settle(bench)
    assert "Lost: GR (SYN-1)." in bench.banner.text
    assert [len(well.curves) for well in bench.project.wells[1:]] == [len(well.curves) for well in demo.wells[1:]]
    assert bench.projects.warning.isHidden()
    assert path.read_bytes() == content


@pytest.mark.parametrize("key", ["logs", "crossplot", "properties", "settings"])
def test_a_damaged_well_is_not_shown_as_the_one_before(bench, demo, tmp_path, settle, monkeypatch, key):
    monkeypatch.setattr(loading, "LARGEST_READ_WHOLE", 0)
    sound, spoilt = demo.wells[:2]
    spoilt = spoilt.with_curve(replace(spoilt.curve("GR"), name="SPOILT"))
    save_project(Project((sound, spoilt)), path := tmp_path / "field.frac")
    path.write_bytes(path.read_bytes().replace(b'"SPOILT"', b'"SPOILS"'))
    bench.projects.open(path)
    settle(bench)
    bench.docks.show(key)
    panel = bench.docks.all[key].content()
    for well in (sound, spoilt, sound, spoilt):
        bench.selection.select(well.id)
        bench.units_changed.emit()  # Drawing again must not uncover it.
        settle(bench)
        assert (panel.childAt(panel.rect().center()) is panel.cover) == (well is spoilt)
    assert "damaged" in bench.projects.warning.text


def test_save_as_does_not_replace_a_file_of_data(bench, tmp_path):
    (logs := tmp_path / "A-1.las").write_text("~Version")
    with pytest.raises(InputError, match="not a project"):
        bench.projects.save_as(logs)
    assert logs.read_text() == "~Version"
