# PyInstaller's recipe. installer/bundle.py runs it.
import os
import sys
from pathlib import Path

root = Path(SPECPATH).parent
sys.path.insert(0, str(root))
from installer.contents import needed
from installer.notices import notices

# Commands, analyses and features are imported by name, so PyInstaller cannot find them itself.
modules = [
    ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
    for path in (root / "fracstudio").rglob("*.py")
]
found = Analysis(
    [str(root / "fracstudio" / "__main__.py")],
    pathex=[str(root)],
    datas=[(str(root / "resources"), "fracstudio/resources")],
    hiddenimports=[*modules, "python_calamine"],
    excludes=[
        "readline",  # under the GPL, and nothing here needs it
        *("tkinter", "matplotlib", "pytest", "hypothesis", "mypy", "dask", "distributed", "IPython"),
        *("setuptools", "_distutils_hack", "PySide6.QtNetwork"),
        *("PIL._avif", "PIL._webp", "PIL._imagingft", "PIL._imagingtk"),  # photographs are JPEG, PNG or TIFF
    ],
    module_collection_mode={
        # numba's cache goes by the kernels' source files; without them it compiles in each working directory.
        "fracstudio": "py",
        # The LGPL asks that a user can replace these, so they are plain files and not packed into the program.
        "dlisio": "py",
        "PySide6": "py",
        "shiboken6": "py",
    },
)
binaries, datas = needed(found.binaries, found.datas)
# This stops the build if a file has no notice. A namespace package has no file, and "-" as its source.
licences = notices(
    [Path(source) for _, source, kind in (*binaries, *datas) if kind != "SYMLINK"],
    archived=[Path(source) for _, source, _ in (*found.pure, *found.scripts) if source != "-"],
)
code, icon = PYZ(found.pure), str(root / "build" / "fracstudio.ico") if os.name == "nt" else None
programs = [EXE(code, found.scripts, exclude_binaries=True, name="fracstudio", icon=icon)]
if os.name == "nt":  # the same program with no console, for the Start menu
    programs.append(EXE(code, found.scripts, exclude_binaries=True, name="fracstudiow", icon=icon, console=False))
COLLECT(*programs, binaries, datas, name="FracStudio")
Path(DISTPATH, "FracStudio", "THIRD-PARTY-LICENCES.txt").write_text(licences, "utf-8")
