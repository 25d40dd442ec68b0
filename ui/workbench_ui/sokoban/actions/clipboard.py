"""Cut, copy and paste. What they act on follows the keyboard focus."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtWidgets import QApplication

from workbench.core import DocumentError, Text, counted, verbatim
from workbench.sokoban import Collection, Level, clip, lurd
from workbench.sokoban.clip import CLIP_FORMAT, SokobanClip
from workbench.sokoban.formats import snippets
from workbench.sokoban.rules import replay
from workbench_ui.editor.actions import Action, Menu
from workbench_ui.editor.base import Host
from workbench_ui.editor.clipboard import Pasted
from workbench_ui.editor.commands import SELECTING, EntityCommands
from workbench_ui.editor.selection import EntitySelection
from workbench_ui.sokoban.panels.games import GamesPanel
from workbench_ui.sokoban.panels.levels import LevelsPanel
from workbench_ui.sokoban.panels.solutions import SolutionsPanel
from workbench_ui.sokoban.services.playing import GameSession
from workbench_ui.sokoban.tools.drawing import BoardDrawing


class SokobanCommands(EntityCommands[Collection]):
    """The entities are levels. A piece of the board, solutions and games are taken too."""

    def __init__(
        self,
        host: Host,
        drawing: BoardDrawing,
        playing: GameSession,
        lists: tuple[LevelsPanel, SolutionsPanel, GamesPanel],
        selection: EntitySelection[Collection],
        type_name: Callable[[], object],
    ) -> None:
        super().__init__(selection, CLIP_FORMAT, type_name)
        self.host, self.drawing, self.playing = host, drawing, playing
        self.levels, self.solutions, self.games = lists
        self.current = self.levels.current

    def can_copy(self) -> bool:
        return True

    def can_delete(self) -> bool:
        return True

    def duplicate(self) -> None:
        if self._wants_piece and (piece := self.drawing.selected_piece()):
            self.drawing.paste(piece)
        else:
            self.levels.duplicate()

    def copy(self) -> bool:
        piece = self.drawing.selected_piece()
        if self.solutions.list.hasFocus():
            self.solutions.copy()
        elif self.games.list.hasFocus():
            self.games.copy()
        elif self.levels.list.hasFocus() or piece is None:
            return self._copy_levels()
        else:
            return self.clipboard.copy(lambda: SokobanClip(str(piece)), f"{piece}\n")
        return True

    def copy_for_forum(self) -> None:
        moves = self.games.best_solution()
        (level,) = clip.credited(self.current.collection, [self.current.index])
        QApplication.clipboard().setText(clip.forum_post(level, moves))
        done = Text("Copied the level and its solution") if moves else Text("Copied the level")
        self.host.show_message(done)

    def cut(self) -> None:
        lists = (self.levels.list, self.solutions.list, self.games.list)
        if (self.drawing.selection.rect or any(each.hasFocus() for each in lists)) and self.copy():
            self.remove(Text("Cut"))

    def remove(self, label: Text) -> None:
        if self.games.list.hasFocus():
            self.games.delete()
        elif self.playing.play:
            self.playing.undo()
        elif self.levels.list.hasFocus():
            self.levels.delete()
        elif self.solutions.list.hasFocus():
            self.solutions.delete()
        else:
            self.drawing.clear_selection(label)

    def select_all(self) -> None:
        if self.levels.list.hasFocus():
            self.levels.list.selectAll()
        elif not self.playing.play:
            self.drawing.select(self.current.level.board.bounds)

    def paste(self) -> None:
        """Add whole levels to the collection, put a piece on the board, or play moves."""
        text, has_clip = self.clipboard.text, self.clipboard.has_clip
        levels = [] if has_clip else self._levels_in(text)
        if not (has_clip or levels) and (moves := _moves_in(text)):
            self._paste_moves(moves)
        elif self.playing.play:
            self.host.show_message(Text("While you play, only moves can be pasted"))
        elif has_clip:
            if pasted := self.clipboard.paste():
                self._paste_clip(pasted)
        elif len(levels) == 1 and self._wants_piece:
            self.drawing.paste(levels[0].board)
        elif levels:
            self.current.add(_paste_label(len(levels)), levels)
        elif not self._paste_piece(text, keep_floor=False):
            self.host.show_message(Text("The clipboard holds neither a Sokoban board nor moves"))

    @property
    def _wants_piece(self) -> bool:
        return self.drawing.selection.rect is not None and not self.levels.list.hasFocus()

    def _levels_in(self, text: str) -> list[Level]:
        read = self.document.wait_for(Text("Pasting"), lambda _: snippets.levels_in(text))
        return read or []

    def _copy_levels(self) -> bool:
        collection, chosen = self.current.collection, self.levels.selected
        text = self.document.wait_for(
            Text("Copying"), lambda _: snippets.levels_as_text(clip.credited(collection, chosen))
        )
        if text is None or not self.clipboard.copy(self.clip_maker(), text):
            return False
        self.host.show_message(counted(len(chosen), "Copied the level", "Copied {count} levels"))
        return True

    def _paste_clip(self, pasted: Pasted[SokobanClip]) -> None:
        levels = pasted.clip.levels
        if not levels or (len(levels) == 1 and self._wants_piece):
            self._paste_piece(levels[0].board if levels else pasted.clip.piece, keep_floor=True)
        else:
            self.current.insert(
                _paste_label(len(levels)),
                lambda state, at: self.entities.paste(state, pasted.clip, at, pasted.at_home),
            )

    def _paste_piece(self, text: str, *, keep_floor: bool) -> bool:
        with suppress(DocumentError):
            if (piece := snippets.board_in(text, keep_floor=keep_floor)).rows:
                self.drawing.paste(piece)
                return True
        return False

    def _paste_moves(self, moves: str) -> None:
        """Play moves from where the player stands if they are legal there, or from the start."""
        self.host.show_message(verbatim(""))  # No step of the document clears an earlier refusal.
        play, board = self.playing.play, self.current.level.board
        is_plain = lurd.MARK not in moves and not lurd.is_reverse(moves)
        if (
            play
            and is_plain
            and not (play.is_reverse or replay(board, play.done + moves).illegal_at)
        ):
            self.playing.perform(moves)
            return
        self.playing.watch(moves)
        if is_plain and self.playing.play and (at := replay(board, moves).illegal_at):
            text = Text("Pasted move {move} is illegal; the rest are left out", move=at)
            self.host.show_message(text)


def _moves_in(text: str) -> str | None:
    with suppress(DocumentError):
        return snippets.moves_in(text)
    return None


def _paste_label(count: int) -> Text:
    return counted(count, "Paste level", "Paste {count} levels")


FORUM_ACTION = Action(
    "sokoban.copy_for_forum",
    Text("Copy for a Forum"),
    Text("Copy the board, title, author and best solution as text that pastes back whole"),
    SokobanCommands.copy_for_forum,
    Menu.EDIT,
    SELECTING,
    icon="forum-outline",
)
