"""Reading the auto-layer rules of an LDtk project into a theme."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.art.auto_layers import AutoLayer, AutoRule, RuleTile
from workbench.art.samples import ground_named, is_above
from workbench.art.stacks import ArtLayer
from workbench.art.themes import FLOOR, MOST_GROUNDS, WALL, Theme
from workbench.art.tiled import TilesetInArt
from workbench.core import DocumentError, Text
from workbench.core.errors import naming
from workbench.core.model.sheets import FLIP_X, FLIP_Y, Art, cell_of
from workbench.grid.cells import bounds_of, cut_out
from workbench.io import links
from workbench.io.codec import decode, encode
from workbench.io.jsontext import parse_json
from workbench.io.maps.ldtk.tiles import read_tileset
from workbench.io.maps.tiled.elements import link_in
from workbench.io.maps.tiled.nodes import Node, number_in


def is_laid_by_rules(levels: Sequence[tuple[str, str]]) -> bool:
    """Whether these are levels of one project, in the first of which rules lay most tiles."""
    link, iid = levels[0]
    if not _are_of_one_project(levels):
        return False
    with naming(Path(link)):
        level = _level(Node(parse_json(links.read_linked(link))), iid, Path(link).parent)
    layers = list(level.children("layerInstances"))
    laid, painted = (sum(len(e.items(k)) for e in layers) for k in ("autoLayerTiles", "gridTiles"))
    return laid > painted


def _are_of_one_project(levels: Sequence[tuple[str, str]]) -> bool:
    return all(iid and path == levels[0][0] for path, iid in levels)


def with_auto_rules(theme: Theme, art: Art, levels: Sequence[tuple[str, str]]) -> tuple[Theme, Art]:
    """Have a theme dress by the rules of the project that its samples are levels of.

    `levels` gives each sample's project and `iid`. The first decides which optional rules apply.
    Layers whose cells have another size than the level's are left out.
    """
    link = levels[0][0]
    if not _are_of_one_project(levels):
        raise DocumentError(Text("auto-layer rules come from one project of LDtk"))
    with naming(Path(link)):
        root, folder = Node(parse_json(links.read_linked(link))), Path(link).parent
        nodes = [_level(root, iid, folder) for _, iid in levels]
        tilesets, definitions = (
            {each.integer("uid"): each for each in root.child("defs").children(sort)}
            for sort in ("tilesets", "layers")
        )
        theme, values = _values_of_grounds(theme, nodes, definitions)
        layers, above = list[AutoLayer](), False
        for depth, shown in enumerate(reversed(list(nodes[0].children("layerInstances")))):
            own = definitions.get(shown.integer("layerDefUid"), Node({}))
            source = own.integer("autoSourceLayerDefUid", own.integer("uid"))
            sheet = tilesets.get(shown.integer("__tilesetDefUid"), Node({}))
            tileset, rules = read_tileset(sheet, folder), list(_rules(own, shown, nodes[0], sheet))
            if tileset and rules and source in values and shown.flag("visible", True):
                art, name = (tiled := TilesetInArt(tileset, art)).art, shown.text("__identifier")
                above |= bool(layers) and is_above(name)
                layer = ArtLayer(above, depth, name, round(100 * shown.real("__opacity", 1)))
                named = definitions[source].children("intGridValues")
                groups = tuple((each.integer("value"), each.integer("groupUid")) for each in named)
                side, sheet_id = theme.cell[0], tiled.sheet_ids[0]
                read = AutoLayer(layer, sheet_id, side, values[source], groups, tuple(rules))
                layers.append(decode(encode(read), AutoLayer))  # Which holds it to the limits.
        if not layers:
            raise DocumentError(Text("this project has no auto-layer rules that can be used"))
    return replace(theme, auto_layers=tuple(layers)), art


def _level(root: Node, iid: str, folder: Path) -> Node:
    for world in (root, *root.children("worlds")):
        for level in world.children("levels"):
            if (level.text("iid") or level.text("uid")) == iid:
                link = link_in(level.text("externalRelPath"), folder)
                is_apart = link and "layerInstances" not in level
                return Node(parse_json(links.read_linked(link))) if is_apart else level
    raise DocumentError(Text("no level is called {name}", name=repr(iid)))


def _values_of_grounds(
    theme: Theme, levels: Sequence[Node], definitions: dict[int, Node]
) -> tuple[Theme, dict[int, tuple[int, ...]]]:
    """Give each ground its usual value in each IntGrid, and each other value its own ground."""
    seen = defaultdict[int, Counter[tuple[int, int]]](Counter)
    for level, sample in zip(levels, theme.samples, strict=True):
        for layer in level.children("layerInstances"):
            if layer.text("__type") == "IntGrid" and layer.integer("__gridSize") == theme.cell[0]:
                grid = cut_out(_int_grid(layer), bounds_of(sample.grounds))
                pairs = zip(sample.grounds.ravel().tolist(), grid.ravel().tolist(), strict=True)
                seen[layer.integer("layerDefUid")].update(pairs)
    grounds, values = list(theme.grounds), dict[int, list[int]]()
    for uid, counts in seen.items():
        usual = dict(pair for pair, _ in reversed(counts.most_common()))
        values[uid] = [usual.get(index, 0) for index in range(len(grounds))]
    for uid, counts in seen.items():
        for each in definitions.get(uid, Node({})).children("intGridValues"):
            value = each.integer("value")
            on = next((ground for (ground, own), _ in counts.most_common() if own == value), FLOOR)
            ground = ground_named(each.text("identifier") or str(value), theme.grounds[on].walkable)
            if value not in values[uid] and ground not in grounds and len(grounds) < MOST_GROUNDS:
                grounds.append(ground)
                for key, own in values.items():
                    own.append(value if key == uid else own[FLOOR if ground.walkable else WALL])
    return replace(theme, grounds=tuple(grounds)), {k: tuple(v) for k, v in values.items()}


def _int_grid(layer: Node) -> NDArray[np.int64]:
    values, width = _numbers(layer.items("intGridCsv")), max(layer.integer("__cWid"), 1)
    return np.array(values[: len(values) // width * width], np.int64).reshape(-1, width)


def _numbers(items: Any) -> tuple[int, ...]:
    return tuple(int(number_in(each)) for each in items) if isinstance(items, list) else ()


def _rules(definition: Node, layer: Node, level: Node, tileset: Node) -> Iterator[AutoRule]:
    for group in definition.children("autoRuleGroups"):
        for rule in group.children("rules") if _applies(group, definition, layer, level) else ():
            choices = [_numbers(each) for each in rule.items("tileRectsIds")]
            if "tileRectsIds" not in rule:  # Before LDtk 1.5.
                ids, is_stamp = _numbers(rule.items("tileIds")), rule.text("tileMode") == "Stamp"
                choices = [ids] if is_stamp else [(each,) for each in ids]
            if rule.flag("active", True) and any(choices):
                checker: Any = rule.text("checker", "None")
                yield AutoRule(
                    _numbers(rule.items("pattern")),
                    tuple(tuple(_tiles(each, rule, definition, tileset)) for each in choices),
                    rule.real("chance", 1),
                    min(abs(rule.real("perlinScale")), 1) if rule.flag("perlinActive") else 0,
                    rule.flag("breakOnMatch", True),
                    FLIP_X * rule.flag("flipX") + FLIP_Y * rule.flag("flipY"),
                    (max(rule.integer("xModulo"), 1), max(rule.integer("yModulo"), 1)),
                    (rule.integer("xOffset"), rule.integer("yOffset")),
                    checker,
                    rule.integer("outOfBoundsValue") if "outOfBoundsValue" in rule else None,
                    round(100 * rule.real("alpha", 1)),
                )


def _applies(group: Node, definition: Node, layer: Node, level: Node) -> bool:
    """Whether a group of rules is switched on, by the level's biome or by hand."""
    is_active, needed = group.flag("active", True), group.items("requiredBiomeValues")
    for field in level.children("fieldInstances") if is_active and needed else ():
        if field.integer("defUid") == definition.integer("biomeFieldUid", -1):
            biomes = field.items("__value") or [field.text("__value")]
            return (all if group.integer("biomeRequirementMode") else any)(
                e in biomes for e in needed
            )
    is_chosen = group.integer("uid") in layer.items("optionalRules")
    return (is_active and not group.flag("isOptional")) or is_chosen


def _tiles(ids: Sequence[int], rule: Node, layer: Node, tileset: Node) -> Iterator[RuleTile]:
    columns = tileset.integer("__cWid")
    opaque = tileset.child("cachedPixelData").text("opaqueTiles")
    cells = [cell_of(max(each, 0), columns) for each in ids]
    moves = [
        f"tile{each}"
        for axis in "XY"
        for each in (f"{axis}Offset", f"Random{axis}Min", f"Random{axis}Max")
    ]
    can_hide = rule.real("alpha", 1) >= 1 and not any(map(rule.integer, moves))

    def shift(axis: int, cell: Sequence[int]) -> int:
        name, first, last = "XY"[axis], min(c[axis] for c in cells), max(c[axis] for c in cells)
        pivot = rule.real(f"pivot{name}") * (last - first) - layer.real(f"tilePivot{name}")
        in_stamp = (cell[axis] - first - pivot) * layer.integer("gridSize")
        shift = int(in_stamp) if rule.text("tileMode") == "Stamp" else 0
        return shift + rule.integer(f"tile{name}Offset")

    for number, cell in zip(ids, cells, strict=True):
        hides = can_hide and opaque[number : number + 1] == "1"
        yield RuleTile(*cell, shift(0, cell), shift(1, cell), hides)
