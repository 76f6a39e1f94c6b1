"""A mended curve: its import, and the steps that are done to it in order."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from fracstudio.analyses.base import Analysis
from fracstudio.analyses.curve_names import result_title
from fracstudio.analyses.inputs import Input
from fracstudio.analyses.matching import MENDED
from fracstudio.analyses.mending.normalising import Normalise
from fracstudio.analyses.mending.shifting import Shift
from fracstudio.analyses.mending.steps import Blank, Bridge, Despike, Smooth, Splice, Step
from fracstudio.analyses.settings import Settings, setting
from fracstudio.errors import InputError
from fracstudio.messages import listed, tr
from fracstudio.model.logs import Curve
from fracstudio.model.project import Project
from fracstudio.model.record import new_id
from fracstudio.model.results import Note, Result
from fracstudio.model.well import Well
from fracstudio.progress import Progress

KEY = "mend"
STEPS: dict[str, type[Step]] = {each.key: each for each in (Blank, Bridge, Despike, Smooth, Shift, Splice, Normalise)}


@dataclass(frozen=True, kw_only=True)
class MendSettings(Settings):
    original: str = setting("", tr("Curve"), tr("The id of the curve that is mended."), hidden=True)
    kept_steps: tuple[dict[str, Any], ...] = setting((), tr("Steps"), tr("What is done to it."), hidden=True)

    @property
    def steps(self) -> list[Step]:
        return [STEPS[values["step"]]().with_values(values) for values in self.kept_steps]

    def with_step(self, step: Step) -> MendSettings:
        return replace(self, kept_steps=(*self.kept_steps, {"step": step.key, **step.to_values()}))

    def with_depths_times(self, size: float) -> MendSettings:
        scaled = replace(self, kept_steps=())
        for step in self.steps:
            scaled = scaled.with_step(step.with_depths_times(size))
        return scaled


class Mending(Analysis[Well, MendSettings]):
    key, scope, icon = KEY, "well", "bandage"
    title, summary = tr("Mend"), tr("Makes a mended copy of a curve.")
    settings_type = MendSettings

    def result_key(self, field: Project, subject: Well, settings: MendSettings) -> str:
        return mended_key(settings.original)

    def inputs(self, field: Project, subject: Well, settings: MendSettings) -> Iterator[Input]:
        yield Input.curve(subject, subject.curve_by_id(settings.original))
        for step in settings.steps:
            yield from step.inputs(field, subject)

    def run(self, field: Project, subject: Well, settings: MendSettings, progress: Progress) -> Result:
        original, key = subject.curve_by_id(settings.original), mended_key(settings.original)
        # The description keeps the import's name, which may say what the new one does not, such as a neutron's matrix.
        about = f"{original.name}, mended. {original.description}".strip()
        curve = Curve(original.name, original.values, original.unit, family=original.family, depth=original.depth)
        curve, notes = replace(curve, description=about, rank=original.rank), []
        for step in settings.steps:
            curve, account = step.apply(field, subject, curve)
            notes.append(Note(account))
        curve = replace(curve, name=original.name + MENDED, id=key, result=key, mends=original.id)
        return Result(result_title(subject, curve), subject.id, (curve, *notes), minor=True)


ANALYSIS = Mending()


def new_step(key: str, keywords: Mapping[str, Any]) -> Step:
    """A step as Python or a command gives it."""
    if key not in STEPS:
        raise InputError(tr("There is no step {name}. They are: {names}.", name=key, names=listed(STEPS)))
    return STEPS[key]().with_values(STEPS[key].accepted(key, keywords))


def mended_key(curve_id: str) -> str:
    """The key of the result that mends a curve, which is also the mended curve's id."""
    return f"{KEY}:{curve_id}"


def is_mended(curve: Curve) -> bool:
    return bool(curve.recipe and curve.recipe.analysis == KEY)


def last_step(result: Result) -> Step:
    assert result.recipe
    return MendSettings().with_values(result.recipe.settings).steps[-1]


def settings_of(well: Well, curve: Curve) -> MendSettings:
    """The steps so far of a curve, which may be given as its import or as its mended version."""
    result = well.result(curve.result if is_mended(curve) else mended_key(curve.id))
    return MendSettings().with_values(result.recipe.settings if result and result.recipe else {"original": curve.id})


def with_steps_scaled(well: Well, curve: Curve, size: float) -> Well:
    """For a mended curve whose import has had its depths converted: its steps then stay on the same rock."""
    result = well.result(curve.result)
    assert result and result.recipe
    values = settings_of(well, curve).with_depths_times(size).to_values()
    recipe = replace(result.recipe, settings=values, run=replace(result.recipe.run, given=values, id=new_id()))
    return well.with_result(replace(result, outputs=well.outputs_of(result), recipe=recipe))


def latest(well: Well, curve: Curve) -> Curve:
    """The curve after all its steps so far."""
    settings = settings_of(well, curve)
    return well.curve_by_id(mended_key(settings.original) if settings.kept_steps else curve.id)
