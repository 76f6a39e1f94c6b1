"""The `.frac` file: an SQLite database of one manifest and content-addressed blobs.

Each write is one transaction under a rollback journal (which works on network shares), so the file
always holds a whole project and there is no separate recovery path.
"""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from fracstudio.errors import InputError
from fracstudio.formats.atomic import replacing
from fracstudio.formats.manifest import Encoder, decode
from fracstudio.model.project import Project
from fracstudio.model.record import array_bytes, bytes_digest
from fracstudio.progress import Progress

FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"Frac")
MIGRATIONS: dict[int, Callable[[Any], Any]] = {}
"""By version: turns a parsed manifest of that version into one of the next."""

_SCHEMA = f"""
PRAGMA page_size = 16384;
PRAGMA auto_vacuum = FULL;
PRAGMA application_id = {APPLICATION_ID};
CREATE TABLE manifest (version INTEGER NOT NULL, hash TEXT NOT NULL, json TEXT NOT NULL);
CREATE TABLE blobs (hash TEXT PRIMARY KEY, content BLOB NOT NULL);
"""


def load_project(path: str | Path, progress: Progress | None = None) -> Project:
    """Read a project, checking every part against its hash."""
    path, progress = Path(path), progress or Progress()
    with _connect(path, "open") as database:
        database.execute("BEGIN")
        if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise InputError(f"{path.name} is not a FracStudio project.")
        try:
            return _read(database, path, progress)
        except InputError:
            raise
        except (KeyError, TypeError, ValueError) as error:
            raise InputError(f"{path.name} is damaged and was left as it is. Restore a copy.") from error


def save_project(project: Project, path: str | Path, progress: Progress | None = None) -> None:
    """Write a project to a new file, which replaces any old one only once it is whole."""
    path = Path(path)
    with replacing(path) as draft:
        with _connect(draft, "save", path) as database:
            database.executescript(_SCHEMA)
            _write(database, project, Encoder(), progress or Progress())
        # A journal left by a crash belongs to the old file, and would be rolled into the new one.
        Path(f"{path}-journal").unlink(missing_ok=True)


def update_project(project: Project, path: Path, encoder: Encoder) -> None:
    """Make an existing file hold `project`, writing only the arrays that it lacks."""
    with _connect(path, "save") as database:
        _write(database, project, encoder, Progress())


@contextmanager
def _connect(path: Path, action: str, known_as: Path | None = None) -> Iterator[sqlite3.Connection]:
    name = (known_as or path).name
    if not path.is_file():
        raise InputError(f"Cannot {action} {name}: there is no such file in {path.parent}.")
    try:
        with closing(sqlite3.connect(path, timeout=30, isolation_level=None)) as database:
            yield database
    except sqlite3.Error as error:
        causes = {
            sqlite3.SQLITE_FULL: "the disk is full",
            sqlite3.SQLITE_READONLY: "the file or its folder is read-only",
            sqlite3.SQLITE_CANTOPEN: "the file or its folder is read-only or gone",
            sqlite3.SQLITE_IOERR: "the disk is full or cannot be reached",
            sqlite3.SQLITE_BUSY: "another program is using it",
        }
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        cause = causes.get(code, "it is damaged, or not a FracStudio project")
        raise InputError(f"Cannot {action} {name}: {cause}.") from error


def _read(database: sqlite3.Connection, path: Path, progress: Progress) -> Project:
    version, expected, text = database.execute("SELECT version, hash, json FROM manifest").fetchone()
    if version > FORMAT_VERSION:
        raise InputError(f"{path.name} was saved by a newer FracStudio. Upgrade to open it.")
    manifest = json.loads(_checked(text.encode(), expected))
    for old in range(version, FORMAT_VERSION):
        manifest = MIGRATIONS[old](manifest)
    size, done = path.stat().st_size, 0

    def blob(name: str) -> bytes:
        nonlocal done
        (content,) = database.execute("SELECT content FROM blobs WHERE hash = ?", (name,)).fetchone()
        done += len(content)
        progress.report(min(done / size, 1))
        return _checked(content, name)

    return decode(manifest, blob)


def _checked(content: bytes, expected: str) -> bytes:
    if bytes_digest(content) != expected:
        raise ValueError("content does not match its hash")
    return content


def _write(database: sqlite3.Connection, project: Project, encoder: Encoder, progress: Progress) -> None:
    text, arrays = encoder.encode(project)
    database.execute("BEGIN IMMEDIATE")
    # One row, not one a blob: each row fetched would wait for the interpreter lock again.
    stored = set(database.execute("SELECT ifnull(group_concat(hash, ' '), '') FROM blobs").fetchone()[0].split())
    for name in progress.over([name for name in arrays if name not in stored]):
        database.execute("INSERT INTO blobs VALUES (?, ?)", (name, array_bytes(arrays[name])))
    database.executemany("DELETE FROM blobs WHERE hash = ?", [(name,) for name in stored - arrays.keys()])
    database.execute("DELETE FROM manifest")
    database.execute("INSERT INTO manifest VALUES (?, ?, ?)", (FORMAT_VERSION, bytes_digest(text.encode()), text))
    database.execute("COMMIT")
