"""What makes the report fit to send: its order, its scales, its size, and the user's own parts."""

import re
from dataclasses import replace

import numpy as np
import pypdfium2
import pytest
from PIL import Image

import fracstudio as fs
from fracstudio.cli.main import main
from fracstudio.errors import InputError
from fracstudio.formats.images.log_tiles import image_log
from fracstudio.model.logs import Curve
from fracstudio.model.results import Note, Result
from fracstudio.model.table import Column, Table
from fracstudio.model.well import Well
from fracstudio.model.zones import Top
from fracstudio.plots.tracks.layout import well_layout
from fracstudio.report.interest import joined_stretches
from fracstudio.report.options import ReportOptions
from fracstudio.report.pay import across_wells, net_pay_of, without_repeats
from tests.report.test_report import report, texts, well

pytestmark = pytest.mark.usefixtures("qapp")


def long_well(unit="m", pay=(2800, 2860)):
    depth = np.arange(500, 3500.0, 0.25)
    gamma = Curve("GR", np.where(depth > 2000, 75 + 50 * np.sin(depth), np.nan), "API", family="gr", depth=depth)
    flag = Curve("NET", ((depth >= pay[0]) & (depth < pay[1])) * 1.0, family="net_pay", depth=depth)
    deep = Curve("RT", 10 + np.cos(depth), "ohm.m", family="deep", depth=depth)
    tops = Top("Sea floor", 90.0), Top("Cap", 2500.0), Top("Target", 2800.0), Top("Floor", 2860.0)
    made = Well("Long", depth_unit=unit, curves=(gamma, deep), tops=tops)
    return made.with_result(Result("Flags", made.id, (replace(flag, result="flags"),), key="flags"))


def written(project, folder, **options):
    fs.write_report(project, folder / "r.pdf", **options)
    return texts(folder / "r.pdf")


def pictures_on(path, page):
    with pypdfium2.PdfDocument(path) as pdf:
        return len(list(pdf[page].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])))


@pytest.fixture
def logo(tmp_path):
    Image.new("RGBA", (2000, 500), "teal").save(tmp_path / "logo.png")
    return tmp_path / "logo.png"


@pytest.mark.parametrize(("unit", "scale"), [("m", "1:500"), ("ft", "1:240")])
def test_a_well_has_an_overview_and_then_its_pay_at_a_readable_scale(tmp_path, unit, scale):
    _, overview, detail, _ = report(tmp_path, long_well(unit))
    assert "Overview" in overview and {"1000", "3000"} <= set(overview.split())
    assert scale in detail.split() and "MD: Target" in detail
    assert {"2800", "2850"} <= set(detail.split()) and "2700" not in detail


def test_a_well_with_nothing_but_logs_has_a_page_of_where_most_were_run(tmp_path):
    _, _, detail, _ = report(tmp_path, replace(long_well(pay=(0, 0)), tops=()))
    assert "1:500" in detail and "to 3,500 m MD" in detail


def test_named_zones_take_the_place_of_those_found(tmp_path):
    project = fs.Project((long_well(),))
    whole = " ".join(written(project, tmp_path, zones=["cap"]))
    assert "2,494 to 2,806 m MD: Cap" in whole and "MD: Target" not in whole
    assert "1:200" in written(project, tmp_path, zones="Target", scale=200)[2].split()
    with pytest.raises(InputError, match="no zone Hugin"):
        written(project, tmp_path, zones=["Hugin"])


def test_a_stretch_inside_another_does_not_cut_it_short():
    assert joined_stretches([(1050, 1080), (1000, 1200), (1205, 1300)]) == [(1000, 1200), (1205, 1300)]
    assert joined_stretches([(1000, 1200), (1205, 1300)], gap=5) == [(1000, 1300)]


def test_a_track_with_no_values_on_a_page_is_not_filled(tmp_path):
    report(tmp_path, replace(long_well(), tops=()), scale=2000, sections=("zones",))
    with pypdfium2.PdfDocument(tmp_path / "r.pdf") as pdf:
        shares = []
        for page in (pdf[1], pdf[len(pdf) - 2]):
            red, _, blue = np.asarray(page.render().to_pil().convert("RGB"), int).T
            shares.append((red - blue > 60).mean())
    assert shares[0] < 0.01 < shares[1]


def test_a_density_beside_a_slowness_keeps_its_digits(tmp_path):
    table = Table((Column("Value", np.array([2.65, 189.0, 55.5, 120.3, 0.021])),), title="Mixed")
    assert "2.65 189.0 55.5 120.3 0.021" in " ".join(report(tmp_path, well("W", "m", table)))


def test_every_page_and_part_of_a_table_has_its_title_headings_and_names(tmp_path):
    zones = Column("Zone", np.array([f"Z{number}" for number in range(70)], dtype=object))
    figures = (Column(f"Figure{number}", np.full(70, 12.5)) for number in range(14))
    summed = well("W1", "m", Table((zones, *figures), title="Sums", gathered=True))
    pages = report(tmp_path, summed, sections=("summary",))
    assert len(pages) > 2
    assert all("Sums" in page and re.search(r"Well Zone (Figure\d+ )+W1 Z\d+ 12.5", page) for page in pages)
    assert " ".join(pages).count("Z69") == 2


def test_pay_is_summed_up_once_where_both_analyses_agree_and_else_each_is_named(tmp_path, demo):
    by_cut_offs, by_layers = "Net pay by the quick look's cut-offs", "Net pay by Classify pay"
    project = fs.run(fs.Project((replace(demo.wells[3], intervals=()),)), "pay")
    whole = " ".join(written(project, tmp_path))
    assert by_cut_offs in whole and by_layers not in whole and "Pay layers" in whole
    assert "To train a classifier" not in whole
    first, *_ = written(fs.run(fs.Project(demo.wells[3:4]), "pay"), tmp_path)
    assert by_cut_offs in first and by_layers in first


def test_the_answer_comes_first_then_the_field_then_the_wells_then_the_method(tmp_path, demo):
    pages = written(fs.run(fs.Project(demo.wells[:4]), "petrophysics"), tmp_path)
    assert "finds net pay in 4 of 4 wells" in pages[0]
    assert "Whole well" in pages[0]
    marks = "East (m)", "Correlation", "Overview", "Parameters of SYN-1"
    places = [next(n for n, page in enumerate(pages) if n and mark in page) for mark in marks]
    assert places == sorted(places)
    assert f"Correlation, page {places[1] + 1}" in pages[0]


def test_wells_are_compared_by_vertical_pay_so_a_lateral_does_not_lead(tmp_path, demo):
    project = fs.run(fs.Project((demo.wells[0], demo.wells[4])), "petrophysics")
    upright, lateral = (
        next(table for table in each.result("petrophysics").all(Table) if table.has_total) for each in project.wells
    )
    most, least = (table["Vertical net pay"].values[-1] for table in (upright, lateral))
    assert least < most < lateral["Net pay"].values[-1]
    first, *_ = written(project, tmp_path, sections=["summary"])
    assert f"SYN-1 has the most, with {most:.1f} m vertically" in first
    assert re.search(rf"{lateral['Net pay'].values[-1]:.2f} {least:.2f}", first)
    on_map = net_pay_of(project.wells)
    assert (on_map.name, list(on_map.values)) == ("Vertical net pay", [most, least])

    mixed = fs.run(fs.Project((replace(demo.wells[0], path=None), demo.wells[4])), "petrophysics").wells
    assert re.search(r"SYN-1 has the most, with \S+ m along the hole", across_wells(mixed))
    assert net_pay_of(mixed).name == "Net pay, vertical where surveyed"


def test_a_large_field_has_its_totals_and_cautions_first_and_an_index_of_its_wells(tmp_path):
    zones = Column("Zone", np.array(["Upper", "Lower", "Whole well"], dtype=object))
    sums = Table((zones, Column("Net", np.array([1.5, 2.0, 3.5]))), title="Sums", gathered=True, has_total=True)
    wells = [replace(well(f"W{n}", "m", sums, Note("Rw is assumed.", warning=True)), curves=()) for n in range(60)]
    first, second, *rest = report(tmp_path, *wells)
    assert "Rw is assumed. (All wells)" in first and "W0 Whole well 3.5" in first and "Upper" not in first
    page = int(re.search(r"Wells and their pages.*? (\d+) W59", second)[1])
    assert re.search("W59.* Upper 1.5", rest[page - 3])


def test_bookmarks_lead_to_each_well_and_its_headings(tmp_path):
    pages = written(fs.Project((replace(long_well(), name="不同 (1)"),)), tmp_path, title="名称")
    with pypdfium2.PdfDocument(tmp_path / "r.pdf") as pdf:
        marks = {each.get_title(): (each.level, each.get_dest().get_index()) for each in pdf.get_toc()}
        assert pdf.get_metadata_value("Title") == "名称"
    assert [title for title, (level, _) in marks.items() if not level] == ["Summary", "不同 (1)", "How it was made"]
    assert marks["Overview"][0] == 1 and "Overview" in pages[marks["Overview"][1]]


def test_tracks_that_would_crowd_a_page_take_two_sheets(tmp_path):
    made = long_well()
    families = ("aperture", "porosity", "permeability", "density", "vsh", "sw")
    curves = [replace(made.curve("RT"), id=name, name=name.upper(), family=name, unit="") for name in families]
    made = replace(made, curves=(*made.curves, *curves))
    assert "The same depths" not in "".join(written(fs.Project((made,)), tmp_path))
    wide = tuple(replace(track, width=3 * track.width) for track in well_layout(fs.Project((made,)), made))
    pages = "".join(written(fs.Project((replace(made, layout=wide),)), tmp_path, sections=["zones"]))
    first, second = pages.split("The same depths")
    assert "DENSITY" in first and "APERTURE" not in first
    assert "APERTURE" in second and "DENSITY" not in second and "GR" in second


def test_vertical_thicknesses_are_printed_only_where_they_differ():
    def names(vertical):
        return without_repeats(Table((Column("Gross", np.ones(2)), Column("Vertical gross", vertical)))).names

    assert len(names(np.ones(2))) == 1
    assert len(names(np.array([1, 0.9]))) == 2


def test_a_well_with_picks_has_their_stereonet_and_rose(tmp_path):
    rows = (f"{1000 + number**1.3:.2f},{60 + number},{80 + number},fracture" for number in range(12))
    (tmp_path / "picks.csv").write_text("\n".join(["depth (m),dip,dip direction,type", *rows]))
    project = fs.import_files(tmp_path / "picks.csv")
    whole = " ".join(written(project, tmp_path))
    assert "lower hemisphere" in whole and "Strikes of 12 picks" in whole
    assert "hemisphere" not in " ".join(written(project, tmp_path, sections=["overview"]))


def test_mended_curves_get_a_line_and_no_page(tmp_path, demo):
    plain = project = fs.Project(demo.wells[:1])
    for name in ("GR", "DEN", "AC", "CNL"):
        project = fs.mend(project, "shift", name, by=1.5)
    pages = written(project, tmp_path)
    assert len(pages) == len(written(plain, tmp_path))
    assert "Mended and calculated curves" in pages[-1]


def test_the_project_remembers_sections_logo_and_comments(tmp_path, logo):
    project = fs.Project((well("A"), well("B")))
    choices = {"title": "North", "comments": "For the partners.", "comments_on": {"b": "Washed out."}}
    fs.save_project(fs.set_report(project, sections=["zones"], logo=logo, **choices), tmp_path / "p.frac")
    logo.unlink()
    project = fs.load_project(tmp_path / "p.frac")
    pages = written(project, tmp_path)
    assert "North" in pages[0] and "For the partners." in pages[0]
    assert not re.search("Findings|How it was made|Overview", " ".join(pages))
    assert re.search(r"B 1 curve.* Washed out\.", " ".join(pages))
    assert pictures_on(tmp_path / "r.pdf", 0) >= 1
    assert fs.set_report(project, title="North") is project
    (only,) = written(project, tmp_path, sections=["summary"], logo="", comments="", comments_on={"B": ""})
    assert "partners" not in only and not pictures_on(tmp_path / "r.pdf", 0)


def test_the_command_changes_the_project_only_when_told_to_remember(tmp_path, logo):
    fs.save_project(fs.Project((well("A"),)), path := tmp_path / "p.frac")
    command = ["report", str(path), "-o", str(tmp_path / "r.pdf")]
    own = ["--sections", "summary", "--logo", str(logo), "--comments", "Draft.", "--comments-on", "A", "Dry."]
    before = path.read_bytes()
    assert not main([*command, *own])
    assert path.read_bytes() == before
    assert not main([*command, *own, "--remember"])
    assert not main(command)
    first, second = texts(tmp_path / "r.pdf")
    assert "Draft." in first and "Dry." in second and pictures_on(tmp_path / "r.pdf", 0) == 1
    assert ReportOptions.kept_in(fs.load_project(path)).title == ""


def test_a_wrong_section_or_logo_is_refused_by_name(tmp_path):
    project = fs.Project((well(),))
    (tmp_path / "logo.png").write_text("no picture")
    with pytest.raises(InputError, match="no section maps"):
        written(project, tmp_path, sections=["maps"])
    for name in ("logo.png", "absent.png"):
        with pytest.raises(InputError, match=f"The logo {name} cannot be read"):
            written(project, tmp_path, logo=tmp_path / name)
    assert not (tmp_path / "r.pdf").exists()


def test_chinese_wraps_within_the_margins_and_over_pages_and_its_font_is_subset(tmp_path):
    words = "本井测井曲线质量良好裂缝发育油层有效厚度较大" * 250
    report(tmp_path, well("太23", "m", Note("油层")), comments=words + "END", sections=("summary",))
    with pypdfium2.PdfDocument(tmp_path / "r.pdf") as pdf:
        assert len(pdf) > 1
        for page in pdf:
            text = page.get_textpage()
            boxes = np.array([text.get_rect(number) for number in range(text.count_rects())])
            assert boxes[:, 2].max() < page.get_width() - 40 and boxes[:, 1].min() > 20
    assert "END" in "".join(texts(tmp_path / "r.pdf")).replace(" ", "")
    assert (tmp_path / "r.pdf").stat().st_size < 200_000


def test_a_long_image_log_takes_little_room(tmp_path):
    noise = np.random.default_rng(0).normal(size=(30_000, 180)).astype(np.float32)
    image = image_log("FMI", np.linspace(2700, 3000, len(noise)), lambda rows: noise[rows])
    imaged = replace(long_well(), extras=(image,))
    report(tmp_path, imaged)
    assert pictures_on(tmp_path / "r.pdf", 3) > 1
    assert (tmp_path / "r.pdf").stat().st_size < 1_200_000


def test_a_real_well_with_core_and_photographs_takes_little_room(tmp_path, data):
    logs = data / "logs"
    files = [logs / "volve_19a_core" / name for name in ("15-9-19-A.las", "15_9-19A-CORE.csv")]
    files += [logs / "volve_f12_survey/Volve_well_picks_modified.csv", *sorted((logs / "core_photos").iterdir())]
    project = fs.import_files(files)
    pages = written(fs.run(project, "pay"), tmp_path)
    assert any("1:500" in page and "MD: Hugin" in page for page in pages)
    assert (tmp_path / "r.pdf").stat().st_size < 1_000_000


def test_a_result_that_is_out_of_date_says_so_on_the_first_page_and_on_its_own(tmp_path, demo):
    project = fs.run(fs.Project(demo.wells[3:4]), "petrophysics")
    assert "out of date" not in " ".join(written(project, tmp_path)).lower()
    first, second, *_ = written(fs.mend(project, "shift", "GR", by=1.5), tmp_path)
    assert "out of date" in first.lower() and "out of date" in second.lower()
