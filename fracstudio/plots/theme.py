"""Colours for plots, in light and dark. They are safe for colour-blind readers."""

from dataclasses import dataclass

from PySide6.QtGui import QGuiApplication

CATEGORIES = (
    *("#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9"),
    *("#882255", "#999933", "#6a5acd", "#44aa99", "#a6761d", "#ee6677"),
)


@dataclass(frozen=True)
class Theme:
    dark: bool
    background: str
    panel: str
    text: str
    muted: str
    grid: str
    accent: str
    warning: str


LIGHT = Theme(False, "#ffffff", "#f3f4f6", "#1f2933", "#66717e", "#dde1e6", "#0b6fb8", "#b4530a")
DARK = Theme(True, "#1b1e23", "#262a31", "#e4e7eb", "#98a2ad", "#3a4049", "#4aa8f0", "#f0a94a")


def current() -> Theme:
    """The theme of the running application. Print always uses `LIGHT`."""
    return DARK if QGuiApplication.palette().window().color().lightness() < 128 else LIGHT


def category(number: int) -> str:
    return CATEGORIES[number % len(CATEGORIES)]
