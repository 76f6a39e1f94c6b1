"""The correlation panel: its choosers, its picture, and what clicks on the picture do."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QImage, QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QWidget

from fracstudio.analyses.correlate.edits import with_zones_as_tops
from fracstudio.analyses.correlate.section import Section, around
from fracstudio.analyses.correlate.settings import KEY
from fracstudio.gui.correlation.review import Review
from fracstudio.gui.correlation.view import SectionView, Spot
from fracstudio.gui.pictures import save_picture
from fracstudio.gui.tool_bars import add_worded, tool_bar
from fracstudio.gui.tracks.tops import TopDialog, with_top
from fracstudio.gui.widgets import NarrowBox, flush_column, label, literal, popup_menu, tip
from fracstudio.gui.workbench import Workbench
from fracstudio.kinds.proposals import Proposal, in_words
from fracstudio.lengths import Length, preferred_unit
from fracstudio.messages import dotted, shown, tr
from fracstudio.model.project import Project
from fracstudio.model.zones import Top, same_form
from fracstudio.plots.correlation.columns import template_titles
from fracstudio.plots.correlation.picture import SectionPicture, legend

REVIEW_METRES = 100.0
"""The most depth that is in view around a proposal under review."""
WIDEST_PICTURE = 15_000
"""In pixels. A wider panel is saved as far as it is in view."""
MD, TVDSS, FIRST_TOP = range(3)
"""Places in the list of what the wells can be hung on."""


class CorrelationPanel(QWidget):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench, self.section = bench, Section()
        self._drawn: Project | None = None
        self._unit = preferred_unit()
        self._selected: tuple[str, ...] = ()
        self._is_chosen = False
        """Whether the user has chosen the wells. Otherwise they are the field's."""
        self._is_hung = False
        """Whether the user has chosen what the wells are hung on."""
        self.view, self.review = SectionView(), Review(bench)
        self.hung_on = NarrowBox(9)
        self.hung_on.activated.connect(self._hang_as_chosen)
        flush_column(self, self._tools(), self.review).addWidget(self.view, 1)
        self.review.hide()
        self.review.stepped.connect(self._go_to_proposal)
        self.view.clicked.connect(self._choose)
        self.view.double_clicked.connect(self._ask_for_top)
        self.view.dropped.connect(self._move)
        self.view.pointed.connect(self._show_status)
        self.view.menu_wanted.connect(self._offer_menu)
        keys = {"N": self.review.step, "Return": self.review.accept_current, "Del": self.review.turn_down_current}
        for key, command in {**keys, "Enter": keys["Return"]}.items():
            QShortcut(QKeySequence(key), self, command, context=Qt.ShortcutContext.WidgetWithChildrenShortcut)
        bench.docks.all["correlation"].follow(self._follow, bench.selection.changed, bench.units_changed)
        bench.document.replaced.connect(self._start_over)
        bench.theme_changed.connect(self.view.viewport().update)

    def _tools(self) -> QWidget:
        bar, tracks, more = tool_bar(), QMenu(self), QMenu(self)
        heading = label(tr("Hang on"), wrap=False)
        heading.setContentsMargins(6, 0, 6, 0)
        bar.addWidget(heading)
        bar.addWidget(self.hung_on)
        add_worded(bar, tr("Tracks"), "view-column-outline", tracks)
        tracks.aboutToShow.connect(partial(self._list_templates, tracks))
        self.by_distance = add_worded(bar, tr("Space by distance"), "arrow-expand-horizontal")
        self.by_distance.setCheckable(True)
        self.by_distance.triggered.connect(lambda on: self._show(replace(self.section, by_distance=on)))
        self.all_wells = add_worded(bar, tr("All wells"), "map-marker-path")
        self.all_wells.setToolTip(
            tip(tr("Show the field in map order. To show some wells, select them or draw a section on the map."))
        )
        self.all_wells.triggered.connect(self._show_the_field)
        add_worded(bar, tr("Save"), "image-outline", more)
        self._add_saving(more)
        carry = self._bench.commands[KEY]
        bar.addSeparator()
        bar.addAction(carry.icon(), carry.iconText(), carry.trigger).setToolTip(carry.toolTip())
        return bar

    # Which wells are shown, and how.

    def _start_over(self) -> None:
        self.section, self._is_chosen, self._is_hung, self._drawn = Section(), False, False, None

    def _follow(self) -> None:
        """Several selected wells become the section. One selected well leaves it as it is, and is brought into view."""
        bench, selection = self._bench, self._bench.selection
        selected, before = tuple(well.id for well in selection.wells), self._selected
        self._selected = selected
        if len(selected) > 1 and (selected != before or not self._drawn):
            self._is_chosen = True
            self._show_selected()
        elif not self._drawn or not self.section.wells_in(bench.project) or self._has_other_wells():
            self._show_the_field()
        elif preferred_unit() != self._unit:
            self._show(self.section, fit=True)
        elif bench.project is not self._drawn:
            self._show(self.section)
        elif selected != before and selected:
            self.view.centre_on(selected[0])

    def _show_selected(self) -> None:
        selection = self._bench.selection
        wells = selection.wells if selection.ordered else around(selection.wells, selection.wells[0])
        section = Section.of(wells)
        self._show_wells(replace(section, wells=self._selected) if selection.ordered else section)
        if len(wells) < len(selection.wells):
            text = tr(
                "The panel shows the {count:,} selected wells that are nearest to {well}.",
                count=len(wells),
                well=selection.wells[0].name,
            )
            self._bench.status(text)

    def _has_other_wells(self) -> bool:
        """Whether the field is no longer the one that is shown."""
        well = self._bench.selection.well
        if self._is_chosen or not (well and self._drawn):
            return False
        return well.id not in self.section.wells or len(self._drawn.wells) != len(self._bench.project.wells)

    def _show_the_field(self) -> None:
        well, self._is_chosen = self._bench.selection.well, False
        wells = around(self._bench.project.field_of(well).wells, well) if well else []
        self._show_wells(Section.of([each for each in wells if each.curves or each.tops or each is well]))
        if well:
            self.view.centre_on(well.id)

    def _show_wells(self, new: Section) -> None:
        subsea = self.section.subsea if self._is_hung else new.subsea
        self._show(replace(self.section, wells=new.wells, subsea=subsea), fit=True)

    def _show(self, section: Section, fit: bool = False) -> None:
        project = self._bench.project
        picture = SectionPicture(project, section, self.view.picture)
        names = {name: marker.name for column in picture.columns for name, marker in reversed(column.named.items())}
        if section.datum and same_form(section.datum) not in names:
            self._show(replace(section, datum=""), fit=True)
            return
        self.section, self._drawn, self._unit = section, project, preferred_unit()
        self.view.show_picture(picture, fit)
        self.hung_on.clear()
        self.hung_on.addItems([shown(tr("MD")), shown(tr("TVDSS")), *names.values()])
        hung = FIRST_TOP + list(names).index(same_form(section.datum)) if section.datum else int(section.subsea)
        self.hung_on.setCurrentIndex(hung)
        self.by_distance.setChecked(section.by_distance)
        self.all_wells.setEnabled(self._is_chosen)
        self.review.refresh()
        self.review.setToolTip(tip(legend(picture.columns)))
        self.view.chosen = self.review.current[1] if self.review.current else None

    def _hang_as_chosen(self, place: int) -> None:
        self._hang(self.hung_on.itemText(place) if place >= FIRST_TOP else "", place == TVDSS)

    def _hang(self, datum: str, subsea: bool = False) -> None:
        self._is_hung = True
        self._show(replace(self.section, datum=datum, subsea=subsea), fit=True)

    def _list_templates(self, menu: QMenu) -> None:
        menu.clear()
        for name, title in template_titles().items():
            action = self._add(menu, title, partial(self._show, replace(self.section, template=name)))
            action.setCheckable(True)
            action.setChecked(name == self.section.template)

    def _go_to_proposal(self) -> None:
        assert self.review.current
        well, proposal = self.review.current
        if well.id not in self.section.wells:
            self._is_chosen = False
            self._bench.selection.select(well.id)
        if well.id not in self.section.wells:  # It was the selected well already.
            self._show_the_field()
        self.view.chosen = proposal
        self.view.centre_on(well.id, proposal, REVIEW_METRES)
        self.view.setFocus()

    # What the pointer does.

    def _choose(self, spot: Spot) -> None:
        self.review.choose(spot.well, spot.marker if isinstance(spot.marker, Proposal) else None)
        self.view.chosen = spot.marker
        self.view.viewport().update()
        if spot.depth is None:
            self._selected = (spot.well.id,)  # It is in view already.
            self._bench.selection.select(spot.well.id)

    def _move(self, spot: Spot) -> None:
        well, marker = self._bench.project.well(spot.well.id), spot.marker
        assert marker and spot.depth is not None
        if isinstance(marker, Proposal):
            self.review.correct(well, marker, spot.depth)
        elif marker in well.tops:
            moved = marker.moved_to(spot.depth)
            self.review.edit(tr("Move the top {top}", top=marker.name), with_top(well, marker, moved))
        else:
            self._bench.status(tr("This line is from a table of zones. The right button makes tops of the zones."))

    def _ask_for_top(self, spot: Spot) -> None:
        if spot.depth is None:
            return
        marker = spot.marker or Top("", spot.depth)
        top = marker if isinstance(marker, Top) else Top(marker.name, marker.depth)
        TopDialog(self._bench, spot.well, top, self.review.edit).open()

    def _show_status(self, spot: Spot) -> None:
        well, marker, depth = spot.well, spot.marker, spot.marker.depth if spot.marker else spot.depth
        place = "" if depth is None else tr("{depth:.2f} MD", depth=Length(depth, well.depth_unit))
        place = in_words(marker, well) if isinstance(marker, Proposal) else place
        self._bench.status(dotted([well.name, marker.name if marker else "", place]))

    def _offer_menu(self, spot: Spot | None, point: QPoint) -> None:
        menu = popup_menu(self)
        add = partial(self._add, menu)
        if spot and spot.depth is not None:
            self._choose(spot)
            marker = spot.marker
            if isinstance(marker, Proposal):
                add(tr("Accept the top {top}", top=marker.name), self.review.accept_current)
                add(tr("Turn down the top {top}", top=marker.name), self.review.turn_down_current)
            elif marker and marker in spot.well.tops:
                add(tr("Edit the top {top}…", top=marker.name), partial(self._ask_for_top, spot))
                delete = tr("Delete the top {top}", top=marker.name)
                add(
                    delete,
                    lambda: self.review.edit(delete, with_top(self._bench.project.well(spot.well.id), marker, None)),
                )
            if marker:
                add(tr("Hang on {top}", top=marker.name), partial(self._hang, marker.name))
            add(tr("Add a top here…"), partial(self._ask_for_top, spot._replace(marker=None)))
            if spot.well.zone_names and not spot.well.tops:
                add(tr("Make tops of the zones"), self.make_tops_of_zones)
            if spot.well.absent_tops:
                again = tr("Propose the turned-down tops again")
                add(
                    again,
                    lambda: self.review.edit(again, replace(self._bench.project.well(spot.well.id), absent_tops=())),
                )
            menu.addSeparator()
        add(tr("Fit the tops"), self.view.fit)
        self._add_saving(menu)
        menu.popup(point)

    def make_tops_of_zones(self) -> None:
        project, well = self._bench.project, self._bench.selection.well
        assert well
        self.review.edit(tr("Make tops of the zones"), with_zones_as_tops(project, project.field_of(well).wells))

    def _add(self, menu: QMenu, text: str, command: Callable[[], object]) -> QAction:
        action = menu.addAction(literal(shown(text)))
        action.triggered.connect(lambda: self._bench.attempt(command))
        return action

    # Pictures and the report.

    def _add_saving(self, menu: QMenu) -> None:
        self._add(menu, tr("Save picture…"), lambda: save_picture(self._bench, self.image, "correlation.png"))
        self._add(menu, tr("Use this panel in the report"), self.keep_for_report)

    def image(self) -> QImage:
        """All the wells, at the depths that are in view."""
        picture, view = self.view.picture, self.view.view
        assert picture
        if picture.width <= WIDEST_PICTURE:
            header = picture.header
            picture.in_view(0, picture.width)
            view = view._replace(left=0, width=picture.width, height=view.height + picture.header - header)
        return picture.image(view)

    def keep_for_report(self) -> None:
        self._bench.document.edit(tr("Use this panel in the report"), self.section.keep)
        self._bench.status(tr("The report will show these wells, hung and spaced as they are here."))
