"""What is wrong with a dungeon, and where."""

from dataclasses import replace

from workbench.core import Problem, Text
from workbench.core.derived import derived
from workbench.core.model.entities import broken_references
from workbench.dungeon.checks.art import misleading_art
from workbench.dungeon.checks.misplaced import broken_links, misplaced
from workbench.dungeon.checks.planned import plan_problems
from workbench.dungeon.checks.scope import Scope
from workbench.dungeon.checks.ways import problems_of_reach
from workbench.dungeon.model.dungeon import Dungeon


@derived
def problems(dungeon: Dungeon) -> tuple[Problem, ...]:
    """Check a dungeon. With several floors, a problem says which it is on."""
    scope = Scope(dungeon)
    found = [*plan_problems(dungeon), *scope.problems(), *problems_of_reach(dungeon, scope)]
    found += scope.weighed(broken_links(dungeon), is_local=lambda problem: False)
    found += scope.weighed(misplaced(dungeon), is_local=lambda problem: True)
    found += misleading_art(dungeon)
    for problem in broken_references(dungeon.parts, dungeon.types):
        found.append(replace(problem, level=dungeon.floor_of(problem.ids[0])))
    found.sort(key=lambda problem: problem.is_note)
    return tuple(_with_its_floor(dungeon, problem) for problem in found)


def _with_its_floor(dungeon: Dungeon, problem: Problem) -> Problem:
    if len(dungeon.floors) == 1 or problem.level is None:
        return replace(problem, level=None)
    where = dungeon.floor_title(problem.level)
    return replace(problem, text=Text("{where}: {what}", where=where, what=problem.text))
