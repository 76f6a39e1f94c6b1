"""The overview, the zone figures, and the tables of tops, wellheads and surveys."""

from dataclasses import replace

import numpy as np
import pytest

import fracstudio as fs
from fracstudio.analyses.field.overview import overview, shifts
from fracstudio.analyses.field.plan import plan_of
from fracstudio.analyses.field.sheets import Incomplete, Typed
from fracstudio.analyses.field.survey_sheet import SurveySheet
from fracstudio.analyses.field.tops_sheet import TopsSheet
from fracstudio.analyses.field.wellheads_sheet import WellheadsSheet
from fracstudio.analyses.field.zone_figures import figure_values, figures_of
from fracstudio.analyses.hand_work import hand_work
from fracstudio.demo.field import demo_field
from fracstudio.errors import InputError
from fracstudio.formats.export.tables import clipboard_text
from fracstudio.model.coordinates import local_crs, true_xyz
from fracstudio.model.frame import Frame
from fracstudio.model.logs import Curve
from fracstudio.model.path import WellPath
from fracstudio.model.project import Project
from fracstudio.model.well import Well
from fracstudio.model.zones import Top
from fracstudio.progress import Progress


@pytest.fixture(scope="module")
def field():
    return demo_field()


@pytest.fixture
def two():
    """One well in metres and one in feet, in which a fault repeats a top."""
    repeated = Top("Sand", 1000, "f"), Top("Lime", 1100, "f"), Top("SAND", 1200, "f")
    first = Well("A-1", tops=(Top("Sand", 300, "f"),), frame=Frame(east=10.0, north=20.0, elevation=50.0))
    return Project((first, Well("B 2", depth_unit="ft", tops=repeated, frame=Frame(local_crs(55, -112), 0.0, 0.0))))


def pasted(sheet, project, text, row=0, column=1):
    return sheet.edited(project, sheet.pasted(text, row, column, range(sheet.table.rows)))


def tops_sheet(project):
    return TopsSheet(project.wells, "m", Progress())


def tops(project):
    return [[(top.name, round(top.depth, 3)) for top in well.tops] for well in project.wells]


def test_the_demo_keeps_its_first_wells_and_has_work_to_do(field, demo):
    assert [well.curve("GR").fingerprint for well in field.wells[:5]] == [w.curve("GR").fingerprint for w in demo.wells]
    assert (len(field.wells), sum(bool(well.tops) for well in field.wells)) == (12, 7)


def test_only_the_odd_well_is_suspect(field):
    found = overview(field.wells, Progress())
    doubts = {well.name: found.doubts_of(row) for row, well in enumerate(field.wells) if found.doubts_of(row)}
    shift, spike = doubts.pop("SYN-8")
    assert not doubts
    assert shift.id.startswith("{curve} reads about {shift} {unit} higher") and 30 < float(shift.values["shift"]) < 40
    assert spike.startswith("DEN has 1 spike")


def test_more_shale_is_no_shift():
    usual = np.array([[30.0, 70, 120]]) + np.random.default_rng(0).normal(0, 2, (9, 3))
    assert shifts(np.r_[usual, [[75, 110, 122]], [[60, 100, 150]]]).astype(bool).tolist() == [False] * 10 + [True]


def test_coverage_units_and_impossible_values():
    depth = np.arange(100.0)
    density = np.where(depth < 50, np.r_[-999.0, np.linspace(2300, 2500, 99)], np.nan)
    curves = (
        Curve("RHOB", density, "kg/m3", family="density", depth=depth),
        Curve("GR", np.full(100, 5.0), "cps", family="gr", depth=depth),
    )
    cells = overview([Well("A", curves=curves)], Progress()).cells
    assert cells[0, "density"].share == 0.5 and cells[0, "density"].reading.levels[1] == pytest.approx(2.35, abs=0.01)
    assert cells[0, "density"].doubts == ("RHOB has 1 value that rock cannot give, at 0 m.",)
    assert cells[0, "gr"].doubts == ("The unit of GR cannot be converted to API.", "GR reads 5 throughout.")


def test_zone_figures_are_unknown_where_the_data_cannot_tell(field):
    project = fs.run(field, "petrophysics", on="SYN-1")
    wells = [project.wells[row] for row in (0, 6, 8)]
    offered = {figure.title: figure for figure in figures_of(wells, Progress())}

    def values(title, zone="Sand A", of=project):
        return figure_values(of, [of.well(well.id) for well in wells], offered[title], zone, Progress()).values

    along_deviated = wells[1].tops[2].depth - wells[1].tops[1].depth
    assert values("Vertical thickness") == pytest.approx(
        [93, along_deviated * np.cos(np.radians(24)), np.nan], nan_ok=True
    )
    assert np.isnan(values("Vertical thickness", "Sand B")).all()
    assert values("Top, TVDSS")[0] == pytest.approx(wells[0].tops[1].depth - 120)
    assert values("Gamma ray, mean", "")[2] == pytest.approx(wells[2].curve("GR").values.mean())
    assert values("Gross")[0] == pytest.approx(93) and values("Net pay", "")[0] > values("Net pay")[0] > 0
    moved = pasted(tops_sheet(project), project, "SYN-1\t2440", column=2)
    assert np.isnan(values("Net pay", of=moved)[0])


def test_a_deviated_well_stands_where_it_meets_the_zone(field):
    well = field.wells[6]
    plan = plan_of(field, [well, Well("Nowhere")], field.catalogs, Progress(), "Sand A")
    middle = well.path.at(np.array([(well.tops[1].depth + well.tops[2].depth) / 2]))[0, :2]
    assert plan.spots[0] == pytest.approx(middle + plan.heads[0])
    assert plan.unplaced == ("Nowhere",) and [name for name, _ in plan.events] == ["Synthetic frac job"]


@pytest.mark.parametrize("north", ["", "true", "grid", "magnetic"])
def test_the_path_of_a_well_in_degrees_is_turned_to_the_maps_grid(field, north):
    well = replace(field.wells[4], frame=Frame(local_crs(60, 5.5), 0.0, 0.0, y_north=north))
    plan = plan_of(field, [well], [], Progress())
    assert plan.spots[0] == pytest.approx(true_xyz(well.path.xyz, well.frame, plan.crs)[-1, :2], abs=0.5)


def test_each_table_pasted_back_changes_nothing(two, field):
    for project, sheet in (
        (two, tops_sheet(two)),
        (two, WellheadsSheet(two.wells, "ft")),
        (field, SurveySheet(field.wells[4], "ft")),
    ):
        assert pasted(sheet, project, clipboard_text(sheet.table)) is project


@pytest.mark.parametrize(
    "text",
    [
        "310\n\n",
        "b-2\t304,8\r\nA-1\t310\r\n",
        "Well\tsand (ft)\nA-1\t1017.0603675",
        "\tSand\nA-1\t310",
        "A-1\tSand\t310",
        "Well\tFormation\tTVD\tMD\nA-1\tSand\t290\t310",
    ],
)
def test_tops_as_spreadsheets_hold_them(two, text):
    edited = pasted(tops_sheet(two), two, text)
    assert tops(edited) == [[("Sand", 310)], tops(two)[1]]
    assert edited.wells[0].tops[0].edited and edited.wells[1] is two.wells[1]


def test_tops_are_added_and_cleared_in_the_wells_own_unit(two):
    sheet = tops_sheet(two)
    assert sheet.table.names == ("Well", "Sand", "Lime", "SAND #2")
    edited = pasted(sheet, two, "Well\tCoal\tSAND #2\nB 2\t30.48\t")
    assert tops(edited)[1] == [("Coal", 100), ("Sand", 1000), ("Lime", 1100)]
    assert "a choice of tops" in hand_work(edited.wells[1])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A-1\t310\nC-3\t320", "no well C-3"),
        ("1\n2\n3", "beyond the table"),
        ("2,450", "Type 2450 or 2.450"),
        ("-999.25", "below 0"),
        ("Well\tTop\tTVDSS\nA-1\tSand\t290", "measured depth"),
        ("", "nothing to paste"),
    ],
)
def test_what_cannot_be_tops_is_refused(two, text, cause):
    with pytest.raises(InputError, match=cause):
        pasted(tops_sheet(two), two, text)


def test_tops_keep_the_order_of_most_wells():
    orders = ("CAB", "CAB", "ABC")
    wells = [Well(str(n), tops=tuple(Top(t, 900.0 * n + at) for at, t in enumerate(o))) for n, o in enumerate(orders)]
    assert tops_sheet(Project(tuple(wells))).table.names[1:] == ("C", "A", "B")


def test_wellheads(two):
    sheet = WellheadsSheet(two.wells, "m")
    assert sheet.table["latitude"].values[1] == 55
    frame = (
        pasted(sheet, two, "Well\tNorthing\tEasting\tKB (ft)\tEPSG\tOperator\nA-1\t6e6\t5e5\t100\t32631\tX")
        .wells[0]
        .frame
    )
    assert (frame.crs, frame.east, frame.north, frame.elevation) == ("EPSG:32631", 5e5, 6e6, pytest.approx(30.48))
    assert sheet.edited(two, [Typed(1, "latitude", "56")]).wells[1].frame.crs == local_crs(56, -112)
    with pytest.raises(Incomplete):
        sheet.edited(two, [Typed(0, "east", "")])
    with pytest.raises(InputError, match="not a known CRS"):
        sheet.edited(two, [Typed(0, "crs", "nowhere")])


def test_a_path_gives_back_its_stations():
    rng = np.random.default_rng(0)
    for _ in range(20):
        md, turns = np.r_[0, np.cumsum(rng.uniform(1, 60, 40))], np.cumsum(rng.normal(0, 6, (2, 41)), axis=1)
        stations = np.c_[md, np.abs(turns[0]) + 0.1, turns[1] % 360].round(2)
        assert WellPath.from_survey(*stations.T).stations() == pytest.approx(stations, abs=1e-3)
    assert WellPath(np.arange(9.0), rng.normal(size=(9, 3))).stations() is None


def test_a_survey_is_pasted_and_then_edited(two):
    text = "MD (ft)\tIncl\tAzim\tDLS\n0\t0\t\t0\n1000\t0\t\t0\n2000\t30\t90\t3"
    project = pasted(SurveySheet(two.wells[0], "m"), two, text)
    sheet = SurveySheet(project.wells[0], "m")
    assert sheet.table["east"].values[2] == pytest.approx(304.8 / np.radians(30) * (1 - np.cos(np.radians(30))))
    longer = pasted(sheet, project, "700\t30\t90", row=3, column=0).wells[0]
    assert longer.path.md[-1] == 700 and "an edited survey" in hand_work(longer)
    with pytest.raises(Incomplete):
        sheet.edited(project, [Typed(3, "md", "700")])
    with pytest.raises(InputError, match="between 0 and 180"):
        sheet.edited(project, [Typed(2, "inclination", "200")])


def test_a_path_of_coordinates_keeps_them(two):
    well = replace(two.wells[0], path=WellPath(np.array([0, 100.0]), np.array([[0, 0, 0], [3, 4, -99.0]])))
    edited = SurveySheet(well, "m").edited(two.with_subject(well), [Typed(1, "north", "5")])
    assert edited.wells[0].path.xyz[1].tolist() == [3, 5, -99]


def test_a_lone_word_pasted_among_numbers_is_refused(two):
    for sheet in (TopsSheet(two.wells, "m", Progress()), WellheadsSheet(two.wells, "m")):
        with pytest.raises(InputError, match="deep"):
            pasted(sheet, two, "deep", column=1)
