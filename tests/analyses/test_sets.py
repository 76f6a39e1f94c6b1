"""Fracture sets of the synthetic job, and the files that other programs read them from."""

import re
from dataclasses import replace

import ezdxf
import numpy as np
import pandas as pd
import pytest

import fracstudio as fs
from fracstudio.cli.main import main
from fracstudio.demo.field import demo_project
from fracstudio.demo.files import write_inputs
from fracstudio.model.frame import Frame
from fracstudio.model.table import Table


@pytest.fixture(scope="module")
def project():
    return fs.run(fs.Project(catalogs=demo_project().catalogs[:1]), "planes", support=False)


def sets_table(project, **settings):
    return fs.run(project, "sets", **settings).catalogs[0].result("sets").all(Table)[0]


def fan(corners):
    """The area vectors of a polygon's triangles."""
    return np.cross(corners[1:-1] - corners[0], corners[2:] - corners[0]) / 2


def read_fab(path):
    """Each fracture's set, properties, corners and normal."""
    text = path.read_text()
    rows = (line.split() for line in re.search("BEGIN FRACTURE\n(.*?)END FRACTURE", text, re.DOTALL)[1].splitlines())
    fractures = []
    for _, count, own_set, *properties in rows:
        *corners, normal = np.array([next(rows) for _ in range(int(count) + 1)], float)[:, 1:]
        fractures.append((int(own_set), list(map(float, properties)), np.array(corners), normal))
    assert len(fractures) == int(re.search(r"No_Fractures = +(\d+)", text)[1])
    assert len(fractures[0][1]) == int(re.search(r"No_Properties = +(\d+)", text)[1])
    return fractures


def fab_area(fractures):
    return sum(np.linalg.norm(fan(corners), axis=1).sum() for _, _, corners, _ in fractures)


def test_the_hydraulic_and_the_natural_set(project):
    table = sets_table(project)
    assert table["Planes"].values.tolist() == [6, 2]
    assert np.c_[table["Strike"].values, table["Dip"].values] == pytest.approx(np.array([[15, 85], [70, 62]]), abs=3)
    assert table["P32"].values * table["Volume"].values == pytest.approx(table["Area"].values, rel=0.01)
    area = sum(plane.area for plane in project.catalogs[0].planes)
    assert sets_table(project, sets=1, volume=1e8)["P32"].values == pytest.approx([area / 1e8])


def test_suspect_planes_make_no_set_until_they_are_accepted(project):
    (catalog,) = project.catalogs
    for status, expected in (("proposed", [6]), ("accepted", [6, 2])):
        planes = tuple(replace(p, suspect="level", status=status) if p.dip < 70 else p for p in catalog.planes)
        assert sets_table(project.with_subject(replace(catalog, planes=planes)))["Planes"].values.tolist() == expected


def test_one_plane_is_no_set_and_has_no_p32(project):
    catalog = project.catalogs[0]
    table = sets_table(project.with_subject(replace(catalog, planes=catalog.planes[:1])))
    assert table["Set"].values.tolist() == ["none"]
    assert np.isnan(table["P32"].values).all()


def test_the_sample_fab_has_its_stated_area(data):
    assert fab_area(read_fab(data / "dfn/fracman_1000.fab")) == pytest.approx(3_364_661.04, abs=0.01)


def test_our_fab_has_flat_convex_fractures_of_the_planes_areas_even_from_a_notched_outline(project, tmp_path):
    catalog = replace(project.catalogs[0], frame=Frame("EPSG:32611", 650_000.0, 6_020_000.0))
    first = catalog.planes[0]
    notched = np.array([[0, 0], [100, 0], [100, 100], [50, 20], [0, 100]]) @ first.axes[:2] + first.centre
    planes = (replace(first, outline=notched, piece_sizes=(), area=6000.0), *catalog.planes[1:])
    fs.write_planes(replace(catalog, planes=planes), path := tmp_path / "p.fab")
    fractures = read_fab(path)
    for number, plane in enumerate(planes, 1):
        own = [each for each in fractures if each[1][0] == number]
        assert fab_area(own) == pytest.approx(plane.area, rel=1e-6)
        for own_set, _, corners, normal in own:
            assert own_set == (1 if plane.dip > 70 else 2)
            assert normal == pytest.approx(plane.axes[2], abs=1e-6)
            assert (fan(corners) @ normal > -1e-6).all()
            assert np.abs((corners - corners[0]) @ normal).max() < 1e-6
    assert "\n\n" not in path.read_text()


def test_ezdxf_reads_the_same_areas(project, tmp_path):
    fs.write_planes(project.catalogs[0], tmp_path / "p.dxf")
    drawing = ezdxf.readfile(tmp_path / "p.dxf")
    assert not drawing.audit().has_errors
    for plane in project.catalogs[0].planes:
        faces = drawing.modelspace().query(f'3DFACE[layer=="{plane.name}"]')
        area = sum(np.linalg.norm(fan(np.array(face.wcs_vertices())), axis=1).sum() for face in faces)
        assert area == pytest.approx(plane.area, rel=1e-9)


def test_tsurf_carries_the_planes_properties(project, tmp_path):
    fs.write_planes(project.catalogs[0], tmp_path / "p.ts")
    lines = [line.split() for line in (tmp_path / "p.ts").read_text().splitlines()]
    names, values = (next(words for words in lines if words[0] == key) for key in ("PROPERTIES", "PVRTX"))
    figures, plane = dict(zip(names[1:], map(float, values[5:]), strict=True)), project.catalogs[0].planes[0]
    assert [figures[name] for name in ("strike", "dip", "area", "set")] == [plane.strike, plane.dip, plane.area, 1]
    assert 0 < figures["mechanism_misfit"] < 15


def test_the_commands(project, tmp_path):
    write_inputs(demo_project(), tmp_path)
    assert (
        main(["sets", str(tmp_path / "events.csv"), str(tmp_path / "mechanisms.csv"), "-o", str(tmp_path / "o")]) == 0
    )
    assert pd.read_csv(tmp_path / "o/sets.csv")["Planes"].tolist() == [6, 2]
    assert pd.read_csv(tmp_path / "o/sets_stress.csv").iloc[0, 0] == pytest.approx(15, abs=2)
    fs.save_project(project, tmp_path / "p.frac")
    assert main(["convert", str(tmp_path / "p.frac"), str(tmp_path / "p.fab")]) == 0
    assert fab_area(read_fab(tmp_path / "p.fab")) == pytest.approx(sum(p.area for p in project.catalogs[0].planes))
