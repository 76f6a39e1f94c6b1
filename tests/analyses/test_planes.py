from dataclasses import replace

import numpy as np
import pytest

from benchmarks import plane_scenes
from fracstudio.analyses.planes import ANALYSIS, PlaneSettings, make_plane, planes_at_cut
from fracstudio.model.catalog import Catalog
from fracstudio.model.project import Project
from fracstudio.model.results import Note, PlaneSet, Reachability

SCENE = plane_scenes.make("reactivated", 0)
XYZ, TIME = SCENE[["x", "y", "z"]].to_numpy(), SCENE["time"].to_numpy()


def catalog_of(xyz, time=None):
    return Catalog(
        "Events", xyz=np.array(xyz, float), time=time, source_rows=np.arange(len(xyz)), source_count=len(xyz)
    )


def run(catalog, edited=None, **settings):
    """Run on `catalog`, and apply to what it has become meanwhile."""
    results = ANALYSIS.execute(Project(catalogs=(catalog,)), catalog, PlaneSettings(**settings))
    return ANALYSIS.apply(Project(catalogs=(edited or catalog,)), results).catalogs[0]


def words(catalog):
    return " ".join(note.text for note in catalog.outputs(Note))


@pytest.fixture(scope="module")
def found():
    return run(catalog_of(XYZ, TIME))


def test_planes_go_to_the_catalog_and_the_ordering_stays_in_the_result(found):
    assert [plane.name for plane in found.planes] == ["P1", "P2", "P3"]
    assert not found.outputs(PlaneSet) and "Found 3 planes" in words(found)
    (plot,) = found.outputs(Reachability)
    assert sorted(plot.ordering) == list(range(found.size)) and 0 < plot.cut <= plot.eps


def test_a_plane_accepted_during_a_run_is_kept_and_not_proposed_again(found):
    kept = replace(make_plane(found, found.planes[1].members[20:], "p1"), status="accepted")
    again = run(found, edited=replace(found, planes=(found.planes[0], kept)))
    assert again.planes[0] is kept
    assert [plane.name for plane in again.planes] == ["p1", "P2", "P3"]


def test_an_accepted_plane_keeps_the_events_that_a_proposal_would_take(found):
    kept = replace(make_plane(found, found.planes[0].members[:30], "Mine"), status="accepted")
    again = run(replace(found, planes=(kept,)))
    members = np.concatenate([plane.members for plane in again.planes])
    assert len(again.planes) == 4 and len(members) == len(set(members))


def test_a_rejected_plane_stays_rejected_when_it_is_found_again(found):
    same = replace(make_plane(found, found.planes[1].members[20:], "P1"), status="rejected")
    scrap = replace(make_plane(found, found.planes[0].members[:30], "Scrap"), status="rejected")
    again = run(replace(found, planes=(same, scrap)))
    assert [(p.name, p.status) for p in again.planes] == [("P2", "proposed"), ("P1", "rejected"), ("P3", "proposed")]


def test_a_cut_gives_what_a_plain_run_at_that_cut_gives(found):
    plain = run(found, refine=False, eps=40.0, cut=18.0)
    dragged = planes_at_cut(found, run(found, refine=False, eps=40.0).outputs(Reachability)[0], 18.0)
    assert dragged and [p.members.tolist() for p in dragged] == [p.members.tolist() for p in plain.planes]


@pytest.mark.parametrize(
    ("catalog", "settings", "answer"),
    [
        (catalog_of(XYZ[:1]), {}, "No plane: too few events"),
        (catalog_of(np.ones((50, 3))), {}, "No plane: all the events are at one place"),
        (catalog_of(np.outer(np.arange(50), [1, 2, 3])), {}, "No plane: the events lie along a line"),
        (catalog_of(np.random.default_rng(0).normal(size=(300, 3))), {}, "No plane: the events form a diffuse cloud"),
        (catalog_of(XYZ), {"eps": 0.01, "refine": False}, "Try a larger search radius"),
        (catalog_of(XYZ, 0 * TIME), {}, "Found 3 planes.*have the same time"),
        (catalog_of(XYZ), {"eps": 900.0, "refine": False}, "For 1 plane, the events form a cloud"),
    ],
)
def test_plain_answers(catalog, settings, answer):
    text = words(run(catalog, **settings))
    assert all(part in text for part in answer.split(".*"))
