"""Starts the application."""

import faulthandler
import gc
import logging
import platform
import signal
import sys
from collections.abc import Sequence
from functools import partial
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QLibraryInfo, Qt, QTimer, QTranslator
from PySide6.QtWidgets import QApplication

from fracstudio import foreground
from fracstudio.algorithms import precompile
from fracstudio.errors import InputError, explain
from fracstudio.formats.store.database import Damaged
from fracstudio.gui.style import app_icon, apply_look, chosen_look
from fracstudio.gui.window import MainWindow
from fracstudio.home import home
from fracstudio.languages import language
from fracstudio.messages import joined, tr
from fracstudio.version import VERSION

log = logging.getLogger(__name__)


def application() -> QApplication:
    if isinstance(app := QApplication.instance(), QApplication):
        return app
    # Without this, a floated 3D view is blank.
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_ShareOpenGLContexts)
    app = QApplication(["FracStudio"])
    app.setApplicationVersion(VERSION)
    app.setDesktopFileName("fracstudio")
    app.setWindowIcon(app_icon())
    qt_words = QTranslator(app)  # those of Qt's own buttons, menus and file dialogs
    if qt_words.load(f"qtbase_{language()}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
        app.installTranslator(qt_words)
    app.setStyle("Fusion")
    apply_look(chosen_look())
    heart = QTimer(app, interval=round(1000 * foreground.BEAT), timerType=Qt.TimerType.PreciseTimer)
    heart.timeout.connect(foreground.beat)
    heart.start()
    sys.setswitchinterval(0.0005)  # the GUI thread takes the interpreter lock back from a worker sooner
    return app


def run(files: Sequence[Path], demo: bool) -> int:
    _start_log()
    app = application()
    window = MainWindow()
    gc.freeze()  # All that starting has made stays for good, so the first collection need not look through it.
    sys.excepthook = partial(report_error, window)
    signal.signal(signal.SIGINT, lambda *_: window.close())
    window.show()

    def compile_once() -> None:
        if not precompile.is_filled():
            window.jobs.start(tr("Compile, on this first start only"), precompile.fill, of_project=False)

    QTimer.singleShot(
        0, lambda: window.attempt(window.projects.open_demo if demo else partial(window.open_paths, files))
    )
    QTimer.singleShot(0, compile_once)
    return app.exec()


def _start_log() -> None:
    handler = RotatingFileHandler(home("logs") / "fracstudio.log", maxBytes=1 << 20, backupCount=1, encoding="utf-8")
    logging.basicConfig(handlers=[handler], format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("fracstudio").setLevel(logging.INFO)
    logging.captureWarnings(True)
    if handler.stream:
        faulthandler.enable(handler.stream)
    log.info("FracStudio %s, Python %s, %s", VERSION, platform.python_version(), platform.platform())


def report_error(window: MainWindow, _kind: type, error: BaseException, _trace: TracebackType | None) -> None:
    """An exception that reached the event loop is shown and logged; the window goes on."""
    window.document.notice_damage()
    if isinstance(error, Damaged) and window.document.damaged:
        return  # A banner stays up for it, however many views come upon it.
    if isinstance(error, InputError):
        window.notify(error.message, warning=True)
    else:
        log.error("Unexpected error", exc_info=error)
        window.notify(joined([explain(error), tr("Help > Show the log file has the details.")]), warning=True)
