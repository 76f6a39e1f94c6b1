"""Makes every picture in docs/images from the synthetic demo, in the real window.

xvfb-run -a -s "-screen 0 1920x1200x24" .venv/bin/python docs/pictures.py
"""

import os
import tempfile
from dataclasses import replace
from pathlib import Path

import pypdfium2
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtGui import QAction, QImage, QPainter
from PySide6.QtWidgets import QDialog, QWidget

from fracstudio.demo.field import demo_field, demo_project
from fracstudio.demo.files import write_inputs
from fracstudio.gui.app import application
from fracstudio.gui.labelling.dialog import LabellingDialog
from fracstudio.gui.window import MainWindow
from fracstudio.model.logs import nearest_rows
from fracstudio.report.document import write_report
from fracstudio.report.options import ReportOptions

IMAGES = Path(__file__).parent / "images"


class Photographer:
    def __init__(self) -> None:
        self.window = MainWindow()
        self.window.resize(1440, 860)
        self.window.show()
        self.window.document.edit("Open the demo", demo_project())

    def settle(self) -> None:
        while True:
            loop = QEventLoop()
            QTimer.singleShot(600, loop.quit)
            loop.exec()
            if self.window.jobs.idle:
                return

    def save(self, name: str, widget: QWidget | None = None) -> None:
        self.settle()
        self.window.status("")
        (widget or self.window).grab().save(str(IMAGES / f"{name}.png"))

    def run(self, key: str) -> None:
        self.window.findChild(QAction, key).trigger()
        self.settle()

    def show_page(self, name: str) -> None:
        contents = self.window.docks.all["results"].content().contents
        contents.setCurrentItem(contents.findItems(name, Qt.MatchFlag.MatchRecursive)[-1])

    def show_depths(self, top: float, base: float) -> None:
        self.window.docks.all["logs"].content().view.show_depths(top, base)

    def field(self) -> None:
        self.window.document.edit("Open the field", field := demo_field())
        self.window.selection.select(field.wells[7].id)
        self.window.docks.show("overview")
        self.save("field", self.window.docks.all["overview"].content())

    def lithology(self) -> None:
        self.run("lithology")
        dialog = self.window.findChild(LabellingDialog)
        dialog.setup.start_button.click()
        self.settle()
        labelling = dialog.page.labelling
        for _ in range(24):
            dialog.page.answer(labelling.description[nearest_rows(labelling.depth, dialog.page.question.top)])
        self.save("lithology", dialog)
        dialog.accept()

    def wells(self) -> None:
        self.run("aperture")
        self.show_depths(2500, 2560)
        self.show_page("Validation")
        self.save("aperture")
        self.run("pay")
        self.show_depths(2440, 2510)
        self.show_page("Pay summary")
        self.save("pay")
        self.window.docks.all["results"].hide()
        self.save("logs")

    def petrophysics(self) -> None:
        """On a well with nothing but its logs, tops and core, as a user starts."""
        window, stack = self.window, self.window.document.undo_stack
        start = stack.index()
        window.document.edit("Leave out the layers", replace(window.project.wells[0], intervals=()))
        self.run("petrophysics")
        self.run("by_eye")
        window.docks.all["results"].hide()
        panel = window.docks.all["by_eye"].content()
        panel.charts.setCurrentText("Pickett")
        panel.refresh()
        self.show_depths(2425, 2535)
        self.save("petrophysics")
        stack.setIndex(start)
        window.docks.reset()

    def planes(self) -> None:
        self.run("planes")
        self.save("planes")

    def overview(self) -> None:
        """The logs and the events side by side, as dragging a tab arranges them."""
        window, docks = self.window, self.window.docks.all
        docks["settings"].hide()
        docks["properties"].hide()
        for key in ("events", "stereonet"):
            window.removeDockWidget(docks[key])
            window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, docks[key])
        window.selection.select(window.project.wells[0].id)
        window.docks.show("logs", "events", "stereonet")
        docks["results"].hide()
        docks["by_eye"].hide()
        self.settle()
        window.resize(1880, 880)
        self.settle()
        window.resizeDocks([docks["project"], docks["events"]], [170, 640], Qt.Orientation.Horizontal)
        window.resizeDocks([docks["events"], docks["stereonet"]], [500, 240], Qt.Orientation.Vertical)
        self.show_depths(2445, 2505)
        self.save("overview")

    def importing(self, folder: Path) -> None:
        write_inputs(demo_project(), folder)
        self.window.projects.new()
        self.window.open_paths(sorted(folder.iterdir()))
        self.settle()
        self.save("import", preview := self.window.findChild(QDialog))
        preview.reject()

    def report(self, path: Path) -> None:
        project = self.window.project
        chosen = project.wells[0].id, project.catalogs[0].id
        write_report(project, path, options=ReportOptions("Synthetic field", chosen))
        pages = list(pypdfium2.PdfDocument(path))
        shown = [
            pages[0],
            next(page for page in pages[1:] if "1:500" in page.get_textpage().get_text_range()),
            next(page for page in pages[1:] if "East (m)" in page.get_textpage().get_text_range()),
        ]
        sheet = QImage(3 * 486, 686, QImage.Format.Format_RGB32)
        sheet.fill(Qt.GlobalColor.lightGray)
        with QPainter(sheet) as painter:
            for number, page in enumerate(shown):
                drawn = page.render(scale=0.8)
                image = QImage(
                    bytes(drawn.buffer), drawn.width, drawn.height, drawn.stride, QImage.Format.Format_BGR888
                )
                painter.drawImage(5 + 486 * number, 6, image)
        sheet.save(str(IMAGES / "report.png"))


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["FRACSTUDIO_HOME"] = scratch
        _app, camera = application(), Photographer()
        camera.petrophysics()
        camera.lithology()
        camera.wells()
        camera.planes()
        camera.report(Path(scratch, "report.pdf"))
        camera.overview()
        camera.importing(Path(scratch, "files"))
        camera.field()
        camera.window.close()


if __name__ == "__main__":
    main()
