"""Changing the designer's own types, and mending the things that have them."""

from dataclasses import replace

from workbench.core.model.entities import retyped
from workbench.core.model.sheets import with_art
from workbench.core.model.tables import TableChanges
from workbench.core.model.types import EntityType, TypeChanges, check_types
from workbench.dungeon.drawing.tiling import type_subject
from workbench.dungeon.edits import remove
from workbench.dungeon.edits.fitting import Fitter
from workbench.dungeon.generators.locks import rewritten
from workbench.dungeon.model.built_in_types import BUILT_IN_TYPES
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import AnyPart, Thing
from workbench.dungeon.model.floor import Floor, Parts
from workbench.dungeon.model.room_templates import RoomTemplate
from workbench.dungeon.stocking.tables import retyped_tables
from workbench.grid.cells import Rect


def define_table(dungeon: Dungeon, changes: TableChanges[EntityType]) -> Dungeon:
    return define_types(dungeon, TypeChanges.of(dungeon.types, changes, dungeon.art))


def define_types(dungeon: Dungeon, changes: TypeChanges) -> Dungeon:
    """Replace the designer's types.

    Things follow their type's name, role and footprint, and go with a type that is removed.
    """
    check_types(changes.types, BUILT_IN_TYPES)
    removed = [name for name, new in changes.names.items() if not new]
    left = remove(dungeon, [thing.id for thing in dungeon.of_type(*removed)])
    subjects = {type_subject(old): new and type_subject(new) for old, new in changes.names.items()}
    defined = replace(
        with_art(left, changes.art), types=changes.types, tileset=dungeon.tileset.renamed(subjects)
    )
    new_rows = {
        row.name: defined.all_types.get(changes.names.get(row.name, row.name))
        for row in dungeon.all_types.values()
    }

    def renamed(parts: tuple[AnyPart, ...]) -> tuple[AnyPart, ...]:
        return tuple(retyped(part, changes) for part in parts)

    def things(old: tuple[Thing, ...]) -> tuple[Thing, ...]:
        return renamed(
            tuple(
                _resized(thing, dungeon.type_of(thing), row)
                for thing in old
                if (row := new_rows[thing.type])
            )
        )

    def parts(old: Parts) -> Parts:
        return Parts(renamed(old.rooms), renamed(old.corridors), things(old.things))

    def floor(old: Floor) -> Floor:
        new = replace(old, base=parts(old.base), edits=parts(old.edits))
        return old if new == old else new

    defined = replace(
        defined,
        floors=tuple(map(floor, left.floors)),
        templates=tuple(replace(each, things=things(each.things)) for each in dungeon.templates),
        plan=dungeon.plan.retyped(changes.names),
        tables=retyped_tables(dungeon.tables, changes.names),
    )
    recast = {
        new.name
        for name, new in new_rows.items()
        if new and new.role != dungeon.all_types[name].role
    }
    defined = _in_their_new_roles(defined, recast)
    return dungeon if defined == dungeon else defined


def _resized(thing: Thing, old: EntityType, new: EntityType) -> Thing:
    """Give a thing its type's new footprint, turned as before, unless it has its own size."""
    if thing.size == old.footprint:
        return replace(thing, size=None)
    if thing.size == old.footprint[::-1]:
        return thing.covering(Rect(*thing.cell, new.height, new.width), new)
    return thing


def _in_their_new_roles(dungeon: Dungeon, names: set[str]) -> Dungeon:
    fitter, spare = Fitter(dungeon), Fitter(dungeon)

    def fitted(floor: int, things: tuple[Thing, ...]) -> tuple[Thing, ...]:
        return tuple(fitter.fitted(floor, each) if each.type in names else each for each in things)

    def floor(index: int, old: Floor) -> Floor:
        new = rewritten(old, {each.id: each for each in fitted(index, old.of_type(*names))})
        # An original that an edit hides must stay valid, but has no part in the pairing.
        base = tuple(
            spare.fitted(index, each) if each.type in names and each.id in old.claims else each
            for each in new.base.things
        )
        return new if base == new.base.things else replace(new, base=replace(new.base, things=base))

    def template(index: int, old: RoomTemplate) -> RoomTemplate:
        return replace(old, things=fitted(-1 - index, old.things)).sized(dungeon.all_types)

    floors = tuple(floor(*each) for each in enumerate(dungeon.floors))
    templates = tuple(template(*each) for each in enumerate(dungeon.templates))
    return replace(dungeon, floors=floors, templates=templates)
