import hashlib
import itertools
import subprocess
import sys
from collections import deque
from dataclasses import replace

import numpy as np
import pytest
import trimesh
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.planet import goldberg
from workbench.planet.checks import broken_invariants
from workbench.planet.geometry.census import take_census

SMALL = list(itertools.product(range(1, 6), range(6)))


def rows(array):
    return [[each for each in row if each >= 0] for row in array.tolist()]


def assert_is_goldberg(m, n):
    sphere = goldberg(m, n)
    corners, neighbors = rows(sphere.tile_corners), rows(sphere.neighbors)
    count = 10 * (m * m + m * n + n * n) + 2
    assert [len(row) for row in corners] == [5] * 12 + [6] * (count - 12)
    assert (sphere.neighbors[:12, 5] == -1).all()
    assert (sphere.tile_corners[:12, 5] == -1).all()
    assert sphere.corners.shape == (2 * count - 4, 3)
    for points in (sphere.centers, sphere.corners):
        assert np.allclose(np.linalg.norm(points, axis=1), 1, rtol=0, atol=1e-12)
    edges = [list(zip(row, row[1:] + row[:1], strict=True)) for row in corners]
    holder = {edge: tile for tile, row in enumerate(edges) for edge in row}
    assert len(holder) == 6 * count - 12
    assert neighbors == [[holder[end, start] for start, end in row] for row in edges]
    (start, end), tiles = np.array(list(holder)).T, list(holder.values())
    outward = np.cross(sphere.corners[start], sphere.corners[end]) * sphere.centers[tiles]
    assert (outward.sum(axis=1) > 0).all()
    centroids = np.zeros_like(sphere.corners)
    np.add.at(centroids, start, sphere.centers[tiles])
    assert np.allclose(trimesh.unitize(centroids), sphere.corners, rtol=0, atol=1e-12)
    assert sphere.areas.sum() == pytest.approx(4 * np.pi)
    assert sphere.distance(0, 1) == m + n
    assert list(broken_invariants(sphere)) == []


@pytest.mark.parametrize(("m", "n"), SMALL)
def test_every_small_polyhedron(m, n):
    assert_is_goldberg(m, n)


@settings(max_examples=20)
@given(st.integers(1, 14), st.integers(0, 14))
def test_any_polyhedron(m, n):
    assert_is_goldberg(m, n)


@pytest.mark.parametrize(
    ("m", "n", "digest"),
    [
        (1, 0, "dc2af1aeb8546ed5"),
        (4, 0, "4edca4a681c445b7"),
        (3, 3, "bbec67e0a8109e3e"),
        (5, 2, "58b474aac1ffde17"),
        (2, 7, "1e064aab6d44b419"),
        (40, 0, "abd940edc6f60ea2"),
    ],
)
def test_ids_never_change(m, n, digest):
    """Saved planets and users' games hold these ids. A failure here is never the test's fault."""
    sphere = goldberg(m, n)
    numbering = np.vstack([sphere.neighbors, sphere.tile_corners]).astype("<i4").tobytes()
    assert hashlib.sha256(numbering).hexdigest().startswith(digest)


def test_ids_keep_their_places():
    sphere = goldberg(9)
    places = [(48.9, 2.4), (37.6, 127), (-33.9, 151.2), (-22.9, -43.2), (90, 0), (-90, 0)]
    assert [sphere.tile_at_lat_lon(*place) for place in places] == [17, 390, 200, 671, 0, 11]
    assert sphere.lat_lon(2) == pytest.approx((26.565051, 72))


@pytest.mark.parametrize(("m", "n"), [(1, 0), (1, 1), (2, 1), (4, 0), (7, 3), (20, 20), (60, 1)])
def test_the_tile_at_a_direction_contains_it(m, n):
    sphere, random = goldberg(m, n), np.random.default_rng(m)
    near_corners = random.choice(sphere.corners, 15_000)
    points = near_corners + random.normal(size=(15_000, 3)) * 0.2 * sphere.spacing
    corners = sphere.corners[sphere.outlines(sphere.tiles_at(7 * points))]
    inward = np.einsum("tki,ti->tk", np.cross(corners, np.roll(corners, -1, axis=1)), points)
    assert inward.min() > -1e-14
    assert np.array_equal(sphere.tiles_at(sphere.centers), np.arange(len(sphere)))


def test_the_containing_tile_is_not_always_the_nearest():
    sphere, points = goldberg(3), np.random.default_rng(1).normal(size=(2000, 3))
    assert (sphere.tiles_at(points) != (points @ sphere.centers.T).argmax(axis=1)).any()


@pytest.mark.parametrize("seed", range(6))
def test_rings_and_paths_agree_with_a_plain_search(seed):
    sphere, random = goldberg(4, seed % 3), np.random.default_rng(seed)
    passable = random.random(len(sphere)) < (0.6 if seed % 2 else 2)
    start = int(np.flatnonzero(passable)[0])
    neighbors, steps, queue = rows(sphere.neighbors), {start: 0}, deque([start])
    while queue:
        for other in neighbors[tile := queue.popleft()]:
            if passable[other] and other not in steps:
                steps[other] = steps[tile] + 1
                queue.append(other)
    for goal in range(0, len(sphere), 5):
        path = sphere.path(start, goal, passable)
        assert len(path) == steps.get(goal, -1) + 1
        assert all(b in neighbors[a] and passable[b] for a, b in itertools.pairwise(path))
        assert not path or (path[0], path[-1]) == (start, goal)
    for radius in range(25 if passable.all() else 0):
        assert sphere.ring(start, radius).tolist() == sorted(t for t in steps if steps[t] == radius)


def test_a_twist_alone_is_the_untwisted_polyhedron():
    assert np.array_equal(goldberg(0, 3).centers, goldberg(3).centers)


def test_rings_take_no_tiles_but_no_negative_radius():
    assert len(goldberg(2).within([], 3)) == 0
    for query in (goldberg(2).ring, goldberg(2).within):
        with pytest.raises(ValueError, match="radius is from 0, not -1"):
            query(0, -1)


@pytest.mark.parametrize("grid", [(0, 0), (-1, 0), (3, -1), (325, 0), (316, 316), (10**12, 0)])
def test_impossible_and_huge_polyhedra_are_refused(grid):
    with pytest.raises(ValueError, match=r"limit is 1,050,000|needs a subdivision from 1"):
        goldberg(*grid)


def test_bad_questions_are_refused():
    sphere = goldberg(1)
    with pytest.raises(ValueError, match="from 0 to 11, not -1"):
        sphere.distance(-1, 3)
    for direction in [(0, 0, 0), (np.nan, 0, 1), (1, 2)]:
        with pytest.raises(ValueError, match="three finite numbers"):
            sphere.tile_at(direction)
    with pytest.raises(ValueError, match="not 127"):
        sphere.tile_at_lat_lon(127, 37)


def test_the_checks_count_the_mesh_and_so_notice_damage():
    sphere = goldberg(2)

    def found(**arrays):
        return {problem.code for problem in broken_invariants(replace(sphere, **arrays))}

    torn = sphere.tile_corners.copy()
    torn[20, 5] = -1
    assert take_census(replace(sphere, tile_corners=torn)).pentagons == 13
    assert found(tile_corners=torn) == {"pentagons", "euler", "neighbors"}
    assert found(corners=sphere.corners * (1, -1, 1), centers=sphere.centers * (1, -1, 1)) == {
        "winding"
    }
    assert found(neighbors=np.roll(sphere.neighbors, 1, axis=0)) == {"neighbors"}


def test_the_library_loads_neither_qt_nor_opengl():
    script = (
        "import sys, workbench.planet.kind; assert not {'PySide6', 'OpenGL'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
