"""A cave in our own art, laid out as an artist would in Tiled, for themes to be learned from.

The tests, the benchmarks and the manual's picture use it. `python -m scripts.sample_cave FOLDER`
writes the two maps of `examples/mossy-cave`.
Its walls are two tiles tall, their tops overhang the player, and it has pools and props.
"""

import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

import workbench
from workbench.grid.cells import Mask, Rect, bounds_of, cut_out, widened, widened_by
from workbench.io.maps.tiled.records import TiledImage, TiledMap, TiledTileset, TileLayer
from workbench.io.maps.tiled.writer import write_map

SIDE, COLUMNS = 16, 16
FLOORS, FACES, LIP, TOPS, POOLS = 0, 4, 12, 16, 32
"""The first tile of each run. Faces count by their two ends, and the last two by their four."""
BOULDER, CRYSTAL, MUSHROOMS, BONES = 48, 50, 51, 52
_SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))
_DARK, _ROCK, _RIM = "#171a26", "#232839", "#7d8aa3"

Tiles = NDArray[np.int64]


def write_sample(folder: Path, seed: int = 1, width: int = 60, height: int = 44) -> Path:
    """Write a map with its tileset and its picture, and return the map's path."""
    _sheet().save(folder / "cave.png")
    (folder / "cave.tsx").write_text(
        f'<tileset name="cave" tilewidth="{SIDE}" tileheight="{SIDE}">'
        f'<image source="cave.png" width="{COLUMNS * SIDE}" height="{5 * SIDE}"/></tileset>'
    )
    picture = TiledImage((folder / "cave.png").as_posix(), COLUMNS * SIDE, 5 * SIDE)
    tileset = TiledTileset("cave", (SIDE, SIDE), picture, path=(folder / "cave.tsx").as_posix())
    layers = [
        TileLayer(name, (tiles + 1).astype(np.uint32), visible=name != "Collision")
        for name, tiles in _layers(seed, width, height).items()
    ]
    path = folder / f"cave{seed}.tmx"
    path.write_bytes(
        write_map(TiledMap((width, height), (SIDE, SIDE), [tileset], layers), folder).data
    )
    return path


def _layers(seed: int, width: int, height: int) -> dict[str, Tiles]:
    dice = np.random.default_rng(seed)
    dug = workbench.new("dungeon", generator="cave", seed=seed, width=width - 4, height=height - 6)
    floor = cut_out(dug.walkable(0), Rect(-2, -4, width, height))
    floor[height // 2, 3:-3] = floor[5:-3, width // 2] = True  # Two narrow ways.
    for _ in range(3):  # A wall that is too low for its face and its top is dug away.
        floor |= _at(floor, 0, 1) & (_at(floor, 0, -1) | _at(floor, 0, -2))
    lower, upper = ~floor & _at(floor, 0, 1), ~floor & ~_at(floor, 0, 1) & _at(floor, 0, 2)
    top = ~(floor | lower | upper)
    pool = np.zeros(floor.shape, bool)
    for y, x in dice.permutation(np.argwhere(~widened_by(~floor, 4)))[:4].tolist():
        pool[Rect(x - 1, y - 1, *dice.integers(3, 5, 2)).slices] = True
    ground = FLOORS + dice.choice(4, floor.shape, p=(0.6, 0.2, 0.15, 0.05))
    ends = ~_at(~floor, -1, 0) + 2 * ~_at(~floor, 1, 0)
    faces = [FACES + ends, FACES + 4 + ends, TOPS + _edges(top), POOLS + _edges(pool)]
    walls = np.select([lower, upper, top, pool], faces, -1)
    props, over = np.full(floor.shape, -1), np.where(floor & _at(top, 0, 1), LIP, -1)
    blocked, room = ~floor | pool, ~widened(~floor | pool)
    for y, x in np.argwhere(room & (dice.random(floor.shape) < 0.07)).tolist():
        tile = dice.choice([BOULDER, CRYSTAL, MUSHROOMS, BONES])
        rect = Rect(x, y, 1 + (tile in (BOULDER, BONES)), 1 + (tile in (BOULDER, CRYSTAL)))
        if cut_out(room, rect).all():
            rows, columns = np.indices((rect.h, rect.w))
            props[rect.slices] = tile + rows * COLUMNS + columns
            room[rect.grown(1).slices] = False
            blocked[rect.slices] |= rows == 1
    is_overhead = (props >= 0) & np.isin(props, (BOULDER, BOULDER + 1, CRYSTAL))
    return {
        "Ground": np.where(walls == TOPS, -1, np.where(floor, ground, FLOORS)),
        "Walls": walls,
        "Props": np.where(is_overhead, -1, props),
        "Over": np.where(is_overhead, props, over),
        "Collision": np.where(blocked, TOPS, -1),
    }


def _at(cells: Mask, dx: int, dy: int) -> Mask:
    """Each cell's neighbour. Beyond the map, the ground goes on."""
    return cut_out(np.pad(cells, 2, "edge"), bounds_of(cells).moved(2 + dx, 2 + dy))


def _edges(cells: Mask) -> Tiles:
    return np.asarray(sum(~_at(cells, *step) << bit for bit, step in enumerate(_SIDES)), np.int64)


def _sheet() -> Image.Image:
    sheet, dice = Image.new("RGBA", (COLUMNS * SIDE, 5 * SIDE)), np.random.default_rng(0)

    def tile(number: int, columns: int = 1, rows: int = 1) -> ImageDraw.ImageDraw:
        pieces.append((number, image := Image.new("RGBA", (columns * SIDE, rows * SIDE))))
        return ImageDraw.Draw(image)

    pieces: list[tuple[int, Image.Image]] = []
    for variant in range(4):
        (pen := tile(FLOORS + variant)).rectangle((0, 0, 15, 15), "#66705a")
        for x, y in dice.integers(1, 14, (3 + 2 * variant, 2)).tolist():
            pen.line((x, y, x + 1, y), ("#59634f", "#737e63")[x % 2])
    for number in range(8):
        is_upper, left, right = number > 3, number & 1, number >> 1 & 1
        pen = tile(FACES + number)
        pen.rectangle((0, 0, 15, 15 if is_upper else 13), "#525c75" if is_upper else "#444c63")
        for x, y in ((2, 1), (7, 6), (12, 0), (14, 8), (4, 9)):
            pen.line((x, y, x, y + 4), "#343a4e")
            pen.line((x + 1, y, x + 1, y + 3), "#66718c" if is_upper else "#525c75")
        if not is_upper:
            pen.rectangle((0, 14, 15, 15), (20, 24, 30, 110))
        for x in [0] * left + [15] * right:
            pen.line((x, 0, x, 15 if is_upper else 13), _DARK)
    (pen := tile(LIP)).rectangle((0, 12, 15, 15), _ROCK)
    pen.line((0, 12, 15, 12), _RIM)
    for sides in range(16):
        north, east, south, west = (sides >> bit & 1 for bit in range(4))
        box = (-9 * (1 - west), -9 * (1 - north), 24 - 9 * east, 24 - 9 * south)
        tile(TOPS + sides).rounded_rectangle((box[0], -9, *box[2:]), 4, _ROCK, _RIM)
        (pen := tile(POOLS + sides)).rounded_rectangle(box, 7, "#2f6fa8", "#9fd0e0")
        pen.line((5, 8, 9, 8), "#5b9bd0")
    (pen := tile(BOULDER, 2, 2)).ellipse((3, 8, 28, 29), "#525c75", _DARK)
    pen.ellipse((7, 10, 21, 20), _RIM)
    (pen := tile(CRYSTAL, 1, 2)).polygon((8, 6, 13, 15, 11, 29, 5, 29, 2, 16), "#c06fd8", _DARK)
    pen.line((8, 9, 7, 26), "#f0c4fa", 2)
    pen = tile(MUSHROOMS)
    for x, y in ((2, 3), (8, 7)):
        pen.rectangle((x + 2, y + 3, x + 3, y + 6), "#e8dcc0")
        pen.ellipse((x, y, x + 5, y + 3), "#d8604a")
    (pen := tile(BONES, 2)).line((9, 8, 27, 9), "#e8dcc0")
    pen.ellipse((3, 5, 9, 11), "#e8dcc0")
    for x in (13, 17, 21):
        pen.line((x, 5, x, 12), "#e8dcc0")
    for number, image in pieces:
        sheet.paste(image, (number % COLUMNS * SIDE, number // COLUMNS * SIDE))
    return sheet


if __name__ == "__main__":
    for number in (1, 2):
        print(write_sample(Path(sys.argv[1]).absolute(), number))
