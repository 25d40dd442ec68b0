"""Ready-made types for the table. One joins a dungeon's own types when it is first placed.

They are not default rows, because a designer's file may have types of these very names.
"""

from collections.abc import Collection, Iterable
from dataclasses import replace

from workbench.core import DocumentError, Text
from workbench.core.model import roles
from workbench.core.model.tables import row_named
from workbench.core.model.types import EntityType, check_types
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Thing
from workbench.grid.cells import Rect

LABEL = "label"
"""The look of a type whose things are drawn as their names."""
_LONGEST_LABEL = 80
FURNISHING_TITLES = {
    "trap": Text("Trap"),
    "column": Text("Column"),
    "statue": Text("Statue"),
    "altar": Text("Altar"),
    "table": Text("Table"),
    "bed": Text("Bed"),
    "barrel": Text("Barrel"),
    "coffin": Text("Coffin"),
    "well": Text("Well"),
    LABEL: Text("Label"),
}
"""The furnishings' titles, by their looks."""


def _furniture(look: str, color: str) -> EntityType:
    return EntityType(look.capitalize(), color, look=look, visibility="seen")


TRAP = EntityType("Trap", "#d2483c", role=roles.TRAP)
COLUMN = _furniture("column", "#8d84b4")
FURNISHINGS = (
    TRAP,
    COLUMN,
    _furniture("statue", "#a9b0b8"),
    _furniture("altar", "#d8c9a0"),
    _furniture("table", "#9a6238"),
    _furniture("bed", "#b5667a"),
    _furniture("barrel", "#b07a3c"),
    _furniture("coffin", "#7d7468"),
    _furniture("well", "#4f9fb8"),
    EntityType("Label", "#f0e6c8", look=LABEL),
)


def with_furnishings(dungeon: Dungeon, names: Iterable[str]) -> Dungeon:
    """Add the ready-made types of these names, in any capitals, that the dungeon lacks."""
    lacking = {name.casefold() for name in names} - {name.casefold() for name in dungeon.all_types}
    if not (added := tuple(row for row in FURNISHINGS if row.name.casefold() in lacking)):
        return dungeon
    check_types(types := dungeon.types + added)
    return replace(dungeon, types=types)


def type_for_a_room(dungeon: Dungeon, name: str, allowed: Collection[str]) -> EntityType:
    """Find a type, the dungeon's or a ready-made one, whose role is among `allowed`."""
    own = {each.casefold() for each in dungeon.all_types}
    ready_made = (row for row in FURNISHINGS if row.name.casefold() not in own)
    rows = [row for row in (*dungeon.all_types.values(), *ready_made) if row.role in allowed]
    if name.casefold() not in (row.name.casefold() for row in rows):
        cause = Text(
            "{name} is not a type that can be put here; these are: {names}",
            name=name,
            names=", ".join(row.name for row in rows),
        )
        raise DocumentError(cause)
    return row_named(rows, name)


def is_label(dungeon: Dungeon, thing: Thing) -> bool:
    """Whether a thing is only words on the map, and so may stand anywhere."""
    return dungeon.type_of(thing).look == LABEL


def labels_of(dungeon: Dungeon, floor: int) -> list[tuple[str, Rect]]:
    """List the words of a floor's labels, each with about the tiles that they cover."""
    names = (row.name for row in dungeon.types if row.look == LABEL)
    found = []
    for label in dungeon.floors[floor].of_type(*names):
        if words := " ".join(label.name.split())[:_LONGEST_LABEL]:
            reach = sum(1 if letter.isascii() else 2 for letter in words) // 4 + 1
            found.append((words, Rect(label.cell[0] - reach, label.cell[1], 2 * reach + 1, 1)))
    return found
