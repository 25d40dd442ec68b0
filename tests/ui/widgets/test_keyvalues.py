from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from workbench_ui.widgets.keyvalues import KeyValueEditor


def retype(line, text):
    line.selectAll()
    QTest.keyClick(line, Qt.Key.Key_Delete)
    QTest.keyClicks(line, text)
    QTest.keyClick(line, Qt.Key.Key_Return)


def test_properties_are_added_edited_refused_and_removed(qtbot):
    editor, heard = KeyValueEditor(), []
    qtbot.addWidget(editor)
    editor.changed.connect(heard.append)
    editor.show()
    editor.show_pairs([("line", "7")])
    QTest.mouseClick(editor.add_button, Qt.MouseButton.LeftButton)
    name, value, _ = editor.rows[1]
    retype(name, "stop")
    retype(value, "<b>Park</b>")
    assert heard[-1] == (("line", "7"), ("stop", "<b>Park</b>"))
    for taken in ("line", " "):
        retype(name, taken)
        assert editor.refusal.isVisible()
        assert (name.text(), len(heard)) == ("stop", 3)
    QTest.mouseClick(editor.rows[0][2], Qt.MouseButton.LeftButton)
    assert heard[-1] == (("stop", "<b>Park</b>"),)
    assert not name.isVisible()
