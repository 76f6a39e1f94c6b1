"""The preview's row for each column: what it is used as, its unit and its values."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from fracstudio.formats.interpret.lengths import LENGTHS
from fracstudio.formats.interpret.meaning import Meaning
from fracstudio.formats.options import ROLES, ReadOptions
from fracstudio.formatting import number
from fracstudio.gui.importing.grid import Cell, Choice
from fracstudio.messages import shortened, tr
from fracstudio.model import units
from fracstudio.model.families import families, family
from fracstudio.model.table import Column

HEADINGS = (tr("Column"), tr("Used as"), tr("Unit"), tr("Missing"), tr("Values"))
WIDTHS = (19, 23, 19, 9)
_GROUPS = {
    tr("Measured log"): ("measured", "hole"),
    tr("Interpreted or core"): ("interpreted", "core"),
    tr("Class, position or drilling"): ("label", "coordinate", "drilling"),
}
_MOST_TEXTS = 8
_USUAL_UNITS = {"time": "s", "inclination": "deg", "azimuth": "deg"} | dict.fromkeys(LENGTHS, "m")


class Columns:
    """`correct` takes the options as a choice leaves them."""

    def __init__(self, meaning: Meaning, options: ReadOptions, correct: Callable[[ReadOptions], None]) -> None:
        self._meaning, self._options, self._correct = meaning, options, correct
        self._roles = {name: role for role, name in meaning.roles.items()}

    def row(self, place: int) -> list[Cell]:
        column = self._meaning.sheet.table.columns[place]
        role = self._roles.get(column.name, "")
        content = column.kind.title if column.family else tr("Text") if column.is_text else tr("Other")
        use = ROLES[role] if role else content
        unit = tr("{unit} (assumed)", unit=column.unit) if column.unit_assumed else column.unit
        tone = "text" if not column.unit_assumed else "warning" if role or len(column.kind.scales) > 1 else "muted"
        missing = len(column.values) - int(column.present.sum())
        return [
            Cell(column.name, help=column.description or column.name),
            Cell(use, "accent" if role else "text" if column.family else "muted", partial(self._uses, column, role)),
            Cell(unit, tone, None if column.is_text else partial(self._units, column, role)),
            Cell(f"{missing:,}" if missing else "", "muted"),
            Cell(_values(column), "muted"),
        ]

    def _uses(self, column: Column, role: str) -> list[Choice]:
        roles = self._meaning.table_kind.roles
        choices: list[Choice] = [(ROLES[each], partial(self._set_role, column, each)) for each in roles]
        choices.append(("", None))
        if self._meaning.kind and self._meaning.table_kind.has_families:
            for title, kinds in _GROUPS.items():
                fitting = (
                    f for f in families().values() if f.role in kinds and (f.role == "label" or not column.is_text)
                )
                if group := [(each.title, partial(self._set_family, column, role, each.key)) for each in fitting]:
                    choices.append((title, group))
        return [*choices, (tr("Other"), partial(self._set_family, column, role, ""))]

    def _units(self, column: Column, role: str) -> list[Choice]:
        like = _USUAL_UNITS.get(role) or column.kind.unit
        near = units.alternatives(like or column.unit)
        choices: list[Choice] = [(unit, partial(self._set_unit, column, role, unit)) for unit in near]
        rest = [(unit, partial(self._set_unit, column, role, unit)) for unit in units.known() if unit not in near]
        return choices if like else [*choices, (tr("Other units"), rest)] if choices else list(rest)

    def _set_role(self, column: Column, role: str) -> None:
        others = {each: name for each, name in self._options.columns.items() if name != column.name}
        self._correct(replace(self._options, columns={**others, role: column.name}))

    def _set_family(self, column: Column, role: str, key: str) -> None:
        options = self._options
        if role and (role, family(key).role) != ("label", "label"):
            options = replace(options, columns={**options.columns, role: ""})
        if key != column.family:
            options = replace(options, families={**options.families, column.name: key})
        self._correct(options)

    def _set_unit(self, column: Column, role: str, unit: str) -> None:
        if role in ("depth", "top", "base", "z"):
            self._correct(replace(self._options, depth_unit=unit))
        else:
            self._correct(replace(self._options, units={**self._options.units, column.name: unit}))


def _values(column: Column) -> str:
    values = column.values[column.present]
    if not len(values):
        return tr("none")
    if column.is_text:
        distinct = list(dict.fromkeys(values[:2000].tolist()))
        shown = [shortened(" ".join(text.split())) for text in distinct[:_MOST_TEXTS]]
        return ", ".join([*shown, "…"] if len(distinct) > _MOST_TEXTS else shown)
    low, high = (number(value, 14 if abs(value) >= 1e4 else 6, grouped=False) for value in (values.min(), values.max()))
    if len(values) == 1:
        return low
    return tr("always {value}", value=low) if low == high else tr("{low} to {high}", low=low, high=high)
