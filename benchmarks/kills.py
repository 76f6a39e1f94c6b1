"""Kills the window's process at random moments while it imports, labels, saves and makes edits of every kind.

Each time, the project must open, and hold the last completed edit or a later one.

python -m benchmarks.kills [ROUNDS]
"""

from __future__ import annotations

import os
import random
import subprocess
import sys
import tempfile
import time
import warnings
from collections import Counter
from contextlib import suppress
from itertools import count
from pathlib import Path

from PIL import Image

from benchmarks.random_edits import WELLS, RandomEdits, full_project
from fracstudio import InputError, import_files, load_project, save_project
from fracstudio.analyses.registry import analyses
from fracstudio.demo.field import demo_project
from fracstudio.demo.files import write_inputs
from fracstudio.model.project import Project
from fracstudio.model.record import digest


def prepare(folder: Path) -> None:
    write_inputs(demo_project(), folder)
    save_project(full_project(), folder / "start.frac")


def work_for_ever(folder: Path, seed: int) -> None:
    """The victim. It prints each project before it is pushed, and each file and project once they are on disk."""
    from PySide6.QtWidgets import QApplication

    from fracstudio.analyses import plane_edits
    from fracstudio.analyses.lithology.labelling import Labelling
    from fracstudio.formats.project_file import ProjectFile
    from fracstudio.gui.document import Document

    _app, chance, document = QApplication(["", "-platform", "offscreen"]), random.Random(seed), Document()
    save_project(project := load_project(folder / "start.frac"), folder / "0.frac")
    document.replace(project, ProjectFile(folder / "0.frac"))
    labelling = Labelling(project, project.wells[0], analyses()["lithology"].settings_for(project, project.wells[0]))
    warnings.simplefilter("ignore")

    def label(project: Project) -> Project:
        rock = chance.choice(["Shale", "Sandstone"])
        return project.with_subject(labelling.answered(project, project.wells[0], labelling.question(), rock))

    def edit_planes(project: Project) -> Project:
        catalog = project.catalogs[0]
        return project.with_subject(plane_edits.remove_events(catalog, chance.choice(catalog.planes).members[:1]))

    def import_or_remove(project: Project) -> Project:
        if added := project.wells[len(WELLS) :]:
            return project.without(added[0].id)
        return import_files(folder / "SYN-2.las", into=project, well="New")

    def add_a_photograph(project: Project) -> Project:
        top = chance.randrange(2450, 2550)
        Image.effect_noise((200, 2000), 40).convert("RGB").save(photograph := folder / f"{top}-{top + 1}m.jpg")
        return import_files(photograph, into=project, well=project.wells[1].name)

    edits = [label, edit_planes, import_or_remove, add_a_photograph, *RandomEdits(chance).all]

    before = project
    for step in count(1):
        assert document.flush()
        print("saved", digest(document.project), document.path.name, flush=True)
        if step % 11 == 0 and (stack := document.undo_stack).canUndo():
            print("begun", digest(before), flush=True)
            stack.undo()
        elif step % 7:
            with suppress(InputError):
                after = chance.choice(edits)(document.project)
                print("begun", digest(after), flush=True)
                if after is not document.project:
                    before = document.project
                document.edit("Edit", after)
        else:
            file = ProjectFile(folder / f"{step % 2}.frac")
            file.create(document.project)
            document.move_to(file, document.project)


def kill_once(folder: Path, seed: int) -> str:
    """Where the kill fell. Raises if the project is lost or behind."""
    command = [sys.executable, "-m", "benchmarks.kills", "victim", str(folder), str(seed)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[1]) as victim:
        assert victim.stdout
        lines = [victim.stdout.readline() for _ in range(6)]
        time.sleep(random.Random(seed).uniform(0, 0.8))
        assert victim.poll() is None, "the victim died by itself"
        victim.kill()
        words = [line.split() for line in [*lines, *victim.stdout] if line.endswith("\n")]
    _, saved, name = next(line for line in reversed(words) if line[0] == "saved")
    mid_write = (folder / f"{name}-journal").exists()
    assert digest(load_project(folder / name)) in (saved, words[-1][1]), "a completed edit was lost"
    for path in folder.glob("[01].frac"):
        load_project(path)
    return "inside a transaction" if mid_write else "elsewhere"


def main(rounds: int = 200) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["FRACSTUDIO_HOME"] = scratch
        prepare(Path(scratch))
        places = Counter(kill_once(Path(scratch), seed) for seed in range(rounds))
    print(f"{rounds} kills ({dict(places)}): the project opened every time, with every completed edit.")


if __name__ == "__main__":
    if sys.argv[1:2] == ["victim"]:
        work_for_ever(Path(sys.argv[2]), int(sys.argv[3]))
    else:
        main(*map(int, sys.argv[1:]))
