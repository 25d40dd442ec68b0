"""The dialog for the table of terrains."""

from functools import partial

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QWidget

from workbench.core import Text
from workbench.dungeon.edits import terrain as edits
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.terrain import BUILT_IN_TERRAINS, MOST_TERRAINS, TITLES, Terrain
from workbench.dungeon.model.validation import check_terrains
from workbench_ui.dungeon.render.tileset import Tileset
from workbench_ui.editor.document import Document
from workbench_ui.editor.sheets import image_icon
from workbench_ui.widgets.form import ParameterForm
from workbench_ui.widgets.pickers import color_icon
from workbench_ui.widgets.table import Table, ask_table
from workbench_ui.widgets.translate import tr


class _TerrainForm(ParameterForm):
    """What a built-in terrain does can be changed, but not its name or its art."""

    def show_values(self, values: Terrain) -> None:
        super().show_values(values)
        is_own = not any(
            values.name == each.name and values.look == each.look for each in BUILT_IN_TERRAINS
        )
        for name in ("name", "look", "color"):
            self.fields[name].setEnabled(is_own)


def define_terrains(parent: QWidget, document: Document[Dungeon], tileset: Tileset) -> int | None:
    """Run the dialog and make its edit. Gives the terrain that was left chosen."""

    def icon_of(row: Terrain) -> QIcon:
        if row.name in TITLES:
            return image_icon(tileset.swatch(list(TITLES).index(row.name), 32))
        return color_icon(row.color)

    def removal_warning(row: Terrain) -> Text:
        return Text(
            "Its tiles will become: {terrain}", terrain=TITLES["floor" if row.walkable else "rock"]
        )

    table = Table[Terrain](
        Text("Terrains"),
        lambda _: Terrain(tr("Terrain"), color="#6fae5a"),
        most_rows=MOST_TERRAINS,
        fixed_rows=len(TITLES),
        check=check_terrains,
        removal_warning=removal_warning,
        row_icon=icon_of,
        row_title=lambda row: tr(row.title),
        section="dungeon.md#terrain",
    )
    answer = ask_table(parent, table, document.committed.terrains, _TerrainForm(Terrain()))
    if answer is None:
        return None
    changes, current = answer
    define = partial(edits.define_terrains, changes=changes)
    return current if document.edit(Text("Define terrains"), define, wait=True) else None
