import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.ndimage import gaussian_filter1d
from scipy.spatial.distance import cdist

import fracstudio as fs
from fracstudio.algorithms.lithology import alcl_clusters, confidence, learner, rock_features
from fracstudio.algorithms.lithology.answers import Prior, RowAnswer
from fracstudio.algorithms.lithology.field_prior import FieldModel, LabelledWell, WellLogs
from fracstudio.algorithms.lithology.referee import Referee

both = pytest.mark.parametrize("kind", [fs.DepthAwareLearner, fs.ALCL])
ROCKS = {"shale": (1, 1, 0), "sand": (-1, 0, 1), "lime": (-1, -2, -1)}


def bedded(seed=0, samples=400):
    rng = np.random.default_rng(seed)
    labels = np.repeat(rng.choice(list(ROCKS), samples, p=[0.5, 0.3, 0.2]), rng.integers(8, 30, samples))[:samples]
    logs = gaussian_filter1d(np.array([ROCKS[label] for label in labels], float), 0.7, axis=0)
    return logs + rng.normal(0, 0.2, logs.shape), 1000 + 0.125 * np.arange(samples), labels


def answered(made, labels, count=20):
    for _ in range(count):
        made.tell(row := made.ask(), labels[row])
    return made


def state(made):
    found = made.prediction()
    return made.ask(), found.classes, found.codes.tobytes(), found.confidence.tobytes(), made.second_looks()


@both
def test_a_few_answers_label_the_well(kind):
    X, depth, labels = bedded()
    made = answered(kind(X, depth), labels)
    asked = [told.first for told in made.answers]
    assert len(set(asked)) == 20
    assert (made.predict() == labels).mean() > 0.93
    assert (made.confidence()[asked] == 1).all()
    assert made.confidence()[1:][labels[1:] != labels[:-1]].mean() < made.confidence().mean() - 0.02


@both
def test_answers_that_the_logs_do_not_explain_are_trusted_less(kind):
    X, depth, labels = bedded()
    told, guessed = (
        answered(kind(X, depth), each, 30) for each in (labels, np.random.default_rng(0).permutation(labels))
    )
    assert guessed.expected_accuracy() < told.expected_accuracy() - 0.1


@both
def test_classes_that_a_well_does_not_show_add_nothing_to_its_confidence(kind):
    X, depth, labels = bedded()
    names = tuple(np.unique(labels))
    chances = 0.7 * (labels[:, None] == np.array(names)) + 0.3 / len(names)
    short, long = Prior(names, chances), Prior((*names, *"uvwxyz"), np.pad(chances, ((0, 0), (0, 6))))
    plain, with_legend = (answered(kind(X, depth, prior=prior), labels, 5) for prior in (short, long))
    assert with_legend.expected_accuracy() <= plain.expected_accuracy() + 0.01


def test_the_referee_upholds_the_true_column_and_not_another():
    X, depth, labels = bedded()
    evidence, cells = answered(fs.DepthAwareLearner(X, depth), labels, 30).evidence(), np.arange(len(X))
    codes, referee = np.array([evidence.classes.index(label) for label in labels]), Referee(X, cells + 1.0)
    assert referee.upheld(evidence, cells, codes) > 0.8
    assert referee.upheld(evidence, cells, (codes + 1) % 3) < 0.1


@pytest.mark.parametrize("share", [0.25, 0.4, 0.9, confidence.SUREST])
def test_the_cells_share_out_the_chance_of_the_well_and_none_is_below_a_guess(share):
    signs, cells = {"lead": np.linspace(0, 1, 50)}, np.arange(50)
    chances = confidence.cell_chances(share, signs, {"lead": 4}, 4, cells)
    assert chances.mean() == pytest.approx(share)
    assert chances.min() >= 0.25 and (np.diff(chances) >= 0).all()


@both
@settings(max_examples=8)
@given(st.lists(st.tuples(st.integers(0, 119), st.integers(0, 9), st.sampled_from([*ROCKS, None])), max_size=8))
def test_the_state_is_a_function_of_the_answers(kind, answers):
    X, depth, _ = bedded(samples=130)
    made, before = kind(X, depth), []
    for row, length, label in answers:
        before.append(state(made))
        made.tell(row, label, row + length)
        assert label is None or (made.predict()[row : row + length + 1] == label).all()
    reopened = kind(X, depth)
    reopened.answers = made.answers
    assert state(reopened) == state(made)
    while before:
        made.undo()
        assert state(made) == before.pop()


@both
def test_every_depth_with_a_curve_gets_a_label(kind):
    X, depth, labels = bedded()
    X[:150, 0], X[250:, 1], X[200:210] = np.nan, np.inf, np.nan
    X = np.c_[X, np.full(400, np.nan), np.ones(400)]
    X[200:210, 4] = np.nan
    predicted = answered(kind(X, depth), labels, 25).predict()
    assert [row for row, label in enumerate(predicted) if label is None] == list(range(200, 210))
    assert (predicted == labels).mean() > 0.85


@both
def test_order_units_and_containers_do_not_matter(kind):
    X, depth, labels = bedded()
    codes = pd.factorize(labels)[0]
    plain = answered(kind(X, depth), codes, 12).predict()
    turned = answered(kind(pd.DataFrame(4 * X[::-1]), pd.Series(2 * depth[::-1])), codes[::-1], 12).predict()
    assert plain.dtype.kind == "i"
    assert np.array_equal(plain, turned[::-1])


@both
@pytest.mark.parametrize("X", [np.zeros((1, 1)), np.arange(2.0), np.ones((7, 2)), np.arange(15.0).reshape(5, 3)])
def test_tiny_wells_are_asked_to_the_end(kind, X):
    made = kind(X, np.zeros(len(X)))
    assert made.predict().tolist() == [None] * len(X)
    assert answered(made, np.arange(len(X)) % 2, len(X)).ask() is None
    assert made.predict().tolist() == [row % 2 for row in range(len(X))]


@both
def test_only_askable_rows_are_asked_and_a_skip_moves_to_another_bed(kind):
    X, depth, labels = bedded()
    made = answered(kind(X, depth, askable=np.arange(400) >= 100), labels, 10)
    made.tell(skipped := made.ask(), np.nan)
    assert abs(made.ask() - skipped) > 5
    assert min(told.first for told in made.answers) >= 100
    assert set(made.predict()) <= set(ROCKS)


@both
def test_questions_leave_a_stretch_where_they_are_skipped(kind):
    X, depth, labels = bedded(samples=4000)
    X[:1000] = np.random.default_rng(0).normal(X.mean(axis=0), 2 * X.std(axis=0), X[:1000].shape)
    made = kind(X, depth)
    for _ in range(30):
        made.tell(row := made.ask(), labels[row] if row >= 1000 else None)
    assert sum(told.label is None for told in made.answers) <= 7


@both
def test_a_contradicted_answer_is_offered_until_it_is_repeated(kind):
    X, depth, labels = bedded()
    made = answered(kind(X, depth), labels, 30)
    row = int(np.argmax(gaussian_filter1d(1.0 * (labels == "shale"), 6)))
    for other in (row - 4, row - 2, row + 2, row + 4, row + 6):
        made.tell(other, "shale")
    made.tell(row, "lime")
    assert made.second_looks()[0] == (35, "shale")
    made.tell(row, "lime")
    assert not [place for place, _ in made.second_looks() if place >= 35]


@pytest.mark.parametrize("number", range(4))
def test_a_common_rock_beyond_the_known_ones_is_soon_asked_about(demo, number):
    well = demo.wells[number]
    description = well.intervals[0]
    labels = description.labels[description.rows_at(well.depth)]
    made = answered(fs.DepthAwareLearner(well.to_frame()[["GR", "LLD", "DEN", "CNL", "AC"]], well.depth), labels, 12)
    assert {"Shale", "Sandstone"} <= {told.label for told in made.answers}


def test_a_slip_spreads_less_than_a_correction():
    X, depth, labels = bedded()
    made = answered(fs.DepthAwareLearner(X, depth), labels, 25)
    row = int(np.argmax(gaussian_filter1d(1.0 * (labels == "shale"), 6)))
    answers, spread = (
        (*made.answers, RowAnswer(row - 14, row - 14, "shale"), RowAnswer(row + 14, row + 14, "shale")),
        [],
    )
    for firm in (False, True):
        made.answers = (*answers, RowAnswer(row, row, "sand", firm))
        spread.append((made.predict()[labels == "shale"] == "sand").sum())
    assert 1 <= spread[0] < spread[1]


def test_the_bed_around_a_question_ends_at_the_contacts():
    labels = np.repeat(["shale", "sand", "shale", "lime"], 25)
    X = np.array([ROCKS[label] for label in labels]) + np.random.default_rng(0).normal(0, 0.03, (100, 3))
    assert fs.DepthAwareLearner(X).bed(30) == (25, 49)


@both
def test_long_wells_and_many_answers_are_bounded(kind, monkeypatch):
    monkeypatch.setattr(rock_features, "MOST_CELLS", 500)
    monkeypatch.setattr(learner, "MOST_NODES", 150)
    monkeypatch.setattr("fracstudio.algorithms.lithology.answers.MOST_POINTS", 40)
    X, depth, labels = bedded(samples=1500)
    made = kind(X, depth)
    for _ in range(6):
        rows = [question.row for question in made.questions(40)]
        made.answers += tuple(RowAnswer(row, row, labels[row]) for row in rows)
    asked = [told.first for told in made.answers]
    assert len(set(asked)) == 240
    assert np.array_equal(made.predict()[asked], labels[asked])
    assert (made.predict() == labels).mean() > 0.88


@both
def test_other_wells_label_a_well_with_no_answers(kind):
    X, depth, labels = bedded()
    other = WellLogs(*bedded(1)[:2])
    other.X[:, 2] = np.nan
    model = FieldModel([LabelledWell(other, bedded(1)[2].astype(object))])
    made = kind(X, depth, prior=model.prior(WellLogs(X, depth)))
    assert (made.predict() == labels).mean() > 0.9
    strange = kind(X + 20, depth, prior=model.prior(WellLogs(X + 20, depth)))
    assert strange.expected_accuracy() < made.expected_accuracy() - 0.2


@both
@pytest.mark.parametrize("blank", [None, "", np.nan, pd.NA, np.float32("nan")])
def test_a_blank_label_is_a_skip(kind, blank):
    X, depth, labels = bedded(samples=80)
    made = answered(kind(pd.DataFrame(X).astype("Float64").mask(X > 1.3), depth), labels, 6)
    made.tell(made.ask(), blank)
    assert set(made.predict()) <= set(ROCKS)


def test_numbers_of_several_types_are_predicted_as_numbers():
    made = fs.DepthAwareLearner(*bedded(samples=80)[:2])
    for row, label in ((3, 1), (40, np.int64(2)), (70, np.uint8(3))):
        made.tell(row, label)
    assert made.predict().dtype.kind == "i"


@both
def test_a_crowd_of_painted_answers_drowns_neither_questions_nor_rare_rocks(kind):
    X, depth, labels = bedded(samples=4000)
    made = kind(X, depth)
    lime, sand = (np.flatnonzero(labels == name)[50:500:90] for name in ("lime", "sand"))
    made.answers = (
        *(RowAnswer(row, row, "lime") for row in lime),
        *(RowAnswer(row, row, "sand", True) for row in sand),
        *(RowAnswer(row, row, "shale", True) for row in np.flatnonzero(labels == "shale")[:1500]),
    )
    assert all((made.predict()[labels == name] == name).mean() > 0.7 for name in ROCKS)


def test_answers_overrule_a_wrong_prior():
    X, depth, labels = bedded()
    prior = Prior(("sand", "lime", "shale"), 1.0 * (labels[:, None] == list(ROCKS)))
    assert (answered(fs.DepthAwareLearner(X, depth, prior=prior), labels, 25).predict() == labels).mean() > 0.93


def test_the_four_clusterings_find_the_same_blobs_under_the_same_numbers():
    blob = np.arange(90) % 3
    points = 8 * np.eye(3)[blob] + np.random.default_rng(0).normal(0, 0.3, (90, 3))
    found = alcl_clusters.cluster(points, cdist(points, points), 3, seed=0)
    assert (found.labels == found.labels[0, blob]).all()
    assert sorted(blob[np.argsort(-found.priority)[:3]]) == [0, 1, 2]


def test_alcl_asks_about_cores_and_then_both_kinds_of_key_instance():
    X, depth, labels = bedded()
    made, reasons = fs.ALCL(X + np.random.default_rng(0).normal(0, 0.8, X.shape), depth, budget=20), []
    for _ in range(20):
        (question,) = made.questions()
        made.tell(question.row, labels[question.row])
        reasons.append(next(word for word in ("centre", "disagree", "peak") if word in question.reason))
    assert reasons == ["centre"] * 12 + ["peak", "disagree"] * 4
    assert made.weights().min() >= 0
    assert made.weights().sum() == pytest.approx(1)


@both
def test_bad_input_is_named(kind):
    with pytest.raises(fs.InputError, match="a row for each depth"):
        kind(np.ones((5, 2)), np.arange(4))
    with pytest.raises(fs.InputError, match="no values"):
        kind(np.full((5, 2), np.nan))
    with pytest.raises(fs.InputError, match="must be numbers"):
        kind([["SH"]])
    with pytest.raises(fs.InputError, match="no row 5"):
        kind(np.ones((5, 2))).tell(5, "sand")
