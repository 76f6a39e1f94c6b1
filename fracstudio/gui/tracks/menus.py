"""The menus of the Logs panel: what a right click offers, and layouts."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from importlib.resources.abc import Traversable

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QMenu

from fracstudio.errors import InputError, explain
from fracstudio.gui import dialogs
from fracstudio.gui.tracks import edits
from fracstudio.gui.tracks.editor import Landing, TrackEditor
from fracstudio.gui.tracks.tops import edit_top, with_top
from fracstudio.gui.widgets import literal
from fracstudio.kinds.marks import Line, Mark, Scaled
from fracstudio.messages import tr
from fracstudio.model.layout import Entry, Layout, Track
from fracstudio.model.logs import Curve
from fracstudio.model.zones import Top
from fracstudio.plots.tracks import templates
from fracstudio.plots.tracks.contents import DEPTH, contents
from fracstudio.plots.tracks.layout import settled
from fracstudio.plots.tracks.titles import TEMPLATE_TITLES
from fracstudio.progress import Progress


def fill_context_menu(menu: QMenu, editor: TrackEditor, point: QPointF) -> None:
    add, well, layout = partial(_add, editor, menu), editor.well, editor.layout_shown
    editor.picking.fill_menu(menu, point)
    if top := editor.top_at(point):
        add(tr("Edit the top {top}…", top=top.name), partial(edit_top, editor.bench, well, top))
        delete = tr("Delete the top {top}", top=top.name)
        add(delete, lambda: editor.bench.document.edit(delete, with_top(editor.well, top, None)))
    elif point.y() >= editor.header_height:
        here = Top("", round(editor.depth_at(point), 2))
        add(tr("Add a top here…"), partial(edit_top, editor.bench, well, here))
    menu.addSeparator()
    place = editor.editable_track_at(point)
    is_plain = place is not None and not editor.tracks.pictures[place].is_depth
    if place is not None and is_plain:
        _add_entries(menu, editor, place, editor.entry_at(point))
        _add_contents(menu.addMenu(tr("Add to this track")), editor, Landing(place, False))
    after = len(layout) if place is None else place + 1
    _add_contents(menu.addMenu(tr("Add a track")), editor, Landing(after, True))
    if place is not None and is_plain:
        add(tr("Rename the track…"), partial(editor.rename_track, place))
        add(tr("Remove the track"), partial(editor.commit, tr("Remove a track"), edits.removed(layout, place)))


def fill_layout_menu(menu: QMenu, editor: TrackEditor) -> None:
    add, bench = partial(_add, editor, menu), editor.bench
    _add_contents(menu.addMenu(tr("Add a track")), editor, Landing(len(editor.layout_shown), True))
    menu.addSeparator()
    add(tr("The usual tracks"), lambda: bench.document.edit(tr("Reset the tracks"), replace(editor.well, layout=None)))
    own = templates.own_templates()
    for name, file in (templates.shipped_templates() | own).items():
        title = name if name in own else TEMPLATE_TITLES[name]
        add(title, partial(_use_template, editor, title, file))
    menu.addSeparator()
    add(tr("Save as a template…"), partial(_save_template, editor))
    if own:
        deleting = menu.addMenu(tr("Delete a template"))
        for name in own:
            _add(editor, deleting, name, partial(_delete_template, editor, name))
    if len(bench.project.wells) > 1:
        add(tr("Use this layout for every well"), partial(_use_everywhere, editor))


def _add(editor: TrackEditor, menu: QMenu, text: str, command: Callable[[], object]) -> None:
    well = editor.bench.selection.well

    def run() -> None:
        if editor.bench.selection.well is not well:  # the command holds places and curves that may be gone
            raise InputError(tr("The well changed while the menu was open. Choose again."))
        command()

    menu.addAction(literal(text), partial(editor.bench.attempt, run))


def _add_entries(menu: QMenu, editor: TrackEditor, place: int, pointed: tuple[int, int] | None) -> None:
    """For the entry under the pointer, or else for all of the track's."""
    picture = editor.tracks.pictures[place]
    numbers = [pointed[1]] if pointed else range(len(picture.entries))
    for number in (each for each in numbers if isinstance(picture.marks[each], Scaled)):
        name = picture.drawings[number].name
        _add(editor, menu, tr("Scale and colour of {name}…", name=name), partial(editor.open_style, place, number))
    for number in numbers:
        _add_preference(menu, editor, picture.marks[number])
    for number in numbers:
        _add_curve_commands(menu, editor, picture.marks[number])
    for number in numbers:
        text = tr("Hide {name}", name=picture.drawings[number].name)
        rest = edits.without_entry(editor.layout_shown, place, picture.entries[number].key)
        _add(editor, menu, text, partial(editor.commit, text, rest))
    menu.addSeparator()


def _add_preference(menu: QMenu, editor: TrackEditor, mark: Mark) -> None:
    """For a curve that could stand for its family, and does not."""
    if not isinstance(mark, Line):
        return
    well, curve = editor.well, mark.column
    if curve in well.curves and curve.family and curve.count and well.preferred_curve(curve.family) is not curve:
        text = tr("Prefer {curve} for {family}", curve=curve.name, family=curve.kind.title)
        _add(editor, menu, text, lambda: editor.bench.document.edit(text, editor.well.preferring(curve)))


def _add_curve_commands(menu: QMenu, editor: TrackEditor, mark: Mark) -> None:
    if isinstance(mark, Line) and isinstance(curve := mark.column, Curve) and curve in editor.well.curves:
        commands = menu.addMenu(literal(tr("Mend or rename {name}", name=curve.name)))
        for title, command in editor.bench.curve_commands:
            _add(editor, commands, title, partial(command, curve))


def _add_contents(menu: QMenu, editor: TrackEditor, landing: Landing) -> None:
    def show(title: str, entry: Entry) -> None:
        editor.commit(tr("Show {name}", name=title), editor.with_landed(editor.layout_shown, entry, landing))

    menu.setStyleSheet("QMenu { menu-scrollable: 1; }")
    if landing.is_new:
        with_empty = edits.inserted(editor.layout_shown, landing.place, Track())
        _add(editor, menu, tr("Empty"), partial(editor.commit, tr("Add a track"), with_empty))
    present = {DEPTH.key, *(() if landing.is_new else (e.key for e in editor.layout_shown[landing.place].entries))}
    kind = ""
    for key, mark in contents(editor.bench.project, editor.well).items():
        if key not in present:
            if kind != key[0]:
                menu.addSeparator()
            kind = key[0]
            title = tr("{table}: {column}", table=key[1], column=mark.heading) if key[1] else mark.heading
            _add(editor, menu, title, partial(show, mark.heading, mark.entry))


def _use_template(editor: TrackEditor, name: str, file: Traversable) -> None:
    layout = templates.apply_template(templates.read_template(file), editor.bench.project, editor.well)
    editor.commit(tr("Use the template {name}", name=name), layout)


def _save_template(editor: TrackEditor) -> None:
    name = dialogs.ask_name(editor, tr("Save as a template"), tr("Name"))
    if not name:
        return
    if name not in templates.own_templates() or dialogs.confirm(
        editor, tr("Replace the template {name}?", name=name), tr("Replace")
    ):
        templates.save_template(name, templates.as_template(editor.layout_shown, editor.bench.project, editor.well))
        editor.bench.status(tr("The template {name} is in the Tracks menu of every project.", name=name))


def _delete_template(editor: TrackEditor, name: str) -> None:
    if dialogs.confirm(editor, tr("Delete the template {name}? This cannot be undone.", name=name), tr("Delete")):
        try:
            templates.template_path(name).unlink()
        except OSError as error:
            raise InputError(explain(error)) from error


def _use_everywhere(editor: TrackEditor) -> None:
    """It reads every well, so it is a job."""
    bench, project, text = editor.bench, editor.bench.project, tr("Use one layout for every well")
    template = templates.as_template(editor.layout_shown, project, editor.well)

    def lay_out(progress: Progress) -> dict[str, Layout | None]:
        layouts = {}
        for well in progress.over(project.wells):
            with suppress(InputError):  # it has nothing that the layout draws
                layouts[well.id] = settled(project, well, templates.apply_template(template, project, well)).layout
        return layouts

    def keep(layouts: dict[str, Layout | None]) -> None:
        wells = (replace(well, layout=layouts[well.id]) for well in bench.project.wells if well.id in layouts)
        bench.document.edit(text, bench.project.with_subjects(wells))

    bench.jobs.start(text, lay_out, keep, key="layouts")
