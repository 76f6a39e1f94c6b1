"""Reading LAS files beside lasio: `python -m benchmarks.reading [speed|large|examples]`."""

import logging
import subprocess
import sys
import tempfile
import time
import warnings
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import lasio
import numpy as np

from benchmarks.common import data, print_table, seconds
from fracstudio.errors import InputError
from fracstudio.formats.reading import read_logs
from fracstudio.model.logs import Curve

T = TypeVar("T")
PUBLIC = (
    "force2020/25_8-7.las",
    "force2020/31_2-9.las",
    "las_quirks/F03-02.las",
    "volve_19a_core/15-9-19-A.las",
    "p135_survey/P-135_out.LAS",
)
READERS = {"FracStudio": "from fracstudio import read_logs as read", "lasio": "from lasio import read"}
# The peak is Linux's high-water mark of the whole process, the interpreter included.
_CHILD = """
import re, sys, time
{}
start = time.perf_counter()
read(sys.argv[1])
print(time.perf_counter() - start, re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def speed() -> None:
    def row(path: Path) -> tuple[object, ...]:
        theirs, ours = seconds(lambda: lasio.read(path), 10), seconds(lambda: read_logs(path), 10)
        return path.name, round(path.stat().st_size / 1e6, 1), 1e3 * theirs, 1e3 * ours, round(theirs / ours, 1)

    print_table(("File", "MB", "lasio (ms)", "FracStudio (ms)", "Ratio"), (row(data("logs") / name) for name in PUBLIC))


def large() -> None:
    """A public well's rows, repeated down to 100 MB, read once by each reader in a process of its own."""
    with tempfile.TemporaryDirectory() as folder:
        path = _lengthened(data("logs") / PUBLIC[0], Path(folder, "large.las"), 100_000_000)
        rows = []
        for name, importing in READERS.items():
            command = [sys.executable, "-c", _CHILD.format(importing), str(path)]
            elapsed, peak = map(float, subprocess.run(command, capture_output=True, check=True).stdout.split())
            rows.append((name, elapsed, round(peak * 1024 / 1e6), round(peak * 1024 / path.stat().st_size, 1)))
        print_table(("Reader, 100 MB", "Seconds", "Peak (MB)", "Peak / file"), rows)
        with path.open("ab") as file:
            file.truncate(1_100_000_000)
        start = time.perf_counter()
        print(f"\n1.1 GB: {_outcome(read_logs, path)} ({time.perf_counter() - start:.3f} s)")


def _lengthened(source: Path, path: Path, size: int) -> Path:
    header, _, body = source.read_text("utf-8").partition("~A")
    title, *lines = body.splitlines()
    values = [line.split(maxsplit=1)[1] for line in lines]
    with path.open("w") as file:
        file.write(f"{header}~A{title}\n")
        row = 0
        while file.tell() < size:
            file.writelines(f" {100 + 0.152 * at:12.6f} {rest}\n" for at, rest in enumerate(values, row))
            row += len(values)
    return path


def examples() -> None:
    """lasio's own test files: what each reader makes of them."""
    outcomes: Counter[tuple[str, str]] = Counter()
    for path in sorted(data("logs/lasio_examples").rglob("*.[lL][aA][sS]")):
        theirs, ours = _outcome(lasio.read, path, Exception), _outcome(read_logs, path)
        if isinstance(theirs, str) or not theirs.curves or not len(theirs.index):
            outcomes["raises, or gives no rows", "refuses" if isinstance(ours, str) else "reads"] += 1
            continue
        verdict = "refuses" if isinstance(ours, str) else _compared(theirs, ours[0].curves)
        outcomes["reads", verdict] += 1
        if verdict != "same values":
            print(f"{path.name}: {ours if isinstance(ours, str) else verdict}")
    print_table(("lasio", "FracStudio", "Files"), [(*pair, count) for pair, count in outcomes.most_common()])


def _outcome(read: Callable[[Path], T], path: Path, errors: type[Exception] = InputError) -> T | str:
    """The value, or the message of the error."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return read(path)
    except errors as error:
        return str(error)


def _compared(theirs: lasio.LASFile, curves: tuple[Curve, ...]) -> str:
    if not curves:
        return "same values" if len(theirs.curves) == 1 else "other values"
    held = [curve.data for curve in theirs.curves]
    index = next(at for at, values in enumerate(held) if values.dtype.kind == "f")
    order = np.argsort(held.pop(index), kind="stable")
    verdict = "same values"
    for values, curve in zip(held, curves, strict=True):
        found = np.array([str(value).strip() for value in values[order]])
        differs = found != curve.values.astype(str)
        if (differs & curve.present).any():
            return "other values"
        verdict = "missing where lasio keeps a null or a word" if differs.any() else verdict
    return verdict


if __name__ == "__main__":
    logging.disable(logging.ERROR)
    for part in (speed, large, examples):
        if sys.argv[1:] in ([], [part.__name__]):
            part()
