import re
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from fracstudio import InputError, read_logs
from fracstudio.formats import limits
from fracstudio.formats.interpret.meaning import TableKind
from fracstudio.formats.interpret.table_kinds import TABLE_KINDS
from fracstudio.formats.interpret.well_rows import make_wells, read_depths
from fracstudio.formats.parsers import text
from fracstudio.formats.reading import ReadOptions, read
from fracstudio.model.table import Column

CLEAN = "DEPTH,GR,AC,LITHO\n1500.5,80.25,250.5,shale\n1501.0,,260.5,sand\n1501.5,-1.5,270.5,shale\n"
HEAD, BODY = CLEAN.split("\n", 1)
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
SPACED = BODY.replace(",,", ",-999.25,").replace(",", " ")
ROWS = [HEAD.split(","), [1500.5, 80.25, 250.5, "shale"], [1501, "", 260.5, "sand"], [1501.5, -1.5, 270.5, "shale"]]
FORMS = {
    "clean": CLEAN,
    "windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "utf-16 tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "spaces": CLEAN.replace(",,", ",-999.25,").replace(",", "   ").replace("GR", "GR (API)"),
    "decimal commas": EUROPEAN,
    "decimal commas and spaces": EUROPEAN.replace(";;", ";NaN;").replace(";", " "),
    "thousands points": "sep=;\n" + EUROPEAN.replace("150", "1.50"),
    "thousands commas": re.sub(r"1(50[\d.]+)", r'"1,\1"', CLEAN),
    "title rows": "Logs of 2024, as sent\nExported by: me,,,\n\n" + CLEAN,
    "remarks": "# made by hand\n# " + HEAD + "\n" + BODY + "# the end\n",
    "units row": HEAD + "\nm,API,us/m,\n" + BODY,
    "units in names": "DEPTH (m),GR [API],AC (µs/m),LITHO\n" + BODY,
    "depth with its datum": CLEAN.replace("DEPTH", "Depth (m RKB)"),
    "depth with its kind": CLEAN.replace("DEPTH", "Depth (MD)"),
    "units in cells": CLEAN.replace("0.5,s", "0.5 us/m,s"),
    "group row": "Position,Logs,,Core\n" + CLEAN,
    "empty rows": CLEAN.replace("sand\n", "sand\n\n,,,\n  \n") + ",,,\n",
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "quoted": re.sub(r"([^,\n]+)", r'"\1"', CLEAN),
    "letter case": HEAD.lower() + "\n" + BODY.replace("270.5,shale", "270.5, Shale. "),
    "nulls": CLEAN.replace(",,", ",-9999,"),
    "errors": CLEAN.replace(",,", ",#N/A,"),
    "typography": CLEAN.replace("-1.5", "−1.5").replace("80.25", "８０．２５"),
    "accountant": CLEAN.replace("-1.5", "(1.5)"),
    "totals": CLEAN + "Average,39.4,260.5,\nSource: our own logs\n",
    "notes below": CLEAN + "Min,-1.5,250.5,\n\nNote: logged, checked, spliced, sent, and filed\nSee the report,,,\n",
    "repeated header": CLEAN.replace("sand\n", f"sand\n{HEAD}\n"),
    "rare nulls": CLEAN.replace(",,", ",-32767,"),
    "a bound": CLEAN.replace(",,", ",<0.01,"),
    "text numbers": CLEAN.replace(",80", ",'80"),
    "unit after a point": CLEAN.replace("DEPTH", "DEPT.M"),
    "techlog": "wellName,datasetName," + HEAD + "\n,,m,gAPI,us/m,\n" + BODY.replace("150", "A-1,LQC,150"),
    "forward": "FORWARD_TEXT_FORMAT_1.0\nSTDEP = 1500.5\nCURVENAME = GR, AC, LITHO\nEND\n" + SPACED,
    "gslib": "Logs\n4\nDEPTH\nGR\nAC\nLITHO\n" + SPACED,
    "petrel": "VERSION 1\nBEGIN HEADER\nMD\nFLOAT,GR\nFLOAT,AC\nSTRING,LITHO\nEND HEADER\n" + SPACED,
    "names of two words": "Measured Depth   GR   AC   LITHO\n" + SPACED,
    "end mark": CLEAN + "END\n",
    "descriptions": f"{HEAD}\nMeasured depth,Gamma ray,Sonic,Rock type\nm,API,us/m,\n{BODY}",
    "upward": HEAD + "\n" + "".join(reversed(BODY.splitlines(True))),
}


def assert_is_clean(well):
    assert (well.name, well.depth_unit) == ("A-1", "m")
    assert [curve.name.upper() for curve in well.curves] == ["GR", "AC", "LITHO"]
    assert_array_equal(well.depth, [1500.5, 1501, 1501.5])
    assert_array_equal(well.curve("GR").values, [80.25, np.nan, -1.5])
    assert well.curve("AC").standard() == pytest.approx(np.array([250.5, 260.5, 270.5]) * 0.3048)
    assert well.curve("LITHO").values.tolist() == ["shale", "sand", "shale"]


@pytest.mark.parametrize("form", FORMS)
def test_text_as_people_save_it(file, form):
    assert_is_clean(*read_logs(file(FORMS[form])))


def test_workbooks_as_people_save_them(workbook):
    assert_is_clean(*read_logs(workbook(Logs=ROWS)))
    untidy = [["Logs"], [], *(["", *row] for row in ROWS[:2]), [], *(["", *map(str, row)] for row in ROWS[2:])]
    imported = read(workbook(Notes=[["Sent on Monday"]], Logs=untidy))
    assert_is_clean(*imported.wells)
    assert imported.notes[0].startswith("Left out Notes")


def test_a_workbook_with_a_sheet_for_each_well_and_their_tops(workbook):
    path = workbook(B2=ROWS, C3=ROWS, Tops=[["Well", "Formation", "MD"], ["c-3", "Upper sand", 1501]])
    assert [(well.name, len(well.curves), len(well.tops)) for well in read_logs(path)] == [("B2", 3, 0), ("C3", 3, 1)]
    assert [len(well.tops) for well in read_logs(path, sheet="tops")] == [1]
    assert [len(well.curves) for well in read_logs(path, kind="logs")] == [3, 3]


def test_names_in_several_rows(workbook):
    rows = [["井号", "井 段", "孔隙度", "岩石"], ["", "m", "%", "密度"], ["", "", "", "g/cm3"]]
    rows += [["卫12井", "10~12.5", 11.5, 2.5], ["", "13~14", 12, 2.6]]
    (well,) = read(workbook(S=rows)).wells
    (intervals,) = well.intervals
    assert (well.name, intervals.top.tolist(), intervals.base.tolist()) == ("卫12井", [10, 13], [12.5, 14])
    assert [column.heading for column in intervals.table.columns] == ["孔隙度 (%)", "岩石 密度 (g/cm3)"]


def test_a_word_among_numbers_is_missing_and_said(file):
    imported = read(file(CLEAN.replace("80.25", "about 80").replace(",,", ",70,")))
    assert_array_equal(imported.wells[0].curve("GR").values, [np.nan, 70, -1.5])
    assert "GR: 1 cell with no plain number, taken as missing ('about 80', line 2)." in imported.notes


def test_a_doubtful_comma_is_asked_about(file):
    path = file("DEPTH\tGR\n1,234\t80\n1,235\t81\n")
    with pytest.raises(InputError, match=r"--decimal point \(1234\) or --decimal comma \(1.234\)"):
        read_logs(path)
    assert read_logs(path, decimal="point")[0].depth.tolist() == [1234, 1235]


def test_a_new_kind_of_table_is_one_entry(file, monkeypatch):
    def build(meaning, options, names):
        depths = read_depths(meaning, "depth", "depth")

        def fill(well, rows, notes):
            return replace(well, extras=(Column("shoes", depths.top[rows]),))

        return make_wells(meaning, options, names, depths, fill)

    signs = {5: lambda clues: bool(clues.table.get("casing"))}
    monkeypatch.setitem(
        TABLE_KINDS, "casing", TableKind("casing", "Casing", roles=("well", "depth"), signs=signs, build=build)
    )
    wells = read(file("Well,MD,Casing\nA,100,20\nA,900,13\nB,120,20\n")).wells
    assert [(well.name, well.extras[0].values.tolist()) for well in wells] == [("A", [100, 900]), ("B", [120])]
    assert read(file(CLEAN), ReadOptions(kind="casing")).wells[0].extras


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace(",,", ","), "Line 3 has 3 values where 4 are expected"),
        (CLEAN[:-10], "Line 4 has 3 values where 4 are expected. The file seems to be cut short"),
        (CLEAN.replace("sand", "sand,7"), "Line 3 has 5 values"),
        (CLEAN.replace("sand", '"sand'), "Line 3 has a field that does not end"),
        (CLEAN + "DEPTH,AC,GR,LITHO\n" + BODY, "Line 5 starts another table"),
        (f"{HEAD}\nm,API,us/m,\n{BODY}{HEAD}\nft,API,us/m,\n{BODY}", "Line 7 starts another table"),
        (HEAD + "\n", "no rows of data"),
        (BODY, "no row of column names"),
        (CLEAN.replace("DEPTH", "INDEX"), "No column for 'Depth or position' was found among INDEX, GR, AC, LITHO"),
        (b"PK\x03\x04" + bytes(50), "damaged or cut short"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "a picture"),
    ],
    ids=range(11),
)
def test_what_cannot_be_read_is_named(file, content, message):
    with pytest.raises(InputError, match=f"A-1.csv.*{message}"):
        read_logs(file(content))


def test_corrections(file):
    path = file(CLEAN.replace("DEPTH", "INDEX").replace("GR", "GAM"))
    corrections = {"columns": {"depth": "index"}, "units": {"ac": "us/ft"}, "families": {"GAM": "gr"}}
    (well,) = read_logs(path, depth_unit="feet", well="B", **corrections)
    assert (well.name, well.depth_unit, well.curve("AC").unit, well.curve("GAM").unit) == ("B", "ft", "us/ft", "API")
    assert not well.curve("AC").unit_assumed


def test_many_wells_in_one_table_keep_their_names(file):
    wells = read_logs(file("Well,Depth,GR\n007,1,5\n15_9,1,6\n,2,7\n007,2,8\n'=A1,1,9\n"))
    assert {well.name: well.curve("GR").values.tolist() for well in wells} == {
        "007": [5, 8],
        "15_9": [6, 7],
        "=A1": [9],
    }


def test_rows_are_the_same_in_any_blocks(file, monkeypatch):
    rows = [f'{depth},{depth if depth < 400 else "x"},"a\nb",{depth}\n' for depth in range(900)]
    monkeypatch.setattr(text, "BLOCK_CHARACTERS", 5000)
    frame = read_logs(file("DEPTH,ZONE,REMARK,GR\n" + "".join(rows)))[0].to_frame()
    assert frame.GR.tolist() == list(range(900))
    assert (frame.ZONE[399], frame.ZONE[400], set(frame.REMARK)) == ("399", "x", {"a\nb"})


def test_a_core_table(file):
    (well,) = read(file("DEPTH,CORE_NO,CPOR,CKHG\n12.5,2,17,\n10.3,1,8,0.5\n,1,9,1\n", "15_9-19A-CORE.csv")).wells
    (samples,) = well.samples
    assert (well.name, well.curves, samples.run_column) == ("15_9-19A", (), "CORE_NO")
    assert samples.depth.tolist() == samples.original_depth.tolist() == [10.3, 12.5]
    assert samples.table["CPOR"].standard().tolist() == [0.08, 0.17]
    assert "Set aside 1 row with no depth (line 4)." in well.notes


@pytest.mark.parametrize(
    ("heading", "cells", "kind"),
    [
        ("AC,FLUID", "380,oil", "layers"),
        ("LITHO", "oil", "lithology"),
        ("Zone", "oil", "zones"),
        ("Said", "oil", "other"),
    ],
)
def test_intervals_keep_the_files_order(file, heading, cells, kind):
    (intervals,) = read(file(f"From (ft),To (ft),{heading}\n30,40,{cells}\n10,35,{cells}\n")).wells[0].intervals
    assert (intervals.kind, intervals.top.tolist(), intervals.labels.tolist()) == (kind, [30, 10], ["oil", "oil"])


def test_a_table_of_text_with_no_depths(file):
    table = read(file("a,b,class\nx,y,yes\ny,x,no\nx,x,no\n"), ReadOptions(kind="layers")).wells[0].intervals[0].table
    assert (table.names, table["class"].values.tolist()) == (("a", "b", "class"), ["yes", "no", "no"])


def test_a_survey_and_its_coordinates_give_one_path(file):
    radius = 1000 / np.pi
    (surveyed,) = read(file("# Well: B-2\n# KB (m): 30\nMD,INC,AZI\n0,0,\n500,90,90\n")).wells
    (placed,) = read(file(f"md_m,easting,northing,tvd\n0,5000,7000,0\n500,{5000 + radius},7000,{radius}\n")).wells
    for well in (surveyed, placed):
        assert well.path.xyz[-1] == pytest.approx([radius, 0, -radius])
    assert (surveyed.name, surveyed.frame.elevation, surveyed.frame.east) == ("B-2", 30, None)
    assert (placed.frame.east, placed.frame.north) == (5000, 7000)


@pytest.mark.parametrize(
    ("columns", "units"),
    [
        ({"AC": 330, "CNL": 25, "CAL": 21.6, "DEN": 2.3}, ["us/m", "%", "cm", "g/cm3"]),
        ({"AC": 80, "CNL": 0.25, "CAL": 17.5, "DEN": 2300}, ["us/ft", "v/v", "in", "kg/m3"]),
        ({"声波时差": 165, "密度": 2.7, "井径": 216}, ["us/m", "g/cm3", "mm"]),
        ({"dt": 165, "rhob": 1.9}, ["us/ft", "g/cm3"]),
        ({"CORE_POR (v/v)": 20, "NPHI (%)": 0.3}, ["%", "v/v"]),
    ],
)
def test_units_come_from_the_values(file, columns, units):
    rows = "".join(f"{depth},{','.join(map(str, columns.values()))}\n" for depth in range(3))
    (well,) = read_logs(file(f"DEPTH,{','.join(columns)}\n{rows}"))
    assert [curve.unit for curve in well.curves] == units
    assert all(curve.unit_assumed for curve in well.curves)


def test_a_curve_in_a_unit_of_something_else_has_no_family(file):
    (well,) = read_logs(file("DEPTH,GR (cps),ILD (mmho/m)\n1,5,6\n2,5,6\n"))
    assert [(curve.unit, curve.family) for curve in well.curves] == [("cps", ""), ("mmho/m", "")]


def test_files_past_the_limits_are_refused(file, workbook, monkeypatch):
    with pytest.raises(InputError, match="5,000 columns"):
        read(file("a," * 6000 + "\n" + "1," * 6000 + "\n"))
    with pytest.raises(InputError, match="characters in one line"):
        read(file("1" * 1_500_000))
    with pytest.raises(InputError, match="cells in one sheet"):
        read(workbook(S=[["DEPTH"] * 600, *[[]] * 99_999, [1]]))
    monkeypatch.setattr(limits, "TEXT_BYTES", limits.TEXT_BYTES._replace(most=20))
    with pytest.raises(InputError, match="more than 20 bytes"):
        read(file(CLEAN))


def test_a_wrong_correction_is_named(file):
    with pytest.raises(InputError, match="kind must be one of logs"):
        read_logs(file(CLEAN), kind="log")
    with pytest.raises(InputError, match="decimal must be one of point"):
        ReadOptions(decimal="dot")


def test_wells_under_title_rows_and_the_unit_that_a_title_gives(file):
    wells = read_logs(file(f"Depth unit,ft\nWell: B-2\n{CLEAN}\nWell: C-3,,,\n{CLEAN}"))
    assert [(well.name, well.depth_unit, len(well.depth)) for well in wells] == [("B-2", "ft", 3), ("C-3", "ft", 3)]


def test_data_sets_at_the_same_depths_are_not_mixed(file):
    rows = "A,LQC,1,10,\nA,LQC,2,20,\nA,RAW,1,11,2.4\nA,RAW,2,21,2.5\n"
    frame = read_logs(file("wellName,datasetName,MD,GR,RHOB\n" + rows))[0].to_frame()
    assert frame.to_dict("list") == {"GR": [10, 20], "GR_2": [11, 21], "RHOB": [2.4, 2.5]}


@pytest.mark.parametrize(
    "rows",
    [
        [["Well", "Depth (ft)", "", "GR", "Result"], ["", "Top", "Base", "", ""], ["B", 10, 13, 80, "oil"]],
        [["Well", "Depth (ft)", "", "Logs", "", "Result"], ["", "From", "To", "GR", "RT"], ["B", 10, 13, 80, 5, "oil"]],
        [["Well", "Top (ft)", "Thickness", "GR", "Result"], ["B", 10, 3, 80, "oil"]],
    ],
)
def test_layers_under_merged_headings_or_with_a_thickness(workbook, rows):
    (well,) = read(workbook(S=[*rows, rows[-1], ["* tested in May"]])).wells
    (layers,) = well.intervals
    assert (well.name, well.depth_unit, layers.top[0], layers.base[0]) == ("B", "ft", 10, 13)
    assert (layers.labels.tolist(), layers.table["GR"].values[0]) == (["oil", "oil"], 80)


def test_a_column_mostly_below_its_limit_is_still_numbers(file):
    (samples,) = read(file("Top,Base,CKHG\n1,2,<0.01\n3,4,<0.01\n5,6,0.3*\n7,8,<0.01\n9,10,0.5\n")).wells[0].samples
    assert_array_equal(samples.table["CKHG"].values, [np.nan] * 4 + [0.5])


def test_known_chinese_names_settle_the_encoding(file):
    (well,) = read_logs(file("深度,自然伽马\n" + "1500.5,80.25\n" * 500, encoding="gbk"))
    assert well.curves[0].name == "自然伽马"


@pytest.mark.parametrize(
    "content",
    [
        "# WELL DATUM (KB): 25 (ft)\nMD X Y Z TVD DX DY\n0 9000 9000 25 0 0 0\n500 9300 9000 -375 400 300 0\n",
        "MD (ft),TVD,N/S,E/W\n0,0,0,0\n500,400,0,300\n",
    ],
)
def test_surveys_from_petrel_and_from_drillers(file, content):
    assert read(file(content)).wells[0].path.xyz[-1] / 0.3048 == pytest.approx([300, 0, -400])


def test_curves_side_by_side_keep_their_own_depths(file):
    (well,) = read_logs(file("ft,API,,ft,g/cc\nDepth,GR,,Depth,RHOB\n1,80,,7,2.4\n2,81,,7.5,2.5\n3,82,,,\n"))
    assert {curve.name: curve.depth.tolist() for curve in well.curves} == {"GR": [1, 2, 3], "RHOB": [7, 7.5]}
    assert well.depth_unit == "ft"
    assert read_logs(file("depth,GR,DEPTH_2,RHOB\n1,80,7,2.4\n2,81,8,2.5\n"))[0].depth.tolist() == [1, 2]


def test_wells_are_told_apart_whatever_their_column_is_called(file):
    rows = "".join(f"{name},{depth},80\n" for name in "BC" for depth in range(9))
    assert [(well.name, len(well.depth)) for well in read_logs(file("Pozo,Depth,GR\n" + rows))] == [("B", 9), ("C", 9)]


def test_depths_with_a_foot_mark_or_as_a_span(file):
    (feet,) = read(file("Depth,CPOR\n5000',12\n5003.5',13\n")).wells
    (spans,) = read(file("Depth (ft),CPOR\n4999-5001,12\n5003～5004,13\n")).wells
    for well in (feet, spans):
        assert (well.depth_unit, well.samples[0].depth.tolist()) == ("ft", [5000, 5003.5])
