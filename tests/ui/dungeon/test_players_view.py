"""The Players' View gives nothing away while the game master points and clicks."""

import numpy as np

from workbench.dungeon import ROOM, Rect, Room, Thing, build_dungeon, build_floor
from workbench_ui.dungeon.render.drawn.svg import SvgOptions


def test_no_mark_or_name_tells_of_a_sealed_room(user):
    tiles, vault = np.zeros((14, 18), np.uint8), Rect(9, 2, 4, 4)
    tiles[2:6, 2:6] = tiles[vault.slices] = ROOM
    things = [Thing(2, (2, 2), type="stairs"), Thing(3, (9, 2), type="chest")]
    user.window.settings.set("reduced_motion", True)
    user.open_state(
        "dungeon", build_dungeon([build_floor(tiles, [Room(1, vault)], things, "Tomb")])
    )
    editor = user.editor

    def shown():
        user.hover(editor.canvas.viewport(), editor.canvas.position_of((11, 4)))
        user.settle()
        return user.pixels(editor.canvas.viewport())

    assert not editor.suggest_export_options(SvgOptions()).players
    user.run("dungeon.players")
    untouched = shown()
    user.draw((11, 4))
    editor.reveal(next(each for each in user.problems if each.cells))
    assert list(editor.toolkit.selection.ids) == [1]
    assert np.array_equal(shown(), untouched)
    assert "Tomb" not in editor.tool_bar.title.text()
    assert editor.suggest_export_options(SvgOptions()).players
