"""When two names are the same well."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

_CONTENT = re.compile(
    r"(?:(?:^|[\s_.-]+)(?:logs?|cores?|plugs?|samples?|layers?|tops?|picks|zones|intervals|lithology|litho|"
    r"deviation|survey|path|trajectory|data|table|export|merged|final|apertures?|fractures?)|"
    r"[\s_.-]*(?:测井|岩心|岩性|分层|井斜|数据))$",
    re.IGNORECASE,
)


@lru_cache(1 << 15)
def name_key(name: str) -> tuple[str, ...]:
    """A name's runs of letters and of digits: `NO 15/9-19 A` and `15-9-19-a` have one key, `1-11` and `11-1` two."""
    plain = unicodedata.normalize("NFKC", name).casefold().strip()
    plain = re.sub(r"^no (?=\d+/\d)|井$", "", plain)
    return tuple(re.findall(r"\d+|[^\W\d_]+|[+']", plain)) or (plain,)


def well_in_title(title: str) -> str:
    """A file's name without the last words that say what it holds; "" if it has no others."""
    while (shorter := _CONTENT.sub("", title)) != title:
        title = shorter
    return title
