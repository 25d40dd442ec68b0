from tests.ui.toy import SELECTION
from workbench_ui.editor.clock import Clock
from workbench_ui.editor.refresh import Refresh


def test_a_clock_rests_while_its_tab_is_hidden(dots):
    ticks = []
    clock = Clock(dots.editor, ticks.append)
    clock.run()
    dots.wait_until(lambda: ticks)
    dots.new("dots")
    assert (clock.running, clock.timer.isActive()) == (True, False)
    ticks.clear()
    dots.press("Ctrl+Tab")
    dots.wait_until(lambda: ticks)
    assert 0 < ticks[0] < 0.2


def test_a_refresh_waits_until_it_can_be_seen_and_does_the_last_work_only(dots):
    results = []
    refresh = Refresh(dots.editor.inspector, results.append, pause_ms=1)
    dots.window.docks.widgets[SELECTION].close()
    for number in range(3):
        refresh.request(lambda _, number=number: number)
    dots.qtbot.wait(50)
    assert results == []
    dots.panel(SELECTION)
    dots.wait_until(lambda: results)
    assert results == [2]
