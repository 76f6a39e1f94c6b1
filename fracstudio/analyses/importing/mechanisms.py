"""Joining a list of focal mechanisms to a catalog's events, by the events' ids or by their times."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from fracstudio.formats.interpret.mechanisms import event_column
from fracstudio.formats.sheet import MechanismList
from fracstudio.messages import tr, trn
from fracstudio.model.catalog import Catalog
from fracstudio.model.mechanisms import Mechanisms

TOLERANCES = (0.002, 0.02, 0.2, 1.0)
"""Seconds by which two origin times of one event may differ. The narrowest that joins as many is used."""
DECOYS = (-13.0, -7.0, 7.0, 13.0)
"""Shifts of the times, in seconds or whole minutes. What still joins then does so by chance."""
SAME_MAGNITUDE = 0.35
NEIGHBOURS = 4
"""Events on each side of a time that are looked at."""
NO_CATALOG = tr(
    "No catalog has the events of these mechanisms, by id or by time. "
    "Import their catalog first, or with them, and check that both are in one time zone."
)


@dataclass(frozen=True, eq=False)
class Join:
    catalog: Catalog
    found: MechanismList
    events: np.ndarray
    """For each mechanism, its event's position in the catalog; -1 for none."""
    by_id: bool

    @property
    def count(self) -> int:
        return int(np.count_nonzero(self.events >= 0))

    @property
    def note(self) -> str:
        values = {"joined": self.count, "catalog": self.catalog.name}
        if self.by_id:
            return trn(
                "{joined:,} of {count:,} mechanism joined an event of {catalog}, by id.",
                "{joined:,} of {count:,} mechanisms joined events of {catalog}, by id.",
                len(self.events),
                **values,
            )
        return trn(
            "{joined:,} of {count:,} mechanism joined an event of {catalog}, by time.",
            "{joined:,} of {count:,} mechanisms joined events of {catalog}, by time.",
            len(self.events),
            **values,
        )

    def made(self) -> Catalog:
        """The catalog with the mechanisms. An event that has one keeps it."""
        held, joined = self.catalog.mechanisms, self.events >= 0
        new = self.found.mechanisms
        parts = [(self.events[joined], new.strike[joined], new.dip[joined], new.rake[joined])]
        if held:
            parts.insert(0, (held.rows, held.strike, held.dip, held.rake))
        rows, *angles = (np.concatenate(each) for each in zip(*parts, strict=True))
        rows, first = np.unique(rows, return_index=True)
        if held and len(rows) == held.count:
            return self.catalog
        mechanisms = Mechanisms(rows, *(each[first] for each in angles))
        return replace(self.catalog, mechanisms=mechanisms, notes=(*self.catalog.notes, self.note))


def best_join(catalogs: Iterable[Catalog], found: MechanismList, name: str | None = None) -> Join | None:
    """With the catalog of this name, or else the one that has the most of the events; of equals, the latest.

    A list that is a catalog itself only joins a larger one that has most of its events.
    """
    catalogs = [each for each in catalogs if each.id != found.catalog_id and name in (None, each.name)]
    count, is_catalog = found.mechanisms.count, bool(found.catalog_id) and name is None
    if is_catalog:  # Ids alone would also join the catalog of another job.
        catalogs = [each for each in catalogs if each.size > count and each.time is not None and found.time is not None]
    best = max((_join(each, found) for each in reversed(catalogs)), key=lambda join: join.count, default=None)
    return best if best and best.count > (count / 2 if is_catalog else 0) else None


def _join(catalog: Catalog, found: MechanismList) -> Join:
    by_id, rows = _by_id(catalog, found), found.mechanisms.rows
    if catalog.time is None or found.time is None:
        return Join(catalog, found, by_id, True)
    # Two catalogs of one job may each number their events from 1. Ids are believed if the times keep in step.
    lags = (found.time[rows] - catalog.time[by_id])[by_id >= 0]
    lags = lags[np.isfinite(lags)]
    leeway = max(_step(found.time), _step(catalog.time)) + TOLERANCES[-1]
    if len(lags) and np.quantile(np.abs(lags - np.median(lags) * (len(lags) > 2)), 0.75) <= leeway:
        return Join(catalog, found, by_id, True)
    return Join(catalog, found, _by_time(catalog.time, catalog.magnitude, found), False)


def _by_id(catalog: Catalog, found: MechanismList) -> np.ndarray:
    """An id that several events share, as where each stage counts from 1, names none of them."""
    import pandas as pd

    own = found.names and event_column(catalog.table, found.names.name)
    if not (own and found.names):
        return np.full(found.mechanisms.count, -1)
    as_text = own.is_text or found.names.is_text
    held, wanted = (column.as_text() if as_text else column.values for column in (own, found.names))
    usable = np.flatnonzero(own.present & ~pd.Index(held).duplicated(keep=False))
    return _once(np.r_[usable, -1][pd.Index(held[usable]).get_indexer(wanted[found.mechanisms.rows])])


def _once(events: np.ndarray) -> np.ndarray:
    """Of several solutions for one event, the first stays."""
    is_first = np.zeros(len(events), bool)
    is_first[np.unique(events, return_index=True)[1]] = True
    return np.where(is_first, events, -1)


def _step(times: np.ndarray) -> float:
    """Seconds to which the times were cut off: a minute, a second, or 0."""
    return next((step for step in (60.0, 1.0) if not (times % step > 0).any()), 0.0)


def _by_time(times: np.ndarray, magnitudes: np.ndarray | None, found: MechanismList) -> np.ndarray:
    assert found.time is not None
    rows, order = found.mechanisms.rows, np.argsort(times)
    own_step, step = _step(found.time), _step(times)
    wanted, step = found.time[rows] + (own_step - step) / 2, max(own_step, step)
    ordered = np.r_[np.full(NEIGHBOURS, -np.inf), np.nan_to_num(times[order], nan=np.inf), np.full(NEIGHBOURS, np.inf)]

    def gaps_at(shift: float) -> tuple[np.ndarray, np.ndarray]:
        near = np.searchsorted(ordered[NEIGHBOURS:-NEIGHBOURS], wanted + shift)[:, None] + np.arange(2 * NEIGHBOURS)
        return near - NEIGHBOURS, np.maximum(np.abs(ordered[near] - (wanted + shift)[:, None]) - step / 2, 0)

    def counts(gaps: np.ndarray) -> np.ndarray:
        return (gaps.min(axis=1)[:, None] <= TOLERANCES).sum(axis=0)

    near, gaps = gaps_at(0)
    events, met = order[near.clip(0, len(order) - 1)], counts(gaps)
    by_chance = np.mean([counts(gaps_at(shift * max(step, 1))[1]) for shift in DECOYS], axis=0)
    best = int(np.argmax(met - by_chance))
    # A wrong clock still meets many events of a busy stage.
    if met[best] <= by_chance[best] + 3 * np.sqrt(by_chance[best] * (1 - by_chance[best] / len(rows))):
        return np.full(len(rows), -1)
    rivals = (gaps <= TOLERANCES[best]) & (gaps <= 2 * gaps.min(axis=1, keepdims=True))
    if magnitudes is not None and found.magnitude is not None:
        differ = np.abs(magnitudes[events] - found.magnitude[rows, None]) > SAME_MAGNITUDE
        rivals &= ~(differ & (rivals.sum(axis=1, keepdims=True) > 1))
    return _once(np.where(rivals.sum(axis=1) == 1, events[np.arange(len(rows)), rivals.argmax(axis=1)], -1))
