from dataclasses import replace

import meshio
import numpy as np
import pytest

from fracstudio.analyses.plane_edits import set_status
from fracstudio.analyses.planes import make_plane
from fracstudio.errors import InputError
from fracstudio.formats.export.files import write_events, write_planes
from fracstudio.kinds.catalog_tables import events_table, planes_table
from fracstudio.model.catalog import Catalog
from fracstudio.model.coordinates import latitude_longitude, true_xyz, usual_crs
from fracstudio.model.frame import Frame
from fracstudio.model.table import Column, Table

ORIGIN = np.array([435050.25, 6478566.125, 54.875])


@pytest.fixture(scope="module")
def catalog():
    """Three sheets that strike north and dip 45 degrees east. The second is rejected; file row 0 was set aside."""
    north, east = np.random.default_rng(0).uniform(-50, 50, (2, 120))
    catalog = Catalog(
        "C",
        xyz=np.c_[east, north, -east - 2000 - 100 * (np.arange(120) // 40)],
        time=1e9 + np.arange(120) / 4,
        dated=True,
        table=Table((Column("magnitude", np.r_[np.nan, np.ones(119)]),)),
        source_rows=np.arange(1, 121),
        source_count=121,
        frame=Frame("EPSG:32631", *ORIGIN[:2], "KB", ORIGIN[2]),
    )
    first, second, third = (make_plane(catalog, np.arange(40) + 40 * n, f"P{{{n}}}\nEND") for n in range(3))
    return replace(catalog, planes=(first, replace(second, status="rejected"), third))


def test_the_tables_share_plane_numbers_and_leave_out_rejected_planes(catalog):
    planes, events = planes_table(catalog), events_table(catalog)
    assert ",".join(planes.names[:11]) == "plane,events,strike,dip,dip_direction,length,height,area,x,y,z"
    assert planes["plane"].values.tolist() == [1, 3]
    assert events["plane"].values.tolist() == [-1] + [1] * 40 + [-1] * 40 + [3] * 40
    np.testing.assert_allclose(planes["dip_direction"].values, 90)
    np.testing.assert_array_equal(events["y"].values, np.r_[np.nan, catalog.xyz[:, 1] + ORIGIN[1]])
    assert events["time"].values[[0, 2]].tolist() == ["", "2001-09-09T01:46:40.250000"]


def test_gocad_has_one_surface_a_plane_at_full_precision(catalog, tmp_path):
    write_planes(catalog, path := tmp_path / "p.ts")
    lines = path.read_text().splitlines()
    assert [lines.count(line) for line in ("GOCAD TSurf 1", "ZPOSITIVE Elevation", "TFACE", "END")] == [2] * 4
    first = [line.split() for line in lines[: lines.index("END")]]
    points = np.array([words[2:5] for words in first if words[0] == "PVRTX"], float)
    a, b, c = points[np.array([words[1:] for words in first if words[0] == "TRGL"], int).T - 1]
    np.testing.assert_array_equal(points, catalog.planes[0].outline + ORIGIN)
    assert np.linalg.norm(np.cross(b - a, c - a), axis=1).sum() / 2 == pytest.approx(catalog.planes[0].area, rel=0.3)


def test_meshio_reads_the_planes(catalog, tmp_path):
    write_planes(catalog, tmp_path / "p.vtk")
    mesh = meshio.read(tmp_path / "p.vtk")
    np.testing.assert_array_equal(mesh.points, np.r_[catalog.planes[0].outline, catalog.planes[2].outline] + ORIGIN)
    corners = mesh.points[mesh.cells_dict["triangle"]] - ORIGIN
    level = (corners[..., 0] + corners[..., 2]).mean(1)
    np.testing.assert_allclose(level, -1900 - 100 * mesh.cell_data["plane"][0])
    np.testing.assert_allclose(mesh.cell_data["dip"][0], 45)


def test_a_weak_plane_is_exported_only_once_it_is_accepted(catalog):
    first, second, third = catalog.planes
    weak = replace(catalog, planes=(replace(first, support=0.7), second, replace(third, support=0.8)))
    assert planes_table(weak)["support"].values.tolist() == [0.8]
    assert set(events_table(weak)["plane"].values) == {-1, 3}
    assert planes_table(set_status(weak, [first.id], "accepted"))["plane"].values.tolist() == [1, 3]


def test_a_trend_has_no_dip_in_the_table_and_no_surface_in_a_mesh(catalog, tmp_path):
    rng = np.random.default_rng(0)
    streak = np.c_[rng.normal(0, 2, 120), rng.uniform(-200, 200, 120), rng.normal(-2000, 60, 120)]
    smeared = replace(catalog, xyz=streak, errors=np.tile([2.0, 2.0, 60.0], (120, 1)))
    line = replace(make_plane(smeared, np.arange(120), "P7"), support=0.9)
    both = replace(catalog, planes=(line, replace(catalog.planes[0], name="P2", support=1.0)))
    row = planes_table(both).to_frame().iloc[0]
    assert (row["plane"], row["verdict"]) == (7, "line") and min(row["trend"], 180 - row["trend"]) < 1
    assert row[["strike", "dip", "dip_direction", "height", "vertical_extent", "area", "dip_low"]].isna().all()
    write_planes(both, tmp_path / "p.vtk")
    mesh = meshio.read(tmp_path / "p.vtk")
    assert [block.type for block in mesh.cells] == ["triangle", "line"]
    assert [[block[0] for block in mesh.cell_data[name]] for name in ("plane", "verdict", "support")] == [
        [2, 7],
        [2, 1],
        [1, 0.9],
    ]
    write_planes(both, tmp_path / "p.ts")
    header = "GOCAD PLine 1\nHEADER {\nname: P7\nplane: 7\nverdict: line\nsupport: 0.9"
    assert (tmp_path / "p.ts").read_text().startswith(header)


def test_triangles_fill_a_concave_outline_and_not_the_gap_between_pieces(catalog):
    plane = catalog.planes[0]
    corner, square = [(0, 0), (2, 0), (2, 1), (1, 1), (1, 2), (0, 2)], [(5, 0), (6, 0), (6, 1), (5, 1)]
    plane = replace(plane, outline=plane.centre + np.array([*corner, *square]) @ plane.axes[:2], piece_sizes=(6, 4))
    a, b, c = plane.outline[plane.triangles().T]
    areas = np.cross(b - a, c - a) @ plane.axes[2] / 2
    assert areas.sum() == pytest.approx(4) and (areas > 0).all()


def test_meshio_reads_the_events(catalog, tmp_path):
    write_events(catalog, tmp_path / "e.vtk")
    mesh = meshio.read(tmp_path / "e.vtk")
    np.testing.assert_array_equal(mesh.points, catalog.xyz + ORIGIN)
    for name, values in (("time", catalog.time), ("magnitude", catalog.magnitude), ("plane", catalog.plane_numbers)):
        np.testing.assert_array_equal(mesh.point_data[name], values)


def test_a_local_projection_goes_back_to_degrees_and_on_to_utm():
    frame, zero = Frame("+proj=aeqd +lat_0=0 +lon_0=3 +datum=WGS84", 0, 0), np.zeros((1, 3))
    np.testing.assert_allclose(latitude_longitude(zero, frame), [[0], [3]], atol=1e-9)
    assert usual_crs(zero, frame) == "EPSG:32631"
    np.testing.assert_allclose(true_xyz(zero, frame, "EPSG:32631"), [[500_000, 0, 0]], atol=1e-6)


def test_a_crs_in_feet_is_used_in_metres():
    # Texas Central, in feet and in metres, has its false origin at 29 40' N, 100 20' W.
    for crs in ("EPSG:2277", "EPSG:32139"):
        degrees = latitude_longitude(np.zeros((1, 3)), Frame(crs, 700_000, 3_000_000))
        np.testing.assert_allclose(degrees, [[29 + 40 / 60], [-100 - 20 / 60]], atol=1e-4)


@pytest.mark.parametrize(
    ("change", "name", "crs", "cause"),
    [
        ({"planes": ()}, "p.ts", "", "no planes"),
        ({}, "p.las", "", ".csv, .xlsx, .ts, .vtk, .fab or .dxf"),
        ({}, "p.ts", "EPSG:4326", "not a map projection"),
        ({}, "p.ts", "nowhere", "not a known CRS"),
        ({"frame": Frame()}, "p.vtk", "EPSG:32631", "local grid"),
    ],
)
def test_refusals_name_their_cause(catalog, tmp_path, change, name, crs, cause):
    with pytest.raises(InputError, match=cause):
        write_planes(replace(catalog, **change), tmp_path / name, crs=crs)
    assert not list(tmp_path.iterdir())
