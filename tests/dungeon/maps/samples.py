"""Dungeons and maps for the tests of Tiled and LDtk."""

import warnings
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from PIL import Image

import workbench
from tests.tiled_maps import layer, tileset, write_tmx
from workbench.art.layouts import LAYOUTS
from workbench.art.rules import TileChoice, TileRule, TileRules
from workbench.art.tiled import TilesetInArt
from workbench.core.model.sheets import Frame, Sheet
from workbench.core.model.types import EntityType, TypedField
from workbench.dungeon import Terrain, Thing, add, add_terrain, paint, revise
from workbench.io.maps.tiled.tilesets import load_tileset

TRAP = EntityType(
    "spike trap",
    fields=(
        TypedField("damage", "integer"),
        TypedField("delay", "real"),
        TypedField("armed", "switch"),
        TypedField("tint", "color"),
        TypedField("switch", "reference"),
        TypedField("sort", "choice", choices=("iron", "bone")),
        TypedField("lock"),
    ),
)
FAULTS = Path(__file__).parents[2] / "samples" / "maps"
"""Small maps of our own that release 2.0 misread or misjudged."""
PLAN = ("#########", "#...#...#", "#.......#", "#...#...#", "#########")
WALLS = np.array([[2 * (each == "#") for each in row] for row in PLAN])
HERO = '<object id="1" name="Player start" x="12" y="12"><point/></object>'
DOOR = (
    '<object id="2" type="Door" x="32" y="16" width="8" height="8">'
    '<properties><property name="key" value="red"/></properties></object>'
)
GOAL = '<object id="4" name="Exit" gid="9" x="56" y="24" width="8" height="8"/>'


def key_at(x, y):
    red = '<properties><property name="key" value="red"/></properties>'
    return f'<object id="3" type="key" gid="5" x="{8 * x}" y="{8 * y + 8}">{red}</object>'


def someones_map(folder, *objects, walls=WALLS):
    """Two rooms, with a locked door between them."""
    things = "".join(objects or (HERO, DOOR, key_at(2, 3), GOAL))
    solid = '<tile id="1"><properties><property name="solid" value="true"/></properties></tile>'
    parts = tileset(solid), layer(walls * 0 + 1), layer(walls, name="Walls")
    return write_tmx(folder, *parts, f'<objectgroup name="o">{things}</objectgroup>', size=(9, 5))


def load(path, **options):
    """With its warnings."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        return workbench.load(path, **options), [str(each.message) for each in caught]


def rich_dungeon(seed=1, **parameters):
    """Three floors, with every terrain, a terrain and a type of the user's, and awkward text."""
    dungeon = workbench.new(
        "dungeon", seed=seed, width=40, height=28, depth=3, floors=3, **parameters
    )
    dungeon = replace(dungeon, types=(TRAP,), title="<A> & B", story="It drips.\n> *Hush.*")
    dungeon = add_terrain(dungeon, Terrain("moss"))
    for terrain in range(3, len(dungeon.terrains)):
        cells = [(2 * terrain + x, y) for x in (0, 1) for y in (9, 10, 11)]
        dungeon = paint(dungeon, 1, cells, terrain)
    dungeon = paint(dungeon, 1, [(8, 10), (9, 10)], "bridge")
    values = {"damage": 7, "delay": 0.5, "armed": True, "tint": "#102030", "sort": "bone"}
    values |= {"switch": dungeon.start.id, "lock": "mine"}
    trap = Thing(0, (5, 5), type=TRAP.name, name='"덫"', text="a\nb", properties=values)
    dungeon = add(dungeon, 0, trap)
    return revise(dungeon, dungeon.floors[0].rooms[0].id, name="Hall", text="<cold>", number=4)


def _opaque_sheet(folder):
    pixels = np.random.default_rng(5).integers(0, 256, (12 * 8, 12 * 16, 3), dtype=np.uint8)
    Image.fromarray(pixels).save(path := folder / "own.png")
    return path


def with_a_png(dungeon, folder):
    art = (Sheet(1, "own", _opaque_sheet(folder).as_posix(), frame_size=(12, 12)),)
    variants = (TileChoice(Frame(1, 0, 4), weight=3), TileChoice(Frame(1, 1, 4)))
    rules = (
        TileRule("terrain:rock", LAYOUTS[3].tiles_at(Frame(1), 16, 8), "blob"),
        TileRule("terrain:floor", variants),
        TileRule("terrain:corridor", variants),
        TileRule("terrain:lava", (TileChoice(Frame(1, 2, 4)),), lies_on="terrain:floor"),
        TileRule("type:chest", (TileChoice(Frame(1, 3, 4)),)),
    )
    return replace(dungeon, art=art, tileset=TileRules(rules))


def write_tsx(folder):
    """With a Wang set of corners, of ground and walls."""
    _opaque_sheet(folder)
    ids = (",".join(f"0,{1 + (k >> bit & 1)}" for bit in range(4)) for k in range(16))
    tiles = "".join(f'<wangtile tileid="{k}" wangid="{each}"/>' for k, each in enumerate(ids))
    color = 'color="#ff0000" tile="-1" probability="1"'
    (path := folder / "own.tsx").write_text(
        '<tileset name="own" tilewidth="12" tileheight="12" tilecount="128" columns="16">'
        '<image source="own.png" width="192" height="96"/><wangsets>'
        '<wangset name="Cave" type="corner" tile="-1">'
        f'<wangcolor name="Ground" {color}/><wangcolor name="Wall" {color}/>{tiles}'
        "</wangset></wangsets></tileset>"
    )
    return path


def with_a_tsx(dungeon, folder):
    tiled = TilesetInArt(load_tileset(write_tsx(folder).as_posix()), ())
    rules = tuple(
        tiled.wang_rule(TileRule(f"terrain:{name}"), tiled.tileset.wang_sets[0], color)
        for name, color in (("rock", 2), ("floor", 1), ("corridor", 1))
    )
    return replace(dungeon, art=tiled.art, tileset=TileRules(rules, (tiled.tileset.path,)))


@contextmanager
def editing(path):
    """The map's XML, which is then written back."""
    tree = ElementTree.parse(path)
    yield tree.getroot()
    tree.write(path, "utf-8")


def assert_alike(back, dungeon):
    """In all that a player or a game would meet."""

    def things(owner, floor):
        return [replace(t, pinned=False, properties=owner.properties_of(t)) for t in floor.things]

    def rooms(floor):
        return [(r.id, r.name, r.text, r.number, r.rect, r.mask.tolist()) for r in floor.rooms]

    assert back.terrains == dungeon.terrains
    for new, old in zip(back.floors, dungeon.floors, strict=True):
        assert new.tiles.tolist() == old.tiles.tolist()
        assert things(back, new) == things(dungeon, old)
        assert rooms(new) == rooms(old)
