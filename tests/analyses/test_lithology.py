from dataclasses import replace

import numpy as np
import pytest

from benchmarks import lithology as benchmark
from benchmarks.lithology_fields import answered
from benchmarks.lithology_wells import daqing, paper_wells, synthetic_field, synthetic_well, with_codes_settled
from fracstudio.algorithms.lithology.answers import RowAnswer
from fracstudio.analyses import zone_edits
from fracstudio.analyses.freshness import changed_inputs, update
from fracstudio.analyses.lithology import ANALYSIS, classes, start
from fracstudio.analyses.lithology.curves import usual_curves
from fracstudio.analyses.lithology.field import doubt, label_field
from fracstudio.analyses.lithology.field_questions import FieldLabelling
from fracstudio.analyses.lithology.labelling import Labelling
from fracstudio.analyses.lithology.labels import beds, column_of, described, descriptions, with_answers
from fracstudio.analyses.registry import analyses
from fracstudio.errors import InputError
from fracstudio.model.intervals import Intervals
from fracstudio.model.lithology import Answer, class_numbers
from fracstudio.model.logs import Curve
from fracstudio.model.project import Project
from fracstudio.model.record import digest
from fracstudio.model.results import ClassLog, Note
from fracstudio.model.table import Table
from fracstudio.model.well import Well
from fracstudio.progress import Progress


@pytest.fixture
def pair(demo):
    return Project(demo.wells[:2])


def labelled(project, **choices):
    well = project.wells[0].with_settings("lithology", choices)
    project = project.with_subject(well)
    return ANALYSIS.apply(project, ANALYSIS.execute(project, well))


def clicked(project, count=20):
    well = project.wells[0]
    labelling = Labelling(project, well, ANALYSIS.settings_for(project, well))
    return replace(well, answers=labelling.simulate(described(project, well), count))


def accuracy(project, truth):
    return (column_of(project.wells[0]).labels == described(project, truth)).mean()


def stale(project):
    return changed_inputs(project, project.wells[0].result("lithology"))


def test_a_described_well_labels_its_neighbour_whose_own_description_is_not_read(pair):
    well = pair.wells[0]
    blind = labelled(pair.with_subject(replace(well, intervals=())))
    assert accuracy(blind, well) > 0.8
    assert digest(column_of(labelled(pair).wells[0])) == digest(column_of(blind.wells[0]))
    assert accuracy(labelled(pair, use_description=True, use_field=False), well) == 1


def test_a_clicked_well_teaches_across_mnemonics_and_units(pair):
    well, other = pair.wells
    other = clicked(Project((other,)), 30)
    curves = [
        replace(c, name="DT", values=c.in_unit("us/m"), unit="us/m") if c.name == "AC" else c for c in other.curves
    ]
    other = replace(other, intervals=())
    plain = labelled(Project((well, other)))
    assert accuracy(plain, well) > 0.75
    renamed = labelled(Project((well, replace(other, curves=tuple(curves)))))
    assert (column_of(renamed.wells[0]).labels == column_of(plain.wells[0]).labels).mean() > 0.99
    assert stale(plain) == []
    assert stale(plain.with_subject(replace(other, answers=other.answers[1:]))) == ["The other labelled wells"]


def test_the_work_can_be_limited_to_a_zone_or_range(pair):
    well = pair.wells[0]
    alone = Project((well.with_settings("lithology", {"zone": well.tops[1].name, "base": well.tops[1].depth + 30}),))
    asked = clicked(alone, 8)
    inside = (well.depth >= well.tops[1].depth) & (well.depth <= well.tops[1].depth + 30)
    assert np.isin([answer.top for answer in asked.answers], well.depth[inside]).all()
    (result,) = ANALYSIS.execute(alone, asked)
    assert np.array_equal(result.all(ClassLog)[0].codes >= 0, inside)


def test_a_zone_that_is_given_by_name_outlives_a_new_name(pair):
    well, name = pair.wells[0], pair.wells[0].tops[1].name
    project = ANALYSIS.apply(pair, ANALYSIS.execute(pair, well, {"zone": name.lower()}))
    (span,) = project.find_zone(well, name)
    recipe = project.wells[0].result("lithology").recipe
    assert recipe.settings["zone"] == recipe.run.given["zone"] == span.zone.id
    renamed = zone_edits.renamed_zone(project, span.zone.id, "Reservoir")
    assert renamed.wells[0].tops[1].name == "Reservoir"
    assert stale(renamed) == []
    tops = renamed.wells[0].tops
    moved = replace(renamed.wells[0], tops=(tops[0], replace(tops[1], depth=tops[1].depth + 5), *tops[2:]))
    assert stale(renamed.with_subject(moved)) == ["Depths of the zone", "Zones"]


def test_the_zones_on_offer_are_those_of_every_analysis(pair):
    well = pair.wells[0]
    well = well.with_intervals(Intervals.labelled("Units", "zones", [(well.depth[0], well.depth[99], "Upper")]))
    project = pair.with_subject(well)
    zone = next(spec for spec in ANALYSIS.settings_type.specs() if spec.name == "zone")
    offered = zone.offered(project, well, ANALYSIS.settings_for(project, well))
    assert offered == {project.zones_of(well)[0].zone.id: "Upper"}


def test_a_changed_gamma_ray_reaches_the_lithology_through_the_shale_volume(pair):
    quick_look, project = analyses()["petrophysics"], Project(pair.wells[:1])
    project = quick_look.apply(project, quick_look.execute(project, project.wells[0]))
    project = labelled(project.with_subject(clicked(project)), curves=["VSH_QL"])
    assert stale(project) == []
    well = project.wells[0]
    edited = project.with_subject(well.with_curve(replace(well.curve("GR"), values=well.curve("GR").values[::-1])))
    assert stale(edited) == ["VSH_QL"]
    updated = update(edited)
    assert [analysis.key for analysis, _ in updated.steps] == ["petrophysics", "lithology"]
    assert stale(updated.project) == []
    assert (column_of(updated.project.wells[0]).labels != column_of(well).labels).any()


def test_the_record_of_other_wells_does_not_grow_with_the_field_and_misses_no_change(pair):
    well, other = pair.wells
    field = Project((well, *(replace(other, id=f"w{number}") for number in range(4))))
    small, large = (labelled(project) for project in (pair, field))
    sizes = [len(project.wells[0].result("lithology").recipe.run.training) for project in (small, large)]
    assert sizes[0] == sizes[1]
    assert stale(large.with_subject(replace(large.wells[2], name="New name"))) == []
    assert stale(large.with_subject(replace(other, id="unlabelled", intervals=()))) == []
    assert stale(large.without("w3")) == ["The other labelled wells"]
    gamma_ray = replace(other.curve("GR"), values=other.curve("GR").values + 1)
    assert stale(large.with_subject(large.wells[2].with_curve(gamma_ray))) == ["The other labelled wells"]


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"use_field": False}, "Answer some questions first"),
        ({"curves": ["GR", "XX"]}, "has no curve XX"),
        ({"curves": []}, "Choose the curves"),
        ({"zone": "Brent"}, "has no zone Brent"),
        ({"top": 9000.0}, "No depth lies in the chosen range"),
    ],
)
def test_what_is_missing_is_said(pair, choices, message):
    with pytest.raises(InputError, match=message):
        labelled(pair, **choices)


def test_codes_map_to_classes_and_are_never_interpolated():
    fine, coarse = np.arange(0, 3, 0.25), np.arange(3.0)
    codes = Curve("LITH", np.array([30000.0, 65000, np.nan]), depth=coarse, family="lithology")
    well = Well("W", curves=(Curve("GR", fine.copy(), depth=fine), codes))
    assert described(Project(), well).tolist() == ["Sandstone"] * 3 + ["Shale"] * 4 + [""] * 5
    prose = Curve(
        "TEXT", np.array([f"grey, {n}" for n in range(99)], object), depth=np.arange(99.0), family="lithology"
    )
    assert descriptions(well.with_curve(prose)) == (well.curve("LITH"),)


def test_chosen_depths_become_answers_that_survive_a_run_begun_before_them(pair):
    well = pair.wells[0]
    results = ANALYSIS.execute(pair, well)
    rows = [5, 6, 7, 90]
    project = with_answers(pair, well.id, well.depth[rows], "90000")
    spans = [(answer.top, answer.base, answer.label) for answer in project.wells[0].answers]
    assert spans == [(well.depth[5], well.depth[7], "Coal"), (well.depth[90], well.depth[90], "Coal")]
    project = ANALYSIS.apply(project, results)
    assert np.flatnonzero(column_of(project.wells[0]).labels == "Coal").tolist() == rows
    assert stale(project) == ["Answers"]


def test_an_answer_between_samples_counts_and_one_off_the_logs_does_not(pair):
    well = pair.wells[0]
    between = well.depth[10] + 0.01
    answers = (Answer(between, between, "Shale"), Answer(5.0, 5.0, "Coal"), Answer(9000.0, 9001.0, "Tuff"))
    assert column_of(labelled(Project((replace(well, answers=answers),))).wells[0]).classes == ("Shale",)


def test_beds_meet_halfway_between_samples_and_end_at_gaps():
    depth = np.array([0, 1, 2, 3, 4, 20, 21.0])
    sure = np.array([1, 0.5, 1, np.nan, 1, 1, 1])
    found = beds(ClassLog("", depth, np.array([0, 0, 1, -1, 1, 1, 1]), ("A", "B"), sure), "m")
    assert list(zip(found.top, found.base, found.labels, found.table["confidence"].values, strict=True)) == [
        (-0.5, 1.5, "A", 0.75),
        (1.5, 2.5, "B", 1),
        (3.5, 4.5, "B", 1),
        (19.5, 21.5, "B", 1),
    ]


def test_labelling_the_field_gives_each_well_a_doubt_and_is_not_done_twice(pair):
    project = ANALYSIS.apply(pair, label_field(pair, Progress()))
    assert all(0 < doubt(well) < 0.4 for well in project.wells)
    assert label_field(project, Progress()) == []


def test_renaming_and_merging_reach_answers_columns_and_descriptions(pair):
    project = labelled(pair.with_subject(clicked(Project(pair.wells[:1]))))
    before = column_of(project.wells[0]).labels
    project = classes.edited_class(project, "Shale", replace(project.rock_class("Shale"), name=" Mud  rock"))
    assert np.array_equal(column_of(project.wells[0]).labels, np.where(before == "Shale", "Mud rock", before))
    assert project.rock_class("65000").name == "Mud rock"
    assert stale(project) == []
    with pytest.raises(InputError, match="already a class Sandstone"):
        classes.edited_class(project, "Mud rock", replace(project.rock_class("Mud rock"), name="sandstone"))
    with pytest.raises(InputError, match="used in SYN-1"):
        classes.without_class(project, "Mud rock")

    project = classes.merged_classes(project, "Siltstone", "Mud rock")
    well = project.wells[0]
    names = {*described(project, well), *column_of(well).labels, *(answer.label for answer in well.answers)}
    assert names == {"Mud rock", "Sandstone", "Calcareous sandstone", "Limestone"}
    assert {rock.name for rock in classes.classes_in_use(project)} == names
    (thickness,) = well.result("lithology").all(Table)
    assert sorted(thickness.get("Lithology").values) == sorted(set(column_of(well).labels))


def test_forty_classes_have_forty_colours():
    project = Project()
    for number in range(40):
        project = classes.with_class(project, f"Facies {number}")
    assert len({rock.color for rock in project.classes}) == 40


def test_an_interpreters_working_curve_is_no_input():
    depth, noise = np.arange(400.0), np.random.default_rng(0).random(400)
    interpreted = np.where(depth > 100, noise, np.nan)
    curves = (
        Curve("GR", 100 * noise, "API", family="gr", depth=depth),
        Curve("VSH", interpreted, "v/v", family="vsh", depth=depth),
        Curve("DELTA", interpreted, depth=depth),
        Curve("NEW_TOOL", noise, depth=depth),
    )
    assert [curve.name for curve in usual_curves(Well("W", curves=curves))] == ["GR", "NEW_TOOL"]


def test_a_code_can_be_moved_to_another_class():
    project = classes.with_class(Project(), "Siltstone")
    project = classes.edited_class(project, "Sandstone", replace(project.rock_class("Sandstone"), codes=("SI",)))
    assert project.rock_class("si").name == "Sandstone"


def coded(*labels):
    depth = np.arange(float(len(labels)))
    return Well("A", curves=(Curve("LITH", np.array(labels, object), family="lithology", depth=depth),))


@pytest.mark.parametrize(
    ("labels", "names"),
    [
        (("ss", "SH", "LS"), ["Sandstone", "Shale", "Limestone"]),
        (("SS", "SH", "SA"), ["Siltstone", "Shale", "Sandstone"]),
        (("SS", "SLT", "SAND"), ["Sandstone", "Siltstone", "Sandstone"]),
    ],
)
def test_ss_is_sandstone_unless_that_has_another_code_and_stays_what_it_was(labels, names):
    project = with_codes_settled(Project((coded(*labels),)))
    assert described(project, project.wells[0]).tolist() == names
    assert project.classes[0].name == "Shale" or "Shale" not in names
    later = replace(project, wells=(coded("SS", "SA"), coded("SS")))
    assert with_codes_settled(later).rock_class("SS").name == names[0]


def test_a_class_has_one_number_whatever_is_beside_it():
    one, other = class_numbers(["Shale", "Red beds", "SH"]), class_numbers(["Coal", "Shale", "Arkose", "Red beds"])
    assert (one["Shale"], one["Red beds"]) == (other["Shale"], other["Red beds"])
    assert len(set(one.values())) == 3
    assert class_numbers(["SH", "30000"]) == {"SH": 1, "30000": 3}


@pytest.mark.parametrize(
    ("strategy", "field", "least"),
    [("alcl", False, (86, 55)), ("depth-aware", False, (92.5, 74)), ("depth-aware", True, (94, 80))],
)
def test_the_papers_wells_at_five_percent(data, strategy, field, least):
    method = benchmark.ours(strategy, list(daqing().values()) if field else ())
    (found,) = benchmark.scores(method, paper_wells(), [0.05])
    assert all(float(figure) >= bound for figure, bound in zip(found.split("/"), least, strict=True))


def test_ninety_percent_sure_means_it(data):
    graded = benchmark.graded(paper_wells(), "depth-aware", [36])
    right = np.concatenate([right[abs(learner.confidence()[rows] - 0.9) < 0.05] for learner, rows, right in graded])
    assert 0.85 < right.mean() < 0.95


def test_unknown_logs_are_used_and_what_could_give_the_answer_away_is_listed():
    rng, depth = np.random.default_rng(0), np.arange(300.0)
    logs = {name: rng.normal(size=300) for name in ("DeltaPHI", "PHIND", "VQTZ", "LITH_PROB", "PHI_QL", "DCAL")}
    logs |= {"NM_M": depth // 40 % 2, "K9": depth // 10 % 5, "N": depth * 2, "ONE": depth * 0}
    known = {"GR": "gr", "VSH": "vsh"}
    curves = [Curve(name, rng.normal(size=300), depth=depth, family=key) for name, key in known.items()]
    curves += [Curve(name, values, depth=depth) for name, values in logs.items()]
    well = Well("W", curves=tuple(curves), answers=(Answer(5.0, 5.0, "Shale"),))
    project = Project((well,))
    assert ANALYSIS.settings_for(project, well).curves == ("GR", "DeltaPHI", "PHIND", "NM_M")
    (result,) = ANALYSIS.execute(project, well)
    assert result.all(Note)[-1].text == (
        "Left out: VSH, VQTZ, LITH_PROB, PHI_QL (an interpretation, which could give the answer away); "
        "DCAL (about the hole, not the rock); K9 (codes, not a measurement); N (a depth, a position or a count); "
        "ONE (constant)."
    )


def test_what_a_logging_company_adds_to_its_logs_is_left_out():
    rng, depth = np.random.default_rng(0), np.arange(300.0)
    headers = [
        ("TCMR", "CFCF", "Total CMR Porosity"),
        ("DWSI", "", "Dry Weight Fraction Silicon"),
        ("CBP1", "CFCF", "CMR Bin Porosity 1"),
        ("ABDC1M", "g/cc", "Azimuthal Bulk Density - Sector 1"),
        ("KTIM", "MD", ""),
        ("VPVS", "", ""),
        ("TCDM", "degC", ""),
        ("APRESM", "psi", "Annular Pressure"),
        ("STIT", "", "Stuck Tool Flag"),
        ("M", "", ""),
    ]
    curves = [
        Curve(name, rng.normal(size=300), unit=unit, description=text, depth=depth) for name, unit, text in headers
    ]
    well = Well("W", curves=(*curves, Curve("FLUID", np.where(depth < 100, 0.8, 0.9), depth=depth)))
    assert ANALYSIS.settings_for(Project((well,)), well).curves == ("TCMR", "DWSI")


def test_density_porosity_stands_in_only_where_there_is_no_density():
    rng, depth = np.random.default_rng(0), np.arange(300.0)
    families = {"GR": "gr", "DPHI": "density_porosity", "RHOB": "density"}
    curves = tuple(Curve(name, rng.normal(size=300), depth=depth, family=key) for name, key in families.items())
    for given, used in ((curves, ("GR", "RHOB")), (curves[:2], ("GR", "DPHI"))):
        well = Well("W", curves=given)
        assert ANALYSIS.settings_for(Project((well,)), well).curves == used


def test_wells_share_one_fit_and_none_learns_from_itself(monkeypatch):
    field, fitted = synthetic_field(1, 0.2, 5), start._fitted
    bare = [replace(well, curves=well.curves[-2::-1]) for well in field.wells[2:]]
    fits = []
    monkeypatch.setattr(start, "_fits", {})
    monkeypatch.setattr(start, "_fitted", lambda *given: fits.append(given[1].wells) or fitted(*given))
    assert len(label_field(field.with_subjects(bare), Progress())) == 5
    assert sorted([well.name for well in wells] for wells in fits) == [["S0"], ["S0", "S1"], ["S1"]]

    large = synthetic_field(1, 0.2, 40)
    plans = {well: start.fit_plan(large, well, ANALYSIS.settings_for(large, well)) for well in large.wells}
    assert len({plan.key for plan in plans.values()}) == start.FOLDS
    assert not any(well in plan.wells for well, plan in plans.items())


def test_the_start_reads_each_wells_preferred_curve(pair):
    well, other = pair.wells
    gamma_ray = other.curve("GR")
    other = other.with_curve(replace(gamma_ray, name="GR_NORM"))
    other = other.with_curve(replace(gamma_ray, values=gamma_ray.values * 3)).preferring(other.curve("GR_NORM"))
    assert digest(column_of(labelled(Project((well, other))).wells[0])) == digest(column_of(labelled(pair).wells[0]))


@pytest.mark.parametrize("strategy", ["depth-aware", "alcl"])
@pytest.mark.parametrize("wells", [1, 2])
def test_confidence_is_true_in_hard_rock_and_never_below_chance(strategy, wells):
    claimed, right = [], []
    for seed in range(700, 708):
        field = synthetic_field(seed, 1, wells)
        ((learner, _, truth),) = answered(field, field.wells[0], [20], strategy=strategy)
        assert learner.confidence().min() >= np.float32(1 / len(learner.prediction().classes))
        claimed.append(learner.expected_accuracy())
        right.append(np.mean(learner.predict() == truth))
    assert np.mean(right) < 0.55
    assert np.mean(claimed) == pytest.approx(np.mean(right), abs=0.08)


def test_questions_across_the_field_go_to_the_thick_well_and_leave_one_that_is_skipped():
    thick, thin = (synthetic_well(seed, samples) for seed, samples in ((2, 1200), (4, 300)))
    field = Project((thin, thick))
    run = FieldLabelling(field, {w.id: ANALYSIS.settings_for(field, w, {"use_field": False}) for w in field.wells})

    def asked(skip):
        well_id, question = run.question()
        labelling = run.labellings[well_id]
        row = np.searchsorted(labelling.depth, question.top)
        labelling.learner.tell(row, None if skip else labelling.description[row])
        return well_id

    wells = [asked(skip=False) for _ in range(20)]
    assert wells.count(thick.id) > wells.count(thin.id) > 0
    assert {asked(skip=True) for _ in range(5)} == {thick.id, thin.id}


@pytest.mark.parametrize("strategy", ["depth-aware", "alcl"])
def test_wells_learn_from_one_another_during_a_run_and_forget_what_is_taken_back(strategy):
    described_field = synthetic_field(3, 0.1, 3)
    truths = {well.id: described(described_field, well) for well in described_field.wells}
    first, second, third = (replace(well, curves=well.curves[:-1]) for well in described_field.wells)
    stranger = replace(third, curves=tuple(replace(each, name=f"X{each.name}") for each in third.curves))
    field = Project((first, replace(second, curves=second.curves[::-1]), stranger))
    run = FieldLabelling(field, {w.id: ANALYSIS.settings_for(field, w, {"strategy": strategy}) for w in field.wells})
    before = run.question()
    run.labellings[first.id].simulate(truths[first.id], 20)
    run.labellings[stranger.id].learner.tell(0, None)  # The skip sends the next question to the second well.

    well_id, question = run.question()
    assert well_id == second.id
    assert question.guess
    assert (run.labellings[second.id].learner.predict() == truths[second.id]).mean() > 0.7
    run.labellings[second.id].learner.answers = (RowAnswer(0, 0, None),) * 9
    assert run.question()[0] == stranger.id
    assert not run.question()[1].guess

    run.follow(field)
    assert run.question()[1].top == before[1].top
    run.labellings[first.id].learner.tell(0, None)
    assert not run.question()[1].guess


@pytest.mark.parametrize("held, is_labelled", [(70.0, False), (500.0, True)])
def test_a_stuck_tool_is_no_rock_unless_it_is_at_the_top_of_its_range(held, is_labelled):
    depth, values = np.arange(0, 200, 0.2), np.random.default_rng(0).uniform(20, 120, 1000)
    values[600:800] = held
    well = Well("W", curves=(Curve("GR", values, depth=depth),))
    project = Project((well,))
    usable = Labelling(project, well, ANALYSIS.settings_for(project, well)).learner.usable
    assert usable[:600].all() and (usable[600:800] == is_labelled).all()
