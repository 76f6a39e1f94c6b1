"""The manual's examples run, and its links lead somewhere."""

import ast
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import fracstudio
from fracstudio import extend
from fracstudio.cli.main import commands
from fracstudio.demo.field import demo_field
from fracstudio.demo.files import write_tutorials

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def examples(page):
    return re.findall(r"^```(sh|python)\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def name(page):
    return page.relative_to(ROOT).as_posix()


@pytest.fixture(scope="module")
def tutorial_files(tmp_path_factory):
    write_tutorials(demo_field(), folder := tmp_path_factory.mktemp("tutorials"))
    return folder


def test_the_core_tutorials_files_make_one_well(tutorial_files):
    (well,) = fracstudio.import_files(tutorial_files / "core").wells
    assert [len(photographs.columns) for photographs in well.extras] == [36]
    assert well.intervals_of("lithology")
    assert fracstudio.run(fracstudio.Project((well,)), "fractures").wells[0].to_frame()["P10"].max() > 0


def test_every_command_and_public_name_is_listed():
    page = (ROOT / "docs" / "commands.md").read_text("utf-8")
    assert [name for name in commands() if not re.search(rf"`(fracstudio )?{name}\b", page)] == []
    assert [name for name in fracstudio.__all__ if f"`fs.{name}" not in page] == []


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=name)
def test_the_examples_run_on_the_demos_files(page, in_demo_files, request):
    folder = request.getfixturevalue("tutorial_files") if page.parent.name == "tutorials" else in_demo_files
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    python = "\n".join(code for language, code in examples(page) if language == "python")
    shell = "\n".join(code for language, code in examples(page) if language == "sh")
    for command in (["bash", "-ec", shell], [sys.executable, "-c", python]):
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        assert "Traceback" not in done.stderr


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_to_a_file_and_a_heading(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=name)
def test_the_manuals_python_uses_only_public_names(page):
    public = {"fracstudio": fracstudio.__all__, "fracstudio.extend": extend.__all__}
    # A new kind of data is part of the program itself, and so uses its private modules.
    code = "\n".join(code for language, code in examples(page) if language == "python" and "(Handler[" not in code)
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import):
            assert not any(each.name.startswith("fracstudio.") for each in node.names)
        if isinstance(node, ast.ImportFrom) and node.module.startswith("fracstudio"):
            assert {each.name for each in node.names} <= set(public.get(node.module, ()))
    assert set(re.findall(r"\bfs\.(\w+)", page.read_text("utf-8"))) <= set(fracstudio.__all__)
