"""The files that benchmarks/features.py times. They are synthetic, from seeds that nothing was tuned on."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from PIL import Image

from fracstudio.demo import files
from fracstudio.demo.events import staged_job
from fracstudio.demo.rocks import STEP, regional_beds
from fracstudio.demo.wells import horizontal_well, site, vertical_well
from fracstudio.formats.export.las import write_las
from fracstudio.model.frame import Frame

SEED = 2100
SECTORS, IMAGE_TOP, IMAGE_STEP = 120, 100, 0.01


def write_well(folder: Path, size: int) -> None:
    """Times `size`: 21,000 samples, 105 apertures, 120 tested layers, 300 picks, 50 m of image and 20 m of core."""
    rng, wells, core, layers, base = np.random.default_rng(SEED), [], [], [], 0.0
    for number in range(10 * size):
        well = vertical_well(rng, "SYN-1", regional_beds(rng), site(), appraised=True)
        shift, base = base - well.depth[0], base + len(well.depth) * STEP
        wells.append(files._with_description(well))
        for tables, whole, count in ((core, files._core(well), 10 + number % 2), (layers, files._layers(well), 12)):
            table = whole.sample(count, random_state=0)
            table[table.filter(regex="DEPTH|TOP|BASE").columns] += shift
            tables.append(table)
    depth = STEP * np.arange(sum(len(well.depth) for well in wells))
    curves = [
        replace(curve, depth=depth, values=np.concatenate([well.curve(curve.name).values for well in wells]))
        for curve in wells[0].curves
    ]
    second_run = replace(curves[0], name="GR2", id="second run", values=np.roll(curves[0].values, 6))
    write_las(replace(wells[0], curves=(*curves, second_run), tops=(), samples=()), folder / "well.las")
    pd.concat(core).to_csv(folder / "core.csv", index=False)
    pd.concat(layers).to_csv(folder / "layers.csv", index=False)
    _write_pictures(folder, size, rng)
    (folder / "survey.csv").write_text(f"WELL,MD (m),INCLINATION,AZIMUTH\nSYN-1,0,0,0\nSYN-1,{base},2,40\n")
    count = 300 * size
    picks = {
        "WELL": "SYN-1",
        "DEPTH (m)": np.sort(rng.uniform(IMAGE_TOP, base, count)),
        "DIP": rng.uniform(55, 89, count),
        "DIP DIRECTION": rng.normal(rng.choice([70, 200], count), 12) % 360,
        "TYPE": "Open fracture",
    }
    pd.DataFrame(picks).round(2).to_csv(folder / "picks.csv", index=False)


def _write_pictures(folder: Path, size: int, rng: np.random.Generator) -> None:
    rows = 5000 * size
    image = np.repeat(rng.normal(60, 15, (rows // 20, 1)), 20, axis=0) + rng.normal(0, 4, (rows, SECTORS))
    sectors = "".join(f"IMG[{sector}].ohm.m :\n" for sector in range(SECTORS))
    head = f"~V\nVERS. 2.0 :\nWRAP. NO :\n~W\nWELL. SYN-1 :\n~C\nDEPT.m :\n{sectors}~A"
    table = np.c_[IMAGE_TOP + IMAGE_STEP * np.arange(rows), image.clip(1)]
    np.savetxt(folder / "image.las", table, "%.2f", header=head, comments="")
    (folder / "photographs").mkdir()
    grain = rng.normal(0, 6, (3000, 400, 3)).astype(np.int16)
    for metre in range(IMAGE_TOP, IMAGE_TOP + 20 * size):
        beds = np.repeat(rng.integers(70, 190, (30, 1, 1), np.int16), 100, axis=0)
        pixels = (np.roll(grain, metre, axis=1) + beds).astype(np.uint8)
        Image.fromarray(pixels).save(folder / "photographs" / f"SYN-1 {metre}-{metre + 1}m.jpg", quality=90)


def write_job(folder: Path, size: int) -> None:
    """Times `size`: 21,000 events, 8 % of them with mechanisms, and the pump curves of their stages."""
    rng, events, mechanisms, pumps = np.random.default_rng(SEED), [], [], []
    path = horizontal_well(rng, "SYN-5H", regional_beds(rng)).path
    assert path
    for number in range(5 * size):
        catalog, later = staged_job(rng, "Job", "SYN-5H", path), pd.Timedelta(days=4 * number)
        table = catalog.to_frame().rename(columns={"x": "east_m", "y": "north_m", "z": "z_up_m"})
        table["time"] = pd.to_datetime(table["time"], unit="s").dt.round("ms") + later
        table["north_m"] += 800 * number
        if "stage" in table:
            table["stage"] = pd.to_numeric(table["stage"]) + number * len(catalog.stages)
        solved, pump = catalog.mechanisms, files._pump(catalog.pumping[0])
        assert solved
        events.append(table)
        mechanisms.append(
            table[["time"]].iloc[solved.rows].assign(strike=solved.strike, dip=solved.dip, rake=solved.rake)
        )
        pumps.append(pump.assign(Time=pd.to_datetime(pump["Time"]) + later))
    for name, tables in (("events", events), ("mechanisms", mechanisms), ("pump", pumps)):
        pd.concat(tables).to_csv(folder / f"{name}.csv", index=False)


def write_field(folder: Path, size: int) -> None:
    """Times `size`: 20 wells of about 2,100 samples. Every third has tops and a core description."""
    rng, heads, tops = np.random.default_rng(SEED), [], []
    beds = regional_beds(rng)
    (folder := folder / "field").mkdir()
    for number in range(20 * size):
        well = vertical_well(rng, f"W-{number}", beds, site(), appraised=False)
        well = replace(well, intervals=()) if number % 3 else files._with_description(well)
        write_las(replace(well, tops=(), frame=Frame()), folder / f"{well.name}.las")
        heads.append((well.name, *rng.uniform(0, 4000 * size**0.5, 2).round(), 120))
        tops += [(well.name, top.name, top.depth) for top in well.tops if number % 3 == 0]
    pd.DataFrame(heads, columns=["WELL", "EASTING (m)", "NORTHING (m)", "KB (m)"]).to_csv(
        folder / "heads.csv", index=False
    )
    pd.DataFrame(tops, columns=["WELL", "TOP NAME", "MD (m)"]).to_csv(folder / "tops.csv", index=False)
