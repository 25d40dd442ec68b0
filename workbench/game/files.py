"""Finding and reading the maps of a game. What has not changed on disk is not read again."""

import glob
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.core import DocumentError, Progress, Text, limits
from workbench.core.derived import derived
from workbench.core.errors import naming
from workbench.core.progress import report
from workbench.grid.cells import Rect
from workbench.io import links
from workbench.io.files import FileStamp, stamp_of
from workbench.io.images import image_size
from workbench.io.jsontext import parse_json
from workbench.io.maps.ldtk.reader import KnownLevels, read_project
from workbench.io.maps.tiled.elements import link_in
from workbench.io.maps.tiled.nodes import Node, number_in
from workbench.io.maps.tiled.pieces import MapPiece, pieces_of
from workbench.io.maps.tiled.project import projects_above
from workbench.io.maps.tiled.reader import NotAMapError, SharedFiles, read_map
from workbench.io.maps.tiled.records import GID_BITS, ImageLayer, TiledMap, TiledTileset

WORLD, LDTK = ".world", ".ldtk"
_PROJECT = ".tiled-project"
_NO_MAPS = (WORLD, ".tsx", ".tsj", ".tx", ".tj", ".png", ".toml", _PROJECT)
_BLANK = TiledMap((1, 1), (16, 16), (), ())


@dataclass(frozen=True, eq=False)
class GameMap:
    name: str
    file: str
    tiled: TiledMap
    warnings: tuple[Text, ...] = ()
    error: DocumentError | None = None
    """Why it could not be read. It is then blank."""
    iid: str = ""
    """The `iid` of its level, in LDtk."""

    @property
    @derived
    def pieces(self) -> tuple[MapPiece, ...]:
        return pieces_of(self.tiled, Path(self.file).parent)

    @property
    @derived
    def tiles_used(self) -> list[tuple[TiledTileset | None, NDArray[np.int64]]]:
        """The numbers of the tiles that it uses of each tileset, or of none."""
        tiled = self.tiled
        objects = [each.gid for layer in tiled.object_layers for each in layer.objects]
        layers = (layer.gids[layer.gids != 0] for layer in tiled.tile_layers)
        gids = np.unique(np.concatenate([np.array([0, *objects]), *layers]) & GID_BITS)[1:]
        firsts = [each.first_gid for each in tiled.tilesets]
        parts = np.split(gids, np.searchsorted(gids, firsts))
        owners = zip((None, *tiled.tilesets), (0, *firsts), parts, strict=True)
        return [(tileset, own - first) for tileset, first, own in owners if own.size]

    @property
    @derived
    def pictures(self) -> tuple[str, ...]:
        """The files of the pictures that it shows."""
        images = [each.image for each in self.tiled.flat_layers if isinstance(each, ImageLayer)]
        for tileset, numbers in self.tiles_used:
            if tileset and tileset.sheet:
                images.append(tileset.sheet)
            elif tileset:
                images += (tileset.tiles[n].image for n in numbers.tolist() if n in tileset.tiles)
        return tuple(dict.fromkeys(image.path for image in images if image and image.path))


class Placement(NamedTuple):
    """Where a world puts a map, in pixels. Only maps of one plane can touch."""

    plane: tuple[str, int]
    box: Rect


@dataclass(frozen=True, eq=False)
class Atlas:
    """The maps that worlds place, by name. It is kept while none moves, with what it derives."""

    placed: Mapping[str, Placement] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class GameFiles:
    source: tuple[str, str] = ("", "")
    """The fixed folder, and the pattern below it."""
    maps: tuple[GameMap, ...] = ()
    atlas: Atlas = Atlas()
    sizes: Mapping[str, tuple[int, int] | DocumentError] = field(default_factory=dict)
    """The size of each picture, or why it has none."""
    stamps: Mapping[str, FileStamp | None] = field(default_factory=dict)
    """All the files that were read, each as it was then."""
    shared: SharedFiles = field(default_factory=SharedFiles)
    levels_read: KnownLevels = field(default_factory=dict)
    damaged: tuple[DocumentError, ...] = ()
    """Why each of the worlds that lie among the maps could not be read."""

    @property
    def placed(self) -> Mapping[str, Placement]:
        return self.atlas.placed


def split_pattern(pattern: str) -> tuple[str, str]:
    """Split a glob into its fixed folder and the rest.

    >>> split_pattern("data/maps/**/*.tmx"), split_pattern("all.world")
    (('data/maps', '**/*.tmx'), ('.', 'all.world'))
    """
    fixed = re.split(r"[*?[]", pattern)[0]
    folder = fixed[: fixed.rfind("/") + 1]
    return folder[:-1] or folder or ".", pattern[len(folder) :]


def read_files(folder: str, pattern: str, earlier: GameFiles) -> GameFiles:
    """Read the maps that a pattern names. If nothing has changed, `earlier` itself comes back."""
    earlier = earlier if earlier.source == (folder, pattern) else GameFiles()
    found = _matching(folder, pattern)
    is_listed = pattern.lower().endswith((WORLD, LDTK))
    if not is_listed:
        folders = {folder, *map(os.path.dirname, found)}
        found = [each for each in found if not each.lower().endswith(_NO_MAPS)]
        found += (each for own in sorted(folders) for each in _matching(own, f"*{WORLD}"))
    projects = map(Path.as_posix, projects_above(*earlier.shared.projects))
    stamps = {file: stamp_of(file) for file in (*earlier.stamps, *found, *projects)}
    changed = {file for file, stamp in stamps.items() if earlier.stamps.get(file, 0) != stamp}
    if not changed and earlier.maps:
        return earlier
    reader = _FileReader(earlier, stamps, changed)
    if pattern.lower().endswith(LDTK):
        maps = [each for file in found for each in reader.levels(file)]
    else:
        spots = reader.worlds([each for each in found if each.lower().endswith(WORLD)], is_listed)
        files = list(spots) if is_listed else [e for e in found if not e.lower().endswith(WORLD)]
        shared = os.path.commonprefix(files)  # noqa: RUF071
        base = shared.rpartition("/")[0] if is_listed else folder
        maps = reader.maps(files, base, spots)
    sizes = {path: reader.size_of(path) for path in {p: 0 for m in maps for p in m.pictures}}
    atlas = earlier.atlas if earlier.placed == reader.placed else Atlas(reader.placed)
    return GameFiles(
        (folder, pattern),
        tuple(maps),
        atlas,
        sizes,
        stamps,
        reader.shared,
        reader.levels_read,
        tuple(reader.damaged),
    )


def _matching(folder: str, pattern: str) -> list[str]:
    if not (links.is_followed(folder) and links.is_followed(pattern)):
        return []
    # Unlike Path.glob, it leaves out hidden files, such as an editor's own.
    found = glob.iglob(pattern, root_dir=folder, recursive=True)  # noqa: PTH207
    names = list(islice(found, limits.GAME_MAPS + 1))
    limits.require_within(len(names), limits.GAME_MAPS, Text("the number of maps"))
    return sorted(f"{folder.rstrip('/')}/{name.replace(os.sep, '/')}" for name in names)


def _unused(name: str, taken: set[str]) -> str:
    """Return the name, with a number after it if it is taken."""
    free, number = name, 1
    while free in taken:
        number += 1
        free = f"{name} {number}"
    return free


class _WorldSpot(NamedTuple):
    world: str
    x: int
    y: int


class _FileReader:
    def __init__(self, earlier: GameFiles, stamps: dict[str, FileStamp | None], changed: set[str]):
        self._earlier, self._stamps, self._changed = earlier, stamps, changed
        self._known = {each.file: each for each in earlier.maps}
        tilesets = {own.path for each in earlier.maps for own in each.tiled.tilesets}
        is_project_changed = any(file.endswith(_PROJECT) for file in changed)
        if is_project_changed or not changed.isdisjoint((*tilesets, *earlier.shared.templates)):
            self._known = {}
        self.shared = earlier.shared if self._known else SharedFiles()
        self.levels_read = dict(earlier.levels_read)
        self.damaged: list[DocumentError] = []
        self._names = set[str]()
        self.placed: dict[str, Placement] = {}

    def _note(self, files: Iterable[str]) -> None:
        for file in files:
            if file not in self._stamps and links.is_followed(file):
                self._stamps[file] = stamp_of(file)

    def maps(self, files: list[str], base: str, spots: Mapping[str, _WorldSpot]) -> list[GameMap]:
        maps, cells, names = [], 0, set[str]()
        for index, file in enumerate(files):
            report(index / len(files))
            name = os.path.splitext(relative := file[len(base) :].lstrip("/"))[0]  # noqa: PTH122
            if name in names:  # Another map differs only in its extension.
                name = relative
            name = _unused(name, names)
            each = self._known.get(file)
            if each is None or each.name != name or file in self._changed or each.warnings:
                if (each := self._map(name, file)) is None:
                    continue
                cells += sum(layer.gids.size for layer in each.tiled.tile_layers)
                what = Text("the number of cells in all layers")
                limits.require_within(cells, limits.GAME_CELLS, what)
            maps.append(each)
            names.add(name)
            if (spot := spots.get(file)) and not each.error:
                (x, y, w, h), (across, down) = each.tiled.bounds, each.tiled.tile_size
                box = Rect(spot.x + x * across, spot.y + y * down, w * across, h * down)
                self.placed[name] = Placement((spot.world, 0), box)
        self._note(self.shared.templates)
        self._note(map(Path.as_posix, projects_above(*self.shared.projects)))
        return maps

    def _map(self, name: str, file: str) -> GameMap | None:
        self._note([file])
        warnings: list[Text] = []
        try:
            tiled = read_map(links.read_linked(file), Path(file).parent, warnings, self.shared)
            cells = tiled.bounds.w * tiled.bounds.h
            limits.require_within(cells, limits.GAME_MAP_CELLS, Text("the number of cells"))
        except DocumentError as error:
            is_other = isinstance(error, NotAMapError) and not file.endswith((".tmx", ".tmj"))
            return (
                None if is_other or Path(file).is_dir() else GameMap(name, file, _BLANK, (), error)
            )
        self._note(each.path for each in tiled.tilesets)
        return GameMap(name, file, tiled, tuple(warnings))

    def levels(self, file: str) -> Iterator[GameMap]:
        data = links.read_linked(file)
        with naming(Path(file)):
            project = read_project(data, Path(file).parent, _Reporting(), [], self.levels_read)
        known = {(each.tiled, each.name): each for each in self._earlier.maps}
        for level in project.levels:
            self._note([level.file])
            # Two worlds of a project may each have a level of one name.
            self._names.add(name := _unused(level.name, self._names))
            if level.origin and level.box:
                self.placed[name] = Placement((file, level.origin[2]), level.box)
            new = GameMap(name, level.file or file, level.map, iid=level.iid)
            yield known.get((level.map, name), new)

    def worlds(self, files: list[str], are_needed: bool) -> dict[str, _WorldSpot]:
        """Return the maps that worlds list. One that only lies among the maps may be damaged."""
        spots: dict[str, _WorldSpot] = {}
        for file in files:
            try:
                with naming(Path(file)):
                    spots = dict(_spots_in(file)) | spots
            except DocumentError as error:
                if are_needed:
                    raise
                self.damaged.append(error)
        self._note(map(os.path.dirname, files))  # A world's patterns may match a new file.
        limits.require_within(len(spots), limits.GAME_MAPS, Text("the number of maps"))
        return spots

    def size_of(self, picture: str) -> tuple[int, int] | DocumentError:
        if picture in self._earlier.sizes and picture not in self._changed:
            return self._earlier.sizes[picture]
        self._note([picture])
        try:
            return image_size(links.read_linked(picture))
        except DocumentError as error:
            return error


class _Reporting(Progress):
    """Passes a reader's progress on to whoever hears `report`."""

    def report(self, fraction: float | None = None) -> None:
        report(fraction or 0)


_link_in = lru_cache(limits.GAME_MAPS)(link_in)
"""A world is read again whenever one of its maps is saved."""


def _spots_in(file: str) -> Iterator[tuple[str, _WorldSpot]]:
    world, folder = Node(parse_json(links.read_linked(file))), Path(file).parent
    if "maps" not in world and "patterns" not in world:
        raise DocumentError(Text("this is not a world of Tiled"))
    for each in world.children("maps"):
        if link := _link_in(each.text("fileName"), folder):
            yield link, _WorldSpot(file, each.integer("x"), each.integer("y"))
    for each in world.children("patterns"):
        try:
            expression = re.compile(each.text("regexp"))
        except re.error as error:
            raise DocumentError(Text("a pattern is not valid ({why})", why=error.msg)) from error
        for link in _matching(folder.as_posix(), "*") if expression.groups == 2 else ():
            if found := expression.search(link.rpartition("/")[2]):
                x, y = (
                    int(number_in(number)) * each.integer(f"multiplier{axis}", 1)
                    + each.integer(f"offset{axis}")
                    for number, axis in zip(found.groups(), "XY", strict=True)
                )
                yield link, _WorldSpot(file, x, y)
