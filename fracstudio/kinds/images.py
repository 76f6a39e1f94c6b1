"""Image logs and core photographs."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from fracstudio.kinds.handler import DepthMap, Description, Handler, depths_fact, stated, table_of
from fracstudio.kinds.marks import Mark, Photographs, Placing, Rank, Unrolled
from fracstudio.lengths import Length
from fracstudio.messages import tr, trn
from fracstudio.model.images import CorePhotos, ImageLog
from fracstudio.model.logs import Samples
from fracstudio.model.project import Project
from fracstudio.model.table import Column, Table
from fracstudio.model.well import Well

REFERENCES = {"north": tr("North"), "high side": tr("High side")}
CONTRASTS = {"static": tr("static"), "dynamic": tr("dynamic")}
RUN_REACH = 10.0
"""Metres beyond a run's first and last sample within which core is still taken to be of that run."""


def image_logs(well: Well) -> list[ImageLog]:
    """The one with the most sectors first. One that came with a dynamic contrast has lost the static one, and follows."""
    images = [each for each in well.extras if isinstance(each, ImageLog)]
    return sorted(images, key=lambda image: (-image.raster.columns, "dyn" in image.name.casefold()))


def core_photos(well: Well) -> list[CorePhotos]:
    return [each for each in well.extras if isinstance(each, CorePhotos)]


def on_log_depth(photos: CorePhotos, well: Well) -> np.ndarray:
    """(n, 2): each column's top and base, moved as far as depth matching has moved the samples of its core run.

    A column is of the run of the sample that lay nearest to it on the driller's depths.
    """
    tables = _matched(well)
    if not tables:
        return photos.spans
    original = np.concatenate([samples.original_depth for samples in tables])
    shifts = np.concatenate([samples.depth for samples in tables]) - original
    away = np.abs(photos.spans.mean(axis=1)[:, None] - original)
    is_near = away.min(axis=1) <= well.from_metres(RUN_REACH)
    return photos.spans + np.where(is_near, shifts[away.argmin(axis=1)], 0)[:, None]


def _matched(well: Well) -> tuple[Samples, ...]:
    return tuple(samples for samples in well.samples if not np.array_equal(samples.depth, samples.original_depth))


def _leads(image: ImageLog, well: Well) -> bool:
    """Whether no better image shows the middle of its depths."""
    middle = (image.top + image.base) / 2
    return next((each for each in image_logs(well) if each.top <= middle <= each.base), image) is image


class ImageLogHandler(Handler[ImageLog]):
    record, key, title, icon = ImageLog, "image", tr("Image log"), "texture-box"

    def draw(self, data: ImageLog, well: Well, project: Project) -> Iterator[Mark]:
        for contrast in ("static", "dynamic"):
            yield Unrolled(
                key=(self.key, contrast, data.name),
                title=tr("{name}, {contrast}", name=data.name, contrast=CONTRASTS[contrast]),
                source=data,
                image=data,
                contrast=contrast,
                placing=Placing(Rank.IMAGES, 1.5, contrast, unasked=_leads(data, well)),
            )

    def table(self, data: ImageLog, well: Well) -> Table:
        columns = [Column("sectors", np.array([float(data.raster.columns)]))]
        columns += [Column("reference", np.array([data.reference], object))]
        return table_of(well, {"top": np.array([data.top]), "base": np.array([data.base])}, columns)

    def describe(self, data: ImageLog, well: Well) -> Description:
        reference = REFERENCES[data.reference]
        facts = stated(
            (tr("From"), data.source),
            depths_fact(np.array([data.top, data.base]), well),
            (tr("Step"), tr("{step:.4g}", step=Length(data.step, well.depth_unit))),
            (tr("Unit"), data.unit),
            (tr("Unrolled from"), tr("{value} (assumed)", value=reference) if data.reference_assumed else reference),
        )
        return Description(data.name, trn("{count:,} sector", "{count:,} sectors", data.raster.columns), facts)

    def moved(self, data: ImageLog, to: DepthMap) -> ImageLog:
        return replace(data, top=to.one(data.top), base=to.one(data.base))


class CorePhotosHandler(Handler[CorePhotos]):
    record, key, title, icon = CorePhotos, "photos", tr("Core photographs"), "image-outline"

    def draw(self, data: CorePhotos, well: Well, project: Project) -> Iterator[Mark]:
        yield Photographs(
            key=(self.key, "", data.name),
            title=data.name,
            source=(data, *well.samples),
            photos=data,
            spans=lambda: on_log_depth(data, well),
            placing=Placing(Rank.PHOTOGRAPHS, 1.0, "core"),
        )

    def table(self, data: CorePhotos, well: Well) -> Table:
        spans = on_log_depth(data, well)
        depths = {"top": spans[:, 0], "base": spans[:, 1]}
        if not np.array_equal(spans, data.spans):
            depths["original_top"] = data.spans[:, 0]
        return table_of(well, depths, [Column("file", np.array([each.source for each in data.columns], object))])

    def describe(self, data: CorePhotos, well: Well) -> Description:
        length = Length(float(np.diff(data.spans).sum()), well.depth_unit)
        facts = depths_fact(on_log_depth(data, well).ravel(), well), (tr("Length"), tr("{length:.2f}", length=length))
        return Description(data.name, trn("{count:,} column", "{count:,} columns", len(data.columns)), facts)

    def moved(self, data: CorePhotos, to: DepthMap) -> CorePhotos:
        if not to.is_conversion:  # they keep the driller's depths, and follow their samples
            return data
        columns = (replace(each, top=to.one(each.top), base=to.one(each.base)) for each in data.columns)
        return replace(data, columns=tuple(columns))
