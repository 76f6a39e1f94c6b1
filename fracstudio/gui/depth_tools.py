"""Tools that act on depths picked on the log tracks. Features offer them; the Logs panel shows them."""

from collections.abc import Callable
from dataclasses import dataclass

from fracstudio.model.well import Well


@dataclass(frozen=True)
class DepthTool:
    title: str
    icon: str
    help: str
    use: Callable[[Well, float, float], object]
    """Called with the top and base of a drag, in the well's depth unit; after a click they are equal."""
    offered: Callable[[Well], object] = lambda _well: True
