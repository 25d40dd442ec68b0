"""The My Games dock: the user's games, named positions and best solutions for the level on show."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cache, partial
from operator import is_not
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon, QPixmap, QShowEvent
from PySide6.QtWidgets import QApplication, QListView, QListWidgetItem, QVBoxLayout, QWidget

from workbench.core import DocumentError, Progress, Text, counted
from workbench.core.progress import report
from workbench.io import storage
from workbench.sokoban import Board, Collection, Level, Position, Solution, load, lurd
from workbench.sokoban.play.database import GameDatabase
from workbench.sokoban.play.saved_games import SavedGame
from workbench.sokoban.play.scores import Scores, adopt_solutions, with_solutions
from workbench.sokoban.symmetry import canonical_key
from workbench_ui.editor.actions import ActionSet
from workbench_ui.editor.base import Host
from workbench_ui.editor.docks import PROPERTIES, Dock
from workbench_ui.editor.document import Document
from workbench_ui.sokoban.panels.solutions import ask_name
from workbench_ui.sokoban.render.appearance import Appearance
from workbench_ui.sokoban.render.skins import Skin
from workbench_ui.sokoban.render.tiles import thumbnail
from workbench_ui.sokoban.services.current_level import CurrentLevel
from workbench_ui.sokoban.services.game_keeper import GameKeeper
from workbench_ui.sokoban.services.playing import GameSession
from workbench_ui.widgets.basics import PanelList, action_button, more_button, row_of
from workbench_ui.widgets.dialogs import ALL_FILES, CANCEL, ask, choose_files, choose_target
from workbench_ui.widgets.theme import picture_icon
from workbench_ui.widgets.translate import as_tooltip, tr

GAMES = Dock("sokoban.games", Text("Games"), beside=PROPERTIES)
_BUTTONS = ("open_game", "name_game", "copy_game", "store_game", "delete_game")
_FOR_ALL = ("store_my_solutions", "export_my_solutions", "import_my_solutions", "own_all_solutions")
_DELETE = Text("Delete")
_NOTHING_TO_ADD = Text("You have no solutions to add for these levels")
_PICTURE = QSize(104, 74)
_MOST_SQUARES_TO_PICTURE = 10_000


class _Card(NamedTuple):
    title: str
    game: SavedGame
    """A game without an id is a best solution."""


class _CardItem(QListWidgetItem):
    """A card that draws its picture only once it is on show, since a level may have hundreds."""

    def __init__(self, text: str, draw: Callable[[], QIcon]) -> None:
        super().__init__(text)
        self._draw = draw

    def data(self, role: int) -> Any:
        return self._draw() if role == Qt.ItemDataRole.DecorationRole else super().data(role)


class GamesPanel(QWidget):
    selection_changed = Signal()

    def __init__(
        self,
        current: CurrentLevel,
        playing: GameSession,
        keeper: GameKeeper,
        appearance: Appearance,
        commands: ActionSet,
        host: Host,
    ) -> None:
        super().__init__()
        self._current, self._playing, self._keeper = current, playing, keeper
        self._appearance, self._host = appearance, host
        self._cards: list[_Card] = []
        self._pictures: dict[tuple[Board, str, int, Skin], Callable[[], QIcon]] = {}
        self.list = PanelList(
            tr("Games"),
            tr("Your games, saved positions and best solutions of this level appear here."),
        )
        self.list.setViewMode(QListView.ViewMode.IconMode)
        self.list.setMovement(QListView.Movement.Static)
        self.list.setIconSize(_PICTURE)
        self.list.setGridSize(_PICTURE + QSize(20, 2 * self.fontMetrics().height() + 14))
        self.list.setWordWrap(False)
        buttons = [action_button(commands[f"sokoban.{name}"]) for name in _BUTTONS]
        buttons.append(more_button(commands[f"sokoban.{name}"] for name in _FOR_ALL))
        column = QVBoxLayout(self)
        column.setContentsMargins(4, 4, 4, 4)
        column.addWidget(row_of(*buttons))
        column.addWidget(self.list)
        self.list.itemActivated.connect(self.open)
        self.list.currentRowChanged.connect(self.selection_changed)
        for signal in (keeper.changed, playing.switched, current.changed, appearance.changed):
            signal.connect(self._refresh)

    @property
    def selected(self) -> SavedGame | None:
        row = self.list.currentRow()
        return self._cards[row].game if 0 <= row < len(self._cards) else None

    def best_solution(self) -> str:
        """The win on show, or else the shortest of the user's own and the stored ones."""
        level, play = self._current.level, self._playing.play
        known = (*self._keeper.scores.solutions(level.board), *level.solving_moves)
        return (play and play.solution) or min(known, key=len, default="")

    @property
    def can_save_position(self) -> bool:
        return bool(self._playing.play and self._playing.play.line)

    def save_position(self) -> None:
        if play := self._playing.play:
            names = {game.name for game in self._keeper.games.of(play.board)}
            offers = (tr("Position {number}", number=each + 1) for each in range(len(names) + 1))
            name = next(each for each in offers if each not in names)
            self._keeper.name(play.board, SavedGame(play.saved, play.drags), name)
            self._host.bring_forward(GAMES)
            self._refresh()
            for row, card in enumerate(self._cards):
                if card.game.name == name:
                    self.list.setCurrentRow(row)
            self._playing.focus()

    def open(self) -> None:
        game = self.selected
        if game and game.id:
            self._playing.take_up(game)
        elif game:
            self._playing.watch(game.moves)

    def rename(self) -> None:
        if (game := self.selected) and (name := ask_name(self, Text("Name Position"), game.name)):
            self._keeper.name(self._current.level.board, game, name)

    def copy(self) -> None:
        if game := self.selected:
            QApplication.clipboard().setText(game.moves)

    def store(self) -> None:
        if game := self.selected:
            title = self._cards[self.list.currentRow()].title
            self._playing.store(Text("Store moves"), Solution(game.moves, title))

    def delete(self) -> None:
        if (game := self.selected) and game.id:
            question = Text("Delete “{name}”?", name=self._cards[self.list.currentRow()].title)
            if ask(self, question, Text("This cannot be undone."), _DELETE, CANCEL) is _DELETE:
                self._keeper.delete(game)

    def store_all(self) -> None:
        count = 0

        def store(pack: Collection) -> Collection:
            nonlocal count
            richer = _with_my_solutions(pack)
            count = sum(map(is_not, richer.levels, pack.levels))
            return richer if count else pack

        if self._current.document.edit(Text("Store my solutions"), store, wait=True):
            stored = counted(
                count,
                "Stored your solutions of {count} level",
                "Stored your solutions of {count} levels",
            )
            self._host.show_message(stored if count else _NOTHING_TO_ADD)

    def export_all(self) -> None:
        """Write a collection of the solved levels, with no solutions but the user's."""
        document, pack = self._current.document, self._current.document.committed
        mine = document.wait_for(
            Text("Gathering your solutions"), lambda _: _with_my_solutions(_without_solutions(pack))
        )
        if mine is None:
            return
        if not (solved := tuple(level for level in mine.levels if level.solutions)):
            self._host.show_message(_NOTHING_TO_ADD)
            return
        source = document.path or Path.home() / document.name
        suggestion = source.with_name(f"{source.stem} solutions.sok")
        formats = {".sok": Text("Sokoban collection with solutions")}
        if target := choose_target(self, Text("Export My Solutions"), suggestion, formats):
            self._write(replace(mine, levels=solved), target)

    def import_mine(self) -> None:
        if paths := choose_level_files(self, Text("Import My Solutions"), self._current.document):
            self._adopt(lambda: [level for path in paths for level in load(path).levels])

    def own_all(self) -> None:
        levels = self._current.document.committed.levels
        self._adopt(lambda: levels)

    def own(self, rows: Sequence[int]) -> None:
        """Count these stored solutions of the level on show as the user's own."""
        level = self._current.level
        self._adopt(lambda: [replace(level, solutions=tuple(level.solutions[x] for x in rows))])

    def _adopt(self, levels: Callable[[], Sequence[Level]]) -> None:
        pack = self._current.document.committed

        def adopt(progress: Progress) -> Text:
            with closing(GameDatabase()) as database:
                count = adopt_solutions(database, levels())
                won = Scores(database).won_keys()
            solved = 0
            for level in pack.levels:
                progress.report()
                solved += canonical_key(level.board) in won
            return Text(
                "{adopted}. Solved in this pack: {solved} of {total}",
                adopted=counted(
                    count,
                    "{count} level counts as solved by you",
                    "{count} levels count as solved by you",
                ),
                solved=solved,
                total=len(pack.levels),
            )

        message = self._current.document.wait_for(Text("Taking over solutions"), adopt)
        self._keeper.changed.emit()
        if message is not None:
            self._host.show_message(message)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _write(self, solved: Collection, target: Path) -> None:
        document = self._current.document
        open_paths = [each.path.resolve() for each in self._host.documents() if each.path]
        if target.resolve() in open_paths:
            cause = Text("this file is open, and would lose its other levels")
            document.refused.emit(DocumentError(cause, path=target))
            return
        title = Text("Exporting {name}", name=target.name)
        warnings = document.wait_for(title, lambda _: storage.save(document.kind, solved, target))
        if warnings is not None:
            self._host.show_message(next(iter(warnings), Text("Exported {path}", path=target)))

    def _refresh(self) -> None:
        document = self._current.document
        if document.state is not document.committed:
            return
        board, selected = self._current.level.board, self.selected
        self._cards = self._cards_of(board) if self.isVisible() and board.is_playable else []
        if not (self._cards or self.list.count()):
            return
        scroll = self.list.verticalScrollBar().value()
        self.list.clear()
        side, skin = round(_PICTURE.width() * self.devicePixelRatioF()), self._appearance.skin
        play, known, self._pictures = self._playing.play, self._pictures, {}
        for card in self._cards:
            moves = card.game.moves
            is_on_show = play is not None and play.board == board and play.saved == moves
            done = moves.rpartition("]")[2].partition(lurd.MARK)[0]
            score = Text("{moves} / {pushes}", moves=len(done), pushes=lurd.count_pushes(done))
            position = play.position if play and is_on_show else None
            key = board, moves, side, skin
            draw = self._pictures[key] = known.get(key) or cache(partial(_picture, *key, position))
            item = _CardItem(f"{card.title}\n{tr(score)}", draw)
            item.setToolTip(as_tooltip(item.text()))
            item.setSizeHint(self.list.gridSize())
            self.list.addItem(item)
            if selected and (card.game.id or card.game.moves) == (selected.id or selected.moves):
                self.list.setCurrentItem(item)
        self.list.verticalScrollBar().setValue(scroll)

    def _cards_of(self, board: Board) -> list[_Card]:
        best, followed = self._keeper.scores.solutions(board), self._keeper.followed
        titles = [tr("Fewest moves"), tr("Fewest pushes")] if len(best) > 1 else [tr("My best")]
        in_play = followed if self._playing.play else self._keeper.games.in_play(board)
        in_play_id = in_play.id if in_play else None
        cards = [
            _Card(game.name or tr(_sort_of(game, in_play)), game)
            for game in self._keeper.games.latest_first(board)
        ]
        return [
            *(card for card in cards if card.game.id == in_play_id),
            *sorted((card for card in cards if card.game.name), key=lambda card: card.game.id),
            *(_Card(title, SavedGame(moves)) for title, moves in zip(titles, best, strict=False)),
            *(card for card in cards if not card.game.name and card.game.id != in_play_id),
        ]


def choose_level_files(parent: QWidget, title: Text, document: Document[Collection]) -> list[Path]:
    filters = {Text("Sokoban levels"): (".sok", ".xsb", ".txt", ".slc", ".zip", ".gz"), **ALL_FILES}
    return choose_files(parent, title, document.folder, filters)


def _sort_of(game: SavedGame, in_play: SavedGame | None) -> Text:
    if in_play and game.id == in_play.id:
        return Text("In play")
    if lurd.is_reverse(game.moves):
        return Text("Reverse game")
    shared = lurd.shared(game.line, in_play.line) if in_play else 0
    return Text("Branch at move {move}", move=shared + 1) if shared else Text("Another game")


def _position(board: Board, moves: str) -> Position:
    """Where a game stands, or where a solution ends."""
    return SavedGame(moves if lurd.MARK in moves else moves + lurd.MARK).play_on(board).position


def _picture(board: Board, moves: str, side: int, skin: Skin, position: Position | None) -> QIcon:
    if board.width * board.height > _MOST_SQUARES_TO_PICTURE:
        return QIcon()
    image = thumbnail((position or _position(board, moves)).on(board), side, skin)
    return picture_icon(QPixmap.fromImage(image))


def _without_solutions(collection: Collection) -> Collection:
    return replace(collection, levels=tuple(replace(x, solutions=()) for x in collection.levels))


def _with_my_solutions(collection: Collection) -> Collection:
    levels, title = [], tr("Solution")
    # A connection serves one thread.
    with closing(GameDatabase()) as database:
        scores = Scores(database)
        for index, level in enumerate(collection.levels):
            report(index / len(collection.levels))
            # A copy, so that the collection does not keep the arrays of every level.
            levels.append(with_solutions(level, scores.solutions(Board(level.board.rows)), title))
    return replace(collection, levels=tuple(levels))
