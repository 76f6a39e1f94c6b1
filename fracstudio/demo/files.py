"""The synthetic field as the files that a user would bring."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from fracstudio.errors import InputError
from fracstudio.formats.atomic import replacing
from fracstudio.formats.export.las import write_las
from fracstudio.formats.export.tables import write_table
from fracstudio.messages import tr
from fracstudio.model.logs import Curve
from fracstudio.model.project import Project
from fracstudio.model.pumping import Pumping
from fracstudio.model.table import Table
from fracstudio.model.well import Well


def write_inputs(project: Project, folder: Path) -> None:
    """A LAS file a cored well, with its description as the curve LITHO; core.csv, layers.csv and the frac job.

    A file of one of these names that holds anything else is the user's, and nothing is then written.
    """
    with TemporaryDirectory() as drafts:
        _write(project, Path(drafts))
        contents = {folder / draft.name: draft.read_bytes() for draft in sorted(Path(drafts).iterdir())}
    for path, content in contents.items():
        if path.exists() and path.read_bytes() != content:
            raise InputError(tr("{file} is not the demo's, and would be replaced. Choose another folder.", file=path))
    folder.mkdir(parents=True, exist_ok=True)
    for path, content in contents.items():
        with replacing(path) as draft:
            draft.write_bytes(content)


def _write(project: Project, folder: Path) -> None:
    for well in (well for well in project.wells if well.intervals):
        write_las(_with_description(well), folder / f"{well.name}.las")
    appraised = [well for well in project.wells if well.samples]
    events = project.catalogs[0].to_frame()
    events["time"] = pd.to_datetime(events["time"], unit="s").dt.round("ms").astype(str)
    solved = project.catalogs[0].mechanisms
    assert solved
    angles = {"strike": solved.strike, "dip": solved.dip, "rake": solved.rake}
    for name, frame in {
        "pump": _pump(project.catalogs[0].pumping[0]),
        "mechanisms": events[["time"]].iloc[solved.rows].assign(**angles),
        "core": pd.concat(map(_core, appraised)),
        "layers": pd.concat(map(_layers, appraised)),
        "events": events.rename(columns={"x": "east_m", "y": "north_m", "z": "z_up_m"}),
    }.items():
        write_table(Table.from_frame(frame), folder / f"{name}.csv")


def _with_description(well: Well) -> Well:
    description = next(each for each in well.intervals if each.kind == "lithology")
    labels = description.labels[description.rows_at(well.depth)]
    return replace(well.with_curve(Curve("LITHO", labels, family="lithology", depth=well.depth)), intervals=())


def _pump(record: Pumping) -> pd.DataFrame:
    curves = {curve.heading: curve.values for curve in (record.rate, record.pressure, record.proppant) if curve}
    return pd.DataFrame({"Time": pd.to_datetime(record.time, unit="s").astype(str), **curves})


def _core(well: Well) -> pd.DataFrame:
    (samples,) = well.samples
    measured = {column.heading: column.values for column in samples.table.columns}
    return pd.DataFrame({"WELL": well.name, "DEPTH (m)": samples.depth, **measured})


def _layers(well: Well) -> pd.DataFrame:
    layers = next(each for each in well.intervals if each.kind == "layers")
    rows = layers.rows_at(well.depth)
    means = well.to_frame().groupby(np.where(rows < 0, np.nan, rows)).mean().round(3)
    averages = {curve.heading: means[curve.name].to_numpy() for curve in well.imported_curves}
    return pd.DataFrame(
        {"WELL": well.name, "TOP (m)": layers.top, "BASE (m)": layers.base, **averages, "FLUID": layers.labels}
    )
