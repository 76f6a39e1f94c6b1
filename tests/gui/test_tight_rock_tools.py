import pytest
from PySide6.QtCore import Qt

from fracstudio.gui.tight_rock.zone_sheet import ZoneSheet
from fracstudio.model.project import Project


def test_a_baseline_is_picked_and_a_zone_is_given_its_maturity(bench, demo, qtbot, settle):
    well = demo.wells[0]
    bench.document.edit("Set up", Project((well,)))
    bench.selection.select(well.id)
    next(tool for tool in bench.depth_tools if tool.title == "Pick TOC baseline").use(well, 2410, 2412)
    expected = well.to_frame().loc[2410:2412, "AC"].median()
    assert bench.project.wells[0].own_settings("tight-rock")["lean_sonic"] == pytest.approx(expected, abs=0.01)

    bench.settings_buttons["tight-rock"][0][1]()
    span = bench.project.zones_of(well)[1]
    field = bench.findChild(ZoneSheet).fields[span.zone.id, "maturity"]
    qtbot.keyClicks(field, "9")
    qtbot.keyClick(field, Qt.Key.Key_Return)
    bench.findChild(ZoneSheet).accept()
    bench.commands["tight-rock"].trigger()
    settle(bench)
    covered = bench.project.wells[0].curve("TOC").coverage
    assert (covered.top, covered.base) == pytest.approx((span.top, span.base), abs=0.2)


def test_the_zone_sheet_closes_with_its_project(bench, demo):
    bench.document.edit("Set up", Project(demo.wells[:1]))
    bench.settings_buttons["tight-rock"][0][1]()
    sheet = bench.findChild(ZoneSheet)
    bench.projects.new()
    assert not sheet.isVisible()
