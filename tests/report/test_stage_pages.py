from dataclasses import replace

import pypdfium2
import pytest

import fracstudio as fs
from fracstudio.analyses.planes import make_plane
from fracstudio.model.table import Table

pytestmark = pytest.mark.usefixtures("qapp")


def stage_pages(project, path):
    fs.write_report(project, path, on=project.catalogs[0], unit="ft", paper="Letter")
    with pypdfium2.PdfDocument(path) as pdf:
        texts = [" ".join(page.get_textpage().get_text_bounded().split()) for page in pdf]
    return [text for text in texts if "Pumped from" in text or "Events in" in text]


def test_each_stage_has_one_page_with_its_planes_in_feet_until_the_table_is_out_of_date(demo, tmp_path):
    catalog = demo.catalogs[0]
    first, second = catalog.stages[:2]
    plane = make_plane(catalog, (catalog.stage_numbers == 0).nonzero()[0], "Fault A")
    late = replace(second, start=catalog.time.max() + 60, end=catalog.time.max() + 600)
    catalog = replace(catalog, stages=(first, late), stated_stages=None, planes=(plane,))
    project = fs.run(demo.with_subject(catalog), "stages", on=catalog.name)
    full, empty = stage_pages(project, tmp_path / "r.pdf")
    up = project.catalogs[0].result("stages").all(Table)[0]["growth_up"].values[0]
    assert full.count("Fault A") == 2  # in the list, and on the map
    for words in (f" {up / 0.3048:.3g} ", "Voxels of 82 ft", "Depth (ft)", "apparent D", "Pressure (MPa)"):
        assert words in full
    assert "too few" in empty
    assert not any(words in empty for words in ("apparent D", "Voxels", "b ="))
    edited = replace(project.catalogs[0], stages=(first,))
    assert stage_pages(project.with_subject(edited), tmp_path / "r.pdf") == []
