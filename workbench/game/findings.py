"""A problem in a game, and how one that the authors have accepted is known again."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from workbench.core import Problem, Severity, Text
from workbench.game.locating import line_in
from workbench.game.model import RULE_FILE, Game, with_text
from workbench.game.rule_text import line_of, row_text, with_row
from workbench.game.rules import Acceptance
from workbench.game.survey import Cover
from workbench.grid.cells import Cell, apart
from workbench.io.maps.tiled.pieces import MapPiece
from workbench.io.maps.tiled.records import MADE_UP_IDS
from workbench.io.maps.tiled.selectors import KeyPath

_FEWEST_FOR_A_HABIT = 4
_HEADING = (
    "# Findings that are known. `workbench check --accept` writes this file, and keeps reasons.\n"
)


@dataclass(frozen=True)
class GameProblem(Problem):
    about: str = ""
    """What tells it from others of its code on its map, such as the map that a door leads to."""
    name: str = ""
    find_source: Callable[[], tuple[Path, int] | None] = field(default=lambda: None, compare=False)
    find_walk: Callable[[], Sequence[tuple[str, Cell]]] = field(default=tuple, compare=False)

    def source(self) -> tuple[Path, int] | None:
        return self.find_source()

    def walk(self) -> list[tuple[str, Cell]]:
        return list(self.find_walk())


def on_map(
    game: Game,
    name: str,
    code: str,
    text: Text,
    severity: Severity = Severity.ERROR,
    *,
    cells: Cover = (),
    piece: MapPiece | None = None,
    about: str = "",
    walk: Callable[[], Sequence[tuple[str, Cell]]] = tuple,
) -> GameProblem:
    """Make a finding about a map, or about one of its pieces."""
    files, game_map = game.files, game.survey(name).map
    has_id = piece and piece.id and (piece.id < MADE_UP_IDS or game_map.iid)
    return GameProblem(
        code,
        text,
        severity,
        cells,
        (piece.id,) if piece and has_id else (),
        map=name,
        about=about,
        name=piece.name if piece else "",
        find_source=lambda: (Path(game_map.file), line_in(files, game_map, piece)),
        find_walk=walk,
    )


def in_rules(
    game: Game, at: KeyPath, code: str, text: Text, severity: Severity, about: str
) -> GameProblem:
    """Make a finding about a rule."""
    line = line_of(game.text, at)
    return GameProblem(
        code,
        Text("Line {line} of the rules: {what}", line=line, what=text),
        severity,
        about=about,
        find_source=lambda: (Path(game.file or RULE_FILE), line),
    )


def is_a_habit(count: int, total: int, share: float) -> bool:
    """Whether a game does something so often that its authors evidently mean it."""
    return count >= max(_FEWEST_FOR_A_HABIT, share * total)


def unless_a_habit(problems: Iterable[GameProblem], total: int) -> list[GameProblem]:
    """Make notes of findings that are about half of all the `total` that they could be about."""
    found = list(problems)
    if is_a_habit(len(found), total, 0.5):
        return [replace(each, severity=Severity.NOTE) for each in found]
    return found


def acceptance_of(problem: GameProblem, reason: str = "") -> Acceptance:
    (cell, *_), (number, *_) = (*problem.cells, None), (*problem.ids, 0)
    return Acceptance(
        problem.code, problem.map or "", problem.about, problem.name, number, cell, reason
    )


def matched(
    problems: Sequence[GameProblem], accepted: Iterable[Acceptance]
) -> dict[int, Acceptance]:
    """Pair findings, by their index, with acceptances. Each acceptance serves one finding.

    An object is known by its id, or else by its name. Its cell only tells like ones apart, so a
    finding stays accepted when its map is resized or its object is moved.
    """
    alike = defaultdict(list)
    for old in accepted:
        alike[old.code, old.map, old.about].append(old)
    pairs = []
    for index, problem in enumerate(problems):
        new = acceptance_of(problem)
        for old in alike.get((new.code, new.map, new.about), ()):
            if old.id == new.id if old.id and new.id else old.name in ("", new.name):
                pairs.append(
                    (apart(old.cell, new.cell) if old.cell and new.cell else 0, index, old)
                )
    found: dict[int, Acceptance] = {}
    taken: set[int] = set()
    for _, index, old in sorted(pairs, key=lambda pair: pair[:2]):
        if index not in found and id(old) not in taken:
            found[index] = old
            taken.add(id(old))
    return found


def with_accepted(problem: GameProblem, game: Game, reason: str) -> Game:
    """Accept a finding in the rule file."""
    return with_text(game, with_row(game.text, "accept", _row(acceptance_of(problem, reason))))


def record_text(game: Game, problems: Sequence[GameProblem], reason: str) -> str:
    """Spell the file that accepts these findings. One that was in it keeps its reason."""
    known = matched(problems, game.recorded)
    rows = (
        replace(acceptance_of(each), reason=known[index].reason if index in known else reason)
        for index, each in enumerate(problems)
    )
    in_order = sorted(rows, key=lambda row: (row.map, row.code, row.about, row.cell or ()))
    return "\n".join([_HEADING, *(row_text("accept", _row(each)) for each in in_order)])


def _row(accepted: Acceptance) -> dict[str, Any]:
    return {key: value for key, value in asdict(accepted).items() if value or key == "reason"}
