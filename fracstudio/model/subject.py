"""What wells and catalogs have in common: analyses run on them and their results stay with them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, Self

from fracstudio.model.frame import Frame
from fracstudio.model.record import Record, new_id, put
from fracstudio.model.results import Kind, Result

SYNTHETIC = "synthetic"
"""The `source` of the demo's wells and catalogs."""


@dataclass(frozen=True, eq=False)
class Subject(Record):
    name: str
    _: KW_ONLY
    id: str = field(default_factory=new_id)
    frame: Frame = field(default_factory=Frame)
    source: str = ""
    """The name of the file it came from."""
    notes: tuple[str, ...] = ()
    """What was dropped, reordered or assumed on import."""
    results: tuple[Result, ...] = ()
    settings: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """The user's choices for this subject, by analysis key."""

    @property
    def is_synthetic(self) -> bool:
        return self.source == SYNTHETIC

    def result(self, name: str) -> Result | None:
        return next((result for result in self.results if result.name == name), None)

    def outputs(self, kind: type[Kind]) -> tuple[Kind, ...]:
        return tuple(output for result in self.results for output in result.all(kind))

    def with_result(self, result: Result) -> Self:
        return replace(self, results=put(self.results, result, lambda each: each.name))

    def with_settings(self, key: str, values: Mapping[str, Any]) -> Self:
        return replace(self, settings={**self.settings, key: values})
