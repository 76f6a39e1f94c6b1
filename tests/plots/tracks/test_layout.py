from dataclasses import replace

import numpy as np
import pytest

from fracstudio.errors import InputError
from fracstudio.formats.store import load_project, save_project
from fracstudio.kinds.marks import Line
from fracstudio.model.intervals import Intervals, lanes
from fracstudio.model.layout import Entry, Track
from fracstudio.model.lithology import Answer
from fracstudio.model.logs import Curve
from fracstudio.model.project import Project
from fracstudio.model.results import SHOWN, BandCurve, ClassLog, Result
from fracstudio.model.well import Well
from fracstudio.model.zones import Top
from fracstudio.plots.tracks import templates
from fracstudio.plots.tracks.curves import BandDrawing, PointsDrawing
from fracstudio.plots.tracks.layout import settled, usual_layout, well_layout
from fracstudio.plots.tracks.scales import styles
from fracstudio.plots.tracks.track import TrackSet

DEPTH = np.arange(200.0)


def curve(family, unit, low, high, name=""):
    return Curve(name or family.upper(), np.linspace(low, high, 200), unit, family=family, depth=DEPTH)


def scales(*curves):
    made = styles(
        [
            (Entry("curve", each.name), Line(key=("curve", "", ""), title="", source=each, column=each))
            for each in curves
        ]
    )
    return [(style.scale.left, style.scale.right) for style in made]


def names(layout):
    return [[entry.name or entry.kind for entry in track.entries] for track in layout]


def with_results(well):
    ones = np.ones(len(well.depth))
    flags = {"in_range": ones > 0, "bad_hole": ones < 0}
    band = BandCurve("FIT", ones, "um", depth=well.depth, low=ones / 2, high=ones * 2, measured="APERTURE", **flags)
    classes = ClassLog("Lithology", well.depth, ones.astype(int), ("SH", "SA"), ones)
    return replace(well, answers=(Answer(2450, 2450, "SA"),)).with_result(
        Result("R", well.id, (band, classes), key="r")
    )


@pytest.mark.parametrize(
    ("given", "wanted"),
    [
        (("gr", "gAPI", 20, 140), (0, 150)),
        (("gr", "API", 20, 200), (0, 210)),
        (("gr", "cps", 2100, 5900), (2000, 6000)),
        (("sp", "mV", -63, 18), (-80, 20)),
        (("sonic", "us/m", 200, 400), (460, 130)),
        (("caliper", "mm", 210, 300), (150, 410)),
        (("density", "kg/m3", 2100, 2700), (1950, 2950)),
        (("density", "g/cm3", 2100, 2700), (2100, 2700)),
        (("neutron", "%", 5, 30), (45, -15)),
        (("deep", "ohm.m", 1, 15000), (0.2, 20000)),
        (("deep", "ohm.m", -5, 0), (0.2, 2000)),
        (("", "", 7, 7), (3, 11)),
        (("", "", np.nan, np.nan), (0.4, 1.6)),
    ],
)
def test_usual_scales_are_converted_and_widened(given, wanted):
    assert scales(curve(*given)) == [pytest.approx(wanted)]


def test_values_that_are_all_but_zero_do_not_stretch_a_logarithmic_scale():
    values = np.where(DEPTH < 60, 10.0 ** -DEPTH[::-1], np.geomspace(1e-3, 10, 200))
    assert scales(replace(curve("permeability", "mD", 0, 1), values=values)) == [(0.01, 10000)]


def test_a_spike_does_not_widen_a_scale():
    gr = curve("gr", "API", 20, 140)
    assert scales(replace(gr, values=np.where(DEPTH == 50, 900, gr.values))) == [(0, 150)]


def test_density_and_neutron_widen_together_so_that_the_crossover_stays():
    assert scales(curve("density", "g/cm3", 1.76, 2.6), curve("neutron", "%", 5, 30)) == [(1.75, 2.95), (57, -15)]


def test_the_usual_tracks(demo):
    well = with_results(demo.wells[0])
    assert names(well_layout(demo, well)) == [
        ["zones"],
        ["GR", "SP", "CAL"],
        ["depth"],
        ["LLD", "LLS", "MSFL"],
        ["DEN", "CNL", "AC"],
        ["CPOR"],
        ["Core description"],
        ["Lithology", "answers"],
        ["Lithology"],
        ["r/FIT", "APERTURE"],
        ["Layers"],
    ]
    assert [name for track in names(usual_layout(demo, well, ["LLD"])) for name in track if name in ("GR", "LLD")] == [
        "LLD"
    ]


def test_measured_points_share_the_scale_of_their_prediction(demo):
    tracks = TrackSet(demo, with_results(demo.wells[0]))
    band, points = next(each.drawings for each in tracks.pictures if each.drawings[0].name == "FIT")
    assert (band.unit, points.unit) == ("um", "mm")
    assert band.style.scale.share(500.0) == pytest.approx(points.style.scale.share(0.5))


def test_a_measured_curve_lies_as_points_on_its_prediction():
    tracks = TrackSet(Project(), with_results(Well("W", curves=(curve("aperture", "mm", 0.1, 1),))))
    (kinds,) = ([*map(type, each.drawings)] for each in tracks.pictures if each.drawings[-1].name == "APERTURE")
    assert kinds == [BandDrawing, PointsDrawing]


def test_unknown_curves_and_core_curves_are_shown():
    well = Well(
        "W", curves=(curve("", "", 0, 1, "A"), curve("core_porosity", "%", 3, 9), curve("coordinate", "m", 0, 1))
    )
    tracks = TrackSet(Project((well,)), well)
    assert names(tracks.tracks) == [["CORE_POROSITY"], ["depth"], ["A"]]
    assert isinstance(tracks.pictures[0].drawings[0], PointsDrawing)


def test_unknown_curves_share_a_track_only_with_others_of_their_unit():
    curves = curve("", "mV", 0, 1, "A"), curve("", "lbf", 0, 1, "B"), curve("", "mV", 0, 2, "C")
    assert names(well_layout(Project(), Well("W", curves=curves))) == [["A", "C"], ["B"], ["depth"]]


def test_a_curve_of_another_run_is_shown_and_a_repeat_is_not():
    deep = curve("deep", "ohm.m", 1, 9, "ILD")
    spans = {"ILD": DEPTH < 150, "LLD": DEPTH > 140, "RT90": DEPTH < 100}
    curves = [replace(deep, name=name, values=np.where(span, deep.values, np.nan)) for name, span in spans.items()]
    well = Well("W", curves=(*curves, curve("gr", "API", 0, 99), curve("sp", "mV", 0, 99)))
    assert names(well_layout(Project(), well))[-1] == ["ILD", "LLD"]


def test_layers_that_overlap_lie_side_by_side():
    assert lanes(np.array([0, 1, 2, 5.0]), np.array([5, 2, 6, 7.0])).tolist() == [0, 1, 1, 0]


def test_what_is_new_appears_in_an_edited_layout_and_what_was_removed_does_not(demo, tmp_path):
    layout = (
        Track("", (Entry("curve", "GR", scale=(10.0, 90.0), unit="API"),), key="gamma_ray"),
        Track("", (Entry("depth"),)),
    )
    well = with_results(settled(demo, demo.wells[0], layout))
    well = well.with_curve(replace(well.curve("GR"), name="GR_2", source="run2.las"))
    save_project(demo.with_subject(well), tmp_path / "a.frac")
    project = load_project(tmp_path / "a.frac")

    tracks = TrackSet(project, project.wells[0])
    assert names(tracks.tracks) == [
        ["GR", "GR_2"],
        ["depth"],
        ["Lithology", "answers"],
        ["Lithology"],
        ["r/FIT", "APERTURE"],
    ]
    first, second = (drawing.style for drawing in tracks.pictures[0].drawings)
    assert (first.scale.left, first.scale.right) == (10, 90)
    assert first.color != second.color


def test_only_changed_tracks_are_made_again(demo):
    well = demo.wells[0]
    before = TrackSet(demo, well)
    after = TrackSet(
        demo, well.with_curve(replace(well.curve("LLD"), values=well.curve("LLD").values * 2)), None, before
    )
    remade = [title for title, each in zip(after.titles, after.pictures, strict=True) if each not in before.pictures]
    assert remade == ["Resistivity"]


def test_a_template_finds_its_curves_by_family_and_converts_its_scales(demo):
    layout = (Track("声波", (Entry("curve", "AC", scale=(100.0, 50.0), unit="us/ft", color="#123456"),)),)
    templates.save_template("a/b: 1%", templates.as_template(layout, demo, demo.wells[0]))
    other = Well("W", curves=(curve("sonic", "us/m", 200, 300, "DT"),))

    template = templates.read_template(templates.own_templates()["a/b: 1%"])
    tracks = TrackSet(demo, other, templates.apply_template(template, demo, other))

    style = tracks.pictures[1].drawings[0].style
    assert (tracks.tracks[1].title, style.color) == ("声波", "#123456")
    assert (style.scale.left, style.scale.right) == pytest.approx((328.084, 164.042))
    with pytest.raises(InputError, match="nothing that this template draws"):
        templates.apply_template(template, demo, Well("Empty"))


def test_every_shipped_template_applies(demo):
    shipped = templates.shipped_templates()
    assert len(shipped) == 3
    for file in shipped.values():
        layout = templates.apply_template(templates.read_template(file), demo, demo.wells[0])
        assert {"GR", "LLD", "depth"} <= {name for track in names(layout) for name in track}


@pytest.mark.parametrize("text", ["{", "[1]", '[{"entries": [{"kind": "x"}]}]', '[{"width": 0, "entries": []}]'])
def test_a_broken_template_is_named(tmp_path, text):
    (file := tmp_path / "Mine.json").write_text(text)
    with pytest.raises(InputError, match=r"Mine\.json"):
        templates.read_template(file)


def test_an_entry_stays_with_its_curve_through_a_namesake_a_new_run_and_a_new_name():
    def run(well, high):
        return well.with_result(Result("Quick look", well.id, (curve("porosity", "v/v", 0, high, "PHI_QL"),), key="ql"))

    well = run(Well("W", curves=(curve("gr", "API", 0, 99),)), 0.2)
    well = settled(Project(), well, (Track("", (Entry("curve", well.curve("PHI_QL").id),)),))
    well = run(well.with_curve(curve("porosity", "v/v", 0, 0.9, "PHI_QL")), 0.3)
    well = replace(well, curves=tuple(replace(c, name="PHIE") if c.is_computed else c for c in well.curves))

    drawn = next(each for each in TrackSet(Project(), well).pictures if not each.is_depth).drawings[0]
    assert (drawn.name, drawn.values.max()) == ("PHIE", 0.3)
    assert names(templates.as_template(well.layout[:1], Project(), well)) == [["PHIE"]]


def test_a_stored_layout_holds_none_of_our_titles(demo):
    well = with_results(demo.wells[0])
    layout = settled(demo, well, well_layout(demo, well)).layout
    assert {track.title for track in layout} == {""}
    assert "Gamma ray" in TrackSet(demo, well, layout).titles


def test_the_zones_drawn_are_those_that_analyses_use():
    tables = [Intervals.labelled(name, "zones", [(0, 50, f"{name}1"), (50, 99, f"{name}2")]) for name in "AB"]
    well = Well("W", curves=(curve("gr", "API", 0, 99),), intervals=tuple(tables), tops=(Top("Hugin", 10),))
    project = Project((well,))
    for scheme in project.schemes:
        chosen = replace(project, zoning=scheme.id)
        tracks = TrackSet(chosen, well)
        assert names(tracks.tracks) == [["zones"], ["GR"], ["depth"]]
        assert [each.name for each in tracks.pictures[0].drawings[0].kinds] == [zone.name for zone in scheme.zones]


def test_a_prediction_is_shown_where_the_user_has_chosen_or_else_where_it_says():
    def drawn(well):
        band = next(each.drawings[0] for each in TrackSet(Project(), well).pictures if each.drawings[0].name == "FIT")
        return DEPTH[np.isfinite(band.values)][[0, -1]].tolist()

    well = with_results(Well("W", curves=(curve("gr", "API", 0, 99),)))
    well = well.with_curve(replace(well.curve("FIT"), shown=Intervals.labelled("", "other", [(10, 20, "")])))
    assert drawn(well) == [10, 19]
    assert drawn(well.with_intervals(Intervals.labelled("Shown", SHOWN, [(50, 60, "")]))) == [50, 59]
