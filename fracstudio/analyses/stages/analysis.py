"""The analysis itself: it measures every stage, and says what the reader must know of the whole job."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from fracstudio.algorithms.stages.pumping import events_within
from fracstudio.algorithms.stages.stimulated import Method, stimulated_volumes
from fracstudio.analyses.base import Analysis
from fracstudio.analyses.event_errors import Typical, has_errors
from fracstudio.analyses.inputs import Input
from fracstudio.analyses.perforations import perforated_wells
from fracstudio.analyses.pump_curves import ClockDoubt, clock_doubt, pumped_stages, spans_of, table_doubt
from fracstudio.analyses.stages.figures import Clocks, Figures
from fracstudio.analyses.stages.records import StageRecord, shared_out
from fracstudio.analyses.stages.settings import KEY, StageSettings
from fracstudio.analyses.stages.tables import METHOD, SENSITIVITY, Way, sensitivity_table, stage_table, way_title
from fracstudio.formatting import to_figures
from fracstudio.lengths import Length
from fracstudio.messages import joined, listed, tr, trn
from fracstudio.model.catalog import Catalog
from fracstudio.model.coordinates import north_of
from fracstudio.model.project import Project
from fracstudio.model.results import ADVICE, Note, Result
from fracstudio.progress import Progress

USUAL_LENGTH = 25.0
"""Metres: the length of the stimulated volume in a field job."""
SMALL_JOB, VOXELS_TO_A_RADIUS = 50.0, 4
"""Where the stages' events lie within this many metres of their origins, the length is a share of that distance."""
OTHER_LENGTHS = (0.4, 1.0, 2.0)
"""Times the chosen length, to show how much it matters."""
MOST_FOR_TETRAHEDRA = 50_000
"""With more events, the tetrahedra take long, and are made only if they are the chosen method."""
_SHAPE = ("azimuth", "length", "wing_1", "wing_2", "height", "growth_up", "growth_down", "width")
MOST_WARNINGS = 4


class MeasureStages(Analysis[Catalog, StageSettings]):
    key = KEY
    title = tr("Measure stages")
    gives = tr("length, height, volume and b-value")
    task = "frac_job"
    summary = tr("Tabulates each stage of a frac job: volume, azimuth, wings, height, moment and b-value.")
    icon = "mdi6.timeline-clock-outline"
    scope = "catalog"
    settings_type = StageSettings

    def missing(self, field: Project, subject: Catalog, settings: StageSettings) -> str:
        if subject.peek("time") is None:
            return tr("The events have no times, so they cannot be divided into stages.")
        if subject.stages:
            return ""
        if subject.pumping:
            if doubt := clock_doubt(subject, pumped_stages(subject.pumping)):
                return doubt.text
            return tr("The catalog has no stages. Import a table of them, or find them from the pumping.")
        return tr("Import a table of stages, or pump curves, first.")

    def inputs(self, field: Project, subject: Catalog, settings: StageSettings) -> Iterator[Input]:
        yield Input("locations", tr("Event locations"), subject.peek("xyz"))
        yield Input("times", tr("Event times"), subject.peek("time"))
        yield Input("errors", tr("Location errors"), (subject.peek("errors"), Typical.of(subject)))
        yield Input("magnitudes", tr("Magnitudes"), subject.table.get("magnitude"))
        stages = [replace(stage, edited=False) for stage in subject.stages]
        yield Input("stages", tr("Stages"), (stages, subject.stated_stage_names, subject.peek("stated_stages")))
        yield Input("pumping", tr("Pump curves"), subject.pumping)
        paths = [(well.name, well.frame, well.path) for well in perforated_wells(field, subject)]
        yield Input("paths", tr("Well paths"), (paths, subject.frame))

    def run(self, field: Project, subject: Catalog, settings: StageSettings, progress: Progress) -> Result:
        records, shared = shared_out(field, subject, progress.part(0, 0.1))
        clocks = _clocks(subject, records) if settings.check_clocks else Clocks()
        length = srv_length(subject, records, settings)
        ways = _ways(subject, settings.srv_method, length)
        stages, volumes, last_of_well = list[Figures](), list[dict[Way, float]](), dict[str, Figures]()
        for record in progress.part(0.1, 1).over(records):
            stage = Figures(subject, record)
            stage.measure(settings, clocks)
            if record.stage.well in last_of_well:
                stage.compare(last_of_well[record.stage.well], length)
            volumes.append(_stimulated(stage, ways, progress))
            stage.values["stimulated_volume"] = volumes[-1].get((settings.srv_method, length), np.nan)
            stages.append(stage)
            last_of_well[record.stage.well] = stage
        pumped = [stage.values["volume"] for stage in stages if "volume" in stage.values]
        for stage in stages if pumped else ():
            stage.doubt_small_volume(float(np.median(pumped)))
        chosen = tr(
            "The table's stimulated volume is by this method: {method}.",
            method=way_title((settings.srv_method, length)),
        )
        outputs = (
            Note(_finding(stages)),
            *_on_clocks(clocks),
            *_warnings(stages),
            stage_table(stages, subject.dated),
            Note(joined([chosen, tr("Compare stages and jobs only by one method and length.")]), page=SENSITIVITY),
            sensitivity_table(stages, volumes, ways),
            *(Note(text, page=METHOD) for text in (*_assumptions(subject, stages), chosen)),
            shared,
        )
        return Result(tr("Stage table"), subject.id, outputs)


ANALYSIS = MeasureStages()


def srv_length(catalog: Catalog, records: Sequence[StageRecord], settings: StageSettings) -> float:
    """Metres: the user's, or else the usual one, unless the job is too small for it."""
    if settings.srv_length:
        return settings.srv_length
    offsets = [catalog.xyz[record.rows] - record.origin for record in records if len(record.rows)]
    radius = np.quantile(np.linalg.norm(np.vstack(offsets), axis=1), 0.95) if offsets else 0.0
    return to_figures(radius / VOXELS_TO_A_RADIUS, 1) if 0 < radius < SMALL_JOB else USUAL_LENGTH


def _ways(catalog: Catalog, chosen: Method, length: float) -> list[Way]:
    lengths = [length * factor for factor in OTHER_LENGTHS]
    methods: list[Method] = ["voxels"]
    if chosen == "tetrahedra" or catalog.size <= MOST_FOR_TETRAHEDRA:
        methods.append("tetrahedra")
    return [*((method, each) for method in methods for each in lengths), ("hull", length)]


def _stimulated(stage: Figures, ways: Sequence[Way], progress: Progress) -> dict[Way, float]:
    volumes: dict[Way, float] = {}
    for method in dict.fromkeys(method for method, _ in ways) if stage.has_size else ():
        progress.check()
        own = [way for way in ways if way[0] == method]
        volumes |= zip(own, stimulated_volumes(stage.xyz, method, [length for _, length in own]), strict=True)
    return volumes


def _clocks(catalog: Catalog, records: Sequence[StageRecord]) -> Clocks:
    assert catalog.time is not None
    pumped = pumped_stages(catalog.pumping)
    apart = table_doubt(catalog, pumped)
    doubt = clock_doubt(catalog, pumped) or apart
    if any(record.end is None for record in records):
        return Clocks(doubt, has_own_pumping=not apart)
    timed = [replace(record.stage, end=record.end) for record in records]
    if not doubt and clock_doubt(catalog, timed):
        doubt = ClockDoubt(
            tr("The events do not begin and end with the stages' times."), tr("Check the files' dates and time zones.")
        )
    has_own_events = catalog.stated_stages is not None or events_within(np.sort(catalog.time), spans_of(timed)) > 0
    return Clocks(doubt, has_own_events, has_own_pumping=not apart)


def _on_clocks(clocks: Clocks) -> Iterator[Note]:
    if clocks.doubt:
        yield Note(clocks.doubt.finding, warning=True)
        yield Note(clocks.doubt.advice, warning=True, key=ADVICE)


def _finding(stages: Sequence[Figures]) -> str:
    count = trn("{count:,} stage.", "{count:,} stages.", len(stages))
    lengths = [stage.values["length"] for stage in stages if np.isfinite(stage.values.get("length", np.nan))]
    resolved = trn(
        "{count:,} has an azimuth, and is {length:,.0f} from tip to tip.",
        "{count:,} have an azimuth, and their median length is {length:,.0f} from tip to tip.",
        len(lengths),
        length=Length(float(np.median(lengths or [0]))),
    )
    is_whole = all(np.isfinite(stage.values.get(name, np.nan)) for stage in stages for name in _SHAPE)
    blanks = "" if is_whole else tr("A blank is not resolved; the remarks say why.")
    return joined([count, resolved if lengths else tr("None has an azimuth."), blanks])


def _warnings(stages: Sequence[Figures]) -> Iterator[Note]:
    """Each once, with the stages that it is about."""
    about = defaultdict(list)
    for stage in stages:
        for text in stage.warnings:
            about[text].append(stage.record.stage.name)
    for text, names in list(about.items())[:MOST_WARNINGS]:
        said = trn("Stage {names}: {note}", "Stages {names}: {note}", len(names), names=listed(names, 6), note=text)
        yield Note(said, warning=True)
    if any(stage.record.is_mixed for stage in stages):
        text = tr("To tell two wells' events apart, give the perforations and paths, or each event's stage.")
        yield Note(text, warning=True, key=ADVICE)
    if len(about) > MOST_WARNINGS:
        yield Note(tr("The table's remarks hold more such warnings."), warning=True)
    placed = (stage.record.perforations for stage in stages if stage.record.is_from_perforations)
    if supposed := dict.fromkeys(each.well.name for each in placed if each and each.is_supposed):
        text = tr(
            "The events and the path of {wells} are taken to be measured from one zero, since no datum is given. "
            "If they are not, the wings and the growth up and down are wrong.",
            wells=listed(supposed),
        )
        yield Note(text, warning=True)


def _assumptions(catalog: Catalog, stages: Sequence[Figures]) -> Iterator[str]:
    yield tr("Azimuths are from {north}, with 90 % intervals.", north=north_of(catalog.frame).title)
    if has_errors(catalog):
        yield tr("The location errors are taken out of the azimuths and sizes, but not out of the stimulated volume.")
    else:
        yield tr("Sizes are as located: they include the location errors, which are not known.")
    if not all(stage.record.is_from_perforations for stage in stages):
        yield tr(
            "Where no perforations are placed on a path, sides and distances are measured from the events' median."
        )
    if any(stage.record.end is None for stage in stages):
        yield tr("Where it is not known when pumping began and ended, there is no count during it, and no front.")
    if not catalog.pumping:
        yield tr("There are no pump curves, and so no volumes.")
    if catalog.magnitude is not None:
        yield tr("The magnitudes are taken as moment magnitudes. If they are on another scale, so are the moments.")
