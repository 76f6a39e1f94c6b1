"""Which tracks are put away where the view is too narrow for all. The layout itself keeps them."""

from __future__ import annotations

from collections.abc import Sequence

from fracstudio.kinds.marks import Mark, Rank
from fracstudio.messages import tr
from fracstudio.model.layout import EntryKey, Layout
from fracstudio.model.picks import ANALYSIS_KEY as FRACTURES
from fracstudio.model.well import Well
from fracstudio.plots.tracks.layout import PREVIEW
from fracstudio.plots.tracks.track import DEPTH_WIDTH, TrackSet

ROOMY = 68
"""Pixels for a width of 1, below which a track's header is cut short."""
IMAGES, PHOTOGRAPHS, MODELLED = "rank:images", "rank:photographs", "rank:modelled"
_TITLES = {
    IMAGES: tr("Image logs and picks"),
    PHOTOGRAPHS: tr("Core photographs"),
    MODELLED: tr("Fit of the minerals"),
}
_BY_RANK = {Rank.IMAGES: IMAGES, Rank.PICKS: IMAGES, Rank.PHOTOGRAPHS: PHOTOGRAPHS, Rank.MODELLED: MODELLED}
_BY_KIND = {"image": IMAGES, "picks": IMAGES, "photos": PHOTOGRAPHS}


class Folding:
    """Tracks go and come in groups: those of one result, or of one kind of picture. The logs always stay.

    The group that was last made or selected is shown, and after it the newest others that there is room for.
    """

    def __init__(self) -> None:
        self.chosen: dict[str, bool] = {}
        """By group: whether the user wants it shown, whatever the room."""
        self._recent: list[str] = []
        self._placed: set[EntryKey] = set()

    def bring_forward(self, result_key: str, kind: str = "") -> None:
        """The tracks of a result, or else those of a kind of data."""
        if group := result_key or _BY_KIND.get(kind):
            beside = [IMAGES] if group == FRACTURES else []  # the picks that it has counted
            self._recent = list(dict.fromkeys([group, *beside, *self._recent]))
            if self.chosen.get(group) is False:
                del self.chosen[group]

    def keep_edited(self, before: Layout, after: Layout) -> None:
        """What the user has just put on a track must not vanish from under the pointer."""
        known = {track.entries for track in before}
        self._placed |= {entry.key for track in after if track.entries not in known for entry in track.entries}

    def groups(self, tracks: TrackSet) -> dict[str, list[int]]:
        """The places of each group's tracks, with the first claim to room first."""
        made = {r.key: r.recipe.run.made for r in reversed(tracks.well.results) if r.recipe and not r.minor}
        newest = sorted(made, key=made.__getitem__, reverse=True)
        found: dict[str, list[int]] = {group: [] for group in (*self._recent, *newest, *_TITLES)}
        for place, (track, picture) in enumerate(zip(tracks.tracks, tracks.pictures, strict=True)):
            is_placed = any(entry.key in self._placed for entry in track.entries)
            if track.key != PREVIEW and not is_placed and (group := _group_of(picture.marks, newest)):
                found[group].append(place)
        return {group: places for group, places in found.items() if places}

    def folded(self, tracks: TrackSet, width: float) -> frozenset[int]:
        """The places of the tracks that are put away in a view of this width."""
        groups = self.groups(tracks)
        pairs = zip(tracks.tracks, tracks.pictures, strict=True)
        needs = [DEPTH_WIDTH if picture.is_depth else track.width * ROOMY for track, picture in pairs]
        first = next(iter(groups), "")
        shown = {group for group in groups if self.chosen.get(group, group == first and first != MODELLED)}
        room = width - sum(needs) + sum(needs[place] for group in groups.keys() - shown for place in groups[group])
        for group, places in groups.items():
            needed = sum(needs[place] for place in places)
            if group == MODELLED and (groups.keys() & {IMAGES, PHOTOGRAPHS}) - shown - self.chosen.keys():
                continue  # A check of the model takes no room while imported pictures lack it.
            if group not in shown and group not in self.chosen and needed <= room:
                shown.add(group)
                room -= needed
        return frozenset(place for group in groups.keys() - shown for place in groups[group])


def group_title(well: Well, group: str) -> str:
    result = well.result(group)
    return result.title if result else _TITLES[group]


def _group_of(marks: Sequence[Mark], results: Sequence[str]) -> str:
    """Empty for a track that stays: one of zones, or with a measured log on it."""
    ranks = {mark.placing.rank for mark in marks if mark.placing}
    makers = {mark.result for mark in marks}
    by_rank = next((group for rank, group in _BY_RANK.items() if rank in ranks), "")
    is_logged = any(mark.key[0] == "curve" and mark.result not in results for mark in marks)
    if Rank.ZONES in ranks or (is_logged and Rank.PREDICTED not in ranks):
        return ""
    return by_rank or next((key for key in results if key in makers), "")
