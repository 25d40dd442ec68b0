import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QWidget

from workbench.kind_table import KINDS


@pytest.fixture
def catalog():
    return KINDS


def test_a_closed_popup_leaves_no_ghost_beside_a_globe(user):
    def on_screen():
        return window.screen().grabWindow(0, spot.x(), spot.y(), 1, 1).toImage().pixel(0, 0)

    window = user.window
    window.settings.set("reduced_motion", True)
    user.new("planet")
    for widget in (window.menus.toolbar, window.tabs):
        spot = widget.mapToGlobal(QPoint(widget.width() - 20, 10))
        popup = QWidget(window, Qt.WindowType.ToolTip, styleSheet="background: #ff00ff")
        popup.setGeometry(spot.x() - 5, spot.y() - 5, 10, 10)
        popup.show()
        user.wait_until(lambda: on_screen() == 0xFFFF00FF)
        popup.hide()
        user.wait_until(lambda: on_screen() != 0xFFFF00FF)
