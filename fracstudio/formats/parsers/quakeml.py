"""QuakeML and SeisComP XML: each event's preferred origin, magnitude and focal mechanism."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO
from xml.etree.ElementTree import Element, ParseError

import numpy as np
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from fracstudio.errors import InputError
from fracstudio.formats.cells import as_numbers
from fracstudio.formats.parsers.quakeml_errors import UNCERTAINTIES, uncertainties
from fracstudio.formats.parsers.tables import typed_table
from fracstudio.formats.sheet import Sheet
from fracstudio.messages import tr, trn
from fracstudio.model.table import Column
from fracstudio.progress import Progress

_COLUMNS = {"time": "", "latitude": "deg", "longitude": "deg", "depth": "m", "magnitude": "", "id": "", "type": ""}
_ANGLES = dict.fromkeys(("strike", "dip", "rake"), "deg")
_COLUMNS |= UNCERTAINTIES | _ANGLES
_OTHER_XML = {
    "FDSNStationXML": "StationXML",
    "kml": "KML",
    "logs": "WITSML",
    "trajectorys": "WITSML",
    "wells": "WITSML",
    "Workbook": "Excel 2003 XML",
    "VTKFile": "VTK",
}
_BULKY = ("pick", "amplitude", "arrival", "stationMagnitude")


def read_quakeml(path: Path, progress: Progress) -> list[Sheet]:
    try:
        with path.open("rb") as file:
            size = path.stat().st_size
            root, events = _events(file, lambda: progress.report(file.tell() / size))
    except DefusedXmlException:
        raise InputError(tr("The XML declares entities, which QuakeML does not use.")) from None
    except (ParseError, LookupError, ValueError) as error:
        raise InputError(tr("The XML is damaged or cut short ({cause}).", cause=error)) from None
    if root in _OTHER_XML:
        raise InputError(tr("It is {format}. That format is not read.", format=_OTHER_XML[root]))
    if not events:
        raise InputError(tr("It is XML, but holds no QuakeML or SeisComP events."))
    units = _COLUMNS
    if root == "seiscomp":  # its lengths are kilometres
        units = {name: "km" if unit == "m" else unit for name, unit in _COLUMNS.items()}
    cells = np.array([row for row, _ in events], object).T
    raw = [Column(name, as_numbers(v, ""), unit) for (name, unit), v in zip(units.items(), cells, strict=True)]
    lines, notes = np.arange(1, len(events) + 1), list[str]()
    optional = ("type", *UNCERTAINTIES, *_ANGLES)
    table = typed_table((c for c in raw if c.name not in optional or c.present.any()), lines, "", notes)
    withdrawn = np.array([is_withdrawn for _, is_withdrawn in events])
    return [
        Sheet(
            table=table,
            lines=lines,
            kind="events",
            from_sea_level=True,
            unusable=((withdrawn, _withdrawn),),
            notes=tuple(notes),
        )
    ]


def _events(file: BinaryIO, report: Callable[[], None]) -> tuple[str, list[tuple[list[str], bool]]]:
    """The name of the root, and the events. SeisComP lists the origins apart from the events that refer to them."""
    root, events = "", []
    origins: dict[str, Element] = {}
    apart: list[Element] = []
    for moment, element in iterparse(file, ("start", "end")):
        tag = element.tag.rpartition("}")[2]
        root = root or tag
        if root in _OTHER_XML:
            break
        if moment == "start":
            continue
        if tag in _BULKY:
            element.clear()
        elif root == "seiscomp" and tag == "origin":
            origins[element.get("publicID", "")] = element
            for ellipse in element.findall("{*}uncertainty"):
                ellipse.tag = "originUncertainty"
            report()
        elif root == "seiscomp" and tag == "event":
            apart.append(element)
        elif tag == "event":
            events.append(_read_event(element))
            element.clear()
            report()
    return root, events + [_read_event(_with_origins(event, origins)) for event in apart]


def _with_origins(event: Element, origins: dict[str, Element]) -> Element:
    """A SeisComP event as QuakeML would nest it."""
    references = (*event.findall("{*}preferredOriginID"), *event.findall("{*}originReference"))
    for name in dict.fromkeys((reference.text or "").strip() for reference in references):
        if name in origins:
            event.extend([origins[name], *origins[name].findall("{*}magnitude")])
    return event


def _read_event(event: Element) -> tuple[list[str], bool]:
    """Its cells, and whether its authors have withdrawn it."""
    origin, magnitude = _preferred(event, "origin"), _preferred(event, "magnitude")
    place = [origin.findtext(f"{{*}}{name}/{{*}}value", "") for name in ("time", "latitude", "longitude", "depth")]
    size = magnitude.findtext("{*}mag/{*}value") or magnitude.findtext("{*}magnitude/{*}value", "")
    kind = event.findtext("{*}type", "").strip()
    withdrawn = kind in ("not existing", "duplicate") or _is_rejected(origin)
    return [*place, size, event.get("publicID", ""), kind, *uncertainties(origin), *_nodal_plane(event)], withdrawn


def _nodal_plane(event: Element) -> list[str]:
    """Of its preferred focal mechanism, the preferred plane or else the first."""
    mechanism = _preferred(event, "focalMechanism")
    number = 1 if mechanism.find("{*}nodalPlanes[@preferredPlane='2']") is None else 2
    return [mechanism.findtext(f"{{*}}nodalPlanes/{{*}}nodalPlane{number}/{{*}}{a}/{{*}}value", "") for a in _ANGLES]


def _preferred(event: Element, kind: str) -> Element:
    """The one that the event names; if it names none, the first that was not rejected."""
    wanted = event.findtext(f"{{*}}preferred{kind[0].upper()}{kind[1:]}ID", "").strip()
    found = event.findall(f"{{*}}{kind}")
    return min(found, key=lambda each: (each.get("publicID") != wanted, _is_rejected(each)), default=Element(kind))


def _is_rejected(element: Element) -> bool:
    return element.findtext("{*}evaluationStatus", "").strip() == "rejected"


def _withdrawn(count: int, number: int) -> str:
    return trn(
        "Set aside {count:,} event that is marked as rejected, a duplicate or not existing (event {number}).",
        "Set aside {count:,} events that are marked as rejected, duplicates or not existing (first event {number}).",
        count,
        number=number,
    )
