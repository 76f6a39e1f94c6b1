"""Moving a curve in depth: by one shift, by tie points, or by what lines it up with another curve."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from fracstudio.algorithms import depth_shift, mending
from fracstudio.analyses.mending.steps import Mended, Step, named_curve, other_curves, other_run, to_scale
from fracstudio.analyses.settings import setting
from fracstudio.errors import InputError
from fracstudio.formatting import parse_number
from fracstudio.lengths import Length
from fracstudio.messages import joined, tr, trn
from fracstudio.model.logs import Curve, usual_step
from fracstudio.model.project import Project
from fracstudio.model.well import Well

Ties = tuple[tuple[float, float], ...]
"""Pairs of depths: where something is on the curve, and where it belongs."""

TREND = 4.0
"""In metres. Slower changes are taken off both curves, since they agree at any shift."""
SHORTEST_OVERLAP = 20.0
"""In metres."""
LEAST_AGREEMENT, LEAST_EVIDENCE = 0.4, 5.0
"""The least r, and the least r times the root of the overlap in metres. Less may be chance."""
CHECKED_EVERY = 100.0
"""In metres."""
MOST_STRETCH = 2.0
MOST_CELLS = 1_000_000
"""Samples times shifts that are compared. Of a longer log, every so many samples are."""


class Suggestion(NamedTuple):
    depth: float
    """The middle of what was compared."""
    shift: float
    agreement: float


@dataclass(frozen=True, kw_only=True)
class Shift(Step):
    key, title = "shift", tr("Shift in depth")
    help = tr("Moves a curve, or its whole run, to line up with another. The values stay as they are.")

    reference: str = setting(
        "", tr("Reference"), tr("The curve that is on depth. By default, another run's."), options=other_curves
    )
    by: float | None = setting(
        None, tr("Shift"), tr("Positive is deeper. By default it is suggested."), is_depth=True, blank=tr("suggested")
    )
    whole_run: bool = setting(True, tr("Move the whole run"), tr("Move all the logs that came from the same file."))
    every: float | None = setting(
        None,
        tr("Tie every"),
        tr("Suggest a tie point for each such length, and stretch the curve between them."),
        unit="m",
        low=SHORTEST_OVERLAP,
        blank=tr("one shift"),
    )
    reach: float = setting(
        5.0, tr("Search"), tr("The largest shift to suggest."), unit="m", low=0.1, high=50, advanced=True
    )
    leave: tuple[str, ...] = setting(
        (),
        tr("Leave in place"),
        tr("Curves of the file that are on depth already."),
        options=other_curves,
        advanced=True,
    )
    ties: tuple[tuple[float, float], ...] = setting(
        (), tr("Tie points"), tr("Each is a depth on the curve, and where it belongs."), hidden=True
    )
    agreement: float | None = setting(None, tr("Agreement"), tr("The correlation of a suggestion."), hidden=True)
    varies: tuple[float, ...] = setting((), tr("Range"), tr("The least and most shift along the well."), hidden=True)
    reference_id: str = setting("", tr("Reference"), tr("Its id, which a new name does not change."), hidden=True)

    def second_curve(self, well: Well, curve: Curve) -> Curve | None:
        if self.reference_id:
            return next((each for each in well.curves if each.id == self.reference_id), None)
        return named_curve(well, self.reference) if self.reference else other_run(well, curve)

    def settled(self, field: Project, well: Well, curve: Curve) -> Step:
        """A suggestion is made once and kept as numbers, as the user saw and accepted it."""
        if self.ties and self.by is not None:
            raise InputError(tr("Give either a shift or tie points, not both."))
        step = replace(self, leave=tuple(named_curve(well, name).id for name in self.leave))
        if self.ties or self.by is not None:
            reference = self.reference and named_curve(well, self.reference).id
            return replace(step, reference_id=reference, ties=read_ties(self.ties))
        return step._suggested(well, curve)

    def with_depths_times(self, size: float) -> Step:
        ties = tuple((old * size, new * size) for old, new in self.ties)
        scaled = replace(self, ties=ties, varies=tuple(each * size for each in self.varies))
        return Step.with_depths_times(scaled, size)

    def _suggested(self, well: Well, curve: Curve) -> Step:
        reference = self.second_curve(well, curve)
        if reference is None or reference.id in (curve.id, curve.mends):
            raise InputError(tr("Choose another curve as the reference, or give a shift or tie points."))
        found = suggestions(well, curve, well.in_use(reference), self.reach, self.every)
        step = replace(self, reference_id=reference.id, agreement=float(np.median([each.agreement for each in found])))
        if len(found) > 1:
            return replace(step, ties=read_ties((each.depth, round(each.depth + each.shift, 2)) for each in found))
        # Cable stretch and sticking make a shift vary. One number would hide that.
        with suppress(InputError):
            local = [each.shift for each in suggestions(well, curve, well.in_use(reference), self.reach, CHECKED_EVERY)]
            if np.ptp(local) > 2 * curve.coverage.step:
                step = replace(step, varies=(min(local), max(local)))
        return replace(step, by=found[0].shift)

    def companions(self, well: Well, curve: Curve) -> list[Curve]:
        """The other logs of the curve's file. None move with it if the reference is among them.

        A file often repeats curves of an earlier run. Those that the reference's file holds too are on depth already.
        A core curve takes only the file's other core curves along, which were measured on the same plugs.
        """
        own = well.original_of(curve)
        run = [each for each in well.imported_curves if each.source == own.source and each is not own]
        reference = self.second_curve(well, curve)
        if own.kind.role == "core" and self.whole_run and not own.is_computed:
            return [c for c in run if c.kind.role == "core" and c.count and c.id not in self.leave]
        if not self.whole_run or own.is_computed or (self.reference_id and reference in run):
            return []
        run = [c for c in run if c.id not in self.leave and not (reference and reference.source in c.also_in)]
        return [
            c
            for c in run
            if c.count and not c.is_label and c.kind.role not in ("coordinate", "core") and c.family != "bit"
        ]

    def apply(self, field: Project, well: Well, curve: Curve) -> Mended:
        if self.ties:
            old, new = np.array(self.ties).T
            shift = np.interp(curve.depth, old, new - old)  # Beyond the outer ties, their shift goes on.
            account = trn(
                "Shifted by {count:,} tie point, from {least:+.2n} to {most:+.2f}.",
                "Shifted by {count:,} tie points, from {least:+.2n} to {most:+.2f}.",
                len(old),
                least=Length(float(shift.min()), well.depth_unit),
                most=Length(float(shift.max()), well.depth_unit),
            )
        else:
            assert self.by is not None
            shift, size = np.array(self.by), Length(abs(self.by), well.depth_unit)
            account = tr("Shifted {by:.2f} up.", by=size) if self.by < 0 else tr("Shifted {by:.2f} down.", by=size)
        if self.agreement is not None:
            name = reference.name if (reference := self.second_curve(well, curve)) else self.reference_id
            account = joined([account, tr("That fits {curve} best, with r = {r:.2f}.", curve=name, r=self.agreement)])
        if self.varies:
            least, most = (Length(each, well.depth_unit) for each in self.varies)
            varies = tr(
                "Along the well the shift goes from {least:+.2n} to {most:+.2f}, which only tie points can follow.",
                least=least,
                most=most,
            )
            account = joined([account, varies])
        return Mended(replace(curve, depth=curve.depth + shift), account)


def read_ties(given: Iterable[Any]) -> Ties:
    """From pairs of numbers, or texts such as "2410:2410.5", in order of depth."""
    try:
        pairs = [map(parse_number, each.split(":")) if isinstance(each, str) else each for each in given]
        ties = sorted((float(old), float(new)) for old, new in pairs)
    except (TypeError, ValueError):
        raise InputError(tr("A tie point is two depths, as in 2410:2410.5.")) from None
    old, new = np.diff(np.array(ties).reshape(-1, 2), axis=0).T
    if not (np.isfinite(ties).all() and ((new > old / MOST_STRETCH) & (new < old * MOST_STRETCH)).all()):
        raise InputError(tr("The tie points cross, or squeeze or stretch the curve over twofold. Remove one."))
    return tuple(ties)


def suggestions(
    well: Well, curve: Curve, reference: Curve, reach: float, every: float | None = None
) -> list[Suggestion]:
    """One for the whole overlap, or one for `every` so many metres where the curves agree. `reach` is in metres."""
    if curve.turn or reference.turn or reference.is_label:
        raise InputError(tr("Angles and labels cannot be lined up. Choose other curves of the two runs."))
    step = max(usual_step(curve.depth), usual_step(reference.depth))
    top, base = max(curve.coverage.top, reference.coverage.top), min(curve.coverage.base, reference.coverage.base)
    names = {"curve": curve.name, "reference": reference.name}
    if not (step and well.to_metres(base - top) >= SHORTEST_OVERLAP):
        text = tr("{curve} and {reference} overlap by less than {least:.0f}.", least=Length(SHORTEST_OVERLAP), **names)
        raise InputError(text)
    most = int(np.ceil(well.from_metres(reach) / step)) + 1
    depth = top + step * np.arange(-most, round((base - top) / step) + most + 1)
    own, theirs = (_beds(each, depth, max(well.from_metres(TREND), 6 * step)) for each in (curve, reference))
    inner = np.arange(most, len(depth) - most)
    parts = max(round(well.to_metres(base - top) / every), 1) if every else 1
    found = []
    for part in np.array_split(inner, parts):
        rows = part[np.isfinite(own[part] + theirs[part])]
        overlap = well.to_metres(len(rows) * step)
        rows = rows[:: 1 + len(rows) * (2 * most + 1) // MOST_CELLS]
        lag, r = depth_shift.best_lag(theirs[rows + np.arange(-most, most + 1)[:, None]], own[rows])
        if r >= LEAST_AGREEMENT and r * np.sqrt(overlap) >= LEAST_EVIDENCE:
            found.append(Suggestion(round(float(np.median(depth[rows])), 2), round((lag - most) * step, 2) + 0.0, r))
    if not found:
        raise InputError(
            tr("{curve} and {reference} do not agree at any one shift. Search further, or use tie points.", **names)
        )
    return found


def _beds(curve: Curve, depth: np.ndarray, trend: float) -> np.ndarray:
    """The curve less its trend, with its largest swings cut, lest one spike or washout decide."""
    values = to_scale(curve.at(depth))
    values = values - mending.running_mean(depth, values, trend)
    known = np.abs(values[np.isfinite(values)])
    limit = np.percentile(known, 95) if len(known) else 0.0
    return values.clip(-limit, limit)
