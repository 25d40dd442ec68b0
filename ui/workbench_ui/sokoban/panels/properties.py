"""The Properties dock: title, author and notes of the level and of the collection."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QLineEdit

from workbench.core import Parameters, Text, parameter
from workbench.sokoban import Collection
from workbench.sokoban.formats import files
from workbench.sokoban.formats.encoding import ENCODINGS
from workbench_ui.widgets.basics import ScrollPanel, action_button, label
from workbench_ui.widgets.form import ParameterForm, ask_parameters
from workbench_ui.widgets.translate import tr

if TYPE_CHECKING:
    from workbench_ui.sokoban.editor import SokobanEditor

_LEVEL, _COLLECTION = Text("Level"), Text("Collection")
_TITLE, _AUTHOR, _NOTES = Text("Title"), Text("Author"), Text("Notes")


@dataclass(frozen=True)
class Credits(Parameters):
    title: str = parameter("", _TITLE, Text("The level's name"), group=_LEVEL)
    author: str = parameter("", _AUTHOR, Text("If not the collection's author"), group=_LEVEL)
    notes: str = parameter(
        "", _NOTES, Text("Anything else about the level"), group=_LEVEL, multiline=True
    )
    collection_title: str = parameter("", _TITLE, Text("The collection's name"), group=_COLLECTION)
    collection_author: str = parameter(
        "", _AUTHOR, Text("Who made the collection"), group=_COLLECTION
    )
    collection_notes: str = parameter(
        "", _NOTES, Text("Credits, terms and the like"), group=_COLLECTION, multiline=True
    )


@dataclass(frozen=True)
class _Encoding(Parameters):
    encoding: str = parameter(
        "utf-8", Text("Encoding"), Text("How the file's bytes are read as text"), choices=ENCODINGS
    )


class CreditsPanel(ScrollPanel):
    def __init__(self, editor: "SokobanEditor") -> None:
        super().__init__()
        self._editor = editor
        self.form = ParameterForm(Credits())
        self.guess = label(role="warning")
        self._override = action_button(editor.commands["sokoban.encoding"], labelled=True)
        for widget in (self.guess, self._override, self.form):
            self.column.addWidget(widget)
        self.column.addStretch()
        self.form.changed.connect(self._apply)
        # Otherwise the next key for a tool would be typed into the title.
        for line in self.form.findChildren(QLineEdit):
            line.returnPressed.connect(editor.canvas.setFocus)
        editor.level_changed.connect(self._follow)
        editor.document.stepped.connect(self._follow)

    def choose_encoding(self) -> None:
        present = self._editor.collection.provenance.encoding
        values = _Encoding(present) if present in ENCODINGS else _Encoding()
        if chosen := ask_parameters(self, Text("Text Encoding"), Text("Read Again"), values):
            self._editor.document.edit_in_background(
                Text("Change encoding"), lambda state: files.reinterpreted(state, chosen.encoding)
            )

    def _follow(self) -> None:
        level, whole = self._editor.level, self._editor.collection
        self.form.show_values(
            Credits(level.title, level.author, level.notes, whole.title, whole.author, whole.notes)
        )
        encoding = whole.provenance.encoding
        self.guess.setText(
            tr("The encoding is a guess: {name}", name=ENCODINGS.get(encoding, encoding))
        )
        for widget in (self.guess, self._override):
            widget.setVisible(whole.provenance.is_guess)

    def _apply(self, new: Credits, step: Text) -> None:
        def change(state: Collection) -> Collection:
            old = state.levels[self._editor.index]
            level = replace(old, title=new.title, author=new.author, notes=new.notes)
            if level != old:
                return state.with_level(self._editor.index, level)
            return replace(
                state,
                title=new.collection_title,
                author=new.collection_author,
                notes=new.collection_notes,
            )

        self._editor.document.edit(step, change)
