import json
from dataclasses import dataclass
from typing import Literal

import pytest

from fracstudio import InputError
from fracstudio.analyses.registry import analyses
from fracstudio.analyses.settings import Settings, setting


@dataclass(frozen=True, kw_only=True)
class Zone(Settings):
    m: float = setting(2.0, "m", "Cementation.", low=1)


@dataclass(frozen=True, kw_only=True)
class Example(Settings):
    radius: float | None = setting(None, "Radius", "How far.", low=0)
    kind: Literal["a", "b"] = setting("a", "Kind", "Which.")
    zones: tuple[Zone, ...] = setting((), "Zones", "By zone.", hidden=True)


RADIUS = Example.specs()[0]


def test_settings_survive_json():
    settings = Example(radius=3, kind="b", zones=(Zone(m=1.8),))
    assert Example().with_values(json.loads(json.dumps(settings.to_values()))) == settings


@pytest.mark.parametrize(("typed", "value"), [(" 2.5", 2.5), ("2,5", 2.5), ("0,125", 0.125), ("1e3", 1000), ("", None)])
def test_numbers_are_read_as_people_type_them(typed, value):
    assert RADIUS.parse(typed) == value


@pytest.mark.parametrize(
    ("typed", "cause"), [("1,500", "1500 or 1.500"), ("-1", "at least 0"), ("nan", "a number"), ("x", "a number")]
)
def test_a_doubtful_or_wrong_number_is_refused_with_its_cause(typed, cause):
    with pytest.raises(InputError, match=f"Radius.*{cause}"):
        RADIUS.parse(typed)


@pytest.mark.parametrize("key", analyses())
def test_every_setting_is_explained(key):
    assert all(spec.label and spec.help.endswith(".") for spec in analyses()[key].settings_type.specs())
