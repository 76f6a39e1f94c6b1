import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from fracstudio.formats.project_file import ProjectFile
from fracstudio.formats.store import load_project, loading
from fracstudio.model.project import Project
from fracstudio.model.record import digest
from fracstudio.model.well import Well
from tests.formats.store.project_files import VERSION_1, edit, field_of_wells, renamed, sql, whole


def test_the_last_ten_openings_are_kept_at_no_cost_in_arrays(demo, saved):
    arrays = sql(saved, "SELECT count(*) FROM blobs")
    for number in range(12):
        edit(saved, lambda project, number=number: renamed(renamed(project, "passing"), f"name {number}"))
    versions = [load_project(saved, earlier=each.state) for each in loading.earlier_versions(saved)]
    assert [project.wells[0].name for project in versions] == [f"name {number}" for number in range(10, 0, -1)]
    assert sql(saved, "SELECT count(*) FROM blobs") == arrays


def test_closing_drops_what_neither_the_project_nor_an_earlier_version_needs(demo, saved):
    arrays, file = sql(saved, "SELECT count(*) FROM blobs"), ProjectFile(saved)
    file.write(field_of_wells(2))
    file.write(Project())
    file.close()
    assert sql(saved, "SELECT count(*) FROM blobs") == arrays
    assert digest(load_project(saved, earlier=loading.earlier_versions(saved)[0].state)) == digest(demo)
    for number in range(10):
        edit(saved, lambda project, number=number: replace(project, zoning=str(number)))
    assert sql(saved, "SELECT count(*) FROM blobs") == [(0,)]


def test_looking_at_a_project_changes_nothing_in_its_folder(saved, either_way):
    before, file = saved.read_bytes(), ProjectFile(saved)
    whole(load_project(saved))
    file.verify()
    file.close()
    assert saved.read_bytes() == before
    assert list(saved.parent.iterdir()) == [saved]


def test_version_1_becomes_version_2_at_its_first_edit_and_is_kept_as_an_earlier_version(tmp_path):
    path = Path(shutil.copy(VERSION_1, tmp_path))
    file, project = ProjectFile(path), load_project(path)
    with pytest.raises(TypeError):
        file.write(project.with_subject(Well(None)))
    file.close()
    assert path.read_bytes() == VERSION_1.read_bytes()
    edit(path, lambda project: project.without(project.wells[0].id))
    assert sql(path, "SELECT version FROM manifest") == [(2,)]
    earlier = load_project(path, earlier=loading.earlier_versions(path)[0].state)
    assert digest(earlier.wells[0].imported_curves) == digest(project.wells[0].imported_curves)
    assert len(load_project(path).wells) == len(project.wells) - 1
