"""Every expected value is worked out by hand, in the comment beside it."""

from dataclasses import replace

import numpy as np
import pytest

import fracstudio as fs
from fracstudio.analyses.freshness import changed_inputs, update
from fracstudio.analyses.petrophysics.analysis import ANALYSIS, quick_look
from fracstudio.analyses.petrophysics.parameters import OUTSIDE, WHOLE_WELL, choices, with_parameters
from fracstudio.analyses.zone_edits import renamed_top
from fracstudio.model.intervals import Intervals
from fracstudio.model.logs import Curve
from fracstudio.model.project import Project
from fracstudio.model.results import Note
from fracstudio.model.well import Well
from fracstudio.model.zones import Top

DEPTH = np.arange(1000.0, 1010)
FIELD = {"density": ("g/cm3", 1), "sonic": ("us/ft", 1), "neutron": ("v/v", 1)}
METRIC = {"density": ("kg/m3", 1000), "sonic": ("us/m", 1 / 0.3048), "neutron": ("%", 100)}
KNOWN = {
    "shale": "linear",
    "porosity": "density, then sonic",
    "matrix": "sandstone",
    "neutron_matrix": "sandstone",
    "gr_clean": 20,
    "gr_shale": 120,
    "rw": 0.04,
    "shale_density": 2.485,
    "shale_slowness": 95.55,
    "shale_neutron": 0.3556,  # 0.4 on a sandstone scale
    "shale_resistivity": 2.5,
}


def well_of(units=FIELD, **readings):
    readings = {"gr": 70, "density": 2.32, "sonic": 88.875, "neutron": 0.28, "deep": 16} | readings
    units = {"gr": ("API", 1), "deep": ("ohm.m", 1), "rw": ("ohm.m", 1)} | units
    curves = [
        Curve(key.upper(), np.ones(len(DEPTH)) * value * units[key][1], units[key][0], family=key, depth=DEPTH)
        for key, value in readings.items()
        if value is not None
    ]
    return Well("W", curves=tuple(curves))


def look_at(well, **chosen):
    well = well.with_choices("petrophysics", chosen)
    return quick_look(Project((well,)), well)


def run(project, *wells):
    for well in wells or project.wells:
        project = ANALYSIS.apply(project, ANALYSIS.execute(project, project.well(well.id)))
    return project


def stale(project):
    return {well.name: changed_inputs(project, well.result("petrophysics")) for well in project.wells}


def zone_named(project, name):
    return project.schemes[0].find(name)


@pytest.mark.parametrize("units", [FIELD, METRIC], ids=["field", "metric"])
@pytest.mark.parametrize(
    ("key", "methods", "zone", "expected"),
    [
        ("vsh", {}, {}, 0.5),  # (70 - 20) / (120 - 20)
        ("vsh", {"shale": "larionov older"}, {}, 0.33),  # 0.33 (2^1 - 1)
        ("vsh", {"shale": "larionov tertiary"}, {}, 0.21622),  # 0.083 (2^1.85 - 1)
        ("porosity", {}, {}, 0.2),  # 0.33 / 1.65
        ("porosity", {}, {"matrix": "limestone"}, 0.22807),  # 0.39 / 1.71
        ("porosity", {"porosity": "sonic"}, {}, 0.25),  # 33.375 / 133.5
        ("porosity", {"porosity": "neutron-density"}, {}, 0.24),  # (0.28 + 0.2) / 2
        ("porosity", {"effective": True}, {}, 0.15),  # 0.2 - 0.5 * 0.165 / 1.65
        ("porosity", {"effective": True, "porosity": "sonic"}, {}, 0.1),  # 0.25 - 0.5 * 40.05 / 133.5
        ("porosity", {"effective": True, "porosity": "neutron-density"}, {}, 0.115),  # 0.24 - 0.5 (0.4 + 0.1) / 2
        ("sw", {}, {}, 0.25),  # sqrt(0.04 / (0.04 * 16))
        ("sw", {}, {"a": 0.8, "m": 1, "n": 4}, 0.31623),  # (0.032 / 3.2)^(1/4)
        ("so", {}, {}, 0.75),
        ("so", {}, {"shale_limit": 0.4}, 0),
        ("sw", {"saturation": "simandoux"}, {}, 0.16926),  # the root of Sw^2 + 0.2 Sw = 1/16
        ("sw", {"saturation": "simandoux"}, {"n": 1}, 0.052083),  # 1.2 Sw = 1/16
        ("permeability", {}, {"buckles": 0.1}, 115.40),  # 0.136 * 20^4.4 / 25^2
        ("permeability", {}, {"rw": 0.64}, 180.31),  # wet, so Swirr is 0.04 / 0.2: 0.136 * 20^4.4 / 20^2
    ],
)
def test_formulas(units, key, methods, zone, expected):
    assert look_at(well_of(units), **KNOWN | zone | methods).curve(key).values == pytest.approx(expected, rel=5e-4)


def test_rw_is_typed_or_from_a_water_zone_or_from_a_curve():
    well = well_of(gr=20, deep=np.where(DEPTH < 1005, 16, 2.0), rw=0.16)
    for zone, source, sw in (
        (KNOWN, "well", 0.25),
        (KNOWN | {"rw": None, "water_top": 1006, "water_base": 1009}, "water zone", np.sqrt(2 / 16)),
        (KNOWN | {"rw": None}, "curve", 0.5),
    ):
        look = look_at(well, **zone)
        assert (look.source(0, "rw").key, look.sw[0]) == (source, pytest.approx(sw, rel=0.005))
    with pytest.raises(fs.InputError, match="water zone, 5 m to 9 m"):
        look_at(well, water_top=5, water_base=9).curve("sw")


def test_each_zone_has_its_own_parameters_which_are_assumed_until_confirmed():
    well = replace(well_of(), tops=(Top("A", 1000), Top("B", 1004)))
    project = Project((well.with_choices("petrophysics", KNOWN | {"confirmed": True}),))
    a, b = project.schemes[0].zones
    project = with_parameters(project, well, a, {"confirmed": True})
    project = run(with_parameters(project, well, b, {"gr_shale": 220}))
    assert project.wells[0].curve("VSH_QL").values.tolist() == [0.5] * 4 + [0.25] * 6
    assert [note.text for note in project.wells[0].outputs(Note) if note.warning] == [
        "The quick look's parameters are assumed in B."
    ]
    project = with_parameters(project, well, b, {"confirmed": True})
    assert stale(project) == {"W": ["Zone parameters"]}
    assert not any(note.warning for note in update(project).project.wells[0].outputs(Note))


def test_the_most_particular_layer_counts_and_only_choices_are_kept():
    well = replace(well_of(), tops=(Top("A", 1003),))
    project = Project((well,))
    a = zone_named(project, "A")
    for zone, for_field, m, layer in (
        (WHOLE_WELL, True, 1.6, "field"),
        (a, True, 1.7, "zone"),
        (WHOLE_WELL, False, 1.8, "well"),
        (a, False, 1.9, "well's zone"),
    ):
        project = with_parameters(project, well, zone, {"m": m}, for_field)
        assert choices(project, project.wells[0], a) == {"m": (m, layer)}
    project = with_parameters(with_parameters(project, well, OUTSIDE, {"m": 3}), well, a, {"m": None})
    assert project.wells[0].zone_settings == {"petrophysics": {"outside": {"m": 3}}}
    assert quick_look(project, project.wells[0]).parameter("m").tolist() == [3] * 3 + [1.8] * 7


@pytest.mark.parametrize("for_field", [False, True])
def test_a_renamed_top_keeps_its_parameters(for_field):
    well = replace(well_of(), tops=(Top("A", 1000), Top("B", 1004)))
    project = Project((well, replace(well, id="other", name="Other")))
    project = with_parameters(project, well, zone_named(project, "B"), {"matrix": "dolomite", "m": 2.5}, for_field)
    project = renamed_top(project, project.wells[0], well.tops[1], "Arab D")
    look = quick_look(project, project.wells[0])
    assert (look.zones[1].name, look.chosen[1].matrix, look.chosen[1].m) == ("Arab D", "dolomite", 2.5)


def test_a_changed_parameter_puts_only_the_wells_that_it_reaches_out_of_date():
    tops = {"Has B": [("A", 990), ("B", 1004)], "Ends above B": [("A", 990), ("B", 1200)], "Own m": [("B", 1000)]}
    wells = [replace(well_of(), name=name, tops=tuple(Top(*top) for top in own)) for name, own in tops.items()]
    wells[2] = wells[2].with_choices("petrophysics", {"m": 2.2})
    project = run(Project(tuple(wells)).with_choices("petrophysics", {"rw": 0.04}))
    project = with_parameters(project, wells[0], zone_named(project, "B"), {"m": 2.5}, for_field=True)
    assert stale(project) == {"Has B": ["Zone parameters"], "Ends above B": [], "Own m": []}


def test_it_goes_by_the_projects_scheme_of_zones():
    units = Intervals.labelled("Flow units", "zones", [(1000, 1002, "U1"), (1002, 1005, "U2")])
    project = Project((replace(well_of(), tops=(Top("A", 1000),), intervals=(units,)),))
    assert [zone.name for zone in quick_look(project, project.wells[0]).zones] == ["U1", "U2", "Outside zones"]
    assert [zone.name for zone in quick_look(replace(project, zoning="tops"), project.wells[0]).zones] == ["A"]


def test_its_own_curves_are_never_its_default_inputs():
    project = run(Project((well_of(gr=None),)))
    well = project.wells[0].with_curve(replace(project.wells[0].curve("SW_QL"), family="gr"))
    assert well.preferred_curve("gr").name == "SW_QL"
    assert ANALYSIS.settings_for(project, well).gr_curve == ""


def test_computed_curves_never_take_an_imported_name_and_gaps_stay_gaps():
    well = well_of(density=np.where(DEPTH < 1003, np.nan, 2.32), sonic=np.where(DEPTH < 1001, np.nan, 88.875), gr=20)
    well = well.with_choices("petrophysics", KNOWN)
    (well,) = run(Project((well.with_curve(Curve("phi_ql", np.zeros(10), depth=DEPTH)),))).wells
    assert [curve.family for curve in well.outputs(Curve)][:5] == ["vsh", "porosity", "sw", "so", "permeability"]
    assert well.curve("PHI_QL_2").values[:4] == pytest.approx([np.nan, 0.25, 0.25, 0.2], nan_ok=True)
    assert any("PHI_QL_2" in note.text for note in well.outputs(Note))
    assert np.isnan(well.curve("SW_QL").values[0])


def test_a_well_of_one_rock_is_not_stretched_to_hold_two():
    assert look_at(well_of(gr=np.linspace(105, 135, 10))).vsh.min() > 0.5
    assert look_at(well_of(gr=np.linspace(12, 25, 10))).vsh.max() < 0.3


def test_what_is_missing_is_said():
    well = well_of(gr=None, density=None, sonic=None)
    assert "gamma ray, density or sonic" in ANALYSIS.obstacle(Project((well,)), well)
    well = well_of().with_choices("petrophysics", {"gr_shale": 10})
    project = Project((well,)).with_choices("petrophysics", {"gr_clean": 20})
    assert "shale GR must be above" in ANALYSIS.obstacle(project, well)
    with pytest.raises(fs.InputError, match="must be one of archie, simandoux"):
        look_at(well_of(), saturation="magic")


def test_a_source_rock_is_shale_though_kerogen_closes_the_separation():
    # Both have a density porosity of 0.3 on limestone, and so no separation. Only one is too hot for a sand.
    well = well_of(gr=np.repeat([180, 600], 5), density=2.2, neutron=0.3, sonic=100)
    vsh = look_at(well, gr_clean=20, gr_shale=120).vsh
    assert (vsh[:5] < 0.5).all()
    assert (vsh[5:] == 1).all()
