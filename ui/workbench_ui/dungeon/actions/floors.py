"""Adding, reordering and generating floors."""

import secrets
from functools import partial

from workbench.core import Text
from workbench.dungeon.edits import floors, things
from workbench.dungeon.generators.pins import has_hand_work
from workbench_ui.dungeon.services.current_floor import CurrentFloor, FloorEdit
from workbench_ui.editor.actions import Action, Menu

_ROLLED_SEEDS = 1_000_000


def _other_seed(current: CurrentFloor) -> int:
    return (
        current.floor.parameters.seed + 1 + secrets.randbelow(_ROLLED_SEEDS - 1)
    ) % _ROLLED_SEEDS


def _roll(current: CurrentFloor) -> None:
    current.edit(Text("Roll"), partial(floors.tune, seed=_other_seed(current)), supersedes=True)


def _roll_all(current: CurrentFloor) -> None:
    seed = _other_seed(current)
    current.document.edit(
        Text("Roll all floors"), lambda dungeon: floors.roll(dungeon, seed), supersedes=True
    )


def _rearrange(current: CurrentFloor, label: Text, change: FloorEdit) -> None:
    """Wait for the edit, so that a second click meets the floors as the first left them."""
    current.edit(label, change, wait=True)


def _move(by: int, current: CurrentFloor) -> None:
    _rearrange(current, Text("Move floor"), lambda old, at: floors.move_floor(old, at, at + by))


def _has_above(current: CurrentFloor) -> bool:
    return current.index > 0


def _has_below(current: CurrentFloor) -> bool:
    return current.index + 1 < current.count


_generate = partial(Action[CurrentFloor], group=Text("Generate"), edits=True)
_floors = partial(Action[CurrentFloor], group=Text("Floors"), menu=Menu.NONE, edits=True)

ACTIONS: tuple[Action[CurrentFloor], ...] = (
    _generate(
        "dungeon.roll",
        Text("Roll"),
        Text("Generate this floor from a new seed; what is pinned or made by hand stays"),
        _roll,
        shortcut="Ctrl+R",
        icon="dice-multiple-outline",
        toolbar=True,
        labelled=True,
        enabled=lambda current: current.floor.is_generated,
    ),
    _generate(
        "dungeon.roll_all",
        Text("Roll All Floors"),
        Text("Generate every floor from a new seed; what is pinned or made by hand stays"),
        _roll_all,
        shortcut="Ctrl+Shift+R",
        icon="dice-multiple",
        enabled=lambda current: current.count > 1 or current.floor.is_generated,
    ),
    _generate(
        "dungeon.add_doors",
        Text("Add Doors"),
        Text("Put a door in every true doorway that has none, now and after each roll"),
        lambda current: current.edit(Text("Add doors"), things.add_doors),
        icon="door",
    ),
    _generate(
        "dungeon.discard",
        Text("Discard Hand Work"),
        Text("Go back to what the parameters alone generate; Undo brings the work back"),
        lambda current: current.edit(Text("Discard hand work"), floors.discard_hand_work),
        icon="broom",
        enabled=lambda current: has_hand_work(current.floor) or bool(current.floor.areas),
    ),
    _floors(
        "dungeon.floor.add",
        Text("Add Floor"),
        Text("Generate a floor below this one, with stairs between them"),
        lambda current: _rearrange(
            current, Text("Add floor"), lambda old, at: floors.add_floor(old, at + 1)
        ),
        icon="plus",
    ),
    _floors(
        "dungeon.floor.duplicate",
        Text("Duplicate Floor"),
        Text("Put a copy of this floor below it"),
        lambda current: _rearrange(current, Text("Duplicate floor"), floors.duplicate_floor),
        icon="content-duplicate",
    ),
    _floors(
        "dungeon.floor.delete",
        Text("Delete Floor"),
        Text("Remove this floor, and join those above and below it"),
        lambda current: _rearrange(current, Text("Delete floor"), floors.delete_floor),
        icon="delete-outline",
        enabled=lambda current: current.count > 1,
    ),
    _floors(
        "dungeon.floor.up",
        Text("Move Floor Up"),
        Text("Change places with the floor above"),
        partial(_move, -1),
        icon="arrow-up",
        enabled=_has_above,
    ),
    _floors(
        "dungeon.floor.down",
        Text("Move Floor Down"),
        Text("Change places with the floor below"),
        partial(_move, 1),
        icon="arrow-down",
        enabled=_has_below,
    ),
    _floors(
        "dungeon.floor.previous",
        Text("Go Up a Floor"),
        Text("Show the floor above"),
        lambda current: current.go_to(current.index - 1),
        shortcut="PgUp",
        icon="stairs-up",
        enabled=_has_above,
    ),
    _floors(
        "dungeon.floor.next",
        Text("Go Down a Floor"),
        Text("Show the floor below"),
        lambda current: current.go_to(current.index + 1),
        shortcut="PgDown",
        icon="stairs-down",
        enabled=_has_below,
    ),
)
