"""The Import commands, and the handler of dropped files."""

from collections.abc import Sequence
from pathlib import Path

from fracstudio.formats.folders import PHOTO_SUFFIXES, SUFFIXES
from fracstudio.gui import dialogs
from fracstudio.gui.workbench import Workbench
from fracstudio.messages import joined, tr

FILTERS = joined(
    [
        tr("Logs, tables and catalogs ({patterns})", patterns=" ".join(f"*{suffix}" for suffix in SUFFIXES)),
        tr("Core photographs ({patterns})", patterns=" ".join(f"*{suffix}" for suffix in PHOTO_SUFFIXES)),
        tr("All files (*)"),
    ],
    ";;",
)


def install(bench: Workbench) -> None:
    def take(paths: Sequence[Path]) -> None:
        if paths:
            from fracstudio.gui.importing.importer import import_paths

            import_paths(bench, paths)

    def ask_folder() -> None:
        if folder := dialogs.ask_folder(bench, tr("Import folder")):
            take([folder])

    bench.importer = take
    files = bench.add_action(
        "file",
        tr("&Import files…"),
        lambda: take(dialogs.ask_files(bench, tr("Import files"), FILTERS)),
        key="import_files",
        icon="tray-arrow-down",
        shortcut="Ctrl+I",
        help=tr("Logs, core, layers, tops, surveys, event catalogs and stages"),
        toolbar=True,
    )
    files.setIconText(tr("Import"))
    bench.add_action(
        "file",
        tr("Import &folder…"),
        ask_folder,
        key="import_folder",
        icon="folder-download-outline",
        help=tr("Every data file in a folder"),
    )
