"""The art of a scene's ground. A tile's code is a number that holds all that its picture needs."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor, QImage, QTransform

from workbench.art.autotile import pick_frame, pick_tiles
from workbench.core.model.sheets import Frame
from workbench.grid.cells import Rect, cut_out
from workbench.scene.footing import hidden_ground
from workbench.scene.ground import LEVEL, SIDES, Ground, luck_of
from workbench.scene.materials import CLIFF, RAMP, TILED, TOP, Material
from workbench.scene.model import Scene
from workbench.scene.stage import SceneStage
from workbench_ui.editor.art_store import Pictures
from workbench_ui.scene.render.art import Art
from workbench_ui.scene.render.cliffs import ColumnArt, ColumnForm
from workbench_ui.scene.render.layer_tiles import Pile, pile_art
from workbench_ui.scene.render.models.modelling import Facet
from workbench_ui.scene.render.own_tiles import (
    OwnTileArt,
    TileFit,
    Wedge,
    fit_tiles,
    undercoat_of,
    wedges_of,
)
from workbench_ui.scene.render.patterns import TileLook, earth_of, pattern_art

Codes = NDArray[np.int64]
_VARIANT, _BORDERS, _CLIFFS, _LINES, _BURIED, _TOP, _UNDER = 8, 12, 16, 20, 24, 25, 44
"""Where each part starts in a code. The material comes first."""
_PICK_BITS = 2**19 - 1


class GroundArt:
    def __init__(self, scene: Scene, pictures: Pictures) -> None:
        self._materials, self._tileset, self._pictures = scene.materials, scene.tileset, pictures
        self._projection = scene.layout.projection
        self._fits: dict[tuple[int, str], TileFit] = {}
        self._undercoats: dict[Frame, Facet | None] = {}
        self._wedges: dict[str, list[Wedge]] = {}
        colors = [(0, 0, 0, 0), *(QColor(each.color).getRgb() for each in scene.materials)]
        self.colors = np.array(colors, np.uint8)
        """The RGBA colour of each material, by its number."""
        own = [self._own_art(0, [frame]) for frame in self._frames_of(TOP)]
        corners = [each.bounds.getCoords() for each in own if each]
        half, height = self._projection.tile_width / 2, self._projection.tile_height
        beyond = np.array([(0, 0, 0, 0), *corners]) * (-1, -1, 1, 1) - (half, 0, half, height)
        self.margin = (
            max(float(beyond.max()), 0) + max(abs(each.tile_offset) for each in scene.materials) + 1
        )
        """How far a tile's art may reach beyond its diamond."""

    def suits(self, scene: Scene, pictures: Pictures) -> bool:
        ours = self._materials, self._tileset, self._projection
        is_same = ours == (scene.materials, scene.tileset, scene.layout.projection)
        return is_same and (pictures is self._pictures or not scene.tileset)

    def material(self, code: int) -> Material:
        return self._materials[(code & 255) - 1]

    def has_own_art(self, code: int) -> bool:
        return bool(code >> _TOP)

    def codes(self, ground: Ground, area: Rect) -> Codes:
        """The code of each tile of `area`; 0 where there is no ground."""
        window = cut_out(ground.materials, area.grown(2)).astype(np.int64)

        def beside(dx: int, dy: int) -> Codes:
            return window[Rect(2 + dx, 2 + dy, area.w, area.h).slices]

        here = beside(0, 0)
        y, x = np.mgrid[area.slices]
        codes = here | ((x + y) % 2 + np.where(luck_of(x, y) % 4, 0, 2)) << _VARIANT
        patterns = np.array(["", *(each.pattern for each in self._materials)])
        road, water = (patterns == "road")[here], (patterns == "water")[here]
        for side, (dx, dy) in enumerate(SIDES):
            other = beside(dx, dy)
            codes |= ((other != here) & (other != 0) & (road | water)) << _BORDERS + side
            codes |= ((other == 0) & (side < 2)) << _CLIFFS + side
            two_wide = (
                (beside(-dx, -dy) != here) & (other == here) & (beside(2 * dx, 2 * dy) != here)
            )
            codes |= (road & two_wide) << _LINES + side
        if self._tileset:
            subjects = ["", *(each.subject for each in self._materials)]
            under, top = (
                each.astype(np.int64) + 1
                for each in pick_tiles(self._tileset, subjects, ground.materials, area)
            )
            codes = np.where(top, here | top << _TOP | under << _UNDER, codes)
        return np.where(here > 0, codes, 0)

    def floor_codes(self, stage: SceneStage, area: Rect) -> Codes:
        """The codes of the layer at height 0, which has bare earth under raised tiles."""
        ground = stage.ground
        codes = self.codes(ground, area)
        if stage.scene.tiles:
            codes[np.rot90(hidden_ground(stage.scene), -stage.camera.turn)[area.slices]] = 0
        buried = (ground.tops[area.slices] > 0) & (codes >> _TOP == 0)
        return np.where(buried & (codes > 0), codes & (255 | 15 << _CLIFFS) | 1 << _BURIED, codes)

    def tile(self, code: int) -> Art:
        """A tile's art, drawn about its far corner."""
        look = self._look(code)
        if code >> _BURIED & 1:
            earth = earth_of(look.material, look.material.color)
            look = look._replace(material=Material("", earth, "plain", earth))
        return self._own_tile(code) or pattern_art(look, self._projection)

    def column(self, code: int, form: ColumnForm, pile: Pile = ()) -> Art:
        ends = [
            max(form.height(1, 0), form.height(1, 1)),
            max(form.height(0, 1), form.height(1, 1)),
        ]
        cliffs = sum((form.below[side] < ends[side] or not ends[side]) << side for side in (0, 1))
        look = self._look(code)._replace(cliffs=cliffs)
        top = self._own_tile(code) or pattern_art(look, self._projection, with_earth=False)
        tiles = pile_art(pile)
        if tiles and look.material.pattern == TILED:
            top, tiles = tiles, None
        cliff = self._part(look.material, CLIFF)
        ramp = self._ramp(look.material, form) if form.top != form.foot else None
        if cliff is None and isinstance(top, OwnTileArt) and top.thickness:
            cliff = top
        return ColumnArt(ramp or top, cliff, look.material, form, self._projection, tiles)

    def _ramp(self, material: Material, form: ColumnForm) -> OwnTileArt | Wedge | None:
        """A ramp's own tile. Among pictures of slopes, it is the one that suits it best."""
        subject = f"{RAMP}:{material.name}"
        if subject not in self._wedges:
            rule = self._tileset.by_subject.get(subject)
            images = [self._pictures.frame(each.frame) for each in rule.tiles] if rule else []
            pairs = [wedges_of(each, self._projection) for each in images if each is not None]
            # Mirror images come last, since their light is wrong.
            self._wedges[subject] = [pair[at] for at in (0, 1) for pair in pairs if pair]
        if not self._wedges[subject]:
            return self._part(material, RAMP)
        suited = filter(form.is_shown_by, self._wedges[subject])
        return min(suited, key=lambda each: abs(form.foot + each.rise - form.top), default=None)

    def _part(self, material: Material, part: str) -> OwnTileArt | None:
        frame = pick_frame(self._tileset, f"{part}:{material.name}")
        return self._own_art(material.tile_offset, [frame] if frame else [], part)

    def _look(self, code: int) -> TileLook:
        parts = (code >> start & 15 for start in (_VARIANT, _BORDERS, _CLIFFS, _LINES))
        return TileLook(self.material(code), *parts)

    def _own_tile(self, code: int) -> OwnTileArt | None:
        picks = code >> _UNDER & _PICK_BITS, code >> _TOP & _PICK_BITS
        frames = [self._tileset.frames[pick - 1] for pick in picks if pick]
        return self._own_art(self.material(code).tile_offset, frames)

    def _own_art(self, offset: int, frames: list[Frame], part: str = TOP) -> OwnTileArt | None:
        """Stack these frames as a tile's art. None if no picture is there."""
        layers: list[tuple[QImage, QTransform]] = []
        thickness, undercoat = 0.0, None
        for frame in frames:
            if (image := self._pictures.frame(frame)) is not None:
                fit = placement, thickness = self._fit(frame.sheet, part)
                if frame not in self._undercoats:
                    self._undercoats[frame] = undercoat_of(image, fit, self._projection)
                undercoat = undercoat or self._undercoats[frame]
                layers.append((image, QTransform(placement).translate(0, offset)))
        return OwnTileArt(layers, thickness, undercoat) if layers else None

    def _frames_of(self, part: str) -> list[Frame]:
        rules = (each for each in self._tileset.rules if each.subject.startswith(f"{part}:"))
        return list(dict.fromkeys(tile.frame for rule in rules for tile in rule.tiles))

    def _fit(self, sheet: int, part: str) -> TileFit:
        if (sheet, part) not in self._fits:
            frames = [each for each in self._frames_of(part) if each.sheet == sheet]
            images = [each for each in map(self._pictures.frame, frames) if each is not None]
            self._fits[sheet, part] = fit_tiles(images, self._projection)
        return self._fits[sheet, part]


def forms_of(ground: Ground, tiles: NDArray[np.intp]) -> list[ColumnForm]:
    """The forms of raised tiles, which are numbered row by row."""
    y, x = np.divmod(tiles, ground.size[0])
    feet, tops = ground.feet[y, x] * LEVEL, ground.tops[y, x] * LEVEL
    sides = np.where(tops > feet, ground.ramps[y, x].astype(int) - 1, 0)
    below = np.minimum(np.column_stack(ground.feet_in_front(x, y)) * LEVEL, tops[:, None])
    return list(
        map(ColumnForm, feet.tolist(), tops.tolist(), sides.tolist(), map(tuple, below.tolist()))
    )
