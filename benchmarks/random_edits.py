"""A synthetic project that holds every kind of data, and random edits of it, for the random user and the kills."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

import fracstudio as fs
from fracstudio.analyses import corrections, stage_edits
from fracstudio.analyses.correlate import edits as top_edits
from fracstudio.analyses.curve_names import rename_curve
from fracstudio.analyses.field.sheets import Typed
from fracstudio.analyses.field.tops_sheet import TopsSheet
from fracstudio.analyses.field.wellheads_sheet import WellheadsSheet
from fracstudio.analyses.fractures import edits as pick_edits
from fracstudio.analyses.registry import analyses
from fracstudio.demo.field import demo_field
from fracstudio.kinds.proposals import pending
from fracstudio.model.picks import PickList
from fracstudio.model.project import Project
from fracstudio.progress import Progress
from fracstudio.report.options import SECTIONS

T = TypeVar("T")
Edit = Callable[[Project], Project]
WELLS = ("SYN-1", "SYN-2", "SYN-3", "SYN-4", "SYN-5H", "SYN-7", "SYN-9")
"""With images and photographs, plain, horizontal, deviated, and with no tops."""


def full_project() -> Project:
    """Part of the demo, with mended and calculated curves, proposed tops, fractures, planes, sets and stages."""
    demo = demo_field()
    project = Project(tuple(well for well in demo.wells if well.name in WELLS), demo.catalogs)
    project = fs.mend(project, "shift", "GR", on="SYN-1", by=0.5)
    project = fs.mend(project, "normalise", "GR", on="SYN-2", key_well="SYN-3", zone="Sand A")
    project = fs.mend(project, "smooth", "DEN", on="SYN-1", top=2450, base=2500)
    project = fs.calculate(project, "PHID = (2.71 - DEN) / 1.71", on=["SYN-1", "SYN-2"])
    project = fs.run(project, "correlate")
    project = fs.run(project, "fractures", on=["SYN-1", "SYN-5H"])
    project = fs.run(project, "planes", on=project.catalogs[0], **analyses()["planes"].at_first)
    for key in ("sets", "stages"):
        project = fs.run(project, key, on=project.catalogs[0])
    return fs.set_report(project, title="Synthetic field", comments_on={"SYN-1": "Cored."})


class RandomEdits:
    """Each edit gives a new project, or raises `InputError` as it would for a user."""

    def __init__(self, chance: random.Random) -> None:
        self.chance = chance
        self.all: list[Edit] = [
            self.mend, self.calculate, self.rename_a_curve, self.rename_a_subject, self.correct_the_depth_unit,
            self.type_a_top, self.type_a_wellhead, self.answer_a_proposal, self.set_the_pump_clock, self.edit_a_stage,
            self.add_a_pick, self.edit_a_pick, self.choose_for_the_report,
        ]  # fmt: skip

    def mend(self, project: Project) -> Project:
        well = self._one_of([well for well in project.wells if well.imported_curves])
        curve = self._one_of(well.imported_curves)
        top = float(self._one_of(well.depth))
        interval = {"top": top, "base": top + 5}
        steps = dict.fromkeys(("blank", "bridge", "despike", "smooth"), interval)
        steps |= {
            "shift": {"by": self.chance.uniform(-1, 1)},
            "normalise": {"key_well": self._one_of(project.wells).id, "zone": "Sand B"},
        }
        step = self._one_of(list(steps))
        return fs.mend(project, step, curve.name, on=well, **steps[step])

    def calculate(self, project: Project) -> Project:
        well = self._one_of(project.wells)
        return fs.calculate(project, f"F{self.chance.randrange(3)} = 2 * {self._one_of(well.curves).name}", on=well)

    def rename_a_curve(self, project: Project) -> Project:
        well = self._one_of(project.wells)
        return project.with_subject(rename_curve(well, self._one_of(well.curves).id, f"C{self.chance.randrange(99)}"))

    def rename_a_subject(self, project: Project) -> Project:
        name = f"井 {self.chance.randrange(99)}"
        return project.with_subject(corrections.renamed(project, self._one_of(project.subjects), name))

    def correct_the_depth_unit(self, project: Project) -> Project:
        well = self._one_of(project.wells)
        return project.with_subject(corrections.with_depth_unit(well, "ft" if well.depth_unit == "m" else "m"))

    def type_a_top(self, project: Project) -> Project:
        sheet = TopsSheet([self._one_of([well for well in project.wells if well.tops])], "m", Progress())
        text = self._one_of(["", f"{self.chance.uniform(2400, 2700):.1f}"])
        return sheet.edited(project, [Typed(0, self._one_of(sheet.table.names[1:]), text)])

    def type_a_wellhead(self, project: Project) -> Project:
        sheet = WellheadsSheet([self._one_of(project.wells)], "m")
        column = self._one_of([name for name in sheet.table.names if sheet.is_editable(name)])
        return sheet.edited(project, [Typed(0, column, self._one_of(["", "0", "35", "500100"]))])

    def answer_a_proposal(self, project: Project) -> Project:
        well, proposal = self._one_of([(well, each) for well in project.wells for each in pending(well)])
        if self.chance.random() < 0.3:
            return project.with_subject(top_edits.turned_down(well, proposal))
        return project.with_subject(top_edits.accepted(project, well, [proposal]))

    def set_the_pump_clock(self, project: Project) -> Project:
        catalog = self._one_of([catalog for catalog in project.catalogs if catalog.pumping])
        return project.with_subject(stage_edits.with_clock_offset(catalog, self._one_of([0.0, 90.0, -3600.0])))

    def edit_a_stage(self, project: Project) -> Project:
        catalog, stage = self._one_of([(catalog, stage) for catalog in project.catalogs for stage in catalog.stages])
        changed = self._one_of([None, replace(stage, start=stage.start - 60), replace(stage, top=None, base=None)])
        return project.with_subject(stage_edits.with_edits(catalog, {stage: changed}))

    def add_a_pick(self, project: Project) -> Project:
        well = self._one_of([well for well in project.wells if len(well.depth)])
        angles = self.chance.uniform(0, 90), self.chance.uniform(0, 360)
        well, _ = pick_edits.with_new_pick(well, float(self._one_of(well.depth)), *angles, "Conductive fracture")
        return project.with_subject(well)

    def edit_a_pick(self, project: Project) -> Project:
        well, pick = self._one_of([(well, pick) for well in project.wells for pick in PickList.of(well).ids()])
        if self.chance.random() < 0.3:
            return project.with_subject(pick_edits.without_picks(well, [pick]))
        return project.with_subject(pick_edits.changed(well, [pick], dip=self.chance.uniform(0, 90)))

    def choose_for_the_report(self, project: Project) -> Project:
        comments = {self._one_of(project.subjects).name: f"<b>{self.chance.random()}"}
        return fs.set_report(project, sections=self.chance.sample(list(SECTIONS), 4), comments_on=comments)

    def _one_of(self, candidates: Sequence[T]) -> T:
        if not len(candidates):
            raise fs.InputError("Nothing is left to edit in this way.")
        return candidates[self.chance.randrange(len(candidates))]
