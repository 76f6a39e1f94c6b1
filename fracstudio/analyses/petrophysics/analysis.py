"""Quick look: minerals, porosity, saturation, permeability and net pay from raw logs, for a whole field."""

from collections.abc import Iterator
from dataclasses import replace
from types import MappingProxyType

from fracstudio.analyses.base import FittedAnalysis
from fracstudio.analyses.inputs import Input, changed
from fracstudio.analyses.petrophysics import equations, inputs, pages
from fracstudio.analyses.petrophysics.curves import QuickLook, computed_curves
from fracstudio.analyses.petrophysics.field import FieldFit, field_inputs
from fracstudio.analyses.petrophysics.parameters import SPECS, logged_spans, parameters_of
from fracstudio.analyses.petrophysics.pay_pages import pay_pages
from fracstudio.analyses.petrophysics.settings import KEY, LOG_TITLES, QuickLookSettings, usual_settings
from fracstudio.analyses.recipes import Changes
from fracstudio.errors import InputError
from fracstudio.messages import listed, tr
from fracstudio.model.choices import NO_CHOICES, Values
from fracstudio.model.minerals import FieldValues
from fracstudio.model.project import Project
from fracstudio.model.recipe import Ingredient, Run
from fracstudio.model.record import Record
from fracstudio.model.results import Result
from fracstudio.model.well import Well
from fracstudio.progress import Progress

_OF_FIELD = "field:"


class QuickLookAnalysis(FittedAnalysis[Well, QuickLookSettings, FieldFit]):
    """Its fit is no `training` that all wells share: a result depends on the field only for what the well lacks."""

    key = KEY
    title = tr("Quick look")
    gives = tr("porosity, saturation and net pay")
    summary = tr("Minerals, porosity, saturation, permeability and net pay from raw logs, in every well.")
    icon = "mdi6.calculator-variant-outline"
    scope = "wells"
    settings_type = QuickLookSettings
    as_groundwork = MappingProxyType({"prefer": False})
    spares_others = True
    field_parameters = MappingProxyType({SPECS[name]: KEY for name in ("rw", "a", "m", "n")})

    def defaults(self, field: Project, subject: Well, chosen: Values = NO_CHOICES) -> QuickLookSettings:
        return usual_settings(subject)

    def missing(self, field: Project, subject: Well, settings: QuickLookSettings) -> str:
        logs, spans = settings.logs(subject), logged_spans(field, subject)
        for span in spans:
            # This raises if the field's choices contradict the well's.
            porosity = equations.POROSITY[parameters_of(field, subject, span.zone, settings).porosity]
            if len(porosity.logs) == 1 and not settings.allows(porosity):
                needed = listed(LOG_TITLES[role] for role in porosity.logs[0] if role not in logs)
                return tr("This porosity needs logs that the well lacks: {logs}.", logs=needed)
        if not (spans and (settings.families or settings.flags(subject))):
            return tr("Import a gamma ray, density or sonic log first.")
        return ""

    def targets(self, field: Project, subject: Well, settings: QuickLookSettings) -> list[Well]:
        return [well for well in field.wells if well.imported_curves] if settings.all_wells else []

    def inputs(self, field: Project, subject: Well, settings: QuickLookSettings) -> Iterator[Input]:
        return inputs.of_result(field, subject, settings)

    def fit(self, field: Project, subject: Well, settings: QuickLookSettings, progress: Progress) -> FieldFit:
        return FieldFit(field, progress)

    def predict(
        self, field: Project, subject: Well, settings: QuickLookSettings, progress: Progress, fitted: FieldFit
    ) -> Result:
        return self._evaluated(field, subject, settings, fitted.offered_to(subject), progress)

    def again(self, project: Project, well: Well, summed: bool = True) -> Result:
        """The well evaluated with its parameters as they are now, and with the field's values of its last result.

        It makes no new fit and reads no other well. If it asks the field for what has changed since, or was never
        fitted, the result is out of date. A preview, which needs only the curves, is quicker if it is not `summed`.
        """
        earlier, field = well.result(KEY), project.field_of(well)
        recipe = earlier.recipe if earlier else None
        run = recipe.run if recipe else self.new_run(field, well, usual_settings(well), dict(self.as_groundwork))
        settings = self.settings_for(field, well, run.given)
        result = self._evaluated(field, well, settings, _offered(well), Progress(), summed)
        result = super().stamped(field, well, settings, run, result)
        recorded = {each.key: each for each in recipe.inputs} if recipe else {}
        # What the earlier result did not ask of the field was offered all the same, but perhaps long ago.
        before = [each for each in field_inputs(field, well, _values_of(earlier)) if each.key in recorded]
        now = [each.recorded() for each in field_inputs(field, well, _values_of(result))]
        is_current = {each.key for each in before if not changed([recorded[each.key]], [each])}
        return _with_inputs(result, [each if each.key in is_current else Ingredient(each.key, "", "") for each in now])

    def stamped(self, field: Project, subject: Well, settings: QuickLookSettings, run: Run, result: Result) -> Result:
        result = super().stamped(field, subject, settings, run, result)
        return _with_inputs(result, [each.recorded() for each in field_inputs(field, subject, _values_of(result))])

    def own_changes(self, field: Project, subject: Well, result: Result) -> Changes:
        if not result.recipe:
            return Changes([], [])
        of_field = [each for each in result.recipe.inputs if each.key.startswith(_OF_FIELD)]
        rest = tuple(each for each in result.recipe.inputs if each not in of_field)
        own = super().own_changes(field, subject, replace(result, recipe=replace(result.recipe, inputs=rest)))
        now = field_inputs(field, subject, _values_of(result)) if of_field else []
        return Changes([*own.titles, *changed(of_field, now)], own.read)

    def merge(self, subject: Well, result: Result) -> Well:
        """A quick look that the user has asked for stands for each family that has no chosen curve yet."""
        well = subject.with_result(result)
        if not (result.recipe and result.recipe.settings.get("prefer")):
            return well
        ours = {key: well.in_use(curve).id for key, curve in computed_curves(well).items()}
        held = {curve.id for curve in well.curves}
        return replace(well, preferred=ours | {key: id for key, id in well.preferred.items() if id in held})

    def _evaluated(
        self,
        field: Project,
        well: Well,
        settings: QuickLookSettings,
        offered: FieldValues,
        progress: Progress,
        summed: bool = True,
    ) -> Result:
        if obstacle := self.missing(field, well, settings):
            raise InputError(obstacle)
        look = QuickLook(field, well, settings, offered)
        outputs: list[Record] = [look.curve(key) for key in progress.over([*settings.families, *settings.flags(well)])]
        if "porosity" in settings.families and any(zone.porosity == "minerals" for zone in look.chosen):
            outputs.append(look.mineral_volumes())
        outputs += pay_pages(look) if summed else ()
        outputs += [*pages.notes(look), pages.parameter_table(look), *pages.unknown(look), *pages.against_core(look)]
        return Result(self.title, well.id, (*outputs, look.consulted()))


ANALYSIS = QuickLookAnalysis()


def quick_look(project: Project, well: Well) -> QuickLook:
    """What the quick look finds with the well's settings as they are now, and the field's values of its last result."""
    result = well.result(KEY)
    settings = ANALYSIS.settings_for(project, well, result.recipe.run.given if result and result.recipe else None)
    return QuickLook(project, well, settings, _offered(well))


def _offered(well: Well) -> FieldValues:
    return _values_of(well.result(KEY))


def _values_of(result: Result | None) -> FieldValues:
    return next(iter(result.all(FieldValues) if result else ()), FieldValues())


def _with_inputs(result: Result, more: list[Ingredient]) -> Result:
    assert result.recipe
    return replace(result, recipe=replace(result.recipe, inputs=(*result.recipe.inputs, *more)))
