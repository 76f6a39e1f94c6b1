import sqlite3
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from fracstudio import InputError, load_project, save_project
from fracstudio.formats import store
from fracstudio.formats.project_file import ProjectFile
from fracstudio.model.project import Project
from fracstudio.model.record import digest


@pytest.fixture
def saved(demo, tmp_path):
    save_project(demo, path := tmp_path / "field 太23.frac")
    return path


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def test_a_project_comes_back_whole_and_its_curves_still_share_their_depths(demo, saved):
    again = load_project(saved)
    assert digest(again) == digest(demo)
    assert all(curve.depth is again.wells[0].depth for curve in again.wells[0].curves)


def test_a_write_drops_the_arrays_that_nothing_refers_to(demo, saved):
    file = ProjectFile(saved)
    file.write(smaller := Project(demo.wells[:1]))
    assert digest(load_project(saved)) == digest(smaller)
    file.write(Project())
    file.close()
    assert sql(saved, "SELECT count(*) FROM blobs") == [(0,)]


def test_a_second_opener_cannot_write_until_the_first_has_closed(demo, saved):
    first, second = ProjectFile(saved), ProjectFile(saved)
    with pytest.raises(InputError, match="open in another window"):
        second.write(Project())
    assert digest(load_project(saved)) == digest(demo)
    second.close()
    first.close()
    third = ProjectFile(saved)
    assert not third.refusal
    third.close()


def test_a_newer_project_is_refused_and_left_alone(saved):
    sql(saved, f"UPDATE manifest SET version = {store.FORMAT_VERSION + 1}")
    before = saved.read_bytes()
    with pytest.raises(InputError, match="newer FracStudio"):
        load_project(saved)
    assert saved.read_bytes() == before


@pytest.mark.parametrize("seed", range(12))
def test_damage_is_reported_or_harmless_and_never_misread(demo, saved, seed):
    rng, content = np.random.default_rng(seed), bytearray(saved.read_bytes())
    at = rng.integers(40_000 if seed < 4 else len(content) - 64)
    content[at:] = b"" if seed % 3 == 0 else rng.bytes(64) + content[at + 64 :]
    saved.write_bytes(content)
    try:
        assert digest(load_project(saved)) == digest(demo)
    except InputError as error:
        assert saved.name in str(error)
    assert saved.read_bytes() == content


@pytest.mark.parametrize("content", [b"", b"~Version\nVERS. 2.0\n" * 50])
def test_another_kind_of_file_is_not_a_project(tmp_path, content):
    (path := tmp_path / "logs.frac").write_bytes(content)
    with pytest.raises(InputError, match="not a FracStudio project"):
        load_project(path)


def test_a_full_disk_says_so_and_keeps_the_last_edit(demo, tmp_path, monkeypatch):
    save_project(small := Project(demo.wells[:1]), path := tmp_path / "a.frac")
    connect = sqlite3.connect

    def with_little_room(*arguments, **options):
        database = connect(*arguments, **options)
        database.execute("PRAGMA max_page_count = 30")
        return database

    monkeypatch.setattr(sqlite3, "connect", with_little_room)
    file = ProjectFile(path)
    for write in (file.write, lambda project: save_project(project, path)):
        with pytest.raises(InputError, match=r"a\.frac: the disk is full"):
            write(demo)
        assert digest(load_project(path)) == digest(small)
    file.close()
    assert [each.name for each in tmp_path.glob("*.frac")] == ["a.frac"]


def test_a_read_only_file_opens_and_says_why_it_cannot_be_written(demo, saved, monkeypatch):
    connect = sqlite3.connect
    monkeypatch.setattr(
        sqlite3, "connect", lambda path, **options: connect(f"{path.as_uri()}?mode=ro", uri=True, **options)
    )
    file = ProjectFile(saved)
    with pytest.raises(InputError, match="read-only"):
        file.write(replace(load_project(saved), wells=()))
    file.close()
    assert digest(load_project(saved)) == digest(demo)
