"""How a well's tracks are laid out."""

from dataclasses import dataclass

from fracstudio.model.record import Record


@dataclass(frozen=True, eq=False)
class Track(Record):
    title: str = ""
