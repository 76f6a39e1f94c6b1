"""Rows of plain decimals, such as "-999.25", parsed a whole block at a time.

This is most of the work of reading a LAS file. It takes about half the time of `np.loadtxt` and gives the same
bits: up to 15 digits are an exact integer, and one division by an exact power of ten is rounded correctly.
"""

from __future__ import annotations

import numpy as np

WINDOW = 16
"""The most characters in a number, its sign apart."""
_POWERS = 10.0 ** np.arange(WINDOW + 1)
_LAST = np.where(np.arange(WINDOW) >= WINDOW - np.arange(WINDOW + 1)[:, None], 255, 0).astype(np.uint8)
"""Row n keeps a window's last n characters."""


def parse_decimals(text: bytes, width: int) -> np.ndarray | None:
    """(lines, width) values from lines that each hold `width` decimals between spaces; None for any other text."""
    chars = np.frombuffer(b" " * WINDOW + text, np.uint8)
    blank = chars <= ord(" ")
    edges = np.flatnonzero(blank[1:] != blank[:-1]) + 1
    starts, ends, breaks = edges[::2], edges[1::2], np.flatnonzero(chars == ord("\n"))
    if len(ends) != len(breaks) * width or not len(ends):
        return None
    if (ends[width - 1 :: width] > breaks).any() or (starts[width::width] < breaks[:-1]).any():
        return None
    digits = chars - np.uint8(ord("0"))
    is_digit = digits < 10
    points, negative = np.flatnonzero(chars == ord(".")), chars[starts] == ord("-")
    if np.count_nonzero(is_digit | blank) + len(points) + np.count_nonzero(negative) != len(chars):
        return None
    starts = starts + negative
    owners = slice(None) if len(points) == len(ends) else np.searchsorted(ends, points)
    lengths, places, pointed = ends - starts, np.zeros(len(ends), int), np.zeros(len(ends), bool)
    places[owners], pointed[owners] = ends[owners] - points - 1, True
    if np.count_nonzero(pointed) != len(points) or ((places < 0) | (places >= lengths) | (lengths <= pointed)).any():
        return None
    if lengths.max() > WINDOW or (spread := _integers(digits * is_digit, ends, lengths)).max() >= 2.0**53:
        return None
    # The point was read as a zero, which made the whole part ten times too large.
    scale = _POWERS.take(places)
    values = (spread - np.floor(spread / (10 * scale)) * (9 * scale) * pointed) / scale
    return (values * (1 - 2 * negative.view(np.int8))).reshape(-1, width)


def _integers(digits: np.ndarray, ends: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The number that the `lengths` digits before each of `ends` spell, by adding up neighbours in pairs."""
    windows = np.ndarray(len(digits) - WINDOW + 1, f"V{WINDOW}", digits, strides=1)
    cells = windows[ends - WINDOW].view(np.uint8) & _LAST.take(lengths, axis=0).ravel()
    for size, factor in ((2, 10), (4, 100), (8, 10_000)):
        cells, half = cells.view(f"<u{size}"), 4 * size
        cells *= (factor << half) + 1
        cells >>= half
    eights = cells.view("<i8").astype(float)
    return eights[::2] * 1e8 + eights[1::2]
