"""What the scene editor's actions do, where that takes more than a line."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from workbench.core import DocumentError, Text
from workbench.scene import edits
from workbench.scene.formats.native import read_scene, write_scene
from workbench.scene.model import Scene, Sprite
from workbench.scene.shapes import SPRITE
from workbench_ui.scene.importing import ask_sprite, read_sprite
from workbench_ui.widgets.dialogs import choose_files, tell
from workbench_ui.widgets.translate import tr

if TYPE_CHECKING:
    from workbench_ui.scene.editor import SceneEditor

_CLIPBOARD_TYPE = "application/x-level-workbench-scene"
_FOLDER_SETTING = "scene.sprite_folder"


def edit_selection(editor: "SceneEditor", label: Text, edit: Callable[..., Scene]) -> None:
    """`edit` takes a scene and ids."""
    editor.document.edit(label, lambda scene: edit(scene, editor.selection))


def turn(editor: "SceneEditor", quarters: int) -> None:
    if editor.tool_name == "place":
        editor.objects.turn_chosen(quarters)
        editor.canvas.viewport().update()
    else:
        edit_selection(editor, Text("Turn objects"), partial(edits.turn, quarters=quarters))


def lift(editor: "SceneEditor", direction: int) -> None:
    dz = direction * (min(editor.snap, 0.25) or 0.05)
    edit_selection(editor, Text("Move objects"), partial(edits.move, dx=0, dy=0, dz=dz))


def remove_path(editor: "SceneEditor") -> None:
    edit = partial(edits.with_points, points=())
    edit_selection(editor, Text("Remove path"), partial(edits.change, edit=edit))


def select_next(editor: "SceneEditor", direction: int) -> None:
    scene = editor.document.state
    here = scene.rows[editor.selection[0]] if editor.selection else -(direction > 0)
    editor.use_tool("select")
    editor.select([scene.objects[(here + direction) % len(scene.objects)].id])
    editor.bring_selection_into_view()


def delete(editor: "SceneEditor") -> None:
    edit_selection(editor, Text("Delete objects"), edits.delete)


def duplicate(editor: "SceneEditor") -> None:
    _add_and_select(
        editor, Text("Duplicate objects"), partial(edits.duplicate, ids=editor.selection)
    )


def copy(editor: "SceneEditor") -> None:
    content = QMimeData()
    content.setData(
        _CLIPBOARD_TYPE, write_scene(edits.excerpt(editor.document.state, editor.selection))
    )
    QGuiApplication.clipboard().setMimeData(content)


def cut(editor: "SceneEditor") -> None:
    copy(editor)
    delete(editor)


def paste(editor: "SceneEditor") -> None:
    content = QGuiApplication.clipboard().mimeData()
    if content is None or not content.hasFormat(_CLIPBOARD_TYPE):
        editor.host.show_message(Text("The clipboard holds no objects"))
        return
    data = bytes(content.data(_CLIPBOARD_TYPE).data())
    _add_and_select(editor, Text("Paste"), lambda scene: edits.paste(scene, read_scene(data)))


def import_sprites(editor: "SceneEditor") -> None:
    folder = Path(editor.settings.get(_FOLDER_SETTING, str(Path.home())))
    title = Text("Import Sprite")
    for path in choose_files(editor, title, folder, {tr("PNG pictures"): "*.png *.PNG"}):
        editor.settings.set(_FOLDER_SETTING, str(path.parent))
        try:
            sprite = read_sprite(path, editor.document.committed)
        except DocumentError as error:
            tell(editor, Text("{name} was not imported.", name=path.name), error.text)
        else:
            _put_sprite(editor, title, Text("Import"), sprite)


def chosen_sprite(editor: "SceneEditor") -> Sprite | None:
    return editor.document.state.sprite(editor.objects.chosen.sprite)


def edit_sprite(editor: "SceneEditor") -> None:
    if sprite := chosen_sprite(editor):
        try:
            _put_sprite(editor, Text("Edit Sprite"), Text("Apply"), sprite)
        except DocumentError as error:
            tell(editor, Text("This sprite cannot be edited."), error.text)


def remove_sprite(editor: "SceneEditor") -> None:
    if sprite := chosen_sprite(editor):
        editor.document.edit(
            Text("Remove sprite"), partial(edits.remove_sprite, sprite_id=sprite.id)
        )


def _put_sprite(editor: "SceneEditor", title: Text, accept: Text, sprite: Sprite) -> None:
    projection = editor.document.committed.layout.projection
    if chosen := ask_sprite(editor, title, accept, sprite, projection):
        editor.document.edit(title, partial(edits.put_sprite, sprite=chosen))
        editor.objects.choose(SPRITE, chosen.id)
        editor.use_tool("place")


def _add_and_select(editor: "SceneEditor", label: Text, edit: Callable[[Scene], Scene]) -> None:
    before = editor.document.committed
    editor.document.edit(label, edit)
    editor.use_tool("select")
    editor.select(edits.added_ids(before, editor.document.committed))
    editor.bring_selection_into_view()
