from itertools import count

import pytest


@pytest.fixture(autouse=True)
def counted_time(monkeypatch):
    """Each look at the clock takes 5 ms, so that a search goes as far on any machine."""
    ticks = count()
    monkeypatch.setattr("workbench.sokoban.analysis.clock.monotonic", lambda: next(ticks) / 200)
