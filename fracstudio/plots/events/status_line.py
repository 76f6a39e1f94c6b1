"""What the status line says of a plane or an event."""

import numpy as np

from fracstudio.analyses.event_errors import errors_of, horizontal_and_vertical
from fracstudio.formatting import moment
from fracstudio.lengths import shown_factor, shown_unit
from fracstudio.messages import dotted, joined, tr, trn
from fracstudio.model.catalog import Catalog
from fracstudio.model.coordinates import north_of
from fracstudio.model.plane import NOT_RESOLVED, Plane


def describe_plane(catalog: Catalog, plane: Plane) -> str:
    events = trn("{count:,} event", "{count:,} events", plane.size)
    support = "" if plane.support is None else tr("support {support:.1f}", support=plane.support)
    return joined([joined([plane.name, _bearing(catalog, plane)]), events, support, plane.status_title], ", ")


def plane_caveats(plane: Plane) -> str:
    """What its events leave unresolved, what is suspect about it, and what to do."""
    return joined([NOT_RESOLVED[plane.verdict], *plane.remarks, plane.advice])


def _bearing(catalog: Catalog, plane: Plane) -> str:
    if plane.verdict == "diffuse":
        return plane.bearing
    return tr("{bearing} from {north}", bearing=plane.bearing, north=north_of(catalog.frame).short_title)


def describe_event(catalog: Catalog, row: int, position: np.ndarray, decimals: int) -> str:
    """One line on an event, whose true coordinates are `position`."""

    def length(metres: float) -> str:
        return f"{metres * shown_factor():.{decimals}f} {shown_unit()}"

    east, north, up = position
    parts: list[str] = [
        tr("Event {number:,}", number=catalog.source_rows[row] + 1),
        tr("east {east}, north {north}, depth {depth}", east=length(east), north=length(north), depth=length(-up)),
    ]
    if (errors := errors_of(catalog, np.array([row]))) is not None:
        [level], [vertical] = horizontal_and_vertical(errors)
        if np.isfinite(level):
            parts.append(tr("±{error} across", error=length(level)))
        if np.isfinite(vertical):
            parts.append(tr("±{error} in depth", error=length(vertical)))
    if catalog.time is not None:
        parts.append(moment(catalog.time[row], catalog.dated))
    if catalog.magnitude is not None and np.isfinite(catalog.magnitude[row]):
        parts.append(tr("magnitude {magnitude:.2f}", magnitude=catalog.magnitude[row]))
    stage = catalog.stage_numbers[row]
    if stage >= 0:
        parts.append(tr("stage {stage}", stage=catalog.stages[stage].name))
    listed_at = catalog.plane_positions[row]
    if listed_at >= 0:
        plane = catalog.planes[listed_at]
        distance = length(abs((catalog.xyz[row] - plane.centre) @ plane.axes[2]))
        attitude = joined([_bearing(catalog, plane), plane.status_title if plane.is_weak else ""], ", ")
        place = tr("{distance} from {plane} ({attitude})", distance=distance, plane=plane.name, attitude=attitude)
        parts.insert(1, tr("in {plane}", plane=plane.name) if plane.verdict == "diffuse" else place)
    return dotted(parts)
