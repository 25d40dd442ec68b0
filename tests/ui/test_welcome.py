"""The welcome page, with the real kinds."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import workbench
from workbench.kind_table import KINDS
from workbench_resources import resource
from workbench_ui.app.session import Session
from workbench_ui.app.welcome import Welcome
from workbench_ui.widgets.manual.window import ManualWindow


def card(page, name):
    return next(each for each in page.cards if each.purpose.name == name)


def launch(start):
    user = start(Session)
    user.window.findChild(Session).begin([])
    return user


def test_every_kind_offers_a_job_with_a_picture():
    assert all(entry.purposes for entry in KINDS.entries)
    names = {f"{each.name}.jpg" for entry in KINDS.entries for each in entry.purposes}
    assert names == {path.name for path in resource("welcome").iterdir()}


def test_a_newcomer_is_one_click_from_an_example_which_comes_back_next_time(start):
    user = launch(start)
    assert user.window.welcome.isVisible()
    assert user.window.documents() == []
    user.click(card(user.window.welcome, "plan").picture)
    assert user.editor.shows_plan
    assert user.problems == []
    user.window.close()
    assert launch(start).document.name == "Planned dungeon"


def test_the_page_comes_back_over_a_document_and_takes_the_keyboard(user):
    def choose_by_key(dialog):
        button = card(dialog.findChild(Welcome), "table").example
        button.setFocus()
        QTest.keyClick(button, Qt.Key.Key_Return)

    user.click(card(user.window.welcome, "sokoban").start)
    with user.answering(choose_by_key):
        user.run("help.welcome")
    assert [each.name for each in user.window.documents()] == ["Sokoban 1", "Stocked dungeon"]
    assert user.editor.commands["dungeon.drawn"].isChecked()
    assert sum(bool(room.text) for room in user.state.floors[0].rooms) > 5


def test_a_new_dungeon_begins_with_the_job_of_its_card(user):
    with user.answering(lambda dialog: dialog.accept()):
        user.click(card(user.window.welcome, "plan").start)
    user.wait_until(lambda: user.state.plan.rooms)
    assert user.editor.shows_plan
    card(user.window.welcome, "table").start.click()
    user.wait_until(lambda: any(room.text for room in user.state.floors[0].rooms))
    assert user.editor.commands["dungeon.drawn"].isChecked()
    user.run("file.new.dungeon")
    assert not user.editor.commands["dungeon.drawn"].isChecked()


def test_the_street_is_built_of_pictures_that_a_saved_copy_carries(user, tmp_path):
    user.click(card(user.window.welcome, "scene").example)
    assert user.problems == []
    workbench.save(user.state, tmp_path / "street.scene")
    street = workbench.load(tmp_path / "street.scene")
    assert {each.sprite for each in street.objects} >= {each.id for each in street.sprites}
    assert len(street.sprites) == 11
    assert all(sprite.size[2] > 0 for sprite in street.sprites)
    assert all(sheet.data and not sheet.path for sheet in street.art)


def test_a_card_opens_its_guide(user):
    user.click(card(user.window.welcome, "game").guide)
    assert user.window.findChild(ManualWindow).view.page.name == "game.md"
