"""The Crossplot panel: two curves against each other or a histogram of one, in the current well or in several."""

from __future__ import annotations

from functools import partial

import pyqtgraph as pg
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QToolBar, QWidget

from fracstudio.gui.crossplot.choosers import Choosers
from fracstudio.gui.damage import DamageCover
from fracstudio.gui.gathering import gather
from fracstudio.gui.pictures import enlarged, save_picture
from fracstudio.gui.style import icon
from fracstudio.gui.tool_bars import add_camera, add_caption, add_wordless, tool_bar
from fracstudio.gui.widgets import flush_column, label
from fracstudio.gui.workbench import Workbench
from fracstudio.messages import joined, listed, shortened, tr, trn
from fracstudio.model.well import Well
from fracstudio.plots import theme
from fracstudio.plots.crossplot.plot import Crossplot
from fracstudio.plots.crossplot.points import Points, points_of
from fracstudio.plots.crossplot.wells import points_of_wells
from fracstudio.plots.tracks.contents import contents
from fracstudio.plots.tracks.drawing import figure
from fracstudio.progress import Progress

MOST_NAMED = 3
MOST_AT_ONCE = 150_000
"""The points of a well with more depths are gathered by a job."""


class CrossplotPanel(QWidget):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench = bench
        self._shows: object = None
        self._drawn: object = None
        self.choosers, self.plot = Choosers(), Crossplot()
        self.view = pg.PlotWidget(plotItem=self.plot)
        self.view.setAcceptDrops(False)
        self.summary = label(tone="muted", wrap=False)
        flush_column(self, self.choosers, self._toolbar(), self.view)
        self.cover = DamageCover(self, bench.document)
        follow = bench.docks.all["crossplot"].follow
        follow(self.refresh, bench.selection.changed, bench.theme_changed, bench.units_changed, self.choosers.changed)
        follow(self._show_selection, bench.selection.depths_changed)
        self.plot.picked.connect(bench.selection.select_depths)
        bench.jobs.ended.connect(self._job_ended)
        self.view.scene().sigMouseMoved.connect(self._hover)

    def refresh(self) -> None:
        self._bench.attempt(partial(self.cover.attempt, self._show_well))

    def _show_well(self) -> None:
        if not (well := self._bench.selection.well):
            return
        project, colors = self._bench.project, theme.current()
        field = project.field_of(well).wells
        selected = {each.id for each in self._bench.selection.wells}
        wells = [each for each in field if self.all_wells.isChecked() or each.id in selected]
        self.all_wells.setVisible(len(field) > 1)
        self.choosers.colour_by_well(len(wells) > 1)
        choice, zone = self.choosers.choice(project, well), self.choosers.zone.currentData()
        if (shows := (well.id, well.imported_curves, choice, colors, len(wells) > 1 and wells)) == self._shows:
            return

        def work(progress: Progress) -> Points:
            if len(wells) > 1:
                return points_of_wells(project, wells, well, choice, zone, colors, progress)
            return points_of(well, choice, colors)

        self.view.setBackground(colors.background)
        at_once = len(wells) == 1 and len(well.depth) <= MOST_AT_ONCE
        gather(self._bench, "crossplot", tr("Crossplot"), work, partial(self._show_points, shows, well), at_once)
        self._shows = shows

    def _job_ended(self) -> None:
        """After the user has cancelled the gathering, the next change tries again."""
        if not self._bench.jobs.find("crossplot") and self._drawn is not self._shows:
            self._shows = None

    def compare_wells(self, family: str) -> None:
        """Show the histograms of a family's log in all wells."""
        if (well := self._bench.selection.well) and (curve := well.preferred_curve(family)):
            marks = contents(self._bench.project, well).values()
            self.choosers.x_box.want(next((mark for mark in marks if mark.source is curve), None))
            self.choosers.y_box.want(None)
            self.all_wells.setChecked(True)
            self.refresh()

    def picture(self) -> QImage:
        return enlarged(self.view)

    def _toolbar(self) -> QToolBar:
        bar = tool_bar()
        self.lasso = bar.addAction(icon("lasso"), tr("Lasso"))
        self.lasso.setToolTip(
            tr("Drag round points to find them on the logs. While this is off, a drag moves the plot.")
        )
        self.lasso.setCheckable(True)
        self.lasso.setChecked(True)
        self.lasso.toggled.connect(self.plot.lasso.setVisible)
        self.labelling = bar.addAction(icon("tag-outline"), tr("Label as…"), partial(self._bench.attempt, self._label))
        self.all_wells = bar.addAction(icon("transmission-tower"), tr("All wells"))
        self.all_wells.setToolTip(tr("Every well in its own colour. To compare a few, select them."))
        self.all_wells.setCheckable(True)
        self.all_wells.triggered.connect(self.refresh)
        bar.addSeparator()
        add_caption(bar, self.summary)
        add_wordless(bar, tr("Fit the points"), "fit-to-screen-outline", self.plot.fit)
        add_camera(bar, lambda: save_picture(self._bench, self.picture, tr("Crossplot")))
        return bar

    def _show_points(self, shows: object, well: Well, points: Points) -> None:
        self._drawn = shows
        self.plot.show_points(well, points)
        self._show_selection()

    def _show_selection(self) -> None:
        depths, well = self._bench.selection.depths, self._bench.selection.well
        if not (well and (points := self.plot.points)):
            return
        self.plot.select(depths)
        self.labelling.setEnabled(bool(len(depths) and well.imported_curves))
        self.labelling.setToolTip(
            tr("Give the selected samples of {well} a lithology", well=shortened(well.name))
            if len(depths)
            else tr("Lasso samples first")
        )
        name, count = shortened(well.name), len(points.x)
        if points.wells and self.plot.selected is None:
            shown = sum(bool(len(each.values)) for each in points.wells)
            total = len(points.wells)
            words = trn("{shown:,} of {count:,} well", "{shown:,} of {count:,} wells", total, shown=shown)
        elif points.wells and self.plot.selected is not None:
            names = listed(map(shortened, points.wells_with(self.plot.selected)), most=MOST_NAMED)
            words = trn(
                "{count:,} point of {wells}", "{count:,} points of {wells}", int(self.plot.selected.sum()), wells=names
            )
        elif not count:
            words = tr("{well}: no depth has these values", well=name)
        elif self.plot.selected is None:
            words = trn("{well}: {count:,} sample", "{well}: {count:,} samples", count, well=name)
        else:
            chosen = self.plot.selected.sum()
            words = trn(
                "{well}: {chosen:,} of {count:,} sample",
                "{well}: {chosen:,} of {count:,} samples",
                count,
                well=name,
                chosen=chosen,
            )
        self.summary.setText(joined([words, points.summary], "    "))

    def _hover(self, place: QPointF) -> None:
        if self.plot.points and self.plot.vb.sceneBoundingRect().contains(place):
            choice, at = self.plot.points.choice, self.plot.vb.mapSceneToView(place)
            values = [(axis, value) for axis, value in ((choice.x, at.x()), (choice.y, at.y())) if axis]
            words = (joined([a.mark.heading, figure(10 ** min(v, 300) if a.logarithmic else v)]) for a, v in values)
            self._bench.status(joined(words, "    "))

    def _label(self) -> None:
        from fracstudio.gui.labelling.tools import label_depths

        if well := self._bench.selection.well:
            label_depths(self._bench, well, self._bench.selection.depths)
