"""What the benchmarks share: the public data, a stopwatch and a table printer."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path


def data(name: str) -> Path:
    if "FRACSTUDIO_DATA" not in os.environ:
        sys.exit("Set FRACSTUDIO_DATA to the folder of public data; see docs/benchmarks.md.")
    return Path(os.environ["FRACSTUDIO_DATA"]) / name


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The shortest of some timed runs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def pause(milliseconds: int) -> None:
    """Lets the window work meanwhile."""
    from PySide6.QtCore import QEventLoop, QTimer

    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """As Markdown, a row as soon as it is measured."""
    print(f"\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        cells = (f"{cell:.4g}" if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)
