from dataclasses import replace

import numpy as np
import pytest

import fracstudio as fs
from fracstudio.analyses.freshness import changed_inputs
from fracstudio.analyses.petrophysics.analysis import quick_look
from fracstudio.formats.export.results import result_files
from fracstudio.model.frame import Frame
from fracstudio.model.logs import Curve
from fracstudio.model.path import WellPath
from fracstudio.model.project import Project
from fracstudio.model.results import Chart, Note
from fracstudio.model.stacking import gathered_tables
from fracstudio.model.table import Table
from fracstudio.model.well import Well
from fracstudio.model.zones import Top

DEPTH = np.arange(1000.5, 1040)
SLANTED = WellPath(np.array([0.0, 2000]), np.array([[0.0, 0, 0], [1600, 0, -1200]]))


def interpreted(**fields):
    """Ten metres each of good pay, poor pay, water and no logs."""
    beds = {"vsh": (0.1, 0.3, 0.1), "porosity": (0.2, 0.1, 0.2), "sw": (0.2, 0.4, 1), "permeability": (100, 10, 100)}
    curves = tuple(
        Curve(key, np.repeat([*values, np.nan], 10), "mD" if key == "permeability" else "v/v", family=key, depth=DEPTH)
        for key, values in beds.items()
    )
    gamma = Curve("GR", np.linspace(20, 30, 40), "API", family="gr", depth=DEPTH)
    tops = Top("A", 1002.25), Top("B", 1015), Top("C", 1030)
    return Well("W", curves=(gamma, *curves), tops=tops, **fields)


def evaluated(well, **settings):
    return fs.run(Project((well,)), "petrophysics", **settings).wells[0]


def page(well, key="summary"):
    table = next(each for each in well.outputs(Table) if each.page and each.page.key == key)
    return table.to_frame().set_index("Zone")


def test_samples_count_by_their_share_of_each_zone():
    sums = page(evaluated(interpreted(path=SLANTED, frame=Frame(elevation=30)), flags_from="imported"))
    pores, oil = 7.75 * 0.2 + 5 * 0.1, 7.75 * 0.2 * 0.8 + 5 * 0.1 * 0.6
    expected = {"Gross": 12.75, "Net pay": 12.75, "Porosity": pores / 12.75, "Sw": 1 - oil / pores, "kh": 825}
    expected |= {"Hydrocarbon column": oil, "Vertical net pay": 7.65, "Vertical thickness kh": 495, "Top TVDSS": 571.35}
    assert sums.loc["A", list(expected)].to_dict() == pytest.approx(expected, rel=1e-5)
    assert sums.loc["B", ["Net reservoir", "Net pay", "Unknown"]].tolist() == [15, 5, 0]
    assert sums.loc["C", ["Net pay", "Unknown"]].tolist() == pytest.approx([np.nan, 9.5], nan_ok=True)


@pytest.mark.parametrize("analysis", ["petrophysics", "pay"])
@pytest.mark.parametrize(
    ("path", "ending"),
    [
        (SLANTED, "the vertical net pay is 11.7 m."),  # 19.5 m at 0.6
        (WellPath(SLANTED.md * 0.4, SLANTED.xyz * 0.4), "too short to give the vertical net pay."),
        (WellPath(SLANTED.md, np.array([[0.0, 0, 0], [0, 0, -2000]])), ""),
        (None, ""),
    ],
)
def test_the_first_sentence_gives_a_deviated_wells_vertical_pay(analysis, path, ending):
    project = fs.run(Project((interpreted(path=path),)), analysis, flags_from="imported")
    first = next(iter(project.wells[0].result(analysis).all(Note))).text
    assert first.endswith(ending) and ("vertical" in first) == bool(ending)


def test_vertical_thickness_is_blank_where_no_survey_says_and_follows_one():
    well = evaluated(interpreted(), flags_from="imported")
    assert page(well)["Vertical gross"].isna().all()
    assert set(page(well)["Survey"]) == {"none"}
    assert any("no survey" in note.text for note in well.outputs(Note))
    placed = evaluated(interpreted(path=SLANTED))
    moved = Project((replace(placed, frame=Frame(elevation=30)),))
    assert changed_inputs(moved, placed.result("petrophysics"))
    short = page(evaluated(interpreted(path=WellPath(SLANTED.md * 0.485, SLANTED.xyz * 0.485))))
    assert short["Survey"].tolist() == ["whole", "too short", "too short", "too short"]


def test_wells_in_metres_and_feet_gather_into_one_table_and_a_file_names_its_well():
    wells = [evaluated(interpreted(depth_unit=unit), flags_from="imported") for unit in ("m", "ft")]
    field = gathered_tables(wells)[0]
    assert field["kh"].values[[0, 4]] == pytest.approx([825, 825 * 0.3048])
    assert result_files(wells[0])["petrophysics_summary.csv"].names[:3] == ("Well", "Zone", "Gross (m)")
    both = result_files(*wells)["petrophysics_summary.csv"]
    assert both["Gross (m)"].values[[0, 4]] == pytest.approx([12.75, 12.75 * 0.3048])
    assert not any("ft" in name for name in both.names)


def test_the_sensitivity_plot_is_what_running_with_each_cut_off_gives(demo):
    well = evaluated(demo.wells[0])
    net = next(chart for chart in well.outputs(Chart) if chart.title == "Most water").series[0]
    ratio = page(evaluated(well, sw_cutoff=0.7))["Net pay"] / page(well)["Net pay"]
    assert ratio["Whole well"] == pytest.approx(np.interp(0.7, net.x, net.y) / np.interp(0.5, net.x, net.y), rel=0.01)


def test_a_parameter_is_drawn_once_a_realisation_and_p10_is_the_high_case(demo):
    fixed = dict.fromkeys(("porosity_spread", "vsh_spread", "rw_spread", "m_spread", "n_spread", "shoulder_reach"), 0)
    well = evaluated(demo.wells[0], **(fixed | {"m_spread": 0.1}))
    cases = page(well, "uncertainty").loc["Whole well", ["Net pay P90", "Net pay P50", "Net pay P10"]]
    look = quick_look(Project((well,)), well)
    for case, m in zip(cases, (2.128, 2, 1.872), strict=True):
        assert case == pytest.approx((look.varied({"m": m - 2}).net_pay == 1).sum() * 0.125, rel=0.05)


def hugin(data, files, top, base, **cutoffs):
    (well,) = fs.import_files([data / "logs" / file for file in files]).wells
    well = replace(well, tops=(Top("Hugin", top), Top("Sleipner", base)))
    return page(evaluated(well, flags_from="imported", **cutoffs)).loc["Hugin"], well.to_frame().loc[top:base]


def test_f12s_hugin_is_154_m_along_the_hole_and_91_m_thick(data):
    sums, _ = hugin(data, ["volve_field/15_9-F-12.las", "volve_f12_survey/15_9-F-12_Survey_Data.csv"], 3126, 3280.34)
    assert sums["Gross"] == pytest.approx(154.34)
    # The operator's tops give 91.2 m. The public survey holds one inclination throughout, which gives 92.0 m.
    assert sums["Vertical gross"] == pytest.approx(91.24, rel=0.01)
    assert sums["Vertical gross"] == pytest.approx(154.34 * np.cos(np.radians(53.43)))


def test_19as_hugin_from_the_operators_curves(data):
    where = data, ["volve_19a_core/15-9-19-A.las"], 3821.5, 3919.59
    sums, logs = hugin(*where)
    pay = logs.query("PHIF >= 0.05 and SW <= 0.5 and VSH <= 0.4")
    # The reference counts 605 whole samples. The zone's top and base cut through two, which count here by their share.
    assert len(pay) * 0.1524 == pytest.approx(92.2, abs=0.005)
    assert sums["Net pay"] == pytest.approx(92.2, abs=0.1)
    expected = pay["PHIF"].mean(), np.average(pay["SW"], weights=pay["PHIF"])
    assert sums[["Porosity", "Sw"]].tolist() == pytest.approx(expected, abs=1e-4)
    whole, _ = hugin(*where, porosity_cutoff=0, sw_cutoff=1, vsh_cutoff=1)
    # Its porosity and Sw are plain means of the gross zone. By pore volume, that Sw is 0.219.
    assert logs[["PHIF", "SW"]].mean().tolist() == pytest.approx([0.191, 0.248], abs=0.0005)
    assert whole[["Porosity", "Sw"]].tolist() == pytest.approx([0.1915, 0.2192], abs=0.0002)
    assert sums[["Porosity", "Sw"]].tolist() == pytest.approx([0.1988, 0.2129], abs=0.0002)


def test_temperature_follows_a_tvd_curve_as_it_does_a_survey():
    well = interpreted()
    by_curve = well.with_curve(Curve("TVD", 0.6 * DEPTH, "m", depth=DEPTH))
    for each in (by_curve, interpreted(path=SLANTED)):
        assert quick_look(Project((each,)), each).parameter("temperature") == pytest.approx(15 + 0.03 * 0.6 * DEPTH)
