"""The depths that are in view on a well's tracks."""

from __future__ import annotations

from PySide6.QtCore import QObject, Signal

from fracstudio.model.well import Well
from fracstudio.plots.tracks.depth import DepthAxis

LEAST_SPAN = 0.2


class DepthViewport(QObject):
    """Its depths are as the axis shows them: in the preferred unit, and measured, vertical or below sea level."""

    moved = Signal()
    axis_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.vertical, self.subsea = False, False
        self.top, self.span = 0.0, 1.0
        self.least_span = LEAST_SPAN
        self.metres_a_pixel: float | None = None
        """A true scale, which is kept whatever the view's size until the user zooms."""
        self.extent = 0.0, 1.0
        """The first and last depth to which the view can go."""

    def set_axis(self, vertical: bool, subsea: bool) -> None:
        self.vertical, self.subsea = vertical, subsea
        self.axis_changed.emit()

    def axis_for(self, well: Well) -> DepthAxis:
        return DepthAxis.of(well, vertical=self.vertical, subsea=self.subsea)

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
        """Keep a view that is `height` pixels high on the well."""
        first, last = self.extent
        if self.metres_a_pixel:
            self.span = self.metres_a_pixel / metres_a_unit * height
        else:
            self.span = min(max(self.span, self.least_span), last - first)
        self.top = max(min(self.top, last - self.span), first)
