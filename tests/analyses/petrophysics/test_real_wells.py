"""With no settings, on wells where simple methods go wrong."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import fracstudio as fs
from fracstudio.algorithms.petrophysics.saturation import archie, arps
from fracstudio.analyses.petrophysics.analysis import quick_look
from fracstudio.analyses.petrophysics.curves import pay_curves
from fracstudio.model.intervals import sample_thickness
from fracstudio.model.project import Project
from fracstudio.model.results import ClassLog, Note, Result

COAL, SANDSTONE = 90000, 30000


@cache
def read(data, pattern):
    return fs.import_files(sorted((data / "logs").glob(pattern)))


def looks(data, pattern):
    project = fs.run(read(data, pattern), "petrophysics")
    return [quick_look(project, well) for well in project.wells]


def pay(look, where=True):
    return sample_thickness(look.well.depth)[(look.net_pay == 1) & where].sum()


def logged(look, family):
    curve = next(curve for curve in look.well.imported_curves if curve.family == family)
    return curve.at(look.well.depth).values


def test_salt_is_a_rock_and_never_reservoir(data):
    (look,) = looks(data, "bakken/*.las")
    salt = (logged(look, "density") < 2.2) & (logged(look, "neutron") < 0.08)
    volumes = look.mineral_volumes()
    assert salt.sum() > 300 and np.nanmean(volumes.volumes[salt, volumes.keys.index("salt")]) > 0.95
    assert not (look.net_reservoir[salt] == 1).any()
    assert np.nanmax(look.permeability[salt]) == 0 and np.nanmax(look.permeability) < 5000


def test_a_sonic_alone_does_not_make_salt_pay(data):
    (well,) = read(data, "bakken/*.las").wells
    (full,) = looks(data, "bakken/*.las")
    salt = (logged(full, "density") < 2.3) & (logged(full, "neutron") < 0.08)
    well = well.with_choices("petrophysics", {"density_curve": "", "neutron_curve": "", "pe_curve": ""})
    assert pay(quick_look(Project((well,)), well), salt) < 2


def test_a_tight_siltstone_is_not_shale(data):
    (look,) = looks(data, "bakken/*.las")
    assert np.median(look.vsh[(look.well.depth > 10087) & (look.well.depth < 10155)]) < 0.35


def test_the_middle_bakken_is_not_passed_over_in_silence(data):
    project = fs.run(read(data, "bakken/*"), "petrophysics")
    warnings = [note.text for note in project.wells[0].outputs(Note) if note.warning]
    assert any("may hold oil" in text and "Middle Bakken" in text for text in warnings)
    assert not any("no water leg" in text for text in warnings)  # Its water is that of the legs above.


def test_granite_is_neither_salt_nor_limestone_nor_shale(data):
    (look,) = looks(data, "forge_58_32/logs.csv")
    quartz, calcite = np.nanmedian(look.solved[0], axis=0)[:2]
    assert not look.is_bed.any() and quartz > 0.6 > 4 * calcite and np.nanmedian(look.porosity) < 0.04


def test_a_simple_method_keeps_a_gas_sand(data):
    well = next(well for well in read(data, "troll/logs.csv").wells if well.name == "31/2-1")
    well = well.with_choices("petrophysics", {"porosity": "density, then sonic", "matrix": "sandstone"})
    look = quick_look(Project((well,)), well)
    assert np.isfinite(look.net_pay[(well.depth > 1462) & (well.depth < 1502)]).mean() > 0.95


def test_gas_is_corrected_for_and_guessed_lithology_vetoes_nothing(data):
    (well,) = read(data, "force2020_more/31_2-1.las").wells
    guess = ClassLog("Lithology", well.depth, np.zeros(len(well.depth), int), ("Shale",))
    well = well.with_result(Result("Lithology", well.id, (guess,), key="lithology"))
    look = quick_look(Project((well,)), well)
    gas = (logged(look, "lithology") == SANDSTONE) & (look.log("deep") > 50)
    assert pay(look) > 100
    # The textbook's correction for gas is the root mean square of the two porosities. The density alone gives 0.5.
    by_density, by_neutron = (2.65 - look.log("density")) / 1.65, look.log("neutron") + 0.04
    assert np.nanmedian((look.porosity - np.hypot(by_density, by_neutron) / np.sqrt(2))[gas]) == pytest.approx(
        0, abs=0.015
    )


def test_a_radioactive_oil_sand_is_clean(data):
    (look,) = looks(data, "force2020_more/25_11-15.las")
    oil = (logged(look, "lithology") == SANDSTONE) & (look.log("deep") > 10)
    assert np.median(look.vsh[oil]) < 0.25 and pay(look, oil) > 40


def test_top_hole_with_only_a_sonic_is_unknown(data):
    (look,) = looks(data, "force2020_more/16_2-16.las")
    top_hole = look.well.depth < 680
    assert pay(look, top_hole) == 0 and np.isnan(look.net_pay[top_hole]).mean() > 0.95


def test_coal_is_not_pay(data):
    (look,) = looks(data, "force2020_more/33_9-1.las")
    assert pay(look, logged(look, "lithology") == COAL) < 1 and pay(look) > 60


def test_a_dry_well_has_no_pay(data):
    assert pay(*looks(data, "force2020_more/36_7-3.las")) < 5


def test_chalk_with_a_bad_density_is_not_pay_and_the_flags_curves_are_the_wells(data):
    (look,) = looks(data, "volve_field/15_9-F-12.las")
    depth = look.well.depth
    assert pay(look, (depth > 2700) & (depth < 3100)) < 3 and pay(look, (depth > 3126) & (depth < 3280)) > 110
    assert [curve.name for curve in pay_curves(look.well).values()] == ["VSH_QL", "PHI_QL", "SW_QL", "PERM_QL"]


def test_a_carbonate_field_gets_its_matrix_one_water_and_the_cores_permeability(data):
    field = looks(data, "costa_core/*.las")
    errors = [np.nanmean(np.abs(look.porosity - logged(look, "core_porosity") / 100)) for look in field]
    ratios = np.concatenate([look.permeability / np.fmax(logged(look, "core_permeability"), 0.01) for look in field])
    cored = np.concatenate([logged(look, "core_permeability") > 0 for look in field])
    rw = [look.used[0].rw for look in field]
    assert np.median(errors) < 0.021 and 0.5 < np.nanmedian(ratios[cored]) < 2 and max(rw) < 2 * min(rw)
    full = next(look for look in field if look.well.name == "HW-24")
    assert pay(full) > 140 and full.source(0, "rw").key == "field's legs" and full.used[0].matrix_density > 2.69


@pytest.mark.parametrize("porosity", ["minerals", "neutron-density"])
def test_the_neutrons_matrix_is_known_and_converted(data, porosity):
    (well,) = read(data, "p135_survey/*.LAS").wells
    found = []
    for name in ("NPHI_SAN", "NPHI_LIM", "NPHI_DOL"):
        one = well.with_choices("petrophysics", {"neutron_curve": name, "matrix": "dolomite", "porosity": porosity})
        look = quick_look(Project((one,)), one)
        found.append(look.porosity)
        assert np.nanmedian(np.abs(look.on_matrix(look.log("neutron")) - well.curve("NPHI_DOL").values)) < 0.003
    assert np.nanmedian(np.ptp(found, axis=0)) < 0.003


def test_the_operators_archie_and_arps_are_reproduced_and_the_plugs_met(data):
    (well,) = read(data, "volve_19a_core/15-9-19-A.las").wells
    rt, porosity, rw, m, n, sw, heat = (well.curve(c).values for c in ("RT", "PHIF", "RW", "M", "N", "SW", "TEMP"))
    assert np.nanmedian(np.abs(archie(rt, porosity, rw, 1, m, n) - sw)) < 2e-4
    assert np.nanmax(np.abs(arps(2.905 / 41.5, 20, heat) / rw - 1)) < 0.01
    plugs = np.genfromtxt(data / "logs/volve_19a_core/15_9-19A-CORE.csv", delimiter=",", names=True)
    raw = replace(well, curves=tuple(curve for curve in well.curves if curve.kind.role != "interpreted"))
    ours = quick_look(Project((raw,)), raw).curve("porosity").at(plugs["DEPTH"]).in_unit("%")
    assert np.nanmean(np.abs(ours - plugs["CPOR"])) < 3.0
