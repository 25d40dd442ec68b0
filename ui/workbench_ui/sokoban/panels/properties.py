"""The Properties dock: the selected levels in the inspector, and under them the collection."""

from dataclasses import asdict, dataclass, replace

from workbench.core import Parameters, Text, counted, parameter
from workbench.core.model.types import EntityType
from workbench.sokoban import Collection
from workbench.sokoban.formats import files
from workbench.sokoban.formats.encoding import ENCODINGS
from workbench_ui.editor.actions import ActionSet
from workbench_ui.editor.art_store import ArtStore
from workbench_ui.editor.document import Document
from workbench_ui.editor.inspector import Inspector
from workbench_ui.editor.selection import EntitySelection
from workbench_ui.editor.types_dialog import define_types
from workbench_ui.widgets.basics import action_button, label
from workbench_ui.widgets.form import ParameterForm, ask_parameters
from workbench_ui.widgets.translate import tr

_COLLECTION = Text("Collection")


@dataclass(frozen=True)
class Credits(Parameters):
    title: str = parameter("", Text("Title"), Text("The collection's name"), group=_COLLECTION)
    author: str = parameter("", Text("Author"), Text("Who made the collection"), group=_COLLECTION)
    notes: str = parameter(
        "", Text("Notes"), Text("Credits, terms and the like"), group=_COLLECTION, multiline=True
    )


@dataclass(frozen=True)
class _Encoding(Parameters):
    encoding: str = parameter(
        "utf-8", Text("Encoding"), Text("How the file's bytes are read as text"), choices=ENCODINGS
    )


class CreditsPanel(Inspector):
    def __init__(
        self,
        document: Document[Collection],
        selection: EntitySelection[Collection],
        art: ArtStore,
        commands: ActionSet,
    ) -> None:
        super().__init__(document, selection, Text("Level"), describe=lambda _: Text("Level"))
        self._art = art
        self.form = ParameterForm(Credits())
        self.guess = label(role="warning")
        self._override = action_button(commands["sokoban.encoding"], labelled=True)
        self.column.insertWidget(self.column.count() - 1, self.form)
        self.column.insertWidget(0, self._override)
        self.column.insertWidget(0, self.guess)
        self.form.changed.connect(self._apply)
        document.stepped.connect(self._follow)
        self._follow()

    @property
    def can_choose_encoding(self) -> bool:
        provenance = self._document.state.provenance
        return provenance.is_guess or not (provenance.mark or provenance.xml)

    def choose_encoding(self) -> None:
        present = self._document.state.provenance.encoding
        values = _Encoding(present) if present in ENCODINGS else _Encoding()
        if chosen := ask_parameters(
            self, Text("Text Encoding"), Text("Read Again"), values, "formats/sokoban.md#encoding"
        ):
            self._document.edit(
                Text("Change encoding"), lambda state: files.reinterpreted(state, chosen.encoding)
            )

    def define_types(self) -> None:
        define_types(self, self._document, self._art.pictures, self._removal_warning)

    def _removal_warning(self, defined: EntityType) -> Text | None:
        count = sum(level.type == defined.name for level in self._document.state.levels)
        warning = counted(count, "{count} level loses this type.", "{count} levels lose this type.")
        return warning if count else None

    def _follow(self) -> None:
        whole = self._document.state
        self.form.show_values(Credits(whole.title, whole.author, whole.notes))
        encoding = whole.provenance.encoding
        self.guess.setText(
            tr("The encoding is a guess: {name}", name=ENCODINGS.get(encoding, encoding))
        )
        for widget in (self.guess, self._override):
            widget.setVisible(whole.provenance.is_guess)

    def _apply(self, new: Credits, step: Text) -> None:
        self._document.edit(step, lambda state: replace(state, **asdict(new)))
