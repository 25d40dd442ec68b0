"""Qt's own file dialog, which is shown where the system has none."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialogButtonBox, QLineEdit, QWidget

from workbench.core import Text
from workbench_ui.widgets import dialogs


@pytest.mark.parametrize("is_saving", [False, True])
def test_a_whole_path_can_be_typed_for_a_file_in_the_folder_shown(
    qtbot, monkeypatch, tmp_path, is_saving
):
    (path := tmp_path / "tiles.png").touch()
    qtbot.addWidget(parent := QWidget())

    def type_the_path(dialog):
        dialog.show()
        name = dialog.findChild(QLineEdit, "fileNameEdit")
        name.clear()
        QTest.keyClicks(name, path.as_posix())
        is_enabled = dialog.findChild(QDialogButtonBox).buttons()[0].isEnabled()
        dialog.close()
        return is_enabled

    monkeypatch.setattr(dialogs, "run_dialog", type_the_path)
    title = Text("Export")
    if is_saving:
        assert dialogs.choose_target(parent, title, tmp_path / "a.png", {".png": title}) == path
    else:
        assert dialogs.choose_file(parent, title, tmp_path, {title: [".png"]}) == path
