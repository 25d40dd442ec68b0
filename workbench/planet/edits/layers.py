"""Putting paint into a planet's layers, and taking it out."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from workbench.planet.geometry.lattice import Ints
from workbench.planet.model import Planet, require_room
from workbench.planet.paint import CHANNELS, GENERATED, NO_PAINT, UNTOUCHED, Channel, Layer, Paint
from workbench.planet.surface import land_of


def painted(planet: Planet, channel: Channel, tiles: Ints, values: ArrayLike) -> Planet:
    wanted = np.broadcast_to(values, tiles.shape)
    differs = planet.painted(channel)[tiles] != wanted
    if not differs.any():
        return planet
    below, top = _split(planet)
    if not any(layer.paint(channel) for layer in below):
        wanted = np.where(wanted == GENERATED, UNTOUCHED, wanted)
    paint = top.paint(channel).overlaid(tiles[differs], wanted[differs], planet.grid.tiles)
    return _with_layers(planet, (*below, top.with_paint(channel, paint)))


def cleared(planet: Planet, channel: Channel) -> Planet:
    return _with_layers(planet, (layer.with_paint(channel, NO_PAINT) for layer in planet.layers))


def without_values(planet: Planet, channel: Channel, values: Iterable[int]) -> Planet:
    """Erase the paint that has one of `values`."""
    lost = list(values)

    def mended(layer: Layer) -> Layer:
        paint = layer.paint(channel)
        kept = np.where(np.isin(paint.values, lost), np.int16(GENERATED), paint.values)
        return layer.with_paint(channel, Paint(paint.tiles, kept))

    return _with_layers(planet, map(mended, planet.layers))


def merge_layers(planet: Planet) -> Planet:
    """Keep the paint as it shows at this subdivision, and forget finer paint that does not."""
    merged = Layer(1, planet.grid)
    for channel in CHANNELS:
        values = planet.painted(channel)
        if channel == "owner":
            values = np.where(land_of(planet), values, np.int16(GENERATED))
        paint = Paint.from_dense(np.where(values == GENERATED, np.int16(UNTOUCHED), values))
        merged = merged.with_paint(channel, paint)
    return _with_layers(planet, (merged,))


def _split(planet: Planet) -> tuple[tuple[Layer, ...], Layer]:
    """The older layers, and the one that takes new edits."""
    layers = planet.layers
    if layers and layers[-1].grid == planet.grid and not layers[-1].is_generated:
        return layers[:-1], layers[-1]
    unused = set(range(1, len(layers) + 2)) - {layer.id for layer in layers}
    return layers, Layer(min(unused), planet.grid)


def _with_layers(planet: Planet, layers: Iterable[Layer]) -> Planet:
    kept = tuple(filter(None, layers))
    require_room(len(kept), sum(len(layer.paint(each)) for layer in kept for each in CHANNELS))
    return planet if kept == planet.layers else replace(planet, layers=kept)
