from dataclasses import replace

import numpy as np
import pytest

import fracstudio as fs
from fracstudio.analyses.stages.gun_barrel import Hole, barrel
from fracstudio.analyses.stages.treatment import SLICES, strokes
from fracstudio.analyses.stages.views import JobView
from fracstudio.model.path import WellPath
from fracstudio.model.table import Table
from fracstudio.model.well import Well
from fracstudio.model.zones import Top
from fracstudio.progress import Progress


def view_of(project, stage=0, catalog=None):
    catalog = catalog or project.catalogs[0]
    return JobView(project.with_subject(catalog), catalog, Progress()).view(catalog.stages[stage].name, Progress())


def measured(project, **changes):
    return fs.run(project.with_subject(replace(project.catalogs[0], **changes)), "stages", on=project.catalogs[0].name)


def assert_nothing_is_fitted(view):
    assert (view.body, view.fit, view.release, view.b_values) == (None, None, None, [])
    assert np.isnan(view.figures["diffusivity"])


@pytest.mark.parametrize("days", [0.1, 300])
@pytest.mark.parametrize("is_blank", [False, True])
def test_no_stroke_crosses_a_gap_however_narrow_and_a_spike_is_kept(days, is_blank):
    time = np.arange(8000.0)
    values, in_gap = np.where(time == 1234, 99.0, 5.0), (time > 3000) & (time < 3200)
    time, values = (time, np.where(in_gap, np.nan, values)) if is_blank else (time[~in_gap], values[~in_gap])
    found = strokes(time, values, (0, days * 86400), 60)
    assert not ((found[:, 0, 0] < 3100) & (found[:, 1, 0] > 3100)).any()
    assert (found[..., 1].min(), found[..., 1].max()) == (5, 99)
    assert len(found) <= 2 * SLICES + 2


def test_a_stage_is_drawn_with_the_figures_of_its_row(demo):
    view = view_of(project := measured(demo), 1)
    row = project.catalogs[0].result("stages").all(Table)[0].take(slice(1, 2))
    assert view.events.sum() == row["events"].values[0]
    assert view.fit.b == row["b_value"].values[0]
    assert view.release.summed[-1] == pytest.approx(row["moment"].values[0])
    assert view.release.volume[-1] == pytest.approx(row["volume"].values[0], rel=0.01)
    assert view.body.volume == row["stimulated_volume"].values[0]
    assert [trace.role for trace in view.traces] == ["pressure", "rate", "proppant"]


def test_nothing_is_fitted_before_the_run_after_an_edit_or_to_three_events(demo):
    assert_nothing_is_fitted(view_of(demo))
    project = measured(demo)
    catalog = project.catalogs[0]
    first, *others = catalog.stages
    edited = view_of(project, 0, replace(catalog, stages=(replace(first, end=first.end - 600), *others)))
    assert_nothing_is_fitted(edited)
    assert "Out of date" in edited.job.notice
    late = replace(others[-1], name="late", start=np.sort(catalog.time)[-3] - 0.001, end=catalog.time.max() + 1)
    few = view_of(measured(demo, stages=(*catalog.stages, late), stated_stages=None), -1)
    assert few.events.sum() == 3
    assert_nothing_is_fitted(few)


def test_a_gap_in_the_record_or_a_wrong_clock_leaves_no_moment_against_volume(demo):
    catalog = demo.catalogs[0]
    (record,), start = catalog.pumping, catalog.stages[0].start
    rate = np.where((record.time > start + 600) & (record.time < start + 1500), np.nan, record.rate.values)
    gapped = view_of(measured(demo, pumping=(replace(record, rate=replace(record.rate, values=rate)),)))
    assert gapped.release is None
    assert "gap" in gapped.remarks
    shifted = view_of(measured(demo, pumping=(replace(record, offset=3e7),)))
    assert (shifted.traces, shifted.release) == ((), None)


def lateral(name, east, depth, north=1000.0):
    xyz = np.array([[east, 0, 0], [east, 0, -depth], [east, north, -depth]])
    well = Well(name, path=WellPath(np.array([0, depth, depth + north]), xyz), tops=(Top("Shale", depth - 40),))
    return Hole(well, xyz, False)


def test_the_gun_barrel_looks_along_the_pumped_well_and_shows_those_that_pass():
    own, beside, short = lateral("1H", 0, 2000), lateral("2H", 200, 2050), lateral("3H", -200, 2000, north=300)
    seen = barrel([beside, short, own], np.array([150, 600, -2010.0]), own.well, 80)
    assert (seen.heading, seen.is_along_hole, seen.centre.tolist()) == (0, True, [0, 600, -2000])
    assert [(name, xyz.tolist()) for name, xyz in seen.wells] == [
        ("1H", [[0, 600, -2000]]),
        ("2H", [[200, 600, -2050]]),
    ]
    assert (seen.tops_well, seen.tops) == ("1H", (("Shale", -1960),))
    upright = barrel([own], np.array([10, 0, -900.0]), None, 80)
    assert (upright.is_along_hole, upright.heading, len(upright.wells[0][1])) == (False, 350, 3)
