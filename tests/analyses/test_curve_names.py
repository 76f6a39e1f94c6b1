import pytest

import fracstudio as fs
from fracstudio.analyses.curve_names import rename_curve
from fracstudio.analyses.freshness import changed_inputs


def test_a_renamed_curve_keeps_its_family_and_puts_nothing_out_of_date(demo):
    project = fs.run(fs.Project(demo.wells[:1]), "petrophysics")
    well = rename_curve(project.wells[0], "GR", "Gamma 1")
    assert well.preferred_curve("gr").name == "Gamma 1"
    assert changed_inputs(project.with_subject(well), well.result("petrophysics")) == []


def test_a_chosen_curve_is_still_chosen_after_two_renames(demo):
    well = demo.wells[0].with_choices("petrophysics", {"gr_curve": "GR"})
    well = rename_curve(rename_curve(well, "GR", "A"), "GR", "B")
    assert well.own_settings("petrophysics") == {"gr_curve": "B"}


@pytest.mark.parametrize("name", ["", " ", "a,b", "a\nb", "x" * 65, "sp"])
def test_a_bad_or_taken_name_is_refused(demo, name):
    with pytest.raises(fs.InputError):
        rename_curve(demo.wells[0], "GR", name)
