"""Version 1 of the `.dungeon` file, which held one floor of rectangles."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any

from msgspec import Meta

from workbench.art.rules import TileRules
from workbench.core.model.sheets import Frame, Sheet
from workbench.core.model.types import EntityType, TypedField
from workbench.core.records import LAST_ID, Color, Id, Unknown
from workbench.dungeon.model.built_in_types import BUILT_IN_TYPES
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import LAST_LOCK, Corridor, Room, Thing
from workbench.dungeon.model.floor import MOST, Floor, Parts, Split
from workbench.dungeon.model.parameters import MOST_LOOPS, WIDEST_CORRIDOR, Options
from workbench.dungeon.model.terrain import Rows, rows_of, tiles_of
from workbench.grid.cells import Rect

_Coordinate = Annotated[int, Meta(ge=0, le=1023)]
_NEW_TYPES = ("ladder", "pit", "portal", "gate", "lever", "item")
"""Names that were then free for the designer's own types."""


@dataclass(frozen=True, kw_only=True)
class _Described:
    id: Id
    x: _Coordinate
    y: _Coordinate
    name: str = ""
    text: str = ""
    properties: Mapping[str, str] = field(default_factory=dict)
    pinned: bool = False
    unknown: Unknown = field(default_factory=dict)

    def details(self, record_type: type) -> dict[str, Any]:
        kept = {name: getattr(self, name) for name in ("name", "text", "properties", "pinned")}
        return kept | {"unknown": _carried(self.unknown, record_type)}


@dataclass(frozen=True, kw_only=True)
class _RoomV1(_Described):
    w: int
    h: int


@dataclass(frozen=True, kw_only=True)
class _ThingV1(_Described):
    type: str
    lock: Annotated[int, Meta(ge=0, le=LAST_LOCK)] = 0
    secret: bool = False


@dataclass(frozen=True)
class _CorridorV1:
    id: Id
    path: Annotated[tuple[tuple[_Coordinate, _Coordinate], ...], Meta(min_length=2)]
    width: Annotated[int, Meta(ge=1, le=WIDEST_CORRIDOR)] = 1
    pinned: bool = False
    unknown: Unknown = field(default_factory=dict)


@dataclass(frozen=True)
class _PlanV1:
    rooms: Annotated[tuple[_RoomV1, ...], Meta(max_length=MOST["rooms"])] = ()
    corridors: Annotated[tuple[_CorridorV1, ...], Meta(max_length=MOST["corridors"])] = ()
    things: Annotated[tuple[_ThingV1, ...], Meta(max_length=MOST["things"])] = ()


@dataclass(frozen=True)
class _BaseV1(_PlanV1):
    splits: Annotated[tuple[Split, ...], Meta(max_length=4095)] = ()
    loops: Annotated[int, Meta(ge=0, le=MOST_LOOPS)] = 0


@dataclass(frozen=True)
class _ClaimV1:
    id: Id
    was: str


@dataclass(frozen=True)
class _EditsV1(_PlanV1):
    claims: tuple[_ClaimV1, ...] = ()
    paint: Rows = ()
    last_id: Annotated[int, Meta(ge=0, le=LAST_ID)] = 0


@dataclass(frozen=True)
class _TypeV1:
    name: str
    color: Color
    sprite: bytes = b""
    fields: Mapping[str, str] = field(default_factory=dict)
    unknown: Unknown = field(default_factory=dict)


@dataclass(frozen=True)
class DungeonV1:
    parameters: Options
    base: _BaseV1
    edits: _EditsV1 = _EditsV1()
    types: Annotated[tuple[_TypeV1, ...], Meta(max_length=256)] = ()
    tileset: Annotated[str, Meta(max_length=4096)] = ""
    unknown: Unknown = field(default_factory=dict)


def upgrade(old: DungeonV1) -> Dungeon:
    names = _type_names(old.types)
    art = [Sheet(1, "Tileset", old.tileset)] if old.tileset else []
    types = []
    for each in old.types:
        if each.sprite:
            art.append(Sheet(len(art) + 1, each.name, data=each.sprite))
        sprite = Frame(len(art)) if each.sprite else None
        fields = tuple(TypedField(name or " ", default=text) for name, text in each.fields.items())
        unknown = _carried(each.unknown, EntityType)
        types.append(EntityType(names[each.name], each.color, sprite, fields, unknown=unknown))
    of_the_floor = {
        name: old.unknown[name] for name in ("parameters", "base", "edits") if name in old.unknown
    }
    floor = Floor(
        parameters=old.parameters,
        splits=old.base.splits,
        loops_fitted=old.base.loops,
        base=_plan(old.base, names),
        edits=_plan(old.edits, names),
        claims={claim.id: claim.was for claim in old.edits.claims},
        paint=rows_of(tiles_of(old.edits.paint)),
        unknown=of_the_floor,
    )
    others = {name: value for name, value in old.unknown.items() if name not in of_the_floor}
    return Dungeon(
        (floor,),
        types=tuple(types),
        art=tuple(art),
        tileset=TileRules(preset=1 if old.tileset else 0),
        next_id=old.edits.last_id + 1,
        unknown=_carried(others, Dungeon),
    )


def _type_names(types: tuple[_TypeV1, ...]) -> dict[str, str]:
    """Rename the designer's types whose names are now built in, by a capital letter."""
    taken, names = {*BUILT_IN_TYPES, *(each.name for each in types)}, {}
    for each in types:
        name = each.name.capitalize() if each.name in _NEW_TYPES else each.name
        while name != each.name and name in taken:
            name += " 2"
        names[each.name] = name
    return names


def _carried(unknown: Unknown, record_type: Any) -> Unknown:
    """Keep the unknown fields, and rename those whose names the record now uses."""
    taken = record_type.__dataclass_fields__
    return {f"v1_{name}" if name in taken else name: value for name, value in unknown.items()}


def _plan(layer: _PlanV1, names: Mapping[str, str]) -> Parts:
    rooms = (Room(r.id, Rect(r.x, r.y, r.w, r.h), **r.details(Room)) for r in layer.rooms)
    corridors = (
        Corridor(c.id, c.path, c.width, c.pinned, unknown=_carried(c.unknown, Corridor))
        for c in layer.corridors
    )
    things = (
        Thing(
            t.id,
            (t.x, t.y),
            t.lock,
            secret=t.secret,
            type=names.get(t.type, t.type),
            **t.details(Thing),
        )
        for t in layer.things
    )
    return Parts(tuple(rooms), tuple(corridors), tuple(things))
