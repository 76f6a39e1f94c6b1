"""Picks: reading them, counting them, editing them, and training Predict aperture on them."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import fracstudio as fs
from fracstudio.algorithms.sinusoids import Sinusoid
from fracstudio.analyses.aperture.samples import find_target, measured
from fracstudio.analyses.fractures import edits
from fracstudio.analyses.fractures.settling import settled
from fracstudio.analyses.fractures.traces import with_trace
from fracstudio.analyses.freshness import changed_inputs
from fracstudio.attitude import poles_of
from fracstudio.cli.main import main
from fracstudio.errors import InputError
from fracstudio.formats.export.tables import write_table
from fracstudio.formats.images.log_tiles import image_log
from fracstudio.formats.reading import examine
from fracstudio.formats.store import load_project, save_project
from fracstudio.kinds.items import items
from fracstudio.model.pick_types import nature_of
from fracstudio.model.picks import PickList, pick_tables
from fracstudio.model.table import Table

PICKS = """Well,MD (m),Dip,Dip direction,Type,Aperture (mm)
A,1000,5,10,Bedding,0
A,1002,60,90,Conductive fracture,0.5
A,1004,60,270,Conductive fracture,0
A,1005,89,0,Drilling induced fracture,0.3
A,1006,30,0,Calcite vein,40
A,1012,90,0,Healed fracture,2
A,1020,5,10,Bedding,
"""
VERTICAL = "Well,MD,INC,AZI\nA,0,0,0\nA,1100,0,0\n"
CAPPED = 1 / np.sin(np.radians(15))


@pytest.fixture
def load(tmp_path):
    """`load(picks=text, ...)` imports these as files of those names."""

    def imported(into=None, **texts):
        for name, text in texts.items():
            (tmp_path / f"{name}.csv").write_text(text, "utf-8")
        return fs.import_files([tmp_path / f"{name}.csv" for name in texts], into=into)

    return imported


def page(project, key="zones", **settings):
    result = fs.run(project, "fractures", **settings).wells[0].result("fractures")
    return next(table for table in result.all(Table) if table.page.key == key).to_frame()


@pytest.mark.parametrize(
    "nature, types",
    {
        "fracture": [
            "Fracture",
            "Partially_Healed_Fracture",
            "Bed-bound fracture",
            "Open joint",
            "Conductive",
            "高导缝",
            *(
                "未充填缝",
                "无充填裂缝",
                "Unfilled fracture",
                "Unhealed",
                "Uncemented joint",
                "Non-mineralized fracture",
            ),
            *("Open fracture, no fill", "Fracture with displacement", "Closely spaced fractures"),
            *("Natural (not induced)", "Незалеченная трещина", "Non-mineralized fracture"),
        ],
        "sealed": [
            "Resistive fracture",
            "Fracture, cemented",
            "Healed",
            "高阻缝",
            "Non-conductive fracture",
            "Залеченная трещина",
        ],
        "induced": ["Drilling-induced fracture", "Breakout", "DIF", "Tensile fracture", "诱导缝"],
        "bedding": ["Bed boundary", "Cross_Bedding", "Foliation", "Biotite Band", "Resistive bed", "层理", "缝合线"],
        "vein": ["Quartz", "Open vein"],
        "fault": ["S1 Shear-zone", "Microfault"],
        "unnamed": ["", "2"],
        "unknown": ["Default"],
    }.items(),
)
def test_types_are_understood(nature, types):
    assert {name: nature_of(name) for name in types} == dict.fromkeys(types, nature)


@pytest.mark.parametrize(
    "text",
    [
        "wellName,datasetName,MD,Dip_APP,Azimuth_APP,Dip_TRU,Dip_Azimuth_TRU,HAZI,DEVI,Type\n"
        ",,m,dega,dega,dega,dega,dega,dega,\nA,DIPS,10.2,5,6,40,120,7,8,Fracture\nA,DIPS,13,5,6,50,0,7,8,Fracture\n",
        "DEPTH,DPAP,DPAA,DPTR,DPAZ\n10.2,5,6,40,120\n13,5,6,50,0\n",
        "Depth (m);Strike (RHR);Dip\n13;270;50,0\n10,2;30;40,0\n",
        "深度,倾角,倾向,裂缝类型\n10.2,40,120,高导缝\n13,50,360,高导缝\n",
        "~V\nVERS. 2.0:\nWRAP. NO:\n~W\nNULL. -999.25:\nWELL. A:\n~C\nDEPT.m :\nAZI.deg : Dip azimuth\nDIP.deg :\n"
        "~A\n10.2 120 40\n13 0 50\n",
    ],
)
def test_true_dips_are_found_in_any_layout(load, text):
    picks = PickList.of(load(picks=text).wells[0])
    assert (picks.depth.tolist(), picks.dip.tolist(), picks.dip_direction.tolist()) == ([10.2, 13], [40, 50], [120, 0])


@pytest.mark.parametrize(
    "text",
    [
        "Hole,Depth,Dip,Azimuth\nA,0,-60,120\nA,31,-61,121\nA,70,-61,122\n",
        "Depth,GR,DIP,AZI\n" + "".join(f"{100 + row / 2},{60 + row},5,100\n" for row in range(20)),
        "Depth,GR,RHOB,DIP,AZI,FVA\n100,60,2.5,70,10,0.2\n103.4,70,2.6,60,20,0.1\n110,50,2.4,65,30,0.3\n",
        "MD,INC,AZI,Mag dip\n0,0,0,66\n100,2,40,66\n130,3,42,66\n",
    ],
)
def test_surveys_and_dipmeter_logs_are_no_picks(tmp_path, text):
    (tmp_path / "a.csv").write_text(text)
    assert examine(tmp_path / "a.csv").meanings[0].kind != "picks"


def test_a_bare_azimuth_is_asked_about(tmp_path):
    (path := tmp_path / "A-1.csv").write_text("Depth,Azimuth,Dip,Type\nm,deg,deg,\n10,30,40,1\n13,200,50,2\n")
    assert list(examine(path).problem.readings) == ["dip-direction", "strike"]
    for answer, wanted in ("strike", [120, 290]), ("dip-direction", [30, 200]):
        assert PickList.of(fs.import_files([path], azimuth_is=answer).wells[0]).dip_direction.tolist() == wanted


def test_with_apertures_the_question_waits_and_they_are_of_use(load):
    project = load(picks=PICKS.replace("Dip direction", "Azimuth"))
    (well,) = project.wells
    assert measured(well, find_target([well], "Aperture"))[1].tolist() == [0.5]
    with pytest.raises(InputError, match="dip directions or strikes"):
        fs.run(project, "fractures")
    assert page(edits.with_azimuths_as(project, well.samples[0], "strike"))["Fractures"][0] == 3


def test_figures_by_zone(load):
    zones = page(load(picks=PICKS, survey=VERTICAL, tops="Well,Formation,MD\nA,Above,500\nA,Upper,990\nA,Lower,1012\n"))
    assert zones[["Zone", "Imaged", "Fractures"]].values.tolist() == [
        ["Upper", 12, 2],
        ["Lower", 8, 1],
        ["Whole well", 20, 3],
    ]
    assert zones["P32"].tolist() == pytest.approx([4 / 12, CAPPED / 8, (4 + CAPPED) / 20], abs=1e-4)
    # Only the open fracture's aperture counts: the others are unresolved, induced or cement.
    assert zones["Fracture porosity"].tolist() == pytest.approx([0.1 / 12, np.nan, 0.1 / 20], abs=1e-6, nan_ok=True)


def test_gaps_in_the_image_do_not_count(load):
    project = load(picks=PICKS, survey=VERTICAL, imaged="Well,Top,Base\nA,995,1007\nA,1018,1021\n")
    assert page(project)[["Imaged", "Fractures"]].values.tolist() == [[15, 2]]
    p10 = fs.run(project, "fractures").wells[0].curve("P10").at(np.array([996, 1001.5, 1012])).values
    assert p10.tolist() == pytest.approx([0, 0.5, np.nan], nan_ok=True)
    assert page(load(picks=PICKS), imaged_top=900, types="bedding")[["Imaged", "Fractures"]].values.tolist() == [
        [120, 2]
    ]


def test_feet_and_no_survey(load):
    zones = page(load(picks=PICKS.replace("(m)", "(ft)")))
    assert zones["P10"][0] == pytest.approx(3 / 20 / 0.3048, abs=1e-4)
    assert "P32" not in zones and "P32 if vertical" in zones


def test_p32_of_a_known_set_is_the_same_in_any_hole(load):
    """Planes half a metre apart have a P32 of 2."""
    for inclination in (0, 45, 90):
        hole = np.array([np.sin(np.radians(inclination)), 0, -np.cos(np.radians(inclination))])
        spacing = 0.5 / abs(poles_of(np.array([60.0]), np.array([270.0]))[0] @ hole)
        picks = "Well,MD,Dip,DipDir,Type\n" + "".join(f"A,{500 + spacing * n},60,270,Joint\n" for n in range(200))
        project = load(picks=picks, survey=f"Well,MD,INC,AZI\nA,0,{inclination},90\nA,900,{inclination},90\n")
        assert page(project)["P32"][0] == pytest.approx(2, rel=0.01)
        assert page(project, "sets")[["Dip", "Dip direction"]].values.tolist() == [[60, 270]]


def test_a_survey_replaces_the_straight_path_of_a_list_of_wells(load):
    listed = load(wells="Well,Easting,Northing,Length,Inclination,Azimuth\nA,5000,7000,1100,90,0\n")
    assert listed.wells[0].path.xyz[-1] == pytest.approx([0, 1100, 0], abs=1e-3)
    assert load(listed, survey=VERTICAL).wells[0].path.xyz[-1] == pytest.approx([0, 0, -1100], abs=1e-3)


def test_edits_are_kept_and_put_the_result_out_of_date(load, tmp_path):
    project = fs.run(load(picks=PICKS), "fractures")
    well = project.wells[0]
    ids = PickList.of(well).ids()
    well = edits.without_picks(edits.changed(well, [ids[4]], pick_type="Fracture"), ids[1:2])
    well, new = edits.with_new_pick(well, 1015, 20, 100, "Fracture")
    project = project.with_subject(edits.changed(well, [new], aperture=0.2))
    save_project(project, tmp_path / "a.frac")
    project = load(load_project(tmp_path / "a.frac"), picks=PICKS)  # The same file again adds nothing.
    (well,) = project.wells
    assert len(PickList.of(well)) == 7
    assert measured(well, find_target([well], "Aperture"))[1].tolist() == [40, 0.2]
    assert "Picks" in changed_inputs(project, well.result("fractures"))
    with pytest.raises(InputError, match="open fracture"):
        edits.changed(well, ids[:1], aperture=1)


def test_exported_picks_are_read_back_and_counted_once(load, tmp_path):
    project = load(picks=PICKS.replace("Dip direction", "Strike"))
    (item,) = items(project.wells[0])
    write_table(item.table(project.wells[0]), tmp_path / "again.csv")
    both = fs.import_files([tmp_path / "again.csv"], into=project)
    first, second = pick_tables(both.wells[0])
    assert first.dip_direction.tolist() == second.dip_direction.tolist()
    assert page(both)["Fractures"][0] == 3


def test_picks_train_predict_aperture_and_show_its_curve(demo, load):
    well = demo.wells[0]
    (core,) = well.samples
    cored = zip(core.depth, core.table["APERTURE"].values, strict=True)
    rows = [f"{depth},70,30,Open fracture,{value}" for depth, value in cored]
    shale = well.depth[5]
    rows += [f"{shale},70,30,Open fracture,0", f"{shale + 9},20,30,Quartz vein,300"]
    (picks,) = pick_tables(load(picks="MD,Dip,Azimuth,Type,Width (mm)\n" + "\n".join(rows)).wells[0])
    project = fs.run(fs.Project((replace(well, samples=(picks,)),)), "aperture")
    assert project.models[0].training.rows <= len(core.depth)
    curve = project.wells[0].curve("Width_PRED")
    assert np.nanmax(curve.values) < 5
    assert (curve.shown.rows_at(np.array([shale, shale + 9])) >= 0).tolist() == [True, False]


def test_grimsel(data, tmp_path):
    folder = data / "logs/grimsel_isc"
    assert not main(["fractures", str(folder / "picks.csv"), str(folder / "wells.csv"), "-o", str(tmp_path)])
    found, wanted = pd.read_csv(tmp_path / "fractures_zones.csv"), pd.read_csv(folder / "reference_intensity.csv")
    found = found.set_index("Well").loc[wanted["well"], ["Fractures", "Imaged (m)", "P10 (1/m)", "P32 (1/m)"]]
    assert found.to_numpy() == pytest.approx(wanted[["n", "length_m", "P10", "P32_cap15"]].to_numpy(), abs=1.5e-4)


def test_forge_apertures_with_dips_train_as_they_do_without(data, tmp_path):
    folder = data / "logs/forge_58_32"
    table = pd.read_csv(folder / "apertures.csv")
    table.assign(Dip=60, Azimuth=np.arange(len(table))).to_csv(tmp_path / "picks.csv", index=False)
    paths = folder / "apertures.csv", tmp_path / "picks.csv"
    core, picked = (fs.import_files([folder / "logs.csv", path], well="58-32").wells for path in paths)
    target = find_target(core, "APERTURE")
    assert pick_tables(picked[0]) and np.array_equal(measured(picked[0], target), measured(core[0], target))


def test_tops_of_which_a_few_have_a_dip_are_tops(tmp_path):
    rows = ["WELL,PICKS,DEPTH,DIP,AZI", "A,Seabed,113,,", "A,Utsira,825,,", "A,Hugin,3120,14,210", "A,Sleipner,3290,,"]
    (tmp_path / "picks.csv").write_text("\n".join(rows))
    (well,) = fs.import_files(tmp_path / "picks.csv").wells
    assert [top.name for top in well.tops] == ["Seabed", "Utsira", "Hugin", "Sleipner"]


@pytest.mark.parametrize(
    "columns, first, second",
    [
        ("Strike,Dip", "N30E,60SE", "N 45° W,20 SW"),
        ("Strike,Dip", "210,60SE", "135,20W"),
        ("Strike,Dip,Dip direction", "N30E,60,SE", "N45W,20,SW"),
        ("Dip,Dip direction", "60,S60E", "20,S45W"),
        ("Dip/Dip direction", "60/120", "20 / 225"),
        ("DipDir/Dip (deg)", "120/60", "225/20"),
        ("Strike/Dip", "030/60", "135/20"),
        ("Strike/Dip", "N30E/60SE", "N45W/20SW"),
    ],
)
def test_quadrants_are_read(load, columns, first, second):
    picks = PickList.of(load(picks=f"MD,{columns},Type\n100,{first},Joint\n103,{second},Joint\n").wells[0])
    assert (picks.dip.tolist(), picks.dip_direction.tolist()) == ([60, 20], [120, 225])


@pytest.mark.parametrize(
    "columns, cells, cause",
    [
        ("Strike,Dip", "N30E,60", "which side"),
        ("Dip_APP,Azimuth_APP", "60,30", "measured from"),
        ("Dip_APP,Azimuth", "60,30", "apparent"),
    ],
)
def test_picks_that_fix_no_plane_are_refused_with_the_cause(load, columns, cells, cause):
    with pytest.raises(InputError, match=cause):
        load(picks=f"MD,{columns},Type\n100,{cells},Joint\n103,{cells},Joint\n")


def test_the_range_of_p32_is_poissons_for_equal_weights(load):
    picks = "Well,MD,Dip,Dip direction,Type\n" + "".join(f"A,{1000 + n * n},60,90,Joint\n" for n in range(10))
    project = fs.run(load(picks=picks, survey=VERTICAL), "fractures", imaged_top=1000, imaged_base=1100)
    zones = next(table for table in project.wells[0].result("fractures").all(Table) if table.page.key == "zones")
    # Ten counts have the 90 % limits 5.425 and 16.962, and each weighs 2.
    assert [column.values[-1] for column in zones.columns[-3:]] == pytest.approx([0.2, 0.1085, 0.3392], abs=1e-4)


def test_a_survey_joins_the_logs_whose_file_has_its_name(load):
    logs = "Well,DEPTH,GR\n" + "".join(f"P-2A,{1000 + n / 2},{50 + n}\n" for n in range(20))
    survey = "MD,INC,AZI\n0,0,0\n500,2,10\n1100,5,10\n"
    project = load(**{"P-2_1000-1010m": logs, "P-2_SURV": survey, "P-3_SURV": survey})
    assert {well.name: bool(well.path) for well in project.wells} == {"P-2A": True, "P-3": True}


def _sets_of(project):
    pages = ({table.page.key: table for table in well.result("fractures").all(Table)} for well in project.wells)
    return [each["sets"].to_frame() for each in pages]


def test_a_set_has_one_number_in_every_well(load):
    """Each well has most of another set, and C lacks one."""
    rng, rows = np.random.default_rng(0), ["Well,MD,Dip,Dip direction,Type"]
    for well, counts in {"A": (40, 10), "B": (10, 25), "C": (0, 8)}.items():
        for direction in np.repeat([90, 200], counts):
            rows.append(f"{well},{rng.uniform(900, 1000)},{rng.normal(60, 3)},{rng.normal(direction, 3)},Joint")
    project = load(picks="\n".join(rows))
    shared = fs.run(project, "fractures")
    sets = _sets_of(shared)
    assert [each["Fractures"].tolist() for each in sets] == [[40, 10], [10, 25], [0, 8]]
    assert sets[1]["Dip direction"].tolist() == pytest.approx([90, 200], abs=3)
    assert sets[2]["Field dip direction"].tolist() == pytest.approx([90, 200], abs=2)
    assert _sets_of(fs.run(project, "fractures", on="B").with_subjects(shared.wells[::2]))[1].equals(sets[1])
    assert fs.update(shared) is shared

    alone = fs.run(project, "fractures", shared_sets=False)
    assert [each["Fractures"].tolist() for each in _sets_of(alone)] == [[40, 10], [25, 10], [8]]
    for done, is_stale in (shared, True), (alone, False):
        edited = done.with_subject(edits.with_new_pick(done.wells[0], 950, 60, 90, "Joint")[0])
        assert bool(changed_inputs(edited, edited.wells[1].result("fractures"))) == is_stale


def test_a_drawn_pick_follows_a_diameter_given_in_python_and_a_mended_caliper(load):
    """The caliper reads 8 in, but for a washout at the pick."""
    logs = "".join(f"A,{990 + n / 10},{16 if 90 <= n <= 110 else 8},8\n" for n in range(200))
    project = load(logs="Well,DEPTH (m),CALI (in),BS (in)\n" + logs, survey=VERTICAL)
    image = image_log("I", np.linspace(990, 1010, 200), np.ones((200, 16)).__getitem__)
    well, pick = edits.with_new_pick(replace(project.wells[0], extras=(image,)), 1000, 26.57, 90, "Fracture")
    project = project.with_subject(with_trace(well, pick, Sinusoid(1000, 0.1016, 90), image))

    assert PickList.of(fs.mend(project, "blank", "CALI", top=998, base=1002).wells[0]).dip.tolist() == [45]
    stated = fs.run(project, "fractures", hole_diameter=203.2)
    assert PickList.of(stated.wells[0]).dip.tolist() == page(stated, "counted")["Dip"].tolist() == [45]
    assert fs.update(stated) is stated


APPARENT = "Well,MD,Apparent dip,{},Type\nA,500,0,0,Joint\nA,503,30,180,Joint\nA,510,30,0,Joint\n"
EASTWARD = "Well,MD,INC,AZI\nA,0,40,90\nA,900,40,90\n"


@pytest.mark.parametrize(
    "heading", ["Apparent azimuth (high side)", "Azimuth_APP_TOH", "App dip azimuth from high side"]
)
def test_apparent_dips_become_true_when_the_survey_comes(load, tmp_path, heading):
    """A plane square to a hole that leans 40 degrees east dips 40 west. Deepest at the low side, it is steeper."""
    project = load(picks=APPARENT.format(heading))
    assert not PickList.of(project.wells[0]).is_oriented.any()
    with pytest.raises(InputError, match="only apparent"):
        fs.run(project, "fractures", vertical=True)
    save_project(project, tmp_path / "a.frac")
    later = load(load_project(tmp_path / "a.frac"), survey=EASTWARD)
    for each in (
        later,
        load(picks=APPARENT.format(heading), survey=EASTWARD),
        load(later, picks=APPARENT.format(heading)),
    ):
        picks = PickList.of(each.wells[0])
        assert (picks.dip.tolist(), picks.dip_direction.tolist()) == ([40, 70, 10], [270, 270, 270])


def test_apparent_dips_from_north_in_a_vertical_hole_are_true(tmp_path):
    (tmp_path / "a.csv").write_text(APPARENT.format("Azimuth_APP"))
    counted = page(fs.import_files(tmp_path / "a.csv", image_from="north"), "counted", vertical=True)
    assert counted[["Dip", "Dip direction"]].values.tolist()[1:] == [[30, 180], [30, 0]]


def test_an_aperture_that_a_revised_file_repeats_is_one_sample(load):
    (well,) = load(load(picks=PICKS), revised=PICKS + "A,1021,70,45,Conductive fracture,0.5\n").wells
    depth, aperture = measured(well, find_target([well], "Aperture"))
    assert (len(pick_tables(well)), depth.tolist(), aperture.tolist()) == (2, [1002, 1021], [0.5, 0.5])


@pytest.mark.parametrize("seen", ["fracture", "far fracture", "bed", "noise"])
def test_a_clicked_sinusoid_settles_only_on_a_clear_line_beneath_it(seen):
    """In an image with rows 10 mm apart, and gaps between its pads."""
    true, depth = Sinusoid(1005.12, 0.15, 70), np.arange(1000, 1010, 0.01)
    away = depth[:, None] - true.at(20 + np.arange(1, 360, 2))
    dark = {"fracture": np.exp(-((away / 0.01) ** 2)), "far fracture": np.abs(away - 0.06) < 0.01, "bed": away > 0}
    values = (
        10 + np.sin(9 * depth)[:, None] + np.random.default_rng(0).normal(0, 0.2, away.shape) - 6 * dark.get(seen, 0)
    )
    values[:, np.arange(180) % 45 < 8] = np.nan
    clicked = Sinusoid(1005.124, 0.157, 73)
    found = settled(clicked, image_log("I", depth, values.__getitem__, first_angle=20), 0.002)
    if seen == "fracture":
        assert found[:2] == pytest.approx(true[:2], abs=0.001) and found.lowest == pytest.approx(70, abs=0.5)
    else:
        assert found is clicked
