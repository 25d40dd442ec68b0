"""Linked pictures whose files were renamed or moved: reporting them, and finding them again."""

import os
from collections.abc import Collection, Iterator
from contextlib import suppress
from difflib import get_close_matches
from functools import partial
from itertools import islice
from pathlib import Path

from workbench.core import Fix, Kind, Problem, Text
from workbench.core.kind import State
from workbench.core.model.sheets import Art
from workbench.io.files import exists
from workbench.io.links import is_followed

MISSING_PICTURE = "missing-picture"
_MOST_SOUGHT, _MOST_ENTRIES = 20, 2000
"""The limits of the search for pictures. They are low, since checks run after each edit."""


def linked_pictures(art: Art) -> list[str]:
    """The links of the sheets, each once."""
    return list(dict.fromkeys(sheet.path for sheet in art if is_followed(sheet.path)))


def is_missing(link: str) -> bool:
    return not exists(Path(link))


def picture_problems(kind: Kind[State], state: State) -> list[Problem]:
    """A problem for each linked picture that is not there, with a fix if a likely file is near."""
    links, problems = linked_pictures(kind.art(state)), list[Problem]()
    for link in filter(is_missing, links):
        text, fix = Text("The picture {path} is missing", path=link), None
        if len(problems) < _MOST_SOUGHT and (found := _likely_file(Path(link), links)):
            name = Path(os.path.relpath(found, Path(link).parent)).as_posix()
            label = Text("Use {name}", name=name)
            fix = Fix(label, partial(with_picture_moved, kind, old=link, new=found))
        problems.append(Problem(MISSING_PICTURE, text, fix=fix))
    return problems


def with_picture_moved(kind: Kind[State], state: State, old: str, new: Path) -> State:
    """Have all that links to the picture `old` link to the file `new`."""
    moved = new.absolute().as_posix()
    return kind.opened(kind.relink(state, lambda link: moved if link == old else link))


def _likely_file(lost: Path, taken: Collection[str]) -> Path | None:
    """The same name in a folder near by, or else an unused picture in the same folder.

    Of those it is the one with a similar name, or else the last to be touched, as renaming does.
    """
    home = next((each for each in lost.parents if exists(each)), lost.parent)
    near = (home, home.parent, *_entries(home))
    if moved := next((at / lost.name for at in near if exists(at / lost.name)), None):
        return moved
    unused = [
        each
        for each in _entries(lost.parent)
        if each.suffix.lower() == lost.suffix.lower() and each.as_posix() not in taken
    ]
    with suppress(OSError):
        similar = get_close_matches(lost.stem, [each.stem for each in unused], 1)
        likely = (each for each in unused if each.stem in similar or not similar)
        return max(likely, key=lambda each: each.stat().st_ctime_ns, default=None)
    return None


def _entries(folder: Path) -> Iterator[Path]:
    with suppress(OSError):
        yield from sorted(islice(folder.iterdir(), _MOST_ENTRIES))
