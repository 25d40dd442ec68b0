"""The default rows of a dungeon's types. No other code tells a type by its name."""

from collections.abc import Mapping
from typing import ClassVar

from workbench.core import Text, verbatim
from workbench.core.model import roles
from workbench.core.model.types import DROP, JUMP, EntityType

BUILT_IN_TYPES = {
    "stairs": Text("Stairs"),
    "ladder": Text("Ladder"),
    "pit": Text("Pit"),
    "portal": Text("Portal"),
    "chest": Text("Chest"),
    "door": Text("Door"),
    "locked_door": Text("Locked door"),
    "secret_door": Text("Secret door"),
    "gate": Text("Gate"),
    "key": Text("Key"),
    "lever": Text("Lever"),
    "item": Text("Item"),
    "torch": Text("Torch"),
    "monster": Text("Monster"),
    "note": Text("Note"),
}
LEVERS = "lever"
"""The series of the built-in gates and levers."""


class BuiltInType(EntityType):
    TITLES: ClassVar[Mapping[str, Text]] = BUILT_IN_TYPES


DEFAULT_TYPES: tuple[EntityType, ...] = (
    BuiltInType("stairs", role=roles.LINK, look="stairs", entrance=True),
    BuiltInType("ladder", role=roles.LINK, look="ladder"),
    BuiltInType("pit", role=roles.LINK, look="pit", travel=DROP),
    BuiltInType("portal", role=roles.LINK, look="portal", travel=JUMP),
    BuiltInType("chest", role=roles.TREASURE, look="chest"),
    BuiltInType("door", role=roles.DOOR, look="door"),
    BuiltInType("locked_door", role=roles.LOCK, look="locked_door"),
    BuiltInType("secret_door", role=roles.DOOR, look="secret_door", visibility="hidden"),
    BuiltInType("gate", role=roles.LOCK, look="gate", series=LEVERS),
    BuiltInType("key", role=roles.KEY, look="key"),
    BuiltInType("lever", role=roles.KEY, look="lever", series=LEVERS, visibility="seen"),
    BuiltInType("item", role=roles.ITEM, look="item"),
    BuiltInType("torch", role=roles.LIGHT, look="torch"),
    BuiltInType("monster", role=roles.MONSTER, look="monster"),
    BuiltInType("note", look="note"),
)


def type_title(name: str) -> Text:
    return BUILT_IN_TYPES.get(name) or verbatim(name)


def default_type(role: str, **traits: object) -> EntityType | None:
    """The first built-in type that has this role and these other fields.

    >>> default_type(roles.LOCK, series="lever").name, default_type(roles.TRAP)
    ('gate', None)
    """
    wanted = {"role": role, **traits}.items()
    fitting = (row for row in DEFAULT_TYPES if all(getattr(row, k) == v for k, v in wanted))
    return next(fitting, None)


def required_type(role: str, **traits: object) -> EntityType:
    """The `default_type` of a role and traits that some built-in type is known to have."""
    row = default_type(role, **traits)
    assert row is not None
    return row


def look_of(row: EntityType) -> str:
    """The built-in art that a type borrows: its own choice, or else that of its role, if any.

    >>> look_of(EntityType("Winch", role=roles.KEY, series="lever")), look_of(EntityType("Barrel"))
    ('lever', '')
    """
    if row.look or row.role == roles.DECORATION:
        return row.look
    alike = default_type(row.role, series=row.series, travel=row.travel, visible=row.visible)
    alike = alike or default_type(row.role, series=row.series) or default_type(row.role)
    return alike.look if alike else ""


def is_pulled(row: EntityType) -> bool:
    """Whether a type of key stays where it is, and opens its locks from afar."""
    return row.role == roles.KEY and look_of(row) == "lever"


def is_picked_up(row: EntityType) -> bool:
    """Whether a thing of this type leaves the map when the player reaches it."""
    return row.role in (roles.KEY, roles.ITEM) and not is_pulled(row)
