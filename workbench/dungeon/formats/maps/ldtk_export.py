"""A dungeon as an LDtk project: a level for each floor, and one picture of the copied tiles."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

import numpy as np
from PIL import Image

from workbench.core import ExportRequest, Output, Text
from workbench.core.model.types import EntityType
from workbench.dungeon.drawing.tiling import THEMES
from workbench.dungeon.formats.export_options import chosen_floors
from workbench.dungeon.formats.file_properties import seen_beside
from workbench.dungeon.formats.maps.ldtk_rules import RULED, int_grid_of, rule_groups
from workbench.dungeon.formats.maps.ldtk_sheets import LinkedSheets
from workbench.dungeon.formats.maps.legend import COLLISION, GROUND, ROOMS, SHADOWS, TERRAIN, THINGS
from workbench.dungeon.formats.maps.objects import (
    ROOM_CLASS,
    ROOM_SHAPE,
    VARIANT,
    placed_objects,
    shape_rows,
    spare_fields,
)
from workbench.dungeon.formats.maps.tiled_export import AsLevel, BuiltInArt, GidSubjects, MapExport
from workbench.dungeon.formats.maps.tilesets import picture_of, tiles_on_a_sheet
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Room, Thing
from workbench.dungeon.model.floor import Floor
from workbench.dungeon.themes.maps import ABOVE
from workbench.io.images import Rgba, png_of
from workbench.io.maps.ldtk.definitions import ATLAS
from workbench.io.maps.ldtk.details import project_details
from workbench.io.maps.ldtk.names import identifier_for
from workbench.io.maps.ldtk.places import Place, ToPlace, places_for
from workbench.io.maps.ldtk.reader import LdtkLevel
from workbench.io.maps.ldtk.rules import RuledLayer, RuleGroup
from workbench.io.maps.ldtk.settings import level_title, read_settings
from workbench.io.maps.ldtk.writer import LdtkType, ProjectPlan, without_levels, write_project
from workbench.io.maps.marks import OWN_PREFIX, layer_role, marked
from workbench.io.maps.merge.definitions import checksums
from workbench.io.maps.merge.details import recorded
from workbench.io.maps.properties import with_relative_paths
from workbench.io.maps.tiled.geometry import as_object
from workbench.io.maps.tiled.nodes import Node
from workbench.io.maps.tiled.pictures import used_gids
from workbench.io.maps.tiled.records import (
    INT_GRID,
    NO_TINT,
    Gids,
    MapLayer,
    MapObject,
    ObjectLayer,
    TiledImage,
    TiledMap,
    TiledTileset,
    TileLayer,
)

DrawTiles = Callable[[TiledMap, Sequence[int], int], Sequence[Rgba]]
"""Draws tiles of a map, each as a square of so many pixels."""
_ROOM = LdtkType(EntityType(ROOM_CLASS, width=5, height=5), spare=spare_fields(None))
_PAINTED = "Painted"


def write_ldtk(
    dungeon: Dungeon,
    request: ExportRequest,
    art: BuiltInArt,
    draw_tiles: DrawTiles,
) -> Output:
    """Write the project, with the picture of its tiles beside it."""
    return _written(seen_beside(dungeon, request.target), request, art, draw_tiles, LinkedSheets())


def _written(
    dungeon: Dungeon,
    request: ExportRequest,
    art: BuiltInArt,
    draw_tiles: DrawTiles,
    sheets: LinkedSheets | None,
) -> Output:
    """Write the project. With no `sheets`, the themes' tiles are copied too."""
    target, floors = request.target, chosen_floors(dungeon, request.options.floor)
    export = MapExport(dungeon, floors, target, art, sheets=sheets)
    project, maps, warnings = _Project(export, draw_tiles, sheets), {}, list[Text]()
    for done, index in enumerate(floors):
        request.progress.report(done / len(floors))
        tiled, subjects = export.map_of(index)
        properties = with_relative_paths(tiled.properties, target)
        layers = project.layers(tiled, index, subjects)
        maps[index] = replace(tiled, layers=layers, properties=properties)
        warnings += _left_out(tiled, export)
    types = [
        LdtkType(row, project.atlas.gid(tiled, export.gid_of_type(row)), spare_fields(row))
        for row in dungeon.all_types.values()
    ]
    pixels, side = project.atlas.pixels()
    linked = sheets.tilesets if sheets else []
    if side < export.cell[0]:
        if linked:  # Their tiles would be larger than the cells.
            return _written(dungeon, request, art, draw_tiles, None)
        warnings.append(
            Text("The tiles are shrunk to {side} pixels, to fit one picture", side=side)
        )
    picture = TiledImage(f"{target.name}.png", pixels.shape[1], pixels.shape[0])
    tileset, taken = TiledTileset(ATLAS, (side, side), picture), set[str]()
    titles = {index: level_title(dungeon.floors[index].id) for index in maps}
    own = {index: Node(export.definitions.get(title)) for index, title in titles.items()}
    places = places_for([_to_place(dungeon.floors[index], own[index]) for index in maps])
    levels = []
    for (index, tiled), place in zip(maps.items(), places, strict=True):
        name = identifier_for(str(dungeon.floor_title(index)), taken)
        color = own[index].text("color")
        whole = replace(
            tiled, tile_size=(side, side), tilesets=[tileset, *linked], background=color
        )
        levels.append(LdtkLevel(name, "", whole, place))
    values, folder = int_grid_of(dungeon), export.target.parent
    plan = ProjectPlan(_by_precedence(dungeon, [_ROOM, *types]), values, export.definitions, folder)
    defined = without_levels(levels, plan)
    settings = read_settings(defined, is_ours=True) if plan.settings else {}
    for index, level, place in zip(maps, levels, places, strict=True):
        if own[index].content:
            settings[titles[index]] = {"place": list(place), "color": level.map.background}
    sums = checksums(settings)
    details = recorded(project_details(defined))

    def finished(index: int, level: LdtkLevel, place: Place) -> LdtkLevel:
        # What our rules have drawn does not come back.
        tiled = level.map.with_layers(partial(_in_pixels, side, export.cell))
        read = tiled.with_layers(
            lambda it: replace(it, gids=it.gids * 0) if isinstance(it, RuledLayer) else it
        )
        as_level = AsLevel(level.name, place, sums, details)
        properties = export.with_legend(index, read, project.subjects, as_level).properties
        return replace(level, map=replace(tiled, properties=properties))

    data = write_project(list(map(finished, maps, levels, places)), plan)
    said = tuple(dict.fromkeys([*export.warnings, *warnings]))
    return Output(data, said, {picture.path: png_of(pixels)})


def _by_precedence(dungeon: Dungeon, types: list[LdtkType]) -> list[LdtkType]:
    """Put the types of someone's map first, so that their `Door` keeps its identifier."""
    if any(floor.layers and floor.layers.blocking for floor in dungeon.floors):
        return sorted(types, key=lambda each: each.row not in dungeon.types)
    return types


def _to_place(floor: Floor, settings: Node) -> ToPlace:
    origin = (floor.origin.x, floor.origin.y, floor.origin.plane) if floor.origin else None
    level = ToPlace((floor.bounds.w, floor.bounds.h), origin)
    match settings["place"]:
        case [int(x), int(y), int(depth)]:
            return level._replace(moved_to=(x, y, depth))
    return level


def _in_pixels(side: int, cell: tuple[int, int], layer: MapLayer) -> MapLayer:
    if not isinstance(layer, ObjectLayer):
        x, y = layer.offset
        return replace(layer, offset=(x * side / cell[0], y * side / cell[1]))
    objects = [
        replace(it, x=it.x * side, y=it.y * side, width=it.width * side, height=it.height * side)
        for it in layer.objects
    ]
    return replace(layer, objects=objects)


class _Atlas:
    """One picture of all tiles: the whole built-in sheet, to paint with, and each other once."""

    def __init__(self, export: MapExport, draw_tiles: DrawTiles) -> None:
        self._side, self._draw_tiles = export.cell[0], draw_tiles
        self._built_in = len(export.built_in)
        self._squares = [_resized(each, self._side) for each in export.built_in]
        self._gids: dict[bytes, int] = {}

    def gids(self, tiled: TiledMap, gids: Gids) -> Gids:
        """The atlas's gid for each of these tiles of a map."""
        if gids.max(initial=0) <= self._built_in:
            return gids
        used = np.unique(gids)
        table, first = used.copy(), int(used.searchsorted(self._built_in, "right"))
        for place, square in enumerate(
            self._draw_tiles(tiled, used[first:].tolist(), self._side), first
        ):
            if square.tobytes() not in self._gids:
                self._squares.append(square)
                self._gids[square.tobytes()] = len(self._squares)
            table[place] = self._gids[square.tobytes()]
        return table[used.searchsorted(gids)]

    def gid(self, tiled: TiledMap, gid: int) -> int:
        return int(self.gids(tiled, np.array([gid], np.uint32))[0])

    def pixels(self) -> tuple[Rgba, int]:
        """The picture, and the side of its tiles, which is halved until they all fit."""
        side = self._side
        while tiles_on_a_sheet((side, side)) < len(self._squares) and side > 1:
            side //= 2
        return picture_of(np.array([_resized(each, side) for each in self._squares])), side


def _resized(square: Rgba, side: int) -> Rgba:
    if square.shape[:2] == (side, side):
        return square
    return np.asarray(Image.fromarray(square).resize((side, side), Image.Resampling.BOX))


class _Project:
    """Makes the layers of each level. Objects are measured in cells."""

    def __init__(
        self, export: MapExport, draw_tiles: DrawTiles, sheets: LinkedSheets | None
    ) -> None:
        self._export, self.atlas = export, _Atlas(export, draw_tiles)
        self._sheets = sheets
        self.subjects: dict[int, tuple[str, ...]] = {}
        """What the atlas's tiles stand for."""
        self._groups: dict[str, dict[str, RuleGroup]] = {}
        self._roles: dict[str, str] = {}
        """The role of the tile layer of each name."""

    def layers(self, tiled: TiledMap, index: int, subjects: GidSubjects) -> list[MapLayer]:
        floor = self._export.dungeon.floors[index]
        known = self.atlas.gids(tiled, np.array(list(subjects), np.uint32)).tolist()
        for gid, shown in zip(known, subjects.values(), strict=True):
            self.subjects[gid] = tuple(dict.fromkeys([*self.subjects.get(gid, ()), *shown]))
        terrain = TileLayer(TERRAIN, floor.unobstructed + np.uint32(1), type=INT_GRID, opacity=0.5)
        above = {layer_role(it) for it in tiled.tile_layers if ABOVE in it.properties}
        above &= self._export.dressed_names(index).keys()
        layers = [
            *self._tile_layers(tiled, index),
            marked(terrain, TERRAIN),
            *self._entities(tiled, floor),
        ]
        return sorted(layers, key=lambda layer: layer_role(layer) in above)

    def _tile_layers(self, tiled: TiledMap, index: int) -> Iterator[MapLayer]:
        """Our own tiles follow the IntGrid, unless they only mend the art of someone's map."""
        is_ruled = self._export.draws_all_of(index)
        ruled = dict(self._ruled(tiled, index)) if is_ruled else {}
        taken = {TERRAIN, ROOMS, THINGS, _PAINTED}
        taken.update(RULED if any(map(self._export.draws_all_of, self._export.files)) else ())
        for layer in tiled.tile_layers:
            role = layer_role(layer)
            if role in RULED and is_ruled:
                yield from ruled.pop(role, ())
            elif (
                (layer.visible or role in RULED)
                and layer.gids.any()
                and role not in (TERRAIN, COLLISION)
            ):
                taken.add(name := self._name_for(layer, taken))
                yield marked(replace(self._plain(tiled, index, layer), name=name), role)

    def _name_for(self, layer: TileLayer, taken: Container[str]) -> str:
        """A layer's name. Levels share their layers by name, so each role has one of its own."""
        role = layer_role(layer)
        name = next((it for it, own in self._roles.items() if role and own == role), layer.name)
        while name in taken or self._roles.setdefault(name, role) != role:
            name += "_"
        return name

    def _plain(self, tiled: TiledMap, index: int, layer: TileLayer) -> TileLayer:
        """A layer in the project's gids. A theme's keeps its offset, and its sheet if it can."""
        gids, offset = None, (0.0, 0.0)
        if layer_role(layer) in self._export.dressed_names(index):
            gids = self._sheets.gids(tiled, layer.gids) if self._sheets else None
            offset = layer.offset
        if gids is None:
            gids = self.atlas.gids(tiled, layer.gids)
        return TileLayer(layer.name, gids, opacity=layer.opacity, offset=offset)

    def _ruled(self, tiled: TiledMap, index: int) -> Iterator[tuple[str, list[MapLayer]]]:
        """Yield the layers that stand in for our ground, with one to paint on, and for shadows."""
        export, floor = self._export, self._export.dungeon.floors[index]

        def draw(dungeon: Dungeon, index: int = 0) -> dict[str, Gids]:
            drawn = export.tile_layers(dungeon, index)
            return {role: self.atlas.gids(tiled, g) for role, g in drawn.items()}

        theme = list(THEMES)[np.bincount(floor.looks.ravel()).argmax()]
        if theme not in self._groups:
            first = next(iter(self._groups.values()), {})
            found = rule_groups(export.dungeon, theme, draw)
            self._groups[theme] = found | first | {GROUND: found[GROUND]}
        *ground, shadows = (
            [marked(RuledLayer(role, gids, group=group), f"Auto{role}")] if group.rules else []
            for role, gids in draw(export.dungeon, index).items()
            for group in [self._groups[theme][role]]
        )
        by_hand = marked(TileLayer(_PAINTED, np.zeros_like(floor.tiles, np.uint32)), _PAINTED)
        yield GROUND, [*chain(*ground), by_hand]
        yield SHADOWS, list(shadows)

    def _entities(self, tiled: TiledMap, floor: Floor) -> list[MapLayer]:
        placed = [each.object for each in placed_objects(tiled) if each.object.id in floor.parts]
        gids = self.atlas.gids(tiled, np.array([each.gid for each in placed], np.uint32)).tolist()
        rooms, things = list[MapObject](), list[MapObject]()
        for own, gid in zip(placed, gids, strict=True):
            properties = dict(own.properties)
            if isinstance(part := floor.parts[own.id], Thing):
                rect = self._export.dungeon.rect_of(part)
                properties.pop(VARIANT, None)
                own = replace(own, type=part.type, gid=gid)
            else:
                assert isinstance(part, Room)
                rect = part.rect.clipped(floor.bounds)
                # LDtk has no polygons, so a room of another shape gets its rows as text.
                if own.points:
                    mask = part.mask[rect.moved(-part.rect.x, -part.rect.y).slices]
                    prefixed = OWN_PREFIX + ROOM_SHAPE
                    key = prefixed if prefixed in properties else ROOM_SHAPE
                    properties[key] = "\n".join(shape_rows(mask))
            x, y, width, height = rect
            entity = replace(own, x=x, y=y, width=width, height=height, properties=properties)
            (things if isinstance(part, Thing) else rooms).append(entity)
        return [
            marked(ObjectLayer(ROOMS, rooms), ROOMS),
            marked(ObjectLayer(THINGS, things), THINGS),
        ]


def _is_styled(layer: MapLayer) -> bool:
    is_shifted = any(layer.offset) or layer.parallax != (1, 1)
    return bool(is_shifted or layer.blend or layer.tint != NO_TINT)


def _left_out(tiled: TiledMap, export: MapExport) -> Iterator[Text]:
    """Warn of what a map has and our projects cannot hold."""
    for layer in (each for each in tiled.flat_layers if not layer_role(each)):
        if isinstance(layer, ObjectLayer):
            if any(each.id not in export.dungeon.parts for each in layer.objects):
                yield Text("The objects of {name} that are no things are left out", name=layer.name)
        elif not (isinstance(layer, TileLayer) and layer.visible):
            yield Text(
                "The layer {name} is left out: LDtk gets only visible tiles", name=layer.name
            )
        elif _is_styled(layer) or layer.properties:
            yield Text(
                "The layer {name} keeps its tiles, but no offset, tint, blending, parallax or "
                "properties",
                name=layer.name,
            )
    for gid in used_gids(tiled):
        whole, found = as_object(tiled, gid), tiled.tileset_of(gid)
        is_square = (whole.width, whole.height) == tiled.tile_size[:1] * 2
        if found and (tiled.tile_of(gid).animation or not is_square):
            yield Text("The tiles of {name} become still squares in LDtk", name=found[0].name)
    if any(
        floor.layers and floor.layers.level and floor.layers.blocking
        for floor in export.dungeon.floors
    ):
        yield Text(
            "This is a new project: it has the tiles of yours, but not its rules and tilesets"
        )
