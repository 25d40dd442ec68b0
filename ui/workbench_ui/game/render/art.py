"""The art of a game's maps: a thumbnail of each from afar, and its own tiles from near by."""

from collections import OrderedDict
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from workbench.game.model import Game
from workbench.game.survey import MapSurvey
from workbench.io.maps.guessing import says_collision
from workbench.io.maps.tiled.pictures import MapImages
from workbench.io.maps.tiled.records import GID_BITS, MapLayer, TiledMap, TiledTileset
from workbench_ui.canvas.map_layers import MapPicture
from workbench_ui.widgets.images import image_from_pixels

_PLAN = np.array([(58, 62, 78), (176, 182, 196)], np.uint8)
"""The colours of wall and floor, on a map that has no pictures."""
_THUMBNAIL_PIXELS = 2**25
_MOST_PICTURES = 48


class GameArt:
    """Holds the pictures of one game. It is made anew when one of their files changes."""

    def __init__(self, game: Game) -> None:
        self._found = {path for path, size in game.files.sizes.items() if isinstance(size, tuple)}
        cells = sum(each.bounds.w * each.bounds.h for each in game.surveys)
        self.side = next((side for side in (4, 2) if cells * side**2 <= _THUMBNAIL_PIXELS), 1)
        """The pixels of a cell in a thumbnail."""
        self._images = MapImages()
        self._squares: dict[object, NDArray[np.uint8]] = {}
        self._thumbnails: dict[str, tuple[object, QImage]] = {}
        self._pictures: OrderedDict[TiledMap, MapPicture] = OrderedDict()

    def has_art(self, survey: MapSurvey) -> bool:
        is_embedded = any(each.sheet and each.sheet.data for each in survey.map.tiled.tilesets)
        return is_embedded or not self._found.isdisjoint(survey.map.pictures)

    def lacks_thumbnail(self, survey: MapSurvey) -> bool:
        return self._thumbnails.get(survey.name, [None])[0] is not self._source(survey)

    def _source(self, survey: MapSurvey) -> object:
        return survey.map if self.has_art(survey) else survey

    def make_thumbnail(self, survey: MapSurvey) -> None:
        """Make a map's thumbnail. This may run on a thread."""
        tiled, side = survey.map.tiled, self.side
        if not self.has_art(survey):
            self._thumbnails[survey.name] = survey, image_from_pixels(_PLAN[survey.ground.costs])
            return
        _, _, width, height = survey.bounds
        image = Image.new(
            "RGBA", (width * side, height * side), f"#{tiled.background[3:] or '000'}"
        )
        for layer in (each for each in tiled.tile_layers if _is_shown(survey, each)):
            used, inverse = np.unique(layer.gids_in(survey.bounds) & GID_BITS, return_inverse=True)
            squares = np.stack([self._square(tiled.tileset_of(gid)) for gid in used.tolist()])
            squares[..., 3] = squares[..., 3] * layer.opacity
            cells = squares[inverse.reshape(height, width)].transpose(0, 2, 1, 3, 4)
            image.alpha_composite(Image.fromarray(cells.reshape(height * side, width * side, 4)))
        self._thumbnails[survey.name] = (
            survey.map,
            image_from_pixels(np.asarray(image.convert("RGB"))),
        )

    def _square(self, found: tuple[TiledTileset, int] | None) -> NDArray[np.uint8]:
        key = None
        if found:
            tileset, number = found
            own = tileset.tiles.get(number)
            key = tileset.sheet, tileset.tile_size, number, own and own.image
        if key not in self._squares:
            pixels = self._images.tile(*found) if found else None
            tile = Image.new("RGBA", (1, 1)) if pixels is None else Image.fromarray(pixels)
            self._squares[key] = np.asarray(tile.resize((self.side,) * 2, Image.Resampling.BOX))
        return self._squares[key]

    def draw_thumbnail(self, painter: QPainter, name: str, box: QRectF) -> None:
        if made := self._thumbnails.get(name):
            painter.drawImage(box, made[1])

    def draw_tiles(self, painter: QPainter, survey: MapSurvey, area: QRectF) -> None:
        """Draw a part of a map. The painter and the area count its own cells."""
        tiled = survey.map.tiled
        if tiled not in self._pictures:
            shown = tiled.with_layers(
                lambda layer: replace(layer, visible=_is_shown(survey, layer))
            )
            self._pictures[tiled] = MapPicture(shown, self._images)
            if len(self._pictures) > _MOST_PICTURES:
                self._pictures.popitem(last=False)
        self._pictures.move_to_end(tiled)
        width, height = tiled.tile_size
        to_pixels = QTransform.fromScale(width, height)
        if tiled.isometric:  # Its diamonds are straightened, so that cells are squares everywhere.
            left = tiled.size[1] * width // 2
            to_pixels = QTransform(width / 2, height / 2, -width / 2, height / 2, left, 0)
        painter.save()
        painter.setClipRect(area, Qt.ClipOperation.IntersectClip)
        painter.fillRect(area, QColor(f"#{tiled.background[3:] or '000'}"))
        painter.setTransform(to_pixels.inverted()[0], combine=True)
        self._pictures[tiled].draw(painter, to_pixels.mapRect(area))
        painter.restore()


def _is_shown(survey: MapSurvey, layer: MapLayer) -> bool:
    """Whether players see a layer.

    In Tiled, one for collisions is often left visible. In LDtk, its tiles are the walls' art.
    """
    return layer.visible and bool(survey.map.iid or not says_collision(layer.name))
