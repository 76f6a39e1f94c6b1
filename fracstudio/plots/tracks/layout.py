"""Which tracks a well has: the usual ones for its curve families, or the user's with whatever is new."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace

from fracstudio.kinds.images import image_logs
from fracstudio.kinds.marks import Band, Mark, Points, Rank, Scaled
from fracstudio.model import units
from fracstudio.model.layout import Entry, EntryKey, Layout, Track
from fracstudio.model.logs import Curve
from fracstudio.model.project import Project
from fracstudio.model.well import Well
from fracstudio.plots.tracks.contents import ANSWERS, DEPTH, ZONES, contents
from fracstudio.plots.tracks.scales import usual, usual_styles

Contents = Mapping[EntryKey, Mark]

MOST_ON_A_TRACK = 4
MOST_OTHERS = 6
"""Of curves that have no usual track, so many are shown unasked."""
DEPTH_TRACK = Track("", (DEPTH,), 0.4)
FEW_LOGS = 3
"""A well with fewer usual logs than this also shows its other curves."""
FEW_JOINED = 3
"""A later file with no more curves than this was imported to see them. A tool's whole output was not."""
PREVIEW = "preview"
"""The key of a track that shows an edit before it is made. No layout keeps it."""
_OTHER = "other"


def usual_layout(project: Project, well: Well, only: Collection[str] | None = None) -> Layout:
    """The tracks that a well opens with; with `only`, of its imported curves just those named."""
    return _placed((), _usual_tracks(contents(project, well), well, only))


def well_layout(project: Project, well: Well) -> Layout:
    """The user's layout, if there is one, with every result and curve that has come since."""
    edited = _with_mended(well, well.layout or ())
    known = {entry.key for track in edited for entry in track.entries}
    usual_tracks = _usual_tracks(contents(project, well), well, None)
    return _placed(edited, [track for track in usual_tracks if track.entries[0].key not in known])


def settled(project: Project, well: Well, layout: Layout) -> Well:
    """The well with this layout as its own. What the layout leaves out stays out."""
    shown = tuple(track for track in layout if not track.hidden)
    placed = {entry.key for track in shown for entry in track.entries}
    placed |= {("curve", "", curve.id) for curve in well.curves if well.in_use(curve) is not curve}  # It may come back.
    left_out = tuple(mark.entry for key, mark in contents(project, well).items() if key not in placed)
    return replace(well, layout=(*shown, Track(entries=left_out, hidden=True)))


def _with_mended(well: Well, layout: Layout) -> Layout:
    """A curve that has been mended since the layout was made gives its place to the mended one."""
    placed = {entry.key for track in layout for entry in track.entries}
    used = {("curve", "", curve.id): well.in_use(curve).id for curve in well.curves}
    new = {key: id for key, id in used.items() if key in placed and ("curve", "", id) not in placed}
    if not new:
        return layout
    return tuple(
        replace(track, entries=tuple(replace(e, name=new[e.key]) if e.key in new else e for e in track.entries))
        for track in layout
    )


def own_track(mark: Mark) -> Track:
    """A track for one thing alone."""
    if mark.placing:
        return Track("", (mark.entry,), mark.placing.width, key=mark.placing.track)
    assert isinstance(mark, Scaled)
    like = usual(mark.column)
    return Track("" if like.track else mark.column.name, (mark.entry,), like.width, key=like.track)


def _placed(layout: Layout, fresh: list[Track]) -> Layout:
    """Fresh entries join a track of their key that has room, if they have a scale, or else get their own."""
    tracks = [track for track in layout if not track.hidden]
    shared = {_OTHER, *(like.track for like in usual_styles().values())} - {""}
    for track in fresh:
        room = MOST_ON_A_TRACK - len(track.entries)
        if track.entries[0].key == ANSWERS.key:
            hosts = [n for n, each in enumerate(tracks) if any(entry.kind == "classes" for entry in each.entries)]
        else:
            alike = (
                n for n, each in enumerate(tracks) if each.key == track.key and each.key.partition(" ")[0] in shared
            )
            hosts = [n for n in alike if len(tracks[n].entries) <= room]
        if hosts:
            tracks[hosts[0]] = replace(tracks[hosts[0]], entries=(*tracks[hosts[0]].entries, *track.entries))
        else:
            tracks.insert(0 if track.entries[0].key == ZONES.key else len(tracks), track)
    return tuple(tracks)


def _usual_tracks(available: Contents, well: Well, only: Collection[str] | None) -> list[Track]:
    """From left to right, a track for each thing, or for a prediction and its samples; `_placed` gathers them."""
    keys = (("curve", "", curve.id) for curve in _usual_curves(well, only))
    curves = [available[key] for key in keys if key in available]
    others = [mark for mark in available.values() if mark.placing and (mark.placing.unasked or mark in curves)]
    others.sort(key=_rank)
    own = [_with_measured(mark, available, well) if isinstance(mark, Band) else own_track(mark) for mark in others]
    samples = [mark for mark in available.values() if isinstance(mark, Points) and not mark.placing]
    logs = [mark for mark in curves if isinstance(mark, Scaled) and not mark.placing]
    logs += _usual_samples(samples)
    taken = {entry.key for track in own for entry in track.entries}
    rebuilt = {mark.column.measured for mark in others if isinstance(mark, Band) and mark.column.is_log}
    taken -= {mark.key for mark in logs if mark.column.name in rebuilt}  # a measured log keeps its own track too
    tracks = _log_tracks([mark for mark in logs if mark.key not in taken])
    if not tracks and not any(isinstance(mark, Band) for mark in others):
        tracks = [own_track(mark) for mark in samples[:MOST_OTHERS]]
    tracks.insert(sum((track.key, track.title) == (tracks[0].key, tracks[0].title) for track in tracks), DEPTH_TRACK)
    on_the_left = sum(_rank(mark) == Rank.ZONES for mark in others)
    return [*own[:on_the_left], *tracks, *own[on_the_left:]]


def _usual_samples(samples: list[Points]) -> list[Points]:
    """Of a table's core porosities or permeabilities, such as horizontal and vertical, the one most measured."""
    alike: dict[object, list[Points]] = {}
    for mark in samples:
        if usual(mark.column).track:
            is_plug = mark.family in ("core_porosity", "core_permeability")
            alike.setdefault((mark.source, mark.family) if is_plug else mark.key, []).append(mark)
    return [max(marks, key=lambda mark: mark.column.count) for marks in alike.values()]


def _rank(mark: Mark) -> Rank:
    return mark.placing.rank if mark.placing else Rank.OTHER


def _log_tracks(logs: list[Scaled]) -> list[Track]:
    """In the usual order of their families."""
    order, families = list(usual_styles()), {mark.family for mark in logs}
    if "sw" in families:
        logs = [mark for mark in logs if mark.family != "so"]  # it would only mirror the water saturation
    if "density" in families:
        logs = [mark for mark in logs if mark.family != "density_porosity"]  # it would lie on the density
    logs = sorted(logs, key=lambda mark: order.index(mark.family) if mark.family in order else len(order))
    tracks = []
    for mark in logs:
        like = (
            usual_styles()["micronormal"]
            if mark.family == "micro" and "micronormal" in families
            else usual(mark.column)
        )
        tracks.append(Track("", (mark.entry,), like.width, key=like.track or _other_key(mark)))
    return tracks


def _other_key(mark: Scaled) -> str:
    """Curves that have no usual track share one only with others of their unit."""
    return f"{_OTHER} {units.usual_spelling(mark.column.unit) or mark.column.unit}".strip()


def _usual_curves(well: Well, only: Collection[str] | None) -> list[Curve]:
    """The preferred curve of each family that has a usual track, labels, and what was computed or joined on its own."""
    computed = [curve for curve in well.curves if curve.is_computed and not curve.mends]
    if only is not None:
        named = [curve for curve in well.curves if curve.name in only and curve not in computed]
        return named + [well.in_use(curve) for curve in computed]
    sectors = {name for image in image_logs(well) for name in image.curves}
    curves = [curve for curve in well.imported_curves if curve.count and curve.name not in sectors]
    best = {well.preferred_curve(key) for key in {curve.family for curve in curves if usual(curve).track}}
    # Imports are chosen, and their mended versions are drawn in their place.
    best = {next((each for each in well.curves if curve and each.id == curve.mends), curve) for curve in best}
    few = len(best) < FEW_LOGS
    # An imported interpretation stays beside a computed one: flags may be cut on it, and the two are compared.
    for key in {curve.family for curve in best if curve and curve.is_computed}:
        best.add(max((curve for curve in curves if curve.family == key), key=lambda curve: curve.coverage.thickness))
    best |= {curve for curve in curves for first in best if first and _complements(curve, first)}
    counts: Counter[str] = Counter()
    in_file = Counter(curve.source for curve in curves)
    chosen = []
    for curve in curves:
        joined, role = curve.source != curves[0].source and in_file[curve.source] <= FEW_JOINED, curve.kind.role
        if curve in best or role == "label":
            chosen.append(curve)
        elif not curve.is_text and role != "coordinate" and (joined or (few and role != "drilling")):
            counts[curve.source] += 1
            if counts[curve.source] <= MOST_OTHERS:
                chosen.append(curve)
    shown = sorted(chosen + computed, key=lambda curve: not (curve.is_computed and curve.id in well.preferred.values()))
    return [well.in_use(curve) for curve in shown]


def _complements(curve: Curve, best: Curve) -> bool:
    """Whether a curve of the same family lies mostly above or below the best one, as another run's does."""
    if curve.family != best.family or curve is best or curve.is_text:
        return False
    own, first, last = curve.depth[curve.present], best.coverage.top, best.coverage.base
    return bool(((own < first) | (own > last)).mean() > 0.5)


def _with_measured(band: Band, available: Contents, well: Well) -> Track:
    """A predicted curve's track, with the samples or the curve that it was trained on."""
    name = band.column.measured
    measured = [mark.entry for mark in available.values() if isinstance(mark, Points) and mark.column.name == name]
    curve = well.find_curve(name)
    if not measured and curve and curve is not band.column:
        measured = [Entry("curve", curve.id)]
    entries = (*measured, band.entry) if band.column.is_log else (band.entry, *measured)  # a log keeps its colour
    return replace(own_track(band), entries=entries)
