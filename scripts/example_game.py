"""Write the example game's maps and art: `python -m scripts.example_game`.

Its `workbench.toml` is written by hand. `docs/game.md` goes through the planted faults.
"""

import json
import random
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

from workbench.game.kind import example_folder
from workbench.io.files import write_file
from workbench.io.maps.tiled.records import (
    MapObject,
    ObjectLayer,
    TiledImage,
    TiledMap,
    TiledTileset,
    TileLayer,
)
from workbench.io.maps.tiled.writer import write_map

SIDE = 16
GROUNDS = {".": "#6aa84f", ":": "#d9c38a", "_": "#b08a5a", ",": "#6f7480", "=": "#a9713d"}
SOLIDS = {
    "T": "#2f6b3a",
    "~": "#3f7fc4",
    "#": "#4a4550",
    "R": "#b5483c",
    "W": "#e6dcc3",
    "B": "#7a5230",
}
FITTINGS = {"D": "#4b2e1a", "S": "#23222b", "G": "#c9ccd6", "k": "#ffd75e", "C": "#c98a2e"}
TILES = [*GROUNDS, *SOLIDS, *FITTINGS]

MAPS = {
    "harbour": """
        TTTTTTTTTTTTTTTTTTTTTT
        T..T.....T......TT...T
        T..RRRRR....RRRR.....T
        T..RRRRR....RRRR..T..T
        T..WWDWW....WDWW.....T
        T....:.......:.......T
        T....:::::::::::::::::
        TT.......:........::::
        T...T....:....T......T
        T........:..........TT
        ~~::::::::::::::::~~~~
        ~~~~~~~~===~~~~~~~~~~~
        ~~~~~~~~===~~~~~~~~~~~
        ~~~~~~~~~~~~~~~~~~~~~~""",
    "meadow": """
        TTTTTTTTTTTTTTTTTTTT
        T...TT......#####..T
        T.......T...#####..T
        TT..........##D##..T
        T.....~~~.....:....T
        T....~~~~~....:..T.T
        ::::..~~~..::::....T
        ::::::::::::.......T
        T......:......T..S.T
        TT.T...:...........T
        ~~~~.....T...~~~~~~~
        ~~~~~~~~~~~~~~~~~~~~
        ~~~~~~~~~~~~~~~~~~~~
        ~~~~~~~~~~~~~~~~~~~~""",
    "inn": """
        ############
        #BB_____S_B#
        #__________#
        #_BBBB_____#
        #_______B__#
        #_B________#
        #__________#
        #####D######""",
    "cellar": """
        ##########
        #,,,,,BB,#
        #,B,,,,,,#
        #,,,,,,C,#
        #BB,,,,,,#
        ##########""",
    "shop": """
        #########
        #BBB__BB#
        #________
        #_BBB___#
        #_______#
        ####D####""",
    "lighthouse": """
        ###########
        #,,C,,,,k,#
        #,,,,,,,,,#
        #####G#####
        #,,,,,,,,,#
        #,B,,,,,B,#
        #,,,,,,,,,#
        #####D#####""",
    "cave": """
        ############
        ##,,,,##,,,#
        #,,S,,,,,C,#
        #,,,,,~~,,,#
        ##,,,~~~~,##
        ############""",
}
# A door is its cell, its name, and the map and cell that it leads to.
DOORS = {
    "harbour": [(5, 4, "Inn door", "inn", 5, 6), (13, 4, "Shop door", "shop", 4, 4)],
    "meadow": [(14, 3, "Lighthouse door", "lighthouse", 5, 6), (17, 8, "Cave mouth", "caev", 3, 3)],
    "inn": [(5, 7, "Way out", "harbour", 5, 5), (8, 1, "Trapdoor", "cellar", 2, 1)],
    "shop": [(4, 5, "Way out", "harbour", 13, 3)],
    "lighthouse": [(5, 7, "Way out", "meadow", 14, 4)],
    "cave": [(3, 2, "Ladder", "meadow", 17, 9)],
}
THINGS = {"G": ("Gate", "gate"), "k": ("Brass key", "key"), "C": ("Chest", "chest")}


def draw_tile(sign: str) -> Image.Image:
    color, rolls = (GROUNDS | SOLIDS | FITTINGS)[sign], random.Random(sign)
    is_whole = sign in ".:_,=~#RW"
    tile = Image.new("RGBA", (SIDE, SIDE), color if is_whole else (0, 0, 0, 0))
    pen = ImageDraw.Draw(tile)
    shade = tuple(int(int(color[k : k + 2], 16) * 0.8) for k in (1, 3, 5))
    if sign in ".:,~":
        for _ in range(5):
            x, y = rolls.randrange(13), rolls.randrange(SIDE)
            pen.line((x, y, x + 2 * (sign == "~"), y), shade)
    elif is_whole:
        for row in range(3, SIDE, 4 if sign in "#R=" else 8):
            pen.line((0, row, SIDE, row), shade)
            pen.line((row * 5 % SIDE, row - 3, row * 5 % SIDE, row), shade)
    elif sign == "T":
        pen.rectangle((6, 10, 9, 15), "#5b3d22")
        pen.ellipse((1, 0, 14, 12), color, shade)
    elif sign == "k":
        pen.ellipse((2, 5, 7, 10), None, color, 2)
        pen.line((7, 7, 13, 7, 13, 10), color, 2)
    elif sign in "GS":
        for at in range(2, SIDE - 1, 4):
            pen.rectangle((at, 0, at + 1, 15) if sign == "G" else (1, at - 1, 14, at + 1), color)
    else:
        pen.rounded_rectangle((2, 1 if sign == "D" else 3, 13, 15), 3, color, shade)
        pen.line(
            {"D": (10, 8, 10, 9)}.get(sign, (2, 8, 13, 8)), shade if sign == "B" else "#ffd75e"
        )
    return tile


def tiled_map(name: str, tileset: TiledTileset) -> TiledMap:
    signs = np.array([list(row) for row in MAPS[name].split()])
    floor = max(GROUNDS, key=lambda sign: np.count_nonzero(signs == sign))

    def layer(title: str, shown: dict[str, str], otherwise: int = 0) -> TileLayer:
        gids = [[TILES.index(e) + 1 if e in shown else otherwise for e in row] for row in signs]
        return TileLayer(title, np.array(gids, np.uint32))

    def thing(x: int, y: int, title: str, sort: str, /, **properties: Any) -> MapObject:
        return MapObject(x * SIDE, y * SIDE, SIDE, SIDE, title, sort, properties=properties)

    objects = [
        thing(x, y, title, "door", to=to, x=tx, y=ty)
        for x, y, title, to, tx, ty in DOORS.get(name, ())
    ]
    for sign, (title, sort) in THINGS.items():
        more = {} if sort == "chest" else {"metal": "brass"}
        objects += [
            thing(x, y, title, sort, **more) for y, x in np.argwhere(signs == sign).tolist()
        ]
    layers = [
        layer("Ground", GROUNDS, TILES.index(floor) + 1),
        layer("Walls", SOLIDS),
        layer("Fittings", FITTINGS),
        ObjectLayer("Objects", objects),
    ]
    return TiledMap((signs.shape[1], signs.shape[0]), (SIDE, SIDE), [tileset], layers)


def main(folder: Path) -> None:
    sheet = Image.new("RGBA", (SIDE * len(TILES), SIDE))
    for index, sign in enumerate(TILES):
        sheet.paste(draw_tile(sign), (index * SIDE, 0))
    sheet.save(folder / "tiles.png")
    tileset = TiledTileset(
        "isle", (SIDE, SIDE), TiledImage((folder / "tiles.png").as_posix(), *sheet.size)
    )
    for name in MAPS:
        write_file(folder / f"{name}.tmx", write_map(tiled_map(name, tileset), folder).data)
    maps = [
        {"fileName": f"{name}.tmx", "x": x * SIDE, "y": 0}
        for name, x in (("harbour", 0), ("meadow", 22))
    ]
    write_file(
        folder / "isle.world",
        json.dumps({"type": "world", "maps": maps}, indent=2).encode() + b"\n",
    )


if __name__ == "__main__":
    main(example_folder() / "maps")
