"""Giving the project a meaning for each ambiguous lithology code that a file uses."""

from __future__ import annotations

from dataclasses import replace

from fracstudio.formats.interpret.rock_codes import spelled_out, uses
from fracstudio.formats.sheet import CodeMeaning, Imported
from fracstudio.model.lithology import RockClass, rock_class, usual_classes
from fracstudio.model.record import put

Classes = tuple[RockClass, ...]


def settle(classes: Classes, imported: Imported) -> tuple[Classes, Imported]:
    """The project's classes with the file's codes among them, and the file as it then reads.

    A code means one class in a project, so the first file that uses it decides. Where the user says that a later file
    means another, that file's labels are written out as the class's name.
    """
    wells, settled = imported.wells, []
    for code in imported.codes:
        held = next((rock for rock in classes if rock.answers_to(code.code)), None)
        if held is None:
            classes = _with_code(classes, code)
        elif not code.chosen:
            code = replace(code, meaning=held.name, from_project=True)
        settled.append(code)
        wells = tuple(replace(well, notes=(*well.notes, code.note)) if uses(well, code) else well for well in wells)
        if held is not None and rock_class(code.meaning, classes) is not held:
            wells = tuple(spelled_out(well, code) for well in wells)
    notes = (*imported.notes, *(code.note for code in settled))
    return classes, replace(imported, wells=wells, codes=tuple(settled), notes=notes)


def _with_code(classes: Classes, code: CodeMeaning) -> Classes:
    rock = rock_class(code.meaning, classes)
    rock = replace(rock, codes=(*rock.codes, code.code))
    # The rocks named beside it come along, so that the number keys of labelling are in the usual order.
    named = {rock_class(label, classes).name for label in code.beside} | {rock.name}
    new = tuple(each for each in usual_classes() if each.name in named and rock_class(each.name, classes) is each)
    return put(tuple(dict.fromkeys(classes + new)), rock, lambda each: each.name)
