import pytest

from workbench.sokoban.solver import warm_up


@pytest.fixture(scope="session")
def kernels():
    """Without them, `solve` would leave small levels to the search in plain Python."""
    warm_up("pushes")
    warm_up("moves")
    warm_up("fast")
