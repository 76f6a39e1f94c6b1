"""Selecting several wells, removing deliberately, and names of any length."""

from dataclasses import dataclass, replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QLabel, QMenu

from fracstudio.analyses.corrections import with_depth_unit
from fracstudio.analyses.hand_work import hand_work
from fracstudio.analyses.pay.edits import with_deleted
from fracstudio.analyses.planes import make_plane
from fracstudio.gui import dialogs
from fracstudio.gui.panels.parts import rows_of
from fracstudio.gui.selection import Part
from fracstudio.gui.tracks.tops import with_top
from fracstudio.kinds import registry
from fracstudio.kinds.handler import Description, Handler, table_of
from fracstudio.model.images import CorePhotos
from fracstudio.model.intervals import Intervals
from fracstudio.model.layout import Track
from fracstudio.model.lithology import Answer
from fracstudio.model.project import Project
from fracstudio.model.record import Record
from fracstudio.model.well import Well
from fracstudio.model.zones import Top

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def tree(bench, demo, settle):
    bench.document.edit("Set up", demo)
    settle(bench)
    return bench.docks.all["project"].content()


def click(qtbot, tree, subject, modifier=Qt.KeyboardModifier.NoModifier):
    qtbot.mouseClick(tree.viewport(), LEFT, modifier, tree.visualItemRect(tree.subject_items[subject.id]).center())


def test_holding_delete_removes_one_well(bench, tree, demo, qtbot, questions):
    tree.setFocus()
    qtbot.waitUntil(tree.hasFocus)
    for repeat in (False, True, True, True):
        QTest.simulateEvent(tree, True, Qt.Key.Key_Delete, Qt.KeyboardModifier.NoModifier, "", repeat)
    assert bench.project.subjects == demo.subjects[1:]
    assert not questions


def test_removing_hand_work_asks_first_and_names_it(bench, tree, demo, questions, monkeypatch):
    well = replace(demo.wells[0], answers=(Answer(2500, 2500, "Shale"),) * 2, layout=(Track(),))
    bench.document.edit("Edit", well)
    tree.remove_selected()
    assert "SYN-1: 2 lithology answers, a track layout" in questions[0]
    tree.subject_items[well.id].setExpanded(True)
    bench.selection.select(well.id, Part("answers"))
    tree.remove_selected()
    assert questions[1].endswith("SYN-1: 2 lithology answers")
    assert bench.project.wells[0] is well
    monkeypatch.setattr(dialogs, "confirm", lambda *_: True)
    bench.selection.select(well.id)
    tree.remove_selected()
    assert bench.project.find(well.id) is None


def test_each_kind_of_hand_work_is_known(demo):
    well, catalog = demo.wells[0], demo.catalogs[0]
    core, plane = well.samples[0], make_plane(catalog, np.arange(30), "P1")
    worked_on = {
        "1 top that may have been edited": replace(well, tops=(*well.tops, Top("From format 1", 2600))),
        "a choice of tops": with_top(well, well.tops[0], None),
        "entered coordinates or datum": catalog.with_frame(replace(catalog.frame, elevation=12.0)),
        "a corrected depth unit": with_depth_unit(well, "ft"),
        "4 edited tops": replace(well, tops=tuple(replace(top, edited=True) for top in well.tops)),
        "edited layers": replace(with_deleted(well, well.intervals_of("layers")[0], np.arange(1)), settings={}),
        "1 drawn or marked interval": well.with_intervals(Intervals.labelled("Mine", "other", [(1, 2, "bad")])),
        "matched core depths": well.with_samples(replace(core, depth=core.depth + 1)),
        "preferred curves": well.preferring(well.curve("GR")),
        "chosen settings": well.with_choices("petrophysics", {"m": 2.5}, zone="tops:A"),
        "1 accepted plane": replace(catalog, planes=(replace(plane, status="accepted"),)),
        "1 rejected plane": replace(catalog, planes=(replace(plane, status="rejected"),)),
    }
    assert [hand_work(subject) for subject in worked_on.values()] == [[name] for name in worked_on]
    assert not any(map(hand_work, (*demo.subjects, replace(catalog, planes=(plane,)))))
    assert not hand_work(well.with_frame(replace(well.frame)))
    shifted = CorePhotos("Core photos", (), source="1-2.jpg", shift=0.4)
    assert hand_work(replace(well, extras=(shifted,))) == ["matched core depths"]


def test_a_run_that_reaches_other_wells_says_so(bench, tree, demo, settle):
    said = []
    bench.statusBar().messageChanged.connect(said.append)
    bench.commands["petrophysics"].trigger()
    settle(bench)
    assert f"Quick look has run on SYN-1 and {len(demo.wells) - 1} more." in said


def test_running_exporting_and_removing_act_on_the_selected_wells(
    bench, tree, demo, qtbot, settle, monkeypatch, tmp_path
):
    click(qtbot, tree, demo.wells[1])
    click(qtbot, tree, demo.wells[2], Qt.KeyboardModifier.ControlModifier)
    assert bench.selection.subjects == (demo.wells[2], demo.wells[1])
    bench.commands["petrophysics"].trigger()
    settle(bench)
    assert [well.name for well in bench.project.wells if well.results] == ["SYN-2", "SYN-3"]
    monkeypatch.setattr(dialogs, "ask_folder", lambda *_: tmp_path)
    for command in ("export_logs", "export_selected_results"):
        bench.commands[command].trigger()
        settle(bench)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["SYN-2", "SYN-2.las", "SYN-3", "SYN-3.las"]
    tree.remove_selected()
    assert bench.project.wells == (demo.wells[0], *demo.wells[3:])
    bench.commands["undo"].trigger()
    assert [tree.topLevelItem(0).child(row).text(0) for row in range(4)] == [well.name for well in demo.wells[:4]]
    assert bench.document.undo_stack.index() == 2


def test_an_edit_keeps_the_rows_and_only_an_opened_well_has_children(bench, tree, demo):
    rows = dict(tree.subject_items)
    rows[demo.wells[1].id].setExpanded(True)
    bench.document.edit("Rename", replace(demo.wells[0], name="New"))
    assert tree.subject_items == rows
    assert rows[demo.wells[0].id].text(0) == "New"
    assert [subject_id for subject_id, item in rows.items() if item.childCount()] == [demo.wells[1].id]


@dataclass(frozen=True, eq=False)
class Perforation(Record):
    depth: float
    source: str = "shots.csv"


class Perforations(Handler):
    record, key, title, grouped = Perforation, "perforations", "Perforations", True

    def draw(self, data, well, project):
        return ()

    def table(self, data, well):
        return table_of(well, {"depth": np.array([each.depth for each in data])}, [])

    def describe(self, data, well):
        return Description(self.title, f"{len(data)} shots", (("Gun", "Big"),))

    def moved(self, data, to):
        return data


def test_a_new_kind_is_listed_described_and_removed(bench, qtbot, settle, monkeypatch):
    monkeypatch.setattr(registry, "HANDLERS", [*registry.HANDLERS, Perforations()])
    monkeypatch.setattr(bench.document, "save", lambda: None)  # The file knows no such record.
    bench.document.edit("Set up", Project((Well("W", extras=(Perforation(10), Perforation(20))),)))
    settle(bench)
    tree = bench.docks.all["project"].content()
    (item,) = tree.findItems("Perforations (2 shots)", Qt.MatchFlag.MatchRecursive)
    qtbot.mouseClick(tree.viewport(), LEFT, pos=tree.visualItemRect(item).center())
    bench.docks.show("properties")
    settle(bench)
    assert "Big" in [each.text() for each in bench.docks.all["properties"].findChildren(QLabel)]
    tree.remove_selected()
    assert bench.project.wells[0].extras == ()


def test_a_very_long_name_widens_nothing(bench, demo, settle):
    name = "W" * 1500 + " Well" * 300
    well, catalog = replace(demo.wells[0], name=name), replace(demo.catalogs[0], name=name)
    bench.document.edit(f"Import {name}", demo.with_subjects([well, catalog]))
    size = bench.size()

    def check():
        settle(bench)
        assert bench.size() == size
        assert bench.minimumSizeHint().width() <= size.width()
        for window in (*bench.findChildren(QDialog), *bench.findChildren(QMenu)):
            assert max(window.sizeHint().width(), window.width()) < size.width(), window

    for subject, commands in ((well, ("lithology", "aperture", "pay", "report")), (catalog, ("planes",))):
        bench.selection.select(subject.id)
        for command in commands:
            bench.commands[command].trigger()
            check()
            for dialog in bench.findChildren(QDialog):
                dialog.close()
        for key, dock in bench.docks.all.items():
            if not dock.isHidden():
                bench.docks.show(key)
                check()
    bench.docks.show("properties")
    bench.selection.select(well.id, next(rows_of(well)).part)
    bench.notify(name)
    bench.status(name)
    check()
    assert QApplication.activeModalWidget() is None


def test_the_search_has_a_button_that_clears_it(open_window):
    box = open_window().docks.all["project"].content().search
    clear = box.actions()[-1]
    assert not clear.isVisible()
    box.setText("GR")
    assert clear.isVisible()
    clear.trigger()
    assert box.text() == ""
