"""Seeded boxes to sort, and a ray cast that knows nothing of the sorter."""

import struct
import zlib

import numpy as np

from workbench.iso import Projection

CYCLE = np.array([(1, 0, 1, 1, 2, 1), (0, 0, 2, 2, 1, 1), (0, 1, 0, 1, 1, 3)], float)


def apart(candidates):
    """Those boxes that intersect no earlier one."""
    kept = np.empty((0, 6))
    for box in candidates:
        gaps = np.maximum(kept[:, :3] - box[:3] - box[3:], box[:3] - kept[:, :3] - kept[:, 3:])
        if (gaps.max(axis=1) > -1e-9).all():
            kept = np.vstack([kept, box])
    return kept


def on_the_ground(rng):
    boxes = np.hstack([rng.uniform(0, 12, (120, 3)), rng.uniform(0.2, 4, (120, 3))])
    boxes[:, 2] = 0
    return apart(boxes)


def stacked(rng):
    """Dropped one by one. Tenths make many touch by sums such as 0.1 + 0.2."""
    boxes = np.hstack([rng.integers(0, 60, (60, 3)), rng.integers(2, 25, (60, 3))]) * 0.1
    for row, box in enumerate(boxes):
        earlier = boxes[:row]
        low, high = earlier[:, :2], earlier[:, :2] + earlier[:, 3:5]
        under = ((low < box[:2] + box[3:5] - 1e-9) & (box[:2] < high - 1e-9)).all(axis=1)
        box[2] = (earlier[under, 2] + earlier[under, 5]).max(initial=0)
    return boxes


def woven(rng, count=150, side=7):
    """Rods along all three axes, which hide each other in many cycles."""
    boxes = np.hstack([rng.integers(0, side, (count, 3)), np.ones((count, 3))])
    boxes[np.arange(count), rng.integers(3, 6, count)] = rng.integers(2, 7, count)
    return apart(boxes)


def scaffolding(side):
    """Long rods along all three axes, nearly all in one knot of cycles."""
    length = 2 * side
    rods = [
        [(0, i, j, length, 1, 1), (i, 0, j + 1, 1, length, 1), (i + 1, j + 1, 0, 1, 1, length)]
        for i in range(0, length, 2)
        for j in range(0, length, 2)
    ]
    return np.array(rods, float).reshape(-1, 6)


def with_sheets(rng):
    """Rods, and boxes with no thickness that lie between them."""
    sheets = np.hstack([rng.uniform(0, 7, (150, 3)), rng.uniform(0.5, 3, (150, 3))])
    sheets[np.arange(150), rng.integers(3, 6, 150)] = 0
    return apart(np.vstack([woven(rng, 40), sheets]))


def sample_rays(boxes, rng, count=3000):
    """A point of each ray: all inside some box, so that few rays are wasted."""
    chosen = boxes[rng.integers(0, len(boxes), count)]
    return chosen[:, :3] + chosen[:, 3:] * rng.random((count, 3))


def hits(boxes, points, projection):
    """`[ray, box]`: how far towards the eye the ray's middle in the box is, or -inf."""
    towards_eye = np.array([1, 1, projection.tile_height / projection.height_step])
    enters = ((boxes[:, :3] - points[:, None]) / towards_eye).max(axis=2)
    leaves = ((boxes[:, :3] + boxes[:, 3:] - points[:, None]) / towards_eye).min(axis=2)
    return np.where(enters <= leaves + 1e-12, (enters + leaves) / 2, -np.inf)


def wrong_samples(boxes, drawn, points, projection=Projection()):  # noqa: B008
    """How many rays see another box than the one that was painted last on them."""
    pieces, owners = drawn
    seen = hits(boxes, points, projection).argmax(axis=1)
    covered = hits(pieces, points, projection) > -np.inf
    assert covered.any(axis=1).all()
    painted = owners[len(pieces) - 1 - covered[:, ::-1].argmax(axis=1)]
    return int((seen != painted).sum())


def png(pixels):
    """A PNG file of `[y, x, RGBA]`."""

    def chunk(name, data):
        return len(data).to_bytes(4) + name + data + zlib.crc32(name + data).to_bytes(4)

    height, width, _ = pixels.shape
    rows = b"".join(b"\0" + row.astype(np.uint8).tobytes() for row in pixels)
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


def signpost():
    """A red board with a blue left end, on a post: 16 × 24 pixels."""
    pixels = np.zeros((24, 16, 4), np.uint8)
    pixels[8:, 7:9] = (120, 80, 40, 255)
    pixels[:8] = (230, 30, 30, 255)
    pixels[:8, :4] = (30, 30, 230, 255)
    return pixels
