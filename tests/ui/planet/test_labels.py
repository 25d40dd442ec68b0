"""Where the names of regions and rivers are written."""

from itertools import combinations

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFontMetrics

from workbench_ui.planet.render.labels import lay_out_titles


def test_crowded_titles_make_way_and_only_a_picture_keeps_them_all(qapp):
    metrics, crowd = QFontMetrics(qapp.font()), [(name * 5, QPointF(50, 50)) for name in "ABCDE"]
    shown = lay_out_titles(metrics, crowd, [], keep_all=False)
    assert [text for text, _ in shown] == ["AAAAA", "BBBBB", "CCCCC"]
    assert shown[0][1].center() == QPointF(50, 50)
    assert not any(a.intersects(b) for (_, a), (_, b) in combinations(shown, 2))
    assert len(lay_out_titles(metrics, crowd, [], keep_all=True)) == 5


def test_a_title_moves_from_under_a_pin(qapp):
    pin, titles = QRectF(40, 25, 20, 25), [("Alria", QPointF(50, 50))]
    ((_, box),) = lay_out_titles(QFontMetrics(qapp.font()), titles, [pin], keep_all=False)
    assert not box.intersects(pin)
