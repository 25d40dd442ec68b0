"""Drawing with the designer's own tiles: any tileset, or our template painted over."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from workbench.art.rules import TileRules
from workbench.core import DocumentError, Output, Parameters, Text, parameter
from workbench.core.model.sheets import Sheet, with_art, with_sheets
from workbench.dungeon.drawing.tiling import COLUMNS, ROWS
from workbench.dungeon.formats.export_options import LARGEST_TILE
from workbench.dungeon.model.dungeon import Dungeon
from workbench.io import exports
from workbench_ui.dungeon.actions.tab import DungeonTab
from workbench_ui.dungeon.panels.own_tiles import ask_own_tiles
from workbench_ui.dungeon.render.tileset import SMALLEST_TILE, built_in, require_template
from workbench_ui.editor.actions import Action
from workbench_ui.editor.art_store import decode_sheet
from workbench_ui.editor.sheets import choose_sheet
from workbench_ui.widgets.dialogs import choose_target, tell
from workbench_ui.widgets.form import ask_parameters
from workbench_ui.widgets.images import png_bytes


@dataclass(frozen=True)
class _SheetOptions(Parameters):
    tile_size: int = parameter(
        16,
        Text("Tile size"),
        Text("Pixels along a tile's side"),
        low=SMALLEST_TILE,
        high=LARGEST_TILE,
    )


def _assign_tiles(editor: DungeonTab) -> None:
    document = editor.document
    if document.settle() and (chosen := ask_own_tiles(editor, document.committed, document.folder)):
        rules, art = chosen
        if chosen != (document.committed.tileset, document.committed.art):
            document.edit(
                Text("Change tileset"), lambda old: with_art(replace(old, tileset=rules), art)
            )


def _export_template(editor: DungeonTab) -> None:
    """Write the built-in art to paint over, and draw with that file from now on."""
    title, formats = Text("Export Tileset Template"), {".png": Text("PNG picture")}
    options = ask_parameters(
        editor, title, Text("Export"), _SheetOptions(), "formats/dungeon.md#tileset"
    )
    target = options and choose_target(
        editor, title, editor.document.folder / "tileset.png", formats
    )
    if options and target:
        try:
            sheet = Output(png_bytes(built_in().sheet(options.tile_size, COLUMNS * ROWS)))
            document = editor.document
            exports.plan(document.kind, document.committed, sheet, target, document.path).write()
        except DocumentError as error:
            tell(editor, Text("{name} was not exported.", name=target.name), error.text)
        else:
            _use(editor, target)


def _choose(editor: DungeonTab) -> None:
    if sheet := choose_sheet(editor, editor.document.folder, Text("Choose a Tileset")):
        try:
            require_template(decode_sheet(sheet))
        except DocumentError as error:
            tell(editor, Text("This picture cannot be used as a tileset."), error.text)
        else:
            _use(editor, Path(sheet.path))


def _linked(path: Path) -> Sheet:
    return Sheet(1, "Tileset", path.absolute().as_posix())


def _use(editor: DungeonTab, path: Path) -> None:
    """Take the preset's tiles from this picture. The tiles that were assigned stay."""

    def changed(old: Dungeon) -> Dungeon:
        art, ids = with_sheets(old.art, [_linked(path)], old.next_id)
        return _with_rules(replace(old, art=art), replace(old.tileset, preset=ids[1]))

    editor.document.edit(Text("Change tileset"), changed)


def _use_built_in(editor: DungeonTab) -> None:
    editor.document.edit(Text("Change tileset"), partial(_with_rules, rules=TileRules()))


def _with_rules(dungeon: Dungeon, rules: TileRules) -> Dungeon:
    changed = replace(dungeon, tileset=rules)
    used = changed.sheet_ids
    return with_art(changed, tuple(sheet for sheet in dungeon.art if sheet.id in used))


_art = partial(Action[DungeonTab], group=Text("Tileset"), submenu=True, edits=True)

ACTIONS: tuple[Action[DungeonTab], ...] = (
    _art(
        "dungeon.own_tiles",
        Text("Use a Tileset…"),
        Text("Draw the dungeon with the tiles of any picture, or of a tileset of Tiled"),
        _assign_tiles,
        icon="view-grid-plus-outline",
    ),
    _art(
        "dungeon.template",
        Text("Export Template…"),
        Text("Write the tileset as a PNG to paint over; the map follows it as you save"),
        _export_template,
        icon="image-edit-outline",
    ),
    _art(
        "dungeon.tileset",
        Text("Use a Painted Template…"),
        Text("Draw the map with a PNG that has the template's layout"),
        _choose,
        icon="image-outline",
    ),
    _art(
        "dungeon.built_in_tileset",
        Text("Use the Built-in Tileset"),
        Text("Stop drawing with your own art"),
        _use_built_in,
        icon="image-off-outline",
        enabled=lambda editor: editor.document.committed.tileset != TileRules(),
        rare=True,
    ),
)
