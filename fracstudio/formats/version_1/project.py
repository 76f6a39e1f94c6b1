"""A whole version 1 manifest as a project."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from fracstudio.formats.version_1.records import Node, ReadArray, decoded
from fracstudio.formats.version_1.results import keyed, with_results
from fracstudio.formats.version_1.settings import current, layered
from fracstudio.formats.version_1.staleness import Staleness
from fracstudio.model.project import Project
from fracstudio.model.recipe import Ingredient, Recipe, Run
from fracstudio.model.record import fingerprint
from fracstudio.model.results import Result
from fracstudio.model.subject import Subject
from fracstudio.model.well import Origin, Well


def migrated(manifest: Node, array: ReadArray) -> Project:
    """Its results have recipes that hold only their settings and what had changed: see `Run.is_unfinished`."""
    if manifest["$"] != "Project":
        raise ValueError("the manifest holds no project")
    nodes = [*manifest["wells"], *manifest["catalogs"]]
    project = Project(models=decoded(manifest["models"], array), classes=decoded(manifest["classes"], array))
    project = project.with_subjects(decoded(node | {"results": []}, array) for node in nodes)
    # Recipes name zones and results by id, so they are made once every subject has its results.
    bare = {node["id"]: [_result(each, array) for each in node["results"]] for node in nodes}
    with_bare = project.with_subjects(_with(subject, bare[subject.id]) for subject in project.subjects)
    recipes, subjects = _Recipes(with_bare, Staleness(manifest, array), array), []
    for node, subject in zip(nodes, project.subjects, strict=True):
        pairs = zip(bare[subject.id], node["results"], strict=True)
        subjects.append(_with(subject, [replace(new, recipe=recipes.of(old["provenance"])) for new, old in pairs]))
    return layered(project.with_subjects(subjects))


def _result(node: Node, array: ReadArray) -> Result:
    return keyed(node["name"], node["provenance"]["analysis"], node["subject"], decoded(node["outputs"], array))


def _with(subject: Subject, results: list[Result]) -> Subject:
    if isinstance(subject, Well):
        return with_results(_with_origins(subject), results)
    return replace(subject, results=tuple(results))


class _Recipes:
    def __init__(self, project: Project, staleness: Staleness, array: ReadArray) -> None:
        self._project, self._staleness, self._array = project, staleness, array
        self._runs: dict[str, Run] = {}

    def of(self, provenance: Node) -> Recipe | None:
        analysis, origin, made = provenance["analysis"], provenance["subject"], provenance["made"]
        if not analysis:
            return None
        settings: dict[str, Any] = decoded(provenance["settings"], self._array)
        if analysis == "aperture":
            # Each well's result named only that well, and curves were chosen anew for a saved model.
            settings |= {"wells": (), "curves": () if settings["model"] else settings["curves"]}
            if self._staleness.trained_on_all(provenance):
                settings["train_on"] = ()
        well = self._project.find(origin)
        if isinstance(well, Well):
            settings = current(self._project, well, analysis, settings)
        elif analysis == "pay":
            settings["layers"] = ""  # They were those of the well that is gone.
        run = Run(analysis=analysis, origin=origin, settings=settings, version=provenance["version"], made=made, id="")
        # No input has such a key today, so each of these keeps the result out of date until it is made again.
        changed = (Ingredient(f"version 1:{name}", name, "") for name in self._staleness.changed_inputs(provenance))
        return Recipe(run=self._runs.setdefault(fingerprint(run), run), inputs=tuple(changed))


def _with_origins(well: Well) -> Well:
    """Only the notes said in what unit each file's depths had been. Tables were named after their files."""
    units = {well.source: well.depth_unit} | {curve.source: well.depth_unit for curve in well.curves}
    for note in well.notes:
        if converted := re.fullmatch(r"(.+?): Depths were converted from (.+) to .+\.", note):
            units[converted[1]] = converted[2]
    assumed = "No unit is given for depth: taken as m." in well.notes
    files = {Path(source).stem: source for source in units}
    return replace(
        well,
        origins=tuple(Origin(file, unit, assumed and file == well.source) for file, unit in units.items() if file),
        samples=tuple(replace(each, source=files.get(each.name, "")) for each in well.samples),
        intervals=tuple(replace(each, source=files.get(each.name, "")) for each in well.intervals),
    )
