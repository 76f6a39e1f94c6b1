from argparse import ArgumentParser

from fracstudio.cli.read_flags import add_read_flags, read_options
from fracstudio.formats.options import ReadOptions


def options(line):
    add_read_flags(parser := ArgumentParser())
    return read_options(parser.parse_args(line.split()))


def test_no_flag_is_no_correction():
    assert options("") == ReadOptions()


def test_flags_become_corrections():
    line = "--kind Events --year 2016 --z-positive down --column Time= --column z=H --unit H=km --family RA25=deep"
    assert options(line) == ReadOptions(
        kind="events",
        year=2016,
        z_positive="down",
        columns={"time": "", "z": "H"},
        units={"H": "km"},
        families={"RA25": "deep"},
    )
