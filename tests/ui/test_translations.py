import ast
import re
from string import Formatter

from PySide6.QtCore import QTranslator
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QDockWidget,
    QGraphicsScene,
    QLabel,
    QLineEdit,
    QWidget,
)

from scripts.translations import read_catalogue, template_arguments, templates
from workbench_resources import resource
from workbench_ui.widgets.settings import Settings
from workbench_ui.widgets.translate import CONTEXT, tr

NAMES = re.compile("Level Workbench|English|Ctrl|Shift|Backspace|Backtab|PgDown|PgUp|Return|Home")


def fields(template):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(template) if name is not None}


def test_every_text_has_a_korean_translation_with_the_same_fields():
    korean = read_catalogue()
    assert [each for each in templates() if not korean.get(each)] == []
    assert korean.keys() == templates().keys(), "run python -m scripts.translations"
    assert [each for each in korean if fields(each) != fields(korean[each])] == []


def test_the_compiled_catalogue_is_current(qapp):
    translator = QTranslator()
    assert translator.load(str(resource("translations", f"{CONTEXT}_ko.qm")))
    korean = read_catalogue()
    assert [each for each in korean if translator.translate(CONTEXT, each) != korean[each]] == []


def test_no_template_is_put_together_where_the_catalogue_cannot_see_it():
    def is_hidden(function, argument):
        if function == "tr":  # It also takes a `Text`, from any expression.
            parts = [argument.body, argument.orelse] if isinstance(argument, ast.IfExp) else []
            made = isinstance(argument, ast.JoinedStr | ast.BinOp)
            return made or any(isinstance(part, ast.Constant) for part in parts)
        return not isinstance(argument, ast.Constant)

    hidden = [
        f"{path}:{argument.lineno}"
        for path, function, argument in template_arguments()
        if is_hidden(function, argument) and path.name not in ("text.py", "translate.py")
    ]
    assert hidden == []


def words_on(window):
    for action in window.findChildren(QAction):
        # pyqtgraph gives each plot's scene an action for a menu that `Plot` switches off.
        if not isinstance(action.parent(), QGraphicsScene):
            yield from (action.text(), action.statusTip())
    for widget in window.findChildren(QWidget):
        yield widget.accessibleName()
        if isinstance(widget, QLabel | QAbstractButton):
            yield widget.text()
        elif isinstance(widget, QComboBox):
            yield from map(widget.itemText, range(widget.count()))
        elif isinstance(widget, QLineEdit):
            yield widget.placeholderText()
        elif isinstance(widget, QDockWidget):
            yield widget.windowTitle()


def test_a_change_of_language_is_announced_in_the_new_one(user):
    user.window.settings.set("language", "ko")
    assert re.search("[가-힣]", user.window.statusBar().currentMessage())


def test_a_korean_window_shows_no_english(start, catalog):
    Settings().set("language", "ko")
    user = start()
    for entry in catalog.generated:
        user.new(entry.name)
    shown = {NAMES.sub("", words) for words in words_on(user.window)}
    assert "파일(&F)" in shown
    assert [w for w in shown if re.search("[a-z]{3}", w) and not re.search("[가-힣]", w)] == []


def test_a_korean_window_plans_and_stocks_in_korean(start):
    Settings().set("language", "ko")
    user = start()
    user.new("dungeon")
    with user.answering(lambda dialog: dialog.accept()):
        user.run("dungeon.plan.new")
    user.wait_until(lambda: user.state.plan.rooms)
    assert not re.search("[a-z]", "".join(tr(way.title) for way in user.state.plan.ways))
    user.run("dungeon.stock")
    user.wait_until(lambda: all(room.text for room in user.state.floors[0].rooms))
    assert not re.search("[a-z]", "".join(e.name + e.text for e in user.state.floors[0].rooms))
