"""The user's own work on a well or catalog, which neither a new import nor a new run would bring back."""

from __future__ import annotations

from collections.abc import Iterator

from fracstudio.kinds.images import core_photos
from fracstudio.messages import tr, trn
from fracstudio.model.catalog import Catalog
from fracstudio.model.picks import pick_tables
from fracstudio.model.record import array_digest
from fracstudio.model.subject import Subject
from fracstudio.model.well import Well

CORRECTIONS = {
    "deleted tops": tr("a choice of tops"),
    "survey": tr("an edited survey"),
    "frame": tr("entered coordinates or datum"),
    "depth unit": tr("a corrected depth unit"),
    "family or unit": tr("corrected families or units"),
    "curve names": tr("renamed curves"),
}


def hand_work(subject: Subject) -> list[str]:
    """Each kind of it in a few words; empty if there is none. It reads no array."""
    found = list(_on_well(subject)) if isinstance(subject, Well) else []
    if isinstance(subject, Catalog):
        found += _on_catalog(subject)
    found += [title for key, title in CORRECTIONS.items() if key in subject.corrected]
    if any(not getattr(record, "source", "") for record in subject.extras):
        found.append(tr("other data that no file gave"))
    if subject.settings or subject.zone_settings:
        found.append(tr("chosen settings"))
    return found


def _on_well(well: Well) -> Iterator[str]:
    if well.answers:
        yield trn("{count:,} lithology answer", "{count:,} lithology answers", len(well.answers))
    if count := sum(top.edited for top in well.tops):
        yield trn("{count:,} edited top", "{count:,} edited tops", count)
    # What was imported has its file as its source. Projects of format 1 did not record that of a top.
    if count := sum(not (top.edited or top.source) for top in well.tops):
        yield trn("{count:,} top that may have been edited", "{count:,} tops that may have been edited", count)
    if count := sum(each.count for each in well.intervals if not each.source):
        yield trn("{count:,} drawn or marked interval", "{count:,} drawn or marked intervals", count)
    if any(each.edited and each.source for each in well.intervals):
        yield tr("edited layers")
    moved = (array_digest(each.peek("depth")) != array_digest(each.peek("original_depth")) for each in well.samples)
    if any(moved) or any(photos.shift for photos in core_photos(well)):
        yield tr("matched core depths")
    if any(picks.edited for picks in pick_tables(well)):
        yield tr("picks that were made or edited by hand")
    if any(curve.id in well.preferred.values() for curve in well.imported_curves):  # A run may prefer its own.
        yield tr("preferred curves")
    if count := sum(result.minor for result in well.results):
        yield trn("{count:,} mended or calculated curve", "{count:,} mended or calculated curves", count)
    if well.layout is not None:
        yield tr("a track layout")


def _on_catalog(catalog: Catalog) -> Iterator[str]:
    """A plane that is shaped or named by hand is an accepted one."""
    if any(stage.edited for stage in catalog.stages):
        yield tr("edited stages")
    if any(record.offset for record in catalog.pumping):
        yield tr("a set pump clock")
    statuses = [plane.status for plane in catalog.planes]
    if count := statuses.count("accepted"):
        yield trn("{count:,} accepted plane", "{count:,} accepted planes", count)
    if count := statuses.count("rejected"):
        yield trn("{count:,} rejected plane", "{count:,} rejected planes", count)
