"""Cutting a picture into tiles at several scales, as its rows come in, so that it is never in memory whole."""

from __future__ import annotations

import pickle
import tempfile
import threading
import weakref
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import IO, Any

import numpy as np

from fracstudio.home import home
from fracstudio.model.images import TILE_ROWS, Pack, Raster
from fracstudio.model.record import DeferredArray, bytes_digest

PACK_BYTES = 2 << 20
COARSEST_ROWS = 16
"""Levels are added until one has no more rows than this."""
THUMBNAIL_ROWS = 128
"""Levels with no more rows share a pack of their own, so that a view of the whole well reads little."""
WIDE = 256
"""A level with fewer columns passes them all on to the next, because a track is as wide at every scale."""

Encode = Callable[[np.ndarray], bytes]
Halve = Callable[[np.ndarray, bool], np.ndarray]
"""Gives half as many rows, rounded up, and if asked half as many columns."""
_Tile = tuple[int, int, bytes]


def raster_of(strips: Iterable[np.ndarray], rows: int, encode: Encode, halve: Halve) -> Raster:
    """From strips of `TILE_ROWS` rows, top first. The last has what is left of the `rows`."""
    heights = [rows]
    while heights[-1] > COARSEST_ROWS:
        heights.append((heights[-1] + 1) // 2)
    waiting: list[list[np.ndarray]] = [[] for _ in heights]
    counts, columns = [0] * len(heights), 0
    packs: list[Pack] = []
    large: list[_Tile] = []
    small: list[_Tile] = []
    for strip in strips:
        columns = strip.shape[1]
        for level, height in enumerate(heights):
            waiting[level].append(strip)
            if sum(map(len, waiting[level])) < min(TILE_ROWS, height - counts[level] * TILE_ROWS):
                break
            tile, waiting[level] = np.concatenate(waiting[level]), []
            (small if height <= THUMBNAIL_ROWS else large).append((level, counts[level], encode(tile)))
            counts[level] += 1
            strip = halve(tile, tile.shape[1] >= WIDE)
        if sum(len(content) for _, _, content in large) >= PACK_BYTES:
            packs.append(_packed(large))
            large = []
    return Raster(rows, columns, (*packs, *(_packed(tiles) for tiles in (large, small) if tiles)))


class Sender(pickle.Pickler):
    """For another process. Packs go into a file of their own, since a pickle would hold them all in memory."""

    def __init__(self, file: IO[bytes], packs: IO[bytes]) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self._packs = packs

    def persistent_id(self, value: object) -> object:
        if not isinstance(value, Pack):
            return None
        return self._packs.tell(), self._packs.write(value.content.tobytes()), value.tiles


class Receiver(pickle.Unpickler):
    """Reads what a `Sender` wrote."""

    def __init__(self, file: IO[bytes], packs: IO[bytes]) -> None:
        super().__init__(file)
        self._packs = packs

    def persistent_load(self, place: Any) -> Pack:
        start, length, tiles = place
        self._packs.seek(start)
        return _pack(self._packs.read(length), tiles)


def _packed(tiles: list[_Tile]) -> Pack:
    places, start = [], 0
    for level, number, content in tiles:
        places.append((level, number, start, start + len(content)))
        start += len(content)
    return _pack(b"".join(content for _, _, content in tiles), tuple(places))


def _pack(content: bytes, places: tuple[tuple[int, int, int, int], ...]) -> Pack:
    held: np.ndarray | DeferredArray = np.frombuffer(content, np.uint8)
    if len(content) > PACK_BYTES // 16:
        with suppress(OSError):  # with no room on the disk, it stays in memory
            held = _OnDisk(content)
    return Pack.restored({"content": held, "tiles": places})


class _Scratch:
    """A nameless file for the tiles imported since the program started. It goes when the last of them does."""

    _current: Callable[[], _Scratch | None] = staticmethod(lambda: None)

    def __init__(self) -> None:
        # The system's temporary folder may be in memory.
        self.file: IO[bytes] = tempfile.TemporaryFile(dir=home())  # noqa: SIM115
        self.guard = threading.Lock()
        weakref.finalize(self, self.file.close).atexit = False

    @classmethod
    def shared(cls) -> _Scratch:
        scratch = cls._current() or cls()
        cls._current = weakref.ref(scratch)
        return scratch


class _OnDisk(DeferredArray):
    def __init__(self, content: bytes) -> None:
        self.digest, self.dtype, self.shape = bytes_digest(content), np.dtype(np.uint8), (len(content),)
        self._scratch = scratch = _Scratch.shared()
        with scratch.guard:
            self._start = scratch.file.seek(0, 2)
            scratch.file.write(content)
            scratch.file.flush()

    def load(self) -> np.ndarray:
        with self._scratch.guard:
            self._scratch.file.seek(self._start)
            return np.frombuffer(self._scratch.file.read(self.shape[0]), np.uint8)
