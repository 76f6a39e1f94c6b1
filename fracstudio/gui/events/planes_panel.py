"""The table of planes."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
from PySide6.QtCore import QItemSelection, QItemSelectionModel, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap

from fracstudio.analyses.fracture_sets import KEY, current_sets
from fracstudio.formatting import moment, number
from fracstudio.gui.events.commands import PlaneCommands
from fracstudio.gui.events.panel import Panel
from fracstudio.gui.events.scene import Scene
from fracstudio.gui.table_view import Index, TableModel, TableView
from fracstudio.gui.tool_bars import add_caption, add_wordless
from fracstudio.gui.widgets import tip
from fracstudio.kinds.mechanisms import AGREEING, DISAGREES, FEWEST_TO_CHECK, checks_of
from fracstudio.kinds.planes import counted
from fracstudio.messages import joined, tr, trn
from fracstudio.model.catalog import Catalog
from fracstudio.model.coordinates import north_of
from fracstudio.model.plane import WELL_SUPPORTED, Plane, numbers_of
from fracstudio.model.table import Column, Table
from fracstudio.plots.events.cloud import Cloud
from fracstudio.plots.events.status_line import plane_caveats

_Role = Qt.ItemDataRole
VERDICT_HELP = tr(
    "What the events resolve: a plane, only a trend and a length, or nothing (diffuse). The rest is blank. "
    "A suspect one may come from how events were located."
)
SUPPORT_HELP = tr(
    "The share of reruns, with events dropped and moved within their errors, that find it again. "
    "Under {least:g} it is weak, and is neither counted nor exported unless you accept it.",
    least=WELL_SUPPORTED,
)
MISFIT_HELP = tr(
    "The median angle from the plane to the nearer nodal plane of its events' focal mechanisms, if it has {count} or "
    "more. Up to {most:g}° they agree that it slipped.",
    count=FEWEST_TO_CHECK,
    most=AGREEING,
)
# Columns that are set apart, by their names, which are the same in every language.
POSITION = ("East", "North", "Depth")
INTERVALS = ("Strike, 90 %", "Dip, 90 %", "Trend, 90 %")


def summary(cloud: Cloud) -> Table:
    """One row for each plane, the rejected ones too."""
    planes, dated = cloud.catalog.planes, cloud.catalog.dated

    def column(title: str, values: Iterable[object], unit: str = "", help: str = "") -> Column:
        return replace(Column.titled(title, list(values), unit), description=help)

    def measure(title: str, field: str, unit: str, help: str = "") -> Column:
        return column(title, (getattr(plane, field) for plane in planes), unit, help)

    def size(title: str, as_located: str, field: str, unit: str) -> Column:
        if any(plane.as_located for plane in planes):
            return measure(as_located, field, unit, tr("It includes the location errors, until you state them."))
        return measure(title, field, unit, tr("Without the location errors."))

    north_title = north_of(cloud.catalog.frame).title
    strikes = (_span(*np.mod(plane.strike_interval, 360)) for plane in planes)
    dips = (_span(*plane.dip_interval) for plane in planes)
    # A plane's trend only repeats its strike.
    trends = (plane.trend if plane.verdict == "line" else np.nan for plane in planes)
    trend_ranges = (_span(*np.mod(plane.trend_interval, 180)) if plane.verdict == "line" else "" for plane in planes)
    east, north, up = (np.reshape([plane.centre for plane in planes], (-1, 3)) + cloud.space.shift).T
    counts, misfits = checks_of(cloud.catalog, planes)
    in_sets = current_sets(cloud.catalog).set_numbers if cloud.catalog.result(KEY) else {}
    columns = [
        column(tr("Plane"), (plane.name for plane in planes)),
        column(tr("Status"), (plane.status_title for plane in planes), help=tr("A new run keeps your judgement.")),
        column(tr("Verdict"), (plane.verdict_title for plane in planes), help=VERDICT_HELP),
        measure(tr("Support"), "support", "", SUPPORT_HELP),
        Column.titled(tr("Events"), np.array([plane.size for plane in planes])),
        measure(tr("Strike"), "strike", "°", tr("From {north}, by the right-hand rule.", north=north_title)),
        measure(tr("Dip"), "dip", "°"),
        column(tr("Trend"), trends, "°", tr("On the map, from {north}: 0 to 180.", north=north_title)),
        column(tr("Misfit"), misfits, "°", MISFIT_HELP),
        column(tr("Set"), (in_sets.get(number) or np.nan for number in numbers_of(planes))),
        size(tr("Length"), tr("Length as located"), "length", "m"),
        size(tr("Down dip"), tr("Down dip as located"), "height", "m"),
        column(tr("Strike, 90 %"), strikes, help=tr("The 90 % interval.")),
        column(tr("Dip, 90 %"), dips, help=tr("Past 90 the plane leans the other way.")),
        column(tr("Trend, 90 %"), trend_ranges, help=tr("The 90 % interval.")),
        size(tr("Vertical extent"), tr("Vertical extent as located"), "vertical_extent", "m"),
        size(tr("Area"), tr("Area as located"), "area", "m²"),
        measure(tr("RMS"), "thickness", "m", tr("The root mean square distance of its events from the plane.")),
        column(tr("Mechanisms"), counts if cloud.catalog.mechanisms else np.full(len(planes), np.nan)),
        measure(tr("Dip direction"), "dip_direction", "°", tr("From {north}.", north=north_title)),
        column(tr("East"), east, "m"),
        column(tr("North"), north, "m"),
        column(tr("Depth"), -up, "m"),
        column(tr("First event"), (moment(plane.first_time, dated) for plane in planes)),
        column(tr("Last event"), (moment(plane.last_time, dated) for plane in planes)),
        column(tr("Remarks"), (joined([*plane.remarks, plane.advice]) for plane in planes)),
    ]
    return Table(tuple(each for each in columns if not planes or each.present.any()), title=tr("Planes"))


def _caption(catalog: Catalog) -> str:
    planes = catalog.reported_planes.values()
    share = sum(plane.size for plane in planes) / max(catalog.size, 1)
    total = tr("{counts}, {share:.0%} of events", counts=counted(catalog.planes), share=share)
    weak = trn("{count:,} weak", "{count:,} weak", sum(plane.is_weak for plane in catalog.planes))
    is_untested = all(plane.support is None for plane in catalog.planes)
    support = tr("support not tested") if is_untested else weak if weak.values["count"] else ""
    north = tr("strikes from {north}", north=north_of(catalog.frame).title)
    return joined([total, support, north], "; ")


def _span(low: float, high: float) -> str:
    return tr("{low:.1f} to {high:.1f}", low=low, high=high) if np.isfinite(low) else ""


@cache
def _swatch(colour: str, rim: str) -> QIcon:
    """The rim keeps it apart from a selected row."""
    picture = QPixmap(48, 48)
    picture.fill(rim)
    with QPainter(picture) as painter:
        painter.fillRect(4, 4, 40, 40, QColor(colour))
    swatch = QIcon(picture)
    swatch.addPixmap(picture, QIcon.Mode.Selected)
    return swatch


class PlanesModel(TableModel):
    cloud: Cloud

    def plane(self, row: int) -> Plane:
        return self.cloud.catalog.planes[self.order[row]]

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        column, row, plane = self.shown.columns[index.column()], self.order[index.row()], self.plane(index.row())
        if role == _Role.ToolTipRole and (column.name == "Verdict" or not column.present[row]):
            return tip(plane_caveats(plane)) or None
        if column.name == "Misfit" and column.values[row] > AGREEING and plane.is_reported:
            if role == _Role.ToolTipRole:
                return tip(DISAGREES)
            if role == _Role.ForegroundRole:
                return QColor(self.cloud.theme.warning)
        if role == _Role.DisplayRole and not column.is_text and column.present[row]:
            in_tenths = column.unit == "°" or column.name == "Support"
            decimals = 1 if in_tenths else self.cloud.space.decimals if column.name in POSITION else None
            return number(column.values[row]) if decimals is None else f"{column.values[row]:.{decimals}f}"
        if role == _Role.DecorationRole and index.column() == 0:
            return _swatch(self.cloud.plane_colours[plane], self.cloud.theme.background)
        if role == _Role.ForegroundRole:
            return self._ink(plane, column.name)
        return super().data(index, role)

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        """An interval is set like a number."""
        names = self.table.names
        return super()._alignment(names.index("Events") if names[column] in INTERVALS else column)

    def _ink(self, plane: Plane, column: str) -> QColor | None:
        theme = self.cloud.theme
        if not plane.is_reported:
            return QColor(theme.muted)
        if column == "Verdict" and (plane.verdict != "plane" or plane.remarks):
            return QColor(theme.warning)
        return QColor(theme.accent) if column == "Status" and plane.status == "accepted" else None


class PlanesPanel(Panel):
    def __init__(self, scene: Scene, commands: PlaneCommands) -> None:
        self.model = PlanesModel(Table())
        self.table = TableView(scene.bench, model=self.model)
        super().__init__(scene, commands, self.table)
        self._shown: tuple[object, ...] = ()
        self._following = False
        self.table.setIconSize(QSize(12, 12))
        self.tools.addActions(commands.on_planes)
        self.table.insertActions(self.table.actions()[0], commands.on_planes)
        add_caption(self.tools, self.caption)
        add_wordless(self.tools, tr("Export table…"), "table-arrow-right", self.table.export)
        self.table.selectionModel().selectionChanged.connect(self._chosen)
        self.model.modelReset.connect(self._follow_selection)
        self.table.doubleClicked.connect(self._opened)
        scene.watch("planes", self._show)

    def _show(self, cloud: Cloud) -> None:
        catalog = cloud.catalog
        if (
            shown := (catalog.planes, catalog.mechanisms, catalog.result(KEY), cloud.space, cloud.theme)
        ) != self._shown:
            self._shown, self.model.cloud = shown, cloud
            self.table.show_table(summary(cloud))
            self.caption.setText(_caption(cloud.catalog))
        self._follow_selection()

    def _selected_ids(self) -> list[str]:
        return [self.model.plane(index.row()).id for index in self.table.selectionModel().selectedRows()]

    def _chosen(self) -> None:
        if not self._following:
            self.scene.choose(self._selected_ids())

    def _follow_selection(self) -> None:
        wanted, marks = set(self.bench.selection.plane_ids), self.table.selectionModel()
        if wanted == set(self._selected_ids()):
            return
        rows = [self.model.index(row, 0) for row in range(self.model.rowCount()) if self.model.plane(row).id in wanted]
        selection, flag = QItemSelection(), QItemSelectionModel.SelectionFlag
        for index in rows:
            selection.select(index, index)
        self._following = True
        marks.select(selection, flag.ClearAndSelect | flag.Rows)
        if rows:
            marks.setCurrentIndex(rows[0], flag.NoUpdate)
        self._following = False

    def _opened(self, index: Index) -> None:
        """A double click on the name renames the plane, and anywhere else shows it edge-on."""
        if index.column() == 0:
            self.commands.rename.trigger()
        else:
            self.bench.docks.show("edge_on")
