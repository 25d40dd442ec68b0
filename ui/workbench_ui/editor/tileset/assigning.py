"""What a click on a tile does to a rule, in each of the ways to assign tiles."""

from dataclasses import dataclass, replace

from workbench.art.autotile import plain_case
from workbench.art.layouts import TileLayout
from workbench.art.rules import MOST_TILES, SURROUNDED, Edges, TileChoice, TileRule
from workbench.core import Text
from workbench.core.model.sheets import Frame
from workbench_ui.editor.art_store import Pictures
from workbench_ui.widgets.images import pixels_of


@dataclass(frozen=True)
class Subject:
    """A terrain, material or type that can be given tiles."""

    key: str
    title: Text
    color: str
    is_ground: bool = True
    """Whether it is ground, and so has edges."""
    joins: tuple[str, ...] = ()
    """What a new rule joins."""


def with_one_tile(rule: TileRule, frame: Frame) -> TileRule:
    return replace(rule, edges="none", tiles=(TileChoice(frame),))


def with_variant_toggled(rule: TileRule, frame: Frame) -> TileRule:
    tiles = rule.tiles if rule.edges == "none" else ()
    others = tuple(tile for tile in tiles if tile.frame != frame)
    toggled = (*tiles, TileChoice(frame)) if others == tiles else others
    return replace(rule, edges="none", tiles=toggled[:MOST_TILES])


def with_edges(rule: TileRule, edges: Edges) -> TileRule:
    """Change the sort of edges. Only the tiles that have none still fit."""
    if edges == rule.edges:
        return rule
    inner = (tile for tile in rule.tiles if plain_case(tile.case, rule.edges) == SURROUNDED)
    return replace(rule, edges=edges, tiles=tuple(replace(t, case=SURROUNDED) for t in inner))


def with_case(rule: TileRule, tile: TileChoice, *, as_variant: bool) -> TileRule:
    def stays(other: TileChoice) -> bool:
        same_case = plain_case(other.case, rule.edges) == tile.case
        return not same_case or (as_variant and other.frame != tile.frame)

    return replace(rule, tiles=(*filter(stays, rule.tiles), tile)[:MOST_TILES])


def with_block(rule: TileRule, layout: TileLayout, corner: Frame, pictures: Pictures) -> TileRule:
    """Take a block of tiles. Blank ones are left out, so that their cases take the nearest."""
    sheet, image = pictures.sheets[corner.sheet]
    tiles = layout.tiles_at(corner, *sheet.grid(image.width(), image.height()))

    def is_drawn(tile: TileChoice) -> bool:
        picture = pictures.frame(tile.frame)
        return picture is not None and bool(pixels_of(picture)[..., 3].any())

    return replace(rule, edges=layout.edges, tiles=tuple(filter(is_drawn, tiles)))
