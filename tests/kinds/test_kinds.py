"""The handlers, and the walk over all that a well holds."""

import re
from dataclasses import replace
from pathlib import Path

import lasio
import numpy as np
import pytest

from fracstudio.analyses.fractures.edits import with_new_pick
from fracstudio.demo.images import with_images
from fracstudio.formats.export.las import write_las
from fracstudio.formats.export.results import result_files
from fracstudio.formats.store import load_project, save_project
from fracstudio.kinds import registry
from fracstudio.kinds.handler import DepthMap
from fracstudio.kinds.items import converted, find_item, items, moved, replaced, without
from fracstudio.kinds.proposals import Proposal
from fracstudio.lengths import FOOT
from fracstudio.model.intervals import Intervals
from fracstudio.model.lithology import Answer
from fracstudio.model.minerals import MineralVolumes
from fracstudio.model.plane import Tadpole
from fracstudio.model.project import Project
from fracstudio.model.results import BandCurve, ClassLog, Flags, LegendEntry, Result
from fracstudio.plots.tracks.contents import contents
from fracstudio.plots.tracks.view import TrackView


@pytest.fixture(scope="module")
def pictures(demo):
    return with_images(demo.wells[0]).extras


@pytest.fixture
def well(demo, pictures):
    """With one of every kind."""
    well = demo.wells[0]
    depth, ones = well.depth, np.ones(len(well.depth))
    shown = Intervals.labelled("", "other", [(2450, 2460, "")])
    band = BandCurve("FIT", ones, depth=depth, low=ones, high=ones, in_range=ones > 0, bad_hole=ones < 0, shown=shown)
    called = {"flags": np.zeros(1, int), "legend": (LegendEntry("yes", "#009e73"),), "score": np.ones(1)}
    outputs = (
        band,
        Proposal("Marker", 2465, 0.9),
        ClassLog("Rock", depth, ones.astype(int), ("SH", "SA")),
        Flags("F", "", shown.top, shown.base, **called),
        MineralVolumes(
            depth=depth, keys=("clay",), titles=("Clay",), colors=("#888",), patterns=("shale",), volumes=ones[:, None]
        ),
    )
    well = replace(
        well, answers=(Answer(2450, 2450, "SA"),), extras=(Tadpole(2470, 30, 120),), path=demo.wells[-1].path
    )
    well = replace(well, extras=(*well.extras, *pictures))
    well, _ = with_new_pick(well, 2475, 60, 45, "Fracture")
    return well.with_result(Result("R", well.id, outputs, key="r"))


def test_every_kind_is_walked_described_and_removed_alone(well):
    held = list(items(well))
    assert {item.handler for item in held} == set(registry.handlers())
    for item in held:
        assert item.describe(well).title and item.describe(well).facts
        assert item.table(well)["well"].values[0] == well.name
        assert find_item(well, item.key) == item
        assert list(items(without(well, item))) == [other for other in held if other != item]


def test_an_item_is_replaced_where_it_was(well):
    item = find_item(well, ("classes", "r", "Rock"))
    changed = replaced(well, item, replace(item.data, title="Facies"))
    assert [each.key for each in items(changed)] == [each.key for each in items(well)]
    assert find_item(changed, item.key).describe(changed).title == "Facies"
    assert changed.curves is well.curves


def test_another_unit_converts_every_depth(well):
    feet = converted(well, "ft")
    for old, new in zip(items(well), items(feet), strict=True):
        before, after = old.table(well).columns[1], new.table(feet).columns[1]
        assert after.in_unit("m") == pytest.approx(before.values)
    assert feet.curve("GR").depth is feet.curve("FIT").depth
    assert feet.curve("FIT").shown.top == pytest.approx([2450 / FOOT])
    assert np.array_equal(feet.samples[0].original_depth, feet.samples[0].depth)


def test_a_shift_leaves_where_the_samples_were_taken(well):
    shifted = moved(well, DepthMap(lambda depth: depth + 2))
    assert np.array_equal(shifted.samples[0].depth, well.samples[0].depth + 2)
    assert shifted.samples[0].original_depth is well.samples[0].original_depth


def test_a_pick_needs_no_catalog(well):
    assert contents(Project((well,)), well)["picks", "", ""].picks().dip.tolist() == [60]


@pytest.fixture
def manual(monkeypatch):
    """The names that the example of a new kind in docs/architecture.md defines, with its handler registered."""
    page = (Path(__file__).parents[2] / "docs" / "architecture.md").read_text("utf-8")
    names = {"__name__": __name__}
    exec(re.search(r"## Adding a kind of data.*?```python(.*?)```", page, re.DOTALL)[1], names)
    monkeypatch.setattr(registry, "HANDLERS", [*registry.HANDLERS, names["PerforationsHandler"]()])
    return names


def test_a_new_kind_is_its_record_and_one_handler(manual, demo, tmp_path, qtbot):
    shots = manual["Perforations"]("Stage 1", np.array([2450.0, 2500]), np.array([2460.0, 2520]))
    save_project(Project((replace(demo.wells[0], extras=(shots,)),)), tmp_path / "a.frac")
    project = load_project(tmp_path / "a.frac")
    well = project.wells[0]

    item = find_item(well, ("perforations", "", "Stage 1"))
    assert item.describe(well).line == "2 intervals"

    qtbot.addWidget(view := TrackView())
    view.resize(900, 500)
    view.show_well(project, well)
    view.show()
    place = [picture.drawings[0].name for picture in view.tracks.pictures].index("Stage 1")
    image, x = view.viewport().grab().toImage(), int(view.edges[place]) + 2
    shot, blank, other = (image.pixel(x, round(view.y_of(depth))) for depth in (2510, 2480, 2540))
    assert shot != blank == other

    write_las(well, tmp_path / "w.las")
    las = lasio.read(tmp_path / "w.las")
    assert las.index[las["PERF"] == 1][[0, -1]] == pytest.approx([2450, 2520], abs=0.2)
    files = result_files(well.with_result(Result("Design", well.id, (shots,), key="design")))
    assert files["design.csv"]["base"].values.tolist() == [2460, 2520]

    assert converted(well, "ft").extras[0].top == pytest.approx(shots.top / FOOT)
    assert without(well, item).extras == ()
