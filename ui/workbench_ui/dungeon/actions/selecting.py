"""What is done to the selection: the clipboard, deleting, turning, pinning and locking."""

from collections.abc import Callable
from functools import partial

from workbench.core import DocumentError, Text
from workbench.dungeon import edits
from workbench.dungeon.edits import clips, locks, rooms, things
from workbench.dungeon.edits.clips import CLIP_FORMAT, Clip
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Room, Thing
from workbench.grid import turning
from workbench.grid.cells import Cell, Rect, cells_of, enclosing, middle
from workbench.grid.turning import Turn
from workbench_ui.dungeon.render.style import cells_under
from workbench_ui.dungeon.tools.toolkit import ADD_ROOM, STAMP, Toolkit
from workbench_ui.editor.actions import Action, Menu, turn_action
from workbench_ui.editor.commands import EntityCommands
from workbench_ui.editor.tools import SELECT_AREA

_SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))


class DungeonCommands(EntityCommands[Dungeon]):
    """The commands also take a selected area, and what is pasted floats as one."""

    def __init__(self, kit: Toolkit, type_name: Callable[[], object]) -> None:
        super().__init__(kit.selection, CLIP_FORMAT, type_name)
        self._kit = kit

    def can_copy(self) -> bool:
        parts = self.selection.entities
        return bool(self._kit.area) or any(isinstance(each, Room | Thing) for each in parts)

    def can_delete(self) -> bool:
        return bool(self._kit.area) or super().can_delete()

    def remove(self, label: Text) -> None:
        if self._kit.area:
            floor = self._kit.current.index
            self._kit.select.delete(label, lambda old, area: clips.clear(old, floor, area))
        else:
            super().remove(label)

    def select_all(self) -> None:
        self._kit.select_area(self._kit.current.floor.bounds)

    def clip_maker(self) -> Callable[[], Clip]:
        if self._kit.area and (content := self._kit.select.content()):
            return partial(clips.copy, content[0], self._kit.current.index, content[1])
        return super().clip_maker()

    def put(self, label: Text, clip: Clip, *, at_home: bool) -> None:
        """Put it at the pointer, or else in the middle of the view."""
        kit, (width, height) = self._kit, clip.size
        bounds, pointer = kit.current.floor.bounds, kit.canvas.pointer
        x, y = middle(cells_under(kit.canvas.visible_scene(), bounds))
        corner = pointer.cell if pointer else (x - width // 2, y - height // 2)
        rect = rooms.on_the_map(Rect(corner[0], corner[1], width, height), bounds)
        self._float(label, clip, rect, at_home)

    def put_beside(self, label: Text, clip: Clip) -> None:
        """Put it on the side with the fewest things. Things look for floor, and tiles for rock."""
        kit, dungeon, floor = self._kit, self.document.committed, self._kit.current.index
        rect = kit.area or _extent(dungeon, clip)
        walls, brings_tiles = dungeon.walls(floor), bool(kit.area or clip.parts.rooms)

        def cost(side: Rect) -> tuple[int, int]:
            unsuited = walls[side.slices] != brings_tiles
            return len(dungeon.things_over(floor, side)), int(unsuited.sum())

        sides = (rect.moved(dx * rect.w, dy * rect.h) for dx, dy in _SIDES)
        if fitting := [each for each in sides if each.clipped(kit.current.floor.bounds) == each]:
            self._float(label, clip, min(fitting, key=cost), at_home=True)
        else:
            self.document.refused.emit(
                DocumentError(Text("the selection would not fit on the map"))
            )

    def _float(self, label: Text, clip: Clip, rect: Rect, at_home: bool) -> None:
        kit, floor = self._kit, self._kit.current.index
        kit.tools.choose(SELECT_AREA)
        kit.select.paste(
            rect, lambda old, at: self.entities.paste(old, clip, (floor, at), at_home), label
        )


def _extent(dungeon: Dungeon, clip: Clip) -> Rect:
    """Where the rooms and things that a clip was made of lie."""
    parts = [dungeon.parts[each.id] for each in clip.parts]
    rects = [each.rect for each in parts if isinstance(each, Room)]
    return enclosing(rects + [dungeon.rect_of(each) for each in parts if isinstance(each, Thing)])


def _long_thing(kit: Toolkit) -> Thing | None:
    """A picked thing that is not square turns by itself; any other turns its room."""
    thing = kit.selection.lone
    if isinstance(thing, Thing) and len(set(kit.document.state.rect_of(thing)[2:])) > 1:
        return thing
    return None


def _can_turn(kit: Toolkit) -> bool:
    return bool(kit.area or kit.room or _long_thing(kit)) or kit.tools.current in (STAMP, ADD_ROOM)


def _turn(turn: Turn, kit: Toolkit, label: Text) -> None:
    if not kit.document.settle():
        return
    floor, room = kit.current.index, kit.room
    if (area := kit.area) and (content := kit.select.content()):
        clip = clips.copy(content[0], floor, content[1]).turned(turn)

        def put(dungeon: Dungeon, at: Cell) -> Dungeon:
            return clips.put_back(dungeon, floor, clip, at)

        rect = rooms.on_the_map(Rect(*area[:2], *clip.size), kit.current.floor.bounds)
        kit.select.replace(label, rect, lambda old, at: clips.lift(old, floor, at), put)
    elif thing := _long_thing(kit):
        kit.document.edit(label, partial(things.turn_thing, thing_id=thing.id, turn=turn))
    elif room and kit.tools.current != STAMP:
        kit.document.edit(label, partial(rooms.turn_room, room_id=room.id, turn=turn))
    else:
        kit.choose(turn=kit.choices.turn.then(turn))


def _turning(name: str, turn: Turn) -> Action[Toolkit]:
    hint = Text("For the selected room or tiles, or for the template in hand")
    return turn_action(name, hint, partial(_turn, turn), enabled=_can_turn, edits=True)


def _toggle_pin(kit: Toolkit) -> None:
    if room := kit.room:
        label = Text("Unpin room") if room.pinned else Text("Pin room")
        kit.document.edit(label, lambda old: edits.revise(old, room.id, pinned=not room.pinned))


def _lock_room(kit: Toolkit) -> None:
    if room := kit.room:
        kit.document.edit(Text("Lock room"), partial(locks.lock_room, room=room))


def _make_room(kit: Toolkit) -> None:
    if area := kit.area:
        hollow = ~kit.document.committed.walls(kit.current.index)[area.slices]
        cells = cells_of(hollow if hollow.any() else ~hollow) + area[:2]
        made = kit.document.committed.fresh_id
        kit.current.edit(Text("Add room"), partial(rooms.make_room, cells=cells), wait=True)
        kit.show_part(made)


def _other_end(kit: Toolkit) -> int:
    return getattr(kit.selection.lone, "leads_to", 0)


_room = partial(
    Action[Toolkit],
    menu=Menu.NONE,
    group=Text("Room"),
    edits=True,
    enabled=lambda kit: bool(kit.room),
)

ACTIONS: tuple[Action[Toolkit], ...] = (
    _turning("turn_right", turning.CLOCKWISE),
    _turning("turn_left", turning.ANTICLOCKWISE),
    _turning("mirror", turning.LEFT_TO_RIGHT),
    _turning("flip", turning.TOP_TO_BOTTOM),
    _room(
        "dungeon.pin",
        Text("Pin Room"),
        Text("Keep the picked room, its doors and its contents when the rest is rolled"),
        _toggle_pin,
        shortcut="Shift+N",
        icon="pin-outline",
        checked=lambda kit: bool((room := kit.room) and room.pinned),
    ),
    _room(
        "dungeon.lock",
        Text("Lock Room"),
        Text("Put locked doors in the picked room's entrances, and hide the key outside"),
        _lock_room,
        shortcut="Ctrl+L",
        icon="lock-outline",
    ),
    _room(
        "dungeon.make_room",
        Text("Make a Room of the Selection"),
        Text("The floor inside the selected tiles becomes one room, whatever its shape"),
        _make_room,
        icon="vector-polygon",
        enabled=lambda kit: bool(kit.area),
    ),
    Action(
        "dungeon.follow_link",
        Text("Go to the Other End"),
        Text("Show where the picked stairs, ladder or portal lead"),
        lambda kit: kit.show_part(_other_end(kit)),
        group=Text("Floors"),
        shortcut="J",
        icon="swap-vertical",
        enabled=lambda kit: bool(_other_end(kit)),
        menu=Menu.NONE,
    ),
)
