"""Builds the stand-alone application in dist/. Run it as `python3 installer/start.py bundle`."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from fracstudio.version import VERSION

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
BUILD, DIST = ROOT / "build", ROOT / "dist"
ICON = ROOT / "resources" / "icons" / "fracstudio.svg"

LICENCE_NOTE = """FracStudio includes the libraries below, and Python itself (Python Software Foundation licence).
Qt and PySide6 are used under the GNU LGPL version 3. They are separate shared libraries in _internal/,
which you may replace. Their sources are at https://download.qt.io/official_releases/.
"""


def draw_windows_icon(path: Path) -> None:
    _application = QGuiApplication(["", "-platform", "offscreen"])
    image = QImage(256, 256, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON)).render(painter)
    image.save(str(path))


def dependencies(name: str, seen: set[str]) -> Iterator[Distribution]:
    for need in map(Requirement, distribution(name).requires or ()):
        if need.name.lower() not in seen and (need.marker is None or need.marker.evaluate({"extra": ""})):
            seen.add(need.name.lower())
            yield distribution(need.name)
            yield from dependencies(need.name, seen)


def licences() -> str:
    parts = [LICENCE_NOTE]
    for package in sorted(dependencies("fracstudio", set()), key=lambda each: each.name.lower()):
        fields = package.metadata
        named = [*fields.get_all("License-Expression", []), *fields.get_all("License", [])]
        named += [line for line in fields.get_all("Classifier", []) if line.startswith("License")]
        files = [f for f in package.files or () if f.name.upper().startswith(("LICEN", "COPYING", "NOTICE"))]
        texts = [Path(file.locate()).read_text("utf-8", "replace") for file in files]
        parts.append("\n".join(["=" * 100, f"{package.name} {package.version}", *named, "", *texts]))
    parts += [path.read_text("utf-8") for path in sorted((HERE / "licences").iterdir())]
    return "\n".join(parts)


def main() -> None:
    BUILD.mkdir(exist_ok=True)
    draw_windows_icon(BUILD / "fracstudio.ico")
    folders = ["--distpath", str(DIST), "--workpath", str(BUILD)]
    subprocess.run([sys.executable, "-m", "PyInstaller", "-y", *folders, HERE / "fracstudio.spec"], check=True)
    application = DIST / "FracStudio"
    (application / "THIRD-PARTY-LICENCES.txt").write_text(licences(), "utf-8")
    if sys.platform == "linux":
        for path in (ICON, *(HERE / "linux").iterdir()):
            shutil.copy(path, application)
    elif os.name == "nt" and (inno := shutil.which("iscc")):
        subprocess.run([inno, f"/DVersion={VERSION}", HERE / "windows.iss"], check=True)
    print(f"The application is in {application}")


if __name__ == "__main__":
    main()
