"""Correcting what was understood on import: a name, a family or a unit. Values never change."""

from dataclasses import replace
from typing import Any, TypeVar

from fracstudio.analyses.mending import recipe
from fracstudio.analyses.petrophysics.parameters import DEPTHS
from fracstudio.analyses.petrophysics.settings import KEY as QUICK_LOOK
from fracstudio.analyses.registry import analyses
from fracstudio.errors import InputError
from fracstudio.formats.interpret.curve_units import confirmed
from fracstudio.formats.interpret.joining import fits_unscaled, relabelled
from fracstudio.kinds.items import converted
from fracstudio.messages import tr
from fracstudio.model import units
from fracstudio.model.families import remember_family
from fracstudio.model.project import Project
from fracstudio.model.subject import Subject
from fracstudio.model.table import Column
from fracstudio.model.well import Well

C = TypeVar("C", bound=Column)


def renamed(project: Project, subject: Subject, name: str) -> Subject:
    """A well keeps its old name as an alias, so that later files still find it."""
    name = name.strip()
    if not name:
        raise InputError(tr("A name cannot be empty."))
    if any(
        other.name == name and type(other) is type(subject) and other.id != subject.id for other in project.subjects
    ):
        raise InputError(tr("The project already has {name}. Choose another name.", name=name))
    if isinstance(subject, Well):
        return replace(subject, name=name, aliases=(*subject.aliases, subject.name))
    return replace(subject, name=name)


def with_family(column: C, key: str) -> C:
    """The mnemonic is given this family in later imports too."""
    remember_family(column.name, key)
    return replace(column, family=key)


def with_unit(column: C, unit: str) -> C:
    return confirmed(replace(column, unit=unit, unit_assumed=False))


def with_depth_unit(well: Well, unit: str) -> Well:
    """The well's depths keep their numbers, but for those from files in another unit, which stay in place.

    What has no file, such as answers, drawn layers and computed curves, goes with the logs.
    """
    kept, scaled = relabelled(well, unit), converted(well, unit)
    stays = {each.source: each.has_own_unit or each.depth_unit != well.depth_unit for each in well.origins}
    logs_stay = any(stays.get(curve.source) for curve in well.imported_curves[:1])

    def chosen(field: str, otherwise: bool) -> tuple[Any, ...]:
        pairs = zip(getattr(kept, field), getattr(scaled, field), strict=True)
        return tuple(second if stays.get(getattr(first, "source", ""), otherwise) else first for first, second in pairs)

    # A mended curve goes with its import, which need not be from the first file.
    sources = {curve.id: curve.source for curve in well.curves}
    staying = {curve.id for curve in well.curves if stays.get(sources.get(curve.original_id, ""), logs_stay)}
    pairs = zip(kept.curves, scaled.curves, strict=True)
    curves = tuple(second if first.id in staying else first for first, second in pairs)
    origins = tuple(
        replace(each, has_own_unit=True)
        if stays[each.source]
        else replace(each, depth_unit=unit, depth_unit_assumed=False)
        for each in well.origins
    )
    new = replace(
        kept.noting("depth unit"),
        curves=curves,
        samples=chosen("samples", logs_stay),
        intervals=chosen("intervals", logs_stay),
        answers=scaled.answers if logs_stay else kept.answers,
        extras=chosen("extras", logs_stay),
        origins=origins,
        notes=(*well.notes, tr("The unit of depth was corrected to {unit}.", unit=unit)),
    )
    size, has_other_units = units.convert(1.0, well.depth_unit, unit), any(stays.values())
    for curve in curves:
        if curve.mends and curve.id in staying:
            new = recipe.with_steps_scaled(new, curve, size)
    if logs_stay:
        new = _with_settings_scaled(new, size)
    # Projects of format 1 do not record the file of their tops and path, which go the way that fits the rest.
    unknown_tops = tuple(top for top in kept.tops if top.source not in stays)
    tops_stay = has_other_units and not fits_unscaled(new, Well("", tops=unknown_tops), size)
    path_stays = has_other_units and not fits_unscaled(new, Well("", depth_unit=unit, path=kept.path), size)
    if well.path and stays.get(well.path.source, path_stays):
        new = replace(new, path=scaled.path)
    return replace(new, tops=tuple(sorted(chosen("tops", tops_stay), key=lambda top: top.depth)))


def _with_settings_scaled(well: Well, size: float) -> Well:
    """Depths that the user has typed for an analysis, such as the interval to label, stay on the same rock."""
    typed = {key: each.settings_type for key, each in analyses().items() if key in well.settings}
    scaled = {key: kind.depths_times(well.settings[key], size) for key, kind in typed.items()}
    well = replace(well, settings={**well.settings, **scaled})
    # The quick look's water zone is among its parameters, which are also kept by zone.
    for zone in ("", *well.zone_settings.get(QUICK_LOOK, {})):
        chosen = well.own_settings(QUICK_LOOK, zone)
        water = {name: chosen[name] * size for name in DEPTHS if chosen.get(name) is not None}
        well = well.with_choices(QUICK_LOOK, water, zone)
    return well
