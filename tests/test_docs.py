import doctest
import re
from importlib import import_module
from pathlib import Path

import pytest

from scripts.schemas import FORMATS, schema_files
from workbench.core import limits

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]
LIBRARY = ROOT / "docs" / "library.md"


def text_of(page):
    return page.read_text("utf-8")


def name_of(page):
    return page.relative_to(ROOT).as_posix()


@pytest.mark.parametrize("page", [page for page in PAGES if ">>>" in text_of(page)], ids=name_of)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = text_of(page).replace("```", "\n")
    examples = doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


def test_links_lead_somewhere():
    links = [(page, to) for page in PAGES for to in re.findall(r"\]\(([^)#:]+)[)#]", text_of(page))]
    assert len(links) > 20
    assert [(name_of(page), to) for page, to in links if not (page.parent / to).exists()] == []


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
