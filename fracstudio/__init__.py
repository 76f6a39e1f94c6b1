"""FracStudio: petrophysics, lithology, pay, fracture aperture and fracture planes.

The names here, and those of `fracstudio.extend`, are public. They load on first use, so importing the package loads
neither Qt nor scikit-learn.

Examples
--------
>>> project = fs.import_files(["SYN-1.las", "SYN-2.las"])
>>> fs.run(project, "petrophysics").wells[0]  # doctest: +ELLIPSIS
<Well 'SYN-1': ... curves, results: petrophysics>
"""

from importlib import import_module
from typing import TYPE_CHECKING

from fracstudio.errors import InputError
from fracstudio.version import VERSION as __version__

if TYPE_CHECKING:
    from fracstudio.algorithms.hecm import HECMRegressor
    from fracstudio.algorithms.lithology.alcl import ALCL
    from fracstudio.algorithms.lithology.depth_aware import DepthAwareLearner
    from fracstudio.algorithms.planes import PlaneFinder
    from fracstudio.algorithms.sksvm import SkSVMClassifier
    from fracstudio.algorithms.st_optics import STOPTICS
    from fracstudio.api import (
        accept_tops,
        calculate,
        import_files,
        load_project,
        mend,
        rename_curve,
        run,
        save_project,
        set_report,
        tops,
        update,
        write_planes,
        write_report,
    )
    from fracstudio.formats.reading import read_events, read_logs
    from fracstudio.model.catalog import Catalog
    from fracstudio.model.project import Project
    from fracstudio.model.well import Well

__all__ = [
    "ALCL",
    "STOPTICS",
    "Catalog",
    "DepthAwareLearner",
    "HECMRegressor",
    "InputError",
    "PlaneFinder",
    "Project",
    "SkSVMClassifier",
    "Well",
    "__version__",
    "accept_tops",
    "calculate",
    "import_files",
    "load_project",
    "mend",
    "read_events",
    "read_logs",
    "rename_curve",
    "run",
    "save_project",
    "set_report",
    "tops",
    "update",
    "write_planes",
    "write_report",
]

_HOMES = {
    "HECMRegressor": "algorithms.hecm",
    "ALCL": "algorithms.lithology.alcl",
    "DepthAwareLearner": "algorithms.lithology.depth_aware",
    "PlaneFinder": "algorithms.planes",
    "SkSVMClassifier": "algorithms.sksvm",
    "STOPTICS": "algorithms.st_optics",
    **dict.fromkeys(["read_events", "read_logs"], "formats.reading"),
    "Catalog": "model.catalog",
    "Project": "model.project",
    "Well": "model.well",
}
"""The modules of the public names. Those that are not listed are in `api`."""

# A type checker that saw this would accept any name, also a misspelt one.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'fracstudio' has no attribute {name!r}")
        return getattr(import_module(f"fracstudio.{_HOMES.get(name, 'api')}"), name)


def __dir__() -> list[str]:
    return __all__
