"""Blanks that stand for the value above them, as a spreadsheet's merged cells leave when they are saved."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from fracstudio.formats import limits
from fracstudio.formats.well_names import name_key
from fracstudio.messages import trn
from fracstudio.model.table import Column


def filled_down(column: Column) -> Column:
    """Each blank takes the value above it. Those above the first value stay blank."""
    above = np.maximum.accumulate(np.where(column.present, np.arange(len(column.values)), 0))
    return replace(column, values=column.values[above])


def unmerged(column: Column) -> Column:
    """Filled down, unless a value is written on two rows running: a blank in such a column means that there is none."""
    repeats = column.present[1:] & (column.values[1:] == column.values[:-1])
    return column if repeats.any() else filled_down(column)


def well_of_each_row(column: Column, keep: np.ndarray, notes: list[str]) -> np.ndarray:
    """Each well's name in its first spelling; "" above the first name. The note counts the rows to `keep`."""
    filled = filled_down(column)
    if blank := int((keep & filled.present & ~column.present).sum()):
        notes.append(
            trn(
                "Gave {count:,} row with no well name to the well named above.",
                "Gave {count:,} rows with no well name to the well named above.",
                blank,
            )
        )
    names = filled.as_text()
    distinct = dict.fromkeys(names[keep].tolist())
    limits.WELLS.check(len(distinct))
    spellings: dict[tuple[str, ...], str] = {}
    usual = {name: spellings.setdefault(name_key(name), name) for name in distinct}
    return names if len(spellings) == len(usual) else np.array([usual.get(name, name) for name in names], object)
