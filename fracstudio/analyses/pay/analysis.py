"""Classify pay: fit a model once, then in each well find the layers, call them and sum them up."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from fracstudio.analyses.base import FittedAnalysis
from fracstudio.analyses.inputs import Input, curve_inputs
from fracstudio.analyses.matching import Measure
from fracstudio.analyses.pay import summary
from fracstudio.analyses.pay.calls import MEASURES, Calls
from fracstudio.analyses.pay.labels import usual_pay
from fracstudio.analyses.pay.layers import Layers, is_bookkeeping
from fracstudio.analyses.pay.net_rock import NetRock
from fracstudio.analyses.pay.picking import NO_LAYERS, find_layers, picking_resistivity
from fracstudio.analyses.pay.settings import CUTOFFS, FEWEST_LAYERS, KEY, PaySettings, unlearnable
from fracstudio.analyses.pay.sources import (
    LOGS,
    can_be_evaluated,
    chosen_lithology,
    layer_tables,
    quick_look_settings,
    source_key,
    sources,
    table_key,
)
from fracstudio.analyses.pay.tested import tested_layers
from fracstudio.analyses.petrophysics import ANALYSIS as QUICK_LOOK
from fracstudio.analyses.petrophysics import summation
from fracstudio.analyses.saved_models import model_names, saved_model
from fracstudio.errors import InputError
from fracstudio.messages import tr
from fracstudio.model.choices import NO_CHOICES, Values
from fracstudio.model.given_names import name_title
from fracstudio.model.project import Project
from fracstudio.model.record import Record
from fracstudio.model.results import ADVICE, Note, Result
from fracstudio.model.well import Well
from fracstudio.progress import Progress

if TYPE_CHECKING:
    from fracstudio.analyses.pay.fitting import FittedModel

GAMMA_RAY = Measure.of_family("gr")
NO_TESTS = tr(
    "No layer has a test result. To train a classifier, import a table of tested layers, or click layers with the "
    "Set test result tool."
)
PAGES_ELSEWHERE = tr("The model's pages are under the well that the run started on: see How it was made.")


class PayAnalysis(FittedAnalysis[Well, PaySettings, "FittedModel | None"]):
    key = KEY
    title = tr("Classify pay")
    gives = tr("oil, water and dry layers")
    summary = tr("Learns from the project's tested layers which layers are pay, and sums them up by well and zone.")
    icon = "mdi6.oil"
    scope = "wells"
    settings_type = PaySettings
    builds_on = (QUICK_LOOK,)
    field_parameters = QUICK_LOOK.field_parameters

    def defaults(self, field: Project, subject: Well, chosen: Values = NO_CHOICES) -> PaySettings:
        """With too few tested layers to learn from, the latest model is applied; with neither, the cut-offs."""
        tests, models = len(tested_layers(field).labels), model_names(field, KEY)
        settings = PaySettings() if tests or models else PaySettings(preset="cut-offs")
        if models and tests < FEWEST_LAYERS and chosen.get("preset") != "cut-offs":
            settings = replace(settings, model=models[-1])
        name = chosen.get("model", settings.model)
        if name not in models:
            return settings
        parameters = saved_model(field, KEY, name).parameters
        return settings.with_values({cutoff: parameters[cutoff] for cutoff in CUTOFFS})

    def filled_in(self, field: Project, subject: Well, settings: PaySettings) -> PaySettings:
        if settings.layers:
            settings = replace(settings, layers=source_key(subject, settings.layers))
        if settings.lithology:
            settings = replace(settings, lithology=source_key(subject, settings.lithology))
        if settings.model:
            if settings.positive or settings.model not in model_names(field, KEY):
                return settings
            return settings.with_values({"positive": saved_model(field, KEY, settings.model).parameters["positive"]})
        tested, curves = tested_layers(field), settings.curves
        if not _trains(field, settings):
            curves = ()
        elif not curves:
            layers = _any_layers(field, subject)
            curves = tuple(each.name for each in tested.usual if layers.has(each))
        return replace(settings, positive=settings.positive or usual_pay(tested.classes), curves=curves)

    def missing(self, field: Project, subject: Well, settings: PaySettings) -> str:
        if not sources(field, subject):
            return tr("Import a table of layers, or logs with a gamma ray, density or sonic, first.")
        if problem := _quick_look_problem(field, subject):
            return problem
        if settings.lithology and not chosen_lithology(subject, settings.lithology):
            return tr(
                "{well} has no lithology column {name}.", well=subject.name, name=settings.lithology.split(":", 1)[-1]
            )
        if settings.model:
            known = settings.model in model_names(field, KEY)
            return "" if known else tr("There is no model {name} any more.", name=settings.model)
        if not _trains(field, settings):
            if _any_layers(field, subject).has(Measure.of_family("sw")):
                return ""
            return tr("Cut-offs need a saturation. Import resistivity and porosity logs, or a table of tested layers.")
        tested = tested_layers(field)
        problem = unlearnable(tested.labels, settings)
        if problem or settings.curves:
            return problem
        if all(each.is_text or is_bookkeeping(each) for each in tested.attributes.values()):
            return tr(
                "The tested layers have no log values. Import the logs of their wells, under the same well names."
            )
        return tr("The tested layers and {well} have no curve in common.", well=subject.name)

    def targets(self, field: Project, subject: Well, settings: PaySettings) -> list[Well]:
        return (
            [well for well in field.wells if well.imported_curves or layer_tables(well)] if settings.all_wells else []
        )

    def reads(self, field: Project, subject: Well, settings: PaySettings, targets: Sequence[Well]) -> list[Well]:
        tested = tested_layers(field).sets if _trains(field, settings) else []
        return [*targets, *(layers.well for layers in tested)]

    def training(self, field: Project, subject: Well, settings: PaySettings) -> Iterator[Input]:
        if settings.model:
            yield Input("model", settings.model, saved_model(field, KEY, settings.model))
        elif _trains(field, settings):
            yield from tested_layers(field).inputs(_attributes(field, settings))

    def inputs(self, field: Project, subject: Well, settings: PaySettings) -> Iterator[Input]:
        for table in layer_tables(subject):
            if settings.layers in ("", table_key(table)):
                yield Input(table_key(table), table.title or name_title(table.name), table)
        yield Input("zones", tr("Zones"), [(each.zone.name, each.top, each.base) for each in field.zones_of(subject)])
        yield from summation.inputs(subject)
        rock = NetRock(field, subject, settings)
        yield from rock.inputs()

        wanted = [*map(Measure.of_family, MEASURES), *_attributes(field, settings)]
        averaged = Layers(subject, NO_LAYERS, rock.look).curves_behind(wanted)
        picking = picking_resistivity(field, subject) if settings.layers in ("", LOGS) else None
        yield from curve_inputs(subject, (each for each in (*averaged, picking) if each not in rock.curves.values()))
        yield Input("roles", tr("Choice of curves"), [curve.id for curve in averaged])
        yield Input("cautions", tr("Zone parameters"), summary.quick_look_cautions(subject))

    def fit(self, field: Project, subject: Well, settings: PaySettings, progress: Progress) -> FittedModel | None:
        """None for the cut-offs method, which fits nothing."""
        if not has_model(field, settings):
            return None
        from fracstudio.analyses.pay.fitting import fit_saved, train  # scikit-learn is slow to load.

        if settings.model:
            return fit_saved(saved_model(field, KEY, settings.model), subject, settings, progress)
        return train(tested_layers(field), subject, settings, progress)

    def predict(
        self, field: Project, subject: Well, settings: PaySettings, progress: Progress, fitted: FittedModel | None
    ) -> Result:
        if problem := _quick_look_problem(field, subject):
            raise InputError(problem)
        rock = NetRock(field, subject, settings)
        layers = Layers(subject, find_layers(rock, fitted is not None), rock.look)
        calls = Calls(rock, layers, fitted.model if fitted else None, fitted.most_gr if fitted else None)
        pages: list[Record] = []
        if fitted is None:
            advice = [] if tested_layers(field).sets else [Note(NO_TESTS, key=ADVICE)]
            method = [Note(tr("Pay is by cut-offs alone.")), *advice]
        elif subject.id == fitted.origin.id:
            method, pages = list(fitted.notes), list(fitted.pages(calls))
        else:
            method = [Note(PAGES_ELSEWHERE, page=summation.SUMMARY, key=ADVICE)]
        notes = summary.finding(calls), *method, *summary.against_quick_look(calls), *summary.cautions(calls)
        return Result(tr("Pay"), subject.id, (calls.as_flags(), *notes, *summary.tables(calls), *pages))


ANALYSIS = PayAnalysis()


def has_model(field: Project, settings: PaySettings) -> bool:
    return bool(settings.model) or _trains(field, settings)


def _trains(field: Project, settings: PaySettings) -> bool:
    return not settings.model and settings.preset != "cut-offs" and bool(tested_layers(field).sets)


def _attributes(field: Project, settings: PaySettings) -> list[Measure]:
    """What the model reads of a layer. It checks the gamma ray against the tested range, even if it does not use it."""
    if settings.model:
        *columns, _results = saved_model(field, KEY, settings.model).training.columns
        return [*map(Measure.of, columns), GAMMA_RAY]
    return [*tested_layers(field).named(settings.curves), GAMMA_RAY] if _trains(field, settings) else []


def _any_layers(field: Project, well: Well) -> Layers:
    """Stands for the well's layers where only the names of their attributes are wanted."""
    tables = [] if well.imported_curves else layer_tables(well)
    return Layers(well, tables[0] if tables else NO_LAYERS, quick_look_settings(field, well))


def _quick_look_problem(field: Project, well: Well) -> str:
    """Why the quick look cannot run on a well that has logs for it. Pay does not go on without it in silence."""
    settings = quick_look_settings(field, well)
    cause = QUICK_LOOK.obstacle(field, well, settings) if can_be_evaluated(settings, well) else ""
    return tr("The quick look cannot run. {cause}", cause=cause) if cause else ""
