"""Find planes: the fracture planes of an event catalog."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from fracstudio.algorithms.planes import PlaneFinder, PlaneFit, describe, describe_clusters, plane_support
from fracstudio.algorithms.st_optics.estimator import MIN_SAMPLES, cut_labels
from fracstudio.algorithms.two_planes import suggested_split
from fracstudio.analyses.base import Analysis
from fracstudio.analyses.command import Command
from fracstudio.analyses.event_errors import KEY, Typical, errors_of
from fracstudio.analyses.event_filters import Condition, passing
from fracstudio.analyses.inputs import Input
from fracstudio.analyses.plane_notes import search_notes
from fracstudio.analyses.settings import Settings, setting
from fracstudio.errors import InputError
from fracstudio.messages import listed, tr
from fracstudio.model.catalog import Catalog
from fracstudio.model.choices import Values
from fracstudio.model.event_set import EventSet
from fracstudio.model.plane import Plane, numbers_of
from fracstudio.model.project import Project
from fracstudio.model.recipe import Run
from fracstudio.model.results import PlaneSet, Reachability, Result
from fracstudio.progress import Progress

SAME_PLANE = 0.7
"""Two planes are the same if more than this share of all their events is on both."""
FIRST_ANSWER = 0.1
"""For the progress bar: the share of a run that passes before support is tested."""
RERUNS_SHARE = 0.95
"""The same for the reruns within that test. The rest goes to looking for splits."""
LARGEST_ERROR = 1e5
"""Metres: the most that can be typed as a typical error."""


@dataclass(frozen=True, kw_only=True)
class PlaneSettings(Settings):
    horizontal_error: float | None = setting(
        None,
        tr("Horizontal error"),
        tr("A typical location error along each map axis (one standard deviation), for events that have none."),
        unit="m",
        low=0,
        high=LARGEST_ERROR,
        blank=tr("the file's, if any"),
    )
    vertical_error: float | None = setting(
        None,
        tr("Vertical error"),
        tr("A typical location error in depth (one standard deviation), for events that have none."),
        unit="m",
        low=0,
        high=LARGEST_ERROR,
        blank=tr("the file's, if any"),
    )
    refine: bool = setting(
        True,
        tr("Refine"),
        tr("Part fractures that touch or cross, and join the pieces of one. Otherwise each cluster gets one plane."),
    )
    support: bool = setting(
        True,
        tr("Test support"),
        tr("Search again with events dropped and moved, to see which planes are weak. It takes ten times as long."),
        shapes_result=False,
    )
    only: tuple[str, ...] = setting(
        (),
        tr("Only events with"),
        tr("Conditions that an event must meet to be searched, such as magnitude>=-1, vertical_error<50, stage=2."),
        blank=tr("no condition"),
        advanced=True,
    )
    eps: float | None = setting(
        None, tr("Search radius"), tr("Events farther apart are not neighbours."), unit="m", low=0, advanced=True
    )
    time_window: float | None = setting(
        None,
        tr("Time window"),
        tr("Events farther apart in time are not neighbours. Automatic sets no limit if the search radius is given."),
        unit="s",
        low=0,
        advanced=True,
    )
    min_samples: int = setting(
        MIN_SAMPLES,
        tr("Least neighbours"),
        tr("How many events, itself included, an event needs within the radius to start a cluster."),
        low=2,
        high=1000,
        advanced=True,
    )
    cut: float | None = setting(
        None,
        tr("Cut"),
        tr("The radius at which the reachability plot is cut into clusters."),
        unit="m",
        low=0,
        advanced=True,
    )


class FindPlanes(Analysis[Catalog, PlaneSettings]):
    key = KEY
    title = tr("Find planes")
    gives = tr("their strike, dip and size")
    task = "frac_job"
    summary = tr("Groups the events into fracture planes and measures their strike, dip and size.")
    icon = "mdi6.layers-search-outline"
    scope = "catalog"
    settings_type = PlaneSettings
    at_first = MappingProxyType({"support": False})

    def inputs(self, field: Project, subject: Catalog, settings: PlaneSettings) -> Iterator[Input]:
        yield Input("locations", tr("Event locations"), subject.peek("xyz"))
        if (time := subject.peek("time")) is not None:
            yield Input("times", tr("Event times"), time)
        if (errors := subject.peek("errors")) is not None:
            yield Input("errors", tr("Location errors"), errors)
        if settings.only:
            yield Input("searched", tr("The events that meet the conditions"), np.packbits(_chosen(subject, settings)))

    def missing(self, field: Project, subject: Catalog, settings: PlaneSettings) -> str:
        if settings.only and not _chosen(subject, settings).any():
            return tr("No event has {conditions}.", conditions=listed(settings.only))
        return ""

    def new_run(self, field: Project, subject: Catalog, settings: PlaneSettings, given: Values) -> Run:
        """Leaving out support only puts it off, so Update does not leave it out again."""
        return super().new_run(field, subject, settings, {name: given[name] for name in given if name != "support"})

    def run(self, field: Project, subject: Catalog, settings: PlaneSettings, progress: Progress) -> Result:
        search = _Search.of(subject, settings)
        share = FIRST_ANSWER if settings.support else 1
        finder = search.finder.fit(search.events, errors=search.errors, progress=progress.part(0, share))
        planes = _named([replace(fit, members=search.rows[fit.members]) for fit in finder.planes_])
        notes = tuple(search_notes(search.finder, search.events, search.errors, settings.only))
        reachability = _reachability(subject, search)
        if settings.support:
            planes = tested(subject, planes, settings, progress.part(share, 1, tr("Testing support")))
        return Result(tr("Plane search"), subject.id, (*notes, reachability, PlaneSet(planes)))

    def merge(self, catalog: Catalog, result: Result) -> Catalog:
        earlier = Typical.of(catalog) if catalog.result(KEY) else Typical()
        outputs = tuple(output for output in result.outputs if not isinstance(output, PlaneSet))
        catalog = catalog.with_result(replace(result, outputs=outputs))
        if Typical.of(catalog) != earlier:
            # Accepted planes keep their events, but what these resolve depends on the errors.
            planes = (refitted(catalog, each, each.members) for each in catalog.planes if each.status == "accepted")
            catalog = replace(
                catalog, planes=(*planes, *(each for each in catalog.planes if each.status == "rejected"))
            )
        for found in result.all(PlaneSet):
            catalog = with_proposals(catalog, found.planes)
        return catalog


ANALYSIS = FindPlanes()
COMMAND = Command(kind="events", writes=("events.csv",))


class _Search(NamedTuple):
    """The events that some settings choose, as the finder takes them."""

    rows: np.ndarray
    events: np.ndarray
    errors: np.ndarray | None
    finder: PlaneFinder

    @classmethod
    def of(cls, catalog: Catalog, settings: PlaneSettings) -> _Search:
        rows, window = np.flatnonzero(_chosen(catalog, settings)), settings.time_window
        events = catalog.xyz if catalog.time is None else np.column_stack([catalog.xyz, catalog.time])
        finder = PlaneFinder(
            settings.eps, "auto" if window is None else window, settings.min_samples, settings.cut, settings.refine
        )
        return cls(rows, events[rows], errors_of(catalog, rows, _typical(settings)), finder)


def _typical(settings: PlaneSettings) -> Typical:
    return Typical(settings.horizontal_error, settings.vertical_error)


def _chosen(catalog: Catalog, settings: PlaneSettings) -> np.ndarray:
    return passing(catalog, [Condition.read(text) for text in settings.only], _typical(settings))


def _reachability(catalog: Catalog, search: _Search) -> Reachability:
    """Events that were not searched come last, out of reach at any cut."""
    optics, rows = search.finder.optics_, search.rows
    reachability, core_distances = np.full(catalog.size, np.inf), np.full(catalog.size, np.inf)
    reachability[rows], core_distances[rows] = optics.reachability_, optics.core_distances_
    others = np.setdiff1d(np.arange(catalog.size), rows, assume_unique=True)
    return Reachability(
        ordering=np.r_[rows[optics.ordering_], others].astype(optics.ordering_.dtype),
        reachability=reachability,
        core_distances=core_distances,
        eps=optics.eps_,
        cut=optics.cut_,
    )


def tested(catalog: Catalog, planes: Sequence[Plane], settings: PlaneSettings, progress: Progress) -> tuple[Plane, ...]:
    """The planes that lie among the searched events, with their support and whether each may be two."""
    search = _Search.of(catalog, settings)
    planes = [plane for plane in planes if np.isin(plane.members, search.rows).all()]
    groups = [np.searchsorted(search.rows, plane.members) for plane in planes]
    support = plane_support(
        search.events, groups, search.errors, finder=search.finder, progress=progress.part(0, RERUNS_SHARE)
    )
    return tuple(
        replace(plane, support=float(share), may_be_two=_may_be_two(catalog, plane))
        for plane, share in zip(progress.part(RERUNS_SHARE, 1).over(planes), support, strict=True)
    )


def _may_be_two(catalog: Catalog, plane: Plane) -> bool:
    return plane.verdict == "plane" and suggested_split(catalog.xyz[plane.members]) is not None


def settings_used(catalog: Catalog) -> PlaneSettings:
    """Those of the catalog's last search."""
    result = catalog.result(KEY)
    if not (result and result.recipe):
        raise InputError(tr("Find planes first: support comes from repeating that search."))
    return PlaneSettings().with_values(result.recipe.all_settings)


def with_support(catalog: Catalog, planes: Sequence[Plane]) -> Catalog:
    """The catalog with what `tested` found, on the planes that still have the same events."""
    by_id = {plane.id: plane for plane in planes}

    def updated(plane: Plane) -> Plane:
        found = by_id.get(plane.id)
        if found is None or found.events.fingerprint != plane.events.fingerprint:
            return plane
        return replace(plane, support=found.support, may_be_two=found.may_be_two)

    after, result = tuple(map(updated, catalog.planes)), catalog.result(KEY)
    if after == catalog.planes or not (result and result.recipe):
        return catalog
    recipe = replace(result.recipe, settings={**result.recipe.settings, "support": True})
    return replace(catalog, planes=after).with_result(replace(result, recipe=recipe))


def make_plane(catalog: Catalog, members: np.ndarray, name: str, earlier: Plane | None = None) -> Plane:
    """What the events at these positions resolve, given their errors. Raises `InputError` for fewer than three.

    Given an `earlier` version of the plane, it holds only the events that came and went.
    """
    members = np.sort(np.asarray(members, int))
    members = members[np.diff(members, prepend=-1) > 0]
    time = None if catalog.time is None else catalog.time[members]
    fit = describe(catalog.xyz[members], time, np.arange(len(members)), errors_of(catalog, members))
    return _plane(replace(fit, members=members), name, earlier)


def refitted(catalog: Catalog, plane: Plane, members: np.ndarray) -> Plane:
    """The same plane through other events. Its support is not known any more."""
    fitted = make_plane(catalog, members, plane.name, earlier=plane)
    return replace(fitted, id=plane.id, status=plane.status, former_number=plane.former_number)


def _plane(fit: PlaneFit, name: str, earlier: Plane | None = None) -> Plane:
    figures = {key: value for key, value in vars(fit).items() if key != "members"}
    return Plane(name=name, events=EventSet.of(fit.members, earlier.events if earlier else None), **figures)


def planes_at_cut(
    catalog: Catalog, reachability: Reachability, cut: float, progress: Progress | None = None
) -> tuple[Plane, ...]:
    """The paper's plain steps: a plane through each cluster at this cut. `with_proposals` puts them in the catalog."""
    labels = cut_labels(reachability.ordering, reachability.reachability, reachability.core_distances, cut)
    errors = errors_of(catalog, slice(None))
    return _named(describe_clusters(catalog.xyz, catalog.time, labels, progress or Progress(), errors))


def with_proposals(catalog: Catalog, proposals: Sequence[Plane]) -> Catalog:
    """The catalog with its accepted planes, and these in the place of all the others.

    Accepted planes keep their events. A proposal that is mostly made of those is one of them, found again. One that
    is nearly a rejected plane stays rejected, under that name.
    """
    planes = [plane for plane in catalog.planes if plane.status == "accepted"]
    taken = np.zeros(catalog.size, bool)
    for plane in planes:
        taken[plane.members] = True
    rejected = [plane for plane in catalog.planes if plane.status == "rejected"]
    names = plane_names(planes + rejected)
    for plane in proposals:
        members = plane.members
        free = members[~taken[members]]
        if len(free) > max(plane.size / 2, 2):  # Most of its events, and the three that a fit needs.
            new = plane if len(free) == plane.size else replace(make_plane(catalog, free, ""), support=plane.support)
            old = next((old for old in rejected if _nearly_same(old, new)), None)
            if old:
                planes.append(replace(new, name=old.name, former_number=old.former_number, status="rejected"))
            else:
                planes.append(replace(new, name=next(names)))
    return replace(catalog, planes=tuple(planes))


def _nearly_same(one: Plane, other: Plane) -> bool:
    if min(one.size, other.size) <= SAME_PLANE * max(one.size, other.size):
        return False
    shared = np.count_nonzero(np.isin(one.members, other.members))
    return bool(shared > SAME_PLANE * (one.size + other.size - shared))


def plane_names(planes: Sequence[Plane]) -> Iterator[str]:
    """P1, P2... without the numbers that these planes have."""
    used = set(numbers_of(planes))
    return (f"P{number}" for number in count(1) if number not in used)


def _named(fits: Sequence[PlaneFit]) -> tuple[Plane, ...]:
    return tuple(_plane(fit, name) for fit, name in zip(fits, plane_names(()), strict=False))
