"""Guesses about someone's map, from its names: what blocks the way, and how it is seen."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.core import Text
from workbench.grid.cells import Mask, Rect
from workbench.grid.flood import regions
from workbench.io.maps.tiled.blocking import (
    EXCEPT,
    MEANS_OPEN,
    MOST_TERMS,
    NOTHING,
    SHAPES,
    blocked_cells,
    cells_of_tile,
    label_of,
    offered_terms,
    says_it_blocks,
)
from workbench.io.maps.tiled.gids import MOST_CELLS
from workbench.io.maps.tiled.pictures import used_gids
from workbench.io.maps.tiled.records import (
    INT_GRID,
    PARTLY,
    GroupLayer,
    MapLayer,
    MapObject,
    ObjectLayer,
    TiledMap,
    TiledProperties,
    TileLayer,
)


def any_word(words: str) -> re.Pattern[str]:
    """A pattern that finds any of these words, or their plurals, in what `spaced` gives."""
    return re.compile(rf"\b(?:{'|'.join(words.split())})(?:e?s)?\b")


@lru_cache(maxsize=4096)
def spaced(name: str) -> str:
    """The words of a name, in lower case and with spaces between them.

    >>> spaced("LockedDoor"), spaced(" PLAYER_start2"), spaced("NPCSpawn")
    ('locked door', 'player start 2', 'npc spawn')
    """
    split = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", name)
    return " ".join(re.findall(r"[^\W\d_]+|\d+", split.lower()))


_COLLISION = any_word(
    r"coll?i[sd]\w* solid obstacle blocked blocking blocker impassable unwalkable no\swalk"
)
_WALL = any_word(r"wall block barrier boundar\w+")
_ROCK = any_word("stone rock dirt brick cliff")
_NOT_QUITE = any_word(
    r"enem\w+ npc monster mob camera bullet projectile light no(?!\swalk) non secret fake"
    r" false hidden break\w* destr\w+ push\w* mov\w+ top shadow deco\w* back\w* bg torch jump"
    r" spawn\w* behind"
)
"""Words that make a wall something else: `enemy_collision`, `Wall_shadows`."""
_HARMLESS = any_word(
    r"ground floor\w* back\w* bg base grass path road carpet shadow light\w* deco\w* detail"
    r" fore\w* fg above over\w* roof top fringe sky"
)
_OPEN = any_word(
    r"ladder floor path road grass carpet bridge stair door empty air walkable trap\w*"
)
_UNDERFOOT = (_OPEN, _HARMLESS)
_CROSSING = any_word(r"bridge door\w* gate stair\w* ladder")
_OBSTACLE = any_word("tree rock water lava fence furniture building house prop boulder crate")
_BODILESS = any_word(
    r"area zone region bound trigger camera spawn\w* marker point waypoint checkpoint path route"
    r" sound music text label message coin potion heart item pickup"
)
_FLOOR = any_word("floor ground walkable")
_SIDE_VIEW = any_word(r"\w*platform\w* climb\w* gravity jump\w* oneway parallax sky cloud slope")
_LADDER = any_word("ladder")
_FEWEST_STANDING = 5
_NEARLY_ALL = 0.9
_FEW = 0.25
_PARTS = 4
"""The parts into which a cell's side is cut for a closer look."""


class BlockingGuess(NamedTuple):
    terms: tuple[str, ...]
    in_doubt: tuple[str, ...] | None
    """The terms that may be wrong or missing. None where the guess is sure."""


def blocking_choices(maps: Sequence[TiledMap]) -> dict[str, Text]:
    """The choices to offer, with the guess first. One that may be in doubt is empty: a guess."""
    offered = {term: title for tiled in maps for term, title in offered_terms(tiled).items()}
    guess, in_doubt = guess_blocking(maps)
    title = offered[guess[0]] if len(guess) == 1 else Text("All of {names}", names=", ".join(guess))
    first = {} if in_doubt is None else {"": Text("Not sure. Perhaps: {what}", what=title)}
    has_objects = any(layer.objects for tiled in maps for layer in tiled.object_layers)
    if not first and (has_objects or any(second_thoughts(tiled, guess) for tiled in maps)):
        first = {"": Text("Probably: {what}", what=title)}
    return {**first, ",".join(guess): title, **dict(list(offered.items())[:MOST_TERMS])}


def guess_blocking(maps: Sequence[TiledMap]) -> BlockingGuess:
    """Guess what blocks the way on the maps of one file.

    What was made for collisions counts first, then what the tiles say of themselves, and then
    layers that are called walls. The guess is in doubt if something else would block more.
    """
    layers = [layer for tiled in maps for layer in tiled.tile_layers]
    made = _unique(term for tiled in maps for term in _collision_objects(tiled))
    if any(layer.type == INT_GRID for layer in layers):
        return _guess_values(maps, made)
    names = _unique(layer.name for layer in layers if layer.gids.any() and layer.name)
    made = _unique([*made, *(name for tiled in maps for name in _collision_layers(tiled.layers))])
    by_tiles = _unique(term for tiled in maps for term in _solid_tiles(tiled))
    walls = [name for name in names if _says(_WALL, name)]
    if made:
        if _only_add_to(maps, made, walls):
            made = [*walls, *made]
        return BlockingGuess(tuple(made), tuple(_adding(maps, made, by_tiles)) or None)
    if by_tiles:
        unsure = _adding(maps, by_tiles, walls)
        return BlockingGuess((*by_tiles, *unsure), tuple(unsure) or None)
    if walls:
        rivals = [name for name in names if not _HARMLESS.search(spaced(name))]
        overhanging = (name for name in walls if any(_overhangs(tiled, name) for tiled in maps))
        return BlockingGuess(tuple(walls), (*overhanging, *_adding(maps, walls, rivals)) or None)
    # Games mark with such a layer where one can walk, and also where one cannot.
    marking = tuple(name for name in names if MEANS_OPEN.fullmatch(name))
    terms = (name if _marks_the_rim(layers, name) else f"outside:{name}" for name in marking[:1])
    return BlockingGuess(tuple(terms) or (NOTHING,), marking)


def _only_add_to(maps: Sequence[TiledMap], made: list[str], walls: list[str]) -> bool:
    """Whether `made` is just some objects called walls, too few to stand for the wall layers."""
    if any(spaced(term) != "objects wall" for term in made):
        return False
    of_objects = sum(int(blocked_cells(tiled, made).sum()) for tiled in maps)
    return _FEW * sum(int(blocked_cells(tiled, walls).sum()) for tiled in maps) > of_objects


def _marks_the_rim(layers: Sequence[TileLayer], name: str) -> bool:
    """Whether a layer covers more of its maps' edges than of the whole, as walls do."""
    masks = [each.gids != 0 for each in layers if each.name == name and each.gids.size]
    rims = (np.concatenate([each[0], each[-1], each[:, 0], each[:, -1]]) for each in masks)
    return bool(sum(map(np.mean, rims)) > sum(map(np.mean, masks)))


def side_view_signs(tiled: TiledMap) -> list[str]:
    """The names in a map that suggest that it is seen from the side."""
    objects = [each for layer in tiled.object_layers for each in layer.objects]
    values = _unique(tiled.tile_of(gid).type for gid in used_gids(tiled))
    names = [layer.name for layer in tiled.flat_layers] + values + list(tiled.properties)
    tall = [tiled.class_of(each) for each in objects if each.height > 2 * tiled.tile_size[1]]
    names += _unique(tiled.class_of(each) for each in objects)
    ladders = (name for name in (*values, *tall) if _LADDER.search(spaced(name)))
    return _unique([*ladders, *(name for name in names if _SIDE_VIEW.search(spaced(name)))])


class Errands(NamedTuple):
    """Where on a map the player starts and has to get to, and the doors that lead through walls."""

    starts: Sequence[Rect]
    ends: Sequence[Rect]
    doors: Sequence[Rect]
    locks: Sequence[Rect] = ()
    """Those of the doors that need a key, or are passed only one way."""

    def outcome(self, blocked: Mask, parts: int = 1) -> set[frozenset[int]]:
        """Return the groups of starts, ends and locks that are joined without passing a lock.

        They decide where the player gets, whichever locks are open. Each place is its index among
        those three. Groups that no start leads to are left out, and a start in a wall is in none.
        """
        starts, ends, doors, locks = ([Rect(*(parts * n for n in r)) for r in e] for e in self)
        is_open, is_lock = ~blocked, np.zeros_like(blocked)
        for door in doors:
            is_open[door.slices] = True
        for lock in locks:
            is_lock[lock.slices] = True
        stretches, _ = regions(is_open)
        areas = regions(is_open & ~is_lock)[0] if locks else stretches
        # The cells of a lock are an area of their own, for whatever stands on them.
        areas = np.where(is_lock, -stretches, areas)
        bounds = Rect(0, 0, *areas.shape[::-1])

        def at(*rects: Rect, labels: NDArray[np.int32] = areas) -> set[int]:
            found = (labels[each.clipped(bounds).slices].ravel().tolist() for each in rects)
            return set[int]().union(*found) - {0}

        places = [*map(at, starts), *(at(end) or at(end.grown(parts)) for end in ends)]
        for x, y, w, h in locks:
            beside = at(Rect(x - 1, y, w + 2, h), Rect(x, y - 1, w, h + 2))
            places.append({area for area in beside if area > 0})
        entered = np.isin(stretches, list(at(*starts, labels=stretches)))
        groups: dict[int, set[int]] = {area: set() for area in np.unique(areas[entered]).tolist()}
        for index, own in enumerate(places):
            for area in own & groups.keys():
                groups[area].add(index)
        return {frozenset(e) for e in groups.values() if len(e) > 1 or e & {*range(len(starts))}}


def hangs_on_rounding(tiled: TiledMap, terms: Sequence[str], errands: Errands) -> bool:
    """Whether shapes that lie off the grid shut a start in, or a way off, only as whole cells."""
    if not errands.starts or tiled.bounds.w * tiled.bounds.h * _PARTS**2 > MOST_CELLS:
        return False
    whole = errands.outcome(blocked_cells(tiled, terms))
    if frozenset(range(len(errands.starts) + len(errands.ends) + len(errands.locks))) in whole:
        return False
    closely = errands.outcome(blocked_cells(tiled, terms, _PARTS), _PARTS)
    return any(not any(fine <= coarse for coarse in whole) for fine in closely)


def deciding_terms(tiled: TiledMap, guess: Sequence[str], errands: Errands) -> list[str]:
    """The terms that a guess leaves out, and that would change where the player gets.

    If none would alone, they may together.
    """
    others = second_thoughts(tiled, guess) if errands.starts and errands.ends else []
    if not others:
        return []
    as_guessed = errands.outcome(blocked_cells(tiled, guess))

    # What every start stands on is taken for ground, except a wall, an object or part of a cell.
    no_ground = {e.name for e in tiled.tile_layers if e.type == PARTLY or _says(_WALL, e.name)}
    no_ground.update(layer.name for layer in tiled.object_layers)
    no_ground.update(term for term in others if term.startswith("objects:"))

    def is_stood_on(term: str) -> bool:
        blocked = blocked_cells(tiled, [*guess, term])
        return term not in no_ground and all(blocked[each.slices].all() for each in errands.starts)

    def decide(*terms: str) -> bool:
        return errands.outcome(blocked_cells(tiled, [*guess, *terms])) != as_guessed

    others = [term for term in others if not is_stood_on(term)]
    if alone := list(filter(decide, others)):
        return alone
    opening = [term for term in others if term.startswith(EXCEPT)]
    blocking = [term for term in others if term not in opening]
    return next((terms for terms in (blocking, opening) if len(terms) > 1 and decide(*terms)), [])


def terms_in_the_way(
    tiled: TiledMap, guess: Sequence[str], errands: Errands, unknown: Iterable[str]
) -> list[str]:
    """The terms of `unknown` objects that would shut a way if they were solid, alone or together.

    An object that a start lies in is taken for an area.
    """
    blocked, found = blocked_cells(tiled, guess), []
    as_guessed = errands.outcome(blocked)
    for term in _unique(unknown) if as_guessed else ():
        noun = spaced(term).rstrip("0123456789 ").rpartition(" ")[2]
        if _BODILESS.match(noun) or term not in offered_terms(tiled):
            continue
        bodies, _ = regions(blocked_cells(tiled, [term]))
        areas = [int(label) for start in errands.starts for label in bodies[start.slices].flat]
        tried = blocked | ~np.isin(bodies, [0, *areas])
        if errands.outcome(tried) == as_guessed:
            blocked = tried
        else:
            found.append(term)
    return found


def stand_on_walls(rects: Sequence[Rect], blocked: Mask) -> bool:
    """Whether most of these things have a wall right below and none above, as under gravity."""
    rows = np.pad(blocked, ((1, 1), (0, 0)))
    standing = sum(
        rows[y + h + 1, x : x + w].any() > rows[y, x : x + w].any() for x, y, w, h in rects
    )
    return bool(standing >= max(_FEWEST_STANDING, 0.6 * len(rects)))


def says_collision(name: str) -> bool:
    """Whether a layer of this name was made for collisions, and not for players to see."""
    return bool(re.search("coll?i[sd]", name, re.IGNORECASE))


def _says(pattern: re.Pattern[str], name: str) -> bool:
    return bool(pattern.search(spaced(name))) and not _NOT_QUITE.search(spaced(name))


def _unique(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(names))


def _is_marked(properties: TiledProperties) -> bool:
    """Whether a layer or an object says that it blocks, as with `collides`."""
    return any(_says(_COLLISION, k) and says_it_blocks(k, v) for k, v in properties.items())


def _collision_layers(layers: Sequence[MapLayer]) -> Iterator[str]:
    for layer in layers:
        is_made = layer.name and (_says(_COLLISION, layer.name) or _is_marked(layer.properties))
        if isinstance(layer, GroupLayer):
            yield from [layer.name] if is_made else _collision_layers(layer.layers)
        elif is_made and isinstance(layer, TileLayer) and layer.gids.any():
            yield layer.name


def second_thoughts(tiled: TiledMap, guess: Sequence[str]) -> list[str]:
    """What may block as well as the guess, and what may lead across it, such as a bridge."""
    tiles = [layer.name for layer in tiled.tile_layers if layer.type != PARTLY]
    partly = [each.name for each in tiled.tile_layers if _may_block_in_part(each, guess)]
    found = [*partly, *(name for name in tiles if _says(_WALL, name))]
    for layer in tiled.object_layers:
        is_for_walls = _is_for_collisions(layer)
        for each in (e for e in layer.objects if e.id) if layer.name not in guess else ():
            has_shape = SHAPES in guess and each.gid and tiled.tile_of(each.gid).collision
            label = label_of(tiled, each)
            noun = spaced(label).rpartition(" ")[2]  # A `HouseKey` is a key.
            is_called_so = (_says(_WALL, label) and _WALL.match(noun)) or _OBSTACLE.match(noun)
            if is_for_walls or has_shape or is_called_so or _is_marked(each.properties):
                found.append(term_for(tiled, each, layer))
            elif not label and _OBSTACLE.search(spaced(layer.name)):
                found.append(layer.name)
    for grid in (each for each in tiled.tile_layers if each.type == INT_GRID):
        values = [tiled.tile_of(gid).type for gid in np.unique(grid.gids).tolist() if gid]
        if grid.name not in guess:  # An IntGrid is made for the game's rules, and not for show.
            unknown = (v for v in values if not any(w.search(spaced(v)) for w in _UNDERFOOT))
            found += (f"class:{value}" for value in unknown)
        # Where the floor is painted, an empty cell may be a void.
        if any(_FLOOR.fullmatch(spaced(value)) for value in values):
            found.append(f"outside:{grid.name}")
    found = [term for term in _unique(found) if term not in guess and term in offered_terms(tiled)]
    names = [*tiles, *(term for term in offered_terms(tiled) if term.startswith("class:"))]
    crossings = (name for name in _unique(names) if _CROSSING.search(spaced(name)))
    return [*found, *(EXCEPT + name for name in (*partly, *crossings))][:MOST_TERMS]


def term_for(tiled: TiledMap, each: MapObject, layer: MapLayer) -> str:
    """The term that makes an object block: its class or name, or else its layer."""
    return f"objects:{label}" if (label := label_of(tiled, each)) else layer.name


def _may_block_in_part(layer: TileLayer, guess: Sequence[str]) -> bool:
    if layer.type != PARTLY or layer.name in guess:
        return False
    value = str(layer.properties.get("value"))
    is_underfoot = any(words.search(spaced(value)) for words in _UNDERFOOT)
    return f"class:{value}" in guess or _says(_WALL, value) or not is_underfoot


def _collision_objects(tiled: TiledMap) -> Iterator[str]:
    """A layer of obstacles may hold the player too. Only its walls count then."""
    for layer in tiled.object_layers:
        labels = _unique(label_of(tiled, each) for each in layer.objects if each.id)
        walls = [name for name in labels if _says(_COLLISION, name) or spaced(name) == "wall"]
        if labels and _is_for_collisions(layer) and (not walls or set(labels) <= {*walls, ""}):
            if layer.name in offered_terms(tiled):
                yield layer.name
        else:
            yield from (f"objects:{name}" for name in walls)


def _is_for_collisions(layer: ObjectLayer) -> bool:
    is_named = _says(_COLLISION, layer.name) or spaced(layer.name) in ("wall", "walls")
    return is_named or _is_marked(layer.properties)


def _solid_tiles(tiled: TiledMap) -> Iterator[str]:
    for term in offered_terms(tiled):
        sort, _, name = term.partition(":")
        words = spaced(name.rpartition("=")[2]).removeprefix("is ")
        is_telling = _says(_COLLISION, name) or words in ("wall", "block", "blocks")
        is_telling |= sort == "property" and bool(MEANS_OPEN.fullmatch(name))
        if term == SHAPES or (sort in ("property", "class") and is_telling):
            yield term


def _guess_values(maps: Sequence[TiledMap], made: list[str]) -> BlockingGuess:
    """Guess which values of LDtk's IntGrids block. One whose name says nothing is in doubt."""
    values: dict[str, dict[str, None]] = {}
    for tiled in maps:
        for layer in tiled.tile_layers:
            if layer.type == INT_GRID:
                used = filter(None, np.unique(layer.gids).tolist())
                values.setdefault(layer.name, {}).update(
                    (tiled.tile_of(g).type, None) for g in used
                )

    def is_solid(layer: str, value: str) -> bool:
        if value.removeprefix(f"{layer} ").isdigit():  # It has no name.
            return len(values[layer]) == 1 and (_says(_COLLISION, layer) or _says(_WALL, layer))
        return any(_says(words, value) for words in (_COLLISION, _WALL)) or (
            _says(_ROCK, value) and (_says(_COLLISION, layer) or _says(_WALL, layer))
        )

    telling = [name for name in values if _says(_COLLISION, name) or _says(_WALL, name)]
    telling += [name for name in values if any(is_solid(name, each) for each in values[name])]
    terms, unsure = list(made), []
    for name in _unique(telling) or ([] if made else list(values)[:1]):
        is_open = {each: bool(_OPEN.search(spaced(each))) for each in values[name]}
        blocking = [each for each in values[name] if _says(_WALL, each) or not is_open[each]]
        unsure += [each for each in blocking if is_open[each] or not is_solid(name, each)]
        if blocking == list(values[name]) and _fills_its_levels(maps, name):  # Some of it is floor.
            blocking = [each for each in blocking if is_solid(name, each)] or blocking
        terms += [name] if blocking == list(values[name]) else [f"class:{e}" for e in blocking]
    return BlockingGuess(tuple(terms) or (NOTHING,), tuple(unsure) if unsure or not terms else None)


def _fills_its_levels(maps: Sequence[TiledMap], name: str) -> bool:
    layers = (each for tiled in maps for each in tiled.tile_layers if each.name == name)
    return bool(np.concatenate([each.gids.ravel() != 0 for each in layers]).mean() > _NEARLY_ALL)


def _adding(maps: Sequence[TiledMap], terms: list[str], rivals: list[str]) -> list[str]:
    """The rivals that would block cells which `terms` leave open. One that fills it is ground."""
    found = []
    for tiled in maps:
        is_open = ~blocked_cells(tiled, terms)
        for rival in rivals:
            if 0 < np.count_nonzero(blocked_cells(tiled, [rival]) & is_open) < is_open.sum():
                found.append(rival)
    return _unique(found)


def _overhangs(tiled: TiledMap, name: str) -> bool:
    """Whether a layer has large tiles with no shape, whose pictures may be more than their feet."""
    layers: list[TileLayer] = [each for each in tiled.tile_layers if each.name == name]
    if all(each.sheet and each.tile_size == tiled.tile_size for each in tiled.tilesets):
        return False
    gids = filter(None, (gid for layer in layers for gid in np.unique(layer.gids).tolist()))
    return any(len(cells_of_tile(tiled, g, 1)) > 1 and not tiled.tile_of(g).collision for g in gids)
