"""No output replaces an input or a project. Whatever writes files asks here first, before any work."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path

from fracstudio.errors import InputError
from fracstudio.file_names import readable
from fracstudio.formats import model_file
from fracstudio.formats.project_file import is_project_name
from fracstudio.formats.store import load_project
from fracstudio.formats.store.database import APPLICATION_ID
from fracstudio.messages import tr
from fracstudio.model.project import Project

_SQLITE = b"SQLite format 3\0"
_APPLICATION = slice(68, 72)
"""Where an SQLite file's header names the program that it belongs to."""


def check_outputs(outputs: Iterable[Path], inputs: Iterable[Path] = ()) -> None:
    """Raise `InputError` if an output, such as a table or a report, would replace an input or a project."""
    outputs = list(outputs)
    check_inputs_kept(outputs, inputs)
    for path in outputs:
        if _is_store(path):
            raise _would_replace_project(path)


def check_folder(folder: Path) -> None:
    if folder.is_file():
        raise InputError(tr("{file} is a file. The results need a folder.", file=folder))


def check_model_output(path: Path, inputs: Iterable[Path] = ()) -> None:
    """The same for a saved model, which may replace an earlier one."""
    check_inputs_kept([path], inputs)
    if is_project_name(path) and not path.exists():
        raise InputError(tr("{file} is a name for a project. End a model's name in .fracmodel.", file=path))
    if is_project_name(path.resolve()) or (_is_store(path) and not _holds_only_a_model(path)):
        raise _would_replace_project(path)


def check_project_output(path: Path) -> None:
    """A project may replace an earlier project, but no other file, such as one that it was imported from."""
    if path.is_file() and path.stat().st_size and not _is_store(path):
        raise InputError(tr("{file} is not a project, and would be replaced. Choose another name.", file=path))
    if path.suffix.lower() == model_file.SUFFIX:
        raise InputError(tr("{file} is a name for a saved model. End a project's name in .frac.", file=path))


def check_sources_kept(outputs: Sequence[Path], project: Project) -> None:
    """Raise `InputError` if one of these existing files has the name of one that the project was imported from."""
    if not outputs:
        return
    names = [subject.source for subject in project.subjects]
    names += [origin.source for well in project.wells for origin in well.origins]
    names += [name for catalog in project.catalogs for name in catalog.other_sources]
    sources = {name.casefold() for name in names if name}
    for path in outputs:
        if path.is_file() and sources & {readable(each.name).casefold() for each in (path, path.resolve())}:
            text = tr(
                "{file} has the name of a file that this project was imported from, and would be replaced. "
                "Give the output another name or folder.",
                file=path,
            )
            raise InputError(text)


def check_inputs_kept(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Files are compared, not their names, so that no link or other spelling hides an input."""
    read = {_identity(path): path for path in inputs if path.exists()}
    for path in outputs:
        source = read.get(_identity(path)) if path.exists() else None
        if source == path:
            raise InputError(
                tr("{file} is an input, and would be replaced. Give the output another name or folder.", file=path)
            )
        if source:
            raise InputError(
                tr(
                    "{output} is the input {file}, which would be replaced. Give the output another name or folder.",
                    output=path,
                    file=source,
                )
            )


def _identity(path: Path) -> tuple[int, int] | Path:
    status = path.stat()
    # Some network drives number no files.
    return (status.st_dev, status.st_ino) if status.st_ino else path.resolve()


def _is_store(path: Path) -> bool:
    """Whether it is a project or a saved model, whatever its name."""
    if not path.is_file():
        return False
    try:
        with path.open("rb") as file:
            header = file.read(_APPLICATION.stop)
    except OSError:
        return is_project_name(path.resolve())
    return header.startswith(_SQLITE) and int.from_bytes(header[_APPLICATION]) == APPLICATION_ID


def _holds_only_a_model(path: Path) -> bool:
    try:
        project = load_project(path)
    except InputError:
        return False
    return len(project.models) == 1 and not project.subjects


def _would_replace_project(path: Path) -> InputError:
    return InputError(tr("{file} is a FracStudio project, and would be replaced. Choose another name.", file=path))
