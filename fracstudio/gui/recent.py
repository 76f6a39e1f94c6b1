"""The list of recent projects, in which an untitled one goes by what it holds."""

from datetime import datetime
from functools import lru_cache
from pathlib import Path

from fracstudio.file_names import readable
from fracstudio.formats.project_file import is_untitled, last_saved, untitled_projects
from fracstudio.gui.preferences import preferences
from fracstudio.messages import shortened, tr, trn

MOST_RECENT = 8


def recent_projects() -> list[Path]:
    """Untitled projects, which have no other way back, then the named ones."""
    named = [Path(name) for name in str(preferences().value("recent", "")).splitlines()]
    return [*untitled_projects(), *named]


def put_first(path: Path) -> None:
    """Of a named project."""
    others = [str(each) for each in recent_projects() if each != path and not is_untitled(each)]
    preferences().setValue("recent", "\n".join([str(path), *others][:MOST_RECENT]))


@lru_cache(1)  # It is called at every edit, and few edits change what it is given.
def note_contents(path: Path, first_name: str, more: int) -> None:
    """For an untitled project's title: its first well or catalog, and how many more it has."""
    stored = preferences()
    stored.setValue(f"untitled/{path.stem}", shortened(first_name))
    stored.setValue(f"untitled_more/{path.stem}", more)


def project_title(path: Path) -> str:
    if not is_untitled(path):
        return readable(path.stem)
    stored = preferences()
    held = str(stored.value(f"untitled/{path.stem}", "")) or tr("a project")
    more = int(str(stored.value(f"untitled_more/{path.stem}", 0)))
    if more:
        held = trn("{names} and {count:,} more", "{names} and {count:,} more", more, names=held)
    saved = last_saved(path)
    if saved is None:
        return tr("Untitled: {contents}", contents=held)
    return tr("Untitled: {contents} ({time})", contents=held, time=to_the_minute(saved))


def to_the_minute(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M}"
