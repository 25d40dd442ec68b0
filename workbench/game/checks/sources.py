"""Files that are missing or damaged, and rules that pick nothing."""

import math
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from workbench.art.missing import MISSING_PICTURE
from workbench.core import DocumentError, Severity, Text, counted
from workbench.core.derived import derived
from workbench.game.files import GameMap
from workbench.game.findings import GameProblem, in_rules, on_map
from workbench.game.linking import BLOCKED, OUTSIDE, map_named, touching_maps
from workbench.game.model import Game
from workbench.game.survey import Cover
from workbench.game.walking import arrivals
from workbench.grid.cells import cells_of
from workbench.io import links
from workbench.io.maps.tiled.pieces import cells_covered
from workbench.io.maps.tiled.records import GID_BITS
from workbench.io.maps.tiled.selectors import KeyPath

_NO_MATCH = "rule-matches-nothing"
_Size = tuple[int, int] | None


def file_problems(game: Game) -> Iterator[GameProblem]:
    sizes = {path: size for path, size in game.files.sizes.items() if isinstance(size, tuple)}
    users: dict[str | Text, list[str]] = defaultdict(list)
    for each in game.files.maps:
        if each.error:
            yield _unreadable(each, each.error)
        lacking: list[str | Text] = [path for path in each.pictures if path not in sizes]
        for missing in [*lacking, *each.warnings]:
            users[missing].append(each.name)
        for name, cells in _missing_tiles(each, tuple(map(sizes.get, each.pictures))):
            text = counted(
                len(cells),
                "{count} cell shows a tile that {name} does not have",
                "{count} cells show tiles that {name} does not have",
                name=name or Text("any tileset"),
            )
            yield on_map(
                game, each.name, "missing-tile", text, Severity.WARNING, cells=cells, about=name
            )
    yield from map(_damaged_world, game.files.damaged)
    if game.files.sizes and not sizes:
        text = Text(
            "None of the game's pictures was found, such as {path}",
            path=_shown(game, next(iter(game.files.sizes))),
        )
        yield GameProblem(MISSING_PICTURE, text, Severity.NOTE)
    for missing, names in users.items():
        if isinstance(missing, Text):
            text = counted(
                len(names), "{what} (in {count} map)", "{what} (in {count} maps)", what=missing
            )
            about = str(missing).replace("\\", "/").rpartition("/")[2]
            yield on_map(game, names[0], "missing-file", text, Severity.WARNING, about=about)
        elif sizes and isinstance(why := game.files.sizes[missing], DocumentError):
            what = Text(
                "The picture {path} cannot be read: {why}",
                path=_shown(game, missing),
                why=why.cause,
            )
            text = counted(
                len(names), "{what} (in {count} map)", "{what} (in {count} maps)", what=what
            )
            yield on_map(game, names[0], MISSING_PICTURE, text, about=_shown(game, missing))


def _unreadable(game_map: GameMap, error: DocumentError) -> GameProblem:
    text = Text("This map cannot be read: {why}", why=DocumentError(error.cause, error.place).text)
    source = Path(game_map.file), error.line or 1
    return GameProblem("map-unreadable", text, map=game_map.name, find_source=lambda: source)


def _damaged_world(error: DocumentError) -> GameProblem:
    file = error.path or Path()
    text = DocumentError(error.cause, error.place, Path(file.name)).text
    source = file, error.line or 1
    return GameProblem(
        "missing-file", text, Severity.WARNING, about=file.name, find_source=lambda: source
    )


def _shown(game: Game, link: str) -> str:
    return links.for_folder(link, Path(game.file).parent if game.file else Path(game.folder))


@derived
def _missing_tiles(game_map: GameMap, sizes: tuple[_Size, ...]) -> list[tuple[str, Cover]]:
    """Find the cells whose tiles are past the end of their sheet, by the name of its tileset."""
    size_of, tiled, found = dict(zip(game_map.pictures, sizes, strict=True)), game_map.tiled, []
    for tileset, numbers in game_map.tiles_used:
        if tileset and tileset.sheet:
            # Without its picture, the size that an old file states cannot be trusted.
            size = size_of.get(tileset.sheet.path)
            numbers = numbers[numbers >= math.prod(tileset.grid(*size))] if size else numbers[:0]
        elif tileset:
            numbers = numbers[~np.isin(numbers, list(tileset.tiles)) & bool(tileset.tiles)]
        if numbers.size:
            gids = numbers + (tileset.first_gid if tileset else 0)
            cells = {
                (x, y): None
                for layer in tiled.tile_layers
                if layer.visible
                for x, y in (cells_of(np.isin(layer.gids & GID_BITS, gids)) + layer.origin).tolist()
            }
            objects = (p for p in game_map.pieces if getattr(p.source, "gid", 0) & GID_BITS in gids)
            cells |= {cell: None for each in objects for cell in cells_covered(tiled, each)[:1]}
            found += [(tileset.name if tileset else "", tuple(cells))] if cells else []
    return found


def rule_problems(game: Game) -> Iterator[GameProblem]:
    def problem(
        at: KeyPath, text: Text, code: str = _NO_MATCH, severity: Severity = Severity.WARNING
    ) -> GameProblem:
        return in_rules(game, at, code, text, severity, str(at[0]))

    rules, used = game.rules, set().union(*(each.used for each in game.surveys))
    for at, selector in rules.each_map.selectors.items():
        if selector not in used:
            yield problem(at, Text("this rule picks nothing in any map"))
    with_doors = {door.rule for each in game.surveys for door in each.doors}
    for index, link in enumerate(rules.each_map.links):
        if link.destination.refs and link.doors in used and index not in with_doors:
            yield problem(("link", index, "ref"), Text("no door has a reference in this field"))
    for index, rule in enumerate(rules.each_map.opens):
        if all(rule.map.match(name, {}) is None for name in game.floors):
            yield problem(("opens", index, "map"), Text("no map has this name"))
    for key, name in rules.alias.items():
        if map_named(game, key) is None and not (
            rules.external and rules.external.match(name, {}) is not None
        ):
            yield problem(("alias", key), Text("no map has this name"))
    if rules.edges and not any(touching_maps(game)):
        yield problem(("edges",), Text("no two maps touch in a world"))
    starts = [(("start",), rules.start)] if rules.start else []
    for at, to in (*starts, *((("entrance", k), to) for k, to in enumerate(rules.entrances))):
        found = arrivals(game, to)
        if not any(link.usable for link in found):
            faults = {
                BLOCKED: Text("this place is in a wall"),
                OUTSIDE: Text("this place is off the map"),
            }
            text = (
                faults.get(found[0].fault or "", Text("the map has no such place"))
                if found
                else Text("no map has this name")
            )
            yield problem(at, text, "start-missing", Severity.ERROR)
