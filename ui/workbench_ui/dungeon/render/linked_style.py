"""A floor whose art is the layers of a map from Tiled or LDtk, or has such layers added."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath

from workbench.core import Progress, Text
from workbench.core.model import roles
from workbench.dungeon.drawing.tiling import repainted
from workbench.dungeon.formats.maps.legend import GROUND
from workbench.dungeon.formats.maps.objects import Placed, following
from workbench.dungeon.model.built_in_types import is_picked_up
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Thing
from workbench.dungeon.model.floor import Floor
from workbench.dungeon.themes.dressing import covered
from workbench.grid.cells import Mask, Rect, cells_of
from workbench.io.files import stamp_of
from workbench.io.maps.marks import layer_role
from workbench.io.maps.tiled.blocking import label_of
from workbench.io.maps.tiled.geometry import outline
from workbench.io.maps.tiled.linked import LinkedMap
from workbench.io.maps.tiled.pictures import linked_files, picture_warnings
from workbench.io.maps.tiled.records import ImageLayer, MapLayer, MapObject, ObjectLayer
from workbench_ui.canvas.map_layers import MapPicture, enter_layer, is_drawn
from workbench_ui.dungeon.render.style import ThingDisplay
from workbench_ui.dungeon.render.tile_style import TileStyle
from workbench_ui.dungeon.render.tileset import tileset_for
from workbench_ui.editor.art_store import Pictures


class _TileObject(NamedTuple):
    placed: Placed
    box: QRectF
    thing: int
    """The id of the thing that it became, or 0."""


class LinkedArt:
    """A floor's layers, with their tilesets and pictures as the files were when it was made."""

    def __init__(self, link: LinkedMap) -> None:
        self._unread: list[Text] = []
        self.link, self.map = link, link.read(self._unread)
        self.picture = MapPicture(self.map)
        self.files = [Path(each) for each in linked_files(self.map)]
        self._stamps = list(map(stamp_of, self.files))

    @property
    def is_current(self) -> bool:
        return self._stamps == list(map(stamp_of, self.files))

    @cached_property
    def warnings(self) -> tuple[Text, ...]:
        return (*self._unread, *picture_warnings(self.map))

    @cached_property
    def objects(self) -> dict[MapLayer, list[_TileObject]]:
        """The objects that have a picture, in the order of drawing."""
        return {
            layer: [
                self._placed(each, layer)
                for each in sorted(layer.objects, key=lambda each: each.y if layer.top_down else 0)
                if is_drawn(each) and (not each.gid or self.picture.has_picture(each.gid))
            ]
            for layer in self.map.object_layers
            if layer.visible
        }

    @cached_property
    def pictured(self) -> frozenset[int]:
        """The ids of the things that have a picture in the map."""
        return frozenset(each.thing for found in self.objects.values() for each in found)

    @cached_property
    def bare(self) -> Mask:
        """The cells whose pictures are missing, or all if the map has no art. We draw those."""
        tiled, shown = self.map, [each for each in self.map.flat_layers if each.visible]
        bare = np.zeros((tiled.bounds.h, tiled.bounds.w), bool)
        objects = (each.placed.object for found in self.objects.values() for each in found)
        has_art = any(isinstance(each, ImageLayer) for each in shown) or any(
            each.gid and not label_of(tiled, each) for each in objects
        )
        for layer in (each for each in tiled.tile_layers if each.visible):
            used = list(filter(None, np.unique(layer.gids).tolist()))
            missing = [gid for gid in used if not self.picture.has_picture(gid)]
            bare |= np.isin(layer.gids_in(tiled.bounds), missing)
            has_art |= len(missing) < len(used)
        return bare if has_art else np.ones_like(bare)

    def _placed(self, each: MapObject, layer: ObjectLayer) -> _TileObject:
        corners = outline(self.map, each) + layer.offset
        box = QRectF(*corners.min(axis=0).tolist(), *np.ptp(corners, axis=0).tolist())
        return _TileObject(Placed(each, layer, self.map), box, self.link.ids.get(each.id, 0))


_read = lru_cache(maxsize=4)(LinkedArt)


def linked_art(link: LinkedMap) -> LinkedArt:
    """The art of a link: the same object for as long as none of its files changes."""
    if not _read(link).is_current:
        _read.cache_clear()
    return _read(link)


@dataclass(frozen=True)
class LinkedStyle:
    tiles: TileStyle
    art: LinkedArt

    @property
    def side(self) -> int:
        return max(self.art.map.tile_size)

    def as_tiled_draws_it(self, dungeon: Dungeon, floor: int, progress: Progress) -> QImage | None:
        """The map in its own pixels, or None where its layers are not all of the ground."""
        level, link = dungeon.floors[floor], self.art.link
        if link.overlay or link.level or level.props or self._ours(dungeon, floor).any():
            return None
        return MapPicture(following(self.art.map, dungeon, level)).image(progress)

    def _ours(self, dungeon: Dungeon, floor: int) -> Mask:
        """The cells that are drawn in our tiles, over the map's."""
        ours = repainted(dungeon.floors[floor]) | covered(dungeon, floor)
        return ours | self.art.bare if ours.shape == self.art.bare.shape else ours

    def paint(
        self, painter: QPainter, dungeon: Dungeon, floor: int, area: Rect, display: ThingDisplay
    ) -> None:
        level, layers = dungeon.floors[floor], self.art.map.flat_layers
        ours = [layer_role(layer) for layer in layers]
        below = 0 if self.art.link.overlay else None
        if GROUND in ours:
            below = ours.index(GROUND)
        self._paint_layers(painter, layers[:below], dungeon, level, area, display)
        painter.save()
        if self.art.link.overlay or _clip_to(painter, self._ours(dungeon, floor), area):
            self.tiles.paint_ground(painter, dungeon, floor, area)
            if not self.art.link.overlay:
                self._paint_layers(
                    painter, list(self.art.objects), dungeon, level, area, display, things_only=True
                )
        painter.restore()
        if not (self.art.link.overlay or level.own_themes):
            self.tiles.paint_props(painter, dungeon, floor, area)
        if below is not None:
            self._paint_layers(painter, layers[below:], dungeon, level, area, display)
        self.tiles.paint_things(painter, dungeon, floor, area, display, self.art.pictured)

    def _paint_layers(
        self,
        painter: QPainter,
        layers: Sequence[MapLayer],
        dungeon: Dungeon,
        floor: Floor,
        area: Rect,
        display: ThingDisplay,
        things_only: bool = False,
    ) -> None:
        (across, down), (left, top, _, _) = self.art.map.tile_size, self.art.map.bounds
        pixels = QRectF(
            (area.x + left) * across, (area.y + top) * down, area.w * across, area.h * down
        )
        painter.save()
        is_smaller = painter.worldTransform().m11() < min(across, down)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, is_smaller)
        painter.translate(-left, -top)
        painter.scale(1 / across, 1 / down)
        for layer in layers:
            if layer in self.art.objects:
                self._paint_objects(painter, layer, dungeon, floor, pixels, display, things_only)
            elif layer.visible:
                self.art.picture.draw_layer(painter, layer, pixels)
        painter.restore()

    def _paint_objects(
        self,
        painter: QPainter,
        layer: MapLayer,
        dungeon: Dungeon,
        floor: Floor,
        pixels: QRectF,
        display: ThingDisplay,
        things_only: bool,
    ) -> None:
        """Draw a layer's objects. One that became a thing is drawn where that thing now is."""
        for placed, box, thing_id in self.art.objects[layer]:
            thing = floor.parts.get(thing_id)
            if isinstance(thing, Thing):
                row = dungeon.type_of(thing)
                is_gone = thing.id in display.used and (
                    row.role in roles.DOORS or is_picked_up(row)
                )
                shift, is_shown = placed.shift_to(dungeon, thing), not is_gone
            else:
                shift, is_shown = (0, 0), not (thing_id or things_only)
            if is_shown and box.translated(*shift).intersects(pixels):
                painter.save()
                enter_layer(painter, layer)
                painter.translate(*shift)
                self.art.picture.draw_object(painter, placed.object, layer.tint)
                painter.restore()


def style_for(dungeon: Dungeon, floor: int, pictures: Pictures) -> TileStyle | LinkedStyle:
    """The style that draws a floor. The view asks at each change, so this must be quick."""
    tiles, link = TileStyle(tileset_for(dungeon, pictures)), dungeon.floors[floor].layers
    return LinkedStyle(tiles, linked_art(link)) if link else tiles


def _clip_to(painter: QPainter, cells: Mask, area: Rect) -> bool:
    """Clip to the cells of a floor that lie in `area`, and say whether there are any."""
    if cells[area.slices].all():
        return True
    path = QPainterPath()
    for x, y in cells_of(cells[area.slices]).tolist():
        path.addRect(area.x + x, area.y + y, 1, 1)
    painter.setClipPath(path, Qt.ClipOperation.IntersectClip)
    return not path.isEmpty()
