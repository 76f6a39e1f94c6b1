"""A project saved in format version 2 must open whole in every later version.

`version_2.frac` holds synthetic data and is never made again. A field at its default is not written, so the defaults
are part of the format: `version_2_defaults.json` lists them as they were when the file was saved.
"""

import json
from dataclasses import MISSING, fields
from pathlib import Path

import numpy as np
import pytest

import fracstudio as fs
from fracstudio.formats.stored_types import check_whole, stored_types
from fracstudio.model.record import Record
from tests.formats.test_version_1 import everything_in, stale

PATH = Path(__file__).with_name("version_2.frac")
NEW_KINDS = "CorePhotos ImageLog Mechanisms MineralVolumes Picks Proposal Pumping Raster Stage ZoneScheme"
VALUES = 665_887
RESULTS = {
    "SYN-1": ["correlate", "petrophysics", "fractures", "lithology", "aperture", "pay"],
    "SYN-9": ["mend:GR", "formula:VSH", "correlate", "lithology", "aperture", "petrophysics", "pay"],
    "Synthetic frac job": ["planes", "stages", "sets"],
}


@pytest.fixture(scope="module")
def project():
    return fs.load_project(PATH)


def defaults():
    """By stored type, each field's plain default; None for a field that is always written or is made afresh."""

    def plain(default):
        return None if default is MISSING or isinstance(default, Record) else repr(default)

    return {name: {each.name: plain(each.default) for each in fields(kind)} for name, kind in stored_types().items()}


def test_it_opens_whole_with_no_result_out_of_date(project):
    check_whole(project)
    contents = list(everything_in(project))
    assert {type(each).__name__ for each in contents} >= set(NEW_KINDS.split())
    assert sum(each.size for each in contents if isinstance(each, np.ndarray)) == VALUES
    assert {subject.name: [result.key for result in subject.results] for subject in project.subjects} == RESULTS
    assert stale(project) == {}


def test_no_stored_field_has_gone_or_changed_its_default():
    now = defaults()
    for name, kept in json.loads(PATH.with_name("version_2_defaults.json").read_text("utf-8")).items():
        assert kept.items() <= now[name].items(), f"{name} has changed: add a migration, and test it here"
