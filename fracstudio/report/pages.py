"""Flows blocks down pages. All is measured before anything is drawn, so a page knows how many there are.

Lengths are in the pixels of a 96 dpi screen, which gives plots on paper the proportions they have in the window.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen, QTextLayout, QTextOption

from fracstudio.errors import InputError
from fracstudio.messages import shown, tr
from fracstudio.plots.theme import LIGHT
from fracstudio.report.bookmarks import Bookmark

MOST_PAGES = 5000
SHORT_PARAGRAPH = 5
DPI = 96
MM = DPI / 25.4
Draw = Callable[[QPainter, QRectF], object]


@dataclass(frozen=True)
class Style:
    size: int
    color: str = LIGHT.text
    bold: bool = False

    def font(self) -> QFont:
        font = QFont()
        font.setPixelSize(self.size)
        font.setBold(self.bold)
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        return font


TITLE = Style(24, bold=True)
SECTION = Style(19, LIGHT.accent, bold=True)
HEADING = Style(15, bold=True)
TOPIC = Style(12, LIGHT.accent, bold=True)
CAPTION = Style(11, bold=True)
BODY = Style(11)
WARNING = Style(11, LIGHT.warning)
SMALL = Style(10, LIGHT.muted)


class Text:
    """Plain text, wrapped to a width."""

    def __init__(self, text: str, style: Style, width: float, right: bool = False) -> None:
        option = QTextOption(Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft)
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setUseDesignMetrics(True)
        self._color = QColor(style.color)
        self._layout = QTextLayout(shown(text).replace("\n", "\N{LINE SEPARATOR}"), style.font())
        self._layout.setTextOption(option)
        self._layout.beginLayout()
        self.height = 0.0
        while (line := self._layout.createLine()).isValid():
            line.setLineWidth(width)
            line.setPosition(QPointF(0, self.height + style.size - line.ascent()))
            self.height += 1.38 * style.size
        self._layout.endLayout()

    def draw(self, painter: QPainter, rect: QRectF) -> None:
        painter.setPen(self._color)
        self._layout.draw(painter, rect.topLeft())

    def lines(self) -> list[Block]:
        """Each line alone, so that a page may end after it."""
        count = self._layout.lineCount()

        def draw(number: int, painter: QPainter, rect: QRectF) -> None:
            painter.setPen(self._color)
            self._layout.lineAt(number).draw(painter, rect.topLeft() - QPointF(0, number * self.height / count))

        return [Block(self.height / count, partial(draw, number)) for number in range(count)]


def rule(painter: QPainter, rect: QRectF, y: float, color: str = LIGHT.grid) -> None:
    painter.setPen(QPen(QColor(color), 0.6))
    painter.drawLine(QPointF(rect.left(), y), QPointF(rect.right(), y))


@dataclass(frozen=True)
class Block:
    height: float
    draw: Draw
    gap: float = 0.0
    """Space above the block, except at the top of a page."""


@dataclass
class Page:
    section: str
    placed: list[tuple[QRectF, Draw]] = field(default_factory=list)


class Flow:
    def __init__(self, body: QRectF) -> None:
        self.body = body
        self.pages: list[Page] = []
        self.first_pages: dict[str, int] = {}
        """Where each section starts, by its key."""
        self.bookmarks: list[Bookmark] = []
        """Each section, with its headings."""
        self.topic = ""
        """The last heading."""
        self._section = ""
        self._used = 0.0
        self._waiting: list[Block] = []
        self._waiting_headings: list[str] = []

    @property
    def width(self) -> float:
        return self.body.width()

    @property
    def room(self) -> float:
        """The height that is left on this page for the next block."""
        return self.body.height() - self._used - sum(block.gap + block.height for block in self._waiting)

    def start(self, section: str, key: str = "", follows_on: bool = False) -> None:
        """Begin a section: on a new page, unless most of this one is empty or it `follows_on`."""
        self._section = section
        if not follows_on and (len(self.pages) <= 1 or self.room < 0.8 * self.body.height()):
            self.new_page()
        self.first_pages[key] = len(self.pages)
        self.bookmarks.append(Bookmark(section, len(self.pages) - 1, []))

    def new_page(self) -> None:
        if len(self.pages) == MOST_PAGES:
            raise InputError(
                tr("The report would pass {most:,} pages. Choose a smaller scale, or fewer wells.", most=MOST_PAGES)
            )
        self.pages.append(Page(self._section))
        self._used = 0.0

    def add(self, block: Block, with_next: bool = False) -> None:
        """Place a block, on a new page if need be. One added `with_next` stays on the page of the one after it."""
        self._waiting.append(block)
        if with_next:
            return
        if self.room < -0.01 and self._used:
            self.new_page()
        for each in self._waiting:
            top = self._used + each.gap if self._used else 0.0
            self.pages[-1].placed.append(
                (QRectF(self.body.left(), self.body.top() + top, self.width, each.height), each.draw)
            )
            self._used = top + each.height
        self._waiting.clear()
        while self._waiting_headings:
            self.bookmarks[-1].inner.append(Bookmark(self._waiting_headings.pop(0), len(self.pages) - 1, []))

    def paragraph(self, words: str, style: Style = BODY, gap: float = 4.0, with_next: bool = False) -> None:
        """A short one stays on one page."""
        lines = Text(words, style, self.width).lines()
        for number, line in enumerate(lines, 1):
            is_held = with_next if number == len(lines) else number < SHORT_PARAGRAPH
            self.add(replace(line, gap=gap if number == 1 else 0), is_held)

    def keep_together(self, height: float) -> None:
        """Begin a new page, if this much would fit there and does not fit here."""
        if self._used and self.room < height <= self.room + self._used:
            self.new_page()

    def heading(self, words: str, style: Style = HEADING, bookmarked: bool = False) -> None:
        if bookmarked or style is HEADING:
            self._waiting_headings.append(shown(words))
        self.topic, text = words, Text(words, style, self.width)
        self.add(Block(text.height, text.draw, 1.1 * style.size), with_next=True)
