"""argparse in the user's language, with help that is wrapped by the columns that it takes on a terminal."""

import argparse
import re
import textwrap
from collections.abc import Iterator, Sequence
from typing import Any
from unicodedata import east_asian_width

from fracstudio.messages import catalogue

# A word, or one Chinese character, with the marks that may not be parted from it at the end of a line.
_PIECE = re.compile(r"[（“]*(?:[!-~\u00a1-\u2013]+|\S)[，。、；：！？）”]* *")


def new_parser(program: str, **options: Any) -> argparse.ArgumentParser:
    # argparse asks the process's default catalogue for its own words, and that goes by the system's language alone.
    vars(argparse).update(_=catalogue().gettext, ngettext=catalogue().ngettext)
    return argparse.ArgumentParser(program, formatter_class=_Formatter, **options)


def parse(parser: argparse.ArgumentParser, words: Sequence[str]) -> argparse.Namespace:
    """Files and flags may come in any order."""
    # Left to itself, argparse cuts as many letters off the usage as "usage: " has in English.
    start = catalogue().gettext("usage: ")
    usage = parser.format_usage().removeprefix(start).rstrip()
    parser.usage = usage.replace("\n", "\n" + " " * (columns(start) - len(start)))
    return parser.parse_intermixed_args(words)


def columns(text: str) -> int:
    """How wide it is on a terminal, where a Chinese character takes two columns."""
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)


def wrapped(text: str, width: int) -> list[str]:
    text = " ".join(text.split())
    return textwrap.wrap(text, width) if columns(text) == len(text) else list(_wide_lines(text, width))


def _wide_lines(text: str, width: int) -> Iterator[str]:
    line = ""
    for piece in _PIECE.findall(text):
        if line and columns(line + piece.rstrip()) > width:
            yield line.rstrip()
            line = ""
        line += piece
    yield line


class _Formatter(argparse.HelpFormatter):
    def _split_lines(self, text: str, width: int) -> list[str]:
        return wrapped(text, width)

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        """Text of several lines is laid out already."""
        lines = text.splitlines() if "\n" in text else wrapped(text, width - len(indent))
        return "\n".join(indent + line for line in lines)
