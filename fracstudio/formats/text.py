"""A file's bytes as blocks of whole lines."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, TextIO

import chardet
import numpy as np

from fracstudio.errors import InputError
from fracstudio.formats import limits
from fracstudio.formats.options import Question

ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252")
BLOCK_CHARACTERS = 1 << 17
_DOUBT = 0.05
"""Below this confidence the detector is guessing."""


class Block(NamedTuple):
    """Whole lines, each ending in a line feed."""

    line: int
    """The first one's number, from 1."""
    text: str

    def lines(self) -> list[str]:
        return self.text.split("\n")[:-1]


class Text(NamedTuple):
    blocks: list[Block]
    encoding: str
    doubt: Question | None
    """What to ask if anything that is kept depends on the encoding."""
    ends_line: bool
    """Whether the file itself ends with a line end."""


def decode(path: Path, encoding: str = "") -> Text:
    with path.open("rb") as file:
        start, plain = file.peek(4096)[:4096], all(map(bytes.isascii, iter(partial(file.read, 1 << 18), b"")))
        file.seek(max(file.tell() - 4, 0))
        ends_line = file.read().rstrip(b"\0\x1a").endswith((b"\n", b"\r"))
    doubt = None
    if not encoding:
        # The start of a file of ASCII bytes tells as much as the whole.
        encoding, doubt = _detect(start if plain else path.read_bytes())
    try:
        with path.open(encoding=encoding) as stream:
            return Text(list(_blocks(stream)), encoding, doubt, ends_line)
    except LookupError:
        raise InputError(f"There is no encoding named {encoding}.") from None
    except UnicodeError:
        raise _question(path.read_bytes(), f"It is damaged, or its encoding is not {encoding}.") from None


def _detect(content: bytes) -> tuple[str, Question | None]:
    found = chardet.detect(content, include_encodings=ENCODINGS, max_bytes=len(content) + 1, compat_names=False)
    if not found["encoding"]:
        raise InputError("It holds control characters, so it is not text, nor a workbook or a DLIS file.")
    question = _question(content) if found["confidence"] < _DOUBT else None
    return found["encoding"], question if question and len(question.readings) > 1 else None


def _blocks(stream: TextIO) -> Iterator[Block]:
    line = 1
    while text := stream.read(BLOCK_CHARACTERS):
        rest = stream.readline(limits.LINE_CHARACTERS + 1)
        limits.check(len(rest), limits.LINE_CHARACTERS, "characters in one line")
        text = (text + rest).removeprefix("\ufeff")
        if "\x1a" in text or "\0" in text:  # the end-of-file mark of DOS, and padding
            text = text.replace("\x1a", "").replace("\0", "")
        yield Block(line, text if text.endswith("\n") else text + "\n")
        line += int(np.count_nonzero(np.frombuffer(text.encode(errors="replace"), np.uint8) == 10))  # 5x str.count


def _question(content: bytes, doubt: str = "Its encoding is in doubt.") -> Question:
    """Shows the first word that is not ASCII in each encoding that can read on from it."""
    first = re.search(rb"[\x80-\xff]", content)
    start = first.start() if first else 0
    lines = content[start : start + BLOCK_CHARACTERS].replace(b"\r", b"\n").rsplit(b"\n", 1)[0]
    readings = {}
    for encoding in ("utf-8", "gb18030", "cp1252"):
        with suppress(UnicodeError):
            lead = re.split(r"\W", content[max(start - 12, 0) : start].decode())[-1]
            readings[encoding] = lead + re.split(r"[,;\t\n]|  ", lines.decode(encoding))[0][:24]
    return Question(doubt, "encoding", readings, "--encoding NAME")
