import pickle
import sys

import pytest

from fracstudio.formats.project_file import ProjectFile
from fracstudio.formats.store import backing, decoding, load_project, save_project
from fracstudio.model.project import Project
from fracstudio.model.record import Deferred, digest
from tests.formats.store.project_files import edit, field_of_wells, renamed, sql, whole


def test_many_wells_share_one_run_grow_linearly_and_a_rename_touches_one(tmp_path):
    sizes = []
    for count in (150, 300):
        save_project(field_of_wells(count), path := tmp_path / f"{count}.frac")
        sizes.append(path.stat().st_size)
    assert sizes[1] < 2.1 * sizes[0]
    file, project = ProjectFile(path), load_project(path)
    ((rows,),) = sql(path, "SELECT count(*) FROM parts")
    file.write(renamed(project, "new"))
    assert sql(path, "SELECT count(*) FROM parts") == [(rows + 2,)]  # the well and the project
    file.close()
    assert all(isinstance(well.peek(name), Deferred) for well in project.wells[1:] for name in ("curves", "results"))
    first, last = project.wells[1], project.wells[-1]
    assert first.results[0].recipe.run is last.results[0].recipe.run
    assert last.curve("C").recipe is last.results[0].recipe


def test_coverage_and_fingerprints_read_no_array_and_few_arrays_stay_in_memory(tmp_path, monkeypatch):
    save_project(field := field_of_wells(120), path := tmp_path / "a.frac")
    read, decode = [], decoding._array
    monkeypatch.setattr(decoding, "_array", lambda content, stored: read.append(stored) or decode(content, stored))
    monkeypatch.setattr(decoding, "ARRAYS_IN_MEMORY", 4000)
    curves = [well.curves[0] for well in load_project(path).wells]
    assert (curves[5].count, curves[5].fingerprint) == (50, field.wells[5].curves[0].fingerprint)
    assert not read
    for _ in range(2):
        assert [curve.values[0] for curve in curves] == [well.curves[0].values[0] for well in field.wells]
    assert len(read) == 240


def test_a_project_that_is_read_on_use_can_be_pickled(demo, saved, on_use):
    assert digest(pickle.loads(pickle.dumps(load_project(saved)))) == digest(demo)


@pytest.mark.parametrize("fate", ["saved over", "saved over by itself", "edited", "deleted", "overwritten in place"])
def test_a_loaded_project_outlasts_its_file(demo, saved, either_way, fate):
    project = load_project(saved)
    if fate == "saved over":
        save_project(Project(), saved)
    elif fate == "saved over by itself":
        save_project(renamed(project, "new"), saved)
        assert whole(load_project(saved)) == digest(renamed(demo, "new"))
    elif fate == "edited":
        edit(saved, lambda _: Project())
    elif fate == "deleted":
        if sys.platform == "win32":
            backing.wait_for_copies(saved)
        saved.unlink()
    else:
        backing.wait_for_copies(saved)
        saved.write_bytes(b"something else")
    assert whole(project) == digest(demo)


def test_a_small_file_of_many_wells_may_be_overwritten_at_once(tmp_path):
    save_project(field := field_of_wells(120), path := tmp_path / "a.frac")
    project = load_project(path)
    path.write_bytes(b"something else")
    assert whole(project) == digest(field)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not delete an open file")
def test_with_no_room_for_a_private_copy_the_file_is_held_open(demo, saved, on_use, monkeypatch):
    monkeypatch.setattr(backing, "SPARE_DISK", 1 << 60)
    project = load_project(saved)
    save_project(Project(), saved)
    saved.unlink()
    assert whole(project) == digest(demo)
