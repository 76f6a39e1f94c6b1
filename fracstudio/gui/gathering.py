"""What a view needs from many wells, gathered without holding up the window."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from fracstudio.gui.workbench import Workbench
from fracstudio.progress import Progress

T = TypeVar("T")
FEW_WELLS = 100
"""Up to this many wells are all in memory, so their names, tops and lists of curves are at hand."""


def gather(
    bench: Workbench, key: str, title: str, work: Callable[[Progress], T], done: Callable[[T], object], at_once: bool
) -> None:
    """Call `done` with what `work` gives: at once, or from a job. An earlier job of this key is dropped."""
    if earlier := bench.jobs.find(key):
        bench.jobs.cancel(earlier)
        bench.statusBar().clearMessage()  # it was replaced, which is no news
    if at_once:
        done(work(Progress()))
    else:
        bench.jobs.start(title, work, done, key=key)
