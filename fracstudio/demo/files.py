"""The synthetic field as the files that a user would bring."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from PIL import Image

from fracstudio.errors import InputError
from fracstudio.formats.atomic import replacing
from fracstudio.formats.export.las import write_las
from fracstudio.formats.export.tables import write_table
from fracstudio.formats.images.photo_tiles import pixels_of
from fracstudio.messages import tr
from fracstudio.model.catalog import Catalog
from fracstudio.model.images import TILE_ROWS, CorePhotos
from fracstudio.model.logs import Curve
from fracstudio.model.picks import PickList
from fracstudio.model.project import Project
from fracstudio.model.pumping import Pumping
from fracstudio.model.table import Table
from fracstudio.model.well import Well

GRID_ORIGIN = (5000.0, 8000.0)
"""Added to the tutorials' eastings and northings, since a wellhead at 0, 0 is read as one with no position."""


def write_inputs(project: Project, folder: Path) -> None:
    """The files of the manual's examples: the described wells with their rocks as LITHO, core, layers and events."""
    _publish(_inputs, project, folder)


def write_tutorials(field: Project, folder: Path) -> None:
    """A folder of files for each of the manual's tutorials. `field` is `demo_field()`."""
    _publish(_tutorials, field, folder)


def _publish(write: Callable[[Project, Path], None], project: Project, folder: Path) -> None:
    """A file of one of the demo's names that holds anything else is the user's, and nothing is then written."""
    with TemporaryDirectory() as drafts:
        write(project, Path(drafts))
        written = sorted(draft for draft in Path(drafts).rglob("*") if draft.is_file())
        contents = {folder / draft.relative_to(drafts): draft.read_bytes() for draft in written}
    for path, content in contents.items():
        if path.exists() and path.read_bytes() != content:
            raise InputError(tr("{file} is not the demo's, and would be replaced. Choose another folder.", file=path))
    for path, content in contents.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft:
            draft.write_bytes(content)


def _inputs(project: Project, folder: Path) -> None:
    for well in (well for well in project.wells if well.intervals):
        write_las(_with_description(well), folder / f"{well.name}.las")
    appraised = [well for well in project.wells if well.samples]
    _write_tables(folder, core=pd.concat(map(_core, appraised)), layers=pd.concat(map(_layers, appraised)))
    _write_catalog(project.catalogs[0], folder)


def _tutorials(field: Project, folder: Path) -> None:
    cored = [well for well in field.wells if well.samples and well.intervals]
    _write_wells(field.wells, study := folder / "field")
    _write_tables(
        study,
        tops=pd.DataFrame(
            [(well.name, top.name, round(top.depth, 2)) for well in field.wells for top in well.tops],
            columns=["Well", "Top", "MD (m)"],
        ),
        core=pd.concat(map(_core, cored)),
        tests=pd.concat(_intervals(well, "layers", "Fluid") for well in cored),
    )

    catalog = field.catalogs[0]
    _write_wells([well for well in field.wells if well.name == catalog.stages[0].well], job := folder / "frac-job")
    _write_catalog(replace(catalog, xyz=(catalog.xyz + np.r_[GRID_ORIGIN, 0]).round(2)), job)
    _write_tables(job, stages=_stages(catalog))

    well = field.wells[0]
    _write_photographs(well, folder / "core" / "photographs")
    write_las(_raw(well), folder / "core" / f"{well.name}.las")
    _write_tables(folder / "core", description=_intervals(well, "lithology", "Lithology"), picks=_picks(well))


def _write_tables(folder: Path, **frames: pd.DataFrame) -> None:
    for name, frame in frames.items():
        write_table(Table.from_frame(frame), folder / f"{name}.csv")


def _write_wells(wells: Sequence[Well], folder: Path) -> None:
    """A LAS file for each, and their positions and surveys in tables of their own."""
    folder.mkdir()
    for well in wells:
        write_las(_raw(well), folder / f"{well.name}.las")
    heads = [(well.name, well.frame.east, well.frame.north, well.frame.elevation) for well in wells]
    wellheads = pd.DataFrame(heads, columns=["Well", "Easting (m)", "Northing (m)", "KB (m)"])
    wellheads[["Easting (m)", "Northing (m)"]] += np.array(GRID_ORIGIN)
    _write_tables(folder, wellheads=wellheads, surveys=pd.concat(map(_survey, wells)))


def _write_catalog(catalog: Catalog, folder: Path) -> None:
    events = catalog.to_frame()
    events["time"] = pd.to_datetime(events["time"], unit="s").dt.round("ms").astype(str)
    solved = catalog.mechanisms
    assert solved
    _write_tables(
        folder,
        events=events.rename(columns={"x": "east_m", "y": "north_m", "z": "z_up_m"}),
        pump=_pump(catalog.pumping[0]),
        mechanisms=events[["time"]].iloc[solved.rows].assign(strike=solved.strike, dip=solved.dip, rake=solved.rake),
    )


def _write_photographs(well: Well, folder: Path) -> None:
    folder.mkdir(parents=True)
    photographs = next(each for each in well.extras if isinstance(each, CorePhotos))
    for column in photographs.columns:
        tiles = [pixels_of(column.raster, 0, row // TILE_ROWS) for row in range(0, column.raster.rows, TILE_ROWS)]
        name = f"{well.name} {column.top:.2f}-{column.base:.2f} m.jpg"
        Image.fromarray(np.vstack(tiles)).save(folder / name, quality=90)


def _raw(well: Well) -> Well:
    """Only what the logging company delivers."""
    return Well(well.name, curves=well.imported_curves)


def _survey(well: Well) -> pd.DataFrame:
    stations = well.path.stations() if well.path else None
    assert stations is not None
    survey = pd.DataFrame(stations.round(2), columns=["MD (m)", "Inclination (deg)", "Azimuth (deg)"])
    survey.insert(0, "Well", well.name)
    return survey


def _intervals(well: Well, kind: str, heading: str) -> pd.DataFrame:
    found = next(each for each in well.intervals if each.kind == kind)
    depths = {"Top (m)": found.top.round(3), "Base (m)": found.base.round(3)}
    return pd.DataFrame({"Well": well.name, **depths, heading: found.labels})


def _stages(catalog: Catalog) -> pd.DataFrame:
    rows = [(stage.well, stage.number, stage.start, stage.end, stage.top, stage.base) for stage in catalog.stages]
    stages = pd.DataFrame(rows, columns=["Well", "Stage", "Start", "End", "Top perf (m)", "Bottom perf (m)"])
    return stages.assign(**{name: pd.to_datetime(stages[name], unit="s").astype(str) for name in ("Start", "End")})


def _picks(well: Well) -> pd.DataFrame:
    picks = PickList.of(well)
    return pd.DataFrame(
        {
            "Well": well.name,
            "MD (m)": picks.depth.round(3),
            "Dip (deg)": picks.dip,
            "Dip direction (deg)": picks.dip_direction.round(1),
            "Type": picks.types,
            "Aperture (mm)": picks.aperture,
        }
    )


def _with_description(well: Well) -> Well:
    description = next(each for each in well.intervals if each.kind == "lithology")
    labels = description.labels[description.rows_at(well.depth)]
    return replace(well.with_curve(Curve("LITHO", labels, family="lithology", depth=well.depth)), intervals=())


def _pump(record: Pumping) -> pd.DataFrame:
    curves = {curve.heading: curve.values for curve in (record.rate, record.pressure, record.proppant) if curve}
    return pd.DataFrame({"Time": pd.to_datetime(record.time, unit="s").astype(str), **curves})


def _core(well: Well) -> pd.DataFrame:
    samples = well.samples[0]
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
