"""What an empty window shows: what to do next."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from fracstudio.gui.projects import Projects
from fracstudio.gui.recent import project_title, recent_projects
from fracstudio.gui.style import app_icon, icon
from fracstudio.gui.widgets import button, label, tip
from fracstudio.gui.workbench import Workbench
from fracstudio.messages import tr


class Welcome(QWidget):
    def __init__(self, bench: Workbench, projects: Projects) -> None:
        super().__init__()
        self._bench, self._projects = bench, projects
        logo = QLabel(pixmap=app_icon().pixmap(84))
        title = label(tr("Drop your files here"), wrap=False)
        title.setStyleSheet("font-size: 18pt")
        hint = label(
            tr("Logs (LAS, DLIS, CSV, Excel), core and layer tables, surveys or event catalogs."), "muted", False
        )
        buttons = QHBoxLayout()
        buttons.addStretch()
        buttons.addWidget(button(tr("Import files…"), bench.commands["import_files"].trigger, primary=True))
        buttons.addWidget(button(tr("Open a project…"), partial(bench.attempt, projects.ask_open)))
        buttons.addWidget(button(tr("Open the synthetic demo"), partial(bench.attempt, projects.open_demo)))
        buttons.addStretch()
        self._heading = label(tr("Or go on with"), "muted", wrap=False)
        self.recent = QListWidget()
        self.recent.setSpacing(2)
        self.recent.setCursor(Qt.CursorShape.PointingHandCursor)
        self.recent.setFrameShape(QFrame.Shape.NoFrame)
        self.recent.setFixedWidth(26 * self.fontMetrics().height())
        self.recent.itemClicked.connect(self._open)
        self.recent.itemActivated.connect(self._open)
        layout = QVBoxLayout(self)
        layout.setSpacing(12)
        layout.addStretch(2)
        for widget in (logo, title, hint):
            layout.addWidget(widget, alignment=Qt.AlignmentFlag.AlignHCenter)
        layout.addLayout(buttons)
        layout.addSpacing(16)
        for below in (self._heading, self.recent):
            layout.addWidget(below, alignment=Qt.AlignmentFlag.AlignHCenter)
        layout.addStretch(3)

    def showEvent(self, event: QShowEvent) -> None:
        self.recent.clear()
        for path in recent_projects():
            if path != self._bench.document.path:
                item = QListWidgetItem(icon("history"), project_title(path), self.recent)
                item.setData(Qt.ItemDataRole.UserRole, path)
                item.setToolTip(tip(str(path)))
        self.recent.setFixedHeight(min(self.recent.count(), 8) * (self.recent.sizeHintForRow(0) + 4) + 4)
        for widget in (self._heading, self.recent):
            widget.setVisible(self.recent.count() > 0)

    def _open(self, item: QListWidgetItem) -> None:
        self._bench.attempt(partial(self._projects.open, item.data(Qt.ItemDataRole.UserRole)))
