"""Big arrays inside JSON: little-endian bytes, compressed with zlib, in base64."""

import base64
import math
import zlib
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from workbench.core import limits
from workbench.core.errors import DocumentError
from workbench.core.text import Text


def pack(array: NDArray[Any]) -> str:
    raw = array.astype(array.dtype.newbyteorder("<"), copy=False).tobytes()
    return base64.b64encode(zlib.compress(raw)).decode("ascii")


def unpack(
    packed: str, dtype: DTypeLike, shape: tuple[int, ...], place: Text | None = None
) -> NDArray[Any]:
    """A read-only array. Never expands more than `shape` calls for, whatever the text holds."""
    stored = np.dtype(dtype).newbyteorder("<")
    size = math.prod(shape) * stored.itemsize
    limits.require_within(size, limits.EXPANDED_BYTES, Text("the expanded size in bytes"), place)
    stream = zlib.decompressobj()
    try:
        raw = stream.decompress(base64.b64decode(packed), size + 1)
    except (ValueError, zlib.error) as error:
        raise DocumentError(Text("the packed data is damaged"), place) from error
    if len(raw) != size or not stream.eof:
        raise DocumentError(Text("the packed data has the wrong length"), place)
    return np.frombuffer(raw, stored).reshape(shape)
