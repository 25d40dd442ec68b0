"""A scene as one view sees it at one moment. Only the boxes that are asked about get sorted."""

import math
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from workbench.core import DocumentError
from workbench.grid.cells import Mask
from workbench.scene import routes
from workbench.scene.columns import columns, parted, sliced_columns
from workbench.scene.forms import turned_forms
from workbench.scene.model import Scene, SceneObject, box_array
from workbench.scene.projection import Area, Floats, reaching, screen_bounds
from workbench.scene.sorting.index import AreaIndex, Ints
from workbench.scene.sorting.order import draw_list, sum_order
from workbench.scene.sorting.overhangs import order_with_overhangs
from workbench.scene.sorting.relation import TOLERANCE

EVERYWHERE: Area = (-1e9, -1e9, 1e9, 1e9)
_ALL = slice(None)
Overhangs = Mapping[int, tuple[float, float, float]]
"""The tile widths that each sprite's art reaches from its anchor: sideways, up and down."""


class Drawing(NamedTuple):
    """Pieces from back to front."""

    pieces: Floats
    owners: Ints
    """An object's row; or for raised ground, `~` its tile's number, counted row by row."""
    wholes: Floats
    """The box that each was cut from: an object's own, or a part of a slope or an arch."""
    bounds: Floats
    """A row for each: the area that its art may reach."""

    def only(self, rows: Ints | Mask) -> "Drawing":
        return Drawing(self.pieces[rows], self.owners[rows], self.wholes[rows], self.bounds[rows])


class SceneStage:
    """A scene's boxes in one view. Only those that reach into an area are sorted for it."""

    def __init__(
        self,
        scene: Scene,
        turn: int = 0,
        seconds: float = 0,
        exact: bool = True,
        overhangs: Overhangs = MappingProxyType({}),
        ceiling: float = math.inf,
    ) -> None:
        """The ground is cut away at `ceiling`, and so are the objects that stand that high."""
        self.scene = scene
        self.camera = scene.layout.camera(turn)
        self.ground = scene.ground.view(*self.camera.size, self.camera.turn).cut_at(ceiling)
        self.ceiling = ceiling
        self.shown = scene.shown & (scene.boxes[:, 2] < ceiling - TOLERANCE)
        self.steered: dict[int, SceneObject] = {}
        """The moving objects that stand where they were steered to, by row."""
        self.exact = exact
        self.refusal: DocumentError | None = None
        """Why some part could not be put in the exact order."""
        self.seconds = 0.0
        self.things = list(scene.objects)
        """The objects as they stand now."""
        self.boxes, bounds = scene.seen(self.camera.turn)
        if scene.moving_rows:
            self.boxes, bounds = self.boxes.copy("K"), bounds.copy("K")
        self.forms = turned_forms(scene.forms, self.camera.turn)
        self.tile_margin = 0.0
        """How far a tile's art may reach beyond its column, on screen."""
        self._reach = _reach_of(scene, overhangs)
        self.bounds = self._art_bounds(_ALL, bounds)
        """Four rows: the left, top, right and bottom of each object's art."""
        self._touched = self._with_shadows(_ALL)
        playing = [each.id for each in scene.sprites if each.plays_standing and each.frames > 1]
        on_the_spot = np.flatnonzero(np.isin(scene.sprite_ids, playing)).tolist()
        self.live_rows = sorted({*scene.moving_rows, *on_the_spot})
        """The objects whose picture depends on the time."""
        self.has_backdrop = not scene.solid.all()
        self._index: AreaIndex | None = None
        self._prepared: tuple[list[Area], Drawing] | None = None
        self.has_shadows = scene.layout.shadows and bool(self.boxes[:, 2].any())
        if seconds:
            self._pose(seconds)

    def advance(self, seconds: float) -> Floats:
        """Move what has a path. Returns, as four rows, the areas whose picture may change."""
        before = self._touched[:, self.live_rows]
        self._pose(seconds)
        after = self._touched[:, self.live_rows]
        self._index = self._index or AreaIndex(self._touched, self.scene.moving_rows)
        return np.vstack([np.minimum(before[:2], after[:2]), np.maximum(before[2:], after[2:])])

    def touched_by(self, rows: list[int]) -> Floats:
        """The areas that these objects and their shadows are drawn in, as four rows."""
        return self._touched[:, rows]

    def rows_in(self, area: Area) -> Ints:
        """The objects on show that, or whose shadows, reach into an area."""
        rows = self._index.within(area) if self._index else reaching(self._touched, area)
        return rows[self.shown[rows]]

    def backdrop_in(self, area: Area) -> Ints:
        """What has no footprint, in Tiled's order: by layer, and then from the top down."""
        rows = self.rows_in(area)
        rows = rows[~self.scene.solid[rows]]
        if not len(rows):
            return rows
        places = {each.id: place for place, each in enumerate(self.scene.layers)}
        layers = np.array([places[self.things[row].layer] for row in rows.tolist()])
        by_depth = ~np.array([each.keeps_order for each in self.scene.layers])[layers]
        x, y = self.boxes[rows, :2].T * by_depth
        return rows[np.lexsort((x, (x + y).round(6), layers))]

    def prepare(self, areas: list[Area], *, with_ground: bool = True) -> None:
        """Sort for several areas at once, which is quicker than for each in turn."""
        self._prepared = (areas, self._sort(areas, with_ground=with_ground)) if areas else None

    def pieces_in(self, area: Area, *, with_ground: bool = True) -> Drawing:
        if self._prepared and any(_holds(each, area) for each in self._prepared[0]):
            drawing = self._prepared[1]
        else:
            drawing = self._sort([area], with_ground=with_ground)
        return drawing.only(reaching(drawing.bounds.T, area))

    def all_pieces(self) -> Drawing:
        if not self._prepared or self._prepared[0] != [EVERYWHERE]:
            self.prepare([EVERYWHERE])
        return self.pieces_in(EVERYWHERE)

    def hiding(self, row: int) -> Drawing:
        """The pieces that hide an object's middle or its head, by their boxes or by wide art."""
        projection, (x, y, z, w, d, h) = self.camera.projection, self.boxes[row].tolist()
        left, top, right, bottom = self.bounds[:, row].tolist()
        drawing = self.pieces_in((left, top, right, bottom))
        later = drawing.only(np.maximum.accumulate(drawing.owners == row) & (drawing.owners != row))
        sight = np.array([1, 1, projection.tile_height / projection.height_step])
        art = later.bounds
        breadths = projection.tile_width * later.wholes[:, 3:5].sum(axis=1)
        is_wide = art[:, 2] - art[:, 0] > 0.75 * breadths
        is_wide &= (later.owners >= 0) & (self.forms[later.owners.clip(0)] == 0)
        hides = np.zeros(len(art), np.bool_)
        for up in (0.45, 0.9):
            point = x + w / 2, y + d / 2, z + up * h
            starts = (later.pieces[:, :3] - point) / sight
            hides |= (
                starts.max(axis=1) < (starts + later.pieces[:, 3:] / sight).min(axis=1) - TOLERANCE
            )
            at = projection.to_screen(*point)
            hides |= is_wide & ((art[:, :2] < at) & (art[:, 2:] > at)).all(axis=1)
        return later.only(hides)

    def _pose(self, seconds: float) -> None:
        self.seconds, self._prepared = seconds, None
        if not self.scene.moving_rows:
            return
        rows, posed = np.array(self.scene.moving_rows, np.intp), routes.posed(self.scene, seconds)
        things = list(map(self.steered.get, self.scene.moving_rows, posed))
        for row, thing in zip(self.scene.moving_rows, things, strict=True):
            self.things[row] = thing
        self.boxes[rows] = self.camera.view_boxes(box_array(each.box for each in things))
        self.has_shadows |= self.scene.layout.shadows and bool(self.boxes[rows, 2].any())
        self.bounds[:, rows] = self._art_bounds(
            rows, screen_bounds(self.boxes[rows], self.camera.projection)
        )
        self._touched[:, rows] = self._with_shadows(rows)

    def _art_bounds(self, rows: Ints | slice, bounds: Floats) -> Floats:
        """Widen the bounds of these rows' boxes by the art that overhangs."""
        if self._reach is None:
            return bounds
        x, y, z, w, d, _ = self.boxes[rows].T
        across, down = self.camera.projection.to_screen(x + w / 2, y + d / 2, z)
        side, up, below = self._reach[rows].T
        low = np.minimum(bounds[:2], [across - side, down - up])
        return np.vstack([low, np.maximum(bounds[2:], [across + side, down + below])])

    def _with_shadows(self, rows: Ints | slice) -> Floats:
        bounds = self.bounds[:, rows].copy()
        if self.scene.layout.shadows:
            bounds[3] += self.boxes[rows, 2].clip(0) * self.camera.projection.height_step
        return bounds

    def _raised_tiles_in(self, area: Area) -> Ints:
        ground, projection, margin = self.ground, self.camera.projection, self.tile_margin
        left, top, right, bottom = np.add(area, (-margin, -margin, margin, margin)).tolist()
        corners = [
            projection.to_ground(across, *place)
            for across in (left, right)
            for place in ((top - projection.tile_height, 0), (bottom, ground.peak))
        ]
        x0, y0 = np.clip(np.floor(np.min(corners, axis=0)), 0, ground.size).astype(int)
        x1, y1 = np.clip(np.ceil(np.max(corners, axis=0)), 0, ground.size).astype(int)
        y, x = np.nonzero(ground.tops[y0:y1, x0:x1])
        tiles: Ints = (y + y0) * ground.size[0] + x + x0
        return tiles[reaching(self._column_bounds(columns(ground, tiles)), area)]

    def _column_bounds(self, boxes: Floats) -> Floats:
        margin = self.tile_margin
        bounds = screen_bounds(boxes, self.camera.projection)
        return np.asarray(bounds + np.array([[-margin], [-margin], [margin], [margin]]))

    def _sort(self, areas: list[Area], *, with_ground: bool = True) -> Drawing:
        owners = np.unique(np.concatenate([self.rows_in(area) for area in areas]))
        owners = owners[self.scene.solid[owners]]
        boxes = self.boxes[owners]
        if self.exact and self.forms[owners].any():
            boxes, rows = parted(boxes, self.forms[owners])
            owners = owners[rows]
        bounds = self.bounds[:, owners]
        overhangs = np.zeros(len(owners), np.bool_)
        if self._reach is not None:
            overhangs = self._reach[owners].any(axis=1)
        projection = self.camera.projection
        try:
            if with_ground and self.ground.peak:
                tiles = np.unique(np.concatenate([self._raised_tiles_in(each) for each in areas]))
                slices, tiles = sliced_columns(self.ground, tiles, boxes)
                boxes, owners = np.vstack([boxes, slices]), np.append(owners, ~tiles)
                bounds = np.hstack([bounds, self._column_bounds(slices)])
                overhangs = np.pad(overhangs, (0, len(tiles)))
            pieces, sources = draw_list(boxes, projection) if self.exact else sum_order(boxes)
            if self.exact and overhangs.any():
                art = bounds[:, sources]
                order = order_with_overhangs(pieces, art, overhangs[sources], projection)
                pieces, sources = pieces[order], sources[order]
        except DocumentError as error:
            self.refusal = error
            # Past the sorter's limits, which Problems reports, a rough picture beats none.
            pieces, sources = sum_order(boxes)
        return Drawing(pieces, owners[sources], boxes[sources], bounds.T[sources])


def _reach_of(scene: Scene, overhangs: Overhangs) -> Floats | None:
    """How far each object's art overhangs on screen. In a larger box a sprite grows."""
    sprites = sorted(
        (each for each in scene.sprites if each.id in overhangs), key=lambda each: each.id
    )
    if not sprites:
        return None
    ids = [each.id for each in sprites]
    table = np.array([(0,) * 6, *((*overhangs[each.id], *each.size) for each in sprites)])
    rows = table[(np.searchsorted(ids, scene.sprite_ids) + 1) * np.isin(scene.sprite_ids, ids)]
    areas = scene.boxes[:, 3] * scene.boxes[:, 4] / (rows[:, 3] * rows[:, 4]).clip(TOLERANCE)
    return np.asarray(rows[:, :3] * np.sqrt(areas)[:, None] * scene.layout.tile_width)


def _holds(outer: Area, inner: Area) -> bool:
    return (
        outer[0] <= inner[0] <= inner[2] <= outer[2]
        and outer[1] <= inner[1] <= inner[3] <= outer[3]
    )
