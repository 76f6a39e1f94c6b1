"""The files that are looked for in a folder. A file that is named is read whatever its suffix."""

import os
from collections.abc import Iterator
from pathlib import Path

from fracstudio.formatting import natural_order
from fracstudio.messages import tr
from fracstudio.progress import Progress

LOG_SUFFIXES = (".las", ".dlis", ".lis")
SUFFIXES = (
    *LOG_SUFFIXES,
    *(".csv", ".tsv", ".txt", ".dat", ".asc", ".prn", ".dev"),
    *(".xlsx", ".xlsm", ".xls"),
    *(".xml", ".qml", ".quakeml", ".reloc", ".growclust_cat"),
    *(".scml", ".sc3ml", ".hyp", ".pha", ".zmap"),
)
PHOTO_SUFFIXES = (".jpg", ".jpeg", ".png", ".tif", ".tiff")


def files_in(
    top: Path, progress: Progress | None = None, output: Path | None = None, photos: bool = False
) -> Iterator[Path]:
    """The data files in and under a folder, by name. Hidden ones and a spreadsheet's lock files are left out.

    So is a folder under it that takes a command's `output`: the results of an earlier run are no input.
    """
    suffixes = (*SUFFIXES, *PHOTO_SUFFIXES) if photos else SUFFIXES
    left_out = output.resolve() if output else None
    for folder, folders, names in os.walk(top):
        (progress or Progress()).report(0, tr("Looking for files"))
        folders[:] = sorted((name for name in folders if not name.startswith((".", "__"))), key=natural_order)
        folders[:] = [name for name in folders if Path(folder, name).resolve() != left_out]
        visible = (Path(folder, name) for name in sorted(names, key=natural_order) if not name.startswith((".", "~$")))
        yield from (path for path in visible if path.suffix.lower() in suffixes)
