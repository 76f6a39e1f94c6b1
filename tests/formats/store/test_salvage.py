import json
import shutil
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from fracstudio.errors import InputError
from fracstudio.formats.store import backing, load_project, loading, save_project
from fracstudio.formats.store.database import Damaged, Part
from fracstudio.formats.store.salvage import salvage, salvage_file
from fracstudio.model.record import array_digest, bytes_digest, digest
from fracstudio.progress import Progress
from tests.formats.store.project_files import VERSION_1, field_of_wells, flip_a_bit, flip_a_bit_of, renamed, sql, whole


@pytest.mark.parametrize("seed", range(12))
def test_damage_is_reported_or_harmless_and_never_misread(demo, saved, seed, either_way):
    rng, content = np.random.default_rng(seed), bytearray(saved.read_bytes())
    at = rng.integers(150_000 if seed < 4 else len(content) - 64)
    content[at:] = b"" if seed % 3 == 0 else rng.bytes(64) + content[at + 64 :]
    saved.write_bytes(content)
    try:
        assert whole(load_project(saved)) == digest(demo)
    except InputError as error:
        assert saved.name in str(error)
        with suppress(InputError):
            assert salvage_file(saved, Progress()).lost
    assert saved.read_bytes() == content


@pytest.mark.parametrize("content", [b"", b"~Version\nVERS. 2.0\n" * 50], ids=["empty", "text"])
def test_another_kind_of_file_is_not_a_project(tmp_path, content):
    (path := tmp_path / "logs.frac").write_bytes(content)
    with pytest.raises(InputError, match="not a FracStudio project"):
        load_project(path)


def test_one_flipped_bit_costs_one_curve(demo, saved):
    well = demo.wells[1]
    flip_a_bit_of(saved, well.curve("GR"))
    with pytest.raises(Damaged):
        load_project(saved)
    rest, lost = salvage_file(saved, Progress())
    assert lost == [f"GR ({well.name})"]
    kept = tuple(curve for curve in well.curves if curve.name != "GR")
    assert whole(rest) == digest(demo.with_subject(replace(well, curves=kept)))


def test_damage_to_a_large_project_is_found_in_the_background_and_edits_survive_it(demo, saved, on_use):
    flip_a_bit_of(saved, demo.wells[1].curve("GR"))
    project = load_project(saved)
    backing.wait_for_copies(saved)
    assert loading.damage_watch(project)()
    with pytest.raises(Damaged):
        _ = project.wells[1].curve("GR").values
    rest, lost = salvage(renamed(project, "new"), Progress())
    assert (rest.wells[0].name, lost) == ("new", [f"GR ({demo.wells[1].name})"])


def test_a_damaged_list_of_wells_or_one_well_costs_no_other(demo, saved):
    flip_a_bit(saved, f'"$":"Well","name":"{demo.wells[2].name}"'.encode())
    rest, lost = salvage_file(saved, Progress())
    assert lost == [demo.wells[2].name]
    flip_a_bit(saved, b'"$":"Project"')
    without_list, _ = salvage_file(saved, Progress())
    assert whole(rest.subjects) == whole(without_list.subjects) == digest(demo.without(demo.wells[2].id).subjects)


@pytest.mark.parametrize("spoilt", [b'"$":"Run"', b'"$":"Ingredient"'])
def test_a_damaged_run_costs_its_results_and_no_imported_curve(tmp_path, spoilt, on_use):
    save_project(field_of_wells(2), path := tmp_path / "a.frac")
    flip_a_bit(path, spoilt)
    for rest, lost in (salvage_file(path, Progress()), salvage(load_project(path), Progress())):
        assert [[curve.name for curve in well.curves] for well in rest.wells] == [["A", "B"]] * 2
        assert lost == ["Pay (W-0)", "C (W-0)", "Pay (W-1)", "C (W-1)"]


def test_a_file_that_was_cut_short_gives_its_first_wells(demo, saved):
    saved.write_bytes(saved.read_bytes()[: saved.stat().st_size * 3 // 4])
    with pytest.raises(Damaged):
        load_project(saved)
    rest, lost = salvage_file(saved, Progress())
    assert lost
    assert whole(rest.wells[0]) == digest(demo.wells[0])


def rewrite_part(path, name, change):
    """Store a changed part under its right hash."""
    part = Part.of(sql(path, "SELECT content FROM parts WHERE hash = ?", name)[0][0])
    change(node := json.loads(part.json))
    content = part._replace(json=json.dumps(node).encode()).content
    sql(path, "INSERT INTO parts VALUES (?, ?)", bytes_digest(content), content)
    return bytes_digest(content)


@pytest.mark.parametrize("wrong", [None, 3, ["GR"]])
def test_a_field_of_the_wrong_type_under_a_right_hash_is_damage(demo, saved, wrong, either_way):
    def spoil(project):
        first = project["wells"][0]
        first["hash"] = rewrite_part(saved, first["hash"], lambda well: well.update(curves=wrong))

    sql(
        saved, "UPDATE manifest SET hash = ?", rewrite_part(saved, sql(saved, "SELECT hash FROM manifest")[0][0], spoil)
    )
    with pytest.raises(Damaged):
        load_project(saved)
    rest, lost = salvage_file(saved, Progress())
    assert lost == [f"curves ({demo.wells[0].name})"]
    assert whole(rest) == digest(demo.with_subject(replace(demo.wells[0], curves=())))


def test_version_1_with_null_curves_is_damaged_and_the_rest_is_saved(tmp_path):
    path, good = Path(shutil.copy(VERSION_1, tmp_path)), load_project(VERSION_1)
    manifest = json.loads(sql(path, "SELECT json FROM manifest")[0][0])
    manifest["wells"][0]["curves"] = None
    sql(path, "UPDATE manifest SET json = ?, hash = ?", text := json.dumps(manifest), bytes_digest(text.encode()))
    with pytest.raises(Damaged):
        load_project(path)
    rest, lost = salvage_file(path, Progress())
    assert lost == [f"curves ({good.wells[0].name})"]
    assert len(rest.wells[0].answers) == len(good.wells[0].answers)
    assert [len(each.results) for each in rest.subjects] == [len(each.results) for each in good.subjects]


def test_one_flipped_bit_in_version_1_costs_one_curve(tmp_path):
    path, good = Path(shutil.copy(VERSION_1, tmp_path)), load_project(VERSION_1)
    well = good.wells[0]
    sql(path, "UPDATE blobs SET content = x'00' WHERE hash = ?", array_digest(well.curve("GR").values))
    rest, lost = salvage_file(path, Progress())
    assert lost == [f"GR ({well.name})"]
    assert [curve.name for curve in rest.wells[0].curves] == [c.name for c in well.curves if c.name != "GR"]
