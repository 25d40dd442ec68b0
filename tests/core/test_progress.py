import threading

import pytest

from workbench.core import CancelledError, Progress, progress
from workbench.core.progress import checkpoint, right_of_way


def worker():
    def work():
        with Progress().active():
            checkpoint()

    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    return thread


def test_a_checkpoint_keeps_the_fraction_and_stops_cancelled_work():
    work = Progress()
    with work.active():
        work.report(0.5)
        checkpoint()
        assert work.fraction == 0.5
        work.cancel()
        with pytest.raises(CancelledError):
            checkpoint()


def test_work_waits_until_the_outermost_urgent_block_ends(monkeypatch):
    monkeypatch.setattr(progress, "_LONGEST_WAIT", 60)
    with right_of_way():
        with right_of_way():
            thread = worker()
        thread.join(0.05)
        assert thread.is_alive()
    thread.join(30)
    assert not thread.is_alive()


def test_work_goes_on_if_the_urgent_block_does_not_end():
    with right_of_way():
        thread = worker()
        thread.join(30)
        assert not thread.is_alive()
