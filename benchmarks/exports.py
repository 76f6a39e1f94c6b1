"""Writing logs, beside lasio and pandas: `python -m benchmarks.exports`."""

from pathlib import Path
from tempfile import TemporaryDirectory

import lasio
import numpy as np

from benchmarks.common import print_table, seconds
from fracstudio.formats.export.files import write_logs
from fracstudio.model.logs import Curve
from fracstudio.model.well import Well

CURVES = 20
ROWS = {".las": 100_000, ".csv": 100_000, ".xlsx": 20_000}


def synthetic_well(rows: int) -> Well:
    """Half the curves have four decimals, as logged ones do, and half are at full precision, as computed ones are."""
    rng = np.random.default_rng(0)
    depth, values = (1000 + 0.1524 * np.arange(rows)).round(4), rng.lognormal(2, 1, (CURVES, rows))
    values[::2] = values[::2].round(4)
    values[rng.random(values.shape) < 0.05] = np.nan
    return Well("W", curves=tuple(Curve(f"C{n}", row, "API", depth=depth) for n, row in enumerate(values)))


def compare(path: Path) -> list[object]:
    well = synthetic_well(ROWS[path.suffix])
    frame, las = well.to_frame(), lasio.LASFile()
    las.set_data(frame)
    name, peer = {
        ".las": ("lasio (5 decimals)", lambda: las.write(str(path), version=2)),
        ".csv": ("pandas", lambda: frame.to_csv(path)),
        ".xlsx": ("pandas with xlsxwriter", lambda: frame.to_excel(path, engine="xlsxwriter")),
    }[path.suffix]
    ours, theirs = seconds(lambda: write_logs(well, path), 2), seconds(peer, 2)
    return [path.suffix, f"{len(frame):,} x {CURVES}", ours, name, theirs, f"{theirs / ours:.1f}x"]


def main() -> None:
    with TemporaryDirectory() as folder:
        rows = (compare(Path(folder, f"well{suffix}")) for suffix in ROWS)
        print_table(["Format", "Samples", "FracStudio (s)", "Peer", "Peer (s)", "Faster by"], rows)


if __name__ == "__main__":
    main()
