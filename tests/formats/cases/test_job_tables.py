"""Stages, perforations, mechanisms, picks and wellheads as they come out of people's spreadsheets."""

from datetime import UTC, datetime

import pytest

import fracstudio as fs
from fracstudio.errors import InputError
from fracstudio.formats.reading import read
from fracstudio.model.picks import PickList

EIGHT = datetime(2024, 5, 6, 8, tzinfo=UTC).timestamp()
NOON = EIGHT + 4 * 3600
ONE, TWO = "2024-05-06 08:00,2024-05-06 09:00", "2024-05-06 12:00,2024-05-06 13:00"
PERFORATED = [(3475, 3485), (3355, 3365)]
STAGES = {
    "abbreviated": f"Stage,Start,End,Top MD (m),Btm MD (m)\n1,{ONE},3475,3485\n2,{TWO},3355,3365\n",
    "shots": f"Stage,Start,End,Top Shot (mKB),Bottom Shot (mKB)\n1,{ONE},3475,3485\n2,{TWO},3355,3365\n",
    "chinese": f"段号,开始时间,结束时间,射孔顶深(m),射孔底深(m)\n1,{ONE},3475,3485\n2,{TWO},3355,3365\n",
    "one column": f"Stage,Start,End,Perf interval (m)\n1,{ONE},3475-3485\n2,{TWO},3355-3365\n",
    "from the toe": f"Stage,Start,End,From,To\n1,{ONE},3485,3475\n2,{TWO},3365,3355\n",
    "clusters": f"Stage,Start,End,Top,Base\n1,{ONE},3475,3476\n1,{ONE},3484,3485\n2,{TWO},3355,3365\n",
    "merged clusters": f"Stage,Start,End,Top,Base\n1,{ONE},3475,3476\n,,,3484,3485\n2,{TWO},3355,3365\n",
    "merged date": "Stage,Date,Start,End,Top,Base\n1,2024-05-06,08:00,09:00,3475,3485\n2,,12:00,13:00,3355,3365\n",
    "day numbers": "Stage,Start,End,Top perf,Bottom perf\n1,45418.333333333,45418.375,3475,3485\n"
    "2,45418.5,45418.54,3355,3365\n",
}
PERFORATIONS = {
    "merged": "Well,Stage,Cluster,Top,Base\n1H,1,1,3475,3476\n,,2,3484,3485\n,2,1,3355,3365\n",
    "with a word": "Stage,Top,Base\nStage 1,3475,3485\nStage 02,3355,3365\n",
    "from the toe": "Stage,From,To\n1,3485,3475\n2,3365,3355\n",
    "a depth each": "Stage,Perf depth (m)\n1,3485\n1,3475\n2,3365\n2,3355\n",
    "with the fluid pumped": "Stage,Top,Base,Fluid\n1,3475,3485,Slickwater\n2,3355,3365,Gel\n",
    "chinese": "段号,射孔井段(m)\n第1段,3475-3485\n第2段,3355-3365\n",
}


@pytest.mark.parametrize("name", STAGES)
def test_every_table_gives_the_same_stages(file, name):
    stages = read(file(STAGES[name])).stages
    assert [(stage.top, stage.base) for stage in stages] == PERFORATED
    assert [stage.start for stage in stages] == pytest.approx([EIGHT, NOON], abs=0.01, rel=0)


@pytest.mark.parametrize("name", PERFORATIONS)
def test_every_table_gives_the_same_perforations(file, name):
    events = file("time,x,y,z\n2024-05-06 08:10,1,2,-2000\n2024-05-06 12:10,5,6,-2010\n", "events.csv")
    stages = file(f"Stage,Start,End\n1,{ONE}\n2,{TWO}\n", "stages.csv")
    (catalog,) = fs.import_files([events, stages, file(PERFORATIONS[name])]).catalogs
    assert [(stage.top, stage.base) for stage in catalog.stages] == PERFORATED


@pytest.mark.parametrize(
    "heading, cell",
    [("Duration (min)", "90"), ("Pump duration (h)", "1.5"), ("Duration", "1:30"), ("Duration", "90 min")],
)
def test_a_duration_gives_a_stages_end(file, heading, cell):
    (stage,) = read(file(f"Stage,Start,{heading}\n1,2024-05-06 08:00,{cell}\n")).stages
    assert stage.end == EIGHT + 5400


def test_a_duration_with_no_unit_is_not_guessed(file):
    found = read(file("Stage,Start,Duration\n1,2024-05-06 08:00,90\n"))
    assert found.stages[0].end is None and any("no unit of time" in note for note in found.notes)


def test_what_each_stage_flowed_is_still_a_test(file):
    (well,) = read(file("Stage,Top,Base,Result\n1,3475,3485,Oil\n2,3355,3365,Water\n")).wells
    assert [each.kind for each in well.intervals] == ["layers"]


@pytest.mark.parametrize("heading", ["RT (m)", "RT", "RT elev (m)", "Rotary table (m)"])
def test_a_rotary_table_gives_the_height_of_the_datum(file, heading):
    wells = read(file(f"Well,X (m),Y (m),{heading}\nA,500000,6000000,25\nB,500100,6000100,26\n")).wells
    assert [(well.frame.datum, well.frame.elevation) for well in wells] == [("RT", 25), ("RT", 26)]


def test_one_end_of_the_perforations_is_not_dropped_unsaid(file):
    assert "other end of Top" in read(file(f"Stage,Start,End,Top (m),Plug (m)\n1,{ONE},3475,3490\n")).notes[-1]


def test_a_pads_wells_may_be_merged_cells_or_spelled_two_ways(file):
    stages = read(file(f"Well,Stage,Start,End\n1H,1,{ONE}\n,2,{TWO}\n2H,1,{ONE}\n2-h,2,{TWO}\n")).stages
    assert [stage.name for stage in stages] == ["1H 1", "1H 2", "2H 1", "2H 2"]


def test_pump_curves_with_merged_cells(file):
    found = read(file("Well,Stage,Date,Time,Rate (bpm)\n1H,7,2024-05-06,08:00,60\n,,,10:00,60\n,,,12:00,60\n"))
    assert [(each.well, each.size) for each in found.pumping] == [("1H", 3)]
    assert [(stage.name, stage.start, stage.end) for stage in found.stages] == [("7", EIGHT, NOON)]


def test_geonets_moment_tensors_are_a_catalog_with_depths(file):
    (catalog,) = read(
        file(
            "PublicID,Date,Latitude,Longitude,strike1,dip1,rake1,strike2,dip2,rake2,ML,Mw,Mo,CD,NS,DC\n"
            "1,20240506080000,-45.2,166.8,210,55,95,21,35,83,5.0,5.1,5.6e+23,22,5,87\n"
            "2024p2,20240506120000,-38.1,176.3,40,60,-90,220,30,-90,4.4,4.5,7.0e+22,180,7,91\n"
        )
    ).catalogs
    assert (catalog.xyz[:, 2].tolist(), catalog.time.tolist()) == ([-22_000, -180_000], [EIGHT, NOON])
    assert catalog.mechanisms.strike.tolist() == [210, 40]


def test_a_mechanism_that_lacks_an_angle_is_counted(file):
    found = read(file("id,strike,dip,rake\n1,10,80,\n2,20,70,90\n3,,,\n"))
    assert found.notes == ("Left out 1 mechanism with a missing or impossible angle (line 2).",)


def test_picks_with_a_top_and_a_base(file):
    (well,) = read(file("Top,Bottom,Dip,Dip direction,Type\n100,101,60,90,Open\n107,108,70,95,OPEN\n")).wells
    picks = PickList.of(well)
    assert (picks.depth.tolist(), picks.types.tolist()) == ([100.5, 107.5], ["Open", "Open"])


def test_wellheads_with_repeated_and_nameless_rows(file):
    found = read(file("Well,SHL X,SHL Y,KB\nA,500,800,30\n,510,800,30\nB,520,800,32\nB,590,800,32\n"))
    assert [(well.name, well.frame.east) for well in found.wells] == [("A", 500), ("B", 520)]
    assert "several positions" in found.notes[-1]


def test_wellheads_whose_x_and_y_are_degrees(file):
    well, _ = read(file("Well,X,Y,KB\nA,-102.25,31.5,30\nB,-102.35,31.6,32\n")).wells
    assert "+lat_0=31.5 +lon_0=-102.25" in well.frame.crs


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("time,strike,dip\n2024-05-06 08:00,10,80\n", "'Rake'"),
        ("File,Top,Length\na.jpg,100,1\n", "'Base'"),
        ("X,Y,KB\n500,800,30\n520,800,32\n", "'Well'"),
        ("Well;X;Y;KB\nA;4.100;9.200;30\nB;6.800;9.500;32\n", "thousands or decimals"),
    ],
)
def test_a_refusal_names_the_cause(file, text, cause):
    with pytest.raises(InputError, match=cause):
        read(file(text))
