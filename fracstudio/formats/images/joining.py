"""Adding pictures to a well. None that it has is changed or covered."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace

from fracstudio.kinds.images import core_photos, image_logs
from fracstudio.messages import listed, tr
from fracstudio.model.images import CoreColumn, CorePhotos, ImageLog
from fracstudio.model.record import Record, free_name
from fracstudio.model.well import Well

LEEWAY = 0.015
"""Metres by which columns may overlap, since their depths are rounded."""


def with_pictures(well: Well, pictures: Iterable[Record], notes: list[str]) -> Well:
    """They are in the well's unit. The well itself if it has them all."""
    for picture in pictures:
        if isinstance(picture, ImageLog):
            well = _with_image(well, picture, notes)
        elif isinstance(picture, CorePhotos):
            well = with_columns(well, picture, notes)
    return well


def _with_image(well: Well, image: ImageLog, notes: list[str]) -> Well:
    held = image_logs(well)
    if any(each.raster.identity == image.raster.identity and abs(each.top - image.top) < each.step for each in held):
        return well
    name = free_name(image.name, (each.name for each in held))
    if name != image.name:
        notes.append(tr("The well already has another {name}: this one is {new}.", name=image.name, new=name))
    return replace(well, extras=(*well.extras, replace(image, name=name)))


def with_columns(well: Well, photos: CorePhotos, notes: list[str]) -> Well:
    """Columns join the well's photographs of that name. One that would cover another goes on a track beside them."""
    stem, leeway = re.sub(r"_\d+$", "", photos.name), well.from_metres(LEEWAY)
    held = {each.name: each for each in core_photos(well) if re.sub(r"_\d+$", "", each.name) == stem}
    lanes = {name: list(each.columns) for name, each in held.items()}
    known = {(column.raster.identity, round(column.top, 3)) for lane in lanes.values() for column in lane}
    overlaps: list[str] = []
    for column in photos.columns:
        if (column.raster.identity, round(column.top, 3)) in known:
            continue
        covered = {name: _covered(lane, column, leeway) for name, lane in lanes.items()}
        name = next((name for name, other in covered.items() if other is None), free_name(stem, lanes))
        lanes.setdefault(name, []).append(column)
        if other := next(iter(covered.values()), None):
            overlaps.append(tr("{file} overlaps {other}", file=column.source, other=other.source))
    if overlaps:
        pairs = listed(dict.fromkeys(overlaps), 6)
        notes.append(tr("{pairs}. Both are kept, on tracks side by side. Check their depths.", pairs=pairs))
    for name, lane in lanes.items():
        old = held.get(name)
        if old is None or len(lane) > len(old.columns):
            new = replace(old or photos, name=name, columns=tuple(sorted(lane, key=lambda column: column.top)))
            well = replace(well, extras=(*(each for each in well.extras if each is not old), new))
    return well


def _covered(lane: Iterable[CoreColumn], column: CoreColumn, leeway: float) -> CoreColumn | None:
    return next((each for each in lane if each.base - column.top > leeway < column.base - each.top), None)
