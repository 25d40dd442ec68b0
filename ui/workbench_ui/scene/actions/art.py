"""The user's own art and tables: sprites, materials, ground tiles and types."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from workbench.core import DocumentError, Text
from workbench.core.model.sheets import Sheet, sheet_of
from workbench.scene import edits
from workbench.scene.ground import Ground
from workbench.scene.materials import MOST_MATERIALS, Material, check_materials
from workbench.scene.model import SPRITE, Scene, Sprite
from workbench_ui.editor.actions import Action, Menu, types_action
from workbench_ui.editor.art_store import ArtStore, Pictures, load_pictures
from workbench_ui.editor.relinking import ask_new_link
from workbench_ui.editor.sheets import choose_sheets
from workbench_ui.editor.tileset.dialog import Subject, ask_tileset
from workbench_ui.editor.types_dialog import define_types
from workbench_ui.scene.actions.kits import Kits
from workbench_ui.scene.panels.palette import ObjectPalette
from workbench_ui.scene.panels.sprite_dialog import SpriteDialog, ask_shared_values, new_sprite
from workbench_ui.scene.render.renderer import Renderer
from workbench_ui.scene.render.shots import objects_alone, tile_sample
from workbench_ui.scene.tools.base import ToolParts
from workbench_ui.widgets.dialogs import run_dialog, tell
from workbench_ui.widgets.images import png_bytes
from workbench_ui.widgets.table import Table, ask_table
from workbench_ui.widgets.translate import tr

_MOST_JOINED = 256


class OwnArt:
    def __init__(
        self, parts: ToolParts, palette: ObjectPalette, store: ArtStore, kits: Kits
    ) -> None:
        self._document = parts.document
        self._selection = parts.selection
        self._parent = parts.view.canvas
        self._layer = parts.tile_layer
        self._kits, self._palette, self._store = kits, palette, store

    @property
    def sprite(self) -> Sprite | None:
        """The sprite of the first selected object, or else the palette's."""
        scene, ids = self._document.state, self._selection.ids
        selected = scene.by_id.get(ids[0]) if ids else None
        return (
            scene.sprite(selected.sprite if selected else None)
            or self._palette.chosen_sprite(scene)
            or next(iter(self.sprites), None)  # The last that was marked may be a toy.
        )

    def import_sprite(self) -> None:
        """Import one picture with a dialog, or several as a kit."""
        sheets = choose_sheets(self._parent, self._kits.folder)
        paths = [Path(each.path) for each in sheets]
        if len(sheets) > 1:
            self._kits.add(paths)
        elif sheets:
            self._kits.remember(paths[0])
            pictures = self._document.wait_for(
                Text("Reading pictures"), partial(load_pictures, tuple(sheets))
            )
            if pictures and pictures.warnings:
                title = Text("{name} was not imported.", name=paths[0].name)
                tell(self._parent, title, pictures.warnings[0])
            elif pictures:
                scene = self._document.committed
                sprite = new_sprite(scene.next_id, sheets[0], scene.layout.projection)
                self._ask(Text("Import Sprite"), sprite, pictures)

    @property
    def sprites(self) -> list[Sprite]:
        """The selected objects' sprites, or else those that are marked in the palette."""
        scene = self._document.committed
        ids = {each.sprite for each in self._selection.entities} - {None} or self._palette.marked
        return [each for each in scene.sprites if each.id in ids]

    def edit_sprite(self) -> None:
        if len(sprites := [each for each in self.sprites if each.solid]) > 1:
            if edit := ask_shared_values(self._parent, sprites):
                change = partial(edits.revise_sprites, ids={each.id for each in sprites}, edit=edit)
                self._document.edit(Text("Edit Sprites"), change)
        elif sprite := self.sprite:
            self._ask_with_picture(Text("Edit Sprite"), sprite)

    def cut_another(self) -> None:
        if sprite := self.sprite:
            another = replace(
                sprite,
                id=self._document.committed.next_id,
                solid=True,
                sheets=(),
                edges=(),
                tile="",
                terrain=(),
            )
            self._ask_with_picture(Text("Import Sprite"), another)

    @property
    def can_join(self) -> bool:
        scene, ids = self._document.state, self._selection.ids
        if not 1 < len(ids) <= _MOST_JOINED:
            return False
        return all(each.sprite and not scene.is_solid(each) for each in self._selection.entities)

    def join_tiles(self) -> None:
        scene, ids = self._document.committed, self._selection.ids
        foot, projection = edits.foot_tile(scene, ids), scene.layout.projection
        bare = Ground.flat(np.zeros_like(scene.ground.materials))
        tiles = replace(scene, ground=bare, tiles=(), objects=tuple(self._selection.entities))
        try:
            image, corner = objects_alone(Renderer(tiles, self._store.pictures))
        except DocumentError as error:
            tell(self._parent, Text("These tiles cannot be joined."), error.text)
            return
        x, y = projection.to_screen(*foot.box.middle)
        sheet = Sheet(1, tr("Joined tiles"), data=png_bytes(image))
        tile = replace(
            new_sprite(scene.next_id, sheet, projection),
            size=foot.box[3:],
            anchor=(x - corner.x(), y - corner.y()),
            solid=False,
        )
        join = partial(edits.join_tiles, ids=ids, sprite=tile, sheet=sheet)
        self._ask(Text("Join tiles"), tile, load_pictures((sheet,)), join)

    def remove_sprite(self) -> None:
        ids = {each.id for each in self.sprites}
        self._document.edit(Text("Remove sprite"), partial(edits.remove_sprites, ids=ids))

    @property
    def has_tiles(self) -> bool:
        return any(each.used for each in self._document.state.tiles)

    def make_storeys(self) -> None:
        from workbench.scene.kits.blocks import in_storeys  # Pillow loads slowly.

        self._document.edit(Text("Make storeys"), in_storeys)

    def loosen_tiles(self) -> None:
        change = partial(edits.tiles_to_objects, layer_ids=[self._layer()])
        self._document.edit(Text("Make objects of tiles"), change)

    def edit_materials(self) -> None:
        scene = self._document.committed

        def warning(material: Material) -> Text | None:
            is_used = (scene.ground.materials == scene.materials.index(material) + 1).any()
            return Text("Its tiles will take the first material.") if is_used else None

        table = Table(
            Text("Materials"),
            lambda rows: Material(tr("Material"), "#c9a66b"),
            most_rows=MOST_MATERIALS,
            ordered=True,
            check=check_materials,
            removal_warning=warning,
            section="scene.md#ground",
        )
        if answer := ask_table(self._parent, table, scene.materials):
            changes, current = answer
            self._document.edit(
                Text("Change materials"),
                partial(edits.define_materials, changes=changes),
                wait=True,
            )
            self._palette.choose_material(current + 1)

    def edit_tiles(self) -> None:
        scene = self._document.committed
        subjects = [Subject(each.subject, each.title, each.color) for each in scene.materials]
        for each in scene.materials:
            _, cliff, ramp = each.subjects
            subjects.append(
                Subject(cliff, Text("{name}: cliff", name=each.title), each.cliff_color)
            )
            subjects.append(Subject(ramp, Text("{name}: ramp", name=each.title), each.color))
        preview = partial(tile_sample, scene)
        if chosen := ask_tileset(
            self._parent,
            scene.tileset,
            scene.art,
            subjects,
            preview,
            self._kits.folder,
            scene.next_id,
        ):
            self._document.edit(
                Text("Change tiles"), partial(edits.set_tileset, rules=chosen[0], art=chosen[1])
            )

    def edit_types(self) -> None:
        define_types(self._parent, self._document, self._store.pictures)

    def _ask_with_picture(self, title: Text, sprite: Sprite) -> None:
        """Open the sprite's dialog, after asking where its picture is if that is missing."""
        sheet = sheet_of(self._document.committed.art, sprite.sheet)
        if sprite.sheet in self._store.pictures.sheets or not (sheet and sheet.path):
            self._ask(title, sprite, self._store.pictures)
        elif change := ask_new_link(self._parent, self._document, sheet.path):
            self._document.edit(Text("Relink picture"), change, wait=True)
            load = partial(load_pictures, self._document.committed.art, known=self._store.pictures)
            if pictures := self._document.wait_for(Text("Reading pictures"), load):
                self._ask(title, sprite, pictures)

    def _ask(
        self,
        title: Text,
        sprite: Sprite,
        pictures: Pictures,
        first: Callable[[Scene], Scene] = lambda scene: scene,
    ) -> None:
        """Open the sprite's dialog. `first` is an edit that is made along with the sprite."""
        if sprite.sheet not in pictures.sheets:
            tell(
                self._parent, Text("This sprite cannot be edited."), Text("Its picture is missing.")
            )
            return
        scene = self._document.committed
        is_new = sprite.solid and scene.sprite(sprite.id) is None
        dialog = SpriteDialog(
            self._parent, title, sprite, pictures, scene.layout.projection, is_new=is_new
        )
        if not run_dialog(dialog):
            return
        put = partial(edits.put_sprite, sprite=dialog.sprite, sheet=dialog.sheet)
        offer = partial(self._offer, sprite.id, is_new)
        self._document.edit(title, lambda scene: put(first(scene)), then=offer, wait=True)

    def _offer(self, sprite_id: int, is_new: bool) -> None:
        self._palette.choose(SPRITE, sprite_id)
        if is_new:
            self._selection.clear()
            self._palette.picked.emit()


def _has_tiles(it: OwnArt) -> bool:
    return it.has_tiles


def _has_sprite(it: OwnArt) -> bool:
    return it.sprite is not None


_on_sprite = partial(Action[OwnArt], group=Text("Sprites"), submenu=True, enabled=_has_sprite)
_on_tiles = partial(
    Action[OwnArt],
    group=Text("Tiled and LDtk"),
    submenu=True,
    edits=True,
    rare=True,
    enabled=_has_tiles,
)
_table = partial(Action[OwnArt], group=Text("Tables"))

ART_ACTIONS: tuple[Action[OwnArt], ...] = (
    _on_sprite(
        "scene.import_sprite",
        Text("Import Sprite…"),
        Text("Add a picture, or frames of a sheet, to the palette"),
        OwnArt.import_sprite,
        shortcut="Ctrl+I",
        icon="image-plus",
        enabled=lambda it: True,
    ),
    _on_sprite(
        "scene.another_sprite",
        Text("Another Sprite from This Sheet…"),
        Text("Add other frames of the same sheet to the palette"),
        OwnArt.cut_another,
        icon="image-multiple-outline",
    ),
    _on_sprite(
        "scene.edit_sprite",
        Text("Edit Sprite…"),
        Text("Change the box, the facings or the frames of a sprite, or the boxes of several"),
        OwnArt.edit_sprite,
        icon="image-edit-outline",
    ),
    _on_sprite(
        "scene.footprint",
        Text("Give It a Footprint…"),
        Text("Put every copy of this tile in the exact order"),
        OwnArt.edit_sprite,
        icon="cube-scan",
        enabled=lambda it: it.sprite is not None and not it.sprite.solid,
        menu=Menu.NONE,
    ),
    _on_sprite(
        "scene.join_tiles",
        Text("Join Tiles into One Sprite…"),
        Text("Give one footprint to a tree or a house that was cut into several tiles"),
        OwnArt.join_tiles,
        icon="puzzle-outline",
        enabled=lambda it: it.can_join,
        menu=Menu.NONE,
    ),
    _on_sprite(
        "scene.remove_sprite",
        Text("Remove Sprite"),
        Text("Remove the sprite and every object that shows it"),
        OwnArt.remove_sprite,
        icon="image-remove",
    ),
    _on_tiles(
        "scene.storeys",
        Text("Blocks to Ground and Storeys"),
        Text("Make ground of the lowest layer of blocks, and solid objects of those above it"),
        OwnArt.make_storeys,
        icon="layers-triple-outline",
    ),
    _on_tiles(
        "scene.loosen_tiles",
        Text("Layer's Tiles to Objects"),
        Text("Make objects of the current layer's tiles, to select, move or join them"),
        OwnArt.loosen_tiles,
        icon="select-group",
    ),
    _table(
        "scene.materials",
        Text("Materials…"),
        Text("Add, rename and colour the ground's materials"),
        OwnArt.edit_materials,
        icon="palette-outline",
    ),
    _table(
        "scene.tileset",
        Text("Use a Tileset…"),
        Text("Give the materials tiles from your own sheet or Tiled tileset"),
        OwnArt.edit_tiles,
        icon="view-grid-plus-outline",
    ),
    types_action(
        "scene.types",
        Text("Define your own types of object, with typed fields"),
        OwnArt.edit_types,
    ),
)
