"""The manual's pages, cut into sections that can be linked to and searched."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtGui import QTextBlock, QTextDocument

from workbench_resources import manual

_HEADING_WEIGHT = 20
_MOST_COUNTED = 8
"""A word counts this often at most, or the longest section would win every search."""


@dataclass(frozen=True)
class Section:
    page: Path
    page_title: str
    heading: str
    text: str


def anchor_of(heading: str) -> str:
    """What a link puts after `#` to reach a heading, as on GitHub.

    >>> anchor_of("The players' version")
    'the-players-version'
    """
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def pages() -> list[Path]:
    """Every page: the README, those that it lists under Manual, and then the rest."""
    readme = manual() / "README.md"
    listed = readme.read_text("utf-8").partition("## Manual")[2]
    linked = [manual() / name for name in re.findall(r"\]\(([^)#:]+\.md)", listed)]
    everything = [readme, *linked, *sorted(manual().glob("docs/**/*.md"))]
    return [page for page in dict.fromkeys(everything) if page.is_file()]


def blocks_of(document: QTextDocument) -> Iterator[QTextBlock]:
    block = document.begin()
    while block.isValid():
        yield block
        block = block.next()


def sections_of(page: Path) -> list[Section]:
    document = QTextDocument()
    document.setMarkdown(page.read_text("utf-8"))
    parts: list[tuple[str, list[str]]] = []
    for block in blocks_of(document):
        if block.blockFormat().headingLevel() or not parts:
            parts.append((block.text(), []))
        else:
            # Qt puts this character in the place of a picture.
            parts[-1][1].extend(block.text().replace("\ufffc", "").split())
    return [Section(page, parts[0][0], heading, " ".join(words)) for heading, words in parts]


def search(sections: Sequence[Section], words: Sequence[str]) -> list[Section]:
    """The sections that hold all the lower-case `words`, the likeliest first.

    Each must begin a word, or else "CI" would be found in "facing".
    """

    def count(term: str, text: str) -> int:
        return len(re.findall(rf"(?<![a-z]){re.escape(term)}", text))

    def holds_all(section: Section) -> bool:
        whole = f"{section.heading} {section.text}".lower()
        return all(count(word, whole) for word in words)

    def score(section: Section) -> int:
        heading, text = section.heading.lower(), section.text.lower()
        terms = [*words, " ".join(words)]
        in_heading = sum(_HEADING_WEIGHT for term in terms if count(term, heading))
        return in_heading + sum(min(count(term, text), _MOST_COUNTED) for term in terms)

    return sorted(filter(holds_all, sections), key=score, reverse=True)
