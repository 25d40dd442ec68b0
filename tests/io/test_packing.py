import base64
import tracemalloc
import zlib

import numpy as np
import pytest

from workbench.core import DocumentError, Text
from workbench.io.packing import pack, unpack


def test_packed_arrays_read_back():
    array = np.arange(12, dtype=np.int16).reshape(3, 4)
    assert np.array_equal(unpack(pack(array), np.int16, (3, 4), Text("here")), array)


@pytest.mark.parametrize("packed", ["", "é", "AAAA", pack(np.zeros(3, np.uint8))])
def test_damaged_packing_is_refused(packed):
    with pytest.raises(DocumentError, match="here: the packed data"):
        unpack(packed, np.uint8, (4,), Text("here"))


def test_packed_data_is_never_expanded_past_its_shape():
    bomb = base64.b64encode(zlib.compress(bytes(30_000_000))).decode()
    tracemalloc.start()
    with pytest.raises(DocumentError, match="wrong length"):
        unpack(bomb, np.uint8, (4,), Text("here"))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1_000_000
