"""A file's bytes as blocks of whole lines."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from contextlib import suppress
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
    content, doubt = path.read_bytes(), None
    if not encoding:
        telling = 4096 if content.isascii() else len(content) + 1
        found = chardet.detect(content, include_encodings=ENCODINGS, max_bytes=telling, compat_names=False)
        if not (encoding := found["encoding"] or ""):
            raise InputError("It holds control characters, so it is not text, nor a workbook or a DLIS file.")
        if found["confidence"] < _DOUBT and len((question := _question(content)).readings) > 1:
            doubt = question
    try:
        blocks = list(_blocks(io.TextIOWrapper(io.BytesIO(content), encoding)))
    except LookupError:
        raise InputError(f"There is no encoding named {encoding}.") from None
    except UnicodeError:
        raise _question(content, f"It is damaged, or its encoding is not {encoding}.") from None
    return Text(blocks, encoding, doubt, content[-4:].rstrip(b"\0\x1a").endswith((b"\n", b"\r")))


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
