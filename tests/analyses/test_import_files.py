"""Any mix of files as one project, and what joining and correcting make of the records that it leaves."""

import cProfile
import os
import sys
from dataclasses import replace

import numpy as np
import pytest

import fracstudio as fs
from fracstudio.analyses import freshness
from fracstudio.analyses.corrections import with_depth_unit
from fracstudio.analyses.importing import import_files, join_files, read_files
from fracstudio.errors import InputError
from fracstudio.formats.folders import files_in
from fracstudio.formats.model_file import save_model
from fracstudio.formats.options import ReadOptions
from fracstudio.formats.store import load_project, save_project
from fracstudio.messages import Message
from fracstudio.model.lithology import Answer
from fracstudio.model.logs import Curve
from fracstudio.model.results import Result, SavedModel
from fracstudio.model.table import Column, Table

LOGS = "DEPTH (ft),GR\n5000,10\n5000.5,20\n5001,30\n"
CORE = "DEPTH,CPOR\n5000.2,12\n5000.7,14\n"


@pytest.fixture
def files(tmp_path):
    """`files(name=text, ...)` saves CSV files and gives their paths."""

    def save(folder="in", **texts):
        (tmp_path / folder).mkdir(exist_ok=True)
        for name, text in texts.items():
            (tmp_path / folder / f"{name}.csv").write_text(text, "utf-8")
        return [tmp_path / folder / f"{name}.csv" for name in texts]

    return save


def test_files_in_any_order_find_their_well_and_catalog(files):
    paths = files(
        stages="stage,start,end\n1,2020-01-01T10:00,2020-01-01T11:00\n",
        tops="Well,Name,MD\nA-1,Sand,5000.3\nFar away,Sand,20\n",
        events="time,x,y,z\n2020-01-01T10:30,1,2,-3\n",
    )
    entries = read_files([*files("lab", core=CORE), *paths, *files("logs", **{"A-1": LOGS})])
    project = join_files(entries)
    ((well,), (catalog,)) = project.wells, project.catalogs
    assert (well.name, well.samples[0].depth.tolist(), len(catalog.stages)) == ("A-1", [5000.2, 5000.7], 1)
    assert [well.curves[0].source, well.samples[0].source, well.tops[0].source] == ["A-1.csv", "core.csv", "tops.csv"]
    assert [(each.depth_unit, each.depth_unit_assumed) for each in well.origins] == [("ft", False), *[("ft", True)] * 2]
    assert entries[0].notes[-1] == "No unit is given for depth: taken as ft, like the well's."
    assert not any("taken as m" in note for note in (*entries[0].notes, *well.notes))
    assert entries[2].notes[-1] == "Left out 1 well whose logs are not here: Far away."
    assert all(isinstance(note, Message) for each in project.subjects for note in each.notes)
    assert import_files([entry.reading.path for entry in entries], into=project) is project


def test_a_question_names_its_file_and_each_file_has_its_own_answer(files):
    doubtful, plain = files(A='DEPTH,GR\n"1,234",5\n"1,235",6\n', B=LOGS)
    with pytest.raises(InputError, match=r"A\.csv.*thousands or decimals.*--decimal point"):
        import_files(plain.parent)
    options = {plain.parent: ReadOptions(depth_unit="m"), doubtful: ReadOptions(decimal="point", depth_unit="ft")}
    wells = import_files(plain.parent, options=options).wells
    assert [(well.depth[0], well.depth_unit) for well in wells] == [(1234, "ft"), (5000, "m")]


def test_a_missing_year_is_asked_for_in_a_folder_too(files):
    paths = files(A=LOGS, events="month,day,x,y,z\n2,27,1,2,-3\n3,2,1,2,-4\n")
    with pytest.raises(InputError, match=r"events\.csv.*--year YEAR"):
        import_files(paths[0].parent)


def test_an_unreadable_file_stops_the_import_only_if_it_was_named(files):
    paths = files(A=LOGS, readme="Some words on the field.\n")
    with pytest.raises(InputError, match=r"Cannot read readme\.csv"):
        import_files(paths)
    with pytest.warns(UserWarning, match=r"Left out readme\.csv"):
        assert len(import_files(paths[0].parent).wells) == 1


def test_a_model_file_adds_its_model_once_and_replaces_none(tmp_path):
    first = SavedModel(
        name="Field",
        analysis="pay",
        training=Table((Column("GR", np.arange(3.0)),)),
        parameters={},
        predictions=np.arange(3),
    )
    save_model(first, tmp_path / "a.fracmodel")
    save_model(replace(first, synthetic=not first.synthetic), tmp_path / "b.fracmodel")
    project = import_files([tmp_path / "a.fracmodel", tmp_path / "b.fracmodel"])
    assert [model.name for model in project.models] == [first.name, f"{first.name}_2"]
    assert import_files(tmp_path / "b.fracmodel", into=project) is project


def test_joining_makes_calls_in_proportion_to_the_files(files):
    logs, core = read_files(files(A=LOGS, **{"A core": CORE}))

    def calls(count):
        def copy(entry, name):
            imported = entry.reading.imported
            well = replace(imported.wells[0], name=name, id=name)
            return replace(entry, reading=replace(entry.reading, imported=replace(imported, wells=(well,))))

        entries = [copy(entry, f"W-{number}") for number in range(count) for entry in (logs, core)]
        with cProfile.Profile() as counter:
            assert len(join_files(entries).wells) == count
        return sum(function.callcount for function in counter.getstats())

    assert calls(400) < 9 * calls(50)  # 8 if linear, and up to 64 if quadratic


def test_an_imported_curve_never_joins_a_computed_one_of_its_name(files):
    project = import_files(files(A=LOGS))
    well = project.wells[0]
    computed = Curve("PHI_QL", np.array([0.1, 0.2, 0.3]), "v/v", depth=well.depth)
    project = project.with_subject(well := well.with_result(Result("Quick look", well.id, (computed,), key="quick")))
    runs = files("later", A="DEPTH (ft),PHI_QL (v/v)\n5002,0.4\n5002.5,0.5\n")
    runs += files("last", A="DEPTH (ft),PHI_QL (v/v)\n5003,0.6\n5003.5,0.7\n")
    after = import_files(runs, into=project)
    joined = after.wells[0]
    assert joined.curves[:2] == well.curves
    assert joined.curve("PHI_QL").is_computed
    assert joined.curve("PHI_QL_2").values.tolist() == [0.4, 0.5, 0.6, 0.7]
    assert list(joined.to_frame()) == ["GR", "PHI_QL", "PHI_QL_2"]
    assert import_files(runs, into=after) is after


def test_a_corrected_depth_unit_goes_by_the_records_and_can_be_taken_back(files):
    paths = files(A=LOGS, **{"A tops": "Name,MD (m)\nSand,1524.1\n"})
    paths += files("more", **{"A tops": "Name,MD (ft)\nShale,5000.9\n"})
    well = replace(import_files(paths).wells[0], notes=(), answers=(Answer(5000, 5001, "Shale"),))
    corrected = with_depth_unit(well, "m")
    assert [top.depth for top in corrected.tops] == pytest.approx([1524.1, 5000.9])
    assert (corrected.depth[0], corrected.answers[0].top) == (5000, 5000)
    assert [top.depth for top in with_depth_unit(corrected, "ft").tops] == pytest.approx([t.depth for t in well.tops])


def test_tops_with_no_record_of_their_file_go_the_way_that_fits(files):
    rows = "".join(f"{depth},50\n" for depth in range(1000, 3000, 2))
    paths = files(A=f"DEPTH (ft),GR\n{rows}", **{"A tops": "Name,MD (m)\nSand,1200\nShale,2800\n"})
    well = import_files(paths).wells[0]
    well = replace(well, tops=tuple(replace(top, source="") for top in well.tops))
    assert [top.depth for top in with_depth_unit(well, "m").tops] == pytest.approx([1200, 2800])


def test_a_corrected_depth_unit_makes_results_out_of_date(files):
    rows = "".join(f"{1000 + at / 2},{30 + at},2.4\n" for at in range(60))
    project = fs.run(import_files(files(A=f"DEPTH (ft),GR,RHOB\n{rows}")), "petrophysics")
    (result,) = project.wells[0].results
    assert not freshness.changed_inputs(project, result)
    corrected = project.with_subject(with_depth_unit(project.wells[0], "m"))
    assert freshness.changed_inputs(corrected, result) == ["Depth unit"]


def described(*labels):
    return "TOP,BASE,LITHO\n" + "".join(f"{at},{at + 1},{label}\n" for at, label in enumerate(labels))


@pytest.mark.parametrize(
    ("beside", "codes", "meaning"),
    [("SH", {}, "Sandstone"), ("SA", {}, "Siltstone"), ("SA", {"ss": "sandstone"}, "Sandstone")],
)
def test_an_ambiguous_code_is_proposed_from_those_beside_it_and_reported(files, beside, codes, meaning):
    project = import_files(files(A=described("SS", beside)), options=ReadOptions(codes=codes))
    assert project.rock_class("SS").name == meaning
    assert f"as {meaning}" in project.wells[0].notes[-1]


def test_a_later_file_follows_the_projects_meaning_unless_told_otherwise(files):
    project = import_files(files(A=described("SS", "SA"), B=described("SS", "SH")))
    assert project.wells[1].notes[-1] == "The code SS is taken as Siltstone, as in the earlier files."
    project = import_files(files(C=described("SS", "SH")), project, ReadOptions(codes={"SS": "Sandstone"}))
    rocks = [project.rock_class(well.intervals[0].labels[0]).name for well in project.wells]
    assert rocks == ["Siltstone", "Siltstone", "Sandstone"]


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse such a name")
@pytest.mark.parametrize(("name", "encoding"), [("卫2", "gbk"), ("Köln-1", "cp1252")])
def test_a_file_name_in_another_encoding_is_read_as_it_was_meant(tmp_path, name, encoding):
    path = tmp_path / os.fsdecode(f"{name}.csv".encode(encoding))
    path.write_text(LOGS)
    save_project(import_files(tmp_path), tmp_path / "a.frac")
    (well,) = load_project(tmp_path / "a.frac").wells
    assert (well.name, well.source, well.curves[0].source) == (name, f"{name}.csv", f"{name}.csv")
    path.write_text("")
    with pytest.raises(InputError, match=f"Cannot read {name}.csv. It is empty"):
        import_files(path)


def test_a_folder_is_read_in_the_order_of_its_numbers(tmp_path):
    names = ["W-1.las", "W-2.las", "W-10.las", "pad 9/W-3.las", "pad 10/W-3.las"]
    for name in names:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert list(files_in(tmp_path)) == [tmp_path / name for name in names]


HEADS = "Well,X (m),Y (m),KB (m)\nA,500,800,30\nB,520,800,32\n"


def test_wellheads_wait_for_their_logs_whatever_came_before_them(files):
    survey, heads, logs = files(survey="Well,MD,Inc,Azi\nA,0,0,0\nA,900,5,20\n", heads=HEADS, B=LOGS)
    well = import_files(logs, into=import_files(heads, into=import_files(survey))).wells[1]
    assert (well.name, len(well.curves), well.frame.east) == ("B", 1, 520)


def test_one_wells_head_needs_no_column_of_names(files):
    head, logs = files(**{"A wellhead": "X (m),Y (m),KB (m)\n500,800,30\n"}, A=LOGS)
    for first, second in ((head, logs), (logs, head)):
        (well,) = import_files(second, into=import_files(first)).wells
        assert (well.name, well.frame.east, well.frame.elevation) == ("A", 500, 30)


def test_wellheads_that_differ_from_the_wells_own_say_so(files):
    heads, moved = files(heads=HEADS, moved=HEADS.replace("520", "720"))
    project, entries = import_files(heads), read_files([moved])
    assert join_files(entries, project) is project
    assert [note[:35] for note in entries[0].notes] == ["B: The well already has a position,"]
