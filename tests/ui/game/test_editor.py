from pathlib import Path

import pytest
from PySide6.QtCore import QProcess
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QMenu

import workbench
from workbench import game as games
from workbench.core import Text
from workbench.io.drafts import read_draft
from workbench_ui.app.session import Session
from workbench_ui.editor.docks import PROBLEMS
from workbench_ui.game.editor import RULES


@pytest.fixture
def isle(tmp_path):
    games.copy_example(tmp_path / "isle")
    return tmp_path / "isle"


def click(user, name, cell):
    user.editor.canvas.fit()
    user.draw(user.editor.live.sight.layout.cell_of(name, cell))
    user.settle()


def codes(user):
    return [each.code for each in user.problems]


def test_a_finding_leads_to_its_place_and_is_accepted_with_a_reason(user, isle):
    user.open(isle)
    panel = user.panel(PROBLEMS)
    user.click_row(panel.list, codes(user).index("no-way-back"))
    user.settle()
    view = user.editor.view
    assert view.selected == ("inn", (8, 1))
    assert (view.way[0], view.way[-1]) == (("harbour", (9, 11)), ("cellar", (2, 1)))
    with user.answering(lambda dialog: user.type_into(dialog.findChild(QLineEdit), "A script")):
        user.click(panel.fix_button)
    user.wait_until(lambda: "no-way-back" not in codes(user))
    user.press("Ctrl+S")
    text = (isle / "workbench.toml").read_text()
    assert text.startswith("# Lantern Isle")
    assert 'reason = "A script"' in text
    assert len(workbench.check(workbench.load(isle))) == 5


def test_a_map_opens_in_tiled_and_saving_it_there_is_no_edit_here(user, isle, monkeypatch):
    started = []
    monkeypatch.setattr("shutil.which", lambda name: name)
    monkeypatch.setattr(
        QProcess, "startDetached", lambda *command: (not started.append(command), 1)
    )
    user.open(isle)
    click(user, "meadow", (3, 3))
    user.press("Ctrl+T")
    file, layout = isle / "maps" / "meadow.tmx", user.editor.live.sight.layout
    assert started == [("tiled", [str(file)])]
    file.write_text(file.read_text().replace("caev", "cave"))
    user.wait_until(lambda: len(codes(user)) == 4)
    assert not user.document.can_undo
    assert user.editor.live.sight.layout is layout


def test_a_picture_is_named_after_the_game(user, isle):
    def look(dialog):
        assert Path(dialog.selectedFiles()[0]).name == "isle.png"
        QDialog.reject(dialog)

    user.open(isle)
    with user.answering(look):
        user.press("Ctrl+Shift+E")


def test_a_folder_is_drafted_and_saved_only_when_asked(user, isle):
    (file := isle / "workbench.toml").unlink()
    with user.answering(isle):
        user.run("file.new.game")
    user.settle()
    assert "7 of 9 doors resolve" in user.panel(RULES).fit.text()
    assert (user.document.modified, file.exists()) == (True, False)
    assert user.editor.notice.isVisible()
    user.press("Ctrl+S")
    assert file.read_text() == user.state.text
    assert user.editor.notice.isHidden()


def test_a_door_a_wall_and_the_start_are_taught_by_pointing(user, isle):
    (isle / "workbench.toml").write_text('maps = "maps/*.tmx"  # Ours.\n')
    user.open(isle)
    user.press("W")
    click(user, "inn", (0, 0))
    menu = QApplication.activePopupWidget()
    assert isinstance(menu, QMenu)
    assert menu.actions()[0].text().startswith('{ layer = "Walls" }\t')
    user.click(menu, menu.actionGeometry(menu.actions()[0]).center())
    for key, place in (("O", ("inn", (5, 7))), ("N", ("inn", (2, 2)))):
        user.settle()
        user.press(key)
        click(user, *place)
    assert "7 of 9 doors resolve · walls in 7 of the maps" in user.panel(RULES).fit.text()
    assert "# Ours." in user.panel(RULES).text.toPlainText()
    assert "no-way-back" in codes(user)
    user.press("Ctrl+Z", "Ctrl+Z")
    user.wait_until(lambda: codes(user) == ["not-checked"])


def test_the_view_stays_on_a_door_that_is_taught(user, isle):
    (isle / "workbench.toml").write_text('maps = "maps/*.tmx"\n')
    user.open(isle)
    view, before = user.editor.view, user.editor.live.sight.layout
    view.go_to("inn", [(5, 7)])
    user.press("O")
    user.draw(before.cell_of("inn", (5, 7)))
    user.wait_until(lambda: user.editor.live.sight.layout.origins["inn"] != before.origins["inn"])
    middle = view.canvas.visible_scene().center()
    assert view.place_at((middle.x() // 1, middle.y() // 1)) == ("inn", (5, 7))


def test_typed_rules_count_unless_they_have_a_mistake(user, isle):
    user.open(isle)
    panel, before = user.panel(RULES), user.state
    panel.text.setFocus()
    user.qtbot.keyClicks(panel.text, "diagonal = 1 ")
    panel.finish_typing()
    user.settle()
    assert panel.fit.text().startswith("line 1: diagonal must be true or false")
    assert user.state.rules == before.rules
    user.press("Backspace", "Backspace")
    user.qtbot.keyClicks(panel.text, "true ")
    user.press("Ctrl+S")
    assert workbench.load(isle).text == f"diagonal = true {before.text}"


@pytest.mark.parametrize("typed", ["diagonal = tru ", 'maps = "nowhere/*.tmx" #'])
def test_lines_with_a_mistake_outlive_saving_and_teaching(user, isle, typed):
    (file := isle / "workbench.toml").write_text('maps = "maps/*.tmx"\n')
    user.open(isle)
    panel = user.panel(RULES)
    panel.text.setFocus()
    user.qtbot.keyClicks(panel.text, typed)
    panel.finish_typing()
    user.settle()
    assert user.document.modified
    user.press("Ctrl+S")
    user.settle()
    assert f"# {typed}" in file.read_text()
    assert len(workbench.load(isle).maps) == 7
    assert panel.text.toPlainText().startswith(typed)
    assert panel.fit.text().startswith("line 1")
    user.run("game.start")
    click(user, "inn", (2, 2))
    assert f"# {typed}" in panel.text.toPlainText()
    assert panel.fit.text().startswith("7 maps")


def test_search_and_route(user, isle):
    user.open(isle)
    user.press("Ctrl+F")
    search, view = user.editor.search, user.editor.view
    user.type_into(search.field, "cellar")
    user.settle()
    assert (view.selected.map, search.count.text()) == ("cellar", "1 of 2")
    user.press("Return")
    assert view.selected == ("inn", (8, 1))
    user.run("game.route")
    click(user, "inn", (5, 6))
    click(user, "meadow", (1, 7))
    assert list(dict(view.way)) == ["inn", "harbour", "meadow"]


def test_play_walks_through_doors_and_across_edges(user, isle):
    user.open(isle)
    click(user, "inn", (5, 6))
    user.press("F5", "Down")
    walk = user.editor.play_mode.game
    assert walk.place == ("harbour", (5, 5))
    user.press("Down", *["Right"] * 17)
    assert walk.place == ("meadow", (0, 6))
    user.press("Ctrl+Z")
    assert walk.place == ("harbour", (21, 6))
    user.press("Esc")
    assert not user.editor.play_mode.active


def test_each_map_shows_its_own_art_from_near_and_far(user, isle):
    user.open(isle)
    canvas, sea = user.editor.canvas, user.editor.live.sight.layout.cell_of("meadow", (9, 12))
    for zoom in (3, 12):
        canvas.zoom_to(zoom)
        canvas.centerOn(*sea)
        at = canvas.position_of(sea)
        red, _, blue, _ = user.pixels(canvas.viewport())[at.y(), at.x()].tolist()
        assert blue > 2 * red > 80


def test_unsaved_rules_are_recovered_and_saved_as_they_would_have_been(start, isle):
    first = start(Session)
    session = first.window.findChild(Session)
    session.begin([isle])
    first.settle()
    first.document.edit(Text("Edit"), lambda game: games.start_at(game, "inn", (2, 2)), wait=True)
    expected = first.state.text
    session.recovery.rescue()
    (draft,) = session.recovery.folder.glob("*.draft")
    kind = first.document.kind
    recovered = kind.opened(kind.read(read_draft(draft).data, ".toml"))
    workbench.save(recovered, isle / "again.toml")
    assert (isle / "again.toml").read_text() == expected
