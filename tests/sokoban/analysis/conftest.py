import numpy as np
import pytest

from workbench.core.workers import Link


@pytest.fixture
def news():
    return []


@pytest.fixture
def link(news):
    """Runs a worker's task in this process, with its reports in `news`."""
    return Link(np.zeros(1, np.uint8), 1 << 28, news.append)
