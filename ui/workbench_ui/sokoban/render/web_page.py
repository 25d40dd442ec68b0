"""One HTML file that plays a collection. Its own files are in `workbench_resources/player`."""

import base64
import hashlib
import html
import io
import json
from string import Template

import numpy as np
from PIL import Image

from workbench.core import DocumentError, ExportRequest, Output, Text
from workbench.sokoban import Collection
from workbench.sokoban.board import FLOOR, GOAL, PLAYER, WALL
from workbench_resources import resource
from workbench_ui.sokoban.render import tiles
from workbench_ui.sokoban.render.art import FACINGS, BoxLook, Side
from workbench_ui.sokoban.render.options import Entry, WebPageOptions
from workbench_ui.sokoban.render.sheets import listed, missing_solutions
from workbench_ui.sokoban.render.skins import Skin
from workbench_ui.widgets.images import pixels_of
from workbench_ui.widgets.translate import translator_of

_SCRIPTS = ("rules.js", "picture.js", "progress.js", "playtest.js", "page.js")
_TILE_SIDES = (96, 64, 48, 32)
_LARGEST_ATLAS_BYTES = 110_000

_PHRASES: dict[str, Text | tuple[Text, Text]] = {
    "levels": Text("Levels"),
    "level": Text("Level {number}"),
    "about": Text("About this collection"),
    "zoom": Text("Zoom in or out"),
    "previous": Text("Previous level"),
    "next": Text("Next level"),
    "board": Text("The board"),
    "otherGames": Text("Other games"),
    "branch": Text("Branch at move {move}: {score}"),
    "restart": Text("Restart"),
    "undo": Text("Undo"),
    "redo": Text("Redo"),
    "copy": Text("Copy"),
    "copyHint": Text("Copy the moves as LURD"),
    "copied": Text("Copied {moves} as LURD."),
    "solution": Text("Solution"),
    "myGame": Text("My game"),
    "watchHint": Text("Watch a stored solution"),
    "watching": Text("A stored solution in {moves}. Your game is kept."),
    "moves": (Text("{count} move"), Text("{count} moves")),
    "pushes": (Text("{count} push"), Text("{count} pushes")),
    "best": Text("Best: {score}"),
    "solved": Text("{solved} of {total} solved"),
    "won": Text("Solved in {score}!"),
    "deadlock": Text("Deadlock: the crossed boxes cannot reach a goal."),
    "unstored": Text("This browser does not let the page keep your progress."),
    "howToTouch": Text("Push every box onto a goal. Swipe, or tap a square. Pinch to zoom."),
    "howToPress": Text("Push every box onto a goal. Use the arrows or WASD, or click a square."),
    "needsScript": Text("These levels need JavaScript."),
    "recording": Text(
        "This is a playtest: your moves and times are recorded in this browser. Nothing is sent."
        " When you stop, save them and give the file to the author."
    ),
    "testerName": Text("Your name, if you like"),
    "saveAttempts": Text("Save my attempts"),
    "saved": (Text("Saved {count} attempt."), Text("Saved {count} attempts.")),
}

_SHADINGS = [each for each in range(tiles.SHADING + 1) if not each & ~tiles.SHADING]
_FACED = [PLAYER | facing << tiles.FACING_SHIFT for facing in range(len(FACINGS))]
_TILES: dict[str, int] = {
    **{f"wall {sides}": WALL | sides << tiles.WALLS_SHIFT for sides in range(Side.UP_LEFT)},
    **{
        f"floor {sides} {odd}": FLOOR | sides << tiles.WALLS_SHIFT | odd * tiles.ODD
        for sides in _SHADINGS
        for odd in (0, 1)
    },
    **{f"box {look.name.lower()}": look << tiles.LOOK_SHIFT for look in BoxLook},
    **{f"player {letter}": code for letter, code in zip("dlur", _FACED, strict=True)},
    **{f"player {letter} home": code | GOAL for letter, code in zip("dlur", _FACED, strict=True)},
    "goal": GOAL,
    "cap": tiles.CAP,
}


def write_html(collection: Collection, request: ExportRequest) -> Output:
    options: WebPageOptions = request.options
    entries = options.entries(collection, solutions=options.solutions)
    playable = [entry for entry in entries if entry.board.is_playable]
    if not playable:
        raise DocumentError(Text("none of these levels can be played yet"))
    warnings = missing_solutions(playable) if options.solutions else []
    if left_out := [entry.number for entry in entries if not entry.board.is_playable]:
        text = Text(
            "These levels cannot be played, and are left out: {numbers}", numbers=listed(left_out)
        )
        warnings.append(text)
    words = _words(options.language)
    pack = {
        "title": collection.title or request.target.stem,
        "author": collection.author,
        "notes": collection.notes,
        "playtest": options.playtest,
        "words": words,
        "tiles": list(_TILES),
        "levels": [_record(entry, collection) for entry in playable],
    }
    script = "\n".join(map(_read, _SCRIPTS))
    page = Template(_read("page.html")).substitute(
        {name: html.escape(each) for name, each in words.items() if isinstance(each, str)},
        language=options.language,
        title=html.escape(str(pack["title"])),
        style=_read("page.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        atlas=base64.b64encode(_atlas(options.load_skin())).decode(),
        # With no `<` in it, nobody's title can end the element that holds it.
        pack=json.dumps(pack, ensure_ascii=False, separators=(",", ":")).replace("<", r"\u003c"),
    )
    return Output(page.encode(errors="replace"), tuple(warnings))


def _words(language: str) -> dict[str, str | list[str]]:
    """The page's phrases as templates, which its script fills in."""
    translate = translator_of(language)

    def translated(text: Text) -> str:
        return translate(text.template)

    return {
        name: translated(each) if isinstance(each, Text) else list(map(translated, each))
        for name, each in _PHRASES.items()
    }


def _record(entry: Entry, collection: Collection) -> dict[str, object]:
    record = {
        "number": entry.number,
        "rows": "|".join(entry.board.plain.rows),
        "title": "" if entry.title == str(entry.number) else entry.title,
        "author": "" if entry.author == collection.author else entry.author,
        "notes": entry.notes,
        "solutions": entry.solutions,
    }
    return {name: value for name, value in record.items() if value}


def _atlas(skin: Skin) -> bytes:
    """The tiles from top to bottom, as large as a small page allows."""
    codes = np.array(list(_TILES.values()), dtype=np.uint32)[:, None]
    for side in _TILE_SIDES:
        stream = io.BytesIO()
        Image.fromarray(pixels_of(tiles.render(codes, side, skin))).save(
            stream, "WEBP", lossless=True
        )
        if stream.tell() <= _LARGEST_ATLAS_BYTES:
            break
    return stream.getvalue()


def _read(name: str) -> str:
    return resource("player", name).read_text(encoding="utf-8")
