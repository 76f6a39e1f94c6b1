"""The pay summary of a well by zone, and what its calls come to in words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from fracstudio.analyses.pay.calls import MEASURES, Calls
from fracstudio.analyses.pay.layers import blanks
from fracstudio.analyses.pay.picking import adds_up
from fracstudio.analyses.petrophysics import summation
from fracstudio.analyses.petrophysics.curves import computed_curves
from fracstudio.analyses.petrophysics.pages import ASSUMED, DOUBTFUL_RW
from fracstudio.analyses.petrophysics.settings import KEY as QUICK_LOOK
from fracstudio.analyses.petrophysics.summation import SUMMARY
from fracstudio.lengths import Length
from fracstudio.messages import joined, listed, tr, trn
from fracstudio.model.given_names import name_title
from fracstudio.model.logs import usual_step
from fracstudio.model.results import Note
from fracstudio.model.table import Column, Page, Table
from fracstudio.model.well import Well

LAYERS = Page("layers", tr("Layers"))
MOST_REASONS = 4
FIRST_COLUMNS = ("zone", "gross", "pay", "ratio", "porosity", "sw", "hydrocarbon", "unclassified", "top", "base")
"""Users' scripts rely on the names and the order of these in pay_summary.csv."""


def tables(calls: Calls) -> Iterator[Note | Table]:
    layers = _layer_list(calls)
    if adds_up(calls.layers.intervals):
        if calls.layers.count or len(calls.layers.well.depth) > 1:
            yield from summation.notes(calls.hole)
            yield _summary(calls)
        if calls.is_pay.any():
            listed_columns = map(layers.get, ("top", "base", "net", "porosity", "sw", "score", "class", "reason"))
            pay = Table(tuple(replace(each, name=each.name.capitalize()) for each in listed_columns if each))
            yield replace(pay.take(calls.is_pay), title=tr("Pay layers"), page=SUMMARY, key="pay layers")
    yield layers


def finding(calls: Calls) -> Note:
    layers, well = calls.layers, calls.layers.well
    if not layers.count and calls.is_logged and np.isnan(calls.slices.pay).all():
        return Note(tr("The logs cannot tell whether the well has pay."))
    if not layers.count:
        return Note(tr("No layer passes the cut-offs, so there is no pay."))
    pay = calls.is_pay.sum()
    if adds_up(layers.intervals):
        text = trn(
            "{pay} of {count} layer is pay, {net:.1f} net.",
            "{pay} of {count} layers are pay, {net:.1f} net.",
            layers.count,
            pay=pay,
            net=Length(float(calls.net.sum()), well.depth_unit),
        )
        return Note(joined([text, summation.vertically(calls.hole, calls.slices)]))
    found = trn("{pay} of {count} layer is pay.", "{pay} of {count} layers are pay.", layers.count, pay=pay)
    if layers.has_depths:
        why = tr("They overlap, as those of several wells do, so there is no thickness summary.")
    else:
        why = tr("They have no depths, so there is no thickness summary.")
    return Note(joined([found, why]))


def cautions(calls: Calls) -> Iterator[Note]:
    layers, well = calls.layers, calls.layers.well
    if not layers.count:
        return
    if reasons := Counter(calls.reason[calls.is_unclassified]):
        text = trn(
            "{count:,} layer left unclassified: {reasons}.",
            "{count:,} layers left unclassified: {reasons}.",
            reasons.total(),
            reasons=joined((_with_count(*each) for each in reasons.most_common(MOST_REASONS)), "; "),
        )
        yield Note(text, warning=True)
    zeros = {column.name: blanks(column).sum() for column in layers.intervals.table.columns}
    if any(zeros.values()):
        columns = listed(_with_count(name, count) for name, count in zeros.items() if count)
        yield Note(tr("Zeros in {table} count as missing: {columns}.", table=layers.intervals.name, columns=columns))
    if rejected := (calls.tested_pay & calls.cut).sum():
        text = tr(
            "The cut-offs reject {count} of the layers that tested as pay: they may be too strict.", count=rejected
        )
        yield Note(text, warning=True)
    if well.imported_curves and np.isnan(calls.vsh).all():
        yield Note(tr("There is no gamma ray or SP log, so the shale cut-off could not be applied."), warning=True)
    inherited = quick_look_cautions(well)
    if ASSUMED in inherited and any(map(layers.is_from_quick_look, MEASURES)):
        # Word for word, so that the report's first page gives each only once.
        yield Note(inherited[ASSUMED], warning=True)
        if DOUBTFUL_RW in inherited and calls.uses_sw and layers.is_from_quick_look("sw"):
            yield Note(inherited[DOUBTFUL_RW], warning=True)


def against_quick_look(calls: Calls) -> Iterator[Note]:
    """What is unknown, and the quick look's net pay where this result's is another."""
    well = calls.layers.well
    if not (calls.is_logged and adds_up(calls.layers.intervals)):
        return
    hole, ours = calls.hole, calls.slices.pay
    if unknown := float(hole.along[np.isnan(ours)].sum()):
        yield Note(tr("Pay is unknown over {thickness:.1f}.", thickness=Length(unknown, well.depth_unit)))
    if flag := computed_curves(well).get("net_pay"):
        theirs = hole.sliced(flag.at(well.depth).values) == 1
        if hole.along[theirs != (ours == 1)].sum() > usual_step(well.depth):
            pay, shared = (
                Length(float(hole.along[each].sum()), well.depth_unit) for each in (theirs, theirs & (ours == 1))
            )
            yield Note(
                tr(
                    "The quick look has {pay:.1f} of net pay, of which {shared:.1f} is pay here too.",
                    pay=pay,
                    shared=shared,
                )
            )


def quick_look_cautions(well: Well) -> dict[str, str]:
    """By key, those that hold for pay too."""
    result = well.result(QUICK_LOOK)
    notes = result.all(Note) if result else ()
    return {note.key: note.text for note in notes if note.key in (ASSUMED, DOUBTFUL_RW)}


def _with_count(name: str, count: int) -> str:
    return tr("{name} ({count})", name=name, count=count)


def _layer_list(calls: Calls) -> Table:
    intervals, unit = calls.layers.intervals, calls.layers.well.depth_unit
    places = [Column("top", calls.top, unit, title=tr("Top")), Column("base", calls.base, unit, title=tr("Base"))]
    if not intervals.has_depths:
        places = [Column("row", calls.top, title=tr("Row"))]
    return Table((*places, *calls.table.columns), title=intervals.title or name_title(intervals.name), page=LAYERS)


def _summary(calls: Calls) -> Table:
    hole, unit = calls.hole, calls.layers.well.depth_unit
    columns = summation.columns(hole, calls.slices, hole.sums(calls.slices))
    in_unclassified = np.append(calls.is_unclassified, False)[calls.layers.intervals.rows_at(hole.middles)]
    columns["pay"] = Column.titled(tr("Net"), columns["pay"].values, unit)
    columns["hydrocarbon"] = Column.titled(tr("Oil column"), columns["hydrocarbon"].values, unit)
    columns["unclassified"] = Column.titled(tr("Unclassified"), hole.total(hole.along * in_unclassified).round(6), unit)
    first = [columns.pop(key) for key in FIRST_COLUMNS]
    return Table((*first, *columns.values()), title=SUMMARY.title, page=SUMMARY, gathered=True, has_total=True)
