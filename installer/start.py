#!/usr/bin/env python3
"""Sets FracStudio up in .venv, if need be, and starts it. Needs only Python 3.11 or later.

python3 installer/start.py             the window, on the synthetic demo
python3 installer/start.py ARGUMENTS   the same as `fracstudio ARGUMENTS`
python3 installer/start.py test        every check; further arguments go to pytest, and run it alone
python3 installer/start.py bundle      the stand-alone application, in dist/
"""

from __future__ import annotations

import ctypes
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / "python"
CONSTRAINTS = ROOT / "installer" / "constraints.txt"

# What Qt loads, and the Debian package that holds it.
LIBRARIES = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libGLX_mesa.so.0": "libglx-mesa0",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libglib-2.0.so.0": "libglib2.0-0",
}
WINDOW_HALF = ("tests/gui", "tests/plots", "tests/kinds", "tests/test_private_names.py", "tests/test_docs.py")
"""Every test that shows a window, since they share the keyboard focus. The manual's examples even the halves out."""
PRECOMPILE = (PYTHON, "-m", "fracstudio", "--child", "algorithms.precompile")
TEST_PROGRAMS = {"Xvfb": "xvfb", "xauth": "xauth"}


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def run(*command: str | Path, what: str) -> None:
    if status := subprocess.call(command, cwd=ROOT):
        say(f"{what} failed; see the messages above.")
        sys.exit(status)


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def has_font(language: str) -> bool:
    return bool(
        shutil.which("fc-list") and subprocess.run(["fc-list", f":lang={language}"], capture_output=True).stdout
    )


def missing_packages(task: str) -> list[str]:
    missing = [package for library, package in LIBRARIES.items() if not loads(library)]
    if not VENV.exists() and not importlib.util.find_spec("ensurepip"):
        missing.append("python3-venv")
    if not has_font("en"):
        missing += ["fontconfig", "fonts-dejavu-core"]
    if task == "test":
        missing += [package for program, package in TEST_PROGRAMS.items() if not shutil.which(program)]
    if task == "bundle" and not shutil.which("objdump"):
        missing.append("binutils")
    if (missing or task == "test") and not has_font("zh"):
        missing.append("fonts-wqy-microhei")  # for Chinese well names
    return missing


def install_system_packages(task: str) -> None:
    if sys.platform != "linux" or not (missing := missing_packages(task)):
        return
    say(f"FracStudio needs these system packages (as Debian names them): {' '.join(missing)}")
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    if not shutil.which("apt-get") or (sudo and not (shutil.which("sudo") and sys.stdin.isatty())):
        say("Install them with your package manager if the window does not open.")
    elif not sudo or input("Install them now, with sudo? [y/N] ").strip().lower().startswith("y"):
        apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        subprocess.call([*apt, "update"])  # one unreachable source must not stop the rest
        run(*apt, "install", "-y", "--no-install-recommends", *missing, what="Installing them")


def install_python_packages(task: str) -> None:
    """Does nothing while the pins are what they were last time."""
    stamp = VENV / f"installed-{task or 'program'}.txt"
    pins = b"".join((bytes(ROOT), CONSTRAINTS.read_bytes(), (ROOT / "pyproject.toml").read_bytes()))
    wanted = hashlib.sha256(pins).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    say("Installing FracStudio's libraries into .venv. This takes a few minutes, once.")
    if not shutil.which("pip", path=BIN):
        run(sys.executable, "-m", "venv", VENV, what="Making .venv")
    target = f".[{task}]" if task else "."
    run(PYTHON, "-m", "pip", "install", "-q", "-c", CONSTRAINTS, "-e", target, what="Installing the libraries")
    run(PYTHON, "-m", "compileall", "-q", "fracstudio", what="Compiling")
    if task != "test":  # The tests keep their kernels in a folder of their own.
        run(*PRECOMPILE, what="Compiling")
    stamp.write_text(wanted)


def check_code() -> None:
    """Meanwhile the kernels are compiled, which each half of the tests would otherwise do for itself."""
    with subprocess.Popen(PRECOMPILE, cwd=ROOT):
        for check in (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]):
            run(BIN / check[0], *check[1:], what=" ".join(check))


def test(arguments: list[str]) -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the program sets it
    os.environ.setdefault("NUMBA_CACHE_DIR", str(ROOT / ".numba_cache"))  # as the tests set it
    headless = sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
    screen = ["xvfb-run", "-a", "-s", "-screen 0 1920x1200x24"] if headless else []
    pytest: list[str | Path] = [*screen, PYTHON, "-m", "pytest", "-q"]
    if arguments:
        run(*pytest, *arguments, what="pytest")
        return
    check_code()
    # Two halves run side by side.
    with tempfile.TemporaryFile("w+") as output:
        # Two searches for a free display that start together might find the same one.
        apart = [screen[0], "-n", "150", *pytest[1:]] if screen else pytest
        the_rest = [*apart, *(f"--ignore={path}" for path in WINDOW_HALF)]
        first = subprocess.Popen(the_rest, cwd=ROOT, stdout=output, stderr=subprocess.STDOUT)
        status = subprocess.call([*pytest, *WINDOW_HALF], cwd=ROOT)
        status = first.wait() or status
        output.seek(0)
        print(output.read(), end="", flush=True)
    if status:
        say("pytest failed; see the messages above.")
        sys.exit(status)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        say("FracStudio needs Python 3.11 or later.")
        return 2
    task = arguments[0] if arguments and arguments[0] in ("test", "bundle") else ""
    install_system_packages(task)
    install_python_packages(task)
    if task == "test":
        test(arguments[1:])
    elif task == "bundle":
        run(PYTHON, ROOT / "installer" / "bundle.py", what="Building the application")
    else:
        return subprocess.call([PYTHON, "-P", "-m", "fracstudio", *(arguments or ["demo"])])
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
