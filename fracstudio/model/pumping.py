"""The pump curves of a frac job."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fracstudio.model.record import Record
from fracstudio.model.table import Column

SI_UNITS = {"rate": "m3/min", "pressure": "MPa", "proppant": "kg/m3"}
IDLE_SHARE = 0.01
"""A rate below this share of the job's usual one is a flow meter's noise: the pumps stand still."""


@dataclass(frozen=True, eq=False)
class NamedSpan(Record):
    """The pumping that a file gives to one stage, on the pumps' clock."""

    name: str
    start: float
    end: float


@dataclass(frozen=True, eq=False, kw_only=True)
class Pumping(Record):
    """What one file recorded of one well. The curves keep the file's units."""

    REMEMBERED = ("idle_rate",)

    own_time: np.ndarray
    """Ascending seconds on the pumps' clock: since 1970 (UTC) if `dated`, else from any start."""
    dated: bool = False
    offset: float = 0.0
    """Seconds that are added to the pumps' clock to give the catalog's."""
    rate: Column
    pressure: Column | None = None
    proppant: Column | None = None
    """A concentration."""
    well: str = ""
    named_stages: tuple[NamedSpan, ...] = ()
    source: str = ""

    @property
    def size(self) -> int:
        return self.peek("own_time").shape[0]

    @property
    def time(self) -> np.ndarray:
        """On the catalog's clock."""
        return self.own_time + self.offset if self.offset else self.own_time

    @cached_property
    def idle_rate(self) -> float:
        """In m3/min. Up to it, nothing is being pumped."""
        rates = self.rate.in_unit("m3/min")
        rates = np.sort(rates[rates > 0])
        if not len(rates):
            return 0.0
        # The rate at which the median litre went down, since most rows of a long record are idle.
        volumes = np.cumsum(rates)
        return float(IDLE_SHARE * rates[np.searchsorted(volumes, volumes[-1] / 2)])

    def rows_between(self, start: float, end: float) -> slice:
        """The rows from one time to another on the catalog's clock, both included."""
        first = np.searchsorted(self.own_time, start - self.offset, side="left")
        return slice(int(first), int(np.searchsorted(self.own_time, end - self.offset, side="right")))
