"""Reading any file: its format gives sheets, and each sheet becomes wells, a catalog or stages."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from fracstudio.errors import InputError
from fracstudio.file_names import readable
from fracstudio.formats.images.photos import Photo
from fracstudio.formats.interpret.composites import side_by_side
from fracstudio.formats.interpret.joining import join
from fracstudio.formats.interpret.meaning import Meaning, Names
from fracstudio.formats.interpret.rock_codes import code_meanings
from fracstudio.formats.interpret.table_kinds import TABLE_KINDS
from fracstudio.formats.interpret.understanding import understand
from fracstudio.formats.options import Question, ReadOptions, cause_of, check_choice
from fracstudio.formats.parsers.registry import load
from fracstudio.formats.sheet import Imported, Sheet
from fracstudio.formats.text_encoding import Encoding
from fracstudio.formats.well_names import name_key, well_in_title
from fracstudio.messages import about, joined, listed, tr, trn
from fracstudio.model.catalog import Catalog
from fracstudio.model.well import Well
from fracstudio.progress import Progress

__all__ = ["Imported", "ReadOptions", "Reading", "examine", "read", "read_events", "read_logs"]

_NO_WELL = r"(?i)(sheet|tabelle|feuil|工作表|run|pass|part|core)[ _]?\d+"
"""The names of sheets that name no well."""


@dataclass(frozen=True)
class Reading:
    """All that became known of a file, whether or not it could be read."""

    path: Path
    options: ReadOptions
    encoding: Encoding = Encoding()  # noqa: RUF009
    sheets: tuple[str, ...] = ()
    """The names of its tables."""
    meanings: tuple[Meaning, ...] = ()
    """The tables that were read, or else those that were tried."""
    imported: Imported = Imported()  # noqa: RUF009
    problem: InputError | None = None
    photos: tuple[Photo, ...] = ()
    """Photographs are read together. `path` is then the first of them, and they go by a `title`."""
    title: str = ""

    @property
    def name(self) -> str:
        """The file's name, as text that can be shown and stored."""
        return self.title or readable(self.path.name or str(self.path))

    @property
    def stem(self) -> str:
        return readable(self.path.stem)

    def refusal(self) -> InputError:
        """Its problem, with the file's name."""
        cause = self.problem.message if self.problem else ""
        return InputError(tr("Cannot read {file}. {cause}", file=self.name, cause=cause))


def read_logs(path: str | Path, **corrections: Any) -> list[Well]:
    """Read the wells of one file.

    Parameters
    ----------
    path : path
        LAS, DLIS, LIS, a text table or a workbook.
    **corrections
        Answers to the import's questions, such as ``encoding="gb18030"`` or ``depth_unit="ft"``.

    Returns
    -------
    list of Well

    Examples
    --------
    >>> (well,) = fs.read_logs("SYN-1.las")
    >>> list(well.to_frame())[:3]
    ['GR', 'SP', 'CAL']
    """
    reading = examine(path, ReadOptions(**corrections))
    kinds = {meaning.kind for meaning in reading.meanings if "depth" in meaning.roles or meaning.kind}
    if not reading.options.kind and kinds and kinds <= {"core", "pumping", "picks", ""}:
        reading = examine(path, replace(reading.options, kind="logs"))
    if not (wells := _imported(reading).wells):
        kind = reading.meanings[0].table_kind.title
        raise InputError(tr("{file} holds no logs. It is a table of the kind '{kind}'.", file=reading.name, kind=kind))
    return list(wells)


def read_events(path: str | Path, **corrections: Any) -> Catalog:
    """Read the event catalog of one file.

    Parameters
    ----------
    path : path
        A text table, a workbook, QuakeML, SeisComP XML, or a file of hypoDD, GrowClust, NonLinLoc or ZMAP.
    **corrections
        Answers to the import's questions, such as ``z_positive="down"`` or ``date_order="dmy"``.

    Returns
    -------
    Catalog

    Examples
    --------
    >>> list(fs.read_events("events.csv").to_frame())[:4]
    ['x', 'y', 'z', 'time']
    """
    reading = examine(path, ReadOptions(**{"kind": "events", **corrections}))
    catalogs = _imported(reading).catalogs
    if len(catalogs) != 1:
        names = listed(meaning.sheet.name for meaning in reading.meanings)
        raise InputError(
            trn(
                "{file} holds {count:,} catalog ({names}). Give {flag}.",
                "{file} holds {count:,} catalogs ({names}). Give {flag}.",
                len(catalogs),
                file=reading.name,
                names=names,
                flag="--sheet NAME",
            )
        )
    return catalogs[0]


def read(path: str | Path, options: ReadOptions | None = None, progress: Progress | None = None) -> Imported:
    """Whatever a file holds. Raises `InputError` with the file's name and the cause."""
    return _imported(examine(path, options, progress))


def _imported(reading: Reading) -> Imported:
    if reading.problem:
        raise reading.refusal() from reading.problem
    return reading.imported


def examine(path: str | Path, options: ReadOptions | None = None, progress: Progress | None = None) -> Reading:
    """Like `read`, but what is wrong with the file comes back as the reading's `problem`."""
    reading, progress = Reading(Path(path), options or ReadOptions()), progress or Progress()
    check_choice("kind", reading.options.kind, TABLE_KINDS)
    try:
        sheets, encoding = load(reading.path, reading.options, progress.part(0, 0.9))
        reading = replace(reading, encoding=encoding, sheets=tuple(sheet.name for sheet in sheets))
        return _interpret(reading, sheets)
    except OSError as error:
        return replace(reading, problem=InputError(tr("{cause}.", cause=error.strerror or error)))
    except InputError as error:
        return replace(reading, problem=error.with_traceback(None))


def _interpret(reading: Reading, sheets: list[Sheet]) -> Reading:
    """Sheets that cannot be read are left out and named, so long as one can."""
    options = reading.options
    if options.sheet:
        sheets = [sheet for sheet in sheets if sheet.name.casefold() == options.sheet.casefold()]
        if not sheets:
            names = listed(reading.sheets) or tr("none")
            raise InputError(tr("It has no sheet {sheet}. Its sheets are: {names}.", sheet=options.sheet, names=names))
    hidden = [] if all(sheet.hidden for sheet in sheets) else [sheet for sheet in sheets if sheet.hidden]
    sheets = [sheet for sheet in sheets if sheet not in hidden]
    failures = [(sheet.name, InputError(joined(sheet.notes))) for sheet in sheets if not sheet.table.columns]
    meanings = _meanings([part for s in sheets if s.table.columns for part in side_by_side(s)], options, reading.stem)
    kinds = Counter(meaning.kind for meaning in meanings)
    built: list[tuple[Meaning, Imported]] = []
    for meaning in meanings:
        try:
            naming = _names(reading, meaning.sheet, alone=kinds[meaning.kind] == 1)
            built.append((meaning, meaning.table_kind.build(meaning, options, naming)))
        except InputError as error:
            if meaning.kind and isinstance(error, Question) and error.readings:
                return replace(reading, meanings=(meaning,), problem=error)
            failures.insert(0 if meaning.kind else len(failures), (meaning.sheet.name, error))
    if not built:
        return replace(reading, meanings=tuple(meanings), problem=failures[0][1])
    left_out = [tr("Left out {name}. {cause}", name=name, cause=cause_of(error)) for name, error in failures]
    left_out += [tr("Left out {name}. It is a hidden sheet.", name=sheet.name) for sheet in hidden]
    imported = _together(built, (*reading.encoding.notes, *left_out))
    imported = replace(imported, codes=code_meanings(imported.wells, options.codes))
    return replace(
        reading, meanings=tuple(meaning for meaning, _ in built), imported=replace(imported, source=reading.name)
    )


def _together(built: list[tuple[Meaning, Imported]], file_notes: tuple[str, ...]) -> Imported:
    """What a file's sheets gave, with the parts of each well joined."""
    notes, wells = list(file_notes), dict[tuple[str, ...], Well]()
    for meaning, part in built:
        name = meaning.sheet.name
        notes += [about(name, note) for note in part.notes] if name and len(built) > 1 else part.notes
        for well in part.wells:
            key = name_key(well.name)
            wells[key] = join(wells[key], well) if key in wells else replace(well, notes=(*file_notes, *well.notes))
    catalogs = tuple(replace(each, notes=(*file_notes, *each.notes)) for _, part in built for each in part.catalogs)
    stages = tuple(stage for _, part in built for stage in part.stages)
    pumping = tuple(record for _, part in built for record in part.pumping)
    mechanisms = tuple(each for _, part in built for each in part.mechanisms)
    return Imported(
        tuple(wells.values()), catalogs, stages, tuple(dict.fromkeys(notes)), mechanisms=mechanisms, pumping=pumping
    )


def _meanings(sheets: list[Sheet], options: ReadOptions, title: str) -> list[Meaning]:
    """Of several sheets, a chosen kind picks those that are of it; if none is, it is forced on all."""
    if options.kind and len(sheets) > 1:
        unforced = replace(options, kind="")
        sheets = [s for s in sheets if understand(s, unforced, f"{title} {s.name}").kind == options.kind] or sheets
    return [understand(sheet, options, f"{title} {sheet.name}") for sheet in sheets]


def _names(reading: Reading, sheet: Sheet, alone: bool) -> Names:
    """`alone`: no other sheet is of this kind. If one is, each sheet's name tells them apart."""
    title = reading.stem if alone else f"{reading.stem} {sheet.name}".strip()
    by_sheet = not alone and not sheet.kind and not re.fullmatch(_NO_WELL, sheet.name)
    well = reading.options.well or sheet.well or (by_sheet and well_in_title(sheet.name)) or well_in_title(reading.stem)
    return Names(readable(well or reading.stem), title, reading.name)
