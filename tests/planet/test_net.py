"""The printed net, read back with poppler and folded by a plain walk over its triangles."""

import subprocess
from itertools import combinations

import numpy as np
import pytest
from PIL import Image

import workbench
from tests.planet.planets import planet_of
from tests.programs import program
from workbench.planet import name_tile, tiles
from workbench.planet.colors import PlanetStyle, tile_colors
from workbench.planet.geometry.icosahedron import FACES, VERTICES
from workbench.planet.surface import surface_of
from workbench_ui.planet.render.net import NET, cuts


def test_the_net_is_twenty_equal_triangles_that_close_into_an_icosahedron():
    assert np.linalg.norm(NET - np.roll(NET, 1, axis=1), axis=2) == pytest.approx(1)
    middles = NET.mean(axis=1)
    apart = [np.linalg.norm(a - b) for a, b in combinations(middles, 2)]
    assert min(apart) == pytest.approx(3**-0.5)  # None overlaps another.
    assert (np.isclose(apart, 3**-0.5).sum(), len(cuts())) == (19, 11)
    vertex_at = {}
    for place, vertex in zip(NET.reshape(-1, 2).round(6).tolist(), FACES.ravel(), strict=True):
        assert vertex_at.setdefault(tuple(place), vertex) == vertex
    (x1, y1), (x2, y2) = (NET[:, 1:] - NET[:, :1]).transpose(1, 2, 0)
    assert (x1 * y2 < x2 * y1).all()  # Seen from outside, not mirrored.


def test_the_printed_edges_match_and_show_the_planet(qapp, tmp_path):
    planet = planet_of(5, twist=2, seed=3)
    assert workbench.save(planet, tmp_path / "a.pdf", color_by="height") == []
    subprocess.run(
        [program("pdftoppm"), "-r", "150", "-l", "1", "-png", "a.pdf", "a"], cwd=tmp_path
    )
    page = np.asarray(Image.open(tmp_path / "a-1.png").convert("RGB")).astype(int)
    # The triangles are the only colour on the page.
    rows, columns = np.nonzero(np.ptp(page, axis=2) > 30)
    side = np.ptp(columns) / 5.5
    origin = np.array([columns.min(), (rows.min() + rows.max() - side * NET[..., 1].max()) / 2])

    def printed(face, weights):
        x, y = np.rint(origin + side * weights @ NET[face]).astype(int).T
        return page[y, x]

    def along(edge, shares):
        weights = np.column_stack([0.99 * (1 - shares), 0.99 * shares, 0 * shares + 0.01])
        return np.roll(weights, edge, axis=1)

    shares = np.linspace(0.05, 0.95, 60)
    for (one, edge), (other, its_edge) in cuts():
        ours, theirs = (
            printed(one, along(edge, shares)),
            printed(other, along(its_edge, 1 - shares)),
        )
        assert (np.abs(ours - theirs).max(axis=1) < 12).mean() > 0.7
    colors = tile_colors(surface_of(planet), PlanetStyle("height", pink_pentagons=False))
    weights = np.random.default_rng(1).dirichlet([2, 2, 2], 60)
    for face, vertices in enumerate(VERTICES[FACES]):
        expected = colors[planet.sphere.tiles_at(weights @ vertices)]
        assert (np.abs(printed(face, weights) - expected).max(axis=1) < 12).mean() > 0.8


def test_the_second_page_has_the_rules_and_the_key(qapp, tmp_path):
    planet = name_tile(planet_of(3, world="plates", players=2, coins=7), 20, "<b>Quay")
    workbench.save(planet, tmp_path / "a.pdf", paper="letter")
    text = subprocess.check_output([program("pdftotext"), tmp_path / "a.pdf", "-"], text=True)
    net, key, _ = text.split("\f")
    assert sorted(map(int, net.split())) == sorted(2 * list(range(1, 12)))
    assert "Each turn brings 7 coins" in key
    assert "Sea: value 0, cost 2\n" in key
    wet = {tile["biome"] for tile in tiles(planet) if tile["river"]}
    rows = [row for row in planet.tables.biomes if row.name in wet and row.river_value]
    assert rows
    for row in rows:
        line = f"{row.title}: value {row.value:g}, cost {row.cost:g}"
        assert f"{line}; a river adds {row.river_value:g}" in key
