"""The export for a game, and the web page, which runs on the same data and the same module."""

import base64
import html
import json
import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from workbench.core import ExportRequest, Output, Text, limits, parameter, verbatim
from workbench.core.model.entities import properties_of, with_files_relinked
from workbench.grid.cells import Rect
from workbench.io import links
from workbench.io.codec import Json
from workbench.io.maps.starters import starter_zip
from workbench.scene import edits, routes, walking
from workbench.scene.columns import columns
from workbench.scene.footing import STEP, walkable_tiles
from workbench.scene.forms import turned_forms
from workbench.scene.ground import LEVEL
from workbench.scene.model import Route, SceneObject, box_array
from workbench.scene.projection import turned
from workbench.scene.stage import EVERYWHERE
from workbench.scene.walkways import added_figure
from workbench_resources import resource
from workbench_ui.scene.render.art import Art, animation_of, art_for, look_of
from workbench_ui.scene.render.atlas import packed
from workbench_ui.scene.render.ground import forms_of
from workbench_ui.scene.render.pieces import SHADOW
from workbench_ui.scene.render.renderer import Renderer, as_area, picture_rect
from workbench_ui.scene.render.shots import ShotOptions, require_exact_order
from workbench_ui.scene.render.stamps import Stamp
from workbench_ui.widgets.images import blank_image, png_bytes

MOST_TILES = 256 * 256
_SHADOW_SIDE = 6
_MODULE = ("mjs", "d.mts")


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


@dataclass(frozen=True)
class BundleOptions(PageOptions):
    engine: str = parameter(
        "none",
        Text("Engine"),
        Text("Adds a small game that runs on this engine"),
        choices={"none": Text("None: only the scene and its module"), "pixi": verbatim("PixiJS")},
    )


def write_game(renderer: Renderer, request: ExportRequest) -> Output:
    content, pictures = _GameContent(renderer, request).content()
    names = [f"atlas-{at + 1}.png" if at else "atlas.png" for at in range(len(pictures))]
    files = dict(zip(names, pictures, strict=True))
    files["scene.json"] = _as_json(content | {"atlases": names}).encode()
    files |= {f"scene.{each}": _text(f"scene.{each}").encode() for each in _MODULE}
    return Output(
        starter_zip(None if request.options.engine == "none" else request.options.engine, files)
    )


def write_page(renderer: Renderer, request: ExportRequest) -> Output:
    """Write the page with the module inside it, since a page from a file may not import one."""
    stem, (content, pictures) = request.target.stem, _GameContent(renderer, request).content()
    content["atlases"] = [
        f"data:image/png;base64,{base64.b64encode(each).decode()}" for each in pictures
    ]
    parts = {
        "title": html.escape(stem),
        "scene": _as_json(content).replace("<", "\\u003c"),
        "script": _text("scene.mjs") + re.sub("(?m)^import .*", "", _text("player.mjs")),
    }
    page = re.sub(r"\{\{(\w+)\}\}", lambda found: parts[found[1]], _text("page.html"))
    beside = {f"{stem}.sort.{each}": _text(f"scene.{each}").encode() for each in _MODULE}
    return Output(page.encode("utf-8", "replace"), companions=beside)


def _text(name: str) -> str:
    return resource("scene", name).read_text("utf-8")


def _as_json(content: Json) -> str:
    return json.dumps(content, separators=(",", ":"))


class _GameContent:
    """What `scene.mjs` reads. Everything is in the directions of the exported view."""

    def __init__(self, renderer: Renderer, request: ExportRequest) -> None:
        self._renderer, self._stage, self._request = renderer, renderer.stage, request
        self._scene, self._turn = renderer.stage.scene, renderer.stage.camera.turn
        layout = self._scene.layout
        limits.require_within(layout.width * layout.depth, MOST_TILES, Text("the number of tiles"))
        require_exact_order(renderer)
        self._stamps = renderer.stamps(
            request.options.scale or max(round(128 / layout.tile_width), 1)
        )
        self._frames: list[Stamp] = []
        self._numbers: dict[Hashable, int] = {}
        self._looks: dict[Hashable, tuple[int, Json]] = {}

    def content(self) -> tuple[Json, list[bytes]]:
        """The data, and the pictures of its atlas."""
        scene, ground, scale = self._scene, self._stage.ground, self._stamps.scale
        projection = scene.layout.projection
        content = {
            "format": "level-workbench-scene-game",
            "version": 1,
            "width": ground.size[0],
            "depth": ground.size[1],
            "projection": {
                "tileWidth": projection.tile_width * scale,
                "tileHeight": projection.tile_height * scale,
                "heightStep": projection.height_step * scale,
            },
            "bounds": [each * scale for each in as_area(picture_rect(self._renderer))],
            "step": STEP,
            "longestDrop": scene.layout.longest_drop,
            "speed": walking.SPEED,
            "shadows": scene.layout.shadows,
            "materials": [
                {"name": each.name, "walkable": each.walkable} for each in scene.materials
            ],
            "ground": {
                "feet": (ground.feet * LEVEL).tolist(),
                "tops": (ground.tops * LEVEL).tolist(),
                "ramps": ground.ramps.tolist(),
                "materials": ground.materials.tolist(),
                "walkable": np.rot90(walkable_tiles(scene), -self._turn).astype(int).tolist(),
            },
            "floor": self._floor(),
            "columns": self._columns(),
            "objects": self._objects(),
            "looks": [look for _, look in self._looks.values()],
            "shadow": len(self._frames),
        }
        shadow = blank_image(_SHADOW_SIDE, _SHADOW_SIDE)
        shadow.fill(SHADOW)
        pages, frames = packed([*self._frames, Stamp(shadow, 0, 0)])
        # Only its middle is stretched, so that no smoothing takes in the gap round it.
        frames[-1] |= {"x": frames[-1]["x"] + 2, "y": frames[-1]["y"] + 2, "width": 2, "height": 2}
        return content | {"frames": frames}, list(map(png_bytes, pages))

    def _frame(self, art: Callable[..., Art], *key: Hashable) -> int:
        if key not in self._numbers:
            self._request.progress.report()
            self._numbers[key] = len(self._frames)
            self._frames.append(self._stamps.make(art(*key)))
        return self._numbers[key]

    def _floor(self) -> list[list[object]]:
        """All that is behind what is sorted: its frames and place, and its opacity and rate."""
        renderer, scene = self._renderer, self._scene
        floor: list[list[object]] = [
            [[self._frame(renderer.ground_art.tile, code)], *spot[:2]]
            for spot, code in renderer.floor_tiles(picture_rect(renderer), self._stamps)
        ]
        for piece, thing, opacity in renderer.backdrop(EVERYWHERE, self._stamps):
            frames, rate, plays = animation_of(thing, scene)
            floor.append(
                [
                    self._frames_of(thing, range(frames if plays else 1)),
                    *piece.spot[:2],
                    opacity,
                    rate,
                ]
            )
        return floor

    def _columns(self) -> list[Json]:
        ground, art = self._stage.ground, self._renderer.ground_art
        tiles = np.flatnonzero(ground.tops)
        codes = art.codes(ground, Rect(0, 0, *ground.size)).ravel()[tiles].tolist()
        piles = self._renderer.layer_art.piles(*np.divmod(tiles, ground.size[0])[::-1])
        return [
            {"box": box, "frame": self._frame(art.column, *key)}
            for box, *key in zip(
                columns(ground, tiles).tolist(), codes, forms_of(ground, tiles), piles, strict=True
            )
        ]

    def _objects(self) -> list[Json]:
        scene = self._scene
        if (player := walking.player_row(scene, self._request.options.player)) is None:
            scene, player = edits.add(scene, [added_figure(scene)]), len(scene.objects)
        camera, layers = self._stage.camera, {each.id: each.name for each in scene.layers}
        boxes = camera.view_boxes(scene.boxes).tolist()
        forms = turned_forms(scene.forms, self._turn)
        records, relative = [], links.seen_beside(self._request.target)
        for row, thing in enumerate(scene.objects):
            sprite, is_solid = scene.sprite(thing.sprite), bool(scene.solid[row])
            legs = routes.trip(scene, row) if thing.path and is_solid and row != player else ()
            moves = is_solid and (row == player or thing.path is not None)
            record: Json = {
                "id": thing.id,
                "name": thing.name,
                "type": thing.type,
                "sort": sprite.name if sprite else thing.shape,
                "layer": layers[thing.layer],
                "group": thing.group,
                "properties": dict(
                    properties_of(with_files_relinked(thing, relative), scene.types)
                ),
                "box": boxes[row],
                "facing": (thing.facing + self._turn) % 4,
                "veer": thing.veer,
                "form": int(forms[row]),
            }
            optional = {
                "solid": is_solid,
                "platform": bool(scene.platforms[row]) and not moves,
                "hidden": not (scene.shown[row] or row == player),
                "player": row == player,
                "moves": moves,
                "path": thing.path and legs and self._path(thing, thing.path, legs),
            }
            record |= {name: value for name, value in optional.items() if value}
            records.append(record | {"look": self._look(thing, moves)} if is_solid else record)
        return records

    def _look(self, thing: SceneObject, moves: bool) -> int:
        """Number an object's pictures. A sprite has every facing, and what moves its stride too."""
        ways = range(4) if moves or thing.sprite else (thing.facing,)
        key = (
            thing.shape,
            thing.sprite,
            thing.color,
            thing.box.turned(thing.facing)[3:],
            thing.veer,
            moves,
            ways,
        )
        if key not in self._looks:
            frames, rate, plays_standing = animation_of(thing, self._scene)
            steps, facings = range(frames if moves or plays_standing else 1), {}
            for facing, veer in product(ways, (-1, 0, 1) if moves else {0, thing.veer}):
                box = thing.box.turned(facing - thing.facing)
                looking = replace(thing, box=box, facing=facing, veer=veer)
                facings[f"{(facing + self._turn) % 4},{veer}"] = self._frames_of(looking, steps)
            look = {
                "facings": facings,
                "rate": rate,
                "playsStanding": plays_standing and frames > 1,
            }
            look["overhangs"] = thing.sprite in self._renderer.sprites.overhangs
            self._looks[key] = len(self._looks), look
        return self._looks[key][0]

    def _frames_of(self, thing: SceneObject, steps: range) -> list[int]:
        looks = (
            look_of(thing, self._scene, self._renderer.sprites, self._turn, step) for step in steps
        )
        return [self._frame(art_for, look) for look in looks]

    def _path(self, thing: SceneObject, path: Route, legs: Sequence[routes.Leg]) -> Json:
        return {
            "speed": path.speed,
            "grounded": path.grounded,
            "legs": [self._leg(thing, leg) for leg in legs],
        }

    def _leg(self, thing: SceneObject, leg: routes.Leg) -> Json:
        start = self._stage.camera.view_boxes(box_array([routes.on_leg(thing, leg, 0).box]))[0]
        dx, dy, dz = np.subtract(leg.end, leg.start).tolist()
        return {
            "box": start.tolist(),
            "travel": [*turned(dx, dy, self._turn), dz],
            "travelled": leg.travelled,
            "length": leg.length,
            "facing": (leg.facing + self._turn) % 4,
            "veer": leg.veer,
        }
