"""What a pick's type says that it is. Every service company has its own words."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Literal

Nature = Literal["fracture", "sealed", "vein", "fault", "bedding", "induced", "unnamed", "unknown"]
"""A "fracture" is natural, and may be open. An "unnamed" pick has no type, or only a number for one."""

_FRACTURE = r"frac|joint|crack|fissur|\bnf\b|\bfr?x\b|kluft|缝|节理|трещин"
_SEALED = r"resist|heal|seal|\bclosed|\bcement|高阻|залеч|закрыт"
_NOT = r"\b(un|non ?|not |no |without )"
_NEGATIONS = (
    (rf"{_NOT}(conduct\w*|open)|[未无非不]张开", "resistive"),
    (rf"{_NOT}(drilling )?induc\w*|非诱导", "natural"),
    (rf"{_NOT}((in)?fill|heal|seal|cement|mineral|closed)\w*|[未无非不](充填|闭合)|\bне ?(залеч|закрыт)\w*", "open"),
)
"""What is denied, and the word that says the same."""
_WORDS: tuple[tuple[Nature, str], ...] = (
    # The first that fits decides: a "drilling-induced fracture" is induced, and a "bed-bound fracture" no bedding.
    (
        "induced",
        r"induc|drill|break ?out|tensile|petal|cent(er|re) ?line|key ?seat|\b(dit?fs?|bo)\b|诱导|钻井|崩落|техноген",
    ),
    ("fault", r"(?<!\bde)fault|shear ?zone|breccia|gouge|deformation band|断层|разлом"),
    (
        "sealed",
        rf"^(?!.*(part|semi|半|частичн))(?=.*({_FRACTURE})).*({_SEALED}|mineral|fill|充填|闭合)",
    ),
    ("fracture", _FRACTURE),
    ("vein", r"vein|quartz|calcite|dyke|dike|脉|жил"),
    (
        "bedding",
        r"bed|layer|lamin|foliat|schist|band|strat|bound|contact|unconform|erosi|scour|stylol|litho|层|片理|слоист",
    ),
    ("fracture", r"conduct|\bopen|\bpartial|natural|高导"),
    ("sealed", _SEALED),
)
NO_APERTURE: tuple[Nature, ...] = ("sealed", "vein", "fault", "bedding", "induced")
"""The width of these is a thickness of rock or cement, or was made by drilling."""


@lru_cache(4096)
def nature_of(pick_type: str) -> Nature:
    words = re.sub(r"[\W_]+", " ", pick_type[:200].casefold()).strip()
    if not re.search(r"[^\d ]", words):
        return "unnamed"
    if "缝合线" in words:  # a stylolite, though its name has the word for a fracture in it
        return "bedding"
    for denied, word in _NEGATIONS:
        words = re.sub(denied, f" {word} ", words)
    return next((nature for nature, pattern in _WORDS if re.search(pattern, words)), "unknown")
