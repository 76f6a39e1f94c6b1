import os
import re
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pypdfium2
import pytest

import fracstudio as fs
from fracstudio.analyses.planes import make_plane
from fracstudio.errors import InputError
from fracstudio.formats.store import save_project
from fracstudio.lengths import prefer_unit, preferred_unit, showing_in
from fracstudio.model.frame import Frame
from fracstudio.model.logs import Curve
from fracstudio.model.project import Project
from fracstudio.model.recipe import Recipe, Run
from fracstudio.model.results import Chart, Note, Result, Series
from fracstudio.model.table import Column, Page, Table
from fracstudio.model.well import Well
from fracstudio.plots import theme
from fracstudio.plots.chart import chart_plot
from fracstudio.progress import Cancelled, Progress
from fracstudio.report.document import write_report
from fracstudio.report.options import ReportOptions
from fracstudio.report.summary import _cautions

pytestmark = pytest.mark.usefixtures("qapp")
MM_A_POINT = 25.4 / 72


def well(name="W", unit="m", *outputs):
    depth = np.arange(7000, 7400.0, 0.5) if unit == "ft" else np.arange(7000, 7120.0, 0.25)
    made = Well(name, depth_unit=unit, curves=(Curve("GR", 75 + 50 * np.sin(depth), "API", family="gr", depth=depth),))
    recipe = Recipe(run=Run(analysis="study", origin=made.id))
    return made.with_result(Result("Study", made.id, outputs, key="study", recipe=recipe)) if outputs else made


def texts(path):
    with pypdfium2.PdfDocument(path) as pdf:
        return [" ".join(page.get_textpage().get_text_bounded().split()) for page in pdf]


def report(folder, *subjects, **options):
    project = Project()
    for subject in subjects:
        project = project.with_subject(subject)
    write_report(project, folder / "r.pdf", options=ReportOptions(**options))
    return texts(folder / "r.pdf")


@pytest.mark.parametrize(
    ("unit", "scale", "paper", "upper", "lower", "millimetres"),
    [("m", 200, "A4", "7010", "7020", 50), ("ft", 240, "Letter", "7020", "7120", 127)],
)
def test_logs_are_at_true_scale(tmp_path, unit, scale, paper, upper, lower, millimetres):
    pages = report(tmp_path, well("W", unit), scale=scale, paper=paper)
    assert all(f"1:{scale}" in page and "GR" in page for page in pages[1:-1])
    with pypdfium2.PdfDocument(tmp_path / "r.pdf") as pdf:
        text = pdf[1].get_textpage()
        high, low = (text.get_charbox(text.search(label).get_next()[0])[1] for label in (upper, lower))
    assert (high - low) * MM_A_POINT == pytest.approx(millimetres, abs=0.15)


def test_the_pages_of_a_log_cover_every_depth(tmp_path):
    words = " ".join(report(tmp_path, well(), scale=200)).split()
    assert {str(depth) for depth in range(7010, 7120, 10)} <= set(words)


def test_a_range_of_depths_prints_in_the_chosen_unit(tmp_path):
    _, page, other = report(tmp_path, well("Feet", "ft"), well("Metres"), unit="m", top=2150, base=2175, scale=200)
    assert {"2160", "2170"} <= set(page.split())
    assert not {"2140", "2180"} & set(page.split())
    assert "no logs at the chosen depths" in other


def test_the_summary_comes_first_and_points_to_each_well(tmp_path):
    pay = Table(
        (Column("Zone", np.array(["A"], dtype=object)), Column("Net", np.array([12.5]), "m")),
        title="Sums",
        gathered=True,
    )
    notes = Note("Three layers are pay."), Note("A detail."), Note("Rw is assumed.", warning=True)
    first, *rest = pages = report(tmp_path, well("W1", "m", *notes, pay), well("W2", "m", pay), title="North field")
    assert all(
        words in first for words in ("North field", "Three layers are pay.", "Rw is assumed.", "Sums", "W2 A 12.5")
    )
    assert "A detail." not in first
    assert "A detail." in " ".join(rest)
    starts = next(number for number, page in enumerate(pages, 1) if number > 1 and "W2" in page)
    assert f"W2 page {starts}" in first
    assert all(f"Page {number} of {len(pages)}" in page for number, page in enumerate(pages, 1))


def test_names_print_as_they_are(tmp_path):
    chart = Chart("<i>fit</i>", "x", "y", (Series("s", "points", np.arange(3.0), np.arange(3.0)),))
    whole = " ".join(report(tmp_path, well("太23 <b>&amp;", "m", Note("<img src=x>"), chart)))
    assert all(words in whole for words in ("太", "23 <b>&amp;", "<img src=x>", "<i>fit</i>", "How it was made"))


def wide_table(rows):
    table = Table(tuple(Column(f"Col{n:02}", np.arange(rows) + 1000.0 * n) for n in range(24)), title="Wide")
    return replace(well("W", "m", table), curves=())


def test_a_short_wide_table_loses_no_column(tmp_path):
    words = " ".join(report(tmp_path, wide_table(5))).split()
    assert all(str(1000 * n + 4) in words for n in range(24))


def test_a_long_table_repeats_its_headings_and_says_what_it_leaves_out(tmp_path):
    pages = report(tmp_path, wide_table(250))
    assert [page.count("Col00") for page in pages[1:5]] == [1] * 4
    assert re.search(r"The first 200 of 250 rows and \d+ of 24 columns", " ".join(pages))


def test_what_wells_share_is_said_once(tmp_path):
    first, second = (well(name, "m", Note("Rw is assumed.", warning=True)) for name in ("W1", "W2"))
    second = second.with_result(replace(second.results[0], recipe=first.results[0].recipe))
    pages = report(tmp_path, first, second, scale=5000)
    assert "Rw is assumed. (All wells)" in pages[0]
    assert " ".join(pages).count("Made:") == pages[-1].count("Made:") == 1
    assert "How it was made" in report(tmp_path, first, second, subjects=(second.id,))[-1]


def test_workings_are_printed_only_on_request(tmp_path):
    pages = Page("a", "Totals", main=True), Page("b", "Matrices"), Page("c", "Validation", main=True)
    studied = well("W", "m", *(Note(f"On {page.title}.", page=page) for page in pages))
    brief, full = (" ".join(report(tmp_path, studied, details=details)) for details in (False, True))
    assert [f"On {page}." in brief for page in ("Totals", "Matrices", "Validation")] == [True, False, True]
    assert "On Matrices." in full


def test_a_catalog_has_its_map_stereonet_and_standing_planes(tmp_path, demo):
    catalog = demo.catalogs[0]
    kept, dropped = (make_plane(catalog, np.flatnonzero(catalog.stage_numbers == n), f"Frac{n}") for n in range(2))
    whole = " ".join(report(tmp_path, replace(catalog, planes=(kept, replace(dropped, status="rejected")))))
    assert all(words in whole for words in ("East (m)", "lower hemisphere", "Frac0", "Strike"))
    assert "Frac1" not in whole


def test_one_unit_holds_for_logs_tables_events_and_planes(tmp_path, demo, monkeypatch):
    monkeypatch.setenv("FRACSTUDIO_HOME", str(tmp_path))
    catalog = demo.catalogs[0]
    catalog = replace(catalog, planes=(make_plane(catalog, np.flatnonzero(catalog.stage_numbers == 0), "P1"),))
    studied = well("W", "m", Table((Column("Net", np.array([30.48]), "m"),), title="Sums", gathered=True))
    prefer_unit("ft")
    feet, metres = (" ".join(report(tmp_path, studied, catalog, unit=unit)) for unit in ("", "m"))
    assert all(words in feet for words in ("Net ft W 100", "23000", "East (ft)", "ft²", "Thickness ft"))
    assert not re.search(r"\bm\b|m²", feet)
    assert all(words in metres for words in ("Net m W 30.48", "7100", "East (m)", "m²", "Thickness m"))
    assert not re.search(r"\bft\b", metres)
    assert preferred_unit() == "ft"


def test_cancelling_leaves_no_file(tmp_path):
    progress = Progress(lambda _, message: message.startswith("Page") and progress.cancel())
    with pytest.raises(Cancelled):
        write_report(Project((well(),)), tmp_path / "r.pdf", progress)
    assert not list(tmp_path.iterdir())


def test_a_full_disk_gives_a_message_and_no_file(tmp_path):
    resource = pytest.importorskip("resource")
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (5000, usual[1]))
    try:
        with pytest.raises(InputError, match="Cannot write"):
            write_report(Project((well(),)), tmp_path / "r.pdf")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert not list(tmp_path.iterdir())


def test_an_empty_project_is_refused(tmp_path):
    with pytest.raises(InputError, match="nothing to report"):
        write_report(Project(), tmp_path / "r.pdf")


def test_the_command_needs_no_display(tmp_path):
    save_project(Project((well("A"), well("B"))), tmp_path / "Field.frac")
    bare = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and name != "QT_QPA_PLATFORM"}
    arguments = ["report", "Field.frac", "-o", "r.pdf", "--only", "b", "--scale", "1:500"]
    subprocess.run([sys.executable, "-m", "fracstudio", *arguments], cwd=tmp_path, env=bare, check=True)
    first, second, *_ = texts(tmp_path / "r.pdf")
    assert "Field 1 well" in first
    assert "B page 2" in first
    assert "1:500" in second


def test_the_report_gives_the_caution_without_the_advice_to_the_operator(demo, tmp_path):
    fs.write_report(fs.run(fs.Project(demo.wells[3:4]), "petrophysics"), tmp_path / "r.pdf")
    words = " ".join(texts(tmp_path / "r.pdf"))
    assert "parameters are assumed" in words
    assert "confirm them" not in words


def test_the_first_page_gives_a_caution_once_though_pay_passes_it_on(demo):
    project = fs.run(fs.Project(demo.wells[3:4]), "pay")
    assert [topic for topic, words in _cautions(project, project.wells) if "are assumed" in words] == ["Quick look"]


def test_a_chart_shows_a_length_in_the_preferred_unit(qapp):
    series = Series("", "points", np.array([3.048]), np.array([1.0]))
    with showing_in("ft"):
        plot = chart_plot(Chart("", "Thickness", "Score", (series,), length_units=("m", "")), theme.current())
    assert plot.getAxis("bottom").labelText == "Thickness (ft)"
    assert np.ravel(plot.listDataItems()[0].getData()) == pytest.approx([10, 1])


def test_the_first_page_leaves_out_blank_columns_and_names_the_zone_in_each_part_of_a_table(tmp_path):
    figures = [Column(f"Figure{number}", np.array([12.5])) for number in range(15)]
    columns = Column("Zone", np.array(["Hugin"], dtype=object)), Column("Vertical", np.array([np.nan])), *figures
    summed = well("W1", "m", Table(columns, title="Sums", gathered=True))
    (first,) = report(tmp_path, summed, sections=("summary",))
    assert "Figure14" in first
    assert "Vertical" not in first
    assert first.count("W1 Hugin") > 1


def test_the_report_of_a_field_has_its_map(tmp_path):
    placed = [replace(well(f"W{number}"), frame=Frame(east=900.0 * number, north=0.0)) for number in (1, 2)]
    whole = " ".join(report(tmp_path, *placed, well("W3")))
    assert "East (m)" in whole and "no position on this grid: W3" in whole
    assert "East (m)" not in " ".join(report(tmp_path, placed[0], well("W3")))
