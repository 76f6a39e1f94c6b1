"""The catalogues are whole and sound. `python -m installer.translations` brings them up to date."""

import os
import plistlib
import re
import subprocess
import sys
from collections import Counter
from gettext import GNUTranslations
from io import BytesIO

import pytest

from fracstudio import languages, messages
from fracstudio.cli.parser import columns, wrapped
from fracstudio.languages import LANGUAGES, known_as, prefer_language
from fracstudio.messages import english, from_json, joined, listed, to_json, tr, trn
from fracstudio.model.lithology import rock_title
from installer.translations import CATALOGUES, compiled, forms, message_ids, read, untranslated

READ_BY_THE_PROGRAM = re.compile(r"\{[^{}]*\}|%(?:\(\w+\))?[sr]|--[a-z][a-z-]+|\*\.\w+|</?\w+>")
ACCELERATOR = re.compile(r"&(\w)")


@pytest.fixture(scope="module", params=CATALOGUES, ids=lambda path: path.parts[-3])
def catalogue(request):
    return request.param, read(request.param)


@pytest.fixture
def choosing(monkeypatch):
    """The language is chosen anew each time, on a Linux system that names none."""
    monkeypatch.setattr(messages, "language", languages.language.__wrapped__)
    monkeypatch.setattr(messages, "catalogue", messages.catalogue.__wrapped__)
    monkeypatch.setattr(sys, "platform", "linux")
    for name in ("FRACSTUDIO_LANGUAGE", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    return messages.language


def test_every_language_has_a_catalogue():
    assert {path.parts[-3] for path in CATALOGUES} == LANGUAGES.keys() - {"en"}


def test_every_message_is_translated_and_none_is_obsolete(catalogue):
    _, held = catalogue
    wanted, ids = set(message_ids()), {message.id for message in held if message.id}
    assert (wanted - ids, untranslated(held)) == (set(), [])
    assert (ids - wanted, dict(held.obsolete)) == (set(), {})


def test_a_translation_keeps_placeholders_flags_and_accelerators(catalogue):
    def marks(text):
        return set(READ_BY_THE_PROGRAM.findall(text)), Counter(ACCELERATOR.findall(text.upper()))

    pairs = ((forms(each.id)[-1], text) for each in catalogue[1] if each.id for text in forms(each.string))
    assert [(id, text) for id, text in pairs if text and marks(id) != marks(text)] == []


def test_the_compiled_catalogue_is_up_to_date(catalogue):
    path, held = catalogue

    def texts(data):
        return {id: text for id, text in GNUTranslations(BytesIO(data))._catalog.items() if id}

    assert texts(path.with_suffix(".mo").read_bytes()) == texts(compiled(held))


@pytest.mark.parametrize(
    ("tag", "name"),
    [
        *((tag, "zh_CN") for tag in ("zh", "zh_CN.UTF-8", "zh_SG", "zh-Hans-HK")),
        *((tag, "") for tag in ("zh_TW.UTF-8", "zh_HK", "zh-Hant", "de_DE", "C", "")),
        ("en-GB", "en"),
    ],
)
def test_a_tag_names_a_language(tag, name):
    assert known_as(tag) == name


def test_the_variable_comes_before_the_preference_and_that_before_the_system(choosing, monkeypatch):
    assert choosing() == "en"
    monkeypatch.setenv("LANG", "zh_CN.UTF-8")
    assert choosing() == "zh_CN"
    prefer_language("en")
    assert choosing() == "en"
    monkeypatch.setenv("FRACSTUDIO_LANGUAGE", "zh")
    assert choosing() == "zh_CN"


def test_the_first_known_language_of_macos_is_taken(choosing, monkeypatch, tmp_path):
    (folder := tmp_path / "Library/Preferences").mkdir(parents=True)
    (folder / ".GlobalPreferences.plist").write_bytes(plistlib.dumps({"AppleLanguages": ["ja", "zh-Hans-CN", "en"]}))
    monkeypatch.setattr(languages.Path, "home", lambda: tmp_path)
    monkeypatch.setattr(sys, "platform", "darwin")
    assert choosing() == "zh_CN"


def test_a_stored_message_is_shown_in_chinese_with_its_separators(choosing):
    wells = trn("{count:,} well", "{count:,} wells", 3)
    sentences = [tr("Left out {names}.", names=listed(["A, B", rock_title("Shale")])), tr("No plane."), wells]
    stored = to_json(joined(sentences))
    prefer_language("zh_CN")
    assert from_json(stored) == "已略过 A, B、泥岩。没有裂缝面。3 口井"
    assert english(from_json(stored)) == "Left out A, B, Shale. No plane. 3 wells"


def test_a_value_has_spaces_beside_it_only_where_it_is_not_chinese(choosing):
    prefer_language("zh_CN")
    assert tr("{input} of {well}", input=tr("Picks"), well="SYN-1") == "SYN-1 的拾取"
    assert tr("{input} of {well}", input="GR", well="太 平") == "太 平的 GR"


def test_chinese_is_wrapped_by_columns_and_no_line_starts_with_a_stop():
    assert wrapped("测井曲线，如 --smooth。裂缝开度", 8) == ["测井曲", "线，如", "--smooth。", "裂缝开度"]


@pytest.mark.parametrize("line", ["--help", "aperture --help", "planes"])
def test_the_commands_speak_chinese_within_the_terminal_and_without_qt(line):
    environment = os.environ | {"FRACSTUDIO_LANGUAGE": "zh_CN", "PYTHONUTF8": "1", "COLUMNS": "80"}
    command = [sys.executable, "-X", "importtime", "-m", "fracstudio", *line.split()]
    done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
    said = done.stdout + done.stderr
    assert "用法: fracstudio " in said
    assert not re.search("usage:|options:|error:|and exit|PySide6", said)
    prose = done.stdout.partition("\n\n")[2]
    assert [row for row in prose.splitlines() if len(row) < columns(row) > 80] == []
