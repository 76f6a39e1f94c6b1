"""The depths that are in view. The tracks of one well, or of several side by side, hang on one viewport."""

from __future__ import annotations

from typing import NamedTuple
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Signal

from fracstudio.lengths import preferred_unit
from fracstudio.model import units
from fracstudio.model.well import Well
from fracstudio.plots.tracks.depth import DepthAxis

LEAST_SPAN = 0.2


class Needs(NamedTuple):
    """What one well's tracks ask of the viewport."""

    first: float
    last: float
    header_height: int


class DepthViewport(QObject):
    """Its depths are as the axis shows them: in one unit, measured or vertical, and from the datum."""

    moved = Signal()
    axis_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.unit = ""
        """Either "m" or "ft"; or "" for the user's preference, and failing that the first well's own."""
        self.vertical, self.subsea = False, False
        self.datum = ""
        """The name of the top that lies at depth 0 in every well that has it."""
        self.top, self.span = 0.0, 1.0
        self.least_span = LEAST_SPAN
        self.metres_a_pixel: float | None = None
        """A true scale, which is kept whatever the view's size until the user zooms."""
        self.needs: WeakKeyDictionary[object, Needs] = WeakKeyDictionary()
        self._own_units: WeakKeyDictionary[object, str] = WeakKeyDictionary()

    def set_axis(self, unit: str = "", vertical: bool = False, datum: str = "", subsea: bool = False) -> None:
        self.unit, self.vertical, self.datum, self.subsea = unit, vertical, datum, subsea
        self.axis_changed.emit()

    def axis_for(self, plot: object, well: Well) -> DepthAxis:
        self._own_units[plot] = well.depth_unit
        lengths = (unit for unit in self._own_units.values() if units.convertible(unit, "m"))
        unit = self.unit or preferred_unit() or next(lengths, "")
        return DepthAxis.of(well, unit, self.vertical, self.datum, self.subsea)

    def leads(self, plot: object) -> bool:
        """When the axis changes, the first well's depths stay in view."""
        return next(iter(self._own_units), plot) is plot

    @property
    def extent(self) -> tuple[float, float]:
        """The first and last depth of all the wells."""
        needs = list(self.needs.values())
        return min((each.first for each in needs), default=0.0), max((each.last for each in needs), default=1.0)

    @property
    def header_height(self) -> int:
        """The tallest header's, so that a depth lies at one height in every well."""
        return max((each.header_height for each in self.needs.values()), default=0)

    @property
    def is_fitted(self) -> bool:
        first, last = self.extent
        return self.metres_a_pixel is None and self.span >= (last - first) * (1 - 1e-9)

    def go(self, top: float, span: float) -> None:
        self.top, self.span = float(top), float(span)
        self.moved.emit()

    def scroll_to(self, top: float) -> None:
        self.go(top, self.span)

    def show(self, top: float, base: float) -> None:
        self.metres_a_pixel = None
        self.go(top, base - top)

    def zoom(self, factor: float, share: float) -> None:
        span = max(self.span * factor, self.least_span)
        top = self.top + (self.span - span) * share
        self.show(top, top + span)

    def settle(self, height: float, metres_a_unit: float) -> None:
        """Keep a view that is `height` pixels high on the wells."""
        first, last = self.extent
        if self.metres_a_pixel:
            self.span = self.metres_a_pixel / metres_a_unit * height
        else:
            self.span = min(max(self.span, self.least_span), last - first)
        self.top = max(min(self.top, last - self.span), first)
