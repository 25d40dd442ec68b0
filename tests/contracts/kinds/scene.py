from dataclasses import replace

from tests.contracts.kinds.adapter import UNKNOWN_ID, Adapter
from tests.scene import kits
from workbench import scene


class Scenes(Adapter):
    name, file, reference = "scene", "street.scene", "about"

    def add(self, state):
        return scene.add(state, [scene.built_in("tree", 3, 0)])

    def remove(self, state, entity_id):
        return scene.remove(state, [entity_id])

    def roll(self, state):
        return scene.tune(state, width=9)

    def identity(self, entity):
        return entity.shape, entity.box

    def calls(self, folder):
        street = self.sample
        whole, tree = {"scene": street}, {"scene": street, "ids": [street.objects[2].id]}
        return {
            "add": whole | {"things": [scene.built_in("tree", 3, 0)]},
            "add_kit": whole | {"path": kits.written(folder / "kit")},
            "save_kit": whole | {"path": folder / "street.kit"},
            "built_in": {"shape": "tree", "x": 1.0, "y": 1.0, "z": 0.0},
            "revise": whole | {"object_id": street.objects[2].id, "name": "Oak", "layer": 1},
            "remove": tree,
            "tune": whole | {"width": 9},
            "lay_ramp": whole | {"start": (2, 0), "end": (5, 0)},
            "move": tree | {"dx": 1.0, "dy": 0.0, "dz": 0.0},
            "of_sprite": {"sprite": street.sprites[0], "x": 1.0, "y": 1.0, "z": 0.0},
            "paint": whole | {"cells": [(0, 0)], "material": 2},
            "paint_tiles": whole | {"layer": 1, "cells": [(0, 0)], "sprite": 0},
            "make_storeys": {"scene": kits.block_map(folder)},
            "posed": whole | {"seconds": 1.0},
            "raise_ground": whole | {"cells": [(0, 0)], "height": 1.0},
            "settle": tree,
        }

    def bad_values(self):
        tree = scene.built_in("tree")
        return {
            "ids": [[UNKNOWN_ID]],
            "shape": ["nonsense"],
            "material": [-1, 99, "nonsense"],
            "object_id": [UNKNOWN_ID],
            "layer": [UNKNOWN_ID],
            "width": [0],
            "dx": [float("inf")],
            "start": [(1, 2, 3)],
            "things": [
                [replace(tree, **{name: value})]
                for name, value in (
                    ("shape", "nonsense"),
                    ("shape", "sprite"),
                    ("layer", UNKNOWN_ID),
                    ("color", "red"),
                    ("box", tree.box.moved(float("nan"), 0)),
                    ("path", scene.Route(())),
                )
            ],
        }

    def idle_edits(self, state):
        ids = [state.objects[2].id]
        return {
            "add": lambda: scene.add(state, []),
            "remove": lambda: scene.remove(state, []),
            "revise": lambda: scene.revise(state, ids[0], name=state.objects[2].name),
            "tune": lambda: scene.tune(state, width=state.layout.width),
            "move": lambda: scene.move(state, ids, 0, 0),
            "settle": lambda: scene.settle(state, ids),
            "paint no cell": lambda: scene.paint(state, [], 2),
            "paint again": lambda: scene.paint(state, [(0, 1)], 2),
            "raise_ground": lambda: scene.raise_ground(state, [(0, 0)], 0),
            "lay_ramp again": lambda: scene.lay_ramp(state, (2, 1), (5, 1)),
        }
