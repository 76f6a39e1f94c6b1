import sqlite3
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from fracstudio.errors import InputError
from fracstudio.formats.project_file import ProjectFile
from fracstudio.formats.store import load_project, save_project
from fracstudio.model.project import Project
from fracstudio.model.record import digest
from tests.formats.store.project_files import field_of_wells, renamed


def test_no_one_else_can_write_until_the_first_opener_has_closed(demo, saved):
    first, second = ProjectFile(saved), ProjectFile(saved)
    for write in (second.write, lambda project: save_project(project, saved)):
        with pytest.raises(InputError, match="open in another window"):
            write(Project())
    assert digest(load_project(saved)) == digest(demo)
    first.close()
    second.write(Project())
    second.close()
    assert load_project(saved).is_empty


@pytest.mark.parametrize("other", ["project", "text"])
def test_an_edit_is_not_written_over_another_file_of_the_same_name(demo, saved, tmp_path, other):
    file = ProjectFile(saved)
    save_project(field_of_wells(1), elsewhere := tmp_path / "other.frac")
    content = elsewhere.read_bytes() if other == "project" else b"notes" * 1000
    saved.write_bytes(content)
    with pytest.raises(InputError, match="changed or replaced"):
        file.write(renamed(demo, "new"))
    file.close()
    assert saved.read_bytes() == content


def test_a_crash_journal_is_not_lost_to_a_save_that_fails(demo, saved, monkeypatch):
    crash = """if True:
        import os, sqlite3, sys
        database = sqlite3.connect(sys.argv[1], isolation_level=None)
        database.executescript("PRAGMA cache_size = 1; BEGIN; DELETE FROM parts; UPDATE blobs SET content = x'00';")
        os._exit(0)
    """
    subprocess.run([sys.executable, "-c", crash, saved], check=True)
    assert Path(f"{saved}-journal").exists()

    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(InputError, match="Permission denied"):
        save_project(Project(), saved)
    assert digest(load_project(saved)) == digest(demo)


def test_a_full_disk_says_so_and_keeps_the_last_edit(demo, tmp_path, monkeypatch):
    save_project(small := Project(demo.wells[:1]), path := tmp_path / "a.frac")
    connect = sqlite3.connect

    def with_little_room(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.execute("PRAGMA max_page_count = 30")
        return connection

    monkeypatch.setattr(sqlite3, "connect", with_little_room)
    file = ProjectFile(path)
    for write in (file.write, file.create):
        with pytest.raises(InputError, match=r"a\.frac: the disk is full"):
            write(demo)
        assert digest(load_project(path)) == digest(small)
    file.close()
    assert list(tmp_path.iterdir()) == [path]


def test_a_read_only_file_opens_and_says_why_it_cannot_be_written(demo, saved, monkeypatch):
    connect = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda file, **options: connect(file.replace("=rw", "=ro"), **options))
    file = ProjectFile(saved)
    with pytest.raises(InputError, match="read-only"):
        file.write(replace(load_project(saved), wells=()))
    file.close()
    assert digest(load_project(saved)) == digest(demo)
