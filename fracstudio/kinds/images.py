"""Image logs and core photographs."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from fracstudio.kinds.handler import DepthMap, Description, Handler, depths_fact, source_fact, stated, table_of
from fracstudio.kinds.marks import Mark, Photographs, Placing, Rank, Unrolled
from fracstudio.lengths import Length
from fracstudio.messages import tr, trn
from fracstudio.model.given_names import name_title
from fracstudio.model.images import CorePhotos, ImageLog
from fracstudio.model.intervals import rows_at
from fracstudio.model.logs import Samples
from fracstudio.model.project import Project
from fracstudio.model.table import Column, Table
from fracstudio.model.well import Well

REFERENCES = {"north": tr("North"), "high side": tr("High side")}
CONTRASTS = {"static": tr("static"), "dynamic": tr("dynamic")}
KINDS = {"static": "image", "dynamic": "dynamic_image"}
"""By which a layout refers to each contrast."""
RUN_REACH = 10.0
"""Metres beyond a run's first and last sample within which core is still taken to be of that run."""


def image_logs(well: Well, leading: bool = False) -> list[ImageLog]:
    """The best first: most sectors, and then values that are not yet normalised, and so give both contrasts.

    If `leading`, only those whose middle no better one shows.
    """
    images = [each for each in well.extras if isinstance(each, ImageLog)]
    images.sort(key=lambda image: (-image.raster.columns, "dyn" in image.name.casefold()))
    return [
        image
        for place, image in enumerate(images)
        if not (leading and any(each.top <= (image.top + image.base) / 2 <= each.base for each in images[:place]))
    ]


def core_photos(well: Well) -> list[CorePhotos]:
    return [each for each in well.extras if isinstance(each, CorePhotos)]


def on_log_depth(photos: CorePhotos, well: Well) -> np.ndarray:
    """(n, 2): each column's top and base, moved as far as depth matching has moved the samples of its core run.

    A column is of the run of the sample that lay nearest to it on the driller's depths.
    """
    tables = [samples for samples in plugs_of(well) if not np.array_equal(samples.depth, samples.original_depth)]
    if not tables:
        return photos.spans + photos.shift
    original = np.concatenate([samples.original_depth for samples in tables])
    shifts = np.concatenate([samples.depth for samples in tables]) - original
    away = np.abs(photos.spans.mean(axis=1)[:, None] - original)
    is_near = away.min(axis=1) <= well.from_metres(RUN_REACH)
    return photos.spans + photos.shift + np.where(is_near, shifts[away.argmin(axis=1)], 0)[:, None]


def plugs_of(well: Well) -> tuple[Samples, ...]:
    """The tables of samples, but for picks on an image log, which are not of core."""
    return tuple(samples for samples in well.samples if type(samples) is Samples)


def has_core(well: Well, depth: np.ndarray) -> np.ndarray:
    """Whether a photograph shows each depth."""
    spans = np.concatenate([np.empty((0, 2)), *(on_log_depth(photos, well) for photos in core_photos(well))])
    return columns_at(spans, depth) >= 0


def columns_at(spans: np.ndarray, depth: np.ndarray) -> np.ndarray:
    """For depths in any order, the row of `spans` that holds each; -1 for none."""
    order = np.argsort(depth)
    return rows_at(spans[:, 0], spans[:, 1], depth[order])[np.argsort(order)]


class ImageLogHandler(Handler[ImageLog]):
    record, key, title, icon = ImageLog, "image", tr("Image log"), "texture-box"
    also_draws = (KINDS["dynamic"],)

    def draw(self, data: ImageLog, well: Well, project: Project) -> Iterator[Mark]:
        for contrast in ("static", "dynamic"):
            yield Unrolled(
                key=(KINDS[contrast], "", data.name),
                title=tr("{name}, {contrast}", name=data.name, contrast=CONTRASTS[contrast]),
                source=data,
                image=data,
                contrast=contrast,
                placing=Placing(Rank.IMAGES, 1.5, contrast, unasked=data in image_logs(well, leading=True)),
            )

    def table(self, data: ImageLog, well: Well) -> Table:
        columns = [Column("sectors", np.array([float(data.raster.columns)]))]
        columns += [Column("reference", np.array([data.reference], object))]
        return table_of(well, {"top": np.array([data.top]), "base": np.array([data.base])}, columns)

    def describe(self, data: ImageLog, well: Well) -> Description:
        facts = stated(
            source_fact(data.source),
            (tr("Sectors"), str(data.raster.columns)),
            depths_fact(np.array([data.top, data.base]), well),
            (tr("Step"), tr("{step:.4g}", step=Length(data.step, well.depth_unit))),
            (tr("Unit"), data.unit),
        )
        return Description(data.name, trn("{count:,} sector", "{count:,} sectors", data.raster.columns), facts)

    def moved(self, data: ImageLog, to: DepthMap) -> ImageLog:
        return replace(data, top=to.one(data.top), base=to.one(data.base))


class CorePhotosHandler(Handler[CorePhotos]):
    record, key, title, icon = CorePhotos, "photos", tr("Core photographs"), "image-outline"

    def draw(self, data: CorePhotos, well: Well, project: Project) -> Iterator[Mark]:
        yield Photographs(
            key=(self.key, "", data.name),
            title=name_title(data.name),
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
        return Description(
            name_title(data.name), trn("{count:,} column", "{count:,} columns", len(data.columns)), facts
        )

    def moved(self, data: CorePhotos, to: DepthMap) -> CorePhotos:
        if not to.is_conversion:  # they keep the driller's depths, and follow their samples
            return data
        columns = (replace(each, top=to.one(each.top), base=to.one(each.base)) for each in data.columns)
        return replace(data, columns=tuple(columns), shift=to.one(data.shift))
