"""Making a kit of folders, pictures and Tiled tilesets."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from workbench.art.rules import TileChoice, TileRule, TileRules
from workbench.art.tiled import sheets_of
from workbench.core import DocumentError, Text, limits
from workbench.core.errors import naming
from workbench.core.model.sheets import Art, Frame, Sheet, cell_of
from workbench.core.progress import report
from workbench.grid.cells import Rect
from workbench.io import images
from workbench.io.maps.tiled.tilesets import TILESET_SUFFIXES, load_tileset
from workbench.scene import sprites
from workbench.scene.fitting import (
    WALL,
    Fitted,
    Prism,
    Rgba,
    Silhouette,
    fitted,
    mean_color,
    opaque_in,
    prism_of,
    tile_of,
    wall_of,
)
from workbench.scene.kits.sharing import SUFFIX, SpriteKit, load_kit
from workbench.scene.materials import Material, is_walkable
from workbench.scene.model import COMPASS, MOST_SPRITES, Sprite
from workbench.scene.projection import Projection

SUFFIXES = (SUFFIX, *images.SUFFIXES, *TILESET_SUFFIXES)
_FACINGS = {"n": 6, "e": 0, "s": 2, "w": 4}
"""The facing of each letter. North is up and to the right, or with eight pictures straight up."""
_EIGHT_FACINGS = {name.lower(): at for at, name in enumerate(COMPASS)}
_FACING = re.compile(r"(?i)(.+)[_-]([ns][ew]?|[ew])")
_GROUND = re.compile(r"(?i)ground|grass|dirt|sand|floor|water|road|path|snow|mud|lava|earth")
_EDGE = re.compile(r"(?i)corner|edge|side|end|bend|cross|split|half|fall|bridge|river")
_MOST_MATERIALS = 16
_MOST_ENTRIES = 50_000


class _Picture(NamedTuple):
    name: str
    group: str
    sheet: Sheet
    number: int
    grid: tuple[int, int]
    pixels: Rgba
    outline: Silhouette
    prism: Prism | None


def read_kit(
    paths: Sequence[Path], projection: Projection, warnings: list[Text]
) -> tuple[SpriteKit, str]:
    """Read a kit's file or make a kit of pictures, and give the link to follow, if any."""
    if paths[0].suffix.lower() == SUFFIX and not paths[0].is_dir():
        link = paths[0].absolute().as_posix()
        return load_kit(link), link
    return kit_of(paths, projection, warnings), ""


def kit_of(paths: Sequence[Path], projection: Projection, warnings: list[Text]) -> SpriteKit:
    """Make a kit. `projection` serves where no picture shows a tile."""
    pictures = list(_pictures(paths, warnings))
    if not pictures:
        raise DocumentError(
            warnings[0] if warnings else Text("there are no pictures here"), path=paths[0]
        )
    prisms = [each.prism for each in pictures if each.prism]
    usual = Prism(projection.tile_width, projection.tile_height, projection.height_step, (0, 0))
    tile = tile_of(prisms) if prisms else usual
    by_size = defaultdict(list)
    for each in pictures:
        if each.prism and abs(each.prism.width / tile.width - 1) < 0.05:
            by_size[each.pixels.shape].append(each.prism)
    anchors = {size: tile_of(own).anchor for size, own in by_size.items()}
    made = [
        _sprite(number, views, tile, anchors.get(next(iter(views.values())).pixels.shape))
        for number, views in enumerate(_by_sprite(pictures), 1)
    ]
    made = _grouped(made)
    materials, rules = _materials(made, pictures)
    art = tuple({each.sheet.id: each.sheet for each in pictures}.values())
    return SpriteKit(tile[:3], tuple(made), art, materials, rules)


def files_in(folder: Path) -> Iterator[Path]:
    """Yield the pictures in a folder and in those below it, but for hidden ones."""
    seen = 0
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(each for each in folders if not each.startswith((".", "__")))
        seen += len(folders) + len(names)
        limits.require_within(seen, _MOST_ENTRIES, Text("the number of files"))
        paths = (Path(parent, name) for name in sorted(names) if not name.startswith("."))
        yield from (each for each in paths if each.suffix.lower() in images.SUFFIXES)


def frames_of(shown: Iterable[Sprite], art: Art) -> dict[int, Rgba]:
    """The first frame of each sprite whose picture can be read, by the sprite's id."""
    by_sheet, found = defaultdict(list), {}
    for sprite in shown:
        by_sheet[sprite.sheet].append(sprite)
    for sheet in (each for each in art if each.id in by_sheet):
        with suppress(DocumentError):
            pixels = images.sheet_pixels(sheet)
            height, width = pixels.shape[:2]
            for sprite in by_sheet[sheet.id]:
                cell = sprites.frame_cell(sprite, 0, 0, sheet.grid(width, height))
                if rect := sheet.frame_rect(cell, width, height):
                    found[sprite.id] = pixels[rect.slices]
    return found


def _sheets(path: Path) -> Iterator[tuple[Sheet, str]]:
    """Each picture that a path stands for, with its group."""
    if path.suffix.lower() in TILESET_SUFFIXES and not path.is_dir():
        tileset = load_tileset(path.as_posix())
        yield from ((each, tileset.name) for each in sheets_of(tileset))
    else:
        for file in files_in(path) if path.is_dir() else [path]:
            yield Sheet(1, file.stem, file.as_posix()), file.parent.name


def _pictures(paths: Sequence[Path], warnings: list[Text]) -> Iterator[_Picture]:
    with naming(paths[0]):
        sheets = [each for path in paths for each in _sheets(path.absolute())]
        limits.require_within(len(sheets), limits.SHEETS, Text("the number of pictures"))
    area = count = 0
    for done, (sheet, group) in enumerate(sheets):
        report(done / len(sheets))
        try:
            pixels = images.sheet_pixels(sheet)
        except DocumentError as error:
            warnings.append(Text("A picture was left out. {why}", why=error.text))
            continue
        height, width = pixels.shape[:2]
        grid, sheet = sheet.grid(width, height), replace(sheet, id=done + 1)
        area, count = area + width * height, count + grid[0] * grid[1]
        limits.require_within(area, 2 * limits.IMAGE_PIXELS, Text("the art's number of pixels"))
        limits.require_within(count, MOST_SPRITES, Text("the number of sprites"))
        for number in range(grid[0] * grid[1]):
            rect = sheet.frame_rect(cell_of(number, grid[0]), width, height) or Rect(0, 0, 1, 1)
            outline = Silhouette.of_pixels(pixels[rect.slices])
            if outline.bottoms.any():
                name = f"{sheet.name} {number}" if any(sheet.frame_size) else sheet.name
                own = grid if any(sheet.frame_size) else (0, 0)
                yield _Picture(
                    name, group, sheet, number, own, pixels[rect.slices], outline, prism_of(outline)
                )


def _by_sprite(pictures: list[_Picture]) -> Iterator[dict[str, _Picture]]:
    """Gather the pictures of one size whose names differ only in a facing, by that facing."""
    gathered: dict[object, dict[str, _Picture]] = defaultdict(dict)
    for each in pictures:
        found = _FACING.fullmatch(each.name)
        name, facing = (found[1], found[2].lower()) if found else (each.name, "")
        key: tuple[object, ...] = Path(each.sheet.path).parent, name, bool(found), each.pixels.shape
        key = (*key, each.sheet.id) if facing in gathered[key] else key
        gathered[key][facing] = each._replace(name=name)
    return iter(gathered.values())


def _sprite(
    number: int, views: dict[str, _Picture], tile: Prism, anchor: tuple[float, float] | None
) -> Sprite:
    pictures = list(views.values())
    first = pictures[0]
    sprite = Sprite(
        number,
        first.name,
        first.sheet.id,
        (1, 1, 1),
        (0, 0),
        tile.width,
        first.number,
        grid=first.grid,
        group=first.group,
    )
    tiles = round(first.prism.width / tile.width) if first.prism else 1
    if anchor is None or tiles > 1:
        anchor = first.prism.anchor if first.prism else _foot_of(pictures, tile)
    tiles = max(tiles, 1)
    base = Prism(tiles * tile.width, tiles * tile.depth, tile.side, anchor)
    fits = [fitted(each.name, each.pixels, each.outline, base) for each in pictures]
    (w, d, h), form, _, has_flat_top = _usual(fits)
    table = _FACINGS if views.keys() <= _FACINGS.keys() else _EIGHT_FACINGS
    facings = [table.get(each, 0) for each in views] if len(views) > 1 else [0]
    if form != "box":
        facings = _as_drawn(facings, fits, 2 if form == "arch" else 4)
    sprite = replace(
        sprite,
        size=(w * tiles, d * tiles, h),
        anchor=(round(anchor[0], 1), round(anchor[1], 1)),
        facings=() if facings == [0] else tuple(facings),
        sheets=tuple(each.sheet.id for each in pictures) if len(views) > 1 else (),
        form=form,
        walkable=has_flat_top and is_walkable(first.name),
    )
    return _as_wall(sprite, pictures, base) if form == "box" and tiles == 1 else sprite


def _as_wall(sprite: Sprite, pictures: list[_Picture], tile: Prism) -> Sprite:
    """Give a sprite a thin box if its one picture, or each of its four, shows a fence."""
    walls = [wall for each in pictures if (wall := wall_of(each.outline, tile))]
    facings = sprite.facings or (0,)
    if len(walls) < len(pictures) or sorted(facings) not in ([0], [0, 2, 4, 6]):
        return sprite
    axes = {(wall.axis + eighths // 2) % 2 for wall, eighths in zip(walls, facings, strict=True)}
    edges = tuple(wall.edge for wall in walls if wall.edge is not None)
    if len(axes) > 1 or 0 < len(edges) < len(walls):
        return sprite
    height = max(wall.height for wall in walls)
    size = (WALL, 1, height) if axes == {0} else (1, WALL, height)
    return replace(sprite, size=size, edges=edges)


def _usual(fits: list[Fitted]) -> Fitted:
    """What most of a sprite's pictures show."""
    return Counter(each._replace(facing=0) for each in fits).most_common(1)[0][0]


def _as_drawn(facings: list[int], fits: list[Fitted], period: int) -> list[int]:
    """Turn or reverse the facings, since kits do not agree on where the north of stairs is."""

    def agreement(choice: list[int]) -> int:
        return sum(
            (eighths // 2 - fit.facing) % period == 0
            for eighths, fit in zip(choice, fits, strict=True)
        )

    ways = ((way, shift) for way in (1, -1) for shift in (0, 2, 4, 6))
    return max(
        ([(way * each + shift) % 8 for each in facings] for way, shift in ways), key=agreement
    )


def _foot_of(pictures: list[_Picture], tile: Prism) -> tuple[float, float]:
    """The anchor of pictures that were trimmed, and so share none with the kit's tiles."""
    opaque = np.any([opaque_in(each.pixels) for each in pictures], axis=0)
    return sprites.fit(opaque, 1, 1, tile.width, Projection(*tile[:3]))[0]


def _grouped(made: list[Sprite]) -> list[Sprite]:
    """Group by a name's first word where three share it, and make each name unique in its group."""
    words = [re.split(r"[\W_\d]|(?<=[a-z])(?=[A-Z])", each.name)[0] for each in made]
    counts, taken, named = Counter(words), Counter[tuple[str, str]](), []
    is_one_folder = len({each.group for each in made}) == 1
    for sprite, word in zip(made, words, strict=True):
        group = word if word and is_one_folder and 3 <= counts[word] < len(made) else sprite.group
        taken[group, sprite.name] += 1
        name = (
            f"{sprite.name} ({count})" if (count := taken[group, sprite.name]) > 1 else sprite.name
        )
        named.append(replace(sprite, group=group, name=name))
    return named


def _materials(
    made: list[Sprite], pictures: list[_Picture]
) -> tuple[tuple[Material, ...], TileRules]:
    """Make ground of the plain blocks and flat tiles whose names say that they are ground."""
    by_frame = {(each.sheet.id, each.number): each for each in pictures}
    materials, rules = {}, {}
    for sprite in made:
        picture = by_frame[sprite.sheet, sprite.first]
        is_plain = (
            picture.prism and sprite.size[0] == 1 and sprite.form == "box" and not any(sprite.grid)
        )
        if is_plain and _GROUND.search(sprite.name) and not _EDGE.search(sprite.name):
            color = mean_color(picture.pixels)
            material = Material(sprite.name, color, "plain", color, is_walkable(sprite.name))
            materials[sprite.name] = material
            rules[sprite.name] = TileRule(material.subject, (TileChoice(Frame(sprite.sheet)),))
    kept = list(materials)[:_MOST_MATERIALS]
    return tuple(map(materials.__getitem__, kept)), TileRules(tuple(map(rules.__getitem__, kept)))
