"""How good a lithology column is, and whether to go on: in words, a table and a chart."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from fracstudio.messages import joined, listed, tr, trn
from fracstudio.model.lithology import Answer, rock_title
from fracstudio.model.results import Chart, ClassLog, Series
from fracstudio.model.table import Column, Page, Table

RECENT = 10
"""The answers that "lately" means."""
WORTHWHILE = 0.01
"""Ten answers pay while they put right at least this share of the well."""
NEARLY_PERFECT = 0.995
"""A column that is likely this right needs no more answers to check it."""
THICKNESS_PAGE = Page("thickness", tr("Thickness"), main=True)
ANSWERS_PAGE = Page("answers", tr("Answers"))


def sources(answers: int, description: bool, other_wells: int) -> str:
    """What a column was made from."""
    parts = []
    if answers:
        parts.append(trn("{count:,} answer", "{count:,} answers", answers))
    if description:
        parts.append(tr("its description"))
    if other_wells:
        parts.append(trn("{count:,} other well", "{count:,} other wells", other_wells))
    return tr("Labelled from {sources}.", sources=listed(parts))


def likely_right(accuracy: float) -> str:
    return tr("About {share:.0%} of the column is likely right.", share=min(accuracy, 0.99)) if accuracy else ""


def stopping_advice(accuracy: float, gain: float, answers: Sequence[Answer]) -> str:
    """`gain` is the share of the well that ten more answers are likely to put right."""
    if not accuracy:
        return ""
    if gain >= WORTHWHILE:
        advice = tr("Ten more answers should add about {gain:.0%}.", gain=gain)
    elif sum(answer.asked and bool(answer.label) for answer in answers) < RECENT and accuracy < NEARLY_PERFECT:
        advice = tr("A few more answers would check that.")
    else:
        advice = tr("Ten more answers should add less than 1%: a good place to stop.")
    return joined([likely_right(accuracy), advice])


def lately(answers: Sequence[Answer]) -> tuple[np.ndarray, np.ndarray]:
    """After each question that had a guess: the percent of recent guesses that were right, and that it changed."""
    asked = [answer for answer in answers if answer.guess and answer.label]
    right = np.cumsum([0, *(answer.guess == answer.label for answer in asked)])
    stop = np.arange(1, len(asked) + 1)
    start = (stop - RECENT).clip(0)
    return 100 * (right[stop] - right[start]) / (stop - start), np.array([100 * answer.changed for answer in asked])


def progress_chart(answers: Sequence[Answer]) -> Iterator[Chart]:
    right, changed = lately(answers)
    if len(right) > 1:
        number = np.arange(1.0, len(right) + 1)
        series = (
            Series(tr("Guess right, last {recent}", recent=RECENT), "line", number, right),
            Series(tr("Changed"), "bars", number, changed),
        )
        yield Chart(tr("What each answer changed"), tr("Question"), "%", series, page=ANSWERS_PAGE)


def agreement(column: ClassLog, described_as: Mapping[str, np.ndarray]) -> str:
    """`described_as` holds, by class, whether the description gives it to each row."""
    labelled = column.codes >= 0
    if compared := sum(np.count_nonzero(rows & labelled) for rows in described_as.values()):
        shared = ((code, described_as[name]) for code, name in enumerate(column.classes) if name in described_as)
        same = sum(np.count_nonzero(rows & (column.codes == code)) for code, rows in shared)
        return tr("It matches {share:.0%} of the description.", share=same / compared)
    return ""


def thickness_table(column: ClassLog, thickness: np.ndarray, unit: str) -> Table:
    """`thickness` is each sample's."""
    assert column.confidence is not None

    def by_class(values: np.ndarray) -> np.ndarray:
        return np.bincount(column.codes + 1, values, len(column.classes) + 1)[1:]

    total, sure = by_class(thickness), by_class(thickness * column.confidence)
    order = np.argsort(-total, kind="stable")[: np.count_nonzero(total)]
    columns = (
        Column.titled(tr("Lithology"), [rock_title(column.classes[code]) for code in order]),
        Column.titled(tr("Thickness"), total[order].round(2), unit),
        Column.titled(tr("Share"), (100 * total[order] / total.sum()).round(1), "%"),
        Column.titled(tr("Confidence"), (100 * sure[order] / total[order]).round(), "%"),
    )
    return Table(columns, page=THICKNESS_PAGE)
