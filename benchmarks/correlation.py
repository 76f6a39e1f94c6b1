"""Carrying tops on public fields, beside plain DTW: python -m benchmarks.correlation [corrections]

The method was tuned on mannville_1 and mannville_2 alone. A pick that gets no proposal counts as a miss.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from dtaidistance import dtw

import fracstudio as fs
from benchmarks.common import data, print_table, seconds
from fracstudio.algorithms.correlation.carrying import Correlator
from fracstudio.analyses.correlate.edits import least_sure_first
from fracstudio.analyses.correlate.settings import CorrelateSettings
from fracstudio.analyses.correlate.wells import FieldOfWells
from fracstudio.kinds.proposals import Proposal, pending
from fracstudio.model.zones import Top

FIELDS = ("mannville_3", "mannville_4", "troll")
RANDOM, RANDOM_DRAWS = np.random.default_rng(0), 4
Key = tuple[str, str]
"""A well's id and a top's name."""
Found = dict[Key, Proposal]
Order = Callable[[fs.Project], list[Key]]


def picks(wells: Sequence[fs.Well]) -> dict[Key, float]:
    return {(well.id, top.name): top.depth for well in wells for top in reversed(well.tops)}


def hiding(project: fs.Project, wells: Sequence[fs.Well]) -> fs.Project:
    return project.with_subjects(replace(well, tops=()) for well in wells)


def carried(project: fs.Project, wells: Sequence[fs.Well]) -> fs.Project:
    return fs.run(project, "correlate", on=[well.name for well in wells])


def proposed(project: fs.Project, wells: Sequence[fs.Well]) -> Found:
    return proposals_in(carried(project, wells))


def proposals_in(done: fs.Project) -> Found:
    return {(well.id, each.name): each for well in done.wells for each in pending(well)}


def errors(found: Found, truth: dict[Key, float]) -> np.ndarray:
    return np.array([abs(found[key].depth - depth) if key in found else np.inf for key, depth in truth.items()])


def left_out(project: fs.Project, well: fs.Well) -> Found:
    """As a run gives them, but for the blind test, which only rates them."""
    others = [other for other in project.wells if other is not well and other.tops]
    field = FieldOfWells(project, others, CorrelateSettings())
    borehole, descent = field.borehole(replace(well, tops=()))
    carried = Correlator([field.borehole(other)[0] for other in others]).carry(borehole)
    rows = zip(field.names, descent.measured(carried.depth), carried.agreement, strict=True)
    return {(well.id, name): Proposal(name, depth, agreement) for name, depth, agreement in rows if depth == depth}


def plain_dtw(project: fs.Project, well: fs.Well) -> Found:
    """Standardised gamma ray, warped from the nearest well that has the top."""

    def gamma(each: fs.Well) -> tuple[np.ndarray, np.ndarray]:
        curve = each.preferred_curve("gr")
        depth, values = curve.depth[curve.present], curve.values[curve.present]
        stride = len(depth) // 2500 + 1
        return depth[::stride], np.ascontiguousarray((values[::stride] - values.mean()) / values.std())

    def distance(other: fs.Well) -> float:
        return np.hypot(other.frame.east - well.frame.east, other.frame.north - well.frame.north)

    found, wanted = {}, {top.name for top in well.tops}
    for other in sorted(project.wells, key=distance):
        tops = [top for top in other.tops if top.name in wanted and (well.id, top.name) not in found]
        if other is not well and tops and other.preferred_curve("gr") and well.preferred_curve("gr"):
            (theirs, a), (ours, b) = gamma(other), gamma(well)
            path = np.array(dtw.warping_path_fast(a, b))
            for top in reversed(tops):
                depth = np.interp(top.depth, theirs[path[:, 0]], ours[path[:, 1]])
                found[well.id, top.name] = Proposal(top.name, depth, 0)
    return found


def scores(missed: np.ndarray) -> list[str]:
    return [str(len(missed)), f"{np.median(missed):.2f}", f"{np.mean(missed <= 2):.1%}", f"{np.mean(missed <= 5):.1%}"]


def leave_one_out(fields: dict[str, fs.Project]) -> Iterator[list[str]]:
    for name, project in fields.items():
        for title, method in (("FracStudio", left_out), ("Plain DTW", plain_dtw)):
            found = {key: each for well in project.wells for key, each in method(project, well).items()}
            yield [name, title, *scores(errors(found, picks(project.wells)))]


def gain(
    truth: dict[Key, float], project: fs.Project, hidden: Sequence[fs.Well], order: Order, one_by_one: bool
) -> np.ndarray:
    """Points gained within 2 m by putting right the first tenth of the proposals: those alone, and with the rest.

    The tops are carried again at the end or, as in the panel, after each correction. For a random order the two are
    the same, since a run depends only on the picks, and the choice of the next one not on the run.
    """
    first, corrected = proposals_in(project), {}
    tenth = len(truth.keys() & first.keys()) // 10
    while len(corrected) < tenth:
        waiting = [key for key in order(project) if key in truth]
        for key in waiting[: 1 if one_by_one else tenth]:
            well, corrected[key] = project.well(key[0]), Proposal(key[1], truth[key], 1)
            project = project.with_subject(replace(well, tops=(*well.tops, Top(key[1], truth[key], edited=True))))
        project = carried(project, hidden)
    outcomes = first, first | corrected, proposals_in(project) | corrected
    shares = np.array([np.mean(errors(each, truth) <= 2) for each in outcomes])
    return 100 * (shares[1:] - shares[0])


def least_sure(project: fs.Project) -> list[Key]:
    return [(well.id, each.name) for well, each in least_sure_first(project.wells)]


def at_random(project: fs.Project) -> list[Key]:
    keys = list(proposals_in(project))
    return [keys[row] for row in RANDOM.permutation(len(keys))]


def corrections(fields: dict[str, fs.Project]) -> Iterator[list[object]]:
    """With each third picked in turn. Only proposals that the survey has a pick for can be put right."""
    for name, project in fields.items():
        gains = []
        for hidden in thirds(project):
            corrected = partial(gain, picks(hidden), carried(hiding(project, hidden), hidden), hidden)
            by_chance = np.mean([corrected(at_random, False) for _ in range(RANDOM_DRAWS)], axis=0)
            gains.append((*corrected(least_sure, False), corrected(least_sure, True)[1], *by_chance))
        yield [name, *(f"{each:.1f}" for each in np.mean(gains, axis=0))]


def thirds(project: fs.Project) -> list[list[fs.Well]]:
    """The wells that are hidden when each third in turn is picked."""
    return [[well for number, well in enumerate(project.wells) if number % 3 != third] for third in range(3)]


def a_third_picked(fields: dict[str, fs.Project]) -> Iterator[list[str]]:
    for name, project in fields.items():
        missed, sure, invented = [], [], []
        for hidden in thirds(project):
            truth, found = picks(hidden), proposed(hiding(project, hidden), hidden)
            missed += list(errors(found, truth))
            sure += [key in found and found[key].sure for key in truth]
            invented += [each.sure for key, each in found.items() if key not in truth]
        of_sure = sure_scores(np.array(missed), np.array(sure))
        yield [name, *scores(np.array(missed)), *of_sure, f"{len(invented)} ({sum(invented)})"]


def sure_scores(missed: np.ndarray, sure: np.ndarray) -> list[str]:
    return [f"{sure.mean():.0%}", f"{np.mean(missed[sure] <= 5):.1%}" if sure.any() else "none is sure"]


def sure_when_left_out(project: fs.Project) -> list[str]:
    """A whole run for each well, so that the well has no say in what is called sure."""
    found = {key: each for well in project.wells for key, each in proposed(hiding(project, [well]), [well]).items()}
    truth = picks(project.wells)
    return sure_scores(errors(found, truth), np.array([key in found and found[key].sure for key in truth]))


def field(name: str) -> fs.Project:
    return fs.import_files(sorted(data(f"logs/{name}").glob("*.csv")))


def print_gains() -> None:
    fields = {name: field(name) for name in FIELDS[:2]}
    gains = ["Least sure: alone", "Carried again once", "After each", "Random: alone", "Carried again"]
    print_table(["Points gained by correcting a tenth", *gains], corrections(fields))


def print_accuracy() -> None:
    fields = {name: field(name) for name in FIELDS}
    figures = ["Picks", "Median error, m", "Within 2 m", "Within 5 m"]
    print_table(["One well left out", "Method", *figures], leave_one_out(fields))
    troll = fields.pop("troll")
    print_table(["One well left out", "Sure", "Sure and within 5 m"], [["troll", *sure_when_left_out(troll)]])
    sure = ["Sure", "Sure and within 5 m", "Proposed where the survey has no pick (sure)"]
    print_table(["A third picked", *figures, *sure], a_third_picked(fields))
    timed = ([name, seconds(lambda each=each: fs.run(each, "correlate"), 2)] for name, each in fields.items())
    print_table(["All 30 wells picked and tested", "Seconds"], timed)


if __name__ == "__main__":
    if sys.argv[1:] == ["corrections"]:
        print_gains()
    else:
        print_accuracy()
