"""The tiles of a layer, in each of Tiled's encodings."""

import base64
import sys
import zlib
from typing import Any

import numpy as np

from workbench.core import DocumentError, Text, limits
from workbench.grid.cells import Cell, Rect, cells_of, enclosing, read_only
from workbench.io.maps.tiled.nodes import Node
from workbench.io.maps.tiled.records import Gids

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

CHUNK_SIDE = 16
"""An infinite layer grows by squares of this many cells, whatever size the file's chunks have."""
MOST_CELLS = limits.EXPANDED_BYTES // 4
"""The most cells of all the layers of a map together."""
_ZLIB_OR_GZIP = zlib.MAX_WBITS | 32


class GidReader:
    """Reads the layers of one map, and counts their cells before it makes room for them."""

    def __init__(self) -> None:
        self._cells = 0

    def finite(self, layer: Node) -> Gids:
        return read_only(self._block(layer, layer))

    def infinite(self, layer: Node) -> tuple[Gids, Cell]:
        """The tiles of a layer of chunks, and the cell of their top left corner."""
        before, blocks = self._cells, []
        for chunk in layer.children("chunks"):
            blocks.append((chunk.integer("x"), chunk.integer("y"), self._block(chunk, layer)))
        if not blocks and (layer.items("data") or layer.text("data").strip()):
            blocks.append((0, 0, self._block(layer, layer)))
        used = [_reach(gids, x, y) for x, y, gids in blocks if gids.any()]
        bounds = enclosing(used) if used else Rect(0, 0, 0, 0)
        self._cells = max(before, self._cells - bounds.w * bounds.h)
        self._count(bounds.w, bounds.h)
        whole = np.zeros((bounds.h, bounds.w), np.uint32)
        for x, y, gids in blocks:
            rows, columns = np.nonzero(gids)
            whole[rows + (y - bounds.y), columns + (x - bounds.x)] = gids[rows, columns]
        return read_only(whole), (bounds.x, bounds.y)

    def _count(self, width: int, height: int) -> None:
        self._cells += max(width, 1) * max(height, 1)
        limits.require_within(self._cells, MOST_CELLS, Text("the number of cells in all layers"))

    def _block(self, block: Node, layer: Node) -> Gids:
        width, height = max(block.integer("width"), 0), max(block.integer("height"), 0)
        self._count(width, height)
        size, data = width * height, block["data"]
        if isinstance(data, list):
            gids = _listed(data)
            # Old files leave out the empty tiles at the end.
            gids = np.pad(gids, (0, max(size - len(gids), 0)))
        elif not block.text("data").strip():
            gids = np.zeros(size, np.uint32)
        elif layer.text("encoding") == "base64":
            gids = _unpacked(block.text("data"), layer.text("compression"), size)
        else:
            gids = _listed(block.text("data").replace(",", " ").split())
        if len(gids) != size:
            cause = Text("its tiles do not fill {width}×{height} cells", width=width, height=height)
            raise DocumentError(cause)
        return gids.reshape(height, width)


def _reach(gids: Gids, x: int, y: int) -> Rect:
    squares = (cells_of(gids != 0) + np.array([x, y])) // CHUNK_SIDE
    first, last = squares.min(axis=0), squares.max(axis=0)
    return Rect(*(first * CHUNK_SIDE).tolist(), *((last - first + 1) * CHUNK_SIDE).tolist())


def _listed(numbers: list[Any]) -> Gids:
    try:
        return np.fromiter(numbers, np.int64, len(numbers)).astype(np.uint32)
    except (TypeError, ValueError, OverflowError) as error:
        raise DocumentError(Text("a tile is not a whole number")) from error


def _unpacked(text: str, compression: str, size: int) -> Gids:
    if compression not in ("", "zlib", "gzip", "zstd"):
        raise DocumentError(Text("the compression {name} is not known", name=repr(compression)))
    try:
        raw = base64.b64decode(text + "==")
        if compression == "zstd":
            raw = zstd.ZstdDecompressor().decompress(raw, 4 * size + 4)
        elif compression:
            raw = zlib.decompressobj(_ZLIB_OR_GZIP).decompress(raw, 4 * size + 4)
        return np.frombuffer(raw, "<u4").astype(np.uint32)
    except (ValueError, zlib.error, zstd.ZstdError) as error:
        raise DocumentError(Text("the packed data is damaged")) from error
