"""What the main window offers to features. A feature is a module with `install(bench)`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from fracstudio.errors import InputError
from fracstudio.gui.banner import Banner
from fracstudio.gui.depth_tools import DepthTool
from fracstudio.gui.docks import Docks
from fracstudio.gui.document import Document
from fracstudio.gui.jobs import Job, Jobs
from fracstudio.gui.selection import Selection
from fracstudio.gui.style import icon as make_icon
from fracstudio.gui.widgets import tip
from fracstudio.model.project import Project

Command = Callable[[], object]


class Workbench(QMainWindow):
    theme_changed = Signal()
    """Light became dark or the reverse: plots ask `plots.theme.current()` again."""
    closing = Signal()
    """The window is about to close for good: stop timers and child processes."""
    analysis_finished = Signal(str)
    """With the analysis's key, once its results are in the project and its subject is selected."""

    def __init__(self) -> None:
        super().__init__()
        self.document = Document(self)
        self.selection = Selection(self.document)
        self.jobs = Jobs(self)
        self.docks = Docks(self, self.selection)
        self.menus: dict[str, QMenu] = {
            name: self.menuBar().addMenu(f"&{name}") for name in ("File", "Edit", "View", "Analyse", "Help")
        }
        self.toolbar = self.addToolBar("Toolbar")
        self.toolbar.setObjectName("main")
        self.toolbar.setMovable(False)
        self.toolbar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.banner = Banner(self)

        self.importer: Callable[[Sequence[Path]], object] = lambda _paths: None
        """Takes the files and folders that are dropped on the window or named at the start."""
        self.depth_tools: list[DepthTool] = []
        self.gestures: list[tuple[str, str, str]] = []
        """Where, what and which keys, for those that no menu shows. Help lists them."""
        self.launchers: dict[str, Command] = {}
        """By analysis key: what its toolbar button does in place of running it."""
        self.settings_buttons: dict[str, list[tuple[str, Command]]] = defaultdict(list)
        """By analysis key: buttons under its form, such as the editor of a hidden setting."""

        self.document.replaced.connect(self.jobs.leave_project)
        self.document.replaced.connect(self.banner.clear_message)
        self.document.replaced.connect(self.statusBar().clearMessage)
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
        icon: str = "",
        shortcut: str = "",
        help: str = "",
        toolbar: bool = False,
    ) -> QAction:
        """Add a command to a menu. If it raises `InputError`, the user is told why."""
        action = QAction(text, self, shortcut=QKeySequence(shortcut))
        action.setIconText(text.replace("&", "").rstrip("…"))
        if icon:
            action.setIcon(make_icon(icon))
        action.setStatusTip(help)
        action.setToolTip(tip(f"{help} ({shortcut})" if help and shortcut else help))
        action.triggered.connect(lambda: self.attempt(command))
        (self.menus[menu] if isinstance(menu, str) else menu).addAction(action)
        if toolbar:
            self.toolbar.addAction(action)
        return action

    def attempt(self, command: Command) -> None:
        """Do something for the user, and show an `InputError` as a message."""
        try:
            command()
        except InputError as error:
            self.notify(str(error), warning=True)

    def notify(self, text: str, warning: bool = False, action: tuple[str, Command] | None = None) -> None:
        """Show a message, with a button if there is an `action`, until it is dismissed or replaced."""
        self.banner.say(text, warning, action)

    def status(self, text: str) -> None:
        """Show a passing line at the foot of the window, such as the values under the cursor."""
        self.statusBar().showMessage(text)

    def _job_ended(self, job: Job) -> None:
        if job.state == "failed":
            named = job.message.startswith(f"Cannot {job.title[:1].lower()}{job.title[1:]}")
            self.notify(job.message if named else f"{job.title}: {job.message}", warning=True)
        elif job.state == "cancelled":
            self.status(f"{job.title} was cancelled. {job.message}")
