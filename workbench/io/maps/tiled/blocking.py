"""Which cells of an orthogonal map block the way. A map does not say, so it is chosen or guessed.

A choice is one or more terms, with commas between them. A term is a layer's name, `outside:LAYER`,
`shapes`, `property:NAME`, `class:NAME`, `objects:NAME`, `nothing`, or `rules:` and the selectors of
a game's rule file. `outside:` may stand before those too. `area:X Y W H` is a rectangle of cells.
With `except:` before it, a term opens its cells. With `levels:IID IID:` before all that, it holds
only on those levels of an LDtk project.
"""

import re
import tomllib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product

import numpy as np

from workbench.core import DocumentError, Text
from workbench.core.derived import derived
from workbench.grid.cells import Mask, Rect, cells_of, window
from workbench.io.maps.tiled.geometry import as_object, cells_under, collision_shapes
from workbench.io.maps.tiled.pictures import used_gids
from workbench.io.maps.tiled.pieces import pieces_of
from workbench.io.maps.tiled.records import (
    MapLayer,
    MapObject,
    ObjectLayer,
    PropertyValue,
    TiledMap,
    TileLayer,
)
from workbench.io.maps.tiled.selectors import Selector, mask_of, picks, read_selectors

NOTHING, SHAPES, EXCEPT, RULES = "nothing", "shapes", "except:", "rules:"
OUTSIDE, AREA, LEVELS = "outside:", "area:", "levels:"
_ON_LEVELS = re.compile(LEVELS + "([^:]*):(.*)", re.DOTALL)
_AREA = re.compile(AREA + " ".join(["(-?[0-9]{1,10})"] * 4))
MEANS_OPEN = re.compile("(is|can)?[ _]?(walk(able)?|passable)", re.IGNORECASE)
MOST_TERMS = 60
"""The most terms that are listed for the user."""
_SORTING = ("type", "kind")
"""Properties that say by their value what a tile is."""
_SOLID = re.compile(r"(is|has)?[ _]?(solid|collid(es?|able)|collision|block(s|ing))", re.IGNORECASE)
_SECRET = re.compile("(is)?[ _]?secret", re.IGNORECASE)
_OF_PLAY = re.compile(
    r"(?i:(player|hero|start|spawn|exit|goal)([ _]?(start|spawn|point))*)[ _\d]*"
    r"|(.*[ _]|.*[a-z](?=[A-Z]))?(?i:door|gate|key)[ _\d]*"
)
"""The names of what is no wall, even on a layer of walls."""
_FURTHEST_REACH = 64
"""How many cells a tile may reach from its own."""


@derived
def offered_terms(tiled: TiledMap) -> dict[str, Text]:
    """The terms that mean something on this map, each with its description."""
    return dict(_offered(tiled))


def terms_of(choice: str, maps: Sequence[TiledMap]) -> list[str]:
    """Split a choice at its commas, except where one is part of a name."""
    terms, pieces = [], choice.split(",", 4 * MOST_TERMS)
    while pieces:
        joined = (",".join(pieces[:count]) for count in range(len(pieces), 0, -1))
        term = next((each for each in joined if is_offered(maps, each)), pieces[0].strip())
        terms.append(term)
        del pieces[: term.count(",") + 1]
    return terms


def on_level(terms: Sequence[str], level: str) -> list[str]:
    """Keep the terms that hold on the level with this `iid`.

    >>> on_level(["Walls", "levels:a b:except:Gate", "levels:c:Water"], "b")
    ['Walls', 'except:Gate']
    """
    found = []
    for term in terms:
        if not (limited := _ON_LEVELS.fullmatch(term)):
            found.append(term)
        elif level in limited[1].split():
            found.append(limited[2])
    return found


def is_offered(maps: Sequence[TiledMap], term: str) -> bool:
    if limited := _ON_LEVELS.fullmatch(term):
        term = limited[2]
    term = term.removeprefix(EXCEPT)
    is_own = any(term in offered_terms(tiled) or layers_named(tiled, term) for tiled in maps)
    return is_own or bool(_AREA.fullmatch(term) or _selectors_in(term.removeprefix(OUTSIDE)))


def _selectors_in(term: str) -> tuple[Selector, ...]:
    if term.startswith(RULES):
        with suppress(ValueError, RecursionError):
            return read_selectors(tomllib.loads(f"all = {term.removeprefix(RULES)}")["all"], ())
    return ()


@derived
def _picked_by(tiled: TiledMap, term: str) -> tuple[Mask, set[int]]:
    """Return the cells that the selectors of a term pick, and the ids of their objects."""
    pieces = pieces_of(tiled)
    picked = [each for one in _selectors_in(term) for each in picks(one, tiled, pieces, {})]
    return mask_of(tiled, picked), {each.piece.id for each in picked}


def require_offered(maps: Sequence[TiledMap], choice: str) -> None:
    for term in terms_of(choice, maps):
        if not is_offered(maps, term):
            offered = dict.fromkeys(each for tiled in maps for each in offered_terms(tiled))
            cause = Text(
                "nothing called {name} can block the way; choose one of {choices}",
                name=repr(term),
                choices=", ".join(map(repr, list(offered)[:MOST_TERMS])),
            )
            raise DocumentError(cause)


def blocked_cells(tiled: TiledMap, terms: Sequence[str], parts: int = 1) -> Mask:
    """The cells of the map's `bounds` that any term blocks, each cut into `parts` by `parts`."""
    blocked = _covered(tiled, (), parts)
    for term in sorted(terms, key=lambda each: each.startswith(EXCEPT)):
        blocked[_blocked_by(tiled, term.removeprefix(EXCEPT), parts)] = not term.startswith(EXCEPT)
    return blocked


def is_wall(tiled: TiledMap, terms: Sequence[str], each: MapObject, layer: MapLayer) -> bool:
    """Whether the terms make this object part of the walls, so that it is nothing else."""
    if any(each.id in _picked_by(tiled, term)[1] for term in terms if term.startswith(RULES)):
        return True
    if f"objects:{label_of(tiled, each)}" in terms:
        return not _says_it_is_open(each)
    return any(layer in layers_named(tiled, term) for term in terms) and _may_block(tiled, each)


def _says_it_is_open(each: MapObject) -> bool:
    """Whether a property says that an object is not solid, or that a wall is a secret way."""
    is_a_wall = (each.type or each.name).lower() == "wall"
    if is_a_wall and any(_SECRET.fullmatch(k) and v is True for k, v in each.properties.items()):
        return True
    return any(
        (_SOLID.fullmatch(name) or MEANS_OPEN.fullmatch(name)) and not says_it_blocks(name, value)
        for name, value in each.properties.items()
    )


def _may_block(tiled: TiledMap, each: MapObject) -> bool:
    return not (_OF_PLAY.fullmatch(label_of(tiled, each)) or _says_it_is_open(each))


def label_of(tiled: TiledMap, each: MapObject) -> str:
    """What `objects:NAME` knows an object by: its class, or else its name."""
    return tiled.class_of(each) or each.name


@derived
def layers_named(tiled: TiledMap, name: str) -> list[MapLayer]:
    """The map's `flat_layers` that have this name, or are in a group that has."""
    return [layer for layer in tiled.flat_layers if name in (layer.name, *layer.groups)]


def _offered(tiled: TiledMap) -> Iterator[tuple[str, Text]]:
    named = [layer for layer in tiled.tile_layers if layer.name]
    for layer in named:
        yield layer.name, Text("The tiles of the layer {name}", name=layer.name)
    for group in tiled.object_layers:
        areas = [each for each in group.objects if each.width or each.points]
        if group.name and areas:
            yield group.name, Text("The objects of the layer {name}", name=group.name)
    for tile in map(tiled.tile_of, used_gids(tiled)):
        if tile.collision:
            yield SHAPES, Text("Tiles that have a collision shape")
        for name, value in tiled.properties_of(tile).items():
            if name.lower() in _SORTING and isinstance(value, str):
                pair = f"{name}={value}"
                yield f"property:{pair}", Text("Tiles by their property {name}", name=pair)
            yield f"property:{name}", Text("Tiles by their property {name}", name=name)
        if tile.type:
            yield f"class:{tile.type}", Text("Tiles of the class {name}", name=tile.type)
    yield NOTHING, Text("Nothing")
    for layer in named:
        yield f"outside:{layer.name}", Text("Where the layer {name} has no tile", name=layer.name)
    objects = (each for group in tiled.object_layers for each in group.objects)
    for name in dict.fromkeys(label_of(tiled, each) for each in objects if each.id):
        if name:
            yield f"objects:{name}", Text("The objects called {name}", name=name)


@derived
def _blocked_by(tiled: TiledMap, term: str, parts: int) -> Mask:
    sort, _, name = term.partition(":")
    if layers := layers_named(tiled, term):
        return _covered(tiled, _keeping(layers, lambda e: _may_block(tiled, e)), parts)
    if term.startswith(RULES):
        return _picked_by(tiled, term)[0].repeat(parts, axis=0).repeat(parts, axis=1)
    if term.startswith(OUTSIDE + RULES):
        return ~_blocked_by(tiled, name, parts)
    if area := _AREA.fullmatch(term):
        cells, box = _covered(tiled, (), 1), Rect(*map(int, area.groups()))
        cells[window(cells, box.moved(-tiled.bounds.x, -tiled.bounds.y))] = True
        return cells.repeat(parts, axis=0).repeat(parts, axis=1)
    if sort == "outside":
        return ~_covered(tiled, layers_named(tiled, name), parts)
    if sort == "objects":
        groups = _keeping(
            tiled.object_layers, lambda e: label_of(tiled, e) == name and not _says_it_is_open(e)
        )
        return _covered(tiled, groups, parts)

    def blocks(gid: int) -> bool:
        tile = tiled.tile_of(gid)
        if sort == "property":
            properties, (key, _, wanted) = tiled.properties_of(tile), name.partition("=")
            if wanted and name not in properties:
                return properties.get(key) == wanted
            value = properties.get(name)
            return value is not None and says_it_blocks(name, value)
        return tile.type == name if sort == "class" else term == SHAPES and bool(tile.collision)

    gids = set(filter(blocks, used_gids(tiled)))
    # A tile object that has a class or a name is a thing of the game, such as a door or a key.
    scenery = _keeping(tiled.object_layers, lambda e: e.gid in gids and not label_of(tiled, e))
    return _covered(tiled, [*tiled.tile_layers, *scenery], parts, gids)


def _keeping(layers: Sequence[MapLayer], is_kept: Callable[[MapObject], bool]) -> list[MapLayer]:
    return [
        replace(layer, objects=list(filter(is_kept, layer.objects)))
        if isinstance(layer, ObjectLayer)
        else layer
        for layer in layers
    ]


def says_it_blocks(name: str, value: PropertyValue) -> bool:
    """Whether a property blocks the way. In old maps an empty one often means yes."""
    is_true = str(value).lower() not in ("false", "0", "0.0", "no")
    return is_true != bool(MEANS_OPEN.fullmatch(name))


def _covered(
    tiled: TiledMap, layers: Sequence[MapLayer], parts: int, gids: set[int] | None = None
) -> Mask:
    """The cells that these layers take. With `gids`, only those tiles count."""
    bounds, cell = tiled.bounds, np.array(tiled.tile_size)
    covered = np.zeros((bounds.h * parts, bounds.w * parts), bool)
    for layer in layers:
        if isinstance(layer, TileLayer):
            by_step: dict[tuple[int, int], list[int]] = {}
            for gid in filter(None, np.unique(layer.gids).tolist()):
                for step in cells_of_tile(tiled, gid, parts) if gids is None or gid in gids else ():
                    by_step.setdefault(step, []).append(gid)
            left, top = np.round(layer.offset / cell).astype(int).tolist()
            for (dx, dy), taking in by_step.items():
                shown = layer.gids_in(bounds.moved(-left - dx // parts, -top - dy // parts))
                covered[dy % parts :: parts, dx % parts :: parts] |= np.isin(shown, taking)
        elif isinstance(layer, ObjectLayer):
            for each in layer.objects:
                for shape in collision_shapes(tiled, each) or [each]:
                    box, held = cells_under(tiled, shape, layer.offset, parts)
                    covered[box.slices] |= held
    return covered


@derived
def cells_of_tile(tiled: TiledMap, gid: int, parts: int) -> list[tuple[int, int]]:
    """The cells that a tile takes, or their parts, counted from its own.

    One that is larger than a cell takes those under its collision shapes, or else its picture.
    """
    whole, (width, height) = as_object(tiled, gid), tiled.tile_size
    fits = whole.width <= width and whole.height <= height
    if fits and not (parts > 1 and tiled.tile_of(gid).collision):
        return list(product(range(parts), range(parts)))
    around = TiledMap((2 * _FURTHEST_REACH,) * 2, tiled.tile_size, tiled.tilesets, ())
    middle, cells = (_FURTHEST_REACH * width, _FURTHEST_REACH * height), set()
    for shape in collision_shapes(tiled, whole) or [whole]:
        box, held = cells_under(around, shape, middle, parts)
        cells |= {(x, y) for x, y in (cells_of(held) + box[:2] - _FURTHEST_REACH * parts).tolist()}
    return sorted(cells)
