"""What every format gives, a sheet of named columns, and what sheets become."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from fracstudio.formats.well_header import Fact
from fracstudio.messages import joined, tr
from fracstudio.model.catalog import Catalog, Stage
from fracstudio.model.images import ImageLog
from fracstudio.model.lithology import rock_title
from fracstudio.model.mechanisms import Mechanisms
from fracstudio.model.pumping import Pumping
from fracstudio.model.results import SavedModel
from fracstudio.model.table import Column, Table
from fracstudio.model.well import Well

RowsNote = Callable[[int, int], str]
"""Makes the note on some rows from their count and the line of the first."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Sheet:
    """One table of a file, in the file's order, before it is known what its columns mean."""

    table: Table
    lines: np.ndarray
    """Each row's line in the file, from 1."""
    name: str = ""
    well: str = ""
    aliases: tuple[str, ...] = ()
    facts: Sequence[Fact] = ()
    """The lines of the header, or the title rows."""
    written_names: Mapping[str, str] = field(default_factory=dict)
    """A table's headings by their columns' names, which are numbered where a heading is repeated."""
    null: float | None = None
    """The value that the header declares as missing."""
    depth_unit: str = ""
    map_unit: str = ""
    """The units that the header gives for depths, and for east and north."""
    from_sea_level: bool = False
    """Whether the format counts depths from there."""
    commas: bool = False
    """Whether commas in numbers were read, as decimal marks or between thousands."""
    kind: str = ""
    roles: Mapping[str, str] = field(default_factory=dict)
    """With `kind`, what the format itself settles."""
    unusable: tuple[tuple[np.ndarray, RowsNote], ...] = ()
    """Masks of the rows that are known to be unusable, each with the reason."""
    notes: tuple[str, ...] = ()
    images: tuple[ImageLog, ...] = ()
    """Those that the format holds as arrays, with their depths in the unit of the index."""
    hidden: bool = False
    """A workbook's hidden sheet is read only if it is asked for by name."""


@dataclass(frozen=True)
class CodeMeaning:
    """What a lithology code that has more than one usual meaning stands for in a file."""

    code: str
    meaning: str
    usual_meanings: tuple[str, ...]
    beside: tuple[str, ...]
    """The labels of the descriptions that use it."""
    chosen: bool = False
    from_project: bool = False

    @property
    def note(self) -> str:
        if self.chosen:
            return tr("The code {code} is read as {rock}.", code=self.code, rock=rock_title(self.meaning))
        if self.from_project:
            return tr(
                "The code {code} is taken as {rock}, as in the earlier files.",
                code=self.code,
                rock=rock_title(self.meaning),
            )
        return tr(
            "The code {code} has more than one usual meaning ({rocks}): taken as {rock}, by the codes beside it.",
            code=self.code,
            rocks=joined(map(rock_title, self.usual_meanings), ", "),
            rock=rock_title(self.meaning),
        )


@dataclass(frozen=True, eq=False)
class MechanismList:
    """Mechanisms that have yet to join a catalog. Their `rows` are rows of the names, times and magnitudes."""

    mechanisms: Mechanisms
    names: Column | None
    time: np.ndarray | None
    magnitude: np.ndarray | None
    catalog_id: str = ""
    """Where the list gives places too, the catalog that it makes by itself."""


@dataclass(frozen=True)
class Imported:
    """What was read. A core, layer, top or survey table gives wells with no curves."""

    wells: tuple[Well, ...] = ()
    catalogs: tuple[Catalog, ...] = ()
    stages: tuple[Stage, ...] = ()
    notes: tuple[str, ...] = ()
    """What was dropped, reordered or assumed."""
    codes: tuple[CodeMeaning, ...] = ()
    models: tuple[SavedModel, ...] = ()
    mechanisms: tuple[MechanismList, ...] = ()
    pumping: tuple[Pumping, ...] = ()
    source: str = ""
    """The file's name."""


class Sieve:
    """Sets rows aside, and counts them by reason."""

    def __init__(self, sheet: Sheet) -> None:
        self.keep = np.ones(len(sheet.lines), bool)
        self.notes: list[str] = []
        self._lines = sheet.lines
        for mask, reason in sheet.unusable:
            self.set_aside(mask, reason)

    def set_aside(self, mask: np.ndarray, reason: RowsNote) -> None:
        rows = np.flatnonzero(mask & self.keep)
        if len(rows):
            self.notes.append(reason(len(rows), int(self._lines[rows[0]])))
            self.keep[rows] = False
