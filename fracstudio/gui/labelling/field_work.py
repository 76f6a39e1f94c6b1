"""Work that reads every well's column and description, and so must not hold up the window in a large field."""

from collections.abc import Callable
from typing import TypeVar

from fracstudio.gui.workbench import Workbench
from fracstudio.progress import Progress

T = TypeVar("T")
MOST_WELLS_AT_ONCE = 10


def over_field(bench: Workbench, title: str, work: Callable[[Progress], T], done: Callable[[T], object]) -> None:
    """At once in a project of a few wells, and otherwise as a job."""
    if len(bench.project.wells) <= MOST_WELLS_AT_ONCE:
        done(work(Progress()))
    else:
        bench.jobs.start(title, work, done)
