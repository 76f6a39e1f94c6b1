"""What the reader is told: first how well the user's own picks were found again, and then the proposals."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from fracstudio.algorithms.correlation.blind_test import CLOSE, RIGHT, SURE, BlindTest
from fracstudio.kinds.proposals import Proposal
from fracstudio.lengths import Length
from fracstudio.messages import joined, tr, trn
from fracstudio.model.results import Note
from fracstudio.model.table import Column, Page, Table
from fracstudio.model.well import Well

TEST = Page("blind test", tr("Blind test"), main=True)
PROPOSED = Page("proposals", tr("Proposed tops"), main=True)
WORST = Page("largest misses", tr("Largest misses"))
MOST_MISSES = 20


def headline(test: BlindTest) -> Note:
    errors = np.abs(test.errors)
    if not np.isfinite(errors).any():
        text = tr("The proposals are untested, so none is sure: no top is picked in two wells.")
        return Note(text, warning=True)
    found = trn(
        "Blind test on {count:,} pick: median error {median:.1f}, {close:.0%} within {near:.3g}.",
        "Blind test on {count:,} picks: median error {median:.1f}, {close:.0%} within {near:.3g}.",
        len(errors),
        median=Length(float(np.nanmedian(errors))),
        close=float(np.mean(errors <= CLOSE)),
        near=Length(CLOSE),
    )
    if test.threshold is None:
        return Note(joined([found, tr("That is too little to call any proposal sure.")]), warning=True)
    right = float(np.mean(errors[test.agreements >= SURE] <= RIGHT))
    return Note(
        joined([found, tr("Of the sure ones, {right:.0%} were within {far:.3g}.", right=right, far=Length(RIGHT))])
    )


def details(test: BlindTest, names: Sequence[str], picked: Sequence[Well], band: float) -> Iterator[Note | Table]:
    if not np.isfinite(test.errors).any():
        return
    text = tr(
        "Each picked well was hidden in turn, and its tops proposed from the others. Errors are vertical. "
        "Tops are looked for within {band:.0f} of where their position puts them.",
        band=Length(band),
    )
    yield Note(text, page=TEST)
    tops = list(dict.fromkeys(test.tops.tolist()))
    errors = [np.abs(test.errors[test.tops == top]) for top in tops]
    medians = [np.nanmedian(each).round(2) if np.isfinite(each).any() else np.nan for each in errors]
    columns = (
        _tops_column([names[top] for top in tops]),
        Column.titled(tr("Picks"), [len(each) for each in errors]),
        Column.titled(tr("Median error"), medians, "m"),
        *(
            Column.titled(
                tr("Within {limit:.3g}", limit=Length(limit)),
                [round(100 * np.mean(each <= limit)) for each in errors],
                "%",
            )
            for limit in (CLOSE, RIGHT)
        ),
        Column.titled(tr("Not proposed"), [np.isnan(each).sum() for each in errors]),
    )
    yield Table(columns, page=TEST)
    worst = [row for row in np.argsort(-np.abs(test.errors))[:MOST_MISSES] if abs(test.errors[row]) > CLOSE]
    if worst:
        yield Note(tr("A large miss with a high agreement may be a slip in the pick."), page=WORST)
        columns = (
            Column.titled(tr("Well"), [picked[number].name for number in test.wells[worst]]),
            _tops_column([names[top] for top in test.tops[worst]]),
            Column.titled(tr("Proposal below the pick by"), test.errors[worst].round(2), "m"),
            Column.titled(tr("Agreement"), test.agreements[worst]),
        )
        yield Table(columns, page=WORST)


def listing(well: Well, proposals: Sequence[Proposal]) -> Iterator[Note | Table]:
    if not proposals:
        return
    yield Note(tr("A proposal starts no zone for other analyses until it is accepted."), page=PROPOSED)
    columns = (
        _tops_column([each.name for each in proposals]),
        Column.titled(tr("Measured depth"), [each.depth for each in proposals], well.depth_unit),
        Column.titled(tr("Agreement"), [each.agreement for each in proposals]),
        Column.titled(tr("Sure"), np.array([each.sure for each in proposals])),
    )
    yield Table(columns, page=PROPOSED)


def _tops_column(names: list[str]) -> Column:
    """Files call it "Top", which is also the word for the upper depth of an interval."""
    return Column("Top", np.array(names, dtype=object), title=tr("Formation top"))
