"""300 m of core photographs and 2,000 m of image log in the real window. Needs a display, Linux and 4 GB of disk.

python -m benchmarks.images [FOLDER]

The files are synthetic. They are made in FOLDER, and used again if they are there.
"""

import os
import resource
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image
from PySide6.QtWidgets import QApplication

import fracstudio as fs
from benchmarks.common import pause, print_table
from benchmarks.lithology_wells import synthetic_well
from fracstudio.formats.export.las import write_las
from fracstudio.gui.importing.preview import Preview
from fracstudio.gui.labelling.dialog import open_dialog
from fracstudio.gui.window import MainWindow
from fracstudio.plots.tracks.tiles import tiles
from fracstudio.plots.tracks.view import TrackView

CORE, CORE_PIXELS = 300, (6000, 780)
ROWS, SECTORS, STEP = 800_000, 360, 0.0025
FRAMES, CLICKS = 150, 30


def make_files(folder: Path) -> None:
    """Noise makes every photograph and every row differ, and compress no better than rock."""
    from dliswriter import DLISFile

    rng, well = np.random.default_rng(0), synthetic_well(1, 15_000)
    top = round(well.depth[0])
    (folder / "core").mkdir(parents=True, exist_ok=True)
    write_las(well, folder / "logs.las")
    grain = rng.normal(0, 6, (*CORE_PIXELS, 1)).astype(np.int16)
    for metre in range(top + 500, top + 500 + CORE):
        beds = np.repeat(rng.integers(70, 190, (60, 1, 1)), 100, axis=0).astype(np.int16) + np.int16([20, 10, 0])
        pixels = (np.roll(grain, metre, axis=1) + beds).astype(np.uint8)
        Image.fromarray(pixels).save(folder / "core" / f"{metre}-{metre + 1}m.jpg", quality=90)
    # dliswriter takes minutes over so many rows, so it writes the headers and one row as a pattern.
    file = DLISFile()
    logical = file.add_logical_file()
    logical.add_origin("ORIGIN", well_name=well.name)
    depth = logical.add_channel("TDEP", data=np.array([12345.0]), units="m")
    image = logical.add_channel("FMI_STAT", data=np.ones((1, SECTORS), np.float32))
    logical.add_frame("MAIN", channels=[depth, image], index_type="BOREHOLE-DEPTH")
    file.write(folder / "image.dlis", output_chunk_size=2**20)
    content = (folder / "image.dlis").read_bytes()
    start = content.rindex(b"MAIN") - 3
    with (folder / "image.dlis").open("ab") as tape:
        tape.truncate(start - 8)  # before the headers of its visible record and its segment
        for first in range(0, ROWS, 1000):
            beds = np.repeat(rng.normal(3, 1, (50, 1)), 20, axis=0)
            rows = np.exp(beds + 0.2 * rng.standard_normal((1000, SECTORS), np.float32)).astype(">f4")
            for number, row in enumerate(rows, first):
                body = content[start : start + 7] + struct.pack(
                    ">Id", 0xC0000001 + number, top + (ROWS - number) * STEP
                )
                body += row.tobytes() + b"\x01"  # padded to an even length
                tape.write(struct.pack(">HBBHBB", len(body) + 8, 0xFF, 1, len(body) + 4, 1, 0) + body)


def megabytes(kind: str) -> float:
    """This process's memory now (VmRSS), or at its most (VmHWM)."""
    line = next(line for line in Path("/proc/self/status").read_text().splitlines() if line.startswith(kind))
    return int(line.split()[1]) / 1024


def settle(window: MainWindow) -> None:
    pause(50)
    while not (window.jobs.idle and tiles().is_idle):
        pause(20)


def import_into(window: MainWindow, *paths: Path) -> None:
    window.importer(paths)
    settle(window)
    next(each for each in window.findChildren(Preview) if each.isVisible()).accept()
    settle(window)
    window.document.flush()


def scrolling(window: MainWindow) -> Iterator[list[object]]:
    """A wheel's notch every 33 ms. A frame is whole if no tile of it was still being decoded."""
    view = window.findChild(TrackView)
    core = window.project.wells[0].depth[0] + 500
    for span in (0.5, 5, 50, 400):
        view.show_depths(max(core - span / 4, 0), core + span * 3 / 4)
        settle(window)
        times, busy, whole = [], [], 0
        for frame in range(FRAMES):
            start, processor = time.perf_counter(), time.process_time()
            notches = round(CORE / 2 / (70 * view.window_shown.per_pixel))  # down through half the core, and back
            way = -1 if frame // notches % 2 else 1
            view.depth_view.scroll_to(view.depth_view.top + way * 70 * view.window_shown.per_pixel)
            view.viewport().repaint()
            times.append(1000 * (time.perf_counter() - start))
            whole += not any(each.is_waiting for picture in view.tracks.pictures for each in picture.drawings)
            pause(max(round(33 - times[-1]), 0))
            busy.append(1000 * (time.process_time() - processor))
        median, slow = np.percentile(times, [50, 95])
        yield [
            f"Frame with {span:g} m in view (ms)",
            f"{median:.0f}, 95 % under {slow:.0f}; {whole / FRAMES:.0%} whole",
            np.mean(busy),
        ]


def clicks(window: MainWindow, title: str) -> list[object]:
    """The processor time is that of the window's thread. In the other rows it is that of all."""
    window.document.edit(
        "Set up", window.project.wells[0].with_choices("lithology", {"cored_only": True, "questions": 500})
    )
    dialog = open_dialog(window)
    dialog.start()
    settle(window)
    times, busy = [], []
    for click in range(CLICKS):
        start, processor = time.perf_counter(), time.thread_time()
        list(dialog.page.classes.buttons.values())[click % 3].click()
        QApplication.processEvents()
        QApplication.processEvents()
        times.append(1000 * (time.perf_counter() - start))
        busy.append(1000 * (time.thread_time() - processor))
        pause(100)
    dialog.accept()
    return [title, f"{np.median(times):.0f}, at most {max(times):.0f}", np.median(busy)]


def measures(folder: Path, step: str) -> Iterator[list[object]]:
    window = MainWindow()
    window.resize(1366, 768)
    window.show()
    import_into(window, folder / "logs.las")
    yield clicks(window, "Labelling click with no pictures (ms)")
    before = megabytes("VmRSS")
    if step == "import":
        for name in ("core", "image.dlis"):
            start, processor = time.perf_counter(), sum(os.times()[:4])
            import_into(window, folder / name)
            yield [f"Import {name} (s)", time.perf_counter() - start, sum(os.times()[:4]) - processor]
        yield ["The DLIS reader's own process (MB)", resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024]
        fs.save_project(window.project, folder / "images.frac")
        yield ["Project (MB)", (folder / "images.frac").stat().st_size / 2**20]
    else:
        window.projects.may_leave = lambda: True
        start, processor = time.perf_counter(), time.process_time()
        window.projects.open(folder / "images.frac")
        while not window.project.wells[0].extras:
            pause(5)
        window.repaint()
        yield ["Open and draw (s)", time.perf_counter() - start, time.process_time() - processor]
        settle(window)
        yield ["with every tile (s)", time.perf_counter() - start]
        yield from scrolling(window)
        yield clicks(window, "Labelling click (ms)")
    yield [f"Most memory added, {step} (MB)", megabytes("VmHWM") - before]
    window.projects.may_leave = lambda: True
    window.close()


def main(folder: Path) -> None:
    if not (folder / "image.dlis").exists():
        make_files(folder)
    for step in ("import", "open"):  # each in a process of its own, for its memory
        with tempfile.TemporaryDirectory(dir=folder) as home:
            command = [sys.executable, "-m", "benchmarks.images", str(folder), step]
            subprocess.run(command, env={**os.environ, "FRACSTUDIO_HOME": home}, check=True)
    held = (CORE * np.prod(CORE_PIXELS) * 3 + ROWS * SECTORS * 4) / 2**20
    print(f"\nAs plain arrays, which pyqtgraph's ImageItem needs, they would take {held:,.0f} MB.")


if __name__ == "__main__":
    if len(sys.argv) > 2:
        application = QApplication([])
        print_table(["Measure", "Figure", "Processor time"], measures(Path(sys.argv[1]), sys.argv[2]))
    else:
        with tempfile.TemporaryDirectory() as spare:
            main(Path(sys.argv[1] if len(sys.argv) > 1 else spare))
