"""The functions of `import fracstudio as fs`. Each takes plain names and keywords, and calls what the window calls."""

from fracstudio.api.analyses import run, update
from fracstudio.api.correlation import accept_tops, tops
from fracstudio.api.curves import calculate, mend, rename_curve
from fracstudio.api.files import import_files, load_project, save_project, write_planes
from fracstudio.api.reports import set_report, write_report

__all__ = [
    "accept_tops",
    "calculate",
    "import_files",
    "load_project",
    "mend",
    "rename_curve",
    "run",
    "save_project",
    "set_report",
    "tops",
    "update",
    "write_planes",
    "write_report",
]
