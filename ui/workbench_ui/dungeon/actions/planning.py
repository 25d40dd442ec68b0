"""Saying what the dungeon should be, and filling it: the plan, its ends, and stocking."""

import secrets
from functools import partial

from workbench.core import DocumentError, Output, Text
from workbench.core.model import roles
from workbench.dungeon.edits.plans import (
    draw_plan,
    mark_room,
    plan_on_show,
    take_plan,
    with_names_of,
)
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.parameters import Wishes
from workbench.dungeon.model.plan import Plan
from workbench.dungeon.plan.file import load_plan, plan_bytes
from workbench.dungeon.plan.patterns import PatternOptions, pattern, translated
from workbench.dungeon.stocking.stock import stock
from workbench.dungeon.stocking.tables import built_in_tables, with_tables
from workbench.io import exports
from workbench_ui.dungeon.actions.tab import DungeonTab
from workbench_ui.dungeon.panels.tables import edit_tables
from workbench_ui.editor.actions import Action, Menu
from workbench_ui.widgets.dialogs import choose_file, choose_target, tell
from workbench_ui.widgets.form import ask_parameters
from workbench_ui.widgets.translate import language_in_use, tr

_PLAN = Text("Plan")


def _begin(editor: DungeonTab, plan: Plan, wishes: Wishes | None = None) -> None:
    editor.show_plan(True)
    editor.document.edit(
        Text("New plan"), lambda old: draw_plan(with_names_of(old, plan), plan, wishes)
    )


def _new_plan(editor: DungeonTab) -> None:
    if options := ask_parameters(
        editor,
        Text("New Plan"),
        Text("Lay It Out"),
        PatternOptions(),
        "dungeon-plans.md#draw-a-plan",
    ):
        _begin(editor, translated(pattern(options), tr))


def _open_plan(editor: DungeonTab) -> None:
    if path := choose_file(editor, _PLAN, editor.document.folder, {_PLAN: [".toml"]}):
        try:
            plan, wishes = load_plan(path)
        except DocumentError as error:
            tell(editor, Text("{name} could not be opened.", name=path.name), error.text)
        else:
            _begin(editor, plan, wishes)


def _save_plan(editor: DungeonTab) -> None:
    document = editor.document
    target = choose_target(editor, _PLAN, document.folder / "plan.toml", {".toml": _PLAN})
    if target and document.settle():
        dungeon = document.committed
        try:
            output = Output(plan_bytes(plan_on_show(dungeon), dungeon.wishes))
            exports.plan(document.kind, dungeon, output, target, document.path).write()
        except DocumentError as error:
            tell(editor, Text("{name} was not exported.", name=target.name), error.text)


def _mark(editor: DungeonTab, role: str) -> None:
    if room := editor.toolkit.room:
        step = Text("Change {name}", name=roles.TITLES[role])
        editor.document.edit(step, partial(mark_room, room_id=room.id, role=role))


def _stock(editor: DungeonTab, *ids: int) -> None:
    seed, built_in = secrets.randbits(32), built_in_tables(language_in_use())

    def stocked(old: Dungeon) -> Dungeon:
        return stock(old if old.tables else with_tables(old, built_in), seed, ids or None)

    editor.document.edit(Text("Stock"), stocked)


def _stock_room(editor: DungeonTab) -> None:
    if room := editor.toolkit.room:
        _stock(editor, room.id)


def _has_room(editor: DungeonTab) -> bool:
    return bool(editor.toolkit.room)


_plan = partial(Action[DungeonTab], group=_PLAN, submenu=True, edits=True)
_stocking = partial(Action[DungeonTab], group=Text("Stock"), submenu=True, edits=True)

ACTIONS: tuple[Action[DungeonTab], ...] = (
    _plan(
        "dungeon.plan",
        Text("Edit the Plan"),
        Text("Draw the rooms and ways that the dungeon should have"),
        lambda editor: editor.show_plan(not editor.shows_plan),
        shortcut="Ctrl+Shift+L",
        icon="graph-outline",
        checked=lambda editor: editor.shows_plan,
    ),
    _plan(
        "dungeon.plan.new",
        Text("New Plan…"),
        Text("Start from a pattern: a hub with wings, a loop, or two keys for one door"),
        _new_plan,
        icon="auto-fix",
    ),
    _plan(
        "dungeon.plan.take",
        Text("Take the Plan from the Map"),
        Text("Make the present rooms and ways the plan, which each roll then honours"),
        lambda editor: editor.document.edit(Text("New plan"), take_plan),
        icon="map-check-outline",
    ),
    _plan(
        "dungeon.plan.open",
        Text("Open Plan…"),
        Text("Lay out a plan from a file"),
        _open_plan,
        icon="folder-open-outline",
    ),
    _plan(
        "dungeon.plan.save",
        Text("Save Plan…"),
        Text("Write the plan and the wishes to a file"),
        _save_plan,
        icon="content-save-outline",
    ),
    _plan(
        "dungeon.mark_start",
        Text("Start in This Room"),
        Text("Play starts in the picked room, and rolls add no other start"),
        partial(_mark, role=roles.START),
        icon="flag-outline",
        enabled=_has_room,
        menu=Menu.NONE,
    ),
    _plan(
        "dungeon.mark_goal",
        Text("End in This Room"),
        Text("The goal lies in the picked room, and rolls add no other goal"),
        partial(_mark, role=roles.GOAL),
        icon="flag-checkered",
        enabled=_has_room,
        menu=Menu.NONE,
    ),
    _stocking(
        "dungeon.stock",
        Text("Stock All Rooms"),
        Text("Roll names, descriptions, encounters, traps and treasure. What you wrote stays"),
        _stock,
        icon="dice-multiple-outline",
    ),
    _stocking(
        "dungeon.stock_room",
        Text("Stock This Room"),
        Text("Roll the picked room's name, description and contents again. What you wrote stays"),
        _stock_room,
        icon="dice-5-outline",
        enabled=_has_room,
        menu=Menu.NONE,
    ),
    _stocking(
        "dungeon.tables",
        Text("Tables…"),
        Text("Edit, load or save the tables that rooms are stocked from"),
        lambda editor: edit_tables(editor, editor.document),
        icon="table-edit",
    ),
)
