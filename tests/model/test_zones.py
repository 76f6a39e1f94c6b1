from dataclasses import replace

import numpy as np
import pytest

from fracstudio import InputError
from fracstudio.analyses.zone_edits import renamed_top, renamed_zone
from fracstudio.model.intervals import Intervals
from fracstudio.model.project import Project
from fracstudio.model.well import Well
from fracstudio.model.zones import Top, zone_rows

TOPS = (Top("Hugin", 100.0), Top("Sleipner", 200.0))


def table(name, *zones):
    return Intervals.labelled(name, "zones", [(100.0 * n, 100.0 * n + 100, zone) for n, zone in enumerate(zones, 1)])


def names(project, well=0):
    return [span.zone.name for span in project.zones_of(project.wells[well])]


def chosen(project, well, zone):
    (span,) = project.find_zone(project.wells[well], zone)
    return project.chosen("rock", project.wells[well], span.zone.id)


@pytest.fixture
def field():
    project = Project((Well("A", tops=TOPS), Well("B", tops=(Top("HUGIN", 150.0),))))
    hugin = project.schemes[0].find("Hugin").id
    well = project.wells[0].with_choices("rock", {"m": 2.5}, hugin)
    return project.with_subject(well).with_choices("rock", {"matrix": "dolomite", "m": 2.2}, hugin)


def test_wells_share_a_zone_in_any_letter_case(field):
    first, second = (field.zones_of(well) for well in field.wells)
    assert first[0].zone is second[0].zone
    assert [(span.top, span.base) for span in first] == [(100, 200), (200, np.inf)]


def test_tops_and_two_tables_are_three_schemes_of_which_one_counts():
    well = Well("A", tops=TOPS, intervals=(table("units", "U1", "U2"), table("facies", "F1", "F2")))
    project = Project((well,))
    assert [scheme.title for scheme in project.schemes] == ["units", "facies", "Tops"]
    assert names(project) == ["U1", "U2"]
    assert names(replace(project, zoning="tops")) == ["Hugin", "Sleipner"]
    assert [(span.top, span.base) for span in project.find_zone(well, "f2")] == [(200, 300)]


def test_a_file_of_zones_for_each_well_makes_one_scheme():
    first = Well("A", intervals=(table("a units", "U1", "U2"), table("a facies", "F1")))
    project = Project((first, Well("B", intervals=(table("b facies", "F1"),)), Well("C", tops=TOPS)))
    assert [scheme.tables for scheme in project.schemes[:2]] == [("a units",), ("a facies", "b facies")]
    assert names(project, 2) == ["Hugin", "Sleipner"]  # A well that lacks the scheme goes by what it has.


def test_a_setting_comes_from_the_most_particular_layer(field):
    field = field.with_choices("rock", {"m": 2.0, "n": 2.0, "a": 1.0})
    field = field.with_subject(field.wells[0].with_choices("rock", {"n": 1.8, "m": 1.9}))
    assert chosen(field, 0, "Hugin") == {"matrix": "dolomite", "m": 2.5, "n": 1.8, "a": 1.0}
    assert chosen(field, 0, "Sleipner") == {"m": 1.9, "n": 1.8, "a": 1.0}
    assert chosen(field, 1, "Hugin") == {"matrix": "dolomite", "m": 2.2, "n": 2.0, "a": 1.0}


def test_a_renamed_zone_keeps_its_settings_in_every_well(field):
    field = renamed_zone(field, field.schemes[0].zones[0].id, "Brent")
    assert (names(field), names(field, 1)) == (["Brent", "Sleipner"], ["Brent"])
    assert chosen(field, 0, "Brent") == {"matrix": "dolomite", "m": 2.5}
    with pytest.raises(InputError, match="already a zone Sleipner"):
        renamed_zone(field, field.schemes[0].zones[0].id, "Sleipner")


def test_a_top_that_was_said_to_be_absent_stays_so_under_its_new_name():
    project = Project((Well("A", tops=(Top("Hugin", 100),)), Well("B", absent_tops=("HUGIN", "Ty"))))
    renamed = renamed_zone(project, project.schemes[0].zones[0].id, "Sleipner")
    assert renamed.wells[1].absent_tops == ("Sleipner", "Ty")


def test_a_new_zone_of_a_former_name_is_another_zone(field):
    field = renamed_zone(field, field.schemes[0].zones[0].id, "Brent").with_subject(Well("C", tops=TOPS))
    assert chosen(field, 2, "Hugin") == {}


def test_a_top_that_is_renamed_in_one_well_keeps_its_settings(field):
    field = renamed_top(field, field.wells[0], field.wells[0].tops[0], "Brent")
    assert (names(field), names(field, 1)) == (["Brent", "Sleipner"], ["Hugin"])
    assert chosen(field, 0, "Brent") == {"matrix": "dolomite", "m": 2.5}
    assert chosen(field, 1, "Hugin") == {"matrix": "dolomite", "m": 2.2}


def test_a_zone_in_a_table_can_be_renamed():
    project = Project((Well("A", intervals=(table("units", "U1", "U2"),)),))
    project = renamed_zone(project, (zone := project.schemes[0].zones[1]).id, "Lower")
    assert [(span.zone.id, span.zone.name) for span in project.zones_of(project.wells[0])][1] == (zone.id, "Lower")


def test_a_zone_that_a_fault_repeats_is_one_zone():
    project = Project((Well("A", tops=(*TOPS, Top("Hugin", 300.0))),))
    zones, rows = zone_rows(project.zones_of(project.wells[0]), np.array([50.0, 100, 250, 350]))
    assert [zone and zone.name for zone in zones] == [None, "Hugin", "Sleipner"]
    assert rows.tolist() == [0, 1, 2, 1]
