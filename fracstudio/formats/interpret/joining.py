"""Two readings of one well as one well. No value that the first holds is changed."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple, TypeVar

import numpy as np

from fracstudio.formats.images.joining import with_pictures
from fracstudio.formats.interpret.joined_frames import filled_frame, notes_on_kept
from fracstudio.formats.interpret.lengths import DEPTH_ASSUMED
from fracstudio.formats.interpret.logged_path import is_logged_path, without_logged_path
from fracstudio.formats.interpret.splicing import Splicer, holds
from fracstudio.formats.well_names import name_key
from fracstudio.kinds.images import core_photos, image_logs
from fracstudio.kinds.items import converted
from fracstudio.messages import about, listed, tr
from fracstudio.model import units
from fracstudio.model.images import CorePhotos, ImageLog
from fracstudio.model.intervals import Intervals
from fracstudio.model.logs import Curve, Samples
from fracstudio.model.path import WellPath
from fracstudio.model.picks import Picks
from fracstudio.model.record import free_name
from fracstudio.model.well import Origin, Well
from fracstudio.model.zones import Top

Part = TypeVar("Part", Curve, Samples, Intervals)
Sourced = TypeVar("Sourced", bound=Curve | Samples | Intervals | Top | WellPath | Origin | ImageLog | CorePhotos)


class Joined(NamedTuple):
    well: Well
    notes: list[str]
    """What the joining itself converted, spliced or renamed."""
    borrowed_unit: bool
    """Whether the newcomer had no unit of depth, and took the well's."""


def join(well: Well, other: Well) -> Well:
    """`well` with what `other` adds, in its depth unit and under free names; `well` itself if that is nothing."""
    return join_with_notes(well, other).well


def join_with_notes(well: Well, other: Well) -> Joined:
    first, notes, borrowed_unit = well, list[str](), takes_unit_of(well, other)
    if is_wellhead := not has_depths(other):
        other = replace(other, depth_unit=well.depth_unit)
    elif not has_depths(well):
        first = replace(well, depth_unit=other.depth_unit)
    elif borrowed_unit:
        other = relabelled(other, well.depth_unit)
        notes.append(tr("No unit is given for depth: taken as {unit}, like the well's.", unit=well.depth_unit))
    elif other.curves and not well.curves and takes_unit_of(other, well):
        first = relabelled(well, other.depth_unit)
        notes.append(tr("The well's earlier depths had no unit: taken as {unit}, like these.", unit=other.depth_unit))
    if other.depth_unit != first.depth_unit:
        notes.append(tr("Depths were converted from {old} to {new}.", old=other.depth_unit, new=first.depth_unit))
        other = converted(other, first.depth_unit)
    if is_logged_path(first) and other.path and not is_logged_path(other):
        notes.append(tr("The survey takes the place of the path that came with the logs."))
        well = first = without_logged_path(first, other.frame)
    if first.path and first.path.from_collar and other.path and not other.path.from_collar:
        notes.append(tr("The survey takes the place of the straight path from the list of wells."))
        well = first = replace(first, path=None)
    if first.path and other.path and not np.array_equal(first.path.xyz, other.path.xyz):
        notes.append(tr("The well already has a path, which is kept."))
    other = _with_own_sources(other, first.origins)
    tops = {(top.name, top.depth): top for top in (*other.tops, *first.tops)}
    joined = replace(
        first,
        curves=_with_curves(first.curves, other.curves, notes),
        samples=_added(first.samples, other.samples, _same_samples, notes),
        intervals=_added(first.intervals, other.intervals, _same_intervals, notes),
        tops=tuple(sorted(tops.values(), key=lambda top: top.depth)) if len(tops) > len(first.tops) else first.tops,
        path=first.path or other.path,
    )
    joined = with_pictures(joined, other.extras, notes)
    contents = [(w.curves, len(w.samples), len(w.intervals), len(w.tops), bool(w.path)) for w in (well, joined)]
    known = {name_key(name) for name in (well.name, *well.aliases)}
    aliases = tuple(name for name in (other.name, *other.aliases) if name_key(name) not in known)
    frame = filled_frame(well.frame, other.frame, takes_path=first.path is None and other.path is not None)
    if is_wellhead:
        notes += notes_on_kept(frame, other.frame)
    if contents[0] == contents[1] and joined.extras is well.extras and not aliases and frame is well.frame:
        return Joined(well, notes, borrowed_unit)
    said = [*(note for note in other.notes if not (borrowed_unit and note is DEPTH_ASSUMED)), *notes]
    if other.source != well.source:
        said = [about(other.source, note) for note in said]
    joined = replace(
        joined,
        frame=frame,
        aliases=(*well.aliases, *aliases),
        origins=tuple({origin.source: origin for origin in (*first.origins, *other.origins)}.values()),
        notes=tuple(dict.fromkeys((*well.notes, *said))),
    )
    return Joined(joined, notes, borrowed_unit)


def has_depths(well: Well) -> bool:
    """A well from a list of wellheads has none yet, and so no unit of depth of its own."""
    return bool(well.origins or well.curves or well.samples or well.intervals or well.tops or well.path)


def depth_range(well: Well) -> tuple[float, float]:
    """The least and the greatest depth of the logs, or else of anything in the well."""
    depths = [curve.depth[[0, -1]] for curve in well.imported_curves]
    if not depths:
        depths += [each.depth for each in well.samples] + [np.r_[each.top, each.base] for each in well.intervals]
        depths += [np.array([top.depth]) for top in well.tops]
        depths += [np.array([image.top, image.base]) for image in image_logs(well)]
        depths += [photos.spans.ravel() for photos in core_photos(well)]
        depths += [units.convert(well.path.md, "m", well.depth_unit)] if well.path else []
    everything = np.concatenate(depths or [np.zeros(1)])
    return float(everything.min()), float(everything.max())


def has_no_depth_unit(well: Well) -> bool:
    """Whether the well's depths are in metres only because its first file gave no unit."""
    return well.depth_unit == "m" and any(first.depth_unit_assumed for first in well.origins[:1])


def takes_unit_of(known: Well, unitless: Well) -> bool:
    """Whether depths that had no unit fall on a well's at least as fully in its unit as in metres."""
    if not has_no_depth_unit(unitless) or known.depth_unit == "m" or not units.convertible(known.depth_unit, "m"):
        return False
    return fits_unscaled(known, unitless, units.convert(1.0, "m", known.depth_unit))


def fits_unscaled(well: Well, other: Well, scale: float) -> bool:
    """Whether the other's depths match the well's range at least as well as they do when multiplied by `scale`."""
    (top, base), (low, high) = depth_range(well), depth_range(other)

    def shared(start: float, end: float) -> float:
        return (min(base, end) - max(top, start)) / (max(base, end) - min(top, start) or 1)

    return shared(low, high) >= shared(low * scale, high * scale)


def relabelled(well: Well, unit: str) -> Well:
    """The same numbers as depths in another unit."""
    size = units.convert(1.0, unit, well.depth_unit)
    # A path alone is held in metres, whatever the well's unit.
    path = well.path and replace(well.path, md=well.path.md * size, xyz=well.path.xyz * size)
    origins = (replace(each, depth_unit=unit) if each.depth_unit == well.depth_unit else each for each in well.origins)
    return replace(well, depth_unit=unit, path=path, origins=tuple(origins))


def _with_own_sources(well: Well, held: Iterable[Origin]) -> Well:
    """Two files of one name, or two sheets of one file, are told apart where their units of depth differ."""
    unit_of = {origin.source: origin.depth_unit for origin in held}
    renamed: Mapping[str, str] = {
        origin.source: f"{origin.source} ({origin.depth_unit})"
        for origin in well.origins
        if unit_of.get(origin.source, origin.depth_unit) != origin.depth_unit
    }

    def moved(part: Sourced) -> Sourced:
        return replace(part, source=renamed.get(part.source, part.source))

    if not renamed:
        return well
    return replace(
        well,
        origins=tuple(moved(each) for each in well.origins),
        curves=tuple(moved(each) for each in well.curves),
        samples=tuple(moved(each) for each in well.samples),
        intervals=tuple(moved(each) for each in well.intervals),
        tops=tuple(moved(each) for each in well.tops),
        path=well.path and moved(well.path),
        extras=tuple(moved(each) if isinstance(each, ImageLog | CorePhotos) else each for each in well.extras),
    )


def _with_curves(held: tuple[Curve, ...], new: Iterable[Curve], notes: list[str]) -> tuple[Curve, ...]:
    """A second run goes on under its curve's name. If they overlap and differ, it is also kept whole beside it.

    A computed curve is no run: one that is imported under its name is a curve of its own, under a numbered name.
    """
    curves, splicer = {curve.id: curve for curve in held}, Splicer()
    by_name = {curve.name.casefold(): curve for curve in held}
    spliced, rest, repeated = [], [], {}
    for curve in new:
        earlier = by_name.get(curve.name.casefold())
        if earlier and earlier.is_computed:
            earlier = next((each for each in held if _is_run_of(each, curve)), None)
        if earlier and (same := next((each for each in held if _same_curve(each, curve)), None)):
            repeated[same.id] = curve.source
            continue
        longer = splicer.spliced(curves[earlier.id], curve) if earlier else None
        if longer:
            curves[longer.id] = longer
            spliced.append(longer.name)
        if not (longer and holds(longer, curve)):
            rest.append(replace(curve, id=""))  # the well gives it an id that is free
    if spliced:
        notes.append(tr("Spliced to the earlier run, whose values and unit stand: {names}.", names=listed(spliced)))
    for id, source in repeated.items() if rest else ():
        if source not in (curves[id].source, *curves[id].also_in):
            curves[id] = replace(curves[id], also_in=(*curves[id].also_in, source))
    return _added(tuple(curves.values()), rest, _same_curve, notes)


def _added(
    held: tuple[Part, ...], new: Iterable[Part], same: Callable[[Part, Part], bool], notes: list[str]
) -> tuple[Part, ...]:
    """The parts held, then each new one that is not among them, under its own or a numbered name."""
    parts = list(held)
    for part in new:
        if not any(same(old, part) for old in held):
            name = free_name(part.name, (each.name for each in parts))
            if name != part.name:
                notes.append(tr("The well already has another {name}: this one is {new}.", name=part.name, new=name))
            parts.append(replace(part, name=name))
    return tuple(parts)


def _equal(first: np.ndarray, second: np.ndarray) -> bool:
    return first.dtype == second.dtype and np.array_equal(first, second, equal_nan=first.dtype != object)


def _is_run_of(old: Curve, new: Curve) -> bool:
    """Whether `old` was imported under the name of `new`, and perhaps numbered."""
    return not old.is_computed and bool(re.fullmatch(re.escape(new.name) + r"(_\d+)?", old.name, re.IGNORECASE))


def _same_curve(old: Curve, new: Curve) -> bool:
    if not _is_run_of(old, new):
        return False
    return (_equal(old.values, new.values) and _equal(old.depth, new.depth)) or holds(old, new)


def _same_table(old: Samples | Intervals, new: Samples | Intervals) -> bool:
    return all((held := old.table.get(c.name)) and _equal(held.values, c.values) for c in new.table.columns)


def _same_samples(old: Samples, new: Samples) -> bool:
    if isinstance(new, Picks):
        return isinstance(old, Picks) and old.imported_as == new.imported_as
    return _equal(old.original_depth, new.original_depth) and _same_table(old, new)


def _same_intervals(old: Intervals, new: Intervals) -> bool:
    return _equal(old.top, new.top) and _equal(old.base, new.base) and _same_table(old, new)
