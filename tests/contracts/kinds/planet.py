from itertools import count

from tests.contracts.kinds.adapter import UNKNOWN_ID, Adapter
from workbench import planet

OFF_THE_PLANET = (-1, 10**6)


class Planets(Adapter):
    name, file, reference = "planet", "plates.planet", "trades"

    def __init__(self):
        self._numbers = count()

    def add(self, state):
        free = next(tile["id"] for tile in planet.tiles(state) if not tile["name"])
        return planet.name_tile(state, free, f"Town {next(self._numbers)}")

    def remove(self, state, entity_id):
        return planet.remove(state, [entity_id])

    def roll(self, state):
        return planet.place_starts(planet.tune(state, seed=99), 3)

    def id_in_problems(self, state, entity):
        """A planet's problems name tiles."""
        return state.tile_of(entity.id)

    def identity(self, entity):
        """A player's start is the same wherever it is placed."""
        return type(entity), entity.name, getattr(entity, "player", None)

    def calls(self, folder):
        whole = {"planet": self.sample}
        land = next(tile["id"] for tile in planet.tiles(self.sample) if tile["terrace"])
        (folder / "tiles.csv").write_text("id,name\n5,Here\n")
        small = planet.place_starts(planet.tune(self.sample, subdivision=2, land=0.9), 2)
        rows = {"biome": "sand", "owner": 1, "region": "North", "resource": "amber"}
        return {
            "add": whole | {"tile": 5, "name": "Here", "type": "City"},
            "remove": whole | {"ids": [1]},
            "revise": whole | {"entity_id": 1, "name": "There"},
            "tune": whole | {"seed": 8},
            "balance": {"planet": small, "seed": 1},
            "simulate": {"planet": small, "games": 2, "seed": 1},
            "make_provinces": whole | {"count": 3, "seed": 1},
            "divide_land": whole | {"players": 2, "seed": 1, "whole": True},
            "draw_river": whole | {"tiles": [20, 40], "name": "Styx"},
            "goldberg": {"m": 2, "n": 1},
            "import_tiles": whole | {"path": folder / "tiles.csv"},
            "move_start": whole | {"player": 1, "tile": land},
            "name_tile": whole | {"tile": 5, "name": "Here"},
            "paint": whole | {"tiles": [5], "height": 0.8} | rows,
            "place_starts": whole | {"players": 2, "seed": 1},
            "tiles": whole,
            "with_tables": whole | {"biomes": self.sample.tables.biomes},
        }

    def bad_values(self):
        return {
            "entity_id": [UNKNOWN_ID],
            "ids": [[UNKNOWN_ID]],
            "tile": OFF_THE_PLANET,
            "tiles": [[5, each] for each in OFF_THE_PLANET],
            **{name: [-1, 99] for name in ("player", "players", "owner")},
            **{name: ["nonsense"] for name in ("biome", "resource", "type")},
            **{name: [-1, 10**6] for name in ("m", "n")},
            **{name: [0, 10**7] for name in ("games", "count")},
            "height": [-0.1, 1.1],
            "biomes": [[]],
            "path": ["no such file.csv"],
        }

    def idle_edits(self, state):
        named = next(tile for tile in planet.tiles(state) if tile["type"] == "City")
        desert = next(tile["id"] for tile in planet.tiles(state) if tile["terrace"])
        return {
            "remove": lambda: planet.remove(state, []),
            "tune": lambda: planet.tune(state, seed=state.parameters.seed),
            "name_tile": lambda: planet.name_tile(state, named["id"], named["name"]),
            "paint no tile": lambda: planet.paint(state, [], biome="sand"),
            "paint nothing": lambda: planet.paint(state, [5]),
            "paint again": lambda: planet.paint(state, [desert], biome="desert"),
            "with_tables": lambda: planet.with_tables(state, biomes=state.tables.biomes),
        }
