"""Writing a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from fracstudio.errors import InputError
from fracstudio.model.record import new_id


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft path beside `path`, with its suffix. It takes the file's place if the block succeeds."""
    draft = path.with_name(f".{new_id()}{path.suffix}")
    try:
        draft.touch()
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
