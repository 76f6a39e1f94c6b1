"""A catalog's planes, as they stand after any edits."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from fracstudio.formatting import length
from fracstudio.kinds.catalog_tables import events_table, planes_table
from fracstudio.kinds.handler import CatalogHandler, Description
from fracstudio.kinds.mechanisms import checks_of
from fracstudio.messages import joined, tr, trn
from fracstudio.model.catalog import Catalog
from fracstudio.model.coordinates import north_of
from fracstudio.model.plane import SUSPICIONS, VERDICTS, WELL_SUPPORTED, Plane
from fracstudio.model.results import Note, Reachability, Result
from fracstudio.model.table import Column, Table

MISFIT_KEY = tr("Misfit is the median angle to the nearer nodal plane of its events' focal mechanisms.")


class PlanesHandler(CatalogHandler):
    key, title = "planes", tr("Planes")

    def files(self, catalog: Catalog) -> dict[str, Table]:
        """A search that found nothing still gives its files, so that a script need not look whether they exist."""
        if not (catalog.planes or catalog.result(self.key)):
            return {}
        return {"planes": planes_table(catalog), "events": events_table(catalog)}

    def describe(self, catalog: Catalog) -> Description | None:
        return Description(self.title, _finding(catalog)) if catalog.planes else None

    def restates(self, result: Result) -> bool:
        return bool(result.all(Reachability))

    def details(self, catalog: Catalog) -> Iterator[Table | Note]:
        planes = list(catalog.reported_planes.values())
        if not planes:
            return
        misfits = checks_of(catalog, planes)[1]
        yield _attitudes_and_sizes(planes, misfits)
        as_located = tr("Sizes are as located: they include the location errors, which are not known.")
        key = [
            tr("Strike is from {north}, by the right-hand rule.", north=north_of(catalog.frame).title),
            tr("The ranges are 90 % intervals, and a blank is not resolved."),
            tr("Support is the share of reruns, with events dropped and moved, that find the group again."),
            MISFIT_KEY if np.isfinite(misfits).any() else "",
            as_located if any(plane.as_located for plane in planes) else "",
        ]
        yield Note(joined(key))
        for plane in planes:
            if plane.remarks:
                yield Note(tr("{name}: {note}", name=plane.name, note=joined(plane.remarks)), warning=True)


def largest_plane(catalog: Catalog) -> Plane | None:
    """The reported group with the most events. A diffuse or a suspect one counts only where there is no other."""

    def rank(plane: Plane) -> tuple[bool, bool, int]:
        return plane.verdict != "diffuse", plane.status == "accepted" or not plane.suspect, plane.size

    return max(catalog.reported_planes.values(), key=rank, default=None)


def counted(planes: Sequence[Plane]) -> str:
    """The one count of a catalog's planes, such as "3 planes, 2 trends". Weak and rejected ones are not in it."""
    verdicts = [plane.verdict for plane in planes if plane.is_reported]
    counts = [
        trn("{count:,} plane", "{count:,} planes", verdicts.count("plane")),
        trn("{count:,} trend", "{count:,} trends", verdicts.count("line")),
        trn("{count:,} diffuse group", "{count:,} diffuse groups", verdicts.count("diffuse")),
    ]
    return joined([each for each in counts if each.values["count"]] or [tr("no plane")], ", ")


def _finding(catalog: Catalog) -> str:
    held = sum(plane.size for plane in catalog.reported_planes.values())
    total = tr(
        "Found {counts}, with {held:,} of the {events:,} events.",
        counts=counted(catalog.planes),
        held=held,
        events=catalog.size,
    )
    weak = trn(
        "{count:,} weak group, with support under {least:g}, is left out unless it is accepted.",
        "{count:,} weak groups, with support under {least:g}, are left out unless they are accepted.",
        sum(plane.is_weak for plane in catalog.planes),
        least=WELL_SUPPORTED,
    )
    largest = largest_plane(catalog)
    sentences = [total, _about_largest(largest, north_of(catalog.frame).title, held)] if largest else [tr("No plane.")]
    if largest and largest.suspect:
        sentences.append(tr("It is suspect. {why}", why=SUSPICIONS[largest.suspect]))
    if largest and not catalog.oriented_planes:
        sentences.append(tr("No dip, and no size down dip, is resolved."))
    return joined([*sentences, weak if weak.values["count"] else ""])


def _about_largest(plane: Plane, north: str, held: int) -> str:
    """`held` events are in all the planes together."""
    if plane.verdict == "diffuse":
        return ""
    bearing = tr("strike/dip {attitude}", attitude=plane.bearing) if plane.verdict == "plane" else plane.bearing
    if plane.size == held:
        return tr(
            "{name}: {bearing} from {north}, {size}.",
            name=plane.name,
            bearing=bearing,
            north=north,
            size=size_of(plane),
        )
    return trn(
        "The largest is {name}, with {count:,} event: {bearing} from {north}, {size}.",
        "The largest is {name}, with {count:,} events: {bearing} from {north}, {size}.",
        plane.size,
        name=plane.name,
        bearing=bearing,
        north=north,
        size=size_of(plane),
    )


def size_of(plane: Plane) -> str:
    """What is resolved of its size, in a few words."""
    if plane.verdict == "diffuse":
        return ""
    if plane.verdict == "line":
        size = tr("{length} long", length=length(plane.length))
    else:
        size = tr("{length} long and {height} down dip", length=length(plane.length), height=length(plane.height))
    return tr("{size} as located", size=size) if plane.as_located else size


def _attitudes_and_sizes(planes: list[Plane], misfits: np.ndarray) -> Table:
    def angles(title: str, name: str, full_turn: int | None, of: str) -> Column:
        """Only groups `of` this verdict have it. An azimuth goes round after a full turn, and a dip stops at level."""
        cells = []
        for plane in planes:
            degrees = np.round([getattr(plane, name), *getattr(plane, f"{name}_interval")])
            value, low, high = degrees % full_turn if full_turn else np.where(degrees <= 0, 0, degrees)
            ranged = tr("{value:.0f} ({low:.0f} to {high:.0f})", value=value, low=low, high=high)
            cells.append("" if plane.verdict != of else ranged if np.isfinite(low) else f"{value:.0f}")
        return Column.titled(title, cells, "°")

    def size(title: str, values: Iterable[float], unit: str) -> Column:
        """To three figures in the unit that is shown: the outline is known no better."""
        return Column.titled(title, list(values), unit, figures=3).as_shown()

    columns = (
        Column.titled(tr("Name"), [plane.name for plane in planes]),
        Column.titled(tr("Verdict"), [VERDICTS[plane.verdict] for plane in planes]),
        Column.titled(tr("Events"), np.array([plane.size for plane in planes])),
        angles(tr("Strike"), "strike", 360, of="plane"),
        angles(tr("Dip"), "dip", None, of="plane"),
        angles(tr("Trend"), "trend", 180, of="line"),
        size(tr("Length"), (plane.length for plane in planes), "m"),
        size(tr("Down dip"), (plane.height for plane in planes), "m"),
        size(tr("Area"), (plane.area for plane in planes), "m²"),
        size(tr("Thickness"), (plane.thickness for plane in planes), "m"),
        Column.titled(tr("Support"), ["" if plane.support is None else f"{plane.support:.1f}" for plane in planes]),
        Column.titled(tr("Misfit"), misfits.round(), "°"),
        Column.titled(tr("Status"), [plane.status_title for plane in planes]),
    )
    return Table(tuple(column for column in columns if column.present.any()), title=tr("Attitude and size"))
