import pytest

from tests.scene.scenes import flat_town


@pytest.fixture
def town(user):
    """The example, standing still."""
    user.window.settings.set("reduced_motion", True)
    user.open_state("scene", flat_town())
    return user
