"""Support follows the first answer of Find planes, as a job of its own."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from fracstudio.algorithms import precompile
from fracstudio.analyses.event_errors import KEY
from fracstudio.analyses.planes import ANALYSIS, settings_used, tested, with_support
from fracstudio.gui.jobs import Job
from fracstudio.gui.workbench import Workbench
from fracstudio.kinds.planes import counted
from fracstudio.messages import joined, tr, trn
from fracstudio.model.catalog import Catalog
from fracstudio.model.plane import Plane
from fracstudio.progress import Progress


def follow_search(bench: Workbench, search: Job) -> None:
    """Test the planes that a search in the window has just given."""
    if search.state != "done" or not search.key.startswith(f"{KEY}:"):
        return
    for catalog in bench.project.catalogs:
        result = catalog.result(KEY)
        is_due = result and result.recipe and result.recipe.settings.get("support") is False
        if is_due and catalog.planes and ANALYSIS.settings_for(bench.project, catalog).support:
            start_test(bench, catalog, search)


def start_test(bench: Workbench, catalog: Catalog, search: Job | None = None) -> None:
    """If nothing is edited meanwhile, the outcome is undone together with the `search`."""
    settings, key = settings_used(catalog), f"support:{catalog.id}"

    def work(progress: Progress) -> tuple[Plane, ...]:
        precompile.wait(progress)
        return tested(catalog, catalog.planes, settings, progress)

    def done(planes: Sequence[Plane]) -> None:
        now = bench.project.find(catalog.id)
        if isinstance(now, Catalog) and (after := with_support(now, planes)) is not now:
            bench.document.edit(tr("Test support"), after, drag=search)
            _tell(bench, after)

    bench.jobs.cancel_earlier(key)
    bench.jobs.start(tr("Testing support: {name}", name=catalog.name), work, done, key=key)


def _tell(bench: Workbench, catalog: Catalog) -> None:
    count = sum(each.is_weak for each in catalog.planes)
    weak = trn("{count:,} group is weak.", "{count:,} groups are weak.", count) if count else ""
    bench.status(joined([tr("Support is tested, and leaves {counts}.", counts=counted(catalog.planes)), weak]))
    doubled = [plane for plane in catalog.reported_planes.values() if plane.may_be_two]
    if doubled:
        plane = max(doubled, key=lambda each: each.size)
        look = tr("Look at {name}", name=plane.name), partial(_look_at, bench, catalog.id, plane.id)
        bench.notify(tr("{name} may be two planes. Split (X) parts it.", name=plane.name), action=look)


def _look_at(bench: Workbench, catalog_id: str, plane_id: str) -> None:
    bench.banner.clear_message()  # The panel repeats the offer for as long as it holds.
    catalog = bench.project.find(catalog_id)
    if isinstance(catalog, Catalog) and any(plane.id == plane_id for plane in catalog.planes):
        bench.selection.select(catalog_id)
        bench.selection.select_planes([plane_id])
        bench.docks.show("edge_on")
