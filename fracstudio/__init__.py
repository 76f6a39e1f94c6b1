"""FracStudio: lithology, fracture planes, fracture aperture and oil layers.

The public names load on first use, so importing the package loads neither Qt nor scikit-learn.
"""

from importlib import import_module
from typing import Any

from fracstudio.errors import InputError
from fracstudio.version import VERSION as __version__

_HOMES = {
    "read_logs": "formats.reading",
    "read_events": "formats.reading",
    "load_project": "formats.store",
    "save_project": "formats.store",
    "STOPTICS": "algorithms.st_optics",
    "PlaneFinder": "algorithms.planes",
    "ALCL": "algorithms.lithology.alcl",
    "DepthAwareLearner": "algorithms.lithology.depth_aware",
    "HECMRegressor": "algorithms.hecm",
    "SkSVMClassifier": "algorithms.sksvm",
}
__all__ = ["InputError", "__version__"]
__all__ += _HOMES


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'fracstudio' has no attribute {name!r}")
    return getattr(import_module(f"fracstudio.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
