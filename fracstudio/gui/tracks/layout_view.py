"""Tracks whose layout can be tried out, and then kept in the project as one edit."""

from dataclasses import replace

from fracstudio.gui.workbench import Workbench
from fracstudio.model.layout import Layout
from fracstudio.model.well import Well
from fracstudio.plots.tracks.layout import PREVIEW, settled
from fracstudio.plots.tracks.track import TrackSet
from fracstudio.plots.tracks.view import TrackView


class LayoutView(TrackView):
    tracks: TrackSet

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.bench = bench

    @property
    def well(self) -> Well:
        return self.bench.project.well(self.tracks.well.id)

    @property
    def layout_shown(self) -> Layout:
        return tuple(self.tracks.tracks)

    def preview(self, layout: Layout | None) -> None:
        """Show a layout that is not in the project; None shows the project's again."""
        self.show_well(self.bench.project, self.well, layout)

    def commit(self, text: str, layout: Layout, seen: Well | None = None) -> None:
        """`seen` is the well as it was when the edit began, if that was earlier: what has come since stays shown."""
        layout = tuple(track for track in layout if track.key != PREVIEW)
        kept = settled(self.bench.project, seen or self.well, layout).layout
        self.bench.document.edit(text, replace(self.well, layout=kept))
