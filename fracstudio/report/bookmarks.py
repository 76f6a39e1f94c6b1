"""The outline that a PDF reader shows beside the pages. Qt writes none, so it is appended to the finished file."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from PIL.PdfParser import PdfBinary, PdfName, PdfParser, encode_text


class Bookmark(NamedTuple):
    title: str
    page: int
    """Counted from 0."""
    inner: list["Bookmark"]


def add_bookmarks(path: Path, title: str, bookmarks: Sequence[Bookmark]) -> None:
    with PdfParser(str(path), mode="r+b") as pdf:
        pdf.start_writing()
        outline = pdf.next_object_id(0)
        pdf.write_obj(outline, Type=PdfName("Outlines"), Count=len(bookmarks), **_write_level(pdf, outline, bookmarks))
        pdf.root.Outlines, pdf.root.PageMode = outline, PdfName("UseOutlines")
        pdf.write_obj(pdf.root_ref, pdf.root)
        pdf.info.Title = _text(title)
        pdf.write_xref_and_trailer()


def _text(words: str) -> PdfBinary:
    """In hexadecimal, or a reader would take a byte of some Chinese letters for the end of a line."""
    return PdfBinary(encode_text(words))


def _write_level(pdf: PdfParser, parent: Any, bookmarks: Sequence[Bookmark]) -> dict[str, Any]:
    """Returns the entries by which the parent finds them."""
    ids = [pdf.next_object_id(0) for _ in bookmarks]
    for bookmark, own, before, after in zip(bookmarks, ids, [None, *ids], [*ids[1:], None], strict=False):
        entries = {"Parent": parent, "Prev": before, "Next": after, **_write_level(pdf, own, bookmark.inner)}
        folded = -len(bookmark.inner) or None
        pdf.write_obj(
            own, Title=_text(bookmark.title), Dest=[pdf.pages[bookmark.page], PdfName("Fit")], Count=folded, **entries
        )
    return {"First": ids[0], "Last": ids[-1]} if ids else {}
