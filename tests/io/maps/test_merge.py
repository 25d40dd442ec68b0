"""The merge on its own, against the rule for one value at a time."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pytest

from workbench.core import DocumentError, verbatim
from workbench.core.model.lineage import Lineage
from workbench.io.maps.merge.changes import applied, compare
from workbench.io.maps.merge.round_trip import ExportBase, MapFile, Merge, ReturnedMap
from workbench.io.maps.merge.snapshots import CellGrid, Snapshot, in_doubt


def random_snapshot(random):
    names = tuple(random.permutation(["rock", "floor", "lava"]).tolist())
    entities = {
        key: {name: int(random.integers(2)) for name in "ab" if random.random() < 0.8} | {"c": key}
        for key in range(1, 9)
        if random.random() < 0.8
    }
    grid = CellGrid(random.integers(3, size=(4, 5)), names)
    return Snapshot({"g": grid}, entities, {"name": int(random.integers(3))})


def values_of(snapshot):
    grid = snapshot.grids["g"]
    cells = {at: grid.names[value] for at, value in np.ndenumerate(grid.cells)}
    fields = {(key, n): v for key, held in snapshot.entities.items() for n, v in held.items()}
    return cells | fields | dict(snapshot.fields)


@pytest.mark.parametrize("prefer_theirs", [False, True])
def test_each_value_follows_the_side_that_changed_it(prefer_theirs):
    for seed in range(150):
        random = np.random.default_rng(seed)
        sides = [random_snapshot(random) for _ in range(3)]
        changes = compare(Snapshot.unpacked(sides[0].packed), *sides[1:])
        merged = applied(*sides[1:], (c for c in changes if prefer_theirs or not c.is_conflict))

        def chosen(base, ours, theirs):
            return ours if theirs == base or (ours != base and not prefer_theirs) else theirs

        values, got = list(map(values_of, sides)), values_of(merged)
        removed = {key for key in range(9) if any(key not in each.entities for each in sides[1:])}
        for key in {key for each in values for key in each}:
            if key[0] not in removed or type(key[1]) is int:
                assert got.get(key) == chosen(*(each.get(key) for each in values))
        for key in removed:
            assert merged.entities.get(key) == chosen(*(each.entities.get(key) for each in sides))


@dataclass(frozen=True)
class Board:
    snapshot: Snapshot
    lineage: Lineage = Lineage("mine")


def row(*cells):
    return Snapshot({"g": CellGrid(np.array([cells]))})


def merge_of(board, base, theirs, path="a/map.tmx", **more):
    file = MapFile(Path(path), b"edited", base)
    returned = ReturnedMap(1, verbatim("Map"), file, board.snapshot, theirs, **more)
    return Merge(board, [returned], lambda merged: replace(board, snapshot=merged[1]))


def cells_of(board):
    return board.snapshot.grids["g"].cells[0].tolist()


def test_a_second_merge_starts_from_the_first():
    board = Board(row(0, 0, 0))
    base = ExportBase.of(board.lineage, board.snapshot)
    assert merge_of(board, base, row(0, 0, 0)).result() is board
    board = merge_of(board, base, row(1, 1, 0)).result()
    board = replace(board, snapshot=row(0, 1, 0))  # The first cell is taken back here.
    assert merge_of(board, base, row(1, 1, 0)).result() is board
    again = merge_of(board, base, row(1, 0, 2))  # And the second there.
    assert (again.conflicts, cells_of(again.result())) == ([], [0, 0, 2])
    assert cells_of(merge_of(board, base, row(0, 0, 3), "b/map.tmx").result()) == [0, 1, 3]


def test_a_declined_conflict_is_not_raised_again():
    base, board = ExportBase.of(Lineage("mine"), row(0)), Board(row(1))
    merge = merge_of(board, base, row(2))
    assert list(map(str, merge.conflicts)) == ["1 cell at 0, 0: 1 here, 2 there"]
    kept = merge.result(merge.conflicts)
    assert (cells_of(kept), merge_of(kept, base, row(2)).changes) == ([1], {})


def test_with_no_base_every_difference_is_a_conflict():
    ours, theirs = row(0, 1), row(0, 2)
    merge = merge_of(Board(ours), ExportBase(), theirs, guessed_base=in_doubt(ours, theirs))
    assert [each.cells.tolist() for each in merge.conflicts] == [[[1, 0]]]


def test_another_documents_export_and_a_damaged_base_are_refused():
    def scattered(step):
        return Snapshot(entities={key: {"place": [key * step, 0]} for key in range(1, 6)})

    for identity in ("other", ""):
        with pytest.raises(DocumentError, match=r"map\.tmx.*another document"):
            merge_of(Board(scattered(1)), ExportBase.of(Lineage(identity), scattered(2)), row(1))
    with pytest.raises(DocumentError, match=r"map\.tmx.*damaged"):
        merge_of(Board(row(0)), ExportBase("mine", "", "AAAA"), row(1))
