"""Edits, each a function from planet to planet. One that changes nothing returns its argument."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from workbench.core import DocumentError, Text, limits
from workbench.planet import model
from workbench.planet.geometry.lattice import Ints
from workbench.planet.model import GENERATED, HIGHEST, UNTOUCHED, Channel, Layer, Paint, Planet
from workbench.planet.surface import Surface, named_tiles, painted_values, suits, surface_of
from workbench.planet.world.terrain import PEAK, Biome, Heights, classify, shore, terrace_floors
from workbench.planet.world.territories import share_out

_DEPTH_STEP = 60


def raise_land(planet: Planet, tiles: Ints) -> Planet:
    """Up one terrace. Sea of any depth becomes beach."""
    surface = surface_of(planet)
    floors = np.append(terrace_floors(planet.parameters), PEAK)
    return _reshaped(planet, tiles, floors[surface.terraces[tiles]].clip(surface.heights[tiles]))


def lower_land(planet: Planet, tiles: Ints) -> Planet:
    """Down one terrace. Beach becomes sea, and sea gets deeper."""
    heights, floors = surface_of(planet).heights[tiles], terrace_floors(planet.parameters)
    terrace = floors.searchsorted(heights, "right") - 1
    lowered = np.where(terrace < 0, heights - _DEPTH_STEP, floors[terrace] - 1)
    return _reshaped(planet, tiles, lowered.clip(0))


def paint_biome(planet: Planet, tiles: Ints, biome: Biome) -> Planet:
    """Painting across a coast moves the coast: the tiles rise or sink as far as they must."""
    if biome is Biome.SEA and not shore(planet.parameters):
        raise DocumentError(Text("there can be no sea while the sea level is 0"))
    surface = surface_of(planet)
    tiles = tiles[surface.biomes[tiles] != biome]
    crossing = tiles[~suits(np.full(len(tiles), biome), surface.heights[tiles], planet.parameters)]
    planet = _to_the_shore(_painted(planet, "biome", tiles, biome), crossing, biome is Biome.SEA)
    return _disowned(planet, tiles) if biome is Biome.SEA else planet


def misplaced(surface: Surface) -> Ints:
    """The tiles whose painted biome is on the wrong side of the sea level."""
    biomes = surface.painted["biome"]
    tiles = np.flatnonzero(biomes != GENERATED)
    return tiles[~suits(biomes[tiles], surface.heights[tiles], surface.parameters)]


def settle_heights(planet: Planet) -> Planet:
    """Raise or sink the `misplaced` tiles until their painted biomes show again."""
    surface = surface_of(planet)
    tiles = misplaced(surface)
    if not shore(planet.parameters):  # Nothing can sink far enough.
        return _painted(planet, "biome", tiles, GENERATED)
    return _to_the_shore(planet, tiles, surface.painted["biome"][tiles] == Biome.SEA)


def paint_owner(planet: Planet, tiles: Ints, player: int) -> Planet:
    """Only land can be owned. Player 0 is nobody."""
    if not player:
        return _disowned(planet, tiles)
    return _painted(planet, "owner", tiles[surface_of(planet).terraces[tiles] > 0], player)


def drowned(surface: Surface) -> Ints:
    """The tiles that have an owner and are sea."""
    return np.flatnonzero((surface.painted["owner"] > 0) & ~surface.land)


def give_up_drowned(planet: Planet) -> Planet:
    return _disowned(planet, drowned(surface_of(planet)))


def erase(planet: Planet, tiles: Ints) -> Planet:
    """Back to what was generated. Names stay."""
    for channel in HIGHEST:
        planet = _painted(planet, channel, tiles, GENERATED)
    return planet


def divide_land(planet: Planet, players: int, seed: int) -> Planet:
    """Every player gets the same number of land tiles, give or take one."""
    surface = surface_of(planet)
    land = np.flatnonzero(surface.land)
    owners = np.full(len(surface.sphere), GENERATED, np.int16)
    owners[land] = 1 + share_out(surface.sphere, land, players, seed)
    return _painted(planet, "owner", np.arange(len(owners)), owners)


def clear_owners(planet: Planet) -> Planet:
    return _with_layers(planet, (replace(layer, owner=model.NO_PAINT) for layer in planet.layers))


def name_tile(planet: Planet, tile: int, name: str) -> Planet:
    """The name replaces any that are shown on the tile; an empty one only removes them."""
    name = " ".join(name.split())
    limits.require_within(len(name), model.LONGEST_NAME, Text("the length of a name"))
    if surface_of(planet).names.get(tile, "") == name:
        return planet
    unnamed = _with_layers(planet, (_unnamed(layer, planet, tile) for layer in planet.layers))
    if not name:
        return unnamed
    below, top = _split(unnamed)
    return _with_layers(planet, (*below, replace(top, names={**top.names, tile: name})))


def merge_layers(planet: Planet) -> Planet:
    """Keep the edits as they show at this subdivision, and forget the finer ones that do not."""
    surface = surface_of(planet)
    merged = Layer(1, planet.grid, names=surface.names)
    for channel, values in surface.painted.items():
        paint = Paint.from_dense(np.where(values == GENERATED, np.int16(UNTOUCHED), values))
        merged = merged.with_paint(channel, paint)
    return _with_layers(planet, (merged,))


def _reshaped(planet: Planet, tiles: Ints, heights: Heights) -> Planet:
    """New heights. A painted biome that they no longer suit goes, as does a drowned owner."""
    surface = surface_of(planet)
    changes = heights != surface.heights[tiles]
    tiles, heights = tiles[changes], heights[changes]
    painted = surface.painted["biome"][tiles]
    stays = (painted != GENERATED) & suits(painted, heights, planet.parameters)
    natural = classify(heights, surface.sphere.centers[tiles], planet.parameters)
    planet = _painted(_painted(planet, "height", tiles, heights), "biome", tiles[~stays], GENERATED)
    return _disowned(planet, tiles[np.where(stays, painted, natural) == Biome.SEA])


def _to_the_shore(planet: Planet, tiles: Ints, under_water: ArrayLike) -> Planet:
    level = shore(planet.parameters)
    return _painted(planet, "height", tiles, np.where(under_water, level - 1, level))


def _disowned(planet: Planet, tiles: Ints) -> Planet:
    return _painted(planet, "owner", tiles, GENERATED)


def _painted(planet: Planet, channel: Channel, tiles: Ints, values: ArrayLike) -> Planet:
    wanted = np.broadcast_to(values, tiles.shape)
    differs = painted_values(planet, channel)[tiles] != wanted
    if not differs.any():
        return planet
    below, top = _split(planet)
    if not any(layer.paint(channel) for layer in below):
        wanted = np.where(wanted == GENERATED, UNTOUCHED, wanted)
    paint = top.paint(channel).overlaid(tiles[differs], wanted[differs], planet.grid.tiles)
    return _with_layers(planet, (*below, top.with_paint(channel, paint)))


def _unnamed(layer: Layer, planet: Planet, tile: int) -> Layer:
    places = zip(named_tiles(layer, planet.grid), layer.names.items(), strict=True)
    return replace(layer, names=dict(entry for shown_at, entry in places if shown_at != tile))


def _split(planet: Planet) -> tuple[tuple[Layer, ...], Layer]:
    """The older layers, and the one that takes new edits."""
    layers = planet.layers
    if layers and layers[-1].grid == planet.grid:
        return layers[:-1], layers[-1]
    unused = set(range(1, len(layers) + 2)) - {layer.id for layer in layers}
    return layers, Layer(min(unused), planet.grid)


def _with_layers(planet: Planet, layers: Iterable[Layer]) -> Planet:
    kept = tuple(filter(None, layers))
    painted = sum(len(layer.paint(channel)) for layer in kept for channel in HIGHEST)
    model.require_room(len(kept), painted, sum(len(layer.names) for layer in kept))
    return planet if kept == planet.layers else replace(planet, layers=kept)
