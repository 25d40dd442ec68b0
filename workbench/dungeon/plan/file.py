"""A plan, with the wishes for its rolls, as a TOML file."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Annotated

import tomlkit
from msgspec import Meta

from workbench.core import DocumentError, Text
from workbench.core.errors import naming
from workbench.core.model.tables import check_names
from workbench.dungeon.model.parameters import Wishes
from workbench.dungeon.model.plan import MOST_ROOMS, MOST_WAYS, Plan, PlannedRoom, PlannedWay
from workbench.dungeon.model.validation import check_plan
from workbench.io.codec import at, decode, encode
from workbench.io.files import read_file
from workbench.io.toml import parse_toml, require_known, toml_text


@dataclass(frozen=True)
class _PlanFile:
    wishes: Wishes | None = None
    room: Annotated[tuple[PlannedRoom, ...], Meta(max_length=MOST_ROOMS)] = ()
    way: Annotated[tuple[PlannedWay, ...], Meta(max_length=MOST_WAYS)] = ()


def load_plan(path: Path) -> tuple[Plan, Wishes | None]:
    """Read a plan's file. It may have no wishes. A field that we do not know is refused."""
    with naming(path):
        content = parse_toml(toml_text(read_file(path)))
        require_known(content, _names(_PlanFile))
        require_known(content.get("wishes"), _names(Wishes), at("wishes"))
        for name, record in (("room", PlannedRoom), ("way", PlannedWay)):
            rows = content.get(name)
            for index, row in enumerate(rows if isinstance(rows, list) else ()):
                require_known(row, _names(record), at(f"{name}[{index}]"))
        read = decode(content, _PlanFile)
        if not read.room:
            raise DocumentError(Text("a plan needs at least one [[room]]"))
        for index, room in enumerate(read.room):
            check_names([room.name], at(f"room[{index}]"))
        check_plan(plan := Plan(read.room, read.way))
    return plan, read.wishes


def plan_bytes(plan: Plan, wishes: Wishes) -> bytes:
    content = encode(_PlanFile(None if wishes == Wishes() else wishes, plan.rooms, plan.ways))
    return tomlkit.dumps(content).encode("utf-8", "replace")


def _names(record: type) -> list[str]:
    return [each.name for each in fields(record) if each.name != "unknown"]
