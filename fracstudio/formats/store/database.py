"""The SQLite database of a project: its tables, and what its errors mean to the user.

Everything is kept once, under the hash of its content. `blobs` holds arrays, and `parts` JSON: the project itself,
each well and catalog, and so on. The one row of `manifest` names the part that is the project now, and `versions`
those that it was. A part is only ever in the file together with all that it needs.
"""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import quote

from fracstudio.errors import InputError
from fracstudio.messages import tr
from fracstudio.model.record import bytes_digest

FORMAT_VERSION = 2
APPLICATION_ID = int.from_bytes(b"Frac")
PATIENCE = 2.0
"""Seconds for which a save waits for another program that is using the file. The window tries again later."""
READERS_PATIENCE = 10.0

Shelf = Literal["parts", "blobs"]
"""The tables of content."""

NEW_FILE = f"""
PRAGMA page_size = 16384;
PRAGMA auto_vacuum = FULL;
PRAGMA application_id = {APPLICATION_ID};
"""
TABLES = (
    # Every version of the program reads these three columns, and so can say that a file is too new for it.
    "manifest (version INTEGER NOT NULL, hash TEXT NOT NULL, json TEXT NOT NULL)",
    "blobs (hash TEXT PRIMARY KEY, content BLOB NOT NULL)",
    "parts (hash TEXT PRIMARY KEY, content BLOB NOT NULL)",
    "versions (number INTEGER PRIMARY KEY, opened REAL NOT NULL, version INTEGER NOT NULL, hash TEXT NOT NULL)",
)


class Damaged(InputError):
    """Some of a project cannot be read. `salvage.py` gets the rest."""

    def __init__(self, path: Path) -> None:
        text = tr("{file} is damaged, and was left as it is. The window can open a copy of the rest.", file=path.name)
        super().__init__(text)
        self.path = path

    def __reduce__(self) -> tuple[type[Damaged], tuple[Path]]:
        return Damaged, (self.path,)


class State(NamedTuple):
    """A whole project in a file: its format version, and the hash of its part."""

    version: int
    hash: str


class Part(NamedTuple):
    """JSON, with the hashes of all that it names. So it can be copied, or kept, without being understood."""

    parts: list[str]
    blobs: list[str]
    json: bytes

    @classmethod
    def of(cls, content: bytes) -> Part:
        parts, blobs, json = content.split(b"\n", 2)
        return cls(parts.decode().split(), blobs.decode().split(), json)

    @property
    def content(self) -> bytes:
        return b"\n".join([" ".join(self.parts).encode(), " ".join(self.blobs).encode(), self.json])


def connect(path: Path, mode: Literal["ro", "rw"] = "rw", patience: float = PATIENCE) -> sqlite3.Connection:
    """Never makes a file. "rw" also opens a read-only one, and takes back what a crash has left half written."""
    address = f"file:{quote(os.fsencode(path.resolve()))}?mode={mode}"
    return sqlite3.connect(address, uri=True, timeout=patience, isolation_level=None, check_same_thread=False)


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """A project's database, which no other program can change meanwhile."""
    if not path.is_file():
        raise InputError(
            tr("Cannot open {file}: there is no such file in {folder}.", file=path.name, folder=path.absolute().parent)
        )
    with explained(path), closing(connect(path, patience=READERS_PATIENCE)) as database:
        database.execute("BEGIN")
        if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise InputError(tr("{file} is not a FracStudio project.", file=path.name))
        yield database


@contextmanager
def explained(path: Path, saving: bool = False) -> Iterator[None]:
    """Turn SQLite's errors into the user's."""
    try:
        yield
    except (sqlite3.Error, UnicodeDecodeError) as error:  # SQLite's message may quote damaged bytes
        causes = {
            sqlite3.SQLITE_FULL: tr("the disk is full"),
            sqlite3.SQLITE_READONLY: tr("the file or its folder is read-only"),
            sqlite3.SQLITE_CANTOPEN: tr("the file or its folder is closed to you, or gone"),
            sqlite3.SQLITE_IOERR: tr("the disk is full or cannot be reached"),
            sqlite3.SQLITE_BUSY: tr("another program is using it"),
            sqlite3.SQLITE_TOOBIG: tr("one of its columns is larger than a gigabyte"),
            sqlite3.SQLITE_NOTADB: tr("it is damaged, or not a FracStudio project"),
        }
        cause = causes.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        if cause is None:
            raise Damaged(path) from error
        if saving:
            raise InputError(tr("Cannot save {file}: {cause}.", file=path.name, cause=cause)) from error
        raise InputError(tr("Cannot open {file}: {cause}.", file=path.name, cause=cause)) from error


def current_state(database: sqlite3.Connection, path: Path) -> State:
    match database.execute("SELECT version, hash FROM manifest").fetchall():
        case [(int(version), _)] if version > FORMAT_VERSION:
            raise InputError(tr("{file} was saved by a newer FracStudio. Upgrade to open it.", file=path.name))
        case [(int(version), str(name))] if version > 0:
            return State(version, name)
    raise Damaged(path)


def fetch(database: sqlite3.Connection, path: Path, shelf: Shelf, name: str) -> bytes:
    """The content of this hash, checked against it."""
    with explained(path):
        rows = database.execute(f"SELECT content FROM {shelf} WHERE hash = ?", (name,)).fetchall()
    if not rows or not isinstance(rows[0][0], bytes) or bytes_digest(rows[0][0]) != name:
        raise Damaged(path)
    return rows[0][0]


def hashes(database: sqlite3.Connection, shelf: Shelf) -> set[str]:
    # As one row: each row that is fetched would wait for the interpreter lock again.
    return set(database.execute(f"SELECT ifnull(group_concat(hash, ' '), '') FROM {shelf}").fetchone()[0].split())


def version_1_manifest(database: sqlite3.Connection, path: Path) -> bytes:
    """Version 1 had no parts: its manifest held the whole project."""
    expected, text = database.execute("SELECT hash, CAST(json AS BLOB) FROM manifest").fetchone()
    if not isinstance(text, bytes) or bytes_digest(text) != expected:
        raise Damaged(path)
    return text
