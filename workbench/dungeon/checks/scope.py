"""Which floors can be judged, and how surely; and the notes on what could not be checked.

Floors that links or edges join are judged together, and apart from all others.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from functools import partial

from workbench.core import Fix, Problem, Severity, Text, verbatim
from workbench.core.model import roles
from workbench.core.problems import NOT_CHECKED, not_checked
from workbench.dungeon.analysis.walk_model import borders, need_of, zones_of
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Thing
from workbench.dungeon.model.floor import Doubt, Floor
from workbench.grid.graphs import spread
from workbench.io.maps.stated import is_locked

_SURE_WITHOUT_WALKING = ("no-key", "no-lock", "off-the-map", "link-to-nowhere")


def about(
    dungeon: Dungeon, ids: Iterable[int], code: str, text: Text, fix: Fix | None = None
) -> Problem:
    """Return an error about some things. It points at those on the floor of the first."""
    things = [thing for each in ids if isinstance(thing := dungeon.parts[each], Thing)]
    floor = dungeon.floor_of(things[0].id)
    here = (thing for thing in things if dungeon.floor_of(thing.id) == floor)
    cells = tuple(cell for thing in here for cell in dungeon.cells_of(thing))
    return Problem(code, text, Severity.ERROR, cells, tuple(t.id for t in things), floor, fix)


def unchecked(dungeon: Dungeon, ids: Iterable[int], text: Text, fix: Fix | None = None) -> Problem:
    """Return a note that something about these things could not be checked."""
    return replace(about(dungeon, ids, NOT_CHECKED, text, fix), severity=Severity.NOTE)


def is_foreign(floor: Floor) -> bool:
    """Whether a floor is another editor's map, whose game may have rules that we do not know."""
    return floor.layers is not None and not floor.is_generated


def as_habit(floor: Floor) -> Severity:
    """Return how grave it is that a floor breaks a mere habit of our generators."""
    return Severity.WARNING if floor.is_rolled else Severity.NOTE


class Scope:
    """What the checks of a dungeon may rely on."""

    def __init__(self, dungeon: Dungeon) -> None:
        self._dungeon = dungeon
        self._groups = _groups(dungeon)
        floors = dict(enumerate(dungeon.floors))
        self._doubts: dict[Doubt, list[int]] = defaultdict(list)
        for index, floor in floors.items():
            for doubt in filter(partial(_stands, floor), floor.doubts):
                self._doubts[doubt].append(index)
        self._side_views = {index for index, floor in floors.items() if floor.side_view}
        self._unwalked = self._side_views.union(
            *(on for doubt, on in self._doubts.items() if doubt.about == "view")
        )
        self._keyed_from_afar = self._floors_of(self._locks_apart_from_their_keys())
        self._doubted = self._unwalked.union(self._keyed_from_afar, *self._doubts.values())
        self._unsure = self.joined_to(self._doubted)
        self._with_a_start = self.joined_to(self._floors_of(dungeon.starts))
        self._with_a_goal = self.joined_to(self._floors_of(dungeon.goals))
        entered = self.joined_to({spawn.place.floor for spawn in zones_of(dungeon).starts})
        startless = floors.keys() - self._with_a_start
        # Another editor's map may be entered in a way that we do not know. Ours is just cut off.
        self._cut_off = {index for index in startless if entered and not is_foreign(floors[index])}
        self.judged = (entered | self._cut_off) - self._unwalked
        """The floors on which reach is checked."""

    def problems(self) -> Iterator[Problem]:
        """Yield what is missing for the checks to be made."""
        yield from self._missing_ends()
        if self._side_views:
            text = Text("Where a player gets is not checked in a side view")
            yield _note(text, self._side_views)
        if unpaired := [each for each in self._dungeon.with_role(roles.LOCK) if not each.lock]:
            text = Text(
                "It is not known what opens some locks, so they count as open. Give each the lock "
                "number of its key"
            )
            yield unchecked(self._dungeon, [each.id for each in unpaired], text)
        for goal in self._locked_treasures():
            text = Text(
                "The goal seems to be locked, and opening it is not checked: {thing}. Give its "
                "type the role of a lock, or tick Goal for the right thing",
                thing=goal.title,
            )
            yield unchecked(self._dungeon, [goal.id], text)
        if self._keyed_from_afar:
            text = Text(
                "A key to a lock here lies on a level that no known way leads to. Join the levels "
                "by setting Leads To for a way between them"
            )
            yield _note(text, self._keyed_from_afar)
        for doubt, floors in self._doubts.items():
            answer = (
                Text("It Is Seen from Above") if doubt.about == "view" else Text("Accept the Guess")
            )
            fix = Fix(answer, partial(accept, doubts=[doubt]))
            yield replace(_note(_question(doubt), floors), fix=fix)

    def weighed(
        self, found: Iterable[Problem], is_local: Callable[[Problem], bool]
    ) -> Iterator[Problem]:
        """Turn what rests on a guess into notes, and leave out what a side view cannot show.

        A problem that `is_local` rests on no guess about other floors.
        """
        for problem in found:
            is_sure = problem.level not in self._unsure or (
                problem.level not in self._doubted and is_local(problem)
            )
            if is_sure or problem.code in _SURE_WITHOUT_WALKING:
                yield problem
            elif problem.level not in self._unwalked:
                yield replace(problem, severity=Severity.NOTE)

    def _missing_ends(self) -> Iterator[Problem]:
        dungeon = self._dungeon
        if all(floor.is_rolled for floor in dungeon.floors):
            if not self._with_a_start:
                yield Problem("no-stairs", Text("There are no stairs to start from"))
            if not self._with_a_goal:
                yield Problem("no-chest", Text("There is no chest to reach"))
            return
        walked = set(range(len(dungeon.floors))) - self._side_views
        if startless := walked - self._with_a_start - self._cut_off:
            text = Text(
                "There is no start, so reach is not checked. Tick Start for a thing, or open a map "
                "with the option start=NAME or start=X,Y"
            )
            yield _note(text, startless)
        goalless = (walked & self._with_a_start) - self._with_a_goal
        if goalless and self._cut_off.isdisjoint(self._with_a_goal):
            text = Text(
                "There is no goal, so winning is not checked. Tick Goal for a thing, or open a map "
                "with the option goal=NAME or goal=X,Y"
            )
            yield _note(text, goalless)
        if self._with_a_start and startless:
            links = dungeon.with_role(roles.LINK)
            loose = self._floors_of(e for e in links if not (e.start or dungeon.destination(e)))
            if loose := {index for index in loose if is_foreign(dungeon.floors[index])}:
                text = Text(
                    "It is not known where some ways lead, so their levels are judged apart. Set "
                    "Leads To for each way that joins two levels"
                )
                yield _note(text, loose)

    def _locked_treasures(self) -> Iterator[Thing]:
        """Yield the goals of another editor's maps that are chests and say that they are locked."""
        dungeon = self._dungeon
        for goal in (each for each in dungeon.goals if dungeon.role_of(each) == roles.TREASURE):
            floor = dungeon.floors[dungeon.floor_of(goal.id)]
            if is_foreign(floor) and is_locked(dungeon.properties_of(goal)):
                yield goal

    def _locks_apart_from_their_keys(self) -> Iterator[Thing]:
        """Yield the locks of another editor's levels whose keys the player may bring along."""
        dungeon, groups = self._dungeon, defaultdict(set)
        for key in dungeon.with_role(roles.KEY):
            groups[need_of(dungeon, key)].add(self._groups[dungeon.floor_of(key.id)])
        for lock in dungeon.with_role(roles.LOCK):
            index, with_keys = dungeon.floor_of(lock.id), groups[need_of(dungeon, lock)]
            is_apart = with_keys and self._groups[index] not in with_keys
            if is_apart and is_foreign(dungeon.floors[index]):
                yield lock

    def _floors_of(self, things: Iterable[Thing]) -> set[int]:
        return {self._dungeon.floor_of(thing.id) for thing in things}

    def joined_to(self, floors: Iterable[int]) -> set[int]:
        """Return these floors with all that are joined to them."""
        groups = {self._groups[index] for index in floors}
        return {index for index, group in self._groups.items() if group in groups}


def _groups(dungeon: Dungeon) -> dict[int, int]:
    """Return for each floor the first one that it is joined to, even by a blocked way."""
    pairs = [(border.floor, border.other) for border in borders(dungeon)]
    for link in dungeon.with_role(roles.LINK):
        if end := dungeon.destination(link):
            pairs.append((dungeon.floor_of(link.id), end.floor))
    near: dict[int, list[int]] = defaultdict(list)
    for one, other in pairs:
        near[one].append(other)
        near[other].append(one)
    groups: dict[int, int] = {}
    for index in range(len(dungeon.floors)):
        if index not in groups:
            groups |= dict.fromkeys(spread([index], near.__getitem__), index)
    return groups


def _stands(floor: Floor, doubt: Doubt) -> bool:
    if doubt.about == "keys":  # It weakens no error, and is noted only where it decides.
        return False
    is_settled = doubt.about == "start" and any(thing.start for thing in floor.marked)
    return not (is_settled or floor.side_view)


def _note(text: Text, floors: Collection[int]) -> Problem:
    """Return one note for all these floors, which points at the first."""
    if len(floors) > 1:
        text = Text("{what} (on {count} floors)", what=text, count=len(floors))
    return not_checked(text, min(floors))


def _question(doubt: Doubt) -> Text:
    names = verbatim(", ".join(doubt.names))
    if doubt.about == "start":
        return Text(
            "The start is a guess: {names}. Tick Start for the right thing, or set the option "
            "start",
            names=names,
        )
    if doubt.about == "view":
        return Text(
            "This may be a side view, so where a player gets is not checked. If it is, tick Side "
            "View for the floor, or set the option side_view=true; if not, top_down=true"
        )
    if doubt.names:
        return Text(
            "It is not certain whether these block the way: {names}. Choose what blocks, or set "
            "the option blocking",
            names=names,
        )
    return Text("Nothing is known to block the way. Choose what blocks, or set the option blocking")


def accept(dungeon: Dungeon, doubts: Collection[Doubt]) -> Dungeon:
    """Take these guesses for right, on every floor."""
    for index, floor in enumerate(dungeon.floors):
        others = tuple(each for each in floor.doubts if each not in doubts)
        if others != floor.doubts:
            dungeon = dungeon.with_floor(index, replace(floor, doubts=others))
    return dungeon
