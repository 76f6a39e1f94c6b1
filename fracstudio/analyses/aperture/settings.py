"""The settings of Predict aperture. One committee serves every well of a run, so all of them belong to the fit."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

from fracstudio.analyses.aperture.logs import usable_curves
from fracstudio.analyses.aperture.samples import Target, log_names, sampled_wells, target_names
from fracstudio.analyses.bad_hole import Limits
from fracstudio.analyses.matching import Measure
from fracstudio.analyses.saved_models import model_names
from fracstudio.analyses.settings import Settings, setting
from fracstudio.messages import tr
from fracstudio.model.project import Project
from fracstudio.model.well import Well

KEY = "aperture"


def wells_from(field: Project, well: Well) -> list[Well]:
    """The field's wells, with this one first."""
    return [well, *(other for other in field.wells if other.id != well.id)]


def _targets(field: Project, well: Well, _settings: Settings) -> list[str]:
    wells = wells_from(field, well)
    return list(dict.fromkeys([*target_names(wells), *log_names(wells)]))


def _curves(_field: Project, well: Well, settings: ApertureSettings) -> list[str]:
    return [curve.name for curve in usable_curves(well) if curve.name != settings.target and curve.count]


def _logged_wells(field: Project, _well: Well, _settings: Settings) -> list[str]:
    return [each.name for each in field.wells if each.imported_curves]


def _sampled_wells(field: Project, _well: Well, settings: ApertureSettings) -> list[str]:
    if settings.model or not settings.measures:
        return []
    return [each.name for each in sampled_wells(field.wells, settings.target_measure)]


def _models(field: Project, _well: Well, _settings: Settings) -> list[str]:
    return model_names(field, KEY)


def _usual(default: Any, label: str, help: str, **details: Any) -> Any:
    return setting(default, label, help, fitted=True, **details)


def _rare(default: Any, label: str, help: str, **details: Any) -> Any:
    return _usual(default, label, help, advanced=True, **details)


def _criterion(label: str) -> Any:
    return _rare(1.0, label, tr("How much this criterion counts when the hierarchy ranks the experts."), low=0)


@dataclass(frozen=True, kw_only=True)
class StoredMeasure(Settings):
    """A `Measure` in the form that a run can record."""

    name: str = setting("", "", "")
    unit: str = setting("", "", "")
    family: str = setting("", "", "")
    is_log: bool = setting(False, "", "")
    is_computed: bool = setting(False, "", "")
    """These two are of the target alone: see `Target`."""


@dataclass(frozen=True, kw_only=True)
class ApertureSettings(Settings):
    """`curves` and `train_on` hold names. What they name counts among the inputs, so a new name changes nothing."""

    model: str = _usual(
        "",
        tr("Model"),
        tr("A saved model to apply instead of training one."),
        options=_models,
        blank=tr("train a new one"),
    )
    target: str = _usual(
        "",
        tr("Target"),
        tr("What to predict: a column of the samples, or a log that is missing or spoiled."),
        options=_targets,
    )
    curves: tuple[str, ...] = _usual(
        (), tr("Curves"), tr("The logs to predict from."), options=_curves, shapes_result=False
    )
    preset: Literal["default", "paper"] = _usual(
        "default",
        tr("Preset"),
        tr("The default committee of six experts, or the paper's three on principal components."),
        titles={"default": tr("default"), "paper": tr("paper")},
    )
    wells: tuple[str, ...] = _rare(
        (),
        tr("Wells to predict"),
        tr("The wells that get a curve."),
        options=_logged_wells,
        blank=tr("all"),
        shapes_result=False,
    )
    train_on: tuple[str, ...] = _rare(
        (),
        tr("Wells to train on"),
        tr("The wells whose samples are used."),
        options=_sampled_wells,
        blank=tr("all with samples"),
        shapes_result=False,
    )
    hold_out: Literal["automatic", "blocks", "wells"] = _rare(
        "automatic",
        tr("Hold out"),
        tr("Validate on depth blocks or on whole wells; automatic takes wells from three on, or two for a log."),
        titles={"automatic": tr("automatic"), "blocks": tr("depth blocks"), "wells": tr("whole wells")},
    )
    skip_bad_hole: bool = _rare(
        True, tr("Leave bad hole out of training"), tr("Do not learn from samples in bad hole.")
    )
    washout: float = _rare(
        1.5, tr("Washout"), tr("The hole is bad where it is this much over gauge."), unit="in", low=0
    )
    density_correction: float = _rare(
        0.15, tr("Density correction"), tr("The hole is bad where the correction is larger."), unit="g/cm3", low=0
    )
    mae_weight: float = _criterion(tr("Weight of MAE"))
    rmse_weight: float = _criterion(tr("Weight of RMSE"))
    total_error_weight: float = _criterion(tr("Weight of total error"))
    r2_weight: float = _criterion(tr("Weight of R²"))
    mud_resistivity: float | None = _rare(
        None,
        tr("Mud resistivity"),
        tr("Rm in the dual-laterolog formula."),
        unit="ohm.m",
        low=1e-4,
        blank=tr("unknown"),
    )
    rock_resistivity: float | None = _rare(
        None,
        tr("Rock resistivity"),
        tr("Rb, of unfractured rock, in the dual-laterolog formula; automatic is the deep log's 95th percentile."),
        unit="ohm.m",
        low=1e-4,
    )
    steep_constant: float = _rare(
        2500.0, tr("Laterolog c, steep"), tr("c in aperture (mm) = c Rm (1/Rs - 1/Rd)."), low=0
    )
    flat_constant: float = _rare(833.0, tr("Laterolog c, flat"), tr("c in aperture (mm) = c Rm (1/Rd - 1/Rb)."), low=0)
    seed: int = _rare(0, tr("Seed"), tr("The same seed gives the same curve."), low=0, high=2**31 - 1)
    measures: tuple[StoredMeasure, ...] = _usual(
        (), tr("Measures"), tr("What the target and then each curve measure."), hidden=True, shapes_result=False
    )
    """The analysis fills it in, for other wells to find their own curves by."""

    @property
    def target_measure(self) -> Target:
        first = self.measures[0]
        return Target(first.name, first.unit, first.family, is_log=first.is_log, is_computed=first.is_computed)

    @property
    def input_measures(self) -> tuple[Measure, ...]:
        return tuple(Measure(each.name, each.unit, each.family) for each in self.measures[1:])

    @property
    def limits(self) -> Limits:
        return Limits(self.washout, self.density_correction)

    @property
    def criteria_weights(self) -> tuple[float, ...]:
        return self.mae_weight, self.rmse_weight, self.total_error_weight, self.r2_weight
