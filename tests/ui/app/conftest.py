import pytest

from tests.ui.toy import CATALOG


@pytest.fixture
def catalog():
    return CATALOG


@pytest.fixture
def dots(user):
    """A user with a new document of the toy kind open."""
    user.new("dots")
    return user


@pytest.fixture
def saved(dots, tmp_path):
    """The path of that document, saved with one dot in it."""
    dots.draw((1, 1))
    dots.save_as(tmp_path / "level.dots")
    return tmp_path / "level.dots"
