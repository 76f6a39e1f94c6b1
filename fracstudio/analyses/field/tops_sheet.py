"""The tops of all wells as one table: a row for each well, and a column for each top."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

import numpy as np

from fracstudio.analyses.field.sheets import Typed, WellSheet, converted, is_number, is_same, named_by, unit_of
from fracstudio.errors import InputError
from fracstudio.formats import headings
from fracstudio.messages import shortened, tr
from fracstudio.model.table import Column, Table
from fracstudio.model.well import Well
from fracstudio.model.zones import Top, same_form
from fracstudio.progress import Progress

AGAIN = "\t"
"""Ends a column's name once for each time that a fault has repeated its top."""


class TopsSheet(WellSheet):
    def __init__(self, wells: Sequence[Well], unit: str, progress: Progress, new: Sequence[str] = ()) -> None:
        """`new` are the names of tops that get a column though no well has them yet."""
        super().__init__(wells, unit)
        held = [_by_column(well) for well in progress.over(wells)]
        self.titles = {same_form(name): name for name in new}
        self.titles |= {key: top.name for tops in reversed(held) for key, top in tops.items()}
        depths = {key: np.full(len(wells), np.nan) for key in self.titles}
        for row, (well, tops) in enumerate(zip(wells, held, strict=True)):
            for key, top in tops.items():
                depths[key][row] = converted(top.depth, well.depth_unit, unit)
        keys = _from_the_top(held, depths)
        self.keys = {self._heading(key): key for key in keys}
        columns = (Column(name, depths[key], unit) for name, key in self.keys.items())
        self.table = Table((self.names, *columns), title=tr("Tops"))

    def column_headed(self, heading: str) -> str:
        """A top that no well has yet is added."""
        return " ".join((headings.split_unit(heading)[0] if unit_of(heading) else heading).split())

    def by_name(self, head: list[str], body: list[list[str]], rows: list[int], column: int) -> list[Typed]:
        """Besides a table like this one, a list will do, with a well, a top and a depth in each row."""
        if not any(line and line[0] and not is_number(line[0]) for line in body) and len(set(rows)) == len(rows):
            return super().by_name(head, body, rows, column)
        depths = [at for at, each in enumerate(head) if at and named_by(each, {"depth": "depth", "top": "depth"})]
        measured = [
            at for at in depths or [1] if not (head[at:] and headings.is_vertical(Column(head[at], np.empty(0))))
        ]
        if not measured or any(len(line) <= measured[0] or not line[0] for line in body):
            raise InputError(tr("Each pasted row needs a well, a top and its measured depth."))
        at, seen, cells = measured[0], Counter[tuple[int, str]](), []
        for row, line in zip(rows, body, strict=True):
            again = seen[row, same_form(line[0])]
            seen[row, same_form(line[0])] += 1
            cells.append(Typed(row, line[0] + AGAIN * again, line[at], unit_of(head[at]) if head[at:] else ""))
        return cells

    def edited_well(self, well: Well, cells: Sequence[Typed]) -> Well:
        before = _by_column(well)
        tops = dict(before)
        for cell in cells:
            key = self.keys.get(cell.column) or same_form(cell.column) + AGAIN * cell.column.count(AGAIN)
            depth, old = self.length_in(cell, well.depth_unit), tops.get(key)
            if depth is None:
                tops.pop(key, None)
            elif depth < 0:
                raise InputError(tr("{text} is no measured depth: it is below 0.", text=shortened(cell.text)))
            elif old is None:
                tops[key] = Top(self.titles.get(key, " ".join(cell.column.split())), depth, edited=True)
            elif not is_same(depth, old.depth):
                tops[key] = Top(old.name, depth, old.source, edited=True)
        if tops == before:
            return well
        well = replace(well, tops=tuple(sorted(tops.values(), key=lambda top: top.depth)))
        return well.noting("deleted tops") if before.keys() - tops.keys() else well

    def _heading(self, key: str) -> str:
        """Never that of the wells' names, or of another top."""
        times = key.count(AGAIN) + 1 + (key.rstrip(AGAIN) == same_form(self.names.name))
        return f"{self.titles[key]} #{times}" if times > 1 else self.titles[key]


def _by_column(well: Well) -> dict[str, Top]:
    tops: dict[str, Top] = {}
    for top in sorted(well.tops, key=lambda top: top.depth):
        key = same_form(top.name)
        while key in tops:
            key += AGAIN
        tops[key] = top
    return tops


def _from_the_top(held: Sequence[dict[str, Top]], depths: dict[str, np.ndarray]) -> list[str]:
    """In the order in which the wells meet them, and by their usual depth where no well tells."""
    usual = {key: np.nanmedian(each) if np.isfinite(each).any() else np.inf for key, each in depths.items()}
    sorter = _sorter(usual, Counter(pair for tops in held for pair in pairwise(tops)))
    ordered, ready = list[str](), list[str]()
    while sorter.is_active():
        ready = sorted([*ready, *sorter.get_ready()], key=lambda key: (usual[key], key))
        ordered.append(ready.pop(0))
        sorter.done(ordered[-1])
    return ordered


def _sorter(keys: Collection[str], successions: Counter[tuple[str, str]]) -> TopologicalSorter[str]:
    """Where wells contradict each other, the succession that the fewest have is given up."""
    while True:
        sorter = TopologicalSorter[str](dict.fromkeys(keys, ()))
        for upper, lower in successions:
            sorter.add(lower, upper)
        try:
            sorter.prepare()
        except CycleError as error:
            del successions[min(pairwise(error.args[1]), key=successions.__getitem__)]
        else:
            return sorter
