"""Adds the Core depths panel, and the tools and buttons of Predict aperture, to the window."""

from collections.abc import Callable
from functools import partial
from typing import cast

from PySide6.QtWidgets import QWidget

from fracstudio.analyses import setting_edits
from fracstudio.analyses.aperture import ANALYSIS, edits
from fracstudio.analyses.aperture.choices import logs_to_predict
from fracstudio.analyses.aperture.samples import target_names
from fracstudio.errors import InputError
from fracstudio.gui import dialogs
from fracstudio.gui.depth_tools import DepthTool
from fracstudio.gui.panels.settings import SettingsPanel
from fracstudio.gui.workbench import Workbench
from fracstudio.messages import joined, tr
from fracstudio.model.logs import Curve
from fracstudio.model.well import Well

DOCK = "core_depths"
STROKES = tr("Drag to add depths; drag within a stretch to cut it, or click it to take it away.")


def install(bench: Workbench) -> None:
    def build() -> QWidget:
        from fracstudio.gui.aperture.matching import MatchingPanel

        return MatchingPanel(bench)

    bench.docks.add(DOCK, tr("Core depths"), build, "views", about=Well, when=lambda: _can_match(bench.selection.well))
    match = partial(_match_depths, bench)
    bench.add_action(
        "analyse", tr("Match core depths"), match, icon="arrow-up-down", help=tr("Move samples onto log depth.")
    )
    title, predict = tr("Predict a log…"), partial(_predict_log, bench)
    bench.menus["curves"].addSeparator()
    bench.add_action(
        "curves", title, predict, key="curves_predict", help=tr("Rebuild a missing or spoiled log from the others.")
    )
    bench.curve_commands.append((title, predict))
    bench.depth_tools += [
        DepthTool(
            tr("Bad hole"),
            "alert-octagon-outline",
            joined([tr("Bad hole is flagged in predictions and kept out of training."), STROKES]),
            partial(_pick_bad_hole, bench),
            lambda well: well.imported_curves,
        ),
        DepthTool(
            tr("Show curve"),
            "eye-outline",
            joined([tr("Choose where the predicted curve is shown."), STROKES]),
            lambda well, top, base: _show(bench, lambda each: edits.pick_shown(each, top, base)),
            edits.predicted_curves,
        ),
    ]
    bench.settings_buttons[ANALYSIS.key] += [
        (tr("Match core depths"), match),
        (tr("Highlight bad hole"), partial(_highlight_bad_hole, bench)),
        (tr("Show the whole curve"), partial(_show, bench, edits.show_everywhere)),
        (tr("Show it where sampled"), partial(_show, bench, edits.show_sampled)),
    ]
    bench.analysis_finished.connect(lambda key: bench.docks.show("logs") if key == ANALYSIS.key else None)


def _predict_log(bench: Workbench, curve: Curve | None = None) -> None:
    """Open the analysis with a log as its target. The user sees the inputs there before anything is trained."""
    well, title = bench.selection.well, tr("Predict a log")
    if not (well and well.imported_curves and (offered := logs_to_predict(bench.project.field_of(well), well))):
        raise InputError(tr("Select a well with logs first."))
    target = curve and well.original_of(curve).name
    if target not in offered:
        titles = list(offered.values())
        if (chosen := dialogs.ask_choice(bench, title, tr("Log"), titles, titles[0])) is None:
            return
        target = list(offered)[titles.index(chosen)]
    # What was chosen for another target would not suit this one.
    project = setting_edits.forgotten_by_subjects(bench.project, [well], ANALYSIS.key, ("curves", "train_on"))
    for name, value in {"model": "", "target": target}.items():
        project = setting_edits.chosen_for_subjects(project, [project.well(well.id)], ANALYSIS.key, name, value)
    bench.document.edit(title, project)
    bench.selection.select(well.id)
    bench.docks.show("settings")
    cast(SettingsPanel, bench.docks.all["settings"].content()).choose(ANALYSIS.key)
    bench.status(tr("Check the curves to predict {log} from, and press Run.", log=target))


def _can_match(well: Well | None) -> bool:
    return bool(well and well.imported_curves and target_names([well]))


def _match_depths(bench: Workbench) -> None:
    if not ((well := bench.selection.well) and _can_match(well)):
        raise InputError(tr("Select a well that has both logs and samples first."))
    bench.selection.select(well.id)
    bench.docks.show(DOCK)


def _pick_bad_hole(bench: Workbench, well: Well, top: float, base: float) -> None:
    edited = edits.pick_bad_hole(well, top, base, ANALYSIS.settings_for(bench.project, well))
    if edited is not well:
        bench.document.edit(tr("Edit the bad hole"), edited)
    _highlight_bad_hole(bench)


def _highlight_bad_hole(bench: Workbench) -> None:
    if not ((well := bench.selection.well) and well.imported_curves):
        raise InputError(tr("Import well logs first."))
    bad = edits.hole_mask(well, ANALYSIS.settings_for(bench.project, well))
    bench.docks.show("logs")
    bench.selection.select_depths(well.depth[bad])
    counts = {"count": bad.sum(), "total": len(bad), "well": well.name}
    bench.status(tr("Bad hole, highlighted: {count:,} of the {total:,} depths of {well}.", **counts))


def _show(bench: Workbench, edit: Callable[[Well], Well]) -> None:
    if not ((well := bench.selection.well) and edits.predicted_curves(well)):
        raise InputError(tr("This well has no predicted curve yet: run Predict aperture first."))
    edited = edit(well)
    if edited is not well:
        bench.document.edit(tr("Choose where the curve is shown"), edited)
