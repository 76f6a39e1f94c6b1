from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt

import fracstudio as fs
from fracstudio.gui.events.pictures import picture_of
from fracstudio.gui.table_view import TableView
from fracstudio.plots import pens
from fracstudio.plots.events.bodies import body_note, shadow
from fracstudio.plots.stages.distances import DistanceTimePlot
from fracstudio.plots.stages.magnitudes import MomentPlot

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture(scope="module")
def job(demo):
    return fs.run(demo, "stages", on=demo.catalogs[0].name)


@pytest.fixture
def stages(bench, job, settle, qtbot):
    bench.document.edit("Set up", job)
    bench.selection.select(job.catalogs[0].id)
    bench.analysis_finished.emit("stages")
    panel = bench.docks.all["stages"].content()
    qtbot.waitUntil(lambda: panel.plots.time_bar.timeline.traces != (), timeout=60_000)
    settle(bench)
    return panel


def on_strip(bar, share):
    return bar.view.mapFromScene(bar.timeline.vb.mapViewToScene(QPointF(share, 0.5)))


def test_one_stage_is_selected_in_the_table_the_plots_and_the_views(bench, stages, qtbot, settle):
    catalog, scene, bar = bench.selection.catalog, stages.scene, stages.plots.time_bar
    table = bench.docks.all["results"].content().findChild(TableView)
    qtbot.mouseClick(table.viewport(), LEFT, pos=table.visualRect(table.rows.index(1, 0)).center())
    settle(bench)
    cloud = scene.cloud
    assert stages.stage.currentData() == cloud.stage_name == catalog.stages[1].name
    assert ((cloud.codes < len(cloud.colouring.palette)) == (catalog.stage_numbers == 1)).all()
    assert set(catalog.stage_numbers[catalog.mechanisms.rows[cloud.mechanisms_shown]]) == {1}
    assert "Voxels of 25 m" in body_note(cloud)
    mask, box = shadow(cloud.body.triangles, np.eye(3)[:2])
    columns = np.unique(np.floor(catalog.xyz[cloud.stage.events, :2] / 25), axis=0)
    assert mask.mean() * box.width() * box.height() == pytest.approx(len(columns) * 25**2, rel=0.03)

    qtbot.mouseClick(bar.view.viewport(), LEFT, pos=on_strip(bar, 0.5))
    settle(bench)
    assert (scene.cloud.stage_name, len(table.selected_rows())) == ("", 0)
    first, last = bar.timeline.span
    qtbot.wait(500)  # or it would be a double click
    qtbot.mouseClick(bar.view.viewport(), LEFT, pos=on_strip(bar, (catalog.stages[2].end - first) / (last - first)))
    settle(bench)
    assert (scene.cloud.stage_name, table.selected_rows().tolist()) == (catalog.stages[2].name, [2])

    bench.document.edit("Remove it", replace(catalog, stages=catalog.stages[:2]))
    settle(bench)
    assert (bench.selection.stage, scene.cloud.body) == ("", None)


def test_the_treatment_plot_sets_the_one_time_filter(bench, stages, qtbot, settle, drag, press):
    stages.stage.step(1)
    settle(bench)
    bar, scene = stages.plots.time_bar, stages.scene
    drag(bar.view.viewport(), [on_strip(bar, share).toTuple() for share in (1, 0.9, 0.7, 0.5)])
    first, last = bar.timeline.span
    assert scene.filter.time == pytest.approx((first, (first + last) / 2), abs=0.01 * (last - first))
    bench.docks.show("events")
    other = bench.docks.all["events"].content().time_bar.timeline
    qtbot.waitUntil(lambda: other.seconds() is not None)
    assert other.seconds() == pytest.approx(scene.filter.time, abs=1e-3)
    stages.stage.step(1)
    assert scene.filter.time is None
    bench.docks.show("stages")
    settle(bench)
    press(stages, Qt.Key.Key_Space)
    qtbot.waitUntil(lambda: scene.filter.time is not None)
    assert bar.play.isChecked()


def test_every_page_draws_and_events_are_picked_where_they_are_plotted(bench, stages, qtbot, settle):
    for step in (0, 1):
        stages.stage.step(step)
        for page in stages.pages.values():
            page.trigger()
            settle(bench)
            qtbot.wait(60)
            assert not picture_of(stages.plots).isNull()
    stages.pages["growth"].trigger()
    plot, view = stages.plots.views[DistanceTimePlot].centralWidget, stages.scene.cloud.stage
    qtbot.waitUntil(lambda: plot.cloud.stage is view)
    catalog, row = view.job.catalog, view.record.rows[5]
    values = [catalog.time[row] - view.record.stage.start, np.linalg.norm(catalog.xyz[row] - view.record.origin)]
    assert plot.event_pixels()[:, row] == pytest.approx(plot.pixels(np.array(values)), abs=0.1)
    assert (plot.event_pixels()[0, ~view.events] < -1e6).all()


def test_the_names_of_stages_that_were_pumped_alike_do_not_overlap(bench, stages, qtbot, settle, monkeypatch):
    names = {}
    monkeypatch.setattr(pens, "write", lambda _painter, box, text, *_colours: names.update({text: box}))
    stages.pages["moment"].trigger()
    settle(bench)
    qtbot.wait(60)
    names.clear()
    stages.plots.views[MomentPlot].grab()
    assert len(names) > 1
    assert not any(one.intersects(other) for one, other in combinations(names.values(), 2))
