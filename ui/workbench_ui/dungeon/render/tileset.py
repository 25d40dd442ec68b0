"""A dungeon's tiles at any size: those of the designer's rules, and those of the preset."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache, partial

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPen

from workbench.art.autotile import NO_TILE, Picks, pick_frame
from workbench.art.rules import TileRules
from workbench.art.themes import Theme, Themes
from workbench.core import DocumentError, Text
from workbench.core.derived import derived
from workbench.core.model.sheets import Frame
from workbench.core.model.types import EntityType, EntityTypes
from workbench.dungeon.drawing import tiling
from workbench.dungeon.drawing.tiling import (
    COLUMNS,
    EDGE_MASKS,
    ROWS,
    PresetLayers,
    Slot,
    Slots,
    block_of,
)
from workbench.dungeon.formats.export_options import LARGEST_TILE
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.furnishings import FURNISHING_TITLES, LABEL
from workbench.dungeon.model.terrain import BUILT_IN_TERRAINS, CORRIDOR, ROCK, Terrain, Terrains
from workbench.grid.cells import Cell, Rect
from workbench_ui.dungeon.render.art.pixels import ROCK_COLOR, SIDE, Pixels, rgba
from workbench_ui.dungeon.render.art.slots import paper_tile, screen_tile
from workbench_ui.dungeon.render.drawn.symbols import draw_symbol
from workbench_ui.editor.art_store import Pictures
from workbench_ui.editor.tile_painter import MOST_OVERHANG, TilePainter
from workbench_ui.widgets.images import (
    blank_image,
    image_from_pixels,
    mosaic_of,
    pixels_of,
    resized,
    words_of,
)

SMALLEST_TILE = 8
_SLOT_BITS = 12
_NO_PICTURES = Pictures()

DrawTile = Callable[[int, Sequence[Terrain]], Pixels]


class Tileset:
    """The images of a dungeon's tiles, each made when it is first asked for."""

    def __init__(
        self,
        pictures: Pictures,
        draw: DrawTile,
        terrains: Terrains,
        types: EntityTypes,
        rules: TileRules,
        themes: Themes = (),
    ) -> None:
        self.rules = rules.with_sheet_ids({each: each for each in pictures.sheets})
        """The rules, less the tiles whose picture is missing. The preset stands in for those."""
        self._draw, self._terrains, self.pictures = draw, terrains, pictures
        self.has_themes = bool(themes)
        image = pictures.sheet(rules.preset)
        self._template = image if image is not None and _is_a_template(image) else None
        self.side = SIDE if self._template is None else self._template.width() // COLUMNS
        """The side of the preset's tiles, in the pixels of their art."""
        self.own_poses = dict(enumerate(tiling.own_poses(types), block_of(len(terrains))))
        self.count = block_of(len(terrains)) + len(self.own_poses)
        self.cell = _cell_of(self.rules, pictures)
        """The size of the rules' tiles."""
        cells = dict.fromkeys(self.rules.sheet_ids, self.cell) if self.cell else {}
        self._assigned, self.themes = TilePainter(pictures, cells), theme_painter(pictures, themes)
        is_odd = any(self._assigned.extent(frame) != (1, 1) for frame in self.rules.frames)
        self.overhang = MOST_OVERHANG if is_odd else 0
        self.tile = lru_cache(maxsize=1024)(self._tile)
        """The image of a slot, so many pixels a side."""
        self.fitted = lru_cache(maxsize=256)(self._fitted)
        """The image of a frame, standing in a box of this width and height."""
        self._original = lru_cache(maxsize=None)(self._original_tile)
        self._stack = lru_cache(maxsize=2048)(self._stacked)

    def sheet(self, size: int, count: int | None = None) -> QImage:
        """The preset's first so many slots, or all of them."""
        count = count or self.count
        image = blank_image(COLUMNS * size, math.ceil(count / COLUMNS) * size)
        with QPainter(image) as painter:
            for slot in range(count):
                row, column = divmod(slot, COLUMNS)
                painter.drawImage(column * size, row * size, self.tile(slot, size))
        return image

    def draw_preset(
        self, painter: QPainter, layers: Sequence[Slots], area: Rect, size: int
    ) -> None:
        """Draw the preset's layers of `area`, at `size` pixels a cell."""
        keys = np.zeros(layers[0].shape, np.int64)
        for layer in layers:
            keys = keys << _SLOT_BITS | layer - NO_TILE
        if keys.any():
            image = mosaic_of(keys, lambda key: self._stack(key, size))
            painter.drawImage(area.x * size, area.y * size, image)

    def draw_picks(self, painter: QPainter, picks: Picks, area: Rect, size: int) -> None:
        """Draw the rules' tiles. One of another size stands on its cell's corner, as in Tiled."""
        self._assigned.draw_picks(painter, self.rules.frames, picks, area, size)

    def draw_corners(self, painter: QPainter, picks: Picks, area: Rect, size: int) -> None:
        """Draw the rules' tiles that are centred on the corners of the cells of `area`."""
        painter.save()
        painter.setClipRect(QRectF(*(each * size for each in area)), Qt.ClipOperation.IntersectClip)
        painter.translate(-(size // 2), -(size // 2))
        self.draw_picks(painter, picks, Rect(area.x, area.y, area.w + 1, area.h + 1), size)
        painter.restore()

    def own_frame(self, row: EntityType, cell: Cell = (0, 0)) -> Frame | None:
        """The designer's picture of a type on this cell: its assigned tile, or else its sprite."""
        if self.rules:
            assigned = pick_frame(self.rules, tiling.type_subject(row.name), cell)
            if self.pictures.frame(assigned) is not None:
                return assigned
        return row.sprite if row.sprite and self.pictures.frame(row.sprite) is not None else None

    def icon(self, row: EntityType, size: int) -> QImage:
        """The picture of a type, so many pixels a side."""
        if frame := self.own_frame(row):
            return self.fitted(frame, size, size)
        own = (slot for slot, (each, _) in self.own_poses.items() if each.name == row.name)
        return self.tile(next(own, tiling.poses_of(row)[0]), size)

    def swatch(self, terrain: int, size: int) -> QImage:
        """A patch of one cell of a terrain, on room floor."""
        assigned = pick_frame(self.rules, tiling.terrain_subject(self._terrains[terrain].name))
        if assigned:
            return self.fitted(assigned, size, size)
        if terrain <= CORRIDOR:
            lone_wall = EDGE_MASKS.index(0b01010101)
            return self.tile((lone_wall, Slot.ROOM, Slot.CORRIDOR)[terrain - ROCK], size)
        mask = 0b00010001 if self._terrains[terrain].look == "bridge" else 0b01010101
        return self._piled([Slot.ROOM, block_of(terrain) + EDGE_MASKS.index(mask)], size)

    def _tile(self, slot: int, size: int) -> QImage:
        if slot not in self.own_poses:
            return resized(self._original(slot), size, size)
        row, borrowed = self.own_poses[slot]
        if row.sprite and self.pictures.frame(row.sprite) is not None:
            return self.fitted(row.sprite, size, size)
        if borrowed == NO_TILE:
            return token(row, size, size)
        image = self._original(borrowed)
        return resized(image if self._draw is paper_tile else _tinted(image, row.color), size, size)

    def _original_tile(self, slot: int) -> QImage:
        if self._template is None or slot >= COLUMNS * ROWS:
            return image_from_pixels(_drawn(self._draw, slot, self._terrains))
        row, column = divmod(slot, COLUMNS)
        return self._template.copy(column * self.side, row * self.side, self.side, self.side)

    def _fitted(self, frame: Frame, width: int, height: int) -> QImage:
        box = blank_image(width, height)
        if (image := self.pictures.frame(frame)) is not None:
            fit = image.size().scaled(width, height, Qt.AspectRatioMode.KeepAspectRatio)
            w, h = max(fit.width(), 1), max(fit.height(), 1)
            with QPainter(box) as painter:
                painter.drawImage((width - w) // 2, height - h, resized(image, w, h))
        return box

    def _piled(self, slots: Sequence[int], size: int) -> QImage:
        image = blank_image(size, size)
        with QPainter(image) as painter:
            for slot in slots:
                painter.drawImage(0, 0, self.tile(slot, size))
        return image

    def _stacked(self, key: int, size: int) -> NDArray[np.uint32]:
        shifts = reversed(range(0, _SLOT_BITS * len(PresetLayers._fields), _SLOT_BITS))
        slots = ((key >> shift) % 2**_SLOT_BITS + NO_TILE for shift in shifts)
        return words_of(self._piled([slot for slot in slots if slot != NO_TILE], size))


def theme_painter(pictures: Pictures, themes: Sequence[Theme]) -> TilePainter:
    """What draws the stacks of these themes, each by the size of its own cells."""
    cells: dict[int, tiling.Size] = {}
    for theme in themes:
        if cell := theme.cell if all(theme.cell) else _cell_of(theme.tileset, pictures):
            cells |= dict.fromkeys(theme.sheet_ids, cell)
    return TilePainter(pictures, cells)


def _cell_of(rules: TileRules, pictures: Pictures) -> tiling.Size | None:
    images = {frame: pictures.frame(frame) or QImage() for frame in rules.frames}
    return tiling.commonest_size(rules, {f: (e.width(), e.height()) for f, e in images.items()})


@derived
def _tilesets(pictures: Pictures) -> Callable[..., Tileset]:
    """Return a maker of tilesets that keeps the last few, for as long as the pictures last."""
    return lru_cache(maxsize=4)(partial(Tileset, pictures))


def tileset_for(
    dungeon: Dungeon, pictures: Pictures = _NO_PICTURES, *, on_paper: bool = False
) -> Tileset:
    """A dungeon's tiles. While a picture is missing or unfit, the built-in art stands in."""
    draw, rules = (paper_tile, TileRules()) if on_paper else (screen_tile, dungeon.tileset)
    themes = () if on_paper else dungeon.themes
    return _tilesets(pictures)(draw, dungeon.terrains, dungeon.types, rules, themes)


def built_in() -> Tileset:
    """The tiles of a dungeon that has no art, terrains or types of its own."""
    return _tilesets(_NO_PICTURES)(screen_tile, BUILT_IN_TERRAINS, (), TileRules())


def require_template(sheet: QImage) -> None:
    """Refuse a picture that does not have the template's layout."""
    if not _is_a_template(sheet):
        raise DocumentError(
            Text(
                "a tileset is {columns} tiles across and {rows} down, each {least} to {most}"
                " pixels square, but this picture is {width}×{height}",
                columns=COLUMNS,
                rows=ROWS,
                least=SMALLEST_TILE,
                most=LARGEST_TILE,
                width=sheet.width(),
                height=sheet.height(),
            )
        )


@lru_cache(maxsize=4096)
def _drawn(draw: DrawTile, slot: int, terrains: Terrains) -> Pixels:
    """A built-in tile. It outlives its tileset, since each export makes a new one."""
    return draw(slot, terrains)


def _is_a_template(sheet: QImage) -> bool:
    side = sheet.width() // COLUMNS
    whole = sheet.width() == side * COLUMNS and sheet.height() >= side * ROWS
    return whole and SMALLEST_TILE <= side <= LARGEST_TILE


def _tinted(image: QImage, color: str) -> QImage:
    """The picture in shades of one colour. Its outlines stay dark and its highlights light."""
    pixels, tint = pixels_of(image), rgba(color)[:3]
    light = pixels[..., :3].mean(axis=2)
    shades = [np.interp(light, (0, 140, 255), (0, channel, 255)) for channel in tint]
    pixels[..., :3] = np.dstack(shades)
    return image_from_pixels(pixels)


def token(row: EntityType, width: int, height: int, opacity: float = 1) -> QImage:
    """The picture of a type that has no art: its initial on a disc, or on a plate if it is long.

    Furniture has its ink symbol, in its colour.
    """
    image, font = blank_image(width, height), QFont()
    size, color = min(width, height), QColor(row.color)
    font.setBold(True)
    font.setPixelSize(max(size // 2, 1))
    disc = QRectF(0.12 * size, 0.12 * size, width - 0.24 * size, height - 0.24 * size)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setOpacity(opacity)
        if row.look in FURNISHING_TITLES and row.look != LABEL:
            painter.translate(width / 2, height / 2)
            painter.scale(size, size)
            draw_symbol(painter, row.look, row, paper=color)
            return image
        painter.setPen(QPen(QColor(ROCK_COLOR), size / 14))
        painter.setBrush(color)
        if width == height:
            painter.drawEllipse(disc)
        else:
            painter.drawRoundedRect(disc, 0.38 * size, 0.38 * size)
        painter.setFont(font)
        painter.setPen(QColor(ROCK_COLOR if color.lightness() > 110 else "white"))
        painter.drawText(disc, Qt.AlignmentFlag.AlignCenter, row.name.strip()[:1].upper())
    return image
