"""Fit the weather's constants again after a change to its model, and print them.

    python -m benchmarks.fit_climate earth-topology.png

It starts from the present constants, and sees only every other 30° slice of longitude. The score
is a smooth count of the tiles whose Köppen class is right. The second letters count a little too,
so that deserts, rain forests and ice caps keep their real sizes. So does the climate that
textbooks give an imaginary continent: fitted to Earth alone, the model puts deserts on its equator.
"""

import sys
from collections.abc import Callable
from dataclasses import asdict

import numpy as np

import workbench
from benchmarks.planet_worlds import is_fitted, real_zones
from workbench.planet.parameters import PlanetParameters
from workbench.planet.world.climate import CLASSES, Climate, find_climate
from workbench.planet.world.terrain import kilometres
from workbench.planet.world.weather import Physics

ROUNDS, PAIRS = 150, 12
SENSITIVE = ("mean_temperature", "sun_warming", "belt_spread")


def score(climate: Climate, tiles: np.ndarray, zones: np.ndarray) -> float:
    def above(amount: np.ndarray, limit: float, blur: float) -> np.ndarray:
        return 0.5 + 0.5 * np.tanh((amount[tiles] - limit) / blur)

    def agrees(chance: np.ndarray, names: str) -> np.ndarray:
        return np.where(np.isin(zones, names.split()), chance, 1 - chance)

    moisture, rainfall = np.log(climate.moisture + 1e-6), np.log(climate.rainfall)
    thaws, wet = above(climate.summer, 10, 1.6), above(moisture, 0, 0.3)
    tropical, mild = above(climate.winter, 18, 1.4), above(climate.winter, -3, 2.4)
    seasonal, real = thaws * wet * (1 - tropical), np.searchsorted(CLASSES, zones.astype("U1"))
    chances = [thaws * wet * tropical, thaws * (1 - wet), seasonal * mild, seasonal * (1 - mild)]
    main = np.choose(real, [*chances, 1 - thaws])
    hot = agrees(above(climate.summer, 22, 2.4), "Cfa Csa Cwa Dfa Dsa Dwa")
    rain_forest = agrees(above(rainfall, np.log(1400), 0.3), "Af Am")
    steppe = agrees(above(moisture, np.log(0.5), 0.3), "BSh BSk")
    tundra = agrees(above(climate.summer, 0, 3), "ET")
    second = np.choose(real, [rain_forest, steppe, hot, hot, tundra])
    return float(np.mean(main + 0.25 * second + 0.03 * np.log(main + 0.02)))


def textbook() -> Callable[[Physics], float]:
    """Scores the rain on a plain continent, whose northern half alone has a range."""
    parameters = PlanetParameters(subdivision=20)
    north, east = parameters.grid.sphere.lat_lon(np.arange(parameters.grid.tiles))

    def box(south: int, top: int, west: int, right: int) -> np.ndarray:
        return (south < north) & (north < top) & (west < east) & (east < right)

    heights = (0.15 * box(-75, 75, -50, 50) + 4 * box(25, 65, -27, -17)).astype(np.float32)
    wet = box(-5, 5, -45, 0), box(-5, 5, 0, 45), box(-56, -44, -50, -35), box(42, 55, -33, -25)
    plain, lee = box(-54, -40, -14, 5), box(40, 54, -14, 5)

    def judge(physics: Physics) -> float:
        rain = np.log(find_climate(parameters, heights, physics).rainfall + 1)
        wanted = (1500, 1500, 1000, 1000, 500)
        margins = [
            rain[at].mean() - np.log(mm) for at, mm in zip((*wet, plain), wanted, strict=True)
        ]
        margins.append(rain[plain].mean() - rain[lee].mean() - np.log(3))
        return float(np.minimum(margins, 0).sum())

    return judge


def fit(picture: str) -> dict[str, float]:
    """An evolution strategy: each round moves to a weighted mean of its better tries."""
    earth = workbench.new("planet", heightmap=picture, subdivision=40)
    heights, (tiles, zones) = kilometres(earth.relief.heights, earth.parameters), real_zones(earth)
    seen = is_fitted(earth.sphere.lat_lon(tiles)[1])
    start, dice, judge = asdict(Physics()), np.random.default_rng(1), textbook()
    strides = np.array([0.012 if name in SENSITIVE else 0.1 for name in start])
    logs, weights = np.log(list(start.values())), np.log((PAIRS + 0.5) / np.arange(1, PAIRS + 1))
    for done in range(ROUNDS):
        shifts = dice.normal(size=(PAIRS, len(logs))) * strides * (1 - 0.8 * done / ROUNDS)
        tries = np.vstack([logs + shifts, logs - shifts])
        physics = [Physics(*np.exp(each).tolist()) for each in tries]
        climates = (find_climate(earth.parameters, heights, each) for each in physics)
        scores = [score(each, tiles[seen], zones[seen]) for each in climates]
        scores = np.add(scores, [0.04 * judge(each) for each in physics])
        logs = np.average(tries[np.argsort(scores)[::-1][:PAIRS]], axis=0, weights=weights)
    return dict(zip(start, np.exp(logs).tolist(), strict=True))


if __name__ == "__main__":
    for name, value in fit(sys.argv[1]).items():
        print(f"{name}: float = {float(f'{value:.3g}')}")
