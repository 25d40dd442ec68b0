"""The files that a document links to or was imported from, which are never written."""

import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any

from workbench.core import DocumentError, Kind, Parameters, Text
from workbench.io import links, seals
from workbench.io.files import exists, read_file, same_file

MAP_SUFFIXES = (".tmx", ".tmj", ".ldtk")
_NAMING_SUFFIXES = (*MAP_SUFFIXES, ".json", ".tsx", ".tsj", ".tx", ".tj", ".ldtkl")
_PATH_FIELDS = ("source", "image", "template", "relPath", "externalRelPath", "bgRelPath")
_MOST_NAMED = 5
_LEGEND = "workbench"
_LINKED = Text("the document uses this file, so it is never replaced; choose another name")
_IMPORTED = Text("an export never overwrites its source; choose another name")


class ProtectedFileError(DocumentError):
    """A refusal to write a file. Only another name helps, so trying again is not offered."""


def require_unprotected(
    kind: Kind[Any],
    state: object,
    files: Collection[Path],
    source: Path | None = None,
    options: Parameters | None = None,
) -> None:
    """Refuse to write any of `files` that the document needs, or its own file `source`,
    or a file that an export's `options` name, such as a skin.

    A map that we exported may be exported again, even if the document has taken it back.
    """
    rewritten = [each for each in files if _is_our_map(each)]
    others = [each for each in files if each not in rewritten]
    origin, linked = _origin_of(state), _links_of(kind, state)
    _refuse(files, [source] if source else [], _IMPORTED)
    declared = options.declared() if options else {}
    chosen = (getattr(options, name) for name, each in declared.items() if each.file_suffixes)
    require_not_linked(files, chosen)
    _refuse(others, origin, _IMPORTED)
    _refuse(others, linked, _LINKED)
    # Such a map names the pictures that were written beside it, whose names begin with its own.
    prefixes = tuple(f"{each.name}." for each in rewritten)
    existing = [each for each in others if exists(each)]
    if existing := [each for each in existing if not each.name.startswith(prefixes)]:
        _refuse(existing, _with_named([*origin, *linked, *_map_files(kind, state)]), _LINKED)


def require_not_linked(files: Collection[Path], linked: Iterable[str]) -> None:
    """Refuse to write any of `files` that one of these links leads to."""
    _refuse(files, _paths(linked), _LINKED)


def free_name(kind: Kind[Any], state: object, wanted: Path, suffixes: Collection[str]) -> Path:
    """A name to suggest: `wanted`, unless with one of `suffixes` it is a protected file's."""
    roots = [*_origin_of(state), *_links_of(kind, state), *_map_files(kind, state)]
    beside = (each for each in _with_named(roots) if same_file(each.parent, wanted.parent))
    taken = {
        each.stem.casefold()
        for each in beside
        if each.suffix.lower() in suffixes and not _is_our_map(each)
    }
    while wanted.stem.casefold() in taken:
        wanted = wanted.with_stem(f"{wanted.stem}-export")
    return wanted


def outside_warnings(kind: Kind[Any], state: object, path: Path) -> tuple[Text, ...]:
    """A warning if the document at `path` links to files outside its folder.

    One that came from someone else could otherwise bring a private picture into an export unseen.
    """
    folder = os.path.realpath(path.parent)
    linked = dict.fromkeys(
        map(os.path.realpath, (*_links_of(kind, state), *_map_files(kind, state)))
    )
    outside = [
        links.for_folder(each, Path(folder))
        for each in linked
        if not Path(each).is_relative_to(folder)
    ]
    if not outside:
        return ()
    warning = Text(
        "This document uses files outside its folder, and its exports may show them: {paths}",
        paths=_by_folder(outside),
    )
    return (warning,)


def _by_folder(paths: Iterable[str]) -> str:
    """List files with each folder written once, as in `../art/ (a.png, b.png)`."""
    folders: dict[PurePosixPath, list[str]] = {}
    for path in map(PurePosixPath, paths):
        folders.setdefault(path.parent, []).append(path.name)
    parts = []
    for folder, names in folders.items():
        listed = ", ".join(names[:_MOST_NAMED]) + (", …" if names[_MOST_NAMED:] else "")
        parts.append(f"{folder}/ ({listed})" if names[1:] else str(folder / listed))
    return ", ".join(parts)


def _refuse(files: Collection[Path], protected: Iterable[Path], cause: Text) -> None:
    for each in protected:
        for file in files:
            if same_file(file, each):
                raise ProtectedFileError(cause, path=file)


def _origin_of(state: object) -> list[Path]:
    return _paths([getattr(state, "imported_from", "")])


def _links_of(kind: Kind[Any], state: object) -> list[Path]:
    found: list[str] = []

    def noted(link: str) -> str:
        found.append(link)
        return link

    kind.relink(state, noted)
    return _paths(found)


def _map_files(kind: Kind[Any], state: object) -> list[Path]:
    with suppress(DocumentError):  # A damaged copy of a map must not keep its document shut.
        return _paths(kind.map_files(state))
    return []


def _paths(found: Iterable[str]) -> list[Path]:
    return [Path(link) for link in dict.fromkeys(found) if links.is_followed(link)]


def _with_named(roots: Iterable[Path]) -> Iterator[Path]:
    """Yield these files, the tilesets, templates, levels and pictures they name, and so on."""
    waiting, seen = list(roots), set()
    while waiting:
        path = waiting.pop()
        if (real := os.path.realpath(path)) not in seen:
            seen.add(real)
            yield path
            names = (name.replace("\\", "/") for name in _names_in(_content_of(path)))
            waiting += _paths(links.from_folder(name, path.parent) for name in names)


def _names_in(content: Any) -> Iterator[str]:
    waiting = [content]
    while waiting:
        value = waiting.pop()
        if isinstance(value, dict):
            named = (value.get(field) for field in _PATH_FIELDS)
            yield from (name for name in named if name and isinstance(name, str))
            waiting += value.values()
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            waiting += value


def _is_our_map(path: Path) -> bool:
    """Whether this map has the legend of our exports. It may have been edited since."""
    if path.suffix.lower() not in MAP_SUFFIXES:
        return False
    with suppress(DocumentError):
        if seals.is_untouched(read_file(path)):  # Much quicker than reading the map.
            return True
    from workbench.io.maps.tiled.nodes import Node

    root = Node(_content_of(path))
    fields = (*root.children("properties"), *root.child("defs").children("levelFields"))
    return any(each.text("name", each.text("identifier")).lower() == _LEGEND for each in fields)


def _content_of(path: Path) -> dict[str, Any]:
    """What a file of Tiled or LDtk holds, whether or not we could open it as a map."""
    if path.suffix.lower() in _NAMING_SUFFIXES:
        # Imported late, so that the window's first paint does not wait for the XML parser.
        from workbench.io.maps.tiled.nodes import parse_node

        with suppress(DocumentError):
            return parse_node(read_file(path)).content
    return {}
