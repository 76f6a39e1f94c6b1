import re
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
    for words in (
        f" {up / 0.3048:.3g} ",
        "Voxels of 82 ft",
        "Depth (ft)",
        "ft²/s",
        "Volume pumped (bbl)",
        "Pressure (MPa)",
    ):
        assert words in full
    assert "too few" in empty
    assert not any(words in empty for words in ("apparent D", "Voxels", "b ="))
    edited = replace(project.catalogs[0], stages=(first,))
    assert stage_pages(project.with_subject(edited), tmp_path / "r.pdf") == []


def test_the_report_gives_no_advice_to_the_operator_and_no_false_figures(demo, tmp_path):
    catalog = replace(demo.catalogs[0], stages=demo.catalogs[0].stages[:1], errors=None, mechanisms=None)
    project = fs.run(fs.Project(catalogs=(catalog,)), "planes", support=False)
    (catalog,) = project.catalogs
    project = project.with_subject(replace(catalog, planes=(replace(catalog.planes[0], may_be_two=True),)))
    project = fs.run(fs.run(project, "stages"), "sets")
    fs.write_report(project, tmp_path / "r.pdf")
    with pypdfium2.PdfDocument(tmp_path / "r.pdf") as pdf:
        text = " ".join(word for page in pdf for word in page.get_textpage().get_text_bounded().split())
    assert all(words in text for words in ("may be two planes", "as located", "P32 is not resolved"))
    assert not any(words in text for words in ("Split", "State a typical", "Enter the volume"))
    assert not re.search(r"\d{9}", text)
