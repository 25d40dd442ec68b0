import pytest


@pytest.fixture
def designer(user):
    user.window.settings.set("reduced_motion", True)
    user.new("dungeon")
    return user
