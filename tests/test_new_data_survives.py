"""Mended curves, proposals, pictures, picks, stages, sets and the report's choices, through what befalls a project."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

import fracstudio as fs
from benchmarks.random_edits import RandomEdits, full_project
from fracstudio.analyses import corrections, stage_edits
from fracstudio.analyses.freshness import changed_inputs
from fracstudio.analyses.perforations import perforations
from fracstudio.kinds.images import image_logs
from fracstudio.model.picks import PickList
from fracstudio.model.record import digest
from fracstudio.report.options import ReportOptions


@pytest.fixture(scope="module")
def project():
    return full_project()


def well_named(project, name):
    return next(well for well in project.wells if well.name == name)


def out_of_date(project):
    return {result.analysis for each in project.subjects for result in each.results if changed_inputs(project, result)}


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_every_kind_of_edit_is_saved_and_what_is_out_of_date_stays_so(project, tmp_path):
    for edit in 2 * RandomEdits(random.Random(0)).all:
        with suppress(fs.InputError):
            project = edit(project)
    fs.save_project(project, tmp_path / "a.frac")
    opened = fs.load_project(tmp_path / "a.frac")
    assert digest(opened) == digest(project)
    assert out_of_date(opened) == out_of_date(project) != set()


def test_new_names_lose_nothing(project):
    project = fs.rename_curve(fs.rename_curve(project, "GR", "GAMMA"), "DEN", "RHOB")
    for name in ("SYN-1", "SYN-3"):
        project = project.with_subject(corrections.renamed(project, well_named(project, name), f"New {name}"))
    assert not out_of_date(project)
    assert dict(ReportOptions.kept_in(project).comments_on) == {well_named(project, "New SYN-1").id: "Cored."}
    lateral, job = well_named(project, "SYN-5H"), project.catalogs[0]
    project = project.with_subject(corrections.renamed(project, lateral, "Lateral"))
    assert [each.well.name for each in perforations(project, job).values()] == ["Lateral"] * len(job.stages)


def test_a_corrected_depth_unit_keeps_all_on_the_same_rock_and_update_follows(project):
    before = well_named(project, "SYN-1")
    project = project.with_subject(corrections.with_depth_unit(before, "ft"))
    assert out_of_date(project) == {"mend", "formula", "correlate", "fractures"}
    project = fs.update(project)
    after = project.well(before.id)
    assert not out_of_date(project)
    assert image_logs(after)[0].top == image_logs(before)[0].top
    assert PickList.of(after).depth == pytest.approx(PickList.of(before).depth)
    assert after.curve("GR_ED").depth == pytest.approx(before.curve("GR_ED").depth)


def test_update_follows_a_removed_well_a_new_clock_and_fewer_mechanisms(project):
    job = stage_edits.with_clock_offset(project.catalogs[0], 90.0)
    project = project.with_subject(replace(job, mechanisms=None)).without(well_named(project, "SYN-1").id)
    assert out_of_date(project) >= {"correlate", "stages", "sets"}
    assert not out_of_date(fs.update(project))


def test_a_curve_whose_key_well_is_removed_stays_and_says_why(project):
    before = well_named(project, "SYN-2")
    with pytest.warns(UserWarning, match="key well has been removed"):
        project = fs.update(project.without(well_named(project, "SYN-3").id), on="SYN-2")
    assert project.well(before.id).curve("GR_ED") is before.curve("GR_ED")
