import doctest
import re
import shlex
import shutil
from importlib import import_module
from pathlib import Path

import pytest

from scripts.sample_cave import write_sample
from scripts.schemas import FORMATS, schema_files
from workbench.core import limits
from workbench_resources import resource

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]
LIBRARY = ROOT / "docs" / "library.md"
SHELL_BLOCK = re.compile(r"^```sh\n(workbench .*?)```\n(?:\n```\n(.*?)```)?", re.M | re.S)
"""Commands, and then what the last of them prints, if the page shows that."""


def text_of(page):
    return page.read_text("utf-8")


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def pages_with(text):
    pages = [page for page in PAGES if text in text_of(page)]
    return pytest.mark.parametrize("page", pages, ids=name_of)


@pytest.fixture(scope="module")
def readers_files(tmp_path_factory):
    """The files that the examples take their reader to have."""
    folder = tmp_path_factory.mktemp("reader")
    for seed in (1, 2):
        write_sample(folder, seed, width=32, height=24)
    shutil.copy(resource("examples", "first-shift.sok"), folder / "pack.sok")
    return folder


@pytest.fixture
def readers_folder(readers_files, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(readers_files, tmp_path / "reader"))


@pages_with("```sh\nworkbench ")
def test_the_shell_examples_run(page, readers_folder, cli):
    for commands, printed in SHELL_BLOCK.findall(text_of(page)):
        for command in commands.splitlines():
            program, *arguments = shlex.split(command)
            assert program == "workbench"
            status, out, err = cli(*arguments)
            finds_faults = arguments[0] == "check" and ": error: " in printed
            assert status == int(finds_faults), f"{command}\n{err}"
        if printed:
            assert out.replace("\\", "/") == printed


@pages_with(">>>")
def test_the_python_examples_run(page, readers_folder):
    source = text_of(page).replace("```", "\n")
    examples = doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


def anchors_of(page):
    """The names that GitHub gives to the page's headings."""
    headings = re.findall(r"^#+ (.*)", text_of(page), re.M)
    return [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


def leads_somewhere(page, link):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors_of(target))


def test_links_lead_somewhere():
    links = [(page, to) for page in PAGES for to in re.findall(r"\]\(([^):]+)\)", text_of(page))]
    assert len(links) > 20
    assert [(name_of(page), to) for page, to in links if not leads_somewhere(page, to)] == []


def test_the_schemas_are_current():
    for path, text in schema_files().items():
        assert text_of(path) == text, "run python -m scripts.schemas"


def test_every_version_of_every_format_has_a_sample_that_opens(cli):
    for name, own in FORMATS.items():
        for version in range(1, own.version + 1):
            assert cli("info", ROOT / "tests" / "samples" / f"{name}-v{version}.{name}")[0] == 0


def test_the_limits_are_listed():
    page = text_of(ROOT / "docs" / "formats.md")
    for name, value in vars(limits).items():
        if name.isupper():
            assert (f"{value >> 20} MiB" if name.endswith("BYTES") else f"{value:,}") in page, name


@pytest.mark.parametrize("package", ["dungeon", "game", "iso", "planet", "scene", "sokoban"])
def test_every_public_name_is_in_the_manual(package):
    pages = [LIBRARY, *ROOT.glob(f"docs/{package}*.md")]
    documented = set(re.findall(r"`(\w+)", "".join(map(text_of, pages))))
    assert set(getattr(import_module(f"workbench.{package}"), "__all__", ())) <= documented
