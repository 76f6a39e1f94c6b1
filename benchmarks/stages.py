"""The stage table: how right it is on synthetic stages with location errors, and how long a large job takes.

python -m benchmarks.stages accuracy [SEED]
python -m benchmarks.stages speed
"""

from __future__ import annotations

import sys
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

import fracstudio as fs
from fracstudio.algorithms.stages.shape import measure

SPREADS = ("even", "elliptic", "fading")
START = 1.7e9


class Synthetic(NamedTuple):
    """A stage whose perforations are at the origin. The true wings hold 95 % of each side's events before errors."""

    xyz: np.ndarray
    covariances: np.ndarray
    azimuth: float
    wings: tuple[float, float]


def heading(azimuth: float) -> np.ndarray:
    return np.array([np.sin(np.radians(azimuth)), np.cos(np.radians(azimuth)), 0.0])


def mislocated(
    rng: np.random.Generator, xyz: np.ndarray, error: float, stretch: float
) -> tuple[np.ndarray, np.ndarray]:
    """Errors vary from event to event, and are `stretch` times as long in one level direction, as from one array."""
    turn = rng.uniform(0, 180)
    axes = np.array([heading(turn) * stretch, heading(turn + 90), [0, 0, 1.5]]) * error
    sizes = rng.lognormal(0, 0.3, len(xyz))[:, None]
    return xyz + sizes * (rng.normal(size=xyz.shape) @ axes), sizes[:, :, None] ** 2 * (axes.T @ axes)


def synthetic_stage(
    rng: np.random.Generator, events: int, error: float, spread: str = "even", strays: float = 0.03
) -> Synthetic:
    """A vertical fracture with wings of 120 to 250 m, a height of 100 m and a width of some 30 m."""
    azimuth, (ahead, behind) = rng.uniform(0, 180), rng.uniform(120, 250, 2)
    if spread == "even":
        along, up = rng.uniform(-1, 1, (2, events))
    else:
        radius = np.sqrt(rng.uniform(size=events)) if spread == "elliptic" else np.abs(rng.normal(0, 0.6, events))
        angle = rng.uniform(0, 2 * np.pi, events)
        along, up = radius * np.cos(angle), radius * np.sin(angle)
    along *= np.where(along > 0, ahead, behind)
    true = np.outer(along, heading(azimuth)) + np.outer(rng.normal(0, 8, events), heading(azimuth + 90))
    true[:, 2] = 50 * up
    wings = float(np.quantile(along[along > 0], 0.95)), float(np.quantile(-along[along < 0], 0.95))
    true = np.vstack([true, rng.uniform(-1, 1, (round(strays * events), 3)) * [500, 500, 250]])
    return Synthetic(*mislocated(rng, true, error, stretch=2.5), azimuth, wings)


def round_stage(rng: np.random.Generator, events: int, radius: float, error: float, stretch: float) -> Synthetic:
    return Synthetic(*mislocated(rng, rng.normal(0, radius, (events, 3)), error, stretch), np.nan, (np.nan, np.nan))


def misses(stage: Synthetic, azimuth: float, wings: tuple[float, float]) -> tuple[float, float]:
    """The azimuth's error in degrees, and the worse wing's as a share."""
    is_reversed = abs(azimuth - stage.azimuth) > 90
    ratios = np.array(wings[::-1] if is_reversed else wings) / stage.wings
    return abs((azimuth - stage.azimuth + 90) % 180 - 90), float(np.abs(ratios - 1).max())


def plain(xyz: np.ndarray) -> tuple[float, tuple[float, float]]:
    """What a notebook would do: the principal axis, and percentiles of the events as located."""
    east, north = np.linalg.eigh(np.cov(xyz[:, :2].T))[1][:, 1]
    azimuth = np.degrees(np.arctan2(east, north)) % 180
    along = xyz @ heading(azimuth)
    return azimuth, (np.quantile(along[along > 0], 0.95), np.quantile(-along[along < 0], 0.95))


def accuracy(seed: int) -> None:
    rng = np.random.default_rng(seed)
    print("events  error  | azimuth within 3 deg, wings within 15 %, interval holds it | plain: azimuth, wings")
    for events, error in ((100, 5), (300, 5), (300, 10), (1000, 10), (300, 15), (1000, 20)):
        rows = []
        for trial in range(600):
            stage = synthetic_stage(rng, events, error, SPREADS[trial % 3])
            shape = measure(stage.xyz, stage.covariances, np.zeros(3))
            turn, wing = misses(stage, shape.azimuth, shape.along[:2])
            holds = (stage.azimuth - shape.interval[0]) % 180 <= shape.interval[1] - shape.interval[0]
            plain_turn, plain_wing = misses(stage, *plain(stage.xyz))
            rows.append((turn <= 3, wing <= 0.15, holds, plain_turn <= 3, plain_wing <= 0.15, bool(shape.doubt)))
        shares = "{:.0%}  {:.0%}  {:.0%} | {:.0%}  {:.0%} | no azimuth {:.0%}".format(*np.mean(rows, axis=0))
        print(f"{events:6} {error:3} x {2.5 * error:g} m | {shares}")
    for title, radius, error, stretch, stated in (
        ("round", 50, 5, 1, 1),
        ("shaped by its errors", 10, 10, 5, 1),
        ("the same, with errors stated a quarter too small", 10, 10, 5, 0.75),
    ):
        stages = (round_stage(rng, int(rng.choice([25, 60, 200, 1000])), radius, error, stretch) for _ in range(600))
        given = sum(not measure(each.xyz, stated**2 * each.covariances).doubt for each in stages)
        print(f"{title}: {given} of 600 get an azimuth")
    stages = (round_stage(rng, int(rng.choice([25, 60, 200, 1000])), 10, 10, 5) for _ in range(600))
    given = sum(not measure(each.xyz, each.covariances * np.eye(3)).doubt for each in stages)
    print(f"the same, with errors stated only east, north and up: {given} of 600 get an azimuth")


def write_large_job(folder: Path, stages: int = 60, events: int = 500_000, pump_rows: int = 1_000_000) -> None:
    rng, each = np.random.default_rng(0), pump_rows // stages
    frames = []
    for number in range(stages):
        stage = synthetic_stage(rng, events // stages, 8, strays=0)
        deviations = np.sqrt(np.diagonal(stage.covariances, axis1=1, axis2=2))
        frame = pd.DataFrame(
            np.c_[stage.xyz + np.array([50 * number, 0, -2500]), deviations].round(1),
            columns=["east_m", "north_m", "z_up_m", "err_x", "err_y", "err_z"],
        )
        seconds = START + each * (number + np.sort(rng.uniform(0.01, 0.8, len(frame))))
        frame["time"] = pd.to_datetime(seconds.round(2), unit="s").round("ms")
        frames.append(frame.assign(magnitude=(rng.exponential(0.4, len(frame)) - 2.5).round(2)))
    pd.concat(frames).to_csv(folder / "events.csv", index=False)
    seconds = np.arange(pump_rows)
    is_on = (seconds % each < each / 2) & (seconds < each * stages)
    pump = {
        "Time": pd.to_datetime(START + seconds, unit="s"),
        "Slurry Rate (bpm)": (is_on * rng.normal(80, 1, pump_rows)).round(2),
        "Treating Pressure (psi)": (4000 + is_on * rng.normal(4000, 50, pump_rows)).round(),
    }
    pd.DataFrame(pump).to_csv(folder / "pump.csv", index=False)


def timed(title: str, work: Callable[[], fs.Project]) -> fs.Project:
    """The work runs on a thread, as in the window, while this one notes the longest that it is kept waiting."""
    done: list[fs.Project] = []
    thread = threading.Thread(target=lambda: done.append(work()))
    start, used, stall = time.perf_counter(), time.process_time(), 0.0
    thread.start()
    while thread.is_alive():
        before = time.perf_counter()
        time.sleep(0.002)
        stall = max(stall, time.perf_counter() - before)
    wall, used = time.perf_counter() - start, time.process_time() - used
    print(f"{title}: {wall:.1f} s ({used:.1f} s of CPU), longest stall {1000 * stall:.0f} ms")
    return done[0]


def speed() -> None:
    with tempfile.TemporaryDirectory() as folder:
        write_large_job(Path(folder))
        project = timed("Import 500,000 events and a million pump rows", lambda: fs.import_files(folder))
        measured = timed(f"The table of {len(project.catalogs[0].stages)} stages", lambda: fs.run(project, "stages"))
        start = time.perf_counter()
        for file in Path(folder).iterdir():
            pd.read_csv(file, parse_dates=["time" if file.stem == "events" else "Time"])
        print(f"pandas, only reading both files: {time.perf_counter() - start:.1f} s")
        start, used, report = time.perf_counter(), time.process_time(), Path(folder) / "report.pdf"
        fs.write_report(measured, report)
        wall, used = time.perf_counter() - start, time.process_time() - used
        print(f"The report: {wall:.1f} s ({used:.1f} s of CPU), {report.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    if sys.argv[1:] == ["speed"]:
        speed()
    else:
        accuracy(int(sys.argv[2]) if len(sys.argv) > 2 else 0)
