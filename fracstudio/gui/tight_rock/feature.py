"""Adds Tight rock's settings by zone, and the tool that picks the baseline of TOC on the log tracks."""

from functools import partial

import numpy as np

from fracstudio.analyses.tight_rock.profile import Profile
from fracstudio.analyses.tight_rock.settings import KEY, TightRockSettings
from fracstudio.errors import InputError
from fracstudio.formatting import to_figures
from fracstudio.gui.depth_tools import DepthTool
from fracstudio.gui.workbench import Workbench
from fracstudio.messages import tr
from fracstudio.model.well import Well


def install(bench: Workbench) -> None:
    bench.settings_buttons[KEY].append((tr("Settings by zone…"), partial(_edit_zones, bench)))
    help = tr("Drag over shale with no organic matter: Tight rock reads the baseline of TOC there.")
    pick = partial(_pick_baseline, bench)
    bench.depth_tools.append(DepthTool(tr("Pick TOC baseline"), "molecule", help, pick, _has_toc_logs))


def _edit_zones(bench: Workbench) -> None:
    from fracstudio.gui.tight_rock.zone_sheet import ZoneSheet

    well = bench.selection.well
    if well is None or not bench.project.zones_of(well):
        raise InputError(tr("Select a well with tops or zones first."))
    ZoneSheet(bench, well).open()


def _has_toc_logs(well: Well) -> bool:
    return bool(well.preferred_curve("sonic") and well.preferred_curve("deep"))


def _pick_baseline(bench: Workbench, well: Well, top: float, base: float) -> None:
    logs = Profile(bench.project, well, TightRockSettings())
    rows = (well.depth >= top) & (well.depth <= base) & np.isfinite(logs.deep + logs.sonic)
    if not rows.any():
        raise InputError(tr("Drag over shale that has both a sonic and a deep resistivity."))
    resistivity, sonic = (to_figures(float(np.median(log[rows])), 4) for log in (logs.deep, logs.sonic))
    baseline = {"lean_resistivity": resistivity, "lean_sonic": sonic}
    TightRockSettings().with_values(baseline)  # Raises if no shale could read so.
    bench.document.edit(tr("Pick the TOC baseline"), well.with_choices(KEY, baseline))
    bench.notify(tr("The baseline of TOC is {rt:g} ohm.m and {sonic:g} us/ft.", rt=resistivity, sonic=sonic))
