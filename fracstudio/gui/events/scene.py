"""What all the panels show of the current catalog: one colouring, one filter and one selection."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, QPoint, Signal

from fracstudio.analyses.perforations import perforation_marks
from fracstudio.gui.events.opengl import OpenGLProbe
from fracstudio.gui.events.stage_views import StageViews
from fracstudio.gui.workbench import Workbench
from fracstudio.lengths import shown_unit
from fracstudio.messages import tr
from fracstudio.model.catalog import Catalog
from fracstudio.plots import theme
from fracstudio.plots.colouring import by_class
from fracstudio.plots.events.cloud import Cloud, Space, size_classes, well_paths
from fracstudio.plots.events.colouring import PLANE, STAGE, choices, colour_by
from fracstudio.plots.events.filters import Filter
from fracstudio.plots.events.status_line import describe_event


class Scene(QObject):
    changed = Signal()
    """`cloud` is another value."""
    switched = Signal()
    """Another catalog is current, so the filter and the lassoed events are gone."""
    menu_wanted = Signal(QPoint)
    """The user has right-clicked in a view, at this point of the screen."""

    def __init__(self, bench: Workbench, probe: OpenGLProbe) -> None:
        super().__init__(bench)
        self.bench, self.probe = bench, probe
        self.catalog: Catalog | None = None
        self.colour_key = ""
        self.sized = self.with_planes = self.with_wells = self.with_errors = self.with_beachballs = True
        self.with_body = True
        self.filter = Filter()
        self.stages = StageViews(bench)
        self.lassoing = False
        """Whether a plain drag draws a lasso."""
        self.lassoed: np.ndarray | None = None
        self.clusters: np.ndarray | None = None
        """While the cut is dragged: each event's cluster, which colours it."""
        self._wells = bench.project.wells
        self._cloud: Cloud | None = None
        self._kept: dict[str, tuple[tuple[object, ...], Any]] = {}
        bench.selection.changed.connect(self._follow_catalog)
        bench.selection.planes_changed.connect(self.set)
        bench.selection.stage_changed.connect(self._follow_stage)
        bench.staleness.changed.connect(self._ask_for_stage)
        self.stages.changed.connect(self._take_stage)
        for key in ("events", "stages"):
            bench.docks.all[key].visibilityChanged.connect(lambda _visible: self._ask_for_stage())
        bench.theme_changed.connect(self.set)
        bench.units_changed.connect(self.set)
        self._follow_catalog()

    def set(self, **changes: Any) -> None:
        """Change some of the attributes, and tell the panels."""
        for name, value in changes.items():
            setattr(self, name, value)
        self._cloud = None
        self.changed.emit()

    @property
    def cloud(self) -> Cloud | None:
        if self._cloud is None and self.catalog:
            self._cloud = self._build(self.catalog)
        return self._cloud

    def watch(self, dock_key: str, show: Callable[[Cloud], None]) -> None:
        """Call `show` now, and with each new cloud while the dock can be seen."""
        shown = None

        def refresh() -> None:
            nonlocal shown
            if self.cloud and self.cloud is not shown:
                show(shown := self.cloud)

        self.bench.docks.all[dock_key].follow(refresh, self.changed)
        refresh()

    def choose(self, plane_ids: Iterable[str], toggle: bool = False) -> None:
        """Select planes, or with `toggle` add them to the selection or take them out."""
        selection, wanted = self.bench.selection, list(plane_ids)
        if toggle:
            wanted = [i for i in (*selection.plane_ids, *wanted) if (i in wanted) != (i in selection.plane_ids)]
        if self.catalog and not isinstance(selection.subject, Catalog):
            selection.select(self.catalog.id)
        selection.select_planes(wanted)

    def choose_by_event(self, row: int | None, toggle: bool) -> None:
        if self.catalog:
            number = -1 if row is None else self.catalog.plane_positions[row]
            self.choose([self.catalog.planes[number].id] if number >= 0 else [], toggle)
            if self.colour_key == STAGE and self.bench.docks.all["events"].in_front and row is not None:
                self._choose_stage_of(row)

    def _choose_stage_of(self, row: int) -> None:
        assert self.catalog
        if (number := self.catalog.stage_numbers[row]) >= 0:
            self.bench.selection.select_stage(self.catalog.stages[number].name)

    def describe(self, row: int | None) -> None:
        if row is None or (cloud := self.cloud) is None:
            self.bench.status("")
        else:
            space = cloud.space
            self.bench.status(describe_event(cloud.catalog, row, space.xyz[row] + space.shift, space.decimals))

    def _follow_catalog(self) -> None:
        before, catalog, wells = self.catalog, self.bench.selection.catalog, self.bench.project.wells
        if catalog is before and wells is self._wells:
            return
        self.catalog, self._wells, self._cloud = catalog, wells, None
        offered = list(choices(catalog)) if catalog else [""]
        if not (before and catalog and before.id == catalog.id and before.xyz is catalog.xyz):
            self.filter, self.lassoed, self.clusters, self.colour_key = Filter(), None, None, offered[0]
            self._kept.clear()
            self.switched.emit()
        elif self.colour_key not in offered or (offered[0] == PLANE and not before.planes):
            self.colour_key = offered[0]
        self._ask_for_stage()
        self.set()

    def _follow_stage(self) -> None:
        """A time window belongs to the stage in which it was drawn."""
        self._ask_for_stage()
        if self.filter.time:
            self.set(filter=replace(self.filter, time=None))

    def _take_stage(self) -> None:
        self._ask_for_stage()
        if self._cloud is None or self._cloud.stage is not self.stages.view:
            self.set()

    def _ask_for_stage(self) -> None:
        docks, catalog = self.bench.docks.all, self.catalog
        has_use = bool(catalog and (catalog.pumping or self.bench.selection.stage or self.stages.view))
        self.stages.follow(catalog, docks["stages"].in_front or (docks["events"].in_front and has_use))

    def _keep(self, name: str, make: Callable[[], Any], *inputs: object) -> Any:
        """What `make` gave the last time, if the inputs are still the same objects."""
        if name not in self._kept or any(a is not b for a, b in zip(self._kept[name][0], inputs, strict=True)):
            self._kept[name] = inputs, make()
        return self._kept[name][1]

    def _build(self, catalog: Catalog) -> Cloud:
        colours, key, clusters, unit = theme.current(), self.colour_key, self.clusters, shown_unit()
        paths = partial(well_paths, self._wells, catalog)
        wells = self._keep("wells", paths, self._wells, catalog.frame) if self.with_wells else ()
        shots = self._keep(
            "perforations",
            lambda: perforation_marks(self.bench.project, catalog),
            self._wells,
            catalog.frame,
            catalog.stages,
        )
        cloud = Cloud(
            catalog=catalog,
            theme=colours,
            space=self._keep("space", lambda: Space(catalog), catalog.xyz, catalog.frame),
            colouring=self._keep("colouring", lambda: colour_by(catalog, key, colours), catalog, key, colours, unit),
            colour_key=key,
            sizes=self._keep("sizes", lambda: size_classes(catalog), catalog.table) if self.sized else None,
            shown=self._keep("shown", lambda: self.filter.passes(catalog), self.filter, catalog),
            wells=wells,
            perforations=shots if self.with_wells else (),
            with_planes=self.with_planes,
            with_errors=self.with_errors,
            with_beachballs=self.with_beachballs,
            selected_planes=frozenset(self.bench.selection.plane_ids),
            selected_events=self.lassoed,
            stage=self.stages.view,
            with_body=self.with_body,
        )
        if clusters is None:
            return cloud
        colouring = by_class(tr("Clusters"), clusters, (), colours)
        return replace(cloud.selecting(), colouring=colouring, with_planes=False)
