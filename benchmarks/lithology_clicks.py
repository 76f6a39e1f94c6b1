"""From a click on a class to the next question, in the real window: saved, relabelled and redrawn. Needs a display.

python -m benchmarks.lithology_clicks
"""

import os
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from PySide6.QtWidgets import QApplication

from benchmarks.common import print_table
from benchmarks.lithology_wells import synthetic_well
from fracstudio.analyses.lithology.classes import with_class
from fracstudio.gui.labelling.dialog import open_dialog
from fracstudio.gui.window import MainWindow
from fracstudio.model.project import Project

CLICKS = 50


def clicks(samples: int, strategy: str, others: int = 0, asked: int = 1) -> Iterator[tuple[float, float]]:
    """The wall and processor milliseconds of each click, with so many other described wells to start from.

    With more than one well `asked`, the questions go across the field.
    """
    window = MainWindow()
    window.resize(1366, 768)
    window.show()
    well = synthetic_well(1, samples).with_settings("lithology", {"strategy": strategy})
    small = synthetic_well(2, 500)
    field = (replace(small, id=f"w{number}", name=f"W-{number}") for number in range(others))
    wells = [well, *(synthetic_well(seed, samples) for seed in range(3, asked + 2))]
    truths = {each.id: each.curve("LITHO").values for each in wells}
    if asked > 1:  # With no descriptions to start from, they learn from one another's answers.
        wells = [replace(each, curves=each.curves[:-1]) for each in wells]
    project = Project((*wells, *field))
    for name in "ABCDEF":
        project = with_class(project, name)
    window.document.edit("Import", project)
    dialog = open_dialog(window)
    (dialog.start_across if asked > 1 else dialog.start)()
    while not window.jobs.idle:
        QApplication.processEvents()
        time.sleep(0.01)
    QApplication.processEvents()
    page = dialog.page
    for _ in range(CLICKS):
        button = page.classes.buttons[truths[page.well.id][np.searchsorted(page.well.depth, page.question.top)]]
        wall, processor = time.perf_counter(), time.process_time()
        button.click()
        QApplication.processEvents()
        QApplication.processEvents()
        yield 1000 * (time.perf_counter() - wall), 1000 * (time.process_time() - processor)
    window.projects.may_leave = lambda: True
    window.close()


def rows() -> Iterator[list[object]]:
    for samples, others, asked in ((15_000, 0, 1), (200_000, 0, 1), (15_000, 999, 1), (15_000, 0, 10)):
        for strategy in ("depth-aware", "alcl"):
            wall, processor = np.transpose(list(clicks(samples, strategy, others, asked)))
            yield [
                f"{samples:,}",
                f"{asked}, all asked" if asked > 1 else f"{others + 1:,}",
                strategy,
                *(round(ms) for ms in (np.median(wall), wall.max(), np.median(processor), processor.max())),
            ]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FRACSTUDIO_HOME"] = folder
        application = QApplication([])
        print_table(["Samples", "Wells", "Strategy", "Median (ms)", "Slowest", "Median, CPU", "Slowest, CPU"], rows())
