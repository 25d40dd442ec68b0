"""The dialogs for room templates: saving one, setting their rules, and the user's library."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSize, Signal
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QListWidgetItem, QVBoxLayout, QWidget

from workbench.core import DocumentError, Text
from workbench.dungeon import template_library as library
from workbench.dungeon.edits import templates
from workbench.dungeon.model.built_in_templates import built_in, templates_of
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Room
from workbench.dungeon.model.room_templates import RoomTemplate
from workbench_ui.canvas.marks import SELECTION, mark_cells
from workbench_ui.dungeon.render.thumbnails import TEMPLATE_TILE, template_picture
from workbench_ui.dungeon.render.tileset import Tileset, tileset_for
from workbench_ui.editor.document import Document
from workbench_ui.editor.sheets import image_icon
from workbench_ui.widgets.basics import PanelList, label, push_button
from workbench_ui.widgets.dialogs import CANCEL, FormDialog, ask, run_dialog
from workbench_ui.widgets.form import ParameterForm
from workbench_ui.widgets.table import Table, TableDialog
from workbench_ui.widgets.translate import tr

_PICTURE_SIDE = 240


class DoorwayPicker(QWidget):
    """A template's picture. A click on its wall opens or closes a doorway."""

    toggled = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(_PICTURE_SIDE, _PICTURE_SIDE)
        self.setAccessibleName(tr("Doorways"))
        self.to_widget = QTransform()
        self._template, self._image = RoomTemplate(), QImage()

    def show_template(self, template: RoomTemplate, image: QImage) -> None:
        self._template, self._image = template, image
        width, height = (image.size() / TEMPLATE_TILE).toTuple()
        side = min(_PICTURE_SIDE / max(width, height), 2 * TEMPLATE_TILE)
        self.to_widget = QTransform(side, 0, 0, side, (_PICTURE_SIDE - side * width) / 2, 0)
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = self.to_widget.inverted()[0].map(event.position())
        cell = (int(at.x() // 1), int(at.y() // 1))
        if self._template.room.way_out(cell):
            self.toggled.emit(cell)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setTransform(self.to_widget)
            cells = QRectF(QPointF(), self._image.size().toSizeF() / TEMPLATE_TILE)
            painter.drawImage(cells, self._image)
            mark_cells(painter, self._template.doorways, SELECTION)


class TemplateDetails(QWidget):
    changed = Signal(object)

    def __init__(self, dungeon: Dungeon, template: RoomTemplate, tileset: Tileset) -> None:
        super().__init__()
        self._picture_of = partial(template_picture, dungeon, tileset=tileset)
        self.form, self.picker = ParameterForm(template), DoorwayPicker()
        self.form.setMinimumWidth(280)
        beside = QVBoxLayout()
        beside.addWidget(self.picker)
        hint = tr("Click the wall where a corridor may come in. With no doorway, it may anywhere.")
        beside.addWidget(label(hint, "muted"))
        beside.addStretch()
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(14)
        row.addWidget(self.form, stretch=1)
        row.addLayout(beside)
        self.form.changed.connect(lambda values: self.changed.emit(values))
        self.picker.toggled.connect(self._toggle)
        self.show_values(template)

    def show_values(self, template: RoomTemplate) -> None:
        self.form.show_values(template)
        self.picker.show_template(template, self._picture_of(template))

    def _toggle(self, cell: tuple[int, int]) -> None:
        template = self.form.values
        self.show_values(replace(template, doorways=tuple(sorted({*template.doorways} ^ {cell}))))
        self.changed.emit(self.form.values)


class _SaveDialog(FormDialog):
    def __init__(self, parent: QWidget, details: TemplateDetails) -> None:
        self.details = details
        self.in_library = QCheckBox(tr("Also keep it in my library, for other dungeons"))
        super().__init__(
            parent,
            Text("Save as Template"),
            Text("Save"),
            details,
            self.in_library,
            section="dungeon.md#room-templates",
        )

    def accept(self) -> None:
        self.details.form.finish_typing()
        if self.details.form.values.name.strip():
            super().accept()
        else:
            self.warn(Text("a template needs a name"))


def save_as_template(
    parent: QWidget, document: Document[Dungeon], room: Room, tileset: Tileset
) -> str | None:
    """Ask for a template's name and rules, and save it. Return the name, unless cancelled."""
    dungeon = document.committed
    template = templates.template_of(dungeon, room, tr(room.title))
    dialog = _SaveDialog(parent, TemplateDetails(dungeon, template, tileset))
    if not run_dialog(dialog):
        return None
    template = dialog.details.form.values
    keeps = dialog.in_library.isChecked()
    document.edit(Text("Save template"), partial(templates.save_template, template=template))
    if keeps:
        document.wait_for(
            Text("Save template"), lambda _: library.add_to_library(dungeon, template)
        )
    return str(template.name)


def edit_templates(parent: QWidget, document: Document[Dungeon], tileset: Tileset) -> None:
    dungeon, names = document.committed, {each.name for each in built_in()}
    rows = templates_of(dungeon)
    details = TemplateDetails(dungeon, rows[0], tileset)

    def removal_warning(row: RoomTemplate) -> Text | None:
        stays = Text("A built-in template comes back as it was. Set its weight to Never instead.")
        return stays if row.name in names else None

    table = Table[RoomTemplate](
        Text("Room Templates"),
        lambda _: details.form.values,
        removal_warning=removal_warning,
        row_icon=lambda row: image_icon(template_picture(dungeon, row, tileset)),
        section="dungeon.md#room-templates",
    )
    dialog = TableDialog(parent, table, rows, details)
    dialog.editor.add_button.setText(tr("Duplicate"))
    if run_dialog(dialog):
        define = partial(templates.define_templates, templates=dialog.editor.changes.rows)
        document.edit(Text("Change templates"), define)


class LibraryDialog(FormDialog):
    def __init__(self, parent: QWidget, kept: Dungeon) -> None:
        self.kept = kept
        hint = tr("Pick a room, choose Save as Template, and keep it in your library.")
        self.list = PanelList(tr("Your Library"), hint)
        self.list.setIconSize(QSize(56, 56))
        self.list.setMinimumHeight(300)
        self.list.setSelectionMode(PanelList.SelectionMode.ExtendedSelection)
        self.remove_button = push_button(
            tr("Remove from the Library"), self._remove, "delete-outline"
        )
        title, accept = Text("Your Library"), Text("Add to This Dungeon")
        super().__init__(
            parent,
            title,
            accept,
            self.list,
            self.remove_button,
            section="dungeon.md#room-templates",
        )
        self.list.itemDoubleClicked.connect(self.accept)
        self._show()

    @property
    def chosen(self) -> list[RoomTemplate]:
        return [self.kept.templates[index.row()] for index in self.list.selectedIndexes()]

    def _show(self) -> None:
        self.list.clear()
        for template in self.kept.templates:
            picture = template_picture(self.kept, template, tileset_for(self.kept))
            QListWidgetItem(image_icon(picture), template.name, self.list)
        self.list.setCurrentRow(0)
        for button in (self.accept_button, self.remove_button):
            button.setEnabled(bool(self.kept.templates))

    def _remove(self) -> None:
        names = [template.name for template in self.chosen]
        question = Text("Remove these from your library? This cannot be undone.")
        if names and ask(self, question, "\n".join(names), Text("Remove"), CANCEL) is not CANCEL:
            try:
                for name in names:
                    self.kept = library.remove_from_library(name)
            except DocumentError as error:
                self.warn(error.text)
            self._show()


def browse_library(parent: QWidget, document: Document[Dungeon]) -> None:
    kept = document.wait_for(Text("Your Library"), lambda _: library.read_library())
    if kept is None or not run_dialog(dialog := LibraryDialog(parent, kept)):
        return

    source, chosen = dialog.kept, dialog.chosen  # The edit runs on a thread, away from widgets.

    def with_the_chosen(dungeon: Dungeon) -> Dungeon:
        for template in chosen:
            dungeon = templates.take_template(dungeon, source, template)
        return dungeon

    document.edit(Text("Change templates"), with_the_chosen)
