from tests.contracts.kinds.adapter import Adapter
from tests.release.stored import SAMPLES, SECOND
from workbench import sokoban
from workbench.sokoban import Board, Level

BOARD = Board.parse("######|#@$ .#|######")


class Packs(Adapter):
    name, file, reference = "sokoban", "pack.sok", "next"
    stores_only_ids_in_use = True

    def add(self, state):
        return sokoban.add(state, Level(BOARD, "New"))

    def remove(self, state, entity_id):
        return sokoban.remove(state, [entity_id])

    def roll(self, state):
        """Nothing is generated again, but the levels can be put in another order."""
        return state.reordered(range(len(state.levels))[::-1])

    def identity(self, entity):
        return entity.name

    def content(self, state):
        return [level.board.rows for level in state.levels]

    def calls(self, folder):
        searched = {"board": BOARD, "time_limit": 0.01}
        first = self.sample.levels[0].id
        attempts = folder / "pack.attempts.json"
        attempts.write_text(
            '{"format": "level-workbench-sokoban-attempts", "version": 1,'
            ' "tester": "a", "attempts": []}'
        )
        return {
            "read_attempts": {"path": attempts},
            "structure": searched | {"moves": "RR"},
            "verify": searched | {"intents": [sokoban.Intent("passes", (3, 1))]},
            "add": {"collection": self.sample, "levels": (Level(BOARD),), "at": 0},
            "remove": {"collection": self.sample, "ids": [first]},
            "revise": {"collection": self.sample, "level_id": first, "title": "New", "type": ""},
            "generate": {"seed": 1, "count": 1, "boxes": 1, "width": 6, "symmetry": "none"},
            "improve": searched
            | {"goal": "harder", "locked": [(1, 1)], "target": 20.0, "within": (1, 1, 3, 2)},
            "load": {"path": SAMPLES / SECOND / self.file, "encoding": "utf-8"},
            "optimize": searched | {"moves": "RR", "metric": "moves"},
            "rate": searched,
            "replay": {"board": BOARD, "moves": "RR"},
            "save": {"collection": self.sample, "path": folder / "pack.sok"},
            "solve": searched | {"mode": "pushes"},
        }

    def bad_values(self):
        choices = ("goal", "metric", "mode", "symmetry", "encoding", "type")
        return {
            **{name: ["nonsense"] for name in choices},
            **{name: [-1] for name in ("count", "boxes", "width", "time_limit")},
            "target": [-1, 101],
            "structure.moves": ["R"],
            "at": [-1, 999],
            "ids": [[999]],
            "level_id": [999],
            "optimize.moves": ["R"],
            "load.path": ["no such file.sok"],
        }

    def idle_edits(self, state):
        first = state.levels[0]
        return {
            "add": lambda: sokoban.add(state),
            "remove": lambda: sokoban.remove(state, []),
            "revise": lambda: sokoban.revise(state, first.id, board=first.board),
            "move": lambda: state.moved([0], 0),
        }
