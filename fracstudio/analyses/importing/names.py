"""Finding a well by its name."""

from __future__ import annotations

from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

from fracstudio.formats.well_names import name_key, well_in_title
from fracstudio.model.well import Well

NEAR = 0.8
"""Names at least this alike, from 0 to 1, may be one well's."""


class Register:
    """Wells by their names and aliases. Two that share only an alias, such as a copied UWI, stay apart."""

    def __init__(self, wells: Iterable[Well]) -> None:
        self.wells: list[Well] = []
        self._names: dict[tuple[str, ...], int] = {}
        self._aliases: dict[tuple[str, ...], int] = {}
        for well in wells:
            self.put(well, None)

    def put(self, well: Well, place: int | None) -> None:
        """In the place of the well there, or else at the end."""
        place = len(self.wells) if place is None else place
        self.wells[place : place + 1] = [well]
        self._names.setdefault(name_key(well.name), place)
        for alias in well.aliases:
            self._aliases.setdefault(name_key(alias), place)

    def place_of(self, name: str, aliases: Iterable[str] = ()) -> int | None:
        key = name_key(name)
        places = [self._names.get(key), self._aliases.get(key), *(self._names.get(name_key(a)) for a in aliases)]
        return next((place for place in places if place is not None), None)

    def host_of(self, well: Well) -> Well | None:
        """The well that `well` joins by itself."""
        place = self.place_of(self.name_for(well), well.aliases)
        return None if place is None else self.wells[place]

    def name_for(self, well: Well) -> str:
        """Its name, with its UWI added if another well has that name. Many headers give only the lease or operator."""
        own, place = _identifiers(well), self.place_of(well.name)
        held = _identifiers(self.wells[place]) if own and place is not None else {}
        # Identifiers of different lengths may be one well's, in two notations.
        rivals = [uwi for (length, _), uwi in own.items() if length in {each for each, _ in held}]
        return f"{well.name} ({rivals[0]})" if rivals and own.keys().isdisjoint(held) else well.name


def _identifiers(well: Well) -> dict[tuple[int, str], str]:
    """Its UWIs and API numbers, by the count of their digits and those that tell the wellbore."""
    digits = {alias: "".join(filter(str.isdigit, alias)) for alias in well.aliases}
    return {(len(number), number[:12]): alias for alias, number in digits.items() if len(number) >= 10}


def is_nameless(well: Well) -> bool:
    """Whether the well is named after a file like "core.csv", which says nothing of the well."""
    return not well_in_title(well.name)


def near_names(names: Iterable[str], name: str, most: int = 5) -> list[str]:
    """The names that look like this one, the likest first. They are only ever offered."""
    spellings: dict[str, list[str]] = {}
    for other in names:
        spellings.setdefault(_bare(other), []).append(other)
    return [other for bare in get_close_matches(_bare(name), spellings, most, NEAR) for other in spellings[bare]]


@lru_cache(1 << 15)
def _bare(name: str) -> str:
    return "".join(part.lstrip("0") for part in name_key(name))
