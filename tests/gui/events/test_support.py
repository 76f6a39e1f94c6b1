from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt

from fracstudio.gui.running import run_analysis
from fracstudio.plots.events.filters import Filter


def test_support_follows_the_first_answer_and_is_undone_with_it(bench, show_catalog, catalog, settle):
    show_catalog(bare := replace(catalog, planes=()))
    seen = []
    bench.document.changed.connect(lambda: seen.append([plane.support for plane in bench.project.catalogs[0].planes]))
    run_analysis(bench, "planes", bare)
    settle(bench)
    assert seen == [[None, None], [1.0, 1.0]]
    bench.document.undo_stack.undo()
    assert bench.project.catalogs[0] is bare


def test_the_events_that_are_shown_can_be_searched_alone(bench, panel, catalog, qtbot, settle):
    bench.document.edit("Set up", catalog.with_choices("planes", {"support": False}))
    assert not panel.filter_bar.isVisible()
    panel.scene.set(filter=Filter(hidden={"stage": ("1",)}))
    qtbot.mouseClick(panel.filter_bar.widgetForAction(panel.search_shown), Qt.MouseButton.LeftButton)
    settle(bench)
    [plane] = bench.project.catalogs[0].planes
    assert np.all(catalog.time[plane.members] >= 9000) and plane.support is None
