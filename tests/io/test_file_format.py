import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import Meta

from tests.ui.toy import Options
from workbench.core import DocumentError, Progress, Text, parameter
from workbench.core.model.entities import Entity
from workbench.core.records import Unknown
from workbench.grid.cells import Rect
from workbench.io.codec import decode
from workbench.io.file_format import FileFormat
from workbench.io.jsontext import format_json, parse_json


@dataclass(frozen=True, slots=True)
class Room(Entity):
    x: int = parameter(0, Text("Left"), Text("Its column"), high=99)


@dataclass(frozen=True)
class Maze:
    rooms: tuple[Room, ...]
    options: Options = Options()
    unknown: Unknown = field(default_factory=dict)


FORMAT = FileFormat("maze", Maze)
CLEAN = FORMAT.write(Maze((Room(1, 55), Room(2, 66))))

values = st.recursive(
    st.none() | st.booleans() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=12,
)


@given(values)
def test_json_reads_back_here_and_in_the_standard_reader(value):
    data = format_json(value)
    assert parse_json(data) == json.loads(data) == value
    assert format_json(parse_json(data)) == data


def test_defaults_are_left_out_but_parameters_are_written_in_full():
    content = json.loads(CLEAN)
    assert content["rooms"] == [{"id": 1, "x": 55}, {"id": 2, "x": 66}]
    assert content["options"] == {"seed": 1, "width": 20, "height": 12, "title": ""}


def test_the_schema_takes_what_is_written_and_keeps_declared_ranges():
    jsonschema.validate(json.loads(CLEAN), FORMAT.schema)
    with pytest.raises(jsonschema.ValidationError, match="maximum of 99"):
        jsonschema.validate(json.loads(CLEAN.replace(b"66", b"100")), FORMAT.schema)


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbf" + CLEAN,
        CLEAN.replace(b"\n", b"\r\n"),
        CLEAN.decode().encode("utf-16"),
        json.dumps(json.loads(CLEAN), indent="\t", sort_keys=True).encode(),
        CLEAN.replace(b"55", b"55.0"),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(data):
    assert FORMAT.read(data) == FORMAT.read(CLEAN)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "the file is empty"),
        (CLEAN[:40], "line 4, column 3: this is not valid JSON"),
        (b"[1]", "this is not a maze file"),
        (CLEAN.replace(b'"version": 1', b'"version": 7'), "version 7 of maze, from a newer"),
        (CLEAN.replace(b'"version": 1', b'"version": true'), "version is missing or unknown"),
        (CLEAN.replace(b"66", b'"six"'), r"field rooms\[1\].x: x must be a whole number"),
        (
            CLEAN.replace(b'"id": 2', b'"id": 0'),
            r"field rooms\[1\].id: this must be a whole number",
        ),
        (CLEAN.replace(b"12", b"50"), "field options: height must not exceed width"),
        (CLEAN.replace(b"66", b"NaN"), "not finite"),
        (CLEAN.replace(b"66", b"1e999"), "not finite"),
        (CLEAN.replace(b"66", b"9" * 5000), "too large"),
        (CLEAN.replace(b"x", b"\xff"), "line 5: this is not UTF-8"),
        (b"[" * 100_000, "nested more than 64"),
        (CLEAN.replace(b"66", b'6, "a": ' + b"[" * 65 + b"]" * 65), "nested more than 64"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_place_and_cause(data, message):
    with pytest.raises(DocumentError, match=message):
        FORMAT.read(data)


def test_unknown_fields_survive_and_follow_their_record():
    content = json.loads(CLEAN) | {"studio": {"build": [1]}, "unknown": 3}
    content["rooms"][1]["mood"] = "grim"
    content["options"]["weather"] = "wet"
    maze = FORMAT.read(json.dumps(content).encode())
    saved = json.loads(FORMAT.write(replace(maze, rooms=(replace(maze.rooms[1], x=9), Room(3)))))
    assert (saved["studio"], saved["unknown"]) == ({"build": [1]}, 3)
    assert saved["options"]["weather"] == "wet"
    assert saved["rooms"] == [{"id": 2, "x": 9, "mood": "grim"}, {"id": 3}]


def test_an_older_version_is_migrated():
    @dataclass(frozen=True)
    class Castle:
        halls: tuple[Room, ...]

    newer = FileFormat("maze", Castle, [lambda content: Castle(decode(content, Maze).rooms)])
    castle = newer.read(CLEAN)
    assert [hall.x for hall in castle.halls] == [55, 66]
    assert json.loads(newer.write(castle))["version"] == 2


@dataclass(frozen=True)
class Plan:
    name: Annotated[str, Meta(max_length=3)]
    rooms: Annotated[tuple[Room, ...], Meta(max_length=2)] = ()
    area: Rect | None = None
    side: Literal["left", "right"] = "left"
    costs: Mapping[str, Annotated[int, Meta(ge=0, lt=10)]] = field(default_factory=dict)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ({"rooms": [{"id": 1}] * 3}, "field rooms: it has 3 entries, and the limit is 2"),
        ({"name": "long"}, "field name: it is longer than the limit of 3 characters"),
        ({"name": 1}, "field name: this must be text"),
        ({"rooms": [{}]}, "field rooms[0].id: this field is missing"),
        ({"rooms": {}}, "field rooms: this must be a list"),
        ({"rooms": [7]}, "field rooms[0]: this must be a group of fields in braces"),
        ({"area": [1]}, "field area: this must be a list of 4 values"),
        ({"area": [1, 2, "3", 4]}, "field area[2]: this must be a whole number"),
        ({"side": "up"}, "field side: this must be one of 'left', 'right'"),
        ({"costs": {"mud": 10}}, "field costs.mud: this must be a whole number from 0 to 9"),
    ],
)
def test_a_field_that_does_not_fit_is_explained_in_our_words(content, message):
    with pytest.raises(DocumentError) as caught:
        decode({"name": "a"} | content, Plan)
    assert str(caught.value) == message


def test_writing_leaves_an_unknown_list_whole_that_has_the_name_of_a_table():
    @dataclass(frozen=True)
    class Plan:
        rooms: tuple[Room, ...] = ()
        unknown: Unknown = field(default_factory=dict)

    plan = Plan(unknown={"rooms": [1, 2]})
    FileFormat("plan", Plan).write(plan)
    assert plan.unknown == {"rooms": [1, 2]}


def test_a_write_runs_to_its_end_when_a_newer_one_cancels_its_job():
    progress = Progress()
    progress.cancel()
    with progress.active():
        assert FORMAT.write(FORMAT.read(CLEAN)) == CLEAN
