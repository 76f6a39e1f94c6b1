"""When two names are the same well."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

_CONTENT = re.compile(
    r"(?:(?:^|[\s_.-]+)(?:logs?|cores?|plugs?|samples?|layers?|tops?|picks|zones|intervals|lithology|litho|"
    r"deviation|surv(?:eys?)?|svy|path|trajectory|data|table|export|merged|final|photos?|photographs?|images?|"
    r"well[ _-]?heads?|apertures?|fractures?|\d{3,5}(?:\.\d+)?-\d{3,5}(?:\.\d+)? ?(?:m|ft))|"
    r"[\s_.-]*(?:测井|岩心|岩性|分层|井斜|数据))$",
    re.IGNORECASE,
)
REPEAT_PASS = re.compile(r"repeat|relog|(?<![a-z])(rpt|rep)(?![a-z])|重复", re.IGNORECASE)
"""In the name of a file or a pass that logs some depths a second time."""
_NUMBER_ON_LEASE = re.compile(r"(?i)(?:#|no\.? ?)?[A-Z]?[- ]?\d{1,4}[A-Z]{0,3}(?:[- ]\d{1,3}[A-Z]{0,3})?|[A-Z]")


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


def with_lease(name: str, lease: str) -> str:
    """A name such as "1" or "2-14H" is only the well's number on its lease, and needs the lease's name before it."""
    return f"{lease} {name}" if lease and _NUMBER_ON_LEASE.fullmatch(name) else name
