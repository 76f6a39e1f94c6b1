"""Makes every picture in docs/images from the synthetic demo, in the real window.

xvfb-run -a -s "-screen 0 1920x1200x24" .venv/bin/python docs/pictures.py [field_study frac_job core guides]

It follows the tutorials step by step and finds each button by its words, so it stops where a tutorial is out of date.
"""

import os
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

import pandas as pd
import pypdfium2
from PIL import Image, ImageQt
from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QDialog, QLineEdit, QTabBar, QTableView, QWidget

from fracstudio.demo.field import demo_field
from fracstudio.demo.files import write_tutorials
from fracstudio.gui import dialogs
from fracstudio.gui.app import application
from fracstudio.gui.window import MainWindow

IMAGES = Path(__file__).parent / "images"
SIZE = 1366, 820
LEFT = Qt.MouseButton.LeftButton


def pause(milliseconds: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def keep(picture: Image.Image, name: str) -> None:
    """With a palette of 256 colours, a screenshot takes a third of the bytes."""
    few = picture.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE)
    few.save(IMAGES / f"{name}.png", optimize=True)


class User:
    """Someone at a new window. The files that they write go into `folder`, which holds the tutorials' files."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.window = folder, MainWindow()
        self.window.resize(*SIZE)
        self.window.show()
        self.window.docks.reset()

    @property
    def front(self) -> QWidget:
        """The open dialog, or else the window."""
        return [self.window, *(each for each in self.window.findChildren(QDialog) if each.isVisible())][-1]

    def panel(self, key: str) -> QWidget:
        return self.window.docks.all[key].content()

    def in_sight(self, kind: type[QWidget]) -> list[QWidget]:
        return [each for each in self.front.findChildren(kind) if not each.visibleRegion().isEmpty()]

    def wait(self) -> None:
        pause(700)
        while not (self.window.jobs.idle and self.window.staleness.idle):
            pause(700)

    def photograph(self, name: str, widget: QWidget | None = None) -> None:
        self.window.status("")
        self.window.banner.hide()
        self.wait()
        keep(ImageQt.fromqpixmap((widget or self.front).grab()), name)

    def drop(self, *names: str) -> None:
        self.window.open_paths([self.folder / name for name in names])
        self.wait()

    def enter(self) -> None:
        QTest.keyClick(self.front, Qt.Key.Key_Return)
        self.wait()

    def button(self, words: str) -> QAbstractButton:
        """A panel may take a moment to appear, with no job to wait for."""
        for _ in range(30):
            for button in self.in_sight(QAbstractButton):
                if button.isEnabled() and button.text().replace("&", "") == words:
                    return button
            pause(500)
        raise LookupError(f"There is no button {words!r}.")

    def press(self, words: str) -> None:
        button = self.button(words)
        QTest.mouseClick(button, LEFT, pos=QPoint(10, button.height() // 2))
        self.wait()

    def open_tab(self, words: str) -> None:
        tabs = {bar.tabText(tab): (bar, tab) for bar in self.in_sight(QTabBar) for tab in range(bar.count())}
        bar, tab = tabs[words]
        QTest.mouseClick(bar, LEFT, pos=bar.tabRect(tab).center())
        self.wait()

    def choose(self, words: str) -> None:
        """In whichever box offers it."""
        box = next(box for box in self.in_sight(QComboBox) if box.findText(words) >= 0)
        box.setCurrentText(words)
        box.activated.emit(box.currentIndex())
        self.wait()

    def run(self, command: str) -> None:
        self.window.commands[command].trigger()
        self.wait()

    def select(self, name: str) -> None:
        self.window.selection.select(next(each.id for each in self.window.project.subjects if each.name == name))
        self.wait()

    def show_page(self, name: str) -> None:
        contents = self.panel("results").contents
        contents.setCurrentItem(contents.findItems(name, Qt.MatchFlag.MatchRecursive)[-1])

    def show_depths(self, top: float, base: float) -> None:
        self.panel("logs").view.show_depths(top, base)

    def hide(self, *keys: str) -> None:
        for key in keys:
            self.window.docks.all[key].close()

    def saving_as(self, name: str) -> patch:
        return patch.object(dialogs, "ask_save_path", return_value=self.folder / name)

    def write_report(self, name: str, title: str) -> None:
        self.press("Report")
        QTest.keyClicks(self.front.title, title)
        with self.saving_as(name):
            self.press("Write PDF…")


def field_study(user: User) -> None:
    user.drop("field")
    user.front.resize(1200, 480)
    user.photograph("import")
    user.press("Import 17 files")

    user.open_tab("Overview")
    user.select("SYN-8")
    user.photograph("field", user.panel("overview"))
    user.run("curves_despike")
    user.choose("DEN")
    user.press("Apply")
    for choice in ("Normalise", "GR", "SYN-1", "Sand A"):
        user.choose(choice)
    user.photograph("mending")
    user.press("Apply")
    user.press("Close")

    user.select("SYN-10")
    user.open_tab("Correlation")
    user.press("Carry tops")
    user.photograph("correlation")
    user.press("Least sure")
    user.press("Accept all that are sure")

    user.select("SYN-1")
    user.open_tab("Logs")
    user.press("Next: Quick look")
    user.run("zone_parameters")
    user.open_tab("Water")
    (table,) = user.in_sight(QTableView)
    QTest.mouseClick(table.viewport(), LEFT, pos=table.visualRect(table.model().index(0, 0)).center())
    QTest.keyClicks(table, "0")
    QTest.keyClicks(table.findChild(QLineEdit), ".08\r")
    user.wait()
    user.press("Evaluate all wells")
    user.press("Close")
    user.show_depths(2430, 2500)
    user.photograph("quick_look")

    user.press("Next: Classify pay")
    user.show_page("Pay summary")
    user.photograph("pay")

    user.open_tab("Map")
    user.choose("Quick look: Vertical net pay")
    user.photograph("map", user.panel("map"))
    user.write_report("field.pdf", "Synthetic field")
    pages = list(pypdfium2.PdfDocument(user.folder / "field.pdf"))
    texts = [page.get_textpage().get_text_range() for page in pages]
    firsts = [next(row for row, text in enumerate(texts) if row and words in text) for words in ("North (m)", "1:500")]
    sheet = Image.new("RGB", (3 * 486, 686), "lightgray")
    for place, row in enumerate([0, *firsts]):
        sheet.paste(pages[row].render(scale=0.8).to_pil(), (5 + 486 * place, 6))
    keep(sheet, "report")


def frac_job(user: User) -> None:
    user.drop("frac-job")
    user.press("Import 7 files")
    user.select("events")
    user.press("Place well")
    user.press("Yes, the same")

    user.run("stages")
    user.choose("Stage 2")
    user.photograph("stages")
    for plots in ("b-value", "Moment"):
        user.press(plots)
    user.choose("All events")

    user.press("Next: Find planes")
    user.open_tab("Edge-on and face-on")
    user.photograph("planes")
    user.press("Accept")
    user.press("Next")
    user.press("Next: Sets and stress")
    user.write_report("job.pdf", "Synthetic frac job")
    with user.saving_as("planes.fab"):
        user.run("export_planes")
    assert (user.folder / "job.pdf").exists()
    assert (user.folder / "planes.fab").exists()


def core(user: User) -> None:
    beds = pd.read_csv(user.folder / "core" / "description.csv", names=["well", "top", "base", "rock"], header=0)
    user.drop("core/SYN-1.las", "core/photographs")
    user.enter()
    user.run("lithology")
    user.press("Start")
    user.front.resize(1366, 768)
    page = user.front.page
    page.add.menu().aboutToShow.emit()
    next(action for action in page.add.menu().actions() if action.text() == "Calcareous sandstone").trigger()
    user.wait()
    for _ in range(20):
        user.press(beds.rock[beds.top <= page.question.top].iloc[-1])
    user.photograph("lithology")
    user.press("Done")

    user.drop("core/description.csv")
    user.enter()
    user.run("lithology")
    page, limestone = user.front.page, beds[beds.rock == "Limestone"].iloc[0]
    middle = (limestone.top + limestone.base) / 2
    page.logs.picked.emit(middle, middle)
    user.press("Limestone")
    page.export.menu().aboutToShow.emit()
    with user.saving_as("lithology.las"):
        page.export.menu().actions()[0].trigger()
        user.wait()
    assert (user.folder / "lithology.las").exists()
    user.press("Done")

    user.drop("core/picks.csv")
    user.enter()
    user.run("fractures")
    user.press("Vertical hole")
    user.press("Run")
    user.open_tab("Picks")
    user.photograph("picks")


def guides(user: User) -> None:
    """The pictures of the other pages, from the demo as the window opens it."""
    window, docks = user.window, user.window.docks.all
    window.document.edit("Open the demo", demo_field())
    user.select("SYN-1")
    user.open_tab("Logs")
    user.show_depths(2440, 2480)
    user.photograph("logs", user.panel("logs"))

    user.select("SYN-2")
    user.run("aperture")
    user.show_depths(2500, 2560)
    user.show_page("Validation")
    user.photograph("aperture")
    window.document.undo_stack.undo()

    user.select("SYN-1")
    user.run("petrophysics")
    user.run("by_eye")
    user.choose("Pickett")
    user.show_depths(2425, 2535)
    user.photograph("petrophysics")

    # The logs and the events side by side, as dragging a tab arranges them.
    user.select("Synthetic frac job")
    user.run("planes")
    window.removeDockWidget(docks["events"])
    window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, docks["events"])
    user.select("SYN-1")
    window.docks.show("logs", "events")
    user.hide("settings", "properties", "by_eye", "results", "next", "planes", "edge_on", "stereonet", "reachability")
    window.resize(1880, 800)
    user.wait()
    window.resizeDocks([docks["project"], docks["events"]], [170, 660], Qt.Orientation.Horizontal)
    user.show_depths(2440, 2482)
    user.photograph("overview")


def main() -> None:
    jobs = {job.__name__: job for job in (field_study, frac_job, core, guides)}
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["FRACSTUDIO_HOME"] = scratch
        _app, folder = application(), Path(scratch, "tutorials")
        write_tutorials(demo_field(), folder)
        for name in sys.argv[1:] or jobs:
            jobs[name](user := User(folder))
            user.window.close()


if __name__ == "__main__":
    main()
