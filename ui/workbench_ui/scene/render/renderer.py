"""Painting a stage: the one renderer behind the canvas, the thumbnails and the exports."""

import math
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QTransform

from workbench.core import Progress
from workbench.grid.cells import Mask, Rect
from workbench.scene.clips import Outline, share_of, share_of_part
from workbench.scene.footing import tiled_cells
from workbench.scene.ground import LEVEL
from workbench.scene.model import ZONE, Scene, SceneObject
from workbench.scene.projection import Area, Camera, Floats, reaching
from workbench.scene.sorting.index import Ints
from workbench.scene.sorting.relation import TOLERANCE
from workbench.scene.stage import Drawing, SceneStage
from workbench.scene.tiles import LayerTiles
from workbench_ui.canvas.areas import cells_meeting
from workbench_ui.editor.art_store import Pictures
from workbench_ui.scene.render.art import Look, animation_of, art_for, look_of
from workbench_ui.scene.render.cliffs import ColumnForm
from workbench_ui.scene.render.ground import GroundArt, forms_of
from workbench_ui.scene.render.layer_tiles import LayerArt, Pile
from workbench_ui.scene.render.models.modelling import polygon
from workbench_ui.scene.render.patterns import THICKNESS
from workbench_ui.scene.render.pieces import (
    FLOOR,
    Outlines,
    Piece,
    is_inside,
    paint_shadows,
    shadows_in,
)
from workbench_ui.scene.render.sprite_pictures import SpritePictures
from workbench_ui.scene.render.stamps import Stamps
from workbench_ui.widgets.images import image_from_pixels

FADED = 0.35
LAYER_TILE = -(2**40)
"""The owner of a piece that is a tile of a layer."""
_SMALLEST_DETAILED_TILE = 12
_MOST_COLUMNS_FROM_AFAR = 10_000


class Renderer:
    """Paints a stage, with a painter that is scaled and has the origin on a whole pixel.

    On the canvas, zones show, and what is too small to see is left out.
    """

    def __init__(
        self, scene: Scene, pictures: Pictures, turn: int = 0, *, on_canvas: bool = False
    ) -> None:
        self._on_canvas = on_canvas
        self._stamps = Stamps(1)
        self.sprites = SpritePictures(scene.sprites, pictures)
        self.ground_art = GroundArt(scene, pictures)
        self.show(scene, pictures, turn)

    def show(
        self,
        scene: Scene,
        pictures: Pictures,
        turn: int = 0,
        seconds: float = 0,
        exact: bool = True,
        ceiling: float = math.inf,
    ) -> None:
        if pictures is not self.sprites.pictures or scene.sprites != self.sprites.sprites:
            self.sprites = SpritePictures(scene.sprites, pictures)
        if not self.ground_art.suits(scene, pictures):
            self.ground_art = GroundArt(scene, pictures)
        self.stage = SceneStage(scene, turn, seconds, exact, self.sprites.overhangs, ceiling)
        self.layer_art = LayerArt(self.stage, self.sprites)
        reach = np.abs(self.layer_art.reach).max() if scene.tiles else 0
        self.stage.tile_margin = max(self.ground_art.margin, float(reach))
        self.faded: set[int] = set()
        """The owners that are drawn translucent."""
        self.walked = 0.0
        """Seconds since what is steered last stood still."""
        self._looks: dict[int, Look] = {}
        self._distinct_looks: dict[Look, Look] = {}

    def look(self, row: int) -> Look:
        if look := self._looks.get(row):
            return look
        stage, thing = self.stage, self.stage.things[row]
        frames, rate, plays_standing = animation_of(thing, stage.scene)
        is_live = thing.path is not None or (plays_standing and frames > 1)
        seconds = self.walked if row in stage.steered and not plays_standing else stage.seconds
        step = int(seconds * rate) % frames if is_live else 0
        look = look_of(thing, stage.scene, self.sprites, stage.camera.turn, step)
        if not is_live:
            # Shared, since to free one for each object would hold up the next edit.
            look = self._looks[row] = self._distinct_looks.setdefault(look, look)
        return look

    def stamps(self, scale: float) -> Stamps:
        if self._stamps.scale != scale:
            self._stamps = Stamps(scale)
        return self._stamps

    def paint_floor(self, painter: QPainter, area: QRectF) -> None:
        """The ground at height 0, which is behind everything."""
        stage, scaled = self.stage, painter.transform()
        cells = self._cells_in(area)
        if not (cells.w and cells.h):
            return
        if self._is_afar(scaled.m11()):
            colors = self.ground_art.colors[stage.ground.materials[cells.slices]]
            # Where raised tiles are left out, the higher ground is lighter.
            light = np.minimum(stage.ground.feet[cells.slices] * LEVEL, 8)[..., None] / 16
            colors[..., :3] += ((255 - colors[..., :3]) * light).astype(np.uint8)
            unturned = Camera(stage.camera.projection, stage.camera.view_size)
            painter.setTransform(cell_transform(unturned), combine=True)
            painter.drawImage(cells.x, cells.y, image_from_pixels(colors))
        else:
            stamps, tile = self.stamps(scaled.m11()), self.ground_art.tile
            painter.setTransform(QTransform.fromTranslate(scaled.dx(), scaled.dy()))
            for spot, code in self.floor_tiles(area, stamps):
                stamps.paint(painter, spot, tile, code)
        painter.setTransform(scaled)

    def floor_tiles(self, area: QRectF, stamps: Stamps) -> Iterator[tuple[list[int], int]]:
        """The spot and the code of each tile that shows in an area."""
        projection, cells = self.stage.camera.projection, self._cells_in(area)
        codes = self.ground_art.floor_codes(self.stage, cells)
        rows, columns = np.nonzero(codes)
        corners = np.column_stack([columns + cells.x, rows + cells.y, 0 * rows]).astype(np.float64)
        across, down = projection.to_screen(*corners.T)
        left, top, right, bottom = as_area(area, self.ground_art.margin)
        half = projection.tile_width / 2
        near = (across > left - half) & (across < right + half)
        near &= (down < bottom) & (down > top - 2 * projection.tile_height)
        spots = stamps.spots(corners[near], projection)
        return zip(spots, codes[rows, columns][near].tolist(), strict=True)

    def paint_objects(
        self, painter: QPainter, area: QRectF, progress: Progress | None = None
    ) -> None:
        """All that is in front of the floor: the backdrop, raised ground and solid objects."""
        stage, scaled = self.stage, painter.transform()
        stamps = self.stamps(scaled.m11())
        wanted = as_area(area, 1 / stamps.scale)
        painter.setTransform(QTransform.fromTranslate(scaled.dx(), scaled.dy()))
        for piece, _, opacity in self.backdrop(wanted, stamps):
            painter.setOpacity(opacity)
            piece.paint(painter, stamps)
        painter.setOpacity(1)
        shadows = {} if self._is_afar(stamps.scale) else shadows_in(stage, wanted)
        if FLOOR in shadows:
            paint_shadows(painter, shadows[FLOOR], stamps.scale)
        drawing = stage.pieces_in(wanted, with_ground=self.shows_columns(stamps.scale))
        for index, piece in enumerate(self.pieces(drawing, stamps, shadows)):
            if progress:
                progress.report(index / len(drawing.owners))
            if self.faded:
                painter.setOpacity(FADED if piece.owner in self.faded else 1)
            piece.paint(painter, stamps)
        painter.setOpacity(1)
        for piece in self._raised_zones(wanted, stamps):
            piece.paint(painter, stamps)
        painter.setTransform(scaled)

    def shows_columns(self, scale: float) -> bool:
        return not self._is_afar(scale) or self.stage.ground.raised_count <= _MOST_COLUMNS_FROM_AFAR

    def backdrop(self, area: Area, stamps: Stamps) -> Iterator[tuple[Piece, SceneObject, float]]:
        """Yield what has no footprint, in Tiled's order: its piece, its object and its opacity."""
        stage, layers = self.stage, self.stage.scene.layers
        if not (stage.has_backdrop or self.layer_art.layers):
            return
        rows, found = stage.backdrop_in(area), defaultdict(list)
        spots = stamps.spots(stage.boxes[rows], stage.camera.projection)
        for row, spot, at in zip(rows.tolist(), spots, stage.boxes[rows, :2].tolist(), strict=True):
            if stage.things[row].shape != ZONE or (self._on_canvas and stage.boxes[row, 2] <= 0):
                found[stage.things[row].layer].append(
                    (at, Piece(row, spot, art_for, (self.look(row),)), stage.things[row])
                )
        for layer in layers:
            own, tiles = found[layer.id], stage.scene.tiles_of(layer.id)
            if tiles and not (layer.hidden or self._is_afar(stamps.scale)):
                own = [*self._tiles_in(tiles, area, stamps), *own]
                if not layer.keeps_order:
                    own.sort(key=lambda each: (round(sum(each[0]), 6), each[0][0]))
            yield from ((piece, thing, layer.opacity) for _, piece, thing in own)

    def _raised_zones(self, area: Area, stamps: Stamps) -> list[Piece]:
        """The zones off the floor. They are drawn last, or what they lie on would hide them."""
        stage = self.stage
        if not (self._on_canvas and stage.has_backdrop):
            return []
        rows = stage.rows_in(area)
        rows = rows[stage.scene.zones[rows] & (stage.boxes[rows, 2] > 0)]
        spots = stamps.spots(stage.boxes[rows], stage.camera.projection)
        return [
            Piece(row, spot, art_for, (self.look(row),))
            for row, spot in zip(rows.tolist(), spots, strict=True)
        ]

    def _tiles_in(
        self, tiles: LayerTiles, area: Area, stamps: Stamps
    ) -> Iterator[tuple[list[float], Piece, SceneObject]]:
        projection, reach = self.stage.camera.projection, self.layer_art.reach
        x, y, sprites = self.layer_art.low_tiles(tiles, self._cells_in(as_rect(area)))
        middles = np.array(projection.to_screen(*_middles(x, y)))
        near = reaching(np.tile(middles, (2, 1)) + reach[:, None], area)
        near = near[np.lexsort((x[near], (x + y)[near]))]
        corners = np.column_stack([x, y, 0 * x])[near] + (*projection.to_ground(*tiles.offset), 0)
        for at, spot, index in zip(
            corners[:, :2].tolist(), stamps.spots(corners, projection), near.tolist(), strict=True
        ):
            thing, look = self.layer_art.tile(tiles, sprites[index])
            yield at, Piece(LAYER_TILE, spot, art_for, (look,)), thing

    def pieces(
        self, drawing: Drawing, stamps: Stamps, shadows: dict[int, Outlines]
    ) -> Iterator[Piece]:
        stage, projection = self.stage, self.stage.camera.projection
        boxes = drawing.wholes.copy()
        boxes[drawing.owners >= 0] = stage.boxes[drawing.owners[drawing.owners >= 0]]
        origins = boxes[:, :3].copy()
        columns: Iterator[tuple[int, ColumnForm, Pile]] = iter(())
        if (is_ground := drawing.owners < 0).any():
            tiles = ~drawing.owners[is_ground]
            y, x = np.divmod(tiles, stage.ground.size[0])
            origins[is_ground] = np.column_stack([x, y, 0 * x])
            columns = zip(
                self._codes_at(x, y),
                forms_of(stage.ground, tiles),
                self.layer_art.piles(x, y),
                strict=True,
            )
        is_cut = (drawing.pieces != drawing.wholes).any(axis=1).tolist()
        boxes[is_ground, 3:5] = 1
        is_part = (drawing.wholes != boxes).any(axis=1).tolist()
        spots, column_art = stamps.spots(origins, projection), self.ground_art.column
        for index, owner in enumerate(drawing.owners.tolist()):
            shares, whole = [], drawing.wholes[index]
            if is_cut[index]:
                shares.append(share_of(drawing.pieces[index].tolist(), whole.tolist(), projection))
            if owner >= 0:
                if is_part[index]:
                    box, number = boxes[index].tolist(), int(stage.forms[owner])
                    shares.append(share_of_part(whole.tolist(), box, number, projection))
                # What moves keeps to whole pixels, and so to one stamp.
                moving = stage.seconds and stage.things[owner].path
                spot = [*spots[index][:2], 0, 0] if moving else spots[index]
                yield Piece(owner, spot, art_for, (self.look(owner),), _clips(shares))
                continue
            code, form, pile = next(columns)
            if is_part[index]:
                ramp = [*origins[index, :2].tolist(), form.foot, 1, 1, form.top - form.foot]
                shares.append(share_of_part(whole.tolist(), ramp, form.side + 1, projection))
            yield Piece(
                owner,
                spots[index],
                column_art,
                (code, form, pile),
                _clips(shares),
                shadows.get(~owner),
            )

    def row_at(self, point: QPointF, among: Mask | None = None) -> int | None:
        """The object that is visible at a point of the screen. Only those `among` count."""
        among = self.stage.scene.within_reach if among is None else among
        row, boxes = self._row_under_zones(point, among), self.stage.boxes
        top = 0 if row is None else boxes[row, 2] + boxes[row, 5]
        for piece in reversed(self._raised_zones(as_area(QRectF(point, point)), self._stamps)):
            zone = piece.owner
            if among[zone] and boxes[zone, 2] > top - TOLERANCE and self._covers(zone, point):
                return int(zone)
        return row

    def _row_under_zones(self, point: QPointF, among: Mask) -> int | None:
        stage, area = self.stage, as_area(QRectF(point, point))
        sorted_pieces = self.pieces(stage.pieces_in(area), self._stamps, {})
        ground = stage.ground.hit(stage.camera.projection, point.x(), point.y())
        hit_tile = ~(int(ground[1]) * stage.ground.size[0] + int(ground[0])) if ground[2] else None
        for piece in reversed(
            [*(each for each, _, _ in self.backdrop(area, self._stamps)), *sorted_pieces]
        ):
            if all(is_inside(each, point) for each in piece.clips):
                if piece.owner == hit_tile:
                    return None
                if piece.owner >= 0 and among[piece.owner] and self._covers(piece.owner, point):
                    return int(piece.owner)
        return None

    def _covers(self, row: int, point: QPointF) -> bool:
        origin = self.stage.camera.projection.to_screen(*self.stage.boxes[row, :3].tolist())
        return art_for(self.look(row)).covers(point - QPointF(*origin))

    def _is_afar(self, scale: float) -> bool:
        return (
            self._on_canvas
            and self.stage.camera.projection.tile_width * scale < _SMALLEST_DETAILED_TILE
        )

    def _cells_in(self, area: QRectF) -> Rect:
        camera, margin = self.stage.camera, self.stage.tile_margin
        to_cells = cell_transform(Camera(camera.projection, camera.view_size)).inverted()[0]
        seen = to_cells.mapRect(area.adjusted(-margin, -margin, margin, margin))
        return cells_meeting(seen).grown(1).clipped(Rect(0, 0, *camera.view_size))

    def _codes_at(self, x: Ints, y: Ints) -> list[int]:
        around = Rect.spanning((int(x.min()), int(y.min())), (int(x.max()), int(y.max())))
        codes = self.ground_art.codes(self.stage.ground, around)
        return list(codes[y - around.y, x - around.x].tolist())


def _middles(x: Ints, y: Ints) -> Floats:
    return np.array([x + 0.5, y + 0.5, 0 * x], np.float64)


def _clips(shares: list[list[Outline]]) -> tuple[Outlines, ...]:
    return tuple([polygon(outline) for outline in share] for share in shares) if shares else ()


def cell_transform(camera: Camera) -> QTransform:
    """The transform from the world's ground to the screen."""
    origin, along_x, along_y = (QPointF(*camera.to_screen(*at)) for at in ((0, 0), (1, 0), (0, 1)))
    along_x, along_y = along_x - origin, along_y - origin
    return QTransform(along_x.x(), along_x.y(), along_y.x(), along_y.y(), origin.x(), origin.y())


def ground_rect(camera: Camera, cells: Rect | None = None) -> QRectF:
    rect = cell_transform(camera).mapRect(QRectF(*(cells or Rect(0, 0, *camera.size))))
    return rect.adjusted(0, 0, 0, THICKNESS * camera.projection.tile_height)


def picture_rect(renderer: Renderer) -> QRectF:
    """All that there is to see."""
    stage, margin = renderer.stage, renderer.ground_art.margin - 1
    rect = ground_rect(stage.camera)
    rect.setTop(stage.ground.skyline(stage.camera.projection))
    rect.adjust(0, -margin, 0, margin)
    if (
        stage.scene.tiles
        and (used := tiled_cells(stage.scene) | (stage.scene.terrain.materials > 0)).any()
    ):
        # A map's tiles need not fill the diamond, as those of a staggered one do not.
        y, x = np.nonzero(np.rot90(used, -stage.camera.turn))
        across, down = stage.camera.projection.to_screen(*_middles(x, y))
        top = (down - stage.ground.tops[y, x] * LEVEL * stage.camera.projection.height_step).min()
        reach = np.abs(renderer.layer_art.reach).clip(stage.camera.projection.tile_height / 2)
        reach[:2] *= -1
        rect = as_rect((reach + np.array([across.min(), top, across.max(), down.max()])).tolist())
    if (bounds := stage.bounds.compress(stage.scene.shown, axis=1)).size:
        rect |= as_rect([*bounds[:2].min(axis=1), *bounds[2:].max(axis=1)])
    return rect


def as_area(rect: QRectF, margin: float = 0) -> Area:
    return rect.left() - margin, rect.top() - margin, rect.right() + margin, rect.bottom() + margin


def as_rect(area: Area | list[float]) -> QRectF:
    return QRectF(QPointF(*area[:2]), QPointF(*area[2:]))
