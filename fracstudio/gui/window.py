"""The main window: the workbench with every feature installed."""

from collections.abc import Sequence
from functools import partial
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QDialog, QVBoxLayout, QWidget

from fracstudio.formats.project_file import SUFFIX
from fracstudio.gui import menus
from fracstudio.gui.garbage import GarbageCollector
from fracstudio.gui.preferences import preferences
from fracstudio.gui.projects import Projects
from fracstudio.gui.welcome import Welcome
from fracstudio.gui.workbench import Workbench
from fracstudio.messages import tr

ROOMY = QSize(1600, 980)
"""The first window's size. On a smaller screen it is maximised."""

# Modules of this package with `install(bench)`, in the order of their buttons and tabs.
FEATURES = (
    "importing.feature",
    "running",
    "panels.project_tree",
    "panels.properties",
    "panels.results",
    "tracks.feature",
    "correlation.feature",
    "events.feature",
    "stages.feature",
    "crossplot.feature",
    "mending.feature",
    "field.feature",
    "labelling.feature",
    "aperture.feature",
    "pay.feature",
    "petrophysics.feature",
    "tight_rock.feature",
    "fractures.feature",
    "exporting.feature",
    "next_steps",
    "panels.jobs",
)


class MainWindow(Workbench):
    def __init__(self) -> None:
        super().__init__()
        self._closed = False
        self._garbage = GarbageCollector(self)
        self.projects = Projects(self)
        for banner in (self.banner, self.projects.warning):
            banner.changing.connect(self.docks.hold_views)
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)  # Qt's own would offer to hide the toolbar
        menus.add_undo(self)
        for name in FEATURES:
            import_module(f"{__package__}.{name}").install(self)
        self.welcome = Welcome(self, self.projects)
        self._middle = QWidget()
        self.setCentralWidget(self._middle)
        QVBoxLayout(self._middle).addWidget(self.welcome)
        menus.add_view(self)
        self.menus["file"].addSeparator()
        self.add_action("file", tr("&Quit"), self.close, key="quit", shortcut="Ctrl+Q")
        self.add_action("help", tr("Open the synthetic demo"), self.projects.open_demo, icon="flask-outline")
        self.add_action("help", tr("Start the demo afresh"), partial(self.projects.open_demo, self.projects.reset_demo))
        menus.add_help(self)
        self.selection.changed.connect(self._follow_selection)
        self._restore_layout()

    def open_paths(self, paths: Sequence[Path]) -> None:
        """Open a project, and import data files and saved models, whichever are among the paths."""
        if projects := [path for path in paths if path.suffix.lower() == SUFFIX]:
            self.projects.open(projects[0], partial(self.open_paths, [path for path in paths if path not in projects]))
        else:
            self.importer(paths)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        self.attempt(partial(self.open_paths, paths))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._closed:
            return
        if not self.projects.may_leave():
            event.ignore()
            return
        self._closed = True
        stored = preferences()
        stored.setValue("geometry", self.saveGeometry())
        if self.selection.subject:
            stored.setValue("layout", self.docks.state())
        self.closing.emit()
        for dialog in self.findChildren(QDialog):
            dialog.close()
        self.hide()
        self.jobs.shut_down()
        self.document.close()
        self._garbage.stop()

    def _restore_layout(self) -> None:
        geometry = preferences().value("geometry")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            self.resize(self.screen().availableSize().boundedTo(ROOMY))
            if self.size() != ROOMY:
                self.setWindowState(Qt.WindowState.WindowMaximized)

    def _follow_selection(self) -> None:
        was_empty, empty = not self.welcome.isHidden(), self.selection.subject is None
        if empty and not was_empty:
            preferences().setValue("layout", self.docks.state())
        self.welcome.setVisible(empty)
        # Flattened, not hidden: it is what makes the middle column take the spare width.
        self._middle.setMaximumHeight(self.maximumHeight() if empty else 0)
        if was_empty and not empty and isinstance(layout := preferences().value("layout"), QByteArray):
            self.docks.restore(layout)
            for banner in (self.banner, self.projects.warning):  # toolbars too, to Qt
                banner.setVisible(bool(banner.text))
        self.docks.refresh()
