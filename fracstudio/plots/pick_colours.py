"""The colour of each type of pick, which is the same on the tracks, the image and the stereonet."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from fracstudio.model.pick_types import Nature, nature_of

_COLOURS: dict[Nature, tuple[str, ...]] = {
    "fracture": ("#0072b2", "#56b4e9", "#6a5acd"),
    "sealed": ("#e69f00", "#a6761d"),
    "vein": ("#999933", "#ddbb66"),
    "fault": ("#d55e00", "#882255", "#ee6677"),
    "bedding": ("#009e73", "#99cc88", "#227700"),
    "induced": ("#cc79a7", "#bb33aa"),
    "unnamed": ("#3399ff", "#ff9955", "#775588", "#00ccdd", "#bb2222", "#aacc33"),
    "unknown": ("#8888bb", "#995544", "#007777", "#ff55aa"),
}


def type_colours(types: Iterable[str]) -> dict[str, str]:
    """Types of one nature get kindred colours, in the order of their names."""
    taken: Counter[Nature] = Counter()
    colours = {}
    for name in sorted(set(types)):
        nature = nature_of(name)
        colours[name] = _COLOURS[nature][taken[nature] % len(_COLOURS[nature])]
        taken[nature] += 1
    return colours
