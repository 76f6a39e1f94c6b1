"""Every kind of data. A new kind is its record, its handler, and a line here."""

from __future__ import annotations

from typing import Any

from fracstudio.kinds.answers import AnswersHandler
from fracstudio.kinds.handler import CatalogHandler, Handler
from fracstudio.kinds.images import CorePhotosHandler, ImageLogHandler
from fracstudio.kinds.intervals import FlagsHandler, IntervalsHandler
from fracstudio.kinds.logs import BandHandler, ClassLogHandler, CurveHandler
from fracstudio.kinds.minerals import MineralsHandler
from fracstudio.kinds.path import PathHandler
from fracstudio.kinds.picks import PicksHandler
from fracstudio.kinds.planes import PlanesHandler
from fracstudio.kinds.proposals import ProposalsHandler
from fracstudio.kinds.samples import SamplesHandler
from fracstudio.kinds.tadpoles import TadpolesHandler
from fracstudio.kinds.zones import TopsHandler
from fracstudio.model.record import Record

HANDLERS: list[Handler[Any]] = [
    CurveHandler(),
    BandHandler(),
    ClassLogHandler(),
    MineralsHandler(),
    SamplesHandler(),
    PicksHandler(),
    IntervalsHandler(),
    FlagsHandler(),
    TopsHandler(),
    ProposalsHandler(),
    PathHandler(),
    ImageLogHandler(),
    CorePhotosHandler(),
    AnswersHandler(),
    TadpolesHandler(),
]
CATALOG_HANDLERS: list[CatalogHandler] = [PlanesHandler()]


def handlers() -> tuple[Handler[Any], ...]:
    return tuple(HANDLERS)


def handler_of(record: Record) -> Handler[Any] | None:
    """The handler of its class, or of the nearest base; None for what does not lie along a well, such as a note."""
    return next((each for kind in type(record).__mro__ for each in HANDLERS if each.record is kind), None)
