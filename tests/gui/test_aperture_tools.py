import numpy as np
import pytest
from PySide6.QtCore import QPoint

from fracstudio.analyses.aperture import depth_match
from fracstudio.gui.aperture.run_table import SHIFT
from fracstudio.gui.running import run_analysis
from fracstudio.model.project import Project
from fracstudio.model.results import SHOWN, BandCurve
from tests.gui import hands


@pytest.fixture
def panel(bench, demo, qtbot):
    bench.document.edit("Set up", Project(demo.wells[:4]))
    bench.docks.show("core_depths")
    panel = bench.docks.all["core_depths"].content()
    qtbot.waitUntil(lambda: panel.runs.rowCount() == 3)
    return panel


def shifts(bench):
    (samples,) = bench.selection.well.samples
    return [depth_match.shift_of(samples, run) for run in depth_match.runs_of(samples)]


def drag(qtbot, view, start, end):
    first, last = (QPoint(int(view.edges[-1]) - 30, round(view.y_of(depth))) for depth in (start, end))
    hands.drag(qtbot, view, first, last)


def test_nothing_is_matched_behind_another_tab(bench, panel):
    first, second = bench.project.wells[:2]
    bench.docks.show("logs")
    bench.selection.select(second.id)
    assert panel.view.tracks.well.id == first.id
    bench.docks.show("core_depths")
    assert panel.view.tracks.well.id == second.id


def test_dragging_moves_one_run_or_the_whole_core(bench, panel, qtbot):
    depth = bench.selection.well.samples[0].depth[0]
    panel.view.show_depths(depth - 4, depth + 4)
    drag(qtbot, panel.view, depth, depth + 1)
    assert shifts(bench) == pytest.approx([1, 0, 0], abs=0.05)
    panel.moves.setCurrentIndex(1)
    drag(qtbot, panel.view, depth, depth - 2)
    assert shifts(bench) == pytest.approx([-1, -2, -2], abs=0.1)
    bench.document.undo_stack.undo()
    assert shifts(bench) == pytest.approx([1, 0, 0], abs=0.05)
    panel.reset.click()
    assert shifts(bench) == [0, 0, 0]


def test_a_shift_is_typed_or_accepted(bench, panel):
    panel.runs.item(1, SHIFT).setText("1,5")
    panel.runs.item(0, SHIFT).setText("deep")
    assert shifts(bench) == [0, 1.5, 0]
    assert panel.runs.item(0, SHIFT).text() == "+0.00"
    panel.accept_all.click()
    assert shifts(bench) == [float(panel.runs.item(row, SHIFT + 2).text().lstrip("? ")) for row in range(3)]
    assert abs(shifts(bench)[1]) < 0.5


def test_the_panel_survives_a_well_without_samples(bench, panel):
    bench.selection.select(bench.project.wells[3].id)
    assert bench.docks.all["core_depths"].isHidden()
    bench.selection.select(bench.project.wells[1].id)
    bench.docks.show("core_depths")
    assert panel.view.tracks.well.name == "SYN-2"


def test_the_depth_tools_edit_a_prediction(bench, demo, settle):
    bench.document.edit("Set up", Project(demo.wells[:1]))
    run_analysis(bench, "aperture", bench.selection.well)
    settle(bench)
    tools, top = {tool.title: tool for tool in bench.depth_tools}, demo.wells[0].depth[0]
    for title in ("Bad hole", "Show curve"):
        tools[title].use(bench.selection.well, top, top + 2)
    well = bench.selection.well
    (curve,) = well.outputs(BandCurve)
    bad = well.with_hole_marks(curve.bad_hole, curve.depth)
    assert bad[:16].all()
    assert np.array_equal(bench.selection.depths, curve.depth[bad])
    assert well.intervals_of(SHOWN)[0].top[0] == top


def test_shifts_are_shown_and_typed_in_the_preferred_unit(bench, panel):
    bench.set_length_unit("ft")
    panel.runs.item(1, SHIFT).setText("10")
    assert shifts(bench) == pytest.approx([0, 3.048, 0])
    assert (panel.runs.horizontalHeaderItem(SHIFT).text(), panel.runs.item(1, SHIFT).text()) == ("Shift (ft)", "+10.00")
