from dataclasses import replace
from functools import cache

import numpy as np

import workbench
from tests.contracts.kinds.adapter import UNKNOWN_ID, Adapter
from workbench import dungeon
from workbench.art.props import cut_prop
from workbench.art.stacks import ArtLayer, LaidTile, StackGrid
from workbench.art.theme_file import ThemeWithArt
from workbench.art.themes import Sample, Theme
from workbench.core.model.sheets import Sheet
from workbench.dungeon import EntityType, Options, Rect, Room, Terrain, Thing, Turn, plan_pattern
from workbench.io.images import png_of


class Dungeons(Adapter):
    name, file, reference = "dungeon", "keep.dungeon", "switch"

    def add(self, state):
        return dungeon.add(state, 0, Thing(0, (23, 14), type="note"))

    def remove(self, state, entity_id):
        return dungeon.remove(state, [entity_id])

    def roll(self, state):
        return dungeon.roll(state, 99)

    def identity(self, entity):
        return entity.type, *(getattr(entity, each, None) for each in ("cell", "rect", "path"))

    def content(self, state):
        return sorted((each.type, each.name) for each in state.floors[0].parts.values())

    @staticmethod
    @cache
    def in_a_learned_theme():
        """A floor in a theme that has one tile for walls, one for floor, and a prop."""
        plain = workbench.new("dungeon", width=32, height=20, depth=2)
        tiles = [(LaidTile(ArtLayer(False, 0, "Tiles"), 1, each, 0, 0),) for each in range(2)]
        art = StackGrid.of(plain.walkable(0) + 1, tiles)
        sample = Sample("Plain", art, "").with_grounds(plain.walkable(0))
        theme = Theme("Plain", samples=(sample,), props=(cut_prop("Boulder", 1, Rect(0, 0, 1, 1)),))
        shared = ThemeWithArt(theme, (Sheet(1, data=png_of(np.zeros((8, 16, 3), np.uint8))),))
        return dungeon.describe_floor(dungeon.add_theme(plain, shared), 0, "", "Plain")

    def calls(self, folder):
        keep = self.sample
        room, template = keep.floors[0].room_at((25, 14)), dungeon.templates_of(keep)[0]
        first, second = (each.id for each in keep.floors[0].things if each.type == "portal")
        whole, on_floor = {"dungeon": keep}, {"dungeon": keep, "floor": 0}
        plain = workbench.new("dungeon", width=32, height=20, depth=2)
        problem = workbench.check(keep)[0]
        (shared := ThemeWithArt(Theme("Rock"))).save(folder / "rock.theme")
        themed = {"dungeon": self.in_a_learned_theme(), "floor": 0}
        return {
            "load_theme": {"path": folder / "rock.theme"},
            "add_theme": whole | {"theme": shared},
            "remove_theme": {"dungeon": themed["dungeon"], "name": "Plain"},
            "set_theme": on_floor | {"name": "crypt", "rect": Rect(2, 2, 5, 5)},
            "suit_theme": themed,
            "place_prop": themed | {"name": "Boulder", "cell": (3, 3)},
            "scatter_props": themed | {"seed": 1},
            "add": on_floor | {"parts": (Thing(0, (23, 14), type="note"),)},
            "add_corridor": on_floor | {"start": (3, 3), "end": (9, 9)},
            "add_floor": whole | {"index": 1, "name": "Cellar", "generator": "none"},
            "add_room": on_floor | {"rect": Rect(2, 2, 5, 5), "shape": "round", "turn": Turn()},
            "add_terrain": whole | {"terrain": Terrain("ice")},
            "add_type": whole | {"thing_type": EntityType("Skull key", role="key")},
            "revise_terrain": whole | {"name": "moss", "cost": 4},
            "remove_terrain": whole | {"name": "moss"},
            "revise_type": whole | {"name": keep.types[0].name, "role": "key"},
            "remove_type": whole | {"name": keep.types[0].name},
            "build_dungeon": {"floors": [dungeon.build_floor([[1]])], "title": "Mine"},
            "build_floor": {"terrain": [[1, 1]], "rooms": (), "things": (), "name": "Mine"},
            "delete_floor": whole | {"index": 2},
            "describe_floor": whole | {"index": 0, "name": "Top", "theme": "cave"},
            "duplicate_floor": whole | {"index": 0},
            "figures": on_floor,
            "generate": {"seed": 1, "depth": 2, "width": 32, "height": 20},
            "link": whole | {"source_id": first, "target_id": second},
            "lock_room": {"dungeon": plain, "room": plain.floors[0].rooms[-1]},
            "make_room": on_floor | {"cells": [(2, 2), (3, 2)]},
            "move_floor": whole | {"index": 0, "to": 1},
            "move_to_floor": whole | {"thing_id": first, "floor": 1, "cell": (8, 9)},
            "paint": on_floor | {"cells": [(2, 2)], "terrain": "lava"},
            "place": on_floor | {"thing_type": "chest", "cell": (23, 14)},
            "regenerate_area": on_floor | {"rect": Rect(1, 1, 18, 14), "parameters": Options()},
            "remove": whole | {"ids": [first]},
            "reshape_room": whole | {"room_id": room.id, "rect": Rect(22, 11, 7, 7)},
            "revise": whole | {"part_id": room.id, "name": "Lair"},
            "roll": whole | {"seed": 5},
            "check_plan": {"plan": plan_pattern()},
            "mark_room": whole | {"room_id": room.id, "role": "goal"},
            "plan_of": whole,
            "set_tables": whole | {"path": None},
            "stock": whole | {"seed": 2, "rooms": [room.id]},
            "plan_pattern": {"pattern": "loop", "rooms": 9, "seed": 2},
            "set_plan": whole | {"plan": plan_pattern(rooms=8)},
            "tune_wishes": whole | {"key_distance": 1},
            "room_graph": whole,
            "route": whole,
            "save_template": whole | {"template": replace(template, name="Mine")},
            "stamp": on_floor | {"template": template, "corner": (2, 2), "turn": Turn()},
            "template_of": whole | {"room": room, "name": "Mine"},
            "templates_of": whole,
            "tune": on_floor | {"monsters": 1},
            "turn_room": whole | {"room_id": room.id, "turn": Turn(1)},
            "walk_to_dead_end": whole | {"problem": problem},
        }

    def bad_values(self):
        ids = ("source_id", "target_id", "thing_id", "room_id", "part_id")
        return {
            **{name: [UNKNOWN_ID] for name in ids},
            **{name: [-1, 99] for name in ("floor", "index", "to")},
            **{name: ["nonsense"] for name in ("shape", "theme", "thing_type", "generator")},
            "ids": [[UNKNOWN_ID]],
            "room": [Room(UNKNOWN_ID, Rect(2, 2, 5, 5))],
            "room_id": [UNKNOWN_ID, self.sample.start.id],
            "thing_id": [UNKNOWN_ID, self.sample.floors[0].rooms[0].id],
            "cell": [(-1, 5), (9999, 5), (1, 2, 3)],
            "parts": [(Thing(0, (23, 14), type="nonsense"),)],
            "paint.terrain": ["nonsense", 99],
            "add_terrain.terrain": [Terrain("moss")],
            "build_floor.terrain": [[1, 1], [[-1]]],
            "add_type.thing_type": [EntityType("key"), EntityType("Orb", role="nonsense")],
            **{
                f"{verb}_{table}.name": ["nonsense"]
                for verb in ("revise", "remove")
                for table in ("terrain", "type")
            },
            "role": ["nonsense"],
            "floors": [[]],
            "width": [0, 10**6],
            "monsters": [-1],
        }

    def idle_edits(self, state):
        floor = state.floors[0]
        room = floor.room_at((25, 14))
        return {
            "add": lambda: dungeon.add(state, 0),
            "remove": lambda: dungeon.remove(state, []),
            "revise": lambda: dungeon.revise(state, room.id, name=room.name),
            "tune": lambda: dungeon.tune(state, 0, seed=floor.parameters.seed),
            "paint no cell": lambda: dungeon.paint(state, 0, [], "lava"),
            "paint again": lambda: dungeon.paint(state, 1, [(20, 9)], "moss"),
            "move_floor": lambda: dungeon.move_floor(state, 1, 1),
            "describe_floor": lambda: dungeon.describe_floor(state, 0, floor.name),
            "reshape_room": lambda: dungeon.reshape_room(state, room.id, room.rect),
            "turn_room": lambda: dungeon.turn_room(state, room.id, Turn()),
            "save_template": lambda: dungeon.save_template(state, state.templates[0]),
        }
