# PyInstaller's recipe. installer/bundle.py runs it.
import os
from pathlib import Path

root = Path(SPECPATH).parent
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
    # readline is under the GPL, and nothing here needs it.
    excludes=["readline", "tkinter", "matplotlib", "pytest", "hypothesis", "mypy", "dask", "distributed", "IPython", "PIL"],
    # numba keeps its cache beside the kernels' sources; without them it compiles in each working directory.
    module_collection_mode={"fracstudio": "py"},
)
# The graphics driver needs the system's own copies of these.
found.binaries = [each for each in found.binaries if not each[0].startswith(("libstdc++.", "libgcc_s.", "libgbm."))]
code, icon = PYZ(found.pure), str(root / "build" / "fracstudio.ico") if os.name == "nt" else None
programs = [EXE(code, found.scripts, exclude_binaries=True, name="fracstudio", icon=icon)]
if os.name == "nt":  # the same program with no console, for the Start menu
    programs.append(EXE(code, found.scripts, exclude_binaries=True, name="fracstudiow", icon=icon, console=False))
COLLECT(*programs, found.binaries, found.datas, name="FracStudio")
