"""Damaged copies of the demo's files are read or refused; nothing else may happen."""

import random

import pytest

from fracstudio import InputError, read_logs
from fracstudio.demo.files import write_inputs
from fracstudio.formats.export.tables import write_table
from fracstudio.formats.reading import examine

JUNK = [b"", b",", b"\n", b'"', b"1e999", b"~A\n", b"~C\n", b"#", b";", b" ", b"abc", b"\xff", b"\0", b":", b"-", b"."]


@pytest.fixture(scope="module")
def samples(tmp_path_factory, demo):
    folder = tmp_path_factory.mktemp("samples")
    write_inputs(demo, folder)
    write_table(examine(folder / "layers.csv").meanings[0].sheet.table, folder / "layers.xlsx")
    names = ("SYN-1.las", "core.csv", "layers.csv", "events.csv")
    texts = {name: b"".join((folder / name).read_bytes().splitlines(True)[:70]) for name in names}
    return texts | {"layers.xlsx": (folder / "layers.xlsx").read_bytes()}


@pytest.mark.filterwarnings("error")
def test_damage_never_crashes(samples, file):
    chance, outcomes = random.Random(0), []
    for name, content in samples.items():
        for _ in range(80):
            damaged = bytearray(content)
            for _ in range(chance.choice([1, 3, 10])):
                at = chance.randrange(len(damaged))
                damaged[at : at + chance.choice([0, 1, 5, 50])] = chance.choice(JUNK)
            reading = examine(file(bytes(damaged[: chance.choice([None, at])]), name))
            outcomes.append(reading.problem is None)
            assert reading.problem or reading.imported.wells or reading.imported.catalogs
    assert 20 < sum(outcomes) < len(outcomes) - 20


def test_a_las_file_cut_anywhere_is_refused_or_right_and_noted(samples, file):
    content = samples["SYN-1.las"]
    whole = read_logs(file(content, "a.las"))[0].to_frame()
    for end in range(len(content) - 250, len(content)):
        try:
            (well,) = read_logs(file(content[:end], "a.las"))
        except InputError as error:
            assert "cut short" in str(error)
        else:
            assert well.to_frame().equals(whole.iloc[: len(well.depth)])
            assert "may be cut short" in " ".join(well.notes)
