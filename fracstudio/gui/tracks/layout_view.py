"""Tracks whose layout can be tried out, and then kept in the project as one edit."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import Signal

from fracstudio.gui.tracks.folding import Folding
from fracstudio.gui.workbench import Workbench
from fracstudio.model.layout import Layout
from fracstudio.model.well import Well
from fracstudio.plots.tracks.layout import PREVIEW, settled
from fracstudio.plots.tracks.track import TrackSet
from fracstudio.plots.tracks.view import TrackView


class LayoutView(TrackView):
    folded = Signal()
    """Which tracks there is room for has been worked out again."""

    tracks: TrackSet

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.bench = bench
        self.folding = Folding()

    @property
    def well(self) -> Well:
        return self.bench.project.well(self.tracks.well.id)

    @property
    def layout_shown(self) -> Layout:
        return tuple(self.tracks.tracks)

    def track_edges(self, tracks: TrackSet) -> np.ndarray:
        tracks.folded = self.folding.folded(tracks, self.viewport().width())
        self.folded.emit()
        return super().track_edges(tracks)

    def fold_again(self) -> None:
        """Follow a change to `folding`."""
        self._arrange()

    def preview(self, layout: Layout | None) -> None:
        """Show a layout that is not in the project; None shows the project's again."""
        self.show_well(self.bench.project, self.well, layout)

    def commit(self, text: str, layout: Layout, seen: Well | None = None) -> None:
        """`seen` is the well as it was when the edit began, if that was earlier: what has come since stays shown."""
        layout = tuple(track for track in layout if track.key != PREVIEW)
        self.folding.keep_edited(self.layout_shown, layout)
        kept = settled(self.bench.project, seen or self.well, layout).layout
        self.bench.document.edit(text, replace(self.well, layout=kept))
