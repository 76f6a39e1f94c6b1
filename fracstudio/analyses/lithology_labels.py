"""What is known of a well's lithology: its imported description, the geologist's answers, and the predicted column."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from fracstudio.errors import InputError
from fracstudio.model.lithology import Answer, RockClass
from fracstudio.model.logs import GAP_STEPS, Curve, Intervals, nearest_rows, usual_step
from fracstudio.model.project import Project
from fracstudio.model.results import ClassLog
from fracstudio.model.table import Column, Table
from fracstudio.model.well import Well

NAME = "Lithology"
"""Of the result, and of the column in it."""
MOST_ANSWERS = 20_000


def descriptions(well: Well) -> tuple[Curve | Intervals, ...]:
    """The imported descriptions; where two cover a depth, the later one counts."""
    curves = (curve for curve in well.curves if curve.family == "lithology")
    return (*curves, *(each for each in well.intervals if each.kind == "lithology" and each.label_column))


def described(project: Project, well: Well) -> np.ndarray:
    """By row of `well.depth`, the name of the class that the well's descriptions give, or ""."""
    labels = np.full(len(well.depth), "", dtype=object)
    for source in descriptions(well):
        if isinstance(source, Curve):
            names = class_names(project, source.at(well.depth).as_text())
        else:
            names = np.append(class_names(project, source.labels), "")[source.rows_at(well.depth)]
        labels = np.where(names != "", names, labels)
    return labels


def class_names(project: Project, labels: np.ndarray) -> np.ndarray:
    names = {label: label.strip() and project.rock_class(label.strip()).name for label in set(labels)}
    return np.array([names[label] for label in labels], dtype=object)


def is_labelled(well: Well) -> bool:
    return bool(descriptions(well)) or any(answer.label for answer in well.answers)


def column_of(well: Well) -> ClassLog | None:
    result = well.result(NAME)
    return next(iter(result.all(ClassLog)), None) if result else None


def classes_of(project: Project, well: Well) -> list[RockClass]:
    """The classes that a well's descriptions, answers and column name."""
    labels: dict[str, None] = {}
    for source in descriptions(well):
        values = source if isinstance(source, Curve) else source.table[source.label_column]
        distinct = np.array(sorted(set(values.values)), object) if values.is_text else np.unique(values.values)
        labels |= dict.fromkeys(label.strip() for label in Column("", distinct).as_text())
    labels |= dict.fromkeys(answer.label for answer in well.answers)
    labels |= dict.fromkeys(column.classes if (column := column_of(well)) else ())
    return list({rock.name: rock for rock in map(project.rock_class, filter(None, labels))}.values())


def runs(labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The first and last row of each stretch of equal values."""
    first = np.flatnonzero(np.r_[True, labels[1:] != labels[:-1]][: len(labels)])
    return first, np.append(first, len(labels))[1:] - 1


def answer_rows(depth: np.ndarray, answers: Sequence[Answer]) -> np.ndarray:
    """(answers, 2): the first and last row of each. Between two samples it takes the nearer; off the logs, none."""
    top, base = np.array([(answer.top, answer.base) for answer in answers], float).reshape(-1, 2).T
    first, last = np.searchsorted(depth, top), np.searchsorted(depth, base, "right") - 1
    if (between := first > last).any():
        middle = (top + base)[between] / 2
        nearest = nearest_rows(depth, middle)
        first[between] = nearest
        last[between] = np.where(np.abs(depth[nearest] - middle) <= usual_step(depth), nearest, nearest - 1)
    return np.c_[first, last]


def with_answers(project: Project, well_id: str, depths: np.ndarray, label: str) -> Project:
    """The project with a class given to some of a well's sampled depths. Neighbours join into one answer."""
    well = project.well(well_id)
    chosen = np.zeros(len(well.depth), bool)
    chosen[nearest_rows(well.depth, depths)] = True
    spans = [(first, last) for first, last in zip(*runs(chosen), strict=True) if chosen[first]]
    if len(well.answers) + len(spans) > MOST_ANSWERS:
        raise InputError(f"A well holds at most {MOST_ANSWERS:,} answers. Choose fewer separate depths.")
    name = project.rock_class(label).name
    answers = [Answer(float(well.depth[first]), float(well.depth[last]), name) for first, last in spans]
    return project.with_subject(standing(replace(well, answers=(*well.answers, *answers))))


def standing(well: Well) -> Well:
    """The well with its answers written over its column, which may have been predicted without them."""
    result, column = well.result(NAME), column_of(well)
    if not result or not column or column.confidence is None:
        return well
    classes = tuple(dict.fromkeys([*column.classes, *(answer.label for answer in well.answers if answer.label)]))
    codes, confidence = column.codes.copy(), column.confidence.copy()
    for answer, (first, last) in zip(well.answers, answer_rows(column.depth, well.answers), strict=True):
        if answer.label:
            codes[first : last + 1], confidence[first : last + 1] = classes.index(answer.label), 1
    if np.array_equal(codes, column.codes):
        return well
    written = replace(column, codes=codes, classes=classes, confidence=confidence)
    return well.with_result(replace(result, outputs=tuple(written if o is column else o for o in result.outputs)))


def sample_edges(depth: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each sample's top and base: halfway to its neighbour, or half a step where there is a gap."""
    step = usual_step(depth)
    joined, middle = np.diff(depth) <= GAP_STEPS * step, (depth[1:] + depth[:-1]) / 2
    above, below = depth - step / 2, depth + step / 2
    return np.r_[above[0], np.where(joined, middle, above[1:])], np.r_[np.where(joined, middle, below[:-1]), below[-1]]


def beds(column: ClassLog, depth_unit: str) -> Intervals:
    """The column as a top/base table, with each bed's thickness and mean confidence."""
    top, base = sample_edges(column.depth)
    stretch = np.cumsum(np.r_[False, top[1:] > base[:-1]] | (np.diff(column.codes, prepend=-2) != 0))
    first, last = runs(stretch)
    confidence = np.full(len(top), np.nan) if column.confidence is None else column.confidence.astype(float)
    mean = np.add.reduceat(confidence, first) / (last + 1 - first)
    kept = column.codes[first] >= 0
    top, base = top[first][kept].round(6), base[last][kept].round(6)
    table = Table(
        (
            Column("lithology", column.labels[first][kept], family="lithology"),
            Column("thickness", (base - top).round(6), depth_unit),
            Column("confidence", mean[kept].round(3)),
        )
    )
    return Intervals(NAME, "lithology", top, base, table, "lithology")


def zones(well: Well) -> dict[str, list[tuple[float, float]]]:
    """By name, the (top, base) spans of the well's zones, and of its tops, each down to the next."""
    found: dict[str, list[tuple[float, float]]] = {}
    for table in (each for each in well.intervals if each.kind == "zones"):
        for name, top, base in zip(table.labels, table.top, table.base, strict=True):
            found.setdefault(name, []).append((float(top), float(base)))
    tops = sorted(well.tops, key=lambda top: top.depth)
    below: dict[str, list[tuple[float, float]]] = {}
    for top in tops:
        base = next((other.depth for other in tops if other.depth > top.depth), np.inf)
        below.setdefault(top.name, []).append((top.depth, base))
    return {name: spans for name, spans in (below | found).items() if name}
