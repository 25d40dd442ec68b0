"""The docks that an editor can fill with panels."""

from dataclasses import dataclass

from workbench.core import Text


@dataclass(frozen=True)
class Dock:
    """A kind may declare docks of its own; each starts as a tab `beside` a standard one."""

    id: str
    title: Text
    beside: "Dock | None" = None


TOOLS = Dock("tools", Text("Tools"))
LEVELS = Dock("levels", Text("Levels"))
PROBLEMS = Dock("problems", Text("Problems"), beside=LEVELS)
HISTORY = Dock("history", Text("History"), beside=LEVELS)
PROPERTIES = Dock("properties", Text("Properties"))
ANALYSIS = Dock("analysis", Text("Analysis"))
SELECTION = Dock("selection", Text("Selection"), beside=ANALYSIS)
