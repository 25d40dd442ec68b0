"""The web page that plays a scene, and the sorter that goes beside it."""

import base64
import html
import json
import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from workbench.core import ExportRequest, Output, Text, limits, parameter
from workbench.grid.cells import Rect
from workbench.io.codec import Json
from workbench.scene import routes
from workbench.scene.columns import columns
from workbench.scene.footing import STEP, walkable_tiles
from workbench.scene.ground import LEVEL
from workbench.scene.model import ZONE, SceneObject, box_array
from workbench.scene.projection import turned
from workbench.scene.stage import EVERYWHERE
from workbench.scene.walkways import added_figure
from workbench_resources import resource
from workbench_ui.scene.render.art import Art, animation_of, art_for, look_of
from workbench_ui.scene.render.ground import forms_of
from workbench_ui.scene.render.renderer import Renderer, as_area, picture_rect
from workbench_ui.scene.render.shots import ShotOptions, require_exact_order
from workbench_ui.widgets.images import png_bytes

MOST_TILES = 256 * 256
_MODULES = ("sort.mjs", "world.mjs", "painter.mjs", "player.mjs")


@dataclass(frozen=True)
class PageOptions(ShotOptions):
    scale: int = parameter(
        0,
        Text("Scale"),
        Text("Pixels for each pixel of the projection"),
        high=16,
        lowest_means=Text("Automatic"),
    )
    player: str = parameter(
        "Player",
        Text("Player"),
        Text("The name of the object that the arrows move. With none, a figure is added"),
    )


def write_page(renderer: Renderer, request: ExportRequest) -> Output:
    """A page from a file may not import a module, so it holds its modules, joined into one."""
    layout, stem = renderer.stage.scene.layout, request.target.stem
    limits.require_within(layout.width * layout.depth, MOST_TILES, Text("the number of tiles"))
    require_exact_order(renderer)
    content = _PageContent(renderer, request).content()
    parts = {
        "title": html.escape(stem),
        "scene": json.dumps(content, separators=(",", ":")).replace("<", "\\u003c"),
        "script": re.sub("(?m)^import .*", "", "\n".join(map(_text, _MODULES))),
    }
    page = re.sub(r"\{\{(\w+)\}\}", lambda found: parts[found[1]], _text("page.html"))
    beside = {f"{stem}.{name}": _text(name).encode() for name in ("sort.mjs", "sort.d.mts")}
    return Output(page.encode("utf-8", "replace"), companions=beside)


def _text(name: str) -> str:
    return resource("scene", name).read_text("utf-8")


class _PageContent:
    """Everything is in the directions of the exported view. `player.mjs` reads it."""

    def __init__(self, renderer: Renderer, request: ExportRequest) -> None:
        self._renderer, self._stage, self._request = renderer, renderer.stage, request
        self._scene, self._turn = renderer.stage.scene, renderer.stage.camera.turn
        scale = request.options.scale or max(round(128 / self._scene.layout.tile_width), 1)
        self._stamps = renderer.stamps(scale)
        self._pictures: list[list[object]] = []
        self._numbers: dict[Hashable, int] = {}

    def content(self) -> Json:
        scene, ground, renderer = self._scene, self._stage.ground, self._renderer
        projection, whole = scene.layout.projection, picture_rect(renderer)
        floor = [
            [self._picture(renderer.ground_art.tile, code), *spot[:2]]
            for spot, code in renderer.floor_tiles(whole, self._stamps)
        ]
        return {
            "projection": {
                "tileWidth": projection.tile_width,
                "tileHeight": projection.tile_height,
                "heightStep": projection.height_step,
            },
            "scale": self._stamps.scale,
            "bounds": as_area(whole),
            "step": STEP,
            "shadows": scene.layout.shadows,
            "ground": {
                "feet": (ground.feet * LEVEL).tolist(),
                "tops": (ground.tops * LEVEL).tolist(),
                "ramps": ground.ramps.tolist(),
                "materials": ground.materials.tolist(),
                "walkable": np.rot90(walkable_tiles(scene), -self._turn).astype(int).tolist(),
            },
            "floor": floor,
            "columns": self._columns(),
            "objects": self._objects(),
            "pictures": self._pictures,
        }

    def _picture(self, art: Callable[..., Art], *key: Hashable) -> int:
        if key not in self._numbers:
            self._request.progress.report()
            image, left, top = self._stamps.make(art(*key))
            self._numbers[key] = len(self._pictures)
            png = base64.b64encode(png_bytes(image)).decode("ascii")
            self._pictures.append([f"data:image/png;base64,{png}", left, top])
        return self._numbers[key]

    def _columns(self) -> list[Json]:
        ground, art = self._stage.ground, self._renderer.ground_art
        tiles = np.flatnonzero(ground.tops)
        codes = art.codes(ground, Rect(0, 0, *ground.size)).ravel()[tiles].tolist()
        return [
            {"box": box, "picture": self._picture(art.column, code, form)}
            for box, code, form in zip(
                columns(ground, tiles).tolist(), codes, forms_of(ground, tiles), strict=True
            )
        ]

    def _objects(self) -> list[Json]:
        """What has no footprint comes first, in the order in which it is drawn."""
        scene, name = self._scene, self._request.options.player.casefold()
        solid = np.flatnonzero(scene.solid & scene.shown).tolist()
        backdrop = [
            row
            for row in self._stage.backdrop_in(EVERYWHERE).tolist()
            if scene.objects[row].shape != ZONE
        ]
        player = next(
            (row for row in solid if name and scene.objects[row].name.casefold() == name), None
        )
        opacities = {each.id: each.opacity for each in scene.layers}
        records = [
            self._object(scene.objects[row], row) | {"opacity": opacities[scene.objects[row].layer]}
            for row in backdrop
        ]
        records += [
            self._object(scene.objects[row], row) | {"solid": True}
            for row in solid
            if row != player
        ]
        figure = added_figure(scene) if player is None else scene.objects[player]
        return [*records, self._object(figure, None) | {"solid": True, "player": True}]

    def _object(self, thing: SceneObject, row: int | None) -> Json:
        """The player has no row. It may look every way, as may whatever has a path."""
        frames, rate, plays_standing = animation_of(thing, self._scene)
        legs = routes.trip(self._scene, row) if row is not None and thing.path else ()
        ways = {(thing.facing, thing.veer), *((leg.facing, leg.veer) for leg in legs)}
        ways |= set(product(range(4), (-1, 0, 1))) if row is None else set()
        steps = range(frames if row is None or legs or plays_standing else 1)
        record: Json = {
            "name": thing.name,
            "box": self._stage.camera.view_boxes(box_array([thing.box]))[0].tolist(),
            "way": self._way(thing.facing, thing.veer),
            "looks": {self._way(*way): self._frames(thing, *way, steps) for way in sorted(ways)},
            "rate": rate,
            "playsStanding": plays_standing,
            "platform": thing.platform and not legs,
            "overhangs": thing.sprite in self._renderer.sprites.overhangs,
            "path": thing.path
            and legs
            and {
                "speed": thing.path.speed,
                "grounded": thing.path.grounded,
                "legs": [self._leg(thing, leg) for leg in legs],
            },
        }
        return {name: value for name, value in record.items() if value}

    def _way(self, facing: int, veer: int) -> str:
        return f"{(facing + self._turn) % 4},{veer}"

    def _frames(self, thing: SceneObject, facing: int, veer: int, steps: range) -> list[int]:
        looking = replace(
            thing, box=thing.box.turned(facing - thing.facing), facing=facing, veer=veer
        )
        looks = (
            look_of(looking, self._scene, self._renderer.sprites, self._turn, step)
            for step in steps
        )
        return [self._picture(art_for, look) for look in looks]

    def _leg(self, thing: SceneObject, leg: routes.Leg) -> Json:
        start = self._stage.camera.view_boxes(box_array([routes.on_leg(thing, leg, 0).box]))[0]
        dx, dy, dz = np.subtract(leg.end, leg.start).tolist()
        return {
            "box": start.tolist(),
            "travel": [*turned(dx, dy, self._turn), dz],
            "travelled": leg.travelled,
            "length": leg.length,
            "way": self._way(leg.facing, leg.veer),
        }
