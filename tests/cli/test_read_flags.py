from argparse import ArgumentParser, Namespace

from fracstudio.analyses.command import Command
from fracstudio.cli.inputs import _plain_files
from fracstudio.cli.read_flags import add_read_flags, read_options
from fracstudio.formats.options import ReadOptions
from fracstudio.progress import Progress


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


def test_a_kind_is_for_the_tables_beside_a_file_of_logs(demo_files):
    def kinds(kind, *names):
        args = Namespace(files=[demo_files / name for name in names], output=None)
        entries = _plain_files(Command(), args, ReadOptions(kind=kind), Progress())
        return [entry.reading.options.kind for entry in entries]

    assert kinds("core", "SYN-1.las", "core.csv") == ["", "core"]
    assert kinds("core", "SYN-1.las") == ["core"]
    assert kinds("logs", "SYN-1.las", "core.csv") == ["logs", "logs"]
