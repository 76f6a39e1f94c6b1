"""The base of every model class: immutable, and known by the hash of its content."""

from __future__ import annotations

import json
import uuid
import weakref
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
import xxhash

T = TypeVar("T")
_array_digests: dict[int, str] = {}


@dataclass(frozen=True, eq=False)
class Record:
    """A frozen value. Its arrays become read-only; an edit is `dataclasses.replace`.

    Fields hold records, tuples, arrays, JSON scalars and string-keyed mappings of these. Class and field
    names are the project file's format: a new field needs a default, and a renamed one a migration.
    """

    def __post_init__(self) -> None:
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                value.flags.writeable = False

    @cached_property
    def content_digest(self) -> str:
        return digest({field.name: getattr(self, field.name) for field in fields(self)})


def new_id() -> str:
    return uuid.uuid4().hex[:12]


def array_bytes(array: np.ndarray) -> bytes | memoryview:
    """An array's content: raw numbers, or JSON for an object array of strings."""
    if array.dtype == object:
        return json.dumps(array.tolist()).encode()
    return np.ascontiguousarray(array).reshape(-1).view(np.uint8).data


def bytes_digest(content: bytes | memoryview) -> str:
    return xxhash.xxh3_128_hexdigest(content)


def array_digest(array: np.ndarray) -> str:
    """The hash of an array's bytes, computed once if the array is read-only."""
    if array.flags.writeable:
        return bytes_digest(array_bytes(array))
    if id(array) not in _array_digests:
        remember_digest(array, bytes_digest(array_bytes(array)))
    return _array_digests[id(array)]


def remember_digest(array: np.ndarray, known: str) -> None:
    _array_digests[id(array)] = known
    weakref.finalize(array, _array_digests.pop, id(array), None).atexit = False


def digest(value: Any) -> str:
    """A hash that is equal for equal content, of anything that a record may hold."""
    return bytes_digest(json.dumps(value, default=_stand_in, sort_keys=True).encode())


def _stand_in(value: Any) -> Any:
    if isinstance(value, Record):
        return value.content_digest
    if isinstance(value, np.ndarray):
        return array_digest(value)
    return dict(value) if isinstance(value, Mapping) else value.item()


def put(items: tuple[T, ...], item: T, key: Callable[[T], object]) -> tuple[T, ...]:
    """`items` with `item` in the place of the one with the same key, or else at the end."""
    wanted = key(item)
    if any(key(old) == wanted for old in items):
        return tuple(item if key(old) == wanted else old for old in items)
    return (*items, item)


def free_name(name: str, taken: Iterable[str]) -> str:
    """`name`, or `name_2`, `name_3`... if it is taken in any letter case."""
    used = {other.casefold() for other in taken}
    candidate, number = name, 1
    while candidate.casefold() in used:
        number += 1
        candidate = f"{name}_{number}"
    return candidate
