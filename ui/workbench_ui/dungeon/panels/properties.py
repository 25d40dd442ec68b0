"""The Properties dock: the dungeon's title, story and wishes, and its floor's parameters."""

from dataclasses import replace
from functools import partial
from typing import Any

from workbench.core import Text, Tuning
from workbench.core.parameters import Parameter
from workbench.dungeon.edits.plans import tune_wishes
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.parameters import Wishes
from workbench_ui.editor.document import Document
from workbench_ui.editor.properties import PropertiesPanel
from workbench_ui.widgets.form import ParameterForm, field_for

_WORDS = {
    "title": Parameter("", Text("Title"), Text("It heads the printed pages")),
    "story": Parameter(
        "", Text("Story"), Text("For the game master. It follows the title"), multiline=True
    ),
}


class DungeonProperties(PropertiesPanel):
    def __init__(self, document: Document[Dungeon], tuning: Tuning[Dungeon]) -> None:
        super().__init__(document, tuning)
        self.title, self.story = map(field_for, _WORDS.values())
        self.form.add_row(_WORDS["title"].label, self.title, at=0)
        self.wishes = ParameterForm(document.committed.wishes)
        self.wishes.add_row(_WORDS["story"].label, self.story, at=0)
        self.column.insertWidget(1, self.wishes)
        self.title.changed.connect(partial(self._write, "title"))
        self.story.changed.connect(partial(self._write, "story"))
        self.wishes.changed.connect(self._wish)
        document.stepped.connect(self._show_whole)
        document.abandoned.connect(self._show_whole)
        self._show_whole()

    def _show_whole(self) -> None:
        dungeon = self._document.committed
        self.title.show_value(dungeon.title)
        self.story.show_value(dungeon.story)
        if not self._document.computing:
            self.wishes.show_values(dungeon.wishes)

    def _write(self, name: str, text: Any) -> None:
        self._document.edit(
            Text("Change {name}", name=_WORDS[name].label),
            lambda old: old if getattr(old, name) == text else replace(old, **{name: text}),
        )

    def _wish(self, wishes: Wishes, step: Text) -> None:
        self._document.edit(step, partial(tune_wishes, wishes=wishes), supersedes=True)
