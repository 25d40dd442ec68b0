"""The types of entity, built in or the user's own: each has a role, a footprint and fields."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Annotated, Any, Literal

from msgspec import Meta, convert

from workbench.core import limits
from workbench.core.model import roles
from workbench.core.model.sheets import Art, Frame, with_sheets
from workbench.core.model.tables import Named, Row, TableChanges, check_names, check_table
from workbench.core.parameters import Parameter, parameter
from workbench.core.records import LAST_ID, Unknown
from workbench.core.text import Text, verbatim

Value = bool | int | float | str
FieldType = Literal["text", "integer", "real", "switch", "choice", "color", "reference"]

CLIMB, DROP, JUMP = "climb", "drop", "jump"
_LONGEST_SIDE = 2048
"""The longest side of a footprint: that of the largest map that can be drawn or imported."""

FIELD_TYPES: dict[FieldType, Text] = {
    "text": Text("Text"),
    "integer": Text("Whole number"),
    "real": Text("Real number"),
    "switch": Text("Switch"),
    "choice": Text("Choice"),
    "color": Text("Colour"),
    "reference": Text("Reference"),
}
_DECLARATIONS: dict[FieldType, dict[str, Any]] = {
    "text": {"default": ""},
    "integer": {"default": 0, "low": -LAST_ID, "high": LAST_ID},
    "real": {"default": 0.0, "low": -1e12, "high": 1e12},
    "switch": {"default": False},
    "choice": {"default": ""},
    "color": {"default": "#ffffff", "is_color": True},
    "reference": {"default": 0, "high": LAST_ID, "is_reference": True},
}


@dataclass(frozen=True)
class TypedField:
    """A field that every entity of a type has. A reference holds an id, or 0 for nothing."""

    name: str
    type: FieldType = "text"
    default: Value | None = None
    choices: tuple[str, ...] = ()
    unknown: Unknown = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        if self.type not in FIELD_TYPES:
            known = ", ".join(FIELD_TYPES)
            raise ValueError(f"the type of {self.name!r} is {self.type!r}, and not one of {known}")

    @property
    def declaration(self) -> Parameter:
        """The declaration for a form, with the plain default of the field's type."""
        details = dict(_DECLARATIONS[self.type])
        if self.type == "choice" and self.choices:
            choices = {each: verbatim(each) for each in self.choices}
            details = {"default": self.choices[0], "choices": choices}
        return Parameter(label=verbatim(self.name), help=FIELD_TYPES[self.type], **details)

    def fitted(self, value: Value | None) -> Value:
        """Convert `value` to this field's type, or give the default where it cannot be one.

        What is stored is left alone, so that changing a field's type and back loses nothing.

        >>> TypedField("hit points", "integer", 5).fitted("12")
        12
        >>> TypedField("hit points", "integer", 5).fitted("many")
        5
        """
        declaration = self.declaration
        wanted = type(declaration.default)
        for each in (value, self.default):
            if each is not None:
                with suppress(ValueError):
                    fit = str(each) if wanted is str else convert(each, wanted, strict=False)
                    checked: Value = declaration.checked(self.name, fit)
                    return checked
        return declaration.default


def _side(label: Text) -> int:
    return parameter(1, label, Text("In tiles"), low=1, high=_LONGEST_SIDE)


@dataclass(frozen=True)
class EntityType(Row):
    """A type of entity: what it does in play, how large it is, how it looks, and its fields."""

    color: str = parameter(
        "#4fb6e8", Text("Colour"), Text("Its colour where it has no sprite"), is_color=True
    )
    sprite: Frame | None = None
    """Drawn in place of the coloured token."""
    fields: Annotated[tuple[TypedField, ...], Meta(max_length=limits.FIELDS)] = ()
    _: KW_ONLY
    role: str = parameter(
        roles.DECORATION, Text("Role"), Text("What it does in play"), choices=roles.TITLES
    )
    series: str = parameter(
        "",
        Text("Series"),
        Text("A key opens only the locks that have its series and its number"),
        applies=lambda row: row.role in roles.NUMBERED,
    )
    travel: str = parameter(
        CLIMB,
        Text("Leads"),
        Text("Where a new one takes the player"),
        choices={
            CLIMB: Text("To another floor and back"),
            DROP: Text("Down, with no way back"),
            JUMP: Text("To any place"),
        },
        applies=lambda row: row.role == roles.LINK,
    )
    entrance: bool = parameter(
        False,
        Text("Entrance"),
        Text("Unless a start is marked, play starts at the first one that leads nowhere"),
        applies=lambda row: row.role == roles.LINK,
    )
    width: int = _side(Text("Width"))
    height: int = _side(Text("Height"))
    visibility: str = parameter(
        "auto",
        Text("Players"),
        Text("Whether the players' maps show it. A door that they do not see is a secret door"),
        choices={
            "auto": Text("By its role"),
            "seen": Text("See it"),
            "hidden": Text("Do not see it"),
        },
    )
    look: str = ""
    """The kind's built-in art that it borrows. With none, that of its role."""
    generated: bool = parameter(
        False,
        Text("Generate it"),
        Text("Rolls and Lock Room place it, in place of the built-in type of its role"),
        applies=lambda row: row.role in roles.GENERATED,
    )
    share: int = parameter(
        25,
        Text("Rooms %"),
        Text("The share of generated rooms that hold one"),
        low=1,
        high=100,
        applies=lambda row: row.generated and row.role in roles.SCATTERED,
    )

    @property
    def footprint(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def visible(self) -> bool:
        """Whether players see things of this type."""
        by_role = self.role in roles.IN_PLAIN_SIGHT
        return by_role if self.visibility == "auto" else self.visibility == "seen"


EntityTypes = Annotated[tuple[EntityType, ...], Meta(max_length=limits.ENTITY_TYPES)]


@dataclass(frozen=True)
class TypeChanges:
    """All that a visit to the dialog of types has changed."""

    types: EntityTypes
    art: Art
    names: Mapping[str, str] = field(default_factory=dict)
    """What each former type is now called; empty for one that was removed."""
    field_names: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """The new name of each field that was renamed, by its type's former name."""

    @classmethod
    def of(
        cls, former: Sequence[Named], changes: TableChanges[EntityType], art: Art
    ) -> "TypeChanges":
        """Describe an edit of the table that renames no field."""
        return cls(changes.rows, art, changes.names(former))


def type_named(types: Iterable[EntityType], name: str) -> EntityType | None:
    return next((each for each in types if each.name == name), None)


def check_types(types: Sequence[EntityType], built_in: Collection[str] = ()) -> None:
    check_table(types, limits.ENTITY_TYPES, built_in)
    for each in types:
        limits.require_within(len(each.fields), limits.FIELDS, Text("the number of fields"))
        check_names([typed.name for typed in each.fields], verbatim(each.name))


def with_types(
    types: EntityTypes, art: Art, arriving: Iterable[EntityType], their_art: Art, next_id: int = 1
) -> tuple[EntityTypes, Art]:
    """Add the types that a paste brings, and their sprites. One of the same name stays."""
    new = [each for each in arriving if type_named(types, each.name) is None]
    used = {each.sprite.sheet for each in new if each.sprite}
    art, ids = with_sheets(art, (sheet for sheet in their_art if sheet.id in used), next_id)
    for each in new:
        sprite = each.sprite
        moved = replace(sprite, sheet=ids[sprite.sheet]) if sprite and sprite.sheet in ids else None
        types = (*types, replace(each, sprite=moved))
    check_types(types)
    return types, art
