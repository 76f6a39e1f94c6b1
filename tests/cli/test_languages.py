"""The language changes what the commands say, all of it, and nothing that they write."""

import os
import re
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import fields, is_dataclass

import numpy as np
import pytest

import fracstudio as fs
from fracstudio.analyses.mending.recipe import STEPS
from fracstudio.cli.main import commands
from fracstudio.formats.options import ROLES
from fracstudio.messages import Message
from fracstudio.report.options import SECTIONS

LINES = [
    "demo",
    "petrophysics {in}/SYN-1.las {in}/SYN-2.las {in}/core.csv {in}/layers.csv -o out/petrophysics",
    "lithology {in}/SYN-1.las --answers-from LITHO --budget 12 -o out/lithology",
    "aperture {in}/SYN-1.las --samples {in}/core.csv --target APERTURE -o out/aperture",
    "pay {in}/layers.csv --label FLUID --apply {in}/SYN-4.las --save-model out/pay.fracmodel -o out/pay",
    "planes {in}/events.csv --no-refine -o out/planes",
    "convert {in}/SYN-1.las out/logs.csv",
    "batch {in} --model out/pay.fracmodel --jobs 1 -o out/batch",
    "batch {in} --model out/pay.fracmodel --jobs 1 -o out/batch",
    "report out/batch/SYN-4/project.frac -o out/report.pdf",
]
HELP = ["--help", *(f"{name} --help" for name in commands())]
SCRIPT = """
import sys
from fracstudio.__main__ import main

for line in sys.argv[1:]:
    sys.argv[1:] = line.split()
    try:
        assert main() == 0, line
    except SystemExit as exit:
        assert exit.code == 0, line
"""
PSEUDO_LETTER = re.compile("[ƀðƒĝĥĵķĺɱþɋŕţṽŵẋ]")


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """By language: the folder in which the commands ran with no display, their help, and what they said."""
    lines = [line.replace("{in}", "fracstudio-demo/inputs") for line in LINES]
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    environment |= {"FRACSTUDIO_HOME": str(tmp_path_factory.mktemp("home")), "COLUMNS": "1000", "PYTHONUTF8": "1"}
    started = {}
    for language in ("en", "pseudo"):
        folder, output = tmp_path_factory.mktemp(language), {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        command, env = [sys.executable, "-c", SCRIPT, *lines, *HELP], environment | {"FRACSTUDIO_LANGUAGE": language}
        started[language] = folder, subprocess.Popen(command, cwd=folder, env=env, encoding="utf-8", **output)
    done = {language: (folder, *process.communicate()) for language, (folder, process) in started.items()}
    for language, (_, process) in started.items():
        assert process.returncode == 0, done[language][2]
    return done


def results(folder):
    """A project holds ids and times, and a report is in the user's language."""
    paths = (path for path in folder.rglob("*") if path.is_file() and not re.search(r"\.(frac|pdf)", path.name))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def texts(value):
    """Every text in a record, however deep."""
    if isinstance(value, str):
        yield value
    elif is_dataclass(value):
        for each in fields(value):
            yield from texts(getattr(value, each.name))
    elif isinstance(value, Mapping):
        yield from texts([*value, *value.values()])
    elif isinstance(value, tuple | list):
        for each in value:
            yield from texts(each)
    elif isinstance(value, np.ndarray) and value.dtype.kind in "OU":
        yield from texts(list(set(value.ravel().tolist())))


def english_words(text):
    """Mnemonics and units are no words, and neither are flags and the names of files."""
    words = (word for word in text.split() if not re.search(r"^--|[/\\_]|\.\w", word))
    return {word for word in re.findall(r"\w+", " ".join(words)) if re.fullmatch("[A-Za-z][a-z]{2,}", word)}


def test_with_no_display_the_demo_says_so_and_runs_all_four_analyses(runs):
    folder, _, said = runs["en"]
    folder = folder / "fracstudio-demo"
    assert "no display" in said
    assert str(folder) in said
    assert (folder / "report.pdf").read_bytes().startswith(b"%PDF")
    project = fs.load_project(folder / "Synthetic demo.frac")
    made = {result.analysis for subject in project.subjects for result in subject.results}
    assert made >= {"lithology", "aperture", "pay", "planes"}
    assert [len(catalog.planes) for catalog in project.catalogs] == [8, 2]


def test_the_files_are_the_same(runs):
    english, pseudo = results(runs["en"][0]), results(runs["pseudo"][0])
    assert {"out/batch/summary.csv", "out/pay/pay.csv", "fracstudio-demo/inputs/core.csv"} <= english.keys()
    assert english.keys() == pseudo.keys()
    assert [name for name in english if english[name] != pseudo[name]] == []


def test_a_project_holds_no_rendered_message(runs):
    found = [text for path in runs["pseudo"][0].rglob("[!.]*.frac*") for text in texts(fs.load_project(path))]
    assert sum(isinstance(text, Message) for text in found) > 100
    assert {text for text in found if PSEUDO_LETTER.search(text)} == set()


def test_all_help_is_translated(runs):
    shown = runs["pseudo"][1]
    usages = re.findall(r"^úšáĝé:.*?\n\n", shown, re.MULTILINE | re.DOTALL)
    assert len(usages) == len(HELP)
    typed = set(re.findall(r"\w+", " ".join(usages))) | set(ROLES) | set(SECTIONS) | {"deg"}
    typed |= {word for step in STEPS.values() for spec in step.specs() for word in (spec.name, *spec.name.split("_"))}
    assert english_words(shown) - typed == set()


def test_all_that_is_said_is_translated(runs):
    folder, _, said = runs["pseudo"]
    assert len(english_words(runs["en"][2])) > 50
    inputs = " ".join(path.read_text("utf-8") for path in (folder / "fracstudio-demo/inputs").glob("*.csv"))
    assert english_words(said) - english_words(inputs.replace(",", " ")) - {"events"} == set()
