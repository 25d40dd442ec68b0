"""Paths of linked files: absolute in a state, and relative in a file.

So they still lead to the art after Save As to another folder, in every step of the history.
"""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from workbench.core import DocumentError, Text
from workbench.io.files import read_file

State = TypeVar("State")
_REFUSED = "\0"


def from_folder(link: str, folder: Path) -> str:
    """The link of a document in `folder`, as a state holds it.

    One to another machine is marked as not to be followed: merely looking at such a path makes
    Windows log on to that machine, and a document may come from anyone.
    """
    path = folder / link
    remote = link.replace("\\", "/").startswith("//")
    if remote and not (folder.drive and path.drive == folder.drive):
        return _REFUSED + link
    return Path(os.path.normpath(path)).as_posix()


def for_folder(link: str, folder: Path) -> str:
    """The link as a file in `folder` holds it. On another drive, it stays absolute."""
    if is_followed(link) and Path(link).anchor == folder.anchor:
        return Path(os.path.relpath(link, folder)).as_posix()
    return link.removeprefix(_REFUSED)


def seen_beside(file: Path) -> Callable[[str], str]:
    """The conversion that gives links as this file holds them."""
    return partial(for_folder, folder=file.absolute().parent)


def relink_source(state: State, convert: Callable[[str], str]) -> State:
    """Convert the path of the file that a state was imported from, if it was."""
    holder: Any = state
    link = getattr(state, "imported_from", "")
    return replace(holder, imported_from=convert(link)) if link else state


def is_followed(link: str) -> bool:
    return bool(link) and link.isprintable()


def read_linked(link: str) -> bytes:
    if not is_followed(link):
        cause = Text("this path is not valid, or leads to another computer")
        raise DocumentError(cause, path=Path(link.removeprefix(_REFUSED)))
    return read_file(Path(link))
