"""The project's rock classes: which to offer, and how an edit of one reaches every well."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, product

import numpy as np

from fracstudio.analyses.freshness import Freshness
from fracstudio.analyses.inputs import Address
from fracstudio.analyses.lithology.analysis import ANALYSIS
from fracstudio.analyses.lithology.labels import KEY, class_codes, classes_of, column_of, label_sources
from fracstudio.analyses.lithology.summary import thickness_table
from fracstudio.errors import InputError
from fracstudio.messages import listed, tr
from fracstudio.model.intervals import sample_thickness
from fracstudio.model.lithology import SPARE_COLORS, RockClass, usual_classes
from fracstudio.model.project import Project
from fracstudio.model.record import Record, put
from fracstudio.model.results import ClassLog
from fracstudio.model.table import Table
from fracstudio.model.well import Well

STARTERS = ("Shale", "Siltstone", "Sandstone", "Limestone", "Dolomite")
MOST_WELLS_READ = 20
"""The classes on offer are found on a click, and so from no more wells than this."""
_SHADES = np.array(list(product(range(60, 240, 25), repeat=3)))
"""Red, green and blue of the colours that a class may get: none is near the black or white of the tracks."""


def classes_in_use(project: Project) -> list[RockClass]:
    """The project's own classes, then those that its wells name."""
    named = classes_of(project, *project.wells)
    return list({rock.name: rock for rock in (*project.classes, *named)}.values())


def offered_classes(project: Project, well: Well) -> list[RockClass]:
    """The classes to choose from in a well: those that it names, else the field's, else the commonest rocks."""
    own = classes_of(project, well)
    labelled = (each for each in project.wells if label_sources(each) or each.answers)
    named = own or classes_of(project, *islice(labelled, MOST_WELLS_READ))
    found = {rock.name: rock for rock in (*project.classes, *named)}
    usual = {rock.name: place for place, rock in enumerate(usual_classes())}
    order = {rock.name: place - len(project.classes) for place, rock in enumerate(project.classes)}
    rocks = sorted(found.values(), key=lambda rock: (usual | order).get(rock.name, len(usual)))
    return _told_apart(project, rocks) or [project.rock_class(name) for name in STARTERS]


def with_offered(project: Project, well: Well) -> Project:
    """With a well's offered classes among the project's own, so that they keep their places and keys."""
    new = tuple(rock for rock in offered_classes(project, well) if rock not in project.classes)
    return replace(project, classes=project.classes + new) if new else project


def with_class(project: Project, name: str) -> Project:
    """With a class of this name or code among the project's own. One that is not a usual rock gets a free colour."""
    if not (name := " ".join(name.split())):
        raise InputError(tr("A class needs a name."))
    (rock,) = _told_apart(project, [project.rock_class(name)])
    return project if rock in project.classes else replace(project, classes=(*project.classes, rock))


def _told_apart(project: Project, rocks: Sequence[RockClass]) -> list[RockClass]:
    """Of those that are neither the project's own nor usual rocks, each whose colour is taken gets another."""
    settled = (*project.classes, *usual_classes())
    taken, made = [each.color for each in settled], []
    for rock in rocks:
        if rock not in settled:
            if rock.color in taken:
                rock = replace(rock, color=_free_color(taken))
            taken.append(rock.color)
        made.append(rock)
    return made


def _free_color(taken: Sequence[str]) -> str:
    """The spare colours come first, since colour-blind readers tell them apart. Then the one least like any taken."""
    if spare := [color for color in SPARE_COLORS if color not in taken]:
        return spare[0]
    used = np.array([list(bytes.fromhex(color[1:])) for color in taken if re.fullmatch("#[0-9a-fA-F]{6}", color)])
    return "#" + bytes(_SHADES[np.square(_SHADES[:, None] - used).sum(2).min(1).argmax()].tolist()).hex()


def without_class(project: Project, name: str) -> Project:
    users = [well.name for well in project.wells if name in (rock.name for rock in classes_of(project, well))]
    if users:
        raise InputError(
            tr("{name} is used in {wells}. Merge it into another class instead.", name=name, wells=listed(users, 3))
        )
    return replace(project, classes=tuple(rock for rock in project.classes if rock.name != name))


def edited_class(project: Project, name: str, rock: RockClass) -> Project:
    """With `rock` in the place of the class `name`. Files that gave the old name still mean it."""
    if not (new_name := " ".join(rock.name.split())):
        raise InputError(tr("A class needs a name."))
    others = [each for each in classes_in_use(project) if each.name != name]
    if clash := next((each for each in others if each.name.upper() == new_name.upper()), None):
        raise InputError(tr("There is already a class {name}. Merge the two instead.", name=clash.name))
    same_meaning = set(rock.codes) == set(project.rock_class(name).codes)
    codes = (*rock.codes, name.upper()) if new_name.upper() != name.upper() else rock.codes
    rock = replace(rock, name=new_name, codes=tuple(dict.fromkeys(codes)))
    # A code means one class, so it leaves the class that had it.
    own = [replace(each, codes=tuple(c for c in each.codes if not rock.answers_to(c))) for each in project.classes]
    classes = put(tuple(own), rock, lambda each: name if each is rock else each.name)
    after = _renamed(replace(project, classes=classes), name, new_name)
    only_looks = name == new_name and class_codes(after) == class_codes(project)
    return _restamped(project, after) if same_meaning and not only_looks else after


def merged_classes(project: Project, name: str, into: str) -> Project:
    """With one class gone into another, in every answer, column and description."""
    gone, kept = project.rock_class(name), project.rock_class(into)
    kept = replace(kept, codes=tuple(dict.fromkeys((*kept.codes, gone.name.upper(), *gone.codes))))
    classes = put(tuple(each for each in project.classes if each.name != name), kept, lambda each: each.name)
    return _renamed(replace(project, classes=classes), name, kept.name)


def _renamed(project: Project, old: str, new: str) -> Project:
    if old == new:
        return project
    return project.with_subjects(_renamed_in(well, old, new) for well in project.wells)


def _renamed_in(well: Well, old: str, new: str) -> Well:
    def name(label: str) -> str:
        return new if label == old else label

    if any(old in (each.label, each.guess) for each in well.answers):
        answers = tuple(replace(each, label=name(each.label), guess=name(each.guess)) for each in well.answers)
        well = replace(well, answers=answers)
    result, column = well.result(KEY), column_of(well)
    if not (result and column and old in column.classes):
        return well
    classes = tuple(dict.fromkeys(map(name, column.classes)))
    codes = np.array([*(classes.index(name(each)) for each in column.classes), -1], column.codes.dtype)
    column = replace(column, classes=classes, codes=codes[column.codes])
    anew: dict[type, Record] = {
        ClassLog: column,
        Table: thickness_table(column, sample_thickness(column.depth), well.depth_unit),
    }
    return well.with_result(replace(result, outputs=tuple(anew.get(type(each), each) for each in result.outputs)))


def _restamped(before: Project, after: Project) -> Project:
    """`after`, an edit that changed no label's meaning, with the columns that were up to date still so."""
    earlier, wells = Freshness(before), []
    for well in after.wells:
        result = well.result(KEY)
        if result and result.recipe and not earlier.changes(Address(well.id, KEY)).titles:
            field, run = after.field_of(well), result.recipe.run
            settings = ANALYSIS.settings_for(after, well, run.given)
            run = replace(ANALYSIS.new_run(field, well, settings, run.given), made=run.made, version=run.version)
            wells.append(well.with_result(ANALYSIS.stamped(field, well, settings, run, result)))
    return after.with_subjects(wells)
