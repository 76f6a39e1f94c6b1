"""DLIS, through dlisio. Each depth-indexed frame is a sheet, and its arrays that run round the hole are image logs."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from math import prod
from pathlib import Path
from typing import Any

import numpy as np
from dlisio import common, dlis

from fracstudio.errors import InputError
from fracstudio.formats import limits
from fracstudio.formats.cells import RARE_NULLS, coordinates_without_nulls, without_nulls
from fracstudio.formats.images import sectors
from fracstudio.formats.images.log_tiles import image_log
from fracstudio.formats.options import ReadOptions
from fracstudio.formats.parsers.tables import measured_index
from fracstudio.formats.parsers.tapes import (
    as_damage,
    is_length,
    main_pass_first,
    not_by_depth,
    openable,
    sheet_of,
    text_of,
    use_encoding,
)
from fracstudio.formats.sheet import Sheet
from fracstudio.formats.text_encoding import Encoding
from fracstudio.formats.well_header import Fact
from fracstudio.messages import tr
from fracstudio.model import units
from fracstudio.model.table import Column
from fracstudio.progress import Progress

BYTES_AT_ONCE = 16 << 20


def read_dlis(path: Path, options: ReadOptions, progress: Progress) -> tuple[list[Sheet], Encoding]:
    with as_damage("DLIS"), openable(path) as name:
        encoding = _encoding(name, options.encoding)
        with dlis.load(name) as files:
            frames = [(file, frame) for file in files for frame in file.frames]
            passes = [
                (_pass_name(file), _read_frame(file, frame, step)) for (file, frame), step in progress.parts(frames)
            ]
    if not passes:
        raise InputError(tr("The DLIS file has no frames of data."))
    return main_pass_first(passes), encoding


def _pass_name(file: Any) -> str:
    """From the origin, which repeats the file header's. dlisio can crash on a damaged file header."""
    return next((text_of(origin.file_id) for origin in file.origins), "")


def _encoding(name: str, chosen: str) -> Encoding:
    """Of the names, units and descriptions that are not UTF-8, which dlisio gives as bytes."""
    common.set_encodings([])
    with dlis.load(name) as files:
        texts = [origin.well_name for file in files for origin in file.origins]
        texts += [frame.name for file in files for frame in file.frames]
        texts += [text for file in files for each in file.channels for text in (each.name, each.units, _about(each))]
    return use_encoding(texts, chosen)


def _about(channel: Any) -> Any:
    return getattr(channel.long_name, "quantity", channel.long_name)


def _read_frame(file: Any, frame: Any, progress: Progress) -> Sheet:
    name, channels, index = text_of(frame.name), frame.channels, text_of(frame.index_type).lower()
    if not index or not channels or not is_length(text_of(channels[0].units)):
        return not_by_depth(name, index or tr("frame number"))
    rows = _Rows(file, frame)
    columns, images = [], {}
    plain = rows.plain_channels(progress.part(0, 0.15))
    for channel, field in zip(channels, rows.dtype.names[1:], strict=True):
        values = plain.get(field, np.empty((0, 0)))
        column = Column(text_of(channel.name), values, text_of(channel.units), description=text_of(_about(channel)))
        kind = rows.dtype[field]
        count = prod(kind.shape)
        if kind.base.kind in "fiu" and sectors.is_image(column, count) and count in kind.shape:
            images[field] = column
        else:
            columns.append(column)
    if index == "vertical-depth":
        columns[0] = replace(columns[0], description=index)
    told = {"well": "well_name", "company": "company", "field": "field_name", "SRVC": "producer_name"}
    facts = [Fact(fact, text_of(getattr(origin, held))) for origin in file.origins for fact, held in told.items()]
    sheet = sheet_of(name, columns, facts)
    for done, (field, column) in enumerate(images.items() if sheet.table.columns else ()):
        start, end = 0.15 + 0.85 * np.array([done, done + 1]) / len(images)
        sheet = _with_image(sheet, rows, field, column, progress.part(start, end))
    return sheet


def _with_image(sheet: Sheet, rows: _Rows, field: str, channel: Column, progress: Progress) -> Sheet:
    def read(numbers: np.ndarray) -> np.ndarray:
        values = rows.read(numbers.tolist())[field].astype(np.float32).ravel()
        return without_nulls(values, more=RARE_NULLS).reshape(len(numbers), -1)

    index, facts = measured_index(sheet.table), sectors.facts_of(channel, prod(rows.dtype[field].shape))
    metres = units.convert(1.0, index.unit, "m") if units.convertible(index.unit, "m") else 1.0
    try:
        image = image_log(channel.name, coordinates_without_nulls(index.values), read, metres, progress, **facts)
    except InputError as error:
        note = tr("Left out {name}. {cause}", name=channel.name, cause=error.message)
        return replace(sheet, notes=(*sheet.notes, note))
    return replace(sheet, images=(*sheet.images, image))


class _Rows:
    """A frame's rows, a few at a time. An image can be gigabytes, and dlisio by itself reads only whole frames."""

    def __init__(self, file: Any, frame: Any) -> None:
        self._file, self._frame, self.dtype = file, frame, frame.dtype(strict=False)
        self._places = list(file.fdata_index.get(frame.fingerprint, ()))

    def read(self, numbers: Iterable[int]) -> np.ndarray:
        self._file.fdata_index[self._frame.fingerprint] = [self._places[number] for number in numbers]
        return self._frame.curves(strict=False)

    def plain_channels(self, progress: Progress) -> dict[str, np.ndarray]:
        """The values of those that hold one number a row, by their fields."""
        fields = [name for name in self.dtype.names if not self.dtype[name].shape and self.dtype[name].kind in "fiub"]
        count, at_once = len(self._places), max(BYTES_AT_ONCE // self.dtype.itemsize, 1)
        limits.CURVE_VALUES.check(count * len(fields))
        pieces = {field: [np.empty(0, self.dtype[field])] for field in fields}
        for start in progress.over(range(0, count, at_once)):
            piece = self.read(range(start, min(start + at_once, count)))
            for field in fields:
                pieces[field].append(piece[field].copy())
        return {field: np.concatenate(parts) for field, parts in pieces.items()}
