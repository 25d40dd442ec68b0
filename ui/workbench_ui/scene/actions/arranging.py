"""What is done to the selection and to the layers."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import compress
from typing import Any

from workbench.core import Text
from workbench.grid.cells import Cell, Rect, middle
from workbench.io.file_format import FileFormat
from workbench.scene import edits
from workbench.scene.formats.native import record_of, scene_of
from workbench.scene.formats.records import SceneFile
from workbench.scene.materials import LETTERS, NO_GROUND
from workbench.scene.model import Scene, Vector
from workbench_ui.editor.actions import Action, Menu, turn_action
from workbench_ui.editor.commands import SELECTING, EntityCommands
from workbench_ui.editor.tools import PLACE, POINTER, SELECT_AREA, ToolSet
from workbench_ui.scene.panels.objects import ObjectsPanel
from workbench_ui.scene.panels.palette import ObjectPalette
from workbench_ui.scene.render.renderer import as_rect
from workbench_ui.scene.render.view import tile_under
from workbench_ui.scene.tools.base import ToolParts
from workbench_ui.scene.tools.ground import GroundAreaTool
from workbench_ui.widgets.translate import tr

CLIP = FileFormat("level-workbench-scene-clip", SceneFile)


class Arranging(EntityCommands[Scene]):
    def __init__(
        self,
        parts: ToolParts,
        tools: ToolSet,
        palette: ObjectPalette,
        outline: ObjectsPanel,
        type_name: Callable[[], object],
    ) -> None:
        super().__init__(parts.selection, CLIP, type_name)
        self._view, self._options = parts.view, parts.options
        self.tools, self._palette, self._outline = tools, palette, outline

    @property
    def has_a_path(self) -> bool:
        scene = self.document.state
        moving = {scene.objects[row].id for row in scene.moving_rows}
        return bool(moving) and not moving.isdisjoint(self.selection.ids)

    def edit_selected(self, label: Text, edit: Callable[..., Scene]) -> None:
        """Apply an edit that takes a scene and ids."""
        ids = self.selection.unlocked
        self.edit(label, lambda scene: edit(scene, ids))

    @property
    def area(self) -> GroundAreaTool | None:
        """The tool that selects ground, while it has some."""
        tool = self.tools.tool
        return tool if isinstance(tool, GroundAreaTool) and tool.rect else None

    def can_copy(self) -> bool:
        return bool(self.area) or super().can_copy()

    def can_delete(self) -> bool:
        return self.can_copy()

    def clip_maker(self) -> Callable[[], Any]:
        if content := self.area and self.area.content():
            return lambda: record_of(edits.copy_area(*content))
        return super().clip_maker()

    def remove(self, label: Text) -> None:
        if self.area:
            self.area.delete(label, edits.clear_area)
        else:
            super().remove(label)

    def put(self, label: Text, clip: Any, *, at_home: bool) -> None:
        if not any(row.strip(LETTERS[NO_GROUND]) for row in clip.ground):
            super().put(label, clip, at_home=at_home)
        elif copied := self.document.wait_for(label, lambda _: scene_of(clip)):
            (width, depth), pointer = copied.terrain.size, self._view.canvas.pointer
            x, y = (
                tile_under(self._view.stage, pointer.scene)
                if pointer
                else middle(self._view.canvas.cells)
            )
            self._lay(label, copied, (x - width // 2, y - depth // 2), at_home=at_home)

    def _lay(self, label: Text, copied: Scene, corner: Cell, *, at_home: bool) -> None:
        self.tools.choose(SELECT_AREA)
        tool = self.tools.tool
        assert isinstance(tool, GroundAreaTool)
        tool.paste(
            Rect(*corner, *copied.terrain.size),
            lambda scene, at: edits.paste_area(scene, copied, at, at_home=at_home),
            label,
        )

    def duplicate(self) -> None:
        """Duplicate without the clip's record, which is slow to make for many objects."""
        if self.area and (rect := self.area.rect) and (content := self.area.content()):
            self._lay(
                Text("Duplicate"),
                edits.copy_area(*content),
                (rect.x + rect.w, rect.y),
                at_home=True,
            )
            return
        self.add(Text("Duplicate"), partial(edits.duplicate, ids=self.selection.ids))

    def destination(self) -> Vector | None:
        """The point that is seen under the pointer."""
        pointer = self._view.canvas.pointer
        if pointer is None:
            return None
        if not self._view.canvas.cells.holds(tile_under(self._view.stage, pointer.scene)):
            return None
        return self._view.surface_at(pointer.scene, of_anything=True)

    def selectable(self) -> Iterable[int]:
        scene = self.document.state
        return compress((each.id for each in scene.objects), scene.within_reach.tolist())

    def select_all(self) -> None:
        self.selection.select(self.selectable())

    def show(self, ids: Iterable[int]) -> None:
        self.tools.choose(POINTER)
        super().show(ids)
        self.bring_into_view()

    def turn(self, label: Text, step: int) -> None:
        """Turn clockwise for a `step` of 1, and the other way for -1."""
        scene = self.document.committed
        if self.tools.current == PLACE:
            self._palette.turn_chosen(scene, step)
            self._view.canvas.viewport().update()
        elif (
            (thing := self.selection.lone) and not thing.path and edits.has_diagonals(scene, thing)
        ):
            turned = partial(edits.next_facing, scene, step=step)
            self.edit_selected(label, partial(edits.revise_each, edit=turned))
        else:
            self.edit_selected(label, partial(edits.turn, quarters=step))

    def lift(self, direction: int) -> None:
        dz = direction * (min(self._options.snap, 0.25) or 0.05)
        self.edit_selected(Text("Move objects"), partial(edits.move, dx=0, dy=0, dz=dz))

    def set_fields(self, label: Text, **fields: Any) -> None:
        ids = self.selection.ids
        self.edit(label, partial(edits.set_fields, ids=ids, **fields))

    def toggle(self, label: Text, field: str) -> None:
        self.set_fields(
            label, **{field: not all(getattr(each, field) for each in self.selection.entities)}
        )

    def select_next(self, direction: int) -> None:
        scene, ids = self.document.state, self.selection.ids
        before_any = -1 if direction > 0 else 0
        here = scene.rows[ids[0]] if ids else before_any
        self.show([scene.objects[(here + direction) % len(scene.objects)].id])

    def bring_into_view(self) -> None:
        if ids := self.selection.ids:
            stage = self._view.stage
            self._view.canvas.bring_into_view(
                as_rect(stage.bounds[:, stage.scene.rows[ids[0]]].tolist())
            )

    def add_layer(self) -> None:
        name = tr("Layer {number}", number=len(self.document.committed.layers) + 1)
        self.document.edit(Text("Add layer"), partial(edits.add_layer, name=name), wait=True)
        self._outline.choose_layer(self.document.committed.layers[-1].id)

    def edit_layer(self, label: Text, edit: Callable[[Scene, int], Scene]) -> None:
        layer = self._outline.layer.id
        self.document.edit(label, lambda scene: edit(scene, layer))


def _has_selection(it: Arranging) -> bool:
    return bool(it.selection.ids)


def _has_objects(it: Arranging) -> bool:
    return bool(it.document.state.objects)


def _has_layers(it: Arranging) -> bool:
    return len(it.document.state.layers) > 1


_arrange = partial(Action[Arranging], group=Text("Arrange"), enabled=_has_selection)
_organise = partial(
    Action[Arranging], group=Text("Layers and Groups"), menu=Menu.NONE, enabled=_has_selection
)
_step = partial(Action[Arranging], menu=Menu.NONE, group=SELECTING, enabled=_has_objects)

ARRANGING_ACTIONS: tuple[Action[Arranging], ...] = (
    _step(
        "scene.next",
        Text("Select Next Object"),
        Text("Step through the objects, hidden ones too"),
        lambda it: it.select_next(1),
        shortcut=".",
        icon="chevron-right",
    ),
    _step(
        "scene.previous",
        Text("Select Previous Object"),
        Text("Step through the objects, hidden ones too"),
        lambda it: it.select_next(-1),
        shortcut=",",
        icon="chevron-left",
    ),
    *(
        turn_action(
            name,
            Text("Turn the selection, or the object being placed, by a quarter"),
            partial(Arranging.turn, step=step),
            enabled=lambda it: _has_selection(it) or it.tools.current == PLACE,
        )
        for name, step in (("turn_right", 1), ("turn_left", -1))
    ),
    _arrange(
        "scene.raise",
        Text("Raise"),
        Text("Move the selection up"),
        lambda it: it.lift(1),
        shortcut="PgUp",
        icon="arrow-up",
    ),
    _arrange(
        "scene.lower",
        Text("Lower"),
        Text("Move the selection down"),
        lambda it: it.lift(-1),
        shortcut="PgDown",
        icon="arrow-down",
    ),
    _arrange(
        "scene.stack",
        Text("Bring to Rest"),
        Text("Stand the selection on whatever is under it"),
        lambda it: it.edit_selected(Text("Stack objects"), edits.settle),
        shortcut="End",
        icon="arrow-collapse-down",
    ),
    _arrange(
        "scene.remove_path",
        Text("Remove Path"),
        Text("Have the selection stand still"),
        lambda it: it.set_fields(Text("Remove path"), path=None),
        icon="vector-polyline-remove",
        enabled=lambda it: it.has_a_path,
        menu=Menu.NONE,
    ),
    _organise(
        "scene.group",
        Text("Group"),
        Text("Have the selected objects be picked and moved together"),
        lambda it: it.edit_selected(Text("Group"), partial(edits.group, name=tr("Group"))),
        shortcut="Ctrl+J",
        icon="group",
    ),
    _organise(
        "scene.ungroup",
        Text("Ungroup"),
        Text("Take the selected objects out of their groups"),
        lambda it: it.set_fields(Text("Ungroup"), group=""),
        shortcut="Ctrl+Shift+J",
        icon="ungroup",
    ),
    _organise(
        "scene.hide",
        Text("Hide or Show"),
        Text("Hide the selection. The Objects dock still lists it"),
        lambda it: it.toggle(Text("Hide or show"), "hidden"),
        shortcut="Shift+I",
        icon="eye-off-outline",
    ),
    _organise(
        "scene.lock",
        Text("Lock or Unlock"),
        Text("Keep the selection from being picked on the canvas"),
        lambda it: it.toggle(Text("Lock or unlock"), "locked"),
        shortcut="Shift+L",
        icon="lock-outline",
    ),
    _organise(
        "scene.add_layer",
        Text("Add Layer"),
        Text("Add a layer, which then takes new objects"),
        Arranging.add_layer,
        icon="layers-plus",
        enabled=lambda it: True,
    ),
    _organise(
        "scene.remove_layer",
        Text("Remove Layer"),
        Text("Remove the current layer with its tiles. Its objects join the lowest one"),
        lambda it: it.edit_layer(Text("Remove layer"), edits.remove_layer),
        icon="layers-remove",
        enabled=_has_layers,
    ),
    _organise(
        "scene.layer_up",
        Text("Move Layer Up"),
        Text("Tiles that have no footprint are drawn in the order of the layers"),
        lambda it: it.edit_layer(Text("Move layer"), partial(edits.shift_layer, places=1)),
        icon="arrow-up",
        enabled=_has_layers,
    ),
    _organise(
        "scene.layer_down",
        Text("Move Layer Down"),
        Text("Tiles that have no footprint are drawn in the order of the layers"),
        lambda it: it.edit_layer(Text("Move layer"), partial(edits.shift_layer, places=-1)),
        icon="arrow-down",
        enabled=_has_layers,
    ),
)
