"""The questions that a planet's commands ask, and the edits that follow from the answers."""

from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from workbench.core import Parameters, Text, parameter, seed_parameter
from workbench.core.errors import naming
from workbench.io.files import read_file
from workbench.planet.edits.players import balance, divide_land, place_starts
from workbench.planet.edits.rows import make_provinces, set_tables
from workbench.planet.formats.tile_import import read_tiles
from workbench.planet.generation import with_heightmap
from workbench.planet.model import Planet
from workbench.planet.parameters import PLAYERS
from workbench.planet.tables import LAST_ROW, Natural
from workbench.planet.world.heightmap import proposal_remarks
from workbench_ui.editor.document import Document
from workbench_ui.widgets.dialogs import choose_file, tell
from workbench_ui.widgets.form import ask_parameters
from workbench_ui.widgets.table import Table, ask_table
from workbench_ui.widgets.translate import tr


def _erased(row: Any) -> Text:
    return Text("Where {name} is painted, it will be erased.", name=row.title)


TABLES: dict[str, dict[str, Any]] = {
    "biomes": {"title": Text("Biomes"), "fixed_rows": len(Natural)},
    "resources": {
        "title": Text("Resources"),
        "hint": Text("Add a resource, and say where it is found."),
        "ordered": True,
    },
    "players": {
        "title": Text("Players"),
        "most_rows": PLAYERS,
        "fixed_rows": PLAYERS,
        "row_title": lambda player: tr(player.title),
    },
    "regions": {"title": Text("Regions"), "hint": Text("Add a region, and then paint it.")},
}
"""What each `Table` has of its own."""


@dataclass(frozen=True)
class Seating(Parameters):
    players: int = parameter(4, Text("Players"), Text("How many will play"), low=1, high=PLAYERS)
    seed: int = seed_parameter()


@dataclass(frozen=True)
class Division(Seating):
    whole: bool = parameter(
        True,
        Text("One piece each"),
        Text("Land that does not come out even stays free. Otherwise all of it is dealt out"),
    )


@dataclass(frozen=True)
class ProvinceOptions(Parameters):
    count: int = parameter(24, Text("Provinces"), Text("How many to make"), low=1, high=LAST_ROW)
    seed: int = seed_parameter()


_Asked = TypeVar("_Asked", bound=Seating)


class PlanetDialogs(QObject):
    board_requested = Signal()
    """Starts are to be placed or balanced, or the land divided."""

    def __init__(self, parent: QWidget, document: Document[Planet]) -> None:
        super().__init__(parent)
        self._parent, self._document = parent, document
        self._answers: dict[str, Any] = {}

    def edit_table(self, name: str) -> int | None:
        """Let the user edit a table, and return the id of the row that was left chosen."""
        tables = self._document.committed.tables

        def with_rows(planet: Planet, rows: Any) -> Planet:
            return set_tables(planet, planet.tables.with_rows(name, rows))

        table = Table[Any](
            new_row=partial(tables.new_row, name),
            check=partial(with_rows, self._document.committed),
            removal_warning=_erased,
            **dict[str, Any](most_rows=LAST_ROW) | TABLES[name],
            section="planet.md#your-own-tables",
        )
        if (answer := ask_table(self._parent, table, getattr(tables, name))) is None:
            return None
        changes, current = answer
        label = Text("Change {name}", name=table.title)
        self._document.edit(label, partial(with_rows, rows=changes.rows), wait=True)
        return changes.rows[current].id if current >= 0 else None

    def place_starts(self) -> None:
        if chosen := self._ask_players(Seating, Text("Place Starts"), Text("Place")):
            place = partial(place_starts, players=chosen.players, seed=chosen.seed)
            self._document.edit(Text("Place starts"), place)

    def divide_land(self) -> None:
        if chosen := self._ask_players(Division, Text("Divide Land"), Text("Divide")):
            divide = partial(divide_land, **asdict(chosen))
            self._document.edit(Text("Divide land"), divide)

    def balance(self) -> None:
        self.board_requested.emit()
        self._document.edit(Text("Balance the starts"), balance)

    def make_provinces(self) -> None:
        chosen = ask_parameters(
            self._parent,
            Text("Make Provinces"),
            Text("Make"),
            ProvinceOptions(),
            "planet.md#your-own-tables",
        )
        if chosen:
            self._document.edit(Text("Make provinces"), partial(make_provinces, **asdict(chosen)))

    def import_heights(self) -> None:
        before = self._document.committed.parameters
        declared = before.declared()["heightmap"]

        def remark() -> None:
            for text in proposal_remarks(before, self._document.committed.parameters):
                tell(self._parent, Text("The heights were imported"), text)

        if path := self._choose(declared.label, declared.file_suffixes):
            self._document.edit(
                Text("Import heights"), partial(with_heightmap, path=path), then=remark
            )

    def import_tiles(self) -> None:
        if (path := self._choose(Text("Tiles as CSV"), (".csv", ".tsv", ".txt"))) is None:
            return
        warnings: list[Text] = []

        def imported(planet: Planet) -> Planet:
            warnings.clear()
            with naming(path):
                return read_tiles(planet, read_file(path), warnings)

        def warn() -> None:
            if warnings:
                tell(self._parent, Text("The tiles were imported"), "\n".join(map(tr, warnings)))

        self._document.edit(Text("Import tiles"), imported, then=warn)

    def _ask_players(self, asked: type[_Asked], title: Text, accept: Text) -> _Asked | None:
        if players := self._document.committed.parameters.players:
            self._answers["players"] = players
        chosen = ask_parameters(
            self._parent, title, accept, asked.from_mapping(self._answers), "planet.md#fair-boards"
        )
        if chosen:
            self._answers |= asdict(chosen)
            self.board_requested.emit()
        return chosen

    def _choose(self, title: Text, suffixes: tuple[str, ...]) -> Path | None:
        return choose_file(self._parent, title, self._document.folder, {title: suffixes})
