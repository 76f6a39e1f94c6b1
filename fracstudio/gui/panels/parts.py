"""The parts of a well or catalog as the project tree lists them, and removing what is selected there."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from fracstudio.analyses.hand_work import hand_work
from fracstudio.gui import dialogs
from fracstudio.gui.selection import Part
from fracstudio.gui.workbench import Workbench
from fracstudio.kinds.items import Item, find_item, items, without
from fracstudio.kinds.planes import counted
from fracstudio.messages import joined, listed, shortened, tr, trn
from fracstudio.model.catalog import Catalog
from fracstudio.model.logs import Curve
from fracstudio.model.project import Project
from fracstudio.model.subject import Subject
from fracstudio.model.well import Well

MOST_NAMED = 6


class Row(NamedTuple):
    part: Part
    title: str
    icon: str
    line: str = ""
    """A unit or a count."""
    is_curve: bool = False


class Picked(NamedTuple):
    """A whole well or catalog, a part of one, or a model, which has no subject."""

    subject_id: str
    part: Part | None
    title: str


def rows_of(subject: Subject) -> Iterator[Row]:
    if isinstance(subject, Well):
        for item in items(subject):
            kind, result_key, name = item.key
            about, is_curve = item.describe(subject), isinstance(item.data, Curve)
            icon = "function-variant" if is_curve and result_key else item.handler.icon
            yield Row(Part(kind, name, result_key), about.title, icon, about.line, is_curve)
    if isinstance(subject, Catalog) and subject.stages:
        yield Row(Part("stages"), tr("Stages"), "timeline-clock-outline", f"{len(subject.stages):,}")
    if isinstance(subject, Catalog) and subject.pumping:
        rows = sum(record.size for record in subject.pumping)
        yield Row(Part("pumping"), tr("Pump curves"), "gauge", trn("{count:,} row", "{count:,} rows", rows))
    if isinstance(subject, Catalog) and subject.planes:
        yield Row(Part("planes"), tr("Planes"), "rhombus-outline", counted(subject.planes))
    if isinstance(subject, Catalog) and subject.mechanisms:
        yield Row(Part("mechanisms"), tr("Mechanisms"), "circle-slice-4", f"{subject.mechanisms.count:,}")
    for result in (each for each in subject.results if not each.minor):  # A minor one is its curve.
        yield Row(Part("results", result.key, result.key), result.title, "check-decagram-outline")


def item_of(subject: Subject, part: Part) -> Item | None:
    return find_item(subject, (part.kind, part.result, part.name)) if isinstance(subject, Well) else None


def remove(bench: Workbench, picked: Sequence[Picked]) -> None:
    """Remove as one edit, once the user has agreed to lose any hand work."""
    whole = {each.subject_id for each in picked if each.part is None}
    if not (picked := [each for each in picked if each.part is None or each.subject_id not in whole]):
        return
    names = listed((each.title for each in picked), most=3)
    if (losses := _losses(bench.project, picked)) and not dialogs.confirm(
        bench, _question(names, losses), tr("Remove")
    ):
        return
    project = bench.project  # A job may have ended while the question stood.
    project = replace(
        project,
        wells=tuple(well for well in project.wells if well.id not in whole),
        catalogs=tuple(catalog for catalog in project.catalogs if catalog.id not in whole),
    )
    for subject_id, part, _ in picked:
        if part:
            project = _without_part(project, subject_id, part)
    bench.document.edit(tr("Remove {names}", names=names), project)
    bench.status(tr("Removed {names}. Undo brings it back.", names=names))


def _losses(project: Project, picked: Sequence[Picked]) -> list[str]:
    """It stops at the first few, since each well that it looks at may have to be read from the file."""
    losses: list[str] = []
    for subject_id, part, _ in picked:
        subject = project.find(subject_id)
        if subject and (work := hand_work(_holding_only(subject, part) if part else subject)):
            losses.append(tr("{name}: {work}", name=shortened(subject.name), work=listed(work)))
        if len(losses) > MOST_NAMED:
            return [*losses[:MOST_NAMED], tr("There is more in the others.")]
    return losses


def _holding_only(subject: Subject, part: Part) -> Subject:
    if part.kind in ("planes", "stages") and isinstance(subject, Catalog):
        alone = replace(subject, stages=()) if part.kind == "planes" else replace(subject, planes=())
        return replace(alone, settings={}, zone_settings={}, extras=(), corrected=())
    item = item_of(subject, part)
    held: dict[str, Any] = {item.field: item.records} if item and item.field not in ("", "path") else {}
    if "tops" in held and "deleted tops" in subject.corrected:
        held["corrected"] = ("deleted tops",)
    return Well(subject.name, **held)


def _question(names: str, losses: Sequence[str]) -> str:
    return tr(
        "Remove {names}? This work was done by hand, and goes too:\n\n{work}", names=names, work=joined(losses, "\n")
    )


def _without_part(project: Project, subject_id: str, part: Part) -> Project:
    """What a result gave goes with the whole result."""
    if part.kind == "models":
        return replace(project, models=tuple(model for model in project.models if model.name != part.name))
    subject = project.find(subject_id)
    if subject and part.result:
        return project.with_subject(subject.without_result(part.result))
    if isinstance(subject, Catalog) and part.kind == "mechanisms":
        return project.with_subject(replace(subject, mechanisms=None))
    if isinstance(subject, Catalog):
        emptied: dict[str, Any] = {part.kind: ()}  # A catalog's parts are named after its fields.
        return project.with_subject(replace(subject, **emptied))
    if isinstance(subject, Well) and (item := item_of(subject, part)):
        return project.with_subject(without(subject, item))
    return project
