import pytest

from workbench.sokoban.generator.evolution import Breeder
from workbench.sokoban.generator.steering import SteeredBreeder


@pytest.fixture
def short_breeding(monkeypatch):
    monkeypatch.setattr(Breeder, "_positions_for_a_level", lambda self: 60_000)
    monkeypatch.setattr(SteeredBreeder, "_positions_for_a_level", lambda self: 200_000)
