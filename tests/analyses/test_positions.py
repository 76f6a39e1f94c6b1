import numpy as np
import pytest

from fracstudio.analyses.positions import along_line, wellheads
from fracstudio.model.coordinates import east_north, local_crs
from fracstudio.model.frame import Frame
from fracstudio.model.well import Well

UTM_31, UTM_32 = "EPSG:32631", "EPSG:32632"


def heads(*frames):
    return wellheads([Well(f"W{number}", frame=frame) for number, frame in enumerate(frames)])


def test_one_place_given_in_three_ways_is_one_place():
    here = east_north(60.0, 5.9, UTM_31)
    found = heads(
        Frame(UTM_31, *here),
        Frame(UTM_31, *here),
        Frame(UTM_32, *east_north(60.0, 5.9, UTM_32)),
        Frame(local_crs(60.0, 5.9), 0.0, 0.0),
    )
    assert found.crs == UTM_31
    assert found.xy == pytest.approx(np.tile(here, (4, 1)), abs=0.01)


def test_wells_in_degrees_keep_their_distance():
    found = heads(Frame(local_crs(55.0, -112.0), 0.0, 0.0), Frame(local_crs(55.01, -112.0), 0.0, 0.0))
    assert np.hypot(*np.diff(found.xy, axis=0)[0]) == pytest.approx(1113, abs=1)


def test_what_cannot_join_the_others_has_no_position():
    grid = [Frame("", 530_000.0 + step, 6_700_000.0) for step in (0, 500)]
    found = heads(*grid, Frame(UTM_31, 530_000.0, 6_700_000.0), Frame(), Frame("", 0.0, 0.0))
    assert (found.crs, found.known.tolist()) == ("", [True, True, False, False, False])
    assert heads(Frame("", 0.0, 0.0), Frame("", 900.0, 0.0)).known.all()
    assert heads().xy.shape == (0, 2)


def test_places_along_a_bent_line():
    line = np.array([[0.0, 0], [100, 0], [100, 100]])
    along, gap = along_line(np.array([[110.0, 50], [30, 5], [-10, 0], [np.nan, np.nan]]), line)
    assert along[:3].tolist() == [150, 30, -10] and gap[:3].tolist() == [10, 5, 10]
    assert np.isnan(gap[3])
