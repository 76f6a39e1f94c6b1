"""Records as the parts and blobs of a project file.

A record is a JSON object of its fields, but for those at their default, with the name of its type under "$". A tuple
is a list. These are the other objects:

    {"$": "array", "blob": HASH, "dtype": "<f8", "shape": [20000]}
    {"$": "message", "text": [PATTERN, PLURAL, VALUES]}
    {"$": "map", "items": [[KEY, VALUE], ...]}
    {"$": "part", "hash": HASH}     a record that is a part of its own; a project also gives its "name"
    {"$": "field", "hash": HASH}    a field that is a part of its own, and is read when it is used
"""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Mapping
from dataclasses import Field, dataclass, field, fields
from typing import Any

import numpy as np

from fracstudio.formats.store import database
from fracstudio.formats.store.database import Part, Shelf
from fracstudio.formats.store.decoding import Node, Read, StoredArray, StoredField, part_of
from fracstudio.formats.stored_types import check, stored_types
from fracstudio.messages import Message, to_json
from fracstudio.model.images import CorePhotos, ImageLog
from fracstudio.model.project import Project
from fracstudio.model.recipe import Recipe, Run
from fracstudio.model.record import DeferredArray, Record, array_bytes, array_digest, bytes_digest
from fracstudio.model.results import SavedModel
from fracstudio.model.subject import Subject
from fracstudio.progress import Progress

OWN_PART = (Subject, SavedModel, Run, Recipe, ImageLog, CorePhotos)
"""An edit leaves most subjects, models and pictures alone, and many results and curves share one run or recipe."""
WITH_FIELDS_APART = (Subject, Run)
"""Each tuple of these is a part of its own, so that opening a project need not decode it."""
BYTES_A_COMMIT = 16 << 20
"""Nothing can be read from the file during a commit, so a large edit is written in several."""


@dataclass
class _Needs:
    """The hashes that a part names, each once and in order."""

    parts: dict[str, None] = field(default_factory=dict)
    blobs: dict[str, None] = field(default_factory=dict)


class Encoder:
    """Adds to a database, which is in a transaction, whatever it lacks of a project. What is needed goes in first."""

    def __init__(self, connection: sqlite3.Connection, progress: Progress, in_steps: bool = False) -> None:
        self._database, self._progress, self._in_steps = connection, progress, in_steps
        self._parts = database.hashes(connection, "parts")
        self._names = {kind: name for name, kind in stored_types().items()}
        self._uncommitted = 0

    def add_project(self, project: Project) -> str:
        for subject in self._progress.over(project.subjects):
            self._add_record(subject)
        needs = _Needs()
        return self._add_json(self._record(project, needs), needs)

    def add_part(self, part: Part) -> str:
        content = part.content
        name = bytes_digest(content)
        if name not in self._parts:
            self._insert("parts", name, content)
            self._parts.add(name)
        return name

    def copy_part(self, name: str, read: Read) -> None:
        """From another file, with all that it needs, and without decoding any of it."""
        if name in self._parts:
            return
        part = Part.of(read("parts", name))
        for needed in part.parts:
            self.copy_part(needed, read)
        for needed in part.blobs:
            if self._lacks_blob(needed):
                self._insert("blobs", needed, read("blobs", needed))
        self.add_part(part)

    def _add_record(self, record: Record) -> str:
        name = part_of.get(record, "")
        if name not in self._parts:
            needs = _Needs()
            name = part_of[record] = self._add_json(self._record(record, needs), needs)
        return name

    def _add_json(self, node: Any, needs: _Needs) -> str:
        text = json.dumps(node, separators=(",", ":"))
        return self.add_part(Part(list(needs.parts), list(needs.blobs), text.encode()))

    def _record(self, record: Record, needs: _Needs) -> Node:
        self._progress.check()
        if type(record) not in self._names:
            raise TypeError(f"A project cannot hold a {type(record).__name__}: no handler has that kind of data")
        check(record)  # or the file would be taken for damaged when it is read
        node: Node = {"$": self._names[type(record)]}
        for each in fields(record):
            value = record.peek(each.name)
            if _is_default(value, each):
                continue
            if isinstance(record, WITH_FIELDS_APART) and isinstance(value, tuple | StoredField):
                node[each.name] = self._field_apart(value, needs)
            else:
                node[each.name] = self._value(value, needs)
        for name in record.REMEMBERED:
            node[name] = self._value(getattr(record, name), needs)
        return node

    def _field_apart(self, value: tuple[Any, ...] | StoredField, needs: _Needs) -> Node:
        if isinstance(value, StoredField):
            name = value.hash
            self.copy_part(name, value.decoder.read)
        else:
            own = _Needs()
            name = self._add_json(self._value(value, own), own)
        needs.parts[name] = None
        return {"$": "field", "hash": name}

    def _value(self, value: Any, needs: _Needs) -> Any:
        match value:
            case Message():
                return {"$": "message", "text": to_json(value)}
            case np.generic():
                return value.item()
            case None | str() | int() | float():
                return value
            case Record() if isinstance(value, OWN_PART):
                name = self._add_record(value)
                needs.parts[name] = None
                # If the part is ever damaged, the user can still be told what was in it.
                known_as = {"name": str(value.name)} if isinstance(value, Subject | SavedModel) else {}
                return {"$": "part", "hash": name, **known_as}
            case Record():
                return self._record(value, needs)
            case np.ndarray() | DeferredArray():
                return self._array(value, needs)
            case Mapping():
                return {"$": "map", "items": [[key, self._value(item, needs)] for key, item in value.items()]}
            case tuple() | list():
                return [self._value(item, needs) for item in value]
        raise TypeError(f"A project cannot hold a {type(value).__name__}")

    def _array(self, array: np.ndarray | DeferredArray, needs: _Needs) -> Node:
        if array.dtype.hasobject and len(array.shape) != 1:
            raise TypeError("A project holds text in columns, not in arrays of several dimensions")
        name = array_digest(array)
        if name not in needs.blobs and self._lacks_blob(name):
            self._insert("blobs", name, _content_of(array))
        needs.blobs[name] = None
        return {"$": "array", "blob": name, "dtype": array.dtype.str, "shape": array.shape}

    def _lacks_blob(self, name: str) -> bool:
        return not self._database.execute("SELECT 1 FROM blobs WHERE hash = ?", (name,)).fetchall()

    def _insert(self, shelf: Shelf, name: str, content: bytes | memoryview) -> None:
        self._progress.check()
        self._database.execute(f"INSERT INTO {shelf} VALUES (?, ?)", (name, content or b""))
        self._uncommitted += len(content)
        if self._in_steps and self._uncommitted > BYTES_A_COMMIT:
            # This changes no project in the file: none names the new content until the last commit.
            self._database.execute("COMMIT")
            self._database.execute("BEGIN IMMEDIATE")
            self._uncommitted = 0


def _content_of(array: np.ndarray | DeferredArray) -> bytes | memoryview:
    if isinstance(array, StoredArray):
        return array.decoder.read("blobs", array.digest)
    return array_bytes(array.load() if isinstance(array, DeferredArray) else array)


def _is_default(value: Any, declared: Field[Any]) -> bool:
    if declared.default_factory is dict:
        return isinstance(value, Mapping) and not value
    return type(value) is type(declared.default) and value == declared.default
