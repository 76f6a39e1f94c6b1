"""What wells and catalogs have in common: analyses run on them and their results stay with them."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Literal, Self

from fracstudio.model.choices import Choices
from fracstudio.model.frame import Frame
from fracstudio.model.record import Record, new_id, put
from fracstudio.model.results import Kind, Result

SYNTHETIC = "synthetic"
"""The `source` of the demo's wells and catalogs."""
Correction = Literal["deleted tops", "survey", "frame", "depth unit", "family or unit", "curve names"]


@dataclass(frozen=True, eq=False, repr=False)
class Subject(Choices):
    name: str
    _: KW_ONLY
    id: str = field(default_factory=new_id)
    frame: Frame = field(default_factory=Frame)
    source: str = ""
    """The name of the file it came from."""
    notes: tuple[str, ...] = ()
    """Messages on what was dropped, reordered or assumed on import."""
    results: tuple[Result, ...] = ()
    extras: tuple[Record, ...] = ()
    """Data of the kinds that have no field of their own."""
    corrected: tuple[str, ...] = ()
    """The kinds of `Correction` that the user has made. The data alone would not show them."""

    @property
    def is_synthetic(self) -> bool:
        return self.source == SYNTHETIC

    def noting(self, correction: Correction) -> Self:
        return replace(self, corrected=tuple(dict.fromkeys((*self.corrected, correction))))

    def with_frame(self, frame: Frame) -> Self:
        """With a frame that the user has entered or confirmed."""
        return self if frame.fingerprint == self.frame.fingerprint else replace(self, frame=frame).noting("frame")

    def result(self, key: str) -> Result | None:
        return next((result for result in self.results if result.key == key), None)

    def outputs_of(self, result: Result) -> tuple[Record, ...]:
        """All that a result gave, wherever it is now kept."""
        return result.outputs

    def outputs(self, kind: type[Kind]) -> tuple[Kind, ...]:
        return tuple(each for result in self.results for each in self.outputs_of(result) if isinstance(each, kind))

    def with_result(self, result: Result) -> Self:
        """With a whole result, as an analysis returns it, in the place of any of the same key."""
        return replace(self, results=put(self.results, result, lambda each: each.key))

    def without_result(self, key: str) -> Self:
        return replace(self, results=tuple(result for result in self.results if result.key != key))

    def whole_result(self, key: str) -> Result | None:
        """A result with all its outputs in it, to change and give back to `with_result`."""
        result = self.result(key)
        return result and replace(result, outputs=self.outputs_of(result))
