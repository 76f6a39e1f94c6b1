"""Reading DLIS and LIS in a child process. A few damaged bytes can crash dlisio, and that must not end the window."""

from __future__ import annotations

import pickle
import subprocess
import traceback
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from fracstudio import child
from fracstudio.errors import InputError
from fracstudio.formats.images.packing import Receiver, Sender
from fracstudio.formats.options import ReadOptions
from fracstudio.formats.sheet import Sheet
from fracstudio.formats.text_encoding import Encoding
from fracstudio.messages import tr
from fracstudio.progress import Progress

# The files through which the two processes talk, in a folder that only this user can open.
REQUEST, PROGRESS, ANSWER, PACKS = "request.pickle", "progress.txt", "answer.pickle", "packs.bin"


def read_tape(form: str, path: Path, options: ReadOptions, progress: Progress) -> tuple[list[Sheet], Encoding]:
    """`form` is "DLIS" or "LIS". Cancelling ends the child at once."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / REQUEST).write_bytes(pickle.dumps((form, path, ReadOptions(encoding=options.encoding))))
        status = run_child(folder, progress)
        if not (folder / PROGRESS).exists():
            raise InputError(tr("The reader of {format} files could not be started.", format=form))
        if status:
            raise InputError(tr("The {format} file is damaged, or too large for this computer.", format=form))
        with (folder / ANSWER).open("rb") as file, (folder / PACKS).open("rb") as packs:
            answer = Receiver(file, packs).load()
    if isinstance(answer, Exception):
        raise answer
    return answer


def run_child(folder: Path, progress: Progress) -> int:
    """Its exit status. dlisio's remarks on the flaws that it passes over are not for the user."""
    process = subprocess.Popen(child.command("formats.parsers.tape_process", str(folder)), stderr=subprocess.DEVNULL)
    return child.follow(process, folder / PROGRESS, progress)


def main(arguments: Sequence[str]) -> None:
    from fracstudio.formats.parsers.dlis import read_dlis
    from fracstudio.formats.parsers.lis import read_lis

    folder = Path(arguments[0])
    form, path, options = pickle.loads((folder / REQUEST).read_bytes())
    progress = child.reporting_to(folder / PROGRESS)
    progress.report(0)
    answer: object
    try:
        answer = (read_dlis if form == "DLIS" else read_lis)(path, options, progress)
    except Exception as error:
        if not isinstance(error, InputError):
            error.add_note(traceback.format_exc())  # a pickle keeps no traceback
        answer = error
    with (folder / ANSWER).open("wb") as file, (folder / PACKS).open("wb") as packs:
        Sender(file, packs).dump(answer)
