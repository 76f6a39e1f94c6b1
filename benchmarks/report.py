"""The size of the default report, and the time to write it, with the quick look and pay run on every well.

    python benchmarks/report.py DATA

DATA is the folder of public data. Beside each size stands that of the same pages as JPEG pictures at 200 dpi, which is
the other way to make a report of logs small.
"""

import sys
import time
import warnings
from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2

import fracstudio as fs
from fracstudio.model.record import new_id

WELLS, SAMPLED_PAGES = 100, 10


def projects(logs: Path) -> Iterator[tuple[str, fs.Project]]:
    tops = logs / "volve_f12_survey/Volve_well_picks_modified.csv"
    cored = [logs / "volve_19a_core" / name for name in ("15-9-19-A.las", "15_9-19A-CORE.csv")]
    yield "15/9-19 A, with core and photographs", fs.import_files([*cored, tops, *(logs / "core_photos").iterdir()])
    yield "Bakken", fs.import_files(sorted((logs / "bakken").iterdir()))
    volve = fs.import_files([*sorted((logs / "volve_field").iterdir()), tops])
    force = fs.import_files(sorted(logs.glob("force2020*/*.las")))
    long_wells = (*volve.wells, *force.wells)
    for well in long_wells:
        yield well.name, fs.Project((well,))
    fields = [fs.import_files(sorted((logs / f"mannville_{number}").glob("*.csv"))) for number in (1, 2, 3, 4)]
    yield "100 Mannville wells", fs.Project(tuple(well for field in fields for well in field.wells)[:WELLS])
    copies = enumerate(islice(cycle(long_wells), WELLS))
    renamed = (replace(well, id=new_id(), name=f"{well.name} ({number})") for number, well in copies)
    yield f"100 copies of the {len(long_wells)} North Sea wells", fs.Project(tuple(renamed))


def as_pictures(path: Path) -> float:
    """In megabytes, judged on some pages."""
    with pypdfium2.PdfDocument(path) as pdf:
        pages = range(0, len(pdf), len(pdf) // SAMPLED_PAGES + 1)
        content = BytesIO()
        for page in pages:
            pdf[page].render(scale=200 / 72).to_pil().save(content, "JPEG", quality=80)
        return content.tell() / len(pages) * len(pdf) / 1e6


def main(data: Path) -> None:
    warnings.simplefilter("ignore")
    print("| Project | Pages | MB | As pictures, MB | CPU s | Wall s |\n|---|---|---|---|---|---|")
    with TemporaryDirectory() as folder:
        path = Path(folder, "report.pdf")
        for name, imported in projects(data / "logs"):
            project = fs.run(fs.run(imported, "petrophysics"), "pay")
            cpu, wall = time.process_time(), time.perf_counter()
            pages = fs.write_report(project, path)
            times = f"{time.process_time() - cpu:.1f} | {time.perf_counter() - wall:.1f}"
            print(
                f"| {name} | {pages} | {path.stat().st_size / 1e6:.2f} | {as_pictures(path):.1f} | {times} |",
                flush=True,
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
