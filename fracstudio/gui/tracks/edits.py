"""Changes to a layout. Tracks are known by their place, and entries by their key."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from fracstudio.model.layout import Entry, EntryKey, Layout, Track

LEAST_WIDTH = 0.15


def changed(layout: Layout, place: int, **fields: Any) -> Layout:
    return (*layout[:place], replace(layout[place], **fields), *layout[place + 1 :])


def inserted(layout: Layout, place: int, track: Track) -> Layout:
    return (*layout[:place], track, *layout[place:])


def removed(layout: Layout, place: int) -> Layout:
    return (*layout[:place], *layout[place + 1 :])


def moved(layout: Layout, place: int, edge: int) -> Layout:
    """With a track put at one of the edges between tracks."""
    return inserted(removed(layout, place), edge - (edge > place), layout[place])


def resized(layout: Layout, left: int, right: int | None, gain: float) -> Layout:
    """With one track wider, at the cost of another."""
    gain = max(gain, LEAST_WIDTH - layout[left].width)
    if right is not None:
        gain = min(gain, layout[right].width - LEAST_WIDTH)
        layout = changed(layout, right, width=layout[right].width - gain)
    return changed(layout, left, width=layout[left].width + gain)


def with_entries(layout: Layout, place: int, entries: Iterable[Entry]) -> Layout:
    """Each entry takes the place of the one with its key on the track, or else goes on top."""
    by_key = {entry.key: entry for entry in (*layout[place].entries, *entries)}
    return changed(layout, place, entries=tuple(by_key.values()))


def without_entry(layout: Layout, place: int, key: EntryKey) -> Layout:
    """A track goes with its last entry."""
    kept = tuple(entry for entry in layout[place].entries if entry.key != key)
    return changed(layout, place, entries=kept) if kept else removed(layout, place)
