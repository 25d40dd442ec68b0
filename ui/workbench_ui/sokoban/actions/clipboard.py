"""Cut, copy and paste, as XSB or LURD text. What they act on follows the keyboard focus."""

from contextlib import suppress
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication

from workbench.core import DocumentError, Text, counted
from workbench.sokoban import Level, edits, lurd, replay
from workbench.sokoban.formats import snippets

if TYPE_CHECKING:
    from workbench_ui.sokoban.editor import SokobanEditor

# Marks text as part of a board, which is pasted into a level even if it could pass for one.
_PIECE = "application/x-level-workbench-sokoban-piece"


def copy(editor: "SokobanEditor") -> None:
    rect, data = editor.drawing.selection.rect, QMimeData()
    if editor.solutions.list.hasFocus():
        editor.solutions.copy()
        return
    if editor.levels.list.hasFocus() or rect is None:
        levels = [editor.collection.levels[index] for index in editor.levels.selected]
        data.setText(snippets.levels_as_text(levels))
        editor.host.show_message(counted(len(levels), "Copied the level", "Copied {count} levels"))
    else:
        data.setText(f"{edits.copied(editor.level.board, rect)}\n")
        data.setData(_PIECE, b"1")
    QApplication.clipboard().setMimeData(data)


def copy_moves(editor: "SokobanEditor") -> None:
    if play := editor.playing.play:
        QApplication.clipboard().setText(
            play.solution or (play.saved if play.is_reverse else play.done)
        )


def cut(editor: "SokobanEditor") -> None:
    lists = (editor.levels.list, editor.solutions.list)
    if editor.drawing.selection.rect or any(each.hasFocus() for each in lists):
        copy(editor)
        delete(editor)


def delete(editor: "SokobanEditor") -> None:
    if editor.levels.list.hasFocus():
        editor.levels.delete()
    elif editor.solutions.list.hasFocus():
        editor.solutions.delete()
    elif editor.playing.play:
        editor.playing.undo()
    else:
        editor.drawing.clear_selection(Text("Delete selection"))


def select_all(editor: "SokobanEditor") -> None:
    if editor.levels.list.hasFocus():
        editor.levels.list.selectAll()
    else:
        editor.drawing.select(editor.level.board.bounds)


def paste(editor: "SokobanEditor") -> None:
    """Whole levels join the collection, a piece joins the board, and moves are played."""
    clipboard = QApplication.clipboard()
    text, data = clipboard.text(), clipboard.mimeData()
    is_piece = data is not None and data.hasFormat(_PIECE)
    if not is_piece and (levels := snippets.levels_in(text)):
        _paste_levels(editor, levels)
        return
    with suppress(DocumentError):
        if (moves := lurd.parse(text)) and moves != lurd.MARK:
            _paste_moves(editor, moves)
            return
        if (piece := snippets.board_in(text, keep_floor=is_piece)).rows:
            editor.drawing.paste(piece)
            return
    editor.host.show_message(Text("The clipboard holds neither a Sokoban board nor moves"))


def _paste_levels(editor: "SokobanEditor", levels: list[Level]) -> None:
    if len(levels) == 1 and editor.drawing.selection.rect and not editor.levels.list.hasFocus():
        editor.drawing.paste(levels[0].board)
    else:
        editor.add_levels(counted(len(levels), "Paste level", "Paste {count} levels"), levels)


def _paste_moves(editor: "SokobanEditor", moves: str) -> None:
    """From where the player stands if they are legal there, else from the start."""
    play = editor.playing.play
    is_plain = lurd.MARK not in moves and not lurd.is_reverse(moves)
    if (
        play
        and is_plain
        and not play.is_reverse
        and not replay(play.board, play.done + moves).illegal_at
    ):
        editor.playing.perform(moves)
        return
    editor.playing.watch(moves)
    if is_plain and editor.playing.play and (at := replay(editor.level.board, moves).illegal_at):
        editor.host.show_message(
            Text("Pasted move {move} is illegal; the rest are left out", move=at)
        )
