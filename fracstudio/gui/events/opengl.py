"""Asks a child process whether OpenGL works: on a remote desktop, merely trying can crash."""

from collections.abc import Sequence
from importlib import import_module

from PySide6.QtCore import QObject, QProcess, QProcessEnvironment, QThread, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QOffscreenSurface, QOpenGLContext

from fracstudio import child

PATIENCE_MS = 30_000
NEEDED = (2, 1)


class _Loader(QThread):
    """Importing PyOpenGL, and pyqtgraph's items for it, takes too long for the GUI thread."""

    def run(self) -> None:
        import_module("pyqtgraph.opengl")


class OpenGLProbe(QObject):
    answered = Signal()
    works: bool | None = None
    """None until it is known. One answer serves the whole run."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._process = QProcess(self)
        self._process.finished.connect(self._finished)
        self._process.errorOccurred.connect(self._failed)
        self._loader = _Loader(self)
        self._loader.finished.connect(self._loaded)

    def start(self) -> None:
        if self.works is not None or self._process.program():
            return
        if (platform := QGuiApplication.platformName()) in ("offscreen", "minimal"):
            self._answer(False)
            return
        environment = QProcessEnvironment.systemEnvironment()
        environment.insert("QT_QPA_PLATFORM", platform)
        self._process.setProcessEnvironment(environment)
        program, *arguments = child.command("gui.events.opengl")
        self._process.start(program, arguments)
        QTimer.singleShot(PATIENCE_MS, self._process, self._process.kill)

    def stop(self) -> None:
        self._process.blockSignals(True)
        self._process.kill()
        self._process.waitForFinished()
        self._loader.wait()

    def _finished(self, code: int, status: QProcess.ExitStatus) -> None:
        if code == 0 and status == QProcess.ExitStatus.NormalExit:
            self._loader.start()
        else:
            self._answer(False)

    def _loaded(self) -> None:
        self._answer(True)

    def _failed(self, _error: QProcess.ProcessError) -> None:
        self._answer(False)

    def _answer(self, works: bool) -> None:
        OpenGLProbe.works = works
        self.answered.emit()


def main(_arguments: Sequence[str]) -> int:
    """In the child: 0 if Qt gets a recent enough context, and PyOpenGL can use it."""
    from OpenGL import GL

    app = QGuiApplication([])
    surface, context = QOffscreenSurface(), QOpenGLContext(app)
    surface.create()
    if not (context.create() and context.makeCurrent(surface)):
        return 1
    version = context.format().majorVersion(), context.format().minorVersion()
    return 0 if (context.isOpenGLES() or version >= NEEDED) and GL.glCreateProgram() else 1
