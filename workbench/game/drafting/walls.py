"""Inferring what blocks the way, from names or from a wall that the user points at."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence

from workbench.game.drafting.doors import Row
from workbench.game.linking import BLOCKED, links_of
from workbench.game.model import Game
from workbench.game.survey import MapSurvey
from workbench.grid.cells import Cell
from workbench.io.maps.guessing import guess_blocking
from workbench.io.maps.tiled.blocking import (
    MEANS_OPEN,
    SHAPES,
    layers_named,
    says_it_blocks,
)
from workbench.io.maps.tiled.pieces import MapPiece, gids_of, texts_of
from workbench.io.maps.tiled.records import GID_BITS, INT_GRID, TiledMap, TileLayer
from workbench.io.maps.tiled.selectors import picks, read_selector

_SAMPLE = 40


def guess_walls(game: Game) -> list[Row]:
    """Draft the selectors of `blocks`, from what a single map would be guessed to block by."""
    maps = _sample_of(game)
    # The doors tell better which way round a layer such as "Walkable" is meant.
    terms = (term for term in guess_blocking(maps).terms if not MEANS_OPEN.fullmatch(term))
    rows = [row for term in terms for row in _selectors_for(term, maps)]
    return list({str(row).casefold(): row for row in rows}.values())


def _sample_of(game: Game) -> list[TiledMap]:
    return [each.tiled for each in game.files.maps[:: -(-len(game.files.maps) // _SAMPLE)]]


def walls_by_landings(game: Game) -> Row:
    """Say whether a layer such as "Walkable" marks ground or walls, by where the doors land."""
    names = (term.removeprefix("outside:") for term in guess_blocking(_sample_of(game)).terms)
    for row in ({"layer": name} for name in names if MEANS_OPEN.fullmatch(name)):
        selector = read_selector(row, ())
        landings = [(game.survey(e.to_map), e.landings[0]) for e in links_of(game) if e.landings]
        are_on = [
            any(picks(selector, on.map.tiled, on.pieces_at(cell), {}))
            for on, cell in landings[:: 1 + len(landings) // (5 * _SAMPLE)]
        ]
        if are_on:
            return {"ground" if 2 * sum(are_on) > len(are_on) else "blocks": [row]}
    return {}


def _selectors_for(term: str, maps: Sequence[TiledMap]) -> Iterator[Row]:
    sort, _, name = term.partition(":")
    if any(layers_named(tiled, term) for tiled in maps):
        yield {"layer": term}
    elif term == SHAPES:
        yield {"shapes": True}
    elif sort == "class":
        yield {"tile": {"class": name}}
    elif sort == "objects":
        objects = ((t, e) for t in maps for layer in t.object_layers for e in layer.objects)
        yield {"class" if any(t.class_of(e) == name for t, e in objects) else "name": name}
    elif sort == "property":
        key, _, wanted = name.partition("=")
        tiles = (tile for t in maps for own in t.tilesets for tile in own.tiles.values())
        found = {text for tile in tiles for own, text in texts_of(tile.properties) if own == key}
        values = [wanted] if wanted else sorted(e for e in found if says_it_blocks(key, e))
        yield from [{"tile": {key: values if values[1:] else values[0]}}] if values else []


def with_exceptions(game: Game, blocks: list[Row]) -> list[Row]:
    """Except what several doors land on, where it is marked out from most walls."""
    blocked = [link for link in links_of(game) if link.fault == BLOCKED][: 5 * _SAMPLE]
    refined = []
    for row in blocks:
        selector, landed_on, usual = read_selector(row, ()), Counter[str](), Counter[str]()
        for link in blocked:
            survey, cell = game.survey(link.to_map), link.landings[0]
            for each in picks(selector, survey.map.tiled, survey.pieces_at(cell), {}):
                landed_on.update(_marks(survey, each.piece, [_gid_at(survey, each.piece, cell)]))
        for survey in game.surveys[:_SAMPLE] if landed_on else ():
            for each in survey.picked([selector]):
                gids = (
                    [0]
                    if each.tiles is None
                    else gids_of(survey.map.tiled, each.piece)[each.tiles].tolist()
                )
                usual.update([*_marks(survey, each.piece, gids), *["all"] * len(gids)])
        marks = [
            json.loads(mark)
            for mark, count in landed_on.items()
            if count > 1 and 3 * usual[mark] < usual["all"]
        ]
        refined.append({**row, "not": marks if marks[1:] else marks[0]} if marks else row)
    return refined


def _marks(survey: MapSurvey, piece: MapPiece, gids: list[int]) -> Iterator[str]:
    """Yield, as JSON, the selectors that could tell a wall from others that a rule picks."""
    if isinstance(piece.source, TileLayer):
        numbers = (n for gid in gids for n in _number_of(survey.map.tiled, piece, gid))
        yield from (f'{{"id": {number}}}' for number in numbers)
    elif piece.texts:
        yield json.dumps({"has": {"*": "*"}})
    elif piece.type:
        yield json.dumps({"class": piece.type})


def _number_of(tiled: TiledMap, piece: MapPiece, gid: int) -> list[int]:
    found = tiled.tileset_of(gid)
    return [found[1] + (piece.type == INT_GRID)] if found else []


def _gid_at(survey: MapSurvey, piece: MapPiece, cell: Cell) -> int:
    if not (isinstance(piece.source, TileLayer) and survey.bounds.holds(cell)):
        return 0
    x, y = survey.local(cell)
    return int(gids_of(survey.map.tiled, piece)[:, y, x].max()) & GID_BITS


def selectors_at(survey: MapSurvey, cell: Cell) -> list[Row]:
    """List the selectors that would pick what is on a cell, the topmost first."""
    rows: list[Row] = []
    for piece in reversed(survey.pieces_at(cell)):
        layer = {"layer": piece.layers[0]}
        if gid := _gid_at(survey, piece, cell):
            tile = survey.map.tiled.tile_of(gid)
            texts = texts_of(survey.map.tiled.properties_of(tile))
            rows += [{"tile": {name: text}} for name, text in texts[:4] if name != "color"]
            if tile.type:
                rows.append({"tile": {"class": tile.type}})
            if tile.collision:
                rows.append({"shapes": True})
            rows += [layer, *({**layer, "id": n} for n in _number_of(survey.map.tiled, piece, gid))]
        else:
            rows += [{k: text} for k, text in (("class", piece.type), ("name", piece.name)) if text]
            rows.append(layer)
    return list({str(row): row for row in rows}.values())
