"""How a verdict is put to the designer. Nothing here may claim more than has been shown."""

from typing import NamedTuple

from workbench.core import Text, counted
from workbench.sokoban import Intent
from workbench.sokoban.analysis.bypasses import IntentStatus, IntentVerdict
from workbench.sokoban.analysis.difficulty.rating import Rating
from workbench.sokoban.analysis.measures import Measure, length
from workbench.sokoban.analysis.verdict import Activity, Finding, Verdict

_MOST_PUSHES_TO_NAME = 1_000_000


class VerdictHeadline(NamedTuple):
    icon: str
    role: str
    """A colour of the theme."""
    title: Text
    detail: Text


SWITCHED_OFF = VerdictHeadline(
    "flash-off",
    "muted",
    Text("Not checked"),
    Text("Live analysis is off. Solve Deeper still checks a level when you ask."),
)
_PREPARING = VerdictHeadline(
    "cog-outline",
    "accent",
    Text("Preparing…"),
    Text("The solver is being compiled, which happens only once. You can go on drawing."),
)
_WAITING = VerdictHeadline(
    "timer-sand",
    "accent",
    Text("Starting…"),
    Text("The search begins as soon as there is a worker and memory for it."),
)
_SEARCHING = VerdictHeadline("magnify", "accent", Text("Searching…"), Text("No solution so far."))

ACTIVITIES = {
    Activity.WAITING: Text("Starting a deeper search…"),
    Activity.PREPARING: Text("Preparing the solver…"),
    Activity.SEARCHING: Text("Looking for a solution…"),
    Activity.SHORTENING: Text("Looking for a shorter one…"),
    Activity.PROVING: Text("Trying for a proof…"),
    Activity.RATING: Text("Simulating players…"),
    Activity.EXPLAINING: Text("Looking for the cause…"),
}


def headline(verdict: Verdict, activity: Activity | None) -> VerdictHeadline:
    if verdict.moves:
        return _solvable(verdict)
    reason = verdict.reason or Text("Stopped")
    if verdict.finding is Finding.INVALID:
        return VerdictHeadline("pencil-outline", "muted", Text("Not playable yet"), reason)
    if verdict.finding is Finding.UNSOLVABLE:
        return VerdictHeadline("close-octagon", "error", Text("Unsolvable"), reason)
    if activity is Activity.WAITING:
        return _WAITING
    if activity is Activity.PREPARING:
        return _PREPARING
    if activity is not None or verdict.finding is Finding.UNKNOWN:
        return _SEARCHING
    detail = Text("{why}. It may still be solvable.", why=reason)
    return VerdictHeadline("help-circle", "warning", Text("No verdict"), detail)


def size_of(moves: str, metric: Measure = "pushes") -> Text:
    """The moves of a solution after its pushes, its box lines or its box changes."""
    metric = "pushes" if metric == "moves" else metric
    first, count = length(moves, metric)
    return Text("{pushes}, {moves}", pushes=count_of(first, metric), moves=_moves(count))


def count_of(count: int, metric: Measure) -> Text:
    return {
        "pushes": _pushes(count),
        "moves": _moves(count),
        "box_lines": counted(count, "{count} box line", "{count} box lines"),
        "box_changes": counted(count, "{count} box change", "{count} box changes"),
    }[metric]


def duration(seconds: float) -> str:
    """Minutes and seconds.

    >>> duration(125.4)
    '2:05'
    """
    return "{}:{:02}".format(*divmod(round(seconds), 60))


def idea_of(intent: Intent, verdict: IntentVerdict | None) -> Text:
    """An intent and what is known of it."""
    cell, other = (f"({x}, {y})" for x, y in (intent.cell, intent.other or intent.cell))
    what = {
        "leaves": Text("The box at {cell} must leave its goal.", cell=cell),
        "before": Text("The goal at {cell} is filled before {other}.", cell=cell, other=other),
        "passes": Text("A box must pass {cell}.", cell=cell),
        "goes": Text("The box at {cell} goes to {other}.", cell=cell, other=other),
    }[intent.kind]
    standing = Text("Checking…")
    if verdict:
        standing = {
            IntentStatus.NEEDED: Text("Proved: every solution needs it."),
            IntentStatus.BYPASSED: Text("Bypassed in {size}.", size=size_of(verdict.moves)),
            IntentStatus.UNKNOWN: Text("Not known: neither a proof nor a bypass was found."),
            IntentStatus.MISPLACED: Text("The board no longer has what this names."),
            IntentStatus.UNSOLVABLE: Text("There is no solution to judge."),
        }[verdict.status]
    return Text("{first} {second}", first=what, second=standing)


def _solvable(verdict: Verdict) -> VerdictHeadline:
    pushes, moves = length(verdict.moves)
    if verdict.metric == "pushes":
        title = counted(pushes, "Solvable in {count} push", "Solvable in {count} pushes")
        other, proof = _moves(moves), Text("Fewest pushes, proved")
    else:
        title = counted(moves, "Solvable in {count} move", "Solvable in {count} moves")
        other, proof = _pushes(pushes), Text("Fewest moves, proved")
    claim = {
        Finding.FOUND: Text("A solution, perhaps not the shortest"),
        Finding.SHORTENED: Text("Shortened, but not proved shortest"),
        Finding.PROVED: proof,
    }[verdict.finding]
    icon = "check-decagram" if verdict.finding is Finding.PROVED else "check-circle-outline"
    return VerdictHeadline(icon, "good", title, Text("{claim} · {size}", claim=claim, size=other))


def _pushes(count: int) -> Text:
    return counted(count, "{count} push", "{count} pushes")


def _moves(count: int) -> Text:
    return counted(count, "{count} move", "{count} moves")


def difficulty_of(difficulty: float, is_rough: bool) -> str:
    return f"{'~' if is_rough else ''}{difficulty:.0f}"


def why_difficult(rating: Rating) -> Text:
    if rating.signs is None:
        return Text(
            "Roughly {percent}% of plays would fail. It is too big to simulate whole, so players"
            " were simulated on samples of it.",
            percent=round(rating.difficulty or 0),
        )
    return Text(
        "About {percent}% of plays would fail. Simulated players need {pushes} to solve it.",
        percent=round(rating.difficulty or 0),
        pushes=_roughly(rating.signs.pushes_to_win),
    )


def commonest_mistake(rating: Rating) -> Text | None:
    if rating.mistakes is None:
        return None
    return Text(
        "The arrow marks the commonest losing push: {percent}% of all.",
        percent=round(100 * rating.mistakes.share),
    )


def uniqueness(rating: Rating | None) -> Text | None:
    if rating is None or rating.is_rough:
        return None
    if rating.other_moves:
        return Text("A different solution has as few pushes.")
    return Text("No other solution has as few pushes, their order aside.")


def _roughly(pushes: float) -> Text:
    if pushes > _MOST_PUSHES_TO_NAME:
        return Text("over a million pushes")
    return Text("some {count:,} pushes", count=max(2, round(float(f"{pushes:.2g}"))))
