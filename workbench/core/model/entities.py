"""Whatever can be selected: it has a stable id, declared fields, and perhaps a user's type."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, TypeVar

from workbench.core.model.types import EntityType, TypeChanges, Value, type_named
from workbench.core.parameters import declared_in, parameter
from workbench.core.problems import Problem, Severity
from workbench.core.records import Id, Unknown
from workbench.core.text import Text, verbatim

Properties = Mapping[str, Value]


@dataclass(frozen=True, slots=True)
class Entity:
    """Something that can be selected. A kind subclasses it.

    Its `parameter` fields are the ones that the inspector shows.
    """

    id: Id
    _: KW_ONLY
    type: str = ""
    """The name of an `EntityType` of the document, or of one that the kind has built in."""
    name: str = parameter("", Text("Name"), Text("The exports carry this name"))
    properties: Properties = field(default_factory=dict, hash=False)
    """The entity's values for its type's fields, and any others that the user has added."""
    files: tuple[str, ...] = ()
    """The names of the properties that hold paths: absolute in a state, and relative in a file."""
    unknown: Unknown = field(default_factory=dict, hash=False)

    @property
    def title(self) -> Text:
        return verbatim(self.name or f"{self.type} {self.id}".strip())


AnyEntity = TypeVar("AnyEntity", bound=Entity)


def properties_of(entity: Entity, types: Sequence[EntityType]) -> Properties:
    """List an entity's values: one for each field of its type, and then any others."""
    defined = type_named(types, entity.type)
    if defined is None:
        return entity.properties
    typed = {each.name: each.fitted(entity.properties.get(each.name)) for each in defined.fields}
    return typed | {name: value for name, value in entity.properties.items() if name not in typed}


def with_properties(entity: AnyEntity, new: Properties, types: Sequence[EntityType]) -> AnyEntity:
    """Set an entity's values. A field's default is not stored, so that it follows the type."""
    defined = type_named(types, entity.type)
    defaults = {each.name: each.fitted(None) for each in defined.fields} if defined else {}
    own = {name: value for name, value in new.items() if defaults.get(name) != value}
    return entity if own == entity.properties else replace(entity, properties=own)


def relinked_properties(
    properties: Properties, files: Container[str], convert: Callable[[str], str]
) -> Properties:
    """Convert the paths in the properties that `files` names. An empty one stays empty."""
    return {
        name: convert(value) if name in files and value and isinstance(value, str) else value
        for name, value in properties.items()
    }


def with_files_relinked(entity: AnyEntity, convert: Callable[[str], str]) -> AnyEntity:
    """Convert the paths that an entity's properties hold."""
    if not entity.files:
        return entity
    return replace(entity, properties=relinked_properties(entity.properties, entity.files, convert))


def with_files_of(entity: AnyEntity, other: Entity) -> AnyEntity:
    """Let the other entity say which of the properties that it has hold paths."""
    own = (name for name in entity.files if name not in other.properties)
    return replace(entity, files=(*own, *other.files))


def retyped(entity: AnyEntity, changes: TypeChanges) -> AnyEntity:
    """Follow the renaming of its type and fields. A removed type leaves it with none."""
    if entity.type not in changes.names:
        return entity
    renamed = changes.field_names.get(entity.type, {})
    properties = {renamed.get(name, name): value for name, value in entity.properties.items()}
    files = tuple(renamed.get(name, name) for name in entity.files)
    changed = replace(entity, type=changes.names[entity.type], properties=properties, files=files)
    return entity if changed == entity else changed


def references_of(entity: Entity, types: Sequence[EntityType]) -> dict[str, int]:
    """The id that each reference field of its type holds, leaving out the empty ones."""
    defined = type_named(types, entity.type) if entity.properties else None
    fields = (each for each in defined.fields if each.type == "reference") if defined else ()
    held = {each.name: int(each.fitted(entity.properties.get(each.name))) for each in fields}
    return {name: target for name, target in held.items() if target}


def renumbered(
    entities: Sequence[AnyEntity], first_id: int, types: Sequence[EntityType], *, at_home: bool
) -> tuple[AnyEntity, ...]:
    """Copies with new ids, whose references to each other lead to the copies.

    A reference to anything else stays `at_home`, and is emptied in another document.
    """
    new_ids = {entity.id: number for number, entity in enumerate(entities, first_id)}

    def followed(target: int) -> int:
        return new_ids.get(target, target if at_home else 0)

    def copied(entity: AnyEntity) -> AnyEntity:
        declared = declared_in(entity.__class__).items()
        changes: dict[str, Any] = {
            name: followed(getattr(entity, name)) for name, each in declared if each.is_reference
        }
        if references := references_of(entity, types):
            moved = {name: followed(target) for name, target in references.items()}
            changes["properties"] = {**entity.properties, **moved}
        return replace(entity, id=new_ids[entity.id], **changes)

    return tuple(map(copied, entities))


def broken_references(
    entities: Mapping[int, Entity], types: Sequence[EntityType]
) -> Iterator[Problem]:
    for entity in entities.values() if types else ():
        for name, target in references_of(entity, types).items():
            if target not in entities:
                text = Text(
                    "{title}: the field {field} refers to something that has been deleted",
                    title=entity.title,
                    field=name,
                )
                yield Problem("broken-reference", text, Severity.WARNING, ids=(entity.id,))
