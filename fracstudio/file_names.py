"""File names as text.

A name from another system, such as a GBK one out of a zip archive, need not be valid in this one's encoding. Python
then holds its bytes as lone surrogates, which Qt, SQLite, a CSV file and the console all refuse.
"""

import os
import re

PathLike = str | os.PathLike[str]
_UNDECODED_WORD = re.compile(r"[^/\\\s]*[\ud800-\udfff][^/\\\s]*")


def readable(name: str) -> str:
    """A file's name or path as it was meant. It is for people: open the file by its own path."""
    if name.isascii() or not re.search(r"[\ud800-\udfff]", name):
        return name
    return _UNDECODED_WORD.sub(lambda word: _decoded(word[0]), name)


def _decoded(word: str) -> str:
    """A name is too short for a detector. Chinese comes in pairs of high bytes, and a Western accent stands alone."""
    try:
        content = word.encode("utf-8", "surrogateescape")
    except UnicodeError:  # half of a UTF-16 pair, from Windows
        return word.encode("utf-8", "replace").decode()
    return content.decode("gb18030" if re.search(rb"[\x80-\xff]{2}", content) else "cp1252", "replace")
