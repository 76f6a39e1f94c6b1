import pytest

from fracstudio.model import units
from fracstudio.model.families import families, family_of, is_induction, remember_family


@pytest.mark.parametrize(
    ("mnemonic", "key"),
    [
        ("gr", "gr"),
        ("GR_2", "gr"),
        ("GR:1", "gr"),
        ("Gamma Ray", "gr"),
        ("声波时差", "sonic"),
        ("NPHI_LIM", "neutron"),
        ("ILD", "deep"),
        ("GRMAX", ""),
        ("RHOB_FLAG", ""),
        ("ILD_log10", ""),
    ],
)
def test_family_of(mnemonic, key):
    assert family_of(mnemonic).key == key


def test_a_correction_is_remembered_in_the_users_folder(home):
    remember_family("ra25", "deep")
    remember_family("SN", "")
    assert (family_of("RA25_2").key, family_of("SN").key) == ("deep", "")
    assert "RA25" in (home / "families.json").read_text()


def test_induction_is_told_from_laterolog():
    assert all(map(is_induction, ["ILD", "rilm_2", "AT90"]))
    assert is_induction("RT", "Array induction, deep")
    assert not any(map(is_induction, ["LLD", "RLLS", "RT"]))


def test_the_table_is_consistent():
    names = [name for each in families().values() for name in (*each.mnemonics, *each.induction)]
    assert len(names) == len(set(names))
    assert all(name == name.upper() for name in names)
    assert all(units.convertible(unit, each.unit) for each in families().values() for unit in each.scales)


@pytest.mark.parametrize(
    ("spelling", "usual"),
    [
        ("US/F", "us/ft"),
        ("microsec/m", "us/m"),
        ("µs/ft", "us/ft"),
        ("OHM-METER", "ohm.m"),
        ("Ω·m", "ohm.m"),
        ("g/cm³", "g/cm3"),
        ("LPU", "%"),
        ("10－3μm2", "mD"),
        (".1IN", "0.1 in"),
        ("furlong", None),
    ],
)
def test_spellings_of_units(spelling, usual):
    assert units.usual_spelling(spelling) == usual
