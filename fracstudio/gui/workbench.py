"""What the main window offers to features. A feature is a module with `install(bench)`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from fracstudio.analyses.declaration import Task
from fracstudio.errors import InputError
from fracstudio.gui.banner import Banner
from fracstudio.gui.depth_tools import DepthTool, Guide
from fracstudio.gui.docks import Docks
from fracstudio.gui.document import Document
from fracstudio.gui.jobs import Job, Jobs
from fracstudio.gui.number_field import NumberField
from fracstudio.gui.selection import Selection
from fracstudio.gui.staleness import Staleness
from fracstudio.gui.style import icon as make_icon
from fracstudio.gui.widgets import bare_title, tip
from fracstudio.lengths import prefer_unit
from fracstudio.messages import tr
from fracstudio.model.logs import Curve
from fracstudio.model.project import Project

Command = Callable[[], object]
AFTER_VIEWS_MS = 10
MENUS = {
    "file": tr("&File"),
    "edit": tr("&Edit"),
    "view": tr("&View"),
    "curves": tr("&Curves"),
    "analyse": tr("&Analyse"),
    "help": tr("&Help"),
}
TASKS: dict[Task, tuple[str, str, str]] = {
    "wells": (tr("Wells"), tr("Analyse wells"), "chart-timeline-variant"),
    "frac_job": (tr("Frac job"), tr("Analyse a frac job"), "chart-scatter-plot"),
}
"""What analyses and panels are grouped by: the title of the submenu, and the words and icon of the toolbar's button."""


class Workbench(QMainWindow):
    theme_changed = Signal()
    """Light became dark or the reverse: plots ask `plots.theme.current()` again."""
    units_changed = Signal()
    """The user prefers another unit of length: views draw their lengths again."""
    closing = Signal()
    """The window is about to close for good: stop timers and child processes."""
    analysis_finished = Signal(str)
    """With the analysis's key, once its results are in the project and its subject is selected."""
    result_in_hand = Signal(str)
    """With the key of a result that the user has turned to. The tracks make room for it."""
    previewed = Signal(object)
    """With the project as a drag under way would leave it. The tracks show it, and nothing is stored."""
    guides_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.document = Document(self)
        self.selection = Selection(self.document)
        self.jobs = Jobs(self)
        self.staleness = Staleness(self.document)
        self.docks = Docks(self, self.selection)
        self.menus: dict[str, QMenu] = {key: self.menuBar().addMenu(title) for key, title in MENUS.items()}
        self.commands: dict[str, QAction] = {}
        """The actions that were given a key."""
        self.toolbar = self.addToolBar(tr("Toolbar"))
        self.toolbar.setObjectName("main")
        self.toolbar.setMovable(False)
        self.toolbar.setIconSize(QSize(20, 20))
        self.toolbar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.banner = Banner(self)

        self.importer: Callable[[Sequence[Path]], object] = lambda _paths: None
        """Takes the files and folders that are dropped on the window or named at the start."""
        self.depth_tools: list[DepthTool] = []
        self.take_depths: Callable[[float, float], bool] | None = None
        """Is given the start and end of a drag made with no tool, and says whether it still selects samples."""
        self.curve_commands: list[tuple[str, Callable[[Curve], object]]] = []
        """What a right click offers for a curve on the tracks."""
        self.guides: Sequence[Guide] = ()
        """The lines to drag on the current well's tracks."""
        self.gestures: list[tuple[str, str, str]] = []
        """Where, what and which keys, for those that no menu shows. Help lists them."""
        self.table_links: dict[str, Callable[[Any], object]] = {}
        """By a result's table's key: what ties the rows of its `TableView` to the selection."""
        self.launchers: dict[str, Command] = {}
        """By analysis key: what its toolbar button does in place of running it."""
        self.settings_buttons: dict[str, list[tuple[str, Command]]] = defaultdict(list)
        """By analysis key: buttons under its form, such as the editor of a hidden setting."""

        self.document.replaced.connect(self.jobs.leave_project)
        self.document.replaced.connect(self.banner.clear_message)
        self.document.replaced.connect(self.statusBar().clearMessage)
        self.closing.connect(self.staleness.shut_down)
        self.jobs.ended.connect(self._job_ended)

    @property
    def project(self) -> Project:
        return self.document.project

    def add_action(
        self,
        menu: str | QMenu,
        text: str,
        command: Command,
        *,
        key: str = "",
        icon: str = "",
        shortcut: str = "",
        help: str = "",
        toolbar: bool = False,
    ) -> QAction:
        """Add a command to a menu, which may be named by its key. If it raises `InputError`, the user is told why."""
        action = QAction(text, self, shortcut=QKeySequence(shortcut))
        if key:
            action.setObjectName(key)
            self.commands[key] = action
        action.setIconText(bare_title(action))
        if icon:
            action.setIcon(make_icon(icon))
        action.setStatusTip(help)
        action.setToolTip(tip(tr("{help} ({keys})", help=help, keys=shortcut) if help and shortcut else help))
        action.triggered.connect(lambda: self.attempt(command))
        (self.menus[menu] if isinstance(menu, str) else menu).addAction(action)
        if toolbar:
            self.toolbar.addAction(action)
        return action

    def after_views(self) -> QTimer:
        """A timer to start at a change. It runs out once the views have drawn that: more work at once would stall."""
        timer = QTimer(self, singleShot=True, interval=AFTER_VIEWS_MS)
        self.closing.connect(timer.stop)
        return timer

    def show_guides(self, guides: Sequence[Guide]) -> None:
        self.guides = guides
        self.guides_changed.emit()

    def set_length_unit(self, unit: str) -> None:
        """Show lengths in "m" or "ft" from now on, or with "" as their files gave them."""
        prefer_unit(unit)
        for field in self.findChildren(NumberField):
            field.redraw()
        self.units_changed.emit()

    def attempt(self, command: Command) -> None:
        """Do something for the user, and show an `InputError` as a message."""
        try:
            command()
        except InputError as error:
            self.notify(error.message, warning=True)

    def notify(self, text: str, warning: bool = False, action: tuple[str, Command] | None = None) -> None:
        """Show a message, with a button if there is an `action`, until it is dismissed or replaced."""
        self.banner.say(text, warning, action)

    def status(self, text: str) -> None:
        """Show a passing line at the foot of the window, such as the values under the cursor."""
        self.statusBar().showMessage(text)

    def _job_ended(self, job: Job) -> None:
        if job.state == "failed":
            self.notify(tr("{job}: {cause}", job=job.title, cause=job.message), warning=True)
        elif job.state == "cancelled":
            self.status(tr("{job} was cancelled. {cause}", job=job.title, cause=job.message))
