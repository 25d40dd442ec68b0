import pytest

pytest.register_assert_rewrite("tests.dungeon.maps.samples")


@pytest.fixture(autouse=True)
def _with_qt(qapp):
    """The exports draw their tiles."""
