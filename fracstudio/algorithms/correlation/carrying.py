"""Proposing a well's tops: the neighbours vote, signatures and thicknesses weigh in, and the order is kept."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.ndimage import gaussian_filter1d

from fracstudio.algorithms.correlation import signatures, structure, warping
from fracstudio.algorithms.correlation.boreholes import FINEST_STEP, Borehole, Logs, ranked, sampled

VOTERS = 16
"""The nearest wells that have a top vote on it."""
LEAST_BAND, BLIND_BAND = 40.0, 300.0
"""In metres: how far from the guess a top is looked for, and how far if there is little to guess by."""
MARGIN = 40.0
"""In metres. Logs are matched from this far above the first top to this far below the last."""
MOST_CELLS = 1_500_000
"""Rows times shifts in one match. A long section with a wide band is matched in coarser steps."""
AGREEING = 2.0
"""In metres. Votes this near to a proposal agree with it."""
OPEN_MIND = 1e-3
"""The share of a vote that each row in the band has anyway, so that a clear signature can outvote the neighbours."""
SIGNATURE_WEIGHT = 0.8
LEAST_WIDTH, WIDTHS_TO_A_MISS = 2.0, 3.0
"""The guess is trusted to this many metres, plus this many times what it usually misses by."""
VOTE_SHARE = 0.25
"""How much of the agreement is the bare vote. The rest is the vote once signature and thickness have weighed in."""
STEADY = 1.5
"""A top is steady if guesses miss it by no more than this many times what they miss the usual top by."""
FEWEST_TO_LINE_UP = 3
EDGE_ROWS = 2
"""Logs are often cut at a top, so one this near beyond their end counts as logged."""
MOSTLY_OUTSIDE = 0.7
THINNEST = 1.0
"""In metres. Tops that are closer than this have no zone between them."""
BEST_MISFIT, MISFIT_POWER = 0.05, 4
"""A vote weighs the inverse of its misfit to this power. A misfit counts as no less than the first."""
VOTE_BLUR, PEAK_ROWS = 2, 4
"""In rows: how far the votes are smoothed, and how far to each side their peak is taken to reach."""
RARE, USUAL = 0.1, 0.85
"""Shares of the neighbours that have a top. See `Correlator._expected`."""


class Carried(NamedTuple):
    """For each top; NaN where none is proposed."""

    depth: np.ndarray
    agreement: np.ndarray
    misfit: np.ndarray
    """How unlike the voters' logs the well's are around the top."""
    doubtful: np.ndarray
    """Whether the top may well be absent: neighbours lack it, the well's own file skips it, or it has pinched out."""


class Voter(NamedTuple):
    """A picked well, ready to be matched."""

    logs: Logs
    section: np.ndarray
    """Its tops, and guesses for those that it lacks."""
    examples: dict[int, np.ndarray]
    """For each of its tops that lies within the logs, their shapes around it."""


class Ballot(NamedTuple):
    """All that the logs say of one top in one well, row by row."""

    votes: np.ndarray
    """Shares of the vote. What they lack of 1 fell outside the logs."""
    belief: np.ndarray


class Correlator:
    """Carries the tops of the `picked` wells. With no `band`, it is set by how far the guesses miss their picks."""

    def __init__(self, picked: Sequence[Borehole], band: float | None = None) -> None:
        self.picked, self._given_band = list(picked), band
        self._places, self._tops = np.array([each.place for each in picked]), np.array([each.tops for each in picked])
        self.above = structure.lies_above(self._tops)
        self._in_files = np.any([each.listed for each in picked], axis=0)
        self._lacks = np.array([self._skipped(each) | each.absent for each in picked])
        misses = structure.misses(self._places, self._tops)
        self._usual_misses = structure.usual_misses(misses)
        self.band = band or structure.band_for(misses, LEAST_BAND, BLIND_BAND)
        self._voters: dict[tuple[int, float], Voter] = {}

    def carry(self, well: Borehole, itself: int | None = None) -> Carried:
        """Propose the tops that the well lacks. `itself` is its place among the picked wells, which has no say."""
        others = np.delete(np.arange(len(self.picked)), [] if itself is None else [itself])
        guessed = self._guess(well, others)
        apart = structure.distances(self._places, well.place)
        presence = self._presence(others, apart)
        depths, agreements, misfits = np.full((3, len(guessed)), np.nan)
        carried = Carried(depths, agreements, misfits, (presence < USUAL) | self._skipped(well))
        wanted = np.isfinite(guessed) & self._expected(well, presence)
        if not wanted.any():
            return carried
        band = self._band_in(well)
        top, base = np.nanmin(guessed) - MARGIN, np.nanmax(guessed) + MARGIN
        cells = (np.fmin(base, well.logged[1]) - np.fmax(top, well.logged[0])) * 2 * band / FINEST_STEP**2
        step = FINEST_STEP * 2 ** np.ceil(np.log2(max(cells / MOST_CELLS, 1)) / 2)
        logs = _ranked_within(sampled(well, top - band, base + band, step), top / step, base / step)
        if not np.isfinite(logs.values).any():
            return carried
        depth = (logs.first + np.arange(logs.rows)) * step
        is_logged, shapes = np.isfinite(logs.values).any(axis=0), signatures.shapes(logs, np.arange(logs.rows))
        ballots = {}
        for each, cast in self._votes(
            well, logs, step, band, guessed, wanted, others[np.argsort(apart[others])]
        ).items():
            weights = np.array([_weight(vote, apart[voter]) for voter, vote in cast])
            weights /= weights.sum()
            votes = weights @ np.array([_on_rows(vote, logs) for _, vote in cast]) * is_logged
            if 1 - votes.sum() > MOSTLY_OUTSIDE:
                continue
            odds = signatures.likeness([self._voter(voter, step).examples[each] for voter, _ in cast], shapes)
            belief = gaussian_filter1d(votes, VOTE_BLUR) + OPEN_MIND * is_logged * (
                np.abs(depth - guessed[each]) < band
            )
            misfits[each] = weights @ [vote.misfit for _, vote in cast]
            ballots[each] = Ballot(votes, is_logged * belief * np.exp(SIGNATURE_WEIGHT * (odds - odds.max())))
        self._settle(well, ballots, depth, step, guessed, carried)
        carried.doubtful[self._pinched_out(np.fmin(well.tops, carried.depth), others)] = True
        return carried

    def _pinched_out(self, depths: np.ndarray, others: np.ndarray) -> np.ndarray:
        """The tops that are squeezed against a lower one, as those of eroded beds are, unless that is usual."""
        tops, pinched = self._tops[others], np.zeros(len(depths), bool)
        for top, lower in zip(*np.nonzero(self.above & (depths - depths[:, None] < THINNEST)), strict=True):
            thickness = tops[:, lower] - tops[:, top]
            pinched[top] |= (thickness >= THINNEST).sum() > (thickness < THINNEST).sum()
        return pinched

    def _guess(self, well: Borehole, others: np.ndarray) -> np.ndarray:
        """By position, and then moved to fit the well's own picks."""
        guessed = structure.guess(self._places[others], self._tops[others], well.place)
        known = np.flatnonzero(np.isfinite(well.tops - guessed))
        if not len(known):
            return guessed
        # A pick moves the tops whose distance from it is steadier than their own depth. An unconformity moves few.
        by_pick = np.nan_to_num(self._usual_misses[:, known], posinf=BLIND_BAND) + LEAST_WIDTH
        by_position = self._usual_misses.diagonal() + LEAST_WIDTH if _is_placed(well) else np.inf
        weights = by_pick**-2.0
        moved = guessed + weights @ (well.tops - guessed)[known] / (weights.sum(axis=1) + by_position**-2.0)
        return np.where(np.isfinite(well.tops), well.tops, moved)

    def _band_in(self, well: Borehole) -> float:
        """A well that is less well placed than the picked ones may lie further from the guess than they do."""
        if self._given_band or _is_placed(well) or np.isfinite(well.tops).any():
            return self.band
        return max(self.band, BLIND_BAND)

    def _skipped(self, well: Borehole) -> np.ndarray:
        """The tops that files give for other wells, and that this well's file leaves out between two of its own."""
        between = self.above[well.listed].any(axis=0) & self.above[:, well.listed].any(axis=1)
        return np.asarray(between & self._in_files & np.isnan(well.tops))

    def _presence(self, others: np.ndarray, apart: np.ndarray) -> np.ndarray:
        """For each top, the share of the wells around that have it, among those that have it or are known not to."""
        weights = (apart[others] + structure.NEAR) ** -2.0
        having, lacking = weights @ np.isfinite(self._tops[others]), weights @ self._lacks[others]
        return np.asarray(having / (having + lacking).clip(1e-30))

    def _expected(self, well: Borehole, presence: np.ndarray) -> np.ndarray:
        """A top that is rare around here is taken as absent. So is one that the well's file skips, unless usual."""
        return np.asarray(np.isnan(well.tops) & ~well.absent & (presence > np.where(self._skipped(well), USUAL, RARE)))

    def _voter(self, number: int, step: float) -> Voter:
        if (number, step) not in self._voters:
            well = self.picked[number]
            section = self._guess(well, np.arange(len(self.picked)))
            logs = sampled(well, np.nanmin(section) - MARGIN, np.nanmax(section) + MARGIN, step)
            logs = ranked(logs, logs.values)
            logged = np.flatnonzero(np.isfinite(logs.values).any(axis=0))
            rows = {}
            for top in np.flatnonzero(np.isfinite(well.tops)).tolist() if len(logged) else ():
                away = np.abs(logs.first + logged - well.tops[top] / step)
                if away.min() <= EDGE_ROWS:
                    rows[top] = logged[away.argmin()]
            examples = {top: signatures.shapes(logs, row + signatures.AROUND) for top, row in rows.items()}
            self._voters[number, step] = Voter(logs, section, examples)
        return self._voters[number, step]

    def _votes(
        self,
        well: Borehole,
        logs: Logs,
        step: float,
        band: float,
        guessed: np.ndarray,
        wanted: np.ndarray,
        nearest_first: np.ndarray,
    ) -> dict[int, list[tuple[int, warping.Vote]]]:
        """By top: the picked wells that vote on it, with their votes."""
        cast: dict[int, list[tuple[int, warping.Vote]]] = {}
        room = VOTERS * wanted
        # To bend the match to a pick on an unconformity would pull the beds above it out of place.
        misses = self._usual_misses.diagonal()
        pins = np.where(misses <= STEADY * np.median(misses), well.tops / step, np.nan)
        for voter in nearest_first:
            if not room[np.isfinite(self._tops[voter])].any():
                continue
            theirs, section, examples = self._voter(voter, step)
            tops = np.array(list(examples), int)
            if not room[tops].any():
                continue
            depths = self._tops[voter, tops]
            # Its own picks line a well up best, unless they are so few that one odd top would decide.
            offsets = guessed[tops] - depths if len(tops) >= FEWEST_TO_LINE_UP else guessed - section
            shift = round(np.nanmedian(offsets) / step)
            rows = np.round(depths / step).astype(np.int64).clip(theirs.first, theirs.first + theirs.rows - 1)
            given = warping.votes(theirs, logs, rows, pins[tops], shift, max(round(band / step), 1))
            for top, vote in zip(tops.tolist(), given, strict=False):
                if room[top]:
                    room[top] -= 1
                    cast.setdefault(top, []).append((voter, vote))
        return cast

    def _settle(
        self,
        well: Borehole,
        ballots: dict[int, Ballot],
        depth: np.ndarray,
        step: float,
        guessed: np.ndarray,
        carried: Carried,
    ) -> None:
        """Place the clearest top first. Each later one keeps its order with those, and its thickness from them."""
        placed, reach = well.tops.copy(), max(AGREEING, 2 * step)

        def clearness(top: int) -> float:
            return float(gaussian_filter1d(ballots[top].votes, reach / step / 2).max())

        for top in sorted(ballots, key=clearness, reverse=True):
            votes, belief = ballots[top]
            expected, miss = guessed[top], self._usual_misses[top, top]
            if self._band_in(well) > self.band:
                miss = np.inf
            misses = np.where(np.isfinite(placed - guessed), self._usual_misses[top], np.inf)
            if misses.min() < miss:
                anchor = misses.argmin()
                expected, miss = expected + placed[anchor] - guessed[anchor], misses[anchor]
            belief = belief / (1 + ((depth - expected) / (LEAST_WIDTH + WIDTHS_TO_A_MISS * miss)) ** 2)
            highest = np.fmax.reduce(placed[self.above[:, top]], initial=-np.inf)
            lowest = np.fmin.reduce(placed[self.above[top]], initial=np.inf)
            allowed = gaussian_filter1d(belief, PEAK_ROWS, mode="constant") * (
                (depth > highest - step) & (depth < lowest + step)
            )
            if highest > lowest or not allowed.any():
                continue
            peak = np.abs(depth - depth[allowed.argmax()]) <= PEAK_ROWS * step
            placed[top] = np.clip(np.average(depth[peak], weights=belief[peak] + 1e-300), highest, lowest)
            near = np.abs(depth - placed[top]) <= reach
            carried.depth[top] = placed[top]
            support = min(votes[near].sum(), 1) ** VOTE_SHARE * (belief[near].sum() / belief.sum()) ** (1 - VOTE_SHARE)
            carried.agreement[top] = support / (1 + abs(placed[top] - expected) / self._band_in(well))


def _weight(vote: warping.Vote, distance: float) -> float:
    return float(max(vote.misfit, BEST_MISFIT) ** -MISFIT_POWER / (distance + structure.NEAR))


def _on_rows(vote: warping.Vote, logs: Logs) -> np.ndarray:
    """The vote's share on each row of the logs. What falls just beyond an end counts for that end."""
    rows = vote.first - logs.first + np.arange(len(vote.shares))
    near = (rows >= -EDGE_ROWS) & (rows < logs.rows + EDGE_ROWS)
    return np.bincount(rows[near].clip(0, logs.rows - 1), vote.shares[near], logs.rows)


def _is_placed(well: Borehole) -> bool:
    return well.has_datum and bool(np.isfinite(well.place).all())


def _ranked_within(logs: Logs, first: float, last: float) -> Logs:
    """Ranked among the rows where the tops are expected, as the picked wells are, if much of that is logged."""
    rows = logs.first + np.arange(logs.rows)
    within = (rows >= first) & (rows <= last)
    return ranked(logs, logs.values[:, within] if within.sum() > (last - first) / 2 else logs.values)
