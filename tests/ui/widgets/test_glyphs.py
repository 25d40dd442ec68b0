import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon

from workbench_ui.widgets import theme


@pytest.mark.parametrize("ratio", [1, 1.5, 2])
def test_an_icon_is_centred_and_drawn_at_the_screens_own_resolution(qapp, ratio):
    image = theme.icon("square").pixmap(QSize(24, 24), ratio).toImage()
    side = image.width()
    assert side == 24 * ratio
    across = [image.pixelColor(x, side // 2).alpha() for x in range(side)]
    down = [image.pixelColor(side // 2, y).alpha() for y in range(side)]
    for alphas in (across, down):
        assert alphas == pytest.approx(alphas[::-1], abs=2)
        assert 0.55 * side < alphas.count(255) < 0.75 * side
        assert sum(0 < alpha < 255 for alpha in alphas) <= 2


def test_an_icon_follows_the_theme_and_greys_out(qapp):
    icon = theme.icon("square", "error")
    for choice, colors in (("dark", theme.DARK), ("light", theme.LIGHT)):
        theme.apply_theme(choice)
        for mode, ink in (
            (QIcon.Mode.Normal, colors.error),
            (QIcon.Mode.Disabled, colors.disabled),
        ):
            assert icon.pixmap(16, mode).toImage().pixelColor(8, 8).name() == ink
