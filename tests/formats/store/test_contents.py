import os
import subprocess
import sys
from dataclasses import dataclass, replace

import numpy as np
import pytest

from fracstudio.errors import InputError
from fracstudio.formats import stored_types
from fracstudio.formats.store import database, decoding, load_project, loading, save_project
from fracstudio.kinds import registry
from fracstudio.lengths import Length
from fracstudio.messages import Message, to_json, tr
from fracstudio.model.logs import Curve
from fracstudio.model.project import Project
from fracstudio.model.record import Record, digest
from fracstudio.model.results import Note, Result
from fracstudio.model.table import Column, Table
from fracstudio.model.well import Well
from tests.formats.store.project_files import edit, sql, whole


def test_a_project_comes_back_whole_and_its_curves_still_share_their_depths(demo, saved, either_way):
    again = load_project(saved)
    assert whole(again) == digest(demo)
    assert all(curve.depth is again.wells[0].depth for curve in again.wells[0].curves)
    assert again.wells[0].curves[0].fingerprint == demo.wells[0].curves[0].fingerprint


def test_messages_stay_messages_and_empty_arrays_stay_empty(tmp_path, either_way):
    said = tr("{well} has {net:.1f} of pay.", well="A", net=Length(2.5))
    tables = Table((Column.titled(tr("Why"), [said, "plain"]),)), Table((Column("none", np.empty(0)),))
    well = Well("A", notes=(said,), settings={"pay": {"why": (said, 1), "limit": np.nan}})
    project = Project((well.with_result(Result(said, well.id, (Note(said), *tables))),))
    save_project(project, path := tmp_path / "a.frac")
    again = load_project(path).wells[0]
    cells = again.results[0].outputs[1].columns[0].values
    assert to_json(again.notes[0]) == to_json(again.settings["pay"]["why"][0]) == to_json(cells[0]) == to_json(said)
    assert not isinstance(cells[1], Message)
    assert whole(again) == digest(project.wells[0])


def test_the_stored_bytes_do_not_depend_on_the_language(tmp_path):
    program = """if True:
        import sys
        from fracstudio.formats.store import save_project
        from fracstudio.messages import tr
        from fracstudio.model.project import Project
        from fracstudio.model.results import Result
        from fracstudio.model.table import Column, Table
        from fracstudio.model.well import Well
        result = Result(tr("Pay"), "a", (Table((Column.titled(tr("Why"), [tr("Too thin")]),)),))
        save_project(Project((Well("A", id="a", notes=(tr("Sorted"),), results=(result,)),)), sys.argv[1])
    """
    for language in ("en", "pseudo"):
        environment = os.environ | {"FRACSTUDIO_LANGUAGE": language}
        subprocess.run([sys.executable, "-c", program, tmp_path / language], env=environment, check=True)
    assert (tmp_path / "en").read_bytes() == (tmp_path / "pseudo").read_bytes()


def test_every_record_of_the_model_has_a_stored_name():
    def below(kind):
        return {each for sub in kind.__subclasses__() for each in (sub, *below(sub))}

    ours = {kind for kind in below(Record) if kind.__module__.startswith("fracstudio.")}
    never_stored = {"Choices", "Subject"}
    assert {kind.__name__ for kind in ours - set(stored_types.stored_types().values())} == never_stored


@dataclass(frozen=True, eq=False)
class Shot(Record):
    depth: np.ndarray
    gun: str = ""


def test_a_new_kind_is_stored_once_it_has_a_handler(tmp_path, monkeypatch):
    project = Project((Well("A", extras=(Shot(np.arange(3.0), "HSD"),)),))
    with pytest.raises(TypeError, match="Shot"):
        save_project(project, tmp_path / "a.frac")
    monkeypatch.setattr(registry, "HANDLERS", [*registry.HANDLERS, type("ShotHandler", (), {"record": Shot})()])
    save_project(project, tmp_path / "a.frac")
    assert digest(load_project(tmp_path / "a.frac")) == digest(project)


@pytest.mark.parametrize(
    "wrong", [{"name": None}, {"answers": ("Shale",)}, {"curves": (Curve("GR", np.zeros(3), depth=np.zeros(2)),)}]
)
def test_what_could_not_be_read_again_is_never_written(demo, saved, wrong):
    with pytest.raises((TypeError, ValueError)):
        save_project(Project((replace(Well("A"), **wrong),)), saved)
    assert digest(load_project(saved)) == digest(demo)


def test_a_later_format_is_one_more_migration(tmp_path, monkeypatch):
    save_project(Project((Well("a"),)), path := tmp_path / "a.frac")
    monkeypatch.setattr(database, "FORMAT_VERSION", 3)
    monkeypatch.setitem(
        decoding.MIGRATIONS, 2, lambda node: node | {"name": node["name"] + "!"} if node["$"] == "Well" else node
    )
    edit(path, lambda project: replace(project, zoning="tops"))
    assert sql(path, "SELECT version FROM manifest") == [(3,)]
    (earlier,) = loading.earlier_versions(path)
    assert [load_project(path, earlier=state).wells[0].name for state in (None, earlier.state)] == ["a!", "a!"]


def test_a_newer_project_is_refused_and_left_alone(saved):
    sql(saved, f"UPDATE manifest SET version = {database.FORMAT_VERSION + 1}")
    before = saved.read_bytes()
    with pytest.raises(InputError, match="newer FracStudio"):
        load_project(saved)
    assert saved.read_bytes() == before
