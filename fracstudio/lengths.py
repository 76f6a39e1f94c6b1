"""Metres or feet: the one preference by which logs, catalogs, planes and the report show lengths.

It changes only what is shown. Stored values and files of results keep their own units.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from fracstudio.home import store_choice, stored_choice

FOOT = 0.3048
METRES_IN = {"m": 1.0, "ft": FOOT}
BARREL = 42 * 231 * 0.0254**3  # 42 US gallons of 231 cubic inches
FLUID_VOLUME, ROCK_VOLUME = "m3", "m³"
"""Both are cubic metres. Where lengths are in feet, a fluid is told in barrels and rock in cubic feet."""
_WITH_FEET = {
    FLUID_VOLUME: ("bbl", BARREL),
    ROCK_VOLUME: ("ft³", FOOT**3),
    "m²/s": ("ft²/s", FOOT**2),
    "1/m": ("1/ft", 1 / FOOT),
}
"""For a metric unit, the one that goes with feet, and the size of that."""
_overriding = ContextVar("length unit", default="")


def preferred_unit() -> str:
    """Either "m" or "ft"; or "" to show each well in its own unit and catalogs in metres."""
    unit = _overriding.get() or stored_choice("length_unit")
    return unit if unit in METRES_IN else ""


def prefer_unit(unit: str) -> None:
    store_choice("length_unit", unit)


@contextmanager
def showing_in(unit: str) -> Iterator[None]:
    """Within it, this thread shows lengths in `unit`, whatever is preferred. "" changes nothing."""
    token = _overriding.set(unit or _overriding.get())
    try:
        yield
    finally:
        _overriding.reset(token)


def shown_unit(own: str = "m") -> str:
    """The unit in which to show a length that is held in `own`. Small ones, such as an aperture's mm, stay.

    Volumes, diffusivities and intensities follow the lengths.
    """
    if own in _WITH_FEET:
        return _WITH_FEET[own][0] if preferred_unit() == "ft" else own.replace("3", "³")
    return (preferred_unit() or own) if own in METRES_IN else own


def shown_factor(own: str = "m") -> float:
    """What takes a length from `own` to its `shown_unit`."""
    if own in _WITH_FEET and preferred_unit() == "ft":
        return 1 / _WITH_FEET[own][1]
    return METRES_IN[own] / METRES_IN[shown_unit(own)] if own in METRES_IN else 1.0


@dataclass(frozen=True)
class Length:
    """A depth, thickness or distance in a message: "{net:.1f}" gives "12.5 m" or "41.0 ft".

    It serves for a volume too.
    With "n" in place of "f" it gives the number alone, for the first end of a range: "{top:.1n} to {base:.1f}".
    """

    value: float
    unit: str = "m"

    def as_preferred(self) -> Length:
        return Length(self.value * shown_factor(self.unit), shown_unit(self.unit))

    def __format__(self, spec: str) -> str:
        if spec.endswith("n"):
            return format(self.value, spec[:-1] + "f")
        return f"{self.value:{spec or 'g'}} {self.unit}"
