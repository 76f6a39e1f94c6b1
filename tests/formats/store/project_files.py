"""Making, editing and damaging project files."""

import copy
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np

from fracstudio.formats.project_file import ProjectFile
from fracstudio.formats.store import load_project
from fracstudio.messages import tr
from fracstudio.model.logs import Curve
from fracstudio.model.project import Project
from fracstudio.model.recipe import Ingredient, Recipe, Run
from fracstudio.model.record import digest
from fracstudio.model.results import Result
from fracstudio.model.well import Well

VERSION_1 = Path(__file__).parents[1] / "version_1.frac"


def sql(path, statement, *values):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement, values).fetchall()


def whole(project):
    """A digest that has read every array, which `digest` alone does not."""
    return digest(copy.deepcopy(project))


def renamed(project, name):
    return project.with_subject(replace(project.wells[0], name=name))


def edit(path, change):
    """Open, edit and close, as the window does."""
    file = ProjectFile(path)
    file.write(change(load_project(path)))
    file.close()


def flip_a_bit(path, content):
    data = bytearray(path.read_bytes())
    data[data.index(content)] ^= 1
    path.write_bytes(data)


def flip_a_bit_of(path, curve):
    values = curve.values[np.isfinite(curve.values)]
    flip_a_bit(path, values[len(values) // 2 :][:4].tobytes())


def field_of_wells(count, samples=50):
    """With one run that has learnt from them all."""
    rng = np.random.default_rng(0)
    learnt = tuple(Ingredient(f"well:{n}", tr("Layers of {well}", well=n), f"{n:032x}") for n in range(count))
    run, wells = Run(analysis="pay", origin="0", training=learnt), []
    for number in range(count):
        depth = number + np.arange(samples, dtype=float)
        well = Well(f"W-{number}", curves=tuple(Curve(name, rng.random(samples), depth=depth) for name in "AB"))
        made = (Curve("C", rng.random(samples), depth=depth),)
        wells.append(well.with_result(Result(tr("Pay"), well.id, made, key="pay", recipe=Recipe(run=run))))
    return Project(tuple(wells))
