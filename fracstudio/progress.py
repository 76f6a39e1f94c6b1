"""Progress and cancellation for long work, free of Qt."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import TypeVar

from fracstudio.foreground import give_way

T = TypeVar("T")


class Cancelled(Exception):
    """Raised inside the work when the user has cancelled it."""


class Progress:
    """The token that long work reports to. ``Progress()`` reports to nobody.

    ``flag`` is one byte that turns 1 on cancel; a compiled kernel polls it through ``np.frombuffer``.
    """

    def __init__(self, listener: Callable[[float, str], None] | None = None) -> None:
        self._listener = listener
        self.flag = bytearray(1)

    @property
    def cancelled(self) -> bool:
        return bool(self.flag[0])

    def cancel(self) -> None:
        self.flag[0] = 1

    def check(self) -> None:
        """Raises `Cancelled` if the work should stop."""
        give_way()
        if self.cancelled:
            raise Cancelled

    def report(self, fraction: float, message: str = "") -> None:
        """Say how far the work is (0 to 1), and `check`."""
        self.check()
        if self._listener:
            self._listener(fraction, message)

    def part(self, start: float, end: float, message: str = "") -> Progress:
        """A token for one step of the work, whose 0 to 1 is `start` to `end` here."""
        self.report(start, message)
        step = Progress(lambda fraction, text: self.report(start + fraction * (end - start), text or message))
        step.flag = self.flag
        return step

    def parts(self, items: Collection[T], name: Callable[[T], str] | None = None) -> Iterator[tuple[T, Progress]]:
        """Yield each item with a token for its equal share of the work. `name` gives the message for it."""
        for done, item in enumerate(items):
            yield item, self.part(done / len(items), (done + 1) / len(items), name(item) if name else "")

    def over(self, items: Sequence[T], message: str = "") -> Iterator[T]:
        """Yield the items, reporting before each."""
        for done, item in enumerate(items):
            self.report(done / len(items), message)
            yield item
