"""What the user reads. A message is an id with values, put into the user's language by gettext.

    tr("{well} has no curve {curve}.", well=well.name, curve=name)
    trn("{count:,} layer is pay.", "{count:,} layers are pay.", count)

As is usual with gettext, the id is the English pattern. Write whole sentences: other languages order their words
differently. A message is a `str`, so it goes wherever text goes, but an f-string or `+` makes it plain text that can
no longer be translated or stored: put it into another message, or use `joined`. Never compare one; compare a key.
"""

from __future__ import annotations

import gettext
import re
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from string import ascii_letters
from typing import Any, Self

import numpy as np

from fracstudio.file_names import readable
from fracstudio.languages import PSEUDO_LANGUAGE, language
from fracstudio.lengths import Length

LONGEST_NAME = 40

_ENGLISH = gettext.NullTranslations()
_JOINED = re.compile(r"\{p0\}([^{}]*)\{p1\}")
_BESIDE_VALUE = re.compile(r"(?<=\}) | (?=\{)")
_AMID_CHINESE = re.compile(r"(?<=[\u4e00-\u9fff])\x00(?=[\u4e00-\u9fff])")
_WIDE_STOPS = ("。", "？", "！", "：")
_PLACEHOLDER = re.compile(r"\{\w+(:[-+z,0]*\d{0,2}(\.\d{1,2})?[defgn%]?)?\}|\{\{|\}\}")


class Message(str):
    """Text in the user's language that remembers what it was made from, so that a project can store that instead."""

    id: str
    plural: str
    values: Mapping[str, Any]

    def __new__(cls, id: str, plural: str = "", values: Mapping[str, Any] | None = None) -> Self:
        values = {name: _storable(value) for name, value in (values or {}).items()}
        message = super().__new__(cls, _rendered(id, plural, values, for_files=False))
        message.id, message.plural, message.values = id, plural, values
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        return Message, (self.id, self.plural, self.values)


def tr(id: str, /, **values: Any) -> Message:
    """A message. Its values are text, numbers, other messages or a `Length`."""
    return Message(id, "", values)


def trn(singular: str, plural: str, count: int, /, **values: Any) -> Message:
    """A message whose wording depends on `count`."""
    return Message(singular, plural, {"count": count, **values})


def joined(parts: Iterable[str], separator: str = " ") -> Message:
    """Sentences, or the items of a list, as one message. Empty parts are left out."""
    values = {f"p{place}": part for place, part in enumerate(filter(None, parts))}
    return Message(separator.join(f"{{{name}}}" for name in values), "", values)


def dotted(parts: Iterable[str]) -> Message:
    """Short facts in one line, such as a status."""
    return joined(parts, "  ·  ")


def listed(names: Iterable[str], most: int = 12) -> Message:
    """The first few names, and how many more there are."""
    names = list(names)
    first = joined((name if isinstance(name, Message) else shortened(name) for name in names[:most]), ", ")
    more = len(names) - most
    return first if more <= 0 else trn("{names} and {count:,} more", "{names} and {count:,} more", more, names=first)


def about(name: str, note: str) -> Message:
    """A note with the name of the file, sheet or well that it is about."""
    return tr("{name}: {note}", name=name, note=note)


def unnamed(name: str, text: str) -> str:
    """The note itself, if the text was made by `about` for this name."""
    values = text.values if isinstance(text, Message) else {}
    return values["note"] if values.keys() == {"name", "note"} and values["name"] == name else text


def shortened(name: str, longest: int = LONGEST_NAME) -> str:
    """Its end is kept too: that is where the names of a field's wells differ."""
    end = (longest - 1) // 2
    return name if len(name) <= longest else f"{name[: longest - 1 - end]}…{name[len(name) - end :]}"


def shown(text: str) -> str:
    """A message that was made earlier, with its lengths in the unit that the user prefers now."""
    return _rendered(text.id, text.plural, text.values, for_files=False) if isinstance(text, Message) else text


def english(text: str) -> str:
    """The text for a file of results, which is the same whatever the language and the preferred unit."""
    return _rendered(text.id, text.plural, text.values, for_files=True) if isinstance(text, Message) else text


def to_json(message: Message) -> list[Any]:
    """The message as a project stores it: [id, plural, values]."""

    def plain(value: Any) -> Any:
        if isinstance(value, Message):
            return to_json(value)
        return {"length": value.value, "unit": value.unit} if isinstance(value, Length) else value

    return [message.id, message.plural, {name: plain(value) for name, value in message.values.items()}]


def from_json(stored: list[Any]) -> Message:
    def restored(value: Any) -> Any:
        if isinstance(value, list):
            return from_json(value)
        return Length(value["length"], value["unit"]) if isinstance(value, dict) else value

    id, plural, values = stored
    if not (is_pattern(id) and is_pattern(plural)):
        raise ValueError(f"not a message: {id!r}")
    return Message(id, plural, {name: restored(value) for name, value in values.items()})


def is_pattern(text: str) -> bool:
    """Whether all its braces hold a name and a plain format. `str.format` would also follow attributes."""
    return not {"{", "}"} & set(_PLACEHOLDER.sub("", text))


def _storable(value: Any) -> Any:
    if isinstance(value, np.generic):
        return value.item()
    return value if isinstance(value, Message | int | float | Length) else readable(str(value))


def _rendered(id: str, plural: str, values: Mapping[str, Any], for_files: bool) -> str:
    def word(value: Any) -> Any:
        if isinstance(value, Length):
            return value if for_files else value.as_preferred()
        return english(value) if for_files else shown(value)

    if not id:
        return ""  # gettext would answer with the catalogue's header
    words = {name: word(value) for name, value in values.items()}
    translations = _ENGLISH if for_files else catalogue()
    if not for_files and (start := _JOINED.match(id)):
        return _row(start[1], [words[f"p{place}"] for place in range(len(words))])
    pattern = translations.ngettext(id, plural, values["count"]) if plural else translations.gettext(id)
    if pattern.isascii():
        return pattern.format_map(words)
    # The Chinese has spaces beside its values, which are wanted only where those are in Latin letters or digits.
    text = _BESIDE_VALUE.sub("\0", pattern).format_map(words)
    return _AMID_CHINESE.sub("", text).replace("\0", " ")


def _row(separator: str, parts: Iterable[Any]) -> str:
    """What `joined` made, with the language's own separator. A full-width stop holds its own space."""
    *first, last = map(str, parts)
    if separator == " ":
        return "".join(part if part.endswith(_WIDE_STOPS) else part + " " for part in first) + last
    return (separator and catalogue().gettext(separator)).join([*first, last])


@cache
def catalogue() -> gettext.NullTranslations:
    """The translations into the user's language."""
    if language() == PSEUDO_LANGUAGE:
        return _PseudoLanguage()
    return gettext.translation("fracstudio", str(files("fracstudio.resources") / "locale"), [language()], fallback=True)


class _PseudoLanguage(gettext.NullTranslations):
    _LETTERS = str.maketrans(ascii_letters, "áƀçðéƒĝĥíĵķĺɱñóþɋŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĹṀÑÓÞǪŔŠŢÚṼŴẊÝŽ")
    # Placeholders, markup and file patterns are read by the program.
    _CODE = re.compile(r"(\{[^{}]*\}|<[^<>]*>|%(?:\(\w+\))?[sr]|&\w+;|\*\.\w+)")

    def gettext(self, message: str) -> str:
        pieces = self._CODE.split(message)
        pieces[::2] = [words.translate(self._LETTERS) for words in pieces[::2]]
        return "".join(pieces)

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return self.gettext(msgid1 if n == 1 else msgid2)
