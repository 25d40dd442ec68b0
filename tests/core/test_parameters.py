import numpy as np
import pytest

from tests.ui.toy import Options
from workbench.core import DocumentError


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"width": 3}, "width must be a whole number from 4 to 60, not 3"),
        ({"width": 5.5}, "not 5.5"),
        ({"seed": True}, "seed must be a whole number"),
        ({"title": 1}, "title must be text"),
        ({"width": 5}, "height must not exceed width"),
    ],
)
def test_bad_values_are_refused_by_name(values, message):
    with pytest.raises(DocumentError, match=message):
        Options(**values)


def test_numpy_numbers_become_plain_ones():
    assert type(Options(width=np.int64(30)).width) is int
