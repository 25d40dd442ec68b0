"""The dialog that digs a selected area afresh. The map behind it shows the result."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from workbench.core import DocumentError, Text
from workbench.dungeon.generators.areas import require_room_for
from workbench.dungeon.generators.pipeline import regenerate_area
from workbench.dungeon.model.parameters import CAVE, Options
from workbench.grid.cells import Rect
from workbench_ui.dungeon.services.current_floor import CurrentFloor
from workbench_ui.widgets.dialogs import FormDialog, run_dialog
from workbench_ui.widgets.form import ParameterForm

_OF_A_WHOLE_FLOOR = ("width", "height", "chest", "locks", "levers", "stairs_down", "far_keys")


class _AreaForm(ParameterForm):
    def hide_rows(self, names: Collection[str]) -> None:
        super().hide_rows([*names, *_OF_A_WHOLE_FLOOR])


def regenerate_selection(parent: QWidget, current: CurrentFloor, rect: Rect) -> None:
    def dig(label: Text | None, options: Options) -> None:
        current.edit(label, partial(regenerate_area, rect=rect, parameters=options))

    try:
        require_room_for(rect)
    except DocumentError as error:
        current.document.refused.emit(error)
        return
    fresh = replace(Options(), seed=current.floor.parameters.seed, generator=CAVE)
    before = (area.parameters for area in current.floor.areas if area.rect == rect)
    form = _AreaForm(next(before, fresh))
    form.changing.connect(partial(dig, None))
    form.changed.connect(lambda options, _: dig(None, options))
    dig(None, form.values)
    if run_dialog(
        FormDialog(
            parent,
            Text("Regenerate the Selection"),
            Text("Regenerate"),
            form,
            section="dungeon.md#edit-pin-and-roll",
        )
    ):
        form.finish_typing()
        dig(Text("Regenerate area"), form.values)
    else:
        current.document.cancel_preview()
