"""Any number of notes in the banner: the first few, and a button for all."""

from collections.abc import Sequence
from functools import partial

from fracstudio.gui.table_view import show_in_dialog
from fracstudio.gui.workbench import Workbench
from fracstudio.messages import joined, tr, trn
from fracstudio.model.table import Column, Table

MOST_IN_BANNER = 3


def tell_of(bench: Workbench, notes: Sequence[str], outcome: str = "", warning: bool = True) -> None:
    """The `outcome` is said before the notes. With neither, the banner stays as it is."""
    if not (notes or outcome):
        return
    more = len(notes) - MOST_IN_BANNER
    rest = trn("And {count:,} more note.", "And {count:,} more notes.", more) if more > 0 else ""
    show_all = tr("Show all"), partial(_show_all, bench, notes)
    bench.notify(joined([outcome, *notes[:MOST_IN_BANNER], rest]), warning, show_all if rest else None)


def _show_all(bench: Workbench, notes: Sequence[str]) -> None:
    show_in_dialog(bench, Table((Column.titled(tr("Remarks"), notes),), title=tr("Remarks")))
