"""What the answers in some wells say about another, quickly enough to be asked again at every click.

A Gaussian process over all the wells learns how the answers depart from each well's start, given the logs.
"""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.linalg import solve
from scipy.spatial.distance import cdist
from sklearn.metrics import pairwise_distances_argmin

from fracstudio.algorithms.lithology.learner import Learner
from fracstudio.algorithms.lithology.rock_features import likeness, scale_for, smooth, standardise, with_shape
from fracstudio.algorithms.threads import one_blas_thread

MOST_POINTS = 400


class _Tuning(NamedTuple):
    unlike: float
    """How fast two cells cease to be alike as their features part."""
    own: float
    """How much of an answer holds only for its own well, and as much again only for its own depth."""
    depth: float
    """The weight of depth beside the curves: rocks lie in much the same order in every well."""


WITHOUT_START, WITH_START = _Tuning(unlike=0.6, own=0.3, depth=1.0), _Tuning(unlike=0.8, own=1.0, depth=0.0)
"""A start from other wells has learned the order of the rocks, and what is left to learn carries less far."""


class _Member(NamedTuple):
    learner: Learner
    features: np.ndarray
    """By cell."""
    leeway: np.ndarray
    """By cell."""
    nearest_node: np.ndarray
    """By cell. What is worked out at the learner's nodes holds for the cells that are most like them."""
    earlier: int
    """So many of its answers were given before the wells' starts were made, which have learned them already."""


class SharedAnswers:
    """For each learner, `logs` is (rows, curves) and `depths` is in metres.

    The curves are the same in every well, in the same units, with NaN where a well lacks them.
    """

    def __init__(self, learners: Sequence[Learner], logs: Sequence[np.ndarray], depths: Sequence[np.ndarray]) -> None:
        cells = [learner.by_cell(values) for learner, values in zip(learners, logs, strict=True)]
        levels = [learner.by_cell(depth[:, None]) for learner, depth in zip(learners, depths, strict=True)]
        self._tuning = WITH_START if any(learner.start.classes for learner in learners) else WITHOUT_START
        has = np.array([np.isfinite(values).any(axis=0) for values in cells], float)
        has /= np.linalg.norm(has, axis=1, keepdims=True).clip(1)
        self._in_common = has @ has.T
        """For each two wells, from 0 if they share no curve to 1 if they have the same."""
        self._members = [
            _Member(
                each,
                features,
                each.start.leeway,
                pairwise_distances_argmin(features, features[each.nodes]),
                len(each.answers),
            )
            for each, features in zip(learners, _features(cells, levels, self._tuning.depth), strict=True)
        ]
        self._heard: dict[int, list[object]] = {}

    @one_blas_thread()
    def tell(self, place: int) -> int:
        """Let one of the learners hear the others' new answers. Gives the number of wells that it hears."""
        learner, features, leeway, nearest_node, _ = self._members[place]
        others = [
            other
            for other, member in enumerate(self._members)
            if other != place and self._in_common[place, other] and len(_new_points(member))
        ]
        said: list[object] = [(other, self._members[other].learner.answers) for other in others]
        if said == self._heard.get(place, []):
            return len(others)
        self._heard[place] = said
        if not others:
            learner.hear(None)
            return 0

        named = (name for other in others for name in self._members[other].learner.evidence().classes)
        classes = tuple(dict.fromkeys([*learner.start.classes, *named]))
        lessons = [_lessons(self._members[other], classes, MOST_POINTS // len(others)) for other in others]
        points, leeways, departures = (np.concatenate(part) for part in zip(*lessons, strict=True))
        wells = np.repeat(others, [len(each) for each, *_ in lessons])
        unlike, own, _ = self._tuning
        kernel = likeness(unlike * cdist(points, points)) * (
            self._in_common[np.ix_(wells, wells)] + own * (wells[:, None] == wells)
        )
        kernel = kernel * np.outer(leeways, leeways) + own * np.eye(len(wells))
        weights = leeways[:, None] * solve(kernel, departures, assume_a="pos")
        to_points = likeness(unlike * cdist(features[learner.nodes], points))
        correction = to_points * self._in_common[place, wells] @ weights

        chances = leeway[:, None] * correction[nearest_node]
        chances[:, : len(learner.start.classes)] += learner.start.probabilities
        chances = chances.clip(0)
        chances /= chances.sum(axis=1, keepdims=True).clip(1)
        learner.hear(learner.start._replace(classes=classes, probabilities=chances))
        return len(others)


def _features(logs: Sequence[np.ndarray], depths: Sequence[np.ndarray], depth_weight: float) -> list[np.ndarray]:
    shapes = [with_shape(smooth(each, 0.7)).astype(np.float32) for each in _comparable(logs)]
    scale = scale_for(np.vstack(shapes))
    pairs = zip(shapes, _comparable(depths), strict=True)
    return [np.c_[scale * shape, depth_weight * depth].astype(np.float32) for shape, depth in pairs]


def _comparable(wells: Sequence[np.ndarray]) -> list[np.ndarray]:
    """Each column z-scored half within its well and half over the field, since either can mislead."""
    pooled = np.split(standardise(np.vstack(wells)), np.cumsum([len(values) for values in wells])[:-1])
    return [(standardise(values) + in_field) / 2 for values, in_field in zip(wells, pooled, strict=True)]


def _new_points(member: _Member) -> np.ndarray:
    return np.flatnonzero(member.learner.evidence().answer >= member.earlier)


def _lessons(member: _Member, classes: tuple[Hashable, ...], most: int) -> tuple[np.ndarray, ...]:
    """The features and leeway of a well's latest points, and by class how far their answers lie from its start."""
    evidence, start, new = member.learner.evidence(), member.learner.start, _new_points(member)[-most:]
    departures = np.zeros((len(new), len(classes)))
    departures[:, [classes.index(name) for name in start.classes]] = -start.probabilities[evidence.cells[new]]
    departures[np.arange(len(new)), [classes.index(evidence.classes[code]) for code in evidence.codes[new]]] += 1
    return member.features[evidence.cells[new]], member.leeway[evidence.cells[new]], departures
