"""Editing stages in the window, and their perforations in its views."""

import pytest
from PySide6.QtCore import Qt

from fracstudio.gui.stages.editor import StageEditor
from fracstudio.plots.tracks.contents import contents
from tests.gui.hands import type_into


@pytest.fixture
def editor(bench, demo, settle):
    bench.document.edit("Set up", demo)
    bench.selection.select(demo.catalogs[0].id)
    bench.commands["edit_stages"].trigger()
    settle(bench)
    return bench.findChild(StageEditor)


def test_each_change_is_an_edit_that_can_be_undone(bench, editor, qtbot):
    before = bench.project
    editor.list.selectRow(1)
    type_into(qtbot, editor.texts["end"], "2024-05-06 20:00")
    type_into(qtbot, editor.depths["top"], "3340")
    stage = bench.project.catalogs[0].stages[1]
    assert (stage.end - stage.start, stage.top) == (3 * 3600, 3340)
    type_into(qtbot, editor.texts["end"], "2024-05-06 10:00")
    assert editor.problem.text() == "Stage 2 would end before it starts."
    for key, count in (("join", 5), ("add", 6), ("remove", 5)):
        qtbot.mouseClick(editor.buttons[key], Qt.MouseButton.LeftButton)
        assert len(bench.project.catalogs[0].stages) == editor.list.rows.rowCount() == count
    for _ in range(5):
        bench.commands["undo"].trigger()
    assert bench.project is before
    assert editor.list.rows.rowCount() == 6


def test_a_wrong_clock_is_said_and_stages_are_found_again_from_the_pumping(bench, editor, qtbot, settle):
    type_into(qtbot, editor.offset, "-14400")
    settle(bench)
    assert "offset set to 0 s" in editor.problem.text()
    bench.commands["undo"].trigger()
    qtbot.mouseClick(editor.buttons["find"], Qt.MouseButton.LeftButton)
    settle(bench)
    stages = bench.project.catalogs[0].stages
    assert [(stage.from_pumping, stage.top) for stage in stages] == [(True, 3475 - 120 * n) for n in range(6)]


def test_perforations_are_on_the_tracks_of_their_well_only(demo):
    found = {
        well.name: mark.beds().labels
        for well in demo.wells
        for mark in contents(demo, well).values()
        if mark.title == "Perforations"
    }
    assert found == {"SYN-5H": tuple("123456")}
